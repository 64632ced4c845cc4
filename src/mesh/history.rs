//! Spares a rebuild from writing the indices that its buffer still holds.
//!
//! Generators add indices in *pieces*. The key after a piece is a hash of the key before it and of all that decides
//! the piece, so the keys form a hash chain, and each one names every index up to that point.
//!
//! The caller gives only the last key of the mesh that its buffer holds. [`IndexHistory`] remembers the chain that
//! led there, so that each piece can be recognised as it comes:
//!
//! ```text
//! remembered   k1 -- k2 -- k3 -- k4      the caller holds k4
//! this build   k1 -- k2 -- x3 -- x4
//!              kept  kept  written from here on
//! ```
//!
//! A chain states only which keys precede which, and that never goes out of date. A key that no chain has, such as
//! one from another context, merely causes the indices to be written.
//!
//! Each build consumes the caller's key. One that stops part of the way along the held chain leaves a *ticket* in its
//! place, with which the next call carries on. A ticket works once, in the context that issued it, and only while the
//! mesh has the same index buffer, count and key. Keys are odd and tickets are even.

use super::MwMesh;

/// The key of a mesh whose indices cannot be named.
const UNKNOWN: u64 = 0;
/// The key of a mesh with no indices.
const EMPTY: u64 = 1;
/// The meshes that one context can rebuild in turn without forgetting any.
const CHAINS: usize = 8;
/// The longest chain, which takes 8 MB. A mesh of more pieces is written afresh.
const MAX_PIECES: usize = 1 << 20;

pub(super) use crate::hash::mix;

/// The keys that one mesh passed through.
#[derive(Default)]
struct Chain {
    /// The address of the mesh. It chooses a chain, and proves nothing about the indices.
    owner: usize,
    /// Invariant: each key was made from the one before it.
    keys: Vec<u64>,
    /// How many of the keys the mesh has passed.
    passed: usize,
    /// How many of the keys have their pieces in the index buffer. At most `keys.len()`.
    held: usize,
    /// The ticket that may resume this chain, or zero.
    ticket: u64,
}

impl Chain {
    /// Moves to the mesh's current key, and finds how far the caller's key reaches.
    fn seek(&mut self, current_key: u64, held_key: u64) {
        let count_up_to = |keys: &[u64], key: u64| keys.iter().rposition(|&other| other == key).map(|at| at + 1);
        let is_in_place = self.keys[..self.passed].last() == Some(&current_key);
        if current_key == EMPTY {
            self.passed = 0;
        } else if !is_in_place {
            self.passed = count_up_to(&self.keys, current_key).unwrap_or_else(|| {
                self.keys.clear();
                self.keys.push(current_key);
                1
            });
        }
        self.held = if held_key == UNKNOWN { 0 } else { count_up_to(&self.keys, held_key).unwrap_or(0) };
        self.ticket = 0;
    }

    /// Passes one more key, and returns whether the buffer holds its piece.
    #[inline(always)]
    fn advance(&mut self, key: u64) -> bool {
        if self.keys.get(self.passed) != Some(&key) {
            self.held = 0;
            if self.passed == MAX_PIECES {
                return false;
            }
            self.keys.truncate(self.passed);
            self.keys.push(key);
        }
        self.passed += 1;
        debug_assert!(self.passed <= self.keys.len() && self.held <= self.keys.len());
        self.passed <= self.held
    }

    /// The ticket for a mesh in its present state, whose buffer holds more of this chain.
    fn ticket_for(&self, mesh: &MwMesh) -> u64 {
        let state = [
            mesh.topology_key,
            mesh.index_count.into(),
            mesh.indices.addr() as u64,
            mesh.index_size.into(),
            mesh.index_capacity.into(),
        ];
        state.into_iter().fold(self.keys[self.held - 1], mix) & !1
    }
}

/// The chains of the meshes that a context built last.
#[derive(Default)]
pub struct IndexHistory {
    chains: [Chain; CHAINS],
    next_to_replace: usize,
}

impl IndexHistory {
    fn chain_of(&mut self, mesh: &MwMesh) -> &mut Chain {
        let owner = std::ptr::from_ref(mesh).addr();
        let slot = self.chains.iter().position(|chain| chain.owner == owner).unwrap_or_else(|| {
            let slot = self.next_to_replace;
            self.next_to_replace = (slot + 1) % CHAINS;
            slot
        });
        self.chains[slot].owner = owner;
        &mut self.chains[slot]
    }
}

/// How far one build has got with the history. A mesh of one piece never needs to look at it.
enum Progress<'a> {
    None,
    Unopened(&'a mut IndexHistory),
    Following(&'a mut Chain),
}

/// Follows the key of one build.
pub(super) struct KeyTracker<'a> {
    key: u64,
    /// The key describes the indices up to here. Any that were added without a key lie past it.
    keyed_indices: usize,
    held_key: u64,
    progress: Progress<'a>,
}

impl<'a> KeyTracker<'a> {
    /// Starts at the mesh's counts, and consumes its held key or ticket.
    #[inline(always)]
    pub fn new(mesh: &mut MwMesh, history: Option<&'a mut IndexHistory>) -> Self {
        let held = std::mem::take(&mut mesh.held_topology_key);
        let is_ticket = held != UNKNOWN && held.is_multiple_of(2);
        Self {
            key: if mesh.index_count == 0 { EMPTY } else { mesh.topology_key },
            keyed_indices: mesh.index_count as usize,
            held_key: if is_ticket { UNKNOWN } else { held },
            progress: match history {
                Some(history) if is_ticket => redeem(history, held, mesh),
                Some(history) => Progress::Unopened(history),
                None => Progress::None,
            },
        }
    }

    /// Takes the piece that fills `indices`, and returns whether the buffer holds it.
    #[inline(always)]
    pub fn add_piece(
        &mut self,
        mesh: &MwMesh,
        shape: u64,
        vertex_count: usize,
        indices: std::ops::Range<usize>,
    ) -> bool {
        let previous_key = self.key;
        if previous_key == UNKNOWN || self.keyed_indices != indices.start {
            self.key = UNKNOWN;
            return false;
        }
        let counts = (vertex_count as u64) << 32 ^ indices.end as u64;
        self.key = mix(mix(previous_key, counts), shape) | 1;
        self.keyed_indices = indices.end;

        let is_last_held_piece = self.key == self.held_key;
        if previous_key == EMPTY && (is_last_held_piece || self.held_key == UNKNOWN) {
            // The answer is known, and a second piece will record this one's key.
            return is_last_held_piece;
        }
        if !matches!(self.progress, Progress::Following(_)) {
            let progress = std::mem::replace(&mut self.progress, Progress::None);
            self.progress = open(progress, mesh, previous_key, self.held_key);
        }
        match &mut self.progress {
            Progress::Following(chain) => chain.advance(self.key) || is_last_held_piece,
            _ => is_last_held_piece,
        }
    }

    /// Stores the key in a mesh whose counts are final, with a ticket if the buffer holds further pieces.
    #[inline(always)]
    pub fn finish(self, mesh: &mut MwMesh) {
        mesh.topology_key = if self.keyed_indices == mesh.index_count as usize { self.key } else { UNKNOWN };
        if let Progress::Following(chain) = self.progress
            && chain.passed < chain.held
            && mesh.topology_key != UNKNOWN
        {
            chain.ticket = chain.ticket_for(mesh);
            mesh.held_topology_key = chain.ticket;
        }
    }
}

#[inline(never)]
fn open<'a>(progress: Progress<'a>, mesh: &MwMesh, current_key: u64, held_key: u64) -> Progress<'a> {
    let Progress::Unopened(history) = progress else { return progress };
    let chain = history.chain_of(mesh);
    chain.seek(current_key, held_key);
    Progress::Following(chain)
}

#[inline(never)]
fn redeem<'a>(history: &'a mut IndexHistory, ticket: u64, mesh: &MwMesh) -> Progress<'a> {
    let Some(slot) = history.chains.iter().position(|chain| chain.ticket == ticket) else {
        return Progress::Unopened(history);
    };
    history.chains[slot].ticket = 0;
    if history.chains[slot].ticket_for(mesh) == ticket {
        Progress::Following(&mut history.chains[slot])
    } else {
        Progress::Unopened(history)
    }
}
