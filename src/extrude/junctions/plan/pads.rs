//! The shapes that a junction has beside its legs.
//!
//! Strands end square at a hub. Where two arms leave more than half a turn between them, a *wedge* fills the notch:
//!
//! ```text
//!     |     |            |     |            |     |
//!     +--o--+---         +--o--+---         |  o  +---
//!     |//|               \//|                \    |
//!     +--+------          '-+------           '---+---
//!     a wall's mitre     a road's bend      a road that narrows has a taper
//! ```

use super::section::{LEFT, RIGHT};
use super::strands::{Arm, IN_LINE_COSINE, LONGEST_MITRE, Strands};
use crate::compact_sort::{Sorter, key_of};
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::tools::refill;
use crate::polygon::offset::MwJoin;
use crate::polygon::signed_area;
use crate::polygon::topology::Lists;
use glam::{FloatExt, Vec2};
use std::f32::consts::PI;

/// The angle of one step of a kerb. Its chord strays by half a percent of the radius.
pub const ARC_STEP: f32 = PI / 16.0;
/// Arms that leave the same way, to within this sine, lie on one another and need no wedge.
const SAME_WAY_SINE: f32 = 1e-3;
/// Only so many of a hub's greatest arms get wedges among themselves.
const MOST_RANKS: usize = 8;
/// A taper is this many times as long as the step in the edge that it hides.
const TAPER_LENGTH: f32 = 4.0;

/// A shape that a junction adds to its legs, or takes from them.
#[derive(Clone, Copy)]
pub struct Pad {
    /// The legs that it carries on. The first gives it its levels and colour.
    pub legs: [u32; 2],
    /// For a slice of an opening, its sill and head at its start and at its end. Its ring is then ordered as a leg's.
    pub hole: Option<[[f32; 2]; 2]>,
}

/// Pads, and the clockwise ring of each.
#[derive(Default)]
pub struct Pads {
    pub list: Vec<Pad>,
    pub rings: Lists<Vec2>,
}

impl Pads {
    pub fn clear(&mut self) {
        self.rings.clear();
        self.list.clear();
    }

    /// Makes a pad of the points that have been added since the last one, if they have an area.
    pub fn end_pad(&mut self, legs: [usize; 2]) {
        let start = self.rings.open_start();
        let ring = &mut self.rings.items[start..];
        let area = signed_area(ring.iter().map(|point| point.as_dvec2()));
        if area > 0.0 {
            ring.reverse();
        }
        if area.abs() > 0.0 {
            self.rings.end_list();
            self.list.push(Pad { legs: legs.map(|leg| leg as u32), hole: None });
        } else {
            self.rings.items.truncate(start);
        }
    }
}

/// The memory for making wedges.
#[derive(Default)]
pub struct Wedger {
    /// The key of each arm of one hub, least for the greatest arm.
    ranks: Vec<u64>,
    arms: Vec<u32>,
    sorter: Sorter,
}

/// A key that is least for the tallest wall, and among equals for the widest.
fn rank(arm: &Arm, rules: &Rules) -> u64 {
    let top = if rules.is_road { 0.0 } else { arm.section.rims[LEFT].levels[1] };
    key_of(0, -top) << 32 | key_of(0, -arm.section.half_width)
}

impl Wedger {
    /// Adds the wedges and tapers of one hub.
    pub fn add(&mut self, strands: &Strands, hub: &[u32], rules: &Rules, pads: &mut Pads) {
        // Two great arms make their own corner, even if a lesser arm leaves from the middle of it.
        refill(&mut self.ranks, hub.iter().map(|&arm| rank(&strands.arm(arm), rules)));
        self.sorter.sort(&mut self.ranks, |&rank| rank);
        self.ranks.dedup();
        let last = self.ranks.len() - 1;
        for at in (0..last.min(MOST_RANKS)).chain([last]) {
            let is_great = |arm: &u32| rank(&strands.arm(*arm), rules) <= self.ranks[at];
            refill(&mut self.arms, hub.iter().copied().filter(is_great));
            for (place, &number) in self.arms.iter().enumerate().filter(|_| self.arms.len() > 1) {
                let arm = strands.arm(number);
                let next = strands.arm(self.arms[(place + 1) % self.arms.len()]);
                let sine = arm.heading.perp_dot(next.heading);
                let cosine = arm.heading.dot(next.heading);
                if sine < if cosine > 0.0 { -SAME_WAY_SINE } else { 0.0 } {
                    match arm.join_with(&next) {
                        MwJoin::Bevel => add_bevel(&arm, &next, pads),
                        MwJoin::Miter if !rules.is_road => add_mitre(&arm, &next, rules, pads),
                        MwJoin::Miter | MwJoin::Round => add_bend(&arm, &next, pads),
                    }
                }
                if rules.is_road && cosine < IN_LINE_COSINE {
                    add_taper(strands, &arm, &next, pads);
                }
            }
        }
        if rules.has_ground && !rules.is_road && hub.len() > 2 {
            close_hairlines(strands, hub, pads);
        }
    }
}

/// Fills the notch that rounding leaves in a straight wall, on the side where another wall leaves it. That wall covers
/// the notch in plan, but on a ground its foot may be higher, which would leave a slit under it.
fn close_hairlines(strands: &Strands, hub: &[u32], pads: &mut Pads) {
    for (place, &number) in hub.iter().enumerate() {
        let arm = strands.arm(number);
        let next_but_one = strands.arm(hub[(place + 2) % hub.len()]);
        let sine = arm.heading.perp_dot(next_but_one.heading);
        if arm.heading.dot(next_but_one.heading) < 0.0 && (-SAME_WAY_SINE..0.0).contains(&sine) {
            add_bevel(&arm, &next_but_one, pads);
        }
    }
}

fn add_mitre(arm: &Arm, next: &Arm, rules: &Rules, pads: &mut Pads) {
    let ring = &mut pads.rings.items;
    let alongs = arm.meeting(next);
    let is_next_greater = rank(next, rules) < rank(arm, rules);
    let (great, lesser) = if is_next_greater { (next, arm) } else { (arm, next) };
    ring.extend([arm.section.center, arm.corner(LEFT)]);
    // Edges of very different widths may meet in front of the hub. The corner is then a bevel.
    if alongs[0] <= 0.0 && alongs[1] <= 0.0 {
        let longest = LONGEST_MITRE * arm.section.half_width.max(next.section.half_width);
        ring.push(arm.corner(LEFT) + arm.heading * alongs[0].max(-longest));
        if alongs[0].min(alongs[1]) < -longest {
            ring.push(next.corner(RIGHT) + next.heading * alongs[1].max(-longest));
        }
    }
    ring.push(next.corner(RIGHT));
    pads.end_pad([great.leg, lesser.leg]);

    // The taller wall runs on through the corner, to the lower one's outer face.
    let [outer, inner] = if is_next_greater { [RIGHT, LEFT] } else { [LEFT, RIGHT] };
    let is_taller = great.section.rims[LEFT].levels[1] > lesser.section.rims[LEFT].levels[1];
    let run_on = |side: usize| {
        (lesser.corner(inner) - great.corner(side)).perp_dot(lesser.heading) / great.heading.perp_dot(lesser.heading)
    };
    let longest = LONGEST_MITRE * lesser.section.half_width;
    if is_taller && (-longest..0.0).contains(&run_on(outer)) && (-longest..0.0).contains(&run_on(inner)) {
        let end = |side: usize| great.corner(side) + great.heading * run_on(side);
        pads.rings.items.extend([great.corner(outer), end(outer), end(inner), great.corner(inner)]);
        pads.end_pad([great.leg, lesser.leg]);
    }
}

fn add_bevel(arm: &Arm, next: &Arm, pads: &mut Pads) {
    let [first, last] = [arm.corner(LEFT), next.corner(RIGHT)];
    pads.rings.items.extend([arm.section.center, first, first.midpoint(last), last]);
    pads.end_pad([arm.leg, next.leg]);
}

fn add_bend(arm: &Arm, next: &Arm, pads: &mut Pads) {
    let center = arm.section.center;
    let first = arm.heading.perp();
    let last = -next.heading.perp();
    let angle = libm::atan2f(first.perp_dot(last), first.dot(last));
    // The texture of a wall passes from one arm to the other at a vertex halfway round.
    let steps = (libm::ceilf(angle / ARC_STEP - ARC_STEP) as u32).next_multiple_of(2);
    pads.rings.items.extend([center, arm.corner(LEFT)]);
    for t in (1..steps).map(|step| step as f32 / steps as f32) {
        let (sine, cosine) = libm::sincosf(angle * t);
        let radius = arm.section.half_width.lerp(next.section.half_width, t);
        pads.rings.items.push(center + Vec2::new(cosine, sine).rotate(first) * radius);
    }
    pads.rings.items.push(next.corner(RIGHT));
    pads.end_pad([arm.leg, next.leg]);
}

fn add_taper(strands: &Strands, arm: &Arm, next: &Arm, pads: &mut Pads) {
    let step = arm.section.half_width - next.section.half_width;
    let (wide, narrow, side) =
        if step > 0.0 { (arm.corner(LEFT), next, RIGHT) } else { (next.corner(RIGHT), arm, LEFT) };
    if step != 0.0 {
        let length = (TAPER_LENGTH * step.abs()).min(strands.leg(narrow.leg).from.run.max(step.abs()));
        let center = narrow.section.center;
        let onward = narrow.heading * length;
        pads.rings.items.extend([center, wide, narrow.corner(side) + onward, center + onward]);
        pads.end_pad([narrow.leg; 2]);
    }
}
