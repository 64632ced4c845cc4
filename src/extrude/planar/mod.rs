//! The flat case of an extrusion: offset levels moved along a line in the XY plane. Strokes and outlines share it.

mod recut;
pub mod stroke;
mod vertices;

pub use recut::{FlatVertex, Recut, Scissors, draw_aside};
pub use vertices::{FACING, Placement, PlaneWriter};
