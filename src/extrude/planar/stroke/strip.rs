//! Writes a stretch that overlaps nothing, as grids of quads: its sections times the pen's levels.
//!
//! A grid holds a row of vertices for each level, and its triangles join neighbouring rows. A long stretch is written
//! as several grids, each starting with the section that ended the last, so that no triangle reaches far in the mesh.
//! A canvas can then draw each of its pages straight from the mesh's memory.

use super::paint::{Paint, covering};
use super::pen::Pen;
use super::tangles::Stretch;
use crate::extrude::planar::vertices::PlaneWriter;
use crate::mesh::Writer;
use crate::polygon::offset::LineSections;
use crate::simd::*;

/// The legs in one grid. A page that ends within a grid shares its vertices with the next, which at four levels wastes
/// at most 6 % of the page.
const GRID_LEGS: usize = 1023;

pub fn write(sections: &LineSections, stretch: &Stretch, pen: &Pen, paint: &Paint, writer: &mut Writer) {
    let first = stretch.sections.start;
    let last = stretch.sections.end - 1;
    for start in (first..last).step_by(GRID_LEGS) {
        let end = last.min(start + GRID_LEGS);
        let fades = [stretch.fades[0] && start == first, stretch.fades[1] && end == last];
        let part = Stretch { sections: start..end + 1, fades, ..*stretch };
        crate::dispatch!(simd => write_grid(simd, sections, &part, pen, paint, writer));
    }
}

#[inline(always)]
fn write_grid<S: Simd>(
    simd: S,
    sections: &LineSections,
    stretch: &Stretch,
    pen: &Pen,
    paint: &Paint,
    writer: &mut Writer,
) {
    let stroke = paint.stroke;
    let range = stretch.sections.clone();
    let count = range.len();
    let plane = PlaneWriter::new(writer, stroke.placement, stroke.repeat.is_none());
    let first = plane.add_partial_grid(simd, writer, sections, range.clone(), &pen.levels);

    let colors = writer.colors();
    let uvs = writer.uvs();
    for (level, first) in pen.levels.iter().zip((first..).step_by(count)) {
        let color_of = |section: usize| covering(paint.color_at(sections.get(section).source), level.outline);
        if stroke.point_colors.is_empty() {
            colors.fill(first..first + count, covering(paint.color, level.outline));
        } else {
            colors.put_all(first, range.clone().map(color_of));
        }
        for (fades, at) in stretch.fades.into_iter().zip([0, count - 1]) {
            if fades {
                colors.put(first + at, color_of(range.start + at).faded());
            }
        }
        if stroke.repeat.is_some() && uvs.is_wanted() {
            let v = f32x8::splat(simd, paint.v(level.across));
            for at in (0..count).step_by(LANES) {
                let u = load(simd, &sections.distances, range.start + at) * paint.u_rate + stroke.placement.uv_origin.x;
                uvs.put_block(first + at, VecNx8([u, v]), count - at);
            }
        }
    }
}
