//! The tables for a series of up to eight axes, which has an axis in each SIMD lane.

use super::style::MwSeriesColors;
use crate::color::MwColor;
use crate::polygon::offset::OffsetLevels;
use crate::simd::LANES;
use glam::Vec2;

/// One vertex on each axis.
#[derive(Clone, Copy)]
pub struct VertexRing {
    pub level: usize,
    pub offset: f32,
    pub corner: CornerPart,
    /// Whether the next ring lies in the same place, as the fill's edge does on the inside of a hard outline.
    pub has_twin: bool,
}

/// Which point of each corner a ring takes. They differ only where a mitre is cut off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CornerPart {
    Miter = 0,
    Arrival = 1,
    Departure = 2,
}

/// Lanes past the last axis repeat the first ones, so no lane needs masking.
#[derive(Default)]
pub struct LaneTables {
    /// The x and y of each axis's direction.
    pub directions: [[f32; LANES]; 2],
    /// Those of the axis after it.
    pub next_directions: [[f32; LANES]; 2],
    pub colors: LevelColors,
    /// A ring for each level, then a second for each outer level. The centre follows them.
    pub rings: Vec<VertexRing>,
    /// The triangles of one series.
    pub indices: Vec<u32>,
    /// The levels that lie outside the polygon. Their corners have two vertices, which part where a mitre is cut off.
    pub outer_levels: usize,
    /// Names the indices. From the lowest bit up: which levels have a band, the levels, the axes and the outer levels.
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
        self.outer_levels = levels.iter().take_while(|level| level.offset < 0.0).count();
        let shape = SHAPE_TAG | (self.outer_levels << 24 | axes << 16 | levels.len() << 8 | bands) as u64;
        if shape != self.shape {
            self.shape = shape;
            self.set_indices(axes, levels);
        }
        let ring = |level: usize, corner| VertexRing { level, offset: levels[level].offset, corner, has_twin: false };
        self.rings.clear();
        self.rings.extend((0..self.outer_levels).map(|level| ring(level, CornerPart::Arrival)));
        self.rings.extend((self.outer_levels..levels.len()).map(|level| ring(level, CornerPart::Miter)));
        self.rings.extend((0..self.outer_levels).map(|level| ring(level, CornerPart::Departure)));
        for at in 1..self.rings.len() {
            let [ring, next] = [self.rings[at - 1], self.rings[at]];
            self.rings[at - 1].has_twin = ring.offset == next.offset && ring.corner == next.corner;
        }
        let table = |first: usize| [0, 1].map(|part| axes_from(first, axes).map(|axis| directions[axis][part]));
        self.directions = table(0);
        self.next_directions = table(1);
        self.colors = level_colors(levels, colors);
    }

    fn set_indices(&mut self, axes: usize, levels: &OffsetLevels) {
        let outer_levels = self.outer_levels;
        // The vertex at which a level's edge arrives at an axis, and the one from which the next edge leaves.
        let arrival = |level: usize, axis: usize| (level * axes + axis % axes) as u32;
        let departure =
            |level: usize, axis| arrival(if level < outer_levels { levels.len() + level } else { level }, axis);
        self.indices.clear();
        for outer in levels.bands() {
            let inner = outer + 1;
            for axis in 0..axes {
                self.indices.extend([departure(inner, axis), departure(outer, axis), arrival(outer, axis + 1)]);
                self.indices.extend([departure(inner, axis), arrival(outer, axis + 1), arrival(inner, axis + 1)]);
                if outer < outer_levels {
                    self.indices.extend([arrival(inner, axis), arrival(outer, axis), departure(outer, axis)]);
                }
                if inner < outer_levels {
                    self.indices.extend([arrival(inner, axis), departure(outer, axis), departure(inner, axis)]);
                }
            }
        }
        let center = arrival(levels.len() + outer_levels, 0);
        let fill = levels.len() - 1;
        self.indices.extend((0..axes).flat_map(|axis| [center, departure(fill, axis), arrival(fill, axis + 1)]));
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
