//! Bends copies of a mesh along a path, end to end: kerbs, barriers, fences.
//!
//! The mesh's z runs along the path, its x to the right and its y up. Each copy is stretched a little so that whole
//! copies fit between the hard corners, where they meet in a mitre. Where the path bends or rolls within a copy, its
//! faces are sliced across, so that a plain box will do for a rail.

use super::lane::LaneFinder;
use super::path::MeasuredPath;
use super::slices::{Slicer, SourceVertex, slice_triangle};
use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::input::{self, Parts};
use crate::mesh::{MwRange, Output, Writer};
use crate::tolerance::LEAST_LENGTH;
use glam::{Mat3, Vec2, Vec3};

/// A mesh of the caller's. Each optional array is empty, or has an entry for each position.
#[derive(Clone, Copy, Default)]
#[allow(missing_docs, reason = "the fields are those of any mesh")]
pub struct SourceMesh<'a> {
    pub positions: &'a [[f32; 3]],
    pub normals: &'a [[f32; 3]],
    pub tangents: &'a [[f32; 4]],
    pub colors: &'a [MwColor],
    pub uvs: &'a [[f32; 2]],
    /// Three for each triangle.
    pub indices: &'a [u32],
    /// The index at which each submesh starts, and the last one ends.
    pub submesh_offsets: &'a [u32],
}

/// How to bend a mesh.
#[derive(Clone, Copy, Default)]
pub struct Bend<'a> {
    /// The mesh.
    pub mesh: SourceMesh<'a>,
    /// About how long each copy is, or zero for the mesh's own length.
    pub spacing: f32,
    /// The copies run along the lane that is this far to the right and upwards.
    pub offset: Vec2,
    /// Where the path's x, y and z axes point in the space that is built in.
    pub axes: Mat3,
    /// Where the path's origin is in that space.
    pub origin: Vec3,
}

/// The memory that bending reuses.
#[derive(Default)]
pub struct BendScratch {
    lanes: LaneFinder,
    lane: MeasuredPath,
    slicer: Slicer,
    submeshes: Vec<MwRange>,
}

impl<'a> SourceMesh<'a> {
    /// One vertex, given where the mesh starts along z and how long it is.
    fn vertex(&self, number: usize, [back, depth]: [f32; 2]) -> SourceVertex {
        let [x, y, z] = self.positions[number];
        let [tangent @ .., handedness] = self.tangents.get(number).copied().unwrap_or([1.0, 0.0, 0.0, -1.0]);
        SourceVertex {
            offset: Vec2::new(x, y),
            along: (z - back) / depth,
            normal: self.normals.get(number).copied().unwrap_or([0.0, 1.0, 0.0]).into(),
            tangent: tangent.into(),
            handedness,
            uv: self.uvs.get(number).copied().unwrap_or_default().into(),
            color: self.colors.get(number).copied().unwrap_or(MwColor::WHITE),
        }
    }

    fn check(&self) -> Result<Parts<'a>> {
        let count = self.positions.len();
        input::shape_size(count)?;
        input::optional("normals", self.normals, count)?;
        input::optional("tangents", self.tangents, count)?;
        input::optional("colors", self.colors, count)?;
        input::optional("uvs", self.uvs, count)?;
        input::elements("position", self.positions)?;
        input::elements("normal", self.normals)?;
        input::elements("tangent", self.tangents)?;
        input::elements("uv", self.uvs)?;
        let stray = self.indices.iter().position(|&index| index as usize >= count);
        ensure!(stray.is_none(), InvalidArgument, "index {} is past the {count} vertices", stray.unwrap_or(0));
        let submeshes = Parts::new("submesh_offsets", self.submesh_offsets, self.indices.len())?;
        ensure!(submeshes.iter().all(|part| part.len() % 3 == 0), InvalidArgument, "a submesh ends inside a triangle");
        Ok(submeshes)
    }
}

impl Bend<'_> {
    /// Appends the copies, with their indices grouped by submesh. `ranges` is empty, or takes each submesh's.
    pub fn build<'a>(
        &self,
        scratch: &mut BendScratch,
        path: &MeasuredPath,
        ranges: impl Into<Output<'a, MwRange>>,
        writer: &mut Writer,
    ) -> Result {
        let mesh = &self.mesh;
        let submeshes = mesh.check()?;
        input::lengths(&[("spacing", self.spacing)])?;
        input::numbers(&[("offset", self.offset.x), ("offset", self.offset.y)])?;
        input::elements("axis", &self.axes.to_cols_array_2d())?;
        input::elements("origin", &[self.origin.to_array()])?;
        let mut ranges = ranges.into();
        if !ranges.is_empty() {
            ranges.require("ranges", submeshes.count())?;
        }
        let depths = || mesh.positions.iter().map(|position| position[2]);
        let back = depths().reduce(f32::min).unwrap_or(0.0);
        let depth = depths().reduce(f32::max).unwrap_or(1.0) - back;
        ensure!(
            depth > LEAST_LENGTH,
            InvalidArgument,
            "the mesh has no length along z, which is the way that it bends"
        );
        let path = if self.offset == Vec2::ZERO {
            path
        } else {
            scratch.lanes.find(path, self.offset, &mut scratch.lane);
            &scratch.lane
        };
        let (intervals, copies) = path.intervals(if self.spacing > 0.0 { self.spacing } else { depth })?;

        let offsets = || mesh.positions.iter().map(|&[x, y, _]| Vec2::new(x, y));
        let extent = [offsets().reduce(Vec2::min), offsets().reduce(Vec2::max)].map(Option::unwrap_or_default);
        let vertex = |number: usize| mesh.vertex(number, [back, depth]);
        let handedness = self.axes.determinant().signum();
        let placed = |interval: [f32; 2]| Placed { bend: self, path, interval, depth, handedness };

        let mark = writer.mark();
        let count = mesh.positions.len();
        let first = writer.add_vertices(copies.saturating_mul(count));
        writer.check_limits()?;
        if writer.is_within_capacity() {
            for (copy, interval) in intervals.clone().enumerate() {
                (0..count).for_each(|at| placed(interval).put(first + copy * count + at, vertex(at), writer));
            }
        }
        scratch.submeshes.clear();
        for part in submeshes.iter() {
            let start = writer.mark();
            let indices = &mesh.indices[part];
            for (copy, interval) in intervals.clone().enumerate() {
                let base = first + copy * count;
                let slices = scratch.slicer.choose(path, interval, extent);
                if slices.is_empty() {
                    writer.add_indices(base, indices);
                    continue;
                }
                for triangle in indices.as_chunks::<3>().0 {
                    slice_triangle(
                        triangle.map(|index| vertex(index as usize)),
                        triangle.map(|index| index + base as u32),
                        slices,
                        writer,
                        |writer, new| {
                            let number = writer.add_vertices(1);
                            placed(interval).put(number, new, writer);
                            number as u32
                        },
                        |writer, piece| writer.add_indices(0, &piece),
                    );
                    writer.check_limits()?;
                }
            }
            writer.check_limits()?;
            scratch.submeshes.push(writer.since(start));
        }
        let vertices = writer.since(mark);
        for (number, &MwRange { first_index, index_count, .. }) in scratch.submeshes.iter().enumerate() {
            ranges.put(number, MwRange { first_index, index_count, ..vertices });
        }
        Ok(())
    }
}

/// Where one copy of the mesh lies.
struct Placed<'a> {
    bend: &'a Bend<'a>,
    path: &'a MeasuredPath,
    /// The distances at which it starts and ends.
    interval: [f32; 2],
    /// The mesh's own length.
    depth: f32,
    /// -1 if the path's space is a mirror image. The mesh is then mirrored back, so that it keeps its winding.
    handedness: f32,
}

impl Placed<'_> {
    fn put(&self, vertex: usize, source: SourceVertex, writer: &mut Writer) {
        let [start, end] = self.interval;
        let distance = if source.along < 1.0 { start + (end - start) * source.along } else { end };
        let Some(section) = self.path.cross_section(distance, source.along > 0.5) else { return };
        let rolled_right = section.rolled(Vec2::X);
        let Bend { axes, origin, .. } = *self.bend;
        let offset = rolled_right.rotate(source.offset * Vec2::new(self.handedness, 1.0));
        writer.put_position(vertex, origin + axes * (section.origin + section.displacement(offset)));

        // Shading takes the mesh's axes square to the path, without a mitre's slant.
        let stretch = (end - start) / self.depth;
        let forward = (axes * section.direction).normalize_or(Vec3::Z);
        let right = axes * (section.right * rolled_right.x + section.up * rolled_right.y) * self.handedness;
        let up = forward.cross(right).normalize_or(forward.any_orthonormal_vector());
        let right = up.cross(forward);
        let Vec3 { x, y, z } = source.normal;
        let normal = ((right * x + up * y) * stretch + forward * z).normalize_or(up);
        writer.normals().put(vertex, normal.into());
        if writer.tangents().is_wanted() {
            let Vec3 { x, y, z } = source.tangent;
            let along = (right * x + up * y + forward * (z * stretch)).normalize_or(right);
            let side = normal.cross(along);
            let tangent = match side.length_squared() > LEAST_LENGTH.sqrt() {
                true => side.normalize().cross(normal),
                false => normal.any_orthonormal_vector(),
            };
            writer.tangents().put(vertex, [tangent.x, tangent.y, tangent.z, source.handedness.signum()]);
        }
        writer.uvs().put(vertex, source.uv.into());
        writer.colors().put(vertex, source.color);
    }
}
