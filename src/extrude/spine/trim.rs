//! Keeps the part of a spine between two distances.

use super::knot::Knot;
use super::legs::{Spine, set_vector, vector};

impl Spine {
    /// Keeps the part between two distances, with the frames that it had. On a loop, a start beyond the end keeps the
    /// part that runs through the seam. Returns whether anything is left.
    pub fn trim(&mut self, start: f32, end: f32) -> bool {
        let length = self.length();
        let start = start.max(0.0);
        let mut end = end.min(length);
        if start == 0.0 && end == length {
            return true;
        }
        if self.is_closed && start > end && start < length {
            self.add_second_lap();
            end = length + end.max(0.0);
        }

        let (mut first, head) = self.locate(start);
        let (mut last, tail) = self.locate(end);
        // A cut at a corner leaves no leg of no length.
        first += usize::from(head.repeats(self.point(first + 1)));
        last += usize::from(!tail.repeats(self.point(last)));
        if start >= end || first >= last || (last == first + 1 && head.repeats(tail.point)) {
            return false;
        }
        self.set_knot(first, head);
        self.set_knot(last, tail);
        self.distances[first] = start;
        self.distances[last] = end;
        for leg in [first, last - 1] {
            self.runs[leg] = (self.point(leg + 1) - self.point(leg)).dot(vector(&self.forward, leg)).max(0.0);
        }
        self.entries = first..last + 1;
        self.is_closed = false;
        self.open_ends();
        true
    }

    /// Becomes an open copy of some entries of another spine, with their frames and distances, and the legs beside them.
    pub fn copy_part(&mut self, whole: &Self, entries: std::ops::Range<usize>) {
        self.resize(entries.len());
        for (to, from) in (entries.start - 1..=entries.end).enumerate() {
            self.set_knot(to, whole.knot(from));
            set_vector(&mut self.directions, to, vector(&whole.directions, from));
            set_vector(&mut self.forward, to, vector(&whole.forward, from));
            set_vector(&mut self.right, to, vector(&whole.right, from));
            self.runs[to] = whole.runs[from];
            self.distances[to] = whole.distances[from];
        }
        self.has_roll = whole.has_roll;
        self.has_taper = whole.has_taper;
        self.has_slope = whole.has_slope;
        self.shaft_height = whole.shaft_height;
        self.mode = whole.mode;
        self.is_closed = false;
    }

    /// Goes round a loop again. Its frames carry on from the first lap's, and so do its rolls.
    fn add_second_lap(&mut self) {
        let legs = self.entries.len() - 1;
        let winding = self.rolls[self.last()] - self.rolls[1];
        self.resize(2 * legs + 1);
        for entry in 2..=legs + 1 {
            self.set_knot(entry + legs, Knot { roll: self.rolls[entry] + winding, ..self.knot(entry) });
        }
        self.close_ends();
        self.measure();
    }

    /// The leg at a distance. At a corner it is the one that leaves.
    pub fn leg_at(&self, distance: f32) -> usize {
        let corners = &self.distances[self.entries.start + 1..self.last()];
        self.entries.start + corners.partition_point(|&corner| corner <= distance)
    }

    /// The leg at a distance, and the knot there.
    fn locate(&self, distance: f32) -> (usize, Knot) {
        let leg = self.leg_at(distance);
        let t = (distance - self.distances[leg]) / (self.distances[leg + 1] - self.distances[leg]);
        (leg, if t < 1.0 { self.knot(leg).lerp(self.knot(leg + 1), t.max(0.0)) } else { self.knot(leg + 1) })
    }
}
