//! Sorts that share their machine code.
//!
//! Each use of the standard sorts with a comparison of its own adds 5 to 15 KB to the plugin. These call the comparison
//! through a pointer, so they suit any list but a long one in a hot loop. The stable ones allocate.

use std::cmp::Ordering;

/// Sorts as `slice::sort_by` does.
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_numbers(items.len(), &|a, b| compare(&items[a], &items[b]));

    // Follow each cycle of the permutation. A place that is settled becomes its own source.
    for first in 0..items.len() {
        let mut place = first;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == first || source == place {
                break;
            }
            items.swap(place, source);
            place = source;
        }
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
    fn both_agree_with_the_standard_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..100 {
            let mut items: Vec<(u8, usize)> = (0..count).map(|at| (rng.u8(..10), at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            let mut in_place = items.clone();
            super::unstable_by(&mut in_place, Ord::cmp);
            assert_eq!(in_place, expected);
            super::by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
