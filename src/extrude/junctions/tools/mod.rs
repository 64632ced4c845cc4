//! Containers that every step shares. None allocates once it is warm.

mod list;
mod matcher;
mod point_index;
mod sets;

pub use list::{NONE, refill};
pub use matcher::{Matcher, Results};
pub use point_index::PointIndex;
pub use sets::DisjointSets;
