//! The short cut for one convex ring: a fan of triangles from its first point.
//!
//! A ring is convex if it turns the same way at every point and goes round only once.

use super::task::Rule;
use crate::polygon::predicates::{precedes, side};
use glam::Vec2;

/// Fans the ring if it is strictly convex, and returns whether it was.
pub fn fan(ring: &[Vec2], rule: Rule, triangles: &mut Vec<[u32; 3]>) -> bool {
    // Only an exact copy may be dropped: a point that is merely near the first still bounds some area.
    let ring = if ring.len() > 3 && ring.first() == ring.last() { &ring[..ring.len() - 1] } else { ring };
    let [first, _, ..] = ring else { return false };
    let mut a = ring[ring.len() - 2].as_dvec2();
    let mut b = ring[ring.len() - 1].as_dvec2();
    let turn = side(a, b, first.as_dvec2()).signum();
    // How often the ring changes between running with the sweep and against it.
    let mut reversals = 0;
    for c in ring.iter().map(|point| point.as_dvec2()) {
        if side(a, b, c) * turn <= 0.0 {
            return false;
        }
        reversals += u32::from(precedes(a, b) != precedes(b, c));
        (a, b) = (b, c);
    }
    // A pentagram turns one way too, but goes round twice.
    if reversals != 2 {
        return false;
    }
    let corners = 1..ring.len() as u32 - 1;
    if turn < 0.0 {
        triangles.extend(corners.map(|corner| [0, corner, corner + 1]));
    } else if rule != Rule::Positive {
        triangles.extend(corners.map(|corner| [0, corner + 1, corner]));
    }
    true
}
