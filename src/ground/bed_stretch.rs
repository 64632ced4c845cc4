//! The surface of a road's bed between two stations. It climbs as the road does, so the two stay close together.

use super::crossings::{BedStation, TOGETHER_COSINE};
use glam::Vec2;

/// Two consecutive stations of one road.
pub struct BedStretch<'a> {
    pub from: &'a BedStation,
    pub to: &'a BedStation,
    /// The directions of the road's stretches before and after, where it has any.
    neighbours: [Option<Vec2>; 2],
}

impl<'a> BedStretch<'a> {
    /// The stretch that ends at a station, unless that is the first of its road.
    pub fn ending_at(stations: &'a [BedStation], end: usize) -> Option<Self> {
        let direction_into = |end: usize| {
            let [from, to] = [stations.get(end.checked_sub(1)?)?, stations.get(end)?];
            (from.road == to.road).then_some(to.direction)
        };
        direction_into(end)?;
        let neighbours = [direction_into(end - 1), direction_into(end + 1)];
        Some(Self { from: &stations[end - 1], to: &stations[end], neighbours })
    }

    /// The height at an offset from the first station. The nearest point of the middle is a fraction `nearest` along.
    /// Past an end of the road the slope carries on for `overrun`, so that no cell under the road is bent.
    pub fn height_at(&self, offset: Vec2, nearest: f32, overrun: f32) -> f32 {
        let travel = self.to.point - self.from.point;
        let direction = self.to.direction;
        let [before, after] = self.neighbours.map(|neighbour| neighbour.unwrap_or(direction));
        let mut fraction = nearest;
        // A road is level round a hard corner.
        if direction.dot(before).min(direction.dot(after)) > TOGETHER_COSINE {
            // The surface is ruled between the mitres at its ends.
            let past_mitre = |offset: Vec2, normal: Vec2| offset.dot(normal) / direction.dot(normal);
            let from_start = past_mitre(offset, direction + before);
            let length = from_start - past_mitre(offset - travel, direction + after);
            // Far inside a bend, the mitres meet.
            if length > travel.length() / 2.0 {
                fraction = from_start.clamp(-overrun, length + overrun) / length;
            }
        }
        self.from.height + (self.to.height - self.from.height) * fraction
    }
}
