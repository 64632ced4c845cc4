//! Writes a stretch that overlaps nothing, as a grid of quads: its sections times the pen's levels.

use super::paint::{Paint, covering};
use super::pen::Pen;
use super::tangles::Stretch;
use crate::extrude::planar::vertices::PlaneWriter;
use crate::mesh::Writer;
use crate::polygon::offset::CrossSections;
use crate::simd::*;

pub fn write(sections: &CrossSections, stretch: &Stretch, pen: &Pen, paint: &Paint, writer: &mut Writer) {
    crate::dispatch!(simd => write_with(simd, sections, stretch, pen, paint, writer));
}

#[inline(always)]
fn write_with<S: Simd>(
    simd: S,
    sections: &CrossSections,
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
                uvs.put_block(first + at, VecNx8([u, v]).interleaved(), count - at);
            }
        }
    }
}
