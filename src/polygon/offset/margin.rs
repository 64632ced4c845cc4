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

use super::contour::Contour;
use super::corner::MITER_LIMIT;
use super::sections::LineSection;
use crate::error::Result;
use crate::polygon::triangulate::{Filler, Goal, Rule};
use std::ops::Range;

/// The most cross-sections in a run whose raw offset is resolved directly.
const RUN: usize = 24;
/// The cross-sections that a run shares with the next. An edge and the square ends on both sides of it fit in them.
const SHARED: usize = 6;
/// How far a run reaches across the ring, in offsets.
const BACKING: f32 = 1.0 / 64.0;

/// The memory for finding margins.
pub(super) struct Margin<T> {
    /// Results that wait to be united. A run at depth d of the recursion leaves its own in entry d.
    stack: Vec<Contour<T>>,
    filler: Filler,
    values: Vec<T>,
    numbers: Vec<u32>,
}

impl<T> Default for Margin<T> {
    fn default() -> Self {
        Self { stack: Vec::new(), filler: Filler::default(), values: Vec::new(), numbers: Vec::new() }
    }
}

impl<T: Copy> Margin<T> {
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
        self.filler.add_ring(corners.clone().map(|(point, _)| point));
        self.values.clear();
        self.values.extend(corners.map(|(_, value)| value));
    }
}
