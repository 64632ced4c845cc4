//! Our side of a race, through the C ABI.

use crate::race::{Peer, race};
use meshwright::error::MwStatus;
use meshwright::mesh::MwMesh;
use meshwright_kit::abi::{Buffers, Context, Layout, SIZES, Shape};

/// Whether a rebuild spares the indices that its buffer still holds. Both sides of a race do the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Indices {
    Written,
    Kept,
}

/// Builds each of some shapes in turn, with a call of its own, into one packed mesh.
pub struct Ours<'a, S> {
    shapes: &'a [S],
    indices: Indices,
    context: Context,
    /// The mesh, which holds the last shape after a pass.
    pub buffers: Buffers,
    /// What one pass writes.
    pub bytes: usize,
}

impl<'a, S: Shape> Ours<'a, S> {
    /// Makes room as `MeshBuffer` does: a spare block of vertices, and 16-bit indices while they are enough.
    pub fn new(shapes: &'a [S], channels: u8, indices: Indices) -> Self {
        let mut context = Context::default();
        let allocate = |vertices: u32, indices: u32| {
            let index_size = if vertices <= u16::MAX.into() { 2 } else { 4 };
            let capacities = ((vertices + 8).next_multiple_of(16), indices.next_multiple_of(32));
            Buffers::new(Layout { channels, is_interleaved: false, index_size }, capacities)
        };
        let mut buffers = allocate(0, 0);
        let mut vertex_count = 0;
        let mut index_count = 0;
        for &shape in shapes {
            buffers.mesh.clear();
            while let MwStatus::BufferTooSmall | MwStatus::IndexOverflow = context.build(&[shape], &mut buffers.mesh) {
                let MwMesh { needed_vertices, needed_indices, vertex_capacity, index_capacity, .. } = buffers.mesh;
                buffers = allocate(needed_vertices.max(vertex_capacity), needed_indices.max(index_capacity));
            }
            vertex_count += buffers.mesh.vertex_count as usize;
            index_count += buffers.mesh.index_count as usize;
        }
        let vertex_size: usize = (0..SIZES.len()).filter(|bit| channels >> bit & 1 == 1).map(|bit| SIZES[bit]).sum();
        let index_size = if indices == Indices::Kept { 0 } else { buffers.mesh.index_size as usize };
        let bytes = vertex_count * vertex_size + index_count * index_size;
        let mut ours = Self { shapes, indices, context, buffers, bytes };
        ours.pass();
        ours
    }

    /// Builds every shape once.
    pub fn pass(&mut self) {
        let mesh = &mut self.buffers.mesh;
        for shape in self.shapes.chunks(1) {
            if self.indices == Indices::Kept {
                mesh.held_topology_key = mesh.topology_key;
            }
            mesh.clear();
            assert_eq!(self.context.build(shape, mesh), MwStatus::Ok, "{}", self.context.error());
        }
    }

    /// Races some peers, whose passes do the same work. The times are those of one of the `jobs` in a pass.
    pub fn race(mut self, case: &str, jobs: usize, peers: &mut [Peer]) {
        race(case, jobs, self.bytes / jobs, &mut || self.pass(), peers);
    }
}
