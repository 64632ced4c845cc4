//! Finds the line under a ray.

use super::lines::Lines;
use super::select::{Selector, Showing};
use super::style::MwUnselected;
use crate::error::Result;
use crate::simd::*;
use crate::{ensure, input};
use glam::Vec3;
use safer_ffi::layout::derive_ReprC;
use std::ops::Range;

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

/// The first selected line that passes within `radius` of a ray, or failing that the first dimmed one.
///
/// It tests every segment. To pick from the same lines often, use an [`MwLineIndex`](super::MwLineIndex).
pub fn pick(lines: &Lines, origin: [f32; 3], direction: [f32; 3], radius: f32) -> Result<MwLineHit> {
    let numbers = lines.check()?;
    let mut search = Search::new(lines, origin, direction, radius)?;
    crate::dispatch!(simd => for number in numbers {
        search.test(simd, number, 0..lines.line(number).len().saturating_sub(1));
    });
    Ok(search.finish())
}

/// A ray with a thickness, and the best hits so far.
pub(super) struct Search<'a> {
    pub origin: Vec3,
    /// It has unit length.
    pub direction: Vec3,
    pub radius: f32,
    lines: &'a Lines<'a>,
    selector: Selector<'a>,
    selected: MwLineHit,
    dimmed: MwLineHit,
    /// The line that was judged last, which takes a pass over its points.
    judged: Option<(usize, Showing)>,
}

impl<'a> Search<'a> {
    pub fn new(lines: &'a Lines<'a>, origin: [f32; 3], direction: [f32; 3], radius: f32) -> Result<Self> {
        input::numbers(&origin.map(|coordinate| ("the ray's origin", coordinate)))?;
        input::lengths(&[("radius", radius)])?;
        let direction = Vec3::from(direction).normalize_or_zero();
        ensure!(direction != Vec3::ZERO, InvalidArgument, "the ray has no direction");
        let miss = MwLineHit { line: -1, point: 0, distance: f32::INFINITY, position: [0.0; 3] };
        let selector = Selector::new(lines);
        Ok(Self {
            origin: origin.into(),
            direction,
            radius,
            lines,
            selector,
            selected: miss,
            dimmed: miss,
            judged: None,
        })
    }

    /// Nothing that is further along the ray than this can be the result.
    pub fn reach(&self) -> f32 {
        self.selected.distance
    }

    pub fn finish(self) -> MwLineHit {
        let shows_dimmed = self.lines.style.unselected == MwUnselected::Dimmed;
        if self.selected.line < 0 && shows_dimmed { self.dimmed } else { self.selected }
    }

    /// Tests some of a line's segments.
    #[inline(always)]
    pub fn test<S: Simd>(&mut self, simd: S, line: usize, segments: Range<usize>) {
        let points = &self.lines.points[self.lines.offsets[line] as usize..];
        let origin = Vec3x8::splat(simd, self.origin);
        let direction = Vec3x8::splat(simd, self.direction);
        for at in segments.clone().step_by(LANES) {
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
            let meets = miss.dot(miss).simd_le(self.radius * self.radius)
                & distance.simd_ge(0.0)
                & distance.simd_le(self.reach());
            for lane in each_lane(meets.to_bitmask() & first_lanes(segments.end - at)) {
                let position = (start + leg * t).lane(lane);
                self.offer(MwLineHit {
                    line: line as i32,
                    point: (at + lane) as u32,
                    distance: distance[lane],
                    position,
                });
            }
        }
    }

    /// Ties go to the least line and point, so that the order of the tests does not matter.
    #[inline(never)]
    fn offer(&mut self, hit: MwLineHit) {
        let line = hit.line as usize;
        let showing = match self.judged {
            Some((judged, showing)) if judged == line => showing,
            _ => self.judged.insert((line, self.selector.showing(line))).1,
        };
        let best = match showing {
            Showing::Selected => &mut self.selected,
            Showing::Dimmed => &mut self.dimmed,
            Showing::Hidden => return,
        };
        if (hit.distance, hit.line, hit.point) < (best.distance, best.line, best.point) {
            *best = hit;
        }
    }
}
