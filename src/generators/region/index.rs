//! Finds the region under a point.
//!
//! A ray goes from the point to the right, and the edges that it crosses give each region's winding number. The edges
//! are kept in a bounding volume hierarchy, stored as an implicit tree: the middle of each run of leaves is its root.

use super::regions::Regions;
use super::style::MwFillRule;
use crate::error::Result;
use crate::polygon::predicates::side;
use crate::polygon::{Bounds, in_plan};
use glam::Vec2;
use std::ops::Range;

/// The edges in one leaf.
const RUN: usize = 16;

/// Consecutive edges of one ring.
struct Leaf {
    /// Where a ray can start, to cross them and count for their ring: their own box, stretched left to the ring's.
    bounds: Bounds,
    points: Range<u32>,
    region: u32,
}

/// A tree over copies of regions' edges, for picking. It can be read from several threads at once.
pub struct MwRegionIndex {
    points: Vec<Vec2>,
    leaves: Vec<Leaf>,
    /// The box of each run of leaves that the tree halves, at the number of its middle leaf.
    branches: Vec<Bounds>,
    rule: MwFillRule,
}

impl MwRegionIndex {
    /// Indexes the selected regions, after the style's scale and offset.
    pub fn new(regions: &Regions) -> Result<Self> {
        let (rings, selected) = regions.checked()?;
        let mut points = Vec::new();
        let mut leaves = Vec::new();
        for region in selected {
            let rings = rings.checked_rings(region).map_err(|error| error.within("region", region))?;
            for ring in rings.filter(|ring| ring.len() > 2) {
                let start = points.len();
                points.extend(ring.iter().chain(&ring[..1]).map(|&point| regions.style.place(in_plan(point))));
                let left = Bounds::of(points[start..].iter().copied()).min.x;
                for first in (start..points.len() - 1).step_by(RUN) {
                    let end = points.len().min(first + RUN + 1);
                    let mut bounds = Bounds::of(points[first..end].iter().copied());
                    bounds.min.x = left;
                    leaves.push(Leaf { bounds, points: first as u32..end as u32, region: region as u32 });
                }
            }
        }
        let mut branches = vec![Bounds::EMPTY; leaves.len()];
        arrange(&mut leaves, &mut branches);
        Ok(Self { points, leaves, branches, rule: regions.style.fill_rule })
    }

    /// The last region that holds a point, which is the one drawn on top.
    pub fn pick(&self, point: Vec2) -> Option<u32> {
        let mut ruled_out_from = u32::MAX;
        loop {
            // Each pass sums the winding of the last region that the ray meets, below those already ruled out.
            // No `Option` holds the region, since the compiler compares an empty one's bytes and valgrind reports that.
            let mut last = -1;
            let mut winding = 0;
            self.visit(0..self.leaves.len(), point, &mut |leaf| {
                let region = i64::from(leaf.region);
                if leaf.region < ruled_out_from && region >= last {
                    if region > last {
                        winding = 0;
                        last = region;
                    }
                    winding += self.winding(leaf, point);
                }
            });
            let region = u32::try_from(last).ok()?;
            let is_inside = match self.rule {
                MwFillRule::EvenOdd => winding % 2 != 0,
                MwFillRule::NonZero => winding != 0,
            };
            if is_inside {
                return Some(region);
            }
            ruled_out_from = region;
        }
    }

    fn visit(&self, leaves: Range<usize>, point: Vec2, visit: &mut impl FnMut(&Leaf)) {
        let middle = leaves.start + leaves.len() / 2;
        if !leaves.is_empty() && self.branches[middle].holds(point) {
            if self.leaves[middle].bounds.holds(point) {
                visit(&self.leaves[middle]);
            }
            self.visit(leaves.start..middle, point, visit);
            self.visit(middle + 1..leaves.end, point, visit);
        }
    }

    /// The edges of a leaf that the ray crosses going down, less those going up.
    fn winding(&self, leaf: &Leaf, point: Vec2) -> i32 {
        let edges = self.points[leaf.points.start as usize..leaf.points.end as usize].windows(2);
        let spanning = edges.filter(|edge| (edge[0].y > point.y) != (edge[1].y > point.y));
        let crosses = |low: Vec2, high: Vec2| i32::from(side(low.as_dvec2(), high.as_dvec2(), point.as_dvec2()) > 0.0);
        spanning
            .map(|edge| if edge[0].y < edge[1].y { -crosses(edge[0], edge[1]) } else { crosses(edge[1], edge[0]) })
            .sum()
    }
}

/// Halves the leaves again and again, across the axis along which they overlap least.
fn arrange(leaves: &mut [Leaf], branches: &mut [Bounds]) {
    if leaves.is_empty() {
        return;
    }
    let middle = leaves.len() / 2;
    let whole = leaves.iter().fold(Bounds::EMPTY, |whole, leaf| whole.union(leaf.bounds));
    let overlap = leaves.iter().map(|leaf| leaf.bounds.size()).sum::<Vec2>() / whole.size();
    let axis = usize::from(overlap.y < overlap.x);
    let center = |leaf: &Leaf| leaf.bounds.center()[axis];
    branches[middle] = whole;
    let (before, _, after) = leaves.select_nth_unstable_by(middle, |a, b| center(a).total_cmp(&center(b)));
    arrange(before, &mut branches[..middle]);
    arrange(after, &mut branches[middle + 1..]);
}
