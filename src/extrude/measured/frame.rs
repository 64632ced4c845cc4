//! The way that a leg faces, and the turn from one leg to the next.

use glam::Vec3;

/// Within an angle of this sine of `forward`, what is left of a direction across it is mostly rounding.
const LEAST_SINE: f32 = 1e-3;

/// Two unit directions that are square to each other.
#[derive(Clone, Copy)]
pub struct Frame {
    pub forward: Vec3,
    pub right: Vec3,
}

impl Frame {
    /// The frame that faces along a direction, with its right as near to `right` as can be.
    pub fn new(forward: Vec3, right: Vec3) -> Self {
        let forward = forward.normalize_or(Vec3::Z);
        let across = right.reject_from_normalized(forward);
        let is_clear = across.length_squared() > LEAST_SINE * LEAST_SINE * right.length_squared();
        let right = across.try_normalize().filter(|_| is_clear);
        Self { forward, right: right.unwrap_or_else(|| forward.any_orthonormal_vector()) }
    }

    /// The frame a fraction `t` of the way round to another.
    pub fn turned(self, to: Self, t: f32) -> Self {
        // Interpolating directions turns unevenly beyond a right angle, and not at all at a reversal. So a sharp turn
        // goes in two halves.
        if self.forward.dot(to.forward) >= 0.0 {
            return self.blended(to, t);
        }
        let forward = (self.forward + to.forward).try_normalize().unwrap_or(self.right);
        let up = self.forward.cross(self.right) + to.forward.cross(to.right);
        let right = (self.right + to.right).reject_from_normalized(forward) + up.cross(forward);
        let halfway = Self::new(forward, right);
        if t < 0.5 { self.blended(halfway, 2.0 * t) } else { halfway.blended(to, 2.0 * t - 1.0) }
    }

    fn blended(self, to: Self, t: f32) -> Self {
        Self::new(self.forward.lerp(to.forward, t), self.right.lerp(to.right, t))
    }
}
