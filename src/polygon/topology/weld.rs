//! The first step: points in one place become one vertex, and every ring is turned to have its region on the right.

use super::lists::Lists;
use super::numbering::Numbering;
use super::winding::WindingTest;
use crate::archive::Element;
use crate::error::Result;
use crate::polygon::triangulate::{Filler, Goal, Rings, Rule};
use crate::polygon::{RegionRings, in_plan};
use crate::simd::grow_column;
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
        if items[start..].windows(2).any(|edge| edge[0] == edge[1]) {
            let mut ring = items.split_off(start);
            ring.dedup();
            items.append(&mut ring);
        }
        self.close_ring(region);
    }

    /// The same, for items of which none is the same as the one before.
    #[inline]
    pub fn close_ring(&mut self, region: u32) {
        let start = self.rings.open_start();
        let items = &mut self.rings.items;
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
    regions.check_all()?;
    let mut welder = Welder {
        welded: WeldedRings {
            // Most points of a map are shared by two regions.
            places: Numbering::with_capacity(regions.point_count() * 2 / 3),
            heights: vec![0.0; regions.point_count()],
            ring: Vec::new(),
            rings: VertexRings {
                rings: Lists::with_capacity(regions.point_count()),
                regions: Vec::with_capacity(regions.count()),
            },
        },
        winding: WindingTest::default(),
        filler: Filler::default(),
        boundary: Rings::default(),
        point_heights: Vec::new(),
        ring_points: Vec::new(),
        flat_rings: Vec::new(),
    };
    for region in 0..regions.count() {
        welder.add_region(regions, region, rule).map_err(|error| error.within("region", region))?;
    }
    let WeldedRings { places, mut heights, rings, .. } = welder.welded;
    heights.truncate(places.keys().len());
    heights.shrink_to_fit();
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
    /// The height of each vertex, and then spare room.
    heights: Vec<f32>,
    /// The vertices of the ring being added, and then spare room.
    ring: Vec<u32>,
    rings: VertexRings,
}

impl WeldedRings {
    fn add(&mut self, region: usize, points: &[[f32; 3]], is_clockwise: bool) {
        let Self { places, heights, ring, rings } = self;
        grow_column(heights, places.keys().len() + points.len());
        grow_column(ring, points.len());
        let heights = &mut heights[..];
        let ring = &mut ring[..points.len()];
        let mut previous = u32::MAX;
        let mut has_repeats = false;
        let items = points.iter().zip(ring.iter_mut()).map(|(&point, place)| (key(in_plan(point)), (point[1], place)));
        places.number_each(items, |(height, place), vertex, unused| {
            // Each height is written, and kept only if its vertex is new, since a branch here could not be predicted.
            heights[unused as usize] = height;
            *place = vertex;
            has_repeats |= vertex == previous;
            previous = vertex;
        });
        if is_clockwise {
            rings.rings.items.extend_from_slice(ring);
        } else {
            rings.rings.items.extend(ring.iter().rev());
        }
        if has_repeats { rings.end_ring(region as u32) } else { rings.close_ring(region as u32) }
    }
}

struct Welder {
    welded: WeldedRings,
    winding: WindingTest,
    filler: Filler,
    boundary: Rings,
    /// The height of each of the filler's points.
    point_heights: Vec<f32>,
    ring_points: Vec<[f32; 3]>,
    /// The region and the ends of each ring that is only an edge.
    flat_rings: Vec<(u32, [Vec2; 2])>,
}

impl Welder {
    fn add_region(&mut self, regions: RegionRings, region: usize, rule: Rule) -> Result {
        let Self { welded, winding, filler, boundary, point_heights, ring_points, flat_rings } = self;
        if regions.ranges(region).count() == 1
            && let Some(ring) = regions.rings(region).next()
            && let Some(is_clockwise) = winding.is_clockwise(ring)
        {
            welded.add(region, ring, is_clockwise);
            return Ok(());
        }

        // Anything else may nest, overlap or cross, so the sweep finds its true boundary.
        filler.clear();
        point_heights.clear();
        for ring in regions.rings(region) {
            flat_rings.extend(only_edge(ring).map(|edge| (region as u32, edge)));
            filler.add_ring(ring.iter().map(|&point| in_plan(point)));
            point_heights.extend(ring.iter().map(|point| point[1]));
        }
        filler.run(rule, Goal::Boundary)?;
        filler.interpolate(point_heights, |from, to, t| from + (to - from) * t);
        boundary.chain(&filler.points, &filler.boundary);
        for ring in boundary.iter() {
            let point = |&at: &u32| {
                let position = filler.points[at as usize];
                [position.x, point_heights[at as usize], position.y]
            };
            ring_points.clear();
            ring_points.extend(ring.iter().map(point));
            welded.add(region, ring_points, true);
        }
        Ok(())
    }
}
