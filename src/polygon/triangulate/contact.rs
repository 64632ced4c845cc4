//! Finds and mends touches and crossings between neighbouring edges.

use super::Crossing;
use super::active::{ActiveEdge, RIM};
use super::graph::Vertex;
use super::sweep_line::{Event, SweepLine};
use crate::polygon::predicates::{estimate_side, precedes, side};
use glam::DVec2;
use std::hint::select_unpredictable;

/// A crossing this near to an edge's end, relative to the coordinates, is that end. Without it, three edges
/// through one point would keep finding new crossings in each other's rounding errors.
const SNAP: f64 = 1.0 / (1_u64 << 44) as f64;

impl SweepLine {
    /// Makes sure that an edge and the one above it stay in order until one of them ends.
    #[inline(always)]
    pub(super) fn separate(&mut self, lower: u32, now: DVec2) {
        let upper = self.active[lower].above;
        let (a, b) = (&self.active[lower], &self.active[upper]);
        let (estimate, doubt) = estimate_side(a.end, b.end, longer(a, b).start);
        // Which of these holds is unpredictable, but one nearly always does, so they share one branch.
        let signs = u32::from(lower == RIM) + u32::from(upper == RIM) + u32::from(a.end_vertex == b.end_vertex);
        if signs + u32::from(estimate > doubt) == 0 {
            self.mend(lower, now);
        }
    }

    #[inline(always)]
    fn is_apart(&self, lower: u32) -> bool {
        let upper = self.active[lower].above;
        let (a, b) = (&self.active[lower], &self.active[upper]);
        (lower == RIM) | (upper == RIM) | (a.end_vertex == b.end_vertex) || clearance(a, b) > 0.0 || a.end == b.end
    }

    #[inline(never)]
    fn mend(&mut self, lower: u32, now: DVec2) {
        self.suspects.push(lower);
        while let Some(lower) = self.suspects.pop() {
            if self.is_apart(lower) || self.has_too_many_crossings() {
                continue;
            }
            let upper = self.active[lower].above;
            let (a, b) = (self.active[lower], self.active[upper]);
            let first = if precedes(a.end, b.end) { &a } else { &b };
            let touches = clearance(&a, &b) == 0.0;
            self.has_rounded |= !touches;
            let crossing = if touches { None } else { crossing(&a, &b, now, first.end) };
            let source = if a.weight == 0 { &b } else { &a };
            let vertex = crossing.map_or(first.end_vertex, |position| self.add_crossing(position, source));
            // A shortened edge turns by a rounding error, which its other neighbour may feel.
            for (edge, suspect) in [(lower, a.below), (upper, upper)] {
                if self.active[edge].end_vertex != vertex {
                    self.shorten(edge, vertex);
                    self.suspects.push(suspect);
                }
            }
        }
    }

    /// Ends an active edge at a vertex, where the rest of it waits.
    pub(super) fn shorten(&mut self, edge: u32, vertex: u32) {
        let ActiveEdge { end_vertex, weight, .. } = self.active[edge];
        self.graph.vertices[end_vertex as usize].arriving -= 1;
        self.graph.queue(vertex, end_vertex, weight);
        self.aim(edge, vertex);
    }

    fn add_crossing(&mut self, position: DVec2, source: &ActiveEdge) -> u32 {
        let vertex = self.graph.vertices.len() as u32;
        let along = source.end - source.start;
        let t = ((position - source.start).dot(along) / along.length_squared()) as f32;
        let t = if t > 0.0 { t.min(1.0) } else { 0.0 };
        self.graph.vertices.push(Vertex::new(position));
        self.graph.crossings.push(Crossing { from: source.start_vertex, to: source.end_vertex, t });
        self.later.push(Event { position, vertex });
        vertex
    }
}

/// Positive if the edge that ends first does so strictly on its own side of the other.
#[inline(always)]
fn clearance(lower: &ActiveEdge, upper: &ActiveEdge) -> f64 {
    side(lower.end, upper.end, longer(lower, upper).start)
}

/// The edge that ends last.
#[inline(always)]
fn longer<'a>(lower: &'a ActiveEdge, upper: &'a ActiveEdge) -> &'a ActiveEdge {
    select_unpredictable(precedes(lower.end, upper.end), upper, lower)
}

/// Where two edges cross, strictly between `now` and `first_end`, or `None` if that is as good as `first_end`.
fn crossing(lower: &ActiveEdge, upper: &ActiveEdge, now: DVec2, first_end: DVec2) -> Option<DVec2> {
    let (a, b) = (lower.end - lower.start, upper.end - upper.start);
    let height = |edge: &ActiveEdge, along: DVec2, x: f64| edge.start.y + along.y * ((x - edge.start.x) / along.x);
    let is_lower_flatter = (a.y * b.x).abs() < (b.y * a.x).abs();
    let on_flatter = |x: f64| if is_lower_flatter { height(lower, a, x) } else { height(upper, b, x) };
    let size = [lower.start, upper.start, first_end].into_iter().fold(0.0, |size, p| p.abs().max_element().max(size));
    let (point, may_snap) = if a.x == 0.0 || b.x == 0.0 {
        // A vertical edge must stay exactly vertical: at a slope of 1e16 a rounding error is a gross one.
        let step = now.y.abs().max(size * SNAP) * f64::EPSILON;
        (DVec2::new(now.x, on_flatter(now.x).max(now.y + step)), first_end.x == now.x)
    } else {
        let gap = |x: f64| height(upper, b, x) - height(lower, a, x);
        let (before, after) = (gap(now.x).max(0.0), gap(first_end.x).min(0.0));
        let t = if before > 0.0 { before / (before - after) } else { 0.0 };
        let step = now.x.abs().max(first_end.x.abs()) * f64::EPSILON;
        let x = (now.x + t * (first_end.x - now.x)).max(now.x + step);
        (DVec2::new(x, on_flatter(x)), true)
    };
    let snaps = may_snap && (point - first_end).abs().max_element() <= size * SNAP;
    (precedes(point, first_end) && !snaps).then_some(point)
}
