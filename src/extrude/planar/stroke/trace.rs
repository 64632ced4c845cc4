//! Lays cross-sections along a line.
//!
//! A gentle corner is one section, along its mitre. A join is a fan of sections about the inner end of the mitre. Where
//! the legs are too short for that, the corner is *tight*: each leg keeps its whole rectangle, and the fan turns about
//! the corner's own point. The quads between sections then overlap, but none is inside out, so the union can merge them.
//!
//! A corner that needs more than half of a leg, but no more than all of it, is tight too. It keeps its mitre, though.
//! The loop that this cuts from the outline lies within both legs' rectangles, so the union is the same, and it has far
//! fewer crossings to find.
//!
//! ```text
//!    gentle          join            tight
//!   -----+--..     -----+-.        -------+-.
//!        |              | /\              |/ \
//!   -----+--..     -----*---+        +----*---+
//!                       |   |      --|----+   |
//! ```

use super::pen::Pen;
use crate::polygon::offset::{Corners, Legs, LineSection, LineSections, MwCap, MwJoin, Turn};
use crate::polyline::{Piece, Pieces};
use crate::simd::*;
use glam::Vec2;
use std::ops::Range;

/// A turn whose cosine is below this is a reversal, and its mitre is not finite.
const REVERSAL: f32 = -0.999_99;

/// The sections of one piece of the line.
#[derive(Clone)]
pub struct TracedPiece {
    pub sections: Range<usize>,
    /// Whether its first and last sections are the transparent rims of flat caps.
    pub fades: bool,
}

/// The sections of a whole line.
#[derive(Default)]
pub struct Trace {
    pub sections: LineSections,
    pub pieces: Vec<TracedPiece>,
    /// The sections of each tight corner.
    pub tight_corners: Vec<Range<usize>>,
    /// Each run of sections that trimming has bent, with the whole of their fans.
    pub trimmed: Vec<Range<usize>>,
    /// The length of the line, with the spaces between its dashes.
    pub length: f32,
    is_closed: bool,
}

/// The direction and the length of a leg.
#[derive(Clone, Copy)]
struct Heading {
    direction: Vec2,
    length: f32,
}

impl Heading {
    #[inline(always)]
    fn between(from: Vec2, to: Vec2) -> Self {
        let length = from.distance(to);
        Self { direction: (to - from) * (1.0 / length), length }
    }

    #[inline(always)]
    fn of_lane<S: Simd>(legs: Legs<S>, lane: usize) -> Self {
        Self { direction: legs.direction.lane(lane).into(), length: legs.length[lane] }
    }

    #[inline(always)]
    fn right(self) -> Vec2 {
        -self.direction.perp()
    }
}

impl Trace {
    /// Replaces the sections. If `shuns_tight`, it gives up at the first tight corner and returns false.
    pub fn trace(&mut self, line: &Pieces, pen: &Pen, shuns_tight: bool) -> bool {
        self.sections.clear();
        self.pieces.clear();
        self.tight_corners.clear();
        self.trimmed.clear();
        self.length = 0.0;
        self.is_closed = line.is_closed;
        for piece in line.iter() {
            self.length += piece.skipped;
            self.trace_piece(piece, line.is_closed, pen, shuns_tight);
            if shuns_tight && !self.tight_corners.is_empty() {
                return false;
            }
        }
        self.length += line.skipped;
        true
    }

    fn trace_piece(&mut self, piece: Piece, is_closed: bool, pen: &Pen, shuns_tight: bool) {
        let Piece { points, sources, .. } = piece;
        let start = self.sections.count();
        let last = points.len() - 1;
        let cap = if last == 0 { pen.lone_cap } else { pen.cap };
        let at = |point: usize, distance: f32| LineSection {
            point: points[point],
            moves: [Vec2::ZERO; 2],
            source: sources[point],
            distance,
        };
        let is_loop = is_closed && last > 0;
        if last == 0 {
            if cap == MwCap::Butt {
                return;
            }
            let level = Heading { direction: Vec2::X, length: 0.0 };
            self.add_start_cap(at(0, self.length), level, cap, pen);
            self.add_end_cap(at(0, self.length), level, cap, pen);
        } else {
            let first_leg = Heading::between(points[0], points[1]);
            let last_leg = Heading::between(points[last - 1], points[last]);
            let closing_leg = is_loop.then(|| Heading::between(points[last], points[0]));
            match closing_leg {
                Some(closing_leg) => self.add_corner(at(0, self.length), closing_leg, first_leg, pen, false),
                None => self.add_start_cap(at(0, self.length), first_leg, cap, pen),
            }
            self.length += first_leg.length;
            if last > 1 {
                crate::dispatch!(simd => self.add_inner_corners(simd, piece, pen, shuns_tight));
            }
            match closing_leg {
                Some(closing_leg) => {
                    self.add_corner(at(last, self.length), last_leg, closing_leg, pen, true);
                    self.length += closing_leg.length;
                    self.close_loop(start, closing_leg, sources[last].floor() + 1.0, pen);
                }
                None => self.add_end_cap(at(last, self.length), last_leg, cap, pen),
            }
        }
        let fades = !is_loop && cap != MwCap::Round && pen.is_feathered();
        self.pieces.push(TracedPiece { sections: start..self.sections.count(), fades });
    }

    /// Ends a loop with a copy of its first section.
    fn close_loop(&mut self, start: usize, closing_leg: Heading, source: f32, pen: &Pen) {
        let seam = LineSection { source, distance: self.length, ..self.sections.get(start) };
        let slant = seam.moves.map(|side| side.dot(closing_leg.direction).abs());
        let slant = slant[0].max(slant[1]);
        if shears(pen, slant, closing_leg.length) {
            self.add_square_section(seam, closing_leg, -clearance(pen, slant, closing_leg));
        }
        self.sections.push(seam);
    }

    /// Adds every corner but those at the first point and the last. Eight gentle corners in a row take no branch.
    #[inline(always)]
    fn add_inner_corners<S: Simd>(&mut self, simd: S, piece: Piece, pen: &Pen, shuns_tight: bool) {
        let points: &[[f32; 2]] = bytemuck::cast_slice(piece.points);
        let least_plain_cosine = least_plain_cosine(pen);
        let mut distance = self.length;
        for first in (1..points.len() - 1).step_by(LANES) {
            let count = LANES.min(points.len() - 1 - first);
            let here = Vec2x8::from_interleaved(simd, &padded(points, first));
            let before = Legs::between(Vec2x8::from_interleaved(simd, &padded(points, first - 1)), here);
            let after = Legs::between(here, Vec2x8::from_interleaved(simd, &padded(points, first + 1)));
            let corners = Corners::between(before.direction, after.direction);
            let travelled = running_sum(after.length) + distance;
            let distances = travelled.shift_elements_right::<1>(distance);
            distance = travelled[count - 1];

            // These tests are no laxer than those of `add_corner`, which decides whatever fails them.
            let slant = corners.retreat.abs();
            let needed = slant.max(corners.sine.abs()) * (2.0 * pen.outer_radius);
            let mut is_gentle =
                corners.cosine.simd_ge(least_plain_cosine) & needed.simd_le(before.length.min(after.length));
            if pen.is_textured {
                is_gentle &= (slant * before.length.max(after.length)).simd_le(pen.width());
            }
            if !is_gentle.to_bitmask() & first_lanes(count) == 0 {
                let sources = f32x8::from_slice(simd, &padded(piece.sources, first));
                self.sections.push_miters(here, corners.miter, sources, distances, count);
                continue;
            }
            for lane in 0..count {
                let point = piece.points[first + lane];
                let source = piece.sources[first + lane];
                let corner = LineSection { point, moves: [Vec2::ZERO; 2], source, distance: distances[lane] };
                self.add_corner(corner, Heading::of_lane(before, lane), Heading::of_lane(after, lane), pen, true);
            }
            if shuns_tight && !self.tight_corners.is_empty() {
                break;
            }
        }
        self.length = distance;
    }

    /// Adds the sections of one corner. That at the seam of a loop has no `leg_before` among the sections so far.
    fn add_corner(&mut self, corner: LineSection, before: Heading, after: Heading, pen: &Pen, has_leg_before: bool) {
        let turn = Turn { before: before.direction, after: after.direction };
        let cosine = turn.before.dot(turn.after);
        let sine = turn.before.perp_dot(turn.after).abs();
        let miter = turn.miter();
        // The tangent of half the turn: how far along each leg the mitre reaches, for each unit of offset.
        let slant = miter.dot(turn.before).abs();

        // A corner may use half of each leg, for its mitre and for the corner of the other leg's rectangle. After
        // a slight turn the rectangle stands out too little to matter.
        let needed = if cosine >= pen.arc.least_plain_cosine() { slant } else { slant.max(sine) };
        let reach = needed * pen.outer_radius;
        let shorter = before.length.min(after.length);
        // Round a small loop, every corner could cut the same place from the outline, and leave a hole.
        let room = if self.is_closed { shorter / 2.0 } else { shorter };
        if cosine <= REVERSAL || reach > room {
            return self.add_tight_corner(corner, turn, pen);
        }
        if reach * 2.0 > shorter {
            let start = self.sections.count();
            self.add_fan(corner, turn, tight_join(turn, pen), miter, pen);
            return self.tight_corners.push(start..self.sections.count());
        }
        if has_leg_before && shears(pen, slant, before.length.max(after.length)) {
            self.add_square_section(corner, before, -clearance(pen, slant, before));
        }
        if cosine >= least_plain_cosine(pen) {
            self.sections.push(LineSection { moves: [miter; 2], ..corner });
        } else {
            self.add_fan(corner, turn, pen.join, miter, pen);
        }
        if shears(pen, slant, before.length.max(after.length)) {
            self.add_square_section(corner, after, clearance(pen, slant, after));
        }
    }

    fn add_tight_corner(&mut self, corner: LineSection, turn: Turn, pen: &Pen) {
        let start = self.sections.count();
        let [arriving, leaving] = [turn.before, turn.after].map(|direction| -direction.perp());
        self.sections.push(LineSection { moves: [arriving; 2], ..corner });
        self.add_fan(corner, turn, tight_join(turn, pen), Vec2::ZERO, pen);
        self.sections.push(LineSection { moves: [leaving; 2], ..corner });
        self.tight_corners.push(start..self.sections.count());
    }

    /// Adds a section for each corner of a join. Their inner sides all make the move `pivot`.
    #[inline(always)]
    fn add_fan(&mut self, corner: LineSection, turn: Turn, join: MwJoin, pivot: Vec2, pen: &Pen) {
        let side = turn.outer_side();
        let push = |spoke: Vec2| {
            let moves = if side > 0.0 { [pivot, spoke] } else { [spoke, pivot] };
            self.sections.push(LineSection { moves, ..corner });
        };
        match join {
            MwJoin::Round => pen.arc.corners(-turn.before.perp(), -turn.after.perp(), side, push),
            MwJoin::Miter | MwJoin::Bevel => turn.join(join, push),
        }
    }

    /// Adds a section square to a leg, a signed distance along it from a point.
    fn add_square_section(&mut self, from: LineSection, leg: Heading, along: f32) {
        let point = from.point + leg.direction * along;
        self.sections.push(LineSection { point, moves: [leg.right(); 2], distance: from.distance + along, ..from });
    }

    fn add_start_cap(&mut self, end: LineSection, leg: Heading, cap: MwCap, pen: &Pen) {
        if let Some([inner, outer]) = cap.overhangs(pen.inner_radius, pen.outer_radius, leg.length) {
            self.add_square_section(end, leg, -outer);
            if pen.is_feathered() {
                self.add_square_section(end, leg, -inner);
            }
            return;
        }
        let outward = -leg.direction;
        self.add_round_section(end, leg, outward, pen);
        pen.arc.corners(outward, leg.right(), 1.0, |spoke| self.add_round_section(end, leg, spoke, pen));
        self.add_square_section(end, leg, 0.0);
    }

    fn add_end_cap(&mut self, end: LineSection, leg: Heading, cap: MwCap, pen: &Pen) {
        if let Some([inner, outer]) = cap.overhangs(pen.inner_radius, pen.outer_radius, leg.length) {
            if pen.is_feathered() {
                self.add_square_section(end, leg, inner);
            }
            return self.add_square_section(end, leg, outer);
        }
        let outward = leg.direction;
        self.add_square_section(end, leg, 0.0);
        pen.arc.corners(leg.right(), outward, 1.0, |spoke| self.add_round_section(end, leg, spoke, pen));
        self.add_round_section(end, leg, outward, pen);
    }

    /// Adds a chord of a round cap, from the spoke on its right to that spoke's mirror image.
    fn add_round_section(&mut self, end: LineSection, leg: Heading, spoke: Vec2, pen: &Pen) {
        let along = spoke.dot(leg.direction);
        // The move for the left side also points right, so it is the opposite of the mirror image.
        let moves = [spoke - leg.direction * (2.0 * along), spoke];
        self.sections.push(LineSection { moves, distance: end.distance + along * pen.outer_radius, ..end });
    }
}

/// The join of a tight corner. A mitre that is both cut off and longer than its legs is a spike that the points do not
/// have, so that is round.
fn tight_join(turn: Turn, pen: &Pen) -> MwJoin {
    if pen.join == MwJoin::Miter && !turn.is_plain(MwJoin::Miter) { MwJoin::Round } else { pen.join }
}

/// A corner whose cosine is at least this needs nothing but its mitre.
#[inline(always)]
fn least_plain_cosine(pen: &Pen) -> f32 {
    match pen.join {
        MwJoin::Round => pen.arc.least_plain_cosine(),
        MwJoin::Miter | MwJoin::Bevel => pen.join.least_plain_cosine(),
    }
}

/// Whether a corner would visibly slant the texture along a leg. A square section at each side then keeps the slant
/// within the corner. The short legs and slight turns of a curve need none: there the texture should fan out.
#[inline(always)]
fn shears(pen: &Pen, slant: f32, leg_length: f32) -> bool {
    pen.is_textured && slant * leg_length > pen.width()
}

/// How far from a corner its square section lies: just clear of the mitre, so that rounding cannot cross the two.
fn clearance(pen: &Pen, slant: f32, leg: Heading) -> f32 {
    const MARGIN: f32 = 1.01;
    (slant * pen.outer_radius * MARGIN).min(leg.length / 2.0)
}
