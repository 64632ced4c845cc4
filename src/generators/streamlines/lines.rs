//! The lines to draw, and the checks of their input.

use super::select;
use super::style::MwLineStyle;
use crate::color::MwColor;
use crate::error::Result;
use crate::input::{self, Parts};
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
    /// What multiplies the width at each point.
    pub point_widths: &'a [f32],
    /// What multiplies the width of each line.
    pub line_widths: &'a [f32],
    /// Any number of colours, for lines or for a colour map.
    pub palette: &'a [MwColor],
    /// The first line to use, and the most.
    pub selection: Option<(usize, usize)>,
    /// The look.
    pub style: MwLineStyle,
}

/// A part of a line with no gap.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub points: &'a [[f32; 3]],
    /// Empty if the mesh takes no colours.
    pub colors: &'a [MwColor],
    /// Empty, or a factor for each point.
    pub widths: &'a [f32],
    pub line_width: f32,
}

impl<'a> Lines<'a> {
    /// The number and the points of each line that the selection and the filters keep.
    pub(super) fn each(&self) -> Result<impl Iterator<Item = (usize, Range<usize>)>> {
        self.style.check()?;
        let parts = Parts::new("offsets", self.offsets, self.points.len())?;
        input::optional("colors", self.colors, self.points.len())?;
        input::optional("scalars", self.scalars, self.points.len())?;
        input::optional("point_widths", self.point_widths, self.points.len())?;
        input::optional("line_widths", self.line_widths, parts.count())?;
        let (first, most) = self.selection.unwrap_or((0, parts.count()));
        let selected = (first..parts.count()).zip(parts.slice(first..parts.count()).iter()).take(most);
        Ok(selected.filter(|(number, range)| {
            range.len() > 1 && select::keeps(&self.style, *number, &self.points[range.clone()])
        }))
    }
}
