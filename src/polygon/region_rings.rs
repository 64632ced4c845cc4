//! The form in which callers give regions: points, divided into rings, divided into regions.

use super::area::signed_area;
use crate::ensure;
use crate::error::Result;
use crate::input::{self, Parts};
use glam::Vec2;
use std::hint::select_unpredictable;
use std::ops::Range;

/// Regions whose offsets have been checked. A point is x, height and z, and lies at (x, z) in plan.
#[derive(Clone, Copy, Default)]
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
    #[inline(always)]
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

    /// The points of all the rings, and the number of the first.
    pub fn all_points(self) -> (usize, &'a [[f32; 3]]) {
        (self.rings.span().start, &self.points[self.rings.span()])
    }

    /// The ranges of one region's rings among the points.
    #[inline]
    pub fn ranges(self, region: usize) -> Parts<'a> {
        match self.region_offsets.get(region..region + 2) {
            Some(&[start, end]) => self.rings.slice(start as usize..end as usize),
            _ => self.rings.slice(region..region + 1),
        }
    }

    /// One region's rings, as [`RegionRings::rings`] gives them. The points are checked first.
    #[inline]
    pub fn checked_rings(self, region: usize) -> Result<impl Iterator<Item = &'a [[f32; 3]]> + Clone> {
        let ranges = self.ranges(region);
        input::shape_size(ranges.span().len())?;
        for (number, range) in ranges.iter().enumerate() {
            input::elements("point", &self.points[range]).map_err(|error| error.within("ring", number))?;
        }
        Ok(self.rings(region))
    }

    /// A region's ring, as [`RegionRings::rings`] gives it, if it has just one.
    #[inline(always)]
    pub fn only_ring(self, region: usize) -> Option<&'a [[f32; 3]]> {
        let ranges = self.ranges(region);
        (ranges.count() == 1).then(|| without_closing_point(&self.points[ranges.span()]))
    }

    /// Checks the points of every region.
    pub fn check_all(self) -> Result {
        // One long pass is quicker than many short ones, which are then needed only to name a fault.
        let points = &self.points[self.rings.span()];
        if input::shape_size(points.len()).is_err() || input::elements("point", points).is_err() {
            for region in 0..self.count() {
                self.checked_rings(region).map(drop).map_err(|error| error.within("region", region))?;
            }
        }
        Ok(())
    }

    /// Refuses a map that stands upright in X and Y, of which nothing would be drawn.
    #[inline(always)]
    pub fn check_plane(self) -> Result {
        // An upright map has one z throughout, so nearly every other map is cleared by its first three points.
        let points = &self.points[self.rings.span()];
        let differ_in_z = |[first, second, third]: &[[f32; 3]; 3]| {
            // This is `first != second || first != third` with no branch. A building's first edge often runs along x,
            // and often does not, so a branch would be hard to predict.
            let other = select_unpredictable(first[2] == second[2], third, second);
            first[2] != other[2]
        };
        if points.first_chunk().is_some_and(differ_in_z) { Ok(()) } else { self.check_all_depths() }
    }

    #[inline(never)]
    fn check_all_depths(self) -> Result {
        let points = &self.points[self.rings.span()];
        let is_upright = points.iter().all(|point| point[2] == points[0][2]);
        let has_area = |ring: Range<usize>| {
            signed_area(self.points[ring].iter().map(|&[x, y, _]| Vec2::new(x, y).as_dvec2())).abs() > 0.0
        };
        ensure!(
            !(is_upright && self.rings.iter().any(has_area)),
            InvalidArgument,
            "the points lie in X and Y, but a map lies in X and Z, even on a canvas: give each as (x, 0, y)"
        );
        Ok(())
    }

    /// One region's rings, none of which ends by repeating its first point.
    #[inline]
    pub fn rings(self, region: usize) -> impl Iterator<Item = &'a [[f32; 3]]> + Clone {
        self.ranges(region).iter().map(move |range| without_closing_point(&self.points[range]))
    }
}

#[inline(always)]
fn without_closing_point(ring: &[[f32; 3]]) -> &[[f32; 3]] {
    let [first, .., last] = ring else { return ring };
    // The last edge of a building often keeps one coordinate, so a branch on each would be unpredictable.
    let is_closed = (first[0] == last[0]) & (first[1] == last[1]) & (first[2] == last[2]);
    &ring[..ring.len() - usize::from(is_closed)]
}
