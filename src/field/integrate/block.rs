//! The state of eight halves of lines, one in each lane, between steps.

use super::trial::{Flow, Trial};
use crate::field::lines::{Half, MwLineEnd, Sample};
use crate::field::sample::Hints;
use crate::simd::*;
use glam::Vec3;

/// The step at which a line first drops its moving anchor.
const FIRST_ANCHOR_STEP: f32 = 32.0;
/// A step that ends more than this many of its own lengths from an anchor cannot have closed on it.
const PASSING_REACH: f32 = 2.0;

/// A half of a line that waits for a lane.
#[derive(Clone, Copy)]
pub struct Start {
    /// Its place among all the halves.
    pub half: usize,
    pub seed: Sample,
    /// The direction to set off in, and 1 if that is with the flow or -1 if against it.
    pub direction: Vec3,
    pub sign: f32,
}

/// A point that a line has passed, and its direction there.
#[derive(Clone, Copy)]
pub struct Anchor<S: Simd> {
    pub position: Vec3x8<S>,
    pub direction: Vec3x8<S>,
}

/// Eight halves on their way.
#[derive(Clone, Copy)]
pub struct Block<S: Simd> {
    pub position: Vec3x8<S>,
    pub flow: Flow<S>,
    pub sign: f32x8<S>,
    pub next_step: f32x8<S>,
    pub length: f32x8<S>,
    pub time: f32x8<S>,
    pub steps: f32x8<S>,
    /// The seed, and an anchor that moves up each time that the steps double. As in Brent's cycle detection, the second
    /// finds a loop that the line only spirals into.
    pub anchors: [Anchor<S>; 2],
    pub next_anchor_step: f32x8<S>,
    pub halves: [usize; LANES],
    /// A bit for each lane that has a half.
    pub busy: u64,
    pub hints: Hints,
}

impl<S: Simd> Anchor<S> {
    /// Whether a step crosses the plane that is square to the line at the anchor, close to it and from behind.
    #[inline(always)]
    pub fn is_passed(&self, trial: &Trial<S>) -> mask32x8<S> {
        let before = trial.start - self.position;
        let after = trial.position - self.position;
        let crosses = before.dot(self.direction).simd_lt(0.0) & after.dot(self.direction).simd_ge(0.0);
        let reach = trial.step * PASSING_REACH;
        crosses & after.dot(after).simd_le(reach * reach)
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> [Vec3; 2] {
        [self.position.lane(lane).into(), self.direction.lane(lane).into()]
    }
}

impl<S: Simd> Block<S> {
    /// Idle lanes are sampled with the rest, so they too hold finite numbers.
    #[inline(always)]
    pub fn idle(simd: S, position: Vec3) -> Self {
        let zero = f32x8::splat(simd, 0.0);
        let position = Vec3x8::splat(simd, position);
        let direction = Vec3x8::splat(simd, Vec3::ZERO);
        Self {
            position,
            flow: Flow { direction, speed: zero, pace: zero, is_missing: mask32x8::splat(simd, false) },
            sign: zero,
            next_step: zero,
            length: zero,
            time: zero,
            steps: zero,
            anchors: [Anchor { position, direction }; 2],
            next_anchor_step: zero,
            halves: [0; LANES],
            busy: 0,
            hints: Hints::default(),
        }
    }

    #[inline(always)]
    pub fn begin(&mut self, lane: usize, start: &Start, step: f32) {
        for axis in 0..3 {
            self.position.0[axis][lane] = start.seed.position[axis];
            self.flow.direction.0[axis][lane] = start.direction[axis];
            for anchor in &mut self.anchors {
                anchor.position.0[axis][lane] = start.seed.position[axis];
                anchor.direction.0[axis][lane] = start.direction[axis];
            }
        }
        self.flow.pace[lane] = start.sign / start.seed.speed;
        self.sign[lane] = start.sign;
        self.next_step[lane] = step;
        self.length[lane] = 0.0;
        self.time[lane] = 0.0;
        self.steps[lane] = 0.0;
        self.next_anchor_step[lane] = FIRST_ANCHOR_STEP;
        self.halves[lane] = start.half;
        self.busy |= 1 << lane;
    }

    /// Takes the step in some lanes. The others get the trial's copy of their start: keeping their own would be compiled
    /// to masked stores, which are very slow on AMD processors before Zen 4.
    #[inline(always)]
    pub fn advance(&mut self, moves: mask32x8<S>, trial: &Trial<S>, time: f32x8<S>) {
        let zero = f32x8::splat(time.simd, 0.0);
        self.position = trial.position.or(moves, trial.start);
        self.flow.direction = trial.flow.direction.or(moves, trial.start_flow.direction);
        self.flow.pace = moves.select(trial.flow.pace, trial.start_flow.pace);
        self.time = moves.select(time, trial.start_time);
        self.length += moves.select(trial.step, zero);
        self.steps += moves.select(zero + 1.0, zero);

        let drops_anchor = moves & self.steps.simd_ge(self.next_anchor_step);
        if !drops_anchor.any_true() {
            return;
        }
        let anchor = &mut self.anchors[1];
        anchor.position = self.position.or(drops_anchor, anchor.position);
        anchor.direction = self.flow.direction.or(drops_anchor, anchor.direction);
        self.next_anchor_step = drops_anchor.select(self.steps * 2.0, self.next_anchor_step);
    }

    #[inline(always)]
    pub fn end(&mut self, lane: usize, end: MwLineEnd, halves: &mut [Half]) {
        halves[self.halves[lane]].end = end;
        self.busy &= !(1 << lane);
    }
}
