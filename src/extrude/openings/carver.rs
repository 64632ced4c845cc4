//! Walks along the slabs and writes their faces: what is left of the wall's own, and the sills and heads of its holes.

use super::jambs::Jamb;
use super::outline::Edge;
use super::ring::{Ring, Uncut};
use super::ruler::{Keyed, lerp};
use super::skin::{Corner, Triangles, add_strip, copy_vertices, facet_corners};
use super::slabs::{Band, Line, Slab, Slabs};
use crate::ensure;
use crate::error::Result;
use crate::extrude::profile::CAPS;
use crate::extrude::surface::{Vertex, add_facet_of, add_vertex, quad};
use crate::limits::MW_MAX_CUT_TRIANGLES;
use crate::mesh::Writer;
use glam::{Vec2, Vec3};

/// This many whole slabs in a row are copied from the grid. That repeats two rings, and saves making the others.
const LEAST_COPIED: usize = 8;

/// Requires that a wall with openings is within `MW_MAX_CUT_TRIANGLES`.
pub fn check_triangles(count: usize) -> Result {
    let most = MW_MAX_CUT_TRIANGLES;
    ensure!(count <= most as usize, LimitExceeded, "a path with openings would pass the limit of {most} triangles");
    Ok(())
}

/// What a wall is carved from.
#[derive(Clone, Copy)]
pub struct Carving<'a> {
    pub uncut: Uncut<'a>,
    pub slabs: &'a Slabs,
    pub edges: &'a [Edge],
    pub is_closed: bool,
    pub has_caps: bool,
}

/// The triangles of a cut wall, and the memory for finding them.
#[derive(Default)]
pub struct Carver {
    pub triangles: Triangles,
    /// The rings at the start and the end of the present slab.
    rings: [Ring; 2],
    /// The levels at which a band starts or ends at one station, rising.
    levels: Vec<f32>,
    chains: [Vec<Corner>; 2],
    crossed: Vec<Keyed>,
    chord: Vec<Keyed>,
    jamb: Jamb,
}

/// What meets at a station.
#[derive(Clone, Copy)]
struct Station<'a> {
    /// The bands that arrive, and those that leave.
    bands: [&'a [Band]; 2],
    /// Whether both slabs are whole, so that nothing is cut here.
    is_plain: bool,
}

impl Station<'_> {
    /// The levels at which the wall starts and stops, going up one side of the station.
    fn bounds(&self, side: usize) -> impl Iterator<Item = f32> {
        self.bands[side].iter().flat_map(move |band| [band.lower, band.upper].map(|line| line.levels[1 - side]))
    }
}

impl<'a> Carving<'a> {
    /// The station at the start of the slab with this number. The number after the last gives the wall's end.
    fn station(&self, number: usize) -> Station<'a> {
        let list = &self.slabs.list;
        let arriving = number.checked_sub(1).or(self.is_closed.then_some(list.len() - 1)).map(|slab| &list[slab]);
        let leaving = list.get(number).or(list.first().filter(|_| self.is_closed));
        let slabs = [arriving, leaving];
        Station {
            bands: slabs.map(|slab| slab.map_or(&[][..], |slab| self.slabs.bands(slab))),
            is_plain: slabs.iter().all(|slab| slab.is_some_and(|slab| slab.is_whole)),
        }
    }
}

impl Carver {
    /// Writes a wall's vertices, and makes `triangles` its triangles.
    pub fn carve(&mut self, carving: Carving, writer: &mut Writer) -> Result {
        let list = &carving.slabs.list;
        self.triangles.iter_mut().for_each(Vec::clear);
        // The place of the ring at the end of the last slab.
        let mut last_end = None;
        let mut number = 0;
        while let Some(slab) = list.get(number) {
            // A slab with plain stations at both ends goes from one cross-section to the next, untouched.
            let is_untouched =
                |&number: &usize| carving.station(number).is_plain && carving.station(number + 1).is_plain;
            let untouched = if slab.is_whole { (number..list.len()).take_while(is_untouched).count() } else { 0 };
            if untouched >= LEAST_COPIED {
                self.copy_slabs(carving.uncut, &list[number..number + untouched], writer);
                number += untouched;
                last_end = None;
                continue;
            }

            // Slabs share the ring between them, unless a crease gives it two sets of normals.
            let start = carving.station(number);
            let [start_place, end_place] = slab.fractions.map(|fraction| slab.section as f64 + fraction);
            if last_end.replace(end_place) == Some(start_place) {
                self.rings.swap(0, 1);
                self.list_levels(start);
            } else {
                self.set_ring(carving.uncut, slab, 0, start);
            }
            if number > 0 || carving.is_closed || carving.has_caps {
                self.add_jambs(carving.uncut, 0, start, writer)?;
            }

            let end = carving.station(number + 1);
            self.set_ring(carving.uncut, slab, 1, end);
            for band in carving.slabs.bands(slab) {
                self.add_sides(carving.uncut, band, writer);
                self.add_reveal(carving, slab, band.upper, true, writer);
                self.add_reveal(carving, slab, band.lower, false, writer);
            }
            number += 1;
            if number == list.len() && !carving.is_closed && carving.has_caps {
                self.add_jambs(carving.uncut, 1, end, writer)?;
            }
            check_triangles(self.triangles.iter().map(Vec::len).sum())?;
        }
        Ok(())
    }

    /// Merges the levels of a station's two sides.
    fn list_levels(&mut self, station: Station) {
        self.levels.clear();
        if station.is_plain {
            return;
        }
        let mut leaving = station.bounds(1).peekable();
        for level in station.bounds(0) {
            self.levels.extend(std::iter::from_fn(|| leaving.next_if(|&other| other < level)));
            self.levels.push(level);
        }
        self.levels.extend(leaving);
        self.levels.dedup();
    }

    fn set_ring(&mut self, uncut: Uncut, slab: &Slab, end: usize, station: Station) {
        self.list_levels(station);
        self.rings[end].set(uncut, slab.section, slab.fractions[end], &self.levels);
        if !station.is_plain {
            self.rings[end].set_bearing(uncut, slab.section, slab.fractions[end]);
        }
    }

    /// Closes the wall wherever only one side of a station has any. `levels` must be that station's.
    fn add_jambs(&mut self, uncut: Uncut, end: usize, station: Station, writer: &mut Writer) -> Result {
        if !uncut.slices.is_solid {
            return Ok(());
        }
        for pair in self.levels.windows(2) {
            let [is_solid_before, is_solid_after] = [0, 1].map(|side| {
                let bands = station.bands[side];
                let band = bands.get(bands.partition_point(|band| band.upper.levels[1 - side] < pair[1]));
                band.is_some_and(|band| band.lower.levels[1 - side] <= pair[0])
            });
            if is_solid_before != is_solid_after {
                let ring = &self.rings[end];
                self.jamb.set(ring, uncut.slices, [pair[0], pair[1]])?;
                self.jamb.write(ring, uncut.slices, is_solid_before, &mut self.triangles[CAPS], writer);
            }
        }
        Ok(())
    }

    /// Adds the part of each of the wall's own faces that lies in a band.
    fn add_sides(&mut self, Uncut { slices, .. }: Uncut, band: &Band, writer: &mut Writer) {
        let [foot, top] = slices.range();
        let [lower, upper] = [band.lower.levels, band.upper.levels];
        let least = lower[0].min(lower[1]);
        let greatest = upper[0].max(upper[1]);
        for (number, side) in slices.sides.iter().enumerate() {
            // A ledge that a sill or a head lies on is covered by that, but the foot and the top stay themselves.
            let is_within = side.high > least && side.low < greatest;
            let is_foot = side.high == foot && lower == [foot; 2];
            let is_top = side.low == top && upper == [top; 2];
            if is_within || is_foot || is_top {
                for (end, ring) in self.rings.iter_mut().enumerate() {
                    let links = ring.links_between(slices, number, [lower[end], upper[end]]);
                    ring.write_chain(links, &mut self.chains[end], writer);
                }
                add_strip(&self.chains, side.is_flipped, &mut self.triangles[side.material], writer);
            }
        }
    }

    /// Adds the face through the wall along one line of a band: a sill if it `faces_up`, and otherwise a head.
    fn add_reveal(&mut self, carving: Carving, slab: &Slab, line: Line, faces_up: bool, writer: &mut Writer) {
        let Uncut { slices, ruler, .. } = carving.uncut;
        if !slices.is_solid || line.levels == [slices.range()[usize::from(faces_up)]; 2] {
            return;
        }
        let edge = &carving.edges[line.edge as usize];
        let runs = [ruler.runs[slab.section], ruler.runs[slab.section + 1]];
        let sense = if faces_up { 1.0 } else { -1.0 };
        let left_edge = if faces_up { slices.extent[0].x } else { -slices.extent[1].x };
        slices.find_crossed(line.levels, faces_up, &mut self.crossed);
        for sides in self.crossed.as_chunks().0 {
            for (end, (ring, chain)) in self.rings.iter().zip(&mut self.chains).enumerate() {
                let bearing = &ring.bearing;
                let fraction = edge.fraction(lerp(runs, slab.fractions[end]));
                let slope = match edge.tangents[0] == edge.tangents[1] {
                    true => edge.tangents[0],
                    false => edge.tangents[0].lerp(edge.tangents[1], fraction as f32).normalize(),
                };
                let normal: Vec3 = (bearing.axes.up * slope.x - bearing.axes.forward * slope.y) * sense;
                let length = lerp(edge.lengths, fraction) as f32;

                ring.find_chord(slices, sides, line.levels[end], &mut self.chord);
                chain.clear();
                for &(x, number) in &self.chord {
                    let source = ring.vertices[number as usize].vertex;
                    let key = x as f32 * sense;
                    // As on the wall's top, the texture runs on square up to a mitre.
                    let along = length + (source.position - bearing.origin).dot(bearing.axes.forward);
                    let uv = Vec2::new((key - left_edge) * bearing.size.x, along) * bearing.uv_scale;
                    let vertex = Vertex { normal, tangent: bearing.axes.right * sense, uv, ..source };
                    chain.push(Corner { key, vertex, index: add_vertex(&vertex, writer) });
                }
                if !faces_up {
                    chain.reverse();
                }
            }
            add_strip(&self.chains, !faces_up, &mut self.triangles[CAPS], writer);
        }
    }

    /// Adds untouched slabs as the grid has them.
    fn copy_slabs(
        &mut self,
        Uncut { grid, ruler, slices, may_have_facets, .. }: Uncut,
        slabs: &[Slab],
        writer: &mut Writer,
    ) {
        let sections = slabs[0].section..slabs[slabs.len() - 1].section + 2;
        let first = writer.mark().first_vertex as usize;
        for row in 0..slices.points.len() {
            let start = row * ruler.sections.len();
            copy_vertices(grid, start + sections.start..start + sections.end, writer);
        }
        for side in &slices.sides {
            let row = first + side.row * sections.len();
            let corners = quad(row, row + sections.len(), side.is_flipped);
            let triangles = &mut self.triangles[side.material];
            let start = triangles.len();
            triangles.resize(start + 2 * slabs.len(), [0; 3]);
            for (indices, slab) in triangles[start..].as_flattened_mut().as_chunks_mut::<6>().0.iter_mut().zip(slabs) {
                for (index, corner) in indices.iter_mut().zip(&corners) {
                    *index = (corner + (slab.section - sections.start)) as u32;
                }
            }
            if may_have_facets {
                for (halves, slab) in triangles[start..].chunks_mut(2).zip(slabs) {
                    let left = side.row * ruler.sections.len() + slab.section;
                    let in_grid = quad(left, left + ruler.sections.len(), side.is_flipped);
                    for (triangle, &corners) in halves.iter_mut().zip(in_grid.as_chunks().0) {
                        *triangle = add_facet_of(grid, corners, writer).map_or(*triangle, facet_corners);
                    }
                }
            }
        }
    }
}
