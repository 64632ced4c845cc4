//! The stretches and junctions of a network.

use super::pads::{Pad, Pads};
use super::section::{Leg, Section};
use super::strands::Strands;
use crate::mesh::Writer;
use crate::polygon::topology::Lists;
use glam::Vec2;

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

/// A network, seen from above.
#[derive(Default)]
pub struct Plan {
    /// The spans that overlap nothing.
    pub stretches: Vec<Span>,
    /// The spans of each junction.
    pub junctions: Lists<Span>,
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

    pub(crate) fn leg(&self, number: usize) -> Leg<'_> {
        self.strands.leg(number)
    }

    pub(crate) fn section(&self, cut: Cut) -> Section {
        let leg = cut.leg as usize;
        if cut.along > 0.0 { self.leg(leg).cut(cut.along) } else { self.strands.sections.items[leg] }
    }

    /// The cross-sections at the two ends of a span's part of one leg.
    pub(crate) fn ends(&self, span: Span, leg: usize) -> [Section; 2] {
        let [from, to] = span.cuts;
        let whole = [leg, leg + 1].map(|leg| Cut { leg: leg as u32, along: 0.0 });
        let start = self.section(if from > whole[0] { from } else { whole[0] });
        let end = if to < whole[1] { to } else { whole[1] };
        let run = if end.along > 0.0 { start.run - (self.leg(leg).from.run - end.along) } else { start.run };
        [Section { run, ..start }, self.section(end)]
    }

    /// Each pad of a junction, with its ring.
    pub(crate) fn pads_of(&self, junction: usize) -> impl Iterator<Item = (&Pad, &[Vec2])> {
        self.junction_pads[junction].iter().map(|&pad| (&self.pads.list[pad as usize], &self.pads.rings[pad as usize]))
    }

    /// The middle of a span's part of one leg.
    pub fn middle(&self, span: Span, leg: usize) -> Vec2 {
        let [from, to] = span.cuts;
        let section = self.leg(leg).from;
        let start = if from.leg as usize == leg { from.along } else { 0.0 };
        let end = if to.leg as usize == leg { to.along } else { section.run };
        section.center + section.heading * ((start + end) / 2.0)
    }

    /// Folds all that a span's faces are made from into a hash.
    pub fn hash_span(&self, span: Span, hash: u64) -> u64 {
        let legs = span.legs();
        let hash =
            self.strands.sections.items[legs.start..=legs.end].iter().fold(hash, |hash, section| section.hash(hash));
        let hash = span.has_mouth.into_iter().fold(hash, |hash, has_mouth| Writer::mix(hash, has_mouth.into()));
        Writer::mix(hash, bytemuck::cast(span.cuts.map(|cut| cut.along)))
    }

    /// The same for a junction.
    pub fn hash_junction(&self, junction: usize, hash: u64) -> u64 {
        let hash = self.junctions[junction].iter().fold(hash, |hash, &span| self.hash_span(span, hash));
        self.pads_of(junction).fold(hash, |hash, (pad, ring)| {
            let pairs = ring.iter().map(Vec2::to_array).chain(pad.hole.into_iter().flatten());
            pairs.fold(hash, |hash, pair| Writer::mix(hash, bytemuck::cast(pair)))
        })
    }
}
