//! A series with any options, and its markers.

use super::paint::Paint;
use super::plan::directions;
use super::{MwRadarUv, MwSeriesColors, Radar, Scratch, backplate};
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::planar::{FACING, Placement, PlaneWriter, Stroker};
use crate::mesh::Writer;
use crate::polygon::offset::{CrossSections, MwAlign, Pen};
use crate::simd::Simd;
use glam::Vec2;

/// The corners of a marker.
const MARKER_CORNERS: usize = 20;

#[inline(never)]
pub fn draw(
    scratch: &mut Scratch,
    radar: &Radar,
    values: &[f32],
    colors: Option<&MwSeriesColors>,
    writer: &mut Writer,
) -> Result {
    crate::dispatch!(simd => kernel(simd, scratch, radar, values, colors, writer))
}

#[inline(always)]
fn kernel<S: Simd>(
    simd: S,
    Scratch { plan, points, stroker: Stroker { line, ribs }, layered, .. }: &mut Scratch,
    radar: &Radar,
    values: &[f32],
    colors: Option<&MwSeriesColors>,
    writer: &mut Writer,
) -> Result {
    plan.place(simd, radar, values, points)?;
    let (style, rows) = (&plan.style, &plan.rows);
    let shows_outside = style.outline_width > 0.0 && style.outline_align != MwAlign::Inside;
    let is_speck = style.least_radius == 0.0
        && points.iter().all(|&point| Vec2::from(point).length() <= 2.0 * plan.least * style.radius);
    if (is_speck && !shows_outside) || !line.set(points.iter().map(|&point| point.into()), true) {
        return Ok(());
    }
    let placement = plan.placement(radar.center.into());
    let paint = Paint { plan, placement, colors: plan.colors(colors), axis_colors: radar.axis_colors };
    for always_miters in [true, false] {
        ribs.trace(simd, line, &Pen::closed(style.join, rows.reach(), always_miters));
        if style.uv_mode == MwRadarUv::Frame {
            // No edge may cut a corner of the texture.
            (1..4).for_each(|corner| ribs.divide_at((corner * values.len()) as f32 / 4.0));
        }
        if always_miters && ribs.tile(simd, rows.extremes()) {
            let first = PlaneWriter::new(writer, placement, style.uv_mode == MwRadarUv::Planar)
                .add_grid(simd, writer, ribs, rows);
            paint_grid(&paint, ribs, first, writer);
            add_fan(writer, ribs.count(), placement, paint.color(Vec2::ZERO, rows.len() - 1, 0.0));
            return Ok(());
        }
    }
    layered.draw(&paint, ribs, points, writer)
}

fn paint_grid(paint: &Paint, ribs: &CrossSections, first: usize, writer: &Writer) {
    let (style, count) = (&paint.plan.style, ribs.count());
    for ((number, row), first) in paint.plan.rows.iter().enumerate().zip((first..).step_by(count)) {
        if paint.is_flat() {
            writer.colors().fill(first..first + count, row.color(paint.colors.outline, paint.colors.fill));
        } else {
            writer.colors().put_all(first, ribs.iter().map(|rib| paint.color(rib.at(row.offset), number, rib.source)));
        }
        if style.uv_mode != MwRadarUv::Planar {
            let rate = ribs.repeats_per_unit(style.strip_length, true);
            writer.uvs().put_all(
                first,
                ribs.iter().map(|rib| paint.uv(rib.at(row.offset), number, rib.source, rib.distance * rate)),
            );
        }
    }
}

/// Fills the row of `count` vertices that was added last, from a new vertex at the origin.
pub fn add_fan(writer: &mut Writer, count: usize, placement: Placement, color: MwColor) {
    let center = writer.add_vertices(1);
    writer.put_position(center, placement.origin.extend(0.0));
    writer.uvs().put(center, placement.uv_origin.into());
    writer.colors().put(center, color);
    writer.face(center..center + 1, FACING.0, FACING.1);
    if writer.needs_indices(1 << 62 | count as u64, 3 * (count - 1)) {
        writer.repeat_indices([center, center - count, center - count + 1], [0, 1, 1], count - 1);
    }
}

/// Draws a dot on each value.
#[inline(never)]
pub fn mark(
    scratch: &mut Scratch,
    radar: &Radar,
    values: &[f32],
    colors: Option<&MwSeriesColors>,
    writer: &mut Writer,
) -> Result {
    let Scratch { plan, points, marker, stroker, .. } = scratch;
    crate::dispatch!(simd => plan.place(simd, radar, values, points))?;
    if marker.is_empty() {
        marker.extend(directions(0.0, MARKER_CORNERS));
    }
    let chart = plan.plain_placement(radar.center.into());
    let places = points.iter().map(|&point| Placement {
        origin: chart.origin + Vec2::from(point),
        uv_origin: chart.uv(point.into()).into(),
        ..chart
    });
    let disc = backplate::Disc { corners: marker, radius: plan.style.marker_size / 2.0, feather: plan.style.feather };
    disc.draw(stroker, plan.colors(colors).outline, &mut { places }, writer);
    Ok(())
}
