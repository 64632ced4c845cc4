//! What a caller says about an opening.

use crate::ensure;
use crate::error::Result;
use crate::input;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// As an opening's `path`, puts it in every path of the call.
pub const MW_EVERY_PATH: u32 = 4_294_967_295;

/// The outline of an opening. Each fills its width, from its bottom to its top.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwOpeningShape {
    /// A door, a window or the gap in a battlement.
    Rectangle = 0,
    /// Its head is a semicircle, which is flattened if the opening is too low for it.
    Arch = 1,
    /// Its head is an equilateral pointed arch, which is flattened if the opening is too low for it.
    Pointed = 2,
    /// An ellipse.
    Round = 3,
}

/// What an opening's bottom and top count upwards from, at its middle.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwOpeningAnchor {
    /// The wall's foot. On a ground, that is where the path runs, and not the buried part.
    Foot = 0,
    /// The wall's top, so that heights in the wall are negative.
    Top = 1,
}

/// How an opening repeats.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwOpeningRepeat {
    /// It does not.
    Once = 0,
    /// `count` copies, `spacing` apart, starting at `distance`. They stop at the path's end, or after a loop's one lap.
    Row = 1,
    /// Copies all along the path, about `spacing` apart, which leave each end and each hard corner solid.
    Fitted = 2,
}

/// A hole right through a wall, or a row of them. Openings that overlap merge.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MwOpening {
    /// The distance along the path to its middle. A loop wraps round. Default 0.
    pub distance: f32,
    /// Its width on the path, which is level in an upright wall. Default 1.
    pub width: f32,
    /// The height of its sill. At or below the wall's foot it has none. Default 0.
    pub bottom: f32,
    /// The height of its top. A rectangle that reaches the wall's top is open above. Default 2.
    pub top: f32,
    /// Default rectangle.
    pub shape: MwOpeningShape,
    /// Default foot.
    pub anchor: MwOpeningAnchor,
    /// Default once.
    pub repeat: MwOpeningRepeat,
    /// The copies in a row. Default 2.
    pub count: u32,
    /// From the middle of one copy to that of the next, measured as the width is. Default 2.
    pub spacing: f32,
    /// The number of the path that it is in, or `MW_EVERY_PATH`. Default 0.
    pub path: u32,
}

impl Default for MwOpening {
    fn default() -> Self {
        Self {
            distance: 0.0,
            width: 1.0,
            bottom: 0.0,
            top: 2.0,
            shape: MwOpeningShape::Rectangle,
            anchor: MwOpeningAnchor::Foot,
            repeat: MwOpeningRepeat::Once,
            count: 2,
            spacing: 2.0,
            path: 0,
        }
    }
}

impl MwOpening {
    pub(super) fn check(&self) -> Result {
        let Self { bottom, top, spacing, .. } = *self;
        input::numbers(&[("distance", self.distance), ("bottom", bottom), ("top", top), ("spacing", spacing)])?;
        input::lengths(&[("width", self.width)])?;
        ensure!(bottom <= top, InvalidArgument, "its top is {top}, which is below its bottom of {bottom}");
        let is_spaced = self.repeat == MwOpeningRepeat::Once || spacing > 0.0;
        ensure!(is_spaced, InvalidArgument, "its spacing is {spacing}, and must be above zero to repeat it");
        Ok(())
    }

    pub(super) fn is_in(&self, path: usize) -> bool {
        self.path == MW_EVERY_PATH || self.path as usize == path
    }
}
