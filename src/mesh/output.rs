//! The caller's array for results other than vertices and indices.
#![allow(unsafe_code)]

use crate::ensure;
use crate::error::Result;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

/// An array that can be written but never read, so its memory need not be initialised.
///
/// Rust callers pass `&mut` of a slice, an array or a `Vec`, which convert to this.
pub struct Output<'a, T> {
    data: *mut T,
    len: usize,
    memory: PhantomData<&'a mut [T]>,
}

impl<T: Copy> Output<'_, T> {
    /// # Safety
    /// Unless `len` is zero, `data` is aligned and valid for writing `len` elements for the lifetime of the result.
    pub unsafe fn from_raw_parts(data: *mut T, len: usize) -> Self {
        Self { data, len, memory: PhantomData }
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the caller wants no results.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Requires a place for each of `count` results.
    pub fn require(&self, name: &str, count: usize) -> Result {
        ensure!(self.len >= count, InvalidArgument, "{name} has {} of {count} entries", self.len);
        Ok(())
    }

    /// All the elements, for a loop that the check in `put` would keep from being vector code. Only write to them.
    #[inline(always)]
    pub(super) fn slots(&mut self) -> &mut [MaybeUninit<T>] {
        if self.len == 0 {
            return &mut [];
        }
        // SAFETY: the array is valid for writing, and `MaybeUninit` assumes nothing of its contents.
        unsafe { std::slice::from_raw_parts_mut(self.data.cast(), self.len) }
    }

    /// Sets one element. A store past the end is dropped.
    #[inline(always)]
    pub fn put(&mut self, at: usize, value: T) {
        if at < self.len {
            // SAFETY: the element is within the array.
            unsafe { self.data.add(at).write(value) }
        }
    }
}

impl<'a, T, const N: usize> Output<'a, [T; N]> {
    /// The same memory, as the elements of its arrays one after another.
    pub fn flatten(self) -> Output<'a, T> {
        Output { data: self.data.cast(), len: self.len * N, memory: PhantomData }
    }
}

impl<T> Default for Output<'_, T> {
    fn default() -> Self {
        Self { data: std::ptr::null_mut(), len: 0, memory: PhantomData }
    }
}

impl<'a, T> From<&'a mut [T]> for Output<'a, T> {
    fn from(slice: &'a mut [T]) -> Self {
        Self { len: slice.len(), data: slice.as_mut_ptr(), memory: PhantomData }
    }
}

impl<'a, T, const N: usize> From<&'a mut [T; N]> for Output<'a, T> {
    fn from(array: &'a mut [T; N]) -> Self {
        array.as_mut_slice().into()
    }
}

impl<'a, T> From<&'a mut Vec<T>> for Output<'a, T> {
    fn from(vector: &'a mut Vec<T>) -> Self {
        vector.as_mut_slice().into()
    }
}
