//! Cuts a mesh's triangles, in order, into pages that 16-bit indices can reach.
//!
//! Generators write triangles soon after their vertices, so a long run of triangles usually keeps to a window of
//! consecutive vertices. Such a page is drawn from the mesh's own memory, and only its indices are rewritten:
//!
//! ```text
//! vertices   |------ window 0 ------|
//!                                |------ window 1 ------|
//! triangles  [        page 0        ][      page 1      ]
//! ```
//!
//! Where triangles reach far, as those of one huge polygon do, the page instead lists the vertices that it uses.
//! Most such triangles form a strip between two distant runs of vertices, like the two sides of a long line. A block of
//! them is listed as those two runs, which takes no look-up for each index and lets the runs be copied whole.

use super::output::Output;
use crate::ensure;
use crate::error::Result;
use safer_ffi::layout::derive_ReprC;
use std::mem::MaybeUninit;
use std::ops::Range;

/// The triangles whose indices are tested at once, in a loop that the compiler makes vector code of.
const BLOCK: usize = 256;
/// Runs are listed whole if a block has this many indices for each of their vertices. A strip has nearly three.
const LEAST_USES: usize = 2;

/// A run of a mesh's triangles, with few enough vertices for one 16-bit mesh.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MwPage {
    /// The number of its indices. The next page starts after them.
    pub index_count: u32,
    /// The number of its vertices.
    pub vertex_count: u32,
    /// The least vertex of the mesh that it uses.
    pub first_vertex: u32,
    /// The greatest vertex of the mesh that it uses.
    pub last_vertex: u32,
    /// 0 if its vertices are the mesh's own, from `first_vertex` on. 1 if they are those listed in `sources`.
    pub is_listed: u32,
}

/// Memory that is reused from page to page.
#[derive(Default)]
pub struct Cutter {
    /// For each vertex of the mesh, one more than its number on the page. Invariant: zero unless it is in `numbered`.
    numbers: Vec<u16>,
    numbered: Vec<u32>,
    listed: Vec<u32>,
}

/// The least and the greatest of some indices.
#[derive(Clone, Copy)]
struct Window {
    first: u32,
    last: u32,
}

impl Window {
    const EMPTY: Self = Self { first: u32::MAX, last: 0 };

    #[inline(always)]
    fn around<I: Copy + Into<u32>>(self, indices: &[I]) -> Self {
        let Self { mut first, mut last } = self;
        for &index in indices {
            first = first.min(index.into());
            last = last.max(index.into());
        }
        Self { first, last }
    }

    /// The least runs that hold the indices on each side of the window's middle. The second may be empty.
    #[inline(always)]
    fn split<I: Copy + Into<u32>>(self, indices: &[I]) -> [Range<u32>; 2] {
        if self.first == self.last {
            return [self.first..self.last + 1, 0..0];
        }
        // Counted from the middle, the low indices wrap round to the top. So the least is the first high one, and the
        // greatest is the last low one.
        let middle = self.first.midpoint(self.last) + 1;
        let mut least = u32::MAX;
        let mut greatest = 0;
        for &index in indices {
            let from_middle = index.into().wrapping_sub(middle);
            least = least.min(from_middle);
            greatest = greatest.max(from_middle);
        }
        [self.first..middle.wrapping_add(greatest) + 1, middle + least..self.last + 1]
    }

    #[inline(always)]
    fn fits(self, most_vertices: usize) -> bool {
        ((self.last - self.first) as usize) < most_vertices
    }
}

impl Cutter {
    /// Cuts the page that starts `indices`, which are whole triangles and at least one.
    ///
    /// `page_indices` is as long as `indices`, and `sources` has room for the most vertices that a page may have.
    pub fn cut<I: Copy + Into<u32>>(
        &mut self,
        indices: &[I],
        vertex_count: u32,
        mut page_indices: Output<u16>,
        mut sources: Output<u32>,
    ) -> Result<MwPage> {
        debug_assert!(!indices.is_empty() && indices.len().is_multiple_of(3));
        let most_vertices = sources.len();
        let (length, window) = crate::dispatch!(_simd => longest_run(indices, most_vertices));

        // Every vertex of a window is uploaded, so a short run that is not the last would waste most of its page.
        let is_worth_a_page = length == indices.len() || length >= most_vertices / 2;
        if !is_worth_a_page {
            return crate::dispatch!(_simd => self.list(indices, vertex_count, page_indices.slots(), sources.slots()));
        }
        require_vertex(window.last, vertex_count)?;
        crate::dispatch!(_simd => rebase(&indices[..length], window.first, page_indices.slots()));
        Ok(MwPage {
            index_count: length as u32,
            vertex_count: window.last - window.first + 1,
            first_vertex: window.first,
            last_vertex: window.last,
            is_listed: 0,
        })
    }

    /// Lists the vertices that the first triangles use, until the page is full.
    #[inline(always)]
    fn list<I: Copy + Into<u32>>(
        &mut self,
        indices: &[I],
        vertex_count: u32,
        page_indices: &mut [MaybeUninit<u16>],
        sources: &mut [MaybeUninit<u32>],
    ) -> Result<MwPage> {
        if self.numbers.len() < vertex_count as usize {
            self.numbers.resize(vertex_count as usize, 0);
        }
        self.forget_numbers();
        self.listed.clear();
        let most_vertices = sources.len();
        let mut length = 0;
        for (block, slots) in indices.chunks(3 * BLOCK).zip(page_indices.chunks_mut(3 * BLOCK)) {
            let window = Window::EMPTY.around(block);
            require_vertex(window.last, vertex_count)?;
            let runs = window.split(block);
            let run_vertices = runs[0].len() + runs[1].len();
            let is_strip = run_vertices <= block.len() / LEAST_USES;
            let taken = if is_strip && self.listed.len() + run_vertices <= most_vertices {
                self.list_runs(block, runs, slots)
            } else {
                self.list_singly(block, most_vertices, slots)
            };
            length += taken;
            if taken < block.len() {
                break;
            }
        }
        sources[..self.listed.len()].write_copy_of_slice(&self.listed);
        let window = Window::EMPTY.around(&self.listed);
        Ok(MwPage {
            index_count: length as u32,
            vertex_count: self.listed.len() as u32,
            first_vertex: window.first,
            last_vertex: window.last,
            is_listed: 1,
        })
    }

    /// Lists two whole runs that hold all of a block's vertices, and returns the block's length.
    #[inline(always)]
    fn list_runs<I: Copy + Into<u32>>(
        &mut self,
        block: &[I],
        [low, high]: [Range<u32>; 2],
        slots: &mut [MaybeUninit<u16>],
    ) -> usize {
        let low_shift = (self.listed.len() as u32).wrapping_sub(low.start);
        let high_shift = ((self.listed.len() + low.len()) as u32).wrapping_sub(high.start);
        for (slot, &index) in slots.iter_mut().zip(block) {
            let shift = if index.into() < low.end { low_shift } else { high_shift };
            slot.write(index.into().wrapping_add(shift) as u16);
        }
        self.listed.extend(low);
        self.listed.extend(high);
        block.len()
    }

    /// Lists vertices in the order in which triangles first use them. Returns how many indices fitted the page.
    #[inline(always)]
    fn list_singly<I: Copy + Into<u32>>(
        &mut self,
        block: &[I],
        most_vertices: usize,
        slots: &mut [MaybeUninit<u16>],
    ) -> usize {
        let first_new = self.listed.len();
        let mut length = 0;
        for (triangle, slots) in block.as_chunks::<3>().0.iter().zip(slots.as_chunks_mut::<3>().0) {
            if self.listed.len() + 3 > most_vertices {
                break;
            }
            for (slot, &index) in slots.iter_mut().zip(triangle) {
                let number = &mut self.numbers[index.into() as usize];
                if *number == 0 {
                    self.listed.push(index.into());
                    *number = self.listed.len() as u16;
                }
                slot.write(*number - 1);
            }
            length += 3;
        }
        self.numbered.extend_from_slice(&self.listed[first_new..]);
        length
    }

    fn forget_numbers(&mut self) {
        for vertex in self.numbered.drain(..) {
            self.numbers[vertex as usize] = 0;
        }
    }
}

/// How many of the first indices keep to a window of `most_vertices`, in whole triangles, and that window.
#[inline(always)]
fn longest_run<I: Copy + Into<u32>>(indices: &[I], most_vertices: usize) -> (usize, Window) {
    let mut window = Window::EMPTY;
    let mut length = 0;
    for step in [3 * BLOCK, 3] {
        for block in indices[length..].chunks(step) {
            let wider = window.around(block);
            if !wider.fits(most_vertices) {
                break;
            }
            window = wider;
            length += block.len();
        }
    }
    (length, window)
}

/// Counts indices from the vertex `first`.
#[inline(always)]
fn rebase<I: Copy + Into<u32>>(indices: &[I], first: u32, slots: &mut [MaybeUninit<u16>]) {
    for (slot, &index) in slots.iter_mut().zip(indices) {
        slot.write((index.into() - first) as u16);
    }
}

/// Requires that a mesh has the vertex that an index names.
pub fn require_vertex(index: u32, vertex_count: u32) -> Result {
    ensure!(index < vertex_count, InvalidArgument, "vertex {index} is past the mesh's {vertex_count}");
    Ok(())
}
