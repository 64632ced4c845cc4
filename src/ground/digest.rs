//! Hashes of parts of a ground, which tell whether what was laid there must be laid again.
//!
//! Cells are merged within blocks, so a shape depends on every height of each block that it touches. A block's hash is
//! found when it is first asked for. It covers the block's place in plan, and not its number, so two windows on one
//! ground agree.

use super::field::HeightField;
use super::leaves::BLOCK;
use super::rounding::floor_within;
use crate::hash;
use glam::{DVec2, IVec2, Vec2};

/// Slopes are found from the nodes up to this many cells from a point.
const APRON: f64 = 2.0;

/// The hashes of a ground's blocks.
#[derive(Default)]
pub struct Digest {
    /// Row by row.
    blocks: Vec<Option<u64>>,
    /// The number of blocks along each axis.
    counts: IVec2,
    /// A hash of the ground's version and place, if it has a version.
    identity: Option<u64>,
}

/// A hash of where a box of nodes lies, and of what their numbers stand for.
fn hash_place(field: &HeightField, min: IVec2, max: IVec2) -> u64 {
    let corners = [min, max, IVec2::new(min.x, max.y)].map(|node| field.to_plan(node.as_dvec2()).to_array());
    let size = (max - min).as_vec2();
    hash::floats(hash::floats(0, corners.as_flattened()), &[size.x, size.y, field.scaled(0.0), field.scale])
}

fn hash_block(field: &HeightField, block: IVec2) -> u64 {
    let min = block * BLOCK;
    let max = (min + BLOCK).min(field.cells);
    let mut hash = hash_place(field, min, max);
    let row = &mut [0.0; BLOCK as usize + 1][..=(max.x - min.x) as usize];
    for y in min.y..=max.y {
        field.copy_row(IVec2::new(min.x, y), row);
        hash = hash::floats(hash, row);
        if field.has_holes() && y < max.y {
            let holes = (min.x..max.x).fold(0, |holes, x| holes << 1 | u64::from(field.is_hole(IVec2::new(x, y))));
            hash = if holes == 0 { hash } else { hash::mix(hash, holes) };
        }
    }
    hash
}

impl Digest {
    /// Starts on a ground, and returns whether it may differ from the last. While a `version` above zero stays the
    /// same, the caller vouches that the heights do.
    pub fn begin(&mut self, field: &HeightField, version: u32) -> bool {
        let identity = (version > 0).then(|| hash::mix(hash_place(field, IVec2::ZERO, field.cells), version.into()));
        let may_differ = identity.is_none() || identity != self.identity;
        if may_differ {
            self.identity = identity;
            self.counts = (field.cells + BLOCK - 1) / BLOCK;
            self.blocks.clear();
            self.blocks.resize(self.counts.element_product() as usize, None);
        }
        may_differ
    }

    /// Folds the ground within `reach` of a segment into a hash.
    pub fn add(&mut self, field: &HeightField, segment: [Vec2; 2], reach: f32, mut hash: u64) -> u64 {
        let [from, to] = segment.map(|point| field.to_grid(point));
        let reach = f64::from(reach) * field.cells_per_unit() + APRON;
        let block_of = |place: DVec2| {
            let block = place / f64::from(BLOCK);
            IVec2::new(floor_within(block.x, 0, self.counts.x - 1), floor_within(block.y, 0, self.counts.y - 1))
        };
        // The box round a long diagonal would hold far more than it passes, so it is taken a block's length at a time.
        let steps = 1 + floor_within((to - from).abs().min_element() / f64::from(BLOCK), 0, self.counts.max_element());
        for step in 0..steps {
            let [start, end] = [step, step + 1].map(|step| from.lerp(to, f64::from(step) / f64::from(steps)));
            let [min, max] = [start.min(end) - reach, start.max(end) + reach].map(block_of);
            for y in min.y..=max.y {
                for x in min.x..=max.x {
                    let known = &mut self.blocks[(y * self.counts.x + x) as usize];
                    hash = hash::mix(hash, *known.get_or_insert_with(|| hash_block(field, IVec2::new(x, y))));
                }
            }
        }
        hash
    }
}
