//! The points of centre lines.

use super::rules::resolution;
use crate::color::MwColor;
use crate::compact_sort::{Sorter, key_of};
use crate::hash;
use crate::polygon::offset::MwJoin;
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

/// Stations on a straight line are at least this many half widths apart.
const LEAST_ROOM: f32 = 0.1;

/// One point of a centre line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Station {
    /// Where the path runs.
    pub point: Vec3,
    /// Half of the width in plan.
    pub half_width: f32,
    /// The height of a wall, or the headroom of a road.
    pub height: f32,
    /// How far a wall's foot is buried below the point.
    pub depth: f32,
    /// How much a road rises for each unit to the right.
    pub bank: f32,
    /// How far a track is free of the ground: from 0 where it lies on it, to 1 on a bridge or -1 in a tunnel.
    pub freedom: f32,
    /// Where it is free, the height from which the point's own counts, in place of the ground's.
    pub datum: f32,
    /// The number of its path.
    pub path: u32,
    /// The distance along that path: as it was given, and in a graph, in plan along its links.
    pub distance: f32,
    /// Its colour.
    pub color: MwColor,
    /// The shape of the outside of a hard corner here.
    pub join: MwJoin,
    /// Above zero on a bridge, and below zero in a tunnel.
    pub layer: i8,
}

impl Station {
    /// The point, seen from above.
    pub fn plan(&self) -> Vec2 {
        self.point.xz()
    }

    /// The least and greatest heights that the path takes up.
    pub fn levels(&self) -> [f32; 2] {
        [self.point.y - self.depth, self.point.y + self.height]
    }

    /// The distance within which two points near this one are the same.
    pub fn resolution(&self) -> f32 {
        resolution(self.plan().abs().max_element() + self.half_width)
    }

    /// How near another station may be put. If this one is a corner, any nearer could fold its mitre.
    pub fn room(&self) -> f32 {
        self.half_width.max(self.resolution())
    }

    /// The same, if the line runs straight on.
    pub fn least_room(&self) -> f32 {
        LEAST_ROOM * self.room()
    }

    /// Folds all but its path and its own distance into a hash, with a distance that the caller chooses.
    pub fn hash(&self, distance: f32, hash: u64) -> u64 {
        let Self { point, half_width, height, depth, bank, color, join, layer, .. } = *self;
        let choices = u64::from(u32::from_le_bytes(color.bytes())) << 32 | (join as u64) << 8 | u64::from(layer as u8);
        let hash = if self.datum == 0.0 && self.freedom == 0.0 {
            hash
        } else {
            hash::floats(hash, &[self.freedom, self.datum])
        };
        hash::floats(hash::mix(hash, choices), &[point.x, point.y, point.z, half_width, height, depth, bank, distance])
    }

    /// The station a fraction `t` of the way to another. At either end it is exactly that end.
    pub fn towards(&self, other: &Self, t: f32) -> Self {
        if t >= 1.0 {
            return *other;
        }
        Self {
            point: self.point + (other.point - self.point) * t,
            half_width: self.half_width.lerp(other.half_width, t),
            height: self.height.lerp(other.height, t),
            depth: self.depth.lerp(other.depth, t),
            bank: self.bank.lerp(other.bank, t),
            freedom: self.freedom.lerp(other.freedom, t),
            datum: self.datum.lerp(other.datum, t),
            distance: self.distance.lerp(other.distance, t),
            color: self.color.lerp(other.color, t),
            ..*self
        }
    }
}

/// How near another station may be put to one of a line's. What lies beyond an end is unknown, so that counts as a corner.
#[inline(never)]
pub fn room_at(stations: &[Station], at: usize) -> f32 {
    let station = &stations[at];
    let Some([before, _, after]) = stations.get(at.wrapping_sub(1)..at + 2) else { return station.room() };
    let arriving = (station.plan() - before.plan()).normalize_or_zero();
    let leaving = (after.plan() - station.plan()).normalize_or_zero();
    // Up to a right angle, this chord is longer than the mitre's reach.
    (station.least_room() + arriving.distance(leaving) * station.half_width).min(station.room())
}

/// Adds a line's stations, and one more at each of some distances where there is room for it.
pub fn add_with_bends(stations: &[Station], bends: &mut [f32], sorter: &mut Sorter, out: &mut Vec<Station>) {
    sorter.sort(bends, |&distance| key_of(0, distance));
    let mut bends = bends.iter().copied().filter(|bend| bend.is_finite()).peekable();
    for (at, leg) in stations.windows(2).enumerate() {
        out.push(leg[0]);
        while let Some(bend) = bends.next_if(|&bend| bend < leg[1].distance) {
            let start =
                (leg[0].distance + room_at(stations, at)).max(out[out.len() - 1].distance + leg[0].least_room());
            if bend > start && bend < leg[1].distance - room_at(stations, at + 1) {
                out.push(leg[0].towards(&leg[1], (bend - leg[0].distance) / (leg[1].distance - leg[0].distance)));
            }
        }
    }
    out.extend(stations.last());
}
