//! Some stretches of a sweep's cross-sections, copied out so that they can be edited one at a time.

use super::bends::Stretch;
use crate::color::MwColor;
use crate::extrude::sections::{CrossSection, CrossSections};
use glam::Vec3;

/// One cross-section.
#[derive(Clone, Copy)]
pub struct Entry {
    pub section: CrossSection,
    pub color: MwColor,
    /// Its number in the sweep. One that is added takes that of the one before.
    pub number: usize,
    /// On each side that ends at a seam, how far the lift there would move the uncut edge.
    pub lifts: [Option<Vec3>; 2],
}

impl Entry {
    /// A new one some way on to the next, which faces lead to.
    pub fn towards(&self, next: &Self, along: f32) -> Self {
        let section = if along < 1.0 { self.section.lerp(&next.section, along) } else { next.section };
        Self {
            section: CrossSection { link: 1.0, ..section },
            color: self.color.lerp(next.color, along),
            number: self.number,
            lifts: [None; 2],
        }
    }
}

/// The entries, in order along the path.
#[derive(Default)]
pub struct List {
    pub entries: Vec<Entry>,
    /// Whether the last entry stands on the first, at a loop's seam.
    pub is_cyclic: bool,
}

impl List {
    /// Copies the cross-sections that span some stretches, which are sorted by their starts. Those that stand at one
    /// distance are taken together or not at all.
    pub fn read(&mut self, sections: &CrossSections, stretches: &[Stretch], is_closed: bool) {
        self.entries.clear();
        let last = sections.len() - 1;
        let mut next = 0;
        for &[from, to] in stretches {
            let mut first = next;
            while first < last && sections.distance(first + 1) < from {
                first += 1;
            }
            while first > next && sections.distance(first - 1) == sections.distance(first) {
                first -= 1;
            }
            next = first;
            let mut reached = self.entries.last().map_or(f32::NEG_INFINITY, |entry| entry.section.distance);
            while next <= last && (reached <= to || sections.distance(next) == reached) {
                let section = sections.get(next);
                self.entries.push(Entry { section, color: sections.color(next), number: next, lifts: [None; 2] });
                reached = section.distance;
                next += 1;
            }
        }
        self.is_cyclic = is_closed && next > last && self.entries[0].number == 0;
    }

    /// Makes `out` a copy of the sweep, with the entries in place of those that were read.
    pub fn write(&self, sections: &CrossSections, out: &mut CrossSections) {
        out.clear(sections.detail());
        let mut next = 0;
        for entry in &self.entries {
            out.extend_from(sections, next..entry.number);
            out.push(&entry.section, entry.color);
            next = entry.number + 1;
        }
        out.extend_from(sections, next..sections.len());
    }

    /// Makes it an empty list for an edited copy of another.
    pub fn begin_copy(&mut self, of: &Self) {
        self.entries.clear();
        self.is_cyclic = of.is_cyclic;
    }

    /// The entry that comes straight after one in the sweep, if the list has it.
    pub fn after(&self, at: usize) -> Option<usize> {
        match self.entries.get(at + 1) {
            Some(next) => (next.number <= self.entries[at].number + 1).then_some(at + 1),
            None => self.is_cyclic.then_some(0),
        }
    }

    /// The entry that comes straight before one.
    pub fn before(&self, at: usize) -> Option<usize> {
        let before = at.checked_sub(1).unwrap_or(self.entries.len() - 1);
        (self.after(before) == Some(at)).then_some(before)
    }

    /// The cross-sections at the two ends of the faces after an entry, if it has any.
    pub fn faces_after(&self, at: usize) -> Option<[&CrossSection; 2]> {
        let next = &self.entries[self.after(at)?].section;
        (next.link != 0.0).then_some([&self.entries[at].section, next])
    }
}
