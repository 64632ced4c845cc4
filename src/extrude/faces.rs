//! Remembers the faces of a batch of sweeps, to write their indices grouped by material.

use super::Profile;
use crate::color::MwColor;
use crate::mesh::{MwRange, Output, Writer};
use glam::{Vec2, Vec3};

/// The number of materials: a box's top or any other profile, a box's sides and bottom, and the caps.
pub const MATERIALS: usize = 3;
pub const TOP: usize = 0;
pub const SIDES: usize = 1;
pub const CAPS: usize = 2;

/// Quads that start at the sections `first`, `first + step` and so on.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: usize,
    pub step: usize,
    pub quads: usize,
}

impl Run {
    /// Takes in the next run if the two make one, and returns whether they did.
    #[inline(always)]
    pub fn absorb(&mut self, next: Self) -> bool {
        let step = if self.quads == 1 { next.first - self.first } else { self.step };
        let continues = next.first == self.first + step * self.quads && (next.quads == 1 || next.step == step);
        if continues {
            (self.step, self.quads) = (step, self.quads + next.quads);
        }
        continues
    }
}

/// One sweep's vertices, and where its entries in the lists of runs and loose triangles end.
#[derive(Clone, Copy, Default)]
struct Shape {
    vertices: MwRange,
    grid: usize,
    sections: usize,
    runs: usize,
    loose: [usize; MATERIALS],
}

/// A vertex of a cap or a join.
#[derive(Clone, Copy)]
pub struct LooseVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

#[derive(Default)]
pub struct Faces {
    shapes: Vec<Shape>,
    runs: Vec<Run>,
    loose: [Vec<u32>; MATERIALS],
}

impl Faces {
    pub fn clear(&mut self) {
        self.shapes.clear();
        self.runs.clear();
        self.loose.iter_mut().for_each(Vec::clear);
    }

    /// Adds vertices outside the grid, and triangles among them. `around` is the direction of rising u.
    #[inline(always)]
    pub fn add_loose(
        &mut self,
        writer: &mut Writer,
        (material, color, around): (usize, MwColor, Vec3),
        vertices: impl ExactSizeIterator<Item = LooseVertex>,
        triangles: &[[u32; 3]],
    ) {
        let first = writer.add_vertices(vertices.len());
        if !writer.is_within_capacity() {
            // A build that only counts needs no memory for them.
            return writer.repeat_indices([0; 3], [0; 3], triangles.len());
        }
        let (normals, uvs, colors, tangents) = (writer.normals(), writer.uvs(), writer.colors(), writer.tangents());
        for (at, LooseVertex { position, normal, uv }) in (first..).zip(vertices) {
            writer.put_position(at, position);
            normals.put(at, normal.into());
            uvs.put(at, uv.into());
            colors.put(at, color);
            if tangents.is_wanted() {
                // A tiny face's square is a denormal in single precision.
                let side = normal.cross(around).as_dvec3().try_normalize().map(|side| side.as_vec3());
                let tangent = side.filter(|side| side.dot(normal).abs() < 1e-3);
                let tangent = tangent.map_or_else(|| normal.any_orthonormal_vector(), |side| side.cross(normal));
                tangents.put(at, tangent.extend(-1.0).into());
            }
        }
        self.loose[material].extend(triangles.as_flattened().iter().map(|corner| first as u32 + corner));
    }

    /// Ends a sweep, whose grid has `sections` vertices in each row from the vertex `grid` on.
    pub fn end_shape(&mut self, vertices: MwRange, grid: usize, sections: usize, runs: &[Run]) {
        self.runs.extend(runs);
        let loose = [0, 1, 2].map(|material| self.loose[material].len());
        self.shapes.push(Shape { vertices, grid, sections, runs: self.runs.len(), loose });
    }

    /// Writes all the indices. `ranges` is empty, or has an entry for each material of each sweep.
    #[inline(always)]
    pub fn add_indices(
        &self,
        profile: &Profile,
        writer: &mut Writer,
        ranges: Output<[MwRange; MATERIALS]>,
    ) -> [MwRange; MATERIALS] {
        let mut ranges = ranges.flatten();
        let faces = [0, 1, 2].map(|material| profile.faces().filter(|face| face.1 == material).count());
        let mut totals = [writer.mark(); MATERIALS];
        let mut next = writer.mark().first_index;
        for (material, total) in totals.iter_mut().enumerate() {
            let (start, first_vertex) =
                (next, self.shapes.first().map_or(total.first_vertex, |shape| shape.vertices.first_vertex));
            for (number, (shape, runs, loose)) in self.parts(material).enumerate() {
                let quads = runs.iter().map(|run| run.quads as u64).sum::<u64>() * faces[material] as u64;
                let index_count = u32::try_from(6 * quads + loose.len() as u64).unwrap_or(u32::MAX);
                ranges.put(number * MATERIALS + material, MwRange { first_index: next, index_count, ..shape.vertices });
                next = next.saturating_add(index_count);
            }
            *total = MwRange {
                first_vertex,
                vertex_count: total.first_vertex - first_vertex,
                first_index: start,
                index_count: next - start,
            };
        }
        if writer.needs_indices(self.key(profile), (next - totals[0].first_index) as usize) {
            for material in 0..MATERIALS {
                for (shape, runs, loose) in self.parts(material) {
                    for (rail, _) in profile.faces().filter(|face| face.1 == material) {
                        for run in runs {
                            let left =
                                shape.grid.wrapping_add(rail.wrapping_mul(shape.sections)) % (1 << 31) + run.first;
                            writer.add_quads(left, left + shape.sections, run.step, run.quads);
                        }
                    }
                    writer.add_indices(0, loose);
                }
            }
        }
        totals
    }

    fn parts(&self, material: usize) -> impl Iterator<Item = (&Shape, &[Run], &[u32])> {
        self.shapes.iter().scan(Shape::default(), move |last, shape| {
            let last = std::mem::replace(last, *shape);
            Some((
                shape,
                &self.runs[last.runs..shape.runs],
                &self.loose[material][last.loose[material]..shape.loose[material]],
            ))
        })
    }

    fn key(&self, profile: &Profile) -> u64 {
        let shapes = self
            .shapes
            .iter()
            .flat_map(|shape| [shape.grid, shape.sections, shape.runs].into_iter().chain(shape.loose));
        let runs = self.runs.iter().flat_map(|run| [run.first, run.step, run.quads]);
        let numbers =
            profile.faces().flat_map(<[usize; 2]>::from).chain(shapes).chain(runs).map(|number| number as u64);
        // Folding a triangle first keeps the chain of mixes short.
        let triangles = self.loose.iter().flat_map(|indices| indices.as_chunks().0);
        let loose = triangles.map(|&[a, b, c]| Writer::mix(u64::from(a) << 32 | u64::from(b), 0) ^ u64::from(c));
        numbers.chain(loose).fold(self.shapes.len() as u64, Writer::mix)
    }
}
