//! Follows the cracks between pixels of different provinces. Corner (x, y) is the top left of pixel (x, y).
//!
//! ```text
//!   A A A|B B      A junction (+) is a corner where three or four cracks meet, or a corner of the image.
//!   A A._|B B      A border runs from one junction to the next, with the same two provinces beside it all the way.
//!   ---+-----      A border that meets no junction is a loop, such as the coast of an island.
//!   C C C C C
//! ```

use super::grid::{Grid, OUTSIDE};
use crate::compact_sort;
use glam::IVec2;

/// East, south, west and north: each is a right turn from the one before.
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// For each heading, the pixel on the right of a step from corner (0, 0). The heading before it gives the one on the left.
const RIGHT_PIXELS: [IVec2; 4] = [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_ONE, IVec2::NEG_Y];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heading(u8);

impl Heading {
    const EAST: Self = Self(0);
    const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn step(self) -> IVec2 {
        STEPS[usize::from(self.0)]
    }

    fn turned_right(self, quarters: u8) -> Self {
        Self((self.0 + quarters) % 4)
    }

    /// Right, straight on and left.
    fn ways_on(self) -> [Self; 3] {
        [self.turned_right(1), self, self.turned_right(3)]
    }
}

pub struct Border {
    pub start: IVec2,
    end: IVec2,
    /// One for each side of a pixel.
    pub headings: Vec<Heading>,
    pub is_loop: bool,
    left: u32,
    right: u32,
}

struct Tracer<'a> {
    grid: &'a Grid,
    /// For each corner, a bit for each heading along which its crack has been followed.
    followed: Vec<u8>,
    borders: Vec<Border>,
}

pub fn borders(grid: &Grid) -> Vec<Border> {
    let corners = (grid.width as usize + 1) * (grid.height as usize + 1);
    let mut tracer = Tracer { grid, followed: vec![0; corners], borders: Vec::new() };
    // Every junction has a crack running north or south, and so has the top left corner of every loop.
    let mut loop_starts = Vec::new();
    for y in 0..grid.height {
        for (x, pair) in grid.framed_row(y).windows(2).enumerate() {
            if pair[0] == pair[1] {
                continue;
            }
            let top = IVec2::new(x as i32, y);
            for corner in [top, top + IVec2::Y] {
                if tracer.is_junction(corner) {
                    Heading::ALL.into_iter().for_each(|heading| tracer.follow(corner, heading));
                }
            }
            if tracer.is_open(top, Heading::EAST) {
                loop_starts.push(top);
            }
        }
    }
    loop_starts.into_iter().for_each(|corner| tracer.follow(corner, Heading::EAST));
    tracer.borders
}

impl Tracer<'_> {
    /// The provinces on the left and on the right of a step.
    #[inline]
    fn sides(&self, corner: IVec2, heading: Heading) -> [u32; 2] {
        [heading.turned_right(3), heading].map(|heading| self.grid.at(corner + RIGHT_PIXELS[usize::from(heading.0)]))
    }

    #[inline]
    fn is_crack(&self, corner: IVec2, heading: Heading) -> bool {
        let [left, right] = self.sides(corner, heading);
        left != right
    }

    #[inline]
    fn is_junction(&self, corner: IVec2) -> bool {
        let is_image_corner =
            (corner.x == 0 || corner.x == self.grid.width) && (corner.y == 0 || corner.y == self.grid.height);
        is_image_corner || Heading::ALL.into_iter().filter(|&heading| self.is_crack(corner, heading)).count() > 2
    }

    fn index(&self, corner: IVec2) -> usize {
        (corner.y * (self.grid.width + 1) + corner.x) as usize
    }

    /// Whether a crack that has not been followed leaves a corner.
    fn is_open(&self, corner: IVec2, heading: Heading) -> bool {
        self.is_crack(corner, heading) && self.followed[self.index(corner)] >> heading.0 & 1 == 0
    }

    fn mark(&mut self, corner: IVec2, heading: Heading) {
        let index = self.index(corner);
        self.followed[index] |= 1 << heading.0;
    }

    /// Adds the border that leaves a corner, unless there is none or it has been added.
    fn follow(&mut self, start: IVec2, mut heading: Heading) {
        if !self.is_open(start, heading) {
            return;
        }
        let [left, right] = self.sides(start, heading);
        let mut headings = Vec::new();
        let mut corner = start;
        loop {
            self.mark(corner, heading);
            corner += heading.step();
            self.mark(corner, heading.turned_right(2));
            headings.push(heading);
            if corner == start || self.is_junction(corner) {
                break;
            }
            let way_on = heading.ways_on().into_iter().find(|&way| self.is_crack(corner, way));
            heading = way_on.expect("a crack never stops short of a junction");
        }
        self.borders.push(Border { start, end: corner, headings, is_loop: !self.is_junction(start), left, right });
    }
}

/// A border, walked one way.
#[derive(Clone, Copy)]
pub struct Step {
    pub border: usize,
    pub is_backwards: bool,
}

/// Chains the borders into rings, and gives each with the province on its right.
///
/// Turning as far right as possible at each junction keeps that province alongside. Pixels that touch only at a
/// corner get a ring each.
pub fn for_each_ring(borders: &[Border], mut visit: impl FnMut(u32, &[Step])) {
    let departure = |step: Step| {
        let border = &borders[step.border];
        match (step.is_backwards, &border.headings[..]) {
            (true, [.., last]) => (border.end.y, border.end.x, last.turned_right(2)),
            (_, headings) => (border.start.y, border.start.x, headings[0]),
        }
    };
    let both_ways = |border: usize| [false, true].map(|is_backwards| Step { border, is_backwards });
    let mut departures: Vec<_> = (0..borders.len()).flat_map(both_ways).map(|step| (departure(step), step)).collect();
    compact_sort::by_key(&mut departures, |&(departure, _)| departure);
    let next = |step: Step| {
        // A step arrives where the opposite step departs, heading the other way.
        let (y, x, back) = departure(Step { is_backwards: !step.is_backwards, ..step });
        let find = |way: Heading| departures.binary_search_by_key(&(y, x, way), |&(departure, _)| departure).ok();
        back.turned_right(2).ways_on().into_iter().find_map(find).expect("every corner has a way on")
    };

    let mut is_used = vec![false; departures.len()];
    let mut ring = Vec::new();
    for (first, &(_, step)) in departures.iter().enumerate() {
        let border = &borders[step.border];
        let province = if step.is_backwards { border.left } else { border.right };
        let mut at = first;
        ring.clear();
        while province != OUTSIDE && !std::mem::replace(&mut is_used[at], true) {
            ring.push(departures[at].1);
            at = next(departures[at].1);
        }
        if !ring.is_empty() {
            visit(province, &ring);
        }
    }
}
