//! Finds, for each of many keys, an earlier one that is the same.
//!
//! This is a hash table with separate chaining (Knuth, The Art of Computer Programming, 6.4). Whether a key is new cannot
//! be predicted, so nothing branches on that. Each key of a block is first compared with the head of its chain. Those
//! that need to look farther are listed, and then all take one step along their chains together, until none is left.
//!
//! Listing is a loop of its own. The place of each entry depends on the comparisons before it, and a processor that does
//! not let loads pass such stores would wait for each comparison's cache miss in turn.

use std::hint::select_unpredictable;

/// The keys that are looked up together. They and their lists stay in the nearest cache.
const BLOCK: usize = 512;

/// One key's way along its chain.
#[derive(Clone, Copy, Default)]
struct Search {
    place: u32,
    /// The last place that it was compared with, or zero once it is over.
    passed: u32,
}

impl Search {
    #[inline(always)]
    fn compare(place: u32, other: u32, is_same: bool, found: &mut u32) -> Self {
        *found = select_unpredictable(is_same, other, place);
        Self { place, passed: select_unpredictable(is_same, 0, other) }
    }
}

/// For each key, the place of the latest earlier one that is the same, or else its own.
pub fn find_repeats(keys: &[[u32; 2]]) -> Vec<u32> {
    // Every chain ends at key 0. That is harmless, since a key that equals it is in its chain anyway.
    let mut heads = vec![0_u32; keys.len().max(2).next_power_of_two()];
    let mut links = vec![0_u32; keys.len()];
    let mut found = vec![0_u32; keys.len()];
    let shift = u64::BITS - heads.len().ilog2();
    let last_slot = heads.len() - 1;
    let key_at = |place: u32| bytemuck::cast::<_, u64>(keys[place as usize]);
    let mut searching = [Search::default(); BLOCK];
    for (block, start) in keys.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
        for ((&key, link), place) in block.iter().zip(&mut links[start..]).zip(start as u32..) {
            *link = std::mem::replace(&mut heads[(hash(key) >> shift) as usize & last_slot], place);
        }
        let firsts = block.iter().zip(&links[start..]).zip(start as u32..);
        for ((((&key, &other), place), found), search) in firsts.zip(&mut found[start..]).zip(&mut searching) {
            *search = Search::compare(place, other, key_at(other) == bytemuck::cast::<_, u64>(key), found);
        }
        let mut left = block.len();
        while left > 0 {
            for entry in 0..std::mem::take(&mut left) {
                let search = searching[entry % BLOCK];
                searching[left % BLOCK] = search;
                left += usize::from(search.passed != 0);
            }
            for search in &mut searching[..left] {
                let Search { place, passed } = *search;
                let other = links[passed as usize];
                *search = Search::compare(place, other, key_at(other) == key_at(place), &mut found[place as usize]);
            }
        }
    }
    found
}

/// Fibonacci hashing: the high bits are the good ones.
#[inline(always)]
pub fn hash([low, high]: [u32; 2]) -> u64 {
    let key = u64::from(high) << 32 | u64::from(low);
    // The halves are mixed first, because the low bits of a round coordinate are all zero.
    (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
