//! One Runge-Kutta step of eight lines, stage by stage, with the estimate of its error.

use crate::simd::*;

/// The weight of k1 and of k4 in a step. The embedded third-order method puts k5 in the place of k4, so a step's end is
/// off by about this times k5 - k4.
pub const STAGE_WEIGHT: f32 = 1.0 / 6.0;
/// An arc that turns by a small angle sags from its chord by an eighth of that angle, as a share of its length.
const SAG_PER_TURN: f32 = 1.0 / 8.0;
/// The same, from the turn over the arc's first half.
const SAG_PER_HALF_TURN: f32 = 2.0 * SAG_PER_TURN;

/// The flow at eight points.
#[derive(Clone, Copy)]
pub struct Flow<S: Simd> {
    /// The direction of travel, which is zero where the flow is still or missing.
    pub direction: Vec3x8<S>,
    pub speed: f32x8<S>,
    /// One over the speed, negative upstream, and zero where the direction is.
    pub pace: f32x8<S>,
    pub is_missing: mask32x8<S>,
}

/// A step that a block is trying.
#[derive(Clone, Copy)]
pub struct Trial<S: Simd> {
    pub step: f32x8<S>,
    /// Where and when it starts. The flow there is k1.
    pub start: Vec3x8<S>,
    pub start_flow: Flow<S>,
    pub start_time: f32x8<S>,
    /// Where the latest stage sampled, and what it found.
    pub position: Vec3x8<S>,
    pub flow: Flow<S>,
    /// The weighted sums of the stages so far.
    pub directions: Vec3x8<S>,
    pub paces: f32x8<S>,
    /// The least cosine between k1 and a later stage. It is not above zero if the flow stops or turns back.
    pub least_cosine: f32x8<S>,
    pub meets_missing: mask32x8<S>,
    /// The square of how far the step strays from the true line, as a share of its length.
    pub stray_squared: f32x8<S>,
}

impl<S: Simd> Trial<S> {
    /// Chooses where a stage samples. Stages are numbered as their k is.
    #[inline(always)]
    pub fn aim(&mut self, stage: usize) {
        let from = self.start;
        self.position = match stage {
            2 | 3 => from + self.flow.direction * (self.step * 0.5),
            4 => from + self.flow.direction * self.step,
            _ => from + self.directions * (self.step * STAGE_WEIGHT),
        };
    }

    /// Takes in what a stage found.
    #[inline(always)]
    pub fn add(&mut self, stage: usize, flow: Flow<S>) {
        let first = self.start_flow.direction;
        if stage < 5 {
            let weight = if stage == 4 { 1.0 } else { 2.0 };
            self.directions = self.directions + flow.direction * weight;
            self.paces += flow.pace * weight;
        }
        // A step strays in two ways: its chord misses the arc, and its end misses the true line. The chord is judged at
        // the step's middle too, in case it bends both ways.
        let turn = flow.direction - first;
        if stage == 3 {
            self.stray_squared = turn.dot(turn) * (SAG_PER_HALF_TURN * SAG_PER_HALF_TURN);
        } else if stage == 5 {
            let error = flow.direction - self.flow.direction;
            let sag_squared = turn.dot(turn) * (SAG_PER_TURN * SAG_PER_TURN);
            let miss_squared = error.dot(error) * (STAGE_WEIGHT * STAGE_WEIGHT);
            self.stray_squared = self.stray_squared.max(sag_squared).max(miss_squared);
        }
        self.least_cosine = self.least_cosine.min(flow.direction.dot(first));
        self.meets_missing |= flow.is_missing;
        self.flow = flow;
    }
}
