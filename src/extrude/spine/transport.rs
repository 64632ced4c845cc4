//! Rotation-minimising frames, by parallel transport: each corner turns the frame by the least rotation that takes one
//! leg's direction to the next. For a vector square to the leg, that rotation is a reflection in the mitre plane.

use crate::simd::*;
use std::ops::Range;

/// Two unit directions are opposite when the square of their sum is below this.
pub const REVERSAL: f32 = 1e-6;

/// The product of complex numbers.
#[inline(always)]
fn times<S: Simd>(VecNx8([a, b]): Vec2x8<S>, VecNx8([c, d]): Vec2x8<S>) -> Vec2x8<S> {
    VecNx8([a * c - b * d, a * d + b * c])
}

/// Turns each leg's `right` about its direction, to where transport would carry that of the first leg.
///
/// Each corner's own correction is a complex number, and a leg needs the product of all those before it. A prefix
/// product finds eight of them in three steps.
#[inline(always)]
pub fn untwist<S: Simd>(simd: S, directions: &[Vec<f32>; 3], rights: &mut [Vec<f32>; 3], legs: Range<usize>) {
    const NO_TURN: [f32; 2] = [1.0, 0.0];
    let mut total = NO_TURN;
    let mut last_right = [rights[0][legs.start], rights[1][legs.start], rights[2][legs.start]];
    for entry in (legs.start + 1..legs.end).step_by(LANES) {
        let before = VecNx8::load(simd, directions, entry - 1);
        let after = VecNx8::load(simd, directions, entry);
        let right = VecNx8::load(simd, rights, entry);
        let up = after.cross(right);

        let bisector = before + after;
        let old_right = right.shifted::<1>(last_right);
        let reflected = old_right - bisector * (old_right.dot(after) * 2.0 / bisector.dot(bisector));
        // A full reversal turns about the frame's own up.
        let carried = reflected.or(bisector.dot(bisector).simd_gt(REVERSAL), old_right * -1.0);

        let mut turn = VecNx8([carried.dot(right), carried.dot(up)]);
        turn = times(turn, turn.shifted::<1>(NO_TURN));
        turn = times(turn, turn.shifted::<2>(NO_TURN));
        turn = times(turn, turn.shifted::<4>(NO_TURN));
        turn = times(turn, VecNx8::splat(simd, total));
        turn = turn * (1.0 / turn.dot(turn).sqrt());
        (right * turn.0[0] + up * turn.0[1]).store(rights, entry);
        total = turn.lane(LANES - 1);
        last_right = right.lane(LANES - 1);
    }
}
