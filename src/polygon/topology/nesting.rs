//! Tells how a region's rings lie within each other, if no two of them touch.
//!
//! Nearly every region of several rings is a mainland with islands and lakes, whose boundary is just those rings.
//! Proving that with boxes costs a small part of what the sweep does.

use crate::polygon::predicates::side;
use crate::polygon::{Bounds, in_plan};
use glam::Vec2;
use std::ops::Range;

/// The edges that share one box.
const RUN: usize = 8;
/// The search gives up after so many tests for each point, which is about what the sweep would cost.
const MOST_TESTS_PER_POINT: usize = 48;

struct Ring {
    bounds: Bounds,
    runs: Range<usize>,
    is_clockwise: bool,
}

struct Run {
    bounds: Bounds,
    points: Range<usize>,
}

/// Rings that each go round once, and the memory for comparing them.
#[derive(Default)]
pub struct Nesting {
    /// Each ring, and then its first point again.
    points: Vec<Vec2>,
    runs: Vec<Run>,
    rings: Vec<Ring>,
    /// How many times the other rings wind clockwise round each.
    pub windings: Vec<i32>,
}

impl Nesting {
    pub fn clear(&mut self) {
        self.points.clear();
        self.runs.clear();
        self.rings.clear();
    }

    pub fn add_ring(&mut self, ring: &[[f32; 3]], is_clockwise: bool) {
        let start = self.points.len();
        self.points.extend(ring.iter().map(|&point| in_plan(point)));
        self.points.push(self.points[start]);
        let end = self.points.len();
        let first_run = self.runs.len();
        let mut whole = Bounds::EMPTY;
        for first in (start..end - 1).step_by(RUN) {
            let points = first..end.min(first + RUN + 1);
            let bounds = Bounds::of(self.points[points.clone()].iter().copied());
            whole = whole.union(bounds);
            self.runs.push(Run { bounds, points });
        }
        self.rings.push(Ring { bounds: whole, runs: first_run..self.runs.len(), is_clockwise });
    }

    /// Sets the windings, or returns `None` unless the rings are surely apart.
    pub fn find_windings(&mut self) -> Option<()> {
        let mut tests_left = self.points.len().saturating_mul(MOST_TESTS_PER_POINT);
        self.windings.clear();
        self.windings.resize(self.rings.len(), 0);
        for (number, ring) in self.rings.iter().enumerate() {
            tests_left = tests_left.checked_sub(number)?;
            for (other_number, other) in self.rings[..number].iter().enumerate() {
                if ring.bounds.meets(other.bounds) {
                    self.check_apart(ring, other, &mut tests_left)?;
                    self.windings[number] += self.winding_round(other, ring);
                    self.windings[other_number] += self.winding_round(ring, other);
                }
            }
        }
        Some(())
    }

    fn check_apart(&self, ring: &Ring, other: &Ring, tests_left: &mut usize) -> Option<()> {
        let [shorter, longer] = if ring.runs.len() < other.runs.len() { [ring, other] } else { [other, ring] };
        *tests_left = tests_left.checked_sub(longer.runs.len())?;
        for run in self.runs[longer.runs.clone()].iter().filter(|run| run.bounds.meets(shorter.bounds)) {
            *tests_left = tests_left.checked_sub(shorter.runs.len())?;
            for near in self.runs[shorter.runs.clone()].iter().filter(|near| near.bounds.meets(run.bounds)) {
                for edge in self.edges(run).filter(|&edge| Bounds::of(edge).meets(near.bounds)) {
                    *tests_left = tests_left.checked_sub(RUN)?;
                    if self.edges(near).any(|other_edge| may_touch(edge, other_edge)) {
                        return None;
                    }
                }
            }
        }
        Some(())
    }

    /// How many times one ring winds clockwise round another that it does not touch, by the crossings of a ray.
    fn winding_round(&self, outer: &Ring, inner: &Ring) -> i32 {
        if !outer.bounds.contains(inner.bounds) {
            return 0;
        }
        let point = self.points[self.runs[inner.runs.start].points.start];
        let ray = Bounds { min: point, max: point.with_x(f32::MAX) };
        let edges =
            self.runs[outer.runs.clone()].iter().filter(|run| run.bounds.meets(ray)).flat_map(|run| self.edges(run));
        let crosses = |&[from, to]: &[Vec2; 2]| {
            (from.y > point.y) != (to.y > point.y)
                && (side(from.as_dvec2(), to.as_dvec2(), point.as_dvec2()) > 0.0) == (to.y > from.y)
        };
        let is_inside = edges.filter(crosses).count() % 2 == 1;
        i32::from(is_inside) * if outer.is_clockwise { 1 } else { -1 }
    }

    fn edges(&self, run: &Run) -> impl Iterator<Item = [Vec2; 2]> {
        self.points[run.points.clone()].windows(2).map(|edge| [edge[0], edge[1]])
    }
}

/// Two edges can touch only if their boxes meet and neither lies wholly on one side of the other's line.
fn may_touch(edge: [Vec2; 2], other: [Vec2; 2]) -> bool {
    let straddles = |[from, to]: [Vec2; 2], ends: [Vec2; 2]| {
        let [first, second] = ends.map(|end| side(from.as_dvec2(), to.as_dvec2(), end.as_dvec2()));
        first.min(second) <= 0.0 && first.max(second) >= 0.0
    };
    Bounds::of(edge).meets(Bounds::of(other)) && straddles(edge, other) && straddles(other, edge)
}
