//! A grid of heights in the caller's memory, and the surface that it stands for.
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

use crate::error::{Error, Result};
use crate::limits::{MW_MAX_GROUND_SIDE, MW_MAX_POINTS};
use crate::polygon::Bounds;
use crate::tolerance::LEAST_LENGTH;
use crate::{ensure, input};
use glam::{DMat2, DVec2, IVec2, Vec2, Vec3};
use safer_ffi::layout::derive_ReprC;
use std::hint::select_unpredictable;

/// The axes of a ground must be further from parallel than this sine.
const LEAST_AXIS_SINE: f64 = 1e-3;
/// A slope is held to this, so that its square fits in a float.
const STEEPEST: f32 = 1e9;
/// Adding this and taking it away rounds a grid coordinate to a whole number.
const WHOLE: f64 = (3_u64 << 51) as f64;
/// The same for a multiple of 2^-30. It is beyond every node.
pub(super) const FINE: f64 = (3_u64 << 21) as f64;

/// How each cell of a ground is split into two triangles.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MwDiagonal {
    /// From its least x and z to its greatest.
    #[default]
    Rising = 0,
    /// Between its other two corners.
    Falling = 1,
}

/// A grid of heights. Beyond its edge, the ground carries on at the height of the edge.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    /// Whole rows of heights. Each runs along x, and the first has the least z.
    pub heights: &'a [f32],
    /// The heights in a row.
    pub columns: usize,
    /// How many entries lie between the end of a row and the start of the next. Below zero, the rows overlap.
    pub row_padding: isize,
    /// Empty, or laid out as the heights are. An entry above zero makes a hole of the cell that starts there.
    pub holes: &'a [u8],
    /// Where the first height is, if it is zero.
    pub origin: [f32; 3],
    /// The distance from the first column to the last, what multiplies each height, and the distance from the first
    /// row to the last.
    pub size: [f32; 3],
    /// The x and z of one unit along a row, and of one unit from row to row. They turn, scale or mirror the ground.
    pub axes: [[f32; 2]; 2],
    /// How each cell is split.
    pub diagonal: MwDiagonal,
}

/// A ground that has been checked.
#[derive(Clone, Copy)]
pub struct HeightField<'a> {
    heights: &'a [f32],
    holes: &'a [u8],
    /// Whether the first axis runs from row to row.
    is_transposed: bool,
    /// Where node (0, 0) is in the array, and the step there for a step along each axis.
    first: isize,
    strides: [isize; 2],
    /// The number of cells along each axis.
    pub(super) cells: IVec2,
    origin: DVec2,
    to_plan: DMat2,
    to_grid: DMat2,
    /// Turns a rise per cell, in the array's numbers, into a slope in plan.
    to_slope: [Vec2; 2],
    base: f32,
    pub(super) scale: f32,
}

impl<'a> Ground<'a> {
    /// A ground that starts at the origin and is not turned.
    pub fn new(heights: &'a [f32], columns: usize, size: [f32; 3]) -> Self {
        Self {
            heights,
            columns,
            row_padding: 0,
            holes: &[],
            origin: [0.0; 3],
            size,
            axes: [[1.0, 0.0], [0.0, 1.0]],
            diagonal: MwDiagonal::Rising,
        }
    }

    /// Checks all but the heights, each of which is checked only if a shape lies on it.
    pub fn checked(&self) -> Result<HeightField<'a>> {
        input::optional("the ground's holes", self.holes, self.heights.len())?;
        self.checked_with(self.count_rows()?)
    }

    /// The same, for a ground that may only describe where some rows are. Its heights must then not be read.
    pub(super) fn checked_with(&self, rows: usize) -> Result<HeightField<'a>> {
        let columns = self.columns;
        check_counts(columns, rows)?;
        let has_stride = columns.saturating_add_signed(self.row_padding) > 0;
        ensure!(has_stride, InvalidArgument, "the ground's row padding of {} leaves no rows", self.row_padding);
        input::elements("the ground's axis", &self.axes)?;
        for axis in 0..3 {
            input::numbers(&[("the ground's origin", self.origin[axis]), ("the ground's size", self.size[axis])])?;
        }
        let [width, scale, depth] = self.size;
        let mut cells = [columns as i32 - 1, rows as i32 - 1];
        let mut steps = [
            Vec2::from(self.axes[0]).as_dvec2() * f64::from(width) / f64::from(cells[0]),
            Vec2::from(self.axes[1]).as_dvec2() * f64::from(depth) / f64::from(cells[1]),
        ];
        let has_length = steps.iter().all(|step| step.length() >= LEAST_LENGTH.into());
        ensure!(has_length, InvalidArgument, "the ground's size is {width} by {depth}, so its cells have no area");
        let sine = steps[0].normalize().perp_dot(steps[1].normalize());
        ensure!(sine.abs() > LEAST_AXIS_SINE, InvalidArgument, "the ground's axes are parallel");

        let mut origin = Vec2::new(self.origin[0], self.origin[2]).as_dvec2();
        let mut first = 0;
        let mut strides = [1, self.row_padding.saturating_add_unsigned(columns)];
        if self.diagonal == MwDiagonal::Falling {
            // Reading each row backwards exchanges the diagonals.
            origin += steps[0] * f64::from(cells[0]);
            first = columns as isize - 1;
            steps[0] = -steps[0];
            strides[0] = -1;
        }
        let is_transposed = steps[0].perp_dot(steps[1]) < 0.0;
        if is_transposed {
            // Exchanging the axes undoes a mirror, and keeps the diagonal.
            steps.swap(0, 1);
            strides.swap(0, 1);
            cells.swap(0, 1);
        }
        let to_plan = DMat2::from_cols(steps[0], steps[1]);
        let to_grid = to_plan.inverse();
        Ok(HeightField {
            heights: self.heights,
            holes: self.holes,
            is_transposed,
            first,
            strides,
            cells: cells.into(),
            origin,
            to_plan,
            to_grid,
            to_slope: [0, 1].map(|axis| (to_grid.row(axis) * f64::from(scale)).as_vec2()),
            base: self.origin[1],
            scale,
        })
    }

    /// The number of rows. It is an error if the heights are not whole rows.
    pub fn count_rows(&self) -> Result<usize> {
        let count = self.heights.len();
        let columns = self.columns;
        let stride = columns.saturating_add_signed(self.row_padding);
        let rows = count.checked_sub(columns).and_then(|rest| rest.checked_div(stride)).map_or(0, |rest| rest + 1);
        let is_whole = Self::length(columns, rows, self.row_padding) == count;
        ensure!(is_whole, InvalidArgument, "the ground's {count} heights are not rows of {columns}");
        Ok(rows)
    }

    /// The entries from the first height of a grid to its last.
    pub fn length(columns: usize, rows: usize, row_padding: isize) -> usize {
        let stride = columns.saturating_add_signed(row_padding);
        rows.checked_sub(1).map_or(0, |last| stride.saturating_mul(last).saturating_add(columns))
    }
}

pub(super) fn check_counts(columns: usize, rows: usize) -> Result {
    ensure!(
        columns.min(rows) >= 2,
        InvalidArgument,
        "the ground has {columns} by {rows} heights, and needs at least 2 by 2"
    );
    ensure!(
        columns.max(rows) <= MW_MAX_GROUND_SIDE as usize && columns.saturating_mul(rows) <= MW_MAX_POINTS as usize,
        LimitExceeded,
        "the ground's {columns} by {rows} heights pass the limit of {MW_MAX_GROUND_SIDE} on a side or \
         {MW_MAX_POINTS} in all"
    );
    Ok(())
}

/// The unit normal of a surface that has a slope: its rise for a unit of x, and for a unit of z.
#[inline(always)]
pub fn normal_of(slope: Vec2) -> Vec3 {
    Vec3::new(-slope.x, 1.0, -slope.y) / (1.0 + slope.length_squared()).sqrt()
}

/// The nearest whole number. `round` and `floor` may be calls, and a cast must saturate.
#[inline(always)]
pub(super) fn nearest_whole(value: f64) -> f64 {
    (value + WHOLE) - WHOLE
}

/// The nearest multiple of 2^-30, which can be added to the number of any cell exactly.
#[inline(always)]
pub(super) fn on_fine_grid(value: f64) -> f64 {
    (value + FINE) - FINE
}

/// Whether a coordinate is that of a grid line.
#[inline(always)]
pub(super) fn is_whole(coordinate: f64) -> bool {
    nearest_whole(coordinate) == coordinate
}

/// The greatest whole number that is not above `value`, which is first held to `least..=most`. NaN gives `least`.
#[inline(always)]
pub(super) fn floor_within(value: f64, least: i32, most: i32) -> i32 {
    let held = if value > least.into() { value } else { least.into() };
    let held = if held < most.into() { held } else { most.into() };
    // The low bits of this sum are the nearest whole number.
    (held + WHOLE).to_bits() as i32 - i32::from(nearest_whole(held) > held)
}

impl HeightField<'_> {
    /// The height at a point in plan. It is an error if a height that it is made from is not usable.
    #[inline]
    pub fn height(&self, point: Vec2) -> Result<f32> {
        let height = self.height_at(self.to_grid(point));
        if input::is_usable(height) { Ok(height) } else { Err(self.unusable_near(point)) }
    }

    /// The slope for shading at a point in plan. It changes smoothly from cell to cell.
    pub fn slope(&self, point: Vec2) -> Vec2 {
        self.slope_at(self.to_grid(point))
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
    fn triangle(&self, cell: IVec2, across: Vec2) -> ([isize; 3], [f32; 2]) {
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
        self.slope_of(self.rise(node))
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
