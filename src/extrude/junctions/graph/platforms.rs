//! Brings graded roads to one height where they meet.
//!
//! A junction is a level *platform*, and from it the roads fall no faster than their gradient. Platforms that touch
//! have one height.
//!
//! ```text
//!            ____platform____
//!      _..-''       o        ''-.._      the least height that the node asks of its roads
//!   ...........________..............    the road as it was laid alone
//! ```
//!
//! Roads that must clear the ground are only raised: their nodes take the upper Lipschitz envelope of their heights.
//! Beds are cut as well as filled, so theirs take the mean of that and the lower envelope.

use super::forks::{FORK_COSINE, MOST_ARMS};
use super::landings::find_landings;
use super::links::{Graph, MwNetworkArm};
use crate::compact_sort::{Sorter, key_of};
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::station::{Station, add_with_bends};
use crate::extrude::junctions::tools::refill;
use crate::polygon::topology::Lists;
use crate::tolerance::LEAST_LENGTH;
use glam::FloatExt;
use std::collections::BinaryHeap;

/// A platform's radius is this many half widths and a kerb radius, which holds the kerbs of a square crossroads.
const PLATFORM_HALF_WIDTHS: f32 = 1.5;

/// The memory for making platforms.
#[derive(Default)]
pub struct Platforms {
    /// The height of each node, times the sense of its envelope.
    heights: Vec<f32>,
    /// Each entry is a height in its upper half, and a node in its lower.
    queue: BinaryHeap<u64>,
    bends: Vec<f32>,
    shaped: Lists<Station>,
    sorter: Sorter,
}

/// Half the width of the widest road at a node, if that is a junction on the ground.
fn junction_half_width(graph: &Graph, node: u32) -> Option<f32> {
    let arms = graph.arms_of(node);
    let half_widths = arms.iter().map(|&arm| graph.first_station(arm).half_width);
    (arms.len() > 2 && !graph.is_aloft(node)).then(|| half_widths.fold(0.0, f32::max))
}

/// The radius of a node's platform, or zero if it has none.
pub fn platform_radius(graph: &Graph, node: u32, rules: &Rules) -> f32 {
    junction_half_width(graph, node).map_or(0.0, |half_width| PLATFORM_HALF_WIDTHS * half_width + rules.kerb_radius)
}

/// How far along its roads the kerb of a node's sharpest corner ends. A fork's is left out, as it may be very far.
fn kerb_reach(graph: &Graph, node: u32, half_width: f32, rules: &Rules) -> f32 {
    let arms = graph.arms_of(node);
    let mut sharpest_cosine = 0.0_f32;
    for (at, &first) in arms.iter().enumerate().take(MOST_ARMS) {
        for &second in &arms[..at] {
            let cosine = graph.departure(first).0.dot(graph.departure(second).0);
            if cosine <= FORK_COSINE {
                sharpest_cosine = sharpest_cosine.max(cosine);
            }
        }
    }
    // The kerb's centre is its radius from the edge of each road, on the line that halves the corner.
    let half_angle_cotangent = ((1.0 + sharpest_cosine) / (1.0 - sharpest_cosine)).sqrt();
    (half_width + rules.kerb_radius) * half_angle_cotangent
}

/// Finds how far the roads are level from each node. That carries on through the joints of a street.
fn find_level_runs(graph: &mut Graph, rules: &Rules, is_bed: bool) {
    let mut runs = std::mem::take(&mut graph.level_runs);
    refill(&mut runs, graph.nodes.iter().map(|_| 0.0));
    for node in 0..graph.nodes.len() as u32 {
        let Some(half_width) = junction_half_width(graph, node) else { continue };
        // A kerb between two roads that slope would be steeper than either, so they are level to its ends.
        let reach = platform_radius(graph, node, rules).max(kerb_reach(graph, node, half_width, rules));
        // The earthworks level every part of a bed that touches a platform.
        runs[node as usize] = reach + if is_bed { half_width } else { 0.0 };
        for &first in graph.arms_of(node) {
            let mut left = runs[node as usize];
            let mut arm = first;
            while let Some(next) = graph.next_in_street(arm).filter(|_| left > 0.0) {
                let [start, end] = graph.distances(arm.link);
                left -= end - start;
                runs[arm.node as usize] = runs[arm.node as usize].max(left);
                arm = next;
            }
        }
    }
    graph.level_runs = runs;
}

/// The greatest height of a road on the ground, within some run of the node that it leaves by an arm.
fn highest_within(graph: &Graph, arm: MwNetworkArm, run: f32) -> f32 {
    let at_node = graph.first_station(arm).distance;
    let [start, end] = [at_node - run, at_node + run];
    let mut highest = f32::MIN;
    for leg in graph.stations[arm.link as usize].windows(2) {
        if leg[0].layer == 0 && leg[0].distance < end && leg[1].distance > start {
            // A leg is straight, so it is highest at one end of the part that is within the run.
            for distance in [start, end] {
                let t = (distance - leg[0].distance) / (leg[1].distance - leg[0].distance).max(LEAST_LENGTH);
                highest = highest.max(leg[0].point.y.lerp(leg[1].point.y, t.clamp(0.0, 1.0)));
            }
        }
    }
    highest
}

/// Raises each node to the highest of the roads on its platform. They are never lowered, so it could not be level
/// otherwise.
fn raise_to_roads(graph: &mut Graph) {
    for node in 0..graph.nodes.len() {
        let heights = graph.arms_of(node as u32).iter().map(|&arm| highest_within(graph, arm, graph.level_runs[node]));
        graph.nodes[node].position[1] = heights.fold(graph.nodes[node].position[1], f32::max);
    }
}

/// A station at another height, with any buried foot left where it was.
fn at_height(station: Station, height: f32) -> Station {
    let depth = if station.depth > 0.0 { station.depth + (height - station.point.y) } else { 0.0 };
    Station { point: station.point.with_y(height), depth, ..station }
}

impl Platforms {
    /// Moves the nodes, and the links with them. Unless the links are beds, no node ends lower than it was.
    pub fn level(&mut self, graph: &mut Graph, rules: &Rules, gradient: f32, is_bed: bool) {
        find_level_runs(graph, rules, is_bed);
        find_landings(&graph.stations, &mut graph.landings);
        if !is_bed {
            raise_to_roads(graph);
        }
        self.find_envelope(graph, gradient, 1.0, is_bed);
        graph.nodes.iter_mut().zip(&self.heights).for_each(|(node, &height)| node.position[1] = height);
        if is_bed {
            self.find_envelope(graph, gradient, -1.0, is_bed);
            for (node, &negated) in graph.nodes.iter_mut().zip(&self.heights) {
                node.position[1] = node.position[1].midpoint(-negated);
            }
        }
        self.move_links(graph, gradient, is_bed);
    }

    /// Raises each node until no link need be steeper than the gradient: Dijkstra's algorithm, from the highest down.
    /// With a `sense` of -1, all is upside down.
    fn find_envelope(&mut self, graph: &Graph, gradient: f32, sense: f32, is_bed: bool) {
        let Self { heights, queue, .. } = self;
        let lowest = graph.stations.items.iter().map(|station| sense * station.point.y).fold(f32::MAX, f32::min);
        heights.clear();
        for (number, node) in (0..).zip(&graph.nodes) {
            let ends = graph.arms_of(number).iter().map(|&arm| graph.first_station(arm));
            // The ground has no say in the height of a tunnel, nor in that of a bridge whose beds are being found.
            let ends = ends.filter(|end| !(graph.is_aloft(number) && (is_bed || end.layer < 0)));
            let height = ends.map(|end| sense * end.point.y).fold(lowest, f32::max);
            heights.push(if is_bed { height } else { height.max(node.position[1]) });
        }

        let entry = |node: u32, height: f32| key_of(0, height) << 32 | u64::from(node);
        queue.extend((0..).zip(&*heights).map(|(node, &height)| entry(node, height)));
        while let Some(highest) = queue.pop() {
            let node = highest as u32;
            let height = heights[node as usize];
            for arm in graph.arms_of(node).iter().filter(|_| highest == entry(node, height)) {
                let least = height - gradient * graph.sloping_run(arm.link as usize, f32::MAX);
                if least > heights[arm.node as usize] {
                    heights[arm.node as usize] = least;
                    queue.push(entry(arm.node, least));
                }
            }
        }
    }

    /// Brings each link within the gradient of its two nodes.
    fn move_links(&mut self, graph: &mut Graph, gradient: f32, is_bed: bool) {
        let Self { bends, shaped, sorter, .. } = self;
        shaped.clear();
        for (number, (link, laid)) in graph.links.iter().zip(graph.stations.iter()).enumerate() {
            let [first, last] = [laid[0], laid[laid.len() - 1]];
            let heights = [link.from, link.to].map(|node| graph.nodes[node as usize].position[1]);
            let whole_run = graph.sloping_run(number, f32::MAX);
            // Where each platform ends, and where a road that falls from it would meet a level one.
            let start = first.distance + graph.level_runs[link.from as usize];
            let end = last.distance - graph.level_runs[link.to as usize];
            let climbs = [heights[0] - first.point.y, heights[1] - last.point.y].map(|rise| rise.abs() / gradient);
            refill(bends, graph.landings[number].iter().flat_map(|landing| landing.distances));
            bends.extend([start, end, start + climbs[0], end - climbs[1]]);
            add_with_bends(laid, bends, sorter, &mut shaped.items);
            shaped.end_list();

            let range = shaped.range(number);
            for station in &mut shaped.items[range.clone()] {
                let run = graph.sloping_run(number, station.distance);
                let leeways = [gradient * run, gradient * (whole_run - run)];
                let least = (heights[0] - leeways[0]).max(heights[1] - leeways[1]);
                let most = if is_bed { (heights[0] + leeways[0]).min(heights[1] + leeways[1]) } else { f32::MAX };
                *station = at_height(*station, station.point.y.min(most).max(least));
            }
            shaped.items[range.start] = at_height(first, heights[0]);
            shaped.items[range.end - 1] = at_height(last, heights[1]);
        }
        std::mem::swap(&mut graph.stations, shaped);
    }
}
