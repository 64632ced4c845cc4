//! A range's vertices and indices, held by its thread until their place in the mesh is known.
#![allow(unsafe_code)]

use super::{MwMesh, MwRange, MwStream, Size, Stream, Writer};
use crate::error::{MwStatus, Result};
use crate::limits::{MW_MAX_INDICES, MW_MAX_VERTICES};
use bytemuck::Pod;

/// Packed memory for the attributes that a mesh wants. Its indices count from its own first vertex.
#[derive(Default)]
pub(super) struct Piece {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    tangents: Vec<[f32; 4]>,
    colors: Vec<u32>,
    uvs: Vec<[f32; 2]>,
    uv1: Vec<[f32; 4]>,
    uv2: Vec<[f32; 4]>,
    indices: Vec<u32>,
    vertex_capacity: u32,
    index_capacity: u32,
}

impl Piece {
    /// Replaces the contents with what `build` writes, and returns their description. It runs again if it needs more
    /// room than the piece has and than is `expected`.
    pub fn fill(
        &mut self,
        target: &MwMesh,
        mut expected: Size,
        build: &mut dyn FnMut(&mut Writer) -> Result,
    ) -> Result<MwMesh> {
        loop {
            let mut mesh = self.describe(target, expected);
            // SAFETY: `describe` gives packed buffers of these capacities.
            let mut writer = unsafe { Writer::new(&mut mesh) };
            build(&mut writer)?;
            expected = writer.size();
            match writer.finish() {
                Err(error) if error.status() == MwStatus::BufferTooSmall => {}
                result => return result.map(|()| mesh),
            }
        }
    }

    /// Copies the contents to a place in a mesh, and touches nothing else of it. The place may leave out the indices.
    ///
    /// # Safety
    /// `target` is the mesh that the piece was filled for, its buffers are valid, and no other thread uses the place.
    pub unsafe fn copy_to(&self, target: &MwMesh, place: MwRange) {
        let first = place.first_vertex as usize;
        let count = place.vertex_count as usize;
        // SAFETY: each type is as large as its attribute, and the rest is the caller's promise.
        unsafe {
            copy_stream(&self.positions, count, Stream::new(target.positions, target.vertex_capacity), first);
            copy_stream(&self.normals, count, Stream::new(target.normals, target.vertex_capacity), first);
            copy_stream(&self.tangents, count, Stream::new(target.tangents, target.vertex_capacity), first);
            copy_stream(&self.colors, count, Stream::new(target.colors, target.vertex_capacity), first);
            copy_stream(&self.uvs, count, Stream::new(target.uvs, target.vertex_capacity), first);
            copy_stream(&self.uv1, count, Stream::new(target.uv1, target.vertex_capacity), first);
            copy_stream(&self.uv2, count, Stream::new(target.uv2, target.vertex_capacity), first);
        }
        if !target.indices.is_null() {
            let indices = &self.indices[..place.index_count as usize];
            let mut at_place = MwMesh { index_count: place.first_index, ..*target };
            // SAFETY: the caller's promise. Adding indices stores nothing beyond them.
            let mut writer = unsafe { Writer::new(&mut at_place) };
            crate::dispatch!(_simd => writer.add_indices(first, indices));
        }
    }

    /// An empty mesh in the piece's memory, with the attributes of `target` and at least some room.
    fn describe(&mut self, target: &MwMesh, room: Size) -> MwMesh {
        let vertices = enlarge(&mut self.vertex_capacity, room.vertices, MW_MAX_VERTICES);
        let indices = enlarge(&mut self.index_capacity, room.indices, MW_MAX_INDICES);
        MwMesh {
            positions: lend(&mut self.positions, target.positions.data, vertices),
            normals: lend(&mut self.normals, target.normals.data, vertices),
            tangents: lend(&mut self.tangents, target.tangents.data, vertices),
            colors: lend(&mut self.colors, target.colors.data, vertices),
            uvs: lend(&mut self.uvs, target.uvs.data, vertices),
            uv1: lend(&mut self.uv1, target.uv1.data, vertices),
            uv2: lend(&mut self.uv2, target.uv2.data, vertices),
            indices: lend(&mut self.indices, target.indices, indices).data,
            index_size: 4,
            vertex_capacity: vertices,
            index_capacity: indices,
            ..MwMesh::default()
        }
    }
}

/// Returns the capacity. Half as much again spares most later ranges a second run.
fn enlarge(capacity: &mut u32, needed: u64, limit: u32) -> u32 {
    if needed > u64::from(*capacity) {
        *capacity = needed.saturating_add(needed / 2).min(limit.into()) as u32;
    }
    *capacity
}

/// A buffer as a stream, unless the target's own is null. Its contents are lost if it grows.
fn lend<T: Pod>(buffer: &mut Vec<T>, target: *mut u8, capacity: u32) -> MwStream {
    if target.is_null() {
        return MwStream { data: target, stride: 0 };
    }
    if buffer.len() < capacity as usize {
        *buffer = vec![T::zeroed(); capacity as usize];
    }
    MwStream { data: buffer.as_mut_ptr().cast(), stride: size_of::<T>() as u32 }
}

fn copy_stream<T: Pod>(from: &[T], count: usize, to: Stream<T>, first: usize) {
    if to.is_wanted() {
        to.put_slice(first, &from[..count]);
    }
}
