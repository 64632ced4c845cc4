//! The short cut for one ring of up to 64 points: ear clipping (Meisters, 1975), with a bit for each point.
//!
//! ```text
//!        b          `b` is an *ear* if the ring turns inwards there,
//!       / \         and no other point lies in the triangle.
//!   ---a - - c---   Clipping it leaves the diagonal from `a` to `c`.
//! ```
//!
//! Each edge and diagonal gets masks of the points that are surely on its inner and outer side. They prove the ring
//! simple, and test an ear against every point at once. Whatever rounding leaves uncertain counts against the ring.

use super::octagon::{CORNERS, boxes_are_apart};
use crate::polygon::predicates::SINGLE_SIDE_UNDERFLOW;
use crate::simd::*;
use glam::Vec2;
use std::hint::select_unpredictable;

/// The most points, which is the number of bits in a mask.
pub const MOST_POINTS: usize = 64;
/// More than the error of a side test in single precision, as a share of the ring's size times the edge's. The test
/// rounds eight times, each by half an epsilon at most.
const RELATIVE_ERROR: f32 = 6.0 * f32::EPSILON;

/// A ring's points, and then copies of the first.
pub type Padded = [Vec2; MOST_POINTS + 2];

/// Eight lines with the ring's inside on their right. The *side* of a point is its cross product with the direction.
#[derive(Clone, Copy)]
struct Lines<S: Simd> {
    direction: Vec2x8<S>,
    /// A side below this is surely the inner one.
    inner_limit: f32x8<S>,
    /// A side above this is surely the outer one.
    outer_limit: f32x8<S>,
}

/// A ring whose points fill more than half of `BLOCKS` blocks, which hold `MOST`.
pub struct SmallRing<'a, S: Simd, const MOST: usize, const BLOCKS: usize> {
    points: &'a Padded,
    count: usize,
    /// The points, measured from `corner`, so that a far ring is as precise as a near one.
    blocks: [Vec2x8<S>; BLOCKS],
    /// The least corner of the ring's box.
    corner: Vec2x8<S>,
    /// More than the error of a side test, for each unit of an edge's x and y.
    error_rate: Vec2x8<S>,
    /// 1 if the ring seems to run clockwise, and -1 if not.
    sense: f32,
    /// A bit for each point.
    all: u64,
    /// A bit for each point at which the ring seems to turn inwards, and for the first.
    convex: u64,
}

/// The eight points from `at` on.
#[inline(always)]
fn block_at<S: Simd>(simd: S, points: &Padded, at: usize) -> Vec2x8<S> {
    let block = points[at..].first_chunk::<LANES>().expect("the padding reaches past every block");
    Vec2x8::from_interleaved(simd, bytemuck::cast_ref(block))
}

/// The nearest of some points after one, round the ring.
#[inline(always)]
fn after(points: u64, point: usize) -> usize {
    (point + 1 + points.rotate_right(point as u32 + 1).trailing_zeros() as usize) % MOST_POINTS
}

/// The nearest of some points before one, round the ring.
#[inline(always)]
fn before(points: u64, point: usize) -> usize {
    point.wrapping_sub(1 + points.rotate_right(point as u32).leading_zeros() as usize) % MOST_POINTS
}

impl<'a, S: Simd, const MOST: usize, const BLOCKS: usize> SmallRing<'a, S, MOST, BLOCKS> {
    #[inline(always)]
    pub fn new(simd: S, points: &'a Padded, count: usize) -> Self {
        debug_assert!(MOST == BLOCKS * LANES && count > MOST / 2 && count <= MOST);
        let first = Vec2x8::splat(simd, points[0]);
        let mut blocks = [first; BLOCKS];
        let mut bounds = BlockBounds::new(simd);
        let mut twice_area = f32x8::splat(simd, 0.0);
        let mut left_turns = 0;
        let mut right_turns = 0;
        for (number, block) in blocks.iter_mut().enumerate() {
            let at = number * LANES;
            *block = block_at(simd, points, at);
            bounds.add(*block, LANES);
            let next = block_at(simd, points, at + 1);
            let edge = next - *block;
            twice_area += (*block - first).cross(edge);
            let turn = edge.cross(block_at(simd, points, at + 2) - next);
            left_turns |= turn.simd_gt(0.0).to_bitmask() << at;
            right_turns |= turn.simd_lt(0.0).to_bitmask() << at;
        }
        let is_clockwise = twice_area.reduce_sum() < 0.0;
        let all = u64::MAX >> (MOST_POINTS - count);
        let convex = (select_unpredictable(is_clockwise, right_turns, left_turns) << 1 | 1) & all;

        // A side test multiplies an edge's x by a difference in y, and its y by a difference in x.
        let [min, max] = bounds.corners();
        let error_rate = Vec2x8::splat(simd, [max[1] - min[1], max[0] - min[0]]) * RELATIVE_ERROR;
        let corner = Vec2x8::splat(simd, [min[0], min[1]]);
        for block in &mut blocks {
            *block = *block - corner;
        }
        let sense = f32::from(2 * i8::from(is_clockwise) - 1);
        Self { points, count, blocks, corner, error_rate, sense, all, convex }
    }

    /// Whether the ring seems to run clockwise. It surely does if all of it can then be clipped.
    #[inline(always)]
    pub fn seems_clockwise(&self) -> bool {
        self.sense > 0.0
    }

    #[inline(always)]
    pub fn seems_convex(&self) -> bool {
        self.convex == self.all
    }

    /// If the ring is surely simple, clips ears until an octagon or less is left, and returns a bit for each point of that.
    #[inline(always)]
    pub fn clip(&self, triangles: &mut Vec<[u32; 3]>) -> Option<u64> {
        let mut inside = [0; MOST];
        let mut outside = [0; MOST];
        self.find_sides_of_edges(&mut inside, &mut outside);
        if self.is_simple(&inside, &outside) { self.clip_ears(&mut outside, triangles) } else { None }
    }

    #[inline(always)]
    fn simd(&self) -> S {
        self.corner.0[0].simd
    }

    #[inline(always)]
    fn lines(&self, from: Vec2x8<S>, to: Vec2x8<S>) -> Lines<S> {
        let direction = (to - from) * self.sense;
        let reach = VecNx8([direction.0[0].abs(), direction.0[1].abs()]);
        let error_bound = reach.dot(self.error_rate) + SINGLE_SIDE_UNDERFLOW;
        let on_line = direction.cross(from - self.corner);
        Lines { direction, inner_limit: on_line - error_bound, outer_limit: on_line + error_bound }
    }

    /// The points that are surely on the inner side of a line, which is in every lane, and those surely on the outer.
    /// Bits past the last point mean nothing.
    #[inline(always)]
    fn sides(&self, line: Lines<S>) -> [u64; 2] {
        // Each word has the inner bits of 32 points, and then their outer bits. Given a mask for each side, the
        // compiler would assemble the pair in a vector register, which is far slower.
        let mut words = [0; 2];
        for number in 0..BLOCKS {
            let at = number * LANES;
            if number > BLOCKS / 2 && at >= self.count {
                break;
            }
            let side = line.direction.cross(self.blocks[number]);
            let bits = side.simd_lt(line.inner_limit).to_bitmask() | side.simd_gt(line.outer_limit).to_bitmask() << 32;
            words[at / 32] |= bits << (at % 32);
        }
        let low = u64::from(u32::MAX);
        [words[0] & low | words[1] << 32, words[0] >> 32 | words[1] & !low]
    }

    /// Sets the sides of the edge from each point to the next.
    #[inline(always)]
    fn find_sides_of_edges(&self, inside: &mut [u64; MOST], outside: &mut [u64; MOST]) {
        let simd = self.simd();
        let mut columns = [[0.0; MOST]; 4];
        for at in (0..MOST).step_by(LANES) {
            let lines = self.lines(block_at(simd, self.points, at), block_at(simd, self.points, at + 1));
            store(lines.direction.0[0], &mut columns[0], at);
            store(lines.direction.0[1], &mut columns[1], at);
            store(lines.inner_limit, &mut columns[2], at);
            store(lines.outer_limit, &mut columns[3], at);
        }
        for edge in 0..self.count.min(MOST) {
            [inside[edge], outside[edge]] = self.sides(Lines {
                direction: Vec2x8::splat(simd, [columns[0][edge], columns[1][edge]]),
                inner_limit: f32x8::splat(simd, columns[2][edge]),
                outer_limit: f32x8::splat(simd, columns[3][edge]),
            });
        }
    }

    /// Whether it is sure that no two edges meet, but for neighbours at their shared point. Neighbours need no test,
    /// because one that folds back over the other brings a third edge to touch it.
    #[inline(always)]
    fn is_simple(&self, inside: &[u64; MOST], outside: &[u64; MOST]) -> bool {
        // 1. Bit j of an edge's `straddles` is set unless edge j is surely on one side of its line.
        let last = self.count - 1;
        let mut straddles = [0; MOST];
        for edge in 0..MOST {
            let edges_within = |side: u64| side & ((side & self.all) >> 1 | side << last);
            straddles[edge] = !(edges_within(inside[edge]) | edges_within(outside[edge])) & self.all;
        }
        straddles[0] &= !(1 << last);

        // 2. Two edges can meet only if each straddles the other's line. The earlier of them keeps the suspicion.
        let mut suspects = straddles;
        transpose(&mut suspects);
        let mut suspicious = 0;
        for edge in 0..MOST {
            let past_neighbor = !0b11 << edge;
            suspects[edge] &= straddles[edge] & past_neighbor;
            suspicious |= u64::from(suspects[edge] != 0) << edge;
        }

        // 3. No side test can part edges that lie along one line, as the two ends of a U do, but their boxes can.
        let simd = self.simd();
        let mut may_meet = 0;
        while suspicious != 0 {
            let edge = suspicious.trailing_zeros() as usize % MOST;
            suspicious &= suspicious - 1;
            let ends = [Vec2x8::splat(simd, self.points[edge]), Vec2x8::splat(simd, self.points[edge + 1])];
            let mut apart = 0;
            for at in (0..MOST).step_by(LANES) {
                let others = [block_at(simd, self.points, at), block_at(simd, self.points, at + 1)];
                apart |= boxes_are_apart(ends, others) << at;
            }
            may_meet |= suspects[edge] & !apart;
        }
        may_meet == 0
    }

    /// Clips ears in rounds. No two of a round's tips are neighbours, so no test waits for the one before, and whether
    /// a tip is an ear, which is unpredictable, decides no branch.
    ///
    /// Invariant: `outside` holds, for each remaining point, the outer side of the edge to the next remaining one.
    #[inline(always)]
    fn clip_ears(&self, outside: &mut [u64; MOST], triangles: &mut Vec<[u32; 3]>) -> Option<u64> {
        let simd = self.simd();
        let is_clockwise = self.seems_clockwise();
        let mut remaining = self.all;
        // Clipping an ear can make new ones only of its two neighbours.
        let mut untested = self.convex;
        while remaining.count_ones() as usize > CORNERS {
            let ring = remaining;
            let mut tips = untested;
            if tips == 0 {
                return None;
            }
            while tips != 0 {
                // The remainders spare the bounds checks.
                let b = tips.trailing_zeros() as usize % MOST;
                let a = before(ring, b) % MOST;
                let c = after(ring, b) % MOST;
                let tip = 1 << b;
                let ends = 1 << a | 1 << c;
                tips &= !(tip | ends);
                untested &= !tip;

                // 1. The tip must lie outside the diagonal, and every other point beyond one of the three sides.
                let diagonal = self.lines(Vec2x8::splat(simd, self.points[a]), Vec2x8::splat(simd, self.points[c]));
                let [inner, outer] = self.sides(diagonal);
                let intruders = ring & !(tip | ends | outside[a] | outside[b] | inner);
                let is_ear = (intruders | tip & !outer) == 0;

                // 2. If so, the diagonal becomes an edge.
                let [second, third] = select_unpredictable(is_clockwise, [b, c], [c, b]);
                let clipped = triangles.len();
                triangles.push([a as u32, second as u32, third as u32]);
                triangles.truncate(clipped + usize::from(is_ear));
                outside[a] = select_unpredictable(is_ear, outer, outside[a]);
                let convex_ends = (inner >> before(remaining, a) & 1) << a | (inner >> after(remaining, c) & 1) << c;
                untested = select_unpredictable(is_ear, untested & !ends | convex_ends, untested);
                remaining ^= u64::from(is_ear) << b;
            }
        }
        Some(remaining)
    }
}

/// Transposes a square of bits, by swapping ever smaller corners. Corners too large for it swap nothing.
#[inline(always)]
fn transpose<const MOST: usize>(rows: &mut [u64; MOST]) {
    swap_corners::<32>(rows, 0x0000_0000_ffff_ffff);
    swap_corners::<16>(rows, 0x0000_ffff_0000_ffff);
    swap_corners::<8>(rows, 0x00ff_00ff_00ff_00ff);
    swap_corners::<4>(rows, 0x0f0f_0f0f_0f0f_0f0f);
    swap_corners::<2>(rows, 0x3333_3333_3333_3333);
    swap_corners::<1>(rows, 0x5555_5555_5555_5555);
}

#[inline(always)]
fn swap_corners<const SIZE: usize>(rows: &mut [u64], mask: u64) {
    for [upper, lower] in rows.as_chunks_mut::<SIZE>().0.as_chunks_mut::<2>().0 {
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = (*upper >> SIZE ^ *lower) & mask;
            *upper ^= difference << SIZE;
            *lower ^= difference;
        }
    }
}
