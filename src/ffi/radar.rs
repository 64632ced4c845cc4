//! Exports for radar charts.

use super::check;
use super::context::{MwContext, guard};
use super::generator::{self, Generator};
use crate::color::MwColor;
use crate::ensure;
use crate::error::{MwStatus, Result};
use crate::generators::radar::{self, MwRadarHit, MwRadarStyle, MwSeriesColors, MwSeriesLook, Radar};
use crate::limits::MW_MAX_SERIES;
use crate::mesh::{MwMesh, Writer};
use safer_ffi::layout::derive_ReprC;
use std::ptr::null;

/// A radar chart in XY, facing -Z. Its first axis points up and the rest follow clockwise.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwRadar {
    /// A value for each axis, series after series. Later series are drawn on top. NaN is a missing value.
    pub values: *const f32,
    /// The value at the centre and at the rim of each axis, or null to use the style's.
    pub axis_ranges: *const f32,
    /// The fill colour at each axis, or null.
    pub axis_colors: *const MwColor,
    /// The colours of each series, or null to use the style's.
    pub series_colors: *const MwSeriesColors,
    /// The look of each series, or null to use the style's.
    pub series_looks: *const MwSeriesLook,
    /// From 3 to `MW_MAX_AXES`.
    pub axis_count: u32,
    /// Zero draws the backplate alone. Default 1.
    pub series_count: u32,
    /// Default the origin.
    pub center: [f32; 2],
    /// The look.
    pub style: MwRadarStyle,
}

impl Default for MwRadar {
    fn default() -> Self {
        Self {
            values: null(),
            axis_ranges: null(),
            axis_colors: null(),
            series_colors: null(),
            series_looks: null(),
            axis_count: 0,
            series_count: 1,
            center: [0.0; 2],
            style: MwRadarStyle::default(),
        }
    }
}

impl MwRadar {
    #[inline(always)]
    unsafe fn checked(&self) -> Result<Radar<'_>> {
        let axes = self.axis_count as usize;
        let series = self.series_count as usize;
        ensure!(self.series_count <= MW_MAX_SERIES, LimitExceeded, "{series} series pass the limit of {MW_MAX_SERIES}");
        Ok(Radar {
            values: check::slice("values", self.values, axes.saturating_mul(series))?,
            axes,
            center: self.center,
            axis_ranges: check::optional("axis_ranges", self.axis_ranges.cast(), axes)?,
            axis_colors: check::optional("axis_colors", self.axis_colors, axes)?,
            series_colors: check::optional("series_colors", self.series_colors, series)?,
            series_looks: if self.series_looks.is_null() { &[] } else { checked_looks(self.series_looks, series)? },
            style: &self.style,
        })
    }
}

/// An array of looks, with their enums checked.
#[inline(never)]
unsafe fn checked_looks<'a>(looks: *const MwSeriesLook, count: usize) -> Result<&'a [MwSeriesLook]> {
    for number in 0..count {
        check::one("series_looks", looks.wrapping_add(number))?;
    }
    check::slice("series_looks", looks, count)
}

impl Generator for MwRadar {
    const NAME: &str = "radar";

    /// Only a query of sizes comes this way. As a batch of one, it needs no further copy of the kernel in the plugin.
    unsafe fn build(&self, context: &mut MwContext, writer: &mut Writer) -> Result {
        let radar = self.checked()?;
        radar::build_copies(&mut context.radar, &radar, radar.values, &[radar.center], writer)
    }
}

/// The arguments of `mw_radar_build_copies`, as one shape.
#[derive_ReprC]
#[repr(C)]
struct Copies {
    radar: *const MwRadar,
    centers: *const f32,
    count: u32,
}

impl Generator for Copies {
    const NAME: &str = "radar";

    unsafe fn build(&self, context: &mut MwContext, writer: &mut Writer) -> Result {
        let radar = (*self.radar).checked()?;
        let centers = check::slice("centers", self.centers.cast(), self.count as usize)?;
        let values = check::slice("values", (*self.radar).values, radar.values.len().saturating_mul(centers.len()))?;
        radar::build_copies(&mut context.radar, &radar, values, centers, writer)
    }
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_radar_default(radar: *mut MwRadar) {
    check::put_defaults(radar);
}

/// Appends `count` charts to a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_radar_build(
    context: *mut MwContext,
    radars: *const MwRadar,
    count: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    // A chart takes nanoseconds, so the whole call is compiled for each processor, not just the kernel.
    guard(context, |context| {
        crate::dispatch!(simd => generator::append(context, radars, count, mesh, #[inline(always)] |radar, context, writer| {
            radar::build_with(simd, &mut context.radar, &radar.checked()?, writer)
        }))
    })
}

/// Appends `count` charts that differ only in their values and centres. The values run chart after chart, and
/// `centers` has x and y for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_radar_build_copies(
    context: *mut MwContext,
    radar: *const MwRadar,
    centers: *const f32,
    count: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    guard(context, |context| {
        let copies = Copies { radar: check::one("radar", radar)?, centers, count };
        generator::append(context, &copies, 1, mesh, |copies, context, writer| copies.build(context, writer))
    })
}

/// Writes x and y for the tip of each axis, then for each value: `2 * axis_count * (1 + series_count)` floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_radar_points(context: *mut MwContext, radar: *const MwRadar, points: *mut f32) -> MwStatus {
    guard(context, |context| {
        let radar = check::one("radar", radar)?.checked()?;
        let points = check::out("points", points.cast::<[f32; 2]>(), radar.values.len().saturating_add(radar.axes))?;
        radar::points(&mut context.radar, &radar, points)
    })
}

/// Finds the axis and the series under a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_radar_pick(
    context: *mut MwContext,
    radar: *const MwRadar,
    x: f32,
    y: f32,
    hit: *mut MwRadarHit,
) -> MwStatus {
    guard(context, |context| {
        check::put("hit", hit, radar::pick(&mut context.radar, &check::one("radar", radar)?.checked()?, [x, y])?)
    })
}
