//! A stable sort that allocates nothing, and whose machine code every kind of item shares.

/// The memory for sorting.
#[derive(Default)]
pub struct Sorter {
    /// Each item's key and its old place.
    order: Vec<(u64, u32)>,
}

/// A key that sorts by a number, and then by a float.
pub fn key_of(number: u32, value: f32) -> u64 {
    // Flipping the bits of a negative float, and the sign of any other, makes their order that of integers.
    let bits = (value + 0.0).to_bits();
    let ordered = if bits >> 31 == 1 { !bits } else { bits | 1 << 31 };
    u64::from(number) << 32 | u64::from(ordered)
}

/// The float that a key was made from.
pub fn value_of(key: u64) -> f32 {
    let ordered = key as u32;
    f32::from_bits(if ordered >> 31 == 1 { ordered & !(1 << 31) } else { !ordered })
}

impl Sorter {
    /// Sorts by a key. Items with equal keys keep their order.
    pub fn sort<T>(&mut self, items: &mut [T], key: impl Fn(&T) -> u64) {
        self.order.clear();
        self.order.extend(items.iter().map(key).zip(0..));
        self.sort_keys();

        // Follow each cycle of the permutation, and mark its places as settled.
        for start in 0..items.len() {
            let mut at = start;
            loop {
                let source = std::mem::replace(&mut self.order[at].1, at as u32) as usize;
                if source == start || source == at {
                    break;
                }
                items.swap(at, source);
                at = source;
            }
        }
    }

    #[inline(never)]
    fn sort_keys(&mut self) {
        self.order.sort_unstable_by_key(|&(key, place)| u128::from(key) << 32 | u128::from(place));
    }
}
