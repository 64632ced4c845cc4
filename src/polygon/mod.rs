//! Operations on polygons. X points right and Y up, and front faces are clockwise. Nothing here knows a mesh.

mod area;
pub mod offset;
pub mod predicates;
pub mod triangulate;
mod unite;

pub use area::signed_area;
pub use unite::Uniter;
