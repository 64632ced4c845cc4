//! A field's values between its grid points, by trilinear interpolation, for eight points at a time.
//!
//! The vectors stay in the caller's memory. Two neighbours along a row lie side by side there, so one load fetches both,
//! and a cell takes four loads:
//!
//! ```text
//! | x0 y0 z0 x1 y1 z1 .  . |   the cell's first row
//! | ...                    |   the next row                   \  blended first,
//! | ...                    |   those two in the next layer    /  and then point 0 with point 1
//! ```

use super::grid::Field;
use crate::simd::*;
use fearless_simd::{f32x4, i32x8};

/// The numbers in a vector.
const VECTOR: usize = 3;

/// The cell along each uneven axis that each lane was last in. It shortens a search, and never changes a result.
pub type Hints = [[u32; LANES]; 3];

/// Where eight points lie in the grid.
#[derive(Clone, Copy, Default)]
pub struct Cells {
    /// The number of each cell's first grid point.
    first: [i32; LANES],
    /// How far across its cell each point is: along a row, between rows, and between layers.
    fractions: [[f32; LANES]; 3],
}

/// For each of eight points, the vectors before and after it along a row, and two spare numbers.
pub type BlendedRows = [[f32; LANES]; LANES];

/// A checked field, with what sampling needs worked out.
pub struct Sampler<'a> {
    field: Field<'a>,
    /// One over the spacing, or zero on a flat axis.
    scale: [f32; 3],
    /// The grid points from one to the next along each axis, or zero on a flat one.
    strides: [usize; 3],
    /// The same from a row to the next, and from a layer to the next.
    row_stride: usize,
    layer_stride: usize,
    /// The vectors' numbers, from each row of the first cell on.
    rows: [&'a [f32]; 4],
}

impl<'a> Sampler<'a> {
    pub fn new(field: Field<'a>) -> Self {
        let mut scale = field.spacing.map(f32::recip);
        let mut strides = [1, field.size[0], field.size[0] * field.size[1]];
        if let Some(axis) = field.flat_axis() {
            scale[axis] = 0.0;
            strides[axis] = 0;
        }
        // A 2D field is one layer, whichever axis is flat.
        let [row_stride, layer_stride] = match field.flat_axis() {
            None => [strides[1], strides[2]],
            Some(2) => [strides[1], 0],
            Some(_) => [strides[2], 0],
        };
        let rows =
            [0, row_stride, layer_stride, row_stride + layer_stride].map(|row| field.vectors[row..].as_flattened());
        Self { field, scale, strides, row_stride, layer_stride, rows }
    }

    /// Finds each point's cell. A point outside the field counts as the nearest one inside.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, simd: S, points: Vec3x8<S>, hints: &mut Hints) -> Cells {
        let (x_cells, x) = self.locate_along(simd, 0, points.0[0], &mut hints[0]);
        let (y_cells, y) = self.locate_along(simd, 1, points.0[1], &mut hints[1]);
        let (z_cells, z) = self.locate_along(simd, 2, points.0[2], &mut hints[2]);
        let first = x_cells + y_cells * self.strides[1] as i32 + z_cells * self.strides[2] as i32;
        let [along, across, between] = match self.strides {
            [0, _, _] => [y, z, x],
            [_, 0, _] => [x, z, y],
            _ => [x, y, z],
        };
        Cells { first: first.to_array(), fractions: [along.to_array(), across.to_array(), between.to_array()] }
    }

    /// The cell along one axis, and the fraction of the way across it.
    #[inline(always)]
    fn locate_along<S: Simd>(
        &self,
        simd: S,
        axis: usize,
        coordinates: f32x8<S>,
        hints: &mut [u32; LANES],
    ) -> (i32x8<S>, f32x8<S>) {
        let planes = self.field.planes[axis];
        if planes.len() < 2 {
            let last_cell = self.field.size[axis].saturating_sub(2) as i32 as f32;
            let place = ((coordinates - self.field.origin[axis]) * self.scale[axis]).max(0.0);
            let cells = place.min(last_cell).to_int::<i32x8<S>>();
            return (cells, (place - cells.to_float::<f32x8<S>>()).min(1.0));
        }

        let coordinates = coordinates.max(planes[0]).min(planes[planes.len() - 1]);
        let mut lows = [0.0; LANES];
        let mut highs = [0.0; LANES];
        for (lane, coordinate) in coordinates.to_array().into_iter().enumerate() {
            let mut cell = hints[lane] as usize;
            if coordinate < planes[cell] || coordinate >= planes[cell + 1] {
                cell = planes[1..planes.len() - 1].partition_point(|&plane| plane <= coordinate);
                hints[lane] = cell as u32;
            }
            lows[lane] = planes[cell];
            highs[lane] = planes[cell + 1];
        }
        let lows = f32x8::load_array(simd, lows);
        let fractions = (coordinates - lows) / (f32x8::load_array(simd, highs) - lows);
        (i32x8::load_array(simd, bytemuck::cast(*hints)), fractions)
    }

    /// Whether the field is too large for the second-level cache, so that it pays to ask for cells early.
    pub fn is_large(&self) -> bool {
        const CACHE_BYTES: usize = 1 << 20;
        size_of_val(self.field.vectors) > CACHE_BYTES
    }

    /// Starts to bring one of the four rows of some cells into the cache.
    #[inline(always)]
    pub fn prefetch(&self, cells: &Cells, row: usize) {
        for first in cells.first {
            let numbers = self.rows[row].as_ptr().wrapping_add(VECTOR * first as usize);
            prefetch(numbers.cast());
            prefetch(numbers.wrapping_add(LANES - 1).cast());
        }
    }

    /// Blends the rows of each cell. No lane waits for another, so their cache misses overlap.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, cells: &Cells, blended: &mut BlendedRows) {
        let [first_rows, second_rows, third_rows, last_rows] = self.rows;
        // With one length, a single check serves all four loads.
        let count = last_rows.len();
        let [first_rows, second_rows, third_rows] = [&first_rows[..count], &second_rows[..count], &third_rows[..count]];
        for (lane, pair) in blended.iter_mut().enumerate() {
            let start = VECTOR * cells.first[lane] as u32 as usize;
            let rows = if start + LANES <= count {
                [
                    load(simd, first_rows, start),
                    load(simd, second_rows, start),
                    load(simd, third_rows, start),
                    load(simd, last_rows, start),
                ]
            } else {
                let numbers = self.rows_of_last_cell(start);
                [
                    load(simd, &numbers[0], 0),
                    load(simd, &numbers[1], 0),
                    load(simd, &numbers[2], 0),
                    load(simd, &numbers[3], 0),
                ]
            };
            let across = f32x8::splat(simd, cells.fractions[1][lane]);
            let mut blend = lerp(rows[0], rows[1], across);
            if self.layer_stride != 0 {
                blend = lerp(blend, lerp(rows[2], rows[3], across), f32x8::splat(simd, cells.fractions[2][lane]));
            }
            *pair = blend.to_array();
        }
    }

    /// The rows of a cell whose last load would pass the end of the field.
    #[cold]
    #[inline(never)]
    fn rows_of_last_cell(&self, start: usize) -> [[f32; LANES]; 4] {
        self.rows.map(|row| padded(row, start))
    }

    /// Blends along the rows. Returns the vectors by component, with no part out of a 2D field's plane.
    #[inline(always)]
    pub fn components<S: Simd>(&self, simd: S, cells: &Cells, blended: &BlendedRows) -> Vec3x8<S> {
        let (first_xz, first_y) =
            two_vectors(simd, cells, blended, 0).deinterleave(two_vectors(simd, cells, blended, 2));
        let (last_xz, last_y) = two_vectors(simd, cells, blended, 4).deinterleave(two_vectors(simd, cells, blended, 6));
        let (x, z) = first_xz.deinterleave(last_xz);
        let y = first_y.deinterleave(last_y).0;
        let zero = f32x8::splat(simd, 0.0);
        match self.strides {
            [0, _, _] => VecNx8([zero, y, z]),
            [_, 0, _] => VecNx8([x, zero, z]),
            [_, _, 0] => VecNx8([x, y, zero]),
            _ => VecNx8([x, y, z]),
        }
    }

    /// Replaces `values` with every channel of scalars at some points, channel after channel.
    pub fn sample_scalars(&self, points: &[[f32; 3]], values: &mut Vec<f32>) {
        values.resize(points.len() * self.field.channel_count(), 0.0);
        if values.is_empty() {
            return;
        }
        let mut hints = Hints::default();
        crate::dispatch!(simd => for at in (0..points.len()).step_by(LANES) {
            let cells = self.locate(simd, Vec3x8::from_interleaved(simd, &padded(points, at)), &mut hints);
            let count = LANES.min(points.len() - at);
            for (channel, scalars) in self.field.scalars.chunks_exact(self.field.vectors.len()).enumerate() {
                let block = self.interpolate(simd, &cells, scalars).to_array();
                values[channel * points.len() + at..][..count].copy_from_slice(&block[..count]);
            }
        });
    }

    #[inline(always)]
    fn interpolate<S: Simd>(&self, simd: S, cells: &Cells, scalars: &[f32]) -> f32x8<S> {
        let rows = [0, self.row_stride, self.layer_stride, self.row_stride + self.layer_stride];
        let mut blended = [f32x8::splat(simd, 0.0); 4];
        for (blend, row) in blended.iter_mut().zip(rows) {
            let mut pairs = [[0.0; 2]; LANES];
            for (pair, first) in pairs.iter_mut().zip(cells.first) {
                pair.copy_from_slice(&scalars[first as usize + row..][..2]);
            }
            let VecNx8([from, to]) = Vec2x8::from_interleaved(simd, &pairs);
            *blend = lerp(from, to, f32x8::load_array(simd, cells.fractions[0]));
        }
        let across = f32x8::load_array(simd, cells.fractions[1]);
        let between = f32x8::load_array(simd, cells.fractions[2]);
        let values = lerp(lerp(blended[0], blended[1], across), lerp(blended[2], blended[3], across), between);
        // Processors give NaNs different bits.
        values.is_nan().select(f32x8::splat(simd, f32::NAN), values)
    }
}

/// The vectors of a lane and the next, each padded to four numbers.
#[inline(always)]
fn two_vectors<S: Simd>(simd: S, cells: &Cells, blended: &BlendedRows, lane: usize) -> f32x8<S> {
    let [first, second] = [&blended[lane], &blended[lane + 1]];
    let from = f32x4::from_slice(simd, &first[..4]).combine(f32x4::from_slice(simd, &second[..4]));
    let to = f32x4::from_slice(simd, &first[VECTOR..][..4]).combine(f32x4::from_slice(simd, &second[VECTOR..][..4]));
    let along = &cells.fractions[0];
    lerp(from, to, f32x4::splat(simd, along[lane]).combine(f32x4::splat(simd, along[lane + 1])))
}

#[inline(always)]
fn lerp<S: Simd>(from: f32x8<S>, to: f32x8<S>, fraction: f32x8<S>) -> f32x8<S> {
    from + (to - from) * fraction
}
