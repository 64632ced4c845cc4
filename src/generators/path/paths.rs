//! The paths that a caller gives: their checks, their profile, and the spine of each.

use super::grounded::{GroundScratch, Grounded};
use super::style::{MwPathStyle, MwProfile, MwProfilePoint};
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::openings::MwOpening;
use crate::extrude::{
    BEZIER_TOLERANCE, BendScratch, Curve, GivenPoints, HARD_TURN_DEGREES, LaneFinder, MeasuredPath, MwBezierKnot,
    MwFrameMode, Profile, SquareSections, SweepStyle, Sweeper, Tidying, Tolerance,
};
use crate::ground::Ground;
use crate::input::{self, Parts};
use crate::tolerance::LEAST_LENGTH;
use glam::{Vec2, Vec3};
use std::ops::Range;

/// The most degrees that a corner may turn and be shaded smoothly.
const GREATEST_SMOOTH_ANGLE: f32 = 60.0;
/// The part of `smoothing` that a curve's chords may use, and its twisted faces too. The two errors seldom peak in the
/// same place and direction, so each gets more than half.
const ERROR_SHARE: f32 = 0.65;
/// A spline with a knot whose unit up has less height than this turns over, and cannot be upright.
const LEAST_UPRIGHT: f32 = 0.1;

/// Paths to sweep. Each optional array is empty, or has an entry for each point.
#[derive(Clone, Copy, Default)]
pub struct Paths<'a> {
    /// The points of all the paths.
    pub points: &'a [[f32; 3]],
    /// Where each path starts, and the last one ends.
    pub offsets: &'a [u32],
    /// What multiplies the width and the height.
    pub sizes: &'a [[f32; 2]],
    /// Degrees that the profile turns, clockwise as seen from behind.
    pub rolls: &'a [f32],
    /// What multiplies the colour.
    pub colors: &'a [MwColor],
    /// What makes each path a Bézier spline.
    pub knots: &'a [MwBezierKnot],
    /// Empty, or for each path, non-zero if it is a loop. It overrules the style.
    pub loops: &'a [u32],
    /// The points of a custom profile.
    pub profile: &'a [MwProfilePoint],
    /// Doors, windows and battlements.
    pub openings: &'a [MwOpening],
    /// What the paths lie on. Their points' own heights then count for nothing.
    pub ground: Option<Ground<'a>>,
    /// The look.
    pub style: MwPathStyle,
}

/// The memory that paths reuse.
#[derive(Default)]
pub struct Scratch {
    pub(super) curve: Curve,
    pub(super) sweeper: Sweeper,
    pub(super) ground: GroundScratch,
    /// The path in which openings are being placed, or that is sampled once.
    pub(super) measured: MeasuredPath,
    /// For bending meshes along paths.
    pub bend: BendScratch,
    /// For finding lanes.
    pub lanes: LaneFinder,
}

impl<'a> Paths<'a> {
    pub(super) fn check(&self) -> Result<Parts<'a>> {
        self.style.check()?;
        self.given().check(self.offsets, self.loops)
    }

    fn given(&self) -> GivenPoints<'a> {
        let Self { points, sizes, rolls, colors, knots, .. } = *self;
        GivenPoints { points, sizes, rolls, colors, knots }
    }

    /// How the paths lie on their ground, if they have one. The profile must have been set.
    pub(super) fn grounded(&self, scratch: &mut Scratch) -> Result<Option<Grounded<'a>>> {
        let Some(ground) = &self.ground else { return Ok(None) };
        Ok(Some(Grounded::new(ground.checked()?, &self.style, &mut scratch.sweeper.profile, &mut scratch.ground)))
    }

    #[inline(never)]
    pub(super) fn sweep_style(&self) -> SweepStyle {
        let style = &self.style;
        let is_smoothed = style.smoothing > 0.0 && self.knots.is_empty();
        let smooth_angle = match style.smooth_angle {
            _ if is_smoothed => GREATEST_SMOOTH_ANGLE,
            // The steps of a spline are not corners.
            angle if !self.knots.is_empty() => angle.clamp(HARD_TURN_DEGREES, GREATEST_SMOOTH_ANGLE),
            angle => angle.min(GREATEST_SMOOTH_ANGLE),
        };
        let is_curved = is_smoothed || style.profile == MwProfile::Circle;
        SweepStyle {
            join: style.join,
            // The margin keeps a corner of just that angle hard, however it rounds.
            least_smooth_cosine: libm::cosf(smooth_angle.to_radians()) + 1e-4,
            has_landings: !is_smoothed,
            shared_width: style.shared_width,
            square_sections: if is_curved { SquareSections::Nowhere } else { SquareSections::AtSmoothCorners },
            tolerance: if style.smoothing > 0.0 {
                Tolerance::Absolute(style.smoothing * ERROR_SHARE)
            } else {
                Tolerance::Relative
            },
            has_caps: style.caps != 0,
            uv_size: Vec2::new(style.uv_width, style.uv_length),
        }
    }

    pub(super) fn set_profile(&self, profile: &mut Profile) -> Result {
        let style = &self.style;
        let size = Vec2::new(style.width, style.height);
        let offset = Vec2::from(style.offset);
        match style.profile {
            MwProfile::Box => {
                let lift = if style.centered == 0 { style.height / 2.0 } else { 0.0 };
                profile.set_box(offset + Vec2::Y * lift, size, style.turn_side_uvs == 0)
            }
            MwProfile::Ribbon => {
                profile.set([-0.5, 0.5].map(|x| (offset + Vec2::X * (x * style.width), false)).into_iter(), false)
            }
            MwProfile::Circle => profile.set_circle_at(offset, style.width, style.sides),
            MwProfile::Custom => {
                let placed = |point: &MwProfilePoint| Vec2::from(point.position) * size + offset;
                for (number, point) in self.profile.iter().enumerate() {
                    input::numbers(&placed(point).to_array().map(|value| ("its position", value)))
                        .map_err(|error| error.within("profile point", number))?;
                }
                let points = self.profile.iter().map(|point| (placed(point), point.smooth != 0));
                profile.set(points, style.closed_profile != 0)
            }
        }
    }

    /// Makes the sweeper's spine one path. Returns its length, which is zero if it has no two points that differ.
    pub(super) fn set_spine(&self, scratch: &mut Scratch, number: usize, range: Range<usize>) -> Result<f32> {
        let Scratch { curve, sweeper, .. } = scratch;
        let style = &self.style;
        let is_closed = self.loops.get(number).copied().unwrap_or(style.closed) != 0;
        let given = self.given().part(range);
        let knots = given.knots;
        given.begin_spine(&mut sweeper.spine, style.color, self.ground.is_some())?;

        let ups = || knots.iter().map(|knot| Vec3::from(knot.up).normalize_or_zero());
        let turns_over = ups().any(|up| up != Vec3::ZERO && up.y < LEAST_UPRIGHT);
        // A rail beside a road has to keep to the road's frame and landings. Any other pipe stays round on slopes.
        let is_rail = style.offset != [0.0; 2] || style.shared_width > 0.0;
        let must_follow = (style.profile == MwProfile::Circle && !is_rail) || turns_over;
        let mode = if must_follow { MwFrameMode::Follow } else { style.frame_mode };
        // What runs on a road or beside it has the same steps in its curves, so that no gap opens between the two.
        let (radius, size) = match sweeper.profile.radius() {
            radius if radius < style.shared_width => (style.shared_width / 2.0, style.shared_width),
            radius => (radius, sweeper.profile.size().max_element()),
        };
        let tidying = Tidying { keep_jitter: style.keep_jitter != 0, is_for_curve: style.smoothing > 0.0 };
        let mut is_curve = !knots.is_empty();
        let has_length = if !knots.is_empty() {
            let default = (size * BEZIER_TOLERANCE).max(LEAST_LENGTH);
            let tolerance = if style.smoothing > 0.0 { style.smoothing } else { default };
            curve.bezier(&mut sweeper.spine, knots, is_closed, radius, tolerance * ERROR_SHARE)?;
            sweeper.spine.finish(is_closed, mode)
        } else if !sweeper.spine.finish(is_closed, mode) || !sweeper.remove_wobble(&self.sweep_style(), tidying) {
            false
        } else if style.smoothing > 0.0 && sweeper.spine.entries.len() > 2 + usize::from(is_closed) {
            is_curve = true;
            curve.smooth(&mut sweeper.spine, radius, style.smoothing * ERROR_SHARE)?;
            sweeper.spine.finish(is_closed, mode)
        } else {
            true
        };
        if !has_length {
            return Ok(0.0);
        }

        let spine = &mut sweeper.spine;
        let height = sweeper.profile.size().y;
        // A curve bends into the vertical gradually, and so has to follow.
        let has_loops = spine.turns_over(size);
        let must_follow = has_loops
            || (height > 0.0 && spine.has_shaft(height) && (is_curve || !spine.stand_shafts(sweeper.profile.extent())));
        if must_follow {
            spine.follow();
        }
        if ups().any(|up| up != Vec3::ZERO) {
            spine.roll_towards(curve.knot_entries().iter().copied().zip(ups().cycle()));
        } else if has_loops {
            spine.level_loops();
        } else if must_follow {
            spine.roll_towards(spine.entries.clone().map(|entry| (entry, Vec3::Y)));
        }
        spine.spread_twist();
        if is_curve && !is_closed {
            spine.aim_ends(curve.end_directions());
        }
        Ok(spine.length())
    }
}
