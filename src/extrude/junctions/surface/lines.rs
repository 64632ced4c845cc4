//! The tops and bottoms that meet one edge of a junction of walls, seen from the side.
//!
//! Where two of them cross, the upright face between them looks one way before the crossing and the other way after
//! it. So the edge is divided there, at a *stop*.
//!
//! ```text
//!   o-.._       _..-o     the top on the left
//!   |    ''-x-''    |
//!   o-''''     ''''-o     the top on the right
//! ```

use crate::compact_sort::{Sorter, key_of};
use crate::extrude::junctions::rules::resolution;
use crate::extrude::junctions::tools::refill;

/// The top or bottom of a layer, where it meets an edge.
#[derive(Clone, Copy)]
pub struct Line {
    /// Its height at the edge's start and end.
    pub heights: [f32; 2],
    /// What passing it upwards adds to the number of layers on the edge's right, less those on its left.
    pub change: i32,
    /// The piece that makes it.
    pub piece: u32,
    /// 0 for a bottom, and 1 for a top.
    pub level: usize,
}

/// The lines of one edge.
#[derive(Default)]
pub struct Lines {
    /// Those that the other side does not have too.
    pub whole: Vec<Line>,
    /// The rising fractions of the edge at which it is divided, from 0 to 1.
    pub stops: Vec<f32>,
    /// After `cut`, the lines between two stops, from the bottom up.
    pub parts: Vec<Line>,
    /// After `cut`, their rising heights at each of those stops that is within the edge.
    pub columns: [Vec<f32>; 2],
    sorter: Sorter,
}

/// The value a fraction of the way between two. At either end it is exactly that end.
pub fn between([from, to]: [f32; 2], t: f32) -> f32 {
    if t >= 1.0 { to } else { (f64::from(from) + (f64::from(to) - f64::from(from)) * f64::from(t)) as f32 }
}

impl Line {
    /// The fraction of the edge at which it crosses another, if it does by more than rounding explains.
    fn crossing(&self, other: &Self) -> Option<f32> {
        let gaps = [0, 1].map(|end| self.heights[end] - other.heights[end]);
        let is_clear = |end: usize| gaps[end].abs() > resolution(self.heights[end].abs());
        ((gaps[0] > 0.0) != (gaps[1] > 0.0) && is_clear(0) && is_clear(1)).then(|| gaps[0] / (gaps[0] - gaps[1]))
    }
}

impl Lines {
    /// Adds a line. Mostly the two sides have the same ones, which cancel.
    pub fn add(&mut self, line: Line) {
        match self.whole.iter().position(|other| other.heights == line.heights && other.change == -line.change) {
            Some(at) => drop(self.whole.remove(at)),
            None => self.whole.push(line),
        }
    }

    pub fn find_stops(&mut self) {
        let Self { whole, stops, sorter, .. } = self;
        refill(stops, [0.0, 1.0]);
        for (at, line) in whole.iter().enumerate() {
            stops.extend(whole[..at].iter().filter_map(|other| line.crossing(other)));
        }
        if stops.len() > 2 {
            sorter.sort(stops, |&t| key_of(0, t));
            stops.dedup();
        }
    }

    /// Finds the parts of the lines between two neighbouring stops.
    pub fn cut(&mut self, stops: [f32; 2]) {
        let Self { whole, parts, columns, sorter, .. } = self;
        refill(parts, whole.iter().map(|line| Line { heights: stops.map(|t| between(line.heights, t)), ..*line }));
        let middle = |line: &Line| line.heights[0] + line.heights[1];
        if !parts.is_sorted_by_key(middle) {
            sorter.sort(parts, |line| key_of(0, middle(line)));
        }
        for (end, column) in columns.iter_mut().enumerate().filter(|&(end, _)| stops[end] != end as f32) {
            refill(column, parts.iter().map(|line| line.heights[end]));
            sorter.sort(column, |&height| key_of(0, height));
            column.dedup();
        }
    }
}
