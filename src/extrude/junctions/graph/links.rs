//! The graph of a network.

use super::landings::{Landing, level_before};
use crate::extrude::junctions::station::Station;
use crate::polygon::topology::Lists;
use glam::{DVec2, Vec2};
use safer_ffi::layout::derive_ReprC;

/// A place where paths meet, or where one ends.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MwNetworkNode {
    /// Where it is.
    pub position: [f32; 3],
    /// The first of its arms, which follow one another.
    pub first_arm: u32,
    /// The number of its arms: 1 at a dead end, 2 where one path carries on from another, and 3 at a T.
    pub arm_count: u32,
}

/// The part of a path between two nodes. The links of each path follow one another, in its own direction.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MwNetworkLink {
    /// The number of its path.
    pub path: u32,
    /// The node at which it starts.
    pub from: u32,
    /// The node at which it ends.
    pub to: u32,
    /// The distance along its path at which it starts.
    pub start: f32,
    /// The distance along its path at which it ends.
    pub end: f32,
    /// Its length as it is drawn, after snapping and on any ground.
    pub length: f32,
}

/// A way to leave a node.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MwNetworkArm {
    /// The link that it follows.
    pub link: u32,
    /// The node at the far end of that link.
    pub node: u32,
    /// Non-zero if it runs against the link's direction.
    pub is_reversed: u32,
}

/// Nodes, links and arms.
#[derive(Default)]
pub struct Graph {
    /// The nodes, in the order in which the paths first reach them, and then any that were added at the ends of spans.
    pub nodes: Vec<MwNetworkNode>,
    /// The links, in the order of the paths.
    pub links: Vec<MwNetworkLink>,
    /// The arms of each node in turn.
    pub arms: Vec<MwNetworkArm>,
    /// The centre line of each link. It has at least two stations.
    pub stations: Lists<Station>,
    /// The upper and the lower station, with its distance as it was given, wherever one road is to pass over another.
    pub(super) overpasses: Vec<[Station; 2]>,
    /// Empty if there are no spans. Otherwise, for each link, 1 for a bridge, -1 for a tunnel, and 0 on the ground.
    pub(super) senses: Vec<i8>,
    /// Empty unless the roads are graded. Then, for each node, how far its links are level.
    pub(super) level_runs: Vec<f32>,
    /// Likewise, the landings of each link.
    pub(super) landings: Lists<Landing>,
}

impl Graph {
    /// Forgets everything.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.links.clear();
        self.arms.clear();
        self.stations.clear();
        self.overpasses.clear();
        self.senses.clear();
        self.level_runs.clear();
    }

    /// The numbers of a path's links.
    pub fn links_of(&self, path: usize) -> std::ops::Range<usize> {
        let first = self.links.partition_point(|link| (link.path as usize) < path);
        first..first + self.links[first..].iter().take_while(|link| link.path as usize == path).count()
    }

    /// The arms of a node.
    pub fn arms_of(&self, node: u32) -> &[MwNetworkArm] {
        let node = &self.nodes[node as usize];
        &self.arms[node.first_arm as usize..][..node.arm_count as usize]
    }

    /// The arm that comes back along the same link.
    pub fn turned(&self, arm: MwNetworkArm) -> MwNetworkArm {
        let link = &self.links[arm.link as usize];
        let node = if arm.is_reversed == 0 { link.from } else { link.to };
        MwNetworkArm { node, is_reversed: arm.is_reversed ^ 1, ..arm }
    }

    /// The arm that carries on from the far end of another, if that node has no third.
    pub fn next_in_street(&self, arm: MwNetworkArm) -> Option<MwNetworkArm> {
        match *self.arms_of(arm.node) {
            [a, b] => Some(if a == self.turned(arm) { b } else { a }),
            _ => None,
        }
    }

    /// The station at which an arm leaves its node.
    #[inline(never)]
    pub fn first_station(&self, arm: MwNetworkArm) -> &Station {
        let stations = &self.stations[arm.link as usize];
        &stations[if arm.is_reversed == 0 { 0 } else { stations.len() - 1 }]
    }

    /// The direction in which an arm leaves its node, and its half width there.
    #[inline(never)]
    pub fn departure(&self, arm: MwNetworkArm) -> (Vec2, f32) {
        let stations = &self.stations[arm.link as usize];
        let last = stations.len() - 1;
        let [near, far] = if arm.is_reversed == 0 { [0, 1] } else { [last, last - 1] };
        ((stations[far].plan() - stations[near].plan()).normalize_or_zero(), stations[near].half_width)
    }

    /// 1 if a link is a bridge across a ground, -1 if it is a tunnel, and otherwise 0.
    pub fn sense_of(&self, link: usize) -> i8 {
        self.senses.get(link).copied().unwrap_or(0)
    }

    /// Whether a node joins only bridges, or only tunnels.
    #[inline(never)]
    pub(super) fn is_aloft(&self, node: u32) -> bool {
        let arms = self.arms_of(node);
        let sense = |arm: &MwNetworkArm| self.sense_of(arm.link as usize);
        arms.len() > 1 && arms.iter().all(|arm| sense(arm) != 0 && sense(arm) == sense(&arms[0]))
    }

    pub(super) fn is_graded(&self) -> bool {
        !self.level_runs.is_empty()
    }

    /// The distances of a link's first and last stations.
    #[inline(never)]
    pub(super) fn distances(&self, link: u32) -> [f32; 2] {
        let stations = &self.stations[link as usize];
        [stations[0].distance, stations[stations.len() - 1].distance]
    }

    /// How much of a link is on no platform and no landing, from its start to a distance along its path.
    #[inline(never)]
    pub(super) fn sloping_run(&self, link: usize, distance: f32) -> f32 {
        let level = |node: u32| self.level_runs.get(node as usize).copied().unwrap_or(0.0);
        let [start, end] = self.distances(link as u32);
        let from = start + level(self.links[link].from);
        let to = distance.min(end - level(self.links[link].to)).max(from);
        let landings = if self.is_graded() { &self.landings[link] } else { &[] };
        (to - from - (level_before(landings, to) - level_before(landings, from))).max(0.0)
    }

    /// Lists each node's arms, by a counting sort.
    pub(super) fn find_arms(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.arm_count = 0);
        for link in &self.links {
            self.nodes[link.from as usize].arm_count += 1;
            self.nodes[link.to as usize].arm_count += 1;
        }
        let mut total = 0;
        for node in &mut self.nodes {
            node.first_arm = total;
            total += std::mem::take(&mut node.arm_count);
        }
        self.arms.resize(total as usize, MwNetworkArm::default());
        for (link, ends) in (0..).zip(&self.links) {
            for (near, far, is_reversed) in [(ends.from, ends.to, 0), (ends.to, ends.from, 1)] {
                let near = &mut self.nodes[near as usize];
                self.arms[(near.first_arm + near.arm_count) as usize] = MwNetworkArm { link, node: far, is_reversed };
                near.arm_count += 1;
            }
        }
    }

    /// Finds each link's length, and each station's distance.
    pub(super) fn measure_links(&mut self) {
        let mut run = 0.0;
        let mut previous = (u32::MAX, DVec2::ZERO);
        for station in &mut self.stations.items {
            let point = station.plan().as_dvec2();
            let (path, before) = std::mem::replace(&mut previous, (station.path, point));
            run = if path == station.path { run + before.distance(point) } else { 0.0 };
            station.distance = run as f32;
        }
        for (link, stations) in self.links.iter_mut().zip(self.stations.iter()) {
            let legs = stations.windows(2).map(|leg| f64::from(leg[0].point.distance(leg[1].point)));
            link.length = legs.sum::<f64>() as f32;
        }
    }
}
