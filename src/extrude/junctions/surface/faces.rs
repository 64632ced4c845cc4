//! Vertices, and triangles by material.

use crate::color::MwColor;
use crate::extrude::junctions::rules::resolution;
use crate::extrude::profile::MATERIALS;
use crate::ground::normal_of;
use glam::{Vec2, Vec3};

/// The materials of roads. Those of walls are a swept box's.
pub const ROAD: usize = 0;
pub const PAVING: usize = 1;
pub const SKIRTS: usize = 2;

/// Welding and snapping can each move a corner by the resolution, so a face may overhang by this many times that.
const FOLD_ROUNDINGS: f64 = 4.0;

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
    /// The edges of roads, each with the road on its right, and whether it is on a bridge.
    pub(super) edges: Vec<([u32; 2], bool)>,
    /// The triangles of roads that are on bridges.
    pub(super) decks: Vec<[u32; 3]>,
    /// For each vertex of a road's surface, what `Section::span_shares` gives.
    pub(super) span_shares: Vec<Vec3>,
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

/// The normal of a top or a bottom that looks away from those of all its corners, by more than rounding explains.
fn normal_of_fold(corners: &[Vertex; 3]) -> Option<Vec3> {
    let [a, b, c] = corners.each_ref().map(|corner| corner.position.as_dvec3());
    let area = (b - a).cross(c - a);
    let facing = corners.iter().map(|corner| area.dot(corner.normal.as_dvec3())).fold(f64::MIN, f64::max);
    if facing >= 0.0 {
        return None;
    }
    let magnitude = a.abs().max(b.abs()).max(c.abs()).max_element();
    let rounding = f64::from(resolution(magnitude as f32)) * (a.distance(b) + a.distance(c));
    // Shading must not hide a face that is wound the wrong way, as seen from above.
    let is_wound_right = area.y * f64::from(corners[0].normal.y.signum()) >= -FOLD_ROUNDINGS * rounding;
    (facing < -rounding && is_wound_right).then(|| area.normalize().as_vec3())
}

impl Faces {
    /// Forgets everything.
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.triangles.iter_mut().for_each(Vec::clear);
        self.edges.clear();
        self.decks.clear();
        self.span_shares.clear();
    }

    /// Adds vertices, and returns the number of the first.
    pub(super) fn add<const N: usize>(&mut self, vertices: [Vertex; N]) -> u32 {
        self.vertices.extend(vertices);
        (self.vertices.len() - N) as u32
    }

    /// Gives vertices and a normal of its own to each top or bottom that looks away from its smooth shading. That
    /// happens where steep paths meet, and a narrow face takes up the difference between their heights.
    pub(super) fn shade_folds(&mut self) {
        let Self { vertices, triangles, .. } = self;
        for corners in triangles.iter_mut().flatten() {
            // Neither an upright face, nor one that is shaded as level, can look away.
            let rise = vertices[corners[0] as usize].normal.y;
            if rise == 0.0 || rise.abs() == 1.0 {
                continue;
            }
            let shaded = corners.map(|corner| vertices[corner as usize]);
            if let Some(normal) = normal_of_fold(&shaded) {
                *corners = [0, 1, 2].map(|at| vertices.len() as u32 + at);
                vertices.extend(shaded.map(|vertex| {
                    let across = normal.cross(vertex.tangent).try_normalize();
                    let tangent = across.and_then(|across| across.cross(normal).try_normalize());
                    Vertex { normal, tangent: tangent.unwrap_or(normal.any_orthonormal_vector()), ..vertex }
                }));
            }
        }
    }

    /// Adds a clockwise quadrilateral.
    pub(super) fn add_quad(&mut self, material: usize, [a, b, c, d]: [u32; 4]) {
        self.triangles[material].extend([[a, b, c], [a, c, d]]);
    }
}
