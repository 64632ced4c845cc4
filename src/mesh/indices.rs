//! Stores into the index buffer, in either width. The buffer may be uninitialised, so it is never read.
#![allow(unsafe_code)]
#![allow(clippy::needless_range_loop, reason = "`zip` is not always inlined into a kernel, and is then not vectorised")]

use super::history::mix;
use super::writer::Writer;
use crate::simd::prefetch_ahead;
use std::mem::MaybeUninit;

/// The repeats of a pattern that are stored at once. Sixteen 16-bit indices fill a vector.
const TILE: usize = 16;

/// A type of index.
trait Index: Copy {
    /// Wraps where the index does not fit. The writer then refuses the whole build.
    fn new(index: u32) -> Self;
    fn plus(self, other: Self) -> Self;
}

macro_rules! index {
    ($($type:ty),*) => {$(
        impl Index for $type {
            #[inline(always)]
            fn new(index: u32) -> Self {
                index as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}
index!(u16, u32);

/// The part of the index buffer that new indices go to.
enum Slots<'a> {
    Short(&'a mut [MaybeUninit<u16>]),
    Long(&'a mut [MaybeUninit<u32>]),
    /// The caller skips the indices, or they do not fit.
    Nowhere,
}

impl Writer<'_> {
    /// Appends indices that count from the vertex `base`.
    #[inline(always)]
    pub fn add_indices(&mut self, base: usize, indices: &[u32]) {
        match self.claim_indices(indices.len()) {
            Slots::Short(slots) => store_with_base(slots, indices, base as u32),
            Slots::Long(slots) => store_with_base(slots, indices, base as u32),
            Slots::Nowhere => {}
        }
    }

    /// Appends indices that depend on the input, such as a triangulation's, as a piece keyed by their own hash.
    #[inline(always)]
    pub fn add_keyed_indices(&mut self, base: usize, indices: &[u32]) {
        if self.needs_indices(mix(hash(indices), base as u64), indices.len()) {
            self.add_indices(base, indices);
        }
    }

    /// A number that stands for some indices, to mix into a topology key.
    pub fn hash(indices: &[u32]) -> u64 {
        hash(indices)
    }

    /// Appends a pattern `repeats` times. Each of its indices grows by its own step from one repeat to the next.
    #[inline(always)]
    pub fn repeat_indices<const N: usize>(&mut self, first: [usize; N], steps: [usize; N], repeats: usize) {
        match self.claim_indices(N.saturating_mul(repeats)) {
            Slots::Short(slots) => store_pattern(slots, first, steps),
            Slots::Long(slots) => store_pattern(slots, first, steps),
            Slots::Nowhere => {}
        }
    }

    /// Appends the quads between two rows of consecutive vertices, starting one at every `step`th. Seen from the
    /// front, going along the rows, `left` is on the left.
    ///
    /// ```text
    /// left + 1  +---+  right + 1
    ///           | \ |
    ///     left  +---+  right
    /// ```
    #[inline(always)]
    pub fn add_quads(&mut self, left: usize, right: usize, step: usize, quads: usize) {
        self.repeat_indices([right, left, left + 1, right, left + 1, right + 1], [step; 6], quads);
    }

    /// Appends the segments of polylines, each given as its first vertex and its number of points. `segments` is their
    /// total.
    #[inline(always)]
    pub fn add_segments(&mut self, polylines: &[[usize; 2]], segments: usize) {
        match self.claim_indices(segments.saturating_mul(2)) {
            Slots::Short(slots) => store_segments(slots, polylines),
            Slots::Long(slots) => store_segments(slots, polylines),
            Slots::Nowhere => {}
        }
    }

    /// Counts more indices, whether or not they fit.
    #[inline(always)]
    fn claim_indices(&mut self, count: usize) -> Slots<'_> {
        let first = self.index_count;
        self.index_count = first.saturating_add(count);
        let buffer = self.mesh.indices;
        if buffer.is_null() || self.index_count > self.mesh.index_capacity as usize {
            Slots::Nowhere
        } else if self.mesh.index_size == 2 {
            // SAFETY: the layout check found the buffer aligned, and the slice is within the capacity.
            Slots::Short(unsafe { std::slice::from_raw_parts_mut(buffer.cast::<MaybeUninit<u16>>().add(first), count) })
        } else {
            // SAFETY: as above.
            Slots::Long(unsafe { std::slice::from_raw_parts_mut(buffer.cast::<MaybeUninit<u32>>().add(first), count) })
        }
    }
}

/// A sum of products, after NH (Black, Halevi, Krawczyk, Krovetz and Rogaway, 1999). Each four indices make two
/// factors, scrambled by keys that depend on their place, so no multiplication waits for another.
#[inline(always)]
fn hash(indices: &[u32]) -> u64 {
    /// Odd numbers with no pattern in their bits, by which the keys grow.
    const KEY_STEPS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03];
    let Some(last) = indices.last_chunk::<4>() else {
        return indices.iter().map(|&index| index.into()).fold(0, mix);
    };
    let mut keys = [0_u64; 2];
    let mut sum = 0_u64;
    let mut add = |four: &[u32; 4]| {
        keys = [keys[0].wrapping_add(KEY_STEPS[0]), keys[1].wrapping_add(KEY_STEPS[1])];
        let factor = |half: usize| (u64::from(four[2 * half + 1]) << 32 | u64::from(four[2 * half])) ^ keys[half];
        let product = u128::from(factor(0)) * u128::from(factor(1));
        // The rotation keeps the loop scalar: vectors have no wide multiplication.
        sum = sum.rotate_left(1).wrapping_add(product as u64 ^ (product >> 64) as u64);
    };
    // The last four overlap those before them, which spares a loop over the remainder.
    indices[..indices.len() - 1].as_chunks::<4>().0.iter().for_each(&mut add);
    add(last);
    sum
}

#[inline(always)]
fn store_pattern<I: Index, const N: usize>(slots: &mut [MaybeUninit<I>], first: [usize; N], steps: [usize; N]) {
    let repeats = slots.as_chunks_mut::<N>().0;
    let steps = steps.map(|step| I::new(step as u32));
    let mut pattern = first.map(|index| I::new(index as u32));
    if repeats.len() <= TILE {
        for repeat in repeats {
            store(repeat, &pattern);
            advance(&mut pattern, &steps);
        }
    } else {
        store_long_pattern(repeats, pattern, steps);
    }
}

/// A call costs little beside a long run, and a copy in every kernel would add much to the plugin.
#[inline(never)]
fn store_long_pattern<I: Index, const N: usize>(repeats: &mut [[MaybeUninit<I>; N]], pattern: [I; N], steps: [I; N]) {
    crate::dispatch!(_simd => store_tiles(repeats, pattern, steps))
}

/// Stores a tile at a time, which takes a few vector additions for each.
#[inline(always)]
fn store_tiles<I: Index, const N: usize>(repeats: &mut [[MaybeUninit<I>; N]], mut pattern: [I; N], steps: [I; N]) {
    let mut tile = [pattern; TILE];
    for repeat in &mut tile {
        *repeat = pattern;
        advance(&mut pattern, &steps);
    }
    let mut tile_steps = steps;
    for _ in 0..TILE.ilog2() {
        tile_steps = tile_steps.map(|step| step.plus(step));
    }
    let tile_steps = [tile_steps; TILE];
    let (whole_tiles, rest) = repeats.as_chunks_mut::<TILE>();
    for slots in whole_tiles {
        prefetch_ahead(slots);
        // Storing the whole tile at once would be a call of `memcpy`, which stalls on the sums that were just stored.
        let (slots, tile, steps) = (slots.as_flattened_mut(), tile.as_flattened_mut(), tile_steps.as_flattened());
        for at in 0..N * TILE {
            slots[at].write(tile[at]);
            tile[at] = tile[at].plus(steps[at]);
        }
    }
    store(rest.as_flattened_mut(), tile.as_flattened());
}

/// Stores whole blocks, whose ends the next polyline overwrites. A short one then takes no branch on its length.
#[inline(always)]
fn store_segments<I: Index>(slots: &mut [MaybeUninit<I>], polylines: &[[usize; 2]]) {
    const BLOCK: usize = 4 * TILE;
    let mut start = 0;
    for &[first, points] in polylines {
        let end = start + 2 * (points - 1);
        let mut vertex = first as u32;
        while start < end {
            let Some(block) = slots[start..].first_chunk_mut::<BLOCK>() else {
                store_pattern(&mut slots[start..end], [vertex as usize, vertex as usize + 1], [1; 2]);
                break;
            };
            prefetch_ahead(block);
            for at in 0..BLOCK {
                block[at].write(I::new(vertex).plus(I::new(at.div_ceil(2) as u32)));
            }
            start += BLOCK;
            vertex += BLOCK as u32 / 2;
        }
        start = end;
    }
}

#[inline(always)]
fn advance<I: Index>(indices: &mut [I], steps: &[I]) {
    for at in 0..indices.len() {
        indices[at] = indices[at].plus(steps[at]);
    }
}

/// Fills the slots from the start of `indices`.
#[inline(always)]
fn store<I: Index>(slots: &mut [MaybeUninit<I>], indices: &[I]) {
    slots.write_copy_of_slice(&indices[..slots.len()]);
}

#[inline(always)]
fn store_with_base<I: Index>(slots: &mut [MaybeUninit<I>], indices: &[u32], base: u32) {
    let count = slots.len();
    if count < TILE {
        for at in 0..count {
            slots[at].write(I::new(indices[at].wrapping_add(base)));
        }
        return;
    }
    let mut start = 0;
    while start < count - TILE {
        store_block(slots, indices, start, base);
        start += TILE;
    }
    // A last block that overlaps the one before is quicker than a tail of single indices.
    store_block(slots, indices, count - TILE, base);
}

#[inline(always)]
fn store_block<I: Index>(slots: &mut [MaybeUninit<I>], indices: &[u32], start: usize, base: u32) {
    let block = &indices[start..start + TILE];
    let mut converted = [I::new(0); TILE];
    for at in 0..TILE {
        converted[at] = I::new(block[at].wrapping_add(base));
    }
    store(&mut slots[start..start + TILE], &converted);
}
