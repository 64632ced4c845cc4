//! Calls the C ABI as a C program would.
#![allow(unsafe_code)]

use meshwright::error::MwStatus;
use meshwright::ffi::{self, MwContext, MwLines, MwPaths, MwRadar, MwRegions, MwStrokes};
use meshwright::formats::RegionSet;
use meshwright::mesh::{MwMesh, MwStream, OwnedMesh};
use std::ffi::CStr;

/// The size of each attribute, in the order of `MwMesh`.
pub const SIZES: [usize; 7] = [12, 12, 16, 4, 8, 16, 16];
/// A bit for each attribute.
#[allow(missing_docs)]
pub mod channels {
    pub const POSITIONS: u8 = 1;
    pub const NORMALS: u8 = 2;
    pub const COLORS: u8 = 8;
    pub const UVS: u8 = 16;
    pub const CANVAS: u8 = POSITIONS | COLORS | UVS;
    pub const ALL: u8 = 127;
}

/// Something that an export builds. Whoever fills one in vouches for its pointers.
pub trait Shape: Copy {
    /// The export.
    const BUILD: unsafe extern "C" fn(*mut MwContext, *const Self, u32, *mut MwMesh) -> MwStatus;
}

macro_rules! shapes {
    ($($shape:ty => $build:ident),*) => {$(
        impl Shape for $shape {
            const BUILD: unsafe extern "C" fn(*mut MwContext, *const Self, u32, *mut MwMesh) -> MwStatus = ffi::$build;
        }
    )*};
}
shapes!(MwRadar => mw_radar_build, MwStrokes => mw_strokes_build, ffi::MwGraph => mw_graph_build, MwRegions => mw_regions_build, MwPaths => mw_paths_build, MwLines => mw_lines_build, ffi::MwNetworkPart => mw_network_build);

/// One chart's description with the values of many, and a centre for each.
#[derive(Clone, Copy)]
pub struct Copies<'a>(pub MwRadar, pub &'a [[f32; 2]]);

impl Shape for Copies<'_> {
    const BUILD: unsafe extern "C" fn(*mut MwContext, *const Self, u32, *mut MwMesh) -> MwStatus = build_copies;
}

unsafe extern "C" fn build_copies(
    context: *mut MwContext,
    copies: *const Copies,
    count: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    assert_eq!(count, 1);
    // SAFETY: the caller vouches for the pointers.
    unsafe {
        let Copies(radar, centers) = &*copies;
        ffi::mw_radar_build_copies(context, radar, centers.as_ptr().cast(), centers.len() as u32, mesh)
    }
}

/// Describes a set, which must outlive the result.
pub fn regions(set: &RegionSet) -> MwRegions {
    MwRegions {
        points: set.points.as_ptr().cast(),
        ring_offsets: set.ring_offsets.as_ptr(),
        region_offsets: set.region_offsets.as_ptr(),
        point_count: set.points.len() as u32,
        ring_count: set.ring_offsets.len() as u32 - 1,
        region_count: set.region_offsets.len() as u32 - 1,
        ..MwRegions::default()
    }
}

/// A context.
#[derive(Default)]
pub struct Context(pub Box<MwContext>);

impl Context {
    /// Calls a shape's export.
    pub fn build<S: Shape>(&mut self, shapes: &[S], mesh: &mut MwMesh) -> MwStatus {
        // SAFETY: the arguments are references, and the test that made them vouches for what they point to.
        unsafe { S::BUILD(&mut *self.0, shapes.as_ptr(), shapes.len() as u32, mesh) }
    }

    /// The message of the last failure.
    pub fn error(&self) -> String {
        // SAFETY: the export returns terminated text.
        unsafe { CStr::from_ptr(ffi::mw_context_error(&*self.0).cast()) }.to_string_lossy().into()
    }

    /// The vertices and indices that a size query gives.
    #[track_caller]
    pub fn size<S: Shape>(&mut self, shapes: &[S]) -> (u32, u32) {
        let mut mesh = MwMesh::default();
        assert_eq!(self.build(shapes, &mut mesh), MwStatus::Ok, "{}", self.error());
        (mesh.needed_vertices, mesh.needed_indices)
    }
}

/// Bytes that end at a page which cannot be touched.
pub struct Guarded {
    mapping: *mut u8,
    mapped: usize,
    length: usize,
}

const PAGE: usize = 1 << 16;
/// What a buffer holds before it is written.
pub const UNTOUCHED: u8 = 0xa5;

impl Guarded {
    /// A buffer of `length` bytes.
    pub fn new(length: usize) -> Self {
        let mapped = length.next_multiple_of(PAGE) + PAGE;
        // SAFETY: a new private mapping, whose last page is then protected.
        unsafe {
            let access = libc::PROT_READ | libc::PROT_WRITE;
            let mapping = libc::mmap(std::ptr::null_mut(), mapped, access, libc::MAP_PRIVATE | libc::MAP_ANON, -1, 0);
            assert!(
                mapping != libc::MAP_FAILED
                    && libc::mprotect(mapping.byte_add(mapped - PAGE), PAGE, libc::PROT_NONE) == 0
            );
            let buffer = Self { mapping: mapping.cast(), mapped, length };
            buffer.start().write_bytes(UNTOUCHED, length);
            buffer
        }
    }

    /// The first byte.
    pub fn start(&self) -> *mut u8 {
        self.mapping.wrapping_add(self.mapped - PAGE - self.length)
    }

    /// The contents.
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the bytes are mapped and initialised.
        unsafe { std::slice::from_raw_parts(self.start(), self.length) }
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: the mapping is this buffer's own.
        unsafe { libc::munmap(self.mapping.cast(), self.mapped) };
    }
}

/// How a mesh's buffers are laid out.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// A bit for each attribute.
    pub channels: u8,
    /// Whether the attributes share one buffer, with 4 spare bytes after each vertex.
    pub is_interleaved: bool,
    /// 2 or 4.
    pub index_size: u32,
}

/// A mesh and its buffers.
pub struct Buffers {
    /// The description to pass.
    pub mesh: MwMesh,
    /// The index buffer, then the vertex buffers.
    pub memory: Vec<Guarded>,
}

impl Buffers {
    /// Buffers with exactly the given capacities.
    pub fn new(layout: Layout, (vertex_capacity, index_capacity): (u32, u32)) -> Self {
        let is_wanted = |channel: usize| layout.channels >> channel & 1 == 1;
        let stride = 4 + (0..7).filter(|&channel| is_wanted(channel)).map(|channel| SIZES[channel]).sum::<usize>();
        let mut memory = vec![Guarded::new(index_capacity as usize * layout.index_size as usize)];
        memory.extend(layout.is_interleaved.then(|| Guarded::new(stride * vertex_capacity as usize)));
        let mut offset = 0;
        let [positions, normals, tangents, colors, uvs, uv1, uv2] = std::array::from_fn(|channel| {
            if !is_wanted(channel) {
                return MwMesh::default().positions;
            } else if layout.is_interleaved {
                offset += SIZES[channel];
                return MwStream {
                    data: memory[1].start().wrapping_add(offset - SIZES[channel]),
                    stride: stride as u32,
                };
            }
            memory.push(Guarded::new(SIZES[channel] * vertex_capacity as usize));
            MwStream { data: memory[memory.len() - 1].start(), stride: SIZES[channel] as u32 }
        });
        let (indices, index_size) = (memory[0].start(), layout.index_size);
        let mesh = MwMesh {
            positions,
            normals,
            tangents,
            colors,
            uvs,
            uv1,
            uv2,
            indices,
            index_size,
            vertex_capacity,
            index_capacity,
            ..MwMesh::default()
        };
        Self { mesh, memory }
    }

    /// A copy of a mesh that has every attribute, packed.
    pub fn to_owned_mesh(&self) -> OwnedMesh {
        fn copy<T: bytemuck::Pod>(buffer: &Guarded, count: u32) -> Vec<T> {
            bytemuck::pod_collect_to_vec(&buffer.bytes()[..count as usize * size_of::<T>()])
        }
        let (memory, count) = (&self.memory, self.mesh.vertex_count);
        OwnedMesh {
            positions: copy(&memory[1], count),
            normals: copy(&memory[2], count),
            tangents: copy(&memory[3], count),
            colors: copy(&memory[4], count),
            uvs: copy(&memory[5], count),
            uv1: copy(&memory[6], count),
            uv2: copy(&memory[7], count),
            indices: self.contents().1,
            header: self.mesh.into(),
        }
    }

    /// What the mesh holds, in a form that does not depend on its layout.
    pub fn contents(&self) -> (Vec<u8>, Vec<u32>, [[f32; 3]; 2]) {
        let mesh = &self.mesh;
        let mut vertices = Vec::new();
        let streams = [mesh.positions, mesh.normals, mesh.tangents, mesh.colors, mesh.uvs, mesh.uv1, mesh.uv2];
        for (stream, size) in streams.into_iter().zip(SIZES).filter(|(stream, _)| !stream.data.is_null()) {
            for vertex in 0..mesh.vertex_count.min(mesh.vertex_capacity) as usize {
                // SAFETY: the element is within the capacity.
                vertices.extend_from_slice(unsafe {
                    std::slice::from_raw_parts(stream.data.add(vertex * stream.stride as usize), size)
                });
            }
        }
        let indices = self.memory[0].bytes().chunks(mesh.index_size as usize).take(mesh.index_count as usize);
        (
            vertices,
            indices.map(|bytes| bytes.iter().rev().fold(0, |index, &byte| index << 8 | u32::from(byte))).collect(),
            [mesh.bounds_min, mesh.bounds_max],
        )
    }
}
