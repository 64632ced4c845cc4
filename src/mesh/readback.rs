//! Work on a finished mesh, which reads the vertices that builds have written.
#![allow(unsafe_code)]

use super::layout::{MwMesh, MwStream};
use super::stream::Stream;
use bytemuck::Pod;
use glam::Vec2;

/// Three 16-bit indices, which need not be aligned.
pub type ShortTriangle = [[u8; 2]; 3];

/// Copies the listed vertices of `mesh` to the start of `page`, in each stream that both have.
///
/// # Safety
/// Both layouts have been checked and do not overlap, and every source is one of the vertices that `mesh` holds.
pub unsafe fn gather(mesh: &MwMesh, sources: &[u32], page: &MwMesh) {
    let capacity = page.vertex_capacity;
    // SAFETY: each type is as large as its attribute, and the rest is the caller's promise.
    unsafe {
        gather_stream::<[u32; 3]>(mesh.positions, sources, Stream::new(page.positions, capacity));
        gather_stream::<[u32; 3]>(mesh.normals, sources, Stream::new(page.normals, capacity));
        gather_stream::<[u32; 4]>(mesh.tangents, sources, Stream::new(page.tangents, capacity));
        gather_stream::<u32>(mesh.colors, sources, Stream::new(page.colors, capacity));
        gather_stream::<[u32; 2]>(mesh.uvs, sources, Stream::new(page.uvs, capacity));
        gather_stream::<[u32; 4]>(mesh.uv1, sources, Stream::new(page.uv1, capacity));
        gather_stream::<[u32; 4]>(mesh.uv2, sources, Stream::new(page.uv2, capacity));
    }
}

/// Copies vertices of `mesh` to the start of `target`, for a renderer whose y points down.
///
/// Turning y over leaves the picture as it was on screen, so its triangles are still clockwise there.
///
/// # Safety
/// As for [`gather`]. Both have positions, colours and UVs, and `target` has room for every source.
#[inline(always)]
pub unsafe fn flip(
    mesh: &MwMesh,
    sources: impl Iterator<Item = u32>,
    origin: [f32; 3],
    uv_rect: [f32; 4],
    target: &MwMesh,
) {
    // With copies of the layouts, the compiler knows that no store changes them.
    let mesh = *mesh;
    let target = *target;
    // A vertex's x, y, u and v are moved together, in a loop that the compiler makes vector code of.
    let [least_u, least_v, greatest_u, greatest_v] = uv_rect;
    let scale = [1.0, -1.0, greatest_u - least_u, greatest_v - least_v];
    let offset = [origin[0], origin[1], least_u, least_v];
    // One pass fills each vertex, since such a renderer interleaves its attributes. Tests of each stream's capacity
    // would take longer than the copy does.
    for (at, source) in sources.enumerate() {
        // SAFETY: each type is as large as its attribute, and the rest is the caller's promise.
        unsafe {
            let pairs: [u64; 2] = [read(mesh.positions, source), read(mesh.uvs, source)];
            let color: u32 = read(mesh.colors, source);
            let mut moved: [f32; 4] = bytemuck::cast(pairs);
            for lane in 0..moved.len() {
                moved[lane] = moved[lane] * scale[lane] + offset[lane];
            }
            let [xy, uv]: [[u32; 2]; 2] = bytemuck::cast(moved);
            write(target.positions, at, [xy[0], xy[1], origin[2].to_bits()]);
            write(target.colors, at, color);
            write(target.uvs, at, uv);
        }
    }
}

/// Turns over each triangle that is anticlockwise on a screen whose y points down.
///
/// # Safety
/// `positions` holds every vertex that the triangles name.
pub unsafe fn wind_clockwise(positions: MwStream, triangles: &mut [ShortTriangle]) {
    for triangle in triangles {
        // SAFETY: the caller's promise.
        let corner = |at: usize| Vec2::from_array(unsafe { read(positions, u16::from_ne_bytes(triangle[at]).into()) });
        if (corner(1) - corner(0)).perp_dot(corner(2) - corner(0)) < 0.0 {
            triangle.swap(1, 2);
        }
    }
}

/// Maps the UVs from the unit square to a rectangle: least u and v, then greatest.
///
/// # Safety
/// The layout has been checked, and the mesh holds the vertices that it counts.
pub unsafe fn fit_uvs(mesh: &MwMesh, rect: [f32; 4]) {
    // SAFETY: the caller's promise.
    let uvs = unsafe { Stream::new(mesh.uvs, mesh.vertex_count) };
    // SAFETY: the vertex is within the count, and `put_all` draws on nothing if the stream is null.
    uvs.put_all(0, (0..mesh.vertex_count).map(|vertex| fit_uv(unsafe { read(mesh.uvs, vertex) }, rect)));
}

#[inline(always)]
fn fit_uv([u, v]: [f32; 2], [least_u, least_v, greatest_u, greatest_v]: [f32; 4]) -> [f32; 2] {
    [least_u + u * (greatest_u - least_u), least_v + v * (greatest_v - least_v)]
}

unsafe fn gather_stream<T: Pod>(from: MwStream, sources: &[u32], to: Stream<T>) {
    if !from.data.is_null() {
        // SAFETY: as for `gather`.
        to.put_all(0, sources.iter().map(|&source| unsafe { read(from, source) }));
    }
}

#[inline(always)]
unsafe fn read<T: Pod>(stream: MwStream, vertex: u32) -> T {
    // SAFETY: the callers read only vertices that the stream holds.
    unsafe { stream.data.add(vertex as usize * stream.stride as usize).cast::<T>().read_unaligned() }
}

#[inline(always)]
unsafe fn write<T: Pod>(stream: MwStream, vertex: usize, value: T) {
    // SAFETY: the caller writes only vertices that the stream has room for.
    unsafe { stream.data.add(vertex * stream.stride as usize).cast::<T>().write_unaligned(value) }
}
