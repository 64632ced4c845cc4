//! Finds which triangles share each edge. Half-edge `3 * t + i` runs from corner `i` of triangle `t` to the next corner.

use super::graph::NONE;
use std::hint::select_unpredictable;

/// The pairs of half-edges among some triangles, and the memory for finding them.
#[derive(Default)]
pub struct HalfEdges {
    /// The earlier half-edge that runs the other way, or `NONE`.
    pub(super) twins: Vec<u32>,
    /// Where the half-edges with each greater end start in `sorted`.
    places: Vec<u32>,
    sorted: Vec<Listed>,
    /// For each lesser end, the last half-edge that was seen with it and has no twin yet.
    waiting: Vec<Waiting>,
}

#[derive(Clone, Copy, Default)]
struct Listed {
    from: u32,
    to: u32,
    edge: u32,
}

#[derive(Clone, Copy)]
struct Waiting {
    /// Its start less its end, wrapped. That of its twin is the opposite.
    travel: u32,
    edge: u32,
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
        for edge in 0..self.twins.len() {
            let earlier = self.twins[edge];
            self.twins[edge.min(earlier as usize)] = select_unpredictable(earlier == NONE, NONE, edge as u32);
        }
        let corners = triangles.as_flattened();
        let unpaired = (0..).zip(&self.twins).filter(|&(_, &twin)| twin == NONE);
        unpaired.map(|(edge, _)| [corners[edge as usize], corners[next(edge) as usize]])
    }

    /// For each half-edge, the one that runs the other way, or `u32::MAX`.
    pub fn twins(&mut self, points: usize, triangles: &[[u32; 3]]) -> &[u32] {
        self.pair(points, triangles);
        for edge in 0..self.twins.len() {
            let twin = self.twins[edge];
            if twin != NONE {
                self.twins[twin as usize] = edge as u32;
            }
        }
        &self.twins
    }

    /// Finds every twin, in linear time however many edges meet at a point, and with no branch on the data.
    pub(super) fn pair(&mut self, points: usize, triangles: &[[u32; 3]]) {
        let count = 3 * triangles.len();
        self.places.clear();
        self.places.resize(points, 0);
        self.waiting.clear();
        self.waiting.resize(points, Waiting { travel: 0, edge: 0 });
        self.sorted.resize(self.sorted.len().max(count), Listed::default());
        self.twins.resize(count, NONE);
        let places = &mut self.places[..];
        let waiting = &mut self.waiting[..];
        let sorted = &mut self.sorted[..count];
        let twins = &mut self.twins[..];

        // 1. Sort the half-edges by their greater ends, by counting. `twins` is lent for each one's rank at that end.
        for (&[a, b, c], ranks) in triangles.iter().zip(twins.as_chunks_mut::<3>().0) {
            for (greater, rank) in [a.max(b), b.max(c), c.max(a)].into_iter().zip(ranks) {
                *rank = places[greater as usize];
                places[greater as usize] += 1;
            }
        }
        let mut start = 0;
        for place in &mut *places {
            start += std::mem::replace(place, start);
        }
        let mut edge = 0;
        for (&[a, b, c], ranks) in triangles.iter().zip(twins.as_chunks::<3>().0) {
            let slots = [places[a.max(b) as usize], places[b.max(c) as usize], places[c.max(a) as usize]];
            for (side, (from, to)) in [(a, b), (b, c), (c, a)].into_iter().enumerate() {
                sorted[(slots[side] + ranks[side]) as usize] = Listed { from, to, edge };
                edge += 1;
            }
        }

        // 2. Twins now follow each other, among the half-edges that have one lesser end.
        for &Listed { from, to, edge } in &*sorted {
            let before = &mut waiting[from.min(to) as usize];
            let is_twin = (before.travel == to.wrapping_sub(from)) & (from != to);
            twins[edge as usize] = select_unpredictable(is_twin, before.edge, NONE);
            *before = Waiting { travel: select_unpredictable(is_twin, 0, from.wrapping_sub(to)), edge };
        }
    }
}
