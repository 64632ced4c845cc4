//! Drops the points that a line can spare, by the method of Ramer (1972) and of Douglas and Peucker (1973).
//!
//! A run of points is replaced by its chord if none lies beyond the tolerance. Otherwise it is split at the farthest.

use super::nearest::nearest_on_segment;

/// Lines are simplified in pieces of this many points, which bounds the method's quadratic worst case.
const PIECE: usize = 256;

/// The memory for simplifying.
#[derive(Default)]
pub struct Simplifier {
    kept: Vec<usize>,
    /// The ends of the runs that are still to do, with the nearest last.
    ends: Vec<usize>,
}

impl Simplifier {
    /// The points to keep so that none of the others is further than `tolerance` from the line (Douglas-Peucker).
    pub fn keep(&mut self, points: &[[f32; 3]], tolerance: f32) -> &[usize] {
        self.kept.clear();
        if !points.is_empty() {
            self.kept.push(0);
        }
        let mut start = 0;
        while start + 1 < points.len() {
            let end = self.ends.last().copied().unwrap_or((start + PIECE).min(points.len() - 1));
            if self.ends.is_empty() {
                self.ends.push(end);
            }
            let (from, to) = (points[start].into(), points[end].into());
            let mut farthest = start;
            let mut greatest_square = tolerance * tolerance;
            for (at, &point) in (start + 1..end).zip(&points[start + 1..]) {
                let square = nearest_on_segment(from, to, point.into()).distance_squared(point.into());
                if square > greatest_square {
                    farthest = at;
                    greatest_square = square;
                }
            }
            if farthest > start {
                self.ends.push(farthest);
            } else {
                self.ends.pop();
                self.kept.push(end);
                start = end;
            }
        }
        &self.kept
    }
}
