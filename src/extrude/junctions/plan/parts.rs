//! The stretches and junctions of a network.

use super::pads::{Pad, Pads};
use super::strands::Strands;
use crate::polygon::BoxIndex;
use crate::polygon::topology::Lists;
use glam::{IVec2, Vec2};

/// A place on a strand: the cross-section that starts a leg, or a square one further along it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Cut {
    pub leg: u32,
    pub along: f32,
}

/// The part of a strand between two cuts.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub(crate) cuts: [Cut; 2],
    /// Whether another stretch or junction carries on from each end.
    pub(crate) has_mouth: [bool; 2],
}

/// Some links, seen from above. Its *parts* are numbered: first the stretches, and then the junctions.
#[derive(Default)]
pub struct Plan {
    /// The spans that overlap nothing.
    pub(super) stretches: Vec<Span>,
    /// The spans of each junction.
    pub(super) junctions: Lists<Span>,
    /// The numbers of each junction's pads.
    pub(super) junction_pads: Lists<u32>,
    pub(super) pads: Pads,
    pub(super) strands: Strands,
}

impl Span {
    /// The numbers of the legs that it has any of.
    pub fn legs(self) -> std::ops::Range<usize> {
        let [from, to] = self.cuts;
        from.leg as usize..to.leg as usize + usize::from(to.along > 0.0)
    }

    /// The parts before and after the start of one of its legs, other than the first.
    pub fn split(self, leg: usize) -> [Self; 2] {
        let cut = Cut { leg: leg as u32, along: 0.0 };
        [
            Self { cuts: [self.cuts[0], cut], has_mouth: [self.has_mouth[0], true] },
            Self { cuts: [cut, self.cuts[1]], has_mouth: [true, self.has_mouth[1]] },
        ]
    }
}

impl Plan {
    /// Forgets the stretches and junctions.
    pub fn clear(&mut self) {
        self.stretches.clear();
        self.junctions.clear();
        self.junction_pads.clear();
        self.pads.clear();
    }

    /// The numbers of the parts that have a leg in some boxes. With no boxes, it is all of them.
    pub fn parts_in(&self, boxes: Option<&BoxIndex>) -> impl Iterator<Item = usize> {
        (0..self.stretches.len() + self.junctions.count()).filter(move |&part| {
            let mut legs = self.spans_of(part).iter().flat_map(|span| span.legs());
            boxes.is_none_or(|boxes| legs.any(|leg| boxes.meets(self.strands.leg(leg).bounds())))
        })
    }

    /// The square of a grid that a part belongs to.
    pub fn cell_of(&self, part: usize, size: f32) -> IVec2 {
        let first = self.spans_of(part)[0].cuts[0];
        if part < self.stretches.len() {
            return cell_of_leg(&self.strands, first.leg as usize, size);
        }
        let section = self.strands.leg(first.leg as usize).from;
        cell_at(section.center + section.heading * first.along, size)
    }

    /// A part's spans, in order of their legs.
    pub(super) fn spans_of(&self, part: usize) -> &[Span] {
        match part.checked_sub(self.stretches.len()) {
            Some(junction) => &self.junctions[junction],
            None => std::slice::from_ref(&self.stretches[part]),
        }
    }

    /// Each pad of a part, with its ring.
    pub(super) fn pads_of(&self, part: usize) -> impl Iterator<Item = (&Pad, &[Vec2])> {
        let pads = part.checked_sub(self.stretches.len()).map_or(&[][..], |junction| &self.junction_pads[junction]);
        pads.iter().map(|&pad| (&self.pads.list[pad as usize], &self.pads.rings[pad as usize]))
    }
}

fn cell_at(point: Vec2, size: f32) -> IVec2 {
    if size > 0.0 { (point / size + 0.5).floor().as_ivec2() } else { IVec2::ZERO }
}

fn cell_of_leg(strands: &Strands, leg: usize, size: f32) -> IVec2 {
    let leg = strands.leg(leg);
    cell_at(leg.from.center.midpoint(leg.to.center), size)
}

/// Adds a span as stretches: one for each run of its legs whose middles are in one square of a grid.
pub fn add_stretches(strands: &Strands, mut span: Span, size: f32, stretches: &mut Vec<Span>) {
    let mut cell = cell_of_leg(strands, span.legs().start, size);
    for leg in span.legs().skip(1) {
        let next = cell_of_leg(strands, leg, size);
        if std::mem::replace(&mut cell, next) != next {
            let [before, after] = span.split(leg);
            stretches.push(before);
            span = after;
        }
    }
    stretches.push(span);
}
