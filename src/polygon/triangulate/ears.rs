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
use crate::polygon::Bounds;
use crate::polygon::predicates;
use crate::simd::*;
use glam::Vec2;

/// The bits in a mask.
const MASK_BITS: usize = 64;
/// More than the error of a side test in single precision, as a share of the ring's size times the edge's. The test
/// rounds eight times, each by half an epsilon at most.
const RELATIVE_ERROR: f32 = 6.0 * f32::EPSILON;
/// More than a side test can lose by underflow.
const UNDERFLOW_ERROR: f32 = 1e-30;

/// The points that are surely left of a line, and those surely right.
type SideMasks = [u64; 2];

/// A ring of up to `MOST` points, which fill `BLOCKS` blocks.
struct SmallRing<'a, S: Simd, const MOST: usize, const BLOCKS: usize> {
    points: &'a [Vec2],
    /// The points, measured from `corner`, so that a far ring is as precise as a near one.
    blocks: [Vec2x8<S>; BLOCKS],
    /// The least corner of the ring's box.
    corner: Vec2,
    /// A bit for each point.
    all: u64,
    /// More than the error of a side test, for each unit of an edge's x and y.
    error_rate: Vec2,
}

/// Triangulates the ring if it is small and surely simple, and returns whether it was.
pub fn clip(points: &[Vec2], rule: Rule, triangles: &mut Vec<[u32; 3]>) -> bool {
    if !(4..=MASK_BITS).contains(&points.len()) || rule == Rule::Positive {
        return false;
    }
    // Fixed sizes unroll the loops, and spare a building's outline the work of a county's.
    let succeeds = crate::dispatch!(simd => match points.len() {
        ..=8 => SmallRing::<_, 8, 1>::new(simd, points).fill(triangles),
        9..=16 => SmallRing::<_, 16, 2>::new(simd, points).fill(triangles),
        17..=32 => SmallRing::<_, 32, 4>::new(simd, points).fill(triangles),
        _ => SmallRing::<_, 64, 8>::new(simd, points).fill(triangles),
    });
    if !succeeds {
        triangles.clear();
    }
    debug_assert!(!succeeds || triangles.len() == points.len() - 2);
    succeeds
}

impl<'a, S: Simd, const MOST: usize, const BLOCKS: usize> SmallRing<'a, S, MOST, BLOCKS> {
    #[inline(always)]
    fn new(simd: S, points: &'a [Vec2]) -> Self {
        let mut blocks = [Vec2x8::splat(simd, Vec2::ZERO); BLOCKS];
        let mut bounds = BlockBounds::new(simd);
        for (block, at) in blocks.iter_mut().zip((0..points.len()).step_by(LANES)) {
            *block = Vec2x8::from_interleaved(simd, &padded(bytemuck::cast_slice(points), at));
            bounds.add(*block, LANES);
        }
        // A side test multiplies an edge's x by a difference in y, and its y by a difference in x.
        let [min, max] = bounds.corners();
        let error_rate = Vec2::new(max[1] - min[1], max[0] - min[0]) * RELATIVE_ERROR;
        let corner = Vec2::new(min[0], min[1]);
        for block in &mut blocks {
            *block = *block - Vec2x8::splat(simd, corner);
        }
        Self { points, blocks, corner, all: u64::MAX >> (MASK_BITS - points.len()), error_rate }
    }

    #[inline(always)]
    fn fill(&self, triangles: &mut Vec<[u32; 3]>) -> bool {
        let mut sides = [[0; 2]; MOST];
        let Some(area) = self.area_if_simple(&mut sides) else { return false };
        self.clip_ears(area < 0.0, &mut sides, triangles)
    }

    /// The sides of the line through two points. Bits past the last point mean nothing.
    #[inline(always)]
    fn sides(&self, from: usize, to: usize) -> SideMasks {
        let simd = self.blocks[0].0[0].simd;
        let origin = self.points[from];
        let edge = self.points[to] - origin;
        let error_bound = edge.abs().dot(self.error_rate) + UNDERFLOW_ERROR;
        let on_line = edge.perp_dot(origin - self.corner);
        let mut left = 0;
        let mut right = 0;
        let used = if MOST < MASK_BITS { BLOCKS } else { self.points.len().div_ceil(LANES) };
        for &block in self.blocks[..used].iter().rev() {
            let side = Vec2x8::splat(simd, edge).cross(block);
            left = left << LANES | side.simd_gt(on_line + error_bound).to_bitmask();
            right = right << LANES | side.simd_lt(on_line - error_bound).to_bitmask();
        }
        [left, right]
    }

    /// The ring's signed area, if no two edges can meet. It sets the sides of the edge from each point to the next.
    ///
    /// The area is summed here because a loop of its own would wait on each addition.
    #[inline(always)]
    fn area_if_simple(&self, sides: &mut [SideMasks; MOST]) -> Option<f64> {
        let points = self.points;
        let count = points.len();
        // Bit j of an edge's `straddles` is set unless edge j is surely on one side of its line.
        let mut straddles = [0; MOST];
        let mut from = count - 1;
        let spoke = |point: usize| points[point].as_dvec2() - points[0].as_dvec2();
        let mut twice_area = 0.0;
        for to in 0..count {
            let previous = if from == 0 { count - 1 } else { from - 1 };
            let next = if to + 1 == count { 0 } else { to + 1 };
            let [left, right] = self.sides(from, to);
            let [left, right] = [left & self.all, right & self.all];

            // Neighbouring edges meet only at their shared point, unless they fold back.
            let may_be_collinear = (left | right) >> next & 1 == 0;
            if may_be_collinear && (points[to] - points[from]).dot(points[next] - points[to]) <= 0.0 {
                return None;
            }
            let neighbors = 1 << previous | 1 << from | 1 << to;
            let edges_within = |side: u64| side & (side >> 1 | side << (count - 1));
            // The remainders spare the bounds checks.
            sides[from % MOST] = [left, right];
            straddles[from % MOST] = !(edges_within(left) | edges_within(right) | neighbors) & self.all;
            twice_area += spoke(from).perp_dot(spoke(to));
            from = to;
        }
        // Two edges can meet only if each straddles the other's line.
        let mut straddled_by = straddles;
        transpose(&mut straddled_by);
        let suspects = |edge: usize| straddles[edge] & straddled_by[edge];
        let is_simple = (0..MOST).fold(0, |all, edge| all | suspects(edge)) == 0
            || (0..count).all(|edge| self.is_apart(edge, suspects(edge)));
        is_simple.then_some(twice_area / 2.0)
    }

    /// Whether an edge's box meets none of some others'. This clears edges that lie along one line, as the two ends
    /// of a U do, which no side test can tell apart.
    #[inline(always)]
    fn is_apart(&self, edge: usize, mut others: u64) -> bool {
        let points = self.points;
        let bounds = |from: usize| Bounds::of([points[from], *points.get(from + 1).unwrap_or(&points[0])]);
        while others != 0 {
            if bounds(edge).meets(bounds(others.trailing_zeros() as usize)) {
                return false;
            }
            others &= others - 1;
        }
        true
    }

    /// Goes round a simple ring, clipping each sure ear. Returns false if a whole round finds none.
    ///
    /// Invariant: `sides` holds, for each remaining point, those of the edge to the next remaining one.
    #[inline(always)]
    fn clip_ears(&self, is_clockwise: bool, sides: &mut [SideMasks; MOST], triangles: &mut Vec<[u32; 3]>) -> bool {
        let inner = usize::from(is_clockwise);
        let outer = 1 - inner;
        let after = |remaining: u64, point: usize| {
            (point + 1 + remaining.rotate_right(point as u32 + 1).trailing_zeros() as usize) % MASK_BITS % MOST
        };
        let mut remaining = self.all;
        let mut misses = 0;
        let (mut a, mut b) = (0, 1);
        let corners = |a: usize, b: usize, c: usize| {
            let [second, third] = std::hint::select_unpredictable(is_clockwise, [b, c], [c, b]);
            [a as u32, second as u32, third as u32]
        };
        while remaining.count_ones() > 3 {
            let c = after(remaining, b);
            // The points that neither edge rules out of the triangle.
            let intruders = remaining & !(1 << a | 1 << b | 1 << c | sides[a][outer] | sides[b][outer]);
            let turns_inwards = sides[a][inner] >> c & 1 == 1;
            if turns_inwards {
                let diagonal = self.sides(a, c);
                if intruders & !diagonal[inner] == 0 {
                    triangles.push(corners(a, b, c));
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
        // No point is left to intrude on the last triangle.
        let [a, b, c] = corners(a, b, after(remaining, b));
        triangles.push([a, b, c]);
        predicates::is_clockwise([self.points[a as usize], self.points[b as usize], self.points[c as usize]])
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

#[cfg(test)]
mod tests {
    use super::*;

    fn clips(ring: &[[f32; 2]]) -> bool {
        clip(bytemuck::cast_slice(ring), Rule::EvenOdd, &mut Vec::new())
    }

    #[test]
    fn edges_along_one_line_need_the_sweep_only_if_they_meet() {
        let letter_u = |gap: f32| {
            [[0.0, 0.0], [3.0, 0.0], [3.0, 2.0], [1.0 + gap, 2.0], [2.0, 1.0], [0.5, 1.0], [1.0, 2.0], [0.0, 2.0]]
        };
        assert!(clips(&letter_u(1.0)));
        assert!(!clips(&letter_u(0.0)));
        assert!(!clips(&letter_u(-0.5)));
    }
}
