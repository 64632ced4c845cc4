//! A line without repeated points, with the direction, frame and length of each leg, in columns.

use super::Knot;
use crate::color::MwColor;
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH_SQUARED;
use glam::{Vec2, Vec3};
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Which way is up for a swept profile.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwFrameMode {
    /// Always +Y: walls stay vertical and roads do not roll. Heights are measured vertically.
    #[default]
    Upright = 0,
    /// Square to the path, twisting as little as possible. A loop's twist is spread along it.
    Follow = 1,
}

/// Entry `i` holds a point and the leg that leaves it. The entries on either side of `entries` hold the legs that a
/// loop or an end implies. A loop's last entry repeats its first.
#[derive(Default)]
pub struct Spine {
    /// The entries of the points.
    pub entries: Range<usize>,
    /// The points.
    pub points: [Vec<f32>; 3],
    /// The unit direction of each leg. In the upright mode it is level.
    pub forward: [Vec<f32>; 3],
    /// The unit direction to the right of each leg.
    pub right: [Vec<f32>; 3],
    /// The distance from the start to each point.
    pub distances: Vec<f32>,
    /// The size at each point.
    pub sizes: [Vec<f32>; 2],
    /// The colour at each point.
    pub colors: Vec<MwColor>,
    pub(super) rolls: Vec<f32>,
    /// The length of each leg along `forward` that one of its corners may take.
    pub(super) room: Vec<f32>,
    pub(super) has_roll: bool,
    pub(super) has_taper: bool,
    pub(super) is_closed: bool,
    pub(super) mode: MwFrameMode,
}

/// What each point of a new line has, as in a [`Knot`].
#[allow(missing_docs, reason = "the fields are those of Knot")]
pub struct Attributes<'a> {
    pub widths: &'a mut [f32],
    pub heights: &'a mut [f32],
    pub rolls: &'a mut [f32],
    pub colors: &'a mut [MwColor],
}

pub(super) fn vector(columns: &[Vec<f32>; 3], entry: usize) -> Vec3 {
    Vec3::new(columns[0][entry], columns[1][entry], columns[2][entry])
}

fn set_vector(columns: &mut [Vec<f32>; 3], entry: usize, vector: Vec3) {
    (columns[0][entry], columns[1][entry], columns[2][entry]) = vector.into();
}

/// The product of complex numbers.
#[inline(always)]
fn times<S: Simd>(VecNx8([a, b]): Vec2x8<S>, VecNx8([c, d]): Vec2x8<S>) -> Vec2x8<S> {
    VecNx8([a * c - b * d, a * d + b * c])
}

impl Spine {
    /// Takes the points of a new line. The caller then fills in every attribute, and calls `finish`.
    pub fn begin(&mut self, points: &[[f32; 3]]) -> Attributes<'_> {
        self.make_room(points.len());
        crate::dispatch!(simd => for at in (0..points.len()).step_by(LANES) {
            Vec3x8::from_interleaved(simd, &padded(points, at)).store(&mut self.points, at + 1);
        });
        let ([widths, heights], entries) = (&mut self.sizes, self.entries.clone());
        let [widths, heights, rolls] = [widths, heights, &mut self.rolls].map(|column| &mut column[entries.clone()]);
        Attributes { widths, heights, rolls, colors: &mut self.colors[entries] }
    }

    /// Takes a whole new line. The caller then calls `finish`.
    pub fn begin_with(&mut self, knots: &[Knot]) {
        self.make_room(knots.len());
        (1..).zip(knots).for_each(|(entry, &knot)| self.set_knot(entry, knot));
    }

    /// The knots that have been given.
    pub fn knots(&self) -> impl Iterator<Item = Knot> {
        self.entries.clone().map(|entry| self.knot(entry))
    }

    fn make_room(&mut self, count: usize) {
        self.entries = 1..count + 1;
        if self.colors.len() < count + 4 + 2 * LANES {
            let vectors = self.points.iter_mut().chain(&mut self.forward).chain(&mut self.right).chain(&mut self.sizes);
            vectors
                .chain([&mut self.distances, &mut self.rolls, &mut self.room])
                .for_each(|column| grow_column(column, count + 4));
            grow_column(&mut self.colors, count + 4);
        }
    }

    /// Drops repeated points and measures the line. Returns whether it has two points that differ.
    pub fn finish(&mut self, is_closed: bool, mode: MwFrameMode) -> bool {
        let mut end = self.entries.end;
        if crate::dispatch!(simd => self.survey(simd)) {
            end = 2;
            for entry in 2..self.entries.end {
                if !self.knot(entry).repeats(self.knot(end - 1).point) {
                    self.set_knot(end, self.knot(entry));
                    end += 1;
                }
            }
        }
        while is_closed && end > 2 && self.knot(end - 1).repeats(self.knot(1).point) {
            end -= 1;
        }
        if end < 3 {
            return false;
        }
        (self.is_closed, self.mode) = (is_closed, mode);
        self.entries = 1..end + usize::from(is_closed);
        if is_closed {
            [(0, end - 1), (end, 1), (end + 1, 2)]
                .into_iter()
                .for_each(|(to, from)| self.set_knot(to, self.knot(from)));
        }
        self.measure();
        true
    }

    /// Notes whether the line rolls or tapers, and returns whether it repeats a point.
    #[inline(always)]
    fn survey<S: Simd>(&mut self, simd: S) -> bool {
        let (mut repeats, mut rolls, mut tapers) = (0, 0, 0);
        for entry in self.entries.clone().step_by(LANES) {
            let (leg, left) = (
                VecNx8::load(simd, &self.points, entry + 1) - VecNx8::load(simd, &self.points, entry),
                self.entries.end - entry,
            );
            let growth = VecNx8::load(simd, &self.sizes, entry + 1) - VecNx8::load(simd, &self.sizes, entry);
            repeats |= leg.dot(leg).simd_lt(LEAST_LENGTH_SQUARED).to_bitmask() & first_lanes(left - 1);
            tapers |= growth.dot(growth).simd_gt(0.0).to_bitmask() & first_lanes(left - 1);
            rolls |= load(simd, &self.rolls, entry).simd_ne(0.0).to_bitmask() & first_lanes(left);
        }
        (self.has_roll, self.has_taper) = (rolls != 0, tapers != 0);
        repeats != 0
    }

    /// The distance from the start to the end.
    pub fn length(&self) -> f32 {
        self.distances[self.entries.end - 1]
    }

    #[inline(always)]
    pub(super) fn knot(&self, entry: usize) -> Knot {
        let size = Vec2::new(self.sizes[0][entry], self.sizes[1][entry]);
        Knot { point: vector(&self.points, entry), size, roll: self.rolls[entry], color: self.colors[entry] }
    }

    pub(super) fn set_knot(&mut self, entry: usize, knot: Knot) {
        set_vector(&mut self.points, entry, knot.point);
        (self.sizes[0][entry], self.sizes[1][entry]) = knot.size.into();
        (self.rolls[entry], self.colors[entry]) = (knot.roll, knot.color);
    }

    #[inline(never)]
    fn measure(&mut self) {
        let last = self.entries.end - 1;
        let legs = if self.is_closed { 0..last + 1 } else { 1..last };
        crate::dispatch!(simd => {
            if self.measure_legs(simd, legs.clone()) {
                self.head_vertical_legs(legs.clone());
            }
            if self.mode == MwFrameMode::Follow {
                self.untwist(simd, legs.clone());
            }
        });
        if self.is_closed {
            self.spread_twist();
        } else {
            self.open_ends();
        }
    }

    /// Gives each leg the frame that is nearest to upright. Returns whether one has no heading.
    #[inline(always)]
    fn measure_legs<S: Simd>(&mut self, simd: S, legs: Range<usize>) -> bool {
        let (zero, mut distance, mut vertical) = (f32x8::splat(simd, 0.0), 0.0, 0);
        for entry in legs.clone().step_by(LANES) {
            let leg = VecNx8::load(simd, &self.points, entry + 1) - VecNx8::load(simd, &self.points, entry);
            let (VecNx8([x, _, z]), length) = (leg, leg.dot(leg).sqrt());
            let run = (x * x + z * z).sqrt();
            let has_heading = run.simd_gt(length * 1e-5);
            let heading = (VecNx8([x, zero, z]) * (1.0 / run)).or(has_heading, VecNx8::splat(simd, Vec3::Z));
            VecNx8([heading.0[2], zero, -heading.0[0]]).store(&mut self.right, entry);
            let (forward, room) = match self.mode {
                MwFrameMode::Upright => (heading, has_heading.select(run, zero)),
                MwFrameMode::Follow => (leg * (1.0 / length), length),
            };
            forward.store(&mut self.forward, entry);
            store(room * 0.5, &mut self.room, entry);
            vertical |= !has_heading.to_bitmask() & first_lanes(legs.end - entry);
            // The leg before a loop's start is not part of its length.
            let counted = mask32x8::from_bitmask(simd, !u64::from(entry == 0)).select(length, zero);
            let travelled = running_sum(counted) + distance;
            store(travelled, &mut self.distances, entry + 1);
            distance = travelled[LANES - 1];
        }
        self.distances[1] = 0.0;
        vertical != 0 && self.mode == MwFrameMode::Upright
    }

    /// A vertical leg faces as the leg before it does, or at the start, as the first leg that has a heading.
    fn head_vertical_legs(&mut self, legs: Range<usize>) {
        let has_heading = |entry: &usize| self.room[*entry] > 0.0;
        let start =
            if self.is_closed { legs.clone().rev().skip(1).find(has_heading) } else { legs.clone().find(has_heading) };
        let mut model = start.unwrap_or(legs.start);
        for entry in legs {
            if self.room[entry] > 0.0 {
                model = entry;
            }
            self.copy_frame(model, entry);
        }
        if self.is_closed {
            self.copy_frame(self.entries.end - 2, 0);
            self.copy_frame(1, self.entries.end - 1);
        }
    }

    fn copy_frame(&mut self, from: usize, to: usize) {
        self.forward.iter_mut().chain(&mut self.right).for_each(|column| column[to] = column[from]);
    }

    /// Turns each frame about its leg to where the least rotation at every corner would carry the first one.
    /// The turns multiply as complex numbers, so eight legs take three steps, not eight.
    #[inline(always)]
    fn untwist<S: Simd>(&mut self, simd: S, legs: Range<usize>) {
        let (mut total, mut last_right) = ([1.0, 0.0], vector(&self.right, legs.start));
        for entry in (legs.start + 1..legs.end).step_by(LANES) {
            let (before, after) =
                (VecNx8::load(simd, &self.forward, entry - 1), VecNx8::load(simd, &self.forward, entry));
            let right = VecNx8::load(simd, &self.right, entry);
            let (up, sum) = (after.cross(right), before + after);
            let old = right.shifted::<1>(last_right.into());
            let carried = old - sum * (old.dot(after) * 2.0 / sum.dot(sum));
            // A full reversal turns about the frame's own up.
            let carried = carried.or(sum.dot(sum).simd_gt(super::corners::REVERSAL), old * -1.0);
            let mut turn = VecNx8([carried.dot(right), carried.dot(up)]);
            turn = times(turn, turn.shifted::<1>([1.0, 0.0]));
            turn = times(turn, turn.shifted::<2>([1.0, 0.0]));
            turn = times(turn, turn.shifted::<4>([1.0, 0.0]));
            turn = times(turn, VecNx8::splat(simd, total));
            turn = turn * (1.0 / turn.dot(turn).sqrt());
            (right * turn.0[0] + up * turn.0[1]).store(&mut self.right, entry);
            (total, last_right) = (turn.lane(LANES - 1), right.lane(LANES - 1).into());
        }
    }

    /// Rolls a loop evenly, so that it ends in the frame that it began in.
    fn spread_twist(&mut self) {
        let (start, end) = (vector(&self.right, 1), vector(&self.right, self.entries.end - 1));
        let twist = libm::atan2f(start.cross(end).dot(vector(&self.forward, 1)), start.dot(end));
        if twist.abs() > 1e-5 {
            let rate = twist / self.length();
            self.entries.clone().for_each(|entry| self.rolls[entry] += rate * self.distances[entry]);
            self.has_roll = true;
        }
    }

    /// An end is a straight corner, which leaves all of its leg to the other one.
    pub(super) fn open_ends(&mut self) {
        let (first, last) = (self.entries.start, self.entries.end - 1);
        for (beyond, leg) in [(first - 1, first), (last, last - 1)] {
            self.copy_frame(leg, beyond);
            self.room[leg] *= 2.0;
            self.room[beyond] = self.room[leg];
        }
        self.points.iter_mut().for_each(|column| (column[first - 1], column[last + 1]) = (column[first], column[last]));
    }
}
