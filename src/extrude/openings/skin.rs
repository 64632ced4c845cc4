//! Writes a cut wall's vertices, and collects its triangles by material.

use crate::color::MwColor;
use crate::extrude::profile::MATERIALS;
use crate::mesh::{OwnedMesh, Writer};
use glam::{Vec2, Vec3};
use std::ops::Range;

/// All the attributes of one vertex.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// The direction in which u rises.
    pub tangent: Vec3,
    pub uv: Vec2,
    pub color: MwColor,
}

impl Vertex {
    #[inline(always)]
    pub fn read(mesh: &OwnedMesh, at: usize) -> Self {
        Self {
            position: mesh.positions[at].into(),
            normal: mesh.normals[at].into(),
            tangent: Vec3::from_slice(&mesh.tangents[at]),
            uv: mesh.uvs[at].into(),
            color: mesh.colors[at],
        }
    }

    /// The vertex a fraction `t` of the way to another. At either end it is that vertex exactly.
    #[inline(always)]
    pub fn towards(&self, to: &Self, t: f32) -> Self {
        if t <= 0.0 {
            return *self;
        } else if t >= 1.0 {
            return *to;
        }
        let mut vertex = *self;
        vertex.position += (to.position - self.position) * t;
        vertex.uv += (to.uv - self.uv) * t;
        if self.color != to.color {
            vertex.color = self.color.lerp(to.color, t);
        }
        if self.normal != to.normal || self.tangent != to.tangent {
            [vertex.normal, vertex.tangent] = self.turned_towards(to, t);
        }
        vertex
    }

    /// The normal and the tangent a fraction `t` of the way to another vertex.
    #[inline(never)]
    fn turned_towards(&self, to: &Self, t: f32) -> [Vec3; 2] {
        let normal = self.normal.lerp(to.normal, t).normalize_or(self.normal);
        [normal, square_to(normal, self.tangent.lerp(to.tangent, t))]
    }
}

/// The unit direction that is square to a unit normal and nearest to a vector.
pub fn square_to(normal: Vec3, vector: Vec3) -> Vec3 {
    // Two cross products stay square to the normal even where the vector nearly lies along it.
    let across = normal.cross(vector).try_normalize().and_then(|across| across.cross(normal).try_normalize());
    across.unwrap_or_else(|| normal.any_orthonormal_vector())
}

/// A corner of a face, in a chain of them.
#[derive(Clone, Copy)]
pub struct Corner {
    /// It grows along the chain.
    pub key: f32,
    pub position: Vec3,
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
pub fn zip(mut near: &[Corner], mut far: &[Corner], is_flipped: bool, triangles: &mut Vec<[u32; 3]>) {
    while let ([a, near_rest @ ..], [b, far_rest @ ..]) = (near, far) {
        let takes_near = match (near_rest.first(), far_rest.first()) {
            (None, None) => break,
            (Some(near), Some(far)) => near.key < far.key || (near.key == far.key && !is_flipped),
            (near, _) => near.is_some(),
        };
        let next = if takes_near { &near_rest[0] } else { &far_rest[0] };
        // The inner side of a corner waits at one point while the outer side goes round.
        if a.position != b.position && next.position != a.position && next.position != b.position {
            triangles.push([a.index, b.index, next.index]);
        }
        if takes_near {
            near = near_rest;
        } else {
            far = far_rest;
        }
    }
}

/// The triangles of each material.
pub type Triangles = [Vec<[u32; 3]>; MATERIALS];

/// Appends a vertex, and returns its number.
#[inline(never)]
pub fn add_vertex(vertex: &Vertex, writer: &mut Writer) -> u32 {
    let at = writer.add_vertices(1);
    writer.put_position(at, vertex.position);
    writer.normals().put(at, vertex.normal.into());
    writer.tangents().put(at, [vertex.tangent.x, vertex.tangent.y, vertex.tangent.z, -1.0]);
    writer.uvs().put(at, vertex.uv.into());
    writer.colors().put(at, vertex.color);
    at as u32
}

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
