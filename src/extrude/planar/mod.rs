//! The flat case of an extrusion: offset levels moved along a line in the XY plane. Strokes and outlines share it.

mod outline;
pub mod stroke;
mod vertices;

pub use outline::{Stroke, Stroker};
pub use vertices::{FACING, Placement, PlaneWriter};
