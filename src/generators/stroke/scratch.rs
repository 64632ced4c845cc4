//! The memory that lines and graphs share.

use super::area::Area;
use crate::extrude::planar::Scissors;
use crate::extrude::planar::stroke::Stroker;

/// Memory that builds reuse.
#[derive(Default)]
pub struct Scratch {
    pub(super) stroker: Stroker,
    pub(super) area: Area,
    pub(super) scissors: Scissors,
    /// The ends of a graph's grid lines, with a gap after each line.
    pub(super) grid: Vec<[f32; 2]>,
    /// The heights at which its vertical lines stop.
    pub(super) grid_stops: Vec<f32>,
    /// A series that runs from right to left, turned round.
    pub(super) turned: Vec<[f32; 2]>,
}
