//! Finds where the two roads of a shallow fork, which were graded apart, differ in height while they still overlap.
//!
//! ```text
//!          _..--''
//!   ---o==:==:==:-----      each : is a pair of places that lie abreast
//! ```
//!
//! A pair must not depend on the end that it is reached from. Two carriageways may form a fork at each end, and one be
//! longer. On a slope, pairs at equal runs would have each raise the other, again at every shaping of the ground.

use super::links::{Graph, MwNetworkArm};
use super::overpass::{Interval, onward};
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::station::Station;
use crate::tolerance::LEAST_LENGTH;
use glam::Vec2;

/// Roads that part at more than this cosine, which is 45 degrees, are level until they are clear of each other.
pub const FORK_COSINE: f32 = 0.7;
/// A node with more arms than this is left to its platform.
pub const MOST_ARMS: usize = 8;
/// A fork is followed for at most this many half widths, and as many links.
const MOST_STEPS: usize = 256;
/// Heights that differ by less than this part of a half width are the same.
const SAME_HEIGHT: f32 = 0.01;

/// A walk along a street.
struct Walk {
    arm: MwNetworkArm,
    /// How far it has come along the arm.
    along: f32,
}

impl Walk {
    /// The station that is some run further on, unless the street has ended or gone into a tunnel.
    fn advance(&mut self, graph: &Graph, run: f32) -> Option<Station> {
        self.along += run;
        for _ in 0..MOST_STEPS {
            let [start, end] = graph.distances(self.arm.link);
            let along = self.along;
            if along > end - start {
                *self = Self { arm: onward(graph, self.arm)?, along: along - (end - start) };
                continue;
            }
            let distance = if self.arm.is_reversed == 0 { start + along } else { end - along };
            let stations = &graph.stations[self.arm.link as usize];
            let leg = &stations[stations[1..stations.len() - 1].partition_point(|inner| inner.distance <= distance)..];
            let t = (distance - leg[0].distance) / (leg[1].distance - leg[0].distance).max(LEAST_LENGTH);
            return Some(leg[0].towards(&leg[1], t)).filter(|station| station.layer >= 0);
        }
        None
    }
}

/// Adds an interval of no length wherever one road of a fork is below the other, and the other's height to `heights`.
pub fn find_ties(graph: &Graph, rules: &Rules, ties: &mut Vec<Interval>, heights: &mut Vec<f32>) {
    for arms in (0..graph.nodes.len() as u32).map(|node| graph.arms_of(node)).filter(|arms| arms.len() <= MOST_ARMS) {
        for (at, &first) in arms.iter().enumerate() {
            for &second in &arms[..at] {
                let [(heading, half_width), (other_heading, _)] = [first, second].map(|arm| graph.departure(arm));
                if heading.dot(other_heading) > FORK_COSINE {
                    follow(graph, [first, second], half_width, rules.kerb_radius, ties, heights);
                }
            }
        }
    }
}

/// Takes two walks a stride on from a pair whose middle is given. Whichever is then behind catches up with the other.
fn step_abreast(graph: &Graph, walks: &mut [Walk; 2], stride: f32, middle: Vec2) -> Option<[Station; 2]> {
    let mut pair = [walks[0].advance(graph, stride)?, walks[1].advance(graph, stride)?];
    let [first, second] = pair.map(|station| station.plan());
    let heading = (first.midpoint(second) - middle).normalize_or_zero();
    let lead = (first - second).dot(heading);
    let behind = usize::from(lead > 0.0);
    pair[behind] = walks[behind].advance(graph, lead.abs().min(stride))?;
    Some(pair)
}

fn follow(
    graph: &Graph,
    arms: [MwNetworkArm; 2],
    stride: f32,
    kerb: f32,
    ties: &mut Vec<Interval>,
    heights: &mut Vec<f32>,
) {
    let mut walks = arms.map(|arm| Walk { arm, along: 0.0 });
    let mut middle = graph.first_station(arms[0]).plan();
    for _ in 1..MOST_STEPS {
        let Some([a, b]) = step_abreast(graph, &mut walks, stride, middle) else { return };
        middle = a.plan().midpoint(b.plan());
        // The kerb between them is part of their patch too.
        let have_parted = a.plan().distance(b.plan()) > a.half_width + b.half_width + kerb + stride;
        if have_parted || walks[0].arm == walks[1].arm {
            return;
        }
        if (a.point.y - b.point.y).abs() > SAME_HEIGHT * stride {
            let (walk, lower) = if a.point.y < b.point.y { (&walks[0], a) } else { (&walks[1], b) };
            ties.push(Interval { link: walk.arm.link, distances: [lower.distance; 2], source: heights.len() as u32 });
            heights.push(a.point.y.max(b.point.y));
        }
    }
}
