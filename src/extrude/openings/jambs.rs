//! The faces across the wall: jambs, and the caps of its ends. One stands wherever a station has wall on one side only.

use super::ring::Ring;
use super::ruler::Keyed;
use super::skin::{Corner, facet_corners, zip};
use super::slices::Slices;
use crate::error::Result;
use crate::extrude::surface::{Vertex, add_facet, add_vertex, square_to};
use crate::mesh::Writer;
use crate::polygon::triangulate::{Filler, Goal, Rule};
use glam::{Vec2, Vec3};

/// One face across the wall, and the memory for finding it.
#[derive(Default)]
pub struct Jamb {
    /// The ring's vertex for each of its corners.
    corners: Vec<usize>,
    /// The number of each corner in the mesh, once it is written.
    indices: Vec<Option<u32>>,
    /// They face back along the path.
    triangles: Vec<[u32; 3]>,
    /// The sides that its lower edge crosses, and those that its upper edge does.
    crossed: [Vec<Keyed>; 2],
    chord: Vec<Keyed>,
    chains: [Vec<Corner>; 2],
    filler: Filler,
}

impl Jamb {
    /// Makes it the slice of a ring between two of its levels.
    pub fn set(&mut self, ring: &Ring, slices: &Slices, levels: [f32; 2]) -> Result {
        self.corners.clear();
        self.triangles.clear();
        slices.find_crossed([levels[0]; 2], false, &mut self.crossed[0]);
        slices.find_crossed([levels[1]; 2], true, &mut self.crossed[1]);
        if !self.fill_trapezoid(ring, slices, levels) {
            self.fill_any(ring, slices, levels)?;
        }
        Ok(())
    }

    /// The short cut for a slice between just two sides, as a box's are. Returns whether it applied.
    fn fill_trapezoid(&mut self, ring: &Ring, slices: &Slices, levels: [f32; 2]) -> bool {
        let (&[left, right], &[upper_left, upper_right]) = (&self.crossed[0][..], &self.crossed[1][..]) else {
            return false;
        };
        let has_inner_row = |level: f32| {
            let [left, right] = [left, right].map(|(_, side)| slices.sides[side as usize].x_at(level));
            slices.rows_at(level).any(|row| left < slices.points[row].x && slices.points[row].x < right)
        };
        if left.1 != upper_left.1 || right.1 != upper_right.1 || levels.into_iter().any(has_inner_row) {
            return false;
        }
        for (chain, (_, side)) in self.chains.iter_mut().zip([left, right]) {
            chain.clear();
            for number in ring.links_between(slices, side as usize, levels).map(|link| ring.linked(link)) {
                let vertex = &ring.vertices[number];
                chain.push(Corner { key: vertex.point.y, vertex: vertex.vertex, index: self.corners.len() as u32 });
                self.corners.push(number);
            }
            if slices.sides[side as usize].sense() < 0.0 {
                chain.reverse();
            }
        }
        zip(&self.chains[1], &self.chains[0], false, |corners| self.triangles.push(corners.map(|corner| corner.index)));
        true
    }

    /// Gives the slice's edges to the triangulator: parts of the sides, and the chords below and above.
    fn fill_any(&mut self, ring: &Ring, slices: &Slices, levels: [f32; 2]) -> Result {
        let Self { corners, filler, chord, .. } = self;
        filler.clear();
        let mut add_edge = |ends: [usize; 2], weight: i32| {
            corners.extend(ends);
            let ends = ends.map(|number| filler.add_point(ring.vertices[number].point));
            filler.add_edge(ends, weight);
        };
        for (number, _) in
            slices.sides.iter().enumerate().filter(|(_, side)| side.high > levels[0] && side.low < levels[1])
        {
            for link in ring.links_between(slices, number, levels).skip(1) {
                add_edge([ring.linked(link - 1), ring.linked(link)], 1);
            }
        }
        for (end, weight) in [(0, -1), (1, 1)] {
            for sides in self.crossed[end].as_chunks().0 {
                ring.find_chord(slices, sides, levels[end], chord);
                chord.windows(2).for_each(|pair| add_edge([pair[0].1 as usize, pair[1].1 as usize], weight));
            }
        }
        filler.run(Rule::NonZero, Goal::Triangles)?;
        // Rounding can make two sides that nearly touch cross. The crossing then falls back onto a corner.
        filler.interpolate(corners, |from, to, t| if t < 0.5 { from } else { to });
        self.triangles.extend_from_slice(&filler.triangles);
        Ok(())
    }

    /// Writes it, facing along the path or back. Its texture stands upright, with the same rows as the wall's sides.
    pub fn write(
        &mut self,
        ring: &Ring,
        slices: &Slices,
        faces_forward: bool,
        out: &mut Vec<[u32; 3]>,
        writer: &mut Writer,
    ) {
        let bearing = &ring.bearing;
        let sense = if faces_forward { -1.0 } else { 1.0 };
        let mut area = Vec3::ZERO;
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| ring.vertices[self.corners[corner as usize]].vertex.position);
            area += (b - a).cross(c - a);
        }
        let normal = area.normalize_or(-bearing.axes.forward) * sense;
        let tangent = square_to(normal, normal.cross(bearing.axes.up));
        let [min, max] = slices.extent;
        let left_edge = if faces_forward { -max.x } else { min.x } * bearing.size.x;

        // The triangulator uses only the first of the corners that are in one place, so each is written when it is met.
        self.indices.clear();
        self.indices.resize(self.corners.len(), None);
        for &[a, b, c] in &self.triangles {
            let corners = if faces_forward { [a, c, b] } else { [a, b, c] }.map(|corner| corner as usize);
            let vertices = corners.map(|corner| {
                let source = &ring.vertices[self.corners[corner]];
                let across = (source.vertex.position - bearing.origin).dot(tangent) - left_edge;
                let uv = Vec2::new(across, (source.point.y - min.y) * bearing.size.y) * bearing.uv_scale;
                Vertex { normal, tangent, uv, ..source.vertex }
            });
            // A jamb in a fan or a twist is not flat.
            out.push(match add_facet(vertices.each_ref(), writer) {
                Some(first) => facet_corners(first),
                None => [0, 1, 2]
                    .map(|at| *self.indices[corners[at]].get_or_insert_with(|| add_vertex(&vertices[at], writer))),
            });
        }
    }
}
