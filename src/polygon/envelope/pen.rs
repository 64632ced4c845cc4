//! The pen that draws an envelope, and the spokes that it leaves.

use crate::polygon::arc::Arc;
use crate::polygon::offset::MwCap;
use glam::Vec2;

/// A round pen with a soft edge.
#[derive(Clone, Copy)]
pub struct RoundPen {
    /// Where the soft edge ends.
    pub outer_radius: f32,
    /// Where the soft edge starts.
    pub inner_radius: f32,
    /// The steps of corners.
    pub arc: Arc,
    /// The ends. One that its neighbouring legs reach past is round, as are those of a line whose legs are all upright.
    pub cap: MwCap,
    /// How far an envelope may stray, to save a corner.
    pub tolerance: f32,
}

/// A cut across the soft edge.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spoke {
    /// Its end on the envelope.
    pub outer: Vec2,
    /// Its end on the solid part of the line.
    pub inner: Vec2,
    /// The number of the point that it belongs to, with a fraction between two.
    pub place: f32,
}

/// Whether a spoke is so near to the straight soft edge between its neighbours that it can go.
#[inline]
pub fn is_spare([before, spoke, after]: [Spoke; 3], tolerance: f32) -> bool {
    /// The longest edge, in tolerances, that dropping spokes may leave. Over a longer one their errors would add up.
    const LONGEST: f32 = 20.0;
    let squared = |length: f32| length * length;
    if before.outer.distance_squared(after.outer) >= squared(LONGEST * tolerance) {
        return false;
    }
    let is_near = |from: Vec2, point: Vec2, to: Vec2| {
        let length_squared = from.distance_squared(to);
        let twice_area = (to - from).perp_dot(point - from);
        let is_between = (point - from).dot(to - point) >= 0.0;
        is_between
            & (length_squared < squared(LONGEST * tolerance))
            & (squared(twice_area) <= squared(tolerance) * length_squared)
    };
    is_near(before.outer, spoke.outer, after.outer) && is_near(before.inner, spoke.inner, after.inner)
}
