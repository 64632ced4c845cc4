//! Cuts an edge wherever it passes from one *face* to the next. A face is a flat leaf, or half of a creased one.
//!
//! ```text
//!   +-------+-------+
//!   |     / |   __o-|--b
//!   |  _o---o--' /  |
//! a-o-'/    |  /    |
//!   +-------+-------+
//! ```
//!
//! Invariant: the cuts depend only on the edge's two ends, and not on its direction. So shapes that share an edge
//! share its cuts, and no crack opens between them.

use super::field::HeightField;
use super::leaves::{Leaf, Leaves, cell_at, cell_before};
use crate::polygon::predicates::precedes;
use glam::{DVec2, IVec2, Vec2};

/// A place this near to a grid line, relative to the size of its coordinates in plan, is put on the line. Otherwise
/// the cuts on either side of it would round to one point.
const SNAP: f64 = 2.0 * f32::EPSILON as f64;
/// It is never moved by more than this part of a cell.
const GREATEST_SNAP: f64 = 1.0 / 64.0;
/// Adding this and taking it away rounds a grid coordinate to a whole number.
const WHOLE: f64 = (3_u64 << 51) as f64;
/// The same for a multiple of 2^-30, which can be added to the number of any cell exactly.
const FINE: f64 = (3_u64 << 21) as f64;

/// A flat part of the ground.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub leaf: Leaf,
    /// Whether it is the half of a creased leaf that lies below the diagonal, and so comes second along its row.
    pub is_lower: bool,
}

/// A stretch of an edge that lies on one face, and starts where the one before it ends.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub end: DVec2,
    /// The face on its left, and that on its right. They differ only if it runs along a line between faces.
    pub faces: [Face; 2],
}

/// A point in plan, and its place in grid space.
#[derive(Clone, Copy, Default)]
pub struct End {
    pub point: Vec2,
    pub place: DVec2,
    /// How near to a grid line a cut must be, to be put on it.
    snap: f64,
}

#[inline(always)]
fn snapped(coordinate: f64, snap: f64) -> f64 {
    let line = (coordinate + WHOLE) - WHOLE;
    if (coordinate - line).abs() <= snap { line } else { coordinate }
}

/// Whether a coordinate is that of a grid line.
#[inline(always)]
pub fn is_whole(coordinate: f64) -> bool {
    (coordinate + WHOLE) - WHOLE == coordinate
}

impl End {
    #[inline(always)]
    pub fn new(field: &HeightField, point: Vec2) -> Self {
        let snap = (SNAP * f64::from(point.abs().max_element()) * field.cells_per_unit()).min(GREATEST_SNAP);
        let exact = field.to_grid(point);
        let place = DVec2::new(snapped(exact.x, snap), snapped(exact.y, snap));
        // A point at a node must be the very point that the cells around it use.
        let is_node = is_whole(place.x) && is_whole(place.y) && place.abs().max_element() < FINE;
        Self { point: if is_node { field.to_plan(place) } else { point }, place, snap }
    }
}

/// How far a place lies above the diagonal of a leaf.
#[inline(always)]
pub fn above_diagonal(leaf: Leaf, place: DVec2) -> f64 {
    let local = place - leaf.min.as_dvec2();
    local.y - local.x
}

/// Replaces `stretches` with those of an edge, walked from its lesser end. Returns whether that is its second end.
#[inline(always)]
pub fn cut(field: &HeightField, leaves: &mut Leaves, ends: [&End; 2], stretches: &mut Vec<Stretch>) -> bool {
    stretches.clear();
    let is_reversed = precedes(ends[1].place, ends[0].place);
    let start = ends[usize::from(is_reversed)].place;
    let end = ends[usize::from(!is_reversed)].place;
    let snap = ends[0].snap.max(ends[1].snap);
    let travel = end - start;
    let y_per_x = travel.y / travel.x;
    let x_per_y = travel.x / travel.y;
    let is_falling = travel.y < 0.0;

    // Each step reaches the far side of a leaf or the end, and never goes back along either axis.
    let mut from = start;
    while from != end {
        let mut cell = cell_at(field, from);
        if is_falling {
            cell.y = cell_before(field, from).y;
        }
        let leaf = leaves.at(field, cell);
        let [min, max] = leaf.corners(field);
        let far_y = if is_falling { min.y } else { max.y };
        let mut to = end;
        if to.x > max.x {
            let y = snapped(start.y + (max.x - start.x) * y_per_x, snap);
            to = DVec2::new(max.x, y.max(from.y.min(end.y)).min(from.y.max(end.y)));
        }
        if to.y < min.y || to.y > max.y {
            let x = snapped(start.x + (far_y - start.y) * x_per_y, snap);
            to = DVec2::new(x.max(from.x).min(to.x), far_y);
        }

        let is_along_x = from.y == to.y && (from.y == min.y || from.y == max.y);
        let is_along_y = from.x == to.x && from.x == min.x;
        if is_along_x || is_along_y {
            to = add_along_side(field, leaves, leaf, cell, [from, to], stretches);
        } else if leaf.is_creased {
            add_across_crease(leaf, from, to, snap, stretches);
        } else {
            stretches.push(Stretch { end: to, faces: [Face { leaf, is_lower: false }; 2] });
        }
        from = to;
    }
    is_reversed
}

#[inline(always)]
fn add_across_crease(leaf: Leaf, from: DVec2, to: DVec2, snap: f64, stretches: &mut Vec<Stretch>) {
    let before = above_diagonal(leaf, from);
    let after = above_diagonal(leaf, to);
    let half = |is_lower: bool| Face { leaf, is_lower };
    if before * after < 0.0 {
        let crossing = from.x - f64::from(leaf.min.x) + (to.x - from.x) * (before / (before - after));
        let across = snapped((crossing + FINE) - FINE, snap).clamp(0.0, 1.0);
        stretches.push(Stretch { end: leaf.min.as_dvec2() + across, faces: [half(before < 0.0); 2] });
        stretches.push(Stretch { end: to, faces: [half(after < 0.0); 2] });
    } else if before == 0.0 && after == 0.0 {
        stretches.push(Stretch { end: to, faces: [half(false), half(true)] });
    } else {
        stretches.push(Stretch { end: to, faces: [half(before + after < 0.0); 2] });
    }
}

/// Adds a stretch along a side of a leaf. It stops early where the leaf across that side ends, and returns its end.
#[cold]
fn add_along_side(
    field: &HeightField,
    leaves: &mut Leaves,
    leaf: Leaf,
    cell: IVec2,
    [from, to]: [DVec2; 2],
    stretches: &mut Vec<Stretch>,
) -> DVec2 {
    let is_along_x = from.y == to.y;
    let outwards = match is_along_x {
        true if from.y == f64::from(leaf.max.y) => IVec2::Y,
        true => IVec2::NEG_Y,
        false => IVec2::NEG_X,
    };
    let other = leaves.at(field, cell + outwards);
    let [min, max] = other.corners(field);
    let end = to.clamp(min, max);

    // The lower half of a cell has its bottom and its right side.
    let own_is_lower = outwards == IVec2::NEG_Y;
    let own = Face { leaf, is_lower: leaf.is_creased && own_is_lower };
    let other = Face { leaf: other, is_lower: other.is_creased && !own_is_lower };
    let is_other_left = (to - from).perp_dot(outwards.as_dvec2()) > 0.0;
    stretches.push(Stretch { end, faces: if is_other_left { [other, own] } else { [own, other] } });
    end
}
