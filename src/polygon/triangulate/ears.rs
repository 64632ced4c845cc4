//! The short cut for one small ring: ear clipping (Meisters, 1975), with a bit for each point.
//!
//! ```text
//!        b          `b` is an *ear* if the ring turns inwards there,
//!       / \         and no other point lies in the triangle.
//!   ---a - - c---   Clipping it leaves the diagonal from `a` to `c`.
//! ```
//!
//! Each edge and diagonal gets masks of the points that are surely on its left and right. They prove the ring simple,
//! and test an ear against every point at once. A ring that rounding leaves uncertain goes to the sweep.

use super::task::Rule;
use crate::polygon::area::signed_area;
use crate::simd::*;
use glam::Vec2;

/// The bits in a mask.
const MOST: usize = 64;
/// More than the relative error of a side test in single precision, which rounds three times.
const RELATIVE_ERROR: f32 = 4.0 * f32::EPSILON;
/// More than a side test can lose by underflow.
const UNDERFLOW_ERROR: f32 = 1e-30;

/// The points that are surely left of a line, and those surely right.
type SideMasks = [u64; 2];

struct SmallRing<'a, S: Simd> {
    points: &'a [Vec2],
    blocks: [Vec2x8<S>; MOST / LANES],
    /// A bit for each point.
    all: u64,
    /// More than the error of a side test, for each unit of an edge's x and y.
    error_rate: Vec2,
}

/// Triangulates the ring if it is small and surely simple, and returns whether it was.
pub fn clip(points: &[Vec2], rule: Rule, triangles: &mut Vec<[u32; 3]>) -> bool {
    if !(4..=MOST).contains(&points.len()) || rule == Rule::Positive {
        return false;
    }
    let succeeds = crate::dispatch!(simd => {
        let ring = SmallRing::new(simd, points);
        let mut sides = [[0; 2]; MOST];
        ring.is_simple(&mut sides) && ring.clip_ears(&mut sides, triangles)
    });
    if !succeeds {
        triangles.clear();
    }
    debug_assert!(!succeeds || triangles.len() == points.len() - 2);
    succeeds
}

impl<'a, S: Simd> SmallRing<'a, S> {
    #[inline(always)]
    fn new(simd: S, points: &'a [Vec2]) -> Self {
        let mut blocks = [Vec2x8::splat(simd, Vec2::ZERO); MOST / LANES];
        let mut bounds = BlockBounds::new(simd);
        for (block, at) in blocks.iter_mut().zip((0..points.len()).step_by(LANES)) {
            *block = Vec2x8::from_interleaved(simd, &padded(bytemuck::cast_slice(points), at));
            bounds.add(*block, LANES);
        }
        // A side test multiplies an edge's x by a difference in y, and its y by a difference in x.
        let [min, max] = bounds.corners();
        let error_rate = Vec2::new(max[1] - min[1], max[0] - min[0]) * RELATIVE_ERROR;
        Self { points, blocks, all: u64::MAX >> (MOST - points.len()), error_rate }
    }

    /// The sides of the line through two points. Bits past the last point mean nothing.
    #[inline(always)]
    fn sides(&self, from: usize, to: usize) -> SideMasks {
        let simd = self.blocks[0].0[0].simd;
        let origin = self.points[from];
        let edge = self.points[to] - origin;
        let error_bound = edge.abs().dot(self.error_rate) + UNDERFLOW_ERROR;
        let mut left = 0;
        let mut right = 0;
        for &block in self.blocks[..self.points.len().div_ceil(LANES)].iter().rev() {
            let side = Vec2x8::splat(simd, edge).cross(block - Vec2x8::splat(simd, origin));
            left = left << LANES | side.simd_gt(error_bound).to_bitmask();
            right = right << LANES | side.simd_lt(-error_bound).to_bitmask();
        }
        [left, right]
    }

    /// Whether no two edges can meet. It sets the sides of the edge from each point to the next.
    #[inline(always)]
    fn is_simple(&self, sides: &mut [SideMasks; MOST]) -> bool {
        let points = self.points;
        let count = points.len();
        // Bit j of an edge's `straddles` is set unless edge j is surely on one side of its line.
        let mut straddles = [0; MOST];
        let mut from = count - 1;
        for to in 0..count {
            let previous = if from == 0 { count - 1 } else { from - 1 };
            let next = if to + 1 == count { 0 } else { to + 1 };
            let [left, right] = self.sides(from, to).map(|side| side & self.all);

            // Neighbouring edges meet only at their shared point, unless they fold back.
            let may_be_collinear = (left | right) >> next & 1 == 0;
            if may_be_collinear && (points[to] - points[from]).dot(points[next] - points[to]) <= 0.0 {
                return false;
            }
            let neighbors = 1 << previous | 1 << from | 1 << to;
            let edges_within = |side: u64| side & (side >> 1 | side << (count - 1));
            // The remainders spare the bounds checks.
            sides[from % MOST] = [left, right];
            straddles[from % MOST] = !(edges_within(left) | edges_within(right) | neighbors) & self.all;
            from = to;
        }
        // Two edges can meet only if each straddles the other's line.
        let mut straddled_by = straddles;
        transpose(&mut straddled_by);
        straddles.iter().zip(straddled_by).fold(0, |meetings, (row, column)| meetings | (row & column)) == 0
    }

    /// Goes round a simple ring, clipping each sure ear. Returns false if a whole round finds none.
    ///
    /// Invariant: `sides` holds, for each remaining point, those of the edge to the next remaining one.
    #[inline(always)]
    fn clip_ears(&self, sides: &mut [SideMasks; MOST], triangles: &mut Vec<[u32; 3]>) -> bool {
        let is_clockwise = signed_area(self.points.iter().map(|point| point.as_dvec2())) < 0.0;
        let inner = usize::from(is_clockwise);
        let outer = 1 - inner;
        let after = |remaining: u64, point: usize| {
            (point + 1 + remaining.rotate_right(point as u32 + 1).trailing_zeros() as usize) % MOST
        };
        let mut remaining = self.all;
        let mut misses = 0;
        let (mut a, mut b) = (0, 1);
        while remaining.count_ones() > 2 {
            let c = after(remaining, b);
            // The points that neither edge rules out of the triangle.
            let intruders = remaining & !(1 << a | 1 << b | 1 << c | sides[a][outer] | sides[b][outer]);
            let turns_inwards = sides[a][inner] >> c & 1 == 1;
            if turns_inwards {
                let diagonal = self.sides(a, c);
                if intruders & !diagonal[inner] == 0 {
                    let [second, third] = std::hint::select_unpredictable(is_clockwise, [b, c], [c, b]);
                    triangles.push([a, second, third].map(|corner| corner as u32));
                    sides[a] = diagonal;
                    remaining &= !(1 << b);
                    misses = 0;
                    // Moving on, and not back, keeps the triangles from fanning out of one point.
                    (a, b) = (c, after(remaining, c));
                    continue;
                }
            }
            (a, b) = (b, c);
            misses += 1;
            if misses > self.points.len() {
                return false;
            }
        }
        true
    }
}

/// Transposes a square of bits, by swapping ever smaller corners.
#[inline(always)]
fn transpose(rows: &mut [u64; MOST]) {
    swap_corners::<32>(rows, 0x0000_0000_ffff_ffff);
    swap_corners::<16>(rows, 0x0000_ffff_0000_ffff);
    swap_corners::<8>(rows, 0x00ff_00ff_00ff_00ff);
    swap_corners::<4>(rows, 0x0f0f_0f0f_0f0f_0f0f);
    swap_corners::<2>(rows, 0x3333_3333_3333_3333);
    swap_corners::<1>(rows, 0x5555_5555_5555_5555);
}

#[inline(always)]
fn swap_corners<const SIZE: usize>(rows: &mut [u64; MOST], mask: u64) {
    for [upper, lower] in rows.as_chunks_mut::<SIZE>().0.as_chunks_mut::<2>().0 {
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = (*upper >> SIZE ^ *lower) & mask;
            *upper ^= difference << SIZE;
            *lower ^= difference;
        }
    }
}
