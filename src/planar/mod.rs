//! 2D geometry: exact predicates, triangulation and outlines. X points right and Y up, and front faces are clockwise.

pub mod fill;
pub mod outline;
pub mod predicates;
