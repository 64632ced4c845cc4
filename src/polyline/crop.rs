//! Keeps a 2D line within a rectangle, as an oscilloscope does.

use super::pieces::{Leg, Pieces};
use glam::Vec2;

/// Writes a line with what lies left or right of a rectangle cut away, and what lies above or below it moved onto the
/// nearest edge. A side at infinity does nothing.
///
/// ```text
///        /\
///   +---/--\----+          +---====----+
///   |  /    \   |    ->    |  /    \   |
/// --|-'      `--|--        |-'      `--|
///   +-----------+          +-----------+
/// ```
pub fn crop(line: &Pieces, [min, max]: [Vec2; 2], out: &mut Pieces) {
    out.clear();
    let is_in_view = |point: Vec2| (min.x..=max.x).contains(&point.x);
    out.is_closed = line.is_closed && line.points().iter().all(|&point| is_in_view(point));
    for piece in line.iter() {
        if is_in_view(piece.points[0]) {
            out.push(piece.points[0].clamp(min, max), piece.sources[0]);
        }
        for leg in piece.legs(line.is_closed) {
            if leg.points.iter().all(|&point| point.clamp(min, max) == point) {
                out.push(leg.points[1], leg.sources[1]);
            } else {
                crop_leg(leg, [min, max], out);
            }
        }
        out.finish_piece();
    }
}

/// Adds what is in view of one leg, and finishes the piece if the leg leaves the view.
fn crop_leg(leg: Leg, [min, max]: [Vec2; 2], out: &mut Pieces) {
    let [from, to] = leg.points;
    if from.x.max(to.x) < min.x || from.x.min(to.x) > max.x {
        return;
    }
    // The fractions at which the leg enters and leaves the range of one coordinate.
    let crossings = |axis: usize| {
        let change = to[axis] - from[axis];
        let [a, b] = [min, max].map(|side| (side[axis] - from[axis]) / change);
        if change == 0.0 { [0.0, 1.0] } else { [a.min(b).clamp(0.0, 1.0), a.max(b).clamp(0.0, 1.0)] }
    };
    let [enters, leaves] = crossings(0);
    let [meets_edge, meets_other_edge] = crossings(1).map(|fraction| fraction.clamp(enters, leaves));
    for fraction in [enters, meets_edge, meets_other_edge, leaves] {
        let point = leg.point_at(fraction).clamp(from.min(to), from.max(to));
        out.push(point.clamp(min, max), leg.source_at(fraction));
    }
    if !(min.x..=max.x).contains(&to.x) {
        out.finish_piece();
    }
}
