//! How far apart evenly spaced lines lie.
//!
//! An atmosphere or a channel is so thin that a spacing which suits its length leaves room for hardly any lines across
//! it. If the flow changes across it, distances that way are stretched, so that the lines show each layer:
//!
//! ```text
//! +--------------------+      +--------------------+
//! |  ----->    ----->  |      |  ======>  ======>  |
//! |                    |  =>  |  ---->    ---->    |
//! |                    |      |  ->       ->       |
//! +--------------------+      +--------------------+
//! ```

use super::grid::Field;
use super::style::MwTraceStyle;
use super::survey;
use crate::tolerance::LEAST_LENGTH;
use glam::Vec3;

/// The fitted spacing puts this many lines across a square, and this many across a cube, where they hide each other.
const LINES_ACROSS_A_SQUARE: f32 = 36.0;
const LINES_ACROSS_A_CUBE: f32 = 11.0;
/// It puts no more than this many along a strip, however narrow.
const MOST_ALONG_A_STRIP: f32 = 500.0;
/// A thin axis along which the flow changes has room for this many lines in 2D, and this many layers in 3D.
const LINES_ACROSS_A_CHANNEL: f32 = 12.0;
const LAYERS_OF_A_SLAB: f32 = 3.5;
/// Lines are spaced as if they filled at least this share of the field, since a sample cannot measure a smaller one.
const LEAST_SHARE: f32 = 0.03;

/// The distance between lines, and how it is measured.
#[derive(Clone, Copy, Default)]
pub struct Spacing {
    pub distance: f32,
    /// What a separation along each axis is multiplied by before it is measured. None is under 1.
    pub stretch: Vec3,
}

impl Spacing {
    /// The style's spacing, or else one that suits the field. That keeps the lines out of a background of noise, by
    /// setting the style's still speed if it has none.
    pub fn fit(field: &Field, style: &mut MwTraceStyle) -> Self {
        if style.spacing > 0.0 {
            return Self { distance: style.spacing.max(LEAST_LENGTH), stretch: Vec3::ONE };
        }
        let mut share = 1.0;
        if let Some(background) = survey::background(field) {
            share = background.share_outside.max(LEAST_SHARE);
            if style.still_speed == 0.0 {
                style.still_speed = background.speed;
            }
        }

        let extent = field.extent();
        let is_2d = field.flat_axis().is_some();
        let least_across = if is_2d { LINES_ACROSS_A_CHANNEL } else { LAYERS_OF_A_SLAB };
        let mut distance = distance_to_fill(extent, share);
        let is_layered = [0, 1, 2].map(|axis| {
            !field.is_flat(axis) && extent[axis] < least_across * distance && survey::varies_along(field, axis)
        });
        // Layers hide each other, so a slab's lines are spread until it has as many as one layer would.
        if !is_2d && is_layered.contains(&true) {
            let face = largest_face(extent) * share;
            distance = distance.max((face * LAYERS_OF_A_SLAB).sqrt() / LINES_ACROSS_A_SQUARE);
        }
        let stretch = [0, 1, 2].map(|axis| if is_layered[axis] { least_across * distance / extent[axis] } else { 1.0 });
        Self { distance, stretch: stretch.into() }
    }

    /// The length of a separation, as it is measured.
    pub fn measure(&self, separation: Vec3) -> f32 {
        (separation * self.stretch).length()
    }
}

/// `share` is how much of the field the lines are to fill. A thin slab is spaced as a 2D field is, and a long strip by
/// its length.
fn distance_to_fill(extent: Vec3, share: f32) -> f32 {
    let as_volume = libm::cbrtf(extent.element_product() * share) / LINES_ACROSS_A_CUBE;
    let as_area = (largest_face(extent) * share).sqrt() / LINES_ACROSS_A_SQUARE;
    let as_strip = extent.max_element() / MOST_ALONG_A_STRIP;
    as_volume.max(as_area).max(as_strip).max(LEAST_LENGTH)
}

fn largest_face(Vec3 { x, y, z }: Vec3) -> f32 {
    (x * y).max(y * z).max(z * x)
}
