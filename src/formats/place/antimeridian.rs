//! Cuts rings and lines where they cross 180 degrees of longitude, and closes a ring that goes round a pole.
//!
//! RFC 7946 reads every edge as straight on the flat map, and asks writers to cut their shapes. Many do not, and
//! their edges from 179 to -179 mean the short way round. Such an edge is told from an honestly long one by the
//! company that it keeps: see [`crosses`].
//!
//! ```text
//!      as written               cut
//!   +--------------+      +--------------+
//!   | /----------\ |      |-\          /-|
//!   | \----------/ |      |-/          \-|
//!   +--------------+      +--------------+
//!  -180          180     -180          180
//! ```

use crate::compact_sort;
use crate::polygon::signed_area;
use glam::DVec3;

/// A crossing this short, in degrees, is believed however short the other steps are.
const SHORT_CROSSING: f64 = 2.0;
/// A shape with a longer step than this, in degrees, was drawn on the flat map.
const LONGEST_STEP: f64 = 60.0;
/// Longitudes and latitudes this close, in degrees, are the same but for a file's rounding.
const SAME_DEGREES: f64 = 1e-6;

/// Whether an edge spans over half the world. One that runs along a pole has no length, and does not count.
pub fn is_jump(from: DVec3, to: DVec3) -> bool {
    (to.x - from.x).abs() > 180.0 && !is_along_pole(from, to)
}

fn is_along_pole(from: DVec3, to: DVec3) -> bool {
    from.y.abs().min(to.y.abs()) >= 90.0 - SAME_DEGREES
}

/// Whether a shape has jumps, and all of them mean the short way round. That is so if going that way makes each a
/// step like the others, and none is the side of a box, with a meridian before it and after it.
pub fn crosses(points: &[DVec3], is_ring: bool) -> bool {
    let closing = points.last().zip(points.first()).filter(|_| is_ring);
    let edges = points.iter().zip(points.iter().skip(1)).chain(closing);
    if !edges.clone().any(|(&from, &to)| is_jump(from, to)) {
        return false;
    }
    let edges = edges.filter(|&(&from, &to)| from.truncate() != to.truncate() && !is_along_pole(from, to));
    let spans: Vec<f64> = edges.map(|(from, to)| (to.x - from.x).abs()).collect();
    let longest_step = spans.iter().copied().filter(|&span| span <= 180.0).fold(0.0, f64::max);
    let is_meridian = |edge: usize| spans[edge % spans.len()] < SAME_DEGREES;
    let is_crossing = |edge: usize| {
        let is_side_of_box = is_ring && is_meridian(edge + spans.len() - 1) && is_meridian(edge + 1);
        !is_side_of_box && (360.0 - spans[edge]).abs() <= SHORT_CROSSING.max(2.0 * longest_step)
    };
    let is_within_world = points.iter().all(|point| point.x.abs() <= 180.0 + SAME_DEGREES);
    is_within_world
        && longest_step <= LONGEST_STEP
        && (0..spans.len()).filter(|&edge| spans[edge] > 180.0).all(is_crossing)
}

/// Where a jump leaves the map, and where it comes back on the other side. Two rings that share the edge get the same
/// points, whichever way they run along it.
pub fn crossing(from: DVec3, to: DVec3) -> [DVec3; 2] {
    let [east, west] = if from.x > to.x { [from, to] } else { [to, from] };
    let span = west.x + 360.0 - east.x;
    let fraction = if span > 0.0 { ((180.0 - east.x) / span).clamp(0.0, 1.0) } else { 0.0 };
    let point = east.lerp(west, fraction);
    [from, to].map(|end| point.with_x(180_f64.copysign(end.x)))
}

/// The rings that cover on the flat map what a ring that [`crosses`] covers on the globe.
pub fn cut_ring(ring: &[DVec3]) -> Vec<Vec<DVec3>> {
    let mut chains = split_into_chains(ring);
    if chains.len() % 2 == 1 {
        chains.push(polar_chain(ring));
    }

    // End `2 * chain` is a chain's start, and the next is its finish. Going up either side of the map, the ends enter
    // and leave the inside in turn, so each is joined to its neighbour along the side.
    let end_point = |end: usize| {
        let chain = &chains[end / 2];
        chain[if end.is_multiple_of(2) { 0 } else { chain.len() - 1 }]
    };
    let mut ends: Vec<usize> = (0..2 * chains.len()).collect();
    compact_sort::by(&mut ends, |&a, &b| {
        end_point(a).x.total_cmp(&end_point(b).x).then(end_point(a).y.total_cmp(&end_point(b).y))
    });
    let mut partners = vec![0; ends.len()];
    for &[lower, upper] in ends.as_chunks().0 {
        partners[lower] = upper;
        partners[upper] = lower;
    }

    let mut rings = Vec::new();
    for first in 0..chains.len() {
        let mut points = Vec::new();
        let mut entry = 2 * first;
        while !chains[entry / 2].is_empty() {
            let chain = &mut chains[entry / 2];
            if entry % 2 == 1 {
                chain.reverse();
            }
            points.append(chain);
            entry = partners[entry ^ 1];
        }
        points.dedup();
        // A ring that only touches the antimeridian leaves nothing but a line on its far side.
        if signed_area(points.iter().map(|point| point.truncate())) != 0.0 {
            rings.push(points);
        }
    }
    rings
}

/// The runs of a ring between its jumps. Each starts and finishes on a side of the map.
fn split_into_chains(ring: &[DVec3]) -> Vec<Vec<DVec3>> {
    let mut chains = Vec::new();
    let mut chain = Vec::new();
    for (at, &from) in ring.iter().enumerate() {
        let to = ring[(at + 1) % ring.len()];
        chain.push(from);
        if is_jump(from, to) {
            let [leaving, returning] = crossing(from, to);
            chain.push(leaving);
            chains.push(std::mem::replace(&mut chain, vec![returning]));
        }
    }
    // What follows the last jump leads into the first chain.
    chain.append(&mut chains[0]);
    chains[0] = chain;
    chains
}

/// The edge of the map at the pole that a ring goes round, which is taken to be the nearer one.
fn polar_chain(ring: &[DVec3]) -> Vec<DVec3> {
    let latitude_sum: f64 = ring.iter().map(|point| point.y).sum();
    let pole = 90_f64.copysign(latitude_sum);
    vec![DVec3::new(-180.0, pole, ring[0].z), DVec3::new(180.0, pole, ring[0].z)]
}
