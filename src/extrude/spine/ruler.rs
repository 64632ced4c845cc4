//! The distances along a line, found without making a spine of it, so that a short part can stand for the whole.

use super::legs::{STEEP, Spine};
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH;
use std::ops::Range;

/// The distance to each point of one open line. They are those that its spine would have, to the last bit.
#[derive(Default)]
pub struct Ruler {
    distances: Vec<f32>,
    count: usize,
}

impl Ruler {
    /// Measures at least two points. Returns whether every leg is plain: not steep, and with a level run of at least
    /// `least_run`. Otherwise a spine may drop, move or reframe them.
    pub fn measure(&mut self, points: &[[f32; 3]], least_run: f32) -> bool {
        self.count = points.len();
        grow_column(&mut self.distances, points.len());
        let least_run = least_run.max(2.0 * LEAST_LENGTH);
        let least_square = least_run * least_run;
        let leg_count = points.len() - 1;
        let mut odd_legs = 0;
        let mut distance = 0.0;
        crate::dispatch!(simd => for at in (0..leg_count).step_by(LANES) {
            let leg = Vec3x8::from_interleaved(simd, &padded(points, at + 1))
                - Vec3x8::from_interleaved(simd, &padded(points, at));
            let VecNx8([x, _, z]) = leg;
            let square = leg.dot(leg);
            // Twice the steepness leaves room for a spine's own rounding.
            let is_odd = (x * x + z * z).simd_lt((square * (2.0 * STEEP * STEEP)).max(least_square));
            odd_legs |= is_odd.to_bitmask() & first_lanes(leg_count - at);
            let travelled = running_sum(square.sqrt()) + distance;
            store(travelled, &mut self.distances, at + 1);
            distance = travelled[LANES - 1];
        });
        odd_legs == 0
    }

    /// The distance from the start to the end.
    pub fn length(&self) -> f32 {
        self.distances[self.count - 1]
    }

    /// The points of the leg at a distance, and of so many legs on either side.
    pub fn points_round(&self, distance: f32, legs: usize) -> Range<usize> {
        let leg = self.distances[1..self.count - 1].partition_point(|&corner| corner <= distance);
        leg.saturating_sub(legs)..(leg + 2 + legs).min(self.count)
    }

    /// Gives the spine of some of the points the distances that they have along the whole line.
    pub fn place(&self, spine: &mut Spine, points: Range<usize>) {
        spine.distances[spine.entries.clone()].copy_from_slice(&self.distances[points]);
        spine.open_ends();
    }
}
