//! Outlines, borders and strokes of one true width, with joins and feather.
//!
//! A line becomes *ribs*: points with the direction in which each side moves as the offset grows. A look becomes
//! *rows*: the offsets at which colour changes. Ribs times rows is a grid of quads, which serves a stroke and any
//! shape that is roomy enough. Where offset edges would run into each other, *layers* resolves them exactly.
//!
//! Offsets are positive to the right of travel, which is the inside of a clockwise ring.

mod corner;
mod grid;
mod layers;
mod polyline;
mod ribs;
mod rows;
mod stroke;

pub use corner::{Corners, Legs, MwJoin, Turn};
pub use grid::{Canvas, FACING, Placement};
pub use layers::{LayerVertex, Layers};
pub use polyline::Polyline;
pub use ribs::{MwCap, Pen, Rib, Ribs};
pub use rows::{MwAlign, Row, Rows};
pub use stroke::{Stroke, Stroker};
