//! Keeps stretches and junctions, each with a copy of all that its faces are made from.
//!
//! A kept *part* owes nothing to the plan that it came from, so parts of different plans can stand side by side.

use super::pads::Pad;
use super::parts::{Cut, Plan, Span};
use super::section::{Leg, Section};
use crate::compact_sort::Sorter;
use crate::extrude::junctions::tools::refill;
use crate::hash;
use crate::polygon::{Bounds, BoxIndex};
use glam::Vec2;
use std::ops::Range;

/// One stretch or junction. Its legs are numbered among its own cross-sections.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// Whether it is a junction. A stretch has one span, and no pads.
    pub is_junction: bool,
    /// Its spans.
    pub spans: &'a [Span],
    sections: &'a [Section],
    /// Each pad, with the number of the corners of its ring.
    pads: &'a [(Pad, u32)],
    corners: &'a [Vec2],
}

/// Where a part is in the store's lists.
#[derive(Clone)]
struct Record {
    hash: u64,
    is_junction: bool,
    spans: Range<usize>,
    sections: Range<usize>,
    pads: Range<usize>,
    corners: Range<usize>,
}

/// Some parts.
#[derive(Default)]
pub struct PartStore {
    /// The box round their legs.
    bounds: Bounds,
    records: Vec<Record>,
    /// The records' numbers in order of their hashes, which owes nothing to the order in which they came.
    order: Vec<u32>,
    spans: Vec<Span>,
    sections: Vec<Section>,
    pads: Vec<(Pad, u32)>,
    corners: Vec<Vec2>,
}

impl<'a> Part<'a> {
    pub(crate) fn leg(&self, number: usize) -> Leg<'a> {
        Leg::at(self.sections, number)
    }

    /// Each leg that it has any of.
    pub fn legs(self) -> impl Iterator<Item = Leg<'a>> {
        self.spans.iter().flat_map(|span| span.legs()).map(move |number| self.leg(number))
    }

    #[inline(never)]
    fn section(&self, cut: Cut) -> Section {
        let leg = cut.leg as usize;
        if cut.along > 0.0 { self.leg(leg).cut(cut.along) } else { self.sections[leg] }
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

    /// Each pad, with its ring.
    pub(crate) fn pads(&self) -> impl Iterator<Item = (&'a Pad, &'a [Vec2])> {
        self.pads.iter().scan(self.corners, |corners, (pad, count)| Some((pad, corners.split_off(..*count as usize)?)))
    }

    /// A hash of all that its faces are made from.
    fn hash(&self) -> u64 {
        let mut hash = self.sections.iter().fold(self.is_junction.into(), |hash, section| section.hash(hash));
        for span in self.spans {
            let mouths = u64::from(span.has_mouth[0]) << 1 | u64::from(span.has_mouth[1]);
            hash = hash::floats(
                hash::mix(hash, u64::from(span.cuts[1].leg) << 2 | mouths),
                &span.cuts.map(|cut| cut.along),
            );
        }
        for (pad, _) in self.pads {
            hash = hash::mix(hash, bytemuck::cast(pad.legs));
            hash = pad.hole.map_or(hash, |levels| hash::floats(hash, levels.as_flattened()));
        }
        hash::floats(hash, bytemuck::cast_slice(self.corners))
    }
}

/// Moves some items down to the end of those that are kept.
fn keep<T: Copy>(items: &mut [T], range: &mut Range<usize>, kept: usize) {
    items.copy_within(range.clone(), kept);
    *range = kept..kept + range.len();
}

impl PartStore {
    /// Forgets every part.
    pub fn clear(&mut self) {
        self.bounds = Bounds::EMPTY;
        self.records.clear();
        self.truncate();
    }

    /// Whether it has no part.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The parts, in the order of the last `finish`.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.order.iter().map(|&number| self.part(&self.records[number as usize]))
    }

    /// Copies one of a plan's parts.
    pub fn add(&mut self, plan: &Plan, number: usize) {
        let first_span = self.spans.len();
        let first_section = self.sections.len();
        let first_pad = self.pads.len();
        let first_corner = self.corners.len();
        let spans = plan.spans_of(number);
        for &span in spans {
            let legs = span.legs();
            let first = (self.sections.len() - first_section) as u32;
            let cuts = span.cuts.map(|cut| Cut { leg: cut.leg - legs.start as u32 + first, ..cut });
            self.spans.push(Span { cuts, ..span });
            self.sections.extend_from_slice(&plan.strands.sections.items[legs.start..=legs.end]);
            self.bounds = legs.fold(self.bounds, |bounds, leg| bounds.union(plan.strands.leg(leg).bounds()));
        }
        for (pad, ring) in plan.pads_of(number) {
            let legs = pad.legs.map(|leg| {
                let holder = spans.partition_point(|span| span.legs().end <= leg as usize);
                match spans.get(holder).filter(|span| span.cuts[0].leg <= leg) {
                    Some(span) => self.spans[first_span + holder].cuts[0].leg + (leg - span.cuts[0].leg),
                    // Rounding can leave a pad just clear of its own leg.
                    None => {
                        self.sections.extend_from_slice(&plan.strands.sections.items[leg as usize..][..2]);
                        (self.sections.len() - 2 - first_section) as u32
                    }
                }
            });
            self.pads.push((Pad { legs, ..*pad }, ring.len() as u32));
            self.corners.extend_from_slice(ring);
        }
        let record = Record {
            hash: 0,
            is_junction: number >= plan.stretches.len(),
            spans: first_span..self.spans.len(),
            sections: first_section..self.sections.len(),
            pads: first_pad..self.pads.len(),
            corners: first_corner..self.corners.len(),
        };
        self.records.push(Record { hash: self.part(&record).hash(), ..record });
    }

    /// Forgets each part that has a leg in some boxes. Returns whether there was any.
    pub fn remove(&mut self, boxes: &BoxIndex) -> bool {
        if !boxes.meets(self.bounds) {
            return false;
        }
        let count = self.records.len();
        let mut kept = 0;
        let mut before = Record { hash: 0, is_junction: false, spans: 0..0, sections: 0..0, pads: 0..0, corners: 0..0 };
        for at in 0..count {
            let mut record = self.records[at].clone();
            if self.part(&record).legs().any(|leg| boxes.meets(leg.bounds())) {
                continue;
            }
            if kept < at {
                keep(&mut self.spans, &mut record.spans, before.spans.end);
                keep(&mut self.sections, &mut record.sections, before.sections.end);
                keep(&mut self.pads, &mut record.pads, before.pads.end);
                keep(&mut self.corners, &mut record.corners, before.corners.end);
                self.records[kept] = record.clone();
            }
            before = record;
            kept += 1;
        }
        self.records.truncate(kept);
        self.truncate();
        kept < count
    }

    /// Orders the parts after a change, and returns a hash of them all.
    pub fn finish(&mut self, sorter: &mut Sorter) -> u64 {
        refill(&mut self.order, 0..self.records.len() as u32);
        sorter.sort(&mut self.order, |&number| self.records[number as usize].hash);
        self.order.iter().fold(0, |hash, &number| hash::mix(hash, self.records[number as usize].hash))
    }

    /// Drops what lies beyond the last record.
    fn truncate(&mut self) {
        let last = self.records.last();
        self.spans.truncate(last.map_or(0, |last| last.spans.end));
        self.sections.truncate(last.map_or(0, |last| last.sections.end));
        self.pads.truncate(last.map_or(0, |last| last.pads.end));
        self.corners.truncate(last.map_or(0, |last| last.corners.end));
    }

    fn part(&self, record: &Record) -> Part<'_> {
        Part {
            is_junction: record.is_junction,
            spans: &self.spans[record.spans.clone()],
            sections: &self.sections[record.sections.clone()],
            pads: &self.pads[record.pads.clone()],
            corners: &self.corners[record.corners.clone()],
        }
    }
}
