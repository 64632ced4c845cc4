//! A 2D line in the pieces that its gaps or its dashes leave.

use super::clean::{is_repeat, len_without_closing_points};
use crate::simd::*;
use glam::Vec2;
use std::ops::Range;

/// One unbroken piece of a line. It has at least one point, and no point repeats the one before it.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    /// The points.
    pub points: &'a [Vec2],
    /// Each point's place among those that the user gave, with a fraction between two. Colours are found by it.
    pub sources: &'a [f32],
    /// The length of line that was left out between the previous piece and this one.
    pub skipped: f32,
}

/// The pieces of one line. Each operation on a line reads one of these and writes another.
#[derive(Default)]
pub struct Pieces {
    /// Whether there is one piece, whose last point joins its first.
    pub is_closed: bool,
    /// The length of line that was left out since the last finished piece.
    pub skipped: f32,
    points: Vec<Vec2>,
    sources: Vec<f32>,
    /// The points of each finished piece, and the length skipped before it.
    finished: Vec<(Range<usize>, f32)>,
}

impl Pieces {
    /// Forgets every piece.
    pub fn clear(&mut self) {
        self.is_closed = false;
        self.skipped = 0.0;
        self.points.clear();
        self.sources.clear();
        self.finished.clear();
    }

    /// The number of finished pieces.
    pub fn count(&self) -> usize {
        self.finished.len()
    }

    /// The points of all the pieces.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Each finished piece.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Piece<'_>> + Clone {
        self.finished.iter().map(|(range, skipped)| Piece {
            points: &self.points[range.clone()],
            sources: &self.sources[range.clone()],
            skipped: *skipped,
        })
    }

    /// The points of the piece that is not finished yet.
    pub fn unfinished(&self) -> &[Vec2] {
        &self.points[self.unfinished_start()..]
    }

    /// Adds a point to the unfinished piece.
    #[inline]
    pub fn push(&mut self, point: Vec2, source: f32) {
        self.points.push(point);
        self.sources.push(source);
    }

    /// Adds points to the unfinished piece, with a source for each.
    #[inline(always)]
    pub fn extend(&mut self, points: impl Iterator<Item = Vec2>, sources: impl Iterator<Item = f32>) {
        self.points.extend(points);
        self.sources.extend(sources);
        debug_assert_eq!(self.points.len(), self.sources.len());
    }

    /// Finishes the piece, if it has any points, and removes its repeated points.
    #[inline(always)]
    pub fn finish_piece(&mut self) {
        let start = self.unfinished_start();
        let points = &self.points[start..];
        let Some(later) = points.get(1..) else { return };
        // With no early exit this loop is vectorised.
        if points.iter().zip(later).fold(false, |any, (&a, &b)| any | is_repeat(a, b)) {
            self.remove_repeats(start);
        }
        if self.is_closed {
            let points = &self.points[start..];
            let len = len_without_closing_points(points.len(), |at| points[at]);
            self.truncate(start + len);
        }
        self.finished.push((start..self.points.len(), std::mem::take(&mut self.skipped)));
    }

    fn unfinished_start(&self) -> usize {
        self.finished.last().map_or(0, |(range, _)| range.end)
    }

    fn remove_repeats(&mut self, start: usize) {
        let mut last_kept = start;
        for at in start + 1..self.points.len() {
            if !is_repeat(self.points[at], self.points[last_kept]) {
                last_kept += 1;
                self.points[last_kept] = self.points[at];
                self.sources[last_kept] = self.sources[at];
            }
        }
        self.truncate(last_kept + 1);
    }

    fn truncate(&mut self, len: usize) {
        self.points.truncate(len);
        self.sources.truncate(len);
    }
}

/// The straight line between two neighbouring points of a piece.
#[derive(Clone, Copy)]
pub struct Leg {
    /// Its start and its end.
    pub points: [Vec2; 2],
    /// Their sources.
    pub sources: [f32; 2],
}

impl Leg {
    /// The distance between its ends.
    pub fn length(self) -> f32 {
        self.points[0].distance(self.points[1])
    }

    /// The source a fraction of the way along.
    pub fn source_at(self, fraction: f32) -> f32 {
        self.sources[0] + (self.sources[1] - self.sources[0]) * fraction
    }

    /// The point a fraction of the way along, which is exactly an end at 0 and at 1.
    pub fn point_at(self, fraction: f32) -> Vec2 {
        let [from, to] = self.points;
        if fraction < 1.0 { from + (to - from) * fraction } else { to }
    }
}

impl Piece<'_> {
    /// Each leg. The last of a loop returns to the first point, whose source it counts on past the last point's.
    pub fn legs(self, is_closed: bool) -> impl DoubleEndedIterator<Item = Leg> + Clone {
        let last = self.points.len() - 1;
        let count = if is_closed && last > 0 { last + 1 } else { last };
        (0..count).map(move |at| {
            if at < last {
                Leg {
                    points: [self.points[at], self.points[at + 1]],
                    sources: [self.sources[at], self.sources[at + 1]],
                }
            } else {
                let source = self.sources[last];
                Leg { points: [self.points[last], self.points[0]], sources: [source, source.floor() + 1.0] }
            }
        })
    }

    /// The sum of the legs' lengths.
    pub fn length(self, is_closed: bool) -> f64 {
        self.legs(is_closed).map(|leg| f64::from(leg.length())).sum()
    }
}

/// Whether x never falls, as in a graph of samples over time.
#[inline(never)]
pub fn is_graph(points: &[Vec2]) -> bool {
    /// The lanes that hold an x, in a block of whole points.
    const X_LANES: u64 = 0b0101_0101;
    let numbers: &[f32] = bytemuck::cast_slice(points);
    let blocks = numbers.as_chunks::<LANES>().0;
    let later_blocks = numbers.get(2..).unwrap_or_default().as_chunks::<LANES>().0;
    let compared = later_blocks.len() * LANES / 2;
    let blocks_rise = crate::dispatch!(simd => blocks.iter().zip(later_blocks).all(
        #[inline(always)]
        |(block, later)| {
            let rises = f32x8::load_array_ref(simd, block).simd_le(f32x8::load_array_ref(simd, later));
            rises.to_bitmask() & X_LANES == X_LANES
        }
    ));
    blocks_rise && points[compared..].is_sorted_by(|a, b| a.x <= b.x)
}
