//! The vertices round the wall at one station.
//!
//! They lie on the uncut wall's own edges. A mitre slants its cross-section, so each row goes its own fraction of the
//! way there, which keeps a jamb square to the wall. Where the inner side has run out, it waits at the mitre.
//!
//! ```text
//!     inner ---:-----*
//!              :     :\
//!     path  ---:-----:-+       : stations
//!              :     :  \
//!     outer ---:-----:---'
//! ```

use super::ruler::{Axes, Keyed, Ruler, sort_keys};
use super::skin::Corner;
use super::slices::Slices;
use crate::extrude::surface::{Vertex, add_vertex};
use crate::mesh::{OwnedMesh, Writer};
use glam::{Vec2, Vec3};
use std::ops::Range;

/// The uncut wall.
#[derive(Clone, Copy)]
pub struct Uncut<'a> {
    /// Its vertices: a row for each point of the profile, with one in it for each cross-section.
    pub grid: &'a OwnedMesh,
    pub ruler: &'a Ruler,
    pub slices: &'a Slices,
    /// The size of one repeat of the texture on reveals, or zero for the whole profile.
    pub uv_width: f32,
    /// Whether a triangle of the grid could face away from its normals.
    pub may_have_facets: bool,
}

/// One vertex of a ring.
#[derive(Clone, Copy)]
pub struct RingVertex {
    pub vertex: Vertex,
    /// Where it is in the profile.
    pub point: Vec2,
    /// How far it is above the station's point of the path, in the elevation.
    rise: f32,
    /// Its number in the mesh, once a face along the wall has used it.
    index: Option<u32>,
}

/// What shades and textures the reveals at a station.
#[derive(Clone, Copy, Default)]
pub struct Bearing {
    pub origin: Vec3,
    pub axes: Axes,
    pub size: Vec2,
    /// The texture's units for one unit across the wall, and for one up or along it.
    pub uv_scale: Vec2,
}

/// The vertices at a station.
#[derive(Default)]
pub struct Ring {
    /// One for each row, and then those where the levels of bands divide the sides.
    pub vertices: Vec<RingVertex>,
    /// Set only if a band starts or ends here, or has a reveal.
    pub bearing: Bearing,
    /// For each side in turn, its vertices in order, each with its key.
    links: Vec<(f32, u32)>,
    /// Where each side's links start, and the last one's end.
    starts: Vec<usize>,
}

impl Ring {
    /// Makes the ring a fraction `t` of the way from a cross-section to the next, with a vertex wherever a side passes
    /// one of some rising levels.
    pub fn set(&mut self, uncut: Uncut, section: usize, t: f64, levels: &[f32]) {
        let size = self.set_rows(uncut, section, t);
        self.links.clear();
        self.starts.clear();
        for side in &uncut.slices.sides {
            self.starts.push(self.links.len());
            if side.is_level() {
                self.links.extend([(0.0, side.row as u32), (1.0, side.row as u32 + 1)]);
                continue;
            }
            let sense = side.sense();
            self.links.push((side.ends[0].y * sense, side.row as u32));
            let first = self.links.len();
            for &level in levels.iter().filter(|&&level| side.low < level && level < side.high) {
                // Near a mitre the rows stand at different places along a slope, so the fraction goes by their heights.
                let [from, to] = [&self.vertices[side.row], &self.vertices[side.row + 1]];
                let rise = level * size;
                let fraction = if from.rise == to.rise { 0.0 } else { (rise - from.rise) / (to.rise - from.rise) };
                let vertex = from.vertex.towards(&to.vertex, fraction);
                self.links.push((level * sense, self.vertices.len() as u32));
                self.vertices.push(RingVertex { vertex, point: Vec2::new(side.x_at(level), level), rise, index: None });
            }
            if sense < 0.0 {
                self.links[first..].reverse();
            }
            self.links.push((side.ends[1].y * sense, side.row as u32 + 1));
        }
        self.starts.push(self.links.len());
    }

    /// Finds the vertex of each row. Returns the factor of the profile's height here.
    fn set_rows(&mut self, Uncut { grid, ruler, slices, .. }: Uncut, section: usize, t: f64) -> f32 {
        let row_length = ruler.sections.len();
        self.vertices.clear();
        if t == 0.0 || t == 1.0 {
            let section = section + t as usize;
            let size = ruler.sections[section].size.y;
            self.vertices.extend(slices.points.iter().enumerate().map(|(row, &point)| RingVertex {
                vertex: Vertex::read(grid, row * row_length + section),
                point,
                rise: point.y * size,
                index: None,
            }));
            return size;
        }

        let [from, to] = [&ruler.sections[section], &ruler.sections[section + 1]];
        let length = ruler.runs[section + 1] - ruler.runs[section];
        let forward = if length > 0.0 { (ruler.travel(section) / length).as_vec3() } else { Vec3::ZERO };
        let climb = ruler.base(to) - ruler.base(from);
        let size_at = |t: f32| from.size.y + (to.size.y - from.size.y) * t;
        let run = t * length;
        let mut own = 0.0;
        for (row, &point) in slices.points.iter().enumerate() {
            let start = Vertex::read(grid, row * row_length + section);
            let end = Vertex::read(grid, row * row_length + section + 1);
            // The two rows of a hard corner of the profile are in one place.
            if row == 0 || point != slices.points[row - 1] {
                let start_run = f64::from((start.position - from.origin).dot(forward));
                let end_run = length + f64::from((end.position - to.origin).dot(forward));
                let fraction = if end_run > start_run { (run - start_run) / (end_run - start_run) } else { t };
                own = fraction.clamp(0.0, 1.0) as f32;
            }
            let rise = climb * (own - t as f32) + point.y * size_at(own);
            self.vertices.push(RingVertex { vertex: start.towards(&end, own), point, rise, index: None });
        }
        size_at(t as f32)
    }

    /// Sets `bearing`, for the same place.
    pub fn set_bearing(&mut self, uncut: Uncut, section: usize, t: f64) {
        let sections = &uncut.ruler.sections;
        let section = sections[section].lerp(&sections[section + 1], t as f32);
        let [min, max] = uncut.slices.extent;
        let repeat = if uncut.uv_width > 0.0 { Vec2::splat(uncut.uv_width) } else { (max - min) * section.size };
        self.bearing = Bearing {
            origin: section.origin,
            axes: uncut.ruler.axes(&section),
            size: section.size,
            uv_scale: repeat.max(Vec2::splat(crate::tolerance::LEAST_LENGTH)).recip(),
        };
    }

    /// The links of a side that lie between two levels, in the side's order. Of a level side, it is both of them.
    pub fn links_between(&self, slices: &Slices, number: usize, levels: [f32; 2]) -> Range<usize> {
        let side = &slices.sides[number];
        let [start, end] = [self.starts[number], self.starts[number + 1]];
        if side.is_level() {
            return start..end;
        }
        let key = |level: f32| level.max(side.low).min(side.high) * side.sense();
        let [a, b] = [key(levels[0]), key(levels[1])];
        let links = &self.links[start..end];
        start + links.partition_point(|link| link.0 < a.min(b))
            ..start + links.partition_point(|link| link.0 <= a.max(b))
    }

    /// The number of the vertex at a link.
    pub fn linked(&self, link: usize) -> usize {
        self.links[link].1 as usize
    }

    /// Makes `chain` the corners at some links, and writes any vertex that has not been written.
    pub fn write_chain(&mut self, links: Range<usize>, chain: &mut Vec<Corner>, writer: &mut Writer) {
        chain.clear();
        for &(key, number) in &self.links[links] {
            let RingVertex { vertex, index, .. } = &mut self.vertices[number as usize];
            let index = *index.get_or_insert_with(|| add_vertex(vertex, writer));
            chain.push(Corner { key, vertex: *vertex, index });
        }
    }

    /// Makes `chord` the vertices across the profile at a level, from one side to another on its right, each with its
    /// x. It has every row that lies on the way, so that no vertex is left on another face's edge.
    pub fn find_chord(&self, slices: &Slices, sides: &[Keyed; 2], level: f32, chord: &mut Vec<Keyed>) {
        let [left, right] = sides.map(|(_, side)| {
            let number = self.linked(self.links_between(slices, side as usize, [level; 2]).start);
            (f64::from(self.vertices[number].point.x), number as u32)
        });
        let rows = slices.rows_at(level).map(|row| (f64::from(slices.points[row].x), row as u32));
        chord.clear();
        chord.push(left);
        chord.extend(rows.filter(|row| left.0 < row.0 && row.0 < right.0));
        if chord.len() > 2 {
            sort_keys(chord);
            chord.dedup_by_key(|vertex| vertex.0);
        }
        chord.push(right);
    }
}
