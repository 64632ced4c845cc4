//! A point with a size, a roll and a colour.

use crate::color::MwColor;
use crate::error;
use crate::error::Result;
use crate::polyline::is_repeat;
use crate::simd::*;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// The size of a taper's tip, so that it still has normals.
const TIP_SIZE: f32 = 1e-4;

/// A smaller factor is a tip. A larger one may be a change of unit: a metre is 9e-6 of a degree.
const LEAST_SIZE: f32 = 1e-6;
/// The greatest size, so that no product overflows.
const GREATEST_SIZE: f32 = 1e4;

/// Each lane's own number, to make eight steps along a line.
pub const LANE_NUMBERS: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// One point of a line.
#[derive(Clone, Copy, Debug)]
pub struct Knot {
    /// Where it is.
    pub point: Vec3,
    /// Multiplies the profile's width and height.
    pub size: Vec2,
    /// Radians that the profile turns, clockwise as seen from behind.
    pub roll: f32,
    /// Its colour.
    pub color: MwColor,
}

impl Knot {
    /// Requires factors for the width or the height that are in range.
    pub fn check_sizes<const N: usize>(kind: &str, sizes: &[[f32; N]]) -> Result {
        let factors = sizes.as_flattened();
        let is_in_range = |factor: &f32| (0.0..=GREATEST_SIZE).contains(factor);
        // With no early exit this loop is vectorised.
        if factors.iter().fold(true, |all, factor| all & is_in_range(factor)) {
            return Ok(());
        }
        let at = factors.iter().position(|factor| !is_in_range(factor)).unwrap_or(0);
        Err(error!(InvalidArgument, "{kind} {} holds {}, and must be from 0 to {GREATEST_SIZE}", at / N, factors[at]))
    }

    /// The size for a factor.
    #[inline(always)]
    pub fn size(factor: f32) -> f32 {
        if factor < LEAST_SIZE { TIP_SIZE } else { factor.clamp(LEAST_SIZE, GREATEST_SIZE) }
    }

    /// The knot a fraction `t` of the way to another.
    pub fn lerp(self, to: Self, t: f32) -> Self {
        Self {
            point: self.point + (to.point - self.point) * t,
            size: self.size + (to.size - self.size) * t,
            roll: self.roll + (to.roll - self.roll) * t,
            color: self.color.lerp(to.color, t),
        }
    }

    /// Whether two knots are too near for a direction between them.
    #[inline(always)]
    pub fn repeats(&self, point: Vec3) -> bool {
        is_repeat(self.point, point)
    }

    /// Takes a direction from a leg's frame (right, up) to the profile's coordinates. Its product with a point of the
    /// profile is then how far that point lies in that direction, once it is sized and rolled.
    pub fn to_profile(&self, direction: Vec2) -> Vec2 {
        if self.roll == 0.0 {
            return direction * self.size;
        }
        let (sine, cosine) = libm::sincosf(self.roll);
        Vec2::new(cosine, sine).rotate(direction) * self.size
    }
}

/// The angle that differs from `angle` by whole turns and is nearest to `near`.
pub fn nearest_winding(angle: f32, near: f32) -> f32 {
    angle + TAU * libm::roundf((near - angle) / TAU)
}

/// The sines and cosines of eight rolls, to about 3e-7, and exact at zero.
#[inline(always)]
pub fn sines_and_cosines<S: Simd>(radians: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    // Half of the reduced angle is within a quarter turn, where Taylor's series converge quickly.
    let turns = radians * (1.0 / TAU);
    let half = (turns - turns.round_ties_even()) * PI;
    let square = half * half;
    let mut sine = f32x8::splat(half.simd, 1.0);
    let mut cosine = sine;
    for term in [10.0_f32, 8.0, 6.0, 4.0, 2.0] {
        sine = 1.0 - sine * square * (1.0 / (term * (term + 1.0)));
        cosine = 1.0 - cosine * square * (1.0 / (term * (term - 1.0)));
    }
    sine *= half;
    (sine * cosine * 2.0, 1.0 - sine * sine * 2.0)
}
