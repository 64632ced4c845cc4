//! The first step: points in one place become one vertex, and every ring is turned to have its region on the right.

use super::lists::Lists;
use super::numbering::Numbering;
use crate::archive::Element;
use crate::error::Result;
use crate::polygon::predicates::precedes;
use crate::polygon::triangulate::{Filler, Goal, Rings, Rule};
use crate::polygon::{RegionRings, in_plan, signed_area};
use glam::Vec2;

/// Rings of vertex numbers. Each has three or more, none twice in a row, and its region on the right.
#[derive(Default)]
pub struct VertexRings {
    pub rings: Lists<u32>,
    /// The region of each ring. It never falls.
    pub regions: Vec<u32>,
}

impl VertexRings {
    /// Makes a ring of the items added since the last one, without their repeats, unless too little is left.
    pub fn end_ring(&mut self, region: u32) {
        let start = self.rings.open_start();
        let items = &mut self.rings.items;
        // With no early exit this loop is vectorised.
        if items[start..].windows(2).fold(false, |repeats, edge| repeats | (edge[0] == edge[1])) {
            let mut ring = items.split_off(start);
            ring.dedup();
            items.append(&mut ring);
        }
        if items.len() > start + 1 && items.last() == items.get(start) {
            items.pop();
        }
        if items.len() < start + 3 {
            items.truncate(start);
        } else {
            self.rings.end_list();
            self.regions.push(region);
        }
    }
}

/// Distinct places in plan.
#[derive(Default)]
pub struct Vertices {
    pub positions: Vec<Vec2>,
    /// The height of the first point that was seen at each.
    pub heights: Vec<f32>,
}

/// A ring with only two distinct points, both of which are vertices of other rings.
pub struct Sliver {
    pub region: u32,
    pub edge: [u32; 2],
}

impl Element for Sliver {
    type Bits = [u32; 3];

    fn to_bits(&self) -> [u32; 3] {
        [self.region, self.edge[0], self.edge[1]]
    }

    fn from_bits([region, edge @ ..]: [u32; 3]) -> Self {
        Self { region, edge }
    }
}

pub fn weld(regions: RegionRings, rule: Rule) -> Result<(Vertices, VertexRings, Vec<Sliver>)> {
    let mut welder = Welder {
        welded: WeldedRings {
            // Most points of a map are shared by two regions.
            places: Numbering::with_capacity(regions.point_count() * 2 / 3),
            heights: Vec::with_capacity(regions.point_count()),
            rings: VertexRings { rings: Lists::with_capacity(regions.point_count()), regions: Vec::new() },
        },
        filler: Filler::default(),
        boundary: Rings::default(),
        point_heights: Vec::new(),
        flat_rings: Vec::new(),
    };
    for region in 0..regions.count() {
        welder.add_region(regions, region, rule).map_err(|error| error.within("region", region))?;
    }
    let WeldedRings { places, heights, rings } = welder.welded;
    let positions = bytemuck::cast_slice(places.keys()).to_vec();
    let sliver = |&(region, [from, to]): &(u32, [Vec2; 2])| {
        Some(Sliver { region, edge: [places.find(key(from))?, places.find(key(to))?] })
    };
    let slivers = welder.flat_rings.iter().filter_map(sliver).collect();
    Ok((Vertices { positions, heights }, rings, slivers))
}

/// Adding zero turns -0 into 0, so that equal positions have equal bits.
#[inline]
fn key(position: Vec2) -> [u32; 2] {
    bytemuck::cast(position + 0.0)
}

/// The ends of a ring that has just two distinct points.
fn only_edge(ring: &[[f32; 3]]) -> Option<[Vec2; 2]> {
    let mut points = ring.iter().map(|&point| in_plan(point));
    let from = points.next()?;
    let to = points.find(|&point| point != from)?;
    points.all(|point| point == from || point == to).then_some([from, to])
}

/// The rings so far, and their vertices.
struct WeldedRings {
    places: Numbering,
    heights: Vec<f32>,
    rings: VertexRings,
}

impl WeldedRings {
    /// Adds a ring of points in plan, each with its height.
    #[inline]
    fn add(&mut self, region: usize, points: impl ExactSizeIterator<Item = (Vec2, f32)> + Clone) {
        let vertices = &mut self.rings.rings.items;
        let start = vertices.len();
        self.places.number_each(points.clone().map(|(position, _)| key(position)), vertices);

        // Each height is written, and kept only if its vertex is new, since a branch here could not be predicted.
        let mut count = self.heights.len();
        self.heights.resize(count + points.len(), 0.0);
        for (&vertex, (_, height)) in vertices[start..].iter().zip(points) {
            self.heights[count] = height;
            count += usize::from(vertex as usize == count);
        }
        self.heights.truncate(count);
        self.rings.end_ring(region as u32);
    }
}

struct Welder {
    welded: WeldedRings,
    filler: Filler,
    boundary: Rings,
    /// The height of each of the filler's points.
    point_heights: Vec<f32>,
    /// The region and the ends of each ring that is only an edge.
    flat_rings: Vec<(u32, [Vec2; 2])>,
}

impl Welder {
    fn add_region(&mut self, regions: RegionRings, region: usize, rule: Rule) -> Result {
        let Self { welded, filler, boundary, point_heights, flat_rings } = self;

        // One ring that goes round once shows its inside by the sign of its area.
        let rings = regions.checked_rings(region)?;
        if regions.ranges(region).count() == 1
            && let Some(ring) = rings.clone().next()
        {
            let area = signed_area(ring.iter().map(|&point| in_plan(point).as_dvec2()));
            if area != 0.0 && half_turns(ring) == if area > 0.0 { 2 } else { -2 } {
                let points = ring.iter().map(|&point| (in_plan(point), point[1]));
                if area < 0.0 {
                    welded.add(region, points);
                } else {
                    welded.add(region, points.rev());
                }
                return Ok(());
            }
        }

        // Anything else may nest, overlap or cross, so the sweep finds its true boundary.
        filler.clear();
        point_heights.clear();
        for ring in rings {
            flat_rings.extend(only_edge(ring).map(|edge| (region as u32, edge)));
            filler.add_ring(ring.iter().map(|&point| in_plan(point)));
            point_heights.extend(ring.iter().map(|point| point[1]));
        }
        filler.run(rule, Goal::Boundary)?;
        filler.interpolate(point_heights, |from, to, t| from + (to - from) * t);
        boundary.chain(&filler.points, &filler.boundary);
        for ring in boundary.iter() {
            welded.add(region, ring.iter().map(|&at| (filler.points[at as usize], point_heights[at as usize])));
        }
        Ok(())
    }
}

/// Twice the turning number of a ring: 2 or -2 if it is simple, 0 for a figure of eight and 4 for a pentagram.
///
/// It counts the corners at which the ring changes between heading right and heading left: up for a turn to the left,
/// and down for one to the right. A miscount from rounding or a repeated point only sends the ring to the sweep.
fn half_turns(ring: &[[f32; 3]]) -> i32 {
    let &[.., before, corner] = ring else { return 0 };
    let mut before = in_plan(before).as_dvec2();
    let mut corner = in_plan(corner).as_dvec2();
    let mut count = 0;
    for after in ring.iter().map(|&point| in_plan(point).as_dvec2()) {
        let turn = (corner - before).perp_dot(after - corner);
        let reverses = precedes(before, corner) != precedes(corner, after);
        count += i32::from(reverses) * (i32::from(turn > 0.0) - i32::from(turn < 0.0));
        before = corner;
        corner = after;
    }
    count
}
