//! Fits a finished mesh to a UI renderer, which takes only small meshes and one part of a texture, and
//! recolours it.

use super::check;
use super::context::{MwContext, guard};
use crate::color::MwColor;
use crate::ensure;
use crate::error::MwStatus;
use crate::limits::MW_MAX_SHORT_VERTICES;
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
        CheckedLayout::default().check(page)?;
        let capacity = page.vertex_capacity;
        ensure!(count <= capacity, InvalidArgument, "the page has room for {capacity} of {count} vertices");
        let sources = check::slice("sources", sources, count as usize)?;
        if let Some(greatest) = sources.iter().copied().max() {
            pages::require_vertex(greatest, mesh.vertex_count)?;
        }
        readback::gather(mesh, sources, page);
        Ok(())
    })
}

/// Maps a mesh's UVs from the unit square to a part of an atlas. `rect` is 4 floats: least u and v, then greatest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_mesh_fit_uvs(context: *mut MwContext, mesh: *mut MwMesh, rect: *const f32) -> MwStatus {
    guard(context, |context| {
        let mesh = check::one("the mesh", mesh)?;
        context.layout.check(mesh)?;
        let rect = *check::one("rect", rect.cast::<[f32; 4]>())?;
        ensure!(rect.iter().all(|side| side.is_finite()), InvalidArgument, "rect is not finite");
        readback::fit_uvs(mesh, rect);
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
