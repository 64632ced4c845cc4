//! Gives an upright line a thickness where it climbs straight up or down.
//!
//! A *shaft* is a run of steep legs that is taller than the profile. Its legs take a vertical forward, so the profile
//! lies level there and mitres join it to the legs at either end, which stay upright. It faces as the leg at its foot
//! does. If the leg at its top faces another way, the shaft's *head* faces that way, and stands on the rest as one
//! block on another. Nothing twists.
//!
//! ```text
//!        +-------------
//!        | \  upper leg
//!        |head---------
//!        +--+  <- the frame turns here, all at once
//!        |  |
//!     ---+  |
//!          \|
//!     ------+
//! ```

use super::legs::{STEEP, Spine, set_vector, vector};
use glam::{Vec2, Vec3};

/// A shaft starts abruptly if the legs beside it rise by at most 60 degrees. This is its cosine.
const LEAST_APPROACH_COSINE: f32 = 0.5;
/// A head reaches this part of the profile's height below its mitre, so that it has a length.
const HEAD_MARGIN: f32 = 0.01;
/// Two unit directions are the same if the square of their difference is below this.
const SAME_DIRECTION: f32 = 1e-8;

/// Consecutive steep legs, numbered from the line's first. On a loop the numbers run on past the seam.
#[derive(Clone, Copy)]
struct Shaft {
    first: usize,
    end: usize,
    is_rising: bool,
}

impl Spine {
    /// Stands the profile level in each shaft, given its least and greatest corners. Returns false, having changed
    /// nothing, if the line bends into one gradually, which only a frame that follows can draw.
    pub fn stand_shafts(&mut self, extent: [Vec2; 2]) -> bool {
        let height = extent[1].y - extent[0].y;
        let mut from = self.first_gentle_leg();
        let stop = from + self.leg_count();
        while let Some(shaft) = self.next_shaft(from..stop, height) {
            let is_gentle = |leg: usize| self.runs[leg] >= LEAST_APPROACH_COSINE * self.leg_length(leg);
            if !self.neighbors(shaft).into_iter().flatten().all(is_gentle) {
                return false;
            }
            from = shaft.end;
        }
        self.shaft_height = Some(height);
        self.head_shafts(height);

        // The frames now show which top legs turn. From the last back, each is parted into a head and the rest.
        let count = self.entries.len();
        let heads = self.entries.clone().take(count - 1).filter(|&leg| self.head_of(leg, extent).is_some()).count();
        if heads > 0 {
            self.resize(count + heads);
            let mut to = count + heads;
            self.set_knot(to, self.knot(count));
            for leg in (1..count).rev() {
                let next = self.knot(to);
                if let Some(fraction) = self.head_of(leg, extent) {
                    to -= 1;
                    self.set_knot(to, self.knot(leg).lerp(next, fraction));
                }
                to -= 1;
                self.set_knot(to, self.knot(leg));
            }
            if self.is_closed {
                self.close_ends();
            }
        }
        self.measure();
        true
    }

    /// Whether a leg is part of a shaft.
    #[inline(always)]
    pub fn is_in_shaft(&self, leg: usize) -> bool {
        self.shaft_height.is_some() && self.forward[1][leg] != 0.0
    }

    /// Whether the frame turns at a corner within a shaft.
    pub fn swivels_at(&self, entry: usize) -> bool {
        let turn = vector(&self.right, entry) - vector(&self.right, entry - 1);
        self.is_in_shaft(entry - 1) && self.is_in_shaft(entry) && turn.length_squared() > SAME_DIRECTION
    }

    /// Gives the legs of each shaft their frames. Its top leg faces as the upper neighbour does.
    pub(super) fn head_shafts(&mut self, height: f32) {
        let mut from = self.first_gentle_leg();
        let stop = from + self.leg_count();
        while let Some(shaft) = self.next_shaft(from..stop, height) {
            let [before, after] = self.neighbors(shaft).map(|leg| leg.map(|leg| vector(&self.right, leg)));
            let [lower, upper] = if shaft.is_rising { [before, after] } else { [after, before] };
            let top = if shaft.is_rising { shaft.end - 1 } else { shaft.first };
            for number in shaft.first..shaft.end {
                let leg = self.leg(number);
                let right = if number == top { upper.or(lower) } else { lower.or(upper) };
                set_vector(&mut self.right, leg, right.unwrap_or(Vec3::X));
                set_vector(&mut self.forward, leg, if shaft.is_rising { Vec3::Y } else { Vec3::NEG_Y });
                self.runs[leg] = self.rise(leg).abs();
            }
            from = shaft.end;
        }
        if self.is_closed {
            for (from, to) in [(self.last() - 1, 0), (1, self.last())] {
                self.copy_frame(from, to);
                self.runs[to] = self.runs[from];
            }
        }
    }

    /// How far along a leg its head begins or ends, if it is the top leg of a shaft and faces unlike the leg below.
    fn head_of(&self, leg: usize, extent: [Vec2; 2]) -> Option<f32> {
        let is_rising = self.forward[1][leg] > 0.0;
        let (above, below) = if is_rising { (leg + 1, leg - 1) } else { (leg - 1, leg + 1) };
        let turn = vector(&self.right, leg) - vector(&self.right, below);
        if !self.is_in_shaft(leg) || self.is_in_shaft(above) || turn.length_squared() <= SAME_DIRECTION {
            return None;
        }
        // The profile's underside is on the inside of the top mitre.
        let depth = ((-extent[0].y).max(0.0) + HEAD_MARGIN * (extent[1].y - extent[0].y)) * self.sizes[1][leg];
        let fraction = (depth / self.runs[leg]).clamp(HEAD_MARGIN, 1.0 - HEAD_MARGIN);
        Some(if is_rising { 1.0 - fraction } else { fraction })
    }

    /// The first shaft among some numbered legs. A line that is all steep is one, however low.
    fn next_shaft(&self, legs: std::ops::Range<usize>, height: f32) -> Option<Shaft> {
        let mut first = legs.start;
        while first < legs.end {
            let is_rising = self.rise(self.leg(first)) > 0.0;
            let goes_on = |&leg: &usize| self.is_steep(leg) && (self.rise(leg) > 0.0) == is_rising;
            let run = (first..legs.end).map(|number| self.leg(number)).take_while(goes_on);
            let count = run.clone().count();
            let climb: f32 = run.map(|leg| self.leg_length(leg)).sum();
            if count == self.leg_count() || climb > height * self.sizes[1][self.leg(first)] {
                return Some(Shaft { first, end: first + count, is_rising });
            }
            first += count.max(1);
        }
        None
    }

    /// The legs before and after a shaft.
    fn neighbors(&self, shaft: Shaft) -> [Option<usize>; 2] {
        let count = self.leg_count();
        [
            (self.is_closed || shaft.first > 0).then(|| self.leg(shaft.first + count - 1)),
            (self.is_closed || shaft.end < count).then(|| self.leg(shaft.end)),
        ]
    }

    /// The number of a leg to search from, so that a loop's seam parts no shaft.
    fn first_gentle_leg(&self) -> usize {
        (0..self.leg_count()).find(|&number| !self.is_closed || !self.is_steep(self.leg(number))).unwrap_or(0)
    }

    fn leg_count(&self) -> usize {
        self.entries.len() - 1
    }

    /// The entry of a numbered leg.
    fn leg(&self, number: usize) -> usize {
        self.entries.start + number % self.leg_count()
    }

    fn leg_length(&self, leg: usize) -> f32 {
        self.point(leg).distance(self.point(leg + 1))
    }

    fn rise(&self, leg: usize) -> f32 {
        self.points[1][leg + 1] - self.points[1][leg]
    }

    fn is_steep(&self, leg: usize) -> bool {
        self.runs[leg] < STEEP * self.leg_length(leg)
    }
}
