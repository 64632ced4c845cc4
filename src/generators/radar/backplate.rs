//! The bands, rings and spokes behind a chart.

use super::disc::Disc;
use super::prepared::directions;
use super::{MwRadarGrid, Scratch};
use crate::color::MwColor;
use crate::extrude::planar::{Stroke, Stroker};
use crate::mesh::Writer;
use crate::polygon::offset::{MwCap, MwJoin};
use glam::Vec2;

/// The corners of a circle. At a radius of 500 pixels it strays by a quarter of one.
const CIRCLE_CORNERS: usize = 96;

#[inline(never)]
pub fn draw(scratch: &mut Scratch, center: Vec2, writer: &mut Writer) {
    let Scratch { prepared, points, circle, outliner, stroker, .. } = scratch;
    let style = &prepared.style;
    if style.grid == MwRadarGrid::Circle && circle.is_empty() {
        circle.extend(directions(0.0, CIRCLE_CORNERS));
    }
    let corners = if style.grid == MwRadarGrid::Circle { circle } else { &prepared.directions };
    let placement = prepared.plain_placement(center);
    let feather = style.feather;
    let stroke = |width: f32, color: MwColor| {
        let width = if color.a == 0 { 0.0 } else { width };
        Stroke {
            width,
            feather,
            join: MwJoin::Miter,
            cap: MwCap::Butt,
            color: color.times(style.tint),
            point_colors: &[],
            placement,
            repeat: None,
        }
    };
    let mut ring = |stroker: &mut Stroker, writer: &mut Writer, radius: f32, stroke: Stroke| {
        points.clear();
        points.extend(corners.iter().map(|corner| (corner * radius).to_array()));
        stroker.draw(writer, points, true, &stroke);
    };

    // 1. The bands, each a ring as thick as the gap between two edges of the grid.
    let step = style.radius / style.grid_rings as f32;
    let band_width = step * corners[0].midpoint(corners[1]).length();
    for band in 0..style.grid_rings {
        let color = if (style.grid_rings - band) % 2 == 1 { style.band_color } else { style.alternate_band_color };
        if band > 0 {
            ring(stroker, writer, step * (band as f32 + 0.5), stroke(band_width, color));
        } else if color.a > 0 {
            let middle = Disc { corners, radius: step, feather };
            middle.draw(outliner, color.times(style.tint), &mut [placement].into_iter(), writer);
        }
    }

    // 2. The rings.
    for number in 1..=style.grid_rings {
        ring(stroker, writer, step * number as f32, stroke(style.grid_width, style.grid_color));
    }

    // 3. The spokes.
    for direction in &prepared.directions {
        stroker.draw(
            writer,
            &[[0.0; 2], (direction * style.radius).into()],
            false,
            &stroke(style.spoke_width, style.grid_color),
        );
    }
}
