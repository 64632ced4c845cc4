//! The topology of a map: rings become arcs, each with the region on its left and on its right.
//!
//! ```text
//!   +-------o-------+      Two junctions (o) cut these rings into three arcs. The middle one has a region
//!   |   0   |   1   |      on each side, and is stored once. The other two are coasts.
//!   +-------o-------+
//! ```
//!
//! Neighbours, the outlines of owners and classes of border are then walks over arcs. The steps are `weld`, `snap`,
//! `arcs` and `graph`.

mod arcs;
mod coasts;
mod coloring;
mod gaps;
mod graph;
mod lists;
mod nesting;
mod numbering;
mod outline;
mod repeats;
mod slivers;
mod snap;
mod weld;
mod winding;

pub use arcs::{Arcs, DirectedArc, Sides};
pub use coloring::color_graph;
pub use graph::{MwNeighbor, Topology};
pub use lists::Lists;
pub use outline::{MergedRegions, Outline};
