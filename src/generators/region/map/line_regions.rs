//! The regions that a map's rivers and roads run through, so that they can lie on slabs of different heights.

use super::view::{MapLines, MapView};
use crate::error::Result;
use crate::generators::region::index::MwRegionIndex;
use crate::generators::region::regions::Regions;
use crate::generators::region::style::{MwFillRule, MwRegionStyle};
use crate::hash;
use crate::polygon::topology::{Lists, Outline, Topology};
use glam::Vec3;

/// Where a leg leaves a region is found by bisection, to a thousandth of the leg.
const BISECTIONS: usize = 10;
/// One leg is followed across at most this many borders.
const MOST_CROSSINGS: usize = 16;

/// A point of a line, in the line's own units, and the region under it.
#[derive(Clone, Copy, Default)]
pub struct Stop {
    pub point: [f32; 3],
    pub region: Option<u32>,
}

#[derive(Default)]
pub struct LineRegions {
    index: Option<MwRegionIndex>,
    /// The hash of the lines that the stops were found for.
    key: Option<u64>,
    stops: Lists<Stop>,
}

impl LineRegions {
    /// The points of each of a view's lines in turn, with one more on either side of each border that it crosses.
    pub fn find(&mut self, topology: &Topology, view: &MapView) -> Result<&Lists<Stop>> {
        let key = view.lines.iter().fold(0, |key, lines| {
            let key = hash::floats(key, &[lines.scale, lines.offset[0], lines.offset[1]]);
            let key = lines.offsets.iter().fold(key, |key, &offset| hash::mix(key, offset.into()));
            hash::floats(key, lines.points.as_flattened())
        });
        if self.key == Some(key) {
            return Ok(&self.stops);
        }
        let index = match &mut self.index {
            Some(index) => index,
            none => none.insert(index_of(topology)?),
        };
        self.key = None;
        self.stops.clear();
        for (number, lines) in view.lines.iter().enumerate() {
            for line in lines.checked().map_err(|error| error.within("lines", number))? {
                add_stops(index, lines, line, &mut self.stops.items);
                self.stops.end_list();
            }
        }
        self.key = Some(key);
        Ok(&self.stops)
    }
}

fn index_of(topology: &Topology) -> Result<MwRegionIndex> {
    let mut outline = Outline::default();
    let mut rings = Lists::default();
    let mut region_offsets = vec![0];
    for region in 0..topology.region_count() as u32 {
        outline.trace(topology, std::iter::once(region), |other| other == region);
        outline.add_points(topology, &mut rings);
        region_offsets.push(rings.count() as u32);
    }
    MwRegionIndex::new(&Regions {
        points: &rings.items,
        ring_offsets: rings.offsets(),
        region_offsets: &region_offsets,
        style: MwRegionStyle { fill_rule: MwFillRule::NonZero, ..MwRegionStyle::default() },
        ..Regions::default()
    })
}

fn add_stops(index: &MwRegionIndex, lines: &MapLines, line: &[[f32; 3]], stops: &mut Vec<Stop>) {
    let stop_at = |point: [f32; 3]| Stop { point, region: index.pick(lines.on_map(point)) };
    let mut previous: Option<Stop> = None;
    for &point in line {
        let end = stop_at(point);
        let mut start = previous.replace(end).unwrap_or(end);
        for _ in 0..MOST_CROSSINGS {
            if start.region == end.region {
                break;
            }
            let mut sides = [start, end];
            for _ in 0..BISECTIONS {
                let middle = stop_at(Vec3::from(sides[0].point).midpoint(sides[1].point.into()).into());
                sides[usize::from(middle.region != start.region)] = middle;
            }
            stops.extend(sides);
            start = sides[1];
        }
        stops.push(end);
    }
}
