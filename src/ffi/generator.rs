//! What every `mw_*_build` does: check the mesh, then size it or append to it.

use super::check;
use super::context::{MwContext, guard};
use crate::error::{MwStatus, Result};
use crate::mesh::{IndexHistory, MwMesh, Size, Writer};
use safer_ffi::layout::ReprC;

/// The description of something to build.
pub(super) trait Generator: ReprC {
    /// What to call one in a message.
    const NAME: &str;

    /// Appends it.
    unsafe fn build(&self, context: &mut MwContext, writer: &mut Writer) -> Result;

    /// An upper bound on its size, where that is quicker than a build that only counts.
    unsafe fn size(&self) -> Result<Option<Size>> {
        Ok(None)
    }
}

pub(super) unsafe fn build<G: Generator>(
    context: *mut MwContext,
    shapes: *const G,
    count: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    guard(context, |context| {
        append(context, shapes, count, mesh, |shape, context, writer| shape.build(context, writer))
    })
}

/// Appends each shape with `build`, or finds their size if the mesh has no buffers.
#[inline(always)]
pub(super) unsafe fn append<G: Generator>(
    context: &mut MwContext,
    shapes: *const G,
    count: u32,
    mesh: *mut MwMesh,
    build: impl Fn(&G, &mut MwContext, &mut Writer) -> Result,
) -> Result {
    if !context.layout.check(check::one("the mesh", mesh)?)? {
        return report_size(context, shapes, count, &mut *mesh);
    }
    let mut history = context.index_history.take().unwrap_or_default();
    let result = write_all(context, shapes, count, &mut *mesh, &mut history, build);
    context.index_history = Some(history);
    result
}

#[inline(always)]
unsafe fn write_all<G: Generator>(
    context: &mut MwContext,
    shapes: *const G,
    count: u32,
    mesh: &mut MwMesh,
    history: &mut IndexHistory,
    build: impl Fn(&G, &mut MwContext, &mut Writer) -> Result,
) -> Result {
    let mut writer = Writer::with_history(mesh, Some(history));
    for number in 0..checked_count(shapes, count)? {
        let shape =
            check::one(G::NAME, shapes.add(number)).map_err(|error| error.among(G::NAME, number, count as usize))?;
        build(shape, context, &mut writer).map_err(|error| error.among(G::NAME, number, count as usize))?;
    }
    writer.finish()
}

#[inline(always)]
unsafe fn checked_count<G: Generator>(shapes: *const G, count: u32) -> Result<usize> {
    check::slice(G::NAME, shapes.cast::<G::CLayout>(), count as usize).map(<[_]>::len)
}

#[inline(never)]
unsafe fn report_size<G: Generator>(
    context: &mut MwContext,
    shapes: *const G,
    count: u32,
    mesh: &mut MwMesh,
) -> Result {
    let mut total = Size::default();
    for number in 0..checked_count(shapes, count)? {
        let size = check::one(G::NAME, shapes.add(number)).and_then(|shape| match shape.size()? {
            Some(size) => Ok(size),
            None => {
                let mut nowhere = MwMesh::default();
                let mut counter = Writer::new(&mut nowhere);
                shape.build(context, &mut counter).map(|()| counter.size())
            }
        });
        let size = size.map_err(|error| error.among(G::NAME, number, count as usize))?;
        total = Size {
            vertices: total.vertices.saturating_add(size.vertices),
            indices: total.indices.saturating_add(size.indices),
        };
    }
    total.report(mesh)
}

/// Empties a mesh and keeps its buffers. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_mesh_clear(mesh: *mut MwMesh) {
    if check::one("the mesh", mesh).is_ok() {
        (*mesh).clear();
    }
}
