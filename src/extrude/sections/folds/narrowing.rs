//! Narrows the inner side of a bend that no fan fits.
//!
//! Where the edges never cross, as in a U-turn or a tight spiral, each corner's inner half is *narrowed* until it
//! stops at the centre of the bend. At a near reversal it is narrowed to nothing, and the other leg covers the gap.

use super::mender::{GREATEST_MITER_SHEAR, Mender};
use crate::extrude::sections::corners::{JOIN, NARROWED, REVERSAL_SHEAR, SQUARE_AFTER, SQUARE_BEFORE};
use crate::extrude::spine::vector;
use glam::Vec2;

/// Two corners bend alike if the lesser shear is at least this part of the greater.
const ALIKE: f32 = 0.25;

impl Mender<'_> {
    /// Narrows one side of the leg that leaves a corner, to where the mitres at its two ends cross.
    pub fn narrow_leg(&mut self, corner: isize, toward: Vec2) {
        let mut entries = [self.entry(corner), self.entry(corner + 1)];
        let run = self.spine.runs[entries[0]];
        entries.sort_by(|&a, &b| self.corners.shear(b).dot(toward).total_cmp(&self.corners.shear(a).dot(toward)));
        let [sharper, gentler] = entries.map(|entry| self.corners.shear(entry).dot(toward));
        let is_near_reversal = sharper > GREATEST_MITER_SHEAR && gentler < ALIKE * sharper;
        if is_near_reversal || (gentler < 0.0 && self.corners.is(entries[1], JOIN)) {
            // A triangle is sound whatever the other corner does, so that one can keep its width.
            return self.narrow(entries[0], toward, 0.0);
        }
        let shears: f32 = entries.iter().map(|&entry| self.corners.shear(entry).length()).sum();
        entries.into_iter().for_each(|entry| self.narrow(entry, toward, run / shears));
    }

    /// Shortens a corner's mitre on one side, until it goes at most `depth` from the path.
    fn narrow(&mut self, entry: usize, toward: Vec2, depth: f32) {
        let shear = self.corners.shear(entry);
        // A full reversal has no inner side to keep.
        let depth = if shear.x >= REVERSAL_SHEAR { 0.0 } else { depth };
        // A corner that turns this way is bent across its own plane.
        let toward = if shear.dot(toward) > 0.0 { shear.normalize_or(toward) } else { toward };
        self.shorten(entry, toward, depth);
    }

    /// Shortens a corner's spoke along one offset, until it goes at most `depth` from the path.
    pub fn shorten(&mut self, entry: usize, toward: Vec2, depth: f32) {
        let shear = self.corners.shear(entry);
        let inward = self.spine.across(entry - 1, toward);
        let miter = inward - vector(&self.spine.forward, entry - 1) * shear.dot(toward);
        let spoke = self.spoke(entry, toward).unwrap_or(miter);
        let present_depth = spoke.dot(inward) * self.reach(entry, toward);
        if present_depth <= depth {
            return;
        }
        self.set_spoke(entry, toward, spoke * (depth / present_depth));
        self.corners.flags[entry] |= NARROWED;
        self.corners.any |= NARROWED;
        if depth == 0.0 {
            self.corners.extents[entry] = 0.0;
        }
        // Long legs regain their width close to the corner.
        if self.has_squares || self.corners.is(entry, JOIN) {
            self.corners.flags[entry] |= SQUARE_BEFORE | SQUARE_AFTER;
        }
    }
}
