//! The time at each distance along a line, from the times at its points.

use crate::tolerance::LEAST_LENGTH;
use glam::Vec3;

/// A piecewise linear map from distance to time. It goes on straight past the line's ends.
#[derive(Default)]
pub struct Clock {
    distances: Vec<f32>,
    times: Vec<f32>,
}

impl Clock {
    /// Takes a time for each point, or none to unset the clock. A repeated point keeps its first time.
    pub fn set(&mut self, points: &[[f32; 3]], times: &[f32]) {
        self.distances.clear();
        self.times.clear();
        let mut distance = 0.0;
        for (at, &time) in times.iter().enumerate() {
            distance += Vec3::from(points[at]).distance(points[at.saturating_sub(1)].into());
            if self.distances.last().is_none_or(|&last| distance - last >= LEAST_LENGTH) {
                self.distances.push(distance);
                self.times.push(time);
            }
        }
    }

    /// Whether it has times for a line of some length.
    #[inline]
    pub fn is_set(&self) -> bool {
        self.times.len() >= 2
    }

    /// The time at a distance, and the time that a unit of distance takes there. The clock must be set.
    pub fn read(&self, distance: f32) -> (f32, f32) {
        let leg = self.distances[1..self.distances.len() - 1].partition_point(|&start| start <= distance);
        let pace = (self.times[leg + 1] - self.times[leg]) / (self.distances[leg + 1] - self.distances[leg]);
        (self.times[leg] + (distance - self.distances[leg]) * pace, pace)
    }
}
