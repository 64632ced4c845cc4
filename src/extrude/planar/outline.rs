//! Draws a line of one width, centred on its points.

use super::{Placement, PlaneWriter};
use crate::color::MwColor;
use crate::mesh::Writer;
use crate::polygon::offset::{CrossSections, MwCap, MwJoin, OffsetLevels, Pen, Polyline};
use crate::polyline::texture_repeats;
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH;
use glam::Vec2;

/// How to draw a line.
#[derive(Clone, Copy)]
pub struct Stroke<'a> {
    /// The full width.
    pub width: f32,
    /// The width of the soft edge.
    pub feather: f32,
    /// The corners.
    pub join: MwJoin,
    /// The ends.
    pub cap: MwCap,
    /// The colour.
    pub color: MwColor,
    /// A colour for each point, to multiply by, or none.
    pub point_colors: &'a [MwColor],
    /// Where the line goes.
    pub placement: Placement,
    /// The length of one repeat of the texture, with zero for the whole line, or `None` for planar UVs.
    pub repeat: Option<f32>,
}

/// The memory for drawing lines.
#[derive(Default)]
pub struct Stroker {
    /// The line to draw.
    pub line: Polyline,
    /// Its ribs.
    pub ribs: CrossSections,
}

impl Stroker {
    /// Draws a line.
    #[inline(always)]
    pub fn draw(&mut self, writer: &mut Writer, points: &[[f32; 2]], is_closed: bool, stroke: &Stroke) {
        if stroke.width > 0.0 && self.line.set(points.iter().map(|&point| point.into()), is_closed) {
            self.draw_line(writer, stroke);
        }
    }

    fn draw_line(&mut self, writer: &mut Writer, stroke: &Stroke) {
        crate::dispatch!(simd => self.kernel(simd, writer, stroke));
    }

    #[inline(always)]
    fn kernel<S: Simd>(&mut self, simd: S, writer: &mut Writer, stroke: &Stroke) {
        let (rows, ribs) = (OffsetLevels::stroke(stroke.width, stroke.feather), &mut self.ribs);
        let end = if stroke.cap == MwCap::Square { stroke.width / 2.0 } else { 0.0 };
        let overhang = [end - stroke.feather / 2.0, end + stroke.feather / 2.0];
        let pen = Pen { join: stroke.join, reach: rows.reach(), always_miters: false, cap: stroke.cap, overhang };
        ribs.trace(simd, &self.line, &pen);
        let first =
            PlaneWriter::new(writer, stroke.placement, stroke.repeat.is_none()).add_grid(simd, writer, ribs, &rows);
        let (count, colors, uvs) = (ribs.count(), writer.colors(), writer.uvs());
        let fades_out = !self.line.is_closed && stroke.cap != MwCap::Round && overhang[0] != overhang[1];
        for (row, first) in rows.iter().zip((first..).step_by(count)) {
            let color = row.color(stroke.color, stroke.color);
            let color_of = |at: usize| match stroke.point_colors {
                [] => color,
                given => color.times(*given.get(ribs.get(at).source as usize).unwrap_or(&given[0])),
            };
            match stroke.point_colors {
                [] => colors.fill(first..first + count, color),
                _ => colors.put_all(first, (0..count).map(color_of)),
            }
            for at in [0, count - 1].into_iter().filter(|_| fades_out) {
                colors.put(first + at, color_of(at).faded());
            }
            if let Some(repeat) = stroke.repeat.filter(|_| uvs.is_wanted()) {
                let Placement { uv_origin, uv_scale, .. } = stroke.placement;
                let rate = ribs.repeats_per_unit(repeat, self.line.is_closed) * uv_scale.x;
                let v = f32x8::splat(simd, (Vec2::splat(1.0 - row.across) * uv_scale + uv_origin).y);
                for at in (0..count).step_by(LANES) {
                    uvs.put_block(
                        first + at,
                        VecNx8([load(simd, &ribs.distances, at) * rate + uv_origin.x, v]).interleaved(),
                        count - at,
                    );
                }
            }
        }
    }
}

impl CrossSections {
    /// The change in u for one unit of distance. A loop takes a whole number of repeats, so that its seam closes.
    pub fn repeats_per_unit(&self, repeat: f32, is_closed: bool) -> f32 {
        let length = self.distances[self.count() - 1].max(LEAST_LENGTH);
        texture_repeats(length, repeat, is_closed) / length
    }
}
