//! The short cut for one convex ring.

use super::Rule;
use crate::polygon::predicates::{precedes, side};
use glam::Vec2;

/// Fans the ring if it is strictly convex, and returns whether it was.
pub fn fan(ring: &[Vec2], rule: Rule, triangles: &mut Vec<[u32; 3]>) -> bool {
    let ring = if ring.len() > 3 && ring.first() == ring.last() { &ring[..ring.len() - 1] } else { ring };
    let [first, _, ..] = ring else { return false };
    let (mut a, mut b) = (ring[ring.len() - 2].as_dvec2(), ring[ring.len() - 1].as_dvec2());
    let turn = side(a, b, first.as_dvec2()).signum();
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
