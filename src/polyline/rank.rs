//! Ranks a line's points by how much they matter, so that any tolerance picks a subset with no further work.
//!
//! This is Douglas-Peucker (1973), run to the end. A point's rank records how far it lay from the chord that it split,
//! and is never above the rank of the points that made that chord.

use super::nearest::nearest_on_segment;
use glam::Vec2;

/// Lines are ranked in pieces of this many edges, which bounds the method's quadratic worst case.
const PIECE: usize = 256;

/// The rank of the points that every tolerance keeps.
pub const TOP_RANK: u8 = u8::MAX;

/// The rank of a squared distance: its binary exponent. Keeping the points of this rank and above leaves none of the
/// others farther from the line than that distance. Two ranks make a factor of two in distance.
#[inline]
pub fn rank_of(distance_squared: f32) -> u8 {
    (distance_squared.to_bits() >> (f32::MANTISSA_DIGITS - 1)) as u8
}

/// Writes the rank of each point. Those that lie on their chord get zero.
pub fn rank_points(points: &[Vec2], ranks: &mut [u8]) {
    debug_assert_eq!(points.len(), ranks.len());
    ranks.fill(TOP_RANK);
    for first in (0..points.len()).step_by(PIECE) {
        let end = points.len().min(first + PIECE + 1);
        rank_between_ends(&points[first..end], &mut ranks[first..end], TOP_RANK);
    }
}

fn rank_between_ends(points: &[Vec2], ranks: &mut [u8], ceiling: u8) {
    let &[from, ref inner @ .., to] = points else { return };
    if inner.is_empty() {
        return;
    }
    // Squared distances sort as their bits do, so one maximum finds both the distance and the point.
    let chord = (to - from).extend(0.0);
    let farthest = inner.iter().zip(1u64..).fold(0, |farthest, (&point, at)| {
        let offset = (point - from).extend(0.0);
        let distance_squared = nearest_on_segment(glam::Vec3::ZERO, chord, offset).distance_squared(offset);
        farthest.max(u64::from(distance_squared.to_bits()) << 32 | at)
    });
    let split = farthest as u32 as usize;
    let rank = rank_of(f32::from_bits((farthest >> 32) as u32)).min(ceiling);
    if rank == 0 {
        ranks[1..=inner.len()].fill(0);
        return;
    }
    ranks[split] = rank;
    if split > 1 {
        rank_between_ends(&points[..=split], &mut ranks[..=split], rank);
    }
    if split < inner.len() {
        rank_between_ends(&points[split..], &mut ranks[split..], rank);
    }
}
