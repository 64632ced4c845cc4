//! The options of filled regions.

use crate::color::MwColor;
use crate::error::Result;
use crate::ground::{Clearance, Ground, HeightField};
use crate::input;
use crate::polygon::offset::{MwAlign, MwJoin, OffsetLevels};
use crate::polygon::triangulate::Rule;
use bytemuck::NoUninit;
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// Which parts of overlapping rings are filled.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwFillRule {
    /// Those inside an odd number of rings, whichever way each winds.
    EvenOdd = 0,
    /// Those that the rings wind round. A hole must wind against its outer ring.
    NonZero = 1,
}

impl From<MwFillRule> for Rule {
    fn from(rule: MwFillRule) -> Self {
        if rule == MwFillRule::EvenOdd { Self::EvenOdd } else { Self::NonZero }
    }
}

/// Where regions lie.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwPlane {
    /// In XZ, facing +Y. Each point keeps its height.
    Ground = 0,
    /// In XY, facing -Z, with each point's z as its y. Heights, lift and slabs do not apply.
    Canvas = 1,
}

/// The look of regions.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit, Serialize, Deserialize)]
pub struct MwRegionStyle {
    /// Default ground.
    pub plane: MwPlane,
    /// Default even-odd.
    pub fill_rule: MwFillRule,
    /// Multiplies each point's x and z. Widths and UVs are measured afterwards. Default 1.
    pub scale: f32,
    /// Is then added to x and z. Default 0.
    pub offset: [f32; 2],
    /// Is added to every height. Default 0.
    pub lift: f32,
    /// On a ground: the height error that is allowed, to save vertices. Half the lift is always allowed, and more than
    /// that raises the regions by the excess, so that they are nowhere below the ground. Default 0.
    pub ground_tolerance: f32,
    /// Non-zero gives level regions Delaunay triangles, as those whose points differ in height always have. Default 0.
    pub delaunay: u32,
    /// Above zero, each region is a closed slab that rises this far. Default 0.
    pub height: f32,
    /// The full width of each region's border. Default 0.
    pub border_width: f32,
    /// Default dark grey.
    pub border_color: MwColor,
    /// Default inside.
    pub border_align: MwAlign,
    /// Default mitre.
    pub join: MwJoin,
    /// The width of each soft edge, on the canvas plane only. Default 0.
    pub feather: f32,
    /// The distance for one unit of UV, or 0 to stretch one texture across all the points. Default 1.
    pub uv_size: f32,
    /// Multiplies every colour. Default white.
    pub tint: MwColor,
}

impl Default for MwRegionStyle {
    fn default() -> Self {
        Self {
            plane: MwPlane::Ground,
            fill_rule: MwFillRule::EvenOdd,
            scale: 1.0,
            offset: [0.0; 2],
            lift: 0.0,
            ground_tolerance: 0.0,
            delaunay: 0,
            height: 0.0,
            border_width: 0.0,
            border_color: MwColor::hex(0x2226_2eff),
            border_align: MwAlign::Inside,
            join: MwJoin::Miter,
            feather: 0.0,
            uv_size: 1.0,
            tint: MwColor::WHITE,
        }
    }
}

impl MwRegionStyle {
    pub(super) fn check(&self) -> Result {
        input::numbers(&[("offset", self.offset[0]), ("offset", self.offset[1]), ("lift", self.lift)])?;
        input::lengths(&[
            ("scale", self.scale),
            ("ground_tolerance", self.ground_tolerance),
            ("height", self.height),
            ("border_width", self.border_width),
            ("feather", self.feather),
            ("uv_size", self.uv_size),
        ])
    }

    /// The checked ground, with how regions lie on it, unless there is none or they are on a canvas.
    #[inline]
    pub(super) fn on_ground<'a>(&self, ground: Option<Ground<'a>>) -> Result<Option<(HeightField<'a>, Clearance)>> {
        let Some(ground) = ground.filter(|_| self.plane == MwPlane::Ground) else { return Ok(None) };
        Ok(Some((ground.checked()?, Clearance::new(self.lift, self.ground_tolerance))))
    }

    /// A point in plan, after the scale and the offset.
    #[inline(always)]
    pub(super) fn place(&self, point: Vec2) -> Vec2 {
        point * self.scale + Vec2::from(self.offset)
    }

    /// How far a region's top lies above its underside. `heights` has an entry for each region, or none.
    #[inline(always)]
    pub(super) fn slab_height(&self, heights: &[f32], region: usize) -> Result<f32> {
        let height = heights.get(region).copied().unwrap_or(self.height);
        if !(height >= 0.0 && input::is_usable(height)) {
            input::lengths(&[("its height", height)]).map_err(|error| error.within("region", region))?;
        }
        Ok(if self.plane == MwPlane::Ground { height } else { 0.0 })
    }

    /// The offsets from a region's edge at which the colour changes.
    pub(super) fn levels(&self) -> OffsetLevels {
        let feather = if self.plane == MwPlane::Canvas { self.feather } else { 0.0 };
        OffsetLevels::new(self.border_align, self.border_width, feather, false)
    }
}
