//! Triangulates any set of rings: concave, nested, touching, overlapping or crossing.
//!
//! One sweep from left to right does everything. It keeps the edges under the sweep line in order, tests each pair
//! that become neighbours, splits them where they touch or cross, and clips triangles as it passes each vertex.

mod active;
mod contact;
mod convex;
mod ears;
mod frontier;
mod graph;
mod order;
mod relax;
mod rings;
mod sweep_line;

pub use relax::Relaxer;
pub use rings::Rings;

use super::predicates::is_clockwise;
use crate::error::Result;
use glam::Vec2;

/// Which winding numbers are inside. A clockwise ring winds once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    /// The odd ones.
    #[default]
    EvenOdd,
    /// All but zero.
    NonZero,
    /// Those above zero.
    Positive,
}

/// What to compute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The triangles.
    #[default]
    Triangles,
    /// The edges between inside and outside.
    Boundary,
    /// Both.
    Both,
}

/// Where a new point came from: a fraction `t` of the way between two earlier points.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// The point at `t = 0`.
    pub from: u32,
    /// The point at `t = 1`.
    pub to: u32,
    /// The fraction.
    pub t: f32,
}

/// Points and edges to fill, the result, and the memory that the work needs.
#[derive(Default)]
pub struct Filler {
    /// The points added, then one for each crossing. Of several points in one place, the results use the first.
    pub points: Vec<Vec2>,
    /// The origin of each point past those added.
    pub crossings: Vec<Crossing>,
    /// Clockwise triangles that cover the inside once.
    pub triangles: Vec<[u32; 3]>,
    /// Edges with the inside on their right and the outside on their left.
    pub boundary: Vec<[u32; 2]>,
    /// The start and end of each ring's points.
    rings: Vec<[u32; 2]>,
    /// Other edges, with their weights.
    edges: Vec<([u32; 2], i32)>,
    sweep: sweep_line::SweepLine,
}

impl Filler {
    /// Forgets all points and edges.
    pub fn clear(&mut self) {
        self.points.clear();
        self.rings.clear();
        self.edges.clear();
    }

    /// Adds a point and returns its number.
    pub fn add_point(&mut self, point: Vec2) -> u32 {
        self.points.push(point);
        self.points.len() as u32 - 1
    }

    /// Adds points, and the edges that join them in a ring.
    #[inline]
    pub fn add_ring(&mut self, points: impl IntoIterator<Item = Vec2>) {
        let start = self.points.len() as u32;
        self.points.extend(points);
        self.rings.push([start, self.points.len() as u32]);
    }

    /// Adds an edge. The winding number on its right is `weight` more than on its left, and the weights must balance
    /// at every point. An edge of weight zero only keeps triangles from spanning it.
    pub fn add_edge(&mut self, edge: [u32; 2], weight: i32) {
        self.edges.push((edge, weight));
    }

    /// Computes the goal. Call `clear` before adding more.
    pub fn run(&mut self, rule: Rule, goal: Goal) -> Result {
        self.crossings.clear();
        self.triangles.clear();
        self.boundary.clear();
        if self.points.is_empty() {
            return Ok(());
        }
        let is_one_ring = self.rings.len() == 1 && self.edges.is_empty();
        let short_cuts = [convex::fan, ears::clip];
        if is_one_ring
            && goal == Goal::Triangles
            && short_cuts.iter().any(|fill| fill(&self.points, rule, &mut self.triangles))
        {
            return Ok(());
        }
        self.sweep.graph.load(&self.points, &self.rings, &self.edges);
        self.sweep.run(&self.points, rule, goal)?;
        std::mem::swap(&mut self.triangles, &mut self.sweep.frontiers.triangles);
        std::mem::swap(&mut self.boundary, &mut self.sweep.boundary);
        std::mem::swap(&mut self.crossings, &mut self.sweep.graph.crossings);
        if self.sweep.has_rounded {
            let new = &self.sweep.graph.vertices[self.points.len()..];
            self.points.extend(new.iter().map(|vertex| vertex.position.as_vec2()));
            // Rounding a crossing can flatten or flip a sliver that is thinner than a float can tell.
            self.triangles.retain(|corners| is_clockwise(corners.map(|corner| self.points[corner as usize])));
        }
        Ok(())
    }

    /// Extends `values`, one for each added point, with one for each crossing.
    pub fn interpolate<T: Copy>(&self, values: &mut Vec<T>, lerp: impl Fn(T, T, f32) -> T) {
        for &Crossing { from, to, t } in &self.crossings {
            values.push(lerp(values[from as usize], values[to as usize], t));
        }
    }
}
