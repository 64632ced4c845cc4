//! Copies a flat mesh with some of its triangles replaced by polygons, as clipping leaves them.

use super::vertices::FACING;
use crate::color::MwColor;
use crate::error::Result;
use crate::mesh::{OwnedMesh, Writer};
use crate::polygon::Bounds;
use crate::polygon::clip::{Clipped, outcode};
use crate::polygon::predicates::is_clockwise;
use glam::Vec2;

/// The number of a vertex that has not been copied.
const UNCOPIED: u32 = u32::MAX;

/// A vertex of a mesh in the XY plane.
#[derive(Clone, Copy)]
pub struct FlatVertex {
    /// Its position.
    pub point: Vec2,
    /// Its place in the texture.
    pub uv: Vec2,
    /// Its colour.
    pub color: MwColor,
}

impl FlatVertex {
    /// One vertex of a mesh.
    #[inline]
    pub fn of(mesh: &OwnedMesh, number: u32) -> Self {
        let at = number as usize;
        Self { point: Vec2::from_slice(&mesh.positions[at]), uv: mesh.uvs[at].into(), color: mesh.colors[at] }
    }

    /// The vertex part of the way to another.
    #[inline]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            point: self.point.lerp(other.point, t),
            uv: self.uv.lerp(other.uv, t),
            color: self.color.lerp(other.color, t),
        }
    }
}

/// The copy, until it is written.
#[derive(Default)]
pub struct Recut {
    origin: Vec2,
    vertices: Vec<FlatVertex>,
    indices: Vec<u32>,
    /// The number that each vertex of the source has in the copy.
    numbers: Vec<u32>,
}

impl Recut {
    /// Starts an empty copy of a mesh, which will be moved to `origin`.
    pub fn start(&mut self, source: &OwnedMesh, origin: Vec2) {
        self.origin = origin;
        self.vertices.clear();
        self.indices.clear();
        self.numbers.clear();
        self.numbers.resize(source.positions.len(), UNCOPIED);
    }

    /// Copies a whole triangle, which goes on sharing vertices with others that are kept.
    pub fn keep(&mut self, source: &OwnedMesh, triangle: [u32; 3]) {
        for corner in triangle {
            let number = &mut self.numbers[corner as usize];
            if *number == UNCOPIED {
                *number = self.vertices.len() as u32;
                self.vertices.push(FlatVertex::of(source, corner));
            }
            self.indices.push(*number);
        }
    }

    /// Adds a convex, clockwise polygon as a fan.
    pub fn add_polygon(&mut self, corners: impl Iterator<Item = FlatVertex>) {
        let first = self.vertices.len();
        self.vertices.extend(corners);
        for last in first + 2..self.vertices.len() {
            let triangle = [first, last - 1, last];
            // Rounding can turn a sliver over.
            if is_clockwise(triangle.map(|at| self.vertices[at].point + self.origin)) {
                self.indices.extend(triangle.map(|at| at as u32));
            }
        }
    }

    /// Appends the copy.
    pub fn write(&self, writer: &mut Writer) {
        if self.indices.is_empty() {
            return;
        }
        let first = writer.add_vertices(self.vertices.len());
        let placed = self.vertices.iter().map(|vertex| vertex.point + self.origin);
        writer.positions().put_all(first, placed.clone().map(|point| point.extend(0.0).into()));
        writer.uvs().put_all(first, self.vertices.iter().map(|vertex| vertex.uv.into()));
        writer.colors().put_all(first, self.vertices.iter().map(|vertex| vertex.color));
        writer.face(first..first + self.vertices.len(), FACING.0, FACING.1);
        let bounds = Bounds::of(placed);
        writer.enclose([bounds.min, bounds.max].map(|corner| corner.extend(0.0).into()));
        writer.add_keyed_indices(first, &self.indices);
    }
}

/// Replaces a mesh that will be recut with what `draw` writes. `draw` runs twice only if it needs more room than ever.
pub fn draw_aside(mesh: &mut OwnedMesh, draw: &mut dyn FnMut(&mut Writer) -> Result) -> Result {
    // A rebuild offers room in proportion to what the mesh holds. Series of any sizes take turns here, and refusing a
    // large one after a small one would allocate an error in every frame.
    mesh.positions.resize(mesh.positions.capacity(), [0.0; 3]);
    mesh.indices.resize(mesh.indices.capacity(), 0);
    mesh.rebuild(draw)
}

/// The memory for drawing only what lies in a box.
#[derive(Default)]
pub struct Scissors {
    uncut: OwnedMesh,
    recut: Recut,
}

impl Scissors {
    /// Appends the part within `window` of what `draw` writes. `draw` may run twice.
    pub fn draw(&mut self, window: Bounds, draw: &mut dyn FnMut(&mut Writer) -> Result, writer: &mut Writer) -> Result {
        let Self { uncut, recut } = self;
        draw_aside(uncut, draw)?;
        recut.start(uncut, Vec2::ZERO);
        for &triangle in uncut.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|at| outcode(Vec2::from_slice(&uncut.positions[at as usize]), window));
            if a | b | c == 0 {
                recut.keep(uncut, triangle);
            } else if a & b & c == 0 {
                let corners = triangle.map(|at| FlatVertex::of(uncut, at)).map(|vertex| (vertex.point, vertex));
                let clipped = Clipped::new(corners, window, FlatVertex::lerp);
                recut.add_polygon(clipped.corners().iter().map(|&(point, vertex)| FlatVertex { point, ..vertex }));
            }
        }
        recut.write(writer);
        Ok(())
    }
}
