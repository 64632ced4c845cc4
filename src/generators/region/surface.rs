//! Lifts a region's triangles into space: its top, and a slab's underside and walls.

use super::style::{MwPlane, MwRegionStyle};
use crate::extrude::planar::FACING;
use crate::mesh::{Stream, Writer};
use crate::polygon::Bounds;
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH;
use glam::{DVec2, Vec2, Vec3};

/// A normal and a tangent.
type Facing = ([f32; 3], [f32; 4]);
pub const UP: Facing = ([0.0, 1.0, 0.0], [1.0, 0.0, 0.0, -1.0]);
const DOWN: Facing = ([0.0, -1.0, 0.0], [1.0, 0.0, 0.0, 1.0]);

/// Tells the indices of walls from those of other shapes with as many vertices.
const WALLS: u64 = u64::from_le_bytes(*b"slabwall");

/// The vertices of a region's top.
#[derive(Clone, Copy)]
pub struct Face<'a> {
    pub points: &'a [Vec2],
    pub heights: &'a [f32],
    /// The rise for a unit of x and of z at each point, or none if the face is level.
    pub slopes: &'a [Vec2],
}

/// Where points in plan go, and the UVs that they take.
#[derive(Clone, Copy)]
pub struct Surface {
    pub plane: MwPlane,
    pub lift: f32,
    /// The slab's height, or zero.
    pub height: f32,
    pub uv_origin: Vec2,
    pub uv_scale: Vec2,
}

impl Surface {
    /// A surface with no slab. `bounds` gives the box round the placed map, and is called only if a texture spans it.
    #[inline(always)]
    pub fn new(style: &MwRegionStyle, bounds: impl FnOnce() -> Bounds) -> Self {
        let tile =
            if style.uv_size > 0.0 { Bounds { min: Vec2::ZERO, max: Vec2::splat(style.uv_size) } } else { bounds() };
        Self {
            plane: style.plane,
            lift: style.lift,
            height: 0.0,
            uv_origin: tile.min,
            uv_scale: tile.size().max(Vec2::splat(LEAST_LENGTH)).recip(),
        }
    }

    /// Adds the top alone, with indices that are always written. A canvas needs no heights.
    pub fn add_top(&self, points: &[Vec2], heights: &[f32], triangles: &[[u32; 3]], writer: &mut Writer) {
        let first = self.add_vertices(
            Face { points, heights, slopes: &[] },
            self.lift + self.height,
            self.top_facing(),
            writer,
        );
        crate::dispatch!(_simd => writer.add_indices(first, triangles.as_flattened()));
    }

    /// Adds the top, and a slab's underside. Returns the number of vertices in the top.
    pub fn add_faces(&self, face: Face, triangles: &mut [[u32; 3]], writer: &mut Writer) -> u32 {
        crate::dispatch!(simd => self.add_faces_with(simd, face, triangles, writer))
    }

    /// The same, for a caller that dispatches once for many.
    #[inline(always)]
    pub fn add_faces_with<S: Simd>(&self, simd: S, face: Face, triangles: &mut [[u32; 3]], writer: &mut Writer) -> u32 {
        if triangles.is_empty() {
            return 0;
        }
        let top = self.add_vertices_with(simd, face, self.lift + self.height, self.top_facing(), writer);
        writer.add_keyed_indices(top, triangles.as_flattened());
        if self.height > 0.0 {
            self.add_underside(face, triangles, writer);
        }
        face.points.len() as u32
    }

    #[inline(never)]
    fn add_underside(&self, face: Face, triangles: &mut [[u32; 3]], writer: &mut Writer) {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        let first = self.add_vertices(face, self.lift, &DOWN, writer);
        writer.add_keyed_indices(first, triangles.as_flattened());
    }

    #[inline(always)]
    fn top_facing(&self) -> &'static Facing {
        if self.plane == MwPlane::Canvas { &FACING } else { &UP }
    }

    /// Adds the vertices of a face, and returns the number of the first.
    #[inline(never)]
    fn add_vertices(&self, face: Face, rise: f32, facing: &Facing, writer: &mut Writer) -> usize {
        crate::dispatch!(simd => self.add_vertices_with(simd, face, rise, facing, writer))
    }

    #[inline(always)]
    fn add_vertices_with<S: Simd>(
        &self,
        simd: S,
        Face { points, heights, slopes }: Face,
        rise: f32,
        facing: &Facing,
        writer: &mut Writer,
    ) -> usize {
        let count = points.len();
        let first = writer.add_vertices(count);
        let points = bytemuck::cast_slice::<_, [f32; 2]>(points);
        let streams = (writer.positions(), writer.uvs());
        let mut min = Vec3x8::splat(simd, [f32::INFINITY; 3]);
        let mut max = Vec3x8::splat(simd, [f32::NEG_INFINITY; 3]);
        for at in (0..count).step_by(LANES) {
            // A last block that overlaps the one before is quicker than a padded one.
            let at = at.min(count.saturating_sub(LANES));
            let plan = Vec2x8::from_interleaved(simd, &padded(points, at));
            let heights = if self.plane == MwPlane::Ground { padded(&heights[..count], at) } else { [0.0; LANES] };
            let heights = f32x8::load_array(simd, heights) + rise;
            let placed = self.put_block(plan, heights, first + at, count - at, streams);
            min = min.min(placed);
            max = max.max(placed);
        }
        writer.enclose_block(min, max);
        let &(normal, tangent) = facing;
        if slopes.is_empty() {
            writer.face(first..first + count, normal, tangent);
        } else {
            shade(simd, first, slopes, normal[1], writer);
        }
        first
    }

    /// Adds a level top of `count` vertices, which the other lanes must repeat. Returns the number of the first.
    #[inline(always)]
    pub fn add_top_block<S: Simd>(
        &self,
        plan: Vec2x8<S>,
        heights: f32x8<S>,
        count: usize,
        writer: &mut Writer,
    ) -> usize {
        let first = writer.add_vertices(count);
        let heights = heights + (self.lift + self.height);
        let placed = self.put_block(plan, heights, first, count, (writer.positions(), writer.uvs()));
        writer.enclose_block(placed, placed);
        let &(normal, tangent) = self.top_facing();
        writer.face(first..first + count, normal, tangent);
        first
    }

    /// Sets the positions and UVs of `count` vertices, at most a block, and returns the positions.
    #[inline(always)]
    fn put_block<S: Simd>(
        &self,
        VecNx8([x, z]): Vec2x8<S>,
        heights: f32x8<S>,
        at: usize,
        count: usize,
        (positions, uvs): (Stream<[f32; 3]>, Stream<[f32; 2]>),
    ) -> Vec3x8<S> {
        let placed = match self.plane {
            MwPlane::Ground => VecNx8([x, heights, z]),
            MwPlane::Canvas => VecNx8([x, z, f32x8::splat(x.simd, 0.0)]),
        };
        positions.put_block(at, placed, count);
        if uvs.is_wanted() {
            let uv = VecNx8([(x - self.uv_origin.x) * self.uv_scale.x, (z - self.uv_origin.y) * self.uv_scale.y]);
            uvs.put_block(at, uv, count);
        }
        placed
    }

    /// Adds a slab's walls along edges that have the inside on their right. Each end comes with its height.
    pub fn add_walls(&self, edges: impl ExactSizeIterator<Item = [(Vec2, f32); 2]>, writer: &mut Writer) {
        if self.height == 0.0 {
            return;
        }
        let count = edges.len();
        let first = writer.add_vertices(4 * count);
        let uv_scale = self.uv_scale.min_element();
        let bottom = self.lift;
        let top = self.lift + self.height;
        for (wall, [from, to]) in (first..).step_by(4).zip(edges) {
            // Seen from outside, the edge runs from right to left, and u runs the other way.
            let along = (from.0.as_dvec2() - to.0.as_dvec2()).normalize_or(DVec2::X).as_vec2();
            for (vertex, ((point, ground), rise)) in
                (wall..).zip([(to, bottom), (to, top), (from, top), (from, bottom)])
            {
                writer.put_position(vertex, Vec3::new(point.x, ground + rise, point.y));
                writer.normals().put(vertex, [along.y, 0.0, -along.x]);
                writer.tangents().put(vertex, [along.x, 0.0, along.y, -1.0]);
                writer.uvs().put(vertex, [point.dot(along) * uv_scale, (ground + rise) * uv_scale]);
            }
        }
        if writer.needs_indices(WALLS, 6 * count) {
            writer.repeat_indices([0, 1, 2, 0, 2, 3].map(|corner| first + corner), [4; 6], count);
        }
    }
}

/// Writes the normals and tangents of a sloping face. `sense` is 1 for a top, and -1 for an underside.
#[inline(always)]
fn shade<S: Simd>(simd: S, first: usize, slopes: &[Vec2], sense: f32, writer: &Writer) {
    let normals = writer.normals();
    let tangents = writer.tangents();
    let count = if normals.is_wanted() || tangents.is_wanted() { slopes.len() } else { 0 };
    for at in (0..count).step_by(LANES) {
        let VecNx8([x, z]) = Vec2x8::from_interleaved(simd, &padded(bytemuck::cast_slice(slopes), at));
        let up = sense / (x * x + z * z + 1.0).sqrt();
        normals.put_block(first + at, VecNx8([-x * up, up, -z * up]), count - at);
        let along = 1.0 / (x * x + 1.0).sqrt();
        let tangent = VecNx8([along, x * along, f32x8::splat(simd, 0.0), f32x8::splat(simd, -sense)]);
        tangents.put_block(first + at, tangent, count - at);
    }
}
