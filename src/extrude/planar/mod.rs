//! The flat case of an extrusion: offset levels moved along a line in the XY plane. Strokes and outlines share it.

mod stroke;
mod vertices;

pub use stroke::{Stroke, Stroker};
pub use vertices::{FACING, Placement, PlaneWriter};
