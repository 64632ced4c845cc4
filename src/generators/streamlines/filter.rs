//! Volumes that lines must pass through, or keep out of.

use crate::error::Result;
use crate::input;
use crate::simd::*;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// The shape of a volume that selects lines.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwLineFilter {
    /// None.
    #[default]
    None = 0,
    /// A sphere whose diameter is the first of the size.
    Sphere = 1,
    /// A box along the axes.
    Box = 2,
}

/// What a volume asks of a line.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MwFilterRule {
    /// To pass through it.
    #[default]
    Include = 0,
    /// To keep out of it.
    Exclude = 1,
    /// To pass through at least one of the volumes that have this rule.
    IncludeAny = 2,
}

/// A volume that selects lines.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwFilterVolume {
    /// With none, the volume is ignored.
    pub shape: MwLineFilter,
    /// What it asks of a line.
    pub rule: MwFilterRule,
    /// The middle.
    pub center: [f32; 3],
    /// The full size.
    pub size: [f32; 3],
}

impl MwFilterVolume {
    pub(super) fn check(&self) -> Result {
        input::numbers(&self.center.map(|coordinate| ("center", coordinate)))?;
        input::lengths(&self.size.map(|size| ("size", size)))
    }

    /// Whether any segment of a line meets the volume. One with an end that is not finite does not.
    #[inline(always)]
    fn meets<S: Simd>(&self, simd: S, points: &[[f32; 3]]) -> bool {
        let center = Vec3x8::splat(simd, self.center);
        let half = Vec3x8::splat(simd, self.size) * 0.5;
        let segments = points.len() - 1;
        for at in (0..segments).step_by(LANES) {
            let from = Vec3x8::from_interleaved(simd, &padded(points, at)) - center;
            let to = Vec3x8::from_interleaved(simd, &padded(points, at + 1)) - center;
            let leg = to - from;
            let meets = if self.shape == MwLineFilter::Sphere {
                let t = -from.dot(leg) / leg.dot(leg);
                let nearest = from + leg * t.simd_gt(0.0).select(t.min(1.0), f32x8::splat(simd, 0.0));
                nearest.dot(nearest).simd_le(half.0[0] * half.0[0])
            } else {
                meet_box((from + to) * 0.5, leg * 0.5, half)
            };
            if (meets & leg.dot(leg).is_finite()).to_bitmask() & first_lanes(segments - at) != 0 {
                return true;
            }
        }
        false
    }
}

/// Whether a line of two or more points does what every volume asks.
pub(super) fn passes(volumes: impl Iterator<Item = MwFilterVolume>, points: &[[f32; 3]]) -> bool {
    let mut meets_any = None;
    for volume in volumes.filter(|volume| volume.shape != MwLineFilter::None) {
        let meets = || crate::dispatch!(simd => volume.meets(simd, points));
        match volume.rule {
            MwFilterRule::Include if !meets() => return false,
            MwFilterRule::Exclude if meets() => return false,
            MwFilterRule::IncludeAny if meets_any != Some(true) => meets_any = Some(meets()),
            _ => {}
        }
    }
    meets_any != Some(false)
}

/// Whether segments meet a box round the origin, by the separating axis test. The axes to try are the box's own, and
/// their cross products with the segment. `reach` runs from a segment's middle to its end.
#[inline(always)]
fn meet_box<S: Simd>(middle: Vec3x8<S>, reach: Vec3x8<S>, VecNx8(half): Vec3x8<S>) -> mask32x8<S> {
    let VecNx8(moment) = middle.cross(reach);
    let mut meets = mask32x8::splat(half[0].simd, true);
    for [axis, next, last] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
        let along_axis = middle.0[axis].abs().simd_le(half[axis] + reach.0[axis].abs());
        let across = moment[axis].abs().simd_le(half[next] * reach.0[last].abs() + half[last] * reach.0[next].abs());
        meets = meets & along_axis & across;
    }
    meets
}
