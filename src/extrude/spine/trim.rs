//! Keeps the part of a spine between two distances.

use super::knot::Knot;
use super::legs::{Spine, vector};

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

    /// The leg at a distance, and the knot there.
    fn locate(&self, distance: f32) -> (usize, Knot) {
        let corners = &self.distances[self.entries.start + 1..self.last()];
        let leg = self.entries.start + corners.partition_point(|&corner| corner <= distance);
        let t = (distance - self.distances[leg]) / (self.distances[leg + 1] - self.distances[leg]);
        (leg, if t < 1.0 { self.knot(leg).lerp(self.knot(leg + 1), t.max(0.0)) } else { self.knot(leg + 1) })
    }
}
