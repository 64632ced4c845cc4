//! Finds the line under a ray.

use super::Lines;
use crate::error::Result;
use crate::simd::*;
use crate::{ensure, input};
use glam::Vec3;
use safer_ffi::layout::derive_ReprC;

/// The line that a ray meets.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MwLineHit {
    /// The line's number, or -1 if the ray meets none.
    pub line: i32,
    /// The number, within the line, of the point that starts the segment.
    pub point: u32,
    /// How far along the ray it is.
    pub distance: f32,
    /// The point of the line that is nearest to the ray.
    pub position: [f32; 3],
}

/// The first line, of those that the style keeps, that passes within `radius` of a ray.
pub fn pick(lines: &Lines, origin: [f32; 3], direction: [f32; 3], radius: f32) -> Result<MwLineHit> {
    input::numbers(&origin.map(|coordinate| ("the ray's origin", coordinate)))?;
    input::lengths(&[("radius", radius)])?;
    let direction = Vec3::from(direction).normalize_or_zero();
    ensure!(direction != Vec3::ZERO, InvalidArgument, "the ray has no direction");
    let ray = Ray { origin: origin.into(), direction, radius };
    let mut hit = MwLineHit { line: -1, point: 0, distance: f32::INFINITY, position: [0.0; 3] };
    for (number, range) in lines.each()? {
        let points = &lines.points[range];
        crate::dispatch!(simd => pick_in_line(simd, points, number, &ray, &mut hit));
    }
    Ok(hit)
}

/// A ray with a thickness, whose direction has unit length.
struct Ray {
    origin: Vec3,
    direction: Vec3,
    radius: f32,
}

/// Replaces the hit if the ray meets a segment of this line sooner.
#[inline(always)]
fn pick_in_line<S: Simd>(simd: S, points: &[[f32; 3]], line: usize, ray: &Ray, hit: &mut MwLineHit) {
    let origin = Vec3x8::splat(simd, ray.origin);
    let direction = Vec3x8::splat(simd, ray.direction);
    let segments = points.len() - 1;
    for at in (0..segments).step_by(LANES) {
        let start = Vec3x8::from_interleaved(simd, &padded(points, at));
        let leg = Vec3x8::from_interleaved(simd, &padded(points, at + 1)) - start;
        let from = start - origin;

        // 1. Look along the ray, which is then a point, and find the nearest point of each segment.
        let seen_from = from - direction * from.dot(direction);
        let seen_leg = leg - direction * leg.dot(direction);
        let t = -seen_from.dot(seen_leg) / seen_leg.dot(seen_leg);
        let t = t.simd_gt(0.0).select(t.min(1.0), f32x8::splat(simd, 0.0));

        // 2. Keep those that are near enough, and not behind the origin.
        let miss = seen_from + seen_leg * t;
        let distance = (from + leg * t).dot(direction);
        let meets = miss.dot(miss).simd_le(ray.radius * ray.radius) & distance.simd_ge(0.0);
        let mut lanes = meets.to_bitmask() & first_lanes(segments - at);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            if distance[lane] < hit.distance {
                let position = (start + leg * t).lane(lane);
                *hit = MwLineHit { line: line as i32, point: (at + lane) as u32, distance: distance[lane], position };
            }
        }
    }
}
