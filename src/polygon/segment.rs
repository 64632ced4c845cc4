//! Straight segments in the plane.

use crate::tolerance::LEAST_DIVISOR;
use glam::Vec2;

/// The fraction of a segment at which it is nearest to a point.
#[inline]
pub fn nearest_fraction([from, to]: [Vec2; 2], point: Vec2) -> f32 {
    let along = to - from;
    ((point - from).dot(along) / along.length_squared().max(LEAST_DIVISOR)).clamp(0.0, 1.0)
}

/// The fraction of each of two segments at which they cross. Each end must be more than `clearance` beyond the other's
/// line. With a negative clearance, an end may stop that far short of it.
pub fn crossing(a: [Vec2; 2], b: [Vec2; 2], clearance: f32) -> Option<[f32; 2]> {
    let fraction = |segment: [Vec2; 2], [from, to]: [Vec2; 2]| {
        let line = (to - from).as_dvec2();
        let [start, end] = segment.map(|point| line.perp_dot(point.as_dvec2() - from.as_dvec2()));
        let least = f64::from(clearance) * line.length();
        let crosses = start.min(end) < -least && start.max(end) > least && start != end;
        crosses.then(|| (start / (start - end)).clamp(0.0, 1.0) as f32)
    };
    Some([fraction(a, b)?, fraction(b, a)?])
}
