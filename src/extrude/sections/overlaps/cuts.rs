//! Moves the edges of the cross-sections to the seams, and adds a cross-section at each kink of a seam.

use super::half::{Half, Side, Spoke, has_own_sides, move_tip, shift_tip};
use super::list::List;
use super::seam::{Cut, Seam, SeamTracer, Stitch};
use crate::extrude::profile::Profile;
use crate::polyline::Simplifier;
use glam::{DVec3, Vec3};
use std::iter::successors;

/// A seam's height may be this many times less exact than its plan.
const HEIGHT_SLACK: f64 = 25.0;
/// A half's slope to its seam carries on for as far again, which is to the rival's path.
const LEAST_SLOPED_FRACTION: f64 = 0.5;
/// Where only heights are trimmed, cross-sections stay this part of the width apart, so each leg has a sure direction.
const LEAST_MEASURED_STEP: f64 = 1.0 / 16.0;

/// What trimming changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trimming {
    /// The edges go to the seams. This is what is drawn.
    Edges,
    /// The halves slope as those do, but keep their widths, so that an offset still measures a distance.
    Heights,
}

impl Cut {
    /// How far the slope that the lift makes would move the uncut edge.
    fn edge_lift(self) -> DVec3 {
        self.lift / self.fraction.max(LEAST_SLOPED_FRACTION)
    }

    /// How far it moves the tip of a spoke, given the way from foot to tip.
    fn shift(self, spoke: DVec3, trimming: Trimming) -> DVec3 {
        match trimming {
            Trimming::Edges => spoke * (self.fraction - 1.0) + self.lift,
            Trimming::Heights => self.edge_lift(),
        }
    }

    fn entry_lift(self) -> Option<Vec3> {
        (self != Self::WHOLE).then(|| self.edge_lift().as_vec3())
    }
}

/// A corner of one edge, between two cross-sections or on one.
#[derive(Clone, Copy)]
struct Kink {
    along: f64,
    tip: DVec3,
    /// As an entry's.
    lift: Option<Vec3>,
}

impl Kink {
    /// The place on the edge between this kink and the next.
    fn towards(self, next: Self, along: f64) -> Self {
        let t = if next.along > self.along { (along - self.along) / (next.along - self.along) } else { 1.0 };
        let lift = self.lift.unwrap_or_default().lerp(next.lift.unwrap_or_default(), t as f32);
        Self { along, tip: self.tip.lerp(next.tip, t), lift: self.lift.or(next.lift).map(|_| lift) }
    }
}

/// The memory for cutting.
#[derive(Default)]
pub struct Cutter {
    /// For each entry and side: the number of the seam after it, and what is left of its spoke.
    seams: Vec<[Option<u32>; 2]>,
    cuts: Vec<[Cut; 2]>,
    /// Those of each side of the faces that are being cut, with both ends.
    kinks: [Vec<Kink>; 2],
    simplifier: Simplifier,
    points: Vec<[f32; 3]>,
}

impl Cutter {
    /// Makes `out` the list with its seams cut.
    pub fn cut(&mut self, list: &List, tracer: &SeamTracer, profile: &Profile, trimming: Trimming, out: &mut List) {
        self.choose_cuts(list, tracer, profile);
        out.begin_copy(list);
        for (at, entry) in list.entries.iter().enumerate() {
            let mut entry = *entry;
            for side in Side::BOTH {
                let cut = self.cuts[at][side as usize];
                if cut != Cut::WHOLE
                    && let Some(spoke) = Spoke::of(&entry.section, side, profile)
                {
                    shift_tip(&mut entry.section, side, profile, cut.shift(spoke.tip - spoke.foot, trimming).as_vec3());
                    entry.lifts[side as usize] = cut.entry_lift();
                }
            }
            out.entries.push(entry);
            if self.seams[at] == [None; 2] {
                continue;
            }
            self.kinks.iter_mut().for_each(Vec::clear);
            for seam in self.seams[at].into_iter().flatten().map(|seam| &tracer.seams[seam as usize]) {
                self.find_kinks(&seam.half, &tracer.stitches[seam.stitches.clone()], trimming);
            }
            self.add_kinks(list, at, profile, out);
        }
    }

    /// Cuts the spoke of each cross-section as little as the faces on either side ask. Those that share a spoke, at a
    /// crease, in a join or at a loop's seam, must go on sharing it.
    fn choose_cuts(&mut self, list: &List, tracer: &SeamTracer, profile: &Profile) {
        self.seams.clear();
        self.seams.resize(list.entries.len(), [None; 2]);
        for (number, Seam { half, .. }) in tracer.seams.iter().enumerate() {
            self.seams[half.entry][half.side as usize] = Some(number as u32);
        }
        self.cuts.clear();
        self.cuts.resize(list.entries.len(), [Cut::WHOLE; 2]);
        let section = |at: usize| &list.entries[at].section;

        for Seam { half, .. } in &tracer.seams {
            let side = half.side;
            // What the faces after an entry ask of the spoke at their start or their end. Nothing, if they
            // have no area or only fold a butted leg shut.
            let wish = |at: usize, is_at_end: bool| {
                if let Some(seam) = self.seams[at][side as usize] {
                    let stitches = &tracer.seams[seam as usize].stitches;
                    return Some(tracer.stitches[if is_at_end { stitches.end - 1 } else { stitches.start }].cut);
                }
                let ends = [section(at), section(list.after(at)?)];
                let is_bare = ends[0].origin == ends[1].origin
                    && (!ends.into_iter().all(has_own_sides) || Half::new(at, ends, side, profile).is_none());
                (!is_bare).then_some(Cut::WHOLE)
            };
            for (at, corner) in [(half.entry, half.corners[3]), (half.entry + 1, half.corners[2])] {
                let tip = half.plan.to_space(corner);
                let shares = |&other: &usize| {
                    section(other).origin == section(at).origin
                        && Spoke::of(section(other), side, profile)
                            .is_some_and(|spoke| spoke.tip.distance(tip) <= half.tolerance)
                };
                let first = successors(Some(at), |&at| list.before(at).filter(shares)).last().unwrap_or(at);
                let last = successors(Some(at), |&at| list.after(at).filter(shares)).last().unwrap_or(at);
                let sharers = successors(Some(first), |&at| list.after(at).filter(|_| at != last));
                if sharers.clone().all(|sharer| has_own_sides(section(sharer))) {
                    let wishes =
                        list.before(first).and_then(|before| wish(before, true)).into_iter().chain(wish(last, false));
                    let cut = wishes.reduce(|a, b| if a.fraction >= b.fraction { a } else { b }).unwrap_or(Cut::WHOLE);
                    sharers.for_each(|sharer| self.cuts[sharer][side as usize] = cut);
                }
            }
        }
    }

    /// Finds the kinks of a seam, from the cut of the cross-section before it to that of the one after.
    fn find_kinks(&mut self, half: &Half, stitches: &[Stitch], trimming: Trimming) {
        let side = half.side as usize;
        let start = Stitch { along: 0.0, cut: self.cuts[half.entry][side] };
        let end = Stitch { along: 1.0, cut: self.cuts[half.entry + 1][side] };
        let kinks = &mut self.kinks[side];
        let up = half.plan.to_space(DVec3::Z);
        let origin = half.plan.to_space(half.corners[0]);
        self.points.clear();
        for &Stitch { along, cut } in [start].iter().chain(stitches).chain([&end]) {
            let spoke = half.spoke(along);
            let tip = half.plan.to_space(spoke.tip) + cut.shift(half.plan.to_space(spoke.tip - spoke.foot), trimming);
            kinks.push(Kink { along, tip, lift: cut.entry_lift() });
            // Flattening lets one tolerance suit both plan and height.
            let flattening = up * ((tip - origin).dot(up) * (1.0 - 1.0 / HEIGHT_SLACK));
            self.points.push((tip - origin - flattening).as_vec3().into());
        }

        let least_step =
            if trimming == Trimming::Heights { LEAST_MEASURED_STEP * half.width / half.length() } else { 0.0 };
        let last = kinks.len() - 1;
        let mut count = 1;
        for &kept in &self.simplifier.keep(&self.points, 2.0 * half.tolerance as f32)[1..] {
            let along = kinks[kept].along;
            if kept == last || (along - kinks[count - 1].along).min(1.0 - along) >= least_step {
                kinks[count] = kinks[kept];
                count += 1;
            } else if count > 1 && kinks[count - 1].lift.is_none() && 1.0 - along >= least_step {
                // Of the two sides of a jump, the one on the seam has the height.
                kinks[count - 1] = kinks[kept];
            }
        }
        kinks.truncate(count);
    }

    /// Adds a cross-section at each kink of either edge after an entry, in order.
    fn add_kinks(&self, list: &List, at: usize, profile: &Profile, out: &mut List) {
        let mut next = [1; 2];
        let waiting = |side: usize, next: usize| {
            let kinks = &self.kinks[side];
            if next + 1 < kinks.len() { kinks[next].along } else { f64::INFINITY }
        };
        loop {
            let kinked = usize::from(waiting(1, next[1]) < waiting(0, next[0]));
            let along = waiting(kinked, next[kinked]);
            if along.is_infinite() {
                return;
            }
            let mut entry = list.entries[at].towards(&list.entries[at + 1], along as f32);
            for side in Side::BOTH.into_iter().filter(|&side| !self.kinks[side as usize].is_empty()) {
                let kinks = &self.kinks[side as usize][next[side as usize] - 1..];
                let kink = if side as usize == kinked { kinks[1] } else { kinks[0].towards(kinks[1], along) };
                move_tip(&mut entry.section, side, profile, kink.tip);
                entry.lifts[side as usize] = kink.lift;
            }
            out.entries.push(entry);
            next[kinked] += 1;
        }
    }
}
