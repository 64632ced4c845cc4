//! Finds the stretch of the path round each tight corner whose two arms lie side by side.
//!
//! The arms are closed as a zip is: whichever is behind takes its next leg, until they part. Only halves in one such
//! stretch are compared, which keeps a scribble linear. So a path that merely crosses itself is left alone.

use super::half::OPPOSED_COSINE;
use crate::compact_sort;
use crate::extrude::sections::corners::{BUTTED, Corners, FANNED, LIFTED, NARROWED, TIGHT};
use crate::extrude::spine::{Spine, vector};
use crate::polyline::nearest_on_segment;

/// Arms have parted once they are this many widths apart. Round a square turn they are a diagonal apart.
const PARTING_WIDTHS: f32 = 1.6;
/// The shear of a hard turn, of 30 degrees.
const HARD_SHEAR: f32 = 0.268;
/// All the zips of a path together take at most this many steps for each of its legs.
const MOST_STEPS_FOR_EACH: usize = 8;

/// The least and the greatest distance along the path.
pub type Stretch = [f32; 2];

/// The tight bends of one path.
#[derive(Default)]
pub struct Bends {
    /// Sorted by their starts. One that runs through a loop's seam is there twice, a lap apart.
    pub stretches: Vec<Stretch>,
    /// The length of a loop.
    pub lap: Option<f32>,
    surroundings: Vec<Stretch>,
}

impl Bends {
    /// `width` is the most that the profile spans, with the path in its middle.
    pub fn find(&mut self, spine: &Spine, corners: &Corners, width: f32) {
        self.stretches.clear();
        self.lap = spine.is_closed.then_some(spine.length());
        let mut zip = Zip { spine, corners, width, steps_left: MOST_STEPS_FOR_EACH * spine.entries.len() };
        let mut corner = spine.entries.start + usize::from(!spine.is_closed);
        while corner < spine.last() {
            if corners.is(corner, TIGHT) {
                let Closed { stretch, last_leg, has_turned_back } = zip.close(corner as isize);
                // A fan leaves no overlap of its own, but its arms may close in on each other, as a keyhole's do.
                if has_turned_back || corners.is(corner, NARROWED | BUTTED) {
                    add_stretch(&mut self.stretches, stretch, self.lap);
                    corner = last_leg as usize;
                } else {
                    let is_only_fanned = |&entry: &usize| corners.flags[entry] & TIGHT == FANNED;
                    corner += (corner + 1..spine.last()).take_while(is_only_fanned).count();
                }
            }
            corner += 1;
        }
        sort(&mut self.stretches);
    }

    /// The stretches, and the corners of sloping fans, with a margin at each end. They are sorted by their starts.
    pub fn surroundings(&mut self, spine: &Spine, corners: &Corners, margin: f32) -> &[Stretch] {
        self.surroundings.clear();
        for entry in spine.entries.clone().filter(|&entry| corners.is(entry, LIFTED)) {
            let distance = spine.distances[entry];
            add_stretch(&mut self.surroundings, [distance - margin, distance + margin], self.lap);
        }
        for &[from, to] in &self.stretches {
            add_stretch(&mut self.surroundings, [from - margin, to + margin], self.lap);
        }
        sort(&mut self.surroundings);
        &self.surroundings
    }
}

/// Adds a stretch, and on a loop that is `lap` long, its parts beyond the seam.
fn add_stretch(stretches: &mut Vec<Stretch>, [from, to]: Stretch, lap: Option<f32>) {
    stretches.push([from, to]);
    let Some(lap) = lap else { return };
    if from <= 0.0 {
        stretches.push([from + lap, to + lap]);
    }
    if to >= lap {
        stretches.push([from - lap, to - lap]);
    }
}

fn sort(stretches: &mut [Stretch]) {
    if !stretches.is_sorted_by(|a, b| a[0] <= b[0]) {
        compact_sort::unstable_by(stretches, |a, b| a[0].total_cmp(&b[0]));
    }
}

/// What a zip has closed.
struct Closed {
    stretch: Stretch,
    last_leg: isize,
    /// Whether its arms came to run opposite ways.
    has_turned_back: bool,
}

/// Legs and corners are numbered by their entries. On a loop the numbers run on past either end, and wrap.
struct Zip<'a> {
    spine: &'a Spine,
    corners: &'a Corners,
    width: f32,
    steps_left: usize,
}

impl Zip<'_> {
    fn leg_count(&self) -> isize {
        self.spine.entries.len() as isize - 1
    }

    fn entry(&self, leg: isize) -> usize {
        if self.spine.is_closed { 1 + (leg - 1).rem_euclid(self.leg_count()) as usize } else { leg as usize }
    }

    /// The distance to the start of a leg.
    fn distance(&self, leg: isize) -> f32 {
        let laps = if self.spine.is_closed { (leg - 1).div_euclid(self.leg_count()) } else { 0 };
        self.spine.distances[self.entry(leg)] + laps as f32 * self.spine.length()
    }

    /// The distance from the start of one leg to the end of another.
    fn length(&self, [first, last]: [isize; 2]) -> f32 {
        self.distance(last + 1) - self.distance(first)
    }

    fn are_opposed(&self, legs: [isize; 2]) -> bool {
        let [earlier, later] = legs.map(|leg| vector(&self.spine.forward, self.entry(leg)));
        f64::from(earlier.dot(later)) < OPPOSED_COSINE
    }

    /// Closes the arms round a corner.
    fn close(&mut self, corner: isize) -> Closed {
        let spine = self.spine;
        let side = self.corners.shear(corner as usize).x.signum();
        let mut legs = [corner - 1, corner];
        let mut closed = legs;
        let mut has_turned_back = self.are_opposed(legs);
        while legs[1] - legs[0] + 1 < self.leg_count() && self.steps_left > 0 {
            self.steps_left -= 1;
            let [earlier, later] = legs.map(|leg| self.entry(leg));
            let away = vector(&spine.forward, later) - vector(&spine.forward, earlier);
            let is_earlier_behind = (spine.point(later + 1) - spine.point(earlier)).dot(away) > 0.0;
            let (next_corner, other_leg) = if is_earlier_behind { (earlier, later) } else { (later + 1, earlier) };
            let point = spine.point(next_corner);
            let abreast = nearest_on_segment(spine.point(other_leg), spine.point(other_leg + 1), point);
            let is_end = !spine.is_closed && (next_corner == spine.entries.start || next_corner == spine.last());
            if is_end || point.distance(abreast) > PARTING_WIDTHS * self.width {
                break;
            }

            let was_closed = legs == closed;
            legs = if is_earlier_behind { [legs[0] - 1, legs[1]] } else { [legs[0], legs[1] + 1] };
            let is_opposed = self.are_opposed(legs);
            let is_same_bend = !has_turned_back && self.corners.shear(next_corner).x * side > -HARD_SHEAR;
            // Arms that go round a corner together are out of step for one leg, and those of a curve for a short way.
            let is_one_leg_out = has_turned_back && was_closed && !self.corners.is(next_corner, NARROWED | BUTTED);
            if is_opposed || is_same_bend {
                closed = legs;
                has_turned_back |= is_opposed;
            } else if !is_one_leg_out && self.length(legs) - self.length(closed) > self.width {
                break;
            }
        }
        // An arm that ends or turns away still lies over the other for up to a width.
        let stretch = [self.distance(closed[0]) - self.width, self.distance(closed[1] + 1) + self.width];
        Closed { stretch, last_leg: closed[1], has_turned_back }
    }
}
