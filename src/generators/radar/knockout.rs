//! Cuts round holes in a mesh, so that a translucent marker drawn in each blends only with what lies behind the series.
//!
//! A marker is a convex polygon, so each triangle is split by one side's line after another (Sutherland-Hodgman
//! clipping, keeping what falls outside). That needs to know nothing of how the series was drawn, so it serves dashes,
//! textures, gradients and other markers alike.
//!
//! ```text
//!   kept   | faded |  dropped
//!   -------+-------+-----------      The series fades out across the marker's feather, as the marker fades in.
//!        outer   inner
//! ```

use super::disc::Disc;
use crate::color::MwColor;
use crate::extrude::planar::FACING;
use crate::mesh::{OwnedMesh, Writer};
use glam::Vec2;
use std::ops::Range;

#[derive(Clone, Copy)]
struct Vertex {
    point: Vec2,
    uv: Vec2,
    color: MwColor,
}

impl Vertex {
    fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            point: self.point.lerp(other.point, t),
            uv: self.uv.lerp(other.uv, t),
            color: self.color.lerp(other.color, t),
        }
    }
}

/// Convex clockwise polygons.
#[derive(Default)]
struct Polygons {
    vertices: Vec<Vertex>,
    spans: Vec<Range<usize>>,
}

impl Polygons {
    fn clear(&mut self) {
        self.vertices.clear();
        self.spans.clear();
    }

    /// Adds a polygon, unless nothing of it would show.
    fn push(&mut self, polygon: &[Vertex]) {
        if polygon.len() >= 3 && polygon.iter().any(|vertex| vertex.color.a > 0) {
            self.spans.push(self.vertices.len()..self.vertices.len() + polygon.len());
            self.vertices.extend_from_slice(polygon);
        }
    }

    fn iter(&self) -> impl Iterator<Item = &[Vertex]> {
        self.spans.iter().map(|span| &self.vertices[span.clone()])
    }
}

/// The shape of a hole.
#[derive(Default)]
struct Hole {
    /// The outward normal of each side.
    normals: Vec<Vec2>,
    /// The distances from the centre to the sides, at each end of the feather.
    outer: f32,
    inner: f32,
    /// The share of the series' opacity that is left at the inner end.
    remnant: f32,
}

impl Hole {
    /// Whether a polygon lies wholly beyond one side of the hole.
    fn misses(&self, center: Vec2, polygon: &[Vertex]) -> bool {
        let is_beyond = |normal: Vec2| polygon.iter().all(|vertex| (vertex.point - center).dot(normal) >= self.outer);
        self.normals.iter().any(|&normal| is_beyond(normal))
    }

    /// The series' colour at some height above the inner end of the feather.
    fn fade(&self, color: MwColor, height: f32) -> MwColor {
        let uncovered = (height / (self.outer - self.inner)).clamp(0.0, 1.0);
        let share = self.remnant + (1.0 - self.remnant) * uncovered;
        MwColor { a: (f32::from(color.a) * share + 0.5) as u8, ..color }
    }
}

/// Cuts holes, and holds the memory for it.
#[derive(Default)]
pub struct Knockout {
    hole: Hole,
    /// What is left of the triangle being cut, before and after one more hole.
    pieces: Polygons,
    next_pieces: Polygons,
    /// The polygons being split, and their parts on each side of a line.
    rest: Vec<Vertex>,
    wedge: Vec<Vertex>,
    inside: Vec<Vertex>,
    outside: Vec<Vertex>,
    /// The finished pieces' vertices, and the indices of all that is kept.
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Knockout {
    /// Sets the marker that the holes are for.
    pub fn set_marker(&mut self, disc: &Disc, color: MwColor) {
        let Disc { corners, radius, .. } = *disc;
        let hole = &mut self.hole;
        hole.normals.clear();
        hole.normals.extend((0..corners.len()).map(|at| (corners[at] + corners[(at + 1) % corners.len()]).normalize()));
        let apothem = radius * corners[0].dot(hole.normals[0]);
        hole.outer = apothem + disc.drawn_feather() / 2.0;
        hole.inner = apothem - disc.drawn_feather() / 2.0;
        // Two opposite ramps, one over the other, leave a seam of a quarter of the opacity squared. So a nearly opaque
        // marker keeps the series under its feather. The fourth power holds seam and overlap to about 0.07.
        let opacity = f32::from(color.a) / 255.0;
        hole.remnant = (opacity * opacity) * (opacity * opacity);
    }

    /// Appends a mesh, moved to `origin`, less the holes. `holes_in` gives the centres of those that cut a triangle.
    pub fn add<'a>(
        &mut self,
        mesh: &OwnedMesh,
        origin: Vec2,
        holes_in: impl Fn(usize) -> &'a [Vec2],
        writer: &mut Writer,
    ) {
        // 1. The mesh's own vertices serve every triangle that is left whole.
        let first = super::stamp::stamp_vertices(mesh, origin, writer);
        self.vertices.clear();
        self.indices.clear();
        for (number, triangle) in mesh.indices.as_chunks::<3>().0.iter().enumerate() {
            let corners = triangle.map(|at| at as usize).map(|at| Vertex {
                point: Vec2::from_slice(&mesh.positions[at]),
                uv: mesh.uvs[at].into(),
                color: mesh.colors[at],
            });
            if self.cut_triangle(&corners, holes_in(number)) {
                self.keep_pieces(mesh.positions.len(), origin);
            } else {
                self.indices.extend(triangle);
            }
        }

        // 2. The pieces of the others.
        let start = writer.add_vertices(self.vertices.len());
        for (at, vertex) in (start..).zip(&self.vertices) {
            writer.put_position(at, (vertex.point + origin).extend(0.0));
            writer.uvs().put(at, vertex.uv.into());
            writer.colors().put(at, vertex.color);
        }
        writer.face(start..start + self.vertices.len(), FACING.0, FACING.1);
        writer.add_keyed_indices(first, &self.indices);
    }

    /// Returns whether any hole meets the triangle, and if so leaves its pieces.
    fn cut_triangle(&mut self, corners: &[Vertex; 3], centers: &[Vec2]) -> bool {
        let mut is_cut = false;
        for &center in centers {
            if self.hole.misses(center, corners) {
                continue;
            }
            if !is_cut {
                self.pieces.clear();
                self.pieces.push(corners);
                is_cut = true;
            }
            self.next_pieces.clear();
            for number in 0..self.pieces.spans.len() {
                self.cut_piece(number, center);
            }
            std::mem::swap(&mut self.pieces, &mut self.next_pieces);
        }
        is_cut
    }

    fn cut_piece(&mut self, number: usize, center: Vec2) {
        let Self { hole, pieces, next_pieces, rest, wedge, inside, outside, .. } = self;
        let piece = &pieces.vertices[pieces.spans[number].clone()];
        if hole.misses(center, piece) {
            return next_pieces.push(piece);
        }

        // 1. Keep what lies beyond each side in turn. The rest is under the marker.
        piece.clone_into(rest);
        for &normal in &hole.normals {
            let height = |vertex: &Vertex| (vertex.point - center).dot(normal) - hole.outer;
            if rest.iter().any(|vertex| height(vertex) > 0.0) {
                split(rest, height, inside, outside);
                next_pieces.push(outside);
                std::mem::swap(rest, inside);
            }
        }

        // 2. Fade the part under each side's feather. The fade is linear only between that side's two corners.
        let sides = if hole.inner < hole.outer { hole.normals.len() } else { 0 };
        for (side, &normal) in hole.normals[..sides].iter().enumerate() {
            let height = |vertex: &Vertex| (vertex.point - center).dot(normal) - hole.inner;
            if rest.iter().all(|vertex| height(vertex) <= 0.0) {
                continue;
            }
            split(rest, height, inside, outside);
            for neighbor in [side + 1, side + sides - 1] {
                let across = normal - hole.normals[neighbor % sides];
                std::mem::swap(outside, wedge);
                split(wedge, |vertex| (vertex.point - center).dot(across), inside, outside);
            }
            for vertex in &mut *outside {
                vertex.color = hole.fade(vertex.color, height(vertex));
            }
            next_pieces.push(outside);
        }
    }

    /// Fans each piece. Its vertices are numbered from `base`, after those kept so far.
    fn keep_pieces(&mut self, base: usize, origin: Vec2) {
        for piece in self.pieces.iter() {
            let first = (base + self.vertices.len()) as u32;
            self.vertices.extend_from_slice(piece);
            for last in 2..piece.len() {
                // Rounding can turn a sliver over.
                let [a, b, c] = [0, last - 1, last].map(|at| piece[at].point + origin);
                if (b - a).perp_dot(c - a) < 0.0 {
                    self.indices.extend([first, first + last as u32 - 1, first + last as u32]);
                }
            }
        }
    }
}

/// Divides a convex polygon where `height` is zero. Positive heights are outside.
fn split(polygon: &[Vertex], height: impl Fn(&Vertex) -> f32, inside: &mut Vec<Vertex>, outside: &mut Vec<Vertex>) {
    inside.clear();
    outside.clear();
    let Some(mut from) = polygon.last() else { return };
    for to in polygon {
        let [from_height, to_height] = [height(from), height(to)];
        if (from_height > 0.0) != (to_height > 0.0) {
            // Going from the outer end, two triangles that share this edge find the same point.
            let crossing = if from_height > 0.0 {
                from.lerp(*to, from_height / (from_height - to_height))
            } else {
                to.lerp(*from, to_height / (to_height - from_height))
            };
            inside.push(crossing);
            outside.push(crossing);
        }
        if to_height > 0.0 {
            outside.push(*to)
        } else {
            inside.push(*to)
        }
        from = to;
    }
}
