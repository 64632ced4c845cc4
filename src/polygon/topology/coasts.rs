//! Finds the edges that have no region beyond them, without cutting rings into arcs.
//!
//! Inland, each edge that leaves a vertex has a twin that reaches it. So a sum over the vertex's corners, of a hash of
//! the next vertex less a hash of the previous one, is zero. An edge can be a coast only if that *balance* is not zero
//! at either end. Two hashes collide once in four billion times, and that would only leave one edge unsnapped.

use super::lists::Lists;
use super::numbering::Numbering;
use super::weld::VertexRings;

/// Chains of coast edges, in the order of their rings.
#[derive(Default)]
pub struct Coasts {
    /// The two or more vertices of each chain.
    pub chains: Lists<u32>,
    /// The ring of each chain.
    pub rings: Vec<u32>,
}

struct Candidate {
    edge: [u32; 2],
    ring: u32,
    /// Whether it may be a shared edge that runs from one coast to another.
    is_doubtful: bool,
}

impl Coasts {
    pub fn find(welded: &VertexRings, vertex_count: usize) -> Self {
        let candidates = find_candidates(welded, vertex_count);
        // Each doubtful edge can be the twin of one other.
        let mut doubtful =
            Numbering::with_capacity(candidates.iter().filter(|candidate| candidate.is_doubtful).count());
        let mut twins_left = Vec::new();
        for candidate in candidates.iter().filter(|candidate| candidate.is_doubtful) {
            let number = doubtful.number(candidate.edge) as usize;
            twins_left.resize(doubtful.keys().len(), 0_u32);
            twins_left[number] += 1;
        }

        let mut coasts = Self::default();
        for &Candidate { edge: [from, to], ring, is_doubtful } in &candidates {
            if is_doubtful
                && let Some(twin) = doubtful.find([to, from])
                && twins_left[twin as usize] > 0
            {
                twins_left[twin as usize] -= 1;
                continue;
            }
            if coasts.chains.items.last() != Some(&from) || coasts.rings.last() != Some(&ring) {
                coasts.end_chain();
                coasts.chains.items.push(from);
                coasts.rings.push(ring);
            }
            coasts.chains.items.push(to);
        }
        coasts.end_chain();
        coasts
    }

    fn end_chain(&mut self) {
        if self.chains.count() < self.rings.len() {
            self.chains.end_list();
        }
    }
}

fn find_candidates(welded: &VertexRings, vertex_count: usize) -> Vec<Candidate> {
    let mut balances = vec![0_u32; vertex_count];
    for ring in welded.rings.iter() {
        // Each vertex is hashed once, for the corners on both sides of it.
        let mut vertex = ring[ring.len() - 1];
        let mut hashes = [hash(ring[ring.len() - 2]), hash(vertex)];
        for &after in ring {
            let balance = &mut balances[vertex as usize];
            *balance = balance.wrapping_add(hash(after).wrapping_sub(hashes[0]));
            hashes = [hashes[1], hash(after)];
            vertex = after;
        }
    }

    // Few corners are out of balance, so all the rings are searched as one.
    let mut candidates = Vec::new();
    let offsets = welded.rings.offsets();
    let items = &welded.rings.items;
    let mut ring = 0;
    for (at, &vertex) in items.iter().enumerate().filter(|&(_, &vertex)| balances[vertex as usize] != 0) {
        while offsets[ring + 1] as usize <= at {
            ring += 1;
        }
        let places = welded.rings.range(ring);
        let before = items[if at == places.start { places.end } else { at } - 1];
        let after = items[if at + 1 == places.end { places.start } else { at + 1 }];
        if balances[after as usize] != 0 {
            // A corner that makes the whole balance is alone at its vertex, so neither of its edges has a twin.
            let is_doubtful = balances[vertex as usize] != hash(after).wrapping_sub(hash(before));
            candidates.push(Candidate { edge: [vertex, after], ring: ring as u32, is_doubtful });
        }
    }
    candidates
}

/// Vertex numbers run in sequence, so under a linear hash the corners of two coasts would often cancel.
#[inline(always)]
fn hash(vertex: u32) -> u32 {
    let product = vertex.wrapping_mul(0x9e37_79b9);
    product ^ product >> 15
}
