//! The area that a ring sweeps as it is offset, found by divide and conquer.
//!
//! Where n edges crowd together, as round the centre of a spiky star, their raw offsets cross about n squared times,
//! and nearly every crossing is buried. Uniting short runs of edges, and then pairs of results, drops buried edges
//! before they meet the rest. This is the cascaded union of GIS libraries.
//!
//! ```text
//!   runs      a  b  c  d
//!             \ /    \ /
//!             a+b    c+d       Each step keeps only the outline of what it unites.
//!                \  /
//!               margin
//! ```
//!
//! Rounding bends an edge where it is crossed, so areas that only abut would leave hairline cracks. Neighbouring runs
//! therefore share an edge, and each reaches a little way across the ring.

use super::contour::{Contour, add_ring};
use super::corner::MITER_LIMIT;
use super::sections::LineSection;
use crate::compact_sort;
use crate::error::Result;
use crate::polygon::triangulate::{Filler, Goal, Rule};
use std::ops::Range;

/// The most cross-sections in a run whose raw offset is resolved directly.
const RUN: usize = 48;
/// The cross-sections that a run shares with the next. An edge and the square ends on both sides of it fit in them.
const SHARED: usize = 6;
/// How far a run reaches across the ring, in offsets.
const BACKING: f32 = 1.0 / 64.0;

/// A ring of fewer cross-sections has too few crossings for the cascade to save time.
const LEAST_SECTIONS: usize = 256;
/// The cascade takes about as long, for each cross-section, as the crossings of this many pairs of close corners.
const PAIRS_PER_SECTION: usize = 5;

/// The memory for finding margins.
pub(super) struct Margin<T> {
    /// Results that wait to be united. A run at depth d of the recursion leaves its own in entry d.
    stack: Vec<Contour<T>>,
    filler: Filler,
    values: Vec<T>,
    numbers: Vec<u32>,
    /// The cell of a grid that each corner lies in.
    cells: Vec<[i32; 2]>,
}

impl<T> Default for Margin<T> {
    fn default() -> Self {
        Self {
            stack: Vec::new(),
            filler: Filler::default(),
            values: Vec::new(),
            numbers: Vec::new(),
            cells: Vec::new(),
        }
    }
}

impl<T: Copy> Margin<T> {
    /// Whether so many of a ring's corners crowd together that resolving its raw offset directly would take longer.
    pub fn saves_time(&mut self, ring: &[(LineSection, T)], offset: f32) -> bool {
        if ring.len() < LEAST_SECTIONS {
            return false;
        }
        // Two corners count as close if they share a cell as wide as the longest join.
        let longest_move = |(section, _): &(LineSection, T)| section.moves[usize::from(offset > 0.0)].length_squared();
        let reach = ring.iter().map(longest_move).fold(1.0, f32::max).sqrt().min(MITER_LIMIT);
        let cell_size = 2.0 * reach * offset.abs();
        let corners = ring.chunk_by(|(a, _), (b, _)| a.point == b.point).map(|fan| fan[0].0.point);
        self.cells.clear();
        // A star's centre is at the origin, which this puts in the middle of a cell.
        self.cells.extend(corners.map(|corner| (corner / cell_size + 0.5).floor().as_ivec2().to_array()));
        compact_sort::unstable_by_key(&mut self.cells, |&cell| cell);
        let pairs: u64 = self.cells.chunk_by(PartialEq::eq).map(|cell| (cell.len() as u64).pow(2)).sum();
        pairs > (PAIRS_PER_SECTION * ring.len()) as u64
    }

    /// The edge of all that lies between a ring and its offset, and of a sliver on the ring's other side.
    pub fn find(
        &mut self,
        ring: &[(LineSection, T)],
        offset: f32,
        lerp: impl Fn(T, T, f32) -> T + Copy,
    ) -> Result<&Contour<T>> {
        self.unite(ring, 0..ring.len(), offset, 0, lerp)?;
        Ok(&self.stack[0])
    }

    fn unite(
        &mut self,
        ring: &[(LineSection, T)],
        run: Range<usize>,
        offset: f32,
        slot: usize,
        lerp: impl Fn(T, T, f32) -> T + Copy,
    ) -> Result {
        if run.len() <= RUN {
            self.load_run(ring, run.start..run.end + SHARED, offset);
        } else {
            let middle = run.start.midpoint(run.end);
            self.unite(ring, run.start..middle, offset, slot, lerp)?;
            self.unite(ring, middle..run.end, offset, slot + 1, lerp)?;
            self.filler.clear();
            self.values.clear();
            for half in &self.stack[slot..slot + 2] {
                half.add_to(&mut self.filler, &mut self.values, 1);
            }
        }
        self.filler.run(Rule::Positive, Goal::Boundary)?;
        self.filler.interpolate(&mut self.values, lerp);
        self.stack.resize_with(self.stack.len().max(slot + 1), Contour::default);
        self.stack[slot].read(&self.filler, &self.values, &mut self.numbers);
        Ok(())
    }

    /// Gives the filler a clockwise loop: along the run's left side, and back along its right.
    fn load_run(&mut self, ring: &[(LineSection, T)], run: Range<usize>, offset: f32) {
        let side = |at: usize, is_right: bool| {
            let (section, value) = ring[at % ring.len()];
            if is_right == (offset > 0.0) {
                return (section.at(offset), value);
            }
            // The pen may not reach to this side, and has then left its mitres uncut.
            let across = section.moves[usize::from(is_right)].clamp_length_max(MITER_LIMIT);
            (section.point - across * (BACKING * offset), value)
        };
        let corners = run.clone().map(|at| side(at, false)).chain(run.rev().map(|at| side(at, true)));
        self.filler.clear();
        self.values.clear();
        add_ring(corners, &mut self.filler, &mut self.values);
    }
}
