//! What a style implies. Calls that build one small region each mostly share theirs.

use super::style::MwRegionStyle;
use crate::error::Result;
use crate::input;
use crate::polygon::offset::OffsetLevels;

/// A style that has passed its checks, with what follows from it.
pub struct PreparedStyle {
    style: MwRegionStyle,
    pub levels: OffsetLevels,
}

impl Default for PreparedStyle {
    fn default() -> Self {
        let style = MwRegionStyle::default();
        Self { style, levels: style.levels() }
    }
}

impl PreparedStyle {
    /// Takes a style, at the cost of one comparison if it is the last one again.
    #[inline(always)]
    pub fn update(&mut self, style: &MwRegionStyle) -> Result {
        if input::has_same_bits(style, &self.style) { Ok(()) } else { self.replace(style) }
    }

    #[inline(never)]
    fn replace(&mut self, style: &MwRegionStyle) -> Result {
        style.check()?;
        *self = Self { style: *style, levels: style.levels() };
        Ok(())
    }
}
