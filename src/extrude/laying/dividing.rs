//! Places a line's stations in plan, clear of its corners.

use super::station::{CORNER_ROOM, Course, Laying, RESOLUTION, Station};
use crate::error::Result;
use crate::extrude::style::{HARD_TURN_COSINE, LONGEST_MITRE};
use crate::ground::Draper;
use crate::input;
use crate::tolerance::LEAST_DIVISOR;
use glam::Vec2;

/// A road gets no more stations than this between its own points. Longer stretches only stand it a little higher.
const MOST_GRADED: f32 = 65_536.0;

/// Finds the mitre at each of a line's own points, and whether it needs a landing.
pub fn measure_corners(list: &mut Vec<Station>, is_closed: bool, laying: &Laying) {
    list.dedup_by_key(|station| station.point());
    let last = list.len() - 1;
    let has_sides = laying.footing.is_some() || !matches!(laying.course, Course::Hugging);
    for at in (0..=last).filter(|&at| has_sides && last > 0 && (is_closed || (at > 0 && at < last))) {
        let point = list[at].point();
        let before = (point - list[if at == 0 { last - 1 } else { at - 1 }].point()).normalize_or_zero();
        let after = (list[if at == last { 1 } else { at + 1 }].point() - point).normalize_or_zero();
        let half_turn_tangent = ((after - before).length() / (after + before).length()).min(LONGEST_MITRE);
        let station = &mut list[at];
        station.mitre = laying.reach() * station.knot.size.x * half_turn_tangent;
        station.turn = half_turn_tangent.copysign(after.perp_dot(before));
        station.is_landing = before.dot(after) <= HARD_TURN_COSINE;
    }
}

/// Adds stations along each leg, and puts them all on the ground.
pub fn divide(corners: &[Station], laying: &Laying, draper: &mut Draper, list: &mut Vec<Station>) -> Result {
    let field = &laying.field;
    let aside = laying.aside();
    list.clear();
    let spacing = ((laying.span[1] - laying.span[0]) / 2.0).max(field.cell_lengths()[0] / 4.0);
    let spacing = spacing.max(corners[corners.len() - 1].run / MOST_GRADED);
    for pair in corners.windows(2) {
        let [from, to] = [&pair[0], &pair[1]];
        let length = from.point().distance(to.point());
        let least_step = RESOLUTION * from.point().abs().max(to.point().abs()).max_element() / length;
        let room = [from, to].map(|corner| (CORNER_ROOM * corner.mitre / length).max(least_step));
        let has_room = room[0] + room[1] + least_step < 1.0;
        list.push(Station { is_landing: from.is_landing || (to.is_landing && !has_room), ..*from });
        if !has_room {
            continue;
        }

        // Each new station is at a fraction `t` of the leg.
        let mut last_t = room[0] - least_step;
        if from.is_landing {
            list.push(from.towards(to, room[0]));
            last_t = room[0];
        }
        let mut add = |t: f32| {
            if t >= last_t + least_step && t <= 1.0 - room[1] - least_step {
                list.push(from.towards(to, t));
                last_t = t;
            }
        };
        if let Course::Raised(_) | Course::Balanced(_) = laying.course {
            let count = libm::ceilf(length / spacing) as usize;
            (1..count).for_each(|step| add(step as f32 / count as f32));
        } else {
            let right = rightward(from, to) * aside;
            let edge = [from, to].map(|end| end.point() + right * end.knot.size.x);
            draper.drape_edge(field, edge)?;
            let edge_length = edge[0].distance(edge[1]);
            draper.patch.points.iter().for_each(|point| add(point.distance(edge[0]) / edge_length));
        }
        if to.is_landing {
            list.push(Station { is_landing: true, ..from.towards(to, 1.0 - room[1]) });
        }
        input::shape_size(list.len())?;
    }
    list.extend(corners.last());
    for at in 0..list.len() {
        let shift = if aside == 0.0 { Vec2::ZERO } else { mitred_right(list, at) * (aside * list[at].knot.size.x) };
        let station = &mut list[at];
        station.foot = field.height(station.point() + shift)?;
        station.knot.point.y = station.foot;
    }
    Ok(())
}

fn rightward(from: &Station, to: &Station) -> Vec2 {
    -(to.point() - from.point()).normalize_or_zero().perp()
}

/// The way from a station to the line that runs one unit to the right of its legs.
fn mitred_right(list: &[Station], at: usize) -> Vec2 {
    let last = list.len() - 1;
    let beyond = if last > 0 && list[0].point() == list[last].point() { [last - 1, 1] } else { [0, last] };
    let arriving = rightward(&list[if at == 0 { beyond[0] } else { at - 1 }], &list[at]);
    let leaving = rightward(&list[at], &list[if at == last { beyond[1] } else { at + 1 }]);
    // At an open end one of the two is zero.
    ((arriving + leaving) / (1.0 + arriving.dot(leaving)).max(LEAST_DIVISOR)).clamp_length_max(LONGEST_MITRE)
}
