//! Shares out a network's stretches and junctions among the squares of a grid, and keeps them there between edits.

use crate::compact_sort::Sorter;
use crate::extrude::junctions::{PartStore, Plan};
use crate::hash;
use crate::polygon::BoxIndex;
use glam::IVec2;
use safer_ffi::layout::derive_ReprC;

/// A part of a network that can be built, culled and cooked alone. It has the junctions and the legs whose middles lie
/// in one square, so it may reach beyond that square.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MwNetworkChunk {
    /// A hash of all that its mesh is made from. While that stays the same, the chunk need not be built again.
    pub fingerprint: u64,
    /// The x and z of its square's middle, in chunk sizes. No other chunk has the same.
    pub cell: [i32; 2],
}

#[derive(Default)]
struct Chunk {
    cell: IVec2,
    store: PartStore,
    /// A hash of the parts, unless they have changed since it was found.
    hash: Option<u64>,
    /// A hash of what else its mesh is made from.
    surroundings: u64,
}

/// The chunks that have anything in them, row by row.
#[derive(Default)]
pub struct Chunks {
    pub list: Vec<MwNetworkChunk>,
    /// One for each entry of the list, and then empty ones whose memory can be used again.
    chunks: Vec<Chunk>,
    /// The cell and the number of each part that is being added.
    arrivals: Vec<(IVec2, u32)>,
    sorter: Sorter,
}

/// A key that sorts row by row.
fn key_of(cell: IVec2) -> u64 {
    let ordered = |coordinate: i32| u64::from(coordinate.cast_unsigned() ^ 1 << 31);
    ordered(cell.y) << 32 | ordered(cell.x)
}

impl Chunks {
    pub fn clear(&mut self) {
        self.list.clear();
        self.chunks.iter_mut().for_each(|chunk| chunk.store.clear());
    }

    pub fn parts(&self, chunk: usize) -> &PartStore {
        &self.chunks[chunk].store
    }

    /// Replaces the parts that have a leg in some boxes with those of a plan. With no boxes, it replaces all of them.
    /// Call `finish` afterwards.
    pub fn replace(&mut self, plan: &Plan, stale: Option<&BoxIndex>, size: f32) {
        let Self { list, chunks, arrivals, sorter } = self;
        for chunk in &mut chunks[..list.len()] {
            if stale.is_none_or(|stale| chunk.store.remove(stale)) {
                chunk.hash = None;
            }
            if stale.is_none() {
                chunk.store.clear();
            }
        }

        arrivals.clear();
        arrivals.extend(plan.parts_in(stale).map(|part| (plan.cell_of(part, size), part as u32)));
        sorter.sort(arrivals, |&(cell, _)| key_of(cell));
        let mut count = list.len();
        for parts in arrivals.chunk_by(|a, b| a.0 == b.0) {
            let cell = parts[0].0;
            let at =
                chunks[..list.len()].binary_search_by_key(&key_of(cell), |chunk| key_of(chunk.cell)).unwrap_or(count);
            if at == count {
                count += 1;
                chunks.resize_with(count.max(chunks.len()), Chunk::default);
                chunks[at].store.clear();
            }
            let chunk = &mut chunks[at];
            chunk.cell = cell;
            chunk.hash = None;
            parts.iter().for_each(|&(_, part)| chunk.store.add(plan, part as usize));
        }
        sorter.sort(&mut chunks[..count], |chunk| key_of(chunk.cell));
        sorter.sort(&mut chunks[..count], |chunk| chunk.store.is_empty().into());
    }

    /// Lists the chunks. `hash_surroundings` is asked about those that have changed, or all if `are_surroundings_new`.
    pub fn finish(&mut self, are_surroundings_new: bool, hash_surroundings: &mut dyn FnMut(&PartStore) -> u64) {
        self.list.clear();
        for chunk in self.chunks.iter_mut().take_while(|chunk| !chunk.store.is_empty()) {
            let has_changed = chunk.hash.is_none();
            let hash = *chunk.hash.get_or_insert_with(|| chunk.store.finish(&mut self.sorter));
            if has_changed || are_surroundings_new {
                chunk.surroundings = hash_surroundings(&chunk.store);
            }
            self.list
                .push(MwNetworkChunk { fingerprint: hash::mix(hash, chunk.surroundings), cell: chunk.cell.into() });
        }
    }
}
