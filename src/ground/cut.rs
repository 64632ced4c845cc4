//! Cuts an edge wherever it passes from one face to the next.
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

use super::chord::ChordId;
use super::face::{Face, Stretch, above_diagonal};
use super::field::HeightField;
use super::leaves::{Leaf, Leaves, cell_at, cell_before};
use super::march::march;
use super::rounding::{FINE, is_whole, nearest_whole, on_fine_grid};
use super::trail::{Edge, Trails};
use crate::polygon::predicates::precedes;
use glam::{DVec2, IVec2, Vec2};

/// A place this near to a grid line, relative to the size of its coordinates in plan, is put on the line. Otherwise
/// the cuts on either side of it would round to one point.
const SNAP: f64 = 2.0 * f32::EPSILON as f64;
/// It is never moved by more than this part of a cell.
const GREATEST_SNAP: f64 = 1.0 / 64.0;
/// A triangle of cuts and nodes is at least half as wide as its cuts are far from the nodes, and rounding moves a point
/// by a quarter of a snap along each axis. So 1.5 snaps keep it from turning over, and this is twice that.
const SAFE_SNAPS: f64 = 3.0;

/// A point in plan, and its place in grid space.
#[derive(Clone, Copy, Default)]
pub struct End {
    pub point: Vec2,
    pub place: DVec2,
    /// How near to a grid line a cut must be, to be put on it.
    snap: f64,
    safe_clearance: f64,
}

#[inline(always)]
fn snapped(coordinate: f64, snap: f64) -> f64 {
    let line = nearest_whole(coordinate);
    if (coordinate - line).abs() <= snap { line } else { coordinate }
}

impl End {
    #[inline(always)]
    pub fn new(field: &HeightField, point: Vec2) -> Self {
        let magnitude = f64::from(point.abs().max_element());
        let snap = (SNAP * magnitude * field.cells_per_unit()).min(GREATEST_SNAP);
        let safe_clearance = SAFE_SNAPS * SNAP * (magnitude + field.units_per_cell()) * field.cells_per_unit();
        let exact = field.to_grid(point);
        let place = DVec2::new(snapped(exact.x, snap), snapped(exact.y, snap));
        // A point at a node must be the very point that the cells around it use.
        let is_node = is_whole(place.x) && is_whole(place.y) && place.abs().max_element() < FINE;
        Self { point: if is_node { field.to_plan(place) } else { point }, place, snap, safe_clearance }
    }
}

/// Records an edge between two vertices, and returns whether it was walked from the second. `spare` is for stretches.
#[inline(always)]
pub fn cut(
    field: &HeightField,
    leaves: &mut Leaves,
    ends: &[End],
    vertices: [u32; 2],
    trails: &mut Trails,
    spare: &mut Vec<Stretch>,
) -> bool {
    let is_reversed = precedes(ends[vertices[1] as usize].place, ends[vertices[0] as usize].place);
    let vertices = [vertices[usize::from(is_reversed)], vertices[usize::from(!is_reversed)]];
    let [start, end] = [&ends[vertices[0] as usize], &ends[vertices[1] as usize]];
    let edge = Edge {
        places: [start.place, end.place],
        vertices,
        snap: start.snap.max(end.snap),
        safe_clearance: start.safe_clearance.max(end.safe_clearance),
        is_reversed,
    };
    if !march(field, leaves, &edge, trails) {
        walk(field, leaves, &edge, trails, spare);
    }
    is_reversed
}

fn stretch(end: DVec2, face: Face) -> Stretch {
    Stretch { end, face: face.id() }
}

/// Records any edge, a leaf at a time.
#[inline(never)]
fn walk(field: &HeightField, leaves: &mut Leaves, edge: &Edge, trails: &mut Trails, stretches: &mut Vec<Stretch>) {
    let Edge { places: [start, end], snap, is_reversed, .. } = *edge;
    stretches.clear();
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
            to = add_along_side(field, leaves, leaf, cell, [from, to], is_reversed, stretches);
        } else if leaf.is_creased {
            add_across_crease(leaf, from, to, edge, stretches);
        } else {
            stretches.push(stretch(to, Face { leaf, is_lower: false }));
        }
        from = to;
    }
    let kept = trails.record(edge, stretches.len(), |trail| {
        stretches.iter().for_each(|&stretch| trail.add(stretch, ChordId::default(), true));
        !stretches.is_empty()
    });
    if let Some(count) = kept {
        trails.find_windings(field, edge, count);
    }
}

#[inline(always)]
fn add_across_crease(leaf: Leaf, from: DVec2, to: DVec2, edge: &Edge, stretches: &mut Vec<Stretch>) {
    let before = above_diagonal(leaf, from);
    let after = above_diagonal(leaf, to);
    let half = |is_lower: bool| Face { leaf, is_lower };
    if before * after < 0.0 {
        let crossing = from.x - f64::from(leaf.min.x) + (to.x - from.x) * (before / (before - after));
        let across = snapped(on_fine_grid(crossing), edge.snap).clamp(0.0, 1.0);
        stretches.push(stretch(leaf.min.as_dvec2() + across, half(before < 0.0)));
        stretches.push(stretch(to, half(after < 0.0)));
    } else if before == 0.0 && after == 0.0 {
        stretches.push(stretch(to, half(!edge.is_reversed)));
    } else {
        stretches.push(stretch(to, half(before + after < 0.0)));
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
    is_reversed: bool,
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
    stretches.push(stretch(end, if is_other_left == is_reversed { other } else { own }));
    end
}
