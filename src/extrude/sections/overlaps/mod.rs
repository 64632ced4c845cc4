//! Narrows the legs of a hairpin or a reversal until they meet, so that no top is drawn twice.
//!
//! `folds` leaves each face sound, but legs that come back within a width of each other still overlap. A place that
//! both cover goes to the one whose path is nearer, so they meet on their medial axis and each keeps its centre line.
//!
//! ```text
//!     +----------------------+
//!     | --->--------------.  |
//!     +========seam=====* |  |
//!     | ---<--------------'  |
//!     +----------------------+
//! ```
//!
//! Only cross-sections are bent and added, so the surface stays one closed tube. The claims of one pass are a strict
//! order, so whichever half has the best claim to a place keeps it. Two more passes settle the ties, as at a reversal.

mod half;
mod rivals;
mod seam;

use super::corners::{BUTTED, Corners, NARROWED};
use super::cross_section::{CrossSection, Detail};
use super::pages::CrossSections;
use crate::color::MwColor;
use crate::extrude::profile::Profile;
use crate::extrude::spine::Spine;
use crate::polyline::Simplifier;
use half::{Claim, Half, Side, Spoke, has_own_sides, move_tip};
use rivals::Rivals;
use seam::{Contest, Cut, SeamTracer, Stitch};
use std::ops::Range;

/// The most tests of a spoke against a rival in one sweep: this many, and some more for each cross-section. It keeps a
/// scribble linear.
const MOST_TESTS: usize = 1 << 20;
const MOST_TESTS_FOR_EACH: usize = 256;

/// Cross-sections that can be edited one at a time.
#[derive(Default)]
struct List {
    sections: Vec<CrossSection>,
    colors: Vec<MwColor>,
}

impl List {
    fn clear(&mut self) {
        self.sections.clear();
        self.colors.clear();
    }

    fn push(&mut self, (section, color): (CrossSection, MwColor)) {
        self.sections.push(section);
        self.colors.push(color);
    }

    /// A new cross-section some way along a half, whose spoke on that side ends at `tip`.
    fn between(&self, half: &Half, along: f64, tip: glam::DVec3, profile: &Profile) -> (CrossSection, MwColor) {
        let from = half.section;
        let mut section = self.sections[from].lerp(&self.sections[from + 1], along as f32);
        section.link = 1.0;
        move_tip(&mut section, half.side, profile, tip);
        (section, self.colors[from].lerp(self.colors[from + 1], along as f32))
    }
}

/// The stitches of one half that yields.
struct Seam {
    half: Half,
    stitches: Range<usize>,
}

/// The memory for removing overlaps.
#[derive(Default)]
pub struct OverlapTrimmer {
    list: List,
    next_list: List,
    rivals: Rivals,
    opponents: Vec<Half>,
    tracer: SeamTracer,
    stitches: Vec<Stitch>,
    seams: Vec<Seam>,
    /// What is left of each cross-section's spoke, on the side that is being cut.
    cuts: Vec<Cut>,
    simplifier: Simplifier,
    points: Vec<[f32; 3]>,
}

impl OverlapTrimmer {
    /// Whether a sweep has corners round which its top may overlap. Pipes only pass through each other.
    pub fn is_needed(corners: &Corners, profile: &Profile) -> bool {
        let [min, max] = profile.extent();
        corners.any & (NARROWED | BUTTED) != 0 && min.x < 0.0 && max.x > 0.0 && !profile.is_rounded()
    }

    /// Narrows the cross-sections round each tight corner, and adds those that the seams need.
    pub fn trim(&mut self, sections: &mut CrossSections, spine: &Spine, corners: &Corners, profile: &Profile) {
        self.list.clear();
        (0..sections.len()).for_each(|number| self.list.push((sections.get(number), sections.color(number))));
        let tight = spine.entries.clone().filter(|&entry| corners.is(entry, NARROWED | BUTTED));
        let width = profile.size().x * spine.greatest_size;
        let lap = spine.is_closed.then_some(spine.length());
        self.rivals.find_round(tight.map(|entry| spine.distances[entry]), &self.list.sections, profile, width, lap);
        if self.rivals.pairs.is_empty() {
            return;
        }

        if !spine.is_closed {
            self.align_with_ends(profile);
        }
        self.tracer.tests = 0;
        let most_tests = MOST_TESTS + MOST_TESTS_FOR_EACH * sections.len();
        for claim in [Claim::Nearer, Claim::Earlier, Claim::Later] {
            for side in [Side::Right, Side::Left] {
                self.trace_seams(side, claim, most_tests);
                if !self.seams.is_empty() {
                    self.choose_cuts(side, profile, spine.is_closed);
                    self.apply_cuts(side, profile);
                    self.rivals.find(&self.list.sections, profile);
                }
            }
        }
        sections.clear(Detail::Bent);
        self.list.sections.iter().zip(&self.list.colors).for_each(|(section, &color)| sections.push(section, color));
    }

    /// Where the path ends aslant on another leg, gives that leg a spoke along the end. Square spokes would pass
    /// through a corner of the end and out again, and could not be cut there.
    fn align_with_ends(&mut self, profile: &Profile) {
        for end in [0, 1] {
            let Rivals { halves, pairs, .. } = &self.rivals;
            let last_link = self.list.sections.len() - 2;
            let at_end = pairs.iter().filter(|pair| halves[pair[0]].section == end * last_link);
            let found = at_end.map(|pair| pair.map(|half| &halves[half])).find_map(|[ending, half]| {
                let edge = ending.spokes[end];
                let normal = half.up.cross(edge.tip - edge.foot);
                let crossing = |from: glam::DVec3, to: glam::DVec3| {
                    let along = (edge.foot - from).dot(normal) / (to - from).dot(normal);
                    (along > 0.0 && along < 1.0).then_some(along)
                };
                let [from, to] = half.spokes;
                let on_path = crossing(from.foot, to.foot)?;
                let on_edge = crossing(from.tip, to.tip)?;
                let is_facing = (edge.foot - from.foot).dot(half.spoke(on_path).tip - half.spoke(on_path).foot) > 0.0;
                let is_slanted = (on_path - on_edge).abs() * half.length > half.tolerance;
                (half.can_yield && is_facing && is_slanted)
                    .then(|| (half.section + 1, self.list.between(half, on_path, half.spoke(on_edge).tip, profile)))
            });
            if let Some((place, (section, color))) = found {
                self.list.sections.insert(place, section);
                self.list.colors.insert(place, color);
                self.rivals.find(&self.list.sections, profile);
            }
        }
    }

    /// Finds the seam of each half on one side that loses anything.
    fn trace_seams(&mut self, side: Side, claim: Claim, most_tests: usize) {
        self.seams.clear();
        self.stitches.clear();
        let halves = &self.rivals.halves;
        for pairs in self.rivals.pairs.chunk_by(|a, b| a[0] == b[0]) {
            let half = &halves[pairs[0][0]];
            if half.side != side || !half.can_yield || self.tracer.tests > most_tests {
                continue;
            }
            self.opponents.clear();
            self.opponents.extend(pairs.iter().map(|pair| halves[pair[1]]));
            let start = self.stitches.len();
            self.tracer.trace(&Contest { half, rivals: &self.opponents, claim }, &mut self.stitches);
            if self.stitches[start..].iter().any(|stitch| stitch.cut != Cut::WHOLE) {
                self.seams.push(Seam { half: *half, stitches: start..self.stitches.len() });
            }
        }
    }

    /// Cuts the spoke of each cross-section as little as the faces on either side ask. Those that share a spoke, at a
    /// crease, in a join or at a loop's seam, must go on sharing it.
    fn choose_cuts(&mut self, side: Side, profile: &Profile, is_closed: bool) {
        let sections = &self.list.sections;
        let last = sections.len() - 1;
        // What the faces after a cross-section ask of the spoke at their start or their end. Nothing, with no area.
        let wish = |section: usize, is_at_end: bool| {
            if let Ok(found) = self.seams.binary_search_by_key(&section, |seam| seam.half.section) {
                let stitches = &self.seams[found].stitches;
                return Some(self.stitches[if is_at_end { stitches.end - 1 } else { stitches.start }].cut);
            }
            let ends = [&sections[section], &sections[section + 1]];
            let is_bare = self.rivals.includes(sections, section)
                && ends[0].origin == ends[1].origin
                && Half::new(section, ends, side, profile).is_none();
            (!is_bare).then_some(Cut::WHOLE)
        };
        let longer = |a: Cut, b: Cut| if a.fraction >= b.fraction { a } else { b };

        self.cuts.clear();
        self.cuts.resize(sections.len(), Cut::WHOLE);
        for seam in &self.seams {
            for section in [seam.half.section, seam.half.section + 1] {
                let spoke = seam.half.spokes[section - seam.half.section];
                let shares = |&other: &usize| {
                    sections[other].origin == sections[section].origin
                        && Spoke::of(&sections[other], side, profile)
                            .is_some_and(|other| other.tip.distance(spoke.tip) <= seam.half.tolerance)
                };
                // A loop's last cross-section stands on its first, so there the numbers wrap.
                let count = sections.len();
                let later = (section..section + count).take_while(|&at| is_closed || at <= last).map(|at| at % count);
                let earlier = (0..count).take_while(|&back| is_closed || back <= section);
                let later = later.take_while(shares);
                let earlier = earlier.map(|back| (section + count - back) % count).take_while(shares);
                let first = earlier.clone().last().unwrap_or(section);
                let end = later.clone().last().unwrap_or(section);
                let before = first.checked_sub(1).and_then(|before| wish(before, true));
                let after = if end < last { wish(end, false) } else { None };
                let sharers = earlier.chain(later);
                if sharers.clone().all(|sharer| has_own_sides(&sections[sharer])) {
                    let cut = before.into_iter().chain(after).reduce(longer).unwrap_or(Cut::WHOLE);
                    sharers.for_each(|sharer| self.cuts[sharer] = cut);
                }
            }
        }
    }

    /// Bends the cross-sections, and adds one at each kink of a seam.
    fn apply_cuts(&mut self, side: Side, profile: &Profile) {
        self.next_list.clear();
        let mut seams = self.seams.iter().peekable();
        for (number, &cut) in self.cuts.iter().enumerate() {
            let mut section = self.list.sections[number];
            if cut != Cut::WHOLE
                && let Some(spoke) = Spoke::of(&section, side, profile)
            {
                move_tip(&mut section, side, profile, cut.tip(spoke));
            }
            self.next_list.push((section, self.list.colors[number]));

            let Some(Seam { half, stitches }) = seams.next_if(|seam| seam.half.section == number) else { continue };
            let stitches = &self.stitches[stitches.clone()];
            let start = Stitch { along: 0.0, cut };
            let end = Stitch { along: 1.0, cut: self.cuts[number + 1] };
            let all = [start].into_iter().chain(stitches.iter().copied()).chain([end]);
            self.points.clear();
            self.points.extend(all.map(|stitch| stitch.flattened(half).to_array()));
            let kept = self.simplifier.keep(&self.points, 2.0 * half.tolerance as f32);
            for &point in &kept[1..kept.len() - 1] {
                let Stitch { along, cut } = stitches[point - 1];
                self.next_list.push(self.list.between(half, along, cut.tip(half.spoke(along)), profile));
            }
        }
        std::mem::swap(&mut self.list, &mut self.next_list);
    }
}
