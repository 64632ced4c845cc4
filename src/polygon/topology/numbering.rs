//! Numbers distinct keys in the order in which they are first seen.

/// A hash table with open addressing and linear probing. The numbers do not depend on the hash.
pub struct Numbering {
    /// One more than the number of a key, or zero in an empty slot. The length is a power of two.
    slots: Vec<u32>,
    /// The keys by number, and then spare room.
    keys: Vec<[u32; 2]>,
    count: usize,
}

impl Numbering {
    /// A table that holds `expected` keys without growing.
    pub fn with_capacity(expected: usize) -> Self {
        Self { slots: vec![0; (2 * expected).max(16).next_power_of_two()], keys: vec![[0; 2]; expected], count: 0 }
    }

    /// The number of a key. A new key takes the next one.
    pub fn number(&mut self, key: [u32; 2]) -> u32 {
        let mut found = 0;
        self.number_each(std::iter::once((key, ())), |(), number, _| found = number);
        found
    }

    /// Numbers the key of each item. `take` is given the item, that number, and the number that a new key would have
    /// taken. Whether a key is new cannot be predicted, so nothing branches on that.
    #[inline(always)]
    pub fn number_each<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = ([u32; 2], T)>,
        mut take: impl FnMut(T, u32, u32),
    ) {
        let most = self.count + items.len();
        if most > self.keys.len() || 2 * most > self.slots.len() {
            self.grow(most);
        }
        let mut count = self.count as u32;
        let slots = &mut self.slots[..];
        let known = &mut self.keys[..];
        for (key, item) in items {
            // An empty slot reads as the next number, whose key is this one. So one test ends every search.
            known[count as usize] = key;
            let mut slot = home_slot(key, slots.len());
            let number = loop {
                let number = slots[slot].wrapping_sub(1).min(count);
                if known[number as usize] == key {
                    break number;
                }
                slot = (slot + 1) & (slots.len() - 1);
            };
            slots[slot] = number + 1;
            take(item, number, count);
            count += u32::from(number == count);
        }
        self.count = count as usize;
    }

    /// The number of a key that has been seen.
    #[inline]
    pub fn find(&self, key: [u32; 2]) -> Option<u32> {
        self.slots[self.slot_of(key)].checked_sub(1)
    }

    /// The keys, by number.
    #[inline]
    pub fn keys(&self) -> &[[u32; 2]] {
        &self.keys[..self.count]
    }

    /// The slot that holds a key, or the empty one where it belongs.
    #[inline]
    fn slot_of(&self, key: [u32; 2]) -> usize {
        let mut slot = home_slot(key, self.slots.len());
        while self.slots[slot] != 0 && self.keys[self.slots[slot] as usize - 1] != key {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// Makes room for so many keys.
    #[cold]
    fn grow(&mut self, most: usize) {
        if most > self.keys.len() {
            self.keys.resize(most.max(self.keys.len() * 3 / 2), [0; 2]);
        }
        if 2 * most > self.slots.len() {
            self.slots = vec![0; (2 * most).next_power_of_two()];
            for number in 0..self.count {
                let slot = self.slot_of(self.keys[number]);
                self.slots[slot] = number as u32 + 1;
            }
        }
    }
}

/// Where the search for a key starts, by Fibonacci hashing (Knuth, The Art of Computer Programming, 6.4).
#[inline]
fn home_slot(key: [u32; 2], slot_count: usize) -> usize {
    // The halves are mixed first, because the low bits of a round coordinate are all zero.
    let word = u64::from(key[0]) << 32 | u64::from(key[1]);
    let hash = (word ^ word >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash >> (64 - slot_count.trailing_zeros())) as usize
}
