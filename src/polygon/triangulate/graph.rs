//! The vertices, and the edges that the sweep has yet to reach.
//!
//! Each edge is stored once, pointing the way of the sweep, in a linked list at its earlier end. Its weight keeps the
//! direction that it was given: the top of a clockwise ring runs with the sweep and weighs -1, and the bottom weighs 1.

use super::order::sweep_order;
use super::task::Crossing;
use crate::compact_sort;
use crate::polygon::predicates::{precedes, side};
use glam::{DVec2, Vec2};
use std::cmp::Ordering;
use std::hint::select_unpredictable;

/// No vertex or edge.
pub const NONE: u32 = u32::MAX;

/// An input point or a crossing.
#[derive(Clone, Copy)]
pub struct Vertex {
    /// Double precision keeps the error of a crossing far below the spacing of the input's floats.
    pub position: DVec2,
    /// The first edge that waits here.
    pub waiting: u32,
    /// The number of active edges that end here.
    pub arriving: u32,
    /// The last active edge whose end was set here. It may have been cut short since.
    pub arrival: u32,
}

/// An edge that waits at its earlier end.
#[derive(Clone, Copy)]
pub struct WaitingEdge {
    /// Its later end.
    pub end: u32,
    /// The winding number above it, less that below.
    pub weight: i32,
    /// The next edge that waits at the same vertex.
    pub next: u32,
}

#[derive(Default)]
pub struct Graph {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<WaitingEdge>,
    pub crossings: Vec<Crossing>,
}

impl Vertex {
    pub fn new(position: DVec2) -> Self {
        Self { position, waiting: NONE, arriving: 0, arrival: 0 }
    }
}

impl Graph {
    /// Replaces the graph. `rings` are rising ranges of `points`, and `ranks` sort as the points do.
    pub fn load(&mut self, points: &[Vec2], ranks: &[u64], rings: &[[u32; 2]], edges: &[([u32; 2], i32)]) {
        // An edge of a ring has the number of the point that it leaves. Neither list is cleared, because both are
        // overwritten wherever they will be read.
        let ring_edges = rings.last().map_or(0, |&[_, end]| end as usize);
        self.edges.resize(ring_edges, WaitingEdge { end: NONE, weight: 0, next: NONE });
        self.vertices.resize(points.len(), Vertex::new(DVec2::ZERO));
        self.crossings.clear();

        let mut loaded = 0;
        for &[start, end] in rings {
            self.load_lone_points(points, loaded..start as usize);
            let ring = start as usize..end as usize;
            self.load_ring(&points[ring.clone()], &ranks[ring], start);
            loaded = end as usize;
        }
        self.load_lone_points(points, loaded..points.len());
        for &([from, to], weight) in edges {
            self.add(from, to, weight);
        }
    }

    #[inline(always)]
    fn load_lone_points(&mut self, points: &[Vec2], numbers: std::ops::Range<usize>) {
        for number in numbers {
            self.vertices[number] = Vertex::new(points[number].as_dvec2());
        }
    }

    /// Sets each vertex and edge in one store, since a ring's vertex can start only the two edges beside it.
    /// An edge of no length is neither forward nor backward, and waits nowhere.
    #[inline(always)]
    fn load_ring(&mut self, ring: &[Vec2], ranks: &[u64], first: u32) {
        let (Some(&head), Some(&tail)) = (ranks.first(), ranks.last()) else { return };
        let numbers = first as usize..first as usize + ring.len();
        let last = numbers.end as u32 - 1;
        let mut own_rank = head;
        // The edge from the previous point, if it runs against the sweep and so waits at this one.
        let mut backward = select_unpredictable(own_rank < tail, last, NONE);
        let slots = self.vertices[numbers.clone()].iter_mut().zip(&mut self.edges[numbers]);
        for (at, (vertex, edge)) in slots.enumerate() {
            let from = first + at as u32;
            let (to, next_rank) = ranks.get(at + 1).map_or((first, head), |&next| (from + 1, next));
            let is_forward = own_rank < next_rank;
            *vertex = Vertex {
                waiting: select_unpredictable(is_forward, from, backward),
                ..Vertex::new(ring[at].as_dvec2())
            };
            *edge = WaitingEdge {
                end: select_unpredictable(is_forward, to, from),
                weight: 1 - 2 * i32::from(is_forward),
                next: select_unpredictable(is_forward, backward, NONE),
            };
            backward = select_unpredictable(next_rank < own_rank, from, NONE);
            own_rank = next_rank;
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
        debug_assert!(!precedes(self.position(end), self.position(start)), "an edge points the way of the sweep");
        let next = std::mem::replace(&mut self.vertices[start as usize].waiting, self.edges.len() as u32);
        self.edges.push(WaitingEdge { end, weight, next });
    }

    /// Moves the edges of a vertex to another in the same place.
    pub fn merge_vertices(&mut self, keeper: u32, twin: u32) {
        debug_assert_eq!(self.position(keeper), self.position(twin));
        let Vertex { mut waiting, arriving, arrival, .. } = self.vertices[twin as usize];
        while let Some(&WaitingEdge { end, weight, next }) = self.edges.get(waiting as usize) {
            self.queue(keeper, end, weight);
            waiting = next;
        }
        let kept = &mut self.vertices[keeper as usize];
        if kept.arriving == 0 {
            kept.arrival = arrival;
        }
        kept.arriving += arriving;
    }

    /// Sets `leaving` to the edges that wait at a vertex, from bottom to top, with overlapping edges made one.
    #[inline(always)]
    pub fn gather_leaving(&mut self, vertex: u32, leaving: &mut Vec<WaitingEdge>) {
        let Vertex { position, mut waiting, .. } = self.vertices[vertex as usize];
        leaving.clear();
        while let Some(&edge) = self.edges.get(waiting as usize) {
            leaving.push(edge);
            waiting = edge.next;
        }
        // Positive if `b` leaves above `a`.
        let turn = |graph: &Self, a: &WaitingEdge, b: &WaitingEdge| {
            side(position, graph.position(a.end), graph.position(b.end))
        };

        // 1. Two edges are by far the commonest case, and are ordered without a branch.
        match &mut leaving[..] {
            [] | [_] => return,
            [a, b] => {
                let turn = turn(self, a, b);
                let first = (a.end, a.weight);
                let second = (b.end, b.weight);
                (a.end, a.weight) = select_unpredictable(turn < 0.0, second, first);
                (b.end, b.weight) = select_unpredictable(turn < 0.0, first, second);
                if turn != 0.0 {
                    return;
                }
            }
            _ => {}
        }

        // 2. Sort by angle, with the longest first among edges of one direction.
        compact_sort::unstable_by(leaving, |a, b| {
            let by_length = || sweep_order(self.position(b.end), self.position(a.end)).then(b.end.cmp(&a.end));
            0.0.partial_cmp(&turn(self, a, b)).unwrap_or(Ordering::Equal).then_with(by_length)
        });

        // 3. Where two overlap, the shared part takes both weights, and the rest waits at the shorter one's end.
        leaving.dedup_by(|shorter, longer| {
            let overlaps = turn(self, shorter, longer) == 0.0;
            if overlaps {
                if self.position(shorter.end) != self.position(longer.end) {
                    self.queue(shorter.end, longer.end, longer.weight);
                }
                longer.end = shorter.end;
                longer.weight += shorter.weight;
            }
            overlaps
        });
    }
}
