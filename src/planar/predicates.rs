//! Geometric tests whose answers are exact.

use glam::{DVec2, Vec2};

/// Positive if `c` lies to the left of the line from `a` to `b`, negative to the right, and zero only on it.
#[inline(always)]
pub fn side(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let (left, right) = ((b.x - a.x) * (c.y - a.y), (b.y - a.y) * (c.x - a.x));
    let estimate = left - right;
    // The estimate's error is below 3.4e-16 of the terms (Shewchuk, 1997).
    if estimate.abs() > 4e-16 * (left + right).abs() { estimate } else { exact_side(a, b, c) }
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

/// Whether `a` comes before `b`, by x and then by y.
#[inline(always)]
pub fn precedes(a: DVec2, b: DVec2) -> bool {
    (a.x < b.x) | ((a.x == b.x) & (a.y < b.y))
}
