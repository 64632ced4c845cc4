//! A closed line without repeated points, laid out for SIMD.

use crate::polyline::{is_repeat, len_without_closing_points};
use crate::simd::grow_column;
use glam::Vec2;

/// Distinct points. Entry 0 and the entries past the last point hold their neighbours round the loop.
#[derive(Default)]
pub struct Polyline {
    pub(crate) points: [Vec<f32>; 2],
    /// Each point's place among those given.
    pub(crate) sources: Vec<f32>,
    /// The number of distinct points, which are the entries from 1 to this.
    pub(crate) len: usize,
    /// The number of points given.
    pub(crate) given: usize,
}

impl Polyline {
    /// Takes new points, and returns whether there are two that differ.
    #[inline(always)]
    pub fn set(&mut self, points: impl ExactSizeIterator<Item = Vec2>) -> bool {
        self.given = points.len();
        let [xs, ys] = &mut self.points;
        for column in [&mut *xs, &mut *ys, &mut self.sources] {
            grow_column(column, self.given);
        }
        let (xs, ys, sources) = (&mut xs[1..], &mut ys[1..], &mut self.sources[1..]);
        let mut len = 0;
        let mut last = Vec2::INFINITY;
        for (source, point) in points.enumerate() {
            if !is_repeat(point, last) {
                xs[len] = point.x;
                ys[len] = point.y;
                // A signed integer converts in one instruction.
                sources[len] = source as i32 as f32;
                last = point;
                len += 1;
            }
        }
        len = len_without_closing_points(len, |at| self.point(at + 1));
        self.len = len;
        if len < 2 {
            return false;
        }
        self.copy_point(len, 0);
        self.copy_point(1, len + 1);
        true
    }

    #[inline(always)]
    fn copy_point(&mut self, from: usize, to: usize) {
        for column in &mut self.points {
            column[to] = column[from];
        }
    }

    #[inline(always)]
    pub(crate) fn point(&self, entry: usize) -> Vec2 {
        Vec2::new(self.points[0][entry], self.points[1][entry])
    }
}
