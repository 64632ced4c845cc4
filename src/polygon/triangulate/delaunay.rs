//! Flips diagonals until a triangulation is the constrained Delaunay one, whose triangles join near points.
//!
//! This is Lawson's algorithm (1977). An edge is flipped if the far corner of one of its triangles lies inside the
//! circle through the other, and the four edges around it are then checked again. An edge with a triangle on only one
//! side is a constraint, and stays.
//!
//! ```text
//!       a               a
//!     / | \           /   \
//!    d  |  c   ->    d --- c
//!     \ | /           \   /
//!       b               b
//! ```
//!
//! The circle test is exact. So an edge that fails it is always the diagonal of a convex quadrilateral, and the
//! flipping ends.

use super::graph::NONE;
use super::half_edges::{HalfEdges, next, previous};
use crate::polygon::predicates::is_in_circle;
use glam::Vec2;

/// The most flips for each triangle when better triangles are enough. A fan of slivers can ask for quadratically many.
const RELAXING_FLIPS: usize = 16;
/// The further flips that are allowed on the way to the Delaunay triangulation. They take a few seconds.
const FURTHER_FLIPS: usize = 1 << 28;

/// The memory for flipping.
#[derive(Default)]
pub struct Flipper {
    edges: HalfEdges,
    unchecked: Vec<u32>,
}

impl Flipper {
    /// Makes clockwise triangles the constrained Delaunay triangulation of the same points and boundary.
    pub fn make_delaunay(&mut self, points: &[Vec2], triangles: &mut [[u32; 3]]) {
        self.flip_at_most(points, triangles, RELAXING_FLIPS * triangles.len() + FURTHER_FLIPS);
    }

    /// Goes as far towards that as linear time allows, which is nearly always the whole way.
    pub fn relax(&mut self, points: &[Vec2], triangles: &mut [[u32; 3]]) {
        self.flip_at_most(points, triangles, RELAXING_FLIPS * triangles.len());
    }

    fn flip_at_most(&mut self, points: &[Vec2], triangles: &mut [[u32; 3]], mut flips_left: usize) {
        if triangles.len() < 2 {
            return;
        }
        self.edges.pair(points.len(), triangles);
        self.unchecked.clear();
        let corners = triangles.as_flattened_mut();
        let twins = &mut self.edges.twins[..];

        // Invariant: each edge whose halves both come before `reached` passes the test, or is listed as unchecked.
        for reached in 0..corners.len() as u32 {
            if twins[reached as usize] > reached {
                continue;
            }
            let mut waiting = Some(reached);
            while let Some(edge) = waiting {
                let twin = twins[edge as usize];
                // A later flip may have moved a constraint to a listed place.
                if twin != NONE {
                    let corner = |edge: u32| points[corners[edge as usize] as usize];
                    if is_in_circle([corner(edge), corner(twin), corner(previous(edge))], corner(previous(twin))) {
                        flip(corners, twins, edge, twin);
                        for outer in [edge, next(edge), twin, next(twin)] {
                            if outer.max(twins[outer as usize]) <= reached {
                                self.unchecked.push(outer);
                            }
                        }
                        flips_left -= 1;
                        if flips_left == 0 {
                            return;
                        }
                    }
                }
                waiting = self.unchecked.pop();
            }
        }
    }
}

/// Turns the triangles `a b c` and `b a d` into `d b c` and `c a d`.
#[inline(always)]
fn flip(corners: &mut [u32], twins: &mut [u32], edge: u32, twin: u32) {
    let ca = previous(edge);
    let db = previous(twin);
    corners[edge as usize] = corners[db as usize];
    corners[twin as usize] = corners[ca as usize];
    for (half, other) in [(edge, twins[db as usize]), (twin, twins[ca as usize]), (ca, db)] {
        twins[half as usize] = other;
        if let Some(back) = twins.get_mut(other as usize) {
            *back = half;
        }
    }
}
