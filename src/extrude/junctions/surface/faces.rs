//! Vertices, and triangles by material.

use crate::color::MwColor;
use crate::extrude::profile::MATERIALS;
use crate::ground::normal_of;
use glam::{Vec2, Vec3};

/// The materials of roads. Those of walls are a swept box's.
pub const ROAD: usize = 0;
pub const PAVING: usize = 1;
pub const SKIRTS: usize = 2;

/// One vertex. The fourth number of its tangent is always -1.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the fields are those of MwMesh")]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub tangent: Vec3,
    pub uv: Vec2,
    pub color: MwColor,
}

/// Part of a network's mesh.
#[derive(Default)]
pub struct Faces {
    /// The vertices.
    pub vertices: Vec<Vertex>,
    /// The triangles of each material.
    pub triangles: [Vec<[u32; 3]>; MATERIALS],
    /// The edges of roads, each with the road on its right.
    pub(super) edges: Vec<[u32; 2]>,
}

/// The point at a height over a point in plan.
pub fn raised(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

impl Vertex {
    /// A vertex of a face that looks up. Its u rises in the direction `right`.
    pub(super) fn upward(position: Vec3, slope: Vec2, right: Vec2, uv: Vec2, color: MwColor) -> Self {
        if slope == Vec2::ZERO {
            return Self { position, normal: Vec3::Y, tangent: raised(right, 0.0), uv, color };
        }
        let tangent = raised(right, right.dot(slope)).normalize_or(Vec3::Y);
        Self { position, normal: normal_of(slope), tangent, uv, color }
    }

    /// The same vertex of the face that looks down, with its texture the right way round from below.
    pub(super) fn turned_over(self) -> Self {
        Self { normal: -self.normal, tangent: -self.tangent, uv: self.uv.with_x(-self.uv.x), ..self }
    }

    /// A vertex of an upright face, whose solid is on the right of the unit direction `along`.
    pub(super) fn upright(position: Vec3, along: Vec2, uv: Vec2, color: MwColor) -> Self {
        Self { position, normal: raised(along.perp(), 0.0), tangent: raised(-along, 0.0), uv, color }
    }
}

impl Faces {
    /// Forgets everything.
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.triangles.iter_mut().for_each(Vec::clear);
        self.edges.clear();
    }

    /// Adds vertices, and returns the number of the first.
    pub(super) fn add<const N: usize>(&mut self, vertices: [Vertex; N]) -> u32 {
        self.vertices.extend(vertices);
        (self.vertices.len() - N) as u32
    }

    /// Adds a clockwise quadrilateral.
    pub(super) fn add_quad(&mut self, material: usize, [a, b, c, d]: [u32; 4]) {
        self.triangles[material].extend([[a, b, c], [a, c, d]]);
    }
}
