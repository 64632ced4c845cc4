//! Finds the stretches of a line that overlap other parts of it.
//!
//! Quad `i` lies between sections `i` and `i + 1`. An opaque line hides its own crossings, so only the quads around
//! tight corners are tangled. A translucent one is searched for every pair of quads that overlap.

use super::pen::Pen;
use super::trace::Trace;
use crate::polygon::Bounds;
use crate::polygon::box_tree::{BoxTree, PairSearch};
use crate::polygon::offset::LineSections;
use glam::Vec2;
use std::ops::Range;

/// How far along the line, in radii, a tight corner can meet it again: once round the circle that the pen fills.
const TIGHT_REACH: f32 = std::f32::consts::TAU;
/// A stretch that turns less than this in all, which is just under a right angle, cannot come back to itself.
const SAFE_TURNING: f64 = 1.4;
/// What a tight corner or a gap adds to the turning, so that no stretch across one is safe.
const LEAP: f64 = 2.0 * SAFE_TURNING;
/// Quads that overlap by less than this share of the radius only touch, as neighbours do.
const TOUCH: f32 = 1e-3;
/// The quads whose boxes are one leaf of the tree.
const LEAF: usize = 4;
/// The most pairs of leaves that are compared, for each leaf. Past that, merging the whole line is quicker.
const MOST_PAIRS_PER_LEAF: usize = 256;

/// A run of sections, of which the quads are all tangled or all clear. Neighbouring stretches share a section.
pub struct Stretch {
    pub sections: Range<usize>,
    /// Whether its first section, and its last, is the transparent rim of a cap.
    pub fades: [bool; 2],
    pub is_tangled: bool,
}

/// The stretches of a line, and the memory for finding them.
#[derive(Default)]
pub struct Tangles {
    pub stretches: Vec<Stretch>,
    quads: Quads,
    tree: BoxTree,
}

impl Tangles {
    /// Divides a line into stretches. If `is_global`, it looks for overlaps between any two quads, and with `triangles`.
    pub fn find(&mut self, trace: &Trace, pen: &Pen, is_global: bool, triangles: impl Iterator<Item = [Vec2; 3]>) {
        self.stretches.clear();
        if !is_global && trace.tight_corners.is_empty() {
            let whole = |sections: &Range<usize>, fades| Stretch {
                sections: sections.clone(),
                fades: [fades; 2],
                is_tangled: false,
            };
            return self.stretches.extend(trace.pieces.iter().map(|piece| whole(&piece.sections, piece.fades)));
        }
        self.quads.is_tangled.clear();
        self.quads.is_tangled.resize(trace.sections.count(), false);
        self.mark_tight_corners(trace, if is_global { 0.0 } else { TIGHT_REACH * pen.outer_radius });
        if is_global && trace.sections.count() > 0 {
            self.quads.measure(trace, pen.outer_radius);
            let ends = &self.quads.ends;
            let leaves = (0..ends.len()).step_by(LEAF).map(|first| &ends[first..ends.len().min(first + LEAF + 1)]);
            self.tree.build(leaves.map(|leaf| Bounds::of(leaf.as_flattened().iter().copied())));
            self.quads.pairs_left = ends.len().div_ceil(LEAF).saturating_mul(MOST_PAIRS_PER_LEAF);
            self.tree.search_pairs(&mut self.quads);
            if self.quads.pairs_left == 0 {
                self.quads.is_tangled.fill(true);
            }
            triangles.for_each(|triangle| self.quads.mark_under(triangle));
        }
        self.widen(trace);
        if is_global {
            self.cross_bends(trace);
            self.widen(trace);
        }
        for piece in &trace.pieces {
            let quads = piece.sections.start..piece.sections.end - 1;
            let mut start = quads.start;
            for run in self.quads.is_tangled[quads.clone()].chunk_by(|a, b| a == b) {
                let end = start + run.len();
                let fades = [start == quads.start, end == quads.end].map(|is_at_end| is_at_end && piece.fades);
                self.stretches.push(Stretch { sections: start..end + 1, fades, is_tangled: run[0] });
                start = end;
            }
        }
    }

    /// Marks all of each fan, and of each trimmed run, of which any is marked.
    fn widen(&mut self, trace: &Trace) {
        for Range { start, end } in trace.pieces.iter().map(|piece| piece.sections.clone()) {
            widen_to_whole_fans(&trace.sections, start, &mut self.quads.is_tangled[start..end - 1]);
        }
        for run in &trace.trimmed {
            let quads = &mut self.quads.is_tangled[run.start.saturating_sub(1)..run.end];
            let is_tangled = quads.contains(&true);
            quads.fill(is_tangled);
        }
    }

    /// Marks the quad beyond each bent section at which a tangle ends. The search took that section to be straight, so
    /// what it found in one quad may truly lie in the other.
    fn cross_bends(&mut self, trace: &Trace) {
        let is_tangled = &mut self.quads.is_tangled;
        for piece in &trace.pieces {
            let mut was_tangled = is_tangled[piece.sections.start];
            for section in piece.sections.start + 1..piece.sections.end - 1 {
                if std::mem::replace(&mut was_tangled, is_tangled[section]) != is_tangled[section] {
                    let [left, right] = trace.sections.get(section).moves;
                    if left != right {
                        is_tangled[section - 1..=section].fill(true);
                    }
                }
            }
        }
    }

    /// Marks each tight corner, the quad at either side, and those that start within `reach` along the line.
    fn mark_tight_corners(&mut self, trace: &Trace, reach: f32) {
        let distances = &trace.sections.distances[..trace.sections.count()];
        let is_tangled = &mut self.quads.is_tangled;
        let mut marked_to = 0;
        for corner in &trace.tight_corners {
            let distance = distances[corner.start];
            let mut start = corner.start.saturating_sub(1);
            while start > marked_to && distance - distances[start] < reach {
                start -= 1;
            }
            let mut end = corner.end.max(marked_to);
            while end < distances.len() && distances[end] - distance < reach {
                end += 1;
            }
            is_tangled[start.max(marked_to)..end].fill(true);
            marked_to = end;
        }
        // A loop's first corner also ends its last quad.
        if trace.tight_corners.first().is_some_and(|corner| corner.start == 0) {
            let from_end = distances.iter().rev().take_while(|&&distance| trace.length - distance <= reach).count();
            is_tangled[distances.len().saturating_sub(from_end + 1)..].fill(true);
        }
    }
}

/// Marks all of a join or a cap if any of it is marked, since only a section on a leg is straight enough to cut along.
/// The faded quad of a flat cap goes with its neighbour for the same reason.
fn widen_to_whole_fans(sections: &LineSections, first: usize, is_tangled: &mut [bool]) {
    let mut quad = 0;
    while let Some(skipped) = is_tangled[quad..].iter().position(|&is_tangled| is_tangled) {
        quad += skipped;
        let point = |quad: usize| sections.get(first + quad).point;
        let center = point(quad);
        let start = (0..quad).rev().take_while(|&other| point(other) == center).last().unwrap_or(quad);
        let end = (quad..is_tangled.len()).take_while(|&other| point(other + 1) == center).count() + quad;
        if end > quad {
            is_tangled[start..end].fill(true);
        }
        quad = end.max(quad + 1);
    }
    let last = is_tangled.len() - 1;
    if last > 0 {
        is_tangled[1] |= is_tangled[0];
        is_tangled[last - 1] |= is_tangled[last];
    }
}

/// The outermost quads of a line.
#[derive(Default)]
struct Quads {
    /// The left and the right end of each section.
    ends: Vec<[Vec2; 2]>,
    /// How much the line has turned, either way, up to each section. It leaps at tight corners and between pieces.
    turning: Vec<f64>,
    /// False between the last section of one piece and the first of the next.
    exists: Vec<bool>,
    is_tangled: Vec<bool>,
    touch: f32,
    pairs_left: usize,
}

impl Quads {
    fn measure(&mut self, trace: &Trace, radius: f32) {
        self.touch = TOUCH * radius;
        self.ends.clear();
        self.ends.extend(trace.sections.iter().map(|section| [section.at(-radius), section.at(radius)]));
        self.exists.clear();
        self.exists.resize(self.ends.len(), true);
        self.turning.clear();
        let mut turning = 0.0;
        for piece in &trace.pieces {
            self.exists[piece.sections.end - 1] = false;
            turning += LEAP;
            let mut previous = None;
            for at in piece.sections.clone() {
                // The chord between unit vectors stands for their angle. The tip of a round cap has no direction.
                let across = (self.ends[at][1] - self.ends[at][0]).try_normalize().or(previous);
                turning += across.zip(previous).map_or(0.0, |(a, b): (Vec2, Vec2)| f64::from(a.distance(b)));
                turning += if self.is_tangled[at] { LEAP } else { 0.0 };
                self.turning.push(turning);
                previous = across;
            }
        }
    }

    /// The corners of a quad, clockwise.
    fn corners(&self, quad: usize) -> [Vec2; 4] {
        let [[left, right], [next_left, next_right]] = [self.ends[quad], self.ends[quad + 1]];
        [left, next_left, next_right, right]
    }

    fn mark_under(&mut self, triangle: [Vec2; 3]) {
        let bounds = Bounds::of(triangle);
        for quad in 0..self.ends.len() {
            if self.exists[quad] && bounds.meets(Bounds::of(self.corners(quad))) {
                self.is_tangled[quad] |= overlap(&self.corners(quad), &triangle, self.touch);
            }
        }
    }

    fn of_leaves(&self, leaves: Range<usize>) -> Range<usize> {
        leaves.start * LEAF..(leaves.end * LEAF).min(self.ends.len())
    }

    /// Whether the line runs straight enough from the start of one quad to the end of another to stay clear of itself.
    fn is_straightish(&self, first_quad: usize, last_quad: usize) -> bool {
        self.turning[(last_quad + 1).min(self.turning.len() - 1)] - self.turning[first_quad] < SAFE_TURNING
    }
}

impl PairSearch for Quads {
    #[inline]
    fn can_skip(&self, earlier: Range<usize>, later: Range<usize>) -> bool {
        if self.pairs_left == 0 {
            return true;
        }
        let [earlier, later] = [earlier, later].map(|leaves| self.of_leaves(leaves));
        // Without this, a scribble in which everything overlaps would take quadratic time.
        let is_settled = |mut quads: Range<usize>| quads.all(|quad| self.is_tangled[quad] || !self.exists[quad]);
        self.is_straightish(earlier.start, later.end - 1) || is_settled(earlier) && is_settled(later)
    }

    fn visit(&mut self, earlier: usize, later: usize) {
        self.pairs_left -= 1;
        for first in self.of_leaves(earlier..earlier + 1) {
            if !self.exists[first] {
                continue;
            }
            let corners = self.corners(first);
            let bounds = Bounds::of(corners);
            // A quad shares a side with the next, and never overlaps it but at a tight corner.
            for second in self.of_leaves(later..later + 1).filter(|&second| second > first + 1) {
                let is_known = self.is_tangled[first] && self.is_tangled[second];
                if !self.exists[second] || is_known || self.is_straightish(first, second) {
                    continue;
                }
                let other = self.corners(second);
                if bounds.meets(Bounds::of(other)) && overlap(&corners, &other, self.touch) {
                    self.is_tangled[first] = true;
                    self.is_tangled[second] = true;
                }
            }
        }
    }
}

/// Whether two clockwise polygons may overlap by more than `touch`: the separating axis test.
fn overlap(a: &[Vec2], b: &[Vec2], touch: f32) -> bool {
    let has_separating_side = |polygon: &[Vec2], other: &[Vec2]| {
        polygon.iter().zip(polygon.iter().cycle().skip(1)).any(|(&from, &to)| {
            let outwards = |corner: &Vec2| (to - from).perp_dot(corner - from);
            // The quad of a tight corner is not convex, so its own corners may lie outside one of its sides.
            let own_reach = polygon.iter().map(outwards).fold(0.0, f32::max) - touch * from.distance(to);
            from != to && other.iter().all(|corner| outwards(corner) >= own_reach)
        })
    };
    !has_separating_side(a, b) && !has_separating_side(b, a)
}
