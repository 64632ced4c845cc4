//! Closes a corner that a plain mitre cannot: bevelled, round, clipped, or too tight for its legs.
//!
//! The outer half of the profile goes round the corner as a 2D join does. The inner half waits at its mitre, or where
//! that does not fit, folds flat onto the corner's axis and opens again. The surface stays one closed tube.

use super::faces::LooseVertex;
use super::profile::Rail;
use super::sections::Section;
use super::spine::vector;
use super::sweep::Sweep;
use crate::mesh::{MwColor, Writer};
use crate::planar::outline::{MwJoin, Turn};
use glam::{Vec2, Vec3};

pub struct Join {
    /// The square sections that end one leg and start the next.
    pub ends: [Section; 2],
    pub point: Vec3,
    /// The entry of the leg that arrives.
    pub leg: usize,
    pub fits: bool,
}

/// One copy of the profile within a join.
#[derive(Clone, Copy)]
struct Ring {
    /// The end section that it is, if any.
    end: Option<usize>,
    /// Where one unit outwards goes, in the plane of the turn.
    spoke: Vec2,
}

impl Sweep<'_> {
    pub fn add_join(&mut self, join: &Join, writer: &mut Writer) {
        let [before, after] = [join.leg, join.leg + 1].map(|leg| vector(&self.spine.forward, leg));
        let [_, x, y] = join.ends[0].frame;
        let sideways = (before + after).reject_from_normalized(before);
        let is_reversal = (before + after).length_squared() <= super::corners::REVERSAL;
        let right = vector(&self.spine.right, join.leg);
        let inward = sideways.try_normalize().filter(|_| !is_reversal).unwrap_or(right);
        let turn =
            Turn { before: Vec2::X, after: Vec2::new(after.dot(before), after.dot(inward).max(0.0)).normalize() };
        let inner = if join.fits { turn.miter() } else { Vec2::ZERO };
        // Moves the part of a vector that points out of the turn to a spoke.
        let swing =
            |vector: Vec3, spoke: Vec2| vector - (before * spoke.x + inward * (spoke.y + 1.0)) * vector.dot(inward);
        let place = |ring: Ring, rail: &Rail| match ring.end {
            Some(end) => join.ends[end].place(rail.point),
            None => {
                let offset = x * rail.point.x + y * rail.point.y;
                join.point + swing(offset, if offset.dot(inward) < 0.0 { ring.spoke } else { inner })
            }
        };

        let (first, last) = (Vec2::NEG_Y, -turn.after.perp());
        let mut rings = [Ring { end: Some(0), spoke: first }; 24];
        let mut count = 1;
        let mut push = |end: Option<usize>, spoke: Vec2| {
            if count == 1 || end.is_some() || spoke != rings[count - 1].spoke {
                (rings[count], count) = (Ring { end, spoke }, count + 1);
            }
        };
        push(None, first);
        turn.join(self.style.join, |spoke| push(None, spoke));
        push(None, last);
        push(Some(1), last);

        let ([start, end], uv_scale) = (join.ends.map(|end| end.distance), self.uv_scale);
        let stride = (end - start) / (count - 1) as f32;
        for (number, pair) in rings[..count].windows(2).enumerate() {
            let chord = (pair[1].spoke - pair[0].spoke).try_normalize().filter(|_| self.style.join != MwJoin::Round);
            let facing = [0, 1].map(|at| chord.map_or(pair[at].spoke.normalize(), |chord| -chord.perp()));
            for (rail, material) in self.profile.faces() {
                let corners =
                    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(ring, step)| (ring, &self.profile.rails[rail + step]));
                let positions = corners.map(|(ring, rail)| place(pair[ring], rail));
                // The faces of the half that waits have no area.
                if positions[0] == positions[1] && positions[2] == positions[3] {
                    continue;
                }
                let quad = std::array::from_fn(|corner| {
                    let (ring, rail) = corners[corner];
                    let normal = before.cross(x * rail.tangent.x + y * rail.tangent.y);
                    let distance = start + stride * (number + ring) as f32;
                    LooseVertex {
                        position: positions[corner],
                        normal: swing(normal, facing[ring]).normalize_or(Vec3::Y),
                        uv: Vec2::new(rail.around, distance) * uv_scale,
                    }
                });
                self.add_quad(quad, material, join.ends[0].color, writer);
            }
        }
    }

    /// Keeps the quad's smooth normals where they suit its triangles, and otherwise shades each flat.
    fn add_quad(&mut self, quad: [LooseVertex; 4], material: usize, color: MwColor, writer: &mut Writer) {
        let corners = |triangle: [u32; 3]| triangle.map(|corner| quad[corner as usize]);
        let is_real = |triangle: &[u32; 3]| {
            let [a, b, c] = corners(*triangle).map(|corner| corner.position);
            a != b && b != c && c != a
        };
        let flat_normal = |triangle: [u32; 3]| {
            let [a, b, c] = corners(triangle).map(|corner| corner.position.as_dvec3());
            let normal = (b - a).cross(c - a);
            let agreement =
                corners(triangle).iter().map(|corner| corner.normal.as_dvec3().dot(normal)).fold(f64::MAX, f64::min);
            let suits = agreement * agreement.abs() >= 0.2 * normal.length_squared();
            if suits { None } else { Some(normal.try_normalize()?.as_vec3()) }
        };
        let triangles =
            [[0, 1, 2], [0, 2, 3]].map(|triangle| is_real(&triangle).then(|| (triangle, flat_normal(triangle))));
        let look = (material, color, quad[3].position - quad[0].position + quad[2].position - quad[1].position);
        if let [Some((first, None)), Some((second, None))] = triangles {
            return self.faces.add_loose(writer, look, quad.into_iter(), [first, second].into_iter());
        }
        for (triangle, normal) in triangles.into_iter().flatten() {
            let vertices =
                corners(triangle).map(|corner| LooseVertex { normal: normal.unwrap_or(corner.normal), ..corner });
            self.faces.add_loose(writer, look, vertices.into_iter(), [[0, 1, 2]].into_iter());
        }
    }
}
