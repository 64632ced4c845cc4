//! The short cut for one small ring: ear clipping, with a bit for each point.
//!
//! Each edge and diagonal gets masks of the points that are surely on its left and right. They prove the ring simple,
//! and test an ear against every point at once. Any doubt sends the ring to the sweep.

use super::Rule;
use crate::simd::*;
use glam::Vec2;

/// The bits in a mask.
const MOST: usize = 64;

struct SmallRing<'a, S: Simd> {
    points: &'a [Vec2],
    blocks: [Vec2x8<S>; MOST / LANES],
    /// More than the error of a side test, for each unit of an edge's x and y.
    doubt: Vec2,
}

impl<S: Simd> SmallRing<'_, S> {
    /// The points that are surely left of a line, and those surely right.
    #[inline(always)]
    fn sides(&self, from: usize, to: usize) -> [u64; 2] {
        let (origin, edge) = (self.points[from], self.points[to] - self.points[from]);
        let (simd, doubt, mut sides) = (self.blocks[0].0[0].simd, edge.abs().dot(self.doubt) + 1e-30, [0; 2]);
        for &block in self.blocks[..self.points.len().div_ceil(LANES)].iter().rev() {
            let side = VecNx8::splat(simd, edge).cross(block - VecNx8::splat(simd, origin));
            sides = [
                sides[0] << LANES | side.simd_gt(doubt).to_bitmask(),
                sides[1] << LANES | side.simd_lt(-doubt).to_bitmask(),
            ];
        }
        sides
    }
}

/// Triangulates the ring if it is small and surely simple, and returns whether it was.
pub fn clip(points: &[Vec2], rule: Rule, triangles: &mut Vec<[u32; 3]>) -> bool {
    let succeeds = (4..=MOST).contains(&points.len())
        && rule != Rule::Positive
        && crate::dispatch!(simd => kernel(simd, points, triangles));
    triangles.truncate(if succeeds { usize::MAX } else { 0 });
    succeeds
}

#[inline(always)]
fn kernel<S: Simd>(simd: S, points: &[Vec2], triangles: &mut Vec<[u32; 3]>) -> bool {
    let (count, all) = (points.len(), u64::MAX >> (MOST - points.len()));
    let (mut blocks, mut bounds) = ([VecNx8::splat(simd, Vec2::ZERO); MOST / LANES], BlockBounds::new(simd));
    for (block, at) in blocks.iter_mut().zip((0..count).step_by(LANES)) {
        *block = Vec2x8::from_interleaved(simd, &padded(bytemuck::cast_slice(points), at));
        bounds.add(*block, LANES);
    }
    let [min, max] = bounds.corners();
    let ring = SmallRing { points, blocks, doubt: Vec2::new(max[1] - min[1], max[0] - min[0]) * (4.0 * f32::EPSILON) };

    // Bit j of an edge's `straddles` is set unless edge j is surely on one side of its line.
    let (mut sides, mut straddles, mut twice_area) = ([[0; 2]; MOST], [0; MOST], 0.0);
    let mut from = count - 1;
    for to in 0..count {
        let [left, right] = ring.sides(from, to).map(|side| side & all);
        let both_ends = |side: u64| side & (side >> 1 | side << (count - 1));
        // Neighbouring edges meet only at their shared point, unless they fold back.
        let neighbors = 1 << from | 1 << to | 1 << if from == 0 { count - 1 } else { from - 1 };
        let next = if to + 1 == count { 0 } else { to + 1 };
        if (left | right) >> next & 1 == 0 && (points[to] - points[from]).dot(points[next] - points[to]) <= 0.0 {
            return false;
        }
        (sides[from % MOST], straddles[from % MOST]) =
            ([left, right], !(both_ends(left) | both_ends(right) | neighbors) & all);
        twice_area += (points[from] - points[0]).as_dvec2().perp_dot((points[to] - points[0]).as_dvec2());
        from = to;
    }
    let mut transposed = straddles;
    transpose(&mut transposed);
    if straddles.iter().zip(transposed).fold(0, |meets, (row, column)| meets | (row & column)) != 0 {
        return false;
    }

    let inner = usize::from(twice_area < 0.0);
    let (outer, mut left) = (1 - inner, all);
    let after =
        |left: u64, point: usize| (point + 1 + left.rotate_right(point as u32 + 1).trailing_zeros() as usize) % MOST;
    let (mut a, mut b, mut misses) = (0, 1, 0);
    while left.count_ones() > 2 {
        let c = after(left, b);
        let others = left & !(1 << a | 1 << b | 1 << c | sides[a][outer] | sides[b][outer]);
        if sides[a][inner] >> c & 1 == 1 {
            let diagonal = ring.sides(a, c);
            if others & !diagonal[inner] == 0 {
                let [first, second] = std::hint::select_unpredictable(inner == 1, [b, c], [c, b]);
                triangles.push([a, first, second].map(|corner| corner as u32));
                (sides[a], left, misses) = (diagonal, left & !(1 << b), 0);
                // Moving on, and not back, keeps the triangles from fanning out of one point.
                (a, b) = (c, after(left, c));
                continue;
            }
        }
        (a, b, misses) = (b, c, misses + 1);
        if misses > count {
            return false;
        }
    }
    true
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
            (*upper, *lower) = (*upper ^ difference << SIZE, *lower ^ difference);
        }
    }
}
