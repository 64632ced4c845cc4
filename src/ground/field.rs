//! The surface that a grid of heights stands for, read from the caller's memory.
//!
//! Work is done in *grid space*, where the nodes are at whole numbers and each cell is two triangles:
//!
//! ```text
//! (i, j + 1) +-----+ (i + 1, j + 1)
//!            | up /|
//!            |  /  |
//!            |/ low|
//!     (i, j) +-----+ (i + 1, j)
//! ```
//!
//! Invariant: grid space winds as the plan does, and has that diagonal. A ground that is mirrored, or has the other
//! diagonal, is brought to this form by reading its array in another order.

use super::rounding::floor_within;
use crate::error::{Error, Result};
use crate::input;
use crate::polygon::Bounds;
use crate::simd::LANES;
use glam::{DMat2, DVec2, IVec2, Vec2};
use std::hint::select_unpredictable;

/// A ground that has been checked.
#[derive(Clone, Copy)]
pub struct HeightField<'a> {
    pub(super) heights: &'a [f32],
    pub(super) holes: &'a [u8],
    /// Whether the first axis runs from row to row.
    pub(super) is_transposed: bool,
    /// Where node (0, 0) is in the array, and the step there for a step along each axis.
    pub(super) first: isize,
    pub(super) strides: [isize; 2],
    /// The number of cells along each axis.
    pub(super) cells: IVec2,
    pub(super) origin: DVec2,
    pub(super) to_plan: DMat2,
    pub(super) to_grid: DMat2,
    /// Turns a rise per cell, in the array's numbers, into a slope in plan.
    pub(super) to_slope: [Vec2; 2],
    pub(super) base: f32,
    pub(super) scale: f32,
}

impl HeightField<'_> {
    /// The height at a point in plan. It is an error if a height that it is made from is not usable.
    #[inline]
    pub fn height(&self, point: Vec2) -> Result<f32> {
        let height = self.height_at(self.to_grid(point));
        if input::is_usable(height) { Ok(height) } else { Err(self.unusable_near(point)) }
    }

    /// The length of a cell's shorter side, and that of its longer diagonal.
    pub fn cell_lengths(&self) -> [f32; 2] {
        let DMat2 { x_axis, y_axis } = self.to_plan;
        let side = x_axis.length().min(y_axis.length());
        let diagonal = (x_axis + y_axis).length().max((x_axis - y_axis).length());
        [side as f32, diagonal as f32]
    }

    #[inline(always)]
    pub(super) fn to_grid(self, point: Vec2) -> DVec2 {
        self.to_grid * (point.as_dvec2() - self.origin)
    }

    #[inline(always)]
    pub(super) fn to_plan(self, place: DVec2) -> Vec2 {
        (self.to_plan * place + self.origin).as_vec2()
    }

    /// The most that a grid coordinate changes when x and z each change by one.
    #[inline(always)]
    pub(super) fn cells_per_unit(&self) -> f64 {
        (self.to_grid.x_axis.abs() + self.to_grid.y_axis.abs()).max_element()
    }

    /// The most that x or z changes within a cell.
    #[inline(always)]
    pub(super) fn units_per_cell(&self) -> f64 {
        (self.to_plan.x_axis.abs() + self.to_plan.y_axis.abs()).max_element()
    }

    /// Where a node is in the array.
    #[inline(always)]
    pub(super) fn index(&self, node: IVec2) -> usize {
        (self.first + node.x as isize * self.strides[0] + node.y as isize * self.strides[1]) as usize
    }

    /// The array's number for a node.
    #[inline(always)]
    pub(super) fn raw(&self, node: IVec2) -> f32 {
        self.heights[self.index(node)]
    }

    /// The same for a block of nodes along the first axis. Those beyond the ground's edge mean nothing.
    #[inline(always)]
    pub(super) fn raw_block(&self, first: IVec2) -> [f32; LANES] {
        match self.heights[self.index(first)..].first_chunk() {
            Some(block) if self.strides[0] == 1 => *block,
            _ => self.gather_block(first),
        }
    }

    #[inline(never)]
    fn gather_block(&self, first: IVec2) -> [f32; LANES] {
        std::array::from_fn(|lane| self.raw(first.with_x(self.cells.x.min(first.x + lane as i32))))
    }

    /// Whether any cell may be a hole.
    pub(super) fn has_holes(&self) -> bool {
        !self.holes.is_empty()
    }

    /// Whether a cell is a hole. None beyond the ground's edge is.
    pub(super) fn is_hole(&self, cell: IVec2) -> bool {
        let is_within = (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.cells)).all();
        // In the array, a cell starts at whichever of its corners comes first.
        let start = || self.index(cell).wrapping_add_signed(self.strides[0].min(0) + self.strides[1].min(0));
        is_within && self.holes.get(start()).is_some_and(|&hole| hole > 0)
    }

    /// The same for the cell that holds a place.
    pub(super) fn is_hole_at(&self, place: DVec2) -> bool {
        self.is_hole(IVec2::new(floor_within(place.x, -1, self.cells.x), floor_within(place.y, -1, self.cells.y)))
    }

    /// Copies the array's numbers for the nodes from one onwards, along the first axis.
    #[inline(always)]
    pub(super) fn copy_row(&self, node: IVec2, row: &mut [f32]) {
        if self.strides[0] == 1 {
            row.copy_from_slice(&self.heights[self.index(node)..][..row.len()]);
        } else {
            (0..).zip(row).for_each(|(step, raw)| *raw = self.raw(node + IVec2::X * step));
        }
    }

    /// The height that one of the array's numbers stands for.
    #[inline(always)]
    pub(super) fn scaled(&self, raw: f32) -> f32 {
        self.base + raw * self.scale
    }

    /// The number that stands for a height.
    pub(super) fn unscaled(&self, height: f32) -> f32 {
        (height - self.base) / self.scale
    }

    /// The cell that is nearest to a place, and how far across it the place is, from 0 to 1.
    #[inline(always)]
    pub(super) fn locate(&self, place: DVec2) -> (IVec2, Vec2) {
        let cell = IVec2::new(floor_within(place.x, 0, self.cells.x - 1), floor_within(place.y, 0, self.cells.y - 1));
        (cell, (place - cell.as_dvec2()).as_vec2().clamp(Vec2::ZERO, Vec2::ONE))
    }

    /// Where the three nodes of the triangle under a place are in the array, and the weights of the steps between them.
    #[inline(always)]
    pub(super) fn triangle(&self, cell: IVec2, across: Vec2) -> ([isize; 3], [f32; 2]) {
        let first = self.index(cell) as isize;
        let middle = first + select_unpredictable(across.y > across.x, self.strides[1], self.strides[0]);
        ([first, middle, first + self.strides[0] + self.strides[1]], [across.max_element(), across.min_element()])
    }

    #[inline(always)]
    pub(super) fn height_at(&self, place: DVec2) -> f32 {
        let (cell, across) = self.locate(place);
        self.height_in(cell, across)
    }

    #[inline(always)]
    pub(super) fn height_in(&self, cell: IVec2, across: Vec2) -> f32 {
        let ([a, b, c], weights) = self.triangle(cell, across);
        let [a, b, c] = [self.heights[a as usize], self.heights[b as usize], self.heights[c as usize]];
        self.scaled(a + (b - a) * weights[0] + (c - b) * weights[1])
    }

    /// The same field, but with only the nodes from `min` to `max`, which `heights` holds in rows.
    pub(super) fn window<'b>(&self, min: IVec2, max: IVec2, heights: &'b [f32]) -> HeightField<'b> {
        let cells = max - min;
        let columns = cells.x as usize + 1;
        let origin = self.origin + self.to_plan * min.as_dvec2();
        HeightField { heights, holes: &[], first: 0, strides: [1, columns as isize], cells, origin, ..*self }
    }

    /// The least and greatest node in the box round a box in plan. Either may be just beyond the ground.
    pub(super) fn nodes_within(&self, Bounds { min, max }: Bounds) -> [IVec2; 2] {
        let corners = [min, max, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)].map(|corner| self.to_grid(corner));
        let least = corners.into_iter().fold(DVec2::MAX, DVec2::min);
        let greatest = corners.into_iter().fold(DVec2::MIN, DVec2::max);
        let ceiling = |axis: usize| -floor_within(-least[axis], -self.cells[axis] - 1, 0);
        let floor = |axis: usize| floor_within(greatest[axis], -1, self.cells[axis]);
        [IVec2::new(ceiling(0), ceiling(1)), IVec2::new(floor(0), floor(1))]
    }

    /// The error for a point that has no usable height.
    #[cold]
    pub(super) fn unusable_near(&self, point: Vec2) -> Error {
        let (cell, _) = self.locate(self.to_grid(point));
        let around = (0..16).map(|at| (cell + IVec2::new(at % 4, at / 4) - 1).clamp(IVec2::ZERO, self.cells));
        let node = around.into_iter().find(|&node| !input::is_usable(self.scaled(self.raw(node)))).unwrap_or(cell);
        let [along, across] = if self.is_transposed { [1, 0] } else { [0, 1] };
        let column = self.first + node[along] as isize * self.strides[along];
        let name = format_args!("the ground at column {column} of row {}", node[across]);
        input::unusable(name, self.scaled(self.raw(node)))
    }
}
