//! Vertices that are made one at a time, and the flat shading of a triangle that its corners' normals do not describe.

use crate::color::MwColor;
use crate::mesh::{OwnedMesh, Writer};
use glam::{DVec3, Vec2, Vec3};

/// A triangle needs a normal whose cosine with its own is at least this, of 87 degrees.
const LEAST_COSINE: f64 = 0.05;
/// A triangle thinner than this part of its coordinates faces whichever way it was rounded.
const ROUNDING: f64 = 5e-7;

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

/// If none of a triangle's normals is near its own, copies its vertices with that one, and returns the first copy.
#[inline]
pub fn add_facet(corners: [&Vertex; 3], writer: &mut Writer) -> Option<u32> {
    let normal = own_normal(corners.map(|corner| corner.position), corners.map(|corner| corner.normal))?;
    Some(add_flat_triangle(corners.map(|corner| *corner), normal, writer))
}

/// The same for a triangle of another mesh.
#[inline(always)]
pub fn add_facet_of(mesh: &OwnedMesh, corners: [usize; 3], writer: &mut Writer) -> Option<u32> {
    let [a, b, c] = corners;
    let positions = [mesh.positions[a].into(), mesh.positions[b].into(), mesh.positions[c].into()];
    if clearly_faces(positions, mesh.normals[a].into()) {
        return None;
    }
    let normal = own_normal(positions, corners.map(|corner| mesh.normals[corner].into()))?;
    Some(add_flat_triangle(corners.map(|corner| Vertex::read(mesh, corner)), normal, writer))
}

/// Whether a triangle faces within 60 degrees of a unit normal. This quick test clears nearly every one.
#[inline(always)]
pub fn clearly_faces([a, b, c]: [Vec3; 3], normal: Vec3) -> bool {
    let facing = (b - a).cross(c - a);
    let along = facing.dot(normal);
    4.0 * along * along.abs() > facing.length_squared()
}

/// A triangle's own unit normal, if none of its corners' normals is near it.
#[inline(never)]
pub fn own_normal(positions: [Vec3; 3], normals: [Vec3; 3]) -> Option<Vec3> {
    let [a, b, c] = positions.map(DVec3::from);
    let facing = (b - a).cross(c - a);
    let size = facing.length();
    if normals.iter().any(|normal| facing.dot(normal.as_dvec3()) >= LEAST_COSINE * size) {
        return None;
    }
    let rounding = a.abs().max(b.abs()).max(c.abs()).max_element() * ROUNDING;
    (size > rounding * (a.distance(b) + a.distance(c))).then(|| (facing / size).as_vec3())
}

/// Copies a triangle's vertices with a new normal, and returns the first.
#[cold]
fn add_flat_triangle(corners: [Vertex; 3], normal: Vec3, writer: &mut Writer) -> u32 {
    let [first, ..] = corners.map(|corner| {
        let side = normal.cross(corner.tangent);
        let tangent = match f64::from(side.length()) > LEAST_COSINE {
            true => side.normalize().cross(normal),
            false => normal.any_orthonormal_vector(),
        };
        add_vertex(&Vertex { normal, tangent, ..corner }, writer)
    });
    first
}
