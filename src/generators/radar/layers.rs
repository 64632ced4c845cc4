//! All that is drawn for one series: its body, dashes, markers, and the marks of its missing values.

use super::body::Body;
use super::disc::{Disc, Outliner};
use super::knockout::Knockout;
use super::prepared::{PreparedStyle, directions};
use super::{MwSeriesColors, Radar};
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::planar::Placement;
use crate::extrude::planar::stroke::{Stroke, Stroker};
use crate::limits::MW_MAX_CUT_MARKERS;
use crate::mesh::{OwnedMesh, Writer};
use crate::polygon::offset::MwCap;
use crate::polyline::Dashes;
use glam::Vec2;

/// The corners of a marker.
const MARKER_CORNERS: usize = 20;
/// The width of the arms of a missing value's cross, as a fraction of its size.
const CROSS_THICKNESS: f32 = 0.18;

/// One series, with its own style and colours settled.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub prepared: &'a PreparedStyle,
    /// The chart, for its centre, ranges and axis colours.
    pub radar: Radar<'a>,
    pub values: &'a [f32],
    /// Not yet tinted.
    pub colors: MwSeriesColors,
}

impl Series<'_> {
    fn ink(&self) -> MwColor {
        self.colors.outline.times(self.prepared.style.tint)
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
    /// A series with translucent markers, before their holes are cut.
    uncut: OwnedMesh,
    /// Where each marker's triangles start in it.
    marker_starts: Vec<usize>,
    knockout: Knockout,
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
            self.draw_with_holes(series, writer)?;
        } else {
            parts.draw_shape(series, writer)?;
            parts.draw_markers(series, 0..parts.markers.len(), writer);
        }
        self.parts.mark_missing(series, writer)
    }

    /// Draws the series aside, and cuts each marker out of everything before it.
    fn draw_with_holes(&mut self, series: &Series, writer: &mut Writer) -> Result {
        let Self { parts, uncut, marker_starts, knockout } = self;
        let centered = Series { radar: Radar { center: [0.0; 2], ..series.radar }, ..*series };
        uncut.rebuild(|writer| {
            parts.draw_shape(&centered, writer)?;
            marker_starts.clear();
            for marker in 0..parts.markers.len() {
                marker_starts.push(writer.size().indices as usize / 3);
                parts.draw_markers(&centered, marker..marker + 1, writer);
            }
            Ok(())
        })?;
        knockout.set_marker(&marker(&parts.marker_corners, series), series.ink());
        let later_markers = |triangle| &parts.markers[marker_starts.partition_point(|&start| start <= triangle)..];
        knockout.add(uncut, series.radar.center.into(), later_markers, writer);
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

    /// Draws the fill and the outline.
    fn draw_shape(&mut self, series: &Series, writer: &mut Writer) -> Result {
        let Series { prepared, radar, values, colors } = series;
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
        let stroke = Stroke {
            join: style.join,
            cap: if style.dash_length == 0.0 { MwCap::Round } else { MwCap::Butt },
            dashes: Dashes { lengths: [style.dash_length, style.gap_length, 0.0, 0.0], phase: 0.0 },
            ..series.stroke(style.outline_width)
        };
        self.stroker.draw(writer, &self.points, true, &stroke)
    }

    fn draw_markers(&mut self, series: &Series, numbers: std::ops::Range<usize>, writer: &mut Writer) {
        if numbers.is_empty() {
            return;
        }
        let chart = series.prepared.plain_placement(series.radar.center.into());
        let mut places = self.markers[numbers].iter().map(|&point| Placement {
            origin: chart.origin + point,
            uv_origin: chart.uv(point).into(),
            ..chart
        });
        marker(&self.marker_corners, series).draw(&mut self.outliner, series.ink(), &mut places, writer);
    }

    /// Draws a cross just inside the rim, on each axis that has no value.
    fn mark_missing(&mut self, series: &Series, writer: &mut Writer) -> Result {
        let PreparedStyle { style, directions, .. } = series.prepared;
        let size = style.missing_mark_size;
        for (direction, _) in directions.iter().zip(series.values).filter(|(_, value)| value.is_nan() && size > 0.0) {
            let center = direction * (style.radius - size).max(0.0);
            let end = |x: f32, y: f32| (center + Vec2::new(x, y) * (size / 2.0)).to_array();
            let arms = [end(-1.0, -1.0), end(1.0, 1.0), [f32::NAN; 2], end(-1.0, 1.0), end(1.0, -1.0)];
            self.stroker.draw(writer, &arms, false, &series.stroke(CROSS_THICKNESS * size))?;
        }
        Ok(())
    }
}
