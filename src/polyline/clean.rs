//! Removes the points that add nothing to a line: repeats, and a loop's copies of its first point.

use crate::tolerance::LEAST_LENGTH_SQUARED;
use glam::{Vec2, Vec3};

/// A position in 2D or 3D.
pub trait Point: Copy {
    /// The square of the distance to another.
    fn squared_distance_to(self, other: Self) -> f32;
}

impl Point for Vec2 {
    #[inline(always)]
    fn squared_distance_to(self, other: Self) -> f32 {
        self.distance_squared(other)
    }
}

impl Point for Vec3 {
    #[inline(always)]
    fn squared_distance_to(self, other: Self) -> f32 {
        self.distance_squared(other)
    }
}

/// Whether two points are too near to have a direction between them.
#[inline(always)]
pub fn is_repeat<P: Point>(a: P, b: P) -> bool {
    a.squared_distance_to(b) < LEAST_LENGTH_SQUARED
}

/// How many of a loop's `len` points remain once those at its end that repeat its first are dropped.
#[inline(always)]
pub fn len_without_closing_points<P: Point>(mut len: usize, point_at: impl Fn(usize) -> P) -> usize {
    while len > 1 && is_repeat(point_at(len - 1), point_at(0)) {
        len -= 1;
    }
    len
}

/// Removes each item whose position repeats the one before it, and a loop's closing points.
pub fn remove_repeats<T, P: Point>(items: &mut Vec<T>, is_closed: bool, position: impl Fn(&T) -> P) {
    items.dedup_by(|item, previous| is_repeat(position(item), position(previous)));
    if is_closed {
        let len = len_without_closing_points(items.len(), |at| position(&items[at]));
        items.truncate(len);
    }
}
