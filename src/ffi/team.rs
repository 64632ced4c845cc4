//! Exports that share one build or trace among the caller's threads.

use super::check;
use super::context::{MwContext, guard};
use super::field::{MwTrace, MwTracedLines};
use super::generator::Generator;
use super::region::MwRegions;
use super::streamlines::MwLines;
use crate::error::{Error, MwStatus, Result};
use crate::field::TraceTeam;
use crate::generators::region::{self, MwRegionRange};
use crate::generators::streamlines;
use crate::mesh::{Divisible, MeshTeam, MwMesh, MwRange, Output, Writer};
use std::ops::Range;

/// Shares one large build among threads of the caller's, with the same vertices, indices and errors as one thread gives.
///
/// Each thread calls an `mw_*_share` with a context of its own, and the same team, shapes and mesh. When all have
/// returned, call `mw_team_finish`, even after a failure. Any number of threads may come, at any time, and one is enough.
#[derive(Default)]
pub struct MwTeam {
    mesh: MeshTeam,
    trace: TraceTeam,
}

/// A new team, for one build or trace after another.
#[unsafe(no_mangle)]
pub extern "C" fn mw_team_create() -> *mut MwTeam {
    Box::into_raw(Box::default())
}

/// Frees a team. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_team_destroy(team: *mut MwTeam) {
    if !team.is_null() {
        drop(Box::from_raw(team));
    }
}

/// One thread's share of `mw_lines_build`, for one set of lines. See `MwTeam`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_lines_share(
    context: *mut MwContext,
    team: *const MwTeam,
    lines: *const MwLines,
    mesh: *const MwMesh,
) -> MwStatus {
    share_build(context, team, lines, mesh, &|context, team, lines, mesh| {
        let lines = lines.checked()?;
        team.share(&mut context.pieces, mesh, &mut streamlines::Builder::new(&mut context.lines, &lines)?)
    })
}

/// One thread's share of `mw_regions_build`, for one set of regions. See `MwTeam`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_regions_share(
    context: *mut MwContext,
    team: *const MwTeam,
    regions: *const MwRegions,
    mesh: *const MwMesh,
) -> MwStatus {
    share_build(context, team, regions, mesh, &|context, team, shapes, mesh| {
        let regions = shapes.checked()?;
        let builder = region::Builder::new(&mut context.region, &regions)?;
        check::optional_out("ranges", shapes.ranges, builder.selected().len())?;
        let range_count = if regions.ground.is_some() { DRAPED_RANGES } else { regions.points.len() / RANGE_POINTS };
        team.share(&mut context.pieces, mesh, &mut RegionShare { builder, range_count, ranges: shapes.ranges })
    })
}

/// Ends a shared build. It gives the status, the message and the mesh's counts that `mw_*_build` would have given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_team_finish(context: *mut MwContext, team: *mut MwTeam, mesh: *mut MwMesh) -> MwStatus {
    guard(context, |context| {
        check::slice("team", team, 1)?;
        let team = &mut (*team).mesh;
        match check::one("the mesh", mesh).and_then(|mesh| context.layout.check(mesh)) {
            Ok(has_buffers) => team.finish(&mut *mesh, has_buffers),
            Err(error) => {
                *team = MeshTeam::default();
                Err(error)
            }
        }
    })
}

/// One thread's share of `mw_trace`, which `mw_trace_finish` ends. See `MwTeam`. Evenly spaced lines depend on each
/// other, so one thread traces them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_trace_share(
    context: *mut MwContext,
    team: *const MwTeam,
    trace: *const MwTrace,
) -> MwStatus {
    let work = |context: &mut MwContext, team: &MwTeam| {
        team.trace.share(&mut context.tracer, &check::one("trace", trace)?.checked()?)
    };
    share(context, team, &work, |team, error| team.trace.abandon(error))
}

/// Ends a shared trace. It gives the status, the message and the lines that `mw_trace` would have given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_trace_finish(
    context: *mut MwContext,
    team: *mut MwTeam,
    lines: *mut MwTracedLines,
) -> MwStatus {
    guard(context, |context| {
        check::slice("team", team, 1)?;
        let traced = (*team).trace.finish(&mut context.tracer);
        check::put("lines", lines, MwTracedLines::default())?;
        check::put("lines", lines, MwTracedLines::of(traced?))
    })
}

/// About how many points of regions a thread builds at a time.
const RANGE_POINTS: usize = 2048;
/// On a ground the work follows the area, which is not known beforehand.
const DRAPED_RANGES: usize = 256;

/// Regions whose threads all write to the caller's one array of ranges, each to the entries of its own regions.
struct RegionShare<'a> {
    builder: region::Builder<'a>,
    range_count: usize,
    /// Null, or checked to have an entry for each selected region.
    ranges: *mut MwRegionRange,
}

impl RegionShare<'_> {
    /// The first of some regions' entries, and how many there are.
    fn entries(&self, regions: Range<usize>) -> (*mut MwRegionRange, usize) {
        let first = self.ranges.wrapping_add(regions.start - self.builder.selected().start);
        (first, if self.ranges.is_null() { 0 } else { regions.len() })
    }
}

impl Divisible for RegionShare<'_> {
    fn parts(&self) -> Range<usize> {
        self.builder.selected()
    }

    fn range_count(&self) -> usize {
        self.range_count
    }

    fn add_parts(&mut self, regions: Range<usize>, writer: &mut Writer) -> Result {
        let (first, count) = self.entries(regions.clone());
        // SAFETY: the team gives each selected region to one thread.
        self.builder.add(regions, unsafe { Output::from_raw_parts(first, count) }, writer)
    }

    fn moved(&mut self, regions: Range<usize>, place: MwRange) {
        let (first, count) = self.entries(regions);
        for at in 0..count {
            // SAFETY: this thread has written the entry.
            let range = unsafe { &mut (*first.add(at)).range };
            range.first_vertex += place.first_vertex;
            range.first_index += place.first_index;
        }
    }
}

/// What one thread does to build shapes that have passed their first check.
type BuildShare<'a, G> = &'a dyn Fn(&mut MwContext, &MeshTeam, &G, &MwMesh) -> Result;

unsafe fn share_build<G: Generator>(
    context: *mut MwContext,
    team: *const MwTeam,
    shapes: *const G,
    mesh: *const MwMesh,
    build: BuildShare<G>,
) -> MwStatus {
    let work = |context: &mut MwContext, team: &MwTeam| {
        let mesh = check::one("the mesh", mesh)?;
        let has_buffers = context.layout.check(mesh)?;
        let shapes = check::one(G::NAME, shapes)?;
        if has_buffers {
            return build(context, &team.mesh, shapes, mesh);
        }
        let nowhere = MwMesh::default();
        match shapes.size()? {
            Some(mut bound) => team.mesh.share(&mut context.pieces, &nowhere, &mut bound),
            None => build(context, &team.mesh, shapes, &nowhere),
        }
    };
    share(context, team, &work, |team, error| team.mesh.abandon(error))
}

/// Runs one thread's work. Its failure, even a panic, is passed on to the team, whose other threads may be waiting.
unsafe fn share(
    context: *mut MwContext,
    team: *const MwTeam,
    work: &dyn Fn(&mut MwContext, &MwTeam) -> Result,
    abandon: fn(&MwTeam, Error),
) -> MwStatus {
    let mut joined = None;
    let status = guard(context, |context| work(context, joined.insert(&check::slice("team", team, 1)?[0])));
    if let Some(team) = joined.filter(|_| status != MwStatus::Ok) {
        abandon(team, Error::new(status, format_args!("{}", (*context).message())));
    }
    status
}
