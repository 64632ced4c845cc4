//! Makes room where one road passes over another that it does not meet.
//!
//! The upper road gets a level *deck* that clears the lower, and falls from it no faster than the gradient. A ramp that
//! reaches a node carries on down every road there, by Dijkstra's algorithm. A tunnel gets the same upside down.
//!
//! ```text
//!              _____deck_____
//!        _..-''              ''-.._
//!   ___-'........o....====.........'-___     o is a node, and = the lower road
//! ```
//!
//! Invariant: a road is only ever raised to its deck and ramps, so one that is there already stays as it is.

use super::forks::find_ties;
use super::links::Graph;
use super::overpass::{Interval, Overpass, Spot, moving_layer, take_own};
use crate::compact_sort::{Sorter, key_of};
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::station::{Station, add_with_bends};
use crate::extrude::junctions::tools::refill;
use crate::polygon::topology::Lists;
use std::collections::BinaryHeap;

/// A road that is not graded may fall faster than a ramp does. The ramp then gains on it by this part of the gradient.
const LEAST_GAIN: f32 = 0.5;

/// The memory for making ramps.
#[derive(Default)]
pub struct Ramper {
    decks: Vec<Interval>,
    /// For each source of a deck, its height, the road that it crosses, and how far ramps first lifted that.
    heights: Vec<f32>,
    crossed: Vec<Spot>,
    lifts: Vec<f32>,
    /// How far each station moves, and each node.
    rises: Vec<f32>,
    node_rises: Vec<f32>,
    is_settled: Vec<bool>,
    /// Each entry is a rank in its upper half, and a node in its lower.
    queue: BinaryHeap<u64>,
    bends: Vec<f32>,
    shaped: Lists<Station>,
    sorter: Sorter,
}

/// How the ramps of one layer fall.
#[derive(Clone, Copy)]
struct Slope {
    gradient: f32,
    /// 1 for bridges, and -1 for tunnels.
    sense: f32,
}

/// The height by which a ramp is measured. On a track that lies on the ground, it counts from the ground.
fn height_of(graph: &Graph, link: usize, station: &Station) -> f32 {
    if graph.sense_of(link) == 0 { station.point.y } else { station.point.y + station.datum }
}

impl Slope {
    /// How much of its rise a ramp loses from one station of a link to the next, either way.
    #[inline(never)]
    fn loss(self, graph: &Graph, link: usize, from: &Station, to: &Station) -> f32 {
        let climb = self.sense * (height_of(graph, link, to) - height_of(graph, link, from));
        let fall =
            self.gradient * (graph.sloping_run(link, to.distance) - graph.sloping_run(link, from.distance)).abs();
        if graph.is_graded() { fall + climb } else { (fall + climb).max(LEAST_GAIN * fall) }
    }

    /// The rise at a spot, from those of the stations on each side of it.
    #[inline(never)]
    fn rise_at(self, graph: &Graph, rises: &[f32], spot: &Spot) -> f32 {
        let link = spot.link as usize;
        let stations = &graph.stations[link];
        let leg = stations[1..stations.len() - 1].partition_point(|inner| inner.distance <= spot.station.distance);
        let ramps =
            stations.iter().zip(&rises[graph.stations.range(link)]).skip(leg).take(2).filter(|(_, rise)| **rise > 0.0);
        ramps.map(|(station, rise)| rise - self.loss(graph, link, station, &spot.station)).fold(0.0, f32::max)
    }
}

impl Ramper {
    /// Sinks the tunnels, from the shallowest down, and then raises the bridges, from the lowest up.
    pub fn separate(&mut self, graph: &mut Graph, rules: &Rules) {
        let gradient = rules.ramp_gradient;
        self.tie_forks(graph, rules);
        self.sorter.sort(&mut graph.overpasses, |overpass| {
            let layer = moving_layer(overpass);
            u64::from(layer >= 0) << 8 | u64::from(layer.unsigned_abs())
        });
        for at in 0..graph.overpasses.len() {
            let layer = moving_layer(&graph.overpasses[at]);
            let sense = if layer < 0 { -1.0 } else { 1.0 };
            if let Some(overpass) = Overpass::locate(graph, &graph.overpasses[at]) {
                overpass.cover(graph, overpass.half_widths(), self.heights.len() as u32, &mut self.decks);
                let Overpass { moving, other, .. } = overpass;
                let shift = other.station.point.y + sense * rules.bridge_height - moving.station.point.y;
                self.heights.push(height_of(graph, moving.link as usize, &moving.station) + shift);
                self.crossed.push(other);
            }
            if graph.overpasses.get(at + 1).is_none_or(|next| moving_layer(next) != layer) {
                // Where there are spans, a deck's height is in their terms.
                self.decks.retain(|deck| graph.senses.is_empty() || graph.sense_of(deck.link as usize) != 0);
                self.make_ramps(graph, Slope { gradient, sense });
            }
        }
        if !graph.overpasses.is_empty() {
            self.tie_forks(graph, rules);
        }
    }

    /// Raises the lower of the graded roads at each shallow fork to the other.
    #[inline(never)]
    fn tie_forks(&mut self, graph: &mut Graph, rules: &Rules) {
        if rules.is_road && graph.is_graded() {
            find_ties(graph, rules, &mut self.decks, &mut self.heights);
            self.make_ramps(graph, Slope { gradient: rules.ramp_gradient, sense: 1.0 });
        }
    }

    /// Moves the roads to the decks that have been found, and forgets those.
    fn make_ramps(&mut self, graph: &mut Graph, slope: Slope) {
        if !self.decks.is_empty() {
            self.add_deck_ends(graph);
            self.spread(graph, slope);
            self.allow_for_lifts(graph, slope);
            self.apply(graph, slope);
            graph.measure_links();
        }
        self.decks.clear();
        self.heights.clear();
        self.crossed.clear();
    }

    /// A ramp may lift the road under a deck. If it is another bridge's, the deck must rise as far. If it is the deck's
    /// own, no height would gain any room, so the deck falls as far instead. Trying that tells the two apart.
    fn allow_for_lifts(&mut self, graph: &Graph, slope: Slope) {
        refill(&mut self.lifts, self.crossed.iter().map(|spot| slope.rise_at(graph, &self.rises, spot)));
        if self.lifts.iter().all(|&lift| lift == 0.0) {
            return;
        }
        self.heights.iter_mut().zip(&self.lifts).for_each(|(height, lift)| *height -= slope.sense * lift);
        self.spread(graph, slope);
        for ((height, lift), spot) in self.heights.iter_mut().zip(&self.lifts).zip(&self.crossed) {
            if slope.rise_at(graph, &self.rises, spot) > lift / 2.0 {
                *height += 2.0 * slope.sense * lift;
            }
        }
        self.spread(graph, slope);
    }

    /// Puts a station at each end of each deck.
    fn add_deck_ends(&mut self, graph: &mut Graph) {
        let Self { decks, bends, shaped, sorter, .. } = self;
        sorter.sort(decks, |deck| deck.link.into());
        shaped.clear();
        let mut waiting = &decks[..];
        for (link, stations) in graph.stations.iter().enumerate() {
            refill(bends, take_own(&mut waiting, link).iter().flat_map(|deck| deck.distances));
            add_with_bends(stations, bends, sorter, &mut shaped.items);
            shaped.end_list();
        }
        std::mem::swap(&mut graph.stations, shaped);
    }

    /// Finds the rises that one deck asks of its own stations.
    fn raise_deck(&mut self, graph: &Graph, deck: Interval, slope: Slope) {
        let link = deck.link as usize;
        let stations = &graph.stations[link];
        let [start, end] = deck.distances;
        // The nearest station outside each end stands in for one that had no room.
        let first = stations.partition_point(|station| station.distance <= start + station.least_room()).max(1) - 1;
        for (station, rise) in stations.iter().zip(&mut self.rises[graph.stations.range(link)]).skip(first) {
            let outside = (start - station.distance).max(station.distance - end).max(0.0);
            let outside = if start < end && outside <= station.room() { 0.0 } else { outside };
            let wanted = slope.sense * (self.heights[deck.source as usize] - height_of(graph, link, station));
            *rise = rise.max(wanted - slope.gradient * outside);
            if station.distance >= end - station.least_room() {
                break;
            }
        }
    }

    /// Finds the rise of every station and node.
    #[inline(never)]
    fn spread(&mut self, graph: &Graph, slope: Slope) {
        refill(&mut self.rises, graph.stations.items.iter().map(|_| 0.0));
        refill(&mut self.node_rises, graph.nodes.iter().map(|_| 0.0));
        refill(&mut self.is_settled, graph.nodes.iter().map(|_| false));
        for at in 0..self.decks.len() {
            let deck = self.decks[at];
            self.raise_deck(graph, deck, slope);
            if self.decks.get(at + 1).is_none_or(|next| next.link != deck.link) {
                self.spread_along(graph, deck.link as usize, slope);
            }
        }
        while let Some(highest) = self.queue.pop() {
            let node = highest as u32;
            if !std::mem::replace(&mut self.is_settled[node as usize], true) {
                graph.arms_of(node).iter().for_each(|arm| self.spread_along(graph, arm.link as usize, slope));
            }
        }
    }

    /// Carries the rises of a link's nodes and stations along it both ways, and queues each node that this raises.
    fn spread_along(&mut self, graph: &Graph, link: usize, slope: Slope) {
        let stations = &graph.stations[link];
        let rises = &mut self.rises[graph.stations.range(link)];
        let last = stations.len() - 1;
        let ends = [(graph.links[link].from as usize, 0), (graph.links[link].to as usize, last)];
        for (node, end) in ends {
            rises[end] = rises[end].max(self.node_rises[node]);
        }
        for (from, to) in (0..last).map(|leg| (leg, leg + 1)).chain((0..last).rev().map(|leg| (leg + 1, leg))) {
            if rises[from] > 0.0 {
                rises[to] = rises[to].max(rises[from] - slope.loss(graph, link, &stations[from], &stations[to]));
            }
        }
        for (node, end) in ends {
            if rises[end] > self.node_rises[node] && !self.is_settled[node] {
                self.node_rises[node] = rises[end];
                // The rank must only fall along a ramp. On a graded road, the height does and the rise need not.
                let base = if graph.is_graded() { slope.sense * graph.nodes[node].position[1] } else { 0.0 };
                self.queue.push(key_of(0, base + rises[end]) << 32 | node as u64);
            }
        }
    }

    /// Moves the nodes and the stations, and puts a station at the foot of each ramp.
    fn apply(&mut self, graph: &mut Graph, slope: Slope) {
        let Self { rises, node_rises, shaped, .. } = self;
        let moved = |mut station: Station, rise: f32| {
            station.point.y += slope.sense * rise;
            // A road that has been sunk may be below the ground.
            station.layer = if station.layer == 0 && slope.sense * rise < 0.0 { -1 } else { station.layer };
            station
        };
        shaped.clear();
        for (link, stations) in graph.stations.iter().enumerate() {
            let rises = &mut rises[graph.stations.range(link)];
            rises[0] = node_rises[graph.links[link].from as usize];
            rises[stations.len() - 1] = node_rises[graph.links[link].to as usize];
            shaped.items.push(moved(stations[0], rises[0]));
            for (leg, rises) in stations.windows(2).zip(rises.windows(2)) {
                if rises != [0.0; 2] {
                    // The part of the leg that the ramp from each end takes up.
                    let [ahead, behind] = [0, 1].map(|end| match rises[end] > 0.0 {
                        true => rises[end] / slope.loss(graph, link, &leg[end], &leg[1 - end]).max(rises[end]),
                        false => 0.0,
                    });
                    let room = leg[0].room() / (leg[1].distance - leg[0].distance);
                    let is_clear = |t: &f32| ahead + behind + room < 1.0 && (room..1.0 - room).contains(t);
                    let feet = [ahead, 1.0 - behind].into_iter().filter(is_clear);
                    shaped.items.extend(feet.map(|t| leg[0].towards(&leg[1], t)));
                }
                shaped.items.push(moved(leg[1], rises[1]));
            }
            shaped.end_list();
        }
        std::mem::swap(&mut graph.stations, shaped);
        graph.nodes.iter_mut().zip(&*node_rises).for_each(|(node, rise)| node.position[1] += slope.sense * rise);
    }
}
