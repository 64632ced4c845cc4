//! Outlines, borders and strokes of one true width, with joins and feather.
//!
//! A line becomes [`LineSections`]: points, each with the direction in which either side moves as the offset grows.
//! A look becomes [`OffsetLevels`]: the offsets at which colour changes. Between two levels lies a *band*.
//!
//! ```text
//!   level 0   +-------+-------+.
//!             |  band |       | '.       each | is a cross-section
//!   the line  o-------o-------o   +
//!             |  band |     .' '.  '.
//!   level 2   +-------+----+     '.
//! ```
//!
//! Every cross-section at every level makes a grid of quads. That serves a line, and any shape that is large beside
//! its outline. Where offset edges would run into each other, [`OffsetBands`] resolves them exactly.
//!
//! Offsets are positive to the right of travel, which is the inside of a clockwise ring.

mod bands;
mod contour;
mod corner;
mod levels;
mod margin;
mod polyline;
mod sections;

pub use bands::{BandVertex, OffsetBands};
pub(crate) use corner::MITER_LIMIT;
pub use corner::{ClippedMiters, Corners, Legs, MwJoin, Turn};
pub use levels::{MwAlign, OffsetLevel, OffsetLevels};
pub use polyline::Polyline;
pub use sections::{LineSection, LineSections, MwCap, Pen, Rail};
