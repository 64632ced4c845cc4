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

use super::output::Output;
use crate::ensure;
use crate::error::Result;
use std::mem::MaybeUninit;

/// The triangles whose indices are tested at once, in a loop that the compiler makes vector code of.
const BLOCK: usize = 256;

/// A run of a mesh's triangles, with few enough vertices for one 16-bit mesh.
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
    /// For each vertex of the mesh, one more than its number on the page. All are zero between pages.
    numbers: Vec<u16>,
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
        sources: Output<u32>,
    ) -> Result<MwPage> {
        debug_assert!(!indices.is_empty() && indices.len().is_multiple_of(3));
        let most_vertices = sources.len();
        let (length, window) = crate::dispatch!(_simd => longest_run(indices, most_vertices));

        // Every vertex of a window is uploaded, so a short run that is not the last would waste most of its page.
        let is_worth_a_page = length == indices.len() || length >= most_vertices / 2;
        if !is_worth_a_page {
            return self.list(indices, vertex_count, page_indices, sources);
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

    /// Numbers the vertices in the order in which triangles first use them, until the page is full.
    fn list<I: Copy + Into<u32>>(
        &mut self,
        indices: &[I],
        vertex_count: u32,
        mut page_indices: Output<u16>,
        mut sources: Output<u32>,
    ) -> Result<MwPage> {
        if self.numbers.len() < vertex_count as usize {
            self.numbers.resize(vertex_count as usize, 0);
        }
        let numbers = &mut self.numbers[..vertex_count as usize];
        self.listed.clear();
        let mut length = 0;
        let mut greatest = 0;
        for triangle in indices.as_chunks::<3>().0 {
            greatest = Window::EMPTY.around(triangle).last;
            if self.listed.len() + 3 > sources.len() || greatest >= vertex_count {
                break;
            }
            for &index in triangle {
                let number = &mut numbers[index.into() as usize];
                if *number == 0 {
                    self.listed.push(index.into());
                    *number = self.listed.len() as u16;
                }
                page_indices.put(length, *number - 1);
                length += 1;
            }
        }
        for (at, &source) in self.listed.iter().enumerate() {
            numbers[source as usize] = 0;
            sources.put(at, source);
        }
        require_vertex(greatest, vertex_count)?;
        let window = Window::EMPTY.around(&self.listed);
        Ok(MwPage {
            index_count: length as u32,
            vertex_count: self.listed.len() as u32,
            first_vertex: window.first,
            last_vertex: window.last,
            is_listed: 1,
        })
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
