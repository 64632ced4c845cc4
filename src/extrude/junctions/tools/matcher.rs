//! Finds which items of a list are as they were last time, so that what was made from them can be used again.

use super::list::{NONE, refill};
use crate::compact_sort::Sorter;
use crate::polygon::topology::Lists;

/// Pairs the items of a list with those of the list before it, by a hash of each.
///
/// Invariant: the pairs keep their order. So anything that depends on the order of unchanged items is unchanged too.
#[derive(Default)]
pub struct Matcher {
    keys: Vec<u64>,
    old_keys: Vec<u64>,
    /// The old number of each new item, and the new number of each old one, or `NONE`.
    sources: Vec<u32>,
    targets: Vec<u32>,
    /// The keys and numbers of the new items that were unpaired when the two lists fell out of step, by key.
    directory: Vec<(u64, u32)>,
    sorter: Sorter,
}

impl Matcher {
    /// Makes every item of the next list new.
    pub fn forget(&mut self) {
        self.keys.clear();
    }

    /// Starts the next list, and returns its keys to be filled in. Call `pair` afterwards.
    pub fn begin(&mut self) -> &mut Vec<u64> {
        refill(&mut self.old_keys, self.keys.drain(..));
        &mut self.keys
    }

    /// Pairs each old item with the next new one that has its key.
    pub fn pair(&mut self) {
        let Self { keys, old_keys, sources, targets, directory, sorter } = self;
        refill(sources, keys.iter().map(|_| NONE));
        refill(targets, old_keys.iter().map(|_| NONE));
        directory.clear();
        let mut new = 0;
        for (old, &key) in old_keys.iter().enumerate() {
            let Some(&own) = keys.get(new) else { break };
            if own != key {
                let is_edited_in_place = old_keys.get(old + 1) == keys.get(new + 1);
                if is_edited_in_place {
                    new += 1;
                    continue;
                }
                if directory.is_empty() {
                    directory.extend(keys[new..].iter().copied().zip(new as u32..));
                    sorter.sort(directory, |&(key, _)| key);
                }
                match directory.get(directory.partition_point(|&entry| entry < (key, new as u32))) {
                    Some(&(found, number)) if found == key => new = number as usize,
                    _ => continue,
                }
            }
            sources[new] = old as u32;
            targets[old] = new as u32;
            new += 1;
        }
    }

    /// The number that an item had, unless it is new or has changed.
    pub fn source(&self, new: usize) -> Option<usize> {
        Some(self.sources[new]).filter(|&old| old != NONE).map(|old| old as usize)
    }

    /// The number that an old item has now, unless it has gone or changed.
    pub fn target(&self, old: usize) -> Option<usize> {
        self.targets.get(old).filter(|&&new| new != NONE).map(|&new| new as usize)
    }

    /// The numbers of the items that are new or have changed.
    pub fn arrivals(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.sources.len()).filter(|&new| self.sources[new] == NONE)
    }

    /// The old numbers of the items that have gone or changed.
    pub fn departures(&self) -> impl Iterator<Item = usize> {
        (0..self.targets.len()).filter(|&old| self.targets[old] == NONE)
    }
}

/// A list of results for each item, and those of last time.
pub struct Results<T> {
    /// Those that are being made, or have been.
    pub new: Lists<T>,
    /// Those before them.
    pub old: Lists<T>,
}

impl<T> Default for Results<T> {
    fn default() -> Self {
        Self { new: Lists::default(), old: Lists::default() }
    }
}

impl<T: Copy> Results<T> {
    /// Makes the new lists the old ones.
    pub fn begin(&mut self) {
        std::mem::swap(&mut self.new, &mut self.old);
        self.new.clear();
    }

    /// Adds the items of an old list to the list that is being made, and returns the copies.
    pub fn reuse(&mut self, old: usize) -> &mut [T] {
        let start = self.new.items.len();
        self.new.items.extend_from_slice(&self.old[old]);
        &mut self.new.items[start..]
    }
}
