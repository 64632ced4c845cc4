//! Exports for a path that is measured once and then asked many times.

use super::check;
use super::context::{MwContext, guard};
use super::generator::{self, Generator};
use super::path::MwPaths;
use crate::color::MwColor;
use crate::error::{MwStatus, Result};
use crate::extrude::{Bend, MeasuredPath, MwPathHit, MwPathSample, SourceMesh};
use crate::generators::path;
use crate::input;
use crate::mesh::{MwMesh, MwRange, Writer};
use glam::{Mat3, Vec2};
use safer_ffi::layout::derive_ReprC;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A path that has been measured. Its queries need no context, and any number of threads may make them at once, but
/// not while it is measured again.
#[derive(Default)]
pub struct MwMeasuredPath(MeasuredPath);

pub(super) unsafe fn measured<'a>(path: *const MwMeasuredPath) -> Result<&'a MeasuredPath> {
    Ok(&check::slice("path", path, 1)?[0].0)
}

/// Runs a query that has no context to keep a message in. No panic gets past it.
#[inline(always)]
fn query(body: impl FnOnce() -> Result) -> MwStatus {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => MwStatus::Ok,
        Ok(Err(error)) => error.status(),
        Err(_) => MwStatus::Panic,
    }
}

/// A new measured path, of no length. `mw_measured_path_destroy` frees it.
#[unsafe(no_mangle)]
pub extern "C" fn mw_measured_path_create() -> *mut MwMeasuredPath {
    Box::into_raw(Box::default())
}

/// Frees a measured path. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_measured_path_destroy(path: *mut MwMeasuredPath) {
    if !path.is_null() {
        drop(Box::from_raw(path));
    }
}

/// Measures the whole of the path with this number, and writes its length. It keeps no pointer of the caller's, and
/// reuses its memory. After a refusal it is as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_measured_path_set(
    context: *mut MwContext,
    path: *mut MwMeasuredPath,
    paths: *const MwPaths,
    number: u32,
    length: *mut f32,
) -> MwStatus {
    guard(context, |context| {
        check::put("length", length, measured(path)?.length())?;
        let measured = &mut (*path).0;
        path::measure(&mut context.path, &check::one("paths", paths)?.checked()?, number as usize, measured)?;
        check::put("length", length, measured.length())
    })
}

/// Makes `lane` the line at an offset to the right of another path and above it, and writes its length. The offset
/// banks with the path and grows with its size. Inside a bend that is tighter than the offset, the lane has a corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_measured_path_set_lane(
    context: *mut MwContext,
    lane: *mut MwMeasuredPath,
    path: *const MwMeasuredPath,
    right: f32,
    up: f32,
    length: *mut f32,
) -> MwStatus {
    guard(context, |context| {
        check::put("length", length, measured(lane)?.length())?;
        crate::ensure!(!std::ptr::eq(lane, path), InvalidArgument, "a path cannot be its own lane");
        input::numbers(&[("offset", right), ("offset", up)])?;
        let lane = &mut (*lane).0;
        context.path.lanes.find(measured(path)?, Vec2::new(right, up), lane);
        check::put("length", length, lane.length())
    })
}

/// Writes the distance that is reached from `distance` by going `travel` further at an offset, where bends are longer
/// or shorter than on the path itself. It runs on past either end. Refuses a number that is not finite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_measured_path_advance(
    path: *const MwMeasuredPath,
    distance: f32,
    right: f32,
    up: f32,
    travel: f32,
    reached: *mut f32,
) -> MwStatus {
    query(|| {
        input::numbers(&[("distance", distance), ("offset", right), ("offset", up), ("travel", travel)])?;
        check::put("reached", reached, measured(path)?.advance(distance, Vec2::new(right, up), travel))
    })
}

/// Writes the place at each of `count` distances. A loop wraps round, and an open path stops at its ends. `offsets` is
/// null, or has two numbers for each distance, which move its place to the right and upwards over the surface.
/// Refuses a number that is not finite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_measured_path_sample(
    path: *const MwMeasuredPath,
    distances: *const f32,
    offsets: *const f32,
    count: u32,
    samples: *mut MwPathSample,
) -> MwStatus {
    query(|| {
        let count = count as usize;
        let distances = check::slice("distances", distances, count)?;
        let offsets = check::optional("offsets", offsets.cast(), count)?;
        path::sample(measured(path)?, distances, offsets, check::out("samples", samples, count)?)
    })
}

/// Writes the place of a vehicle at a distance and an offset. It is the sample there, except that it rounds each hard
/// corner, so that it always faces the way that it moves. Refuses a number that is not finite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_measured_path_steer(
    path: *const MwMeasuredPath,
    distance: f32,
    right: f32,
    up: f32,
    place: *mut MwPathSample,
) -> MwStatus {
    query(|| check::put("place", place, path::steer(measured(path)?, distance, Vec2::new(right, up))?))
}

/// Writes the nearest place to each of `count` points, given as x, y and z. Refuses a number that is not finite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_measured_path_nearest(
    path: *const MwMeasuredPath,
    points: *const f32,
    count: u32,
    hits: *mut MwPathHit,
) -> MwStatus {
    query(|| {
        let points = check::slice("points", points.cast(), count as usize)?;
        path::nearest(measured(path)?, points, check::out("hits", hits, points.len())?)
    })
}

/// Finds the distances at which to place things about `spacing` apart, with one at each end and at each turn of 30
/// degrees or more. Writes how many there are to `count`, and as many as `capacity` allows to `distances`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_measured_path_space(
    context: *mut MwContext,
    path: *const MwMeasuredPath,
    spacing: f32,
    distances: *mut f32,
    capacity: u32,
    count: *mut u32,
) -> MwStatus {
    guard(context, |_| {
        let mut out = check::out("distances", distances, capacity as usize)?;
        let (spaced, total) = measured(path)?.spaced(spacing)?;
        check::put("count", count, total as u32)?;
        spaced.take(out.len()).enumerate().for_each(|(number, distance)| out.put(number, distance));
        Ok(())
    })
}

/// Writes the length of the first path, and its place at each of `count` distances. Each call measures the path again:
/// to ask more than once, use `mw_measured_path_set`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_path_sample(
    context: *mut MwContext,
    paths: *const MwPaths,
    distances: *const f32,
    count: u32,
    samples: *mut MwPathSample,
    length: *mut f32,
) -> MwStatus {
    guard(context, |context| {
        let paths = check::one("paths", paths)?.checked()?;
        let distances = check::slice("distances", distances, count as usize)?;
        let samples = check::out("samples", samples, distances.len())?;
        crate::ensure!(
            !paths.points.is_empty() || distances.is_empty(),
            InvalidArgument,
            "a path with no points has no places"
        );
        check::put("length", length, path::sample_once(&mut context.path, &paths, distances, samples)?)
    })
}

/// A mesh to bend along a measured path, repeated end to end. Its z runs along the path, its x to the right and its y
/// up. Whole copies fit between the path's ends and hard corners. A long face is sliced where the path bends under it.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwBentMesh {
    /// An `MwMeasuredPath`.
    pub path: *const c_void,
    /// x, y and z for each vertex.
    pub positions: *const f32,
    /// x, y and z for each vertex, or null.
    pub normals: *const f32,
    /// x, y, z and w for each vertex, or null.
    pub tangents: *const f32,
    /// A colour for each vertex, or null.
    pub colors: *const MwColor,
    /// u and v for each vertex, or null.
    pub uvs: *const f32,
    /// Three for each triangle.
    pub indices: *const u32,
    /// The index at which each submesh starts, and one more entry for where the last one ends.
    pub submesh_offsets: *const u32,
    /// Null, or takes the range of each submesh over all the copies.
    pub ranges: *mut MwRange,
    /// Null, or the path's x, y and z axes and its origin in the space to build in: twelve numbers.
    pub path_space: *const f32,
    /// The number of vertices.
    pub vertex_count: u32,
    /// The number of indices.
    pub index_count: u32,
    /// The number of submeshes.
    pub submesh_count: u32,
    /// About how long each copy is. Default 0: the mesh's own length.
    pub spacing: f32,
    /// The copies run along the lane this far to the right and upwards: see `mw_measured_path_set_lane`. Default 0.
    pub offset: [f32; 2],
}

impl Generator for MwBentMesh {
    const NAME: &str = "bent mesh";

    unsafe fn build(&self, context: &mut MwContext, writer: &mut Writer) -> Result {
        let count = self.vertex_count as usize;
        let mesh = SourceMesh {
            positions: check::slice("positions", self.positions.cast(), count)?,
            normals: check::optional("normals", self.normals.cast(), count)?,
            tangents: check::optional("tangents", self.tangents.cast(), count)?,
            colors: check::optional("colors", self.colors, count)?,
            uvs: check::optional("uvs", self.uvs.cast(), count)?,
            indices: check::slice("indices", self.indices, self.index_count as usize)?,
            submesh_offsets: check::offsets("submesh_offsets", self.submesh_offsets, self.submesh_count)?,
        };
        let ranges = check::optional_out("ranges", self.ranges, self.submesh_count as usize)?;
        let mut bend = Bend { mesh, spacing: self.spacing, offset: self.offset.into(), ..Bend::default() };
        if let &[x, y, z, origin] = check::optional::<[f32; 3]>("path_space", self.path_space.cast(), 4)? {
            bend.axes = Mat3::from_cols_array_2d(&[x, y, z]);
            bend.origin = origin.into();
        }
        bend.build(&mut context.path.bend, measured(self.path.cast())?, ranges, writer)
    }
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_bent_mesh_default(bent: *mut MwBentMesh) {
    check::put_defaults(bent);
}

/// Appends `count` bent meshes to a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_bent_mesh_build(
    context: *mut MwContext,
    bent: *const MwBentMesh,
    count: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    generator::build(context, bent, count, mesh)
}
