//! Lines with a width: ribbons and tubes.

use super::lines::Piece;
use super::style::{MwLineShape, MwLineStyle};
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::{Attributes, Knot, MwFrameMode, Spine, SquareSections, SweepStyle, Sweeper, Tidying, Tolerance};
use crate::input;
use crate::mesh::Writer;
use crate::polygon::offset::MwJoin;
use crate::simd::*;
use glam::Vec2;

/// u runs once round a tube, and v is the distance along it.
const TUBE: SweepStyle = SweepStyle {
    join: MwJoin::Miter,
    least_smooth_cosine: 0.5,
    shared_width: 0.0,
    has_landings: false,
    square_sections: SquareSections::Nowhere,
    tolerance: Tolerance::Unlimited,
    has_caps: true,
    uv_size: Vec2::Y,
};

pub fn add(
    piece: Piece,
    style: &MwLineStyle,
    sweeper: &mut Sweeper,
    pieces: &mut Vec<[usize; 2]>,
    writer: &mut Writer,
) -> Result {
    Knot::check_sizes("width", &[[piece.line_width]])?;
    Knot::check_sizes("point width", piece.widths.as_chunks::<1>().0)?;
    let Attributes { widths, heights, rolls, colors } = sweeper.spine.begin(piece.points);
    input::fill_from(widths, piece.widths, Knot::size(piece.line_width), |width| Knot::size(width * piece.line_width));
    input::fill_from(colors, piece.colors, MwColor::WHITE, |color| color);
    heights.copy_from_slice(widths);
    rolls.fill(0.0);
    if !sweeper.spine.finish(false, MwFrameMode::Follow) {
        return Ok(());
    }
    sweeper.clock.set(piece.points, piece.times);
    if style.shape == MwLineShape::Tubes {
        let has_length = sweeper.remove_wobble(&TUBE, Tidying { keep_jitter: false, is_for_curve: false });
        return if has_length { sweeper.add(&TUBE, sweeper.spine.length(), writer) } else { Ok(()) };
    }
    if sweeper.clock.is_set() {
        // A ribbon uses its distances only as v.
        for distance in &mut sweeper.spine.distances[sweeper.spine.entries.clone()] {
            *distance = sweeper.clock.read(*distance).0;
        }
    }
    pieces.push(crate::dispatch!(simd => add_ribbon(simd, &sweeper.spine, style, writer)));
    Ok(())
}

/// Adds two rows of vertices on the centre line, with what the shader needs to move them apart.
#[inline(always)]
fn add_ribbon<S: Simd>(simd: S, spine: &Spine, style: &MwLineStyle, writer: &mut Writer) -> [usize; 2] {
    let count = spine.entries.len();
    let (first, [incoming, outgoing]) = (writer.add_vertices(2 * count), writer.ribbon_streams());
    let (positions, normals, tangents, uvs) = (writer.positions(), writer.normals(), writer.tangents(), writer.uvs());
    let is_pixels = f32x8::splat(simd, f32::from(style.shape == MwLineShape::PixelRibbons));
    let mut bounds = BlockBounds::new(simd);
    for (row, side) in [(first, -0.5), (first + count, 0.5)] {
        for at in (0..count).step_by(LANES) {
            let (entry, vertex, left) = (spine.entries.start + at, row + at, count - at);
            let (points, forward) =
                (VecNx8::load(simd, &spine.points, entry), VecNx8::load(simd, &spine.forward, entry));
            let half_width = load(simd, &spine.sizes[0], entry) * (side * style.width);
            bounds.add(points, left);
            positions.put_block(vertex, points, left);
            incoming.put_block(
                vertex,
                VecNx8::extended(VecNx8::load(simd, &spine.forward, entry - 1), half_width),
                left,
            );
            outgoing.put_block(vertex, VecNx8::extended(forward, is_pixels), left);
            uvs.put_block(vertex, VecNx8([f32x8::splat(simd, side + 0.5), load(simd, &spine.distances, entry)]), left);
            if normals.is_wanted() || tangents.is_wanted() {
                let right = VecNx8::load(simd, &spine.right, entry);
                normals.put_block(vertex, forward.cross(right), left);
                tangents.put_block(vertex, VecNx8::extended(right, f32x8::splat(simd, -1.0)), left);
            }
        }
        writer.colors().put_slice(row, &spine.colors[spine.entries.clone()]);
    }
    writer.enclose(bounds.corners());
    [first, count]
}
