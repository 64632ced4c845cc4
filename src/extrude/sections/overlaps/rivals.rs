//! Finds the halves that overlap within each tight bend.

use super::bends::Bends;
use super::claim::Outline;
use super::half::{ALIGNED_COSINE, Half, Side};
use super::list::List;
use crate::extrude::profile::Profile;
use crate::extrude::sections::CrossSection;
use crate::polygon::box_tree::{BoxTree, PairSearch};
use std::ops::Range;

/// The most pairs of halves that are tested: this many, and some more for each half. It keeps a flat spiral linear.
const MOST_TESTS: usize = 1 << 18;
const MOST_TESTS_FOR_EACH: usize = 32;

/// Where a half is along the path.
#[derive(Clone, Copy)]
struct Place {
    /// The distances at which it starts and ends.
    from: f32,
    to: f32,
    /// The furthest that any bend reaches which starts before it ends.
    reach: f32,
    /// How far the path has turned by here, as a sum of chords of the unit circle.
    turning: f64,
    /// Whether it is drawn. One beyond an end of the path only makes claims.
    is_drawn: bool,
}

/// The halves in tight bends, and which of them overlap.
#[derive(Default)]
pub struct Rivals {
    /// In the order of their cross-sections, and then of their sides.
    pub halves: Vec<Half>,
    pub outlines: Vec<Outline>,
    /// The number of a half that can yield in the high 32 bits, and that of a rival in the low. Sorted.
    pairs: Vec<u64>,
    places: Vec<Place>,
    tree: BoxTree,
}

impl Rivals {
    /// If the path `runs_on`, it makes claims for a width beyond each of its ends.
    pub fn find(&mut self, list: &List, bends: &Bends, runs_on: bool, profile: &Profile) {
        self.find_halves(list, bends, runs_on, profile);
        self.outlines.clear();
        self.outlines.extend(self.halves.iter().map(Outline::new));
        self.tree.build(self.halves.iter().map(Half::bounds));

        let lap = bends.lap.unwrap_or(f32::INFINITY);
        let through_seam = bends.stretches.iter().filter(|stretch| stretch[0] < lap && lap < stretch[1]);
        let Self { halves, outlines, places, pairs, tree } = self;
        pairs.clear();
        tree.search_pairs(&mut Search {
            halves,
            outlines,
            places,
            before_seam: through_seam.clone().fold(f32::INFINITY, |least, stretch| least.min(stretch[0])),
            after_seam: through_seam.fold(0.0, |greatest, stretch| (stretch[1] - lap).max(greatest)),
            pairs,
            tests_left: MOST_TESTS + MOST_TESTS_FOR_EACH * halves.len(),
        });
        pairs.sort_unstable();
    }

    /// Each half that can yield and has rivals, with their numbers.
    pub fn contests(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = usize>)> {
        let contests = self.pairs.chunk_by(|a, b| a >> 32 == b >> 32);
        contests.map(|pairs| ((pairs[0] >> 32) as usize, pairs.iter().map(|&pair| pair as u32 as usize)))
    }

    fn find_halves(&mut self, list: &List, bends: &Bends, runs_on: bool, profile: &Profile) {
        self.halves.clear();
        self.places.clear();
        let mut stretches = bends.stretches.iter().peekable();
        let mut reach = f32::NEG_INFINITY;
        if runs_on {
            self.add_beyond(&list.entries[0].section, -1.0, profile);
        }
        for entry in 0..list.entries.len() {
            let Some(ends) = list.faces_after(entry) else { continue };
            let [from, to] = ends.map(|section| section.distance);
            while let Some(stretch) = stretches.next_if(|stretch| stretch[0] < to) {
                reach = reach.max(stretch[1]);
            }
            if from < reach {
                self.add(entry, ends, Place { from, to, reach, turning: 0.0, is_drawn: true }, profile);
            }
        }
        if runs_on {
            self.add_beyond(&list.entries[list.entries.len() - 1].section, 1.0, profile);
        }
    }

    /// Adds the halves beyond an end. `sense` is -1 at the start, and 1 at the other.
    fn add_beyond(&mut self, end: &CrossSection, sense: f32, profile: &Profile) {
        let width = 2.0 * profile.half_span().x * end.size.x;
        let beyond = &CrossSection { origin: end.origin + end.direction * (sense * width), ..*end };
        // They are in whichever bend holds the ends.
        let place =
            Place { from: f32::NEG_INFINITY, to: end.distance, reach: f32::INFINITY, turning: 0.0, is_drawn: false };
        // The entry only settles ties, as the end's own would.
        let (entry, ends) = if sense < 0.0 { (0, [beyond, end]) } else { (usize::MAX, [end, beyond]) };
        self.add(entry, ends, place, profile);
    }

    fn add(&mut self, entry: usize, ends: [&CrossSection; 2], place: Place, profile: &Profile) {
        for side in Side::BOTH {
            if let Some(half) = Half::new(entry, ends, side, profile) {
                let last = self.halves.last().zip(self.places.last());
                let turning = last.map_or(0.0, |(last, place)| place.turning + last.forward.distance(half.forward));
                self.halves.push(half);
                self.places.push(Place { turning, ..place });
            }
        }
    }
}

struct Search<'a> {
    halves: &'a [Half],
    outlines: &'a [Outline],
    places: &'a [Place],
    /// The distances at which the bends through a loop's seam start and end.
    before_seam: f32,
    after_seam: f32,
    pairs: &'a mut Vec<u64>,
    tests_left: usize,
}

impl PairSearch for Search<'_> {
    fn can_skip(&self, earlier: Range<usize>, later: Range<usize>) -> bool {
        let first = &self.places[earlier.start];
        let last = &self.places[later.end - 1];
        let may_share_bend = self.places[later.start].from < self.places[earlier.end - 1].reach
            || (first.from < self.after_seam && last.to > self.before_seam);
        // A stretch that hardly turns cannot come back over itself.
        let turn = last.turning - first.turning;
        self.tests_left == 0 || !may_share_bend || turn * turn < 2.0 * (1.0 - ALIGNED_COSINE)
    }

    fn visit(&mut self, earlier: usize, later: usize) {
        self.tests_left -= 1;
        let [first, second] = [&self.halves[earlier], &self.halves[later]];
        if first.plan != second.plan || self.outlines[earlier].excludes(second) || self.outlines[later].excludes(first)
        {
            return;
        }
        for [own, rival] in [[earlier, later], [later, earlier]] {
            if self.halves[own].can_yield && self.places[own].is_drawn {
                self.pairs.push((own as u64) << 32 | rival as u64);
            }
        }
    }
}
