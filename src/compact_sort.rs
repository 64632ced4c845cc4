//! Sorts that share their machine code.
//!
//! Each use of the standard sorts with a comparison of its own adds 5 to 15 KB to the plugin. These call the comparison
//! through a pointer, so they suit any list but a long one in a hot loop. The stable ones allocate.

use std::cmp::Ordering;

/// Sorts as `slice::sort_by` does.
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_numbers(items.len(), &|a, b| compare(&items[a], &items[b]));

    permute(items, |place| std::mem::replace(&mut sources[place], place));
}

/// Moves each item to its place, cycle by cycle. `take_source` gives the old place of the item that belongs in a place,
/// and from then on that place itself.
fn permute<T>(items: &mut [T], mut take_source: impl FnMut(usize) -> usize) {
    for first in 0..items.len() {
        let mut place = first;
        loop {
            let source = take_source(place);
            if source == first || source == place {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

/// The memory for stable sorts by an integer key, which allocate nothing once warm and suit hot loops too.
#[derive(Default)]
pub struct Sorter {
    /// Each item's key and its old place.
    order: Vec<(u64, u32)>,
    spare: Vec<(u64, u32)>,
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
    /// Up to this many keys are sorted by insertion.
    const MOST_INSERTED: usize = 48;

    /// Sorts by a key. Items with equal keys keep their order.
    pub fn sort<T>(&mut self, items: &mut [T], key: impl Fn(&T) -> u64) {
        self.order.clear();
        self.order.extend(items.iter().map(key).zip(0..));
        if self.sort_keys() {
            permute(items, |place| std::mem::replace(&mut self.order[place].1, place as u32) as usize);
        }
    }

    /// Returns whether any key has moved.
    #[inline(never)]
    fn sort_keys(&mut self) -> bool {
        let Self { order, spare } = self;
        if order.is_sorted_by_key(|&(key, _)| key) {
            return false;
        }
        if order.len() <= Self::MOST_INSERTED {
            for next in 1..order.len() {
                let entry = order[next];
                let mut place = next;
                while place > 0 && order[place - 1].0 > entry.0 {
                    order[place] = order[place - 1];
                    place -= 1;
                }
                order[place] = entry;
            }
            return true;
        }

        // A radix sort, from the least byte to the greatest, of those bytes in which the keys differ.
        let differences = order.iter().fold(0, |bits, &(key, _)| bits | (key ^ order[0].0));
        spare.resize(order.len(), (0, 0));
        for shift in (0..u64::BITS).step_by(8).filter(|shift| (differences >> shift) as u8 != 0) {
            let byte = |key: u64| usize::from((key >> shift) as u8);
            let mut places = [0_u32; 256];
            order.iter().for_each(|&(key, _)| places[byte(key)] += 1);
            let mut total = 0;
            places.iter_mut().for_each(|place| total += std::mem::replace(place, total));
            for &entry in order.iter() {
                spare[places[byte(entry.0)] as usize] = entry;
                places[byte(entry.0)] += 1;
            }
            std::mem::swap(order, spare);
        }
        true
    }
}

/// Sorts as `slice::sort_by_key` does.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// Sorts as `slice::sort_unstable_by` does.
pub fn unstable_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let count = items.len();
    heapsort(&mut Compared { items, compare }, count);
}

/// Sorts as `slice::sort_unstable_by_key` does.
pub fn unstable_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    unstable_by(items, |a, b| key(a).cmp(&key(b)));
}

/// A list as heapsort sees it, whatever its items are.
trait List {
    fn is_less(&self, a: usize, b: usize) -> bool;
    fn swap(&mut self, a: usize, b: usize);
}

struct Compared<'a, T, F> {
    items: &'a mut [T],
    compare: F,
}

impl<T, F: Fn(&T, &T) -> Ordering> List for Compared<'_, T, F> {
    fn is_less(&self, a: usize, b: usize) -> bool {
        (self.compare)(&self.items[a], &self.items[b]).is_lt()
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.items.swap(a, b);
    }
}

/// Heapsort (Williams, 1964). The standard sorts need the items' type, or memory of their own.
#[inline(never)]
fn heapsort(list: &mut dyn List, count: usize) {
    for root in (0..count / 2).rev() {
        sift_down(list, root, count);
    }
    for last in (1..count).rev() {
        list.swap(0, last);
        sift_down(list, 0, last);
    }
}

/// Moves an item down the heap of the first `count` until neither of its children is greater.
fn sift_down(list: &mut dyn List, mut parent: usize, count: usize) {
    while parent < count / 2 {
        let left = 2 * parent + 1;
        let child = if left + 1 < count && list.is_less(left, left + 1) { left + 1 } else { left };
        if !list.is_less(parent, child) {
            return;
        }
        list.swap(parent, child);
        parent = child;
    }
}

#[inline(never)]
fn sorted_numbers(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..count).collect();
    numbers.sort_by(|&a, &b| compare(a, b));
    numbers
}

#[cfg(test)]
mod tests {
    #[test]
    fn all_agree_with_the_standard_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..100 {
            let mut items: Vec<(u8, usize)> = (0..count).map(|at| (rng.u8(..10), at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            let mut in_place = items.clone();
            super::unstable_by(&mut in_place, Ord::cmp);
            assert_eq!(in_place, expected);
            let mut keyed = items.clone();
            super::Sorter::default().sort(&mut keyed, |item| u64::from(item.0) * 0x0100_0000_0123);
            assert_eq!(keyed, expected);
            super::by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
