//! The second step: rings are cut at junctions into arcs, and an arc that two rings share is kept once.
//!
//! The method is TopoJSON's (Bostock, "How To Infer Topology", 2013). A junction is a vertex that does not have the
//! same two neighbours in every ring through it. Between junctions rings cannot part, so one edge identifies an arc.

use super::lists::Lists;
use super::numbering::Numbering;
use super::weld::VertexRings;
use crate::archive::{Element, archived};

/// The regions on the two sides of an arc, going from its first vertex to its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides {
    /// The region on the right.
    pub right: u32,
    /// The region on the left. An arc with none is a coast.
    pub left: Option<u32>,
}

impl Element for Sides {
    /// The right, and one more than the left or else zero.
    type Bits = [u32; 2];

    fn to_bits(&self) -> [u32; 2] {
        [self.right, self.left.map_or(0, |left| left + 1)]
    }

    #[inline]
    fn from_bits([right, left]: [u32; 2]) -> Self {
        Self { right, left: left.checked_sub(1) }
    }
}

/// An arc as one ring uses it, with the ring's region on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DirectedArc {
    /// The arc's number.
    pub arc: u32,
    /// Whether the ring runs from its last vertex to its first.
    pub is_reversed: bool,
}

impl Element for DirectedArc {
    type Bits = u32;

    fn to_bits(&self) -> u32 {
        self.arc << 1 | u32::from(self.is_reversed)
    }

    #[inline]
    fn from_bits(bits: u32) -> Self {
        Self { arc: bits >> 1, is_reversed: bits & 1 == 1 }
    }
}

impl DirectedArc {
    /// Appends what a ring takes from the arc's vertices: all but the one where the next arc starts.
    #[inline]
    pub fn extend<T>(self, ring: &mut Vec<T>, vertices: &[u32], convert: impl Fn(u32) -> T) {
        if self.is_reversed {
            ring.extend(vertices[1..].iter().rev().map(|&vertex| convert(vertex)));
        } else {
            ring.extend(vertices[..vertices.len() - 1].iter().map(|&vertex| convert(vertex)));
        }
    }
}

/// Arcs, and rings made of them.
#[derive(Default)]
pub struct Arcs {
    /// The two or more vertices of each arc. One that is a whole ring ends where it starts.
    pub vertices: Lists<u32>,
    /// The regions beside each arc.
    pub sides: Vec<Sides>,
    /// The arcs of each ring, in order. Outer rings run clockwise and holes anticlockwise.
    pub rings: Lists<DirectedArc>,
}

archived!(Arcs { vertices, sides, rings });

impl Arcs {
    pub(super) fn cut(welded: &VertexRings, vertex_count: usize) -> Self {
        let is_junction = find_junctions(&welded.rings, vertex_count);
        // A region of a planar map has under six neighbours on average, and shares an arc with each.
        let expected = 4 * welded.rings.count();
        let mut cutter = Cutter {
            arcs: Self {
                vertices: Lists::with_capacity(welded.rings.items.len()),
                sides: Vec::with_capacity(expected),
                rings: Lists::with_capacity(2 * expected),
            },
            // A sparse table has fewer collisions, each of which is a mispredicted branch.
            last_edges: Numbering::with_capacity(2 * expected),
            arc_of_edge: Vec::with_capacity(expected),
        };
        let mut turned = Vec::new();
        let mut cuts = Vec::new();
        for (ring, &region) in welded.rings.iter().zip(&welded.regions) {
            // Rings with no junction agree to start at their least vertex.
            let first_junction = ring.iter().position(|&vertex| is_junction[vertex as usize]);
            let start = first_junction.or_else(|| (0..ring.len()).min_by_key(|&at| ring[at])).unwrap_or(0);
            turned.clear();
            turned.extend_from_slice(&ring[start..]);
            turned.extend_from_slice(&ring[..=start]);

            // Each place is written, and kept only at a junction, since a branch here could not be predicted.
            if cuts.len() < turned.len() {
                cuts.resize(turned.len(), 0);
            }
            let mut count = 1;
            for (at, &vertex) in turned[..ring.len()].iter().enumerate().skip(1) {
                cuts[count] = at;
                count += usize::from(is_junction[vertex as usize]);
            }
            cuts[count] = ring.len();
            for ends in cuts[..=count].windows(2) {
                cutter.add(&turned[ends[0]..=ends[1]], region);
            }
            cutter.arcs.rings.end_list();
        }
        cutter.arcs
    }

    /// The region across an arc from the ring that uses it.
    #[inline]
    pub fn beyond(&self, directed: DirectedArc) -> Option<u32> {
        let sides = self.sides[directed.arc as usize];
        if directed.is_reversed { Some(sides.right) } else { sides.left }
    }

    /// The vertices at which a ring enters and leaves an arc.
    #[inline]
    pub fn ends(&self, directed: DirectedArc) -> [u32; 2] {
        let vertices = &self.vertices[directed.arc as usize];
        let first = vertices[0];
        let last = vertices[vertices.len() - 1];
        if directed.is_reversed { [last, first] } else { [first, last] }
    }
}

fn find_junctions(rings: &Lists<u32>, vertex_count: usize) -> Vec<bool> {
    // No vertex has this pair of neighbours, but for the tip of a spike, which is a junction anyway.
    const UNSEEN: [u32; 2] = [0, 0];
    let mut neighbors = vec![UNSEEN; vertex_count];
    let mut is_junction = vec![false; vertex_count];
    for ring in rings.iter() {
        let mut before = ring[ring.len() - 2];
        let mut vertex = ring[ring.len() - 1];
        for &after in ring {
            let pair = [before.min(after), before.max(after)];
            let seen = std::mem::replace(&mut neighbors[vertex as usize], pair);
            is_junction[vertex as usize] |= ((seen != UNSEEN) & (seen != pair)) | (before == after);
            before = vertex;
            vertex = after;
        }
    }
    is_junction
}

struct Cutter {
    arcs: Arcs,
    /// The last edge of each arc, backwards: the first edge of a ring that runs along its left.
    last_edges: Numbering,
    arc_of_edge: Vec<u32>,
}

impl Cutter {
    /// Adds a stretch between junctions to the current ring. Where regions overlap, a side may be taken already, and
    /// the stretch becomes an arc of its own.
    #[inline]
    fn add(&mut self, stretch: &[u32], region: u32) {
        let Self { arcs, last_edges, arc_of_edge } = self;
        if let Some(edge) = last_edges.find([stretch[0], stretch[1]]) {
            let arc = arc_of_edge[edge as usize];
            let sides = &mut arcs.sides[arc as usize];
            if sides.left.is_none() && arcs.vertices[arc as usize].len() == stretch.len() {
                debug_assert!(arcs.vertices[arc as usize].iter().rev().eq(stretch));
                sides.left = Some(region);
                arcs.rings.items.push(DirectedArc { arc, is_reversed: true });
                return;
            }
        }
        let arc = arcs.sides.len() as u32;
        arcs.vertices.items.extend_from_slice(stretch);
        arcs.vertices.end_list();
        arcs.sides.push(Sides { right: region, left: None });
        arcs.rings.items.push(DirectedArc { arc, is_reversed: false });
        let edge = last_edges.number([stretch[stretch.len() - 1], stretch[stretch.len() - 2]]);
        match arc_of_edge.get_mut(edge as usize) {
            Some(earlier) => *earlier = arc,
            None => arc_of_edge.push(arc),
        }
    }
}
