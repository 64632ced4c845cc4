//! Geometric tests whose answers are exact.
//!
//! Each is first estimated in floating point, and computed exactly only if the estimate is within its error of zero
//! (Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates", 1997).

use crate::simd::*;
use glam::{DVec2, Vec2};

/// More than the error of a side's estimate, which is below 3.4e-16 of its terms.
const SIDE_ERROR: f64 = 4e-16;

/// The same in single precision, where the error is below 1.8e-7.
const SINGLE_SIDE_ERROR: f32 = 2.4e-7;

/// More than underflow can add to that error.
pub const SINGLE_SIDE_UNDERFLOW: f32 = 1e-30;

/// More than the error of a circle test's estimate, which is below 1.2e-15 of its terms.
const CIRCLE_ERROR: f64 = 2e-15;

/// The same in single precision, where the error is below 6.5e-7.
const SINGLE_CIRCLE_ERROR: f32 = 1e-6;

/// More than underflow can add to that error, for points that are up to 1e9 apart.
const SINGLE_CIRCLE_UNDERFLOW: f32 = 1e-25;

/// Positive if `c` lies to the left of the line from `a` to `b`, negative to the right, and zero only on it.
#[inline(always)]
pub fn side(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let (estimate, error_bound) = estimate_side(a, b, c);
    if estimate.abs() > error_bound { estimate } else { exact_side(a, b, c) }
}

/// An estimate of [`side`], and the size beyond which its sign is sure.
#[inline(always)]
pub fn estimate_side(a: DVec2, b: DVec2, c: DVec2) -> (f64, f64) {
    let left = (b.x - a.x) * (c.y - a.y);
    let right = (b.y - a.y) * (c.x - a.x);
    (left - right, SIDE_ERROR * (left + right).abs())
}

/// Estimates [`side`] in eight lanes. Returns a bit for each `c` that is surely on the left, and one for each that is
/// surely on the right. A lane that overflows has neither.
#[inline(always)]
pub fn estimate_sides<S: Simd>(a: Vec2x8<S>, b: Vec2x8<S>, c: Vec2x8<S>) -> [u64; 2] {
    let left = (b - a).0[0] * (c - a).0[1];
    let right = (b - a).0[1] * (c - a).0[0];
    let error_bound = (left + right).abs() * SINGLE_SIDE_ERROR + SINGLE_SIDE_UNDERFLOW;
    [(left - right).simd_gt(error_bound).to_bitmask(), (right - left).simd_gt(error_bound).to_bitmask()]
}

#[cold]
#[inline(never)]
fn exact_side(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let [a, b, c] = [a, b, c].map(|point| robust::Coord { x: point.x, y: point.y });
    robust::orient2d(a, b, c)
}

/// Whether a triangle is clockwise and has an area.
#[inline(always)]
pub fn is_clockwise([a, b, c]: [Vec2; 3]) -> bool {
    side(a.as_dvec2(), b.as_dvec2(), c.as_dvec2()) < 0.0
}

/// Whether a point lies inside the circle through a clockwise triangle, and not on it.
#[inline(always)]
pub fn is_in_circle(triangle: [Vec2; 3], point: Vec2) -> bool {
    let center = point.as_dvec2();
    let a = triangle[0].as_dvec2() - center;
    let b = triangle[1].as_dvec2() - center;
    let c = triangle[2].as_dvec2() - center;
    let lifts = [a.length_squared(), b.length_squared(), c.length_squared()];
    let estimate = lifts[0] * c.perp_dot(b) + lifts[1] * a.perp_dot(c) + lifts[2] * b.perp_dot(a);
    // The terms of each cross product add up to no more than half the sum of its two lifts.
    let terms = lifts[0] * (lifts[1] + lifts[2]) + lifts[1] * lifts[2];
    if estimate.abs() > CIRCLE_ERROR * terms { estimate > 0.0 } else { is_exactly_in_circle(triangle, point) }
}

/// Estimates [`is_in_circle`] in eight lanes. Returns a bit for each point that is surely inside, and one for each that
/// is surely outside. A lane that overflows has neither.
#[inline(always)]
pub fn estimate_in_circles<S: Simd>(triangle: [Vec2x8<S>; 3], point: Vec2x8<S>) -> [u64; 2] {
    let [a, b, c] = [triangle[0] - point, triangle[1] - point, triangle[2] - point];
    let lifts = [a.dot(a), b.dot(b), c.dot(c)];
    let estimate = lifts[0] * c.cross(b) + lifts[1] * a.cross(c) + lifts[2] * b.cross(a);
    let terms = lifts[0] * (lifts[1] + lifts[2]) + lifts[1] * lifts[2];
    let error_bound = terms * SINGLE_CIRCLE_ERROR + SINGLE_CIRCLE_UNDERFLOW;
    [estimate.simd_gt(error_bound).to_bitmask(), estimate.simd_lt(-error_bound).to_bitmask()]
}

#[cold]
#[inline(never)]
fn is_exactly_in_circle([a, b, c]: [Vec2; 3], point: Vec2) -> bool {
    let [a, b, c, point] = [a, b, c, point].map(|point| robust::Coord { x: point.x, y: point.y });
    robust::incircle(a, b, c, point) < 0.0
}

/// Whether `a` comes before `b`, by x and then by y.
#[inline(always)]
pub fn precedes(a: DVec2, b: DVec2) -> bool {
    (a.x < b.x) | ((a.x == b.x) & (a.y < b.y))
}
