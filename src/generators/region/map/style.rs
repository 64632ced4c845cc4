//! The options that a held map adds to those of its regions.

use crate::color::MwColor;
use crate::error::Result;
use crate::generators::region::style::{MwPlane, MwRegionStyle};
use crate::polygon::Bounds;
use crate::polygon::offset::MwAlign;
use crate::{ensure, input};
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// The look of one class of border.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MwBorderStyle {
    /// The full width: in the mesh's units on a canvas, and in pixels on the ground.
    pub width: f32,
    /// Its colour.
    pub color: MwColor,
}

impl MwBorderStyle {
    /// Whether it is drawn, and what lies beneath it shows through.
    pub(super) fn is_translucent(self) -> bool {
        self.width > 0.0 && self.color.a < u8::MAX
    }
}

/// How a held map is drawn, beyond its `MwRegionStyle`, whose border is the one between regions of one owner.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MwMapStyle {
    /// Non-zero draws edges that have nothing beyond them as `coast` says, and not as any other edge. Default 0.
    pub own_coast: u32,
    /// Default 1 wide, and dark grey.
    pub coast: MwBorderStyle,
    /// An edge between owners. With no width it is drawn as any other edge. Default 2 wide, and dark grey.
    pub owner_border: MwBorderStyle,
    /// The edge round the selected regions. With no width it is drawn as any other edge. Default 3 wide, and white.
    pub selection_border: MwBorderStyle,
    /// How far each owner's band fades inwards, in the mesh's units. Default 0.
    pub band_width: f32,
    /// Multiplies the owner's colour in its band. Default a translucent grey, which darkens it.
    pub band_tint: MwColor,
    /// On a canvas, about how many points of outline one build may find new bands for, and as many for inset borders.
    /// A first frame, or bands that fall behind a zoom, take up to four times that. The rest are old or missing until
    /// they are found, so build again while `mw_map_has_work_left` says to. Default 0, for no limit.
    pub band_budget: u32,
    /// On a canvas, the size of a screen pixel in the mesh's units. It sets the detail. Default 1.
    pub pixel_size: f32,
    /// On a canvas, the least x and y and the greatest x and y to draw. With no area, all is drawn. Default zeros.
    pub window: [f32; 4],
}

impl Default for MwMapStyle {
    fn default() -> Self {
        let color = MwRegionStyle::default().border_color;
        Self {
            own_coast: 0,
            coast: MwBorderStyle { width: 1.0, color },
            owner_border: MwBorderStyle { width: 2.0, color },
            selection_border: MwBorderStyle { width: 3.0, color: MwColor::WHITE },
            band_width: 0.0,
            band_tint: MwColor::hex(0x9999_99e6),
            band_budget: 0,
            pixel_size: 1.0,
            window: [0.0; 4],
        }
    }
}

impl MwMapStyle {
    pub(super) fn check(&self) -> Result {
        input::numbers(&self.window.map(|side| ("window", side)))?;
        input::lengths(&[
            ("coast.width", self.coast.width),
            ("owner_border.width", self.owner_border.width),
            ("selection_border.width", self.selection_border.width),
            ("band_width", self.band_width),
            ("pixel_size", self.pixel_size),
        ])?;
        ensure!(self.pixel_size > 0.0, InvalidArgument, "pixel_size is 0, and must be more");
        Ok(())
    }

    pub(super) fn window(&self) -> Bounds {
        let [left, bottom, right, top] = self.window;
        let has_area = right > left && top > bottom;
        if has_area { Bounds { min: Vec2::new(left, bottom), max: Vec2::new(right, top) } } else { Bounds::EVERYTHING }
    }
}

impl MwRegionStyle {
    /// The defaults of a held map: on a canvas, with one soft line along each edge and one texture across the whole.
    pub fn for_map() -> Self {
        Self {
            plane: MwPlane::Canvas,
            border_width: 1.0,
            border_align: MwAlign::Center,
            feather: 1.0,
            uv_size: 0.0,
            ..Self::default()
        }
    }
}
