//! Stores into one vertex attribute. A store past the capacity is dropped, so a kernel cannot overrun a buffer.
#![allow(unsafe_code)]

use super::MwStream;
use super::simd::LANES;
use bytemuck::Pod;
use std::marker::PhantomData;
use std::ops::Range;

/// One attribute of the caller's vertices, by vertex number.
#[derive(Clone, Copy)]
pub struct Stream<'a, T> {
    data: *mut u8,
    stride: usize,
    /// Zero for a stream that the caller skips.
    capacity: usize,
    /// A whole block can be stored at any vertex before this one. Zero unless the stream is packed.
    block_limit: usize,
    memory: PhantomData<&'a std::cell::Cell<T>>,
}

impl<T: Pod> Stream<'_, T> {
    /// # Safety
    /// `stream` is null, or valid for writing `capacity` elements for the lifetime of the result.
    #[inline(always)]
    pub unsafe fn new(stream: MwStream, capacity: u32) -> Self {
        let capacity = if stream.data.is_null() { 0 } else { capacity as usize };
        let stride = stream.stride as usize;
        let block_limit = if stride == size_of::<T>() { capacity.saturating_sub(LANES - 1) } else { 0 };
        Self { data: stream.data, stride, capacity, block_limit, memory: PhantomData }
    }

    /// Whether the caller wants this attribute. Kernels skip the arithmetic for the others.
    #[inline(always)]
    pub fn is_wanted(self) -> bool {
        self.capacity > 0
    }

    /// The same stream, leaving alone every vertex from `end` on.
    #[inline(always)]
    pub fn before(self, end: usize) -> Self {
        Self {
            capacity: self.capacity.min(end),
            block_limit: self.block_limit.min(end.saturating_sub(LANES - 1)),
            ..self
        }
    }

    /// Sets one vertex.
    #[inline(always)]
    pub fn put(self, at: usize, value: T) {
        if at < self.capacity {
            // SAFETY: the element is within the capacity.
            unsafe { self.data.add(at * self.stride).cast::<T>().write_unaligned(value) }
        }
    }

    /// Sets `count` vertices, at most a block. The rest of the block may be overwritten too, so write in rising order.
    #[inline(always)]
    pub fn put_block(self, at: usize, block: [T; LANES], count: usize) {
        if at < self.block_limit {
            // SAFETY: the stream is packed, and the whole block is within the capacity.
            unsafe { self.data.add(at * size_of::<T>()).cast::<[T; LANES]>().write_unaligned(block) }
        } else if self.is_wanted() {
            // The copy keeps the packed path from spilling the block to the stack.
            let spilled = block;
            self.scatter(at, &spilled[..count.min(LANES)]);
        }
    }

    /// Sets a block, and if there is a `twin` row that many vertices on, the same block of that. Nothing spills into
    /// the twin's row, whose start may have been written already.
    #[inline(always)]
    pub fn put_twins(self, at: usize, twin: Option<usize>, block: [T; LANES], count: usize) {
        match twin {
            Some(_) if count < LANES => self.before(at + count).put_block(at, block, count),
            _ => self.put_block(at, block, count),
        }
        if let Some(twin) = twin {
            self.put_block(at + twin, block, count);
        }
    }

    /// Sets consecutive vertices.
    #[inline(always)]
    pub fn put_slice(self, at: usize, values: &[T]) {
        if self.stride == size_of::<T>() && at.saturating_add(values.len()) <= self.capacity && self.is_wanted() {
            // SAFETY: the stream is packed, and all the elements are within the capacity.
            unsafe { self.data.add(at * size_of::<T>()).copy_from(values.as_ptr().cast(), size_of_val(values)) }
        } else {
            self.scatter(at, values);
        }
    }

    /// Sets consecutive vertices, drawing on `values` only if the attribute is wanted.
    #[inline(always)]
    pub fn put_all(self, at: usize, values: impl IntoIterator<Item = T>) {
        for (at, value) in (at..self.capacity).zip(values) {
            self.put(at, value);
        }
    }

    /// Gives a run of vertices one value. As with a block, a few later vertices may be overwritten.
    #[inline(always)]
    pub fn fill(self, vertices: Range<usize>, value: T) {
        let (mut at, end) = (vertices.start, vertices.end.min(self.capacity));
        while at < end {
            self.put_block(at, [value; LANES], end - at);
            at += LANES;
        }
    }

    #[inline(always)]
    fn scatter(self, at: usize, values: &[T]) {
        // Passing the stream itself would make every kernel keep it in memory, and stall on copying it.
        #[inline(never)]
        #[cold]
        unsafe fn store<T: Copy>(first: *mut u8, stride: usize, values: &[T]) {
            for (at, &value) in values.iter().enumerate() {
                // SAFETY: the caller has checked that every element is within the capacity.
                unsafe { first.add(at * stride).cast::<T>().write_unaligned(value) }
            }
        }
        if let Some(room) = self.capacity.checked_sub(at).filter(|&room| room > 0) {
            // SAFETY: the values are cut to the room that is left.
            unsafe { store(self.data.add(at * self.stride), self.stride, &values[..values.len().min(room)]) }
        }
    }
}
