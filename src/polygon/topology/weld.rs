//! The first step: points in one place become one vertex, and every ring is turned to have its region on the right.

use super::lists::Lists;
use super::numbering::Numbering;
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
    /// Adds a ring without its repeats, unless too little of it is left.
    pub fn add(&mut self, region: u32, vertices: impl Iterator<Item = u32>) {
        let start = self.rings.open_start();
        let items = &mut self.rings.items;
        let mut previous = None;
        items.extend(vertices.filter(|&vertex| previous.replace(vertex) != Some(vertex)));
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

pub fn weld(regions: RegionRings, rule: Rule) -> Result<(Vertices, VertexRings, Vec<Sliver>)> {
    let mut welder = Welder {
        // Most points of a map are shared by two regions.
        places: Numbering::with_capacity(regions.point_count() * 2 / 3),
        heights: Vec::with_capacity(regions.point_count()),
        welded: VertexRings { rings: Lists::with_capacity(regions.point_count()), regions: Vec::new() },
        filler: Filler::default(),
        boundary: Rings::default(),
        point_heights: Vec::new(),
        flat_rings: Vec::new(),
    };
    for region in 0..regions.count() {
        welder.add_region(regions, region, rule).map_err(|error| error.within("region", region))?;
    }
    let positions = bytemuck::cast_slice(welder.places.keys()).to_vec();
    let sliver = |&(region, [from, to]): &(u32, [Vec2; 2])| {
        Some(Sliver { region, edge: [welder.places.find(key(from))?, welder.places.find(key(to))?] })
    };
    let slivers = welder.flat_rings.iter().filter_map(sliver).collect();
    Ok((Vertices { positions, heights: welder.heights }, welder.welded, slivers))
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

struct Welder {
    places: Numbering,
    heights: Vec<f32>,
    welded: VertexRings,
    filler: Filler,
    boundary: Rings,
    /// The height of each of the filler's points.
    point_heights: Vec<f32>,
    /// The region and the ends of each ring that is only an edge.
    flat_rings: Vec<(u32, [Vec2; 2])>,
}

impl Welder {
    fn add_region(&mut self, regions: RegionRings, region: usize, rule: Rule) -> Result {
        let Self { places, heights, welded, filler, boundary, point_heights, flat_rings } = self;
        let mut vertex_at = |position: Vec2, height: f32| {
            let vertex = places.number(key(position));
            if vertex as usize == heights.len() {
                heights.push(height);
            }
            vertex
        };

        // One ring that goes round once shows its inside by the sign of its area.
        let rings = regions.checked_rings(region)?;
        if regions.ranges(region).count() == 1
            && let Some(ring) = rings.clone().next()
        {
            let area = signed_area(ring.iter().map(|&point| in_plan(point).as_dvec2()));
            if area != 0.0 && half_turns(ring) == if area > 0.0 { 2 } else { -2 } {
                let vertices = ring.iter().map(|&point| vertex_at(in_plan(point), point[1]));
                if area < 0.0 {
                    welded.add(region as u32, vertices);
                } else {
                    welded.add(region as u32, vertices.rev());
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
            let vertices = ring.iter().map(|&at| vertex_at(filler.points[at as usize], point_heights[at as usize]));
            welded.add(region as u32, vertices);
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
