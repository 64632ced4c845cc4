//! Finds the part of a street that passes over another road, or under it.

use super::links::{Graph, MwNetworkArm};
use crate::extrude::junctions::station::Station;
use crate::polygon::segment::nearest_fraction;
use glam::Vec2;

/// Roads that cross at less than this sine, which is about 10 degrees, get the deck of that angle.
const LEAST_SINE: f32 = 0.17;
/// A street is followed through at most this many nodes each way.
const MOST_NODES: usize = 64;

/// Where a station of a path is on the graph.
pub struct Spot {
    pub link: u32,
    /// Its distance is along the link's path, as those of the link's own stations are.
    pub station: Station,
    heading: Vec2,
}

/// One road that passes another without meeting it.
pub struct Overpass {
    /// The road that gives way, by rising or sinking.
    pub moving: Spot,
    pub other: Spot,
    /// The sine of the angle between them.
    pub sine: f32,
}

/// Part of a link, between two distances along its path. It may reach beyond the link's ends.
#[derive(Clone, Copy)]
pub struct Interval {
    pub link: u32,
    pub distances: [f32; 2],
    /// The number of the overpass, or whatever else, that it is for.
    pub source: u32,
}

/// The layer of the road that gives way: a tunnel under a road that is no bridge, and otherwise the upper one.
pub fn moving_layer([upper, lower]: &[Station; 2]) -> i8 {
    if upper.layer <= 0 && lower.layer < 0 { lower.layer } else { upper.layer }
}

/// Returns nothing if snapping has left nothing of the station's path.
#[inline(never)]
fn locate(graph: &Graph, station: &Station) -> Option<Spot> {
    let links = graph.links_of(station.path as usize);
    let passed = graph.links[links.clone()].partition_point(|link| link.end < station.distance);
    let link = (links.start + passed).min(links.last()?);
    let nearest_on = |leg: &[Station]| {
        let near = leg[0].towards(&leg[1], nearest_fraction([leg[0].plan(), leg[1].plan()], station.plan()));
        (near.plan().distance_squared(station.plan()), near, leg[1].plan() - leg[0].plan())
    };
    let (_, station, travel) = graph.stations[link].windows(2).map(nearest_on).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Spot { link: link as u32, station, heading: travel.normalize_or_zero() })
}

/// The arm by which a street carries on from the far end of another: the only one, or the straightest.
pub fn onward(graph: &Graph, arm: MwNetworkArm) -> Option<MwNetworkArm> {
    let back = graph.turned(arm);
    let cosine = |other: MwNetworkArm| -graph.departure(back).0.dot(graph.departure(other).0);
    let arms = graph.arms_of(arm.node);
    let others = arms.iter().copied().filter(|&other| other != back && (arms.len() == 2 || cosine(other) > 0.0));
    others.max_by(|&a, &b| cosine(a).total_cmp(&cosine(b)))
}

impl Overpass {
    /// Finds an upper and a lower station on the graph.
    pub fn locate(graph: &Graph, pair: &[Station; 2]) -> Option<Self> {
        let moving_side = usize::from(moving_layer(pair) < 0);
        let moving = locate(graph, &pair[moving_side])?;
        let other = locate(graph, &pair[1 - moving_side])?;
        let sine = moving.heading.perp_dot(other.heading).abs().max(LEAST_SINE);
        Some(Self { moving, other, sine })
    }

    /// The sum of the two roads' half widths.
    pub fn half_widths(&self) -> f32 {
        self.moving.station.half_width + self.other.station.half_width
    }

    /// Adds the parts of the street that gives way, as far as its middle is within `gap` of the other road's.
    pub fn cover(&self, graph: &Graph, gap: f32, source: u32, out: &mut Vec<Interval>) {
        let Spot { link, station, .. } = self.moving;
        let reach = gap / self.sine;
        let distances = [station.distance - reach, station.distance + reach];
        out.push(Interval { link, distances, source });
        let forward = MwNetworkArm { link, node: graph.links[link as usize].to, is_reversed: 0 };
        let [start, end] = graph.distances(link);
        for (mut arm, mut left) in [(forward, distances[1] - end), (graph.turned(forward), start - distances[0])] {
            for _ in 0..MOST_NODES {
                let Some(next) = onward(graph, arm).filter(|_| left > 0.0) else { break };
                let [start, end] = graph.distances(next.link);
                let distances = if next.is_reversed == 0 { [start, start + left] } else { [end - left, end] };
                out.push(Interval { link: next.link, distances, source });
                left -= end - start;
                arm = next;
            }
        }
    }
}

/// Takes the intervals of one link from the front of some that are in order of their links.
pub fn take_own<'a>(waiting: &mut &'a [Interval], link: usize) -> &'a [Interval] {
    let own;
    (own, *waiting) = waiting.split_at(waiting.iter().take_while(|interval| interval.link as usize == link).count());
    own
}
