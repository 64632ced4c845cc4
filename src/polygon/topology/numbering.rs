//! Numbers distinct keys in the order in which they are first seen.

use super::repeats::hash;

/// A hash table with open addressing and linear probing. The numbers do not depend on the hash.
pub struct Numbering {
    /// One more than the number of a key, or zero in an empty slot. The length is a power of two.
    slots: Vec<u32>,
    /// The keys by number.
    keys: Vec<[u32; 2]>,
}

impl Numbering {
    /// A table that holds `expected` keys without growing.
    pub fn with_capacity(expected: usize) -> Self {
        Self { slots: vec![0; (2 * expected).max(16).next_power_of_two()], keys: Vec::with_capacity(expected) }
    }

    /// The number of a key. A new key takes the next one.
    pub fn number(&mut self, key: [u32; 2]) -> u32 {
        if 2 * self.keys.len() == self.slots.len() {
            self.grow();
        }
        let slot = self.slot_of(key);
        if self.slots[slot] == 0 {
            self.keys.push(key);
            self.slots[slot] = self.keys.len() as u32;
        }
        self.slots[slot] - 1
    }

    /// The number of a key that has been seen.
    #[inline]
    pub fn find(&self, key: [u32; 2]) -> Option<u32> {
        self.slots[self.slot_of(key)].checked_sub(1)
    }

    /// The keys, by number.
    #[inline]
    pub fn keys(&self) -> &[[u32; 2]] {
        &self.keys
    }

    /// The slot that holds a key, or the empty one where it belongs.
    #[inline]
    fn slot_of(&self, key: [u32; 2]) -> usize {
        let mut slot = (hash(key) >> (u64::BITS - self.slots.len().ilog2())) as usize;
        while self.slots[slot] != 0 && self.keys[self.slots[slot] as usize - 1] != key {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; 2 * self.slots.len()];
        for number in 0..self.keys.len() {
            let slot = self.slot_of(self.keys[number]);
            self.slots[slot] = number as u32 + 1;
        }
    }
}
