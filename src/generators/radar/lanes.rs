//! The tables for a series of up to eight axes, which has an axis in each SIMD lane.

use super::style::MwSeriesColors;
use crate::color::MwColor;
use crate::polygon::offset::OffsetLevels;
use crate::simd::LANES;
use glam::Vec2;

/// Lanes past the last axis repeat the first ones, so no lane needs masking.
#[derive(Default)]
pub struct LaneTables {
    /// The x and y of each axis's direction.
    pub directions: [[f32; LANES]; 2],
    /// Those of the axis after it.
    pub next_directions: [[f32; LANES]; 2],
    pub colors: LevelColors,
    /// The triangles of one series, whose vertices are a ring for each level and then the centre.
    pub indices: Vec<u32>,
    /// Names the indices. From the lowest bit up: which levels have a band, the levels, and the axes.
    pub shape: u64,
}

/// The colour of each level. The last entry is always the fill's.
pub type LevelColors = [MwColor; 8];

/// Tells this route's shapes from those of other generators.
const SHAPE_TAG: u64 = 1 << 63;

impl LaneTables {
    pub fn update(&mut self, directions: &[Vec2], levels: &OffsetLevels, colors: MwSeriesColors) {
        let axes = directions.len();
        debug_assert!(axes <= LANES);
        let bands = levels.bands().fold(0, |bands, band| bands | 1 << band);
        let shape = SHAPE_TAG | (axes << 16 | levels.len() << 8 | bands) as u64;
        if shape != self.shape {
            self.shape = shape;
            self.set_indices(axes, levels);
        }
        let table = |first: usize| [0, 1].map(|part| axes_from(first, axes).map(|axis| directions[axis][part]));
        self.directions = table(0);
        self.next_directions = table(1);
        self.colors = level_colors(levels, colors);
    }

    fn set_indices(&mut self, axes: usize, levels: &OffsetLevels) {
        let edges =
            |level: usize| (0..axes).map(move |axis| [axis, (axis + 1) % axes].map(|at| (level * axes + at) as u32));
        self.indices.clear();
        for band in levels.bands() {
            for ([outer_from, outer_to], [inner_from, inner_to]) in edges(band).zip(edges(band + 1)) {
                self.indices.extend([inner_from, outer_from, outer_to, inner_from, outer_to, inner_to]);
            }
        }
        let center = (levels.len() * axes) as u32;
        self.indices.extend(edges(levels.len() - 1).flat_map(|[from, to]| [center, from, to]));
    }
}

/// The axis in each lane, going round from `first`.
pub const fn axes_from(first: usize, count: usize) -> [usize; LANES] {
    let mut axes = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        axes[lane] = (first + lane) % count;
        lane += 1;
    }
    axes
}

pub fn level_colors(levels: &OffsetLevels, colors: MwSeriesColors) -> LevelColors {
    std::array::from_fn(|at| levels.get(at).map_or(colors.fill, |level| level.color(colors.outline, colors.fill)))
}
