//! The slope of a ground, for shading: central differences at its nodes, blended across each triangle.

use super::field::HeightField;
use crate::simd::LANES;
use glam::{DVec2, IVec2, Vec2, Vec3};

/// A slope is held to this, so that its square fits in a float.
const STEEPEST: f32 = 1e9;

/// The unit normal of a surface that has a slope: its rise for a unit of x, and for a unit of z.
#[inline(always)]
pub fn normal_of(slope: Vec2) -> Vec3 {
    Vec3::new(-slope.x, 1.0, -slope.y) / (1.0 + slope.length_squared()).sqrt()
}

impl HeightField<'_> {
    /// The slope for shading at a point in plan. It changes smoothly from cell to cell.
    pub fn slope(&self, point: Vec2) -> Vec2 {
        self.slope_at(self.to_grid(point))
    }

    #[inline(always)]
    pub(super) fn slope_at(&self, place: DVec2) -> Vec2 {
        let (cell, across) = self.locate(place);
        self.slope_in(cell, across, place)
    }

    #[inline(always)]
    pub(super) fn slope_in(&self, cell: IVec2, across: Vec2, place: DVec2) -> Vec2 {
        let ([a, b, c], weights) = self.triangle(cell, across);
        let blend = |[a, b, c]: [Vec2; 3]| a + (b - a) * weights[0] + (c - b) * weights[1];
        if (cell.cmpgt(IVec2::ZERO) & cell.cmplt(self.cells - 1)).all() {
            return self.slope_of(blend([self.inner_rise(a), self.inner_rise(b), self.inner_rise(c)]));
        }
        let middle = cell + if across.y > across.x { IVec2::Y } else { IVec2::X };
        let rise = blend([self.rise(cell), self.rise(middle), self.rise(cell + 1)]);
        let is_beyond = place.cmplt(DVec2::splat(-0.5)) | place.cmpgt(self.cells.as_dvec2() + 0.5);
        self.slope_of(Vec2::select(is_beyond, Vec2::ZERO, rise))
    }

    #[inline(always)]
    pub(super) fn node_slope(&self, node: IVec2) -> Vec2 {
        let is_inner = (node.cmpgt(IVec2::ZERO) & node.cmplt(self.cells)).all();
        self.slope_of(if is_inner { self.inner_rise(self.index(node) as isize) } else { self.rise(node) })
    }

    /// The same for a block of nodes along the first axis. Those beyond the ground's edge mean nothing.
    #[inline(always)]
    pub(super) fn node_slopes(&self, first: IVec2) -> [Vec2; LANES] {
        let last = first + IVec2::X * (LANES as i32 - 1);
        if !(first.cmpgt(IVec2::ZERO) & last.cmplt(self.cells)).all() {
            return self.node_slopes_at_edge(first);
        }
        let [left, right] = [self.raw_block(first - IVec2::X), self.raw_block(first + IVec2::X)];
        let [below, above] = [self.raw_block(first - IVec2::Y), self.raw_block(first + IVec2::Y)];
        let mut slopes = [Vec2::ZERO; LANES];
        for (lane, slope) in slopes.iter_mut().enumerate() {
            *slope = self.slope_of(Vec2::new(right[lane] - left[lane], above[lane] - below[lane]) * 0.5);
        }
        slopes
    }

    #[inline(never)]
    fn node_slopes_at_edge(&self, first: IVec2) -> [Vec2; LANES] {
        std::array::from_fn(|lane| self.node_slope(first.with_x(self.cells.x.min(first.x + lane as i32))))
    }

    /// The rise per cell at a node that is not on the ground's edge, by central differences.
    #[inline(always)]
    fn inner_rise(&self, at: isize) -> Vec2 {
        let along = |stride: isize| self.heights[(at + stride) as usize] - self.heights[(at - stride) as usize];
        Vec2::new(along(self.strides[0]), along(self.strides[1])) * 0.5
    }

    /// The same at any node.
    #[inline(always)]
    fn rise(&self, node: IVec2) -> Vec2 {
        let at = self.index(node) as isize;
        let along = |stride: isize, has_before: bool, has_after: bool| {
            let before = self.heights[(at - stride * isize::from(has_before)) as usize];
            let after = self.heights[(at + stride * isize::from(has_after)) as usize];
            (after - before) * if has_before & has_after { 0.5 } else { 1.0 }
        };
        Vec2::new(
            along(self.strides[0], node.x > 0, node.x < self.cells.x),
            along(self.strides[1], node.y > 0, node.y < self.cells.y),
        )
    }

    /// A rise that is not a number comes from a gap beside the shape, and is shaded as level.
    #[inline(always)]
    fn slope_of(&self, rise: Vec2) -> Vec2 {
        let slope = self.to_slope[0] * rise.x + self.to_slope[1] * rise.y;
        if slope.abs().element_sum() <= STEEPEST { slope } else { Vec2::ZERO }
    }
}
