//! The profile, arranged for slicing by height. A y of the profile is called a *level*, to tell it from a height in the
//! elevation, which depends on the path and the size too.

use super::ruler::{Keyed, WELD, sort_keys};
use crate::extrude::surface::DividedProfile;
use glam::Vec2;

/// An edge of the divided profile. It sweeps a strip of the wall's faces.
#[derive(Clone, Copy)]
pub struct Side {
    /// The grid's row at its start. Its end is the next row.
    pub row: usize,
    pub ends: [Vec2; 2],
    /// Its least and greatest level.
    pub low: f32,
    pub high: f32,
    pub material: usize,
    pub is_flipped: bool,
}

impl Side {
    pub fn is_level(&self) -> bool {
        self.low == self.high
    }

    /// 1 if it rises and -1 if it falls. Times a level, it gives a key that grows along the side.
    pub fn sense(&self) -> f32 {
        if self.ends[1].y < self.ends[0].y { -1.0 } else { 1.0 }
    }

    /// How far along it a level is.
    pub fn fraction(&self, level: f32) -> f32 {
        (level - self.ends[0].y) / (self.ends[1].y - self.ends[0].y)
    }

    pub fn x_at(&self, level: f32) -> f32 {
        self.ends[0].x + (self.ends[1].x - self.ends[0].x) * self.fraction(level)
    }
}

/// A profile with its levels.
#[derive(Default)]
pub struct Slices {
    /// The point of each row of the grid. Levels that nearly agree, as on the two halves of a circle, have been welded.
    pub points: Vec<Vec2>,
    pub sides: Vec<Side>,
    /// The levels of the points, rising. They are at least `tolerance` apart.
    pub levels: Vec<f32>,
    pub tolerance: f32,
    /// The least and greatest coordinates.
    pub extent: [Vec2; 2],
    /// Whether the profile is closed. An open one has no thickness, and so no reveals.
    pub is_solid: bool,
    /// The rows, by level.
    order: Vec<Keyed>,
}

impl Slices {
    pub fn set(&mut self, profile: &DividedProfile, extent: [Vec2; 2]) {
        self.extent = extent;
        self.tolerance = (extent[1].y - extent[0].y) * WELD;
        self.is_solid = !profile.start_cap.is_empty();
        self.points.clear();
        self.points.extend(profile.vertices.iter().map(|vertex| vertex.point));
        self.order.clear();
        self.order.extend(self.points.iter().map(|point| f64::from(point.y)).zip(0..));
        sort_keys(&mut self.order);

        self.levels.clear();
        for (key, row) in &mut self.order {
            let point = &mut self.points[*row as usize];
            match self.levels.last() {
                Some(&level) if point.y - level <= self.tolerance => point.y = level,
                _ => self.levels.push(point.y),
            }
            *key = point.y.into();
        }

        self.sides.clear();
        self.sides.extend(profile.strips.iter().map(|strip| {
            let ends = [self.points[strip.row], self.points[strip.row + 1]];
            let low = ends[0].y.min(ends[1].y);
            let high = ends[0].y.max(ends[1].y);
            Side { row: strip.row, ends, low, high, material: strip.material, is_flipped: strip.is_flipped }
        }));
    }

    /// The levels of the foot and the top.
    pub fn range(&self) -> [f32; 2] {
        [self.levels[0], self.levels[self.levels.len() - 1]]
    }

    /// Makes a level one of the profile's own, if it is near one.
    pub fn snapped(&self, level: f32) -> f32 {
        let next = self.levels.partition_point(|&own| own < level);
        let below = self.levels[next.saturating_sub(1)];
        let above = self.levels[next.min(self.levels.len() - 1)];
        let nearest = if level - below < above - level { below } else { above };
        if (level - nearest).abs() < self.tolerance { nearest } else { level }
    }

    /// The profile's levels that lie strictly between two others.
    pub fn levels_between(&self, [a, b]: [f32; 2]) -> &[f32] {
        let later = &self.levels[self.levels.partition_point(|&level| level <= a.min(b))..];
        &later[..later.partition_point(|&level| level < a.max(b))]
    }

    /// The rows whose points are at a level.
    pub fn rows_at(&self, level: f32) -> impl Iterator<Item = usize> {
        let level = f64::from(level);
        let later = &self.order[self.order.partition_point(|row| row.0 < level)..];
        later.iter().take_while(move |row| row.0 == level).map(|row| row.1 as usize)
    }

    /// Lists, from left to right, the sides that a slice passes through as it goes from one level to another. No level
    /// of the profile may lie between the two. The slice is solid between each pair of sides. One that stays at a
    /// level of the profile counts as just below it if it `faces_up`, and otherwise as just above.
    pub fn find_crossed(&self, [a, b]: [f32; 2], faces_up: bool, crossed: &mut Vec<Keyed>) {
        let [low, high] = [a.min(b), a.max(b)];
        crossed.clear();
        for (side, number) in self.sides.iter().zip(0..) {
            let is_crossed =
                if faces_up { side.low < high && high <= side.high } else { side.low <= low && low < side.high };
            if is_crossed {
                crossed.push((side.x_at(low.midpoint(high)).into(), number));
            }
        }
        if !crossed.is_sorted() {
            sort_keys(crossed);
        }
    }
}
