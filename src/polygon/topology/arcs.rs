//! The third step: rings are cut at junctions into arcs, and an arc that two rings share is kept once.
//!
//! The method is TopoJSON's (Bostock, "How To Infer Topology", 2013). A junction is a vertex that does not have the
//! same two neighbours in every ring through it. Between junctions rings cannot part, so one edge identifies an arc.
//!
//! Arcs are short, and whether the next is new cannot be predicted. So each pass is a long loop that writes every
//! candidate, and moves on only if it was wanted.

use super::lists::Lists;
use super::repeats::find_repeats;
use super::weld::VertexRings;
use crate::archive::{Element, archived};
use crate::simd::grow_column;
use std::hint::select_unpredictable;

/// The vertices of an arc that are copied at once. Most arcs have no more.
const BLOCK: usize = 8;
/// Where more rings than this take one route, the earliest may be left as coasts, since the work grows with their square.
const MOST_STACKED: usize = 16;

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

/// Each vertex of a ring, between its two neighbours.
#[inline(always)]
fn corners(ring: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    let mut corner = [0, ring[ring.len() - 2], ring[ring.len() - 1]];
    ring.iter().map(move |&after| {
        corner = [corner[1], corner[2], after];
        corner
    })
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
        let mut ends = vec![[0; 2]; rings.items.len() / 2];
        let mut ring_offsets = Vec::with_capacity(rings.count() + 1);
        ring_offsets.push(0);
        let mut place = 0;
        let mut count = 0;
        for ring in rings.iter() {
            // Rings with no junction agree to start at their least vertex.
            let first_junction = ring.iter().position(|&vertex| is_junction[vertex as usize]);
            let start = first_junction.or_else(|| (0..ring.len()).min_by_key(|&at| ring[at])).unwrap_or(0);
            let turned = &mut vertices[place..=place + ring.len()];
            if start == 0 {
                turned[..ring.len()].copy_from_slice(ring);
            } else {
                turned[..ring.len() - start].copy_from_slice(&ring[start..]);
                turned[ring.len() - start..ring.len()].copy_from_slice(&ring[..start]);
            }
            turned[ring.len()] = ring[start];

            grow_column(&mut ends, count + ring.len());
            let mut first = place as u32;
            for (&vertex, here) in turned[1..ring.len()].iter().zip(first + 1..) {
                let is_cut = is_junction[vertex as usize];
                ends[count] = [first, here];
                count += usize::from(is_cut);
                first = select_unpredictable(is_cut, here, first);
            }
            place += ring.len() + 1;
            ends[count] = [first, place as u32 - 1];
            count += 1;
            ring_offsets.push(count as u32);
        }
        ends.truncate(count);
        Self { vertices, ends, ring_offsets }
    }

    /// Makes one arc of two stretches that run opposite ways. Where regions overlap, a side may be taken already, and
    /// the stretch becomes an arc of its own.
    fn pair(&self, regions: &[u32]) -> Pairing {
        // 1. Find the stretch before each that takes the same route. A route is known by the lesser of its two outer
        // edges, each taken inwards.
        let edge =
            |from: u32, to: u32| u64::from(self.vertices[from as usize]) << 32 | u64::from(self.vertices[to as usize]);
        let mut routes = vec![[0; 2]; self.ends.len()];
        // A course is a stretch's number of edges, negated if it runs against its route.
        let mut courses = vec![0_i32; self.ends.len()];
        for ((&[first, last], route), course) in self.ends.iter().zip(&mut routes).zip(&mut courses) {
            let outwards = edge(first, first + 1);
            let homewards = edge(last, last - 1);
            let length = (last - first) as i32;
            *route = bytemuck::cast(outwards.min(homewards));
            *course = select_unpredictable(outwards < homewards, length, -length);
        }
        let earlier = find_repeats(&routes);

        // 2. A stretch takes the left of the arc that an opposite one made. Otherwise it makes one, and is its own maker.
        let mut makers = vec![0; courses.len()];
        for (stretch, (&twin, &course)) in earlier.iter().zip(&courses).enumerate() {
            // Only where regions overlap do more than two stretches take one route.
            makers[stretch] = if earlier[twin as usize] == twin {
                select_unpredictable(courses[twin as usize] == -course, twin, stretch as u32)
            } else {
                find_maker(stretch as u32, &earlier, &courses, &makers)
            };
        }

        // 3. Number the arcs.
        let mut uses = vec![DirectedArc { arc: 0, is_reversed: false }; courses.len()];
        let mut sources = routes;
        let mut count = 0;
        for (stretch, (&maker, &ends)) in makers.iter().zip(&self.ends).enumerate() {
            let is_reversed = maker as usize != stretch;
            let arc = select_unpredictable(is_reversed, uses[maker as usize].arc, count);
            uses[stretch] = DirectedArc { arc, is_reversed };
            sources[count as usize] = ends;
            count += u32::from(!is_reversed);
        }
        let mut sides = vec![[0; 2]; count as usize];
        for (ring, &region) in self.ring_offsets.windows(2).zip(regions) {
            for &DirectedArc { arc, is_reversed } in &uses[ring[0] as usize..ring[1] as usize] {
                sides[arc as usize][usize::from(is_reversed)] = region + u32::from(is_reversed);
            }
        }
        sources.truncate(count as usize);
        Pairing { uses, sides: sides.into_iter().map(Sides::from_bits).collect(), sources }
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

/// The latest stretch before one on its route that runs the other way, made an arc and has its left free, or else itself.
#[cold]
fn find_maker(stretch: u32, earlier: &[u32], courses: &[i32], makers: &[u32]) -> u32 {
    let before = |&other: &u32| Some(earlier[other as usize]).filter(|&next| next != other);
    let route = || std::iter::successors(before(&stretch), before).take(MOST_STACKED);
    let is_free = |&other: &u32| {
        courses[other as usize] == -courses[stretch as usize]
            && makers[other as usize] == other
            && !route().any(|later| later != other && makers[later as usize] == other)
    };
    route().find(is_free).unwrap_or(stretch)
}
