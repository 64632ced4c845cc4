//! The arrays of points that a caller gives for some paths, and their checks.

use super::curve::MwBezierKnot;
use super::knot::Knot;
use super::legs::Spine;
use crate::color::MwColor;
use crate::error::Result;
use crate::input::{self, Parts};
use std::ops::Range;

/// With no `smoothing`, a Bézier spline is followed to within this part of the profile's size.
pub const BEZIER_TOLERANCE: f32 = 1.0 / 500.0;

/// Points and their attributes. Each attribute's array is empty, or has an entry for each point.
#[derive(Clone, Copy)]
pub struct GivenPoints<'a> {
    /// The points.
    pub points: &'a [[f32; 3]],
    /// What multiplies the width and the height.
    pub sizes: &'a [[f32; 2]],
    /// Degrees that the profile turns.
    pub rolls: &'a [f32],
    /// What multiplies the colour.
    pub colors: &'a [MwColor],
    /// The handles of a spline.
    pub knots: &'a [MwBezierKnot],
}

impl GivenPoints<'_> {
    /// Checks the lengths of the arrays, and returns the points of each path.
    pub fn check<'a>(&self, offsets: &'a [u32], loops: &[u32]) -> Result<Parts<'a>> {
        input::optional("sizes", self.sizes, self.points.len())?;
        input::optional("rolls", self.rolls, self.points.len())?;
        input::optional("colors", self.colors, self.points.len())?;
        input::optional("knots", self.knots, self.points.len())?;
        let parts = Parts::new("offsets", offsets, self.points.len())?;
        input::optional("loops", loops, parts.count())?;
        Ok(parts)
    }

    /// Those of one path.
    pub fn part(&self, range: Range<usize>) -> Self {
        Self {
            points: &self.points[range.clone()],
            sizes: self.sizes.get(range.clone()).unwrap_or(&[]),
            rolls: self.rolls.get(range.clone()).unwrap_or(&[]),
            colors: self.colors.get(range.clone()).unwrap_or(&[]),
            knots: self.knots.get(range).unwrap_or(&[]),
        }
    }

    /// Checks the points of one path, and gives them to a spine. On a ground their own heights count for nothing.
    pub fn begin_spine(&self, spine: &mut Spine, color: MwColor, has_ground: bool) -> Result {
        input::elements::<9>("knot", bytemuck::cast_slice(self.knots))?;
        input::shape_size(self.points.len())?;
        input::elements("point", self.points)?;
        Knot::check_sizes("size", self.sizes)?;
        input::elements("roll", self.rolls.as_chunks::<1>().0)?;

        let attributes = spine.begin(self.points);
        input::fill_from(attributes.widths, self.sizes, 1.0, |[width, _]| Knot::size(width));
        input::fill_from(attributes.heights, self.sizes, 1.0, |[_, height]| Knot::size(height));
        input::fill_from(attributes.rolls, self.rolls, 0.0, f32::to_radians);
        input::fill_from(attributes.colors, self.colors, color, |given| given.times(color));
        if has_ground {
            spine.points[1][spine.entries.clone()].fill(0.0);
        }
        Ok(())
    }
}
