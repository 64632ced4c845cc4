//! The memory that charts reuse.

use super::backplate::Backplate;
use super::layers::Layers;
use super::prepared::PreparedStyle;

/// The memory that charts reuse.
#[derive(Default)]
pub struct Scratch {
    pub(super) prepared: PreparedStyle,
    /// The style of each series, in a chart whose series have their own looks.
    pub(super) series_styles: Vec<PreparedStyle>,
    /// The points of the series being picked.
    pub(super) points: Vec<[f32; 2]>,
    pub(super) backplate: Backplate,
    pub(super) layers: Layers,
}
