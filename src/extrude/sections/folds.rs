//! Mends the inner side of bends that are tighter than the profile is wide.
//!
//! There the inner edge would run backwards and make a loop. It is trimmed to the point where it crosses itself, and
//! every corner of the loop aims its inner half at that point, so that the surface *fans* round it. Finding the
//! crossing is the edge collapse of a straight skeleton: a leg whose edge is used up is dropped, and its neighbours'
//! edges are crossed instead.
//!
//! ```text
//!       path  .--+--.
//!           +  \ | /  +
//!           |   \|/   |
//!           |    *    |      * the crossing
//!           |   / \   |
//! ```
//!
//! Where the edges never cross, as in a U-turn or a tight spiral, each corner's inner half is *narrowed* until it
//! stops at the centre of the bend. At a near reversal it is narrowed to nothing, and the other leg covers the gap.
//!
//! A frame that follows bends in any plane, and halves narrowed in different planes would twist the faces between
//! them. So there, where no fan fits, hard corners are *butted*, which hides the overlap inside a solid, and smooth
//! ones shrink evenly, unless they turn to one side. `overlaps` then trims whatever top is still doubled.

use super::corners::{
    BUTTED, Corners, FOLD_MARGIN, FOLDS, JOIN, LANDING, MENDED, NARROWED, REVERSAL_SHEAR, SMOOTH, SQUARE_AFTER,
    SQUARE_BEFORE, Spokes,
};
use crate::extrude::profile::Profile;
use crate::extrude::spine::{MwFrameMode, Spine, vector};
use crate::extrude::style::{SquareSections, SweepStyle};
use glam::{Vec2, Vec3};

/// The most corners in one fan, which bounds the search.
const MOST_CORNERS: isize = 1024;
/// Edges cross only if the sine of the turn between them is above this.
const LEAST_SINE: f32 = 1e-3;
/// The shear of the sharpest corner whose mitre is not cut off, at 4 times the offset.
const GREATEST_MITER_SHEAR: f32 = 3.873;
/// Two corners bend alike if the lesser shear is at least this part of the greater.
const ALIKE: f32 = 0.25;
/// A fan meets at one height if no corner has to slope to it by more than this.
pub const STEEPEST_FAN: f32 = 0.35;
/// A fan lies in a plane. A corner may leave that plane by this part of its shear.
const MOST_SKEW: f32 = 0.1;
/// A corner that turns up or down by less shear than this does so only by rounding.
const LEAST_SHEAR: f32 = 1e-5;
/// The shear of a turn of 60 degrees, the most that can be shaded smoothly.
const GENTLE_SHEAR: f32 = 0.578;
/// A turn is nearly sideways within 20 degrees, whose sine this is.
const NEARLY_SIDEWAYS: f32 = 0.34;
/// A leg that follows is narrowed sideways if its turns up and down take at most this part of its run.
const MOST_PITCH: f32 = 0.5;

/// Mends every leg that folds.
pub fn mend_folds(corners: &mut Corners, spine: &Spine, profile: &Profile, style: &SweepStyle) {
    if !corners.has_folds() {
        return;
    }
    corners.spokes.resize(corners.flags.len(), Spokes::default());
    corners.any |= MENDED;
    let has_squares = style.square_sections != SquareSections::Nowhere;
    let mut mender = Mender { corners, spine, profile, has_squares, searched_to: 0 };
    // A frame that follows a line in its own plane does just what an upright one does.
    let is_as_upright = spine.mode == MwFrameMode::Upright
        || (!profile.is_rounded() && spine.entries.clone().all(|entry| mender.is_sideways(entry)));
    for leg in spine.entries.start..spine.last() {
        let is_by_shaft = (leg - 1..=leg + 1).any(|leg| spine.is_in_shaft(leg));
        match mender.corners.is(leg, FOLDS) {
            true if is_as_upright && !is_by_shaft => mender.mend(leg as isize),
            true => mender.mend_following(leg as isize),
            false => {}
        }
    }
    if spine.is_closed {
        // The seam was mended under its last entry.
        corners.flags[1] = corners.flags[spine.last()];
        corners.spokes[1] = corners.spokes[spine.last()];
        corners.extents[1] = corners.extents[spine.last()];
    }
}

/// Corners are numbered by their entries. On a loop the numbers run on past either end, and wrap.
struct Mender<'a> {
    corners: &'a mut Corners,
    spine: &'a Spine,
    profile: &'a Profile,
    has_squares: bool,
    /// A search for a crossing has failed after reaching this corner, so none starts before it.
    searched_to: isize,
}

/// Where the edges of two legs cross.
struct Crossing {
    point: Vec3,
    /// How far that is before the end of the first leg, and after the start of the second.
    retreats: [f32; 2],
}

/// Which of a corner's legs.
#[derive(Clone, Copy)]
enum Leg {
    Arriving,
    Leaving,
}

impl Mender<'_> {
    fn entry(&self, corner: isize) -> usize {
        if !self.spine.is_closed {
            return corner as usize;
        }
        let count = self.spine.entries.len() as isize - 1;
        2 + (corner - 2).rem_euclid(count) as usize
    }

    fn is_end(&self, corner: isize) -> bool {
        !self.spine.is_closed && (corner as usize == self.spine.entries.start || corner as usize == self.spine.last())
    }

    fn is_sideways(&self, entry: usize) -> bool {
        let shear = self.corners.shear(entry);
        shear.y.abs() <= LEAST_SINE * shear.x.abs() + LEAST_SHEAR
    }

    fn is_shrunk(&self, entry: usize) -> bool {
        self.corners.is(entry, MENDED) && self.corners.spokes[entry].scale < 1.0
    }

    /// How far the profile goes in a direction of the frame.
    fn reach(&self, entry: usize, toward: Vec2) -> f32 {
        self.profile.reach(self.spine.knot(entry).to_profile(toward))
    }

    /// The spoke that a corner has been given on one side.
    fn spoke(&self, entry: usize, toward: Vec2) -> Option<Vec3> {
        let Spokes { hinge, sides, .. } = self.corners.spokes[entry];
        sides[usize::from(hinge.dot(toward) < 0.0)].filter(|_| self.corners.is(entry, MENDED))
    }

    fn set_spoke(&mut self, entry: usize, toward: Vec2, spoke: Vec3) {
        if !self.corners.is(entry, MENDED) {
            self.corners.spokes[entry] = Spokes { hinge: toward, ..Spokes::default() };
        }
        let spokes = &mut self.corners.spokes[entry];
        spokes.sides[usize::from(spokes.hinge.dot(toward) < 0.0)] = Some(spoke);
        self.corners.flags[entry] = (self.corners.flags[entry] | MENDED) & !LANDING;
    }

    /// How much a corner takes from one of its legs, along the edge on one side. A spoke that has been narrowed counts
    /// at its full length: a neighbour's spoke must not cross even its line, or the quad between them is not convex.
    fn retreat(&self, corner: isize, leg: Leg, toward: Vec2) -> f32 {
        let entry = self.entry(corner);
        if self.corners.is(entry, LANDING) {
            return self.corners.extents[entry];
        }
        let shear = self.corners.shear(entry).dot(toward);
        let (leg, sense) = match leg {
            Leg::Arriving => (entry - 1, -1.0),
            Leg::Leaving => (entry, 1.0),
        };
        let for_unit = match self.spoke(entry, toward) {
            Some(spoke) => {
                let depth = spoke.dot(self.spine.across(leg, toward));
                if depth > 0.0 { sense * spoke.dot(vector(&self.spine.forward, leg)) / depth } else { 0.0 }
            }
            None if self.corners.is(entry, JOIN) => shear.max(0.0),
            None => shear,
        };
        for_unit * self.reach(entry, toward)
    }

    /// Mends the leg that leaves a corner.
    fn mend(&mut self, corner: isize) {
        let entries = [self.entry(corner), self.entry(corner + 1)];
        let shears = entries.map(|entry| self.corners.shear(entry));
        if shears[0].dot(shears[1]) < 0.0 {
            // On a short jog, each corner's mitre gives back what the other corner takes.
            for (entry, shear) in entries.into_iter().zip(shears) {
                if shear.length() < GREATEST_MITER_SHEAR {
                    self.corners.flags[entry] &= !JOIN;
                }
            }
        }
        let run = self.spine.runs[entries[0]] * (1.0 + FOLD_MARGIN);
        for toward in [shears[0] + shears[1], shears[0], shears[1]].into_iter().filter_map(Vec2::try_normalize) {
            let first = self.retreat(corner, Leg::Leaving, toward);
            let second = self.retreat(corner + 1, Leg::Arriving, toward);
            if first + second <= run {
                continue;
            }
            let sharper = if first > second { corner } else { corner + 1 };
            if sharper <= self.searched_to || !self.fan(sharper, toward) {
                self.narrow_leg(corner, toward);
            }
            if !self.corners.is(entries[0], FOLDS) {
                break;
            }
        }
    }

    /// The same for a frame that follows.
    fn mend_following(&mut self, corner: isize) {
        let entries = [self.entry(corner), self.entry(corner + 1)];
        let shears = entries.map(|entry| self.corners.shear(entry));
        let sharper = usize::from(shears[1].length_squared() > shears[0].length_squared());
        let start = corner + sharper as isize;
        let mut toward = shears[sharper].normalize_or(Vec2::X);
        if toward.y.abs() < NEARLY_SIDEWAYS && !self.profile.is_rounded() {
            // Only a cross-section that is bent between its left and right halves can be narrowed later.
            toward = Vec2::X * toward.x.signum();
        }
        if start > self.searched_to && self.fan(start, toward) {
            return;
        }
        let run = self.spine.runs[entries[0]];
        let is_gentle =
            |entry: usize| self.corners.shear(entry).length() <= GENTLE_SHEAR && !self.corners.is(entry, BUTTED);
        if entries.into_iter().all(is_gentle) && self.narrow_sideways(entries.map(Some), run) {
            // These are the steps of a curve, which joins would break into planks.
            entries.into_iter().for_each(|entry| self.corners.flags[entry] &= !(JOIN | LANDING));
            return;
        }
        let mut retreats = [0.0; 2];
        for (end, entry) in entries.into_iter().enumerate() {
            if self.is_end(corner + end as isize) && shears[end] == Vec2::ZERO {
                continue;
            }
            if !self.corners.is(entry, MENDED) {
                self.corners.spokes[entry] = Spokes::default();
            }
            self.corners.flags[entry] |= MENDED;
            self.corners.flags[entry] &= !LANDING;
            if self.corners.flags[entry] & (SMOOTH | JOIN) == SMOOTH || self.is_end(corner + end as isize) {
                retreats[end] = self.reach(entry, shears[end]);
            } else if shears[end].length() > LEAST_SINE {
                self.corners.flags[entry] |= BUTTED | JOIN;
                self.corners.extents[entry] = 0.0;
                self.corners.any |= BUTTED;
            }
        }
        let mitered = [0, 1].map(|end| (retreats[end] > 0.0).then_some(entries[end]));
        if !self.narrow_sideways(mitered, run) {
            let scale = run / (retreats[0] + retreats[1]);
            for entry in mitered.into_iter().flatten() {
                self.corners.spokes[entry].scale = self.corners.spokes[entry].scale.min(scale);
            }
        }
    }

    /// Narrows the inner halves of the corners at the ends of a leg that follows, so that a road keeps its outer edge.
    /// Returns false, having changed nothing, unless they turn mostly to one side.
    fn narrow_sideways(&mut self, entries: [Option<usize>; 2], run: f32) -> bool {
        let entries = entries.into_iter().flatten();
        let retreat_along = |axis: Vec2| -> f32 {
            entries.clone().map(|entry| self.reach(entry, self.corners.shear(entry) * axis)).sum()
        };
        let sideways = retreat_along(Vec2::X);
        let pitch = retreat_along(Vec2::Y);
        let is_free = |entry: usize| !self.corners.is(entry, MENDED) || self.corners.spokes[entry].hinge.y == 0.0;
        if self.profile.is_rounded() || pitch > MOST_PITCH * run || !entries.clone().all(is_free) {
            return false;
        }
        for entry in entries.filter(|_| sideways + pitch > run) {
            let toward = Vec2::X * self.corners.shear(entry).x.signum();
            self.shorten(entry, toward, self.reach(entry, toward) * (run - pitch) / sideways);
        }
        true
    }

    /// Grows a fan from one corner until its crossing lies on the edges of both legs beside it. Returns false, having
    /// changed no corner, if there is no such crossing.
    fn fan(&mut self, corner: isize, toward: Vec2) -> bool {
        let most = MOST_CORNERS.min(self.spine.entries.len() as isize - 2);
        let mut first = corner;
        let mut last = corner;
        while !self.is_end(corner) && last - first < most {
            let Some(crossing) = self.cross(first, last, toward) else { break };
            let edge_before = self.spine.runs[self.entry(first) - 1] - self.retreat(first - 1, Leg::Leaving, toward);
            let edge_after = self.spine.runs[self.entry(last)] - self.retreat(last + 1, Leg::Arriving, toward);
            let overshoots = [crossing.retreats[0] - edge_before, crossing.retreats[1] - edge_after];
            if overshoots[0] > 0.0 && !self.is_end(first - 1) {
                first -= 1;
            } else if overshoots[1] > 0.0 && !self.is_end(last + 1) {
                last += 1;
            } else {
                // An end of the path joins the fan, if the crossing is not far beyond it and lies on the other leg.
                let is_near = overshoots[0].max(overshoots[1]) <= self.reach(self.entry(corner), toward);
                let members = [first - isize::from(overshoots[0] > 0.0), last + isize::from(overshoots[1] > 0.0)];
                if is_near && overshoots[0].min(overshoots[1]) <= 0.0 && self.can_fan(first, last, toward, &crossing) {
                    self.aim(members, toward, crossing.point);
                    return true;
                }
                break;
            }
        }
        self.searched_to = last;
        false
    }

    /// Crosses the edge of the leg that arrives at one corner with that of the leg that leaves another.
    fn cross(&self, first: isize, last: isize, toward: Vec2) -> Option<Crossing> {
        let spine = self.spine;
        let entries = [self.entry(first), self.entry(last)];
        let legs = [entries[0] - 1, entries[1]];
        let forward = legs.map(|leg| vector(&spine.forward, leg));
        let inward = legs.map(|leg| spine.across(leg, toward));
        let sine = -forward[0].dot(inward[1]);
        if sine < LEAST_SINE {
            return None;
        }
        let edge_points =
            [0, 1].map(|side| spine.point(entries[side]) + inward[side] * self.reach(entries[side], toward));
        let gap = edge_points[1] - edge_points[0];
        let back = gap.dot(inward[1]) / sine;
        let on = (-gap - forward[0] * back).dot(forward[1]);

        // On a slope the edges pass one above the other, and the fan meets them half way.
        let rise = |leg: usize, along: f32| {
            let leg_rise = spine.points[1][leg + 1] - spine.points[1][leg];
            let is_ramp = spine.mode == MwFrameMode::Upright && along > 0.0 && spine.runs[leg] > 0.0;
            Vec3::Y * if is_ramp { leg_rise * (along / spine.runs[leg]).min(1.0) } else { 0.0 }
        };
        let on_first = edge_points[0] - forward[0] * back - rise(legs[0], back);
        let on_second = edge_points[1] + forward[1] * on + rise(legs[1], on);
        Some(Crossing { point: on_first.midpoint(on_second), retreats: [back, on] })
    }

    /// Whether every triangle of a fan would face the right way.
    fn can_fan(&self, first: isize, last: isize, toward: Vec2, crossing: &Crossing) -> bool {
        let reach = self.reach(self.entry(first), toward);
        let suits = |corner: isize| {
            let entry = self.entry(corner);
            let shear = self.corners.shear(entry);
            let to_crossing = crossing.point - self.spine.point(entry);
            let is_seen = [entry - 1, entry].iter().all(|&leg| to_crossing.dot(self.spine.across(leg, toward)) > 0.0);
            let is_in_plane = shear.perp_dot(toward).abs() <= MOST_SKEW * shear.length();
            // A frame that follows fans round a smooth bend, or a flat-sided profile round a hard turn to one side.
            let is_sideways = self.is_sideways(entry) && !self.profile.is_rounded();
            let is_smooth = self.corners.flags[entry] & (SMOOTH | JOIN) == SMOOTH;
            let is_taken = self.is_shrunk(entry) || self.corners.is(entry, BUTTED);
            let is_free = self.spine.mode == MwFrameMode::Upright || is_smooth || is_sideways;
            let is_by_shaft = self.spine.is_in_shaft(entry - 1) || self.spine.is_in_shaft(entry);
            is_free
                && !is_taken
                && !is_by_shaft
                && is_seen
                && is_in_plane
                && shear.dot(toward) > -GREATEST_MITER_SHEAR
                && self.reach(entry, toward) > 0.0
        };
        crossing.retreats[0].min(crossing.retreats[1]) > -reach && (first..=last).all(suits)
    }

    /// Aims the inner halves of the corners from one to another at a point.
    fn aim(&mut self, [first, last]: [isize; 2], toward: Vec2, point: Vec3) {
        // Round a steep bend or a step, each corner keeps its own height, as the treads of a spiral stair do.
        let is_steep = |corner: isize| {
            let entry = self.entry(corner);
            (point.y - self.spine.point(entry).y).abs() > STEEPEST_FAN * self.reach(entry, toward)
        };
        let is_stair = self.spine.has_slope && (first..=last).any(is_steep);
        for corner in first..=last {
            let entry = self.entry(corner);
            let mut to_point = point - self.spine.point(entry);
            if is_stair {
                to_point.y = 0.0;
            }
            let Some(spoke) = Some(to_point / self.reach(entry, toward)).filter(|spoke| spoke.is_finite()) else {
                continue;
            };
            self.set_spoke(entry, toward, spoke);
            self.corners.extents[entry] = self.corners.extents[entry].max(to_point.length());
            if self.corners.shear(entry).dot(toward) < 0.0 {
                // This corner's outer side is in the fan, and so has no join.
                self.corners.flags[entry] &= !JOIN;
            }
            // The legs within the fan and beside it are now sound.
            self.corners.flags[entry - 1] &= !FOLDS;
            self.corners.flags[entry] &= !FOLDS;
            if self.has_squares && self.corners.is(entry, SMOOTH) {
                self.corners.flags[entry] |= SQUARE_BEFORE | SQUARE_AFTER;
            }
        }
    }

    /// Narrows one side of the leg that leaves a corner, to where the mitres at its two ends cross.
    fn narrow_leg(&mut self, corner: isize, toward: Vec2) {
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
    fn shorten(&mut self, entry: usize, toward: Vec2, depth: f32) {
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
