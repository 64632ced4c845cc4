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
        let mut doubtful = Numbering::with_capacity(0);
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
        for [before, vertex, after] in corners(ring) {
            let balance = &mut balances[vertex as usize];
            *balance = balance.wrapping_add(share(before, after));
        }
    }

    let mut candidates = Vec::new();
    for (vertices, ring) in welded.rings.iter().zip(0..) {
        for [before, vertex, after] in corners(vertices) {
            let balance = balances[vertex as usize];
            if balance != 0 && balances[after as usize] != 0 {
                // A corner that makes the whole balance is alone at its vertex, so neither of its edges has a twin.
                candidates.push(Candidate {
                    edge: [vertex, after],
                    ring,
                    is_doubtful: balance != share(before, after),
                });
            }
        }
    }
    candidates
}

/// Each vertex of a ring, between its two neighbours.
#[inline(always)]
pub fn corners(ring: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    let mut corner = [0, ring[ring.len() - 2], ring[ring.len() - 1]];
    ring.iter().map(move |&after| {
        corner = [corner[1], corner[2], after];
        corner
    })
}

/// What a corner adds to its vertex's balance.
#[inline(always)]
fn share(before: u32, after: u32) -> u32 {
    // Vertex numbers run in sequence, so under a linear hash the corners of two coasts would often cancel.
    let hash = |vertex: u32| {
        let product = vertex.wrapping_mul(0x9e37_79b9);
        product ^ product >> 15
    };
    hash(after).wrapping_sub(hash(before))
}
