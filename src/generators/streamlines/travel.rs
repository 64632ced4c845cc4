//! The direction in which a line runs at each of its points.

use crate::simd::*;
use crate::tolerance::LEAST_DIVISOR;

/// The direction at the eight points from `at` on, scaled to a length, and the lanes that have one. The rest are zero.
///
/// The line is the first `count` of `points`. Any that follow it are loaded and ignored, which spares a short line
/// the cost of padding.
#[inline(always)]
pub fn directions<S: Simd>(
    simd: S,
    points: &[[f32; 3]],
    count: usize,
    at: usize,
    length: f32,
) -> (Vec3x8<S>, mask32x8<S>) {
    let zero = Vec3x8::splat(simd, [0.0; 3]);
    let here = Vec3x8::from_interleaved(simd, &padded(points, at));
    let before = here - here.shifted::<1>(points[at.saturating_sub(1)]);
    let after = Vec3x8::from_interleaved(simd, &padded(points, (at + 1).min(points.len() - 1))) - here;
    let has_next = mask32x8::from_bitmask(simd, first_lanes(count - 1 - at));
    let travel =
        before.or(before.dot(before).is_finite(), zero) + after.or(has_next & after.dot(after).is_finite(), zero);
    let moves = travel.dot(travel).simd_gt(LEAST_DIVISOR);
    ((travel * (length / travel.dot(travel).sqrt())).or(moves, zero), moves)
}
