//! Replaces a spine's legs with a smooth curve through its points: a centripetal Catmull-Rom spline, or Bézier curves.
//!
//! Each span is a cubic, cut into equal steps of its parameter. A chord over a step `h` strays from a curve by
//! `a h² / 8`, where `a` is the acceleration across the curve (Wang's bound). The profile's outer edge swings round
//! too, which adds its radius times the square of the rate of turn to `a`.

use super::knot::{Knot, LANE_NUMBERS, nearest_winding};
use super::legs::{Spine, vector};
use crate::error::Result;
use crate::input;
use crate::simd::*;
use crate::tolerance::LEAST_DIVISOR;
use glam::Vec3;
use safer_ffi::layout::derive_ReprC;

/// The most steps in one span.
const MOST_STEPS: f32 = 256.0;
/// The greatest rate of turn that is allowed for, in radians a span. Beyond it is a cusp, which gets a join.
const GREATEST_TURN_RATE: f32 = 16.0;
/// Where a span's bending is measured. Its very ends are left out, since a handle of no length has no direction.
const PROBES: [f32; LANES] = [0.01, 0.14, 0.29, 0.43, 0.57, 0.71, 0.86, 0.99];

/// What makes a point of a path a knot of a Bézier spline.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct MwBezierKnot {
    /// From the point to the control point before it.
    pub handle_in: [f32; 3],
    /// From the point to the control point after it.
    pub handle_out: [f32; 3],
    /// Which way the profile's top faces here, or zeros for no say.
    pub up: [f32; 3],
}

/// The memory for making curves.
#[derive(Default)]
pub struct Curve {
    given: Vec<Knot>,
    /// The control points on either side of each given knot, from that knot.
    handles: Vec<[Vec3; 2]>,
    /// The entry of the spine at which each given knot ended up.
    knot_entries: Vec<usize>,
}

impl Curve {
    /// Makes a finished spine the centripetal Catmull-Rom curve through its points. The caller then finishes it again.
    /// The edges of a profile of the given `radius` stray from their curves by at most `tolerance`.
    pub fn smooth(&mut self, spine: &mut Spine, radius: f32, tolerance: f32) -> Result {
        self.given.clear();
        self.given.extend(spine.entries.clone().map(|entry| spine.knot(entry)));
        // A span's parameter runs for the root of its length, so the velocity along it is that root too.
        let velocity = |leg: usize| {
            let root = (spine.point(leg + 1) - spine.point(leg)).length().sqrt();
            (vector(&spine.directions, leg) * root, root)
        };
        self.handles.clear();
        let mut before = velocity(if spine.is_closed { 0 } else { 1 });
        for entry in spine.entries.clone() {
            let after = if entry == spine.last() && !spine.is_closed { before } else { velocity(entry) };
            let third = (before.0 * after.1 + after.0 * before.1) / (3.0 * (before.1 + after.1));
            self.handles.push([third * -before.1, third * after.1]);
            before = after;
        }
        self.flatten(spine, radius, tolerance)
    }

    /// Makes a spine that has only been begun the Bézier spline with these knots, one for each of its points. The
    /// caller then finishes it.
    pub fn bezier(
        &mut self,
        spine: &mut Spine,
        knots: &[MwBezierKnot],
        is_closed: bool,
        radius: f32,
        tolerance: f32,
    ) -> Result {
        self.given.clear();
        self.given.extend(spine.entries.clone().map(|entry| spine.knot(entry)));
        self.handles.clear();
        self.handles.extend(knots.iter().map(|knot| [knot.handle_in.into(), knot.handle_out.into()]));
        if let (true, Some(&first), Some(last)) = (is_closed, self.given.first(), self.given.last()) {
            self.given.push(Knot { roll: nearest_winding(first.roll, last.roll), ..first });
            self.handles.push(self.handles[0]);
        }
        self.flatten(spine, radius, tolerance)
    }

    /// The entry at which each knot of the last curve ended up. A loop's first knot comes again at the end.
    pub fn knot_entries(&self) -> &[usize] {
        &self.knot_entries
    }

    /// The directions of the last curve at its start and its end, of any length.
    pub fn end_directions(&self) -> [Vec3; 2] {
        let start = self.handles.first().map_or(Vec3::ZERO, |handles| handles[1]);
        [start, self.handles.last().map_or(Vec3::ZERO, |handles| -handles[0])]
    }

    fn flatten(&mut self, spine: &mut Spine, radius: f32, tolerance: f32) -> Result {
        self.knot_entries.clear();
        let Some(&last) = self.given.last() else { return Ok(()) };
        let mut entry = 1;
        crate::dispatch!(simd => {
            for (ends, handles) in self.given.windows(2).zip(self.handles.windows(2)) {
                self.knot_entries.push(entry);
                let span = Cubic::new(simd, ends[1].point - ends[0].point, handles[0][1], handles[1][0]);
                let size = ends[0].size.max(ends[1].size).max_element();
                let steps = span.steps(radius * size, tolerance);
                input::shape_size(entry + steps)?;
                spine.resize(entry + steps);
                span.write(ends[0], ends[1], steps, spine, entry);
                entry += steps;
            }
            Result::Ok(())
        })?;
        self.knot_entries.push(entry);
        spine.resize(entry);
        spine.set_knot(entry, last);
        Ok(())
    }
}

/// One span, from its first point: `linear t + square t² + cube t³`, the same in every lane.
struct Cubic<S: Simd> {
    simd: S,
    linear: Vec3x8<S>,
    square: Vec3x8<S>,
    cube: Vec3x8<S>,
}

impl<S: Simd> Cubic<S> {
    #[inline(always)]
    fn new(simd: S, chord: Vec3, handle_out: Vec3, handle_in: Vec3) -> Self {
        let second_control = chord + handle_in;
        Self {
            simd,
            linear: VecNx8::splat(simd, handle_out * 3.0),
            square: VecNx8::splat(simd, (second_control - handle_out * 2.0) * 3.0),
            cube: VecNx8::splat(simd, chord + (handle_out - second_control) * 3.0),
        }
    }

    #[inline(always)]
    fn steps(&self, radius: f32, tolerance: f32) -> usize {
        let t = f32x8::load_array_ref(self.simd, &PROBES);
        let half_acceleration = self.square + self.cube * (t * 3.0);
        let velocity = self.linear + (self.square + half_acceleration) * t;
        let inverse_speed = 1.0 / (velocity.dot(velocity) + LEAST_DIVISOR).sqrt();
        let bend = (velocity * inverse_speed).cross(half_acceleration);
        let across = bend.dot(bend).sqrt() * 2.0;
        let turn_rate = (across * inverse_speed).min(GREATEST_TURN_RATE);
        let worst = (across + turn_rate * turn_rate * radius).reduce_max();
        ((worst / (8.0 * tolerance)).sqrt() + 1.0).min(MOST_STEPS) as usize
    }

    /// Writes the knot at the start of each step.
    #[inline(always)]
    fn write(&self, from: Knot, to: Knot, steps: usize, spine: &mut Spine, entry: usize) {
        let simd = self.simd;
        let step = 1.0 / steps as f32;
        for at in (0..steps).step_by(LANES) {
            let t = (f32x8::load_array_ref(simd, &LANE_NUMBERS) + at as f32) * step;
            let offset = (self.linear + (self.square + self.cube * t) * t) * t;
            (VecNx8::splat(simd, from.point) + offset).store(&mut spine.points, entry + at);
            let sizes = VecNx8::splat(simd, from.size) + VecNx8::splat(simd, to.size - from.size) * t;
            sizes.store(&mut spine.sizes, entry + at);
            store(t * (to.roll - from.roll) + from.roll, &mut spine.rolls, entry + at);
            spine.colors[entry + at..entry + at + LANES].fill(from.color);
        }
        if from.color != to.color {
            for at in 1..steps {
                spine.colors[entry + at] = from.color.lerp(to.color, at as f32 * step);
            }
        }
    }
}
