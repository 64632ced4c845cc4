//! Traces the line at which each half stops, because its rivals take the rest.
//!
//! Each spoke is cut back for as long as rivals cover it from the tip inwards. A sweep along the half stops at each
//! corner of a claim. Between two stops the seam is the lower envelope of a few straight bounds, and mostly just one.

use super::claim::{Claim, Cover, LEAST_OVERLAP};
use super::half::{Half, Spoke};
use super::rivals::Rivals;
use glam::DVec3;
use std::ops::Range;

/// The most that a half slopes to meet its rival. Only legs that lie almost one above the other need more.
const STEEPEST_SEAM: f64 = 4.0;
/// Stops are single-precision, so those within this part of a half are one, however long it is.
const LEAST_MARGIN: f64 = 1e-7;
/// The most tests of a spoke against a claim in one sweep: this many, and some more for each half.
const MOST_TESTS: usize = 1 << 22;
const MOST_TESTS_FOR_EACH: usize = 256;

/// What is left of a spoke.
#[derive(Clone, Copy, PartialEq)]
pub struct Cut {
    pub fraction: f64,
    /// The move of the new tip that takes it half way to the rival's height.
    pub lift: DVec3,
}

impl Cut {
    pub const WHOLE: Self = Self { fraction: 1.0, lift: DVec3::ZERO };
}

/// The cut of the spoke that is some fraction of the way along a half.
#[derive(Clone, Copy)]
pub struct Stitch {
    pub along: f64,
    pub cut: Cut,
}

/// A half that yields. Its stitches run from its start to its end, and two at one place are a jump.
pub struct Seam {
    pub half: Half,
    pub stitches: Range<usize>,
}

/// The seams of one sweep, and the memory for tracing them.
#[derive(Default)]
pub struct SeamTracer {
    /// In the order of their halves.
    pub seams: Vec<Seam>,
    pub stitches: Vec<Stitch>,
    claims: Vec<Claim>,
    /// For each corner of a claim: the bits of how far along it is, and below those, the claim's number.
    stops: Vec<u64>,
    /// The numbers of the claims that the sweep is within.
    open: Vec<usize>,
    covers: Vec<Cover>,
    tests: usize,
}

impl SeamTracer {
    /// Finds the seam of each half that loses anything.
    pub fn trace_all(&mut self, rivals: &Rivals) {
        self.seams.clear();
        self.stitches.clear();
        self.tests = 0;
        for (own, opponents) in rivals.contests() {
            self.claims.clear();
            self.stops.clear();
            for rival in opponents {
                let number = self.claims.len() as u64;
                let add_stop = |along: f32| self.stops.push(u64::from(along.to_bits()) << 32 | number);
                self.claims.extend(Claim::new(&rivals.halves, &rivals.outlines, own, rival, add_stop));
            }
            if !self.claims.is_empty() {
                self.trace(&rivals.halves[own], &rivals.halves);
            }
        }
    }

    fn trace(&mut self, half: &Half, halves: &[Half]) {
        self.stops.sort_unstable();
        self.open.clear();
        let start = self.stitches.len();
        // Stops that are nearer than this are one.
        let margin = (2.0 * half.tolerance / half.length()).clamp(LEAST_MARGIN, 0.25);
        let mut from = 0.0;
        for number in 0..self.stops.len() {
            let stop = self.stops[number];
            let along = f64::from(f32::from_bits((stop >> 32) as u32));
            if along >= 1.0 - margin {
                break;
            }
            if along > from + margin {
                self.stitch(half, halves, [from, along], margin);
                from = along;
            }
            let claim = stop as u32 as usize;
            if !self.open.contains(&claim) {
                self.open.push(claim);
            }
        }
        self.stitch(half, halves, [from, 1.0], margin);

        let is_within_budget = self.tests <= MOST_TESTS + MOST_TESTS_FOR_EACH * halves.len();
        if is_within_budget && self.stitches[start..].iter().any(|stitch| stitch.cut != Cut::WHOLE) {
            self.seams.push(Seam { half: *half, stitches: start..self.stitches.len() });
        } else {
            self.stitches.truncate(start);
        }
    }

    /// Adds the stitches of a part of the half in which no claim has a corner.
    fn stitch(&mut self, half: &Half, halves: &[Half], ends: [f64; 2], margin: f64) {
        let middle = ends[0].midpoint(ends[1]);
        self.open.retain(|&claim| f64::from(self.claims[claim].end) > middle);
        self.stitch_envelope(half, halves, ends, margin);
    }

    /// Where claims overlap each other, the seam may pass from one's edge to another's. The part is then split where
    /// those cross, or else in its middle.
    fn stitch_envelope(&mut self, half: &Half, halves: &[Half], [from, to]: [f64; 2], margin: f64) {
        self.tests += self.open.len();
        if self.tests > MOST_TESTS + MOST_TESTS_FOR_EACH * halves.len() {
            self.open.clear();
        }
        // Stops that were taken as one lie within the margin, so spokes are tested from twice that.
        let probes = [from + 2.0 * margin, to - 2.0 * margin];
        let cover = if self.open.len() < 2 || probes[0] + margin >= probes[1] {
            self.innermost_cover(half.spoke(from.midpoint(to)), half.tolerance)
        } else {
            let spokes = probes.map(|along| half.spoke(along));
            let covers = spokes.map(|spoke| self.innermost_cover(spoke, half.tolerance));
            let agree_at = |spoke: Spoke| {
                let [first, second] = covers.map(|cover| spoke.at(cover.map_or(1.0, |cover| cover.start_on(spoke))));
                first.distance(second) <= 2.0 * LEAST_OVERLAP * half.tolerance
            };
            match spokes.map(agree_at) {
                [true, true] => covers[0].or(covers[1]),
                [false, true] => covers[0],
                [true, false] => covers[1],
                [false, false] => {
                    let edges = covers.map(|cover| cover?.edge);
                    let crossing = edges[0].zip(edges[1]).map(|(first, second)| half.along_at(first.crossing(second)));
                    let split =
                        crossing.filter(|&along| probes[0] < along && along < probes[1]).unwrap_or(from.midpoint(to));
                    self.stitch_envelope(half, halves, [from, split], margin);
                    return self.stitch_envelope(half, halves, [split, to], margin);
                }
            }
        };
        for along in [from, to] {
            let cut = cover.map_or(Cut::WHOLE, |cover| cut_at(half, along, cover, &halves[cover.rival]));
            self.stitches.push(Stitch { along, cut });
        }
    }

    /// Of the covers that follow one another from a spoke's tip inwards, the last.
    fn innermost_cover(&mut self, spoke: Spoke, tolerance: f64) -> Option<Cover> {
        self.covers.clear();
        self.covers.extend(self.open.iter().filter_map(|&claim| self.claims[claim].cover(spoke)));
        if self.covers.is_empty() {
            return None;
        }
        let slack = LEAST_OVERLAP * tolerance / spoke.foot.distance(spoke.tip);
        let mut innermost = None;
        let mut fraction = 1.0;
        while let Some(&cover) = self.covers.iter().find(|cover| cover.to + slack >= fraction && cover.from < fraction)
        {
            fraction = cover.from;
            innermost = Some(cover);
        }
        innermost.filter(|_| fraction < 1.0 - slack)
    }
}

/// The cut of one spoke by the edge at which a neighbouring spoke's cover starts.
fn cut_at(half: &Half, along: f64, cover: Cover, rival: &Half) -> Cut {
    let spoke = half.spoke(along);
    let fraction = cover.start_on(spoke);
    let tip = spoke.at(fraction);
    let lift = (rival.height_at(tip.truncate()) - tip.z) / 2.0;
    if lift.abs() <= half.tolerance {
        return Cut { fraction, lift: DVec3::ZERO };
    }
    let most = STEEPEST_SEAM * tip.distance(spoke.foot);
    Cut { fraction, lift: half.plan.to_space(DVec3::Z * lift.min(most).max(-most)) }
}
