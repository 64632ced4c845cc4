//! Traces the line at which one half stops, because its rivals take the rest.
//!
//! Each spoke is cut back for as long as rivals cover it from the tip inwards. So only what another half covers is ever
//! dropped, and no gap can open. The line is straight between a few kinks and jumps, which bisection finds.

use super::half::{Claim, Cover, Half, Spoke};
use crate::compact_sort;
use crate::polyline::nearest_on_segment;
use glam::{DVec3, Vec3};

/// A seam's height may be this many times less exact than its plan.
const HEIGHT_SLACK: f64 = 25.0;
/// A spoke is not cut by fewer tolerances than this, so that a seam is not cut again.
const LEAST_CUT: f64 = 4.0;
/// The most that a half slopes to meet its rival.
const STEEPEST_SEAM: f64 = 0.35;

/// What is left of a spoke.
#[derive(Clone, Copy, PartialEq)]
pub struct Cut {
    pub fraction: f64,
    /// The move of the new tip that takes it half way to the rival's height.
    pub lift: DVec3,
}

impl Cut {
    pub const WHOLE: Self = Self { fraction: 1.0, lift: DVec3::ZERO };

    pub fn tip(self, spoke: Spoke) -> DVec3 {
        spoke.at(self.fraction) + self.lift
    }
}

/// The cut of the spoke that is some fraction of the way along a half.
#[derive(Clone, Copy)]
pub struct Stitch {
    pub along: f64,
    pub cut: Cut,
}

impl Stitch {
    /// Its tip from the half's start, flattened so that one tolerance suits both plan and height.
    pub fn flattened(self, half: &Half) -> Vec3 {
        let from_start = half.spoke(self.along).at(self.cut.fraction) - half.spokes[0].foot;
        (from_start.reject_from_normalized(half.up) + self.cut.lift / HEIGHT_SLACK).as_vec3()
    }
}

/// One half against its rivals.
pub struct Contest<'a> {
    pub half: &'a Half,
    pub rivals: &'a [Half],
    pub claim: Claim,
}

/// The memory for tracing.
#[derive(Default)]
pub struct SeamTracer {
    covers: Vec<Cover>,
    seeds: Vec<f64>,
    /// The rivals that spokes have been tested against, which the caller bounds.
    pub tests: usize,
}

impl SeamTracer {
    /// Appends stitches from just after the half's start to just before its end.
    pub fn trace(&mut self, contest: &Contest, stitches: &mut Vec<Stitch>) {
        let half = contest.half;
        // The spokes at the very ends run along the neighbours' edges.
        let margin = (2.0 * half.tolerance / half.length).min(0.25);
        let corners = contest.rivals.iter().flat_map(Half::corners);
        let abreast = corners.map(|corner| (corner - half.spokes[0].foot).dot(half.forward) / half.length);
        self.seeds.clear();
        self.seeds.extend(abreast.filter(|along| (margin..1.0 - margin).contains(along)));
        self.seeds.push(1.0 - margin);
        compact_sort::unstable_by(&mut self.seeds, f64::total_cmp);
        self.seeds.dedup();

        let mut from = self.stitch(contest, margin);
        stitches.push(from);
        for seed in 0..self.seeds.len() {
            let to = self.stitch(contest, self.seeds[seed]);
            self.bisect(contest, [from, to], margin / 2.0, stitches);
            stitches.push(to);
            from = to;
        }
    }

    /// Appends the stitches that are needed between two, down to a least step along.
    fn bisect(&mut self, contest: &Contest, [from, to]: [Stitch; 2], least_step: f64, stitches: &mut Vec<Stitch>) {
        if to.along - from.along <= least_step {
            return;
        }
        let middle = self.stitch(contest, from.along.midpoint(to.along));
        let [start, point, end] = [from, middle, to].map(|stitch| stitch.flattened(contest.half));
        if f64::from(nearest_on_segment(start, end, point).distance(point)) > contest.half.tolerance {
            self.bisect(contest, [from, middle], least_step, stitches);
            stitches.push(middle);
            self.bisect(contest, [middle, to], least_step, stitches);
        }
    }

    fn stitch(&mut self, &Contest { half, rivals, claim }: &Contest, along: f64) -> Stitch {
        let spoke = half.spoke(along);
        self.tests += rivals.len();
        self.covers.clear();
        rivals.iter().for_each(|rival| half.add_covers(spoke, rival, claim, &mut self.covers));
        compact_sort::unstable_by(&mut self.covers, |a, b| b.to.total_cmp(&a.to).then(a.from.total_cmp(&b.from)));

        let length = spoke.foot.distance(spoke.tip);
        let least_cut = LEAST_CUT * half.tolerance / length;
        let mut fraction = 1.0;
        let mut rise = 0.0;
        for cover in &self.covers {
            if cover.to + least_cut >= fraction && cover.from < fraction {
                fraction = cover.from;
                rise = cover.rise;
            }
        }
        if fraction >= 1.0 - least_cut {
            return Stitch { along, cut: Cut::WHOLE };
        }
        // The lift dies away both where nothing is left of the half, and where the legs part.
        let most = STEEPEST_SEAM * length * fraction.min(1.0 - fraction);
        let lift = if claim == Claim::Nearer { (rise / 2.0).min(most).max(-most) } else { 0.0 };
        Stitch { along, cut: Cut { fraction, lift: half.up * lift } }
    }
}
