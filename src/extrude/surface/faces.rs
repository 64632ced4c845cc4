//! Remembers the faces of a batch of sweeps, to write their indices grouped by material.

use super::rows::{DividedProfile, DividedProfiles, Strip};
use crate::extrude::profile::{CAPS, MATERIALS};
use crate::extrude::sections::CrossSections;
use crate::mesh::{MwRange, Output, Writer};
use crate::simd::*;
use std::ops::Range;

/// The links of a block in which faces lead to every cross-section, and to every other one.
const ALL_LINKED: u8 = 0b1111_1111;
const EVEN_LINKED: u8 = 0b0101_0101;
const ODD_LINKED: u8 = !EVEN_LINKED;

/// A triangle of the grid or of a cap that has three vertices of its own.
#[derive(Clone, Copy)]
pub struct Facet {
    /// The number of its strip, and its number in that. The two caps are numbered after the last strip.
    pub strip: usize,
    pub triangle: usize,
    /// The first of its vertices.
    pub vertex: u32,
}

/// One sweep.
#[derive(Clone, Default)]
struct Shape {
    vertices: MwRange,
    /// The first vertex of the grid, and the vertices in each of its rows.
    grid: usize,
    row_length: usize,
    halvings: [usize; 2],
    /// Its part of `Faces::links`, and the bits that are set there.
    links: Range<usize>,
    quads_in_strip: usize,
    /// The first vertex of its caps.
    caps: Option<usize>,
    /// Its part of each of `Faces::listed`, if it is no grid.
    listed: [Range<usize>; MATERIALS],
    /// Its part of `Faces::facets`.
    facets: Range<usize>,
}

/// The faces of a batch.
#[derive(Default)]
pub struct Faces {
    shapes: Vec<Shape>,
    /// A bit for each cross-section, set if a quad starts there.
    links: Vec<u8>,
    facets: Vec<Facet>,
    /// The indices of one irregular strip, from its first vertex: with each diagonal.
    patterns: [Vec<u32>; 2],
    /// For each material, the triangles of the sweeps that are no grids.
    listed: [Vec<[u32; 3]>; MATERIALS],
}

/// The corners of a quad between two rows. Seen from the front, going along the rows, `left` is on the left.
#[inline(always)]
pub fn quad(left: usize, right: usize, is_flipped: bool) -> [usize; 6] {
    if is_flipped {
        [right, left, right + 1, right + 1, left, left + 1]
    } else {
        [right, left, left + 1, right, left + 1, right + 1]
    }
}

impl Shape {
    fn strips<'a>(
        &self,
        profile: &'a DividedProfile,
        material: usize,
    ) -> impl Iterator<Item = (usize, &'a Strip)> + use<'a> {
        let strips = if self.quads_in_strip > 0 { &profile.strips[..] } else { &[] };
        strips.iter().enumerate().filter(move |(_, strip)| strip.material == material)
    }

    fn index_count(&self, profile: &DividedProfile, material: usize) -> u32 {
        let quads = self.quads_in_strip as u64 * self.strips(profile, material).count() as u64;
        let cap_triangles = if material == CAPS && self.caps.is_some() { 2 * profile.start_cap.len() } else { 0 };
        u32::try_from(6 * quads + 3 * (cap_triangles + self.listed[material].len()) as u64).unwrap_or(u32::MAX)
    }
}

impl Faces {
    pub fn clear(&mut self) {
        self.shapes.clear();
        self.links.clear();
        self.facets.clear();
        self.listed.iter_mut().for_each(Vec::clear);
    }

    /// Adds a sweep whose triangles are given, for each material, by the mesh's own numbers of their vertices.
    pub fn add_listed(&mut self, vertices: MwRange, triangles: &[Vec<[u32; 3]>; MATERIALS]) {
        let listed = std::array::from_fn(|material| {
            let start = self.listed[material].len();
            self.listed[material].extend_from_slice(&triangles[material]);
            start..self.listed[material].len()
        });
        self.shapes.push(Shape { vertices, listed, ..Shape::default() });
    }

    /// Adds a sweep of nothing, which keeps its place among the ranges.
    pub fn add_empty(&mut self, vertices: MwRange) {
        self.shapes.push(Shape { vertices, ..Shape::default() });
    }

    /// Adds a sweep, given the first vertices of its grid and its caps.
    pub fn add(
        &mut self,
        vertices: MwRange,
        sections: &CrossSections,
        halvings: [usize; 2],
        grid: usize,
        caps: Option<usize>,
    ) {
        let start = self.links.len();
        self.links.resize(start + (sections.len() - 1).div_ceil(LANES), 0);
        let mut quads_in_strip = 0;
        crate::dispatch!(simd => for (block, links) in self.links[start..].iter_mut().enumerate() {
            *links = sections.links_after(simd, block * LANES) as u8;
            quads_in_strip += links.count_ones() as usize;
        });
        let links = start..self.links.len();
        let row_length = sections.len();
        self.shapes.push(Shape {
            vertices,
            grid,
            row_length,
            halvings,
            links,
            quads_in_strip,
            caps,
            facets: self.facets.len()..self.facets.len(),
            ..Shape::default()
        });
    }

    /// Replaces some triangles of the sweep that was added last. They are sorted by strip and by triangle.
    pub fn add_facets(&mut self, facets: &[Facet]) {
        if let Some(shape) = self.shapes.last_mut() {
            shape.facets.end += facets.len();
            self.facets.extend_from_slice(facets);
        }
    }

    /// Writes all the indices, and returns the range of each material. `ranges` is empty, or takes each sweep's.
    #[inline(always)]
    pub fn add_indices(
        &mut self,
        profiles: &DividedProfiles,
        writer: &mut Writer,
        ranges: Output<[MwRange; MATERIALS]>,
    ) -> [MwRange; MATERIALS] {
        let end = writer.mark();
        let first_vertex = self.shapes.first().map_or(end.first_vertex, |shape| shape.vertices.first_vertex);
        let mut totals = [MwRange { first_vertex, vertex_count: end.first_vertex - first_vertex, ..end }; MATERIALS];
        let mut ranges = ranges.flatten();
        let mut next = end.first_index;
        for (material, total) in totals.iter_mut().enumerate() {
            total.first_index = next;
            for (number, shape) in self.shapes.iter().enumerate() {
                let index_count = shape.index_count(profiles.get(shape.halvings), material);
                ranges.put(number * MATERIALS + material, MwRange { first_index: next, index_count, ..shape.vertices });
                next = next.saturating_add(index_count);
            }
            total.index_count = next - total.first_index;
        }

        if writer.needs_indices(self.key(profiles), (next - end.first_index) as usize) {
            for material in 0..MATERIALS {
                for number in 0..self.shapes.len() {
                    self.write_shape(number, profiles, material, writer);
                }
            }
        }
        totals
    }

    #[inline(always)]
    fn write_shape(&mut self, number: usize, profiles: &DividedProfiles, material: usize, writer: &mut Writer) {
        let shape = &self.shapes[number];
        if shape.row_length == 0 {
            writer.add_indices(0, self.listed[material][shape.listed[material].clone()].as_flattened());
            return;
        }
        let profile = profiles.get(shape.halvings);
        let links = &self.links[shape.links.clone()];
        // Most sweeps are all smooth or all creased, and their indices are one pattern repeated.
        let is_regular = |pattern: u8, step: usize| {
            let whole_blocks = links.len().saturating_sub(1);
            shape.quads_in_strip == shape.row_length.div_ceil(step) - usize::from(step == 1).min(shape.row_length)
                && links[..whole_blocks].iter().all(|&block| block == pattern)
                && links[whole_blocks..].iter().all(|&block| block & !pattern == 0)
        };
        let step = [(ALL_LINKED, 1), (EVEN_LINKED, 2)].into_iter().find(|&(pattern, step)| is_regular(pattern, step));
        self.patterns.iter_mut().for_each(Vec::clear);

        let facets_in = |strip: usize| {
            let facets = &self.facets[shape.facets.clone()];
            let later = &facets[facets.partition_point(|facet| facet.strip < strip)..];
            &later[..later.partition_point(|facet| facet.strip == strip)]
        };
        for (strip_number, strip) in shape.strips(profile, material) {
            let facets = facets_in(strip_number);
            // A build that only counts may have passed every limit.
            let left = shape.grid.wrapping_add(strip.row.wrapping_mul(shape.row_length)) % (1 << 31);
            if let Some((_, step)) = step.filter(|_| facets.is_empty()) {
                let first = quad(left, left + shape.row_length, strip.is_flipped);
                writer.repeat_indices(first, [step; 6], shape.quads_in_strip);
                continue;
            }
            let pattern = &mut self.patterns[usize::from(strip.is_flipped)];
            if pattern.is_empty() {
                let corners = quad(0, shape.row_length, strip.is_flipped).map(|corner| corner as u32);
                fill_pattern(pattern, links, shape.quads_in_strip, corners);
            }
            write_pattern(left, pattern, facets, writer);
        }
        if let (CAPS, Some(first)) = (material, shape.caps) {
            for (end, cap) in [&profile.start_cap, &profile.end_cap].into_iter().enumerate() {
                let facets = facets_in(profile.strips.len() + end);
                write_pattern(first + end * profile.cap_points.len(), cap.as_flattened(), facets, writer);
            }
        }
    }

    /// A number that stands for all the indices.
    fn key(&self, profiles: &DividedProfiles) -> u64 {
        let mut key = self.shapes.len() as u64;
        let mut mix = |number: usize| key = Writer::mix(key, number as u64);
        let mut last_halvings = None;
        for shape in self.shapes.iter().filter(|shape| shape.row_length > 0) {
            let caps = shape.caps.map_or(0, |first| first + 1);
            [shape.grid, shape.row_length, caps, shape.halvings[0], shape.halvings[1]].into_iter().for_each(&mut mix);
            if last_halvings.replace(shape.halvings) != Some(shape.halvings) {
                let profile = profiles.get(shape.halvings);
                for strip in &profile.strips {
                    mix((strip.row * MATERIALS + strip.material) * 2 + usize::from(strip.is_flipped));
                }
                profile.start_cap.as_flattened().iter().for_each(|&corner| mix(corner as usize));
            }
        }
        for facet in &self.facets {
            [facet.strip, facet.triangle, facet.vertex as usize].into_iter().for_each(&mut mix);
        }
        if self.listed.iter().any(|triangles| !triangles.is_empty()) {
            // Where listed triangles lie among the grids' matters too.
            self.shapes.iter().flat_map(|shape| &shape.listed).for_each(|range| mix(range.end));
            key = self.listed.iter().map(|triangles| Writer::hash(triangles.as_flattened())).fold(key, Writer::mix);
        }
        let (words, rest) = self.links.as_chunks();
        let links = words.iter().map(|&word| u64::from_le_bytes(word)).chain(rest.iter().map(|&byte| byte.into()));
        links.fold(key, Writer::mix)
    }
}

/// Writes some triangles whose indices count from the vertex `first`, with the facets in place of theirs.
#[inline(always)]
fn write_pattern(first: usize, pattern: &[u32], facets: &[Facet], writer: &mut Writer) {
    let mut written = 0;
    for facet in facets {
        writer.add_indices(first, &pattern[written..3 * facet.triangle]);
        writer.add_indices(facet.vertex as usize, &[0, 1, 2]);
        written = 3 * (facet.triangle + 1);
    }
    writer.add_indices(first, &pattern[written..]);
}

/// Makes `pattern` the indices of a quad at each set bit of `links`.
#[inline(always)]
fn fill_pattern(pattern: &mut Vec<u32>, links: &[u8], quads: usize, corners: [u32; 6]) {
    let all_linked: [[u32; 6]; LANES] = std::array::from_fn(|quad| corners.map(|corner| corner + quad as u32));
    let even_linked: [[u32; 6]; LANES / 2] = std::array::from_fn(|quad| all_linked[2 * quad]);
    pattern.resize(6 * (quads + 1), 0);
    let out = pattern.as_chunks_mut::<6>().0;
    let mut count = 0;
    for (block, &bits) in links.iter().enumerate() {
        let first = (block * LANES) as u32;
        match bits {
            ALL_LINKED => count += copy_quads(&all_linked, first, &mut out[count..]),
            EVEN_LINKED => count += copy_quads(&even_linked, first, &mut out[count..]),
            ODD_LINKED => count += copy_quads(&even_linked, first + 1, &mut out[count..]),
            // Every cross-section writes a quad, and only a linked one moves on, so there is no branch to mispredict.
            _ => {
                for lane in 0..LANES {
                    out[count] = corners.map(|corner| corner + first + lane as u32);
                    count += usize::from(bits >> lane & 1);
                }
            }
        }
    }
    pattern.truncate(6 * quads);
}

/// Copies quads to the start of `out`, moved on by `shift` vertices, and returns how many there are.
#[inline(always)]
fn copy_quads<const N: usize>(quads: &[[u32; 6]; N], shift: u32, out: &mut [[u32; 6]]) -> usize {
    for (to, from) in out[..N].as_flattened_mut().iter_mut().zip(quads.as_flattened()) {
        *to = from + shift;
    }
    N
}
