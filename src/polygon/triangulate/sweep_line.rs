//! Visits the vertices in order, ending and starting edges at each.

use super::active::{Active, ActiveEdge, RIM};
use super::frontier::{ChainVertex, Frontier, Frontiers, HIGH, LOW};
use super::graph::{Graph, NONE, Vertex, Waiting};
use super::order::SweepOrder;
use super::{Goal, Rule};
use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_CROSSINGS;
use crate::polygon::predicates::{precedes, side};
use glam::{DVec2, Vec2};
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// A crossing that the sweep has yet to reach. The earliest is the greatest.
#[derive(Clone, Copy, PartialEq)]
pub struct Event {
    pub position: DVec2,
    pub vertex: u32,
}

impl Eq for Event {}

impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        sweep_order(other.position, self.position).then(other.vertex.cmp(&self.vertex))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn sweep_order(a: DVec2, b: DVec2) -> Ordering {
    precedes(b, a).cmp(&precedes(a, b))
}

#[derive(Default)]
pub struct SweepLine {
    pub graph: Graph,
    pub frontiers: Frontiers,
    pub boundary: Vec<[u32; 2]>,
    /// Whether any edges crossed, and so were bent by a rounding error.
    pub has_rounded: bool,
    pub(super) active: Active,
    pub(super) later: BinaryHeap<Event>,
    pub(super) suspects: Vec<u32>,
    order: SweepOrder,
    leaving: Vec<Waiting>,
    /// A winding number is inside if these bits of it make a number above zero.
    inside_bits: i32,
    fills: bool,
    traces: bool,
}

impl SweepLine {
    pub fn run(&mut self, points: &[Vec2], rule: Rule, goal: Goal) -> Result {
        self.inside_bits = match rule {
            Rule::EvenOdd => 1,
            Rule::NonZero => i32::MAX,
            Rule::Positive => -1,
        };
        (self.fills, self.traces) = (goal != Goal::Boundary, goal != Goal::Triangles);
        self.frontiers.clear();
        self.boundary.clear();
        self.active.clear();
        self.later.clear();
        self.has_rounded = false;
        self.order.sort(points);
        crate::dispatch!(_simd => self.visit_all())
    }

    #[inline(always)]
    fn visit_all(&mut self) -> Result {
        let mut next = 0;
        while let Some(&(place, vertex)) = self.order.entries.get(next) {
            next += 1;
            if !self.later.is_empty() {
                self.visit_crossings_up_to(vertex)?;
            }
            while let Some(&(_, twin)) = self.order.entries.get(next).filter(|entry| entry.0 == place) {
                self.absorb(vertex, twin);
                next += 1;
            }
            self.visit(vertex);
        }
        self.check_crossings()
    }

    pub(super) fn has_too_many_crossings(&self) -> bool {
        self.graph.crossings.len() > MW_MAX_CROSSINGS as usize
    }

    fn check_crossings(&self) -> Result {
        ensure!(!self.has_too_many_crossings(), LimitExceeded, "the edges cross more than {MW_MAX_CROSSINGS} times");
        Ok(())
    }

    #[inline(never)]
    fn visit_crossings_up_to(&mut self, vertex: u32) -> Result {
        let limit = self.graph.position(vertex);
        while let Some(&event) = self.later.peek().filter(|event| !precedes(limit, event.position)) {
            self.check_crossings()?;
            let keeper = if event.position == limit { vertex } else { event.vertex };
            while let Some(&twin) = self.later.peek().filter(|twin| twin.position == event.position) {
                self.later.pop();
                if twin.vertex != keeper {
                    self.absorb(keeper, twin.vertex);
                }
            }
            if keeper != vertex {
                self.visit_any(keeper);
            }
        }
        Ok(())
    }

    /// Moves the edges of a vertex to another in the same place.
    fn absorb(&mut self, keeper: u32, twin: u32) {
        let Vertex { mut waiting, arriving, arrival, .. } = self.graph.vertices[twin as usize];
        while let Some(&Waiting { end, weight, next }) = self.graph.edges.get(waiting as usize) {
            self.graph.queue(keeper, end, weight);
            waiting = next;
        }
        let kept = &mut self.graph.vertices[keeper as usize];
        if kept.arriving == 0 {
            kept.arrival = arrival;
        }
        kept.arriving += arriving;
    }

    #[inline(always)]
    fn is_inside(&self, winding: i32) -> bool {
        winding & self.inside_bits > 0
    }

    #[inline(always)]
    fn is_filled(&self, edge: u32) -> bool {
        self.fills & self.is_inside(self.active[edge].winding)
    }

    /// Sets the end of an active edge.
    #[inline(always)]
    pub(super) fn aim(&mut self, edge: u32, vertex: u32) {
        let end = &mut self.graph.vertices[vertex as usize];
        (end.arriving, end.arrival) = (end.arriving + 1, edge);
        (self.active[edge].end, self.active[edge].end_vertex) = (end.position, vertex);
    }

    /// Most vertices end one edge and start one, which can take its place.
    #[inline(always)]
    fn visit(&mut self, vertex: u32) {
        let Vertex { position, waiting, arriving, arrival: edge } = self.graph.vertices[vertex as usize];
        match self.graph.edges.get(waiting as usize) {
            Some(&Waiting { end, weight, next: NONE }) if arriving == 1 && self.active[edge].end_vertex == vertex => {
                let (corner, below) = (ChainVertex { position, vertex }, self.active[edge].below);
                self.trace(edge, vertex);
                let (fills_below, fills_above) = (self.is_filled(below), self.is_filled(edge));
                self.start(edge, corner, end, weight);
                self.separate(below, position);
                self.separate(edge, position);
                if fills_below | fills_above {
                    let (span, end) = std::hint::select_unpredictable(fills_below, (below, HIGH), (edge, LOW));
                    self.frontiers.advance(&mut self.active[span].frontier, end, corner);
                    if fills_below & fills_above {
                        self.advance_above(edge, corner);
                    }
                }
            }
            _ => self.visit_any(vertex),
        }
    }

    #[inline(never)]
    fn advance_above(&mut self, edge: u32, corner: ChainVertex) {
        self.frontiers.advance(&mut self.active[edge].frontier, LOW, corner);
    }

    #[inline(always)]
    fn start(&mut self, edge: u32, corner: ChainVertex, end: u32, weight: i32) {
        let active = &mut self.active[edge];
        (active.start, active.start_vertex, active.weight) = (corner.position, corner.vertex, weight);
        self.aim(edge, end);
    }

    /// Records an edge that is ending, if it parts inside from outside.
    #[inline(always)]
    fn trace(&mut self, edge: u32, end: u32) {
        if self.traces {
            let ActiveEdge { start_vertex: start, winding, weight, .. } = self.active[edge];
            if self.is_inside(winding) != self.is_inside(winding - weight) {
                self.boundary.push(if self.is_inside(winding) { [end, start] } else { [start, end] });
            }
        }
    }

    #[inline(never)]
    fn visit_any(&mut self, vertex: u32) {
        let Vertex { position, waiting, arriving, .. } = self.graph.vertices[vertex as usize];
        if waiting == NONE && arriving == 0 {
            return;
        }
        let corner = ChainVertex { position, vertex };
        let (below, above) = self.edges_around(vertex);

        // The frontier of the span under `above`.
        let mut upper = Frontier::default();
        let mut edge = self.active[below].above;
        let has_arrivals = edge != above;
        let fills_above = self.is_filled(self.active[above].below);
        while edge != above {
            if self.active[edge].end != position {
                self.shorten(edge, vertex);
            }
            self.trace(edge, vertex);
            let ActiveEdge { frontier, above: next, .. } = self.active[edge];
            if next != above && self.is_filled(edge) {
                self.frontiers.close(frontier, corner);
            }
            self.active.remove(edge);
            (upper, edge) = (frontier, next);
        }
        if self.is_filled(below) {
            if !has_arrivals {
                [self.active[below].frontier, upper] = self.frontiers.split(self.active[below].frontier);
            }
            self.frontiers.advance(&mut self.active[below].frontier, HIGH, corner);
        }
        if fills_above {
            self.frontiers.advance(&mut upper, LOW, corner);
        }

        self.gather_leaving(vertex);
        let mut top = below;
        for at in 0..self.leaving.len() {
            let Waiting { end, weight, .. } = self.leaving[at];
            let winding = self.active[top].winding + weight;
            top = self.active.insert_above(top);
            self.start(top, corner, end, weight);
            self.active[top].winding = winding;
            self.active[top].frontier = if at + 1 == self.leaving.len() { upper } else { self.frontiers.open(corner) };
        }
        if top != below {
            self.separate(top, position);
        } else if fills_above {
            self.active[below].frontier = self.frontiers.join(self.active[below].frontier, upper);
        }
        self.separate(below, position);
    }

    /// The nearest edges below and above a vertex that do not meet it.
    #[inline(always)]
    fn edges_around(&mut self, vertex: u32) -> (u32, u32) {
        let Vertex { position, mut arriving, arrival, .. } = self.graph.vertices[vertex as usize];
        let ends_here = |edge: &ActiveEdge| edge.end == position && edge.end_vertex != NONE;
        let has_hint = arriving > 0 && ends_here(&self.active[arrival]);
        let mut below = if has_hint { self.active[arrival].below } else { self.active.find_below(position) };
        let mut above = self.active[below].above;
        if arriving == 0 {
            while above != RIM && self.active[above].side(position) == 0.0 {
                above = self.active[above].above;
            }
        }
        // The arrivals are neighbours, unless rounded crossings have left others among them.
        let (mut down, mut up) = (below, above);
        while arriving > 0 && (down, up) != (RIM, RIM) {
            if up != RIM {
                let edge = up;
                up = self.active[edge].above;
                if ends_here(&self.active[edge]) {
                    (above, arriving) = (up, arriving - 1);
                    continue;
                }
            }
            if down != RIM {
                let edge = down;
                down = self.active[edge].below;
                if ends_here(&self.active[edge]) {
                    (below, arriving) = (down, arriving - 1);
                }
            }
        }
        (below, above)
    }

    /// Sorts the edges that wait at a vertex from bottom to top, and makes one of those that overlap.
    #[inline(always)]
    fn gather_leaving(&mut self, vertex: u32) {
        let Vertex { position, mut waiting, .. } = self.graph.vertices[vertex as usize];
        self.leaving.clear();
        while let Some(&edge) = self.graph.edges.get(waiting as usize) {
            self.leaving.push(edge);
            waiting = edge.next;
        }
        let graph = &mut self.graph;
        let turn =
            |graph: &Graph, a: &Waiting, b: &Waiting| side(position, graph.position(a.end), graph.position(b.end));
        match &mut self.leaving[..] {
            [] | [_] => return,
            [a, b] => {
                let turn = turn(graph, a, b);
                let (first, second) = ((a.end, a.weight), (b.end, b.weight));
                ((a.end, a.weight), (b.end, b.weight)) = (
                    std::hint::select_unpredictable(turn < 0.0, second, first),
                    std::hint::select_unpredictable(turn < 0.0, first, second),
                );
                if turn != 0.0 {
                    return;
                }
            }
            _ => {}
        }
        self.leaving.sort_unstable_by(|a, b| {
            let by_length = || sweep_order(graph.position(b.end), graph.position(a.end)).then(b.end.cmp(&a.end));
            0.0.partial_cmp(&turn(graph, a, b)).unwrap_or(Ordering::Equal).then_with(by_length)
        });
        self.leaving.dedup_by(|shorter, longer| {
            let overlaps = turn(graph, shorter, longer) == 0.0;
            if overlaps {
                if graph.position(shorter.end) != graph.position(longer.end) {
                    graph.queue(shorter.end, longer.end, longer.weight);
                }
                (longer.end, longer.weight) = (shorter.end, longer.weight + shorter.weight);
            }
            overlaps
        });
    }
}
