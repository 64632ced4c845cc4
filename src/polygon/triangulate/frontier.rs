//! Clips triangles from the part of each inside span that the sweep has passed.
//!
//! Between two neighbouring edges, what is left to fill lies to the right of a chain of vertices: the frontier. It
//! runs from the start of the lower edge, right to the newest vertex, and back to the start of the upper edge.

use crate::polygon::predicates::{estimate_side, side};
use glam::DVec2;
use std::hint::select_unpredictable;

/// The lower end of a frontier, and the direction towards it.
pub const LOW: usize = 0;
/// The upper end.
pub const HIGH: usize = 1;

/// A vertex in a frontier.
#[derive(Clone, Copy)]
pub struct ChainVertex {
    pub position: DVec2,
    pub vertex: u32,
}

#[derive(Clone, Copy)]
struct Node {
    position: DVec2,
    vertex: u32,
    towards: [u32; 2],
}

/// The nodes at the two ends of a frontier, and the newest.
#[derive(Clone, Copy, Default)]
pub struct Frontier {
    ends: [u32; 2],
    newest: u32,
}

#[derive(Default)]
pub struct Frontiers {
    nodes: Vec<Node>,
    pub triangles: Vec<[u32; 3]>,
}

impl Frontiers {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.triangles.clear();
    }

    /// The frontier between two edges that start at one corner.
    #[inline(always)]
    pub fn open(&mut self, ChainVertex { position, vertex }: ChainVertex) -> Frontier {
        let node = self.nodes.len() as u32;
        self.nodes.push(Node { position, vertex, towards: [node; 2] });
        Frontier { ends: [node; 2], newest: node }
    }

    /// Adds a corner at one end, and clips the triangles that it completes.
    #[inline(always)]
    pub fn advance(&mut self, frontier: &mut Frontier, end: usize, corner: ChainVertex) {
        let (end, inward) = (end & 1, !end & 1);
        let turned = |side: f64| f64::from_bits(side.to_bits() ^ (inward as u64) << 63);
        let (mut at, last) = (frontier.ends[end], frontier.ends[inward]);
        // The corner sees every node up to the newest, so those need no test.
        let mut is_in_sight = true;
        loop {
            is_in_sight &= at != frontier.newest;
            let node = &self.nodes[at as usize];
            let next = &self.nodes[node.towards[inward] as usize];
            let (estimate, doubt) = estimate_side(corner.position, node.position, next.position);
            // Where the loop stops is unpredictable, so all the reasons share one branch.
            let reasons = u32::from(at != last) * (u32::from(is_in_sight) + u32::from(turned(estimate) >= -doubt));
            if reasons == 0 {
                break;
            }
            let is_sure = u32::from(is_in_sight) + u32::from(estimate.abs() > doubt) != 0;
            if !is_sure && turned(side(corner.position, node.position, next.position)) <= 0.0 {
                break;
            }
            let (first, second) =
                select_unpredictable(end == LOW, (node.vertex, next.vertex), (next.vertex, node.vertex));
            self.triangles.push([corner.vertex, first, second]);
            at = node.towards[inward];
        }
        let new = self.nodes.len() as u32;
        self.nodes[at as usize].towards[end] = new;
        self.nodes.push(Node { position: corner.position, vertex: corner.vertex, towards: [at; 2] });
        (frontier.ends[end], frontier.newest) = (new, new);
    }

    /// Fills what is left where the two edges meet.
    #[inline(always)]
    pub fn close(&mut self, frontier: Frontier, corner: ChainVertex) {
        let mut at = frontier.ends[LOW];
        while at != frontier.ends[HIGH] {
            let node = self.nodes[at as usize];
            at = node.towards[HIGH];
            self.triangles.push([corner.vertex, node.vertex, self.nodes[at as usize].vertex]);
        }
    }

    /// Parts a frontier at its newest node, which a corner in mid-span can see. Returns the lower and upper parts.
    #[inline(always)]
    pub fn split(&mut self, frontier: Frontier) -> [Frontier; 2] {
        let Frontier { ends: [low, high], newest } = frontier;
        let (twin, node) = (self.nodes.len() as u32, self.nodes[newest as usize]);
        self.nodes.push(node);
        if newest != high {
            self.nodes[node.towards[HIGH] as usize].towards[LOW] = twin;
        }
        let high = if newest == high { twin } else { high };
        [Frontier { ends: [low, newest], newest }, Frontier { ends: [twin, high], newest: twin }]
    }

    /// Joins two frontiers that have just advanced to the same corner.
    #[inline(always)]
    pub fn join(&mut self, lower: Frontier, upper: Frontier) -> Frontier {
        let next = self.nodes[upper.newest as usize].towards[HIGH];
        self.nodes[lower.newest as usize].towards[HIGH] = next;
        self.nodes[next as usize].towards[LOW] = lower.newest;
        Frontier { ends: [lower.ends[LOW], upper.ends[HIGH]], newest: lower.newest }
    }
}
