//! A grid of heights as the caller describes it, and the checks that make it a [`HeightField`].

use super::field::HeightField;
use crate::error::Result;
use crate::limits::{MW_MAX_GROUND_SIDE, MW_MAX_POINTS};
use crate::tolerance::LEAST_LENGTH;
use crate::{ensure, input};
use glam::{DMat2, Vec2};
use safer_ffi::layout::derive_ReprC;

/// The axes of a ground must be further from parallel than this sine.
const LEAST_AXIS_SINE: f64 = 1e-3;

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
