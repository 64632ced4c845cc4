//! Lines as they are: a copy, with bounds and distances.
//!
//! Neighbouring lines are copied and bounded as one run of points, so a short line costs little more than its share.

use super::lines::Piece;
use super::travel;
use crate::input;
use crate::limits::MW_MAX_MAGNITUDE;
use crate::mesh::Writer;
use crate::simd::*;

/// Adds the lines of a piece, or returns false, having added nothing, if one of its points or times is unusable.
///
/// `offsets` says where each line starts and the last one ends, counting the piece's first point as `offsets[0]`.
pub fn add(piece: Piece, offsets: &[u32], is_lit: bool, pieces: &mut Vec<[usize; 2]>, writer: &mut Writer) -> bool {
    crate::dispatch!(simd => kernel(simd, piece, offsets, is_lit, pieces, writer))
}

#[inline(always)]
fn kernel<S: Simd>(
    simd: S,
    Piece { points, colors, times, .. }: Piece,
    offsets: &[u32],
    is_lit: bool,
    pieces: &mut Vec<[usize; 2]>,
    writer: &mut Writer,
) -> bool {
    let first = writer.add_vertices(0);
    let Some(corners) = copy_and_bound(simd, points, first, writer) else { return false };
    if !times.iter().fold(true, |all, &time| all & input::is_usable(time)) {
        return false;
    }
    writer.add_vertices(points.len());
    writer.enclose(corners);
    writer.colors().put_slice(first, colors);
    writer.face(first..first + points.len(), [0.0; 3], [0.0; 4]);

    let lines = offsets.windows(2).map(|ends| [(ends[0] - offsets[0]) as usize, (ends[1] - ends[0]) as usize]);
    pieces.extend(lines.clone().map(|[start, count]| [first + start, count]));
    let uvs = writer.uvs();
    if uvs.is_wanted() && times.is_empty() {
        for [start, count] in lines.clone() {
            put_distances(simd, &points[start..], count, first + start, writer);
        }
    } else if uvs.is_wanted() {
        for at in (0..times.len()).step_by(LANES) {
            let block = VecNx8([f32x8::splat(simd, 0.5), f32x8::load_array(simd, padded(times, at))]);
            uvs.put_block(first + at, block, times.len() - at);
        }
    }
    let tangents = writer.tangents();
    if is_lit && tangents.is_wanted() {
        for [start, count] in lines {
            for at in (0..count).step_by(LANES) {
                let directions = travel::directions(simd, &points[start..], count, at, 1.0).0;
                let block = VecNx8::extended(directions, f32x8::splat(simd, 1.0));
                tangents.put_block(first + start + at, block, count - at);
            }
        }
    }
    true
}

/// Copies points past the writer's count, where they are harmless. Returns their bounds, unless one is unusable.
#[inline(always)]
fn copy_and_bound<S: Simd>(simd: S, points: &[[f32; 3]], first: usize, writer: &Writer) -> Option<[[f32; 3]; 2]> {
    let positions = writer.positions();
    // The lanes of these hold x, y and z in turn, and are sorted out once at the end.
    let mut min = VecNx8::splat(simd, [f32::INFINITY; 3]);
    let mut max = VecNx8::splat(simd, [f32::NEG_INFINITY; 3]);
    let mut sum = f32x8::splat(simd, 0.0);
    for at in (0..points.len()).step_by(LANES) {
        let vertices = padded(points, at);
        prefetch_ahead(points.as_ptr().wrapping_add(at).cast::<[[f32; 3]; LANES]>());
        positions.prefetch_ahead(first + at);
        let flat = vertices.as_flattened();
        let block = VecNx8([load(simd, flat, 0), load(simd, flat, LANES), load(simd, flat, 2 * LANES)]);
        min = min.min(block);
        max = max.max(block);
        sum += block.0[0] + block.0[1] + block.0[2];
        positions.put_block(first + at, &vertices, points.len() - at);
    }
    let mut bounds = BlockBounds::new(simd);
    for VecNx8([a, b, c]) in [min, max] {
        bounds.add(Vec3x8::from_interleaved(simd, &bytemuck::cast([a.to_array(), b.to_array(), c.to_array()])), LANES);
    }
    let corners = bounds.corners();

    // The least of a NaN and a number is either, but their sum is NaN.
    let is_too_far = corners.as_flattened().iter().any(|bound| bound.abs() > MW_MAX_MAGNITUDE);
    (!sum.is_nan().any_true() && !is_too_far).then_some(corners)
}

/// Sets the UVs of the line that is the first `count` of `points`.
#[inline(always)]
fn put_distances<S: Simd>(simd: S, points: &[[f32; 3]], count: usize, first: usize, writer: &Writer) {
    let mut distance = 0.0;
    for at in (0..count).step_by(LANES) {
        let here = Vec3x8::from_interleaved(simd, &padded(points, at));
        let leg = here - here.shifted::<1>(points[at.saturating_sub(1)]);
        let distances = running_sum(leg.dot(leg).sqrt()) + distance;
        writer.uvs().put_block(first + at, VecNx8([f32x8::splat(simd, 0.5), distances]), count - at);
        distance = distances[LANES - 1];
    }
}
