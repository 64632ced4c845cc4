//! The cross-sections of a corner whose outer side is bevelled, round or cut off.
//!
//! They all stand at the corner's point. The outer half of the profile goes round as a 2D join does, and the inner half
//! waits at its mitre. So a join is a part of the grid like any other, and the surface stays one closed tube.
//!
//! ```text
//!     inner -----*          * where the inner half waits
//!                 \
//!     path  -------+---.
//!                  | \  :   the outer spokes
//!     outer -------'--''
//! ```

use super::cross_section::CrossSection;
use super::pages::CrossSections;
use crate::color::MwColor;
use crate::polygon::offset::{MwJoin, Turn};
use glam::{Vec2, Vec3};

/// One corner, in the plane of its turn.
pub struct Join {
    /// The cross-section at the corner that is square to the arriving leg, with that leg's shading.
    pub square: CrossSection,
    pub color: MwColor,
    /// The arriving leg's forward.
    pub forward: Vec3,
    /// The unit offset towards the inner side.
    pub toward: Vec2,
    /// The leaving leg's forward.
    pub next_forward: Vec3,
    /// The move for a unit offset towards the inner side.
    pub inner_spoke: Vec3,
    /// How far the profile goes on the outer side.
    pub outer_reach: f32,
}

impl Join {
    /// Adds the cross-section that ends the arriving leg and those of the join. Returns the last.
    #[inline(always)]
    pub fn add(&self, style: MwJoin, sections: &mut CrossSections) -> CrossSection {
        let mut section = self.square;
        let mut previous = None;
        self.turn().join(style, |spoke| {
            if let Some(previous) = previous {
                self.leave_spoke(&mut section, [previous, spoke], style == MwJoin::Round, sections);
            }
            self.reach_spoke(&mut section, spoke, self.inner_spoke, sections);
            previous = Some(spoke);
        });
        CrossSection { arc: 0.0, ..section }
    }

    /// The same where the inner mitre does not fit. The arriving leg ends square, its inner half folds flat onto the
    /// corner's axis, the outer half goes round, and the inner half opens again, square to the leaving leg.
    #[inline(never)]
    pub fn add_butted(&self, style: MwJoin, sections: &mut CrossSections) -> CrossSection {
        let turn = self.turn();
        let first = Vec2::NEG_Y;
        let last = -turn.after.perp();
        let mut section = self.square;
        sections.push(&section, self.color);
        self.crease(&mut section, first, sections);
        self.reach_spoke(&mut section, first, Vec3::ZERO, sections);

        let is_round = style == MwJoin::Round && !turn.is_plain(style);
        if is_round {
            self.crease(&mut section, first.perp(), sections);
        }
        let mut previous = first;
        let mut go_to = |spoke: Vec2| {
            if spoke != previous {
                self.leave_spoke(&mut section, [previous, spoke], is_round, sections);
                self.reach_spoke(&mut section, spoke, Vec3::ZERO, sections);
                previous = spoke;
            }
        };
        turn.join(style, &mut go_to);
        go_to(last);

        self.crease(&mut section, -last, sections);
        let swing = self.in_space(-last) - self.inward();
        section.right = self.square.right + swing * self.toward.x;
        section.up = self.square.up + swing * self.toward.y;
        section = CrossSection { hinge: Vec2::X, pulls: [Vec3::ZERO; 2], link: 1.0, ..section };
        sections.push(&section, self.color);
        CrossSection { arc: 0.0, ..section }
    }

    #[inline(always)]
    fn inward(&self) -> Vec3 {
        self.square.right * self.toward.x + self.square.up * self.toward.y
    }

    /// In the plane of the turn, x is forward and y is inward.
    #[inline(always)]
    fn in_space(&self, vector: Vec2) -> Vec3 {
        self.forward * vector.x + self.inward() * vector.y
    }

    #[inline(always)]
    fn turn(&self) -> Turn {
        let after = Vec2::new(self.next_forward.dot(self.forward), self.next_forward.dot(self.inward()).max(0.0));
        Turn { before: Vec2::X, after: after.normalize_or(Vec2::NEG_X) }
    }

    /// Repeats a cross-section, to start faces that are shaded for travel in a new direction.
    #[inline(always)]
    fn crease(&self, section: &mut CrossSection, direction: Vec2, sections: &mut CrossSections) {
        section.direction = self.in_space(direction);
        section.size_rate = Vec2::ZERO;
        section.roll_rate = 0.0;
        section.link = 0.0;
        sections.push(section, self.color);
    }

    /// Sets the shading for the way from one spoke to the next. A flat cut starts with a crease.
    #[inline(always)]
    fn leave_spoke(
        &self,
        section: &mut CrossSection,
        [from, to]: [Vec2; 2],
        is_round: bool,
        sections: &mut CrossSections,
    ) {
        if is_round {
            section.direction = self.in_space(to.perp());
            section.arc += from.distance(to) * self.outer_reach;
        } else {
            self.crease(section, (to - from).normalize_or(Vec2::Y), sections);
        }
    }

    /// Adds the cross-section whose outer half lies along one spoke, and whose inner half along another.
    #[inline(always)]
    fn reach_spoke(&self, section: &mut CrossSection, outer: Vec2, inner: Vec3, sections: &mut CrossSections) {
        let swing = -self.in_space(outer) - self.inward();
        section.right = self.square.right + swing * self.toward.x;
        section.up = self.square.up + swing * self.toward.y;
        section.pull(self.toward, inner);
        section.link = 1.0;
        sections.push(section, self.color);
    }
}
