//! A mesh in Rust's own memory.
#![allow(unsafe_code)]

use super::{MwMesh, MwStream, MwTopology, Size, Writer};
use crate::color::MwColor;
use crate::error::Result;

/// What describes a mesh, beside its buffers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshHeader {
    /// What the indices join.
    pub topology: MwTopology,
    /// The least corner of the box around the vertices.
    pub bounds_min: [f32; 3],
    /// The greatest corner of the box around the vertices.
    pub bounds_max: [f32; 3],
}

impl From<MwMesh> for MeshHeader {
    fn from(mesh: MwMesh) -> Self {
        Self { topology: mesh.topology, bounds_min: mesh.bounds_min, bounds_max: mesh.bounds_max }
    }
}

impl Default for MeshHeader {
    fn default() -> Self {
        MwMesh::default().into()
    }
}

/// A growing mesh with every attribute. It holds no pointers, so it can be built on one thread and used on another.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the fields are those of MwMesh")]
pub struct OwnedMesh {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub tangents: Vec<[f32; 4]>,
    pub colors: Vec<MwColor>,
    pub uvs: Vec<[f32; 2]>,
    pub uv1: Vec<[f32; 4]>,
    pub uv2: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
    /// The bounds and topology.
    pub header: MeshHeader,
}

impl OwnedMesh {
    /// The mesh that `build` writes. It runs twice, the first time to count.
    pub fn build(build: impl FnMut(&mut Writer) -> Result) -> Result<Self> {
        Self::with_capacity(Size::default(), build)
    }

    /// The mesh that `build` writes, running it once if `capacity` is enough.
    pub fn with_capacity(capacity: Size, build: impl FnMut(&mut Writer) -> Result) -> Result<Self> {
        let mut mesh = Self::default();
        mesh.append_within(capacity, build)?;
        Ok(mesh)
    }

    /// Appends what `build` writes. It runs twice, the first time to count. After an error the mesh is as it was.
    pub fn append(&mut self, build: impl FnMut(&mut Writer) -> Result) -> Result {
        self.append_within(Size::default(), build)
    }

    /// Replaces the mesh with what `build` writes, in the same memory. It runs twice only if that is too small.
    /// After an error the mesh is empty, since the build writes over the old one.
    pub fn rebuild(&mut self, build: impl FnMut(&mut Writer) -> Result) -> Result {
        // Memory is zeroed before it is lent, so a small mesh after a large one is not offered all of it.
        let offer = |length: usize, capacity: usize| capacity.min(2 * length + 256) as u64;
        let expected = Size {
            vertices: offer(self.positions.len(), self.positions.capacity()),
            indices: offer(self.indices.len(), self.indices.capacity()),
        };
        self.header = self.resize(0, 0, MwMesh::default()).into();
        self.append_within(expected, build)
    }

    /// The same for a build of a known number of vertices and no indices, which then runs once.
    pub fn rebuild_vertices(&mut self, count: usize, build: impl FnMut(&mut Writer) -> Result) -> Result {
        self.header = self.resize(0, 0, MwMesh::default()).into();
        self.append_within(Size { vertices: count as u64, indices: 0 }, build)
    }

    fn append_within(&mut self, expected: Size, mut build: impl FnMut(&mut Writer) -> Result) -> Result {
        let present = Size { vertices: self.positions.len() as u64, indices: self.indices.len() as u64 };
        let mut mesh = MwMesh::default();
        present.report(&mut mesh)?;
        mesh.vertex_count = mesh.needed_vertices;
        mesh.index_count = mesh.needed_indices;
        mesh.topology = self.header.topology;
        mesh.bounds_min = self.header.bounds_min;
        mesh.bounds_max = self.header.bounds_max;
        expected.report(&mut mesh)?;
        loop {
            mesh = self.resize(mesh.needed_vertices, mesh.needed_indices, mesh);
            let room = [mesh.vertex_capacity, mesh.index_capacity].map(u64::from);
            // SAFETY: `resize` has just described packed buffers of these capacities.
            let mut writer = unsafe { Writer::new(&mut mesh) };
            let built = build(&mut writer);
            let needed = writer.size();
            // Finishing would refuse what does not fit, and allocate a message that nobody reads.
            let fits = needed.vertices <= room[0] && needed.indices <= room[1];
            let added =
                Size { vertices: needed.vertices - present.vertices, indices: needed.indices - present.indices };
            let result = if fits { built.and_then(|()| writer.finish()) } else { built.and(added.report(&mut mesh)) };
            if fits || result.is_err() {
                self.header = mesh.into();
                self.resize(mesh.vertex_count, mesh.index_count, mesh);
                return result;
            }
        }
    }

    /// The indices in one primitive: 2 or 3.
    pub fn primitive_size(&self) -> usize {
        if self.header.topology == MwTopology::Lines { 2 } else { 3 }
    }

    /// Sets the length of every buffer, and returns `mesh` pointed at them.
    fn resize(&mut self, vertices: u32, indices: u32, mesh: MwMesh) -> MwMesh {
        fn stream<T: Clone + Default>(buffer: &mut Vec<T>, count: u32) -> MwStream {
            buffer.resize(count as usize, T::default());
            MwStream { data: buffer.as_mut_ptr().cast(), stride: size_of::<T>() as u32 }
        }
        MwMesh {
            positions: stream(&mut self.positions, vertices),
            normals: stream(&mut self.normals, vertices),
            tangents: stream(&mut self.tangents, vertices),
            colors: stream(&mut self.colors, vertices),
            uvs: stream(&mut self.uvs, vertices),
            uv1: stream(&mut self.uv1, vertices),
            uv2: stream(&mut self.uv2, vertices),
            indices: stream(&mut self.indices, indices).data,
            index_size: 4,
            vertex_capacity: vertices,
            index_capacity: indices,
            ..mesh
        }
    }
}
