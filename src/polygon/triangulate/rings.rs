//! Chains boundary edges into rings.
//!
//! The inside is on each edge's right. So where several edges leave a point, the sharpest right turn stays with the
//! same part of the shape.

use super::graph::NONE;
use glam::Vec2;

/// Rings of point numbers, each with the inside on its right.
#[derive(Default)]
pub struct Rings {
    points: Vec<u32>,
    ends: Vec<u32>,
    /// A linked list of the unused edges that leave each point.
    first_leaving: Vec<u32>,
    next_leaving: Vec<u32>,
}

impl Rings {
    /// Chains the edges. Where parts touch at a point, each keeps a ring of its own.
    pub fn chain(&mut self, positions: &[Vec2], edges: &[[u32; 2]]) {
        self.points.clear();
        self.ends.clear();
        self.ends.push(0);
        self.first_leaving.clear();
        self.first_leaving.resize(positions.len(), NONE);
        self.next_leaving.clear();
        for (edge, &[from, _]) in edges.iter().enumerate() {
            self.next_leaving.push(std::mem::replace(&mut self.first_leaving[from as usize], edge as u32));
        }
        for start in 0..positions.len() as u32 {
            while self.first_leaving[start as usize] != NONE {
                let mut from = start;
                let mut at = start;
                while let Some(next) = self.take_rightmost(positions, edges, from, at) {
                    self.points.push(at);
                    (from, at) = (at, next);
                    if at == start {
                        break;
                    }
                }
                self.ends.push(self.points.len() as u32);
            }
        }
    }

    /// Each ring.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.ends.windows(2).map(|ends| &self.points[ends[0] as usize..ends[1] as usize])
    }

    /// Unlinks the edge from `at` that turns most to the right, and returns its end.
    fn take_rightmost(&mut self, positions: &[Vec2], edges: &[[u32; 2]], from: u32, at: u32) -> Option<u32> {
        /// A fan of thousands of parts round one point is paired less well, in linear time.
        const CANDIDATES: usize = 64;
        let position = |point: u32| positions[point as usize].as_dvec2();
        // A pseudo-angle: it rises with the turn, from -2 for the sharpest right to 2 for the sharpest left.
        let leftness = |edge: u32| {
            let before = position(at) - position(from);
            let after = position(edges[edge as usize][1]) - position(at);
            let sine = before.perp_dot(after);
            let cosine = before.dot(after);
            (1.0 - cosine / (sine.abs() + cosine.abs())).copysign(sine)
        };
        let mut best = self.first_leaving[at as usize];
        let mut before_best = NONE;
        let mut previous = best;
        let mut edge = *self.next_leaving.get(best as usize)?;
        for _ in 0..CANDIDATES {
            let Some(&next) = self.next_leaving.get(edge as usize) else { break };
            if leftness(edge) < leftness(best) {
                best = edge;
                before_best = previous;
            }
            (previous, edge) = (edge, next);
        }
        let after_best = self.next_leaving[best as usize];
        if before_best == NONE {
            self.first_leaving[at as usize] = after_best;
        } else {
            self.next_leaving[before_best as usize] = after_best;
        }
        Some(edges[best as usize][1])
    }
}
