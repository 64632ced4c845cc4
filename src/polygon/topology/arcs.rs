//! The third step: rings are cut at junctions into arcs, and an arc that two rings share is kept once.
//!
//! The method is TopoJSON's (Bostock, "How To Infer Topology", 2013). A junction is a vertex that does not have the
//! same two neighbours in every ring through it. Between junctions rings cannot part, so one edge identifies an arc.
//!
//! Arcs are short, and whether the next is new cannot be predicted. So each pass is a long loop that writes every
//! candidate, and moves on only if it was wanted.

use super::coasts::corners;
use super::lists::Lists;
use super::numbering::Numbering;
use super::weld::VertexRings;
use crate::archive::{Element, archived};
use std::hint::select_unpredictable;

/// The vertices of an arc that are copied at once. Most arcs have no more.
const BLOCK: usize = 8;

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
    /// The ends of the edge by which a ring enters the arc, given the vertices of every arc.
    #[inline]
    pub fn first_edge(self, arcs: &Lists<u32>) -> [u32; 2] {
        let vertices = &arcs[self.arc as usize];
        let last = vertices.len() - 1;
        if self.is_reversed { [vertices[last], vertices[last - 1]] } else { [vertices[0], vertices[1]] }
    }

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
        let stretches = Stretches::new(&welded.rings, &find_junctions(&welded.rings, vertex_count));
        let Pairing { uses, sides, sources } = stretches.pair(&welded.regions);
        Self { vertices: stretches.copy(&sources), sides, rings: Lists::from_parts(uses, stretches.ring_offsets) }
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
    const UNSEEN: u64 = 0;
    let mut neighbors = vec![UNSEEN; vertex_count];
    let mut is_junction = vec![false; vertex_count];
    for ring in rings.iter() {
        for [before, vertex, after] in corners(ring) {
            let pair = u64::from(before.min(after)) << 32 | u64::from(before.max(after));
            let seen = std::mem::replace(&mut neighbors[vertex as usize], pair);
            is_junction[vertex as usize] |= ((seen != UNSEEN) & (seen != pair)) | (before == after);
        }
    }
    is_junction
}

/// Every ring, cut at its junctions.
struct Stretches {
    /// Each ring from a junction round to the same one, and then `BLOCK` spare places.
    vertices: Vec<u32>,
    /// The places among those of each stretch's first and last vertex.
    ends: Vec<[u32; 2]>,
    /// The stretch at which each ring starts, and the last one ends.
    ring_offsets: Vec<u32>,
}

struct Pairing {
    /// The arc that each stretch is.
    uses: Vec<DirectedArc>,
    sides: Vec<Sides>,
    /// The ends of the stretch that made each arc.
    sources: Vec<[u32; 2]>,
}

impl Stretches {
    fn new(rings: &Lists<u32>, is_junction: &[bool]) -> Self {
        let mut vertices = vec![0; rings.items.len() + rings.count() + BLOCK];
        let mut ends = Vec::with_capacity(rings.items.len() / 2);
        let mut ring_offsets = Vec::with_capacity(rings.count() + 1);
        ring_offsets.push(0);
        let mut place = 0;
        let mut count = 0;
        for ring in rings.iter() {
            // Rings with no junction agree to start at their least vertex.
            let first_junction = ring.iter().position(|&vertex| is_junction[vertex as usize]);
            let mut at = first_junction.or_else(|| (0..ring.len()).min_by_key(|&at| ring[at])).unwrap_or(0);
            if ends.len() <= count + ring.len() {
                ends.resize(count + ring.len() + ends.len() / 8 + 1, [0; 2]);
            }
            vertices[place] = ring[at];
            let mut start = place as u32;
            let mut is_cut = false;
            for (slot, here) in vertices[place + 1..][..ring.len()].iter_mut().zip(start + 1..) {
                at = select_unpredictable(at + 1 == ring.len(), 0, at + 1);
                *slot = ring[at];
                ends[count] = [start, here];
                is_cut = is_junction[*slot as usize];
                count += usize::from(is_cut);
                start = select_unpredictable(is_cut, here, start);
            }
            count += usize::from(!is_cut);
            place += ring.len() + 1;
            ring_offsets.push(count as u32);
        }
        ends.truncate(count);
        Self { vertices, ends, ring_offsets }
    }

    /// Makes one arc of two stretches that run opposite ways. Where regions overlap, a side may be taken already, and
    /// the stretch becomes an arc of its own.
    fn pair(&self, regions: &[u32]) -> Pairing {
        // 1. Number the routes. A route is known by the lesser of its two outer edges, each taken inwards.
        let edge =
            |from: u32, to: u32| u64::from(self.vertices[from as usize]) << 32 | u64::from(self.vertices[to as usize]);
        let mut courses = vec![0; self.ends.len()];
        let items = self.ends.iter().zip(&mut courses).map(|(&[first, last], course)| {
            let outwards = edge(first, first + 1);
            let homewards = edge(last, last - 1);
            (bytemuck::cast(outwards.min(homewards)), (outwards < homewards, course))
        });
        // A course is a route and a direction, so flipping its lowest bit gives the opposite one.
        let mut routes = Numbering::with_capacity(self.ends.len());
        routes.number_each(items, |(is_forwards, course), route, _| *course = route << 1 | u32::from(is_forwards));

        // 2. A stretch takes the left of the arc that waits on the opposite course, or else makes one and waits.
        // Each course has a stack. An entry is an arc and its number of edges, which is zero where none waits.
        let mut waiting = vec![[0; 2]; 2 * routes.keys().len()];
        let mut beneath = vec![[0; 2]; courses.len()];
        let mut uses = vec![DirectedArc { arc: 0, is_reversed: false }; courses.len()];
        let mut sides = vec![[0; 2]; courses.len()];
        let mut sources = vec![[0; 2]; courses.len()];
        let mut count = 0;
        for (ring, &region) in self.ring_offsets.windows(2).zip(regions) {
            let ring = ring[0] as usize..ring[1] as usize;
            for ((&course, &ends), used) in
                courses[ring.clone()].iter().zip(&self.ends[ring.clone()]).zip(&mut uses[ring])
            {
                let length = ends[1] - ends[0];
                let [opposite, opposite_length] = waiting[course as usize ^ 1];
                let is_reversed = opposite_length == length;
                let arc = select_unpredictable(is_reversed, opposite, count);
                beneath[count as usize] = waiting[course as usize];
                waiting[course as usize ^ usize::from(is_reversed)] =
                    select_unpredictable(is_reversed, beneath[opposite as usize], [arc, length]);
                sides[arc as usize][usize::from(is_reversed)] = region + u32::from(is_reversed);
                sources[count as usize] = ends;
                *used = DirectedArc { arc, is_reversed };
                count += u32::from(!is_reversed);
            }
        }
        sources.truncate(count as usize);
        Pairing { uses, sides: sides[..count as usize].iter().copied().map(Sides::from_bits).collect(), sources }
    }

    /// The vertices of some stretches.
    fn copy(&self, stretches: &[[u32; 2]]) -> Lists<u32> {
        let mut offsets = Vec::with_capacity(stretches.len() + 1);
        offsets.push(0);
        let mut total = 0;
        offsets.extend(stretches.iter().map(|[first, last]| {
            total += last - first + 1;
            total
        }));
        let mut items = vec![0; total as usize + BLOCK];
        for (&[first, last], &place) in stretches.iter().zip(&offsets) {
            let [first, last, place] = [first, last, place].map(|number| number as usize);
            // What is copied past the end is overwritten by the next stretch.
            for done in (0..last + 1 - first).step_by(BLOCK) {
                items[place + done..][..BLOCK].copy_from_slice(&self.vertices[first + done..][..BLOCK]);
            }
        }
        items.truncate(total as usize);
        Lists::from_parts(items, offsets)
    }
}
