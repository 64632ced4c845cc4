//! Finds which boxes meet: a packed Hilbert R-tree (Kamel and Faloutsos, 1993) with two children to a node.

use super::Bounds;
use super::box_tree::{BoxTree, PairSearch};
use crate::compact_sort::Sorter;
use glam::{UVec2, Vec2};
use std::ops::Range;

/// So few boxes are left in their given order, in which neighbours are mostly near each other already.
const MOST_UNSORTED: usize = 128;
/// The Hilbert curve runs through a grid with two to this power cells on a side.
const CURVE_LEVELS: u32 = 16;

/// Numbered boxes.
#[derive(Default)]
pub struct BoxIndex {
    items: Vec<(u32, Bounds)>,
    tree: BoxTree,
    bounds: Bounds,
    sorter: Sorter,
}

struct Pairs<'a> {
    items: &'a [(u32, Bounds)],
    visit: &'a mut dyn FnMut(usize, usize) -> bool,
    is_stopped: bool,
}

impl PairSearch for Pairs<'_> {
    fn can_skip(&self, _: Range<usize>, _: Range<usize>) -> bool {
        self.is_stopped
    }

    fn visit(&mut self, earlier: usize, later: usize) {
        let [a, b] = [earlier, later].map(|item| self.items[item].0 as usize);
        self.is_stopped = a != b && !(self.visit)(a.min(b), a.max(b));
    }
}

impl BoxIndex {
    /// Replaces the boxes. Each comes with its number.
    pub fn build(&mut self, items: impl Iterator<Item = (u32, Bounds)>) {
        self.items.clear();
        self.items.extend(items);
        self.build_tree();
    }

    fn build_tree(&mut self) {
        if self.items.len() > MOST_UNSORTED {
            let all = Bounds::of(self.items.iter().map(|(_, bounds)| bounds.center()));
            let scale = ((1 << CURVE_LEVELS) - 1) as f32 / all.size().max_element();
            let cell = |point: Vec2| ((point - all.min) * scale).as_uvec2();
            self.sorter.sort(&mut self.items, |(_, bounds)| hilbert_distance(cell(bounds.center())));
        }
        self.bounds = self.items.iter().fold(Bounds::EMPTY, |all, &(_, bounds)| all.union(bounds));
        self.tree.build(self.items.iter().map(|&(_, bounds)| bounds));
    }

    /// Visits each two boxes that meet, the lesser number first, until `visit` returns false. Returns whether it
    /// visited all of them.
    pub fn pairs(&self, visit: &mut dyn FnMut(usize, usize) -> bool) -> bool {
        let mut search = Pairs { items: &self.items, visit, is_stopped: false };
        self.tree.search_pairs(&mut search);
        !search.is_stopped
    }

    /// The box round them all.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether any box meets a window.
    pub fn meets(&self, window: Bounds) -> bool {
        let mut meets = false;
        if self.bounds.meets(window) {
            self.tree.search(window, |_| meets = true);
        }
        meets
    }

    /// Visits each box that meets a window.
    pub fn meeting(&self, window: Bounds, visit: &mut dyn FnMut(usize)) {
        self.tree.search(window, |item| visit(self.items[item].0 as usize));
    }
}

/// How far along the Hilbert curve a cell lies.
fn hilbert_distance(UVec2 { mut x, mut y }: UVec2) -> u64 {
    let mut distance = 0;
    for level in (0..CURVE_LEVELS).rev() {
        let right = x >> level & 1;
        let upper = y >> level & 1;
        distance = distance << 2 | u64::from((3 * right) ^ upper);
        // The curve is transposed in both lower quadrants, and turned round too in the right-hand one.
        let is_lower = (upper ^ 1).wrapping_neg();
        let change = ((x ^ y) ^ right.wrapping_neg()) & is_lower;
        x ^= change;
        y ^= change;
    }
    distance
}
