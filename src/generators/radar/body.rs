//! The fill and the solid outline of a series, with any options.

use super::banded::BandedSeries;
use super::disc::{Outliner, add_fan};
use super::paint::Paint;
use super::prepared::PreparedStyle;
use super::{MwRadarUv, MwSeriesColors, Radar, small};
use crate::error::Result;
use crate::extrude::planar::PlaneWriter;
use crate::mesh::Writer;
use crate::polygon::offset::{LineSections, MwAlign, Pen, Polyline};
use crate::simd::Simd;
use glam::Vec2;

/// The memory for drawing bodies.
#[derive(Default)]
pub struct Body {
    outliner: Outliner,
    banded: BandedSeries,
}

impl Body {
    /// Draws a series whose values have been placed at `points`.
    pub fn draw(
        &mut self,
        prepared: &PreparedStyle,
        radar: &Radar,
        values: &[f32],
        points: &[[f32; 2]],
        colors: &MwSeriesColors,
        writer: &mut Writer,
    ) -> Result {
        crate::dispatch!(simd => {
            if small::draw::<_, 1>(simd, prepared, radar, (values, &[radar.center]), Some(colors), writer) == 1 {
                return Ok(());
            }
            let paint = Paint {
                prepared,
                placement: prepared.placement(radar.center.into()),
                colors: prepared.colors(Some(colors)),
                axis_colors: radar.axis_colors,
            };
            kernel(simd, self, &paint, points, writer)
        })
    }
}

#[inline(always)]
fn kernel<S: Simd>(simd: S, body: &mut Body, paint: &Paint, points: &[[f32; 2]], writer: &mut Writer) -> Result {
    let Body { outliner: Outliner { line, sections }, banded } = body;
    let Paint { prepared, placement, .. } = *paint;
    let style = &prepared.style;
    let levels = &prepared.levels;

    // 1. A series of zeros has nothing to show, unless its outline lies outside it.
    let shows_outside = style.outline_width > 0.0 && style.drawn_align() != MwAlign::Inside;
    let is_collapsed = style.least_radius == 0.0
        && points.iter().all(|&point| Vec2::from(point).length() <= 2.0 * prepared.least_fraction * style.radius);
    if (is_collapsed && !shows_outside) || !line.set(points.iter().map(|&point| point.into())) {
        return Ok(());
    }
    let is_planar = style.uv_mode == MwRadarUv::Planar;

    // 2. Mitre every corner, and keep the result if its grid and fan do not overlap.
    trace(simd, line, sections, prepared, true);
    if sections.cover_once(simd, levels.extremes()) {
        let first = PlaneWriter::new(writer, placement, is_planar).add_grid(simd, writer, sections, levels);
        paint_grid(paint, sections, first, writer);
        add_fan(writer, sections.count(), placement, paint.color(Vec2::ZERO, levels.len() - 1, 0.0));
        return Ok(());
    }

    // 3. Otherwise offset it exactly.
    trace(simd, line, sections, prepared, false);
    banded.draw(paint, sections, points, writer)
}

#[inline(always)]
fn trace<S: Simd>(
    simd: S,
    line: &Polyline,
    sections: &mut LineSections,
    prepared: &PreparedStyle,
    always_miters: bool,
) {
    sections.trace(simd, line, &Pen::closed(prepared.style.join, prepared.levels.reach(), always_miters));
    if prepared.style.uv_mode == MwRadarUv::Frame {
        // No edge may cut a corner of the texture.
        for corner in 1..4 {
            sections.divide_at((corner * prepared.directions.len()) as f32 / 4.0);
        }
    }
}

fn paint_grid(paint: &Paint, sections: &LineSections, first: usize, writer: &Writer) {
    let style = &paint.prepared.style;
    let count = sections.count();
    for ((number, level), first) in paint.prepared.levels.iter().enumerate().zip((first..).step_by(count)) {
        if paint.is_flat() {
            writer.colors().fill(first..first + count, level.color(paint.colors.outline, paint.colors.fill));
        } else {
            writer.colors().put_all(
                first,
                sections.iter().map(|section| paint.color(section.at(level.offset), number, section.source)),
            );
        }
        if style.uv_mode != MwRadarUv::Planar {
            let rate = sections.repeats_per_unit(style.strip_length);
            writer.uvs().put_all(
                first,
                sections
                    .iter()
                    .map(|section| paint.uv(section.at(level.offset), number, section.source, section.distance * rate)),
            );
        }
    }
}
