//! Many short lists in one allocation.

use crate::archive::{Archived, Element};
use std::ops::{Index, Range};

/// Numbered lists, stored end to end.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    /// The items of every list, then those of the list that is being made.
    pub items: Vec<T>,
    /// Where each list starts, and the last one ends.
    offsets: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<T> Lists<T> {
    /// No lists, and room for so many items.
    pub fn with_capacity(items: usize) -> Self {
        Self { items: Vec::with_capacity(items), offsets: vec![0] }
    }

    /// Lists from their items and offsets, which start at zero and never fall.
    pub fn from_parts(items: Vec<T>, offsets: Vec<u32>) -> Self {
        debug_assert!(offsets.first() == Some(&0) && offsets.is_sorted());
        Self { items, offsets }
    }

    /// Forgets every list.
    pub fn clear(&mut self) {
        self.items.clear();
        self.offsets.truncate(1);
    }

    /// Makes a list of the items added since the last one.
    #[inline]
    pub fn end_list(&mut self) {
        self.offsets.push(self.items.len() as u32);
    }

    /// The same, where the items have spare room after them.
    #[inline]
    pub fn end_list_at(&mut self, end: usize) {
        self.offsets.push(end as u32);
    }

    /// Appends some lists of another.
    pub fn copy_lists(&mut self, other: &Self, lists: Range<usize>)
    where
        T: Copy,
    {
        let offsets = &other.offsets[lists.start..=lists.end];
        let start = self.items.len() as u32;
        self.offsets.extend(offsets[1..].iter().map(|offset| offset - offsets[0] + start));
        self.items.extend_from_slice(&other.items[offsets[0] as usize..other.offsets[lists.end] as usize]);
    }

    /// Where the list that is being made starts among the items.
    #[inline]
    pub fn open_start(&self) -> usize {
        self.offsets[self.count()] as usize
    }

    /// The number of lists.
    #[inline]
    pub fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Where one list is among the items.
    #[inline]
    pub fn range(&self, list: usize) -> Range<usize> {
        self.offsets[list] as usize..self.offsets[list + 1] as usize
    }

    /// Where each list starts, and the last one ends.
    pub fn offsets(&self) -> &[u32] {
        &self.offsets
    }

    /// Each list.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.offsets.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }
}

impl<T: Element> Archived for Lists<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.items.put(bytes);
        self.offsets.put(bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self { items: Vec::take(bytes)?, offsets: Vec::take(bytes)? })
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.range(list)]
    }
}
