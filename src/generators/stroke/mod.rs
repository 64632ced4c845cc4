//! 2D polylines of one width, in the XY plane.

use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::planar::{Placement, Stroke, Stroker};
use crate::input::{self, Parts};
use crate::mesh::Writer;
use crate::polygon::offset::{MwCap, MwJoin};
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
        }
    }
}

/// Lines to draw.
#[derive(Clone, Copy, Default)]
pub struct Strokes<'a> {
    /// The points of all the lines.
    pub points: &'a [[f32; 2]],
    /// Where each line starts, and the last one ends.
    pub offsets: &'a [u32],
    /// A colour for each point, or none.
    pub colors: &'a [MwColor],
    /// The look.
    pub style: MwStrokeStyle,
}

/// Appends the lines.
pub fn build(stroker: &mut Stroker, strokes: &Strokes, writer: &mut Writer) -> Result {
    let MwStrokeStyle { width, feather, color, join, cap, closed, uv_mode, uv_length, uv_rect } = strokes.style;
    input::lengths(&[("width", width), ("feather", feather), ("uv_length", uv_length)])?;
    input::elements("uv_rect", &[uv_rect])?;
    input::optional("colors", strokes.colors, strokes.points.len())?;
    let (uv_origin, uv_size) =
        (Vec2::from_slice(&uv_rect), Vec2::from_slice(&uv_rect[2..]) - Vec2::from_slice(&uv_rect));
    let (repeat, uv_scale) = match uv_mode {
        MwStrokeUv::Strip => (Some(uv_length), uv_size),
        MwStrokeUv::Stretch => (Some(0.0), uv_size),
        MwStrokeUv::Planar => (None, uv_size / uv_length.max(1e-12)),
    };
    let placement = Placement { origin: Vec2::ZERO, uv_origin, uv_scale };
    for (number, range) in Parts::new("offsets", strokes.offsets, strokes.points.len())?.iter().enumerate() {
        let (points, point_colors) = (&strokes.points[range.clone()], strokes.colors.get(range).unwrap_or(&[]));
        let checked = input::shape_size(points.len()).and_then(|()| input::elements("point", points));
        checked.map_err(|error| error.within("line", number))?;
        let stroke = Stroke { width, feather, join, cap, color, point_colors, placement, repeat };
        stroker.draw(writer, points, closed != 0, &stroke);
    }
    Ok(())
}
