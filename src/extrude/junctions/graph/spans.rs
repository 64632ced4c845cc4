//! Carries bridges and tunnels straight across a ground.
//!
//! A *span* is a link that does not lie on the ground: one with a layer, or the part of a street that passes over or
//! under another. Spans end at *abutments*, which are on the ground. A node between spans is *aloft*.
//!
//! ```text
//!   ---A=====o=====A---      A is an abutment, and o a node that is aloft
//!       '.       .'
//!         '-...-'            the ground
//! ```
//!
//! Heights are linear along a chain of spans. Where chains fork, the node takes the mean of their far ends, weighted by
//! nearness, which Gauss-Seidel iteration finds.

use super::links::{Graph, MwNetworkArm, MwNetworkLink, MwNetworkNode};
use super::overpass::{Interval, Overpass, moving_layer, take_own};
use crate::compact_sort::Sorter;
use crate::error::Result;
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::station::{Station, add_with_bends};
use crate::extrude::junctions::tools::refill;
use crate::ground::HeightField;
use crate::polygon::topology::Lists;
use crate::tolerance::LEAST_LENGTH;
use glam::FloatExt;

/// The land between a ramp and the road that it crosses is at least this part of their half widths across, so that
/// shaping does not take the two for a crossroads.
const LEAST_BANK: f32 = 0.6;
/// The iteration makes at most this many passes.
const MOST_PASSES: usize = 1024;
/// A level platform counts as this part of its length, so that no span has none.
const PLATFORM_SHARE: f32 = 0.01;
/// One leg of a track's span is divided into at most this many parts.
const MOST_PARTS: f32 = 256.0;

/// The spans from one fork or abutment to the next.
#[derive(Clone, Copy)]
struct Chain {
    start: u32,
    first: MwNetworkArm,
    end: u32,
    run: f32,
}

/// The memory for making spans.
#[derive(Default)]
pub struct Spanner {
    zones: Vec<Interval>,
    bends: Vec<f32>,
    line: Vec<Station>,
    chains: Vec<Chain>,
    /// The height of each node of a span.
    heights: Vec<f32>,
    links: Vec<MwNetworkLink>,
    stations: Lists<Station>,
    sorter: Sorter,
}

/// The run over which a span climbs, from its start to a distance along its path.
#[inline(never)]
fn climbing_run(graph: &Graph, link: usize, distance: f32) -> f32 {
    let run = distance - graph.distances(link as u32)[0];
    graph.sloping_run(link, distance) + PLATFORM_SHARE * run
}

fn whole_run(graph: &Graph, link: u32) -> f32 {
    climbing_run(graph, link as usize, graph.distances(link)[1]).max(LEAST_LENGTH)
}

/// Each arm of a chain, from its first.
fn arms_from(graph: &Graph, first: MwNetworkArm) -> impl Iterator<Item = MwNetworkArm> {
    std::iter::successors(Some(first), |&arm| graph.next_in_street(arm).filter(|_| graph.is_aloft(arm.node)))
}

impl Spanner {
    /// Finds the spans. A link is cut where one starts or ends within it. `cell` is the diagonal of the ground's cells.
    pub fn find(&mut self, graph: &mut Graph, rules: &Rules, cell: f32) {
        if graph.overpasses.is_empty() && graph.stations.iter().all(|stations| stations[0].layer == 0) {
            return;
        }
        let Self { zones, bends, line, links, stations, sorter, .. } = self;
        zones.clear();
        for (number, pair) in (0..).zip(&graph.overpasses) {
            let Some(overpass) = Overpass::locate(graph, pair) else { continue };
            // There must be room for both roads' beds, each a cell wider than its road, and for a bank between them.
            let half_widths = overpass.half_widths();
            let gap = half_widths + 2.0 * cell.min(half_widths) + rules.bridge_height.max(LEAST_BANK * half_widths);
            overpass.cover(graph, gap, number, zones);
        }
        sorter.sort(zones, |zone| zone.link.into());

        links.clear();
        stations.clear();
        let mut waiting = &zones[..];
        for (number, (&link, given)) in graph.links.iter().zip(graph.stations.iter()).enumerate() {
            let own = take_own(&mut waiting, number);
            let own = if given[0].layer == 0 { own } else { &[] };
            refill(bends, own.iter().flat_map(|zone| zone.distances));
            line.clear();
            add_with_bends(given, bends, sorter, line);
            let layer_of = |leg: usize| {
                let middle = line[leg].distance.midpoint(line[leg + 1].distance);
                let zone = own.iter().find(|zone| (zone.distances[0]..=zone.distances[1]).contains(&middle));
                zone.map_or(given[0].layer, |zone| {
                    if moving_layer(&graph.overpasses[zone.source as usize]) < 0 { -1 } else { 1 }
                })
            };
            let last = line.len() - 1;
            let mut rest = link;
            let mut first = 0;
            for at in (1..=last).filter(|&at| at == last || layer_of(at) != layer_of(at - 1)) {
                let mut part = rest;
                if at < last {
                    let t = f32::inverse_lerp(line[0].distance, line[last].distance, line[at].distance);
                    part.to = graph.nodes.len() as u32;
                    part.end = link.start.lerp(link.end, t);
                    graph.nodes.push(MwNetworkNode { position: line[at].point.into(), ..MwNetworkNode::default() });
                    rest = MwNetworkLink { from: part.to, start: part.end, ..link };
                }
                let layer = layer_of(first);
                links.push(part);
                stations.items.extend(line[first..=at].iter().map(|&station| Station { layer, ..station }));
                stations.end_list();
                first = at;
            }
        }
        std::mem::swap(&mut graph.links, links);
        std::mem::swap(&mut graph.stations, stations);
        refill(&mut graph.senses, graph.stations.iter().map(|stations| stations[0].layer.signum()));
        graph.find_arms();
        graph.measure_links();
    }

    /// Frees the spans of tracks from the ground. Each gets stations a width apart, whose heights count from the ground
    /// under their middles. A track that joins a span comes free over its last width.
    pub fn free_tracks(&mut self, graph: &mut Graph, field: &HeightField) -> Result {
        if graph.senses.is_empty() {
            return Ok(());
        }
        let Self { bends, stations: freed, sorter, .. } = self;
        freed.clear();
        for (number, (link, stations)) in graph.links.iter().zip(graph.stations.iter()).enumerate() {
            let sense = graph.sense_of(number);
            let end_senses = [link.from, link.to].map(|node| {
                let mut senses = graph.arms_of(node).iter().map(|arm| graph.sense_of(arm.link as usize));
                if sense != 0 { sense } else { senses.find(|&sense| sense != 0).unwrap_or(0) }
            });
            bends.clear();
            for leg in stations.windows(2).filter(|_| sense != 0) {
                let parts = ((leg[1].distance - leg[0].distance) / (2.0 * leg[0].room())).min(MOST_PARTS) as u32;
                bends.extend((1..parts).map(|part| leg[0].distance.lerp(leg[1].distance, part as f32 / parts as f32)));
            }
            for (end, inwards) in [(0, 2.0), (1, -2.0)].into_iter().filter(|&(end, _)| end_senses[end] != sense) {
                let station = &stations[end * (stations.len() - 1)];
                bends.push(station.distance + inwards * station.room());
            }
            add_with_bends(stations, bends, sorter, &mut freed.items);
            freed.end_list();

            let range = freed.range(number);
            let stations = &mut freed.items[range];
            let last = stations.len() - 1;
            for (at, station) in stations.iter_mut().enumerate() {
                // The station beside a free one has a datum too, which gives the slope between them.
                let is_beside_end = (at <= 1 && end_senses[0] != 0) || (at + 1 >= last && end_senses[1] != 0);
                if sense != 0 || is_beside_end {
                    station.datum = field.height(station.plan())?;
                    station.freedom = sense.into();
                }
            }
            stations[0].freedom = end_senses[0].into();
            stations[last].freedom = end_senses[1].into();
        }
        std::mem::swap(&mut graph.stations, freed);
        Ok(())
    }

    /// Gives the spans their heights. With `clears_ground`, a bridge stays at least as high as it was laid.
    pub fn stretch(&mut self, graph: &mut Graph, clears_ground: bool) {
        if graph.senses.is_empty() {
            return;
        }
        self.find_heights(graph);
        let moved = |station: &Station, height: f32| match clears_ground && station.layer > 0 {
            true => station.point.y.max(height - station.datum),
            false => height - station.datum,
        };
        for node in 0..graph.nodes.len() {
            if graph.is_aloft(node as u32) {
                let station = *graph.first_station(graph.arms_of(node as u32)[0]);
                graph.nodes[node].position[1] = moved(&station, self.heights[node]);
                self.heights[node] = graph.nodes[node].position[1] + station.datum;
            }
        }
        for link in 0..graph.links.len() {
            if graph.sense_of(link) == 0 {
                continue;
            }
            let [from, to] = [graph.links[link].from, graph.links[link].to].map(|node| node as usize);
            let range = graph.stations.range(link);
            for at in range.clone() {
                let station = &graph.stations.items[at];
                let t = climbing_run(graph, link, station.distance) / whole_run(graph, link as u32);
                graph.stations.items[at].point.y = moved(station, self.heights[from].lerp(self.heights[to], t));
            }
            graph.stations.items[range.start].point.y = graph.nodes[from].position[1];
            graph.stations.items[range.end - 1].point.y = graph.nodes[to].position[1];
        }
        graph.measure_links();
    }

    fn find_heights(&mut self, graph: &Graph) {
        let Self { chains, heights, .. } = self;
        heights.clear();
        chains.clear();
        for start in 0..graph.nodes.len() as u32 {
            let arms = graph.arms_of(start);
            heights.push(graph.nodes[start as usize].position[1] + graph.first_station(arms[0]).datum);
            if arms.len() == 2 && graph.is_aloft(start) {
                continue;
            }
            for &first in arms.iter().filter(|arm| graph.sense_of(arm.link as usize) != 0) {
                let extend = |(_, run): (u32, f32), arm: MwNetworkArm| (arm.node, run + whole_run(graph, arm.link));
                let (end, run) = arms_from(graph, first).fold((start, 0.0), extend);
                chains.push(Chain { start, first, end, run });
            }
        }

        for _ in 0..MOST_PASSES {
            let mut has_moved = false;
            for fork in chains.chunk_by(|a, b| a.start == b.start).filter(|fork| graph.is_aloft(fork[0].start)) {
                let node = fork[0].start as usize;
                let pull: f32 =
                    fork.iter().map(|chain| (heights[chain.end as usize] - heights[node]) / chain.run).sum();
                let height = heights[node] + pull / fork.iter().map(|chain| 1.0 / chain.run).sum::<f32>();
                has_moved |= std::mem::replace(&mut heights[node], height) != height;
            }
            if !has_moved {
                break;
            }
        }
        for chain in chains.iter() {
            let [from, to] = [chain.start, chain.end].map(|node| heights[node as usize]);
            let mut run = 0.0;
            for arm in arms_from(graph, chain.first).filter(|arm| arm.node != chain.end) {
                run += whole_run(graph, arm.link);
                heights[arm.node as usize] = from.lerp(to, run / chain.run);
            }
        }
    }
}
