//! The look of 2D lines.

use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::planar::Placement;
use crate::extrude::planar::stroke::{Arrows, Stroke};
use crate::input;
use crate::polygon::offset::{MwCap, MwJoin};
use crate::polyline::Dashes;
use crate::tolerance::LEAST_LENGTH;
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// How a texture lies on a 2D line.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwStrokeUv {
    /// u repeats every `uv_length` along the line, and v runs from its right edge to its left.
    Strip = 0,
    /// As a strip, with one repeat for the whole line.
    Stretch = 1,
    /// The position over `uv_length`.
    Planar = 2,
}

/// Which ends of an open 2D line have an arrowhead.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwArrows {
    /// Neither.
    None = 0,
    /// The last point.
    End = 1,
    /// The first point.
    Start = 2,
    /// Both.
    Both = 3,
}

/// The look of 2D lines.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MwStrokeStyle {
    /// The full width. Default 2.
    pub width: f32,
    /// The width of the soft edge, half of it on each side of the true edge. Default 0.
    pub feather: f32,
    /// Default white.
    pub color: MwColor,
    /// Default mitre.
    pub join: MwJoin,
    /// Default butt.
    pub cap: MwCap,
    /// Non-zero joins each line's last point to its first. Default 0.
    pub closed: u32,
    /// Default strip.
    pub uv_mode: MwStrokeUv,
    /// The length of one repeat of the texture, adjusted on a loop so that the seam closes. Default 64.
    pub uv_length: f32,
    /// The part of the texture to use: least u and v, then greatest. Default all of it.
    pub uv_rect: [f32; 4],
    /// The lengths of a dash and the space after it, then of a second dash and space. Each dash has the line's caps,
    /// so with round caps a dash of no length is a dot. Default zeros, which is a solid line.
    pub dashes: [f32; 4],
    /// How far the dashes have moved towards the line's end. Default 0.
    pub dash_phase: f32,
    /// Default none.
    pub arrows: MwArrows,
    /// The length of an arrowhead, in widths of the line. Default 4.
    pub arrow_length: f32,
    /// The width of an arrowhead, in widths of the line. Default 3.5.
    pub arrow_width: f32,
    /// Non-zero passes a curve through the points, which never overshoots them in x or in y. Default 0.
    pub smooth: u32,
    /// Non-zero makes an opaque line cover its crossings once, as a translucent one always does. Set it if a texture
    /// or a material will fade the line. Default 0.
    pub merge_crossings: u32,
    /// The size of a pixel. Detail finer than a fraction of it is dropped, keeping every peak. Default 0, which keeps
    /// every point, as does a line with a colour at each point.
    pub pixel_size: f32,
}

impl Default for MwStrokeStyle {
    fn default() -> Self {
        Self {
            width: 2.0,
            feather: 0.0,
            color: MwColor::WHITE,
            join: MwJoin::Miter,
            cap: MwCap::Butt,
            closed: 0,
            uv_mode: MwStrokeUv::Strip,
            uv_length: 64.0,
            uv_rect: [0.0, 0.0, 1.0, 1.0],
            dashes: [0.0; 4],
            dash_phase: 0.0,
            arrows: MwArrows::None,
            arrow_length: 4.0,
            arrow_width: 3.5,
            smooth: 0,
            merge_crossings: 0,
            pixel_size: 0.0,
        }
    }
}

impl MwStrokeStyle {
    /// Checks every number, and returns the stroke that the style describes.
    pub(super) fn to_stroke(self) -> Result<Stroke<'static>> {
        input::lengths(&[
            ("width", self.width),
            ("feather", self.feather),
            ("uv_length", self.uv_length),
            ("arrow_length", self.arrow_length),
            ("arrow_width", self.arrow_width),
            ("pixel_size", self.pixel_size),
        ])?;
        input::lengths(&self.dashes.map(|length| ("dashes", length)))?;
        input::numbers(&[("dash_phase", self.dash_phase)])?;
        input::elements("uv_rect", &[self.uv_rect])?;
        if self.arrows != MwArrows::None {
            input::numbers(&[("the size of an arrowhead", self.width * self.arrow_length.max(self.arrow_width))])?;
        }

        let uv_origin = Vec2::from_slice(&self.uv_rect);
        let uv_size = Vec2::from_slice(&self.uv_rect[2..]) - uv_origin;
        let (repeat, uv_scale) = match self.uv_mode {
            MwStrokeUv::Strip => (Some(self.uv_length), uv_size),
            MwStrokeUv::Stretch => (Some(0.0), uv_size),
            MwStrokeUv::Planar => (None, uv_size / self.uv_length.max(LEAST_LENGTH)),
        };
        let at_ends = [MwArrows::Start, MwArrows::End].map(|end| self.arrows == end || self.arrows == MwArrows::Both);
        Ok(Stroke {
            feather: self.feather,
            pixel_size: self.pixel_size,
            join: self.join,
            cap: self.cap,
            is_smooth: self.smooth != 0,
            dashes: Dashes { lengths: self.dashes, phase: self.dash_phase },
            arrows: Arrows { at_ends, length: self.arrow_length, width: self.arrow_width },
            always_merges: self.merge_crossings != 0,
            placement: Placement { origin: Vec2::ZERO, uv_origin, uv_scale },
            repeat,
            ..Stroke::plain(self.width, self.color)
        })
    }
}
