//! Turns a line into cross-sections.
//!
//! A gentle corner takes one, along its mitre, and eight such corners are done at once. A sharper corner takes a fan:
//! its outer ends go round the join, while its inner ends stay together.
//!
//! ```text
//!    a mitre          a join              a join whose legs are too short
//!   -------+       -----+.                 -----+.
//!        .'|            : '+                    :  +      The inner ends go to the corner's own
//!   ---o'  |       ---o:.-'|               -----o.'|      point, and the legs overlap.
//!   -+'    |       -+'     |               --+--'  |
//! ```
//!
//! Invariant: the cross-sections are in order along the line, so their `source` never falls.

use super::corner::{Corners, Legs, MwJoin, REVERSAL_COSINE, Turn};
use super::polyline::Polyline;
use crate::polyline::texture_repeats;
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH;
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// How an open line ends.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwCap {
    /// Square to the line, at its end point.
    Butt = 0,
    /// Square to the line, half its width past the end point.
    Square = 1,
    /// A half circle.
    Round = 2,
}

/// What decides a ring's cross-sections.
#[derive(Clone, Copy)]
pub struct Pen {
    /// The outer side of each corner.
    pub join: MwJoin,
    /// The greatest distance to the left and to the right.
    pub reach: [f32; 2],
    /// Mitres the inner side of each corner even where the legs are too short, for a caller that checks the result.
    /// Otherwise such a corner is taken through its point, and the legs overlap there.
    pub always_miters: bool,
}

impl Pen {
    /// A pen for rings.
    pub fn closed(join: MwJoin, reach: [f32; 2], always_miters: bool) -> Self {
        Self { join, reach, always_miters }
    }
}

/// A cut across the line.
#[derive(Clone, Copy)]
pub struct LineSection {
    /// Where it meets the line.
    pub point: Vec2,
    /// The moves for one unit of offset: one for negative offsets and one for positive. Both point to the right.
    pub moves: [Vec2; 2],
    /// The place among the points given, with a fraction between two.
    pub source: f32,
    /// The distance along the line.
    pub distance: f32,
}

impl LineSection {
    /// The cross-section's point at an offset.
    #[inline(always)]
    pub fn at(&self, offset: f32) -> Vec2 {
        self.point + self.moves[usize::from(offset > 0.0)] * offset
    }
}

/// The line through every cross-section's point at one offset.
#[derive(Clone, Copy)]
pub struct Rail<'a> {
    points: [&'a [f32]; 2],
    moves: [&'a [f32]; 2],
    offset: f32,
}

impl Rail<'_> {
    /// The eight points from `at` on.
    #[inline(always)]
    pub fn block<S: Simd>(self, simd: S, at: usize) -> Vec2x8<S> {
        let points = VecNx8([load(simd, self.points[0], at), load(simd, self.points[1], at)]);
        let moves = VecNx8([load(simd, self.moves[0], at), load(simd, self.moves[1], at)]);
        points + moves * self.offset
    }
}

/// The cross-sections of one line, in columns. Those of a loop end with a copy of the first.
#[derive(Default)]
pub struct LineSections {
    points: [Vec<f32>; 2],
    moves: [[Vec<f32>; 2]; 2],
    sources: Vec<f32>,
    pub(crate) distances: Vec<f32>,
    count: usize,
    /// Whether some corner was taken through its point.
    overlaps: bool,
}

impl LineSections {
    /// The number of cross-sections.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// One cross-section.
    #[inline(always)]
    pub fn get(&self, at: usize) -> LineSection {
        let vector = |columns: &[Vec<f32>; 2]| Vec2::new(columns[0][at], columns[1][at]);
        let moves = [vector(&self.moves[0]), vector(&self.moves[1])];
        LineSection { point: vector(&self.points), moves, source: self.sources[at], distance: self.distances[at] }
    }

    /// Where one cross-section meets the line.
    #[inline(always)]
    pub fn point(&self, at: usize) -> Vec2 {
        Vec2::new(self.points[0][at], self.points[1][at])
    }

    /// Changes a cross-section's move for negative offsets (0) or for positive ones (1).
    #[inline(always)]
    pub fn set_move(&mut self, at: usize, side: usize, unit_move: Vec2) {
        self.moves[side][0][at] = unit_move.x;
        self.moves[side][1][at] = unit_move.y;
    }

    /// Every cross-section.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = LineSection> {
        (0..self.count).map(|at| self.get(at))
    }

    /// The points of eight cross-sections at an offset.
    #[inline(always)]
    pub fn block<S: Simd>(&self, simd: S, at: usize, offset: f32) -> Vec2x8<S> {
        self.rail(offset).block(simd, at)
    }

    /// The cross-sections' points at an offset.
    #[inline(always)]
    pub fn rail(&self, offset: f32) -> Rail<'_> {
        // With one length, a single check serves all four columns.
        let length = self.distances.len();
        let [xs, ys] = &self.points;
        let [move_xs, move_ys] = &self.moves[usize::from(offset > 0.0)];
        Rail { points: [&xs[..length], &ys[..length]], moves: [&move_xs[..length], &move_ys[..length]], offset }
    }

    /// Replaces the cross-sections with those of a ring of at least two points.
    #[inline(always)]
    pub fn trace<S: Simd>(&mut self, simd: S, line: &Polyline, pen: &Pen) {
        debug_assert!(line.len >= 2);
        self.clear();

        // 1. The corners.
        let mut entries = 1..line.len + 1;
        let mut distance = 0.0;
        while !entries.is_empty() {
            let count = LANES.min(entries.end - entries.start);
            distance = self.add_corners(simd, line, entries.start, count, pen, distance);
            entries.start += count;
        }

        // 2. The ring ends where it began.
        let first = self.get(0);
        self.push(LineSection { source: first.source + line.given as f32, distance, ..first });
        debug_assert!(self.sources[..self.count].is_sorted());
    }

    /// Adds at most eight corners, the first of which is `distance` along. Returns the distance to the next one.
    #[inline(always)]
    fn add_corners<S: Simd>(
        &mut self,
        simd: S,
        line: &Polyline,
        entry: usize,
        count: usize,
        pen: &Pen,
        distance: f32,
    ) -> f32 {
        let points = Vec2x8::load(simd, &line.points, entry);
        let before = Legs::between(Vec2x8::load(simd, &line.points, entry - 1), points);
        let after = Legs::between(points, Vec2x8::load(simd, &line.points, entry + 1));
        let corners = Corners::between(before.direction, after.direction);
        let travelled = running_sum(after.length) + distance;
        let distances = travelled.shift_elements_right::<1>(distance);

        // Each corner may use half a leg, both for its mitre and for the corner of the other leg's rectangle.
        let [left_reach, right_reach] = [f32x8::splat(simd, pen.reach[0]), f32x8::splat(simd, pen.reach[1])];
        let inner_reach = corners.sine.simd_lt(0.0).select(right_reach, left_reach);
        let available = before.length.min(after.length) * (corners.cosine + 1.0).min(1.0);
        let has_long_legs = (inner_reach * corners.sine.abs() * 2.0).simd_le(available).to_bitmask();
        let has_miter = corners.cosine.simd_gt(REVERSAL_COSINE).to_bitmask();
        let inner_miter_fits = if pen.always_miters { has_miter } else { has_miter & has_long_legs };
        let is_plain = corners.need_no_join(pen.join, pen.reach).to_bitmask() & inner_miter_fits;

        if !is_plain & first_lanes(count) == 0 {
            self.push_miters(points, corners.miter, load(simd, &line.sources, entry), distances, count);
        } else {
            for lane in 0..count {
                let section = LineSection {
                    point: line.point(entry + lane),
                    moves: [corners.miter.lane(lane).into(); 2],
                    source: line.sources[entry + lane],
                    distance: distances[lane],
                };
                let turn =
                    Turn { before: before.direction.lane(lane).into(), after: after.direction.lane(lane).into() };
                if is_plain >> lane & 1 == 1 {
                    self.push(section);
                } else {
                    self.add_join(section, turn, pen, inner_miter_fits >> lane & 1 == 1);
                }
            }
        }
        travelled[count - 1]
    }

    /// Whether the grid between two offsets, and a fan from the origin, cover a ring's shape once. They do if each
    /// offset edge still runs the way its leg does, and clockwise round the origin.
    #[inline(always)]
    pub fn cover_once<S: Simd>(&self, simd: S, extremes: [f32; 2]) -> bool {
        let mut faults = u64::from(self.overlaps);
        for at in (0..self.count - 1).step_by(LANES) {
            let leg = VecNx8::load(simd, &self.points, at + 1) - VecNx8::load(simd, &self.points, at);
            for offset in extremes {
                let from = self.block(simd, at, offset);
                let to = self.block(simd, at + 1, offset);
                let runs_forwards = (to - from).dot(leg).simd_ge(0.0);
                let runs_clockwise = from.cross(to).simd_le(0.0);
                faults |= !(runs_forwards & runs_clockwise).to_bitmask() & first_lanes(self.count - 1 - at);
            }
        }
        faults == 0
    }

    /// The change in u for one unit of distance. A ring takes a whole number of repeats, so that its seam closes.
    pub fn repeats_per_unit(&self, repeat: f32) -> f32 {
        let length = self.distances[self.count() - 1].max(LEAST_LENGTH);
        texture_repeats(length, repeat, true) / length
    }

    /// Adds a cross-section part of the way along a leg, unless one is there.
    pub fn divide_at(&mut self, source: f32) {
        let at = self.sources[..self.count].partition_point(|&other| other <= source);
        if at == 0 || at == self.count || self.sources[at - 1] == source {
            return;
        }
        let (a, b) = (self.get(at - 1), self.get(at));
        let t = (source - a.source) / (b.source - a.source);
        let moves = [0, 1].map(|side| a.moves[side].lerp(b.moves[side], t));
        self.push(LineSection {
            point: a.point.lerp(b.point, t),
            moves,
            source,
            distance: a.distance + t * (b.distance - a.distance),
        });
        let count = self.count;
        self.columns().for_each(|column| column[at..count].rotate_right(1));
    }

    #[inline(never)]
    fn add_join(&mut self, section: LineSection, turn: Turn, pen: &Pen, inner_miter_fits: bool) {
        let outer = usize::from(turn.outer_side() > 0.0);
        let first = -turn.before.perp();
        let last = -turn.after.perp();
        let mut push = |outer_move: Vec2, inner_move: Vec2| {
            let mut moves = [inner_move; 2];
            moves[outer] = outer_move;
            self.push(LineSection { moves, ..section });
        };
        if inner_miter_fits {
            return turn.join(pen.join, |spoke| push(spoke, turn.miter()));
        }
        // End the arriving leg square, fan round the point, and start the leaving leg square.
        push(first, first);
        push(first, Vec2::ZERO);
        turn.join(pen.join, |spoke| {
            if spoke != first && spoke != last {
                push(spoke, Vec2::ZERO);
            }
        });
        push(last, Vec2::ZERO);
        push(last, last);
        self.overlaps = true;
    }

    /// Removes every cross-section.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
        self.overlaps = false;
    }

    /// Appends one cross-section.
    #[inline(always)]
    pub fn push(&mut self, section: LineSection) {
        let at = self.grow(1);
        let put = |columns: &mut [Vec<f32>; 2], vector: Vec2| {
            columns[0][at] = vector.x;
            columns[1][at] = vector.y;
        };
        put(&mut self.points, section.point);
        put(&mut self.moves[0], section.moves[0]);
        put(&mut self.moves[1], section.moves[1]);
        self.sources[at] = section.source;
        self.distances[at] = section.distance;
    }

    /// Appends the first `count` of eight cross-sections that lie along mitres.
    #[inline(always)]
    pub fn push_miters<S: Simd>(
        &mut self,
        points: Vec2x8<S>,
        miters: Vec2x8<S>,
        sources: f32x8<S>,
        distances: f32x8<S>,
        count: usize,
    ) {
        let at = self.grow(count);
        points.store(&mut self.points, at);
        miters.store(&mut self.moves[0], at);
        miters.store(&mut self.moves[1], at);
        store(sources, &mut self.sources, at);
        store(distances, &mut self.distances, at);
    }

    /// Counts more cross-sections, and returns the number of the first.
    #[inline(always)]
    fn grow(&mut self, count: usize) -> usize {
        self.count += count;
        if self.distances.len() < self.count + 2 * LANES {
            self.reserve();
        }
        self.count - count
    }

    #[cold]
    fn reserve(&mut self) {
        let capacity = self.count + self.count / 2;
        self.columns().for_each(|column| grow_column(column, capacity));
    }

    fn columns(&mut self) -> impl Iterator<Item = &mut Vec<f32>> {
        self.points.iter_mut().chain(self.moves.as_flattened_mut()).chain([&mut self.sources, &mut self.distances])
    }
}
