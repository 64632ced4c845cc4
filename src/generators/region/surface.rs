//! Lifts a region's triangles into space: its top, and a slab's underside and walls.

use super::{MwPlane, Regions};
use crate::extrude::planar::FACING;
use crate::mesh::Writer;
use crate::simd::*;
use glam::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct Surface {
    pub plane: MwPlane,
    pub lift: f32,
    pub height: f32,
    pub uv_origin: Vec2,
    pub uv_scale: Vec2,
}

impl Surface {
    pub fn new(regions: &Regions) -> Self {
        let style = &regions.style;
        let (uv_origin, uv_size) = if style.uv_size > 0.0 {
            (Vec2::ZERO, Vec2::splat(style.uv_size))
        } else {
            let points = regions.points.iter().map(|&point| regions.plan(point));
            let usable = points.filter(|point| point.to_array().into_iter().all(crate::input::is_usable));
            let (min, max) = usable.fold((Vec2::MAX, Vec2::MIN), |(min, max), point| (min.min(point), max.max(point)));
            (min, max - min)
        };
        Self {
            plane: style.plane,
            lift: style.lift,
            height: 0.0,
            uv_origin,
            uv_scale: uv_size.max(Vec2::splat(1e-12)).recip(),
        }
    }

    /// Adds the top, and a slab's underside. Returns the number of vertices in the top.
    pub fn add_faces(&self, points: &[Vec2], heights: &[f32], triangles: &mut [[u32; 3]], writer: &mut Writer) -> u32 {
        if triangles.is_empty() {
            return 0;
        }
        let top = if self.plane == MwPlane::Canvas { FACING } else { ([0.0, 1.0, 0.0], FACING.1) };
        self.add_face(points, heights, self.lift + self.height, top, triangles, writer);
        if self.height > 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            self.add_face(points, heights, self.lift, ([0.0, -1.0, 0.0], [1.0, 0.0, 0.0, 1.0]), triangles, writer);
        }
        points.len() as u32
    }

    fn add_face(
        &self,
        points: &[Vec2],
        heights: &[f32],
        rise: f32,
        facing: ([f32; 3], [f32; 4]),
        triangles: &[[u32; 3]],
        writer: &mut Writer,
    ) {
        let (first, count, points) =
            (writer.add_vertices(points.len()), points.len(), bytemuck::cast_slice::<_, [f32; 2]>(points));
        let (positions, uvs) = (writer.positions(), writer.uvs());
        crate::dispatch!(simd => {
            let mut bounds = BlockBounds::new(simd);
            for at in (0..count).step_by(LANES) {
                let VecNx8([x, z]) = Vec2x8::from_interleaved(simd, &padded(points, at));
                let placed = match self.plane {
                    MwPlane::Ground => VecNx8([x, f32x8::load_array(simd, padded(heights, at)) + rise, z]),
                    MwPlane::Canvas => VecNx8([x, z, f32x8::splat(simd, 0.0)]),
                };
                bounds.add(placed, count - at);
                positions.put_block(first + at, placed.interleaved(), count - at);
                let uv = VecNx8([(x - self.uv_origin.x) * self.uv_scale.x, (z - self.uv_origin.y) * self.uv_scale.y]);
                uvs.put_block(first + at, uv.interleaved(), count - at);
            }
            writer.enclose(bounds.corners());
            writer.face(first..first + count, facing.0, facing.1);
            writer.add_indices(first, triangles.as_flattened());
        });
    }

    /// Adds a slab's walls along edges that have the inside on their right.
    pub fn add_walls(&self, edges: impl ExactSizeIterator<Item = [(Vec2, f32); 2]>, writer: &mut Writer) {
        if self.height == 0.0 {
            return;
        }
        let (count, uv_scale) = (edges.len(), self.uv_scale.min_element());
        let first = writer.add_vertices(4 * count);
        for (at, [from, to]) in (first..).step_by(4).zip(edges) {
            let along = (from.0.as_dvec2() - to.0.as_dvec2()).normalize_or(glam::DVec2::X).as_vec2();
            let (top, bottom) = (self.lift + self.height, self.lift);
            for (at, ((point, ground), rise)) in (at..).zip([(to, bottom), (to, top), (from, top), (from, bottom)]) {
                writer.put_position(at, Vec3::new(point.x, ground + rise, point.y));
                writer.normals().put(at, [along.y, 0.0, -along.x]);
                writer.tangents().put(at, [along.x, 0.0, along.y, -1.0]);
                writer.uvs().put(at, [point.dot(along) * uv_scale, (ground + rise) * uv_scale]);
            }
        }
        writer.repeat_indices([0, 1, 2, 0, 2, 3].map(|corner| first + corner), [4; 6], count);
    }
}
