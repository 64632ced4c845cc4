//! Stores into one vertex attribute. A store past the capacity is dropped, so a kernel cannot overrun a buffer.
#![allow(unsafe_code)]

use super::MwStream;
use crate::simd::{CACHE_LINE, CHUNK, LANES, Simd, VecNx8, prefetch, prefetch_ahead};
use bytemuck::Pod;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;

/// A stream of more bytes than this, with its mesh's others, does not stay in a core's own caches.
const MOST_CACHED_BYTES: usize = 1 << 20;

/// The values of one attribute for eight vertices.
pub trait Block<T> {
    /// The values one after another, as a vertex buffer holds them.
    fn elements(self) -> [T; LANES];
}

impl<T: Copy> Block<T> for &[T; LANES] {
    #[inline(always)]
    fn elements(self) -> [T; LANES] {
        *self
    }
}

macro_rules! block_of_vectors {
    ($($components:literal),*) => {$(
        impl<S: Simd> Block<[f32; $components]> for VecNx8<S, $components> {
            #[inline(always)]
            fn elements(self) -> [[f32; $components]; LANES] {
                self.interleaved()
            }
        }
    )*};
}
block_of_vectors!(2, 3, 4);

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

    /// Asks for the memory that a long pass will store to soon after the block at `at`.
    #[inline(always)]
    pub fn prefetch_ahead(self, at: usize) {
        prefetch_ahead(self.data.wrapping_add(at.wrapping_mul(self.stride)).cast::<[T; LANES]>());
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
    ///
    /// Each layout gets the elements afresh. Were they shared, the compiler would take a packed stream's block apart
    /// for the sake of a strided one.
    #[inline(always)]
    pub fn put_block(self, at: usize, block: impl Block<T>, count: usize) {
        if at < self.block_limit {
            // SAFETY: the stream is packed, and the whole block is within the capacity.
            unsafe { self.data.add(at * size_of::<T>()).cast::<[T; LANES]>().write_unaligned(block.elements()) }
        } else if at < self.capacity.saturating_sub(LANES - 1) {
            // A call would spill the kernel's registers, and stall on loading elements from the spilled block.
            rarely();
            // Hiding the address keeps the kernel's loop from stepping one for each lane, even when it is packed.
            let first = std::hint::black_box(self.data.wrapping_add(at * self.stride));
            // SAFETY: the whole block is within the capacity.
            unsafe { store_block(first, self.stride, &block.elements()) }
        } else if self.is_wanted() {
            self.scatter(at, &block.elements()[..count.min(LANES)]);
        }
    }

    /// Sets `count` vertices, at most a chunk, from each start that is given. `blocks` makes the numbered block of
    /// every row. The layout is settled before the loop, which then holds nothing but the kernel and its stores.
    ///
    /// A processor cannot foresee many short rows, so the vertices that are `ahead` of these are fetched meanwhile.
    #[inline(always)]
    pub fn put_rows<const N: usize>(
        self,
        starts: [Option<usize>; N],
        count: usize,
        ahead: usize,
        mut blocks: impl FnMut(usize) -> [[T; LANES]; N],
    ) {
        let count = count.min(CHUNK * LANES);
        let mut last_start = 0;
        for start in starts {
            last_start = last_start.max(start.unwrap_or(0));
        }
        let is_direct = self.stride == size_of::<T>() && last_start.saturating_add(count) <= self.capacity;
        // Whole blocks go straight to a packed stream. The rest wait here.
        let mut staged = [const { MaybeUninit::<[[T; LANES]; CHUNK]>::uninit() }; N];
        let is_large = self.capacity > MOST_CACHED_BYTES / size_of::<T>();
        let direct = if is_direct { count / LANES } else { 0 };
        for (is_staged, numbers) in [(false, 0..direct), (true, direct..count.div_ceil(LANES))] {
            let mut rows = [std::ptr::null_mut::<[T; LANES]>(); N];
            for ((row, start), staged) in rows.iter_mut().zip(starts).zip(&mut staged) {
                if let Some(start) = start {
                    let place = self.data.cast::<T>().wrapping_add(start).cast();
                    *row = if is_staged { staged.as_mut_ptr().cast() } else { place };
                }
            }
            for number in numbers {
                let blocks = blocks(number);
                for at in 0..N {
                    if !rows[at].is_null() {
                        if is_large && !is_staged {
                            let later = rows[at].wrapping_add(number).cast::<T>().wrapping_add(ahead).cast::<i8>();
                            for line in 0..size_of::<[T; LANES]>().div_ceil(CACHE_LINE) {
                                prefetch(later.wrapping_add(line * CACHE_LINE));
                            }
                        }
                        // SAFETY: the block is within a chunk, or within a row that fits the packed stream.
                        unsafe { rows[at].add(number).write_unaligned(blocks[at]) }
                    }
                }
            }
        }
        let done = direct * LANES;
        if done < count {
            for (start, staged) in starts.into_iter().zip(&staged) {
                if let Some(start) = start {
                    // SAFETY: the loop has written these elements.
                    let rest =
                        unsafe { std::slice::from_raw_parts(staged.as_ptr().cast::<T>().add(done), count - done) };
                    self.scatter(start + done, rest);
                }
            }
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
        let end = vertices.end.min(self.capacity);
        let mut at = vertices.start;
        while at < end.min(self.block_limit) {
            // SAFETY: the stream is packed, and the whole block is within the capacity.
            unsafe { self.data.add(at * size_of::<T>()).cast::<[T; LANES]>().write_unaligned([value; LANES]) }
            at += LANES;
        }
        if at < end {
            rarely();
            // SAFETY: the elements are within the capacity.
            unsafe { fill_strided(self.data.add(at * self.stride), self.stride, value, end - at) }
        }
    }

    #[inline(always)]
    fn scatter(self, at: usize, values: &[T]) {
        if let Some(left) = self.capacity.checked_sub(at).filter(|&left| left > 0) {
            rarely();
            // SAFETY: the values are cut to the capacity that is left.
            unsafe { store_strided(self.data.add(at * self.stride), self.stride, &values[..values.len().min(left)]) }
        }
    }
}

impl<'a, T: Pod> Stream<'a, T> {
    /// Starts to set `count` consecutive vertices. The layout is settled here, so a loop that fills several runs holds
    /// no call. `spare` must have room for them and one block more.
    #[inline(always)]
    pub fn run(self, at: usize, count: usize, spare: &'a mut [MaybeUninit<T>]) -> Run<'a, T> {
        assert!(spare.len() >= LANES && count <= spare.len() - LANES, "the run fits its spare memory");
        let is_direct = at.saturating_add(count) < self.block_limit;
        let start = if is_direct { self.data.cast::<T>().wrapping_add(at) } else { spare.as_mut_ptr().cast() };
        Run { stream: self, at, is_direct, start, next: start, end: start.wrapping_add(count) }
    }
}

/// Consecutive vertices that are being set: straight in a packed stream, and otherwise in spare memory.
///
/// Invariant: all from `start` to `next` has been written, and a whole block can be written at any place up to `end`.
pub struct Run<'a, T> {
    stream: Stream<'a, T>,
    at: usize,
    is_direct: bool,
    start: *mut T,
    next: *mut T,
    end: *mut T,
}

impl<T: Pod> Run<'_, T> {
    /// Sets the next `count` vertices, at most a block. A block that starts past the run's end is dropped.
    #[inline(always)]
    pub fn push_block(&mut self, block: [T; LANES], count: usize) {
        if self.next < self.end {
            // SAFETY: by the invariant, the block fits.
            unsafe { self.next.cast::<[T; LANES]>().write_unaligned(block) }
            self.next = self.next.wrapping_add(count.min(LANES));
        }
    }

    /// Sets the next vertex, unless the run is full.
    #[inline(always)]
    pub fn push(&mut self, value: T) {
        if self.next < self.end {
            // SAFETY: by the invariant, the element fits.
            unsafe { self.next.write_unaligned(value) }
            self.next = self.next.wrapping_add(1);
        }
    }

    /// Moves what waits in the spare memory to the stream.
    #[inline(always)]
    pub fn finish(self) {
        if !self.is_direct {
            let count = (self.next.addr() - self.start.addr()) / size_of::<T>();
            // SAFETY: the spare memory is aligned, and by the invariant these elements have been written.
            self.stream.scatter(self.at, unsafe { std::slice::from_raw_parts(self.start, count) });
        }
    }
}

/// Marks a branch as rare, so that a kernel keeps its registers for packed streams. Marking `store_strided` itself
/// would have it compiled to be small, and slow.
#[cold]
#[inline(always)]
fn rarely() {}

/// Passing the stream itself would make every kernel keep it in memory, and stall on copying it.
///
/// # Safety
/// Each place from `first` on, `stride` bytes apart, is valid for writing one of the values.
#[inline(never)]
unsafe fn store_strided<T: Copy>(first: *mut u8, stride: usize, values: &[T]) {
    let (blocks, rest) = values.as_chunks::<LANES>();
    let mut place = first;
    for block in blocks {
        // SAFETY: the caller vouches for the places.
        unsafe { store_block(place, stride, block) }
        place = place.wrapping_add(LANES * stride);
    }
    for (at, &value) in rest.iter().enumerate() {
        // SAFETY: as above.
        unsafe { place.add(at * stride).cast::<T>().write_unaligned(value) }
    }
}

/// # Safety
/// As for [`store_strided`].
#[inline(always)]
unsafe fn store_block<T: Copy>(first: *mut u8, stride: usize, block: &[T; LANES]) {
    // A loop is not unrolled in every build, and would then keep the block in memory.
    macro_rules! store {
        ($($lane:literal)*) => {$(
            // SAFETY: the caller vouches for the place.
            unsafe { first.add($lane * stride).cast::<T>().write_unaligned(block[$lane]) }
        )*};
    }
    store!(0 1 2 3 4 5 6 7);
}

/// # Safety
/// Each of `count` places from `first` on, `stride` bytes apart, is valid for writing the value.
#[inline(never)]
unsafe fn fill_strided<T: Copy>(first: *mut u8, stride: usize, value: T, count: usize) {
    for at in 0..count {
        // SAFETY: the caller vouches for the place.
        unsafe { first.add(at * stride).cast::<T>().write_unaligned(value) }
    }
}
