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
    if items.len() > 1 {
        sort_in_place(items, &compare);
    }
}

/// Sorts as `slice::sort_unstable_by_key` does.
pub fn unstable_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    unstable_by(items, |a, b| key(a).cmp(&key(b)));
}

/// The compiler merges the copies of this for types of one size.
#[inline(never)]
fn sort_in_place<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    items.sort_unstable_by(compare);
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
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..100 {
            let mut items: Vec<(u8, usize)> = (0..count).map(|at| (rng.u8(..10), at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
