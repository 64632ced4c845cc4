//! Radar charts, in the XY plane and facing -Z.

mod backplate;
mod layered;
mod paint;
mod pick;
mod plan;
mod series;
mod small;
mod style;

pub use pick::{MwRadarHit, pick, points};
pub use style::{MwRadarFill, MwRadarGrid, MwRadarStyle, MwRadarUv, MwSeriesColors};

use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::planar::Stroker;
use crate::input;
use crate::mesh::Writer;
use crate::simd::Simd;
use glam::Vec2;
use plan::Plan;

/// One chart.
#[derive(Clone, Copy)]
pub struct Radar<'a> {
    /// A value for each axis, series after series.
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
            style,
        }
    }

    #[inline(always)]
    fn check(&self) -> Result {
        if !(input::is_usable(self.center[0]) & input::is_usable(self.center[1])) {
            input::numbers(&self.center.map(|coordinate| ("center", coordinate)))?;
        }
        if !self.axis_ranges.is_empty() {
            input::elements("axis range", self.axis_ranges)?;
        }
        Ok(())
    }
}

/// The memory that charts reuse.
#[derive(Default)]
pub struct Scratch {
    plan: Plan,
    points: Vec<[f32; 2]>,
    marker: Vec<Vec2>,
    circle: Vec<Vec2>,
    stroker: Stroker,
    layered: layered::Layered,
}

/// Appends one chart.
pub fn build(scratch: &mut Scratch, radar: &Radar, writer: &mut Writer) -> Result {
    crate::dispatch!(simd => build_with(simd, scratch, radar, writer))
}

/// Appends one chart, for a caller that dispatches once for many.
#[inline(always)]
pub fn build_with<S: Simd>(simd: S, scratch: &mut Scratch, radar: &Radar, writer: &mut Writer) -> Result {
    scratch.plan.update(radar.style, radar.axes)?;
    draw(simd, scratch, radar, writer)
}

/// Appends a copy of a chart round each centre, each with its own share of the values.
pub fn build_copies(
    scratch: &mut Scratch,
    radar: &Radar,
    values: &[f32],
    centers: &[[f32; 2]],
    writer: &mut Writer,
) -> Result {
    scratch.plan.update(radar.style, radar.axes)?;
    Radar { center: [0.0; 2], ..*radar }.check()?;
    input::elements("center", centers)?;
    let (share, plan) = (radar.values.len(), &scratch.plan);
    let is_bare = share == radar.axes && !plan.has_backplate && plan.style.marker_size == 0.0;
    crate::dispatch!(simd => {
        let mut number = 0;
        loop {
            if is_bare {
                let rest = (&values[number * share..], &centers[number..]);
                number += small::draw::<_, 8>(simd, &scratch.plan, radar, rest, radar.series_colors.first(), writer);
            }
            let Some(&center) = centers.get(number) else { return Ok(()) };
            let copy = Radar { values: &values[number * share..][..share], center, ..*radar };
            draw(simd, scratch, &copy, writer).map_err(|error| error.within("radar", number))?;
            number += 1;
        }
    })
}

#[inline(always)]
fn draw<S: Simd>(simd: S, scratch: &mut Scratch, radar: &Radar, writer: &mut Writer) -> Result {
    radar.check()?;
    if scratch.plan.has_backplate {
        backplate::draw(scratch, radar.center.into(), writer);
    }
    let (mut rest, mut number) = (radar.values, 0);
    while let Some((values, later)) = rest.split_at_checked(radar.axes) {
        let colors = radar.series_colors.get(number);
        if small::draw::<_, 1>(simd, &scratch.plan, radar, (values, &[radar.center]), colors, writer) == 0 {
            series::draw(scratch, radar, values, colors, writer).map_err(|error| error.within("series", number))?;
        }
        if scratch.plan.style.marker_size > 0.0 {
            series::mark(scratch, radar, values, colors, writer)?;
        }
        (rest, number) = (later, number + 1);
    }
    Ok(())
}
