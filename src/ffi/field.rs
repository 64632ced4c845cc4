//! Exports for tracing vector fields.

use super::check;
use super::context::{MwContext, guard};
use crate::error::{MwStatus, Result};
use crate::field::{Field, MwLineEnd, MwSeedFrame, MwTraceStyle, Trace, TracedLines};
use safer_ffi::layout::derive_ReprC;

/// Vectors at the points of an axis-aligned grid, which run along x first and along z last. A vector that is not
/// finite is missing. If one axis has a single point the field is 2D, and its vectors' part along that axis is ignored.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwField {
    /// x, y and z for each point.
    pub vectors: *const f32,
    /// Channel after channel, each with a scalar for each point.
    pub scalars: *const f32,
    /// The rising x of each plane of points, or null if they are even.
    pub x_planes: *const f32,
    /// The same for y.
    pub y_planes: *const f32,
    /// The same for z.
    pub z_planes: *const f32,
    /// The number of channels of scalars.
    pub channel_count: u32,
    /// The number of points along each axis.
    pub size: [u32; 3],
    /// The first point, along each axis that is even. Default 0.
    pub origin: [f32; 3],
    /// The distance between points, along each axis that is even. Default 1.
    pub spacing: [f32; 3],
}

impl Default for MwField {
    fn default() -> Self {
        Self::of(&Field { spacing: [1.0; 3], ..Field::default() })
    }
}

impl MwField {
    /// A view of a field's arrays.
    pub fn of(field: &Field) -> Self {
        let or_null = |numbers: &[f32]| if numbers.is_empty() { std::ptr::null() } else { numbers.as_ptr() };
        Self {
            vectors: or_null(field.vectors.as_flattened()),
            scalars: or_null(field.scalars),
            x_planes: or_null(field.planes[0]),
            y_planes: or_null(field.planes[1]),
            z_planes: or_null(field.planes[2]),
            channel_count: field.channel_count() as u32,
            size: field.size.map(|points| points as u32),
            origin: field.origin,
            spacing: field.spacing,
        }
    }

    unsafe fn checked(&self) -> Result<Field<'_>> {
        let size = self.size.map(|points| points as usize);
        let points = Field::point_count(size)?;
        Ok(Field {
            vectors: check::slice("vectors", self.vectors.cast(), points)?,
            scalars: check::slice("scalars", self.scalars, points.saturating_mul(self.channel_count as usize))?,
            size,
            origin: self.origin,
            spacing: self.spacing,
            planes: [
                check::optional("x_planes", self.x_planes, size[0])?,
                check::optional("y_planes", self.y_planes, size[1])?,
                check::optional("z_planes", self.z_planes, size[2])?,
            ],
        })
    }
}

/// What to trace.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwTrace {
    /// The field.
    pub field: MwField,
    /// x, y and z for each seed, when the style's seeding is by points.
    pub seeds: *const f32,
    /// Where a shape of seeds lies, or null for it to fill the field.
    pub frame: *const MwSeedFrame,
    /// The number of `seeds`.
    pub seed_count: u32,
    /// The first seed to trace. However the seeds are split among calls, their lines have the same bytes. Evenly
    /// spaced lines depend on those before them, so a range of those takes as long as all up to its end.
    pub first_seed: u32,
    /// The most seeds to trace. Default all.
    pub most_seeds: u32,
    /// The options.
    pub style: MwTraceStyle,
}

impl Default for MwTrace {
    fn default() -> Self {
        Self {
            field: MwField::default(),
            seeds: std::ptr::null(),
            frame: std::ptr::null(),
            seed_count: 0,
            first_seed: 0,
            most_seeds: u32::MAX,
            style: MwTraceStyle::default(),
        }
    }
}

impl MwTrace {
    pub(super) unsafe fn checked(&self) -> Result<Trace<'_>> {
        Ok(Trace {
            field: self.field.checked()?,
            seeds: check::slice("seeds", self.seeds.cast(), self.seed_count as usize)?,
            frame: check::optional("frame", self.frame, 1)?.first().copied(),
            selection: Some((self.first_seed as usize, self.most_seeds as usize)),
            style: self.style,
        })
    }
}

/// A line for each seed, whose points run downstream. A seed that is outside the field, or in still or missing flow,
/// has an empty one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwTracedLines {
    /// x, y and z for each point.
    pub points: *const f32,
    /// The point at which each line starts, and one more entry for where the last one ends.
    pub offsets: *const u32,
    /// The speed at each point.
    pub speeds: *const f32,
    /// How long the flow takes from the seed to each point. It is negative upstream.
    pub times: *const f32,
    /// The field's scalars at each point, channel after channel.
    pub scalars: *const f32,
    /// Two for each line: why it ends upstream, and why downstream.
    pub ends: *const MwLineEnd,
    /// The number of points.
    pub point_count: u32,
    /// The number of lines.
    pub line_count: u32,
    /// The speeds to spread a colour map over, which leave out a few far faster than the rest.
    pub speed_range: [f32; 2],
    /// The same for times, which leave out those of flow that is all but still.
    pub time_range: [f32; 2],
}

impl MwTracedLines {
    pub(super) fn of(traced: &TracedLines) -> Self {
        Self {
            points: traced.points.as_ptr().cast(),
            offsets: traced.offsets.as_ptr(),
            speeds: traced.speeds.as_ptr(),
            times: traced.times.as_ptr(),
            scalars: traced.scalars.as_ptr(),
            ends: traced.ends.as_ptr().cast(),
            speed_range: traced.speed_range,
            time_range: traced.time_range,
            point_count: traced.points.len() as u32,
            line_count: traced.ends.len() as u32,
        }
    }
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_trace_default(trace: *mut MwTrace) {
    check::put_defaults(trace);
}

/// Traces streamlines. `lines` points into the context, and is valid until that next traces, returns
/// `MW_STATUS_PANIC` or is destroyed. So it can go straight to `mw_lines_build`, but not back here as seeds. After a
/// failure it is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_trace(
    context: *mut MwContext,
    trace: *const MwTrace,
    lines: *mut MwTracedLines,
) -> MwStatus {
    guard(context, |context| {
        check::put("lines", lines, MwTracedLines::default())?;
        let traced = context.tracer.trace(&check::one("trace", trace)?.checked()?)?;
        check::put("lines", lines, MwTracedLines::of(traced))
    })
}
