//! The geometry of one corner: its mitre, and the join that replaces a mitre.

use crate::simd::*;
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// How the outer side of a corner is closed.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwJoin {
    /// The edges run on until they meet, but are cut off at 4 times the offset.
    Miter = 0,
    /// A straight cut between the ends of the edges.
    Bevel = 1,
    /// An arc, in steps of 11.25 degrees.
    Round = 2,
}

/// The longest mitre, in offsets.
const MITER_LIMIT: f32 = 4.0;
/// The cosine and sine of one step of an arc. A step strays from the circle by 0.5 % of the radius.
pub(crate) const ARC_STEP: Vec2 = Vec2::new(0.980_785_25, 0.195_090_32);

impl MwJoin {
    /// A corner whose cosine is at least this needs nothing but its mitre.
    #[inline(always)]
    pub fn least_plain_cosine(self) -> f32 {
        match self {
            Self::Miter => 2.0 / (MITER_LIMIT * MITER_LIMIT) - 1.0,
            Self::Bevel => 0.999_99,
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
        let sum = before + after;
        // Half of this is 1 + cosine, without the cancellation that a thin spike would suffer.
        let (square, sine) = (sum.dot(sum), before.cross(after));
        let scale = 2.0 / square;
        Self { miter: VecNx8([sum.0[1], -sum.0[0]]) * scale, retreat: -sine * scale, cosine: square * 0.5 - 1.0, sine }
    }

    /// Which corners need no join, on a line that reaches so far to its left and right.
    #[inline(always)]
    pub fn need_no_join(self, join: MwJoin, [left, right]: [f32; 2]) -> mask32x8<S> {
        let simd = self.sine.simd;
        let outer_reach = self.sine.simd_lt(0.0).select(f32x8::splat(simd, left), f32x8::splat(simd, right));
        self.cosine.simd_ge(join.least_plain_cosine()) | (outer_reach.simd_eq(0.0) & self.cosine.simd_gt(-0.999_99))
    }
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
        let sum = self.before + self.after;
        -sum.perp() * (2.0 / sum.length_squared())
    }

    /// Visits the corners of the join in order, as moves to the right: a point of the join is the corner plus the
    /// signed offset times the move. The first lies on the arriving edge and the last on the leaving one.
    pub fn join(self, join: MwJoin, mut visit: impl FnMut(Vec2)) {
        let (first, last, side) = (-self.before.perp(), -self.after.perp(), self.outer_side());
        match join {
            _ if self.is_plain(join) => visit(self.miter()),
            MwJoin::Miter => {
                let (cosine, sine) = ((first + last).length() / 2.0, (first - last).length() / 2.0);
                let reach = side * (MITER_LIMIT - cosine) / sine;
                visit(first + self.before * reach);
                visit(last - self.after * reach);
            }
            MwJoin::Bevel => [first, last].into_iter().for_each(visit),
            MwJoin::Round => {
                let mut spoke = first;
                visit(first);
                // The margin keeps a right angle from ending in a step of no length.
                while spoke.dot(last) < ARC_STEP.x - 1e-4 {
                    spoke = (ARC_STEP * Vec2::new(1.0, side)).rotate(spoke);
                    visit(spoke);
                }
                visit(last);
            }
        }
    }
}
