//! A line without repeated points, laid out for SIMD.

use crate::simd::grow_column;
use crate::tolerance::LEAST_LENGTH_SQUARED;
use glam::Vec2;

/// Distinct points. Entry 0 and the entries past the last point hold the neighbours that a loop or an end implies.
#[derive(Default)]
pub struct Polyline {
    pub(crate) points: [Vec<f32>; 2],
    /// Each point's place among those given.
    pub(crate) sources: Vec<f32>,
    pub(crate) len: usize,
    pub(crate) given: usize,
    pub(crate) is_closed: bool,
}

impl Polyline {
    /// Takes new points, and returns whether there are two that differ.
    #[inline(always)]
    pub fn set(&mut self, points: impl ExactSizeIterator<Item = Vec2>, is_closed: bool) -> bool {
        self.given = points.len();
        let [xs, ys] = &mut self.points;
        for column in [&mut *xs, &mut *ys, &mut self.sources] {
            grow_column(column, self.given);
        }
        let (xs, ys, sources) = (&mut xs[1..], &mut ys[1..], &mut self.sources[1..]);
        let (mut len, mut last) = (0, Vec2::INFINITY);
        for (source, point) in points.enumerate() {
            if point.distance_squared(last) >= LEAST_LENGTH_SQUARED {
                (xs[len], ys[len], sources[len]) = (point.x, point.y, source as i32 as f32);
                (len, last) = (len + 1, point);
            }
        }
        while is_closed && len > 1 && self.point(len).distance_squared(self.point(1)) < LEAST_LENGTH_SQUARED {
            len -= 1;
        }
        (self.len, self.is_closed) = (len, is_closed);
        if len > 1 {
            for (ghost, real) in if is_closed { [(0, len), (len + 1, 1)] } else { [(0, 2), (len + 1, len - 1)] } {
                (self.points[0][ghost], self.points[1][ghost]) = self.point(real).into();
            }
        }
        len > 1
    }

    #[inline(always)]
    pub(crate) fn point(&self, entry: usize) -> Vec2 {
        Vec2::new(self.points[0][entry], self.points[1][entry])
    }
}
