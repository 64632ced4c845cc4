//! Slices a mesh across, so that its long faces can bend.

use super::path::MeasuredPath;
use crate::color::MwColor;
use crate::compact_sort;
use crate::polyline::Simplifier;
use glam::{Vec2, Vec3};

/// A bent mesh keeps within this part of its own width or height of the path's surface.
const TOLERANCE: f32 = 1.0 / 100.0;
/// A stretch that rolls is looked at in steps of this many radians, which is 3 degrees, but in at most so many.
const ROLL_STEP: f32 = 0.05;
const MOST_ROLL_STEPS: f32 = 256.0;

/// The whole number of steps in which to follow a stretch that rolls by so many radians.
pub fn roll_steps(roll: f32) -> f32 {
    libm::ceilf(roll.abs() / ROLL_STEP).min(MOST_ROLL_STEPS)
}

/// All that a vertex of the caller's mesh has.
#[derive(Clone, Copy)]
pub struct SourceVertex {
    /// To the right and upwards.
    pub offset: Vec2,
    /// How far along the mesh it is, from 0 to 1.
    pub along: f32,
    pub normal: Vec3,
    pub tangent: Vec3,
    pub handedness: f32,
    pub uv: Vec2,
    pub color: MwColor,
}

impl SourceVertex {
    /// The vertex at which a slice crosses the edge to another. It is the same from either end, so no crack opens.
    pub fn towards(self, other: Self, along: f32) -> Self {
        let [from, to] = if self.along < other.along { [self, other] } else { [other, self] };
        let t = (along - from.along) / (to.along - from.along);
        Self {
            offset: from.offset + (to.offset - from.offset) * t,
            along,
            normal: from.normal.lerp(to.normal, t),
            tangent: from.tangent.lerp(to.tangent, t),
            handedness: from.handedness,
            uv: from.uv.lerp(to.uv, t),
            color: from.color.lerp(to.color, t),
        }
    }
}

/// The memory for choosing slices.
#[derive(Default)]
pub struct Slicer {
    distances: Vec<f32>,
    track: Vec<[f32; 3]>,
    simplifier: Simplifier,
    slices: Vec<f32>,
}

impl Slicer {
    /// Where to slice a copy that lies between two distances, as rising fractions of its length. `extent` has the
    /// least and greatest offsets of its vertices. A slice is made wherever an edge of that box would leave its track.
    pub fn choose(&mut self, path: &MeasuredPath, [start, end]: [f32; 2], [min, max]: [Vec2; 2]) -> &[f32] {
        self.distances.clear();
        self.distances.push(start);
        for next in path.leg_starts_between(start, end).iter().copied().chain([end]) {
            let previous = self.distances[self.distances.len() - 1];
            let roll = |distance, is_arriving| path.cross_section(distance, is_arriving).map_or(0.0, |at| at.roll);
            let steps = roll_steps(roll(next, true) - roll(previous, false));
            self.distances.extend((1..steps as usize).map(|step| previous + (next - previous) * (step as f32 / steps)));
            self.distances.push(next);
        }

        self.slices.clear();
        for corner in [min, min.with_x(max.x), max, max.with_x(min.x)] {
            let sections = self.distances.iter().filter_map(|&distance| path.cross_section(distance, false));
            self.track.clear();
            self.track.extend(sections.map(|at| (at.origin + at.displacement(at.rolled(corner))).to_array()));
            let kept = self.simplifier.keep(&self.track, (max - min).max_element() * TOLERANCE);
            let fractions = kept.iter().map(|&place| (self.distances[place] - start) / (end - start));
            self.slices.extend(fractions.filter(|&fraction| fraction > 0.0 && fraction < 1.0));
        }
        compact_sort::unstable_by(&mut self.slices, f32::total_cmp);
        self.slices.dedup();
        &self.slices
    }
}

/// Cuts a triangle at each slice that crosses it, and visits the triangles of the pieces. `numbers` are those of its
/// corners, and `add` numbers each new vertex.
pub fn slice_triangle<T>(
    corners: [SourceVertex; 3],
    numbers: [u32; 3],
    slices: &[f32],
    output: &mut T,
    add: impl Fn(&mut T, SourceVertex) -> u32,
    visit: impl Fn(&mut T, [u32; 3]),
) {
    let [a, b, c] = corners.map(|corner| corner.along);
    let slices = &slices[slices.partition_point(|&slice| slice <= a.min(b).min(c))..];
    let slices = &slices[..slices.partition_point(|&slice| slice < a.max(b).max(c))];

    // Each piece is the triangle clipped to a slab, as by Sutherland and Hodgman. It has at most five corners.
    let mut low = f32::NEG_INFINITY;
    let mut low_crossings = [None; 3];
    for high in slices.iter().copied().chain([f32::INFINITY]) {
        let mut piece = [0; 5];
        let mut count = 0;
        for edge in 0..3 {
            let [from, to] = [corners[edge], corners[(edge + 1) % 3]];
            let is_crossed = from.along.min(to.along) < high && high < from.along.max(to.along);
            let high_crossing = is_crossed.then(|| add(output, from.towards(to, high)));
            let low_crossing = std::mem::replace(&mut low_crossings[edge], high_crossing);
            let corner = (low..=high).contains(&from.along).then_some(numbers[edge]);
            let in_order = match from.along < to.along {
                true => [corner, low_crossing, high_crossing],
                false => [corner, high_crossing, low_crossing],
            };
            for number in in_order.into_iter().flatten() {
                piece[count] = number;
                count += 1;
            }
        }
        (2..count).for_each(|last| visit(output, [piece[0], piece[last - 1], piece[last]]));
        low = high;
    }
}
