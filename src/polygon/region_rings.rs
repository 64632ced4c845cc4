//! The form in which callers give regions: points, divided into rings, divided into regions.

use crate::error::Result;
use crate::input::{self, Parts};
use glam::Vec2;

/// Regions whose offsets have been checked. A point is x, height and z, and lies at (x, z) in plan.
#[derive(Clone, Copy)]
pub struct RegionRings<'a> {
    points: &'a [[f32; 3]],
    rings: Parts<'a>,
    region_offsets: &'a [u32],
}

/// Where a point lies, seen from above.
#[inline(always)]
pub fn in_plan([x, _, z]: [f32; 3]) -> Vec2 {
    Vec2::new(x, z)
}

impl<'a> RegionRings<'a> {
    /// With no `region_offsets`, each ring is a region.
    pub fn new(points: &'a [[f32; 3]], ring_offsets: &'a [u32], region_offsets: &'a [u32]) -> Result<Self> {
        let rings = Parts::new("ring_offsets", ring_offsets, points.len())?;
        Parts::new("region_offsets", region_offsets, rings.count())?;
        Ok(Self { points, rings, region_offsets })
    }

    /// The number of regions.
    pub fn count(self) -> usize {
        self.region_offsets.len().checked_sub(1).unwrap_or(self.rings.count())
    }

    /// The number of points in all the rings.
    pub fn point_count(self) -> usize {
        self.rings.span().len()
    }

    /// The ranges of one region's rings among the points.
    #[inline]
    pub fn ranges(self, region: usize) -> Parts<'a> {
        match self.region_offsets.get(region..region + 2) {
            Some(&[start, end]) => self.rings.slice(start as usize..end as usize),
            _ => self.rings.slice(region..region + 1),
        }
    }

    /// One region's rings, none of which ends by repeating its first point. The points are checked first.
    #[inline]
    pub fn checked_rings(self, region: usize) -> Result<impl Iterator<Item = &'a [[f32; 3]]> + Clone> {
        let ranges = self.ranges(region);
        input::shape_size(ranges.span().len())?;
        let rings = ranges.iter().map(move |range| &self.points[range]);
        for (number, ring) in rings.clone().enumerate() {
            input::elements("point", ring).map_err(|error| error.within("ring", number))?;
        }
        Ok(rings.map(|ring| match ring {
            [first, .., last] if first == last => &ring[..ring.len() - 1],
            open => open,
        }))
    }
}
