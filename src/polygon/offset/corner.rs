//! The geometry of one corner: its mitre, and the join that replaces a mitre.
//!
//! ```text
//!   before  ------>o            The mitre `m` moves the corner one unit to the right of both legs, so
//!                .'|            m . right(before) = m . right(after) = 1. With s = before + after,
//!   - - - - - - m  | after
//!               :  v                m = right(s) * 2 / |s|^2
//! ```

use crate::simd::*;
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Div, Mul, Neg};

/// How the outer side of a corner is closed.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::NoUninit, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwJoin {
    /// The edges run on until they meet, but are cut off at 4 times the offset.
    #[default]
    Miter = 0,
    /// A straight cut between the ends of the edges.
    Bevel = 1,
    /// An arc, in steps of 11.25 degrees.
    Round = 2,
}

/// The longest mitre, in offsets.
pub(crate) const MITER_LIMIT: f32 = 4.0;
/// The cosine and sine of one step of an arc. A step strays from the circle by 0.5 % of the radius.
pub(crate) const ARC_STEP: Vec2 = Vec2::new(0.980_785_25, 0.195_090_32);
/// Slack in the cosine of an arc's last step, which keeps a right angle from ending in a step of no length.
const ARC_SLACK: f32 = 1e-4;
/// The cosine of a quarter of a degree. The bevel of a smaller turn is too short to see.
const STRAIGHT_COSINE: f32 = 0.999_99;
/// Past this cosine a line all but reverses, and its mitre of over 400 offsets is mostly rounding error.
pub(crate) const REVERSAL_COSINE: f32 = -STRAIGHT_COSINE;

/// A mitre and the terms that it is made of, for one corner or for eight.
struct Miter<T> {
    vector: [T; 2],
    /// The squared length of the sum of the directions. Half of it is 1 + cosine, without the cancellation that a
    /// thin spike would suffer.
    square: T,
    /// 1 / (1 + cosine).
    scale: T,
}

impl<T: Copy + Add<Output = T> + Mul<Output = T> + Neg<Output = T>> Miter<T>
where
    f32: Div<T, Output = T>,
{
    #[inline(always)]
    fn between(before: [T; 2], after: [T; 2]) -> Self {
        let x = before[0] + after[0];
        let y = before[1] + after[1];
        let square = x * x + y * y;
        let scale = 2.0_f32 / square;
        Self { vector: [y * scale, -x * scale], square, scale }
    }
}

impl MwJoin {
    /// A corner whose cosine is at least this needs nothing but its mitre.
    #[inline(always)]
    pub fn least_plain_cosine(self) -> f32 {
        match self {
            Self::Miter => 2.0 / (MITER_LIMIT * MITER_LIMIT) - 1.0,
            Self::Bevel => STRAIGHT_COSINE,
            Self::Round => ARC_STEP.x,
        }
    }
}

/// Eight straight pieces of a line.
#[derive(Clone, Copy)]
pub struct Legs<S: Simd> {
    /// Their unit directions.
    pub direction: Vec2x8<S>,
    /// Their lengths.
    pub length: f32x8<S>,
}

impl<S: Simd> Legs<S> {
    /// The legs between distinct points.
    #[inline(always)]
    pub fn between(from: Vec2x8<S>, to: Vec2x8<S>) -> Self {
        let length = (to - from).dot(to - from).sqrt();
        Self { direction: (to - from) * (1.0 / length), length }
    }
}

/// Eight corners.
#[derive(Clone, Copy)]
pub struct Corners<S: Simd> {
    /// The move that takes the corner one unit to the right of both legs. Not finite at a full reversal.
    pub miter: Vec2x8<S>,
    /// How much the mitre takes from each of its edges, for each unit of offset.
    pub retreat: f32x8<S>,
    /// The cosine of the turn.
    pub cosine: f32x8<S>,
    /// The sine of the turn, positive to the left.
    pub sine: f32x8<S>,
}

impl<S: Simd> Corners<S> {
    /// The corners between unit directions.
    #[inline(always)]
    pub fn between(before: Vec2x8<S>, after: Vec2x8<S>) -> Self {
        let Miter { vector, square, scale } = Miter::<f32x8<S>>::between(before.0, after.0);
        let sine = before.cross(after);
        Self { miter: VecNx8(vector), retreat: -sine * scale, cosine: square * 0.5 - 1.0, sine }
    }

    /// The mitres on the left of the line, cut off as [`Turn::join`] cuts them, from the directions that made the corners.
    #[inline(always)]
    pub fn clipped_on_left(self, before: Vec2x8<S>, after: Vec2x8<S>) -> ClippedMiters<S> {
        let is_clipped = self.cosine.simd_lt(MwJoin::Miter.least_plain_cosine()) & self.sine.simd_lt(0.0);
        let half_cosine = (self.cosine * 0.5 + 0.5).sqrt();
        let half_sine = (self.cosine * -0.5 + 0.5).sqrt();
        let reach = (-half_cosine + MITER_LIMIT) / half_sine;
        let first = VecNx8([before.0[1], -before.0[0]]) - before * reach;
        let last = VecNx8([after.0[1], -after.0[0]]) + after * reach;
        ClippedMiters {
            moves: [first.or(is_clipped, self.miter), last.or(is_clipped, self.miter)],
            retreat: is_clipped.select(reach, self.retreat),
        }
    }

    /// Which corners need no join, on a line that reaches so far to its left and right.
    #[inline(always)]
    pub fn need_no_join(self, join: MwJoin, [left, right]: [f32; 2]) -> mask32x8<S> {
        let simd = self.sine.simd;
        let outer_reach = self.sine.simd_lt(0.0).select(f32x8::splat(simd, left), f32x8::splat(simd, right));
        let has_no_outer_side = outer_reach.simd_eq(0.0) & self.cosine.simd_gt(REVERSAL_COSINE);
        self.cosine.simd_ge(join.least_plain_cosine()) | has_no_outer_side
    }
}

/// Eight mitres, of which the longest are cut off.
#[derive(Clone, Copy)]
pub struct ClippedMiters<S: Simd> {
    /// The moves to the end of the arriving edge and to the start of the leaving one. They are equal at a whole mitre.
    pub moves: [Vec2x8<S>; 2],
    /// How much each takes from its edges, for each unit of offset.
    pub retreat: f32x8<S>,
}

/// One corner, between unit directions.
#[derive(Clone, Copy)]
pub struct Turn {
    /// The direction that arrives.
    pub before: Vec2,
    /// The direction that leaves.
    pub after: Vec2,
}

impl Turn {
    /// 1 if the outer side is the right, and -1 if it is the left.
    pub fn outer_side(self) -> f32 {
        if self.before.perp_dot(self.after) < 0.0 { -1.0 } else { 1.0 }
    }

    /// Whether the corner needs nothing but its mitre.
    pub fn is_plain(self, join: MwJoin) -> bool {
        self.before.dot(self.after) >= join.least_plain_cosine()
    }

    /// The move that takes the corner one unit to the right of both legs.
    pub fn miter(self) -> Vec2 {
        Miter::<f32>::between(self.before.into(), self.after.into()).vector.into()
    }

    /// Visits the corners of the join in order, as moves to the right: a point of the join is the corner plus the
    /// signed offset times the move. The first lies on the arriving edge and the last on the leaving one.
    pub fn join(self, join: MwJoin, mut visit: impl FnMut(Vec2)) {
        let first = -self.before.perp();
        let last = -self.after.perp();
        let side = self.outer_side();
        match join {
            _ if self.is_plain(join) => visit(self.miter()),
            MwJoin::Miter => {
                // Each edge runs on until it is `MITER_LIMIT` along the bisector. These are of half the turn.
                let cosine = (first + last).length() / 2.0;
                let sine = (first - last).length() / 2.0;
                let reach = side * (MITER_LIMIT - cosine) / sine;
                visit(first + self.before * reach);
                visit(last - self.after * reach);
            }
            MwJoin::Bevel => [first, last].into_iter().for_each(visit),
            MwJoin::Round => {
                let mut spoke = first;
                visit(first);
                while spoke.dot(last) < ARC_STEP.x - ARC_SLACK {
                    spoke = (ARC_STEP * Vec2::new(1.0, side)).rotate(spoke);
                    visit(spoke);
                }
                visit(last);
            }
        }
    }
}
