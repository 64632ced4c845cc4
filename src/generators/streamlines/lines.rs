//! The lines to draw, and the checks of their input.

use super::filter::MwFilterVolume;
use super::style::{MwLineStyle, MwLineUvMode};
use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::input::{self, Parts};
use crate::limits::MW_MAX_FILTERS;
use std::ops::Range;

/// Lines to draw. Each optional array is empty, or has an entry for each point or line.
#[derive(Clone, Copy, Default)]
pub struct Lines<'a> {
    /// The points of all the lines.
    pub points: &'a [[f32; 3]],
    /// Where each line starts, and the last one ends.
    pub offsets: &'a [u32],
    /// Each point's colour.
    pub colors: &'a [MwColor],
    /// Each point's scalar.
    pub scalars: &'a [f32],
    /// When the flow reaches each point.
    pub times: &'a [f32],
    /// What multiplies the width at each point.
    pub point_widths: &'a [f32],
    /// What multiplies the width of each line.
    pub line_widths: &'a [f32],
    /// Zero for each line that is not to be selected.
    pub mask: &'a [u8],
    /// Volumes that select lines, together with the style's own.
    pub filters: &'a [MwFilterVolume],
    /// Any number of colours, for lines or for a colour map.
    pub palette: &'a [MwColor],
    /// The first line to use, and the most.
    pub selection: Option<(usize, usize)>,
    /// The look.
    pub style: MwLineStyle,
}

/// Points with no gap among them.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub points: &'a [[f32; 3]],
    /// Empty if the mesh takes no colours.
    pub colors: &'a [MwColor],
    /// Empty, or a factor for each point.
    pub widths: &'a [f32],
    /// Each point's v, or empty if that is the distance.
    pub times: &'a [f32],
    pub line_width: f32,
}

impl Lines<'_> {
    /// Checks everything but the points, and returns the numbers of the lines to use.
    pub(super) fn check(&self) -> Result<Range<usize>> {
        let count = Parts::new("offsets", self.offsets, self.points.len())?.count();
        self.check_all_but_offsets()?;
        let (first, most) = self.selection.unwrap_or((0, count));
        Ok(first.min(count)..first.saturating_add(most).min(count))
    }

    /// The checks that take no longer for more lines.
    pub(super) fn check_all_but_offsets(&self) -> Result {
        self.style.check()?;
        let count = self.offsets.len().saturating_sub(1);
        input::optional("colors", self.colors, self.points.len())?;
        input::optional("scalars", self.scalars, self.points.len())?;
        input::optional("times", self.times, self.points.len())?;
        input::optional("point_widths", self.point_widths, self.points.len())?;
        input::optional("line_widths", self.line_widths, count)?;
        input::optional("mask", self.mask, count)?;
        let lacks_times = self.style.uv_mode == MwLineUvMode::Time && self.times.len() != self.points.len();
        ensure!(!lacks_times, InvalidArgument, "UVs by time need a time for each point, as traced lines have");
        let filters = self.filters.len();
        ensure!(
            filters <= MW_MAX_FILTERS as usize,
            LimitExceeded,
            "{filters} filters pass the limit of {MW_MAX_FILTERS}"
        );
        for (number, filter) in self.filters.iter().enumerate() {
            filter.check().map_err(|error| error.within("filter", number))?;
        }
        Ok(())
    }

    /// The numbers of the points of some neighbouring lines.
    #[inline]
    pub(super) fn span(&self, lines: Range<usize>) -> Range<usize> {
        self.offsets[lines.start] as usize..self.offsets[lines.end] as usize
    }

    /// The points of one line.
    #[inline]
    pub(super) fn line(&self, number: usize) -> &[[f32; 3]] {
        &self.points[self.span(number..number + 1)]
    }
}
