//! Fits the texture of walls so that it carries on round every corner.
//!
//! Walking with the wall on the left passes one *side* of a strand after another, from corner to corner, and comes
//! back to the start. A side has the number of the arm by which it leaves its hub. Each starts where the last one
//! ended. A long side is stretched a little, to end on a whole repeat, so that an edit shifts the texture no further.

use super::section::{LEFT, RIGHT, Section};
use super::strands::{Arm, LONGEST_MITRE, Strands};
use crate::extrude::junctions::tools::refill;
use crate::polygon::offset::MwJoin;
use crate::polygon::{Bounds, BoxIndex};

/// A side of at least this many repeats is stretched to fit, and so by at most a sixteenth.
const LONG_SIDE: f32 = 8.0;

#[derive(Clone, Copy, Default)]
struct Side {
    /// The repeats from the strand's own end to the corner at which the side starts.
    lead: f32,
    /// The repeats from that corner to the next.
    length: f32,
    is_fitted: bool,
}

/// The memory for fitting.
#[derive(Default)]
pub struct TextureFitter {
    sides: Vec<Side>,
    /// For each strand, whether its texture may have shifted.
    is_shifted: Vec<bool>,
    /// For each side, whether it is marked or follows from one that is.
    is_reached: Vec<bool>,
}

fn next_side(strands: &Strands, side: u32) -> u32 {
    strands.neighbors[side as usize ^ 1][0]
}

/// How far along each of two arms the texture passes from one to the other: at the corner, or halfway round a join.
fn seam_between(arm: &Arm, next: &Arm) -> [f32; 2] {
    let meeting = arm.meeting(next);
    let half_turn_tangent = meeting[0].min(0.0) / arm.section.half_width;
    let secant_squared = 1.0 + half_turn_tangent * half_turn_tangent;
    match arm.join_with(next) {
        MwJoin::Miter => meeting,
        MwJoin::Bevel => meeting.map(|along| along / secant_squared),
        MwJoin::Round => meeting.map(|along| along / secant_squared.sqrt()),
    }
}

impl TextureFitter {
    /// Changes the rims' texture coordinates, which must be those of each strand alone.
    pub fn fit(&mut self, strands: &mut Strands, repeat_length: f32) {
        self.measure(strands, repeat_length);
        // First the runs that follow a long side, then the rings that have none.
        for is_anchored in [true, false] {
            for side in 0..self.sides.len() as u32 {
                let Side { length, is_fitted, .. } = self.sides[side as usize];
                if is_anchored && length >= LONG_SIDE {
                    self.fit_run(strands, next_side(strands, side), 1.0);
                } else if !is_anchored && !is_fitted {
                    let onward = |&at: &u32| Some(next_side(strands, at)).filter(|&next| next != side);
                    let ring = std::iter::successors(Some(side), onward);
                    let whole: f32 = ring.map(|at| self.sides[at as usize].length).sum();
                    self.fit_run(strands, side, if whole >= 1.0 { libm::roundf(whole) / whole } else { 1.0 });
                }
            }
        }
        let mut is_unsure = std::mem::take(&mut strands.is_unsure);
        self.spread(strands, &mut is_unsure);
        strands.is_unsure = is_unsure;
    }

    /// Adds the box of each leg whose texture may have shifted because of a change in some boxes, after `fit`.
    pub fn add_shifted(&mut self, strands: &Strands, changes: &BoxIndex, boxes: &mut Vec<Bounds>) {
        let mut is_shifted = std::mem::take(&mut self.is_shifted);
        let is_near = |section: &Section| changes.meets(Bounds::of([section.center]));
        refill(&mut is_shifted, strands.sections.iter().map(|all| is_near(&all[0]) || is_near(&all[all.len() - 1])));
        self.spread(strands, &mut is_shifted);
        let legs = strands.legs().filter(|&leg| is_shifted[strands.owners[leg] as usize]);
        boxes.extend(legs.map(|leg| strands.leg(leg).bounds()));
        self.is_shifted = is_shifted;
    }

    /// Marks each strand that has a side whose texture follows from that of a marked strand.
    fn spread(&mut self, strands: &Strands, is_marked: &mut [bool]) {
        refill(&mut self.is_reached, (0..self.sides.len()).map(|side| is_marked[side / 2]));
        for first in (0..self.sides.len()).filter(|side| is_marked[side / 2]) {
            let mut side = next_side(strands, first as u32) as usize;
            while !std::mem::replace(&mut self.is_reached[side], true) && self.sides[side].length < LONG_SIDE {
                side = next_side(strands, side as u32) as usize;
            }
        }
        for (is_marked, sides) in is_marked.iter_mut().zip(self.is_reached.chunks(2)) {
            *is_marked = sides[0] || sides[1];
        }
    }

    fn measure(&mut self, strands: &Strands, repeat_length: f32) {
        let count = strands.neighbors.len() as u32;
        refill(
            &mut self.sides,
            (0..count).map(|side| {
                let end = strands.arm(side | 1).section;
                Side { length: end.rims[strands.arm(side).sides[RIGHT]].u.abs(), ..Side::default() }
            }),
        );
        for number in (0..count).filter(|&arm| !strands.is_loop[arm as usize / 2]) {
            let next_number = strands.neighbors[number as usize][0];
            let [arm, next] = [number, next_number].map(|number| strands.arm(number));
            // Round a dead end, each side takes half of the cap.
            let meeting = if number == next_number { [-arm.section.half_width; 2] } else { seam_between(&arm, &next) };
            let [trail, lead] = [(meeting[0], &arm), (meeting[1], &next)].map(|(along, arm)| {
                let along = if along.is_finite() { along } else { 0.0 };
                along.clamp(-LONGEST_MITRE * arm.section.half_width, strands.leg(arm.leg).from.run) / repeat_length
            });
            self.sides[number as usize ^ 1].length -= trail;
            let side = &mut self.sides[next_number as usize];
            side.lead = lead;
            side.length -= lead;
        }
    }

    /// Fits sides, from a whole repeat up to and including the next long one.
    fn fit_run(&mut self, strands: &mut Strands, mut number: u32, scale: f32) {
        let mut start = 0.0;
        while !std::mem::replace(&mut self.sides[number as usize].is_fitted, true) {
            let Side { lead, length, .. } = self.sides[number as usize];
            let is_long = length >= LONG_SIDE;
            let scale = if is_long { (libm::roundf(start + length) - start) / length } else { scale };
            let rim = if number.is_multiple_of(2) { RIGHT } else { LEFT };
            let at_hub = strands.arm(number).section.rims[rim].u;
            let range = strands.sections.range(number as usize / 2);
            for section in &mut strands.sections.items[range] {
                let u = &mut section.rims[rim].u;
                *u = start + (*u - at_hub - lead) * scale;
            }
            if is_long {
                return;
            }
            start += length * scale;
            start -= libm::floorf(start);
            number = next_side(strands, number);
        }
    }
}
