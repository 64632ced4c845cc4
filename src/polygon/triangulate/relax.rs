//! Flips diagonals towards the Delaunay triangulation, so that triangles join near points.
//!
//! This is Lawson's algorithm (1977). An edge is flipped if the far corner of one of its triangles lies inside the
//! circle through the other, and the four edges around it are then checked again.
//!
//! ```text
//!       a               a
//!     / | \           /   \
//!    c  |  d   ->    c --- d
//!     \ | /           \   /
//!       b               b
//! ```

use super::graph::NONE;
use crate::polygon::predicates::is_clockwise;
use glam::Vec2;

/// The most flips for each triangle. It keeps a fan of slivers from taking quadratic time.
const MOST_FLIPS: usize = 16;
/// The most edges of one vertex that are searched for a twin.
const MOST_SEARCHED: usize = 256;

/// How far inside a circle a point must be, relative to the terms of the test. It is far above their rounding error,
/// so four points on one circle are not flipped to and fro.
const CIRCLE_MARGIN: f64 = 1e-9;

/// The memory for flipping. Half-edge `3 * t + i` runs from corner `i` of triangle `t` to the next corner.
#[derive(Default)]
pub struct Relaxer {
    /// The half-edge that runs the other way, or `NONE`. Invariant: twins name each other.
    twins: Vec<u32>,
    /// A linked list of the half-edges that leave each point.
    first_leaving: Vec<u32>,
    next_leaving: Vec<u32>,
    unchecked: Vec<u32>,
}

/// The next half-edge round the same triangle.
fn next(edge: usize) -> usize {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

fn previous(edge: usize) -> usize {
    next(next(edge))
}

impl Relaxer {
    /// Improves clockwise triangles, keeping the edges that have a triangle on only one side.
    pub fn relax(&mut self, points: &[Vec2], triangles: &mut [[u32; 3]]) {
        let mut flips_left = MOST_FLIPS * triangles.len();
        let corners = triangles.as_flattened_mut();
        self.pair_edges(points.len(), corners);
        while flips_left > 0
            && let Some(edge) = self.unchecked.pop()
        {
            let edge = edge as usize;
            let twin = self.twins[edge] as usize;
            if twin == NONE as usize {
                continue;
            }
            let [a, b, c, d] = [edge, twin, previous(edge), previous(twin)].map(|at| points[corners[at] as usize]);
            if is_in_circle([a, b, c], d) && is_clockwise([d, b, c]) && is_clockwise([c, a, d]) {
                self.flip(corners, edge, twin);
                flips_left -= 1;
            }
        }
    }

    /// Turns the triangles `a b c` and `b a d` into `d b c` and `c a d`.
    fn flip(&mut self, corners: &mut [u32], edge: usize, twin: usize) {
        corners[edge] = corners[previous(twin)];
        corners[twin] = corners[previous(edge)];
        let beyond_db = self.twins[previous(twin)];
        let beyond_ca = self.twins[previous(edge)];
        self.pair(edge, beyond_db);
        self.pair(twin, beyond_ca);
        self.pair(previous(edge), previous(twin) as u32);
        self.unchecked.extend([edge, next(edge), twin, next(twin)].map(|edge| edge as u32));
    }

    fn pair(&mut self, edge: usize, twin: u32) {
        self.twins[edge] = twin;
        if let Some(back) = self.twins.get_mut(twin as usize) {
            *back = edge as u32;
        }
    }

    /// Finds every twin, and lists one half of each inner edge as unchecked.
    fn pair_edges(&mut self, points: usize, corners: &[u32]) {
        let reset = |list: &mut Vec<u32>, length: usize| {
            list.clear();
            list.resize(length, NONE);
        };
        reset(&mut self.twins, corners.len());
        reset(&mut self.next_leaving, corners.len());
        reset(&mut self.first_leaving, points);
        self.unchecked.clear();
        for (edge, &from) in corners.iter().enumerate() {
            let to = corners[next(edge)];
            let first = self.first_leaving[to as usize];
            let leaving = std::iter::successors(Some(first), |&other| self.next_leaving.get(other as usize).copied());
            let leads_back = |&other: &u32| other != NONE && corners[next(other as usize)] == from;
            if let Some(twin) = leaving.take(MOST_SEARCHED).find(leads_back) {
                self.pair(edge, twin);
                self.unchecked.push(twin);
            }
            self.next_leaving[edge] = std::mem::replace(&mut self.first_leaving[from as usize], edge as u32);
        }
    }
}

/// Whether a point is clearly inside the circle through a clockwise triangle.
fn is_in_circle(triangle: [Vec2; 3], point: Vec2) -> bool {
    let [a, b, c] = triangle.map(|corner| corner.as_dvec2() - point.as_dvec2());
    let terms =
        [a.length_squared() * c.perp_dot(b), b.length_squared() * a.perp_dot(c), c.length_squared() * b.perp_dot(a)];
    terms[0] + terms[1] + terms[2] > CIRCLE_MARGIN * (terms[0].abs() + terms[1].abs() + terms[2].abs())
}
