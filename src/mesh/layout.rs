//! How the caller describes its buffers.

use crate::ensure;
use crate::error::Result;
use safer_ffi::layout::derive_ReprC;
use std::ptr::null_mut;

/// Where one vertex attribute goes. Bytes between its elements are never touched.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MwStream {
    /// The attribute of vertex 0, aligned to 4 bytes. Null skips the attribute.
    pub data: *mut u8,
    /// Bytes from one vertex to the next: a multiple of 4, and at least the attribute's size.
    pub stride: u32,
}

/// What a mesh's indices join.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MwTopology {
    /// Three indices a triangle, clockwise from the front.
    Triangles = 0,
    /// Two indices a segment.
    Lines = 1,
}

/// A mesh in the caller's memory. Start from all zeros, then set the buffers and their capacities.
///
/// A build appends at the counts. Memory past the counts is scratch, which any build may overwrite. A mesh with no
/// buffers at all asks for sizes: the build sets only the needed counts, to an upper bound found by arithmetic.
/// Input that crosses itself can need more, and then the build returns `MW_STATUS_BUFFER_TOO_SMALL`.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwMesh {
    /// 3 floats.
    pub positions: MwStream,
    /// 3 floats, of unit length.
    pub normals: MwStream,
    /// 4 floats: the direction of rising u, and the sign of the bitangent.
    pub tangents: MwStream,
    /// An `MwColor`.
    pub colors: MwStream,
    /// 2 floats.
    pub uvs: MwStream,
    /// 4 floats. Ribbons: the incoming direction and the signed half width. Otherwise zeros.
    pub uv1: MwStream,
    /// 4 floats. Ribbons: the outgoing direction, and 1 for a width in pixels. Otherwise zeros.
    pub uv2: MwStream,
    /// The index buffer, aligned to `index_size`. Null skips the indices.
    pub indices: *mut u8,
    /// Bytes in an index: 2 or 4.
    pub index_size: u32,
    /// The vertices that each stream can hold.
    pub vertex_capacity: u32,
    /// The indices that the index buffer can hold.
    pub index_capacity: u32,
    /// Set by the first build into an empty mesh. Lines and triangles cannot share a mesh.
    pub topology: MwTopology,
    /// The vertices written so far.
    pub vertex_count: u32,
    /// The indices written so far.
    pub index_count: u32,
    /// The vertex capacity that the last build needed, earlier contents included.
    pub needed_vertices: u32,
    /// The index capacity that the last build needed, earlier contents included.
    pub needed_indices: u32,
    /// The least corner of the box around the vertices.
    pub bounds_min: [f32; 3],
    /// The greatest corner of the box around the vertices.
    pub bounds_max: [f32; 3],
    /// Two meshes with the same non-zero key have the same indices. Zero means unknown.
    pub topology_key: u64,
    /// To spare a rebuild from writing indices that the buffer still holds, copy `topology_key` here before
    /// `mw_mesh_clear`. The next build consumes the key, and may leave a value of its own for the calls that follow.
    /// Rebuild with the context that built the mesh: another may write the indices again.
    pub held_topology_key: u64,
}

/// The part of a mesh that one shape or one material takes.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MwRange {
    /// Its first vertex.
    pub first_vertex: u32,
    /// The number of its vertices.
    pub vertex_count: u32,
    /// Its first index.
    pub first_index: u32,
    /// The number of its indices.
    pub index_count: u32,
}

const STREAMS: [(&str, usize); 7] =
    [("positions", 12), ("normals", 12), ("tangents", 16), ("colors", 4), ("uvs", 8), ("uv1", 16), ("uv2", 16)];

impl Default for MwMesh {
    fn default() -> Self {
        let none = MwStream { data: null_mut(), stride: 0 };
        Self {
            positions: none,
            normals: none,
            tangents: none,
            colors: none,
            uvs: none,
            uv1: none,
            uv2: none,
            indices: null_mut(),
            index_size: 0,
            vertex_capacity: 0,
            index_capacity: 0,
            topology: MwTopology::Triangles,
            vertex_count: 0,
            index_count: 0,
            needed_vertices: 0,
            needed_indices: 0,
            bounds_min: [0.0; 3],
            bounds_max: [0.0; 3],
            topology_key: 0,
            held_topology_key: 0,
        }
    }
}

impl MwMesh {
    /// Empties the mesh and keeps its buffers.
    pub fn clear(&mut self) {
        self.vertex_count = 0;
        self.index_count = 0;
        self.topology_key = 0;
        self.bounds_min = [0.0; 3];
        self.bounds_max = [0.0; 3];
    }

    #[inline(always)]
    fn streams(&self) -> [&MwStream; 7] {
        [&self.positions, &self.normals, &self.tangents, &self.colors, &self.uvs, &self.uv1, &self.uv2]
    }
}

/// The last layout that passed its checks. A mesh keeps its layout from frame to frame, and comparing is quicker.
#[derive(Default)]
pub struct CheckedLayout {
    mesh: MwMesh,
    has_streams: bool,
}

impl CheckedLayout {
    /// Requires usable buffers and counts, and returns whether the mesh has any buffer.
    #[inline(always)]
    pub fn check(&mut self, mesh: &MwMesh) -> Result<bool> {
        let known = &self.mesh;
        let mut difference = mesh.indices.addr() ^ known.indices.addr();
        for (a, b) in mesh.streams().into_iter().zip(known.streams()) {
            difference |= (a.data.addr() ^ b.data.addr()) | (a.stride ^ b.stride) as usize;
        }
        let sizes = |mesh: &MwMesh| [mesh.index_size, mesh.vertex_capacity, mesh.index_capacity];
        if difference != 0 || sizes(mesh) != sizes(known) {
            check_buffers(mesh)?;
            *self = Self { mesh: *mesh, has_streams: mesh.streams().iter().any(|stream| !stream.data.is_null()) };
        }
        let has_indices = !mesh.indices.is_null();
        ensure!(
            (mesh.vertex_count <= mesh.vertex_capacity || !self.has_streams)
                && (mesh.index_count <= mesh.index_capacity || !has_indices),
            InvalidArgument,
            "the mesh's counts pass its capacities"
        );
        Ok(self.has_streams || has_indices)
    }
}

/// The bytes that a buffer takes: `count` elements of `size` bytes, `stride` apart.
struct ByteSpan {
    name: &'static str,
    start: u64,
    size: u64,
    stride: u64,
    count: u64,
}

impl ByteSpan {
    fn end(&self) -> u64 {
        self.start.saturating_add((self.count - 1) * self.stride + self.size)
    }

    /// Buffers of one stride may interleave, if each element of one lies in a gap between those of the other.
    fn overlaps(&self, other: &Self) -> bool {
        let (low, high) = if self.start <= other.start { (self, other) } else { (other, self) };
        let phase = (high.start - low.start) % low.stride;
        let interleaves = low.stride == high.stride && phase >= low.size && phase + high.size <= low.stride;
        high.start < low.end() && !interleaves
    }
}

#[cold]
fn check_buffers(mesh: &MwMesh) -> Result {
    let mut spans = [const { None }; 8];
    for ((stream, (name, size)), span) in mesh.streams().into_iter().zip(STREAMS).zip(&mut spans) {
        if !stream.data.is_null() {
            let start = stream.data.addr() as u64;
            let size = size as u64;
            let stride = u64::from(stream.stride);
            ensure!(start.is_multiple_of(4), InvalidArgument, "the mesh's {name} are not aligned to 4 bytes");
            ensure!(
                stride >= size && stride % 4 == 0,
                InvalidArgument,
                "the stride of {name} is {stride}, and must be a multiple of 4 from {size} up"
            );
            *span = Some(ByteSpan { name, start, size, stride, count: mesh.vertex_capacity.into() });
        }
    }
    if !mesh.indices.is_null() {
        let start = mesh.indices.addr() as u64;
        let size = u64::from(mesh.index_size);
        ensure!(size == 2 || size == 4, InvalidArgument, "index_size is {size}, and must be 2 or 4");
        ensure!(start.is_multiple_of(size), InvalidArgument, "the mesh's indices are not aligned to {size} bytes");
        spans[7] = Some(ByteSpan { name: "indices", start, size, stride: size, count: mesh.index_capacity.into() });
    }
    let used = || spans.iter().flatten().filter(|span| span.count > 0);
    for (at, span) in used().enumerate() {
        let fits = span.end() < usize::MAX as u64;
        ensure!(fits, InvalidArgument, "the mesh's {} run past the end of memory", span.name);
        for other in used().take(at) {
            ensure!(!span.overlaps(other), InvalidArgument, "the mesh's {} overlap its {}", span.name, other.name);
        }
    }
    Ok(())
}
