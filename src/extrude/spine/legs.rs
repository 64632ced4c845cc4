//! A line without repeated points, with the direction, frame and length of each leg, in columns.

use super::knot::{Knot, nearest_winding};
use super::transport::untwist;
use crate::color::MwColor;
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH_SQUARED;
use glam::{Vec2, Vec3};
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A leg whose run is less than this part of its length has no heading of its own: it would be only rounding.
const LEAST_RUN: f32 = 1e-5;
/// A leg is steep when its direction is within about 6 degrees of the way up: this is that angle's sine.
pub(super) const STEEP: f32 = 0.1;
/// A loop that drifts to one side comes within 30 degrees of the way up: this is that angle's sine.
pub(super) const LOOPING: f32 = 0.5;
/// An end is aimed only within 5 degrees of its leg, so that it never needs a join.
const LEAST_END_COSINE: f32 = 0.996_2;
/// The entries that are kept beyond the points: one before them, and a loop's two after.
const SPARE_ENTRIES: usize = 4;

/// Which way is up for a swept profile.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwFrameMode {
    /// Always +Y: walls stay vertical and roads do not roll. Heights are measured vertically. Where a path climbs
    /// straight up by more than the profile's height, the profile lies level and makes a column.
    #[default]
    Upright = 0,
    /// Square to the path, twisting as little as possible. A loop's twist is spread along it.
    Follow = 1,
}

/// Entry `i` holds a point and the leg that leaves it. The entries on either side of `entries` hold the legs that a
/// loop or an end implies, so that every point is a corner between two legs. A loop's last entry repeats its first.
///
/// A leg's frame is `right`, `forward`, and their product, up. Cross-sections lie in the plane of right and up.
#[derive(Default)]
pub struct Spine {
    /// The entries of the points.
    pub entries: Range<usize>,
    /// The points.
    pub points: [Vec<f32>; 3],
    /// The unit direction of travel on each leg.
    pub directions: [Vec<f32>; 3],
    /// The same, but level in the upright mode.
    pub forward: [Vec<f32>; 3],
    /// The unit direction to the right of each leg.
    pub right: [Vec<f32>; 3],
    /// The length of each leg along `forward`.
    pub runs: Vec<f32>,
    /// The distance from the start to each point.
    pub distances: Vec<f32>,
    /// The size at each point.
    pub sizes: [Vec<f32>; 2],
    /// The roll at each point, in radians.
    pub rolls: Vec<f32>,
    /// The colour at each point.
    pub colors: Vec<MwColor>,
    /// Whether any roll is not zero.
    pub has_roll: bool,
    /// Whether the size changes.
    pub has_taper: bool,
    /// Whether the line is upright, and climbs or falls.
    pub has_slope: bool,
    /// Whether any leg is as steep as a loop gets.
    pub has_steep_legs: bool,
    /// Set if an upright line has shafts: the height that steep legs must pass to be one.
    pub shaft_height: Option<f32>,
    /// The greatest factor of any size.
    pub greatest_size: f32,
    /// The least of `runs`.
    pub shortest_run: f32,
    /// Whether the line is a loop.
    pub is_closed: bool,
    /// Which way is up.
    pub mode: MwFrameMode,
}

/// What each point of a new line has, as in a [`Knot`].
#[allow(missing_docs, reason = "the fields are those of Knot")]
pub struct Attributes<'a> {
    pub widths: &'a mut [f32],
    pub heights: &'a mut [f32],
    pub rolls: &'a mut [f32],
    pub colors: &'a mut [MwColor],
}

/// One entry of three columns.
#[inline(always)]
pub fn vector(columns: &[Vec<f32>; 3], entry: usize) -> Vec3 {
    Vec3::new(columns[0][entry], columns[1][entry], columns[2][entry])
}

#[inline(always)]
pub(super) fn set_vector(columns: &mut [Vec<f32>; 3], entry: usize, vector: Vec3) {
    columns[0][entry] = vector.x;
    columns[1][entry] = vector.y;
    columns[2][entry] = vector.z;
}

impl Spine {
    /// Takes the points of a new line. The caller then fills in every attribute, and calls `finish`.
    pub fn begin(&mut self, points: &[[f32; 3]]) -> Attributes<'_> {
        self.resize(points.len());
        crate::dispatch!(simd => for at in (0..points.len()).step_by(LANES) {
            Vec3x8::from_interleaved(simd, &padded(points, at)).store(&mut self.points, at + 1);
        });
        let [widths, heights] = &mut self.sizes;
        Attributes {
            widths: &mut widths[self.entries.clone()],
            heights: &mut heights[self.entries.clone()],
            rolls: &mut self.rolls[self.entries.clone()],
            colors: &mut self.colors[self.entries.clone()],
        }
    }

    /// Sets the number of points, and keeps those that there are.
    #[inline(always)]
    pub(in crate::extrude) fn resize(&mut self, count: usize) {
        self.entries = 1..count + 1;
        if self.colors.len() < count + SPARE_ENTRIES + 2 * LANES {
            self.grow(count + count / 4 + SPARE_ENTRIES);
        }
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let vectors = [&mut self.points, &mut self.directions, &mut self.forward, &mut self.right];
        let scalars = [&mut self.runs, &mut self.distances, &mut self.rolls];
        for column in vectors.into_iter().flatten().chain(&mut self.sizes).chain(scalars) {
            grow_column(column, count);
        }
        grow_column(&mut self.colors, count);
    }

    /// Drops repeated points and measures the line. Returns whether it has two points that differ.
    pub fn finish(&mut self, is_closed: bool, mode: MwFrameMode) -> bool {
        debug_assert_eq!(self.entries.start, 1, "a trimmed spine cannot be measured again");
        let mut end = self.entries.end;
        if crate::dispatch!(simd => self.survey(simd)) {
            end = self.drop_repeats();
        }
        // A copy of a loop's first point still says how many times the roll has gone round.
        let closing_roll = self.rolls[end - 1];
        while is_closed && end > 2 && self.knot(end - 1).repeats(self.point(1)) {
            end -= 1;
        }
        if end < 3 {
            return false;
        }
        self.is_closed = is_closed;
        self.mode = mode;
        self.shaft_height = None;
        self.entries = 1..end + usize::from(is_closed);
        if is_closed {
            self.set_knot(end, Knot { roll: nearest_winding(self.rolls[1], closing_roll), ..self.knot(1) });
            self.close_ends();
        }
        self.measure();
        true
    }

    /// Notes how the line rolls and tapers, and returns whether it repeats a point.
    #[inline(always)]
    fn survey<S: Simd>(&mut self, simd: S) -> bool {
        let mut repeats = 0;
        let mut rolls = 0;
        let mut tapers = 0;
        let mut greatest_sizes = f32x8::splat(simd, 0.0);
        for entry in self.entries.clone().step_by(LANES) {
            let point_lanes = first_lanes(self.entries.end - entry);
            let leg_lanes = first_lanes(self.entries.end - entry - 1);
            let leg = VecNx8::load(simd, &self.points, entry + 1) - VecNx8::load(simd, &self.points, entry);
            let size = VecNx8::load(simd, &self.sizes, entry);
            let growth = VecNx8::load(simd, &self.sizes, entry + 1) - size;
            repeats |= leg.dot(leg).simd_lt(LEAST_LENGTH_SQUARED).to_bitmask() & leg_lanes;
            tapers |= growth.dot(growth).simd_gt(0.0).to_bitmask() & leg_lanes;
            rolls |= load(simd, &self.rolls, entry).simd_ne(0.0).to_bitmask() & point_lanes;
            let greater = greatest_sizes.max(size.0[0].max(size.0[1]));
            greatest_sizes = mask32x8::from_bitmask(simd, point_lanes).select(greater, greatest_sizes);
        }
        self.has_roll = rolls != 0;
        self.has_taper = tapers != 0;
        self.greatest_size = greatest_sizes.reduce_max();
        repeats != 0
    }

    /// Returns the new end of the entries.
    fn drop_repeats(&mut self) -> usize {
        let mut end = 2;
        for entry in 2..self.entries.end {
            if !self.knot(entry).repeats(self.point(end - 1)) {
                self.set_knot(end, self.knot(entry));
                end += 1;
            }
        }
        end
    }

    /// The entry of the last point.
    #[inline(always)]
    pub fn last(&self) -> usize {
        self.entries.end - 1
    }

    /// The distance from the start to the end.
    pub fn length(&self) -> f32 {
        self.distances[self.last()]
    }

    /// The point of an entry.
    #[inline(always)]
    pub fn point(&self, entry: usize) -> Vec3 {
        vector(&self.points, entry)
    }

    /// The up of a leg's frame.
    #[inline(always)]
    pub fn up(&self, leg: usize) -> Vec3 {
        match self.mode {
            MwFrameMode::Upright if !self.is_in_shaft(leg) => Vec3::Y,
            _ => vector(&self.forward, leg).cross(vector(&self.right, leg)),
        }
    }

    /// The ups of eight legs' frames, from their other two axes.
    #[inline(always)]
    pub fn ups<S: Simd>(&self, forward: Vec3x8<S>, right: Vec3x8<S>) -> Vec3x8<S> {
        match self.mode {
            MwFrameMode::Upright if self.shaft_height.is_some() => {
                forward.cross(right).or(forward.0[1].simd_ne(0.0), VecNx8::splat(right.0[0].simd, Vec3::Y))
            }
            MwFrameMode::Upright => VecNx8::splat(right.0[0].simd, Vec3::Y),
            MwFrameMode::Follow => forward.cross(right),
        }
    }

    /// Takes a vector from a leg's frame (right, up) into space.
    #[inline(always)]
    pub fn across(&self, leg: usize, offset: Vec2) -> Vec3 {
        vector(&self.right, leg) * offset.x + self.up(leg) * offset.y
    }

    /// All that an entry's point has.
    #[inline(always)]
    pub fn knot(&self, entry: usize) -> Knot {
        let size = Vec2::new(self.sizes[0][entry], self.sizes[1][entry]);
        Knot { point: self.point(entry), size, roll: self.rolls[entry], color: self.colors[entry] }
    }

    pub(in crate::extrude) fn set_knot(&mut self, entry: usize, knot: Knot) {
        set_vector(&mut self.points, entry, knot.point);
        self.sizes[0][entry] = knot.size.x;
        self.sizes[1][entry] = knot.size.y;
        self.rolls[entry] = knot.roll;
        self.colors[entry] = knot.color;
    }

    /// Makes an upright leg gain its height over a shorter run, because landings take the rest.
    pub fn steepen(&mut self, leg: usize, run: f32) {
        let rise = self.points[1][leg + 1] - self.points[1][leg];
        if let Some(direction) = (vector(&self.forward, leg) * run + Vec3::Y * rise).try_normalize() {
            set_vector(&mut self.directions, leg, direction);
        }
    }

    #[inline(never)]
    pub(super) fn measure(&mut self) {
        let legs = if self.is_closed { 0..self.last() + 1 } else { 1..self.last() };
        crate::dispatch!(simd => {
            self.measure_legs(simd, legs.clone());
            if self.mode == MwFrameMode::Follow {
                untwist(simd, &self.forward, &mut self.right, legs.clone());
            }
        });
        if self.mode == MwFrameMode::Upright && self.shortest_run == 0.0 {
            self.head_vertical_legs(legs);
        }
        if let Some(height) = self.shaft_height {
            self.head_shafts(height);
        }
        if self.is_closed {
            // The legs beyond the seam take their part in the rates of roll and taper there.
            self.distances[0] = self.distances[self.last() - 1] - self.length();
        } else {
            self.open_ends();
        }
    }

    /// Gives each leg the frame that is nearest to upright.
    #[inline(always)]
    fn measure_legs<S: Simd>(&mut self, simd: S, legs: Range<usize>) {
        let zero = f32x8::splat(simd, 0.0);
        let mut distance = 0.0;
        let mut slopes = 0;
        let mut steep_legs = 0;
        let mut shortest_runs = f32x8::splat(simd, f32::INFINITY);
        for entry in legs.clone().step_by(LANES) {
            let leg = VecNx8::load(simd, &self.points, entry + 1) - VecNx8::load(simd, &self.points, entry);
            let VecNx8([x, rise, z]) = leg;
            let length = leg.dot(leg).sqrt();
            let direction = leg * (1.0 / length);
            let level_run = (x * x + z * z).sqrt();
            let has_heading = level_run.simd_gt(length * LEAST_RUN);
            let heading = (VecNx8([x, zero, z]) * (1.0 / level_run)).or(has_heading, VecNx8::splat(simd, Vec3::Z));
            let (forward, run) = match self.mode {
                MwFrameMode::Upright => (heading, has_heading.select(level_run, zero)),
                MwFrameMode::Follow => (direction, length),
            };
            direction.store(&mut self.directions, entry);
            forward.store(&mut self.forward, entry);
            VecNx8([heading.0[2], zero, -heading.0[0]]).store(&mut self.right, entry);
            store(run, &mut self.runs, entry);

            let lanes = first_lanes(legs.end - entry);
            slopes |= rise.simd_ne(0.0).to_bitmask() & lanes;
            steep_legs |= level_run.simd_lt(length * LOOPING).to_bitmask() & lanes;
            shortest_runs = mask32x8::from_bitmask(simd, lanes).select(shortest_runs.min(run), shortest_runs);

            // The leg before a loop's start is not part of its length.
            let counted = mask32x8::from_bitmask(simd, !u64::from(entry == 0)).select(length, zero);
            let travelled = running_sum(counted) + distance;
            store(travelled, &mut self.distances, entry + 1);
            distance = travelled[LANES - 1];
        }
        self.distances[1] = 0.0;
        self.has_slope = slopes != 0 && self.mode == MwFrameMode::Upright;
        self.has_steep_legs = steep_legs != 0;
        self.shortest_run = shortest_runs.reduce_min();
    }

    /// A vertical leg faces as the leg before it does, or at the start, as the first leg that has a heading.
    fn head_vertical_legs(&mut self, legs: Range<usize>) {
        let has_heading = |entry: &usize| self.runs[*entry] > 0.0;
        let start =
            if self.is_closed { legs.clone().rev().skip(1).find(has_heading) } else { legs.clone().find(has_heading) };
        let mut model = start.unwrap_or(legs.start);
        for entry in legs {
            if self.runs[entry] > 0.0 {
                model = entry;
            }
            self.copy_frame(model, entry);
        }
        if self.is_closed {
            self.copy_frame(self.last() - 1, 0);
            self.copy_frame(1, self.last());
        }
    }

    pub(super) fn copy_frame(&mut self, from: usize, to: usize) {
        for column in self.forward.iter_mut().chain(&mut self.right) {
            column[to] = column[from];
        }
    }

    /// Repeats a loop's points beyond its seam, with rolls that carry on round.
    pub(super) fn close_ends(&mut self) {
        let last = self.last();
        let winding = self.rolls[last] - self.rolls[1];
        self.set_knot(0, Knot { roll: self.rolls[last - 1] - winding, ..self.knot(last - 1) });
        self.set_knot(last + 1, Knot { roll: self.rolls[2] + winding, ..self.knot(2) });
    }

    /// Makes the ends of an open curve square to its own directions there, which its first and last legs only approach.
    pub fn aim_ends(&mut self, directions: [Vec3; 2]) {
        let ends = [(self.entries.start - 1, self.entries.start), (self.last(), self.last() - 1)];
        for ((beyond, leg), direction) in ends.into_iter().zip(directions) {
            let direction = direction.normalize_or_zero();
            let level = if self.mode == MwFrameMode::Upright { direction.with_y(0.0) } else { direction };
            let forward = level.normalize_or_zero();
            let leg_direction = vector(&self.directions, leg);
            if direction.dot(leg_direction).min(forward.dot(vector(&self.forward, leg))) < LEAST_END_COSINE {
                continue;
            }
            // The leg beyond the end mirrors the one within, so the mitre between them is square to the curve.
            let next_forward = -vector(&self.forward, leg).reflect(forward);
            let right = vector(&self.right, leg).reflect(forward);
            set_vector(&mut self.directions, beyond, -leg_direction.reflect(direction));
            set_vector(&mut self.forward, beyond, next_forward);
            set_vector(&mut self.right, beyond, right);
        }
    }

    /// Makes each end a straight corner, whose other leg has no length.
    pub(super) fn open_ends(&mut self) {
        let first = self.entries.start;
        let last = self.last();
        for (beyond, leg) in [(first - 1, first), (last, last - 1)] {
            self.copy_frame(leg, beyond);
            let direction = vector(&self.directions, leg);
            set_vector(&mut self.directions, beyond, direction);
            self.runs[beyond] = self.runs[leg];
        }
        for (beyond, end) in [(first - 1, first), (last + 1, last)] {
            self.set_knot(beyond, self.knot(end));
            self.distances[beyond] = self.distances[end];
        }
    }
}
