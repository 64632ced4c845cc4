//! Finds which triangles share each edge. Half-edge `3 * t + i` runs from corner `i` of triangle `t` to the next corner.

use super::graph::NONE;
use std::hint::select_unpredictable;

/// The pairs of half-edges among some triangles, and the memory for finding them.
#[derive(Default)]
pub struct HalfEdges {
    /// The half-edge that runs the other way, or `NONE`. Invariant: twins name each other.
    pub(super) twins: Vec<u32>,
    /// A linked list, for each point, of the half-edges that fall from it to a lesser point.
    first_falling: Vec<u32>,
    /// The same for those that rise to it.
    first_rising: Vec<u32>,
    links: Vec<u32>,
    /// For each point, the last half-edge that was seen to fall to it.
    arrivals: Vec<u32>,
}

/// The next half-edge round the same triangle.
#[inline(always)]
fn next(edge: u32) -> u32 {
    select_unpredictable(edge % 3 == 2, edge.wrapping_sub(2), edge + 1)
}

impl HalfEdges {
    /// The edges that have a triangle on only one side. Those of clockwise triangles have it on their right.
    pub fn boundary<'a>(&'a mut self, points: usize, triangles: &'a [[u32; 3]]) -> impl Iterator<Item = [u32; 2]> {
        self.pair(points, triangles);
        let corners = triangles.as_flattened();
        let unpaired = (0..).zip(&self.twins).filter(|&(_, &twin)| twin == NONE);
        unpaired.map(|(edge, _)| [corners[edge as usize], corners[next(edge) as usize]])
    }

    /// Finds every twin, in linear time however many edges meet at a point.
    pub(super) fn pair(&mut self, points: usize, triangles: &[[u32; 3]]) {
        let corners = triangles.as_flattened();
        let Self { twins, first_falling, first_rising, links, arrivals } = self;
        for (list, length) in
            [(&mut *twins, corners.len()), (first_falling, points), (first_rising, points), (arrivals, points)]
        {
            list.clear();
            list.resize(length, NONE);
        }
        links.resize(corners.len(), NONE);

        // 1. List each half-edge at its greater end.
        let mut edge = 0;
        for &[a, b, c] in triangles {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let firsts = select_unpredictable(from > to, &mut first_falling[..], &mut first_rising[..]);
                links[edge] = std::mem::replace(&mut firsts[from.max(to) as usize], edge as u32);
                edge += 1;
            }
        }

        // 2. At each point, match those that rise to it with those that fall from it, by their other ends.
        for point in 0..points {
            let mut falling = first_falling[point];
            while falling != NONE {
                arrivals[corners[next(falling) as usize] as usize] = falling;
                falling = links[falling as usize];
            }
            let mut rising = first_rising[point];
            while rising != NONE {
                let twin = std::mem::replace(&mut arrivals[corners[rising as usize] as usize], NONE);
                if corners.get(twin as usize) == Some(&(point as u32)) {
                    twins[rising as usize] = twin;
                    twins[twin as usize] = rising;
                }
                rising = links[rising as usize];
            }
        }
    }
}
