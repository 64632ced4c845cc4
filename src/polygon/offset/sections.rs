//! Turns a line into ribs.

use super::corner::ARC_STEP;
use super::{Corners, Legs, MwJoin, Polyline, Turn};
use crate::simd::*;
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

/// What decides a line's ribs.
#[derive(Clone, Copy)]
pub struct Pen {
    /// The outer side of each corner.
    pub join: MwJoin,
    /// The greatest distance to the left and to the right.
    pub reach: [f32; 2],
    /// Mitres the inner side of each corner even where the legs are too short, for a caller that checks the result.
    /// Otherwise such a corner is taken through its point, and the legs overlap there.
    pub always_miters: bool,
    /// The ends of an open line.
    pub cap: MwCap,
    /// How far a cap that is not round reaches past the end: the start and end of its feather.
    pub overhang: [f32; 2],
}

impl Pen {
    /// A pen for rings.
    pub fn closed(join: MwJoin, reach: [f32; 2], always_miters: bool) -> Self {
        Self { join, reach, always_miters, cap: MwCap::Butt, overhang: [0.0; 2] }
    }
}

/// A cut across the line.
#[derive(Clone, Copy)]
pub struct CrossSection {
    /// Where it meets the line.
    pub point: Vec2,
    /// The moves for one unit of offset: one for negative offsets and one for positive. Both point to the right.
    pub moves: [Vec2; 2],
    /// The place among the points given, with a fraction between two.
    pub source: f32,
    /// The distance along the line.
    pub distance: f32,
}

impl CrossSection {
    /// The rib's point at an offset.
    #[inline(always)]
    pub fn at(&self, offset: f32) -> Vec2 {
        self.point + self.moves[usize::from(offset > 0.0)] * offset
    }
}

/// The ribs of one line, in columns. Those of a loop end with a copy of the first.
#[derive(Default)]
pub struct CrossSections {
    points: [Vec<f32>; 2],
    moves: [[Vec<f32>; 2]; 2],
    sources: Vec<f32>,
    pub(crate) distances: Vec<f32>,
    count: usize,
    overlaps: bool,
}

impl CrossSections {
    /// The number of ribs.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// One rib.
    #[inline(always)]
    pub fn get(&self, at: usize) -> CrossSection {
        let vector = |columns: &[Vec<f32>; 2]| Vec2::new(columns[0][at], columns[1][at]);
        let moves = [vector(&self.moves[0]), vector(&self.moves[1])];
        CrossSection { point: vector(&self.points), moves, source: self.sources[at], distance: self.distances[at] }
    }

    /// Every rib.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = CrossSection> {
        (0..self.count).map(|at| self.get(at))
    }

    /// The points of eight ribs at an offset.
    #[inline(always)]
    pub fn block<S: Simd>(&self, simd: S, at: usize, offset: f32) -> Vec2x8<S> {
        VecNx8::load(simd, &self.points, at) + VecNx8::load(simd, &self.moves[usize::from(offset > 0.0)], at) * offset
    }

    /// Replaces the ribs with those of a line of at least two points.
    #[inline(always)]
    pub fn trace<S: Simd>(&mut self, simd: S, line: &Polyline, pen: &Pen) {
        (self.count, self.overlaps) = (0, false);
        let (mut entry, mut end, mut distance) = (1, line.len + 1, 0.0);
        if !line.is_closed {
            self.cap(line, 1, pen, 0.0);
            (entry, end, distance) = (2, line.len, line.point(1).distance(line.point(2)));
        }
        while entry < end {
            let count = LANES.min(end - entry);
            let points = VecNx8::load(simd, &line.points, entry);
            let before = Legs::between(VecNx8::load(simd, &line.points, entry - 1), points);
            let after = Legs::between(points, VecNx8::load(simd, &line.points, entry + 1));
            let corners = Corners::between(before.direction, after.direction);
            let inner_reach =
                corners.sine.simd_lt(0.0).select(f32x8::splat(simd, pen.reach[1]), f32x8::splat(simd, pen.reach[0]));
            // Each corner may use half a leg, both for its mitre and for the corner of the other leg's rectangle.
            let room = before.length.min(after.length) * (corners.cosine + 1.0).min(1.0);
            let has_room = (inner_reach * corners.sine.abs() * 2.0).simd_le(room).to_bitmask();
            let fits = corners.cosine.simd_gt(-0.999_99).to_bitmask() & if pen.always_miters { !0 } else { has_room };
            let plain = corners.need_no_join(pen.join, pen.reach).to_bitmask() & fits;
            let travelled = running_sum(after.length) + distance;
            let distances = travelled.shift_elements_right::<1>(distance);
            if !plain & first_lanes(count) == 0 {
                let at = self.grow(count);
                points.store(&mut self.points, at);
                corners.miter.store(&mut self.moves[0], at);
                corners.miter.store(&mut self.moves[1], at);
                store(load(simd, &line.sources, entry), &mut self.sources, at);
                store(distances, &mut self.distances, at);
            } else {
                for lane in 0..count {
                    let (point, moves) = (line.point(entry + lane), [corners.miter.lane(lane).into(); 2]);
                    let rib =
                        CrossSection { point, moves, source: line.sources[entry + lane], distance: distances[lane] };
                    let turn =
                        Turn { before: before.direction.lane(lane).into(), after: after.direction.lane(lane).into() };
                    if plain >> lane & 1 == 1 {
                        self.push(rib)
                    } else {
                        self.join(rib, turn, pen, fits >> lane & 1 == 1)
                    }
                }
            }
            (entry, distance) = (entry + count, travelled[count - 1]);
        }
        if line.is_closed {
            let first = self.get(0);
            self.push(CrossSection { source: first.source + line.given as f32, distance, ..first });
        } else {
            self.cap(line, line.len, pen, distance);
        }
    }

    /// Whether the grid between two offsets, and a fan from the origin, cover a ring's shape once. They do if each
    /// offset edge still runs the way its leg does, and clockwise round the origin.
    #[inline(always)]
    pub fn tile<S: Simd>(&self, simd: S, extremes: [f32; 2]) -> bool {
        let mut faults = u64::from(self.overlaps);
        for at in (0..self.count - 1).step_by(LANES) {
            let leg = VecNx8::load(simd, &self.points, at + 1) - VecNx8::load(simd, &self.points, at);
            for offset in extremes {
                let (from, to) = (self.block(simd, at, offset), self.block(simd, at + 1, offset));
                let keeps = (to - from).dot(leg).simd_ge(0.0) & from.cross(to).simd_le(0.0);
                faults |= !keeps.to_bitmask() & first_lanes(self.count - 1 - at);
            }
        }
        faults == 0
    }

    /// Adds a rib part of the way along a leg, unless one is there.
    pub fn divide_at(&mut self, source: f32) {
        let at = self.sources[..self.count].partition_point(|&other| other <= source);
        if at == 0 || at == self.count || self.sources[at - 1] == source {
            return;
        }
        let (a, b) = (self.get(at - 1), self.get(at));
        let t = (source - a.source) / (b.source - a.source);
        let moves = [0, 1].map(|side| a.moves[side].lerp(b.moves[side], t));
        self.push(CrossSection {
            point: a.point.lerp(b.point, t),
            moves,
            source,
            distance: a.distance + t * (b.distance - a.distance),
        });
        let count = self.count;
        self.columns().for_each(|column| column[at..count].rotate_right(1));
    }

    #[inline(never)]
    fn join(&mut self, rib: CrossSection, turn: Turn, pen: &Pen, fits: bool) {
        let outer = usize::from(turn.outer_side() > 0.0);
        let (first, last) = (-turn.before.perp(), -turn.after.perp());
        let mut push = |outer_move: Vec2, inner_move: Vec2| {
            let mut moves = [inner_move; 2];
            moves[outer] = outer_move;
            self.push(CrossSection { moves, ..rib });
        };
        if fits {
            return turn.join(pen.join, |spoke| push(spoke, turn.miter()));
        }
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

    fn cap(&mut self, line: &Polyline, entry: usize, pen: &Pen, distance: f32) {
        let (point, first) = (line.point(entry), self.count);
        let outward = (point - line.point(entry - 1)).normalize();
        let sense = if entry == 1 { -1.0 } else { 1.0 };
        let (right, source) = (-outward.perp() * sense, line.sources[entry]);
        if pen.cap == MwCap::Round {
            let mut angle = Vec2::X;
            for step in 0..=8 {
                let (across, along) =
                    if step == 8 { (Vec2::ZERO, outward) } else { (right * angle.x, outward * angle.y) };
                let distance = distance + sense * angle.y * pen.reach[0];
                self.push(CrossSection { point, moves: [across - along, across + along], source, distance });
                angle = ARC_STEP.rotate(angle);
            }
        } else {
            // The feather may not eat more than a short leg has.
            let least = -0.25 * point.distance(line.point(entry - 1));
            for overhang in &pen.overhang[..1 + usize::from(pen.overhang[0] != pen.overhang[1])] {
                let past = overhang.max(least);
                self.push(CrossSection {
                    point: point + outward * past,
                    moves: [right; 2],
                    source,
                    distance: distance + sense * past,
                });
            }
        }
        if entry == 1 {
            let count = self.count;
            self.columns().for_each(|column| column[first..count].reverse());
        }
    }

    #[inline(always)]
    fn push(&mut self, CrossSection { point, moves: [left, right], source, distance }: CrossSection) {
        let at = self.grow(1);
        let [[left_x, left_y], [right_x, right_y]] = &mut self.moves;
        (left_x[at], left_y[at], right_x[at], right_y[at]) = (left.x, left.y, right.x, right.y);
        (self.points[0][at], self.points[1][at], self.sources[at], self.distances[at]) =
            (point.x, point.y, source, distance);
    }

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
        let room = self.count + self.count / 2;
        self.columns().for_each(|column| grow_column(column, room));
    }

    fn columns(&mut self) -> impl Iterator<Item = &mut Vec<f32>> {
        self.points.iter_mut().chain(self.moves.as_flattened_mut()).chain([&mut self.sources, &mut self.distances])
    }
}
