//! The level stretches round the hard corners of graded roads.
//!
//! The inner edge of a corner is far shorter than the centre line. If the road climbed there, that edge would be a step.

use crate::extrude::junctions::station::{Station, room_at};
use crate::extrude::style::{HARD_TURN_COSINE, LONGEST_MITRE};
use crate::polygon::topology::Lists;

/// A landing is this many times as long as it must be, so that rounding leaves room for a station at each end.
const SPARE: f32 = 1.05;

#[derive(Clone, Copy, Default)]
pub(super) struct Landing {
    /// The distances along its path at which it starts and ends.
    pub distances: [f32; 2],
    /// The length of its link's earlier landings.
    earlier: f32,
}

/// Lists the landings of each link, in order. They do not overlap.
pub(super) fn find_landings(links: &Lists<Station>, landings: &mut Lists<Landing>) {
    landings.clear();
    for stations in links.iter() {
        let mut earlier = 0.0;
        let mut free_from = stations[0].distance;
        for at in 1..stations.len() - 1 {
            let [from, corner, to] = [at - 1, at, at + 1].map(|at| &stations[at]);
            let arriving = (corner.plan() - from.plan()).normalize_or_zero();
            let leaving = (to.plan() - corner.plan()).normalize_or_zero();
            if arriving.dot(leaving) > HARD_TURN_COSINE {
                continue;
            }
            let half_turn_tangent = (arriving.distance(leaving) / (arriving + leaving).length()).min(LONGEST_MITRE);
            let reach = SPARE * (corner.half_width * half_turn_tangent).max(room_at(stations, at));
            let start = (corner.distance - reach).max(free_from);
            free_from = (corner.distance + reach).max(start);
            landings.items.push(Landing { distances: [start, free_from], earlier });
            earlier += free_from - start;
        }
        landings.end_list();
    }
}

/// How much of a link's landings lies before a distance along its path.
pub(super) fn level_before(landings: &[Landing], distance: f32) -> f32 {
    let begun = &landings[..landings.partition_point(|landing| landing.distances[0] < distance)];
    begun.last().map_or(0.0, |&Landing { distances: [start, end], earlier }| earlier + distance.min(end) - start)
}
