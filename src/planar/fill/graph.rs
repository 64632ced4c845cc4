//! The vertices, and the edges that the sweep has yet to reach.

use super::Crossing;
use crate::planar::predicates::precedes;
use glam::{DVec2, Vec2};

/// No vertex or edge.
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Vertex {
    /// Double precision keeps the error of a crossing far below the spacing of the input's floats.
    pub position: DVec2,
    /// The first edge that waits here.
    pub waiting: u32,
    /// The number of active edges that end here.
    pub arriving: u32,
    /// The last active edge to be aimed here. It may have been cut short since.
    pub arrival: u32,
}

/// An edge that waits at its earlier end.
#[derive(Clone, Copy)]
pub struct Waiting {
    pub end: u32,
    /// The winding number above it, less that below.
    pub weight: i32,
    pub next: u32,
}

#[derive(Default)]
pub struct Graph {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Waiting>,
    pub crossings: Vec<Crossing>,
}

impl Vertex {
    pub fn new(position: DVec2) -> Self {
        Self { position, waiting: NONE, arriving: 0, arrival: 0 }
    }
}

impl Graph {
    pub fn load(&mut self, points: &[Vec2], rings: &[[u32; 2]], edges: &[([u32; 2], i32)]) {
        self.vertices.clear();
        self.edges.clear();
        self.crossings.clear();
        self.vertices.extend(points.iter().map(|point| Vertex::new(point.as_dvec2())));
        for &[start, end] in rings {
            let mut from = end.wrapping_sub(1);
            for to in start..end {
                self.add(from, to, 1);
                from = to;
            }
        }
        for &([from, to], weight) in edges {
            self.add(from, to, weight);
        }
    }

    #[inline(always)]
    pub fn position(&self, vertex: u32) -> DVec2 {
        self.vertices[vertex as usize].position
    }

    #[inline(always)]
    fn add(&mut self, from: u32, to: u32, weight: i32) {
        let (a, b) = (self.position(from), self.position(to));
        if a != b {
            let (start, end, weight) =
                std::hint::select_unpredictable(precedes(a, b), (from, to, -weight), (to, from, weight));
            self.queue(start, end, weight);
        }
    }

    /// Adds an edge whose start precedes its end.
    #[inline(always)]
    pub fn queue(&mut self, start: u32, end: u32, weight: i32) {
        let next = std::mem::replace(&mut self.vertices[start as usize].waiting, self.edges.len() as u32);
        self.edges.push(Waiting { end, weight, next });
    }
}
