//! Tells which way a ring goes round, if it plainly goes round once.

use crate::simd::*;

/// The memory for the test.
#[derive(Default)]
pub struct WindingTest {
    /// The ring's x and z, then its first two points again, then more copies of the second. Those add nothing to a sum.
    columns: [Vec<f32>; 2],
}

impl WindingTest {
    /// Whether a ring of x, height and z is clockwise in plan. It is `None` unless the ring turns through one whole
    /// turn, as a simple ring does, and has a sure area of the same sense.
    ///
    /// Turns are counted at the corners where the ring changes between heading right and heading left: up for a turn to
    /// the left, and down for one to the right. That gives 2 or -2 for a simple ring, 0 for a figure of eight and 4 for
    /// a pentagram. A miscount from rounding or a repeated point only gives `None`.
    #[inline]
    pub fn is_clockwise(&mut self, ring: &[[f32; 3]]) -> Option<bool> {
        let &[first, second, _, ..] = ring else { return None };
        let count = ring.len();
        let [xs, zs] = &mut self.columns;
        grow_column(xs, count);
        grow_column(zs, count);
        for ((x, z), point) in xs.iter_mut().zip(zs.iter_mut()).zip(ring) {
            *x = point[0];
            *z = point[2];
        }
        for (column, axis) in [(xs, 0), (zs, 2)] {
            column[count] = first[axis];
            column[count + 1..][..LANES].fill(second[axis]);
        }

        let [half_turns, twice_area, terms] = crate::dispatch!(simd => sum_corners(simd, &self.columns, count));
        // Each term is rounded a few times, and once more for each that is added to it.
        let error_bound = terms * f32::EPSILON * (count / LANES + LANES) as f32;
        (twice_area.abs() > error_bound && half_turns == 2_f32.copysign(twice_area)).then_some(twice_area < 0.0)
    }
}

/// The half turns, twice the signed area, and the sum of the sizes of the area's terms.
#[inline(always)]
fn sum_corners<S: Simd>(simd: S, columns: &[Vec<f32>; 2], count: usize) -> [f32; 3] {
    let zero = f32x8::splat(simd, 0.0);
    let one = f32x8::splat(simd, 1.0);
    let first = Vec2x8::splat(simd, [columns[0][0], columns[1][0]]);
    let mut sums = [zero; 3];
    for at in (0..count).step_by(LANES) {
        let before = Vec2x8::load(simd, columns, at);
        let corner = Vec2x8::load(simd, columns, at + 1);
        let incoming = corner - before;
        let outgoing = Vec2x8::load(simd, columns, at + 2) - corner;
        let turn = incoming.cross(outgoing);
        let sense = turn.simd_gt(zero).select(one, zero) - turn.simd_lt(zero).select(one, zero);
        sums[0] += (heads_right(incoming) ^ heads_right(outgoing)).select(sense, zero);

        let VecNx8([x, z]) = before - first;
        let rising = x * incoming.0[1];
        let falling = z * incoming.0[0];
        sums[1] += rising - falling;
        sums[2] += rising.abs() + falling.abs();
    }
    // A fixed order of adding gives the same bits on every processor.
    let mut totals = [0.0; 3];
    for (total, sum) in totals.iter_mut().zip(sums) {
        let [a, b, c, d, e, f, g, h] = sum.to_array();
        *total = ((a + e) + (c + g)) + ((b + f) + (d + h));
    }
    totals
}

/// An edge that heads straight up counts as heading right.
#[inline(always)]
fn heads_right<S: Simd>(VecNx8([x, z]): Vec2x8<S>) -> mask32x8<S> {
    x.simd_gt(0.0) | (x.simd_eq(0.0) & z.simd_gt(0.0))
}
