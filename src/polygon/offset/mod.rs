//! Outlines, borders and strokes of one true width, with joins and feather.
//!
//! A line becomes *ribs*: points with the direction in which each side moves as the offset grows. A look becomes
//! *rows*: the offsets at which colour changes. CrossSections times rows is a grid of quads, which serves a stroke and any
//! shape that is roomy enough. Where offset edges would run into each other, *layers* resolves them exactly.
//!
//! Offsets are positive to the right of travel, which is the inside of a clockwise ring.

mod bands;
mod corner;
mod levels;
mod polyline;
mod sections;

pub use bands::{BandVertex, OffsetBands};
pub use corner::{Corners, Legs, MwJoin, Turn};
pub use levels::{MwAlign, OffsetLevel, OffsetLevels};
pub use polyline::Polyline;
pub use sections::{CrossSection, CrossSections, MwCap, Pen};
