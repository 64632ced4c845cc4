//! Removes wobble that is far smaller than the profile: the jitter of a hand or a GPS, or a halt on the way.
//!
//! A wide profile magnifies it, since the direction of a tiny leg swings the whole width. A leg *wobbles* if it is
//! tiny and ends at a hard turn, or if it is short and its two corners turn opposite ways. The stretch round such legs
//! is simplified by the Douglas-Peucker method. A clean curve turns one way, and is left alone however dense it is.

use super::knot::Knot;
use super::legs::{Spine, vector};
use crate::polyline::Simplifier;
use std::ops::Range;

/// A point moves by at most this part of the profile's span.
const WOBBLE: f32 = 1.0 / 50.0;
/// A zigzag wobbles if its lesser turn swings the profile's edge by more than this part of the leg.
const LEAST_SWING: f32 = 0.25;
/// The square of the change in a unit direction at a turn of 30 degrees.
const HARD_TURN_SQUARED: f32 = 0.268;
/// A point stays if dropping it would change its size by more than this part, or its roll by this many radians.
const ATTRIBUTE_ERROR: f32 = 0.02;
/// Or a channel of its colour by more than this.
const COLOR_ERROR: u8 = 8;

/// The memory for removing wobble.
#[derive(Default)]
pub struct WobbleFilter {
    simplifier: Simplifier,
    points: Vec<[f32; 3]>,
    is_kept: Vec<bool>,
}

impl WobbleFilter {
    /// Removes the wobble for a profile that is `span` across, and measures the spine again if that changed it.
    /// Returns whether it still has a length.
    pub fn apply(&mut self, spine: &mut Spine, span: f32) -> bool {
        if spine.shortest_run >= span * spine.greatest_size / 2.0 {
            return true;
        }
        self.is_kept.clear();
        let mut stretch: Option<Range<usize>> = None;
        let mut stretch_span = 0.0_f32;
        for leg in spine.entries.start..spine.last() {
            let local_span = span * spine.sizes[0][leg].max(spine.sizes[0][leg + 1]);
            if !wobbles(spine, leg, local_span) {
                continue;
            }
            // A stretch takes in the corners at both ends of its legs, and runs on to wobble that is near.
            let end = (leg + 2).min(spine.last());
            match &mut stretch {
                Some(near) if spine.distances[leg] - spine.distances[near.end] < local_span => {
                    near.end = end;
                    stretch_span = stretch_span.min(local_span);
                }
                _ => {
                    let start = (leg - 1).max(spine.entries.start);
                    if let Some(finished) = stretch.replace(start..end) {
                        self.simplify(spine, finished, stretch_span * WOBBLE);
                    }
                    stretch_span = local_span;
                }
            }
        }
        let Some(finished) = stretch else { return true };
        self.simplify(spine, finished, stretch_span * WOBBLE);

        let mut count = 0;
        for entry in spine.entries.clone().filter(|&entry| self.is_kept[entry]) {
            count += 1;
            spine.set_knot(count, spine.knot(entry));
        }
        spine.resize(count);
        spine.finish(spine.is_closed, spine.mode)
    }

    /// Marks the points that can go from between the first and the last point of some legs.
    fn simplify(&mut self, spine: &mut Spine, legs: Range<usize>, tolerance: f32) {
        self.is_kept.resize(spine.entries.end, true);
        self.points.clear();
        self.points.extend((legs.start..=legs.end).map(|entry| spine.point(entry).to_array()));
        for pair in self.simplifier.keep(&self.points, tolerance).windows(2) {
            let mut from = legs.start + pair[0];
            let to = legs.start + pair[1];
            // A line that is all wobble must not vanish.
            if legs.len() + 1 == spine.entries.len() && spine.knot(from).repeats(spine.point(to)) {
                continue;
            }
            for entry in from + 1..to {
                let fraction =
                    (spine.distances[entry] - spine.distances[from]) / (spine.distances[to] - spine.distances[from]);
                let implied = spine.knot(from).lerp(spine.knot(to), fraction);
                if looks_alike(spine.knot(entry), implied) {
                    self.is_kept[entry] = false;
                } else {
                    // The point carries a change of size, roll or colour. It stays, but moves onto the straight line.
                    spine.set_knot(entry, Knot { point: implied.point, ..spine.knot(entry) });
                    from = entry;
                }
            }
        }
    }
}

#[inline(always)]
fn wobbles(spine: &Spine, leg: usize, span: f32) -> bool {
    let run = spine.runs[leg];
    // A vertical leg is a step, not a wobble.
    if run >= span / 2.0 || run == 0.0 {
        return false;
    }
    let forward = vector(&spine.forward, leg);
    let first_turn = forward - vector(&spine.forward, leg - 1);
    let second_turn = vector(&spine.forward, leg + 1) - forward;
    let squares = [first_turn.length_squared(), second_turn.length_squared()];
    let is_stray = run < span * WOBBLE && squares[0].max(squares[1]) > HARD_TURN_SQUARED;
    let swing = squares[0].min(squares[1]).sqrt() * span / 2.0;
    is_stray || (first_turn.dot(second_turn) < 0.0 && swing > LEAST_SWING * run)
}

fn looks_alike(knot: Knot, other: Knot) -> bool {
    let channels = |knot: Knot| [knot.color.r, knot.color.g, knot.color.b, knot.color.a];
    (knot.size - other.size).abs().cmple(knot.size * ATTRIBUTE_ERROR).all()
        && (knot.roll - other.roll).abs() <= ATTRIBUTE_ERROR
        && channels(knot).into_iter().zip(channels(other)).all(|(a, b)| a.abs_diff(b) <= COLOR_ERROR)
}
