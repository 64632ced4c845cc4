//! Resolves the tight corners of a wobbly line where they stand, which spares them the sweep line.
//!
//! A pointer's trail turns a little at every pixel, on legs shorter than it is wide. On the inner side of such a turn,
//! the ends of a few sections are *buried*: nearer to some other leg than the pen's radius. They are all moved to where
//! the outline crosses itself. This is the local loop removal of offset curves.
//!
//! ```text
//!   ---o--o--o.           ---o--o--o.          o  the line
//!      |  |  | `o             \ | /  `o
//!   ---+--+-X+ /     ->   ------X----/         X  the crossing
//!          + \                   \
//! ```
//!
//! A corner stays tight unless the crossing lies on the true edge, and every quad near it comes out the right way round.

use super::pen::Pen;
use super::trace::Trace;
use crate::polygon::offset::LineSections;
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH_SQUARED;
use glam::Vec2;
use std::ops::Range;

/// No section is stretched to more than this many radii, which the mitre of a right angle just keeps within.
const LONGEST_SECTION: f32 = 1.45;
/// How far along the line, in radii, a leg may bury the end of a section: past the crossing and back again.
const WINDOW: f32 = 2.2;
/// The most sections in the window at each side. A line with more is left to the sweep, so that time stays linear.
const MOST_NEIGHBORS: usize = 64;
/// An end that is nearer than the radius by less than this share of it is not buried, only rounded.
const DEPTH: f32 = 1e-3;
/// A quad's corner may turn the wrong way by this share of the radius squared, as those with no area do by rounding.
const FLAT: f32 = 1e-4;

/// The memory for trimming.
#[derive(Default)]
pub struct Trimmer {
    /// Whether the left end of each section is buried, and the right.
    is_buried: [Vec<bool>; 2],
    /// Whether each section is part of an overlap that is left.
    is_unresolved: Vec<bool>,
    /// Whether each section has been bent, or is in a fan with one that has.
    is_trimmed: Vec<bool>,
    /// The runs of sections that lie near tight corners, each with the sections of its whole piece.
    zones: Vec<[Range<usize>; 2]>,
}

impl Trimmer {
    /// Trims what it can of an open line with round joins, and takes those corners off the list of tight ones.
    pub fn trim(&mut self, trace: &mut Trace, pen: &Pen) {
        for flags in self.is_buried.iter_mut().chain([&mut self.is_unresolved, &mut self.is_trimmed]) {
            flags.clear();
            flags.resize(trace.sections.count() + LANES, false);
        }
        self.find_zones(trace);
        crate::dispatch!(simd => {
            for number in 0..self.zones.len() {
                let [zone, piece] = self.zones[number].clone();
                self.find_buried(simd, &trace.sections, &zone, &piece, pen.outer_radius);
                for side in 0..2 {
                    self.trim_side(simd, &mut trace.sections, &zone, &piece, side, pen);
                }
                self.find_inverted(simd, &trace.sections, &zone, pen);
            }
        });

        // What is left may lie beside a corner and not on it, so the tight places are listed afresh.
        trace.tight_corners.clear();
        for [zone, _] in &self.zones {
            trace.tight_corners.extend(zone.clone().filter(|&at| self.is_unresolved[at]).map(|at| at..at + 1));
            let mut start = zone.start;
            for run in self.is_trimmed[zone.clone()].chunk_by(|a, b| a == b) {
                if run[0] {
                    trace.trimmed.push(start..start + run.len());
                }
                start += run.len();
            }
        }
    }

    fn find_zones(&mut self, trace: &Trace) {
        self.zones.clear();
        let mut corners = trace.tight_corners.iter().peekable();
        for piece in trace.pieces.iter().map(|piece| &piece.sections) {
            while let Some(corner) = corners.next_if(|corner| corner.start < piece.end) {
                let start = corner.start.saturating_sub(LANES).max(piece.start);
                let end = (corner.end + LANES).min(piece.end);
                match self.zones.last_mut() {
                    Some([zone, _]) if zone.end > start => zone.end = end,
                    _ => self.zones.push([start..end, piece.clone()]),
                }
            }
        }
    }

    #[inline(always)]
    fn find_buried<S: Simd>(
        &mut self,
        simd: S,
        sections: &LineSections,
        zone: &Range<usize>,
        piece: &Range<usize>,
        radius: f32,
    ) {
        let limit = (radius * (1.0 - DEPTH)) * (radius * (1.0 - DEPTH));
        for first in zone.clone().step_by(LANES) {
            let block = first..zone.end.min(first + LANES);
            let Some(window) = window(sections, &block, piece, radius) else {
                self.is_unresolved[block].fill(true);
                continue;
            };
            let ends = [sections.block(simd, first, -radius), sections.block(simd, first, radius)];
            let mut least = [f32x8::splat(simd, f32::INFINITY); 2];
            for at in window.start..window.end - 1 {
                let from = sections.point(at);
                let along = sections.point(at + 1) - from;
                if along != Vec2::ZERO {
                    let [from, along] = [VecNx8::splat(simd, from), VecNx8::splat(simd, along)];
                    least[0] = least[0].min(distance_squared(ends[0] - from, along));
                    least[1] = least[1].min(distance_squared(ends[1] - from, along));
                }
            }
            for (flags, least) in self.is_buried.iter_mut().zip(least) {
                let bits = least.simd_lt(limit).to_bitmask();
                (0..).zip(&mut flags[block.clone()]).for_each(|(lane, flag)| *flag = bits >> lane & 1 == 1);
            }
        }
    }

    /// Moves each run of buried ends, on the left (0) or the right (1), to its crossing.
    #[inline(always)]
    fn trim_side<S: Simd>(
        &mut self,
        simd: S,
        sections: &mut LineSections,
        zone: &Range<usize>,
        piece: &Range<usize>,
        side: usize,
        pen: &Pen,
    ) {
        let offset = [-pen.outer_radius, pen.outer_radius][side];
        let mut end = zone.start;
        while let Some(skipped) = self.is_buried[side][end..zone.end].iter().position(|&is_buried| is_buried) {
            let start = end + skipped;
            end = start + self.is_buried[side][start..zone.end].iter().take_while(|&&is_buried| is_buried).count();
            // A cap is no disc, and beyond the zone nothing is known.
            let is_inner = start > zone.start.max(piece.start + 1) && end < zone.end.min(piece.end - 2);
            match if is_inner { crossing(simd, sections, &(start..end), piece, offset, pen) } else { None } {
                Some(crossing) => {
                    let is_at = |point: Vec2| move |other: &Vec2| *other == point;
                    let earlier = (zone.start..start).rev().map(|at| sections.point(at));
                    let later = (end..zone.end).map(|at| sections.point(at));
                    let fan_start = start - earlier.take_while(is_at(sections.point(start))).count();
                    let fan_end = end + later.take_while(is_at(sections.point(end - 1))).count();
                    self.is_trimmed[fan_start..fan_end].fill(true);
                    for at in start..end {
                        sections.set_move(at, side, (crossing - sections.point(at)) / offset);
                    }
                }
                None => self.is_unresolved[start..end].fill(true),
            }
        }
    }

    /// Marks both sections of each quad that is not convex and clockwise in every band.
    #[inline(always)]
    fn find_inverted<S: Simd>(&mut self, simd: S, sections: &LineSections, zone: &Range<usize>, pen: &Pen) {
        for first in (zone.start..zone.end - 1).step_by(LANES) {
            let mut worst = f32x8::splat(simd, 0.0);
            for band in pen.levels.windows(2) {
                let [left, right] = [band[0].offset, band[1].offset];
                let start = sections.block(simd, first, left);
                let ahead = sections.block(simd, first + 1, left) - start;
                let across = sections.block(simd, first, right) - start;
                let diagonal = sections.block(simd, first + 1, right) - start;
                worst = worst.max(ahead.cross(diagonal)).max(diagonal.cross(across));
                worst = worst.max(ahead.cross(across)).max((diagonal - ahead).cross(across - ahead));
            }
            let is_inverted = worst.simd_gt(FLAT * pen.outer_radius * pen.outer_radius);
            for lane in each_lane(is_inverted.to_bitmask() & first_lanes(zone.end - 1 - first)) {
                self.is_unresolved[first + lane..first + lane + 2].fill(true);
            }
        }
    }
}

/// Where the outline that enters a run of buried ends meets the one that leaves it, if that is on the line's true edge.
#[inline(always)]
fn crossing<S: Simd>(
    simd: S,
    sections: &LineSections,
    run: &Range<usize>,
    piece: &Range<usize>,
    offset: f32,
    pen: &Pen,
) -> Option<Vec2> {
    let radius = pen.outer_radius;
    let before = sections.get(run.start - 1).at(offset);
    let after = sections.get(run.end).at(offset);
    let entering = sections.get(run.start).at(offset) - before;
    let leaving = sections.get(run.end - 1).at(offset) - after;
    let share = (after - before).perp_dot(leaving) / entering.perp_dot(leaving);
    let crossing = before + entering * share;
    let longest = LONGEST_SECTION * radius;
    // Parallel outlines give NaN, which fails here.
    if !run.clone().all(|at| sections.point(at).distance_squared(crossing) <= longest * longest) {
        return None;
    }

    let window = window(sections, run, piece, radius)?;
    let mut least = f32x8::splat(simd, f32::INFINITY);
    for first in (window.start..window.end - 1).step_by(LANES) {
        let from = sections.block(simd, first, 0.0);
        let along = sections.block(simd, first + 1, 0.0) - from;
        let is_leg = mask32x8::from_bitmask(simd, first_lanes(window.end - 1 - first));
        least = is_leg.select(least.min(distance_squared(VecNx8::splat(simd, crossing) - from, along)), least);
    }
    ((least.reduce_min().sqrt() - radius).abs() <= pen.tolerance).then_some(crossing)
}

/// The sections whose legs may bury the ends of a run, unless they are too many.
#[inline(always)]
fn window(sections: &LineSections, run: &Range<usize>, piece: &Range<usize>, radius: f32) -> Option<Range<usize>> {
    let distances = &sections.distances;
    let earlier = distances[piece.start + 1..run.start + 1].iter().rev();
    let later = distances[run.end - 1..piece.end - 1].iter();
    let is_near = |to: usize| move |distance: &&f32| (**distance - distances[to]).abs() < WINDOW * radius;
    let before = earlier.take(MOST_NEIGHBORS).take_while(is_near(run.start)).count();
    let after = later.take(MOST_NEIGHBORS).take_while(is_near(run.end - 1)).count();
    (before.max(after) < MOST_NEIGHBORS).then_some(run.start - before..run.end + after)
}

/// The squared distances of points from legs, where both are measured from the legs' starts.
#[inline(always)]
fn distance_squared<S: Simd>(point: Vec2x8<S>, leg: Vec2x8<S>) -> f32x8<S> {
    let share = point.dot(leg) * (1.0 / leg.dot(leg).max(LEAST_LENGTH_SQUARED));
    let gap = point - leg * share.max(0.0).min(1.0);
    gap.dot(gap)
}
