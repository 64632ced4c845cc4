//! Bends copies of a mesh along a path, end to end: kerbs, barriers, fences.
//!
//! The mesh's z runs along the path, its x to the right and its y up. Each copy is stretched a little so that whole
//! copies fit between the hard corners, where they meet in a mitre.

use super::path::MeasuredPath;
use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::input::{self, Parts};
use crate::mesh::{MwRange, Output, Writer};
use crate::tolerance::LEAST_LENGTH;
use glam::{Vec2, Vec3};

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
    /// Moves the copies to the right and upwards.
    pub offset: Vec2,
}

impl<'a> SourceMesh<'a> {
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
        path: &MeasuredPath,
        ranges: impl Into<Output<'a, MwRange>>,
        writer: &mut Writer,
    ) -> Result {
        let mesh = &self.mesh;
        let submeshes = mesh.check()?;
        input::lengths(&[("spacing", self.spacing)])?;
        input::numbers(&[("offset", self.offset.x), ("offset", self.offset.y)])?;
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
        let (intervals, copies) = path.intervals(if self.spacing > 0.0 { self.spacing } else { depth })?;

        let mark = writer.mark();
        let first = writer.add_vertices(copies.saturating_mul(mesh.positions.len()));
        writer.check_limits()?;
        if writer.is_within_capacity() {
            for (copy, interval) in intervals.enumerate() {
                self.put_copy(path, interval, [back, depth], first + copy * mesh.positions.len(), writer);
            }
        }
        let vertices = writer.since(mark);
        for (number, part) in submeshes.iter().enumerate() {
            let start = writer.mark();
            for copy in 0..copies {
                writer.add_indices(first + copy * mesh.positions.len(), &mesh.indices[part.clone()]);
            }
            writer.check_limits()?;
            let index_count = writer.since(start).index_count;
            ranges.put(number, MwRange { first_index: start.first_index, index_count, ..vertices });
        }
        Ok(())
    }

    fn put_copy(
        &self,
        path: &MeasuredPath,
        [start, end]: [f32; 2],
        [back, depth]: [f32; 2],
        first: usize,
        writer: &mut Writer,
    ) {
        let mesh = &self.mesh;
        let stretch = (end - start) / depth;
        for (number, &[x, y, z]) in mesh.positions.iter().enumerate() {
            let fraction = (z - back) / depth;
            let distance = if fraction < 1.0 { start + (end - start) * fraction } else { end };
            let Some(section) = path.cross_section(distance, fraction > 0.5) else { return };
            let rolled_right = section.rolled(Vec2::X);
            let offset = rolled_right.rotate(Vec2::new(x, y) + self.offset);
            let vertex = first + number;
            writer.put_position(vertex, section.origin + section.displacement(offset));

            // Shading takes the mesh's axes square to the path, without a mitre's slant.
            let forward = section.direction.normalize_or(Vec3::Z);
            let right = section.right * rolled_right.x + section.up * rolled_right.y;
            let up = forward.cross(right).normalize_or(forward.any_orthonormal_vector());
            let right = up.cross(forward);
            let [x, y, z] = mesh.normals.get(number).copied().unwrap_or([0.0, 1.0, 0.0]);
            let normal = ((right * x + up * y) * stretch + forward * z).normalize_or(up);
            writer.normals().put(vertex, normal.into());
            if writer.tangents().is_wanted() {
                let [x, y, z, handedness] = mesh.tangents.get(number).copied().unwrap_or([1.0, 0.0, 0.0, -1.0]);
                let along = (right * x + up * y + forward * (z * stretch)).normalize_or(right);
                let side = normal.cross(along);
                let tangent = match side.length_squared() > LEAST_LENGTH.sqrt() {
                    true => side.normalize().cross(normal),
                    false => normal.any_orthonormal_vector(),
                };
                writer.tangents().put(vertex, [tangent.x, tangent.y, tangent.z, handedness.signum()]);
            }
            writer.uvs().put(vertex, mesh.uvs.get(number).copied().unwrap_or_default());
            writer.colors().put(vertex, mesh.colors.get(number).copied().unwrap_or(MwColor::WHITE));
        }
    }
}
