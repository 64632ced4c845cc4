//! The vertices, and the edges that the sweep has yet to reach.

use super::Crossing;
use super::order::rank;
use crate::polygon::predicates::precedes;
use glam::{DVec2, Vec2};
use std::hint::select_unpredictable;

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
        // Both are overwritten wherever they will be read. An edge of a ring has the number of the point that it leaves.
        self.vertices.resize(points.len(), Vertex::new(DVec2::ZERO));
        self.edges
            .resize(rings.last().map_or(0, |ring| ring[1] as usize), Waiting { end: NONE, weight: 0, next: NONE });
        self.crossings.clear();
        let mut loaded = 0;
        for &[start, end] in rings.iter().chain(&[[points.len() as u32; 2]]) {
            (loaded..start as usize).for_each(|at| self.vertices[at] = Vertex::new(points[at].as_dvec2()));
            self.load_ring(&points[start as usize..end as usize], start);
            loaded = end as usize;
        }
        for &([from, to], weight) in edges {
            self.add(from, to, weight);
        }
    }

    /// Sets each vertex and edge in one store, since a ring's vertex can start only the two edges beside it.
    #[inline(always)]
    fn load_ring(&mut self, ring: &[Vec2], first: u32) {
        let (Some(&head), Some(&tail)) = (ring.first(), ring.last()) else { return };
        let (span, last) = (first as usize..first as usize + ring.len(), first + ring.len() as u32 - 1);
        let mut place = rank(head);
        let mut backward = select_unpredictable(place < rank(tail), last, NONE);
        for (at, (vertex, edge)) in self.vertices[span.clone()].iter_mut().zip(&mut self.edges[span]).enumerate() {
            let from = first + at as u32;
            let (to, next_place) = ring.get(at + 1).map_or((first, rank(head)), |&next| (from + 1, rank(next)));
            let is_forward = place < next_place;
            *vertex = Vertex {
                waiting: select_unpredictable(is_forward, from, backward),
                ..Vertex::new(ring[at].as_dvec2())
            };
            *edge = Waiting {
                end: select_unpredictable(is_forward, to, from),
                weight: 1 - 2 * i32::from(is_forward),
                next: select_unpredictable(is_forward, backward, NONE),
            };
            (backward, place) = (select_unpredictable(next_place < place, from, NONE), next_place);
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
            let (start, end, weight) = select_unpredictable(precedes(a, b), (from, to, -weight), (to, from, weight));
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
