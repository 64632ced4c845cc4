//! Lays triangles on the ground one by one, so that each new vertex can blend the attributes of three old ones.

use super::drape::Draper;
use super::field::HeightField;
use super::patch::Patch;
use crate::color::MwColor;
use crate::error::Result;
use crate::polygon::predicates::side;
use glam::{DVec2, Vec2};

const NONE: u32 = u32::MAX;

/// Where a vertex of a sheet came from.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// The corners of one of the given triangles.
    pub corners: [u32; 3],
    /// The share of the second and of the third. The first has the rest.
    pub weights: [f32; 2],
}

impl Blend {
    /// An attribute of the vertex, given that of each corner.
    #[inline(always)]
    pub fn of(&self, value: impl Fn(usize) -> f32) -> f32 {
        let first = value(self.corners[0] as usize);
        let towards = |corner: usize| (value(self.corners[corner] as usize) - first) * self.weights[corner - 1];
        first + towards(1) + towards(2)
    }

    /// The same for a colour.
    #[inline(always)]
    pub fn color(&self, color: impl Fn(usize) -> MwColor) -> MwColor {
        let colors = self.corners.map(|corner| color(corner as usize));
        if colors[0] == colors[1] && colors[0] == colors[2] {
            return colors[0];
        }
        let own = Self { corners: [0, 1, 2], ..*self };
        let [r, g, b, a] = [0, 1, 2, 3].map(|channel| (own.of(|at| colors[at].bytes()[channel].into()) + 0.5) as u8);
        MwColor { r, g, b, a }
    }
}

/// An edge that has been cut, in a linked list at its greater end.
#[derive(Clone, Copy)]
struct CutEdge {
    lesser_end: u32,
    first_cut: u32,
    next: u32,
}

/// Triangles on the ground, which share vertices wherever the given ones did.
#[derive(Default)]
pub struct Sheet {
    /// The result.
    pub patch: Patch,
    /// The origin of each of its vertices.
    pub blends: Vec<Blend>,
    /// For each given point, its vertex and the first of its cut edges.
    point_vertices: Vec<u32>,
    first_edges: Vec<u32>,
    edges: Vec<CutEdge>,
    /// The sheet's number for each vertex of the latest triangle.
    numbers: Vec<u32>,
}

impl Sheet {
    /// Replaces the sheet. A triangle with no area in plan is left out, and one that faces down is turned over.
    /// The ground's holes are cut out.
    pub fn lay(&mut self, draper: &mut Draper, field: &HeightField, points: &[Vec2], triangles: &[[u32; 3]]) -> Result {
        self.patch.clear();
        self.blends.clear();
        self.edges.clear();
        for list in [&mut self.point_vertices, &mut self.first_edges] {
            list.clear();
            list.resize(points.len(), NONE);
        }
        for &(mut corners) in triangles {
            let [a, b, c] = corners.map(|corner| points[corner as usize].as_dvec2());
            let turn = side(a, b, c);
            if turn > 0.0 {
                corners.swap(1, 2);
            }
            if turn != 0.0 {
                let triangle = corners.map(|corner| points[corner as usize]);
                draper.drape(field, &triangle, &[[0, 1], [1, 2], [2, 0]])?;
                self.take(draper, corners, triangle.map(|corner| corner.as_dvec2()), -turn.abs());
                self.patch.check_size()?;
            }
        }
        self.patch.cut_holes(field);
        Ok(())
    }

    /// Appends the draper's patch. Its vertices are the three corners, then the cuts of each edge, then the rest.
    fn take(&mut self, draper: &Draper, corners: [u32; 3], [a, b, c]: [DVec2; 3], twice_area: f64) {
        let Self { patch, blends, point_vertices, first_edges, edges, numbers } = self;
        let from = &draper.patch;
        let weights_within = |vertex: u32| {
            let spoke = from.points[vertex as usize].as_dvec2() - a;
            // Rounding can put a vertex outside a sliver, where its attributes must not run away.
            let second = (spoke.perp_dot(c - a) / twice_area).clamp(0.0, 1.0);
            [second, ((b - a).perp_dot(spoke) / twice_area).clamp(0.0, 1.0 - second)]
        };
        // A vertex on a side owes nothing to the far corner, however near that is.
        let weights_on = |side: usize, vertex: u32| {
            let [start, end] = [[a, b], [b, c], [c, a]][side];
            let spoke = from.points[vertex as usize].as_dvec2() - start;
            let t = (spoke.dot(end - start) / (end - start).length_squared()).clamp(0.0, 1.0);
            [[t, 0.0], [1.0 - t, t], [0.0, 1.0 - t]][side]
        };
        let mut copy = |vertex: u32, [second, third]: [f64; 2]| {
            let point = from.points[vertex as usize];
            blends.push(Blend { corners, weights: [second as f32, third as f32] });
            patch.points.push(point);
            patch.heights.push(from.heights[vertex as usize]);
            patch.slopes.extend(from.slopes.get(vertex as usize));
            blends.len() as u32 - 1
        };

        numbers.clear();
        for (vertex, corner) in (0..).zip(corners) {
            let number = &mut point_vertices[corner as usize];
            if *number == NONE {
                *number = copy(vertex, [f64::from(vertex == 1), f64::from(vertex == 2)]);
            }
            numbers.push(*number);
        }
        for side in 0..3 {
            let cuts = draper.cut_starts[side]..draper.cut_starts[side + 1];
            let ends = [corners[side], corners[(side + 1) % 3]];
            let lesser_end = ends[0].min(ends[1]);
            let first_edge = &mut first_edges[ends[0].max(ends[1]) as usize];
            let mut known =
                std::iter::successors(edges.get(*first_edge as usize), |edge| edges.get(edge.next as usize));
            if let Some(edge) = known.find(|edge| edge.lesser_end == lesser_end) {
                numbers.extend((edge.first_cut..).take(cuts.len()));
            } else if !cuts.is_empty() {
                numbers.extend(cuts.clone().map(|vertex| copy(vertex, weights_on(side, vertex))));
                edges.push(CutEdge { lesser_end, first_cut: numbers[cuts.start as usize], next: *first_edge });
                *first_edge = edges.len() as u32 - 1;
            }
        }
        numbers.extend(
            (draper.cut_starts[3]..from.points.len() as u32).map(|vertex| copy(vertex, weights_within(vertex))),
        );
        patch.triangles.extend(from.triangles.iter().map(|corners| corners.map(|corner| numbers[corner as usize])));
    }
}
