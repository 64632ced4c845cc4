//! Writes ribs times rows as a grid of quads in the XY plane.

use crate::mesh::{Stream, Writer};
use crate::polygon::Bounds;
use crate::polygon::offset::{LineSections, OffsetLevels};
use crate::simd::*;
use glam::Vec2;
use std::ops::Range;

/// The normal and tangent of a shape in the XY plane that faces the default camera.
pub const FACING: ([f32; 3], [f32; 4]) = ([0.0, 0.0, -1.0], [1.0, 0.0, 0.0, -1.0]);

/// Where a shape's own coordinates go, in the mesh and in the texture.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    /// The position of the shape's origin.
    pub origin: Vec2,
    /// The UV of the shape's origin.
    pub uv_origin: Vec2,
    /// The change in UV for one unit.
    pub uv_scale: Vec2,
}

impl Placement {
    /// The planar UV of a point.
    #[inline(always)]
    pub fn uv(&self, point: Vec2) -> [f32; 2] {
        (point * self.uv_scale + self.uv_origin).into()
    }

    /// Sets the positions and planar UVs of the vertices from `first` on, and grows the bounds around them.
    #[inline]
    pub fn put_points(&self, writer: &mut Writer, first: usize, points: impl Iterator<Item = Vec2>) {
        let positions = writer.positions();
        let uvs = writer.uvs();
        let mut bounds = Bounds::EMPTY;
        for (at, point) in (first..).zip(points) {
            let placed = point + self.origin;
            positions.put(at, placed.extend(0.0).into());
            uvs.put(at, self.uv(point));
            bounds = bounds.union(Bounds { min: placed, max: placed });
        }
        writer.enclose([bounds.min, bounds.max].map(|corner| corner.extend(0.0).into()));
    }
}

/// Stores blocks of points as positions and planar UVs.
#[derive(Clone, Copy)]
pub struct PlaneWriter<'a> {
    positions: Stream<'a, [f32; 3]>,
    uvs: Stream<'a, [f32; 2]>,
    placement: Placement,
}

impl<'a> PlaneWriter<'a> {
    /// A canvas on a writer. Unless `is_planar`, it leaves the UVs to the caller.
    #[inline(always)]
    pub fn new(writer: &Writer<'a>, placement: Placement, is_planar: bool) -> Self {
        Self {
            positions: writer.positions(),
            uvs: if is_planar { writer.uvs() } else { writer.uvs().before(0) },
            placement,
        }
    }

    /// Stores the first `count` points from the vertex `at` on, and returns their positions.
    #[inline(always)]
    pub fn put<S: Simd>(&self, at: usize, points: Vec2x8<S>, count: usize) -> Vec2x8<S> {
        let (VecNx8([x, y]), Placement { origin, uv_origin, uv_scale }) = (points, self.placement);
        let placed = points + VecNx8::splat(x.simd, origin);
        self.positions.put_block(at, VecNx8([placed.0[0], placed.0[1], f32x8::splat(x.simd, 0.0)]), count);
        self.uvs.put_block(at, VecNx8([x * uv_scale.x + uv_origin.x, y * uv_scale.y + uv_origin.y]), count);
        placed
    }

    /// Adds a row of vertices for each offset, and the bands between them. Returns the first vertex.
    /// The caller sets the colours.
    #[inline(always)]
    pub fn add_grid<S: Simd>(&self, simd: S, writer: &mut Writer, ribs: &LineSections, rows: &OffsetLevels) -> usize {
        self.add_partial_grid(simd, writer, ribs, 0..ribs.count(), rows)
    }

    /// The same for a range of at least two sections.
    #[inline(always)]
    pub fn add_partial_grid<S: Simd>(
        &self,
        simd: S,
        writer: &mut Writer,
        ribs: &LineSections,
        range: Range<usize>,
        rows: &OffsetLevels,
    ) -> usize {
        let count = range.len();
        let first = writer.add_vertices(count * rows.len());
        let mut bounds = BlockBounds::new(simd);
        for (number, row) in rows.iter().enumerate() {
            let rail = ribs.rail(row.offset);
            for at in (0..count).step_by(LANES) {
                let placed = self.put(first + number * count + at, rail.block(simd, range.start + at), count - at);
                bounds.add(placed, count - at);
            }
        }
        writer.enclose(bounds.corners());
        writer.face(first..first + count * rows.len(), FACING.0, FACING.1);
        let shape = rows.bands().fold((count as u64) << 16, |shape, band| shape | 1 << band) | (rows.len() as u64) << 8;
        if writer.needs_indices(shape, rows.bands().count() * (count - 1) * 6) {
            for band in rows.bands() {
                writer.add_quads(first + band * count, first + (band + 1) * count, 1, count - 1);
            }
        }
        first
    }
}
