//! Finds places along a spine by distance, to sample it or to keep a part.

use super::spine::vector;
use super::{Knot, Spine};
use safer_ffi::layout::derive_ReprC;

/// A place on a path.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwPathSample {
    /// The position.
    pub position: [f32; 3],
    /// The unit direction of travel.
    pub forward: [f32; 3],
    /// The unit direction of the profile's top, square to `forward`.
    pub up: [f32; 3],
}

impl Spine {
    /// The leg at a distance, and the knot there.
    fn locate(&self, distance: f32) -> (usize, Knot) {
        let legs = self.entries.start + 1..self.entries.end - 1;
        let leg = self.entries.start + self.distances[legs].partition_point(|&start| start <= distance);
        let t = (distance - self.distances[leg]) / (self.distances[leg + 1] - self.distances[leg]);
        (leg, if t < 1.0 { self.knot(leg).lerp(self.knot(leg + 1), t.max(0.0)) } else { self.knot(leg + 1) })
    }

    /// Keeps the part between two distances, with the frames that it had. Returns whether anything is left.
    pub fn trim(&mut self, start: f32, end: f32) -> bool {
        let (start, end) = (start.max(0.0), end.min(self.length()));
        if start == 0.0 && end == self.length() {
            return true;
        }
        let ((mut first, head), (mut last, tail)) = (self.locate(start), self.locate(end));
        first += usize::from(head.repeats(self.knot(first + 1).point));
        last += usize::from(!tail.repeats(self.knot(last).point));
        if start >= end || first >= last || (last == first + 1 && head.repeats(tail.point)) {
            return false;
        }
        self.set_knot(first, head);
        self.set_knot(last, tail);
        (self.distances[first], self.distances[last]) = (start, end);
        for leg in [first, last - 1] {
            self.room[leg] =
                (self.knot(leg + 1).point - self.knot(leg).point).dot(vector(&self.forward, leg)).max(0.0) / 2.0;
        }
        (self.entries, self.is_closed) = (first..last + 1, false);
        self.open_ends();
        true
    }

    /// The place at a distance. A loop wraps round, and an open line stops at its ends.
    pub fn sample(&self, distance: f32) -> MwPathSample {
        let (leg, knot) = self.locate(if self.is_closed { distance.rem_euclid(self.length()) } else { distance });
        let forward = (self.knot(leg + 1).point - self.knot(leg).point).normalize();
        let level_up = forward.cross(vector(&self.right, leg)).normalize();
        // The roll, as a quaternion with the vector part `axis` and the scalar part `cosine`.
        let (sine, cosine) = libm::sincosf(-knot.roll * 0.5);
        let axis = forward * sine;
        let up = level_up * (cosine * cosine - axis.dot(axis))
            + axis * (level_up.dot(axis) * 2.0)
            + axis.cross(level_up) * (cosine * 2.0);
        MwPathSample { position: knot.point.into(), forward: forward.into(), up: up.into() }
    }
}
