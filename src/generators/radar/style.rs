//! The options of a radar chart.

use crate::color::MwColor;
use crate::error::Result;
use crate::limits::MW_MAX_SERIES;
use crate::polygon::offset::{MwAlign, MwJoin};
use crate::{ensure, input};
use bytemuck::NoUninit;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// How the fill is coloured.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwRadarFill {
    /// The fill colour throughout.
    Solid = 0,
    /// From `center_color` at the centre to the fill colour at the chart's rim.
    Radial = 1,
}

/// How a texture lies on a chart.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwRadarUv {
    /// `0.5 + position / (2 * radius)`, so the art stays still while the values move.
    Planar = 0,
    /// The border of a square texture wraps the outline, and its middle covers the fill.
    Frame = 1,
    /// u repeats along the outline and v crosses it, 1 outside. The fill takes the texture's centre.
    Strip = 2,
}

/// The shape of the backplate's rings and bands.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwRadarGrid {
    /// No backplate.
    None = 0,
    /// A corner on each axis.
    Polygon = 1,
    /// Circles.
    Circle = 2,
}

/// The colours of one series.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwSeriesColors {
    /// Its fill.
    pub fill: MwColor,
    /// Its outline and markers.
    pub outline: MwColor,
}

/// Which parts of a series are drawn.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MwSeriesDisplay {
    /// All of them.
    Filled = 0,
    /// The outline and the markers, with no fill.
    Hollow = 1,
    /// None. It cannot be picked.
    Hidden = 2,
}

/// What one series has in place of the style's fields of the same names.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwSeriesLook {
    /// Which parts are drawn.
    pub display: MwSeriesDisplay,
    /// The outline's full width.
    pub outline_width: f32,
    /// The length of each dash, or zero for dots.
    pub dash_length: f32,
    /// The space between dashes, or zero for a solid outline.
    pub gap_length: f32,
    /// The diameter of a dot on each value.
    pub marker_size: f32,
}

impl MwSeriesLook {
    /// A chart's style with this look.
    pub(super) fn applied_to(&self, style: &MwRadarStyle) -> MwRadarStyle {
        let Self { display, outline_width, dash_length, gap_length, marker_size } = *self;
        let fill_mode = if display == MwSeriesDisplay::Hollow { MwRadarFill::Solid } else { style.fill_mode };
        MwRadarStyle { outline_width, dash_length, gap_length, marker_size, fill_mode, ..*style }
    }
}

/// The look of a radar chart.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, NoUninit, Serialize, Deserialize)]
pub struct MwRadarStyle {
    /// The value at the centre. Values outside the range are clamped. Default 0.
    pub min_value: f32,
    /// The value at the rim. It may be the smaller of the two. Default 1.
    pub max_value: f32,
    /// Default 100.
    pub radius: f32,
    /// Degrees clockwise from straight up to the first axis. Default 0.
    pub start_angle: f32,
    /// No value is drawn nearer the centre than this fraction of the radius. Default 0.
    pub least_radius: f32,
    /// Default translucent blue.
    pub fill_color: MwColor,
    /// Default solid.
    pub fill_mode: MwRadarFill,
    /// The centre of a radial fill. Default faint blue.
    pub center_color: MwColor,
    /// The full width, square to each edge. Default 0.
    pub outline_width: f32,
    /// Default blue.
    pub outline_color: MwColor,
    /// Default inside.
    pub outline_align: MwAlign,
    /// Default mitre.
    pub join: MwJoin,
    /// The length of each dash, or zero for dots. The pattern is stretched to go round a whole number of times. Default 6.
    pub dash_length: f32,
    /// The space between dashes, or zero for a solid outline. A dashed outline is always centred. Default 0.
    pub gap_length: f32,
    /// The width of each soft edge, half of it on each side of the true edge. Default 0.
    pub feather: f32,
    /// The diameter of a dot on each value, in the outline's colour. Default 0.
    pub marker_size: f32,
    /// The width of a cross, in the outline's colour, at the rim of each axis whose value is missing. Default 0.
    pub missing_mark_size: f32,
    /// Default planar.
    pub uv_mode: MwRadarUv,
    /// The fraction of a frame texture, from each side, that the outline takes: 0 to 0.5. Default 0.1.
    pub frame_border: f32,
    /// The length of one repeat of a strip texture, adjusted so that the seam closes. Default 64.
    pub strip_length: f32,
    /// Default none.
    pub grid: MwRadarGrid,
    /// The number of rings and of bands. Default 4.
    pub grid_rings: u32,
    /// The width of the rings. Default 1.
    pub grid_width: f32,
    /// The width of the spokes. Default 1.
    pub spoke_width: f32,
    /// The colour of the rings and spokes. Default translucent grey.
    pub grid_color: MwColor,
    /// The outermost band, and every second one from it. Default faint grey.
    pub band_color: MwColor,
    /// The other bands. Default fainter grey.
    pub alternate_band_color: MwColor,
    /// Multiplies every colour. Default white.
    pub tint: MwColor,
    /// The part of the texture to use: least u and v, then greatest. Default all of it.
    pub uv_rect: [f32; 4],
}

impl Default for MwRadarStyle {
    fn default() -> Self {
        Self {
            min_value: 0.0,
            max_value: 1.0,
            radius: 100.0,
            start_angle: 0.0,
            least_radius: 0.0,
            fill_color: MwColor::hex(0x3d9b_ff80),
            fill_mode: MwRadarFill::Solid,
            center_color: MwColor::hex(0x3d9b_ff10),
            outline_width: 0.0,
            outline_color: MwColor::hex(0x3d9b_ffff),
            outline_align: MwAlign::Inside,
            join: MwJoin::Miter,
            dash_length: 6.0,
            gap_length: 0.0,
            feather: 0.0,
            marker_size: 0.0,
            missing_mark_size: 0.0,
            uv_mode: MwRadarUv::Planar,
            frame_border: 0.1,
            strip_length: 64.0,
            grid: MwRadarGrid::None,
            grid_rings: 4,
            grid_width: 1.0,
            spoke_width: 1.0,
            grid_color: MwColor::hex(0x9098_a880),
            band_color: MwColor::hex(0x9098_a830),
            alternate_band_color: MwColor::hex(0x9098_a818),
            tint: MwColor::WHITE,
            uv_rect: [0.0, 0.0, 1.0, 1.0],
        }
    }
}

impl MwRadarStyle {
    pub(super) fn is_dashed(&self) -> bool {
        self.gap_length > 0.0 && self.outline_width > 0.0
    }

    pub(super) fn drawn_align(&self) -> MwAlign {
        if self.is_dashed() { MwAlign::Center } else { self.outline_align }
    }

    pub(super) fn check(&self) -> Result {
        input::numbers(&[
            ("min_value", self.min_value),
            ("max_value", self.max_value),
            ("start_angle", self.start_angle),
        ])?;
        input::lengths(&[
            ("radius", self.radius),
            ("least_radius", self.least_radius),
            ("outline_width", self.outline_width),
            ("feather", self.feather),
            ("dash_length", self.dash_length),
            ("gap_length", self.gap_length),
            ("marker_size", self.marker_size),
            ("missing_mark_size", self.missing_mark_size),
            ("frame_border", self.frame_border),
            ("strip_length", self.strip_length),
            ("grid_width", self.grid_width),
            ("spoke_width", self.spoke_width),
        ])?;
        input::elements("uv_rect", &[self.uv_rect])?;
        ensure!(
            self.least_radius <= 1.0,
            InvalidArgument,
            "least_radius is {}, and is a fraction from 0 to 1",
            self.least_radius
        );
        ensure!(
            self.frame_border <= 0.5,
            InvalidArgument,
            "frame_border is {}, and is a fraction from 0 to 0.5",
            self.frame_border
        );
        ensure!(
            self.grid_rings <= MW_MAX_SERIES,
            LimitExceeded,
            "{} rings pass the limit of {MW_MAX_SERIES}",
            self.grid_rings
        );
        Ok(())
    }
}
