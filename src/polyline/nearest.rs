//! The point of a line that is nearest to another point.

use crate::tolerance::LEAST_DIVISOR;
use glam::Vec3;

/// The point of a segment that is nearest to `point`. For 2D, give points whose z is zero.
#[inline(always)]
pub fn nearest_on_segment(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let segment = to - from;
    let fraction = (point - from).dot(segment) * (1.0 / segment.length_squared().max(LEAST_DIVISOR));
    // Unlike `clamp`, this takes a fraction that overflowed into NaN to the segment's start.
    let clamped = if fraction > 0.0 { fraction.min(1.0) } else { 0.0 };
    from + segment * clamped
}
