//! All that is drawn for one series: its body, dashes, markers, and the marks of its missing values.

use super::body::Body;
use super::disc::{Disc, Outliner};
use super::inlay::Inlay;
use super::prepared::{PreparedStyle, directions};
use super::{MwSeriesColors, MwSeriesDisplay, Radar};
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::planar::stroke::{Stroke, Stroker};
use crate::extrude::planar::{Placement, draw_aside};
use crate::limits::MW_MAX_CUT_MARKERS;
use crate::mesh::{OwnedMesh, Writer};
use crate::polygon::offset::MwCap;
use crate::polyline::Dashes;
use glam::Vec2;

/// The corners of a marker.
const MARKER_CORNERS: usize = 20;
/// The width of the arms of a missing value's cross, as a fraction of its size.
const CROSS_THICKNESS: f32 = 0.18;
/// The distance between the crosses of two series on one axis, in their sizes. They stay apart on a diagonal axis too.
const CROSS_PITCH: f32 = 1.75;

/// One series, with its own style and colours settled.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub prepared: &'a PreparedStyle,
    /// The chart, for its centre, ranges and axis colours.
    pub radar: Radar<'a>,
    pub values: &'a [f32],
    /// Not yet tinted.
    pub colors: MwSeriesColors,
    /// Its place among the chart's series.
    pub number: usize,
}

impl Series<'_> {
    fn ink(&self) -> MwColor {
        self.colors.outline.times(self.prepared.style.tint)
    }

    /// How many of the series under this one show a missing value on an axis.
    fn missing_under(&self, axis: usize) -> usize {
        let Radar { values, axes, series_looks, .. } = self.radar;
        let is_hidden =
            |series: usize| series_looks.get(series).is_some_and(|look| look.display == MwSeriesDisplay::Hidden);
        (0..self.number).filter(|&series| values[series * axes + axis].is_nan() && !is_hidden(series)).count()
    }

    fn stroke(&self, width: f32) -> Stroke<'static> {
        Stroke {
            feather: self.prepared.style.feather,
            placement: self.prepared.plain_placement(self.radar.center.into()),
            ..Stroke::plain(width, self.ink())
        }
    }
}

/// The memory for drawing series.
#[derive(Default)]
pub struct Layers {
    parts: Parts,
    /// A series with translucent markers, before they are set into it.
    unmarked: OwnedMesh,
    inlay: Inlay,
}

#[derive(Default)]
struct Parts {
    /// The place of each value, from the chart's centre.
    points: Vec<[f32; 2]>,
    /// Those that have markers.
    markers: Vec<Vec2>,
    /// The unit corners of a marker, once one has been drawn.
    marker_corners: Vec<Vec2>,
    body: Body,
    outliner: Outliner,
    stroker: Stroker,
}

impl Layers {
    pub fn draw(&mut self, series: &Series, writer: &mut Writer) -> Result {
        let parts = &mut self.parts;
        parts.place(series)?;
        let has_translucent_markers = !parts.markers.is_empty() && series.ink().a < u8::MAX;
        if has_translucent_markers && parts.markers.len() <= MW_MAX_CUT_MARKERS as usize {
            self.draw_inlaid(series, writer)?;
        } else {
            parts.draw_body(series, writer)?;
            parts.draw_dashes(series, writer)?;
            parts.draw_markers(series, writer);
        }
        self.parts.mark_missing(series, writer)
    }

    /// Draws the series aside, and sets its markers into it.
    fn draw_inlaid(&mut self, series: &Series, writer: &mut Writer) -> Result {
        let Self { parts, unmarked, inlay } = self;
        let centered = Series { radar: Radar { center: [0.0; 2], ..series.radar }, ..*series };
        let mut first_dash = None;
        draw_aside(unmarked, &mut |writer| {
            parts.draw_body(&centered, writer)?;
            first_dash = series.prepared.style.is_dashed().then_some(writer.size().indices as usize / 3);
            parts.draw_dashes(&centered, writer)
        })?;
        let placement = series.prepared.plain_placement(series.radar.center.into());
        inlay.set_marker(&marker(&parts.marker_corners, series), series.ink(), placement);
        inlay.add(unmarked, first_dash, &parts.markers, writer);
        Ok(())
    }
}

fn marker<'a>(corners: &'a [Vec2], series: &Series) -> Disc<'a> {
    Disc { corners, radius: series.prepared.style.marker_size / 2.0, feather: series.prepared.style.feather }
}

impl Parts {
    fn place(&mut self, series: &Series) -> Result {
        crate::dispatch!(simd => series.prepared.place(simd, &series.radar, series.values, &mut self.points))?;
        self.markers.clear();
        if series.prepared.style.marker_size > 0.0 && series.ink().a > 0 {
            let present = self.points.iter().zip(series.values).filter(|(_, value)| !value.is_nan());
            self.markers.extend(present.map(|(&point, _)| Vec2::from(point)));
            if self.marker_corners.is_empty() {
                self.marker_corners.extend(directions(0.0, MARKER_CORNERS));
            }
        }
        Ok(())
    }

    /// Draws the fill, and the outline unless it is dashed.
    fn draw_body(&mut self, series: &Series, writer: &mut Writer) -> Result {
        let Series { prepared, radar, values, colors, .. } = series;
        let style = &prepared.style;
        if values.iter().all(|value| value.is_nan()) {
            return Ok(());
        }
        if !style.is_dashed() {
            return self.body.draw(prepared, radar, values, &self.points, colors, writer);
        }

        // The fill stops at a clear outline, in which the dashes then lie.
        if colors.fill.a > 0 || !prepared.is_solid_fill(radar) {
            let colors = MwSeriesColors { outline: colors.fill.faded(), ..*colors };
            self.body.draw(prepared, radar, values, &self.points, &colors, writer)?;
        }
        Ok(())
    }

    fn draw_dashes(&mut self, series: &Series, writer: &mut Writer) -> Result {
        let style = &series.prepared.style;
        if !style.is_dashed() || series.values.iter().all(|value| value.is_nan()) {
            return Ok(());
        }
        let stroke = Stroke {
            join: style.join,
            cap: if style.dash_length == 0.0 { MwCap::Round } else { MwCap::Butt },
            dashes: Dashes { lengths: [style.dash_length, style.gap_length, 0.0, 0.0], phase: 0.0 },
            ..series.stroke(style.outline_width)
        };
        self.stroker.draw(writer, &self.points, true, &stroke)
    }

    fn draw_markers(&mut self, series: &Series, writer: &mut Writer) {
        if self.markers.is_empty() {
            return;
        }
        let chart = series.prepared.plain_placement(series.radar.center.into());
        let mut places = self.markers.iter().map(|&point| Placement {
            origin: chart.origin + point,
            uv_origin: chart.uv(point).into(),
            ..chart
        });
        marker(&self.marker_corners, series).draw(&mut self.outliner, series.ink(), &mut places, writer);
    }

    /// Draws a cross just inside the rim, on each axis that has no value, or further in if others are there.
    fn mark_missing(&mut self, series: &Series, writer: &mut Writer) -> Result {
        let PreparedStyle { style, directions, .. } = series.prepared;
        let size = style.missing_mark_size;
        for axis in (0..directions.len()).filter(|&axis| series.values[axis].is_nan() && size > 0.0) {
            let depth = size * (1.0 + CROSS_PITCH * series.missing_under(axis) as f32);
            let center = directions[axis] * (style.radius - depth).max(0.0);
            let end = |x: f32, y: f32| (center + Vec2::new(x, y) * (size / 2.0)).to_array();
            let arms = [end(-1.0, -1.0), end(1.0, 1.0), [f32::NAN; 2], end(-1.0, 1.0), end(1.0, -1.0)];
            self.stroker.draw(writer, &arms, false, &series.stroke(CROSS_THICKNESS * size))?;
        }
        Ok(())
    }
}
