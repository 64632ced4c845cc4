//! A vector field on an axis-aligned grid, and the checks of its input.

use crate::error::Result;
use crate::limits::{MW_MAX_COLUMNS, MW_MAX_FIELD_SIDE, MW_MAX_POINTS};
use crate::tolerance::LEAST_LENGTH;
use crate::{ensure, input};
use glam::Vec3;

/// Vectors at the points of a grid, which run along x first and along z last. A vector that is not finite is missing.
///
/// An axis with one point is *flat*. The field is then 2D, and its vectors' part along that axis is ignored.
#[derive(Clone, Copy, Default)]
pub struct Field<'a> {
    /// The vector at each point.
    pub vectors: &'a [[f32; 3]],
    /// Any number of channels, one after another, each with a scalar for each point.
    pub scalars: &'a [f32],
    /// The number of points along each axis.
    pub size: [usize; 3],
    /// The first point, along each axis that is even.
    pub origin: [f32; 3],
    /// The distance between points, along each axis that is even.
    pub spacing: [f32; 3],
    /// The rising coordinates of the points along an uneven axis, or nothing for an even one.
    pub planes: [&'a [f32]; 3],
}

impl Field<'_> {
    /// The points of a grid, which must have an area or a volume, and be within the limits.
    pub fn point_count(size: [usize; 3]) -> Result<usize> {
        let [x, y, z] = size;
        let has_area = size.iter().filter(|&&points| points > 1).count() >= 2 && !size.contains(&0);
        ensure!(has_area, InvalidArgument, "the field is {x} by {y} by {z}, and needs 2 or more points along two axes");
        let is_too_long = size.iter().any(|&points| points > MW_MAX_FIELD_SIDE as usize);
        ensure!(
            !is_too_long && x as u64 * y as u64 * z as u64 <= MW_MAX_POINTS.into(),
            LimitExceeded,
            "the field is {x} by {y} by {z}, beyond the limit of {MW_MAX_FIELD_SIDE} points a side or {MW_MAX_POINTS} in all"
        );
        Ok(x * y * z)
    }

    /// Requires a usable grid, and arrays that fit it.
    pub fn check(&self) -> Result {
        let [x, y, z] = self.size;
        let points = Self::point_count(self.size)?;
        let vectors = self.vectors.len();
        ensure!(
            vectors == points,
            InvalidArgument,
            "the field has {vectors} vectors, and {x} by {y} by {z} needs {points}"
        );
        let scalars = self.scalars.len();
        ensure!(
            scalars.is_multiple_of(points),
            InvalidArgument,
            "{scalars} scalars are not whole channels of {points}"
        );
        let channels = self.channel_count();
        ensure!(
            channels <= MW_MAX_COLUMNS as usize,
            LimitExceeded,
            "{channels} channels pass the limit of {MW_MAX_COLUMNS}"
        );
        (0..3).try_for_each(|axis| self.check_axis(axis))
    }

    fn check_axis(&self, axis: usize) -> Result {
        let name = ["x", "y", "z"][axis];
        let planes = self.planes[axis];
        input::optional(["x_planes", "y_planes", "z_planes"][axis], planes, self.size[axis])?;
        if planes.is_empty() && !self.is_flat(axis) {
            let spacing = self.spacing[axis];
            ensure!(
                spacing >= LEAST_LENGTH,
                InvalidArgument,
                "the spacing along {name} is {spacing}, and must be above zero"
            );
        }
        for (number, pair) in planes.windows(2).enumerate() {
            let rises = pair[1] - pair[0] >= LEAST_LENGTH;
            ensure!(rises, InvalidArgument, "the planes along {name} do not rise from number {number} to the next");
        }
        let [first, last] = self.ends(axis);
        input::numbers(&[("the field's first corner", first), ("the field's last corner", last)])?;
        ensure!(
            last > first || self.is_flat(axis),
            InvalidArgument,
            "the field is too small along {name} for floats to tell its ends apart at {first}"
        );
        Ok(())
    }

    /// The number of channels of scalars.
    pub fn channel_count(&self) -> usize {
        self.scalars.len().checked_div(self.vectors.len()).unwrap_or(0)
    }

    /// The least and the greatest corner of a field that has passed its check.
    pub fn bounds(&self) -> [Vec3; 2] {
        let [x, y, z] = [0, 1, 2].map(|axis| self.ends(axis));
        [0, 1].map(|end| Vec3::new(x[end], y[end], z[end]))
    }

    /// The length of the field along each axis.
    pub(super) fn extent(&self) -> Vec3 {
        let [min, max] = self.bounds();
        max - min
    }

    pub(super) fn is_flat(&self, axis: usize) -> bool {
        self.size[axis] == 1
    }

    /// The axis that a 2D field is square to.
    pub(super) fn flat_axis(&self) -> Option<usize> {
        (0..3).find(|&axis| self.is_flat(axis))
    }

    /// Each axis that is not flat, with the mean length of a cell along it.
    pub(super) fn cell_sides(&self) -> impl Iterator<Item = (usize, f32)> {
        let extent = self.extent();
        let axes = (0..3).filter(|&axis| !self.is_flat(axis));
        axes.map(move |axis| (axis, extent[axis] / (self.size[axis] - 1) as f32))
    }

    fn ends(&self, axis: usize) -> [f32; 2] {
        let origin = self.origin[axis];
        match *self.planes[axis] {
            [] if self.is_flat(axis) => [origin; 2],
            [] => [origin, origin + self.spacing[axis] * (self.size[axis] - 1) as f32],
            [only] => [only; 2],
            [first, .., last] => [first, last],
        }
    }
}
