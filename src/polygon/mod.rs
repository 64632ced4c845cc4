//! Operations on polygons. X points right and Y up, and front faces are clockwise. Nothing here knows a mesh.

pub mod arc;
mod area;
mod bounds;
mod box_index;
pub mod box_tree;
pub mod clip;
pub mod envelope;
mod label;
pub mod monotone;
pub mod offset;
pub mod predicates;
mod region_rings;
pub mod segment;
pub mod topology;
pub mod triangulate;
mod unite;

pub use area::signed_area;
pub use bounds::Bounds;
pub use box_index::BoxIndex;
pub use label::LabelFinder;
pub use region_rings::{RegionRings, in_plan};
pub use unite::Uniter;
