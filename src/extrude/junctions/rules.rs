//! What a network is made of, and how its paths join.

use glam::Vec2;

/// Rounding moves a computed point by less than this part of its coordinates.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// What a network is made of, and how its paths join.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// Whether the paths are roads, and not walls.
    pub is_road: bool,
    /// Whether they lie on a ground.
    pub has_ground: bool,
    /// Paths that come this near in plan meet.
    pub snap: f32,
    /// The radius of the kerb between two roads.
    pub kerb_radius: f32,
    /// Whether roads that cross with no shared point pass over each other.
    pub bridges_crossings: bool,
    /// How far a bridge is raised above the road under it.
    pub bridge_height: f32,
    /// The rise of its ramps for a unit of run. It is above zero.
    pub ramp_gradient: f32,
    /// The side of the squares at whose edges stretches are divided, or zero for none.
    pub cell_size: f32,
    /// The length of one repeat of the texture across a path, or zero for all of it, and along it.
    pub uv_size: Vec2,
    /// The height of one repeat on upright faces.
    pub uv_height: f32,
    /// The side of one repeat on the paving of a junction.
    pub paving_uv_size: f32,
}

/// The distance within which two points are one, if both were computed from coordinates up to `magnitude`.
pub fn resolution(magnitude: f32) -> f32 {
    (magnitude * ROUNDING).max(crate::tolerance::LEAST_LENGTH)
}

/// Whether two ranges of height share more than rounding explains. A wall that stands on another does not meet it.
pub fn is_same_level(a: [f32; 2], b: [f32; 2]) -> bool {
    let top = a[1].min(b[1]);
    let bottom = a[0].max(b[0]);
    a[0] == b[0] || top - bottom > resolution(top.abs().max(bottom.abs()))
}

impl Rules {
    /// Whether two parts that overlap in plan are one surface. Walls that only touch are, since no face may lie between.
    pub fn unites(&self, a: [f32; 2], b: [f32; 2]) -> bool {
        let gap = a[0].max(b[0]) - a[1].min(b[1]);
        is_same_level(a, b) || (!self.is_road && gap <= resolution(a[0].abs().max(b[0].abs())))
    }
}
