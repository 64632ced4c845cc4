//! Seeds spread through a shape. Each depends only on its number, so any range of them can be made alone.
//!
//! Areas and volumes use additive recurrences, in which each coordinate goes up by a fixed irrational step and wraps.
//! With the powers of the generalised golden ratio as steps, any number of points is spread evenly.

use super::grid::Field;
use super::style::MwSeeding;
use crate::error::Result;
use crate::input;
use glam::{Mat3, Vec3};
use safer_ffi::layout::derive_ReprC;

/// 1/g and 1/g^2, where g^3 = g + 1.
const AREA_STEPS: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];
/// 1/g, 1/g^2 and 1/g^3, where g^4 = g + 1.
const VOLUME_STEPS: [f64; 3] = [0.819_172_513_396_164_4, 0.671_043_606_703_789_2, 0.549_700_477_901_970_2];

/// A box, which may be turned, that a shape of seeds fills.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwSeedFrame {
    /// The middle.
    pub center: [f32; 3],
    /// The whole of its edge along its own x.
    pub x: [f32; 3],
    /// The same along y.
    pub y: [f32; 3],
    /// The same along z.
    pub z: [f32; 3],
}

impl MwSeedFrame {
    /// The field's own box. A 2D field's plane is the frame's x and y.
    pub(super) fn filling(field: &Field) -> Self {
        let [min, max] = field.bounds();
        let mut edges = Mat3::from_diagonal(max - min).to_cols_array_2d();
        if let Some(axis) = field.flat_axis() {
            edges[axis..].rotate_left(1);
        }
        let [x, y, z] = edges;
        Self { center: min.midpoint(max).into(), x, y, z }
    }

    pub(super) fn check(&self) -> Result {
        input::elements("the seed frame's vector", &[self.center, self.x, self.y, self.z])
    }

    /// One of the `count` seeds of a shape.
    pub(super) fn seed(&self, shape: MwSeeding, number: usize, count: usize) -> [f32; 3] {
        let spread = |step: f64| ((0.5 + step * number as f64).fract() - 0.5) as f32;
        let local = match shape {
            MwSeeding::Line if count < 2 => Vec3::ZERO,
            MwSeeding::Line => Vec3::X * (number as f32 / (count - 1) as f32 - 0.5),
            MwSeeding::Plane => Vec3::new(spread(AREA_STEPS[0]), spread(AREA_STEPS[1]), 0.0),
            MwSeeding::Sphere => cube_to_ball(VOLUME_STEPS.map(spread)),
            MwSeeding::Box | MwSeeding::Even | MwSeeding::Points => VOLUME_STEPS.map(spread).into(),
        };
        (Vec3::from(self.center) + Mat3::from_cols_array_2d(&[self.x, self.y, self.z]) * local).into()
    }
}

/// Maps the unit cube round the origin to the ball inside it, keeping equal volumes equal.
fn cube_to_ball([depth, height, turn]: [f32; 3]) -> Vec3 {
    let radius = 0.5 * libm::cbrtf(depth + 0.5);
    let y = 2.0 * height;
    let ring = (1.0 - y * y).sqrt();
    let (sine, cosine) = libm::sincosf(std::f32::consts::TAU * turn);
    Vec3::new(ring * cosine, y, ring * sine) * radius
}
