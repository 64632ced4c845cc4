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
use fearless_simd::i32x8;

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

/// The vectors at eight points, each padded to four numbers.
pub type Gathered = [[f32; 4]; LANES];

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
        Self { field, scale, strides, row_stride, layer_stride }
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

    /// Starts to bring some cells into the cache.
    #[inline(always)]
    pub fn prefetch(&self, cells: &Cells) {
        for first in cells.first {
            let cell = self.field.vectors.as_ptr().wrapping_add(first as usize);
            for row in [0, self.row_stride, self.layer_stride, self.row_stride + self.layer_stride] {
                prefetch(cell.wrapping_add(row).cast());
                prefetch(cell.wrapping_add(row + 2).cast());
            }
        }
    }

    /// Interpolates the vector in each cell. No lane waits for another, so their cache misses overlap.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, cells: &Cells, vectors: &mut Gathered) {
        let numbers = self.field.vectors.as_flattened();
        let row = VECTOR * self.row_stride;
        let layer = VECTOR * self.layer_stride;
        for (lane, vector) in vectors.iter_mut().enumerate() {
            let cell = &numbers[VECTOR * cells.first[lane] as usize..];
            let last_row = match cell[row + layer..].first_chunk() {
                Some(&last_row) => f32x8::load_array(simd, last_row),
                None => f32x8::load_array(simd, end_of_field(cell, row + layer)),
            };
            let across = f32x8::splat(simd, cells.fractions[1][lane]);
            let pair = if layer == 0 {
                lerp(load(simd, cell, 0), last_row, across)
            } else {
                let near = lerp(load(simd, cell, 0), load(simd, cell, row), across);
                let far = lerp(load(simd, cell, layer), last_row, across);
                lerp(near, far, f32x8::splat(simd, cells.fractions[2][lane]))
            };
            let second = permute(pair, [3, 4, 5, 6, 3, 4, 5, 6]);
            *vector = lerp(pair, second, f32x8::splat(simd, cells.fractions[0][lane])).split().0.to_array();
        }
    }

    /// The gathered vectors by component, with no part out of a 2D field's plane.
    #[inline(always)]
    pub fn components<S: Simd>(&self, simd: S, vectors: &Gathered) -> Vec3x8<S> {
        let flat = vectors.as_flattened();
        let (first_xz, first_y) = load(simd, flat, 0).deinterleave(load(simd, flat, LANES));
        let (last_xz, last_y) = load(simd, flat, 2 * LANES).deinterleave(load(simd, flat, 3 * LANES));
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

/// The field's last two vectors, where a whole load would pass its end.
#[cold]
fn end_of_field(numbers: &[f32], at: usize) -> [f32; LANES] {
    padded(numbers, at)
}

#[inline(always)]
fn lerp<S: Simd>(from: f32x8<S>, to: f32x8<S>, fraction: f32x8<S>) -> f32x8<S> {
    from + (to - from) * fraction
}
