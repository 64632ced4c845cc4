//! Radar charts, in the XY plane and facing -Z. The first axis points up, and the rest follow clockwise.
//!
//! ```
//! use meshwright::generators::radar::{self, MwRadarStyle, Radar};
//! use meshwright::mesh::OwnedMesh;
//!
//! // Two series on four axes.
//! let values = [1.0, 1.0, 1.0, 1.0, 0.5, 0.2, 0.5, 0.2];
//! let style = MwRadarStyle { radius: 80.0, ..MwRadarStyle::default() };
//! let chart = Radar { axes: 4, ..Radar::new(&values, &style) };
//!
//! let mut scratch = radar::Scratch::default();
//! let mesh = OwnedMesh::build(|writer| radar::build(&mut scratch, &chart, writer))?;
//! assert_eq!(mesh.header.bounds_max, [80.0, 80.0, 0.0]);
//!
//! // Just above the centre, the second series is on top.
//! let hit = radar::pick(&mut scratch, &chart, [0.0, 10.0])?;
//! assert_eq!((hit.axis, hit.series), (0, 1));
//! # Ok::<(), meshwright::error::Error>(())
//! ```
//!
//! The fill and outline of each series take the first of three routes that can draw them:
//!
//! 1. `small`: up to eight axes with mitred corners, all in SIMD registers;
//! 2. `body`: a grid of cross-sections and levels, with a fan inside;
//! 3. `banded`: exact offsetting, where the outline runs into itself.
//!
//! `layers` adds dashes, markers and the marks of missing values.

mod backplate;
mod banded;
mod body;
mod chart;
mod disc;
mod inlay;
mod lanes;
mod layers;
mod missing;
mod paint;
mod pick;
mod prepared;
mod scratch;
mod small;
mod spokes;
mod stamp;
mod style;

pub use chart::Radar;
pub use pick::{MwRadarHit, pick, points};
pub use scratch::Scratch;
pub use style::{MwRadarFill, MwRadarGrid, MwRadarStyle, MwRadarUv, MwSeriesColors, MwSeriesDisplay, MwSeriesLook};

use crate::ensure;
use crate::error::Result;
use crate::input;
use crate::mesh::Writer;
use crate::simd::Simd;
use layers::Series;

/// The charts that are traced before any is stored, so that their divisions overlap.
const COPIES_IN_FLIGHT: usize = 8;

/// Appends one chart.
pub fn build(scratch: &mut Scratch, radar: &Radar, writer: &mut Writer) -> Result {
    radar.check_lengths()?;
    crate::dispatch!(simd => build_with(simd, scratch, radar, writer))
}

/// Appends one chart, for a caller that dispatches once for many, and whose slices have the right lengths.
#[inline(always)]
pub(crate) fn build_with<S: Simd>(simd: S, scratch: &mut Scratch, radar: &Radar, writer: &mut Writer) -> Result {
    scratch.prepared.update(radar.style, radar.axes)?;
    draw(simd, scratch, radar, writer)
}

/// Appends a copy of a chart round each centre, each with its own share of `values`, as many as the chart has.
pub fn build_copies(
    scratch: &mut Scratch,
    radar: &Radar,
    values: &[f32],
    centers: &[[f32; 2]],
    writer: &mut Writer,
) -> Result {
    scratch.prepared.update(radar.style, radar.axes)?;
    Radar { center: [0.0; 2], ..*radar }.check()?;
    input::elements("center", centers)?;
    radar.check_lengths()?;
    let share = radar.values.len();
    ensure!(
        share.checked_mul(centers.len()) == Some(values.len()),
        InvalidArgument,
        "{} values do not make {} charts of {share}",
        values.len(),
        centers.len()
    );
    let is_one_bare_series = share == radar.axes
        && !scratch.prepared.has_backplate
        && scratch.prepared.is_bare
        && radar.series_looks.is_empty();
    crate::dispatch!(simd => {
        let mut number = 0;
        loop {
            // Draw a run of plain charts together, then the one that ended the run by itself.
            if is_one_bare_series {
                let rest = (&values[number * share..], &centers[number..]);
                let colors = radar.series_colors.first();
                number += small::draw::<_, COPIES_IN_FLIGHT>(simd, &scratch.prepared, radar, rest, colors, writer);
            }
            let Some(&center) = centers.get(number) else { return Ok(()) };
            let copy = Radar { values: &values[number * share..][..share], center, ..*radar };
            draw(simd, scratch, &copy, writer).map_err(|error| error.among("radar", number, centers.len()))?;
            number += 1;
        }
    })
}

#[inline(always)]
fn draw<S: Simd>(simd: S, scratch: &mut Scratch, radar: &Radar, writer: &mut Writer) -> Result {
    radar.check()?;
    if scratch.prepared.has_backplate {
        scratch.backplate.draw(&scratch.prepared, radar.center.into(), writer)?;
    }
    let is_bare = scratch.prepared.is_bare && radar.series_looks.is_empty();
    // `chunks_exact` would cost a division.
    let mut rest = radar.values;
    let mut number = 0;
    while let Some((values, later)) = rest.split_at_checked(radar.axes) {
        let colors = radar.series_colors.get(number);
        if !is_bare
            || small::draw::<_, 1>(simd, &scratch.prepared, radar, (values, &[radar.center]), colors, writer) == 0
        {
            draw_series(scratch, radar, number, writer).map_err(|error| error.within("series", number))?;
        }
        rest = later;
        number += 1;
    }
    Ok(())
}

/// Settles a series' style and colours, and draws all its layers.
#[inline(never)]
fn draw_series(scratch: &mut Scratch, radar: &Radar, number: usize, writer: &mut Writer) -> Result {
    let style = radar.style;
    let shared_colors = MwSeriesColors { fill: style.fill_color, outline: style.outline_color };
    let mut series = Series {
        prepared: &scratch.prepared,
        radar: *radar,
        values: &radar.values[number * radar.axes..][..radar.axes],
        colors: radar.series_colors.get(number).copied().unwrap_or(shared_colors),
        number,
    };
    if let Some(look) = radar.series_looks.get(number) {
        match look.display {
            MwSeriesDisplay::Hidden => return Ok(()),
            MwSeriesDisplay::Hollow => {
                // With the outline's hue, the inner feather has no fringe.
                series.colors.fill = series.colors.outline.faded();
                series.radar.axis_colors = &[];
            }
            MwSeriesDisplay::Filled => {}
        }
        let styles = &mut scratch.series_styles;
        styles.resize_with(styles.len().max(number + 1), Default::default);
        styles[number].update(&look.applied_to(style), radar.axes)?;
        series.prepared = &styles[number];
    }
    scratch.layers.draw(&series, writer)
}
