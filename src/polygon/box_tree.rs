//! A hierarchy of boxes over things that follow one another along a line, as in Ballard's strip tree (1981).
//!
//! Neighbours along a line are neighbours in the plane, so pairing them in order needs no sorting. Level 0 has a box
//! for each item, and box `i` of each later level encloses boxes `2i` and `2i + 1` of the level before.

use super::Bounds;
use glam::Vec2;
use std::ops::Range;

/// What [`BoxTree::search_pairs`] asks of its caller.
pub trait PairSearch {
    /// Whether no pair with one item in each range is of interest. The first range starts no later than the second.
    fn can_skip(&self, earlier: Range<usize>, later: Range<usize>) -> bool;

    /// Takes two items whose boxes meet, or one item twice.
    fn visit(&mut self, earlier: usize, later: usize);
}

/// The boxes of every level.
#[derive(Default)]
pub struct BoxTree {
    boxes: Vec<Bounds>,
    levels: Vec<Range<usize>>,
}

impl BoxTree {
    /// Replaces the items.
    pub fn build(&mut self, items: impl Iterator<Item = Bounds>) {
        self.boxes.clear();
        self.boxes.extend(items);
        self.levels.clear();
        let mut level = 0..self.boxes.len();
        self.levels.push(level.clone());
        while level.len() > 1 {
            for left in level.clone().step_by(2) {
                let right = (left + 1).min(level.end - 1);
                self.boxes.push(self.boxes[left].union(self.boxes[right]));
            }
            level = level.end..self.boxes.len();
            self.levels.push(level.clone());
        }
    }

    /// Visits each pair of items whose boxes meet.
    pub fn search_pairs(&self, search: &mut impl PairSearch) {
        if !self.boxes.is_empty() {
            self.search_between(self.levels.len() - 1, 0, 0, search);
        }
    }

    /// Visits each item whose box meets a window, in order.
    pub fn search(&self, window: Bounds, mut visit: impl FnMut(usize)) {
        let Some(top) = self.levels.len().checked_sub(1) else { return };
        let mut level = top;
        let mut node = 0;
        loop {
            if self.level(level).get(node).is_some_and(|bounds| bounds.meets(window)) {
                if level > 0 {
                    level -= 1;
                    node *= 2;
                    continue;
                }
                visit(node);
            }
            // Go on to the next node: climb out of each second child, then step to the right.
            let climb = node.trailing_ones() as usize;
            level += climb;
            if level >= top {
                return;
            }
            node = (node >> climb) + 1;
        }
    }

    /// The item nearest to a point, given the square of the distance to each.
    pub fn nearest(&self, point: Vec2, distance_squared: impl Fn(usize) -> f32) -> Option<usize> {
        let mut best = (f32::INFINITY, None);
        if !self.boxes.is_empty() {
            self.improve_nearest(self.levels.len() - 1, 0, point, &distance_squared, &mut best);
        }
        best.1
    }

    fn level(&self, level: usize) -> &[Bounds] {
        &self.boxes[self.levels[level].clone()]
    }

    /// Searches two nodes of one level, which may be the same node.
    fn search_between(&self, level: usize, earlier: usize, later: usize, search: &mut impl PairSearch) {
        let items = |node: usize| node << level..((node + 1) << level).min(self.levels[0].end);
        if search.can_skip(items(earlier), items(later)) {
            return;
        }
        let Some(below) = level.checked_sub(1) else {
            return search.visit(earlier, later);
        };
        let boxes = self.level(below);
        for first in 2 * earlier..2 * earlier + 2 {
            for second in first.max(2 * later)..boxes.len().min(2 * later + 2) {
                if boxes[first].meets(boxes[second]) {
                    self.search_between(below, first, second, search);
                }
            }
        }
    }

    fn improve_nearest(
        &self,
        level: usize,
        node: usize,
        point: Vec2,
        distance_squared: &impl Fn(usize) -> f32,
        best: &mut (f32, Option<usize>),
    ) {
        let Some(below) = level.checked_sub(1) else {
            let distance = distance_squared(node);
            if distance < best.0 {
                *best = (distance, Some(node));
            }
            return;
        };
        let reach = |child: usize| {
            self.level(below)
                .get(child)
                .map_or(f32::INFINITY, |bounds| point.distance_squared(point.max(bounds.min).min(bounds.max)))
        };
        let mut children = [2 * node, 2 * node + 1].map(|child| (reach(child), child));
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        for (reach, child) in children {
            if reach < best.0 {
                self.improve_nearest(below, child, point, distance_squared, best);
            }
        }
    }
}
