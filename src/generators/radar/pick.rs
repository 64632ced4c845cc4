//! Where a chart's points are, and what lies under a pointer.

use super::{MwSeriesDisplay, Radar, Scratch};
use crate::error::Result;
use crate::input;
use crate::mesh::Output;
use crate::polygon::offset::OffsetLevels;
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;

/// What lies under a point.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MwRadarHit {
    /// The axis nearest in angle, or -1 if the point is on neither the chart nor a series.
    pub axis: i32,
    /// The topmost series whose polygon or marker holds the point, or -1.
    pub series: i32,
}

/// Writes the position of each axis's tip, then of each value. A missing value is where the outline crosses its axis.
/// `out` needs an entry for each of them.
pub fn points<'a>(scratch: &mut Scratch, radar: &Radar, out: impl Into<Output<'a, [f32; 2]>>) -> Result {
    let Scratch { prepared, points, .. } = scratch;
    prepared.update(radar.style, radar.axes)?;
    radar.check_lengths()?;
    radar.check()?;
    let mut out = out.into();
    out.require("points", radar.axes + radar.values.len())?;
    let center = Vec2::from(radar.center);
    for (axis, direction) in prepared.directions.iter().enumerate() {
        out.put(axis, (center + direction * prepared.style.radius).into());
    }
    for (series, values) in radar.values.chunks_exact(radar.axes).enumerate() {
        crate::dispatch!(simd => prepared.place(simd, radar, values, points))?;
        for (axis, &point) in points.iter().enumerate() {
            out.put((1 + series) * radar.axes + axis, (center + Vec2::from(point)).into());
        }
    }
    Ok(())
}

/// Finds the axis and the series under a point.
pub fn pick(Scratch { prepared, points, .. }: &mut Scratch, radar: &Radar, point: [f32; 2]) -> Result<MwRadarHit> {
    prepared.update(radar.style, radar.axes)?;
    radar.check_lengths()?;
    radar.check()?;
    input::elements("point", &[point])?;
    let style = &prepared.style;
    let axes = radar.axes;
    let point = Vec2::from(point) - Vec2::from(radar.center);

    // 1. Find the sector between two axes that holds the point. Only that part of each polygon matters.
    let nearness = |axis: &usize| prepared.directions[*axis].dot(point);
    let axis = (0..axes).max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or(0);
    let sector = if prepared.directions[axis].perp_dot(point) <= 0.0 { axis } else { (axis + axes - 1) % axes };
    let ends = [sector, (sector + 1) % axes];
    let is_within = |[from, to]: [Vec2; 2], margin: f32| {
        let is_near = point.length() < from.length().max(to.length()) + margin;
        let is_inside_edge = (to - from).perp_dot(point - from) <= margin * from.distance(to);
        let has_area = margin > 0.0 || from.perp_dot(to) < 0.0;
        is_near && is_inside_edge && has_area
    };

    // 2. The last series that holds it is on top.
    let mut series = -1;
    for (number, values) in radar.values.chunks_exact(axes).enumerate() {
        let look = radar.series_looks.get(number);
        if look.is_some_and(|look| look.display == MwSeriesDisplay::Hidden) {
            continue;
        }
        let style = look.map_or(*style, |look| look.applied_to(style));
        let overhang = -OffsetLevels::new(style.drawn_align(), style.outline_width, 0.0, false).extremes()[0];
        crate::dispatch!(simd => prepared.place(simd, radar, values, points))?;
        let mut markers = points.iter().zip(values).filter(|(_, value)| !value.is_nan());
        let is_on_marker = markers.any(|(&marker, _)| point.distance(marker.into()) < style.marker_size / 2.0);
        if is_on_marker || is_within(ends.map(|axis| points[axis].into()), overhang) {
            series = number as i32;
        }
    }

    // 3. An axis is reported anywhere on the chart.
    let is_on_chart = match style.grid {
        super::MwRadarGrid::Circle => point.length() <= style.radius,
        _ => is_within(ends.map(|axis| prepared.directions[axis] * style.radius), 0.0),
    };
    Ok(MwRadarHit { axis: if is_on_chart || series >= 0 { axis as i32 } else { -1 }, series })
}
