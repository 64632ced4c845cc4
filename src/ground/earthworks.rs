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

use super::crossings::{BedStation, level_crossings};
use super::field::HeightField;
use crate::error::Result;
use crate::polygon::Bounds;
use crate::{ensure, input};
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;

/// A leg is divided into no more parts than this.
const MOST_PARTS: f32 = 4096.0;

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

/// What the roads near a node ask of it.
#[derive(Clone, Copy)]
struct Nearby {
    /// How far the node is beyond the edge of the nearest bed, and the height of that.
    gap: f32,
    height: f32,
    /// The sum of the weights of the shoulders that it is on, and that of their beds' heights times those.
    weight: f64,
    weighted_height: f64,
}

/// The changes that some roads make to one ground.
pub struct Earthworks<'a> {
    /// How steep the legs that are added next may be made, to meet other roads. With none, their heights stay.
    pub gradient: Option<f32>,
    field: HeightField<'a>,
    shoulder: f32,
    stations: Vec<BedStation>,
}

impl<'a> Earthworks<'a> {
    /// No changes yet. `shoulder` is the width of the blend on each side.
    pub fn new(field: HeightField<'a>, shoulder: f32) -> Result<Self> {
        input::lengths(&[("shoulder", shoulder)])?;
        ensure!(field.scale != 0.0, InvalidArgument, "the ground's size has no height, so it cannot be shaped");
        Ok(Self { gradient: None, field, shoulder, stations: Vec::new() })
    }

    /// Adds the leg between two stations. One that starts where the last ended is of the same road.
    pub fn add_leg(&mut self, [from, to]: [RoadSection; 2]) {
        let last = self.stations.last();
        let carries_on = last.is_some_and(|last| last.point == from.point && last.height == from.height);
        let road = last.map_or(0, |last| last.road + usize::from(!carries_on));
        let (direction, length) = (to.point - from.point).normalize_and_length();
        let spacing = from.half_width.max(to.half_width).max(self.field.cell_lengths()[0]);
        let parts = libm::ceilf(length / spacing).clamp(1.0, MOST_PARTS) as usize;
        for part in usize::from(carries_on)..=parts {
            // This form of blend gives each end exactly.
            let t = part as f32 / parts as f32;
            let blend = |from: f32, to: f32| from * (1.0 - t) + to * t;
            self.stations.push(BedStation {
                road,
                point: Vec2::new(blend(from.point.x, to.point.x), blend(from.point.y, to.point.y)),
                direction,
                height: blend(from.height, to.height),
                half_width: blend(from.half_width, to.half_width),
                gradient: self.gradient,
            });
        }
    }

    /// Each changed height, as its place in the ground's array and the number that belongs there.
    pub fn changes(&self) -> impl Iterator<Item = (usize, f32)> {
        let mut stations = self.stations.clone();
        level_crossings(&mut stations);
        let mut nodes = BTreeMap::new();
        for pair in stations.windows(2).filter(|pair| pair[0].road == pair[1].road) {
            self.visit_nodes(&pair[0], &pair[1], &mut nodes);
        }
        nodes.into_iter().map(|([row, column], nearby)| {
            let node = IVec2::new(column, row);
            if nearby.gap <= 0.0 {
                return (self.field.index(node), self.field.unscaled(nearby.height));
            }
            // Smoothstep leaves no crease at either edge of the shoulder.
            let bed = self.field.unscaled((nearby.weighted_height / nearby.weight) as f32);
            let t = nearby.gap / self.shoulder;
            (self.field.index(node), bed + (self.field.raw(node) - bed) * (t * t * (3.0 - 2.0 * t)))
        })
    }

    /// Tells the nodes near one stretch about it. They are listed by row and column.
    fn visit_nodes(&self, from: &BedStation, to: &BedStation, nodes: &mut BTreeMap<[i32; 2], Nearby>) {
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
                if gap > 0.0 && gap >= self.shoulder {
                    continue;
                }
                let height = from.height + (to.height - from.height) * t;
                let nearby =
                    nodes.entry([row, column]).or_insert(Nearby { gap, height, weight: 0.0, weighted_height: 0.0 });
                if gap < nearby.gap {
                    *nearby = Nearby { gap, height, ..*nearby };
                }
                if gap > 0.0 {
                    // Shepard's weights, as Franke and Little limit them, leave no cliff where two shoulders meet.
                    let nearness = f64::from(self.shoulder - gap) / f64::from(gap);
                    nearby.weight += nearness * nearness;
                    nearby.weighted_height += nearness * nearness * f64::from(height);
                }
            }
        }
    }
}
