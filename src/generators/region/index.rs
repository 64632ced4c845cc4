//! Finds the region under a point.

use super::{MwFillRule, Regions};
use crate::error::Result;
use crate::polygon::predicates::side;
use glam::Vec2;
use std::ops::Range;

/// The edges in one leaf.
const RUN: usize = 16;

/// A least and a greatest corner.
type Extent = [Vec2; 2];

/// Consecutive edges of one ring. A ray to the right can cross them, and count for their ring, only from a point in
/// `extent`: their own box, stretched left to that of the ring.
struct Leaf {
    extent: Extent,
    points: Range<u32>,
    region: u32,
}

/// A tree over copies of regions' edges, for picking. It can be read from several threads at once.
pub struct MwRegionIndex {
    points: Vec<Vec2>,
    leaves: Vec<Leaf>,
    /// The box of each run of leaves that the tree halves, at the number of its middle leaf.
    extents: Vec<Extent>,
    rule: MwFillRule,
}

fn extent_of(points: impl Iterator<Item = Vec2>) -> Extent {
    points.fold([Vec2::MAX, Vec2::MIN], |[min, max], point| [min.min(point), max.max(point)])
}

impl MwRegionIndex {
    /// Indexes the selected regions, after the style's scale and offset.
    pub fn new(regions: &Regions) -> Result<Self> {
        let (mut points, mut leaves) = (Vec::new(), Vec::new());
        for (number, rings) in regions.each()? {
            regions.check_points(rings).map_err(|error| error.within("region", number))?;
            for ring in rings.iter().map(|ring| &regions.points[ring]).filter(|ring| ring.len() > 2) {
                let start = points.len();
                points.extend(ring.iter().chain(&ring[..1]).map(|&point| regions.plan(point)));
                let left = extent_of(points[start..].iter().copied())[0].x;
                for first in (start..points.len() - 1).step_by(RUN) {
                    let end = points.len().min(first + RUN + 1);
                    let [min, max] = extent_of(points[first..end].iter().copied());
                    leaves.push(Leaf {
                        extent: [min.with_x(left), max],
                        points: first as u32..end as u32,
                        region: number as u32,
                    });
                }
            }
        }
        let mut extents = vec![[Vec2::ZERO; 2]; leaves.len()];
        arrange(&mut leaves, &mut extents);
        Ok(Self { points, leaves, extents, rule: regions.style.fill_rule })
    }

    /// The last region that holds a point, which is the one drawn on top.
    pub fn pick(&self, point: Vec2) -> Option<u32> {
        let mut limit = u32::MAX;
        loop {
            // Each pass sums the winding of the last region that the ray meets, below those already ruled out.
            // No `Option` holds the pair, since the compiler compares an empty one's bytes and valgrind reports that.
            let (mut last, mut winding) = (-1, 0);
            self.visit(0..self.leaves.len(), point, &mut |leaf| {
                let region = i64::from(leaf.region);
                if leaf.region < limit && region >= last {
                    winding = self.winding(leaf, point) + if region == last { winding } else { 0 };
                    last = region;
                }
            });
            let region = u32::try_from(last).ok()?;
            if if self.rule == MwFillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 } {
                return Some(region);
            }
            limit = region;
        }
    }

    fn visit(&self, leaves: Range<usize>, point: Vec2, visit: &mut impl FnMut(&Leaf)) {
        let holds = |[min, max]: Extent| point.cmpge(min).all() && point.cmple(max).all();
        let middle = leaves.start + leaves.len() / 2;
        if !leaves.is_empty() && holds(self.extents[middle]) {
            if holds(self.leaves[middle].extent) {
                visit(&self.leaves[middle]);
            }
            self.visit(leaves.start..middle, point, visit);
            self.visit(middle + 1..leaves.end, point, visit);
        }
    }

    fn winding(&self, leaf: &Leaf, point: Vec2) -> i32 {
        let edges = self.points[leaf.points.start as usize..leaf.points.end as usize].windows(2);
        let spanning = edges.filter(|edge| (edge[0].y > point.y) != (edge[1].y > point.y));
        let crossing = |edge: &[Vec2]| {
            let (sense, low, high) = if edge[0].y < edge[1].y { (-1, edge[0], edge[1]) } else { (1, edge[1], edge[0]) };
            sense * i32::from(side(low.as_dvec2(), high.as_dvec2(), point.as_dvec2()) > 0.0)
        };
        spanning.map(crossing).sum()
    }
}

/// Halves the leaves again and again, across the way in which they overlap least.
fn arrange(leaves: &mut [Leaf], extents: &mut [Extent]) {
    if leaves.is_empty() {
        return;
    }
    let (middle, [min, max]) = (leaves.len() / 2, extent_of(leaves.iter().flat_map(|leaf| leaf.extent)));
    let overlap = leaves.iter().map(|leaf| leaf.extent[1] - leaf.extent[0]).sum::<Vec2>() / (max - min);
    let axis = usize::from(overlap.y < overlap.x);
    let center = |leaf: &Leaf| leaf.extent[0][axis] + leaf.extent[1][axis];
    extents[middle] = [min, max];
    let (before, _, after) = leaves.select_nth_unstable_by(middle, |a, b| center(a).total_cmp(&center(b)));
    arrange(before, &mut extents[..middle]);
    arrange(after, &mut extents[middle + 1..]);
}
