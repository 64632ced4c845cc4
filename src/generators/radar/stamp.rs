//! Copies a flat mesh that was built round the origin.

use crate::extrude::planar::FACING;
use crate::mesh::{OwnedMesh, Writer};
use crate::simd::{LANES, padded};
use glam::Vec2;

/// Appends the vertices of a mesh, moved to `origin`, and returns the number of the first. The caller adds the indices.
#[inline(always)]
pub fn stamp_vertices(mesh: &OwnedMesh, origin: Vec2, writer: &mut Writer) -> usize {
    let count = mesh.positions.len();
    let first = writer.add_vertices(count);
    if count == 0 {
        return first;
    }
    let shift = [origin.x, origin.y, 0.0];
    let moved = |mut block: [[f32; 3]; LANES]| {
        for position in &mut block {
            *position = [position[0] + shift[0], position[1] + shift[1], position[2] + shift[2]];
        }
        block
    };
    let positions = writer.positions();
    let (blocks, tail) = mesh.positions.as_chunks::<LANES>();
    let mut at = first;
    for &block in blocks {
        positions.put_block(at, &moved(block), LANES);
        at += LANES;
    }
    if !tail.is_empty() {
        positions.put_block(at, &moved(padded(tail, 0)), tail.len());
    }
    writer.colors().put_slice(first, &mesh.colors);
    writer.uvs().put_slice(first, &mesh.uvs);
    writer.face(first..first + count, FACING.0, FACING.1);
    let [min, max] = [mesh.header.bounds_min, mesh.header.bounds_max];
    writer.enclose([[min[0] + origin.x, min[1] + origin.y, 0.0], [max[0] + origin.x, max[1] + origin.y, 0.0]]);
    first
}
