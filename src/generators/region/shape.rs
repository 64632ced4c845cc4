//! One region in plan, with a height for each point.

use super::style::MwRegionStyle;
use crate::error::Result;
use crate::input;
use crate::polygon::triangulate::{Filler, Goal, Rule};
use crate::polygon::{RegionRings, in_plan};
use glam::Vec2;

/// Rings to fill, and the result.
#[derive(Default)]
pub struct Shape {
    pub filler: Filler,
    /// The height of each of the filler's points.
    pub heights: Vec<f32>,
}

impl Shape {
    pub fn clear(&mut self) {
        self.filler.clear();
        self.heights.clear();
    }

    /// Adds a ring of points in plan, each with its height.
    #[inline]
    pub fn add_ring(&mut self, points: impl Iterator<Item = (Vec2, f32)> + Clone) {
        self.filler.add_ring(points.clone().map(|(point, _)| point));
        self.heights.extend(points.map(|(_, height)| height));
    }

    /// Triangulates or traces the rings, and finds the height of each crossing.
    pub fn resolve(&mut self, rule: Rule, goal: Goal) -> Result {
        self.filler.run(rule, goal)?;
        self.filler.interpolate(&mut self.heights, lerp);
        Ok(())
    }

    /// Replaces the shape with one region, after the style's scale and offset, and resolves it.
    pub fn load(&mut self, rings: RegionRings, region: usize, style: &MwRegionStyle, goal: Goal) -> Result {
        self.clear();
        for ring in rings.checked_rings(region)? {
            self.add_ring(ring.iter().map(|&point| (style.place(in_plan(point)), point[1])));
            if ring.len() == 1 {
                self.filler.use_inner_points();
            }
        }
        if style.scale > 1.0 {
            input::elements::<2>("scaled point", bytemuck::cast_slice(&self.filler.points))?;
        }
        self.resolve(style.fill_rule.into(), goal)
    }

    /// One point, with its height.
    #[inline]
    pub fn corner(&self, point: u32) -> (Vec2, f32) {
        (self.filler.points[point as usize], self.heights[point as usize])
    }
}

pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}
