//! Flips diagonals towards the Delaunay triangulation, so that triangles join near points.

use super::graph::NONE;
use crate::polygon::predicates::is_clockwise;
use glam::Vec2;

/// The most flips for each triangle. It keeps a fan of slivers from taking quadratic time.
const MOST_FLIPS: usize = 16;
/// The most edges of one vertex that are searched for a twin.
const MOST_SEARCHED: usize = 256;

/// The memory for flipping. ActiveEdge `3 * t + i` runs from corner `i` of triangle `t` to the next corner.
#[derive(Default)]
pub struct Relaxer {
    twins: Vec<u32>,
    first_leaving: Vec<u32>,
    next_leaving: Vec<u32>,
    suspects: Vec<u32>,
}

fn next(edge: usize) -> usize {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

impl Relaxer {
    /// Improves clockwise triangles, keeping the edges that have a triangle on only one side.
    pub fn relax(&mut self, points: &[Vec2], triangles: &mut [[u32; 3]]) {
        let (mut budget, corners) = (MOST_FLIPS * triangles.len(), triangles.as_flattened_mut());
        self.pair_edges(points.len(), corners);
        while let Some(edge) = self.suspects.pop().map(|edge| edge as usize).filter(|_| budget > 0) {
            let twin = self.twins[edge] as usize;
            if twin == NONE as usize {
                continue;
            }
            let (before, twin_before) = (next(next(edge)), next(next(twin)));
            let [a, b, c, d] = [edge, twin, before, twin_before].map(|corner| points[corners[corner] as usize]);
            if is_in_circle([a, b, c], d) && is_clockwise([d, b, c]) && is_clockwise([c, a, d]) {
                (corners[edge], corners[twin]) = (corners[twin_before], corners[before]);
                let outer = [self.twins[twin_before], self.twins[before]];
                for (one, other) in [(edge, outer[0]), (twin, outer[1]), (before, twin_before as u32)] {
                    self.twins[one] = other;
                    if let Some(back) = self.twins.get_mut(other as usize) {
                        *back = one as u32;
                    }
                }
                self.suspects.extend([edge, next(edge), twin, next(twin)].map(|edge| edge as u32));
                budget -= 1;
            }
        }
    }

    fn pair_edges(&mut self, points: usize, corners: &[u32]) {
        for (list, length) in [
            (&mut self.twins, corners.len()),
            (&mut self.next_leaving, corners.len()),
            (&mut self.first_leaving, points),
        ] {
            list.clear();
            list.resize(length, NONE);
        }
        self.suspects.clear();
        for (edge, &from) in corners.iter().enumerate() {
            let first = self.first_leaving[corners[next(edge)] as usize];
            let leaving = std::iter::successors(Some(first), |&other| self.next_leaving.get(other as usize).copied());
            if let Some(twin) =
                leaving.take(MOST_SEARCHED).find(|&other| other != NONE && corners[next(other as usize)] == from)
            {
                (self.twins[edge], self.twins[twin as usize]) = (twin, edge as u32);
                self.suspects.push(twin);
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
    terms[0] + terms[1] + terms[2] > 1e-9 * (terms[0].abs() + terms[1].abs() + terms[2].abs())
}
