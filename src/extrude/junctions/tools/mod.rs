//! Containers that every step shares. None allocates once it is warm.

mod box_index;
mod budget;
mod matcher;
mod point_index;
mod sets;

pub use box_index::BoxIndex;
pub use budget::Budget;
pub use matcher::{Matcher, Results};
pub use point_index::PointIndex;
pub use sets::DisjointSets;

/// No element.
pub const NONE: u32 = u32::MAX;

/// Replaces the contents of a list.
pub fn refill<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    list.clear();
    list.extend(items);
}
