//! The faces of a stretch: a row of quadrilaterals for each side of its profile.

use super::faces::{Faces, ROAD, Vertex, raised};
use crate::extrude::junctions::plan::{Facing, LEFT, Leg, Part, RIGHT, Section};
use crate::extrude::junctions::rules::Rules;
use crate::extrude::profile::{CAPS, SIDES, TOP};
use glam::{Vec2, Vec3Swizzles};

/// A road whose bank changes is divided until it strays from the twisted surface by this part of its half width.
const TWIST_TOLERANCE: f32 = 1.0 / 250.0;
/// A leg is divided into at most this many parts.
const MOST_DIVISIONS: f32 = 64.0;
/// The smooth shading of a gentle corner reaches this many half widths along a long wall.
const SHADING_REACH: f32 = 2.0;

/// The texture coordinates of a top, at a distance to the right of the centre line.
pub fn top_uv(across: f32, half_width: f32, v: f32, rules: &Rules) -> Vec2 {
    let repeat_width = if rules.uv_size.x > 0.0 { rules.uv_size.x } else { 2.0 * half_width };
    Vec2::new((across + half_width) / repeat_width, v / rules.uv_size.y)
}

/// The texture coordinate of a face across a leg. It carries on from the side on its left, as seen from outside.
pub fn cap_u(section: &Section, across: f32, is_end: bool, rules: &Rules) -> f32 {
    let (side, run) = if is_end { (RIGHT, section.half_width - across) } else { (LEFT, section.half_width + across) };
    section.rims[side].u + run / rules.uv_size.y
}

struct Strip<'a> {
    faces: &'a mut Faces,
    rules: &'a Rules,
    /// The first vertex of the latest cross-section.
    ring: u32,
    /// Whether the present leg is.
    is_on_bridge: bool,
}

pub fn add_stretch(part: &Part, rules: &Rules, faces: &mut Faces) {
    let span = part.spans[0];
    let mut strip = Strip { faces, rules, ring: 0, is_on_bridge: false };
    let legs = span.legs();
    for number in legs.clone() {
        let [from, to] = part.ends(span, number);
        let leg = Leg { from: &from, to: &to };
        strip.is_on_bridge = from.layer > 0;
        if number == legs.start || from.facings[0] != from.facings[1] {
            strip.ring = strip.add_ring(&from, &from.facings[1]);
        }
        if number == legs.start && !span.has_mouth[0] {
            strip.add_cap(&from, &from.facings[1], false);
        }
        strip.divide(leg);
        strip.extend_to(&to);
        if number + 1 == legs.end && !span.has_mouth[1] {
            strip.add_cap(&to, &to.facings[0], true);
        } else if strip.is_on_bridge != (to.layer > 0) {
            // An abutment closes the skirts.
            strip.add_cap(&to, &to.facings[0], !strip.is_on_bridge);
        }
    }
}

impl Strip<'_> {
    /// Adds the cross-sections that a leg needs between its ends.
    fn divide(&mut self, leg: Leg) {
        if self.rules.is_road {
            // The middle of a twisted quadrilateral is off its diagonals by a quarter of the twist.
            let twist = 2.0 * (leg.to.bank() - leg.from.bank()).abs();
            let parts = libm::ceilf(twist / 4.0 / TWIST_TOLERANCE).min(MOST_DIVISIONS) as u32;
            (1..parts).for_each(|part| self.extend_to(&leg.divide(part as f32 / parts as f32)));
            return;
        }
        let reach = SHADING_REACH * leg.half_width();
        let is_bent = [leg.from.facings[1], leg.to.facings[0]].map(|facing| facing.heading != leg.from.heading);
        if is_bent != [false; 2] && leg.from.run > 4.0 * reach {
            let [first, last] = leg.square_zone();
            for (is_bent, along) in [(is_bent[0], first + reach), (is_bent[1], last - reach)] {
                if is_bent && last - first > 3.0 * reach {
                    self.extend_to(&leg.cut(along));
                }
            }
        }
    }

    /// Adds two vertices for each side of the profile, clockwise as seen from behind, and returns the first's number.
    fn add_ring(&mut self, section: &Section, facing: &Facing) -> u32 {
        let rules = self.rules;
        let across = |level: usize| {
            [(LEFT, -section.half_width), (RIGHT, section.half_width)].map(|(side, across)| {
                let rim = &section.rims[side];
                // At a hard corner the texture runs square up to the mitre.
                let v = section.v + (rim.point - section.center).dot(facing.heading);
                let uv = top_uv(across, section.half_width, v, rules);
                let position = raised(rim.point, rim.levels[level]);
                Vertex::upward(position, section.slope(facing, level), -facing.heading.perp(), uv, facing.color)
            })
        };
        if rules.is_road {
            self.faces.span_shares.extend([section.span_shares(); 2]);
            return self.faces.add(across(0));
        }
        let upright = |side: usize, level: usize| {
            let rim = &section.rims[side];
            let along = if side == LEFT { facing.edges[LEFT] } else { -facing.edges[RIGHT] };
            let uv = Vec2::new(rim.u, rim.levels[level] / rules.uv_height);
            Vertex::upright(raised(rim.point, rim.levels[level]), along, uv, facing.color)
        };
        let top = across(1);
        let bottom = across(0).map(Vertex::turned_over);
        let first = self.faces.add([top[LEFT], top[RIGHT], upright(RIGHT, 1), upright(RIGHT, 0)]);
        self.faces.add([bottom[RIGHT], bottom[LEFT], upright(LEFT, 0), upright(LEFT, 1)]);
        first
    }

    fn extend_to(&mut self, section: &Section) {
        let near = self.ring;
        let far = self.add_ring(section, &section.facings[0]);
        let materials: &[usize] = if self.rules.is_road { &[ROAD] } else { &[TOP, SIDES, SIDES, SIDES] };
        for (row, &material) in (0..).step_by(2).zip(materials) {
            let mut corners = [near + row, far + row, far + row + 1, near + row + 1];
            // A sharp taper beside a mitre can dent a top or a bottom, which must then be divided through the dent.
            let [a, b, c, d] = corners.map(|corner| self.faces.vertices[corner as usize].position.xz());
            if (b - a).perp_dot(c - a) * (c - a).perp_dot(d - a) < 0.0 {
                corners.rotate_left(1);
            }
            self.faces.add_quad(material, corners);
        }
        if self.rules.is_road {
            let Faces { triangles, edges, decks, .. } = self.faces;
            edges.extend([([near, far], self.is_on_bridge), ([far + 1, near + 1], self.is_on_bridge)]);
            if self.is_on_bridge {
                decks.extend_from_slice(&triangles[ROAD][triangles[ROAD].len() - 2..]);
            }
        }
        self.ring = far;
    }

    /// Closes the latest cross-section.
    fn add_cap(&mut self, section: &Section, facing: &Facing, is_end: bool) {
        let sides = if is_end { [LEFT, RIGHT] } else { [RIGHT, LEFT] };
        if self.rules.is_road {
            return self.faces.edges.push((sides.map(|side| self.ring + side as u32), false));
        }
        let along = if is_end { -facing.heading.perp() } else { facing.heading.perp() };
        let corners = [(sides[0], 0), (sides[1], 0), (sides[1], 1), (sides[0], 1)].map(|(side, level)| {
            let rim = &section.rims[side];
            let across = if side == LEFT { -section.half_width } else { section.half_width };
            let uv = Vec2::new(cap_u(section, across, is_end, self.rules), rim.levels[level] / self.rules.uv_height);
            Vertex::upright(raised(rim.point, rim.levels[level]), along, uv, facing.color)
        });
        let first = self.faces.add(corners);
        self.faces.add_quad(CAPS, [first, first + 1, first + 2, first + 3]);
    }
}
