//! Writes a cut wall's vertices, and collects its triangles by material.

use crate::extrude::profile::MATERIALS;
use crate::extrude::surface::{Vertex, add_facet};
use crate::mesh::{OwnedMesh, Writer};
use std::ops::Range;

/// A corner of a face, in a chain of them.
#[derive(Clone, Copy)]
pub struct Corner {
    /// It grows along the chain.
    pub key: f32,
    pub vertex: Vertex,
    pub index: u32,
}

/// Fills the space between two chains that run side by side, using every corner of each. Seen from the front with the
/// chains running to the right, `near` is the lower. Of two equal keys the far one goes first if `is_flipped`.
///
/// ```text
///     far   o-----o-------o
///           | \   |  \    |
///     near  o---o---------o
/// ```
pub fn zip(mut near: &[Corner], mut far: &[Corner], is_flipped: bool, mut visit: impl FnMut([&Corner; 3])) {
    while let ([a, near_rest @ ..], [b, far_rest @ ..]) = (near, far) {
        let takes_near = match (near_rest.first(), far_rest.first()) {
            (None, None) => break,
            (Some(near), Some(far)) => near.key < far.key || (near.key == far.key && !is_flipped),
            (near, _) => near.is_some(),
        };
        let next = if takes_near { &near_rest[0] } else { &far_rest[0] };
        // The inner side of a corner waits at one point while the outer side goes round.
        let [first, second, third] = [a, b, next].map(|corner| corner.vertex.position);
        if first != second && third != first && third != second {
            visit([a, b, next]);
        }
        if takes_near {
            near = near_rest;
        } else {
            far = far_rest;
        }
    }
}

/// Adds the triangles between two chains whose vertices are written, as [`zip`] finds them.
pub fn add_strip([near, far]: &[Vec<Corner>; 2], is_flipped: bool, triangles: &mut Vec<[u32; 3]>, writer: &mut Writer) {
    zip(near, far, is_flipped, |corners| {
        let facet = add_facet(corners.map(|corner| &corner.vertex), writer);
        triangles.push(facet.map_or(corners.map(|corner| corner.index), facet_corners));
    });
}

/// The triangle of a facet, given its first vertex.
pub fn facet_corners(first: u32) -> [u32; 3] {
    // A build that only counts may have passed every limit.
    [0, 1, 2].map(|corner| first.wrapping_add(corner))
}

/// The triangles of each material.
pub type Triangles = [Vec<[u32; 3]>; MATERIALS];

/// Appends some vertices of another mesh.
#[inline(never)]
pub fn copy_vertices(mesh: &OwnedMesh, vertices: Range<usize>, writer: &mut Writer) {
    let at = writer.add_vertices(vertices.len());
    let positions = &mesh.positions[vertices.clone()];
    positions.iter().for_each(|&position| writer.enclose([position; 2]));
    writer.positions().put_slice(at, positions);
    writer.normals().put_slice(at, &mesh.normals[vertices.clone()]);
    writer.tangents().put_slice(at, &mesh.tangents[vertices.clone()]);
    writer.uvs().put_slice(at, &mesh.uvs[vertices.clone()]);
    writer.colors().put_slice(at, &mesh.colors[vertices]);
}
