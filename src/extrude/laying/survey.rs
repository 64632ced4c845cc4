//! Measures the ground between stations exactly, by draping the outline that the profile covers there.

use super::station::{Laying, Station};
use crate::error::Result;
use crate::extrude::style::LONGEST_MITRE;
use crate::ground::Draper;
use glam::Vec2;

/// Finds the foot of each station, and the least base that clears the ground.
pub fn survey(
    list: &mut [Station],
    is_closed: bool,
    laying: &Laying,
    draper: &mut Draper,
    heights: &mut Vec<f32>,
) -> Result {
    heights.clear();
    heights.extend(list.iter().map(|station| station.knot.point.y));
    for at in 0..list.len() - 1 {
        let [from, to] = [list[at], list[at + 1]];
        let stretch = Stretch::new(from, to, laying);
        draper.drape(&laying.field, &stretch.outline(), &[[0, 1], [1, 2], [2, 3], [3, 0]])?;

        // The ground is measured from the stretch's own surface, so that a steady slope asks for nothing.
        let mut lowest = 0.0_f32;
        let mut highest = 0.0_f32;
        let mut summit = 0.0_f32;
        for (&point, &ground) in draper.patch.points.iter().zip(&draper.patch.heights) {
            let [least, greatest] = stretch.rises_at(point);
            lowest = lowest.min(ground - from.knot.point.y - greatest);
            highest = highest.max(ground - from.knot.point.y - least);
            summit = summit.max(ground - from.knot.point.y);
        }

        // At the rim of a valley, the middle falls away while an edge is still on top. A level stretch then clears the
        // ground lower down than one that slopes with the middle.
        let is_level_lower = summit < highest + stretch.rise / 2.0;
        let clearing = if is_level_lower { [summit; 2] } else { [highest, highest + stretch.rise] };

        // A bank lowers one edge and raises the other.
        let bank = laying.reach() * stretch.size * libm::sinf(from.knot.roll).abs().max(libm::sinf(to.knot.roll).abs());
        let depth = bank + laying.footing.unwrap_or(0.0) + laying.clearance.tolerance;
        for (station, rise, clearing) in [(at, 0.0, clearing[0]), (at + 1, stretch.rise, clearing[1])] {
            list[station].foot = list[station].foot.min(from.knot.point.y + rise + lowest - depth);
            heights[station] = heights[station].max(from.knot.point.y + clearing + bank);
        }
    }
    if is_closed {
        let last = list.len() - 1;
        list[0].foot = list[0].foot.min(list[last].foot);
        list[last].foot = list[0].foot;
    }
    Ok(())
}

/// What is swept between two stations. In plan, a place is so far *along* it from the first, and *across* to the right.
struct Stretch {
    from: Station,
    to: Station,
    forward: Vec2,
    length: f32,
    /// How far it climbs. A landing is level.
    rise: f32,
    size: f32,
    /// How far across each of its edges is.
    edges: [f32; 2],
    /// Whether both ends are whole mitres that stay clear of each other. If not, the sweep cuts them off or mends a fold.
    is_mitred: bool,
}

impl Stretch {
    fn new(from: Station, to: Station, laying: &Laying) -> Self {
        let (forward, length) = (to.point() - from.point()).normalize_and_length();
        let rise = if from.is_landing || length == 0.0 { 0.0 } else { to.knot.point.y - from.knot.point.y };
        let size = from.knot.size.x.max(to.knot.size.x);
        let sharpest = from.turn.abs().max(to.turn.abs());
        let shortening = laying.reach() * size * (from.turn.abs() + to.turn.abs());
        let is_mitred = sharpest < LONGEST_MITRE && shortening < length;
        Self { from, to, forward, length, rise, size, edges: laying.span.map(|x| x * size), is_mitred }
    }

    /// How far along a line at some distance across starts and ends. Without whole mitres, that is the most it could.
    fn ends_at(&self, across: f32) -> [f32; 2] {
        if self.is_mitred {
            [across * self.from.turn, self.length - across * self.to.turn]
        } else {
            [-self.from.mitre, self.length + self.to.mitre]
        }
    }

    /// The four corners in plan.
    fn outline(&self) -> [Vec2; 4] {
        let place = |along: f32, across: f32| self.from.point() + self.forward * along - self.forward.perp() * across;
        let [left, right] = self.edges;
        let [left_start, left_end] = self.ends_at(left);
        let [right_start, right_end] = self.ends_at(right);
        [place(left_start, left), place(left_end, left), place(right_end, right), place(right_start, right)]
    }

    /// The least and the most that the surface can have climbed at a point in plan.
    fn rises_at(&self, point: Vec2) -> [f32; 2] {
        if self.rise == 0.0 {
            return [0.0; 2];
        }
        let offset = point - self.from.point();
        let along = offset.dot(self.forward);
        // An edge climbs from a mitre's own end, but from square to the corner if the join is round or bevelled.
        let from_square = self.rise * along / self.length;
        if !self.is_mitred {
            let shift = self.rise.abs() * self.from.mitre.max(self.to.mitre) / self.length;
            return [from_square - shift, from_square + shift];
        }
        let [start, end] = self.ends_at(offset.perp_dot(self.forward));
        let from_mitre = self.rise * ((along - start) / (end - start)).clamp(0.0, 1.0);
        [from_square.min(from_mitre), from_square.max(from_mitre)]
    }
}
