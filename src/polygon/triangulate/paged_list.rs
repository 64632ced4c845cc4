//! A list of distinct numbers that can be bisected, and changed anywhere without moving the rest.
//!
//! It is a B-tree of two levels. Pages are split when they are full, and dropped when they are empty.
//!
//! ```text
//! order      2           0          1
//! pages   [0 7 3 . ]  [9 4 . . ]  [1 8 5 2]
//! ```
//!
//! Invariant: the list starts with zero, and no page in `order` is empty.

/// The numbers that a page can hold.
const PAGE: usize = 128;

#[derive(Clone, Copy)]
struct Page {
    numbers: [u32; PAGE],
    count: usize,
}

impl Page {
    fn place_of(&self, number: u32) -> usize {
        self.numbers[..self.count].iter().position(|&other| other == number).expect("the number is on its page")
    }
}

#[derive(Default)]
pub struct PagedList {
    pages: Vec<Page>,
    free_pages: Vec<u32>,
    /// The pages in use, from first to last.
    order: Vec<u32>,
    /// The page that holds each number.
    page_of: Vec<u32>,
}

impl PagedList {
    /// Leaves only the zero.
    pub fn clear(&mut self) {
        self.pages.resize_with(1, || Page { numbers: [0; PAGE], count: 1 });
        self.pages[0].count = 1;
        self.free_pages.clear();
        for list in [&mut self.order, &mut self.page_of] {
            list.clear();
            list.push(0);
        }
    }

    /// The last number that passes a test, which those before it must pass too. Zero passes without being tested.
    #[inline(always)]
    pub fn last_where(&self, passes: impl Fn(u32) -> bool) -> u32 {
        let page = last_passing(
            &self.order,
            #[inline(always)]
            |page| passes(self.pages[page as usize].numbers[0]),
        );
        let page = &self.pages[page as usize];
        last_passing(&page.numbers[..page.count], passes)
    }

    /// Adds a number after another. The memory that it takes grows with the largest number.
    pub fn insert_after(&mut self, previous: u32, number: u32) {
        if self.pages[self.page_of[previous as usize] as usize].count == PAGE {
            self.split(self.page_of[previous as usize]);
        }
        let home = self.page_of[previous as usize];
        self.page_of.resize(self.page_of.len().max(number as usize + 1), 0);
        self.page_of[number as usize] = home;
        let page = &mut self.pages[home as usize];
        let place = page.place_of(previous) + 1;
        page.numbers.copy_within(place..page.count, place + 1);
        page.numbers[place] = number;
        page.count += 1;
    }

    /// Removes a number other than zero.
    pub fn remove(&mut self, number: u32) {
        let home = self.page_of[number as usize];
        let page = &mut self.pages[home as usize];
        let place = page.place_of(number);
        page.numbers.copy_within(place + 1..page.count, place);
        page.count -= 1;
        if page.count == 0 {
            self.order.remove(self.place_in_order(home));
            self.free_pages.push(home);
        }
    }

    /// Moves the second half of a full page to a new one.
    fn split(&mut self, full: u32) {
        self.pages[full as usize].count = PAGE / 2;
        let mut half = self.pages[full as usize];
        half.numbers.copy_within(PAGE / 2.., 0);
        let new = self.free_pages.pop().unwrap_or_else(|| {
            self.pages.push(half);
            self.pages.len() as u32 - 1
        });
        self.pages[new as usize] = half;
        for &number in &half.numbers[..half.count] {
            self.page_of[number as usize] = new;
        }
        self.order.insert(self.place_in_order(full) + 1, new);
    }

    fn place_in_order(&self, page: u32) -> usize {
        self.order.iter().position(|&other| other == page).expect("a page in use is in the order")
    }
}

/// Bisects with no unpredictable branch. Unlike `partition_point`, it is always inlined and never tests the first.
#[inline(always)]
fn last_passing(numbers: &[u32], passes: impl Fn(u32) -> bool) -> u32 {
    let mut found = numbers[0];
    let mut place = 0;
    let mut candidates = numbers.len();
    while candidates > 1 {
        let middle = place + candidates / 2;
        let number = numbers[middle];
        (place, found) = std::hint::select_unpredictable(passes(number), (middle, number), (place, found));
        candidates -= candidates / 2;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_order_of_a_plain_list_as_pages_come_and_go() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut list = PagedList::default();
        list.clear();
        let mut plain = vec![0];
        for number in 1..6000 {
            let place = rng.usize(..plain.len());
            let is_shrinking = number / 1000 % 2 == 1;
            if is_shrinking && place > 0 {
                list.remove(plain.remove(place));
            } else {
                list.insert_after(plain[place], number);
                plain.insert(place + 1, number);
            }
            let sought = rng.usize(..plain.len());
            assert_eq!(list.last_where(|number| plain[..=sought].contains(&number)), plain[sought]);
        }
    }
}
