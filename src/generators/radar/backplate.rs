//! The bands, rings and spokes behind a chart.

use super::plan::directions;
use super::series::add_fan;
use super::{MwRadarGrid, Scratch};
use crate::color::MwColor;
use crate::extrude::planar::{Placement, PlaneWriter, Stroke, Stroker};
use crate::mesh::Writer;
use crate::polygon::offset::{MwAlign, MwCap, MwJoin, OffsetLevels, Pen};
use glam::Vec2;

/// The corners of a circle. At a radius of 500 pixels it strays by a quarter of one.
const CIRCLE_CORNERS: usize = 96;

/// A regular polygon with a soft edge.
pub struct Disc<'a> {
    pub corners: &'a [Vec2],
    pub radius: f32,
    pub feather: f32,
}

impl Disc<'_> {
    /// Draws a copy at each place.
    pub fn draw(
        &self,
        stroker: &mut Stroker,
        color: MwColor,
        places: &mut dyn Iterator<Item = Placement>,
        writer: &mut Writer,
    ) {
        let Stroker { line, ribs } = stroker;
        if !line.set(self.corners.iter().map(|corner| corner * self.radius), true) {
            return;
        }
        // The feather must stop short of the centre, which in a triangle is half the radius in.
        let rows = OffsetLevels::new(MwAlign::Inside, 0.0, self.feather.min(0.99 * self.radius), false);
        crate::dispatch!(simd => {
            ribs.trace(simd, line, &Pen::closed(MwJoin::Miter, rows.reach(), true));
            for placement in places {
                let first = PlaneWriter::new(writer, placement, true).add_grid(simd, writer, ribs, &rows);
                for (row, first) in rows.iter().zip((first..).step_by(ribs.count())) {
                    writer.colors().fill(first..first + ribs.count(), row.color(color, color));
                }
                add_fan(writer, ribs.count(), placement, color);
            }
        });
    }
}

#[inline(never)]
pub fn draw(Scratch { plan, points, circle, stroker, .. }: &mut Scratch, center: Vec2, writer: &mut Writer) {
    let style = &plan.style;
    if style.grid == MwRadarGrid::Circle && circle.is_empty() {
        circle.extend(directions(0.0, CIRCLE_CORNERS));
    }
    let corners = if style.grid == MwRadarGrid::Circle { circle } else { &plan.directions };
    let (placement, feather) = (plan.plain_placement(center), style.feather);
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
    let step = style.radius / style.grid_rings as f32;
    let band_width = step * corners[0].midpoint(corners[1]).length();
    for band in 0..style.grid_rings {
        let color = if (style.grid_rings - band) % 2 == 1 { style.band_color } else { style.alternate_band_color };
        if band > 0 {
            ring(stroker, writer, step * (band as f32 + 0.5), stroke(band_width, color));
        } else if color.a > 0 {
            Disc { corners, radius: step, feather }.draw(
                stroker,
                color.times(style.tint),
                &mut [placement].into_iter(),
                writer,
            );
        }
    }
    for number in 1..=style.grid_rings {
        ring(stroker, writer, step * number as f32, stroke(style.grid_width, style.grid_color));
    }
    for direction in &plan.directions {
        stroker.draw(
            writer,
            &[[0.0; 2], (direction * style.radius).into()],
            false,
            &stroke(style.spoke_width, style.grid_color),
        );
    }
}
