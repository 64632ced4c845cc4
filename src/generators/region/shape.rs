//! One region in plan, with a height for each point.

use super::style::MwRegionStyle;
use crate::error::Result;
use crate::input;
use crate::limits::MW_MAX_MAGNITUDE;
use crate::polygon::RegionRings;
use crate::polygon::triangulate::{Filler, Goal, Rule};
use crate::simd::*;
use glam::Vec2;

/// Rings to fill, and the result.
#[derive(Default)]
pub struct Shape {
    pub filler: Filler,
    /// The height of each of the filler's points.
    pub heights: Vec<f32>,
}

impl Shape {
    #[inline]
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
    #[inline]
    pub fn resolve(&mut self, rule: Rule, goal: Goal) -> Result {
        self.filler.run(rule, goal)?;
        self.filler.interpolate(&mut self.heights, lerp);
        Ok(())
    }

    /// Replaces the shape with one region, after the style's scale and offset, and resolves it.
    pub fn load(&mut self, rings: RegionRings, region: usize, style: &MwRegionStyle, goal: Goal) -> Result {
        crate::dispatch!(simd => self.read(simd, rings, region, style))?;
        self.resolve(style.fill_rule.into(), goal)
    }

    /// The same without resolving it. Returns whether its heights differ.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, rings: RegionRings, region: usize, style: &MwRegionStyle) -> Result<bool> {
        self.clear();
        input::shape_size(rings.ranges(region).span().len())?;
        let mut is_sound = mask32x8::splat(simd, true);
        let mut is_level = is_sound;
        let mut first_height = None;
        for ring in rings.rings(region) {
            let start = self.heights.len();
            for at in (0..ring.len()).step_by(LANES) {
                let given = read_block(simd, ring, at);
                let height = given.0[1];
                is_sound &= is_usable(given);
                is_level &= height.simd_eq(*first_height.get_or_insert(ring[0][1]));
                let placed: [Vec2; LANES] = bytemuck::cast(place(given, style).interleaved());
                self.filler.points.extend_from_slice(&placed);
                self.heights.extend_from_slice(&height.to_array());
            }
            self.filler.points.truncate(start + ring.len());
            self.heights.truncate(start + ring.len());
            self.filler.join_in_ring(start);
            if ring.len() == 1 {
                self.filler.use_inner_points();
            }
        }
        if !is_sound.all_true() || style.scale > 1.0 {
            self.check(rings, region)?;
        }
        Ok(!is_level.all_true())
    }

    /// Names the first point that is unusable, as it was given or as it has been placed.
    #[inline(never)]
    fn check(&self, rings: RegionRings, region: usize) -> Result {
        rings.checked_rings(region).map(drop)?;
        input::elements::<2>("scaled point", bytemuck::cast_slice(&self.filler.points))
    }

    /// One point, with its height.
    #[inline]
    pub fn corner(&self, point: u32) -> (Vec2, f32) {
        (self.filler.points[point as usize], self.heights[point as usize])
    }
}

/// The eight points from `at` on, with the first of all repeated past the end.
#[inline(always)]
pub fn read_block<S: Simd>(simd: S, points: &[[f32; 3]], at: usize) -> Vec3x8<S> {
    match points[at..].first_chunk() {
        Some(block) => Vec3x8::from_interleaved(simd, block),
        None => Vec3x8::gather(simd, points, at),
    }
}

/// Eight points in plan, after the style's scale and offset.
#[inline(always)]
pub fn place<S: Simd>(VecNx8([x, _, z]): Vec3x8<S>, style: &MwRegionStyle) -> Vec2x8<S> {
    VecNx8([x, z]) * style.scale + Vec2x8::splat(x.simd, style.offset)
}

/// Which of eight points have only usable coordinates.
#[inline(always)]
pub fn is_usable<S: Simd, const N: usize>(points: VecNx8<S, N>) -> mask32x8<S> {
    let mut all = mask32x8::splat(points.0[0].simd, true);
    for coordinate in points.0 {
        all &= coordinate.abs().simd_le(MW_MAX_MAGNITUDE);
    }
    all
}

pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}
