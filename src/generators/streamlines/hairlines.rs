//! Lines as they are: a copy, with bounds and distances.

use super::Piece;
use crate::limits::MW_MAX_MAGNITUDE;
use crate::mesh::Writer;
use crate::simd::*;

/// Adds a piece's vertices, or returns false, having added nothing, if one of its points is unusable.
pub fn add(piece: Piece, pieces: &mut Vec<[usize; 2]>, writer: &mut Writer) -> bool {
    crate::dispatch!(simd => kernel(simd, piece, pieces, writer))
}

#[inline(always)]
fn kernel<S: Simd>(
    simd: S,
    Piece { points, colors, .. }: Piece,
    pieces: &mut Vec<[usize; 2]>,
    writer: &mut Writer,
) -> bool {
    let first = writer.add_vertices(0);
    let count = points.len();
    let positions = writer.positions();
    let uvs = writer.uvs();

    // 1. Copy the points past the count, where they are harmless, and bound them on the way.
    // The lanes of these hold x, y and z in turn, and are sorted out once at the end.
    let (mut min, mut max) = (VecNx8::splat(simd, [f32::INFINITY; 3]), VecNx8::splat(simd, [f32::NEG_INFINITY; 3]));
    let mut sum = f32x8::splat(simd, 0.0);
    for at in (0..count).step_by(LANES) {
        let vertices = padded(points, at);
        let flat = vertices.as_flattened();
        let block = VecNx8([load(simd, flat, 0), load(simd, flat, LANES), load(simd, flat, 2 * LANES)]);
        min = min.min(block);
        max = max.max(block);
        sum += block.0[0] + block.0[1] + block.0[2];
        positions.put_block(first + at, vertices, count - at);
    }
    let mut bounds = BlockBounds::new(simd);
    for VecNx8([a, b, c]) in [min, max] {
        bounds.add(Vec3x8::from_interleaved(simd, &bytemuck::cast([a.to_array(), b.to_array(), c.to_array()])), LANES);
    }
    let corners = bounds.corners();

    // 2. Give up if a point was unusable. The least of a NaN and a number is either, but their sum is NaN.
    if sum.is_nan().any_true() || corners.as_flattened().iter().any(|bound| bound.abs() > MW_MAX_MAGNITUDE) {
        return false;
    }

    // 3. Add the other attributes, and claim the vertices.
    if uvs.is_wanted() {
        let mut distance = 0.0;
        for at in (0..count).step_by(LANES) {
            let here = Vec3x8::from_interleaved(simd, &padded(points, at));
            let leg = here - here.shifted::<1>(points[at.saturating_sub(1)]);
            let distances = running_sum(leg.dot(leg).sqrt()) + distance;
            uvs.put_block(first + at, VecNx8([f32x8::splat(simd, 0.5), distances]).interleaved(), count - at);
            distance = distances[LANES - 1];
        }
    }
    writer.add_vertices(count);
    writer.enclose(corners);
    writer.colors().put_slice(first, colors);
    writer.face(first..first + count, [0.0; 3], [0.0; 4]);
    pieces.push([first, count]);
    true
}
