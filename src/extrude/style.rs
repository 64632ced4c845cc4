//! How to sweep.

use crate::polygon::offset::MwJoin;
use glam::Vec2;

/// A turn of this many degrees or more is hard. It gets a landing on a slope, and placed objects are fitted to it.
pub const HARD_TURN_DEGREES: f32 = 30.0;
/// The cosine of a hard turn, with a margin so that a turn of just that angle is hard however it rounds.
pub(super) const HARD_TURN_COSINE: f32 = 0.866_1;
/// A mitre reaches at most this many times as far along a leg as the profile reaches sideways.
pub(super) const LONGEST_MITRE: f32 = 4.0;

/// How far the mesh may stray from the ideal surface where that twists or tapers.
#[derive(Clone, Copy, PartialEq)]
pub enum Tolerance {
    /// A five-hundredth of the profile's size.
    Relative,
    /// This distance.
    Absolute(f32),
    /// No face is divided.
    Unlimited,
}

/// Which corners get a square cross-section on each long leg, a little way off. It keeps the corner's slant, and its
/// smooth shading, from spreading along the whole leg.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SquareSections {
    /// None does. This suits a round profile, which is meant to look curved.
    Nowhere,
    /// Those that are shaded smoothly, whose legs share their vertices and so their texture coordinates.
    AtSmoothCorners,
    /// All do. This suits placing things, which should stand square to a leg.
    AtEveryCorner,
}

/// How to sweep.
#[derive(Clone, Copy)]
pub struct SweepStyle {
    /// The outer side of each corner.
    pub join: MwJoin,
    /// A corner whose cosine is at least this is shaded smoothly. Above 1, none is.
    pub least_smooth_cosine: f32,
    /// Whether a hard turn on a slope is level.
    pub has_landings: bool,
    /// Above zero, the width of another sweep along the same line, whose landings and removal of wobble this one takes.
    pub shared_width: f32,
    /// Where long legs are kept square.
    pub square_sections: SquareSections,
    /// How finely warped faces are divided.
    pub tolerance: Tolerance,
    /// Whether to close the ends of an open line.
    pub has_caps: bool,
    /// The length of one repeat of the texture, round the profile and along the line. Zero takes the whole of either.
    pub uv_size: Vec2,
}
