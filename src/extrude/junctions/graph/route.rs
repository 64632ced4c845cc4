//! Shortest routes: A* (Hart, Nilsson and Raphael, 1968), guided by the straight distance in plan.

use super::links::{Graph, MwNetworkArm};
use crate::compact_sort::key_of;
use crate::extrude::junctions::tools::NONE;
use glam::{Vec3, Vec3Swizzles};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The best way to a node so far.
#[derive(Clone, Copy)]
struct Arrival {
    length: f32,
    from: u32,
    arm: MwNetworkArm,
    is_settled: bool,
}

const UNREACHED: Arrival = Arrival {
    length: f32::INFINITY,
    from: NONE,
    arm: MwNetworkArm { link: 0, node: 0, is_reversed: 0 },
    is_settled: false,
};

/// The memory for routing. A search costs only the nodes that it reaches.
#[derive(Default)]
pub struct Router {
    /// The arms of the last route, in order.
    pub steps: Vec<MwNetworkArm>,
    arrivals: Vec<Arrival>,
    reached: Vec<u32>,
    /// Each entry is an estimate of the whole length in its upper half, and a node in its lower.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Router {
    /// Finds the shortest route between two nodes of the graph. Returns its length, if there is one.
    pub fn route(&mut self, graph: &Graph, start: u32, goal: u32) -> Option<f32> {
        for node in self.reached.drain(..) {
            self.arrivals[node as usize] = UNREACHED;
        }
        self.arrivals.resize(graph.nodes.len().max(self.arrivals.len()), UNREACHED);
        self.queue.clear();
        self.steps.clear();

        let plan = |node: u32| Vec3::from(graph.nodes[node as usize].position).xz();
        self.arrivals[start as usize].length = 0.0;
        self.reached.push(start);
        let mut node = start;
        while node != goal {
            if !std::mem::replace(&mut self.arrivals[node as usize].is_settled, true) {
                for &arm in graph.arms_of(node) {
                    let length = self.arrivals[node as usize].length + graph.links[arm.link as usize].length;
                    let arrival = &mut self.arrivals[arm.node as usize];
                    if length < arrival.length && !arrival.is_settled {
                        *arrival = Arrival { length, from: node, arm, is_settled: false };
                        self.reached.push(arm.node);
                        let estimate = length + plan(arm.node).distance(plan(goal));
                        self.queue.push(Reverse(key_of(0, estimate) << 32 | u64::from(arm.node)));
                    }
                }
            }
            node = self.queue.pop()?.0 as u32;
        }

        while node != start {
            self.steps.push(self.arrivals[node as usize].arm);
            node = self.arrivals[node as usize].from;
        }
        self.steps.reverse();
        Some(self.arrivals[goal as usize].length)
    }
}
