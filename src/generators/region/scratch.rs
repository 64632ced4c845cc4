//! The memory that regions reuse.

use super::border::Border;
use super::draped::Draped;
use super::prepared::PreparedStyle;
use super::relief::Relief;
use super::shape::Shape;
use crate::polygon::LabelFinder;

/// The memory that regions reuse.
#[derive(Default)]
pub struct Scratch {
    pub(super) prepared: PreparedStyle,
    pub(super) shape: Shape,
    pub(super) border: Border,
    pub(super) relief: Relief,
    pub(super) draped: Draped,
    pub(super) labels: LabelFinder,
    /// The place of each of a border's vertices, once they are grouped by level.
    pub(super) places: Vec<u32>,
}
