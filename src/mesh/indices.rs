//! Stores into the index buffer, in either width.
#![allow(unsafe_code)]

use super::Writer;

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

/// Counts `$count` more indices, and runs `$store` on their slice if the buffer has room.
macro_rules! append {
    ($writer:ident, $count:expr, $out:ident => $store:expr) => {{
        let (at, count) = ($writer.index_count, $count);
        $writer.index_count = at.saturating_add(count);
        let mesh = &*$writer.mesh;
        if !mesh.indices.is_null() && $writer.index_count <= mesh.index_capacity as usize {
            if mesh.index_size == 2 {
                // SAFETY: the layout check found the buffer aligned, and the slice is within the capacity.
                let $out = unsafe { std::slice::from_raw_parts_mut(mesh.indices.cast::<u16>().add(at), count) };
                $store
            } else {
                // SAFETY: as above.
                let $out = unsafe { std::slice::from_raw_parts_mut(mesh.indices.cast::<u32>().add(at), count) };
                $store
            }
        }
    }};
}

impl Writer<'_> {
    /// Appends indices that count from the vertex `base`.
    #[inline(always)]
    pub fn add_indices(&mut self, base: usize, indices: &[u32]) {
        append!(self, indices.len(), out => offset(out, indices, base as u32));
    }

    /// Appends a pattern `repeats` times. Each of its indices grows by its own step from one repeat to the next.
    #[inline(always)]
    pub fn repeat_indices<const N: usize>(&mut self, first: [usize; N], steps: [usize; N], repeats: usize) {
        append!(self, N.saturating_mul(repeats), out => repeat(out, first, steps));
    }

    /// Appends the quads between two rows of consecutive vertices, starting one at every `step`th. Seen from the
    /// front, going along the rows, `left` is on the left.
    #[inline(always)]
    pub fn add_quads(&mut self, left: usize, right: usize, step: usize, quads: usize) {
        self.repeat_indices([right, left, left + 1, right, left + 1, right + 1], [step; 6], quads);
    }
}

#[inline(always)]
fn repeat<I: Index, const N: usize>(out: &mut [I], first: [usize; N], steps: [usize; N]) {
    let patterns = out.as_chunks_mut::<N>().0;
    let (mut pattern, steps) = (first.map(|index| I::new(index as u32)), steps.map(|step| I::new(step as u32)));
    let head = patterns.len().min(TILE);
    for out in &mut patterns[..head] {
        *out = pattern;
        for (index, step) in pattern.iter_mut().zip(steps) {
            *index = index.plus(step);
        }
    }
    let (tiles, rest) = patterns.as_chunks_mut::<TILE>();
    let Some((first, tiles)) = tiles.split_first_mut() else { return };
    let (mut tile, mut stride) = (*first, steps);
    for _ in 0..TILE.ilog2() {
        stride = stride.map(|step| step.plus(step));
    }
    let stride = [stride; TILE];
    for out in tiles {
        advance(&mut tile, &stride);
        *out = tile;
    }
    advance(&mut tile, &stride);
    rest.copy_from_slice(&tile[..rest.len()]);
}

#[inline(always)]
fn advance<I: Index, const N: usize>(tile: &mut [[I; N]; TILE], stride: &[[I; N]; TILE]) {
    for (index, step) in tile.as_flattened_mut().iter_mut().zip(stride.as_flattened()) {
        *index = index.plus(*step);
    }
}

#[inline(always)]
fn offset<I: Index>(out: &mut [I], indices: &[u32], base: u32) {
    let convert = |index: u32| I::new(index.wrapping_add(base));
    // A last block that overlaps the one before is quicker than a tail of single indices.
    if let (Some(last_out), Some(last)) = (out.last_chunk_mut::<TILE>(), indices.last_chunk::<TILE>()) {
        last_out.iter_mut().zip(last).for_each(|(out, &index)| *out = convert(index));
        for (out, block) in out.as_chunks_mut::<TILE>().0.iter_mut().zip(indices.as_chunks::<TILE>().0) {
            let (block, mut converted) = (*block, [I::new(0); TILE]);
            converted.iter_mut().zip(block).for_each(|(out, index)| *out = convert(index));
            *out = converted;
        }
    } else {
        out.iter_mut().zip(indices).for_each(|(out, &index)| *out = convert(index));
    }
}
