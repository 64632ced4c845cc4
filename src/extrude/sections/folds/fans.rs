//! Fans the surface round the point where the inner edge of a tight bend crosses itself.
//!
//! Every corner of the edge's loop aims its inner half at that point. Finding the crossing is the edge collapse of a
//! straight skeleton: a leg whose edge is used up is dropped, and its neighbours' edges are crossed instead.
//!
//! ```text
//!       path  .--+--.
//!           +  \ | /  +
//!           |   \|/   |
//!           |    *    |      * the crossing
//!           |   / \   |
//! ```

use super::mender::{GREATEST_MITER_SHEAR, LEAST_SINE, Leg, Mender, side};
use crate::extrude::sections::corners::{BUTTED, FANNED, JOIN, LIFTED, SMOOTH, SQUARE_AFTER, SQUARE_BEFORE};
use crate::extrude::spine::{MwFrameMode, vector};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_1_SQRT_2;

/// The most corners in one fan, which bounds the search.
const MOST_CORNERS: isize = 1024;
/// A fan meets at one height if no corner has to slope to it by more than this, which is 45 degrees.
const STEEPEST_FAN: f32 = 1.0;
/// The same beside a leg that climbs by more than its run, and so is a riser.
const STEEPEST_TREAD: f32 = 0.35;
/// A fan lies in a plane. A corner may leave that plane by this part of its shear.
const MOST_SKEW: f32 = 0.1;

/// Where the edges of two legs cross.
struct Crossing {
    point: Vec3,
    /// How far that is before the end of the first leg, and after the start of the second.
    retreats: [f32; 2],
    /// The tangent of half the turn between the legs.
    shear: f32,
}

impl Mender<'_> {
    /// Grows a fan from one corner until its crossing lies on the edges of both legs beside it. Returns false, having
    /// changed no corner, if there is no such crossing.
    pub fn fan(&mut self, corner: isize, toward: Vec2) -> bool {
        if corner <= self.searched_to[side(toward)] {
            return false;
        }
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
                    self.aim(members, toward, &crossing);
                    return true;
                }
                break;
            }
        }
        self.searched_to[side(toward)] = last;
        false
    }

    /// The point of a corner. On a slope it is raised to the profile's top on one side, since that is what has to meet.
    fn top(&self, entry: usize, toward: Vec2) -> Vec3 {
        let height = if self.spine.has_slope { self.profile.extent[1].y * self.spine.sizes[1][entry] } else { 0.0 };
        self.spine.point(entry) + self.pitched_top(entry, toward).unwrap_or(Vec3::Y * height)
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
            [0, 1].map(|side| self.top(entries[side], toward) + inward[side] * self.reach(entries[side], toward));
        let gap = edge_points[1] - edge_points[0];
        let back = gap.dot(inward[1]) / sine;
        let on = (-gap - forward[0] * back).dot(forward[1]);

        // On a slope the edges pass one above the other, and the fan meets them half way.
        let rise = |leg: usize, along: f32| {
            let leg_rise = self.top(leg + 1, toward).y - self.top(leg, toward).y;
            let is_ramp = spine.mode == MwFrameMode::Upright && along > 0.0 && spine.runs[leg] > 0.0;
            Vec3::Y * if is_ramp { leg_rise * (along / spine.runs[leg]).min(1.0) } else { 0.0 }
        };
        let on_first = edge_points[0] - forward[0] * back - rise(legs[0], back);
        let on_second = edge_points[1] + forward[1] * on + rise(legs[1], on);
        let shear = (1.0 - forward[0].dot(forward[1])) / sine;
        Some(Crossing { point: on_first.midpoint(on_second), retreats: [back, on], shear })
    }

    /// Whether every triangle of a fan would face the right way.
    fn can_fan(&self, first: isize, last: isize, toward: Vec2, crossing: &Crossing) -> bool {
        let reach = self.reach(self.entry(first), toward);
        let is_within_reach = crossing.retreats[0].min(crossing.retreats[1]) > -reach;
        let suits = |entry: usize| {
            self.is_free_to_fan(entry, toward)
                && self.turns_in_plane(entry, toward)
                && self.faces(entry, toward, crossing.point)
        };
        is_within_reach && (first..=last).all(|corner| suits(self.entry(corner)))
    }

    /// Whether a corner has a half on one side, which no other mending and no shaft has a claim on.
    fn is_free_to_fan(&self, entry: usize, toward: Vec2) -> bool {
        let is_taken = self.is_shrunk(entry) || self.corners.is(entry, BUTTED);
        let is_by_shaft = self.spine.is_in_shaft(entry - 1) || self.spine.is_in_shaft(entry);
        !is_taken && !is_by_shaft && self.reach(entry, toward) > 0.0
    }

    /// Whether a corner turns in the plane of a fan on one side, or nearly enough for its kind.
    fn turns_in_plane(&self, entry: usize, toward: Vec2) -> bool {
        let shear = self.corners.shear(entry);
        let is_in_plane = shear.perp_dot(toward).abs() <= MOST_SKEW * shear.length();
        let is_smooth = self.corners.flags[entry] & (SMOOTH | JOIN) == SMOOTH;
        if is_smooth {
            return is_in_plane;
        }
        // A hard turn to one side always fans. Any other hard turn does so only if the frame stays upright.
        let is_nearly_sideways = toward.y == 0.0 && self.hardly_pitches(entry);
        let is_sideways = is_nearly_sideways || (self.is_sideways(entry) && !self.profile.is_pipe);
        is_sideways || (is_in_plane && self.spine.mode == MwFrameMode::Upright)
    }

    /// Whether a point is on one side of both legs of a corner, which does not turn sharply away from that side.
    fn faces(&self, entry: usize, toward: Vec2, point: Vec3) -> bool {
        let to_point = point - self.spine.point(entry);
        let is_seen = [entry - 1, entry].iter().all(|&leg| to_point.dot(self.spine.across(leg, toward)) > 0.0);
        is_seen && self.corners.shear(entry).dot(toward) > -GREATEST_MITER_SHEAR
    }

    /// Aims the inner halves of the corners from one to another at a point.
    fn aim(&mut self, [first, last]: [isize; 2], toward: Vec2, &Crossing { point, shear, .. }: &Crossing) {
        // Round a steep bend or a step, each corner keeps its own height, as the treads of a spiral stair do.
        let is_steep = |corner: isize| {
            let entry = self.entry(corner);
            let is_riser = |leg: usize| vector(&self.spine.directions, leg).y.abs() > FRAC_1_SQRT_2;
            let steepest = if is_riser(entry - 1) || is_riser(entry) { STEEPEST_TREAD } else { STEEPEST_FAN };
            (point.y - self.top(entry, toward).y).abs() > steepest * self.reach(entry, toward)
        };
        let is_stair = self.spine.has_slope && (first..=last).any(is_steep);
        for corner in first..=last {
            let entry = self.entry(corner);
            let mut to_point = point - self.top(entry, toward);
            if is_stair {
                to_point.y = 0.0;
            }
            let Some(spoke) = Some(to_point / self.reach(entry, toward)).filter(|spoke| spoke.is_finite()) else {
                continue;
            };
            self.set_spoke(entry, toward, spoke);
            if self.is_uneven && !is_stair {
                self.corners.spokes[entry].fan_shear = shear;
                self.corners.flags[entry] |= LIFTED;
                self.corners.any |= LIFTED;
            }
            self.corners.flags[entry] |= FANNED;
            self.corners.any |= FANNED;
            self.corners.extents[entry] = self.corners.extents[entry].max(to_point.length());
            if self.corners.shear(entry).dot(toward) < 0.0 {
                // This corner's outer side is in the fan, and so has no join.
                self.corners.flags[entry] &= !JOIN;
            }
            self.set_sound(entry - 1, toward);
            self.set_sound(entry, toward);
            // On a slope the crossing is off each leg's own height, which must not tilt the whole leg.
            if self.has_squares && (self.corners.is(entry, SMOOTH) || self.is_uneven) {
                self.corners.flags[entry] |= SQUARE_BEFORE | SQUARE_AFTER;
            }
        }
    }
}
