//! The short cut for one convex ring: a fan of triangles from its first point.
//!
//! A ring is convex if it turns the same way at every point and goes round only once.

use crate::polygon::predicates::{precedes, side};
use glam::Vec2;

/// Fans the ring if it is strictly convex, and then returns whether it runs clockwise.
#[inline(never)]
pub fn fan(ring: &[Vec2], triangles: &mut Vec<[u32; 3]>) -> Option<bool> {
    let [first, _, ..] = ring else { return None };
    let mut a = ring[ring.len() - 2].as_dvec2();
    let mut b = ring[ring.len() - 1].as_dvec2();
    let turn = side(a, b, first.as_dvec2()).signum();
    // How often the ring changes between running with the sweep and against it.
    let mut reversals = 0;
    for c in ring.iter().map(|point| point.as_dvec2()) {
        if side(a, b, c) * turn <= 0.0 {
            return None;
        }
        reversals += u32::from(precedes(a, b) != precedes(b, c));
        (a, b) = (b, c);
    }
    // A pentagram turns one way too, but goes round twice.
    if reversals != 2 {
        return None;
    }
    let corners = 1..ring.len() as u32 - 1;
    if turn < 0.0 {
        triangles.extend(corners.map(|corner| [0, corner, corner + 1]));
    } else {
        triangles.extend(corners.map(|corner| [0, corner + 1, corner]));
    }
    Some(turn < 0.0)
}
