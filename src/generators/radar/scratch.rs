//! The memory that charts reuse.

use super::banded::BandedSeries;
use super::disc::Outliner;
use super::prepared::PreparedStyle;
use crate::extrude::planar::Stroker;
use glam::Vec2;

/// The memory that charts reuse.
#[derive(Default)]
pub struct Scratch {
    pub(super) prepared: PreparedStyle,
    /// The points of the series or the ring being drawn.
    pub(super) points: Vec<[f32; 2]>,
    /// The unit corners of a marker, once one has been drawn.
    pub(super) marker: Vec<Vec2>,
    /// The unit corners of a round grid, once one has been drawn.
    pub(super) circle: Vec<Vec2>,
    pub(super) outliner: Outliner,
    pub(super) stroker: Stroker,
    pub(super) banded: BandedSeries,
}
