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
    let mut hit = MwLineHit { line: -1, point: 0, distance: f32::INFINITY, position: [0.0; 3] };
    for (number, range) in lines.each()? {
        let points = &lines.points[range];
        crate::dispatch!(simd => for at in (0..points.len() - 1).step_by(LANES) {
            let (ray, start) = (VecNx8::splat(simd, direction), Vec3x8::from_interleaved(simd, &padded(points, at)));
            let (from, leg) = (start - VecNx8::splat(simd, origin), Vec3x8::from_interleaved(simd, &padded(points, at + 1)) - start);
            // As seen along the ray, which is then a point.
            let (seen_from, seen_leg) = (from - ray * from.dot(ray), leg - ray * leg.dot(ray));
            let t = -seen_from.dot(seen_leg) / seen_leg.dot(seen_leg);
            let t = t.simd_gt(0.0).select(t.min(1.0), f32x8::splat(simd, 0.0));
            let (miss, distance) = (seen_from + seen_leg * t, (from + leg * t).dot(ray));
            let meets = (miss.dot(miss).simd_le(radius * radius) & distance.simd_ge(0.0)).to_bitmask() & first_lanes(points.len() - 1 - at);
            for lane in (0..if meets == 0 { 0 } else { LANES }).filter(|lane| meets >> lane & 1 == 1) {
                if distance[lane] < hit.distance {
                    hit = MwLineHit { line: number as i32, point: (at + lane) as u32, distance: distance[lane], position: (start + leg * t).lane(lane) };
                }
            }
        });
    }
    Ok(hit)
}
