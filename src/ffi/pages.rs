//! Fits a finished mesh to a UI renderer, which takes only small meshes and one part of a texture, and
//! recolours it.

use super::check;
use super::context::{MwContext, guard};
use crate::color::MwColor;
use crate::ensure;
use crate::error::{MwStatus, Result};
use crate::limits::MW_MAX_SHORT_VERTICES;
use crate::mesh::readback::ShortTriangle;
use crate::mesh::{CheckedLayout, MwMesh, MwPage, MwTopology, Stream, ink, pages, readback};

/// Cuts the page of a mesh's triangles that starts at `first_index`, a multiple of 3 below the mesh's index count.
/// Pages that are drawn in order look as the whole mesh does. They stay valid while its `topology_key` does.
///
/// `indices` has room for all the mesh's indices, and gets the page's from `first_index` on. `sources` has room for
/// `most_vertices`, which is from 3 to 65,535. If the page `is_listed`, it gets the vertices for `mw_mesh_gather`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_mesh_cut_page(
    context: *mut MwContext,
    mesh: *const MwMesh,
    first_index: u32,
    indices: *mut u16,
    sources: *mut u32,
    most_vertices: u32,
    page: *mut MwPage,
) -> MwStatus {
    guard(context, |context| {
        let mesh = check::one("the mesh", mesh)?;
        context.layout.check(mesh)?;
        let holds_triangles = mesh.topology == MwTopology::Triangles && mesh.index_count.is_multiple_of(3);
        ensure!(holds_triangles, InvalidArgument, "only triangles can be cut into pages");
        ensure!(
            first_index < mesh.index_count && first_index.is_multiple_of(3),
            InvalidArgument,
            "no triangle starts at index {first_index} of {}",
            mesh.index_count
        );
        ensure!(
            (3..=MW_MAX_SHORT_VERTICES).contains(&most_vertices),
            InvalidArgument,
            "most_vertices is {most_vertices}, and must be from 3 to {MW_MAX_SHORT_VERTICES}"
        );
        let first = first_index as usize;
        let count = mesh.index_count as usize;
        check::out("indices", indices, count)?;
        let indices = check::out("indices", indices.add(first), count - first)?;
        let sources = check::out("sources", sources, most_vertices as usize)?;
        let cut = if mesh.index_size == 2 {
            let all = check::slice("the mesh's index buffer", mesh.indices.cast::<u16>(), count)?;
            context.pages.cut(&all[first..], mesh.vertex_count, indices, sources)
        } else {
            let all = check::slice("the mesh's index buffer", mesh.indices.cast::<u32>(), count)?;
            context.pages.cut(&all[first..], mesh.vertex_count, indices, sources)
        };
        check::put("the page", page, cut?)
    })
}

/// Copies `count` listed vertices of a mesh to the start of `page`, in each stream that both have. The page's counts
/// are left alone, so one with only colours can follow a mesh that was recoloured.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_mesh_gather(
    context: *mut MwContext,
    mesh: *const MwMesh,
    sources: *const u32,
    count: u32,
    page: *const MwMesh,
) -> MwStatus {
    guard(context, |context| {
        let mesh = check::one("the mesh", mesh)?;
        let page = check::one("the page", page)?;
        context.layout.check(mesh)?;
        require_room("the page", page, count)?;
        readback::gather(mesh, checked_sources(mesh, sources, count)?, page);
        Ok(())
    })
}

/// Writes a page's positions, colours and UVs to the start of `target`, for a renderer whose y points down, such as UI
/// Toolkit. `page` and `sources` are as `mw_mesh_cut_page` gave them. The target's counts are left alone.
///
/// `origin` is 3 floats: where the mesh's origin goes, and the z of every vertex. `uv_rect` is as for `mw_mesh_fit_uvs`.
///
/// If the target has indices, they must hold the page's own, of 2 bytes. Any triangle of theirs that is anticlockwise
/// on screen is then turned over. A map's borders have such triangles where they fold, and UI Toolkit draws none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_mesh_flip_page(
    context: *mut MwContext,
    mesh: *const MwMesh,
    page: *const MwPage,
    sources: *const u32,
    origin: *const f32,
    uv_rect: *const f32,
    target: *const MwMesh,
) -> MwStatus {
    guard(context, |context| {
        let mesh = check::one("the mesh", mesh)?;
        let page = check::one("the page", page)?;
        let target = check::one("the target", target)?;
        let origin = finite_floats("origin", origin)?;
        let uv_rect = finite_floats("uv_rect", uv_rect)?;
        context.layout.check(mesh)?;
        for (name, each) in [("the mesh", mesh), ("the target", target)] {
            let has_streams = [each.positions, each.colors, each.uvs].iter().all(|stream| !stream.data.is_null());
            ensure!(has_streams, InvalidArgument, "{name} needs positions, colors and uvs");
        }
        require_room("the target", target, page.vertex_count)?;
        let triangles = checked_triangles(target, page)?;
        if page.is_listed != 0 {
            let sources = checked_sources(mesh, sources, page.vertex_count)?;
            readback::flip(mesh, sources.iter().copied(), origin, uv_rect, target);
        } else if let Some(to_last) = page.vertex_count.checked_sub(1) {
            let last = page.first_vertex.saturating_add(to_last);
            pages::require_vertex(last, mesh.vertex_count)?;
            readback::flip(mesh, page.first_vertex..last + 1, origin, uv_rect, target);
        }
        readback::wind_clockwise(target.positions, triangles);
        Ok(())
    })
}

/// The page's triangles in the target's indices, or none if it has no indices. They name only the page's vertices.
unsafe fn checked_triangles<'a>(target: &MwMesh, page: &MwPage) -> Result<&'a mut [ShortTriangle]> {
    if target.indices.is_null() {
        return Ok(&mut []);
    }
    let holds_page = target.index_size == 2 && page.index_count <= target.index_capacity;
    ensure!(holds_page, InvalidArgument, "the target's indices must be the page's own, of 2 bytes");
    let triangles: &mut [ShortTriangle] =
        std::slice::from_raw_parts_mut(target.indices.cast(), page.index_count as usize / 3);
    if let Some(greatest) = triangles.as_flattened().iter().copied().map(u16::from_ne_bytes).max() {
        pages::require_vertex(greatest.into(), page.vertex_count)?;
    }
    Ok(triangles)
}

/// Maps a mesh's UVs from the unit square to a part of an atlas. `rect` is 4 floats: least u and v, then greatest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_mesh_fit_uvs(context: *mut MwContext, mesh: *mut MwMesh, rect: *const f32) -> MwStatus {
    guard(context, |context| {
        let mesh = check::one("the mesh", mesh)?;
        context.layout.check(mesh)?;
        readback::fit_uvs(mesh, finite_floats("rect", rect)?);
        Ok(())
    })
}

/// Sets the colours of a mesh from a palette. Build it with inks for colours, and copy what its vertices get to `inks`.
///
/// An ink's `r + 256 * g` names an entry of the palette, which is two colours: `palette` holds `2 * entry_count`. Its `b`
/// goes from the first at 0 to the second at 255. Its `a` scales their opacity, and leaves it whole at 254 or 255.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_mesh_paint(
    context: *mut MwContext,
    mesh: *mut MwMesh,
    inks: *const MwColor,
    palette: *const MwColor,
    entry_count: u32,
) -> MwStatus {
    guard(context, |context| {
        let mesh = check::one("the mesh", mesh)?;
        context.layout.check(mesh)?;
        let inks = check::slice("inks", inks, mesh.vertex_count as usize)?;
        let palette = check::slice("palette", palette.cast::<[MwColor; 2]>(), entry_count as usize)?;
        ink::paint(inks, palette, Stream::new(mesh.colors, mesh.vertex_count))
    })
}

/// Sets each vertex's colour to its entry of `plain` times `tint`, as a style's colour multiplies those of its points.
/// A null `plain` stands for white.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_mesh_tint(
    context: *mut MwContext,
    mesh: *mut MwMesh,
    plain: *const MwColor,
    tint: *const MwColor,
) -> MwStatus {
    guard(context, |context| {
        let mesh = check::one("the mesh", mesh)?;
        context.layout.check(mesh)?;
        let tint = *check::one("tint", tint)?;
        let count = mesh.vertex_count as usize;
        let colors = Stream::new(mesh.colors, mesh.vertex_count);
        if plain.is_null() {
            colors.fill(0..count, tint);
        } else {
            ink::tint(check::slice("plain", plain, count)?, tint, colors);
        }
        Ok(())
    })
}

unsafe fn finite_floats<const N: usize>(name: &'static str, data: *const f32) -> Result<[f32; N]> {
    let mut floats = [0.0; N];
    floats.copy_from_slice(check::slice(name, data, N)?);
    ensure!(floats.iter().all(|float| float.is_finite()), InvalidArgument, "{name} is not finite");
    Ok(floats)
}

fn require_room(name: &str, target: &MwMesh, count: u32) -> Result {
    CheckedLayout::default().check(target)?;
    let capacity = target.vertex_capacity;
    ensure!(count <= capacity, InvalidArgument, "{name} has room for {capacity} of {count} vertices");
    Ok(())
}

/// A list of vertices, all of which the mesh has.
unsafe fn checked_sources<'a>(mesh: &MwMesh, sources: *const u32, count: u32) -> Result<&'a [u32]> {
    let sources = check::slice("sources", sources, count as usize)?;
    if let Some(greatest) = sources.iter().copied().max() {
        pages::require_vertex(greatest, mesh.vertex_count)?;
    }
    Ok(sources)
}
