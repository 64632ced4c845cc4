//! Finds which triangles share each edge. Half-edge `3 * t + i` runs from corner `i` of triangle `t` to the next corner.

use super::graph::NONE;
use std::hint::select_unpredictable;

/// The pairs of half-edges among some triangles, and the memory for finding them.
#[derive(Default)]
pub struct HalfEdges {
    /// For each half-edge, twice the number of its edge, and one more if its twin came before it.
    pub(super) numbers: Vec<u32>,
    /// The half-edge with each number, or `NONE`.
    owners: Vec<u32>,
    /// Where the half-edges with each greater end start in `sorted`.
    places: Vec<u32>,
    sorted: Vec<Listed>,
    /// For each lesser end, the last half-edge that was seen with it and has no twin yet.
    waiting: Vec<Waiting>,
}

#[derive(Clone, Copy, Default)]
struct Listed {
    lesser_end: u32,
    /// Its start less its end, wrapped. That of its twin is the opposite.
    travel: u32,
    edge: u32,
}

#[derive(Clone, Copy)]
struct Waiting {
    /// What its twin will have.
    travel: u32,
    number: u32,
}

impl Waiting {
    /// No half-edge is this long.
    const NOBODY: u32 = 1 << 31;
}

/// The next half-edge round the same triangle.
#[inline(always)]
fn next(edge: u32) -> u32 {
    select_unpredictable(edge % 3 == 2, edge.wrapping_sub(2), edge + 1)
}

impl HalfEdges {
    /// The edges that have a triangle on only one side. Those of clockwise triangles have it on their right.
    pub fn boundary<'a>(&'a mut self, points: usize, triangles: &'a [[u32; 3]]) -> impl Iterator<Item = [u32; 2]> {
        let corners = triangles.as_flattened();
        let unpaired = (0..).zip(self.twins(points, triangles)).filter(|&(_, &twin)| twin == NONE);
        unpaired.map(|(edge, _)| [corners[edge as usize], corners[next(edge) as usize]])
    }

    /// For each half-edge, the one that runs the other way, or `u32::MAX`.
    pub fn twins(&mut self, points: usize, triangles: &[[u32; 3]]) -> &[u32] {
        let edges = self.number(points, triangles);
        let Self { numbers, owners, .. } = self;
        owners.clear();
        owners.resize(2 * edges, NONE);
        (0..).zip(&*numbers).for_each(|(half_edge, &number)| owners[number as usize] = half_edge);
        numbers.iter_mut().for_each(|number| *number = owners[*number as usize ^ 1]);
        numbers
    }

    /// Fills `numbers`, and returns how many edges there are. It takes linear time however many edges meet at a point,
    /// and has no branch on the data.
    #[inline(never)]
    pub(super) fn number(&mut self, points: usize, triangles: &[[u32; 3]]) -> usize {
        let count = 3 * triangles.len();
        self.places.clear();
        self.places.resize(points, 0);
        self.waiting.clear();
        self.waiting.resize(points, Waiting { travel: Waiting::NOBODY, number: 0 });
        self.sorted.resize(self.sorted.len().max(count), Listed::default());
        self.numbers.resize(count, 0);
        let places = &mut self.places[..];
        let waiting = &mut self.waiting[..];
        let sorted = &mut self.sorted[..count];
        let numbers = &mut self.numbers[..];

        // 1. Sort the half-edges by their greater ends, by counting. `numbers` is lent for each one's rank at that end.
        for (&[a, b, c], ranks) in triangles.iter().zip(numbers.as_chunks_mut::<3>().0) {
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
        for (&[a, b, c], ranks) in triangles.iter().zip(numbers.as_chunks::<3>().0) {
            let slots = [places[a.max(b) as usize], places[b.max(c) as usize], places[c.max(a) as usize]];
            for (side, (from, to)) in [(a, b), (b, c), (c, a)].into_iter().enumerate() {
                let listed = Listed { lesser_end: from.min(to), travel: from.wrapping_sub(to), edge };
                sorted[(slots[side] + ranks[side]) as usize] = listed;
                edge += 1;
            }
        }

        // 2. Twins now follow each other, among the half-edges that have one lesser end.
        let mut next_number = 0;
        for &Listed { lesser_end, travel, edge } in &*sorted {
            let before = &mut waiting[lesser_end as usize];
            let is_twin = before.travel == travel;
            numbers[edge as usize] = select_unpredictable(is_twin, before.number, next_number);
            let travel = select_unpredictable(is_twin, Waiting::NOBODY, travel.wrapping_neg());
            *before = Waiting { travel, number: next_number + 1 };
            next_number += 2 * u32::from(!is_twin);
        }
        next_number as usize / 2
    }
}
