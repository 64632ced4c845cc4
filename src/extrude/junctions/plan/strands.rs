//! Strands, and the hubs at which they end.
//!
//! A *strand* is a run of legs with a plain mitre between each two. It ends square, at a *hub*: a node where three or
//! more links meet, a dead end, or a corner that no mitre can make. Each end is an *arm* of its hub, numbered twice the
//! strand's number for its start and one more for its end. Left and right of an arm are as seen from the hub.

use super::section::{LEFT, Leg, RIGHT, Section};
use crate::polygon::offset::MwJoin;
use crate::polygon::topology::Lists;
use glam::Vec2;

/// A mitre is cut off where it reaches this many half widths along an edge: 4 half widths from its corner.
pub const LONGEST_MITRE: f32 = 3.873;
/// Arms whose cosine is below this are nearly in line. If their widths differ, their edges meet too far off to count.
pub const IN_LINE_COSINE: f32 = -0.866;

#[derive(Default)]
pub struct Strands {
    /// The cross-sections of each strand. A loop's last has the rims of its first.
    pub sections: Lists<Section>,
    /// The strand of each cross-section.
    pub owners: Vec<u32>,
    /// Whether each strand is a loop, which has no hub.
    pub is_loop: Vec<bool>,
    /// Whether each strand ends at a node that has links which were left out. In a wall, also whether its texture
    /// follows from such a strand.
    pub is_unsure: Vec<bool>,
    /// The arms of each hub, anticlockwise.
    pub hubs: Lists<u32>,
    /// For each arm, the next anticlockwise and the next clockwise. A loop's two arms name each other.
    pub neighbors: Vec<[u32; 2]>,
}

/// The end of a strand, as seen from its hub.
#[derive(Clone, Copy)]
pub struct Arm<'a> {
    pub section: &'a Section,
    /// The number of its first leg.
    pub leg: usize,
    /// The unit direction in which it leaves.
    pub heading: Vec2,
    /// The strand's own side for the arm's left and its right.
    pub sides: [usize; 2],
}

impl Strands {
    pub fn leg(&self, number: usize) -> Leg<'_> {
        Leg::at(&self.sections.items, number)
    }

    /// The numbers of all the legs.
    pub fn legs(&self) -> impl Iterator<Item = usize> {
        (0..self.sections.count()).flat_map(|strand| {
            let range = self.sections.range(strand);
            range.start..range.end - 1
        })
    }

    pub fn arm(&self, number: u32) -> Arm<'_> {
        let range = self.sections.range(number as usize / 2);
        let sections = &self.sections.items;
        if number.is_multiple_of(2) {
            let section = &sections[range.start];
            Arm { section, leg: range.start, heading: section.heading, sides: [LEFT, RIGHT] }
        } else {
            let leg = range.end - 2;
            Arm { section: &sections[leg + 1], leg, heading: -sections[leg].heading, sides: [RIGHT, LEFT] }
        }
    }

    /// Whether two legs share a mitre. The first must have the lesser number.
    pub fn are_neighbors(&self, earlier: usize, later: usize) -> bool {
        let strand = self.owners[earlier] as usize;
        earlier + 1 == later || (self.is_loop[strand] && self.sections.range(strand) == (earlier..later + 2))
    }
}

impl Arm<'_> {
    pub fn corner(&self, side: usize) -> Vec2 {
        self.section.rims[self.sides[side]].point
    }

    /// The shape of the outside of the corner between two arms. Those that differ in their join or size are mitred.
    pub fn join_with(&self, other: &Self) -> MwJoin {
        let look = |section: &Section| (section.join, section.half_width, section.rims[LEFT].levels[1]);
        if look(self.section) == look(other.section) { self.section.join } else { MwJoin::Miter }
    }

    /// How far along each arm this one's left edge meets the right edge of the next arm anticlockwise. Behind the hub
    /// it is negative, and for parallel arms it is not finite.
    pub fn meeting(&self, next: &Self) -> [f32; 2] {
        let sine = self.heading.perp_dot(next.heading);
        let cosine = self.heading.dot(next.heading);
        let [own, other] = [self.section.half_width, next.section.half_width];
        if cosine < IN_LINE_COSINE {
            return [own, other].map(|half_width| half_width * sine / (1.0 - cosine));
        }
        [(other + own * cosine) / sine, (own + other * cosine) / sine]
    }
}
