//! A mesh in Rust's own memory, for the command line and the tests.
#![allow(unsafe_code)]

use super::{MwMesh, MwStream, MwTopology, Size, Writer};
use crate::color::MwColor;
use crate::error::{MwStatus, Result};

/// A growing mesh with every attribute.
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
    /// The counts, bounds and topology, with no buffers.
    pub header: MwMesh,
}

impl OwnedMesh {
    /// The mesh that `build` writes.
    pub fn build(build: impl FnMut(&mut Writer) -> Result) -> Result<Self> {
        let mut mesh = Self::default();
        mesh.append(build).map(|()| mesh)
    }

    /// The mesh that `build` writes, running it once if `room` is enough.
    pub fn with_room(room: Size, build: impl FnMut(&mut Writer) -> Result) -> Result<Self> {
        let mut mesh = Self::default();
        room.report(&mut mesh.header)?;
        mesh.append(build).map(|()| mesh)
    }

    /// Appends what `build` writes. Unless there is room, it runs twice, the first time to count.
    pub fn append(&mut self, mut build: impl FnMut(&mut Writer) -> Result) -> Result {
        let mut vertices = self.header.vertex_count.max(self.header.needed_vertices);
        let mut indices = self.header.index_count.max(self.header.needed_indices);
        loop {
            let mut mesh = self.resize(vertices, indices);
            // SAFETY: `resize` has just described packed buffers of these capacities.
            let mut writer = unsafe { Writer::new(&mut mesh) };
            match build(&mut writer).and_then(|()| writer.finish()) {
                Err(error) if error.status() == MwStatus::BufferTooSmall => {
                    (vertices, indices) = (mesh.needed_vertices, mesh.needed_indices);
                }
                result => {
                    let MwMesh { vertex_count, index_count, topology, bounds_min, bounds_max, .. } = mesh;
                    self.header = MwMesh { vertex_count, index_count, topology, bounds_min, bounds_max, ..self.header };
                    self.resize(vertex_count, index_count);
                    return result;
                }
            }
        }
    }

    /// The indices in one primitive: 2 or 3.
    pub fn primitive_size(&self) -> usize {
        if self.header.topology == MwTopology::Lines { 2 } else { 3 }
    }

    fn resize(&mut self, vertices: u32, indices: u32) -> MwMesh {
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
            ..self.header
        }
    }
}
