//! Exports for streamlines.

use super::check;
use super::context::{MwContext, guard};
use super::generator::{self, Generator};
use crate::color::MwColor;
use crate::error::{MwStatus, Result};
use crate::generators::streamlines::{self, Lines, MwLineHit, MwLineStyle};
use crate::mesh::{MwMesh, Size, Writer};
use safer_ffi::layout::derive_ReprC;

/// Streamlines. A point that is not finite is a gap. Each UV's v is the distance since the line's start or last gap.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwLines {
    /// x, y and z for each point.
    pub points: *const f32,
    /// The point at which each line starts, and one more entry for where the last one ends.
    pub offsets: *const u32,
    /// Each point's colour, or null.
    pub colors: *const MwColor,
    /// Each point's scalar, or null.
    pub scalars: *const f32,
    /// What multiplies the width at each point, from 0 to 10,000, or null.
    pub point_widths: *const f32,
    /// What multiplies the width of each line, from 0 to 10,000, or null.
    pub line_widths: *const f32,
    /// Colours for lines to take in turn, or for a colour map.
    pub palette: *const MwColor,
    /// The number of points.
    pub point_count: u32,
    /// The number of lines.
    pub line_count: u32,
    /// The number of colours in the palette.
    pub palette_count: u32,
    /// The lines to leave out at the start. Colours and filters stay as they are for the whole set.
    pub skip_first: u32,
    /// The lines to leave out at the end.
    pub skip_last: u32,
    /// The look.
    pub style: MwLineStyle,
}

impl MwLines {
    unsafe fn checked(&self) -> Result<Lines<'_>> {
        let count = self.point_count as usize;
        let selected = self.line_count.saturating_sub(self.skip_first).saturating_sub(self.skip_last);
        Ok(Lines {
            points: check::slice("points", self.points.cast(), count)?,
            offsets: check::offsets("offsets", self.offsets, self.line_count)?,
            colors: check::optional("colors", self.colors, count)?,
            scalars: check::optional("scalars", self.scalars, count)?,
            point_widths: check::optional("point_widths", self.point_widths, count)?,
            line_widths: check::optional("line_widths", self.line_widths, self.line_count as usize)?,
            palette: check::slice("palette", self.palette, self.palette_count as usize)?,
            selection: Some((self.skip_first.min(self.line_count) as usize, selected as usize)),
            style: self.style,
        })
    }
}

impl Generator for MwLines {
    const NAME: &str = "lines";

    unsafe fn build(&self, context: &mut MwContext, writer: &mut Writer) -> Result {
        streamlines::build(&mut context.lines, &self.checked()?, writer)
    }

    unsafe fn size(&self) -> Result<Option<Size>> {
        streamlines::size(&self.checked()?)
    }
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_lines_default(lines: *mut MwLines) {
    check::put_defaults(lines);
}

/// Appends `count` sets of streamlines to a mesh. To change only colours, build again into just the colour stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_lines_build(
    context: *mut MwContext,
    lines: *const MwLines,
    count: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    generator::build(context, lines, count, mesh)
}

/// Finds the first drawn line within `radius` of a ray. `ray` is 6 floats: the origin, then the direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_lines_pick(
    context: *mut MwContext,
    lines: *const MwLines,
    ray: *const f32,
    radius: f32,
    hit: *mut MwLineHit,
) -> MwStatus {
    guard(context, |_| {
        let ray = check::slice("ray", ray.cast::<[f32; 3]>(), 2)?;
        check::put("hit", hit, streamlines::pick(&check::one("lines", lines)?.checked()?, ray[0], ray[1], radius)?)
    })
}
