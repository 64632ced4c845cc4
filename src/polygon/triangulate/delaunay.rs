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
//! Whether an edge fails is a toss of a coin, so the work goes in rounds, with no branch on that: all the queued edges
//! are tested, eight at a time, and then those that failed are flipped.
//!
//! The circle test is exact. So an edge that fails it is always the diagonal of a convex quadrilateral, and the
//! flipping ends.
//!
//! Invariant, between rounds: each edge passes the test, is a constraint, is queued, or has yet to be.

use super::half_edges::HalfEdges;
use crate::polygon::predicates::{estimate_in_circles, is_in_circle};
use crate::simd::*;
use glam::Vec2;

/// The most flips for each triangle when better triangles are enough. A fan of slivers can ask for quadratically many.
const RELAXING_FLIPS: usize = 16;
/// The further flips that are allowed on the way to the Delaunay triangulation. They take a few seconds.
const FURTHER_FLIPS: usize = 1 << 28;
/// The queue is topped up to this many edges, so that a round's triangles are still in the cache for the next round.
const ROUND: usize = 512;
/// The edges whose corners are gathered before any is tested. A vector is slow to load just after its lanes are stored.
const BATCH: usize = 8 * LANES;

/// One side of an edge. Edge `e` has halves `2 * e` and `2 * e + 1`, and keeps its number when it is flipped.
/// The outer half of a constraint is all zeros.
#[derive(Clone, Copy, Default)]
struct Half {
    from: u32,
    /// The corner of its triangle that faces it.
    apex: u32,
    /// The next half round its triangle.
    next: u32,
}

impl Half {
    /// Moves it to another triangle, and returns the half that came next in the old one.
    #[inline(always)]
    fn relink(&mut self, apex: u32, next: u32) -> u32 {
        self.apex = apex;
        std::mem::replace(&mut self.next, next)
    }
}

/// The memory for flipping.
#[derive(Default)]
pub struct Flipper {
    pairs: HalfEdges,
    halves: Vec<Half>,
    /// Whether each edge must stay out of the queue, because it is there already, has yet to be, or is a constraint.
    is_barred: Vec<bool>,
    /// The edges that are not constraints, in the order in which they are first queued.
    inner_edges: Vec<u32>,
    /// Both have room for every edge and more, so that an entry can be written before it is known to be wanted.
    queue: Vec<u32>,
    failed: Vec<u32>,
    /// The corners `a`, `b`, `c` and `d` of one batch of edges.
    corners: Vec<[[f32; 2]; BATCH]>,
}

impl Flipper {
    /// Makes clockwise triangles the constrained Delaunay triangulation of the same points and boundary.
    pub fn make_delaunay(&mut self, points: &[Vec2], triangles: &mut [[u32; 3]]) {
        self.flip_about(RELAXING_FLIPS * triangles.len() + FURTHER_FLIPS, points, triangles);
    }

    /// Goes as far towards that as linear time allows, which is nearly always the whole way.
    pub fn relax(&mut self, points: &[Vec2], triangles: &mut [[u32; 3]]) {
        self.flip_about(RELAXING_FLIPS * triangles.len(), points, triangles);
    }

    /// Stops after the round that uses up a budget of flips.
    fn flip_about(&mut self, budget: usize, points: &[Vec2], triangles: &mut [[u32; 3]]) {
        if triangles.len() < 2 {
            return;
        }
        let mut untested = 0..self.load(points.len(), triangles);
        let mut queued = 0;
        let mut flips = 0;
        crate::dispatch!(simd => while (queued > 0 || !untested.is_empty()) && flips < budget {
            let taken = ROUND.saturating_sub(queued).min(untested.len());
            self.queue[queued..][..taken].copy_from_slice(&self.inner_edges[untested.start..][..taken]);
            untested.start += taken;
            let failed = self.test_queue(simd, points, queued + taken);
            queued = self.flip_failed(failed, &mut flips);
        });
        if flips > 0 {
            self.store(triangles);
        }
    }

    /// Numbers the edges, and lists all but the constraints. Returns how many that is.
    fn load(&mut self, points: usize, triangles: &[[u32; 3]]) -> usize {
        let edges = self.pairs.number(points, triangles);
        grow_column(&mut self.queue, edges);
        grow_column(&mut self.inner_edges, edges);
        grow_column(&mut self.failed, edges);
        self.corners.resize(4, [[0.0; 2]; BATCH]);
        self.is_barred.clear();
        self.is_barred.resize(edges, true);
        self.halves.clear();
        self.halves.resize(2 * edges, Half::default());

        let halves = &mut self.halves[..];
        let inner_edges = &mut self.inner_edges[..];
        let mut listed = 0;
        for (&[a, b, c], &[ab, bc, ca]) in triangles.iter().zip(self.pairs.numbers.as_chunks().0) {
            halves[ab as usize] = Half { from: a, apex: c, next: bc };
            halves[bc as usize] = Half { from: b, apex: a, next: ca };
            halves[ca as usize] = Half { from: c, apex: b, next: ab };
            for number in [ab, bc, ca] {
                inner_edges[listed] = number / 2;
                listed += number as usize % 2;
            }
        }
        listed
    }

    /// Empties the queue, lists the edges in it that fail the test, and returns how many do.
    #[inline(always)]
    fn test_queue<S: Simd>(&mut self, simd: S, points: &[Vec2], queued: usize) -> usize {
        let edges = self.halves.as_chunks::<2>().0;
        let is_barred = &mut self.is_barred[..edges.len()];
        let failed = &mut self.failed[..];
        let [a, b, c, d] = &mut self.corners[..] else { unreachable!("`load` makes four") };
        let mut count = 0;
        for start in (0..queued).step_by(BATCH) {
            let size = BATCH.min(queued - start);
            for (lane, &edge) in self.queue[start..start + size].iter().enumerate() {
                let [half, twin] = &edges[edge as usize];
                is_barred[edge as usize] = false;
                a[lane] = points[half.from as usize].to_array();
                b[lane] = points[twin.from as usize].to_array();
                c[lane] = points[half.apex as usize].to_array();
                d[lane] = points[twin.apex as usize].to_array();
            }
            for first in (0..size).step_by(LANES) {
                let triangle = [load_block(simd, a, first), load_block(simd, b, first), load_block(simd, c, first)];
                let [is_inside, is_outside] = estimate_in_circles(triangle, load_block(simd, d, first));
                let used = first_lanes(size - first);
                let mut fails = is_inside & used;
                for lane in each_lane(!(is_inside | is_outside) & used) {
                    let at = first + lane;
                    fails |= u64::from(is_in_circle([a[at].into(), b[at].into(), c[at].into()], d[at].into())) << lane;
                }
                let slots = &mut failed[count..count + LANES];
                let mut slot = 0;
                for (lane, &edge) in self.queue[start + first..][..LANES].iter().enumerate() {
                    slots[slot % LANES] = edge;
                    slot += (fails >> lane & 1) as usize;
                }
                count += slot;
            }
        }
        count
    }

    /// Flips the edges that failed, queues those around them, and returns how many that is.
    #[inline(never)]
    fn flip_failed(&mut self, failed: usize, flips: &mut usize) -> usize {
        let halves = &mut self.halves[..];
        let is_barred = &mut self.is_barred[..];
        let queue = &mut self.queue[..];
        let mut queued = 0;
        let mut flipped = 0;
        for &edge in &self.failed[..failed] {
            // A flip beside it has changed one of its triangles, and queued it again.
            if is_barred[edge as usize] {
                continue;
            }
            let [ab, ba] = [2 * edge, 2 * edge + 1];
            let Half { from: a, apex: c, next: bc } = halves[ab as usize];
            let Half { from: b, apex: d, next: ad } = halves[ba as usize];
            let ca = halves[bc as usize].relink(d, ba);
            let db = halves[ad as usize].relink(c, ab);
            halves[ca as usize].relink(d, ad);
            halves[db as usize].relink(c, bc);
            halves[ab as usize] = Half { from: d, apex: a, next: ca };
            halves[ba as usize] = Half { from: c, apex: b, next: db };
            for outer in [bc, ca, ad, db] {
                queue[queued] = outer / 2;
                queued += usize::from(!std::mem::replace(&mut is_barred[outer as usize / 2], true));
            }
            flipped += 1;
        }
        *flips += flipped;
        queued
    }

    /// Writes each triangle, from the half that faces its least corner.
    fn store(&mut self, triangles: &mut [[u32; 3]]) {
        let mut count = 0;
        for half in &self.halves {
            let Some(triangle) = triangles.get_mut(count) else { break };
            let to = self.halves[half.next as usize].from;
            *triangle = [half.from, to, half.apex];
            count += usize::from(half.apex < half.from.min(to));
        }
        debug_assert_eq!(count, triangles.len());
    }
}

#[inline(always)]
fn load_block<S: Simd>(simd: S, points: &[[f32; 2]; BATCH], first: usize) -> Vec2x8<S> {
    Vec2x8::from_interleaved(simd, &points.as_chunks().0[first / LANES])
}
