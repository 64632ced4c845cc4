//! One chart, and the checks of its input.

use super::style::{MwRadarStyle, MwSeriesColors, MwSeriesLook};
use crate::color::MwColor;
use crate::error::Result;
use crate::{ensure, input};

/// One chart.
#[derive(Clone, Copy)]
pub struct Radar<'a> {
    /// A value for each axis, series after series. NaN is a missing value.
    pub values: &'a [f32],
    /// The number of axes.
    pub axes: usize,
    /// The position of the centre.
    pub center: [f32; 2],
    /// The least and greatest value of each axis, or none to use the style's.
    pub axis_ranges: &'a [[f32; 2]],
    /// The fill colour at each axis, or none.
    pub axis_colors: &'a [MwColor],
    /// The colours of each series, or none to use the style's.
    pub series_colors: &'a [MwSeriesColors],
    /// The look of each series, or none to use the style's.
    pub series_looks: &'a [MwSeriesLook],
    /// The look.
    pub style: &'a MwRadarStyle,
}

impl<'a> Radar<'a> {
    /// A chart of one series at the origin.
    pub fn new(values: &'a [f32], style: &'a MwRadarStyle) -> Self {
        Self {
            values,
            axes: values.len(),
            center: [0.0; 2],
            axis_ranges: &[],
            axis_colors: &[],
            series_colors: &[],
            series_looks: &[],
            style,
        }
    }

    /// Requires whole series, and optional arrays that match them.
    pub(super) fn check_lengths(&self) -> Result {
        let count = self.values.len();
        ensure!(
            count.is_multiple_of(self.axes),
            InvalidArgument,
            "{count} values do not make whole series of {} axes",
            self.axes
        );
        input::optional("axis_ranges", self.axis_ranges, self.axes)?;
        input::optional("axis_colors", self.axis_colors, self.axes)?;
        input::optional("series_looks", self.series_looks, count / self.axes.max(1))?;
        input::optional("series_colors", self.series_colors, count / self.axes.max(1))
    }

    /// Requires a usable centre and ranges. The values are checked as they are placed.
    #[inline(always)]
    pub(super) fn check(&self) -> Result {
        if !(input::is_usable(self.center[0]) & input::is_usable(self.center[1])) {
            input::numbers(&self.center.map(|coordinate| ("center", coordinate)))?;
        }
        if !self.axis_ranges.is_empty() {
            input::elements("axis range", self.axis_ranges)?;
        }
        Ok(())
    }
}
