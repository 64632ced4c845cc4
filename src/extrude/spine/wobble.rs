//! Removes wobble that is far smaller than the profile: the jitter of a hand or a GPS, or a halt on the way.
//!
//! A wide profile magnifies it, since the direction of a tiny leg swings the whole width. A leg *wobbles* if it is
//! tiny and ends at a hard turn, or if it is short and either doubles back or turns opposite ways at its two corners.
//! The stretch round such legs is averaged if its points are scattered, and otherwise simplified by the Douglas-Peucker
//! method. A clean curve turns one way, and is left alone however dense it is.

use super::knot::Knot;
use super::legs::{MwFrameMode, Spine, vector};
use super::scatter::{Averager, BACKWARD_TURN, Breadth};
use crate::polyline::Simplifier;
use glam::Vec2;
use std::ops::Range;

/// Simplifying moves a point by at most this part of the profile's span.
const WOBBLE: f32 = 1.0 / 50.0;
/// A zigzag wobbles if its lesser turn swings the profile's edge by more than this part of the leg.
const LEAST_SWING: f32 = 0.25;
/// The square of the change in a unit direction at a turn of 30 degrees.
const HARD_TURN_SQUARED: f32 = 0.268;
/// The same at a corner of 10 degrees, and at one that is straight but for rounding.
const CORNER_SQUARED: f32 = 0.03;
const STRAIGHT_SQUARED: f32 = 1e-7;
/// A point stays if dropping it would change its size by more than this part, or its roll by this many radians.
const ATTRIBUTE_ERROR: f32 = 0.02;
/// Or a channel of its colour by more than this.
const COLOR_ERROR: u8 = 8;

/// Which points must stay.
#[derive(Clone, Copy)]
pub struct Tidying {
    /// Whether the jitter is meant, as the style's option of this name says. Points that only divide a straight leg
    /// may still go.
    pub keep_jitter: bool,
    /// Whether a curve will go through the points. Those on a straight leg then hold it straight.
    pub is_for_curve: bool,
}

/// The memory for removing wobble.
#[derive(Default)]
pub struct WobbleFilter {
    averager: Averager,
    simplifier: Simplifier,
    points: Vec<[f32; 3]>,
    is_kept: Vec<bool>,
    /// The entry at which the last stretch that was mended ends.
    mended_to: usize,
}

impl WobbleFilter {
    /// Tidies a spine for a profile of some width and height, and measures it again if that changed it. Returns whether
    /// it still has a length.
    pub fn apply(&mut self, spine: &mut Spine, size: Vec2, tidying: Tidying) -> bool {
        let span = size.max_element();
        if spine.shortest_run >= span * spine.greatest_size / 2.0 {
            return true;
        }
        let has_length = tidying.keep_jitter || self.mend_stretches(spine, size);
        has_length && (tidying.is_for_curve || self.clear_corners(spine, span))
    }

    fn mend_stretches(&mut self, spine: &mut Spine, size: Vec2) -> bool {
        let span = size.max_element();
        self.is_kept.clear();
        self.mended_to = spine.entries.start;
        let mut stretch: Option<Range<usize>> = None;
        let mut least_factor = 0.0_f32;
        for leg in spine.entries.start..spine.last() {
            let factor = spine.sizes[0][leg].max(spine.sizes[0][leg + 1]);
            let local_span = span * factor;
            if !wobbles(spine, leg, local_span) {
                continue;
            }
            // A stretch takes in the corners at both ends of its legs, and runs on to wobble that is near.
            let end = (leg + 2).min(spine.last());
            match &mut stretch {
                Some(near) if spine.distances[leg] - spine.distances[near.end] < local_span => {
                    near.end = end;
                    least_factor = least_factor.min(factor);
                }
                _ => {
                    let start = (leg - 1).max(spine.entries.start);
                    if let Some(finished) = stretch.replace(start..end) {
                        self.mend(spine, finished, start, size, least_factor);
                    }
                    least_factor = factor;
                }
            }
        }
        let Some(finished) = stretch else { return true };
        self.mend(spine, finished, spine.last(), size, least_factor);
        self.drop_unkept(spine)
    }

    /// Drops the points that only divide a straight leg beside a corner. Their cross-sections would be in the way of
    /// its mitre, and in a U-turn they would keep the inner edge from the middle, and leave a hole.
    fn clear_corners(&mut self, spine: &mut Spine, span: f32) -> bool {
        self.is_kept.clear();
        let turn =
            |entry: usize| vector(&spine.directions, entry).distance_squared(vector(&spine.directions, entry - 1));
        let attributes = |entry: usize| (spine.knot(entry).size, spine.rolls[entry], spine.colors[entry]);
        let inner = spine.entries.start + 1..spine.last();
        for corner in inner.clone().filter(|&corner| turn(corner) > CORNER_SQUARED) {
            let is_spare = |entry: usize| {
                inner.contains(&entry)
                    && turn(entry) < STRAIGHT_SQUARED
                    && (spine.distances[entry] - spine.distances[corner]).abs() < span * spine.sizes[0][corner]
                    && attributes(entry - 1) == attributes(entry)
                    && attributes(entry + 1) == attributes(entry)
            };
            for step in [-1, 1] {
                let mut entry = corner.wrapping_add_signed(step);
                while is_spare(entry) {
                    self.is_kept.resize(spine.entries.end, true);
                    self.is_kept[entry] = false;
                    entry = entry.wrapping_add_signed(step);
                }
            }
        }
        self.is_kept.is_empty() || self.drop_unkept(spine)
    }

    /// Returns whether the spine still has a length.
    fn drop_unkept(&self, spine: &mut Spine) -> bool {
        let mut count = 0;
        for entry in spine.entries.clone().filter(|&entry| self.is_kept[entry]) {
            count += 1;
            spine.set_knot(count, spine.knot(entry));
        }
        spine.resize(count);
        spine.finish(spine.is_closed, spine.mode)
    }

    /// Mends a stretch of legs, and leaves the entries from `next` on as they are. `factor` is its least size.
    fn mend(&mut self, spine: &mut Spine, legs: Range<usize>, next: usize, size: Vec2, factor: f32) {
        self.is_kept.resize(spine.entries.end, true);
        let span = factor * size.max_element();
        let wider = with_margins(spine, &legs, self.mended_to..next, span);
        self.points.clear();
        self.points.extend((wider.start..=wider.end).map(|entry| spine.point(entry).to_array()));

        let is_level = spine.mode == MwFrameMode::Upright || size.y < size.x / 2.0;
        let width = factor * if is_level { size.x } else { size.min_element() };
        if width > 0.0
            && let Some(clusters) = self.averager.average(&self.points, Breadth { width, is_level })
        {
            for pair in clusters.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(|cluster| wider.start + cluster.delegate());
                spine.set_knot(to, Knot { point: pair[1].point, ..spine.knot(to) });
                straighten(spine, from, to, &mut self.is_kept);
            }
            self.mended_to = wider.end;
            return;
        }
        self.mended_to = legs.end;
        let points = &self.points[legs.start - wider.start..=legs.end - wider.start];
        for pair in self.simplifier.keep(points, span * WOBBLE).windows(2) {
            let from = legs.start + pair[0];
            let to = legs.start + pair[1];
            // A line that is all wobble must not vanish.
            if legs.len() + 1 < spine.entries.len() || !spine.knot(from).repeats(spine.point(to)) {
                straighten(spine, from, to, &mut self.is_kept);
            }
        }
    }
}

/// Adds the short legs on either side of a stretch, since scatter turns the same way twice now and then, and averaging
/// cannot move its first and last points.
fn with_margins(spine: &Spine, legs: &Range<usize>, bounds: Range<usize>, span: f32) -> Range<usize> {
    let is_short = |leg: usize| spine.runs[leg] < span / 2.0;
    let is_near = |from: usize, to: usize| spine.distances[to] - spine.distances[from] < span;
    let mut wider = legs.clone();
    while wider.start > bounds.start && is_short(wider.start) && is_near(wider.start, legs.start) {
        wider.start -= 1;
    }
    while wider.end < bounds.end && is_short(wider.end - 1) && is_near(legs.end, wider.end) {
        wider.end += 1;
    }
    wider
}

/// Marks the points that can go from between two entries.
fn straighten(spine: &mut Spine, mut from: usize, to: usize, is_kept: &mut [bool]) {
    for (entry, is_kept) in (from + 1..to).zip(&mut is_kept[from + 1..to]) {
        let length = spine.distances[to] - spine.distances[from];
        // Far along a line, tiny legs may add nothing to the distance.
        let fraction = if length > 0.0 { (spine.distances[entry] - spine.distances[from]) / length } else { 0.0 };
        let implied = spine.knot(from).lerp(spine.knot(to), fraction);
        if looks_alike(spine.knot(entry), implied) {
            *is_kept = false;
        } else {
            // The point carries a change of size, roll or colour. It stays, but moves onto the straight line.
            spine.set_knot(entry, Knot { point: implied.point, ..spine.knot(entry) });
            from = entry;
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
    let is_reversal = squares[0].max(squares[1]) > BACKWARD_TURN * BACKWARD_TURN;
    is_stray || is_reversal || (first_turn.dot(second_turn) < 0.0 && swing > LEAST_SWING * run)
}

fn looks_alike(knot: Knot, other: Knot) -> bool {
    let channels = |knot: Knot| [knot.color.r, knot.color.g, knot.color.b, knot.color.a];
    (knot.size - other.size).abs().cmple(knot.size * ATTRIBUTE_ERROR).all()
        && (knot.roll - other.roll).abs() <= ATTRIBUTE_ERROR
        && channels(knot).into_iter().zip(channels(other)).all(|(a, b)| a.abs_diff(b) <= COLOR_ERROR)
}
