//! The options of streamlines.

use super::filter::MwLineFilter;
use crate::color::MwColor;
use crate::error::Result;
use crate::{ensure, input};
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// What each line becomes.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwLineShape {
    /// Line segments, one pixel wide.
    Hairlines = 0,
    /// Strips that the package's shader widens to face the camera, with the width in the mesh's units.
    Ribbons = 1,
    /// The same, with the width in pixels.
    PixelRibbons = 2,
    /// Capped tubes.
    Tubes = 3,
}

/// Where colours come from.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwLineColoring {
    /// Each point's own colour, or white if there are none.
    Points = 0,
    /// One for each line: the palette's in turn, or with no palette, well-spread hues.
    Line = 1,
    /// Red, green and blue from how much the line runs along x, y and z.
    Direction = 2,
    /// As `Direction`, with green from z and blue from y, for data whose own z is up.
    DirectionZUp = 3,
    /// Each point's scalar, through the colour map.
    Scalar = 4,
    /// The hues from red to violet along each line.
    Hue = 5,
}

/// The colours that scalars run through.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwColorMap {
    /// Dark violet through green to yellow.
    Viridis = 0,
    /// Blue through grey to red.
    Diverging = 1,
    /// The palette's colours, evenly spaced.
    Palette = 2,
}

/// What becomes of lines that fail the mask, a filter or a limit of length.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwUnselected {
    /// They are left out.
    Hidden = 0,
    /// They are drawn in `dim_color`, after the selected ones.
    Dimmed = 1,
}

/// What each UV's v measures.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwLineUvMode {
    /// The distance since the line's start or last gap.
    Distance = 0,
    /// Each point's time, so that dashes move at the flow's own speed.
    Time = 1,
}

/// The look of streamlines, and which of them to draw.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MwLineStyle {
    /// Default hairlines.
    pub shape: MwLineShape,
    /// The full width of ribbons and tubes. Default 1.
    pub width: f32,
    /// The sides of a tube. Default 6.
    pub sides: u32,
    /// Default the points' own colours.
    pub coloring: MwLineColoring,
    /// Default viridis.
    pub color_map: MwColorMap,
    /// The scalars at the two ends of the colour map. If they are equal, the least and greatest are used. Default 0.
    pub scalar_range: [f32; 2],
    /// Multiplies every colour. Default white.
    pub tint: MwColor,
    /// Above zero, points are dropped while the line stays within this distance of them. Default 0.
    pub simplify: f32,
    /// Keeps each line whose number is a multiple of this. Default 1.
    pub every_nth: u32,
    /// Drops shorter lines. Default 0.
    pub min_length: f32,
    /// Drops longer lines. Default `MW_MAX_MAGNITUDE`.
    pub max_length: f32,
    /// A volume that lines must pass through. Default none.
    pub filter: MwLineFilter,
    /// The centre of the filter's volume. Default 0.
    pub filter_center: [f32; 3],
    /// The full size of the filter's volume. Default 1.
    pub filter_size: [f32; 3],
    /// Default hidden.
    pub unselected: MwUnselected,
    /// The colour of dimmed lines. Default a faint grey.
    pub dim_color: MwColor,
    /// Default the distance.
    pub uv_mode: MwLineUvMode,
    /// Non-zero gives hairlines their direction as tangents, for a shader to light them by. Default 0.
    pub lit: u32,
}

impl Default for MwLineStyle {
    fn default() -> Self {
        Self {
            shape: MwLineShape::Hairlines,
            width: 1.0,
            sides: 6,
            coloring: MwLineColoring::Points,
            color_map: MwColorMap::Viridis,
            scalar_range: [0.0; 2],
            tint: MwColor::WHITE,
            simplify: 0.0,
            every_nth: 1,
            min_length: 0.0,
            max_length: crate::limits::MW_MAX_MAGNITUDE,
            filter: MwLineFilter::None,
            filter_center: [0.0; 3],
            filter_size: [1.0; 3],
            unselected: MwUnselected::Hidden,
            dim_color: MwColor::hex(0x8080_8020),
            uv_mode: MwLineUvMode::Distance,
            lit: 0,
        }
    }
}

impl MwLineStyle {
    pub(super) fn check(&self) -> Result {
        input::lengths(&[
            ("width", self.width),
            ("simplify", self.simplify),
            ("min_length", self.min_length),
            ("max_length", self.max_length),
        ])?;
        input::lengths(&self.filter_size.map(|size| ("filter_size", size)))?;
        input::numbers(&self.filter_center.map(|coordinate| ("filter_center", coordinate)))?;
        input::numbers(&self.scalar_range.map(|end| ("scalar_range", end)))?;
        ensure!(self.every_nth > 0, InvalidArgument, "every_nth is 0, and must be at least 1");
        Ok(())
    }
}
