//! Rolls that a line needs beyond those it was given: to face a given way up, and to close a loop.

use super::knot::nearest_winding;
use super::legs::{LOOPING, MwFrameMode, STEEP, Spine, vector};
use glam::Vec3;
use std::f32::consts::{FRAC_1_SQRT_2, PI};

/// A roll of fewer radians than this is rounding, and is not worth the slower kernels.
const LEAST_ROLL: f32 = 1e-5;
/// A loop bends by less than 50 degrees at each point, and turns back by more than 120 in plan. These are their cosines.
const GRADUAL_COSINE: f32 = 0.64;
const REVERSED_COSINE: f32 = -0.5;

impl Spine {
    /// Whether the line climbs or falls steeply, without a break, by more than `height`. An upright profile has no
    /// thickness there. A lesser climb is a step, and the solid holds together across it.
    pub fn has_shaft(&self, height: f32) -> bool {
        if !(self.has_slope && self.has_steep_legs) {
            return false;
        }
        let mut climb = 0.0;
        let mut is_all_steep = true;
        for leg in self.entries.start..self.last() {
            let length = self.distances[leg + 1] - self.distances[leg];
            let is_steep = self.runs[leg] < STEEP * length;
            is_all_steep &= is_steep;
            climb = if is_steep { climb + length } else { 0.0 };
            if climb > height * self.sizes[1][leg] {
                return true;
            }
        }
        is_all_steep
    }

    /// Whether the line loops the loop: it bends gradually up or down through the vertical, or nearly, and comes out the
    /// other way. An upright profile would take that for a hairpin. `size` is the least climb that counts.
    pub fn turns_over(&self, size: f32) -> bool {
        if !(self.has_slope && self.has_steep_legs) {
            return false;
        }
        // The last gentle leg, if the line has bent gradually since.
        let mut foot: Option<usize> = None;
        let mut is_steep = false;
        for leg in self.entries.start..self.last() {
            let direction = vector(&self.directions, leg);
            foot = foot.filter(|_| direction.dot(vector(&self.directions, leg - 1)) > GRADUAL_COSINE);
            let slope_cosine = direction.dot(vector(&self.forward, leg));
            is_steep |= slope_cosine < LOOPING;
            if slope_cosine < FRAC_1_SQRT_2 {
                continue;
            }
            if let Some(foot) = foot.filter(|_| is_steep)
                && vector(&self.forward, foot).dot(vector(&self.forward, leg)) < REVERSED_COSINE
                && (self.points[1][leg] - self.points[1][foot + 1]).abs() > size * self.sizes[0][leg]
            {
                return true;
            }
            (foot, is_steep) = (Some(leg), false);
        }
        false
    }

    /// Adds the rolls that keep a line that turns over level across where it is gentle, whichever way up it is there.
    pub fn level_loops(&mut self) {
        let mut previous = None;
        for entry in self.entries.clone() {
            let is_gentle = self.directions[1][entry].abs() < FRAC_1_SQRT_2;
            let Some(angle) = self.roll_of(entry, Vec3::Y).filter(|_| is_gentle) else { continue };
            let near = previous.map_or(angle, |(_, near)| near);
            previous = Some(self.roll_to(previous, entry, angle + PI * libm::roundf((near - angle) / PI)));
        }
        self.keep_roll(previous);
    }

    /// Changes to frames that follow the line.
    pub fn follow(&mut self) {
        self.mode = MwFrameMode::Follow;
        self.measure();
    }

    /// Adds the rolls that turn the profile's top towards `up` at each of the given entries, which rise. Between them
    /// the added roll changes evenly with distance. An entry whose legs both run along its `up` is passed over.
    pub fn roll_towards(&mut self, ups: impl Iterator<Item = (usize, Vec3)>) {
        let mut previous: Option<(usize, f32)> = None;
        for (entry, up) in ups {
            let entry = entry.min(self.last());
            let Some(angle) = self.roll_of(entry, up).or_else(|| self.roll_of(entry - 1, up)) else { continue };
            let near = previous.map_or(angle, |(_, near)| near);
            previous = Some(self.roll_to(previous, entry, nearest_winding(angle, near)));
        }
        self.keep_roll(previous);
    }

    /// Adds a roll that changes evenly from an earlier entry's to a given one. Returns that entry and its added roll.
    fn roll_to(&mut self, previous: Option<(usize, f32)>, entry: usize, angle: f32) -> (usize, f32) {
        let (from, from_angle) = previous.unwrap_or((self.entries.start - 1, angle));
        let span = self.distances[entry] - self.distances[from];
        for at in from + 1..=entry {
            let fraction = if span > 0.0 { (self.distances[at] - self.distances[from]) / span } else { 1.0 };
            self.add_roll(at, from_angle + (angle - from_angle) * fraction);
        }
        (entry, angle)
    }

    /// Adds one entry's added roll to all the later ones.
    fn keep_roll(&mut self, last: Option<(usize, f32)>) {
        if let Some((from, angle)) = last {
            (from + 1..self.entries.end).for_each(|at| self.add_roll(at, angle));
        }
        if self.is_closed { self.close_ends() } else { self.open_ends() }
    }

    /// The roll at which a leg's surface faces most nearly `up`, unless the leg runs along it.
    fn roll_of(&self, leg: usize, up: Vec3) -> Option<f32> {
        let direction = vector(&self.directions, leg);
        let right = vector(&self.right, leg);
        let sideways = up.dot(right);
        let upwards = up.dot(direction.cross(right));
        // An upright profile rolls about the level heading, which tilts a sloping surface less.
        let slope_cosine = direction.dot(vector(&self.forward, leg));
        (sideways * sideways + upwards * upwards > STEEP * STEEP)
            .then(|| libm::atan2f(sideways, upwards * slope_cosine))
    }

    fn add_roll(&mut self, entry: usize, angle: f32) {
        if angle.abs() > LEAST_ROLL {
            self.rolls[entry] += angle;
            self.has_roll = true;
        }
    }

    /// Rolls a loop evenly, so that its profile ends the way up that it began.
    pub fn spread_twist(&mut self) {
        if !self.is_closed || self.mode == MwFrameMode::Upright {
            return;
        }
        let start = vector(&self.right, 1);
        let end = vector(&self.right, self.last());
        let frame_twist = libm::atan2f(start.cross(end).dot(vector(&self.forward, 1)), start.dot(end));
        let twist = nearest_winding(frame_twist - (self.rolls[self.last()] - self.rolls[1]), 0.0);
        if twist.abs() > LEAST_ROLL {
            let rate = twist / self.length();
            self.entries.clone().for_each(|entry| self.rolls[entry] += rate * self.distances[entry]);
            self.has_roll = true;
            self.close_ends();
        }
    }
}
