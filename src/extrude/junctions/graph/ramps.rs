//! Makes room where one road passes over another that it does not meet.
//!
//! The upper road gets a *hump*: a level deck that clears the lower, with a ramp at each end. A tunnel gets the same
//! upside down. A ramp that reaches a node carries on down every road there, by Dijkstra's algorithm. Humps are added to
//! the heights that the roads had, and one that has room already gets none.
//!
//! ```text
//!              _____deck_____
//!        _..-''              ''-.._
//!   ___-'........o....====.........'-___     o is a node, and = the lower road
//! ```

use super::links::Graph;
use crate::compact_sort::{Sorter, key_of};
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::station::Station;
use crate::extrude::junctions::tools::refill;
use crate::polygon::segment::nearest_fraction;
use crate::polygon::topology::Lists;
use glam::Vec2;
use std::collections::BinaryHeap;

/// Roads that cross at less than this sine, which is about 10 degrees, get the deck of that angle.
const LEAST_SINE: f32 = 0.17;

/// The rise that one link must have round one place.
#[derive(Clone, Copy)]
struct Hump {
    link: u32,
    /// The distance in plan from the link's start to the middle.
    run: f32,
    /// How far the deck reaches each way. The hump of a node has none.
    deck: f32,
    rise: f32,
}

/// Where a station of a path is on the graph.
struct Spot {
    link: u32,
    run: f32,
    height: f32,
    heading: Vec2,
}

/// The memory for making ramps.
#[derive(Default)]
pub struct Ramper {
    humps: Vec<Hump>,
    /// The rise of each node.
    rises: Vec<f32>,
    /// Each entry is a rise in its upper half, and a node in its lower.
    queue: BinaryHeap<u64>,
    /// The runs at which one link's rise bends.
    bends: Vec<f32>,
    shaped: Lists<Station>,
    sorter: Sorter,
}

impl Hump {
    fn rise_at(&self, run: f32, gradient: f32) -> f32 {
        self.rise - gradient * ((run - self.run).abs() - self.deck).max(0.0)
    }

    /// How far from its middle each ramp ends.
    fn reach(&self, gradient: f32) -> f32 {
        self.deck + self.rise / gradient
    }
}

/// The layer of the road that gives way: a tunnel under a road that is no bridge, and otherwise the upper one.
fn moving_layer([upper, lower]: &[Station; 2]) -> i8 {
    if upper.layer <= 0 && lower.layer < 0 { lower.layer } else { upper.layer }
}

fn run_of(graph: &Graph, link: u32) -> f32 {
    let stations = &graph.stations[link as usize];
    stations[stations.len() - 1].distance - stations[0].distance
}

/// Returns nothing if snapping has left nothing of the station's path.
fn locate(graph: &Graph, station: &Station) -> Option<Spot> {
    let links = graph.links_of(station.path as usize);
    let passed = graph.links[links.clone()].partition_point(|link| link.end < station.distance);
    let link = (links.start + passed).min(links.last()?);
    let stations = &graph.stations[link];
    let nearest_on = |leg: &[Station]| {
        let near = leg[0].towards(&leg[1], nearest_fraction([leg[0].plan(), leg[1].plan()], station.plan()));
        (near.plan().distance_squared(station.plan()), near, leg[1].plan() - leg[0].plan())
    };
    let (_, near, travel) = stations.windows(2).map(nearest_on).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let run = near.distance - stations[0].distance;
    Some(Spot { link: link as u32, run, height: near.point.y, heading: travel.normalize_or_zero() })
}

impl Ramper {
    /// Sinks the tunnels, from the shallowest down, and then raises the bridges, from the lowest up.
    pub fn separate(&mut self, graph: &mut Graph, rules: &Rules) {
        self.sorter.sort(&mut graph.overpasses, |overpass| {
            let layer = moving_layer(overpass);
            u64::from(layer >= 0) << 8 | u64::from(layer.unsigned_abs())
        });
        for at in 0..graph.overpasses.len() {
            let layer = moving_layer(&graph.overpasses[at]);
            self.add_deck(graph, graph.overpasses[at], rules);
            let ends_layer = graph.overpasses.get(at + 1).is_none_or(|next| moving_layer(next) != layer);
            if ends_layer && !self.humps.is_empty() {
                self.spread(graph, rules.ramp_gradient);
                self.shape(graph, rules.ramp_gradient, if layer < 0 { -1.0 } else { 1.0 });
                graph.measure_links();
                self.humps.clear();
            }
        }
    }

    fn add_deck(&mut self, graph: &Graph, overpass: [Station; 2], rules: &Rules) {
        let [Some(upper), Some(lower)] = overpass.each_ref().map(|station| locate(graph, station)) else { return };
        let rise = lower.height + rules.bridge_height - upper.height;
        let sine = upper.heading.perp_dot(lower.heading).abs().max(LEAST_SINE);
        let (spot, own, other) = match moving_layer(&overpass) {
            ..0 => (lower, overpass[1], overpass[0]),
            _ => (upper, overpass[0], overpass[1]),
        };
        let deck = (other.half_width + own.half_width) / sine;
        self.humps.push(Hump { link: spot.link, run: spot.run, deck, rise: rise.max(0.0) });
    }

    /// Finds the rise of each node, and gives each link there a hump of that rise.
    fn spread(&mut self, graph: &Graph, gradient: f32) {
        let Self { humps, rises, queue, .. } = self;
        refill(rises, graph.nodes.iter().map(|_| 0.0));
        let entry = |node: u32, rise: f32| key_of(0, rise) << 32 | u64::from(node);
        let mut spread = 0;
        loop {
            for hump in &humps[spread..] {
                let link = &graph.links[hump.link as usize];
                for (node, run) in [(link.from, 0.0), (link.to, run_of(graph, hump.link))] {
                    let rise = hump.rise_at(run, gradient);
                    if rise > rises[node as usize] {
                        rises[node as usize] = rise;
                        queue.push(entry(node, rise));
                    }
                }
            }
            spread = humps.len();
            let Some(highest) = queue.pop() else { return };
            let node = highest as u32;
            let rise = rises[node as usize];
            if highest == entry(node, rise) {
                humps.extend(graph.arms_of(node).iter().map(|arm| {
                    let run = if arm.is_reversed == 0 { 0.0 } else { run_of(graph, arm.link) };
                    Hump { link: arm.link, run, deck: 0.0, rise }
                }));
            }
        }
    }

    /// Moves the nodes and the links by their rises: up if `sense` is 1, and down if it is -1.
    fn shape(&mut self, graph: &mut Graph, gradient: f32, sense: f32) {
        let Self { humps, rises, bends, shaped, sorter, .. } = self;
        graph.nodes.iter_mut().zip(&*rises).for_each(|(node, rise)| node.position[1] += sense * rise);
        sorter.sort(humps, |hump| key_of(hump.link, hump.run));
        shaped.clear();
        let mut waiting = &humps[..];
        for (number, (link, stations)) in (0..).zip(graph.links.iter().zip(graph.stations.iter())) {
            let own;
            (own, waiting) = waiting.split_at(waiting.iter().take_while(|hump| hump.link == number).count());
            if own.is_empty() {
                shaped.items.extend_from_slice(stations);
                shaped.end_list();
                continue;
            }
            bends.clear();
            for hump in own.iter().filter(|hump| hump.rise > 0.0 || hump.deck > 0.0) {
                bends
                    .extend([-hump.reach(gradient), -hump.deck, hump.deck, hump.reach(gradient)].map(|x| hump.run + x));
            }
            sorter.sort(bends, |&run| key_of(0, run));
            let first = shaped.items.len();
            add_with_bends(stations, bends, &mut shaped.items);
            let end_rises = [link.from, link.to].map(|node| rises[node as usize]);
            apply_humps(&mut shaped.items[first..], own, end_rises, gradient, sense);
            shaped.end_list();
        }
        std::mem::swap(&mut graph.stations, shaped);
    }
}

/// Adds a link's stations, and one more at each of some rising runs.
fn add_with_bends(stations: &[Station], bends: &[f32], out: &mut Vec<Station>) {
    let mut bends = bends.iter().map(|run| stations[0].distance + run).peekable();
    for leg in stations.windows(2) {
        out.push(leg[0]);
        while let Some(bend) = bends.next_if(|&bend| bend < leg[1].distance) {
            // A station nearer to a corner than this could fold its mitre.
            let room = leg[0].half_width;
            if bend > out[out.len() - 1].distance + room && bend < leg[1].distance - room {
                out.push(leg[0].towards(&leg[1], (bend - leg[0].distance) / (leg[1].distance - leg[0].distance)));
            }
        }
    }
    out.extend(stations.last());
}

/// Moves one link's stations, and gives those of a deck or below the ground a layer that says so.
fn apply_humps(stations: &mut [Station], humps: &[Hump], end_rises: [f32; 2], gradient: f32, sense: f32) {
    let start = stations[0].distance;
    let last = stations.len() - 1;
    let widest = humps.iter().map(|hump| hump.reach(gradient)).fold(0.0, f32::max);
    for at in 0..=last {
        let [before, run, after] = [at.max(1) - 1, at, last.min(at + 1)].map(|at| stations[at].distance - start);
        let near = &humps[humps.partition_point(|hump| hump.run < before - widest)..];
        let near = near.iter().take_while(|hump| hump.run <= after + widest);
        let rise = match at {
            0 => end_rises[0],
            _ if at == last => end_rises[1],
            _ => near.clone().map(|hump| hump.rise_at(run, gradient)).fold(0.0, f32::max),
        };
        let mut decks = near.filter(|hump| hump.deck > 0.0);
        let bounds_deck = decks.any(|hump| hump.run - hump.deck < after && before < hump.run + hump.deck);
        let station = &mut stations[at];
        station.point.y += sense * rise;
        if station.layer == 0 && if sense > 0.0 { bounds_deck } else { rise > 0.0 } {
            station.layer = sense as i8;
        }
    }
}
