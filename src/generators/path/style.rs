//! The options of a swept path.

use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::MwFrameMode;
use crate::input;
use crate::limits::MW_MAX_MAGNITUDE;
use crate::polygon::offset::MwJoin;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// The shape that is swept.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwProfile {
    /// A rectangle of `width` by `height`.
    Box = 0,
    /// A flat strip of `width` that faces up.
    Ribbon = 1,
    /// A circle round the path, whose diameter is `width`. It always follows the path, or slopes would flatten it.
    Circle = 2,
    /// The given points, times `width` and `height`.
    Custom = 3,
}

/// One point of a custom profile. Seen from behind, x points right and y up. An open profile faces the left of its
/// direction, so one that runs from left to right faces up.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwProfilePoint {
    /// In widths and heights from the path.
    pub position: [f32; 2],
    /// Non-zero shades this corner smoothly.
    pub smooth: u32,
}

/// The look of swept paths.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MwPathStyle {
    /// Default box.
    pub profile: MwProfile,
    /// The full width. Default 1.
    pub width: f32,
    /// Default 2.
    pub height: f32,
    /// The sides of a circle. Default 12.
    pub sides: u32,
    /// Non-zero centres a box on the path. Default 0: it stands on the path.
    pub centered: u32,
    /// Non-zero joins a custom profile's last point to its first. Default 1.
    pub closed_profile: u32,
    /// Default upright.
    pub frame_mode: MwFrameMode,
    /// Default mitre.
    pub join: MwJoin,
    /// Non-zero joins each path's last point to its first. Default 0.
    pub closed: u32,
    /// Non-zero closes the ends of a closed profile. Default 1.
    pub caps: u32,
    /// Above zero, the path is the centripetal Catmull-Rom curve through its points, to this tolerance. Default 0.
    pub smoothing: f32,
    /// Corners that turn by fewer degrees than this, at most 60, are shaded smoothly. With smoothing it is 60.
    /// Default 0.
    pub smooth_angle: f32,
    /// The distance along each path at which the mesh starts. Default 0.
    pub start: f32,
    /// The distance at which it ends. Default `MW_MAX_MAGNITUDE`.
    pub end: f32,
    /// The distance round the profile for one unit of u, or 0 for all of it. Default 1.
    pub uv_width: f32,
    /// The distance along the path for one unit of v, or 0 for all of it. A loop adjusts it to close. Default 1.
    pub uv_length: f32,
    /// Default white.
    pub color: MwColor,
}

impl Default for MwPathStyle {
    fn default() -> Self {
        Self {
            profile: MwProfile::Box,
            width: 1.0,
            height: 2.0,
            sides: 12,
            centered: 0,
            closed_profile: 1,
            frame_mode: MwFrameMode::Upright,
            join: MwJoin::Miter,
            closed: 0,
            caps: 1,
            smoothing: 0.0,
            smooth_angle: 0.0,
            start: 0.0,
            end: MW_MAX_MAGNITUDE,
            uv_width: 1.0,
            uv_length: 1.0,
            color: MwColor::WHITE,
        }
    }
}

impl MwPathStyle {
    pub(super) fn check(&self) -> Result {
        input::numbers(&[("start", self.start), ("end", self.end)])?;
        input::lengths(&[
            ("width", self.width),
            ("height", self.height),
            ("smoothing", self.smoothing),
            ("smooth_angle", self.smooth_angle),
            ("uv_width", self.uv_width),
            ("uv_length", self.uv_length),
        ])
    }
}
