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
//!
//! A shoulder moves as far as the bed beside it does, less and less towards its outer edge. So it keeps the land's own
//! detail, and a bed that is in place already leaves its shoulders alone.

use super::bed_stretch::BedStretch;
use super::crossings::{BedStation, level_crossings};
use super::field::HeightField;
use crate::error::Result;
use crate::polygon::Bounds;
use crate::{ensure, input};
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;

/// A leg is divided into no more parts than this.
const MOST_PARTS: f32 = 4096.0;
/// A graded road that is read back from its own bed differs from it, where that bends between nodes. One that is nowhere
/// further from the land than this part of a cell's diagonal, or of its width if that is less, is in place already.
const SETTLED: f32 = 0.06;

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

/// Something for each of some nodes, by row and column.
type Nodes<T> = BTreeMap<[i32; 2], T>;

/// A node near one stretch of a road.
#[derive(Clone, Copy)]
struct Nearby {
    /// How far it is beyond the edge of the bed. Within the bed that is not above zero.
    gap: f32,
    /// The height of the bed beside it.
    height: f32,
    road: usize,
    /// The point beside it that is half a cell's diagonal within the bed, so that the node nearest to that is on the bed.
    verge: Vec2,
}

/// What the beds beside a node of a shoulder ask of it. All but the gap are weighted sums.
#[derive(Clone, Copy)]
struct Shoulder {
    least_gap: f32,
    weight: f64,
    bed_height: f64,
    rise: f64,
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

    /// Adds the leg between two stations. One that starts where the last ended is of the same road. One with no length
    /// is a round, level platform.
    pub fn add_leg(&mut self, [from, to]: [RoadSection; 2]) {
        let last = self.stations.last();
        let direction = (to.point - from.point).normalize_or_zero();
        let length = from.point.distance(to.point);
        let carries_on = direction != Vec2::ZERO
            && last.is_some_and(|last| !last.is_platform() && last.point == from.point && last.height == from.height);
        let road = last.map_or(0, |last| last.road + usize::from(!carries_on));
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
        let field = &self.field;
        let stretches = || (1..stations.len()).filter_map(|end| BedStretch::ending_at(&stations, end));
        let land = |[row, column]: [i32; 2]| field.scaled(field.raw(IVec2::new(column, row)));

        // 1. Each node of a bed takes the height of the stretch that it is furthest within.
        let mut beds = Nodes::<Nearby>::new();
        for stretch in stretches() {
            self.visit_nodes(&stretch, 0.0, &mut |node, nearby| {
                let known = beds.entry(node).or_insert(nearby);
                *known = if nearby.gap < known.gap { nearby } else { *known };
            });
        }

        // 2. A road that is in place already keeps the land as it is.
        let mut leeways = vec![0.0_f32; stations.last().map_or(0, |last| last.road + 1)];
        for station in stations.iter().filter(|station| station.gradient.is_some()) {
            leeways[station.road] = SETTLED * field.cell_lengths()[1].min(2.0 * station.half_width);
        }
        let mut is_settled = vec![true; leeways.len()];
        // Where tiles leave a gap, there is no land to compare with.
        for (&node, bed) in beds.iter().filter(|&(&node, _)| !land(node).is_nan()) {
            is_settled[bed.road] &= (bed.height - land(node)).abs() <= leeways[bed.road];
        }
        let rise_of = |node: [i32; 2]| {
            beds.get(&node).map(|bed| if is_settled[bed.road] { 0.0 } else { bed.height - land(node) })
        };

        // 3. Shepard's weights, as Franke and Little limit them, leave no cliff where two shoulders meet.
        let mut shoulders = Nodes::<Shoulder>::new();
        for stretch in stretches() {
            self.visit_nodes(&stretch, self.shoulder, &mut |node, Nearby { gap, height, verge, .. }| {
                if gap > 0.0 && gap < self.shoulder {
                    let nearness = f64::from(self.shoulder - gap) / f64::from(gap);
                    let weight = nearness * nearness;
                    let sums = shoulders.entry(node).or_insert(Shoulder {
                        least_gap: gap,
                        weight: 0.0,
                        bed_height: 0.0,
                        rise: 0.0,
                    });
                    sums.least_gap = sums.least_gap.min(gap);
                    sums.weight += weight;
                    sums.bed_height += weight * f64::from(height);
                    sums.rise += weight * f64::from(self.blend_at(verge, &rise_of));
                }
            });
        }

        let mut changes = Vec::new();
        let mut change = |[row, column]: [i32; 2], height: f32| {
            changes.push((field.index(IVec2::new(column, row)), field.unscaled(height)))
        };
        beds.iter().filter(|(_, bed)| !is_settled[bed.road]).for_each(|(&node, bed)| change(node, bed.height));
        for (&node, sums) in shoulders.iter().filter(|(node, sums)| sums.rise != 0.0 && !beds.contains_key(*node)) {
            // Smoothstep leaves no crease at the shoulder's outer edge.
            let t = sums.least_gap / self.shoulder;
            let rise = (sums.rise / sums.weight) as f32 * (1.0 - t * t * (3.0 - 2.0 * t));
            // Land never moves away from the bed's height or past it, so cutting through a knoll digs no ditch beside it.
            let to_bed = (sums.bed_height / sums.weight) as f32 - land(node);
            change(node, land(node) + rise.max(to_bed.min(0.0)).min(to_bed.max(0.0)));
        }
        changes.into_iter()
    }

    /// The bilinear blend at a point of the values that the nodes around it have, or zero if none has one.
    fn blend_at(&self, point: Vec2, value: &dyn Fn([i32; 2]) -> Option<f32>) -> f32 {
        let (cell, across) = self.field.locate(self.field.to_grid(point));
        let mut sum = 0.0;
        let mut weights = 0.0;
        for corner in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            if let Some(value) = value([cell.y + corner.y, cell.x + corner.x]).filter(|value| value.is_finite()) {
                let weight = (1.0 - (across - corner.as_vec2()).abs()).element_product();
                sum += weight * value;
                weights += weight;
            }
        }
        if weights > 0.0 { sum / weights } else { 0.0 }
    }

    /// Visits the nodes that are no further than a gap from the bed of one stretch.
    fn visit_nodes(&self, stretch: &BedStretch, most_gap: f32, visit: &mut dyn FnMut([i32; 2], Nearby)) {
        let BedStretch { from, to, .. } = stretch;
        let field = &self.field;
        // The bed takes in every corner of the cells that the road touches, so that none of them slopes across it.
        let [_, verge] = field.cell_lengths();
        let reach = from.half_width.max(to.half_width) + verge + most_gap;
        let [least, greatest] = field.nodes_within(Bounds::of([from.point, to.point]).grown(reach));

        let travel = to.point - from.point;
        for row in least.y..=greatest.y {
            for column in least.x..=greatest.x {
                let offset = field.to_plan(IVec2::new(column, row).as_dvec2()) - from.point;
                let along = offset.dot(travel) / travel.length_squared();
                // Unlike `clamp`, this takes the NaN of a leg with no length to its start.
                let t = if along > 0.0 { along.min(1.0) } else { 0.0 };
                let half_width = from.half_width + (to.half_width - from.half_width) * t;
                let (outwards, distance) = (offset - travel * t).normalize_and_length();
                let gap = distance - half_width - verge;
                if gap <= most_gap {
                    let height = stretch.height_at(offset, t, verge);
                    let verge = from.point + travel * t + outwards * (half_width + verge / 2.0);
                    visit([row, column], Nearby { gap, height, road: from.road, verge });
                }
            }
        }
    }
}
