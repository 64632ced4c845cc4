//! Cuts a 2D line into dashes, and shortens its ends.

use super::measure::texture_repeats;
use super::pieces::{Leg, Piece, Pieces};
use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_DASHES;
use std::ops::Range;

/// A pattern of dashes, measured along the line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dashes {
    /// A dash and the space after it, then a second dash and space, or two zeros. A dash of no length is a single
    /// point, which a round cap makes a dot. With no spaces the line is solid.
    pub lengths: [f32; 4],
    /// How far the pattern has moved towards the line's end.
    pub phase: f32,
}

impl Dashes {
    /// No dashes.
    pub const SOLID: Self = Self { lengths: [0.0; 4], phase: 0.0 };

    /// Whether the pattern has no space wider than `tolerance`.
    pub fn is_solid(&self, tolerance: f32) -> bool {
        self.lengths[1].max(self.lengths[3]) <= tolerance
    }

    /// The same pattern at another size.
    pub fn scaled(self, scale: f32) -> Self {
        Self { lengths: self.lengths.map(|length| length * scale), phase: self.phase * scale }
    }

    pub(super) fn period(&self) -> f64 {
        self.lengths.iter().copied().map(f64::from).sum()
    }

    /// The distances that each dash spans, without end, starting with a repeat that begins at or before `from`.
    fn spans(&self, from: f64) -> impl Iterator<Item = Range<f64>> {
        let [first, space, second, second_space] = self.lengths.map(f64::from);
        let period = self.period();
        let origin = from - (from - f64::from(self.phase)).rem_euclid(period);
        let dashes_in_repeat = if second + second_space > 0.0 { 2 } else { 1 };
        (0_u32..).flat_map(move |repeat| {
            let start = origin + f64::from(repeat) * period;
            let second_start = start + first + space;
            [start..start + first, second_start..second_start + second].into_iter().take(dashes_in_repeat)
        })
    }

    /// The parts of the dashes within a range of distances, whose zero lies `offset` along the pattern.
    pub(super) fn spans_within(&self, offset: f64, within: Range<f64>) -> impl Iterator<Item = Range<f64>> {
        let Range { start: from, end: to } = within;
        let spans = self.spans(offset + from).map(move |span| span.start - offset..span.end - offset);
        // A dash that only touches an end is nothing, but a dot there is drawn.
        let shows =
            move |span: &Range<f64>| span.is_empty() && span.start >= from || span.end > from && span.start < to;
        let visible = spans.take_while(move |span| span.start <= to && from <= to).filter(shows);
        visible.map(move |span| span.start.max(from)..span.end.min(to))
    }
}

/// Writes the dashes of a line, leaving out a length at its very start and at its very end.
///
/// The pattern runs on from one piece to the next. On a loop it is stretched to a whole number of repeats, and a dash
/// that passes the first point is one piece. Pass [`Dashes::SOLID`] only to trim an open line.
pub fn dash(line: &Pieces, dashes: Dashes, trim: [f32; 2], out: &mut Pieces) -> Result {
    out.clear();
    let mut piece_start = 0.0;
    for (number, piece) in line.iter().enumerate() {
        let length = piece.length(line.is_closed);
        let from = if number == 0 { f64::from(trim[0]) } else { 0.0 };
        let to = if number + 1 == line.count() { length - f64::from(trim[1]) } else { length };
        if length == 0.0 {
            out.push(piece.points[0], piece.sources[0]);
            out.finish_piece();
        } else if dashes.is_solid(0.0) {
            copy_spans(piece, false, std::iter::once(from..to).filter(|span| !span.is_empty()), out);
        } else {
            check_repeats(piece_start + length, dashes)?;
            if line.is_closed {
                dash_loop(piece, length, dashes, out);
            } else {
                copy_spans(piece, false, dashes.spans_within(piece_start, from..to), out);
            }
        }
        piece_start += length;
    }
    Ok(())
}

/// Refuses to dash a length that holds too many repeats.
pub(super) fn check_repeats(length: f64, dashes: Dashes) -> Result {
    let repeats = length / dashes.period();
    ensure!(
        repeats <= f64::from(MW_MAX_DASHES),
        LimitExceeded,
        "the dashes repeat {repeats:.0} times, past the limit of {MW_MAX_DASHES}"
    );
    Ok(())
}

fn dash_loop(piece: Piece, length: f64, dashes: Dashes, out: &mut Pieces) {
    let period = dashes.period() as f32;
    let repeats = texture_repeats(length as f32, period, true);
    let fitted = dashes.scaled(length as f32 / (repeats * period));
    let count = repeats as usize * if fitted.lengths[2] + fitted.lengths[3] > 0.0 { 2 } else { 1 };
    copy_spans(piece, true, fitted.spans(0.0).filter(|span| span.start >= 0.0).take(count), out);
}

/// Writes the parts of a piece between rising distances. On a loop the last may run on into a second lap.
pub(super) fn copy_spans(piece: Piece, is_closed: bool, spans: impl Iterator<Item = Range<f64>>, out: &mut Pieces) {
    let laps = if is_closed { 2 } else { 1 };
    let mut legs = std::iter::repeat_n(piece.legs(is_closed), laps).flatten();
    let Some(leg) = legs.next() else { return };
    let mut cursor = Cursor { leg, start: 0.0, length: leg.length().into() };
    let mut copied_to = 0.0;
    for span in spans {
        out.skipped += (span.start - copied_to) as f32;
        while cursor.end() <= span.start && cursor.advance(&mut legs) {}
        cursor.push(span.start, out);
        while cursor.end() < span.end && cursor.advance(&mut legs) {
            out.push(cursor.leg.points[0], cursor.leg.sources[0]);
        }
        cursor.push(span.end, out);
        out.finish_piece();
        copied_to = span.end;
    }
    out.skipped += (piece.length(is_closed) - copied_to) as f32;
}

/// A leg, and where it lies along its piece.
struct Cursor {
    leg: Leg,
    start: f64,
    length: f64,
}

impl Cursor {
    fn end(&self) -> f64 {
        self.start + self.length
    }

    /// Moves to the next leg, and returns whether there is one.
    fn advance(&mut self, legs: &mut impl Iterator<Item = Leg>) -> bool {
        let Some(leg) = legs.next() else { return false };
        *self = Self { leg, start: self.end(), length: leg.length().into() };
        true
    }

    /// Adds the point at a distance along the piece.
    fn push(&self, distance: f64, out: &mut Pieces) {
        /// A cut within this fraction of the coordinates from a corner is moved onto the corner. The leg between
        /// them would be a few units in the last place long, and would point wherever rounding left it.
        const SNAP: f64 = 64.0 * f32::EPSILON as f64;
        let [from, to] = self.leg.points;
        let snap = (SNAP * f64::from(from.abs().max(to.abs()).max_element())).min(self.length / 4.0);
        let fraction = match distance - self.start {
            along if along < snap => 0.0,
            along if along > self.length - snap => 1.0,
            along => (along / self.length) as f32,
        };
        out.push(self.leg.point_at(fraction), self.leg.source_at(fraction));
    }
}
