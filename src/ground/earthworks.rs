//! Cut and fill: gives the ground a level bed under a road, and blends that into the land over a shoulder.
//!
//! ```text
//!   ''--..                                 the land
//!         \  ''--..
//!          '._______________..             the bed
//!                       ''--..'.
//!       |   |      bed      |   |''--..
//!      shoulder            shoulder
//! ```

use super::field::HeightField;
use crate::error::Result;
use crate::polygon::Bounds;
use crate::{ensure, input};
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;

/// One station of a road.
#[derive(Clone, Copy, Debug)]
pub struct RoadSection {
    /// The x and z of its middle.
    pub point: Vec2,
    /// The height of its bed.
    pub height: f32,
    /// Half its width.
    pub half_width: f32,
}

/// The part of a road that is nearest to a node.
#[derive(Clone, Copy)]
struct Nearest {
    /// How far the node is beyond the edge of the bed.
    gap: f32,
    height: f32,
}

/// The changes that some roads make to one ground.
pub struct Earthworks<'a> {
    field: HeightField<'a>,
    shoulder: f32,
    /// By each node's row and column.
    nodes: BTreeMap<[i32; 2], Nearest>,
}

impl<'a> Earthworks<'a> {
    /// No changes yet. `shoulder` is the width of the blend on each side.
    pub fn new(field: HeightField<'a>, shoulder: f32) -> Result<Self> {
        input::lengths(&[("shoulder", shoulder)])?;
        ensure!(field.scale != 0.0, InvalidArgument, "the ground's size has no height, so it cannot be shaped");
        Ok(Self { field, shoulder, nodes: BTreeMap::new() })
    }

    /// Adds the leg between two stations.
    pub fn add_leg(&mut self, [from, to]: [RoadSection; 2]) {
        let field = &self.field;
        // The bed takes in every corner of the cells that the road touches, so that none of them slopes across it.
        let [_, verge] = field.cell_lengths();
        let reach = from.half_width.max(to.half_width) + verge + self.shoulder;
        let [least, greatest] = field.nodes_within(Bounds::of([from.point, to.point]).grown(reach));

        let travel = to.point - from.point;
        for row in least.y..=greatest.y {
            for column in least.x..=greatest.x {
                let offset = field.to_plan(IVec2::new(column, row).as_dvec2()) - from.point;
                let along = offset.dot(travel) / travel.length_squared();
                // Unlike `clamp`, this takes the NaN of a leg with no length to its start.
                let t = if along > 0.0 { along.min(1.0) } else { 0.0 };
                let half_width = from.half_width + (to.half_width - from.half_width) * t;
                let gap = offset.distance(travel * t) - half_width - verge;
                if gap <= self.shoulder {
                    let here = Nearest { gap, height: from.height + (to.height - from.height) * t };
                    let nearest = self.nodes.entry([row, column]).or_insert(here);
                    if gap < nearest.gap {
                        *nearest = here;
                    }
                }
            }
        }
    }

    /// Each changed height, as its place in the ground's array and the number that belongs there.
    pub fn changes(&self) -> impl Iterator<Item = (usize, f32)> {
        self.nodes.iter().map(|(&[row, column], nearest)| {
            let node = IVec2::new(column, row);
            let bed = self.field.unscaled(nearest.height);
            if nearest.gap <= 0.0 {
                return (self.field.index(node), bed);
            }
            // Smoothstep leaves no crease at either edge of the shoulder.
            let t = nearest.gap / self.shoulder;
            (self.field.index(node), bed + (self.field.raw(node) - bed) * (t * t * (3.0 - 2.0 * t)))
        })
    }
}
