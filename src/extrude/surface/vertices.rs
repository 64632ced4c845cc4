//! Writes the grid's vertices, a page of cross-sections at a time, with a row for each vertex of the profile.

use super::placement::{Placement, Shading};
use super::rows::{DividedProfile, ProfileVertex, Twins};
use crate::extrude::profile::Mapping;
use crate::extrude::sections::{CrossSection, CrossSections, Detail, PAGE, Page, field};
use crate::mesh::Writer;
use crate::polyline::Clock;
use crate::simd::*;
use glam::{Vec2, Vec3};

/// How textures lie on one sweep.
#[derive(Clone, Copy)]
pub struct Texturing {
    /// The texture's units for one unit round the profile, and along the line.
    pub scale: Vec2,
    /// The foot of an upright side.
    pub foot: f32,
    /// The texture's units for one unit up a side.
    pub side_scale: f32,
    /// Whether a side's texture stretches with its height, or keeps its size.
    pub stretches_sides: bool,
    /// Whether the profile is upright on a slope, where distance along the line is found from above.
    pub has_slope: bool,
}

/// Adds the grid and returns its first vertex. `is_varying` says whether the sweep rolls or tapers.
pub fn add_grid(
    sections: &CrossSections,
    profile: &DividedProfile,
    texturing: &Texturing,
    clock: &Clock,
    is_varying: bool,
    writer: &mut Writer,
) -> usize {
    let first = writer.add_vertices(sections.len().saturating_mul(profile.vertices.len()));
    if writer.is_within_capacity() {
        let grid = Grid { sections, profile, texturing, clock, first };
        // Each kind of sweep gets a kernel of its own, with no choices left in its loops.
        match (sections.detail(), is_varying) {
            (Detail::Plain, _) => crate::dispatch!(simd => grid.write(simd, Detail::Plain, false, writer)),
            (Detail::Varying, _) => crate::dispatch!(simd => grid.write(simd, Detail::Varying, true, writer)),
            (Detail::Bent, _) => crate::dispatch!(simd => grid.write(simd, Detail::Bent, is_varying, writer)),
        }
    }
    first
}

struct Grid<'a> {
    sections: &'a CrossSections,
    profile: &'a DividedProfile,
    texturing: &'a Texturing,
    clock: &'a Clock,
    first: usize,
}

/// One page's part of every row.
struct Chunk<'a, S: Simd> {
    simd: S,
    grid: &'a Grid<'a>,
    page: &'a Page,
    placements: &'a [Placement<S>; CHUNK],
    shadings: &'a [Shading<S>; CHUNK],
    detail: Detail,
    /// The number of its first cross-section, and how many it has.
    start: usize,
    count: usize,
}

impl Grid<'_> {
    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, detail: Detail, is_varying: bool, writer: &mut Writer) {
        let first_page = self.sections.find(0).0;
        let mut placements = [Placement::new(simd, first_page, 0, detail); CHUNK];
        let mut shadings = [Shading::new(simd, first_page, 0, &placements[0]); CHUNK];
        let mut bounds = BlockBounds::new(simd);
        for start in (0..self.sections.len()).step_by(PAGE) {
            let page = self.sections.find(start).0;
            let count = (self.sections.len() - start).min(PAGE);
            for block in usize::from(start == 0)..count.div_ceil(LANES) {
                placements[block] = Placement::new(simd, page, block * LANES, detail);
                shadings[block] = Shading::new(simd, page, block * LANES, &placements[block]);
            }
            let chunk =
                Chunk { simd, grid: self, page, placements: &placements, shadings: &shadings, detail, start, count };
            chunk.put_positions(writer, &mut bounds);
            if writer.tangents().is_wanted() {
                chunk.put_shading(writer, is_varying, true);
            } else if writer.normals().is_wanted() {
                chunk.put_shading(writer, is_varying, false);
            }
            if writer.uvs().is_wanted() {
                chunk.put_uvs(writer);
            }
            for row in 0..self.profile.vertices.len() {
                writer.colors().put_slice(chunk.first_vertex(row), &page.colors[..count]);
            }
        }
        writer.enclose(bounds.corners());
    }
}

impl<S: Simd> Chunk<'_, S> {
    #[inline(always)]
    fn first_vertex(&self, row: usize) -> usize {
        self.grid.first + row * self.grid.sections.len() + self.start
    }

    #[inline(always)]
    fn first_vertices(&self, (row, twin): Twins) -> [Option<usize>; 2] {
        [Some(self.first_vertex(row)), twin.map(|twin| self.first_vertex(twin))]
    }

    #[inline(always)]
    fn put_positions(&self, writer: &Writer, bounds: &mut BlockBounds<S, 3>) {
        for &twins in &self.grid.profile.same_points {
            let point = self.grid.profile.vertices[twins.0].point;
            writer.positions().put_rows(
                self.first_vertices(twins),
                self.count,
                #[inline(always)]
                |block| {
                    let at = block % CHUNK * LANES;
                    let placement = &self.placements[block % CHUNK];
                    let points = placement.origin + placement.displacement(point, self.page, at, self.detail);
                    bounds.add(points, self.count - at);
                    [points.interleaved(); 2]
                },
            );
        }
    }

    #[inline(always)]
    fn put_shading(&self, writer: &Writer, is_varying: bool, has_tangents: bool) {
        let profile = self.grid.profile;
        let mut tangents = [VecNx8::splat(self.simd, Vec3::ZERO); CHUNK];
        if is_varying {
            for (row, vertex) in profile.vertices.iter().enumerate() {
                self.put_shaded_rows(writer, [Some(self.first_vertex(row))], vertex, true, has_tangents, &mut tangents);
            }
        } else {
            for &twins in &profile.same_tangents {
                let vertex = &profile.vertices[twins.0];
                self.put_shaded_rows(writer, self.first_vertices(twins), vertex, false, has_tangents, &mut tangents);
            }
        }
    }

    /// Finds normals and tangents together. The tangents wait in `tangents` while the normals are stored.
    #[inline(always)]
    fn put_shaded_rows<const N: usize>(
        &self,
        writer: &Writer,
        starts: [Option<usize>; N],
        vertex: &ProfileVertex,
        is_varying: bool,
        has_tangents: bool,
        tangents: &mut [Vec3x8<S>; CHUNK],
    ) {
        let vertex = *vertex;
        writer.normals().put_rows(
            starts,
            self.count,
            #[inline(always)]
            |block| {
                let block = block % CHUNK;
                let [normal, tangent] = self.shadings[block].at(&vertex, self.page, block * LANES, is_varying);
                if has_tangents {
                    tangents[block] = tangent;
                }
                [normal.interleaved(); N]
            },
        );
        if has_tangents {
            let handedness = f32x8::splat(self.simd, -1.0);
            writer.tangents().put_rows(
                starts,
                self.count,
                #[inline(always)]
                |block| [VecNx8::extended(tangents[block % CHUNK], handedness).interleaved(); N],
            );
        }
    }

    /// A vertex's distance along the line is its cross-section's, plus how far a mitre or a fan has moved it forwards.
    /// So a texture keeps its shape right up to a corner.
    #[inline(always)]
    fn put_uvs(&self, writer: &Writer) {
        let simd = self.simd;
        let texturing = *self.grid.texturing;
        let is_bent = self.detail == Detail::Bent;
        let zero = f32x8::splat(simd, 0.0);

        // For each block: the texture's coordinate at the path, and its change for a unit of x, y and each pull.
        let mut terms = [[zero; 5]; CHUNK];
        for (block, terms) in terms.iter_mut().enumerate().take(self.count.div_ceil(LANES)) {
            let at = block * LANES;
            let mut forward = self.shadings[block].direction * texturing.scale.y;
            if texturing.has_slope {
                forward.0[1] = zero;
            }
            let mut distance = self.page.numbers(simd, field!(distance), at);
            if is_bent {
                distance += self.page.numbers(simd, field!(arc), at);
                terms[3] = forward.dot(self.page.vectors(simd, field!(pulls), at));
                terms[4] = forward.dot(self.page.vectors(simd, field!(pulls) + 3, at));
            }
            terms[0] = distance * texturing.scale.y;
            terms[1] = forward.dot(self.placements[block].axes[0]);
            terms[2] = forward.dot(self.placements[block].axes[1]);
            if self.grid.clock.is_set() {
                let readings = distance.to_array().map(|distance| self.grid.clock.read(distance));
                let paces = f32x8::load_array(simd, readings.map(|(_, pace)| pace));
                *terms = terms.map(|term| term * paces);
                terms[0] = f32x8::load_array(simd, readings.map(|(time, _)| time));
            }
        }

        for (row, &ProfileVertex { point, around, mapping, .. }) in self.grid.profile.vertices.iter().enumerate() {
            let around = f32x8::splat(simd, around * texturing.scale.x);
            writer.uvs().put_rows(
                [Some(self.first_vertex(row))],
                self.count,
                #[inline(always)]
                |block| {
                    let block = block % CHUNK;
                    let [at_path, for_x, for_y, along_hinge, against_hinge] = terms[block];
                    let mut along = at_path + for_x * point.x + for_y * point.y;
                    if is_bent {
                        let across = self.placements[block].across_hinge(point);
                        along += across.simd_ge(0.0).select(along_hinge, against_hinge) * across.abs();
                    }
                    if mapping == Mapping::Around {
                        return [VecNx8([around, along]).interleaved()];
                    }
                    let factor = match texturing.stretches_sides {
                        true => f32x8::splat(simd, 1.0),
                        false => self.page.numbers(simd, field!(size) + 1, block * LANES),
                    };
                    let up = (factor * point.y - texturing.foot) * texturing.side_scale;
                    [VecNx8([if mapping == Mapping::LeftSide { 1.0 - along } else { along }, up]).interleaved()]
                },
            );
        }
    }
}
