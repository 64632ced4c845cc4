//! Finds the halves that overlap, round the tight corners of a sweep.

use super::half::{ALIGNED_COSINE, Half, Side};
use crate::compact_sort;
use crate::extrude::profile::Profile;
use crate::extrude::sections::CrossSection;
use crate::polygon::box_tree::{BoxTree, PairSearch};
use std::ops::Range;

/// The most pairs of halves that one search tests: this many, and some more for each half. It keeps a scribble linear.
const MOST_TESTS: usize = 1 << 18;
const MOST_TESTS_FOR_EACH: usize = 32;
/// The search starts this many widths either way from a tight corner, and goes twice as far in each round.
const FIRST_REACH: f32 = 2.0;

/// The halves near tight corners, and which of them overlap.
#[derive(Default)]
pub struct Rivals {
    /// In the order of their cross-sections.
    pub halves: Vec<Half>,
    /// The numbers of two halves that overlap, both ways round, sorted.
    pub pairs: Vec<[usize; 2]>,
    /// The stretches of the path that are searched, as distances. They are sorted and apart.
    stretches: Vec<[f32; 2]>,
    /// How far the path has turned by each half, as a sum of chords of the unit circle.
    turning: Vec<f64>,
    tree: BoxTree,
}

impl Rivals {
    /// Searches outwards from the distances of some corners, for as long as the legs go on overlapping.
    pub fn find_round(
        &mut self,
        corners: impl Iterator<Item = f32>,
        sections: &[CrossSection],
        profile: &Profile,
        width: f32,
        lap: Option<f32>,
    ) {
        let mut reach = FIRST_REACH * width;
        self.stretches.clear();
        corners.for_each(|distance| add_stretch(&mut self.stretches, [distance - reach, distance + reach], lap));
        loop {
            merge(&mut self.stretches);
            self.find(sections, profile);
            reach *= 2.0;
            let searched = self.stretches.len();
            for pairs in self.pairs.chunk_by(|a, b| a[0] == b[0]) {
                let section = self.halves[pairs[0][0]].section;
                let [from, to] = [sections[section].distance, sections[section + 1].distance];
                let around = [(from - width).max(0.0), (to + width).min(lap.unwrap_or(f32::MAX))];
                let is_inside = |stretch: &[f32; 2]| stretch[0] <= around[0] && around[1] <= stretch[1];
                if !first_to_reach(&self.stretches[..searched], around[0]).is_some_and(is_inside) {
                    add_stretch(&mut self.stretches, [from - reach, to + reach], lap);
                }
            }
            if self.stretches.len() == searched {
                return;
            }
        }
    }

    /// Whether the faces after a cross-section are among those searched.
    pub fn includes(&self, sections: &[CrossSection], section: usize) -> bool {
        first_to_reach(&self.stretches, sections[section].distance)
            .is_some_and(|stretch| stretch[0] <= sections[section + 1].distance)
    }

    /// Searches the same stretches again.
    pub fn find(&mut self, sections: &[CrossSection], profile: &Profile) {
        self.halves.clear();
        for (section, pair) in sections.windows(2).enumerate() {
            if pair[1].link != 0.0 && self.includes(sections, section) {
                let half = |side| Half::new(section, [&pair[0], &pair[1]], side, profile);
                self.halves.extend([Side::Right, Side::Left].into_iter().filter_map(half));
            }
        }
        self.turning.clear();
        self.turning.push(0.0);
        for (number, pair) in self.halves.windows(2).enumerate() {
            self.turning.push(self.turning[number] + pair[0].forward.distance(pair[1].forward));
        }

        self.pairs.clear();
        self.tree.build(self.halves.iter().map(Half::bounds));
        let tests_left = MOST_TESTS + MOST_TESTS_FOR_EACH * self.halves.len();
        let Self { halves, turning, pairs, tree, .. } = self;
        tree.search_pairs(&mut Search { halves, turning, pairs, tests_left });
        compact_sort::unstable_by(pairs, Ord::cmp);
    }
}

/// The first of some sorted stretches that does not end before a distance.
fn first_to_reach(stretches: &[[f32; 2]], distance: f32) -> Option<&[f32; 2]> {
    stretches.get(stretches.partition_point(|stretch| stretch[1] < distance))
}

/// Adds a stretch, and on a loop that is `lap` long, its parts beyond the seam.
fn add_stretch(stretches: &mut Vec<[f32; 2]>, [from, to]: [f32; 2], lap: Option<f32>) {
    stretches.push([from, to]);
    if let Some(lap) = lap {
        stretches.extend([[from - lap, to - lap], [from + lap, to + lap]]);
    }
}

fn merge(stretches: &mut Vec<[f32; 2]>) {
    compact_sort::unstable_by(stretches, |a, b| a[0].total_cmp(&b[0]));
    stretches.dedup_by(|next, kept| {
        let is_joined = next[0] <= kept[1];
        if is_joined {
            kept[1] = kept[1].max(next[1]);
        }
        is_joined
    });
}

struct Search<'a> {
    halves: &'a [Half],
    turning: &'a [f64],
    pairs: &'a mut Vec<[usize; 2]>,
    tests_left: usize,
}

impl PairSearch for Search<'_> {
    fn can_skip(&self, earlier: Range<usize>, later: Range<usize>) -> bool {
        // A stretch that hardly turns cannot come back over itself.
        let turn = self.turning[later.end - 1] - self.turning[earlier.start];
        self.tests_left == 0 || turn * turn < 2.0 * (1.0 - ALIGNED_COSINE)
    }

    fn visit(&mut self, earlier: usize, later: usize) {
        self.tests_left -= 1;
        if self.halves[earlier].overlaps(&self.halves[later]) {
            self.pairs.extend([[earlier, later], [later, earlier]]);
        }
    }
}
