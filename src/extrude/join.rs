//! Closes a corner that a plain mitre cannot: bevelled, round, clipped, or too tight for its legs.
//!
//! The outer half of the profile goes round the corner as a 2D join does. The inner half waits at its mitre, or where
//! that does not fit, folds flat onto the corner's axis and opens again. The surface stays one closed tube.

use super::extrusion::Extrusion;
use super::faces::LooseVertex;
use super::profile::ProfileVertex;
use super::sections::Section;
use super::spine::vector;
use crate::color::MwColor;
use crate::mesh::Writer;
use crate::polygon::offset::{MwJoin, Turn};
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

impl Extrusion<'_> {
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
        let place = |ring: Ring, rail: &ProfileVertex| match ring.end {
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
            let (from, to) = (pair[0], pair[1]);
            let chord = (to.spoke - from.spoke).try_normalize().filter(|_| self.style.join != MwJoin::Round);
            let facing = |ring: Ring| chord.map_or_else(|| ring.spoke.normalize(), |chord| -chord.perp());
            let shading = |ring: Ring, step: usize| (facing(ring), start + stride * (number + step) as f32);
            let (leaves, arrives) = (shading(from, 0), shading(to, 1));
            for (rail, material) in self.profile.faces() {
                let (left, right) = (&self.profile.rails[rail], &self.profile.rails[rail + 1]);
                let (a, b, c, d) = (place(from, left), place(to, left), place(to, right), place(from, right));
                // The faces of the half that waits have no area.
                if a == b && c == d {
                    continue;
                }
                let normal = |rail: &ProfileVertex, facing: Vec2| {
                    swing(before.cross(x * rail.tangent.x + y * rail.tangent.y), facing).normalize_or(Vec3::Y)
                };
                // Most faces are flat one way or both, and a normal is the dearest part.
                let (is_flat_along, is_flat_across) = (leaves.0 == arrives.0, left.tangent == right.tangent);
                let first = normal(left, leaves.0);
                let second = if is_flat_along { first } else { normal(left, arrives.0) };
                let third = if is_flat_across { second } else { normal(right, arrives.0) };
                let fourth = if is_flat_across { first } else { normal(right, leaves.0) };
                let vertex = |position: Vec3, normal: Vec3, rail: &ProfileVertex, distance: f32| LooseVertex {
                    position,
                    normal,
                    uv: Vec2::new(rail.around, distance) * uv_scale,
                };
                let quad = [
                    vertex(a, first, left, leaves.1),
                    vertex(b, second, left, arrives.1),
                    vertex(c, third, right, arrives.1),
                    vertex(d, fourth, right, leaves.1),
                ];
                self.add_quad(&quad, material, join.ends[0].color, writer);
            }
        }
    }

    /// Keeps the quad's smooth normals where they suit its triangles, and otherwise shades each flat.
    #[inline(always)]
    fn add_quad(&mut self, [a, b, c, d]: &[LooseVertex; 4], material: usize, color: MwColor, writer: &mut Writer) {
        let look = (material, color, d.position - a.position + c.position - b.position);
        let (first, second) = (shade(a, b, c), shade(a, c, d));
        if let (Shading::Smooth, Shading::Smooth) = (first, second) {
            let quad = [a, b, c, d];
            return self.faces.add_loose(writer, look, (0..4).map(|at| *quad[at]), &[[0, 1, 2], [0, 2, 3]]);
        }
        for (corners, shading) in [([a, b, c], first), ([a, c, d], second)] {
            let flat = match shading {
                Shading::Empty => continue,
                Shading::Smooth => None,
                Shading::Flat(normal) => Some(normal),
            };
            let vertices = (0..3).map(|at| LooseVertex { normal: flat.unwrap_or(corners[at].normal), ..*corners[at] });
            self.faces.add_loose(writer, look, vertices, &[[0, 1, 2]]);
        }
    }
}

#[derive(Clone, Copy)]
enum Shading {
    /// Two corners are one.
    Empty,
    Smooth,
    Flat(Vec3),
}

#[inline(always)]
fn shade(a: &LooseVertex, b: &LooseVertex, c: &LooseVertex) -> Shading {
    if a.position == b.position || b.position == c.position || c.position == a.position {
        return Shading::Empty;
    }
    let origin = a.position.as_dvec3();
    let normal = (b.position.as_dvec3() - origin).cross(c.position.as_dvec3() - origin);
    let least = 0.2 * normal.length_squared();
    let suits = |corner: &LooseVertex| {
        let agreement = corner.normal.as_dvec3().dot(normal);
        agreement * agreement.abs() >= least
    };
    if suits(a) && suits(b) && suits(c) {
        return Shading::Smooth;
    }
    normal.try_normalize().map_or(Shading::Smooth, |normal| Shading::Flat(normal.as_vec3()))
}
