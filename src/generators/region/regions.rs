//! The input of a build.

use super::style::MwRegionStyle;
use crate::color::MwColor;
use crate::error::Result;
use crate::ground::Ground;
use crate::input;
use crate::polygon::RegionRings;
use std::ops::Range;

/// Regions, each made of rings.
#[derive(Clone, Copy, Default)]
pub struct Regions<'a> {
    /// The points of all the rings: x, height and z. A ring of one point is an inner point of its region's surface.
    pub points: &'a [[f32; 3]],
    /// The point at which each ring starts, and the last one ends.
    pub ring_offsets: &'a [u32],
    /// The ring at which each region starts, and the last one ends. With none, each ring is a region.
    pub region_offsets: &'a [u32],
    /// The colours that regions take in turn, or none for the built-in palette.
    pub colors: &'a [MwColor],
    /// The slab height of each region, or none to use the style's.
    pub heights: &'a [f32],
    /// The first region to use, and the most.
    pub selection: Option<(usize, usize)>,
    /// What the regions lie on. Their points' own heights then count for nothing.
    pub ground: Option<Ground<'a>>,
    /// The look.
    pub style: MwRegionStyle,
}

impl<'a> Regions<'a> {
    /// The rings, and the numbers of the selected regions.
    pub(super) fn checked(&self) -> Result<(RegionRings<'a>, Range<usize>)> {
        self.style.check()?;
        self.checked_rings()
    }

    /// The same, for a caller that checks the style.
    #[inline(always)]
    pub(super) fn checked_rings(&self) -> Result<(RegionRings<'a>, Range<usize>)> {
        let rings = RegionRings::new(self.points, self.ring_offsets, self.region_offsets)?;
        rings.check_plane()?;
        input::optional("heights", self.heights, rings.count())?;
        let (first, most) = self.selection.unwrap_or((0, rings.count()));
        Ok((rings, first..first.saturating_add(most).min(rings.count())))
    }
}
