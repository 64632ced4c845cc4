//! Finds all that overlaps in a network, and gathers it into junctions.
//!
//! Wherever a leg overlaps another, or a pad, it gets a *claim*: the part of its strand that is involved, with a
//! margin. Claims that overlap each other, in the plane or along a strand, are one junction. What is left of the strands
//! is the stretches.
//!
//! Invariant: nothing at the same level comes within `NEAR` times the resolution of a stretch, but at its mouths.

use super::chains::Chainer;
use super::holes::{OutlineCorner, Slicer};
use super::kerbs::Kerbs;
use super::pads::Wedger;
use super::parts::{Cut, Plan, Span, add_stretches};
use super::section::{Leg, SHORTEST_EDGE};
use super::strands::Strands;
use super::texture::TextureFitter;
use crate::compact_sort::{Sorter, key_of};
use crate::ensure;
use crate::error::Result;
use crate::extrude::junctions::graph::Graph;
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::tools::{DisjointSets, NONE, refill};
use crate::pair_budget::PairBudget;
use crate::polygon::topology::Lists;
use crate::polygon::{Bounds, BoxIndex};
use glam::Vec2;

/// Shapes that come within this many times their resolution count as overlapping.
const NEAR: f32 = 4.0;
/// The margin of a claim, in half widths, where all is level.
const LEVEL_MARGIN: f32 = 0.1;
/// The margin on a slope or a bank, over which a path twists to meet the others.
const SLOPING_MARGIN: f32 = 1.0;
/// A piece of road between two junctions is paved over if it is shorter than this many half widths.
const SHORTEST_ROAD: f32 = 2.0;

/// The memory for planning.
#[derive(Default)]
pub struct Planner {
    chainer: Chainer,
    pub(super) fitter: TextureFitter,
    wedger: Wedger,
    kerbs: Kerbs,
    slicer: Slicer,
    legs: BoxIndex,
    pads: BoxIndex,
    claims: Claims,
    /// The set of each pad.
    pad_sets: Vec<u32>,
    pad_order: Vec<u32>,
    /// The junction of each set's root.
    junctions: Vec<u32>,
    clipper: Clipper,
    sorter: Sorter,
}

/// Spans, each with the set of those that must be in the same junction.
#[derive(Default)]
struct Claims {
    list: Vec<(Span, u32)>,
    sets: DisjointSets,
    /// For each leg, its latest claim. Most new ones overlap it, and only widen it.
    latest: Vec<u32>,
}

/// Cuts rings to legs (Sutherland and Hodgman, 1974).
#[derive(Default)]
struct Clipper {
    ring: Vec<Vec2>,
    spare: Vec<Vec2>,
}

impl Clipper {
    /// Keeps the part of a ring within `reach` of a leg. Returns whether there is any.
    fn clip(&mut self, ring: &[Vec2], leg: Leg, reach: f32) -> bool {
        refill(&mut self.ring, ring.iter().copied());
        let corners = leg.ring();
        for at in [1, 3, 0, 2] {
            let edge = corners[(at + 1) % 4] - corners[at];
            let slack = reach * edge.length();
            let depth = |point: Vec2| (point - corners[at]).perp_dot(edge) + slack;
            let inside_count = self.ring.iter().filter(|&&point| depth(point) >= 0.0).count();
            if inside_count == 0 {
                self.ring.clear();
                return false;
            }
            if inside_count == self.ring.len() {
                continue;
            }
            let mut previous = self.ring[self.ring.len() - 1];
            let mut previous_depth = depth(previous);
            self.spare.clear();
            for &point in &self.ring {
                let depth = depth(point);
                if (depth >= 0.0) != (previous_depth >= 0.0) {
                    self.spare.push(previous + (point - previous) * (previous_depth / (previous_depth - depth)));
                }
                if depth >= 0.0 {
                    self.spare.push(point);
                }
                previous = point;
                previous_depth = depth;
            }
            std::mem::swap(&mut self.ring, &mut self.spare);
        }
        true
    }

    /// The least and greatest distances along a leg of what was kept.
    fn extent(&self, leg: Leg) -> [f32; 2] {
        let alongs = self.ring.iter().map(|&point| leg.along(point));
        alongs.fold([f32::MAX, f32::MIN], |[least, most], along| [least.min(along), most.max(along)])
    }
}

/// The nearest cut at or beyond a distance along a leg, backwards or forwards. The distance may be off the leg.
fn cut_beyond(strands: &Strands, mut leg: usize, mut along: f32, is_forward: bool) -> Cut {
    let range = strands.sections.range(strands.owners[leg] as usize);
    let run = |leg: usize| strands.sections.items[leg].run;
    while along < 0.0 && leg > range.start {
        leg -= 1;
        along += run(leg);
    }
    while along > run(leg) && leg + 2 < range.end {
        along -= run(leg);
        leg += 1;
    }
    let [first, last] = strands.leg(leg).square_zone();
    let along = if is_forward { along.max(first) } else { along.min(last) };
    match (first..=last).contains(&along) && along > 0.0 {
        true => Cut { leg: leg as u32, along },
        false => Cut { leg: leg as u32 + u32::from(is_forward), along: 0.0 },
    }
}

impl Claims {
    /// Claims part of a leg, and a margin beyond it.
    fn add(&mut self, strands: &Strands, number: usize, alongs: [f32; 2], is_level: bool, set: u32) {
        let leg = strands.leg(number);
        let margin = leg.half_width() * if is_level { LEVEL_MARGIN } else { SLOPING_MARGIN };
        let margin = margin.max(2.0 * SHORTEST_EDGE * leg.resolution());
        let [start, end] = alongs.map(|along| along.clamp(0.0, leg.from.run));
        let cuts =
            [cut_beyond(strands, number, start - margin, false), cut_beyond(strands, number, end + margin, true)];
        match self.list.get_mut(self.latest[number] as usize) {
            Some((span, other)) if span.cuts[0] <= cuts[1] && cuts[0] <= span.cuts[1] => {
                span.widen(cuts);
                self.sets.join(*other, set);
            }
            _ => {
                self.latest[number] = self.list.len() as u32;
                self.list.push((Span { cuts, has_mouth: [true; 2] }, set));
            }
        }
    }
}

impl Span {
    fn widen(&mut self, other: [Cut; 2]) {
        if other[0] < self.cuts[0] {
            self.cuts[0] = other[0];
        }
        if other[1] > self.cuts[1] {
            self.cuts[1] = other[1];
        }
    }
}

impl Planner {
    /// Replaces the plan with one of the chosen links alone, which are whole chains.
    pub(super) fn plan(
        &mut self,
        graph: &Graph,
        is_chosen: &[bool],
        rules: &Rules,
        outlines: &Lists<OutlineCorner>,
        plan: &mut Plan,
    ) -> Result {
        plan.clear();
        self.chainer.build(graph, is_chosen, rules, &mut plan.strands);
        if !rules.is_road {
            self.fitter.fit(&mut plan.strands, rules.uv_size.y);
        }
        let strands = &plan.strands;
        self.legs.build(strands.legs().map(|number| {
            let leg = strands.leg(number);
            (number as u32, leg.bounds().grown(NEAR * leg.resolution()))
        }));
        self.claims.list.clear();
        self.claims.sets.reset(0);
        refill(&mut self.claims.latest, strands.owners.iter().map(|_| NONE));

        self.claim_hubs(plan, rules);
        self.slicer.add_holes(&plan.strands, &self.legs, outlines, &mut plan.pads)?;
        let mut budget = PairBudget::for_network(plan.strands.owners.len() + plan.pads.list.len());
        let is_complete = self.claim_overlaps(plan, rules, &mut budget) && self.claim_pads(plan, rules, &mut budget);
        ensure!(is_complete, LimitExceeded, "the paths overlap each other too often. Is the width too great?");
        self.merge_claims(plan, rules);
        self.list_junctions(plan);
        Ok(())
    }

    fn claim_hubs(&mut self, plan: &mut Plan, rules: &Rules) {
        let Plan { strands, pads, .. } = plan;
        self.pad_sets.clear();
        for hub in strands.hubs.iter().filter(|hub| hub.len() > 1) {
            let set = self.claims.sets.add();
            for &number in hub {
                let arm = strands.arm(number);
                let leg = strands.leg(arm.leg);
                self.claims.add(strands, arm.leg, [leg.along(arm.section.center); 2], leg.is_level(), set);
            }
            self.wedger.add(strands, hub, rules, pads);
            self.pad_sets.resize(pads.list.len(), set);
        }
    }

    fn claim_overlaps(&mut self, plan: &mut Plan, rules: &Rules, budget: &mut PairBudget) -> bool {
        let Self { legs, claims, clipper, kerbs, .. } = self;
        let Plan { strands, pads, .. } = plan;
        kerbs.clear();
        let is_complete = legs.pairs(&mut |a, b| {
            let pair = [strands.leg(a), strands.leg(b)];
            let reach = NEAR * pair[0].resolution().max(pair[1].resolution());
            if strands.are_neighbors(a, b) || !clipper.clip(&pair[0].ring(), pair[1], reach) {
                return budget.spend(0);
            }
            let extents = pair.map(|leg| clipper.extent(leg));
            let levels = [pair[0].levels_between(extents[0]), pair[1].levels_between(extents[1])];
            if rules.unites(levels[0], levels[1]) {
                let is_level = pair[0].is_level() && pair[1].is_level() && (levels[0] == levels[1] || !rules.is_road);
                let set = claims.sets.add();
                claims.add(strands, a, extents[0], is_level, set);
                claims.add(strands, b, extents[1], is_level, set);
                if rules.is_road && rules.kerb_radius > 0.0 {
                    kerbs.find_corners(strands, [a, b], rules.kerb_radius);
                }
            }
            budget.spend(1)
        });
        if is_complete {
            kerbs.add_pads(strands, legs, rules.uv_size.y, pads);
        }
        is_complete
    }

    fn claim_pads(&mut self, plan: &Plan, rules: &Rules, budget: &mut PairBudget) -> bool {
        let Self { legs, pads, claims, clipper, pad_sets, .. } = self;
        let strands = &plan.strands;
        let source = |pad: usize| strands.leg(plan.pads.list[pad].legs[0] as usize);
        let levels = |pad: usize| source(pad).levels_between([source(pad).along(plan.pads.rings[pad][0]); 2]);
        let bounds =
            |pad: usize| Bounds::of(plan.pads.rings[pad].iter().copied()).grown(NEAR * source(pad).resolution());
        pad_sets.resize_with(plan.pads.list.len(), || claims.sets.add());
        let mut has_budget = true;
        for (pad, ring) in plan.pads.rings.iter().enumerate() {
            legs.meeting(bounds(pad), &mut |number| {
                let leg = strands.leg(number);
                let overlaps = clipper.clip(ring, leg, NEAR * leg.resolution().max(source(pad).resolution()));
                let extent = clipper.extent(leg);
                let is_own = plan.pads.list[pad].legs.contains(&(number as u32));
                if overlaps && (is_own || rules.unites(leg.levels_between(extent), levels(pad))) {
                    let is_level = plan.pads.list[pad].legs.iter().all(|&own| strands.leg(own as usize).is_level());
                    claims.add(strands, number, extent, is_level && leg.is_level(), pad_sets[pad]);
                }
                has_budget = budget.spend(overlaps.into());
            });
            if !has_budget {
                return false;
            }
        }

        // It does no harm to put two pads that are only close in one junction.
        pads.build((0..pad_sets.len()).map(|pad| (pad as u32, bounds(pad))));
        pads.pairs(&mut |a, b| {
            if rules.unites(levels(a), levels(b)) {
                claims.sets.join(pad_sets[a], pad_sets[b]);
            }
            budget.spend(0)
        })
    }

    /// Merges the claims along each strand, and makes stretches of the gaps between them.
    fn merge_claims(&mut self, plan: &mut Plan, rules: &Rules) {
        let Claims { list, sets, .. } = &mut self.claims;
        let Plan { strands, stretches, .. } = plan;
        self.sorter.sort(list, |(span, _)| key_of(span.cuts[0].leg, span.cuts[0].along));
        let is_stretch = |from: Cut, to: Cut| {
            let [start, end] = [from, to].map(|cut| &strands.sections.items[cut.leg as usize]);
            let length = (end.distance - start.distance) as f32 + (to.along - from.along);
            let shortest = if rules.is_road { SHORTEST_ROAD } else { LEVEL_MARGIN };
            from < to
                && length
                    > (shortest * start.half_width).max(SHORTEST_EDGE * strands.leg(from.leg as usize).resolution())
        };

        let mut next = 0;
        let mut kept = 0;
        for strand in 0..strands.sections.count() {
            let range = strands.sections.range(strand);
            let [start, end] = [range.start, range.end - 1].map(|leg| Cut { leg: leg as u32, along: 0.0 });
            let first = kept;
            while let Some(&(span, set)) = list.get(next).filter(|(span, _)| span.cuts[0] < end) {
                next += 1;
                match list[first..kept].last_mut() {
                    Some((last, other)) if !is_stretch(last.cuts[1], span.cuts[0]) => {
                        last.widen(span.cuts);
                        sets.join(*other, set);
                    }
                    _ => {
                        list[kept] = (span, set);
                        kept += 1;
                    }
                }
            }

            let is_loop = strands.is_loop[strand];
            let claims = &mut list[first..kept];
            if let Some(last) = claims.len().checked_sub(1) {
                let reaches_start = !is_stretch(start, claims[0].0.cuts[0]);
                let reaches_end = !is_stretch(claims[last].0.cuts[1], end);
                // A loop's seam is a mouth, unless a junction has both sides of it.
                let holds_seam = is_loop && reaches_start && reaches_end;
                if holds_seam {
                    sets.join(claims[0].1, claims[last].1);
                }
                if reaches_start {
                    claims[0].0.cuts[0] = start;
                    claims[0].0.has_mouth[0] = is_loop && !holds_seam;
                }
                if reaches_end {
                    claims[last].0.cuts[1] = end;
                    claims[last].0.has_mouth[1] = is_loop && !holds_seam;
                }
            }
            let mut from = start;
            for cuts in claims.iter().map(|(span, _)| span.cuts).chain([[end; 2]]) {
                if from < cuts[0] {
                    let has_mouth = [is_loop || from != start, is_loop || cuts[0] != end];
                    add_stretches(strands, Span { cuts: [from, cuts[0]], has_mouth }, rules.cell_size, stretches);
                }
                from = cuts[1];
            }
        }
        list.truncate(kept);
    }

    /// Numbers the junctions in the order of their first spans, and lists the spans and pads of each.
    fn list_junctions(&mut self, plan: &mut Plan) {
        let Self { claims: Claims { list, sets, .. }, junctions, pad_sets, pad_order, sorter, .. } = self;
        refill(junctions, (0..sets.count()).map(|_| NONE));
        let mut count = 0;
        for (_, set) in list.iter_mut() {
            let junction = &mut junctions[sets.root(*set) as usize];
            if *junction == NONE {
                *junction = count;
                count += 1;
            }
            *set = *junction;
        }
        pad_sets.iter_mut().for_each(|set| *set = junctions[sets.root(*set) as usize]);
        sorter.sort(list, |&(_, junction)| junction.into());
        refill(pad_order, 0..pad_sets.len() as u32);
        sorter.sort(pad_order, |&pad| pad_sets[pad as usize].into());

        let mut waiting = pad_order.iter().copied().peekable();
        for spans in list.chunk_by(|a, b| a.1 == b.1) {
            plan.junctions.items.extend(spans.iter().map(|&(span, _)| span));
            plan.junctions.end_list();
            while let Some(pad) = waiting.next_if(|&pad| pad_sets[pad as usize] == spans[0].1) {
                plan.junction_pads.items.push(pad);
            }
            plan.junction_pads.end_list();
        }
    }
}
