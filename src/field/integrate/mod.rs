//! Follows the flow from many seeds at once, by the classical fourth-order Runge-Kutta method.
//!
//! The field is scaled to unit length, so a step is a distance along the line. Time is integrated beside it, from
//! one over the speed. A step of length h samples the direction four times, and the last is the next step's first:
//!
//! ```text
//!  p           p + h/2 k1     p + h/2 k2     p + h k3      q = p + h/6 (k1 + 2 k2 + 2 k3 + k4)
//!  k1 (known)  k2             k3             k4            k5
//! ```
//!
//! Each SIMD lane follows one half of a line, and takes the next half that waits when its own ends. Several blocks of
//! lanes go through each stage together, so that one's arithmetic fills the time that another waits for memory.
//!
//! Invariant: nothing passes between lanes. So a line has the same bytes whichever lines are traced beside it.
#![allow(clippy::needless_range_loop, reason = "`zip` is not always inlined into a kernel")]

mod block;
mod ending;
mod trial;

pub use block::Start;

use super::grid::Field;
use super::lines::{Half, Halves, MwLineEnd, Sample};
use super::sample::{BlendedRows, Cells, Hints, Sampler};
use super::style::{MwTraceDirection, MwTraceStyle};
use crate::limits::MW_MAX_MAGNITUDE;
use crate::simd::*;
use crate::tolerance::LEAST_DIVISOR;
use block::Block;
use ending::Limits;
use glam::Vec3;
use trial::{Flow, STAGE_WEIGHT, Trial};

/// What the flow is multiplied by to give the direction of travel.
const UPSTREAM: f32 = -1.0;
const DOWNSTREAM: f32 = 1.0;
/// The blocks of lanes that run abreast.
const BLOCKS: usize = 2;
/// The cell that lies this many steps ahead, where the next step ends, is asked for during this one.
const LOOKAHEAD: f32 = 2.0;
/// The shortest adaptive step, as a share of the longest. Such a step is taken whatever its error.
const SHORTEST_STEP: f32 = 1.0 / 256.0;
/// An adaptive line creeps up to still or missing flow until its step is this share of the longest.
const SHORTEST_APPROACH: f32 = 1.0 / 16.0;
/// The next step aims this far under the tolerance, so that few are refused.
const SAFETY: f32 = 0.85;
/// The least and the most that one step's length is multiplied by to give the next.
const MOST_SHRINKING: f32 = 0.25;
const MOST_GROWTH: f32 = 2.0;
/// A last step may be this many times too long, where rounding would otherwise leave a sliver after it.
const LAST_STEP_STRETCH: f32 = 1.01;
/// A seed this share of the field's diagonal outside it was meant to be on its boundary.
const BOUNDARY_SLACK: f32 = 1e-6;
/// Lines are tested for crowding once in this many steps. The caller trims them exactly.
const CROWDING_PERIOD: u32 = 6;

/// A field and a fitted style.
pub struct Integrator<'a> {
    pub sampler: Sampler<'a>,
    limits: Limits,
    flat_axis: Option<usize>,
}

impl<'a> Integrator<'a> {
    pub fn new(field: Field<'a>, style: MwTraceStyle) -> Self {
        let [min, max] = field.bounds();
        Self { sampler: Sampler::new(field), limits: Limits { style, min, max }, flat_axis: field.flat_axis() }
    }

    /// The seed within the field, and on its plane if it is 2D. `None` if it is outside.
    pub fn place(&self, seed: Vec3) -> Option<Vec3> {
        let inside = seed.clamp(self.limits.min, self.limits.max);
        let mut gap = seed - inside;
        if let Some(axis) = self.flat_axis {
            gap[axis] = 0.0;
        }
        (gap.abs().max_element() <= BOUNDARY_SLACK * self.limits.min.distance(self.limits.max)).then_some(inside)
    }

    /// Traces a line from each seed into `lines`, which grows to hold them. A line ends soon after `is_crowded` holds.
    pub fn run(
        &self,
        seeds: &[[f32; 3]],
        starts: &mut Vec<Start>,
        lines: &mut Vec<Halves>,
        is_crowded: Option<&dyn Fn(Vec3) -> bool>,
    ) {
        if lines.len() < seeds.len() {
            lines.resize_with(seeds.len(), Halves::default);
        }
        let halves = lines.as_flattened_mut();
        crate::dispatch!(simd => {
            self.find_starts(simd, seeds, starts, halves);
            self.follow(simd, starts, halves, is_crowded);
        });
    }

    /// Whether the style asks for the halves that run upstream, or downstream.
    fn is_traced(&self, sign: f32) -> bool {
        match self.limits.style.direction {
            MwTraceDirection::Both => true,
            MwTraceDirection::Forward => sign == DOWNSTREAM,
            MwTraceDirection::Backward => sign == UPSTREAM,
        }
    }

    /// Samples the flow at each seed, and lists the halves that can set off.
    #[inline(always)]
    fn find_starts<S: Simd>(&self, simd: S, seeds: &[[f32; 3]], starts: &mut Vec<Start>, halves: &mut [Half]) {
        starts.clear();
        let mut hints = Hints::default();
        let mut blended = BlendedRows::default();
        for at in (0..seeds.len()).step_by(LANES) {
            let placed = padded(seeds, at).map(|seed| self.place(seed.into()));
            let positions = placed.map(|seed| seed.unwrap_or(self.limits.min).to_array());
            let cells = self.sampler.locate(simd, Vec3x8::from_interleaved(simd, &positions), &mut hints);
            self.sampler.gather(simd, &cells, &mut blended);
            let flow = self.flow(simd, &cells, &blended, f32x8::splat(simd, 1.0));

            for lane in 0..LANES.min(seeds.len() - at) {
                let seed = Sample { position: positions[lane], speed: flow.speed[lane], time: 0.0 };
                let direction = Vec3::from(flow.direction.lane(lane));
                for (way, sign) in [UPSTREAM, DOWNSTREAM].into_iter().enumerate() {
                    let number = 2 * (at + lane) + way;
                    let half = &mut halves[number];
                    half.samples.clear();
                    half.end = if placed[lane].is_none() {
                        MwLineEnd::Outside
                    } else if flow.is_missing.test(lane) {
                        MwLineEnd::Missing
                    } else if direction == Vec3::ZERO {
                        MwLineEnd::Still
                    } else {
                        half.samples.push(seed);
                        if self.is_traced(sign) {
                            starts.push(Start { half: number, seed, direction: direction * sign, sign });
                        }
                        MwLineEnd::Seed
                    };
                }
            }
        }
    }

    #[inline(always)]
    fn flow<S: Simd>(&self, simd: S, cells: &Cells, blended: &BlendedRows, sign: f32x8<S>) -> Flow<S> {
        let vector = self.sampler.components(simd, cells, blended);
        let squared = vector.dot(vector);
        // A fill value such as 1e36 counts as missing, as NaN does.
        let is_known = squared.simd_le(MW_MAX_MAGNITUDE * MW_MAX_MAGNITUDE);
        // A square among the denormal floats has too few bits to give a direction.
        let still_speed = self.limits.style.still_speed;
        let moves = is_known & squared.simd_gt(f32::MIN_POSITIVE.max(still_speed * still_speed));
        let speed = squared.sqrt();
        let pace = moves.select(sign / speed, f32x8::splat(simd, 0.0));
        let direction = (vector * pace).or(moves, Vec3x8::splat(simd, Vec3::ZERO));
        Flow { direction, speed, pace, is_missing: !is_known }
    }

    #[inline(always)]
    fn follow<S: Simd>(
        &self,
        simd: S,
        starts: &[Start],
        halves: &mut [Half],
        is_crowded: Option<&dyn Fn(Vec3) -> bool>,
    ) {
        let mut waiting = starts.iter();
        let mut blocks = [Block::idle(simd, self.limits.min); BLOCKS];
        let mut trials = [self.begin_trial(&blocks[0]); BLOCKS];
        let mut cells = [Cells::default(); BLOCKS];
        let mut cells_ahead = cells;
        let mut blended = [BlendedRows::default(); BLOCKS];
        let mut round = 0_u32;
        loop {
            // 1. Fill the idle lanes. Blocks after the last busy one are skipped.
            let mut used = 0;
            for at in 0..BLOCKS {
                let block = &mut blocks[at];
                while block.busy != first_lanes(LANES)
                    && let Some(start) = waiting.next()
                {
                    block.begin(block.busy.trailing_ones() as usize, start, self.limits.style.step);
                }
                if block.busy != 0 {
                    used = at + 1;
                }
            }
            if used == 0 {
                return;
            }

            // 2. Try a step in every lane.
            for at in 0..used {
                trials[at] = self.begin_trial(&blocks[at]);
                if self.sampler.is_large() {
                    let ahead = trials[at].start + trials[at].start_flow.direction * (trials[at].step * LOOKAHEAD);
                    cells_ahead[at] = self.sampler.locate(simd, ahead, &mut { blocks[at].hints });
                }
            }
            for stage in 2..=5 {
                for at in 0..used {
                    trials[at].aim(stage);
                    cells[at] = self.sampler.locate(simd, trials[at].position, &mut blocks[at].hints);
                }
                for at in 0..used {
                    self.sampler.gather(simd, &cells[at], &mut blended[at]);
                }
                for at in 0..used {
                    // Asking for all four rows at once would fill the processor's queue of misses, and stall it.
                    if self.sampler.is_large() {
                        self.sampler.prefetch(&cells_ahead[at], stage - 2);
                    }
                    trials[at].add(stage, self.flow(simd, &cells[at], &blended[at], blocks[at].sign));
                }
            }

            // 3. Take it, shorten it, or end the line.
            round = round.wrapping_add(1);
            for at in 0..used {
                self.settle(simd, &mut blocks[at], &trials[at], halves);
                if let Some(is_crowded) = is_crowded.filter(|_| round.is_multiple_of(CROWDING_PERIOD)) {
                    let block = &mut blocks[at];
                    for lane in each_lane(block.busy) {
                        if is_crowded(block.position.lane(lane).into()) {
                            block.end(lane, MwLineEnd::Crowded, halves);
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn begin_trial<S: Simd>(&self, block: &Block<S>) -> Trial<S> {
        let simd = block.length.simd;
        let left = f32x8::splat(simd, self.limits.style.length) - block.length;
        Trial {
            step: left.simd_le(block.next_step * LAST_STEP_STRETCH).select(left, block.next_step),
            start: block.position,
            start_flow: block.flow,
            start_time: block.time,
            position: block.position,
            flow: block.flow,
            directions: block.flow.direction,
            paces: block.flow.pace,
            least_cosine: f32x8::splat(simd, 1.0),
            meets_missing: mask32x8::splat(simd, false),
            stray_squared: f32x8::splat(simd, 0.0),
        }
    }

    /// Judges a block's trial, and moves the lanes whose step is good.
    #[inline(always)]
    fn settle<S: Simd>(&self, simd: S, block: &mut Block<S>, trial: &Trial<S>, halves: &mut [Half]) {
        let MwTraceStyle { step: longest, tolerance, .. } = self.limits.style;
        let is_blocked = trial.least_cosine.simd_le(0.0);
        let stray = trial.stray_squared.sqrt() * trial.step;

        // 1. Choose the next step. The stray grows as the square of the step.
        let mut is_refused = mask32x8::splat(simd, false);
        if tolerance > 0.0 {
            let allowed = f32x8::splat(simd, tolerance * longest);
            let factor = ((allowed / stray.max(LEAST_DIVISOR)).sqrt() * SAFETY).max(MOST_SHRINKING).min(MOST_GROWTH);
            let factor = is_blocked.select(f32x8::splat(simd, MOST_SHRINKING), factor);
            let can_approach = trial.step.simd_gt(SHORTEST_APPROACH * longest);
            let can_shorten = trial.step.simd_gt(SHORTEST_STEP * LAST_STEP_STRETCH * longest);
            is_refused = (is_blocked & can_approach) | (!is_blocked & stray.simd_gt(allowed) & can_shorten);
            block.next_step = (trial.step * factor).max(SHORTEST_STEP * longest).min(longest);
        }
        let moves = !(is_blocked | is_refused) & mask32x8::from_bitmask(simd, block.busy);
        for lane in each_lane((is_blocked & !is_refused).to_bitmask() & block.busy) {
            let end = if trial.meets_missing.test(lane) { MwLineEnd::Missing } else { MwLineEnd::Still };
            block.end(lane, end, halves);
        }

        // 2. Note the lanes that may end within this step or after it.
        let VecNx8([x, y, z]) = trial.position;
        let is_outside = (x.simd_lt(self.limits.min.x) | x.simd_gt(self.limits.max.x))
            | (y.simd_lt(self.limits.min.y) | y.simd_gt(self.limits.max.y))
            | (z.simd_lt(self.limits.min.z) | z.simd_gt(self.limits.max.z));
        let is_long = trial.step.simd_ge(f32x8::splat(simd, self.limits.style.length) - block.length);
        let mut may_end = is_outside | is_long | block.steps.simd_ge((self.limits.style.max_steps - 1) as f32);
        if self.limits.style.close_loops != 0 {
            may_end |= block.anchors[0].is_passed(trial);
            may_end |= block.anchors[1].is_passed(trial);
        }

        // 3. Record the new points.
        let time =
            (trial.start_time + trial.paces * trial.step * STAGE_WEIGHT).max(-MW_MAX_MAGNITUDE).min(MW_MAX_MAGNITUDE);
        let [x, y, z] = [x.to_array(), y.to_array(), z.to_array()];
        let [speeds, times] = [trial.flow.speed.to_array(), time.to_array()];
        for lane in each_lane(moves.to_bitmask()) {
            let sample = Sample { position: [x[lane], y[lane], z[lane]], speed: speeds[lane], time: times[lane] };
            halves[block.halves[lane]].samples.push(sample);
        }
        for lane in each_lane((moves & may_end).to_bitmask()) {
            let anchors = [block.anchors[0].lane(lane), block.anchors[1].lane(lane)];
            let samples = &mut halves[block.halves[lane]].samples;
            if let Some(end) = self.limits.find_end(samples, anchors, stray[lane], is_long.test(lane)) {
                block.end(lane, end, halves);
            }
        }
        block.advance(moves, trial, time);
    }
}
