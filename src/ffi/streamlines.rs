//! Exports for streamlines.

use super::check;
use super::context::{MwContext, guard};
use super::generator::{self, Generator};
use crate::color::MwColor;
use crate::ensure;
use crate::error::{MwStatus, Result};
use crate::generators::streamlines::{
    self, Lines, MwFilterVolume, MwLineHit, MwLineIndex, MwLineMeasures, MwLineStyle,
};
use crate::limits::MW_MAX_FILTERS;
use crate::mesh::{MwMesh, Size, Writer};
use safer_ffi::layout::derive_ReprC;

/// Streamlines. A point that is not finite is a gap.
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
    /// When the flow reaches each point, or null.
    pub times: *const f32,
    /// Zero for each line that is not to be selected, or null.
    pub mask: *const u8,
    /// Volumes that select lines, together with the style's own.
    pub filters: *const MwFilterVolume,
    /// The number of those.
    pub filter_count: u32,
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
    pub(super) unsafe fn checked(&self) -> Result<Lines<'_>> {
        let count = self.point_count as usize;
        let selected = self.line_count.saturating_sub(self.skip_first).saturating_sub(self.skip_last);
        Ok(Lines {
            points: check::slice("points", self.points.cast(), count)?,
            offsets: check::offsets("offsets", self.offsets, self.line_count)?,
            colors: check::optional("colors", self.colors, count)?,
            scalars: check::optional("scalars", self.scalars, count)?,
            point_widths: check::optional("point_widths", self.point_widths, count)?,
            line_widths: check::optional("line_widths", self.line_widths, self.line_count as usize)?,
            times: check::optional("times", self.times, count)?,
            mask: check::optional("mask", self.mask, self.line_count as usize)?,
            filters: self.checked_filters()?,
            palette: check::slice("palette", self.palette, self.palette_count as usize)?,
            selection: Some((self.skip_first.min(self.line_count) as usize, selected as usize)),
            style: self.style,
        })
    }

    unsafe fn checked_filters(&self) -> Result<&[MwFilterVolume]> {
        let count = self.filter_count;
        ensure!(count <= MW_MAX_FILTERS, LimitExceeded, "{count} filters pass the limit of {MW_MAX_FILTERS}");
        for number in 0..count as usize {
            check::one("filters", self.filters.wrapping_add(number))?;
        }
        check::slice("filters", self.filters, count as usize)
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

/// Finds the first selected line within `radius` of a ray, or failing that the first dimmed one, by testing every
/// segment. `ray` is 6 floats: the origin, then the direction.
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

/// Makes an index for picking from lines whose points stay the same. After a failure `index` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_line_index_create(
    context: *mut MwContext,
    lines: *const MwLines,
    index: *mut *mut MwLineIndex,
) -> MwStatus {
    guard(context, |_| {
        check::put("index", index, std::ptr::null_mut())?;
        let made = MwLineIndex::new(&check::one("lines", lines)?.checked()?)?;
        check::put("index", index, Box::into_raw(Box::new(made)))
    })
}

/// Frees an index. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_line_index_destroy(index: *mut MwLineIndex) {
    if !index.is_null() {
        drop(Box::from_raw(index));
    }
}

/// As `mw_lines_pick`, testing only the segments near the ray. The points and offsets must be those that the index was
/// made from; the style, the mask and the filters may differ. Threads may share an index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_line_index_pick(
    context: *mut MwContext,
    index: *const MwLineIndex,
    lines: *const MwLines,
    ray: *const f32,
    radius: f32,
    hit: *mut MwLineHit,
) -> MwStatus {
    guard(context, |_| {
        let index = &check::slice("index", index, 1)?[0];
        let ray = check::slice("ray", ray.cast::<[f32; 3]>(), 2)?;
        check::put("hit", hit, index.pick(&check::one("lines", lines)?.checked()?, ray[0], ray[1], radius)?)
    })
}

/// Lists the lines that pass the mask, the filters and the style, in rising order. `count` is set to how many do, and
/// `numbers` takes the first `capacity` of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_lines_select(
    context: *mut MwContext,
    lines: *const MwLines,
    numbers: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> MwStatus {
    guard(context, |_| {
        let numbers = check::out("numbers", numbers, capacity as usize)?;
        check::put("count", count, streamlines::selected(&check::one("lines", lines)?.checked()?, numbers)? as u32)
    })
}

/// Gives the scale that the lines have when they are coloured by scalar: 256 `colors` in even steps, with the tint, and
/// in `range` the 2 scalars at their ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_lines_color_scale(
    context: *mut MwContext,
    lines: *const MwLines,
    range: *mut f32,
    colors: *mut MwColor,
) -> MwStatus {
    guard(context, |_| {
        let scale = streamlines::color_scale(&check::one("lines", lines)?.checked()?)?;
        check::put("colors", colors.cast(), scale.colors)?;
        check::put("range", range.cast(), scale.range)
    })
}

/// Estimates the size of the lines and a width that suits them, from a sample of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_lines_measure(
    context: *mut MwContext,
    lines: *const MwLines,
    measures: *mut MwLineMeasures,
) -> MwStatus {
    guard(context, |_| check::put("measures", measures, streamlines::measure(&check::one("lines", lines)?.checked()?)?))
}
