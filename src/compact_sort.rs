//! A stable sort whose machine code every type shares.
//!
//! Each use of the standard sorts adds 5 to 15 KB to the plugin. This one is for work that is done once, such as
//! reading a file: it allocates, and calls its comparison through a pointer.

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
