//! What a line is laid on, and the stations that it gets there.

use crate::extrude::spine::Knot;
use crate::ground::{Clearance, Grade, HeightField};
use glam::{Vec2, Vec3Swizzles};

/// No station comes nearer to a corner than this many times its mitre's reach, so the corner has room for a landing.
pub(super) const CORNER_ROOM: f32 = 1.3;
/// Two points are told apart if they differ by this part of their coordinates.
pub(super) const RESOLUTION: f32 = 16.0 * f32::EPSILON;

/// How the base follows the ground.
#[derive(Clone, Copy)]
pub enum Course {
    /// Exactly, along the middle.
    Hugging,
    /// In level steps of about this length.
    Stepped(f32),
    /// Smoothly, and above the ground right across the profile.
    Raised(Grade),
    /// Smoothly, through cuttings and over banks.
    Balanced(Grade),
}

/// What a line is laid on, and how.
#[derive(Clone, Copy)]
pub struct Laying<'a> {
    /// The ground.
    pub field: HeightField<'a>,
    /// The lift, and the error that is allowed.
    pub clearance: Clearance,
    /// How the base follows it.
    pub course: Course,
    /// The least and greatest x of the profile.
    pub span: [f32; 2],
    /// Those of a profile that takes its course from another, whose `span` that is.
    pub foot_span: Option<[f32; 2]>,
    /// How far the foot goes below the lowest ground, or none if the profile has no foot.
    pub footing: Option<f32>,
}

/// One point of a line on the ground.
#[derive(Clone, Copy)]
pub struct Station {
    /// Its y is the base.
    pub knot: Knot,
    /// The height of the foot.
    pub foot: f32,
    /// The distance from the start, in plan.
    pub(super) run: f32,
    /// How far the mitre here reaches along each leg.
    pub(super) mitre: f32,
    /// The tangent of half the turn here, which is positive to the right. No more than a mitre can reach is counted.
    pub(super) turn: f32,
    /// Whether it is a point of the line itself, which must stay.
    pub(super) is_given: bool,
    /// Whether the stretch that leaves it is part of a hard corner.
    pub(super) is_landing: bool,
}

impl Station {
    pub(super) fn point(&self) -> Vec2 {
        self.knot.point.xz()
    }

    pub(super) fn towards(&self, other: &Self, t: f32) -> Self {
        Self {
            knot: self.knot.lerp(other.knot, t),
            foot: self.foot + (other.foot - self.foot) * t,
            run: self.run + (other.run - self.run) * t,
            mitre: 0.0,
            turn: 0.0,
            is_given: false,
            is_landing: false,
        }
    }

    pub(super) fn at_height(mut self, height: f32) -> Self {
        self.knot.point.y = height;
        self
    }
}

impl Laying<'_> {
    /// Whether the base may be well above the ground under it.
    pub fn runs_above_ground(&self) -> bool {
        !matches!(self.course, Course::Hugging)
    }

    /// How far to the right of the line the base takes its height from. That is under the middle of a profile that lies
    /// wholly to one side, such as a kerb, unless it is graded.
    pub(super) fn aside(&self) -> f32 {
        let [left, right] = self.span;
        let follows_ground = matches!(self.course, Course::Hugging | Course::Stepped(_));
        if follows_ground && left * right > 0.0 { left.midpoint(right) } else { 0.0 }
    }

    /// The furthest that the profile reaches to either side, at a size of one.
    pub(super) fn reach(&self) -> f32 {
        self.span[0].abs().max(self.span[1].abs())
    }
}
