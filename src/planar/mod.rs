//! 2D geometry that the generators share.

pub mod fill;
pub mod outline;
pub mod predicates;
