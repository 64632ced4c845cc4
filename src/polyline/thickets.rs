//! Dashes for a noisy graph.
//!
//! A *thicket* is a stretch of a graph that turns up and down so quickly that its strands lie on one another. They would
//! fill each other's spaces, so thousands of dashes would add up to a solid band. It is left whole instead.
//!
//! ```text
//!   - - - -/\/\/\/\- - - -
//!          |------|          a thicket
//! ```

use super::dash::{Dashes, check_repeats, copy_spans};
use super::pieces::{Piece, Pieces};
use crate::error::Result;
use std::ops::Range;

/// The strands that must lie within one width of the line. Four leave under 3 % of a 6-on, 4-off pattern uncovered.
const LEAST_STRANDS: usize = 4;

/// A peak or a trough.
#[derive(Clone, Copy)]
struct Turn {
    x: f32,
    /// The distance along its piece.
    distance: f64,
}

/// The memory for dashing a graph.
#[derive(Default)]
pub struct Thickets {
    turns: Vec<Turn>,
    /// The distances along a piece that each thicket spans.
    thickets: Vec<Range<f64>>,
    /// The same for all that is drawn.
    spans: Vec<Range<f64>>,
}

impl Thickets {
    /// Does as [`dash`](super::dash) does for an open line whose x never falls, but leaves its thickets whole. Returns
    /// whether there were any.
    pub fn dash(
        &mut self,
        line: &Pieces,
        dashes: Dashes,
        width: f32,
        trim: [f32; 2],
        out: &mut Pieces,
    ) -> Result<bool> {
        out.clear();
        let mut has_thickets = false;
        // The pattern pauses in a thicket.
        let mut dashed_length = 0.0;
        for (number, piece) in line.iter().enumerate() {
            let length = self.find(piece, width, dashes.period());
            if length == 0.0 {
                out.push(piece.points[0], piece.sources[0]);
                out.finish_piece();
                continue;
            }
            has_thickets |= !self.thickets.is_empty();
            self.spans.clear();
            let mut start = 0.0;
            for thicket in self.thickets.iter().cloned().chain(std::iter::once(length..length)) {
                check_repeats(dashed_length + thicket.start - start, dashes)?;
                dashes
                    .spans_within(dashed_length - start, start..thicket.start)
                    .for_each(|span| join(&mut self.spans, span));
                dashed_length += thicket.start - start;
                start = thicket.end;
                if !thicket.is_empty() {
                    join(&mut self.spans, thicket);
                }
            }
            let from = if number == 0 { f64::from(trim[0]) } else { 0.0 };
            let to = if number + 1 == line.count() { length - f64::from(trim[1]) } else { length };
            let trimmed = self.spans.iter().map(|span| span.start.max(from)..span.end.min(to));
            copy_spans(piece, false, trimmed.filter(|span| span.start <= span.end), out);
        }
        Ok(has_thickets)
    }

    /// Finds the thickets of a piece, and returns its length. Strands that together are shorter than one `period` of
    /// the dashes are only a tremor, through which the spaces still show.
    fn find(&mut self, piece: Piece, width: f32, period: f64) -> f64 {
        self.turns.clear();
        let mut distance = 0.0;
        let mut was_rising = None;
        for leg in piece.legs(false) {
            let [from, to] = leg.points;
            let is_rising = to.y > from.y;
            if to.y != from.y && was_rising.replace(is_rising) != Some(is_rising) {
                self.turns.push(Turn { x: from.x, distance });
            }
            distance += f64::from(leg.length());
        }

        self.thickets.clear();
        let mut first = 0;
        for (last, turn) in self.turns.iter().enumerate() {
            while turn.x - self.turns[first].x > width {
                first += 1;
            }
            let start = self.turns[first].distance;
            if last - first >= LEAST_STRANDS && turn.distance - start >= period {
                join(&mut self.thickets, start..turn.distance);
            }
        }
        distance
    }
}

/// Adds a span that ends no sooner than the last one, and merges the two if they meet.
fn join(spans: &mut Vec<Range<f64>>, span: Range<f64>) {
    match spans.last_mut() {
        Some(last) if span.start <= last.end => last.end = span.end,
        _ => spans.push(span),
    }
}
