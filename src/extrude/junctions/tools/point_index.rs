//! Finds the points near one of them, or near the line between two.

use super::list::refill;
use crate::compact_sort::key_of;
use crate::polygon::{Bounds, BoxIndex};
use glam::Vec2;

/// So few points are listed by x, and a search walks that list. Among more, too many could share one x.
const MOST_LISTED: usize = 256;

/// Numbered points.
#[derive(Default)]
pub struct PointIndex {
    /// Each entry is an x in its upper half, and a point's number in its lower.
    keys: Vec<u64>,
    /// The points and their numbers, by rising x. It is empty if they are in the tree.
    listed: Vec<(Vec2, u32)>,
    /// Where each point is in that list.
    ranks: Vec<u32>,
    tree: BoxIndex,
}

impl PointIndex {
    /// Replaces the points.
    pub fn build(&mut self, points: &[Vec2]) {
        self.listed.clear();
        if points.len() > MOST_LISTED {
            return self.tree.build((0..).zip(points).map(|(number, &point)| (number, Bounds::of([point]))));
        }
        refill(&mut self.keys, (0..).zip(points).map(|(number, point)| key_of(0, point.x) << 32 | number));
        self.keys.sort_unstable();
        self.listed.extend(self.keys.iter().map(|&key| (points[key as u32 as usize], key as u32)));
        self.ranks.resize(points.len(), 0);
        for (rank, &(_, number)) in (0..).zip(&self.listed) {
            self.ranks[number as usize] = rank;
        }
    }

    /// Visits each point in a window, in no set order. `inside` is the number of one of them.
    pub fn within(&self, window: Bounds, inside: usize, mut visit: impl FnMut(usize)) {
        if self.listed.is_empty() {
            return self.tree.meeting(window, &mut visit);
        }
        let mut first = self.ranks[inside] as usize;
        while first > 0 && self.listed[first - 1].0.x >= window.min.x {
            first -= 1;
        }
        for &(point, number) in self.listed[first..].iter().take_while(|(point, _)| point.x <= window.max.x) {
            if (point.y >= window.min.y) & (point.y <= window.max.y) {
                visit(number as usize);
            }
        }
    }
}
