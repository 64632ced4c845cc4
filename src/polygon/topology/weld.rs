//! The first step: points in one place become one vertex, and every ring is turned to have its region on the right.

use super::lists::Lists;
use super::nesting::Nesting;
use super::repeats::find_repeats;
use super::winding::WindingTest;
use crate::archive::Element;
use crate::error::Result;
use crate::polygon::triangulate::{Filler, Goal, Rings, Rule};
use crate::polygon::{RegionRings, in_plan};
use glam::Vec2;
use std::ops::Range;

/// Rings of vertex numbers. Each has three or more, none twice in a row, and its region on the right.
#[derive(Default)]
pub struct VertexRings {
    pub rings: Lists<u32>,
    /// The region of each ring. It never falls.
    pub regions: Vec<u32>,
}

impl VertexRings {
    pub fn with_capacity(vertices: usize, rings: usize) -> Self {
        Self { rings: Lists::with_capacity(vertices), regions: Vec::with_capacity(rings) }
    }

    /// Appends some of another's rings.
    pub fn copy_rings(&mut self, other: &Self, rings: Range<usize>) {
        self.rings.copy_lists(&other.rings, rings.clone());
        self.regions.extend_from_slice(&other.regions[rings]);
    }

    /// Makes a ring of the items added since the last one, without their repeats, unless too little is left.
    pub fn end_ring(&mut self, region: u32) {
        let start = self.rings.open_start();
        let items = &mut self.rings.items;
        if has_repeats(&items[start..]) {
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

/// Whether any vertex is the same as the one before.
#[inline]
fn has_repeats(vertices: &[u32]) -> bool {
    vertices.windows(2).fold(false, |has_repeats, edge| has_repeats | (edge[0] == edge[1]))
}

/// Distinct places in plan. One whose only rings enclose nothing is on no arc.
#[derive(Default)]
pub struct Vertices {
    pub positions: Vec<Vec2>,
    /// The height of the first point that was seen at each.
    pub heights: Vec<f32>,
}

/// A ring with only two distinct points.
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
    let (first_point, points) = regions.all_points();
    let (vertices, numbers) = number_points(points);
    let mut welder = Welder {
        rule,
        points,
        numbers: &numbers,
        vertices,
        welded: VertexRings::with_capacity(points.len(), regions.count()),
        slivers: Vec::new(),
        winding: WindingTest::default(),
        nesting: Nesting::default(),
        plain_rings: Vec::new(),
        sweep: Sweep::default(),
    };
    for region in 0..regions.count() {
        // No ring is to end by repeating its first point.
        let rings = regions.ranges(region).iter().map(|ring| {
            let ring = ring.start - first_point..ring.end - first_point;
            let is_closed = ring.len() > 1 && numbers[ring.start] == numbers[ring.end - 1];
            ring.start..ring.end - usize::from(is_closed)
        });
        welder.add_region(region as u32, rings).map_err(|error| error.within("region", region))?;
    }
    Ok((welder.vertices, welder.welded, welder.slivers))
}

/// The distinct places among some points, in the order in which they are first seen, and the number of each point's.
#[inline(never)]
fn number_points(points: &[[f32; 3]]) -> (Vertices, Vec<u32>) {
    let places: Vec<[u32; 2]> = points.iter().map(|&point| key(in_plan(point))).collect();
    let mut numbers = find_repeats(&places);
    // The first point at each vertex. It takes over the memory of the places, since fresh pages are slow.
    let mut firsts: Vec<u32> = bytemuck::allocation::cast_vec(places);
    let mut count = 0;
    for at in 0..numbers.len() {
        // Each point is written as a new vertex, which is kept only if it is one.
        firsts[count] = at as u32;
        let earlier = std::mem::replace(&mut numbers[at], count as u32) as usize;
        numbers[at] = numbers[earlier];
        count += usize::from(earlier == at);
    }
    let firsts = firsts[..count].iter().map(|&at| points[at as usize]);
    let positions = firsts.clone().map(|point| in_plan(point) + 0.0).collect();
    (Vertices { positions, heights: firsts.map(|point| point[1]).collect() }, numbers)
}

/// Adding zero turns -0 into 0, so that equal positions have equal bits.
#[inline]
fn key(position: Vec2) -> [u32; 2] {
    bytemuck::cast(position + 0.0)
}

/// The ends of a ring that has just two distinct vertices.
fn only_edge(ring: &[u32]) -> Option<[u32; 2]> {
    let mut vertices = ring.iter().copied();
    let from = vertices.next()?;
    let to = vertices.find(|&vertex| vertex != from)?;
    vertices.all(|vertex| vertex == from || vertex == to).then_some([from, to])
}

fn is_filled(rule: Rule, winding: i32) -> bool {
    match rule {
        Rule::EvenOdd => winding % 2 != 0,
        Rule::NonZero => winding != 0,
        Rule::Positive => winding > 0,
    }
}

/// The memory for finding a region's true boundary.
#[derive(Default)]
struct Sweep {
    filler: Filler,
    boundary: Rings,
    /// The height and the vertex of each of the filler's points.
    heights: Vec<f32>,
    vertices: Vec<u32>,
}

struct Welder<'a> {
    rule: Rule,
    points: &'a [[f32; 3]],
    /// The vertex of each point.
    numbers: &'a [u32],
    vertices: Vertices,
    welded: VertexRings,
    slivers: Vec<Sliver>,
    winding: WindingTest,
    nesting: Nesting,
    /// The points of each ring that the nesting holds, and whether it is clockwise.
    plain_rings: Vec<(Range<usize>, bool)>,
    sweep: Sweep,
}

impl Welder<'_> {
    #[inline]
    fn add_region(&mut self, region: u32, rings: impl Iterator<Item = Range<usize>> + Clone) -> Result {
        let mut others = rings.clone();
        if let (Some(ring), None) = (others.next(), others.next())
            && let Some(is_clockwise) = self.winding.is_clockwise(&self.points[ring.clone()])
        {
            self.add_ring(region, ring, !is_clockwise);
            return Ok(());
        }
        for ring in rings.clone() {
            self.slivers.extend(only_edge(&self.numbers[ring]).map(|edge| Sliver { region, edge }));
        }
        if self.add_apart_rings(region, rings.clone()).is_none() {
            self.add_boundary(region, rings)?;
        }
        Ok(())
    }

    #[inline]
    fn add_ring(&mut self, region: u32, points: Range<usize>, is_backwards: bool) {
        let vertices = &self.numbers[points];
        if is_backwards {
            self.welded.rings.items.extend(vertices.iter().rev());
        } else {
            self.welded.rings.items.extend_from_slice(vertices);
        }
        if has_repeats(vertices) { self.welded.end_ring(region) } else { self.welded.close_ring(region) }
    }

    /// Adds the rings that bound a region, if each plainly goes round once and no two touch.
    #[inline(never)]
    fn add_apart_rings(&mut self, region: u32, rings: impl Iterator<Item = Range<usize>>) -> Option<()> {
        self.nesting.clear();
        self.plain_rings.clear();
        for ring in rings.filter(|ring| ring.len() > 2 && only_edge(&self.numbers[ring.clone()]).is_none()) {
            let points = &self.points[ring.clone()];
            let is_clockwise = self.winding.is_clockwise(points)?;
            self.nesting.add_ring(points, is_clockwise);
            self.plain_rings.push((ring, is_clockwise));
        }
        self.nesting.find_windings()?;
        for number in 0..self.plain_rings.len() {
            let (ring, is_clockwise) = self.plain_rings[number].clone();
            let outside = self.nesting.windings[number];
            let is_filled_inside = is_filled(self.rule, outside + if is_clockwise { 1 } else { -1 });
            if is_filled_inside != is_filled(self.rule, outside) {
                self.add_ring(region, ring, is_filled_inside != is_clockwise);
            }
        }
        Some(())
    }

    /// Adds the true boundary of rings that may touch, overlap or cross.
    #[inline(never)]
    fn add_boundary(&mut self, region: u32, rings: impl Iterator<Item = Range<usize>>) -> Result {
        let Sweep { filler, boundary, heights, vertices } = &mut self.sweep;
        filler.clear();
        heights.clear();
        vertices.clear();
        for ring in rings {
            let points = &self.points[ring.clone()];
            filler.add_ring(points.iter().map(|&point| in_plan(point)));
            heights.extend(points.iter().map(|point| point[1]));
            vertices.extend_from_slice(&self.numbers[ring]);
        }
        filler.run(self.rule, Goal::Boundary)?;
        filler.interpolate(heights, |from, to, t| from + (to - from) * t);

        // Each crossing is a new vertex, unless it has been rounded to where one of the region's is already.
        if filler.points.len() > vertices.len() {
            let places: Vec<[u32; 2]> = filler.points.iter().map(|&point| key(point)).collect();
            for (point, earlier) in find_repeats(&places).into_iter().enumerate().skip(vertices.len()) {
                vertices.push(vertices.get(earlier as usize).copied().unwrap_or_else(|| {
                    self.vertices.positions.push(bytemuck::cast(places[point]));
                    self.vertices.heights.push(heights[point]);
                    self.vertices.heights.len() as u32 - 1
                }));
            }
        }
        boundary.chain(&filler.points, &filler.boundary);
        for ring in boundary.iter() {
            self.welded.rings.items.extend(ring.iter().map(|&point| vertices[point as usize]));
            self.welded.end_ring(region);
        }
        Ok(())
    }
}
