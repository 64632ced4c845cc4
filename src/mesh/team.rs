//! One build that the caller's threads share, with the same bytes as one thread gives.
//!
//! The build's parts, such as lines or regions, are cut into ranges. Each thread takes the next range, and builds it into
//! a piece of its own, which is small enough to stay in its cache. A range's place in the mesh is known once all those
//! before it are built, as in Merrill and Garland's single-pass prefix scan. Its thread then copies it there:
//!
//! ```text
//! ranges   |  0  |  1  |  2  |    3     |  4  |    5     |  6  |  7  |
//!               placed         building  built  building   not taken
//! ```
//!
//! Invariant: a thread waits only for an earlier range, which another thread is building at that moment. So it does not
//! matter how many threads come, or when, and a single one does the whole build.
#![allow(unsafe_code)]

use super::piece::Piece;
use super::{Divisible, IndexHistory, MwMesh, MwRange, MwTopology, Size, Writer};
use crate::error::{Error, Result};
use crate::{ensure, error};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Even a small build has this many ranges, if it has the parts, so that threads finish at about the same time.
const LEAST_RANGES: usize = 16;
const MOST_RANGES: usize = 4096;
/// The pieces that a thread builds ahead of a slow range before it waits for that. This bounds its memory.
const MOST_AHEAD: usize = 16;

/// What the threads of a build have in common.
#[derive(Default)]
pub struct MeshTeam {
    ledger: Mutex<Ledger>,
    /// Signalled when ranges have been placed, or the build has failed.
    progress: Condvar,
}

/// The memory that one thread reuses.
#[derive(Default)]
pub struct Pieces {
    /// The last was used most recently, and is the likeliest to be in the cache.
    free: Vec<Piece>,
    /// Those that wait for a place, with the numbers of their ranges, in rising order.
    waiting: VecDeque<(usize, Piece)>,
}

/// What is known of one range.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// Its size. Until it is built, that of the same range in the last build, which is a good guess.
    size: Size,
    /// Its bounds, topology and key, from when it is built until it is placed.
    built: Option<Summary>,
    /// Where to copy it. It has no indices if the mesh still holds them.
    place: MwRange,
}

#[derive(Clone, Copy, Default)]
struct Summary {
    bounds: [[f32; 3]; 2],
    is_lines: bool,
    topology_key: u64,
}

#[derive(Default)]
struct Ledger {
    /// The parts, once a thread has come.
    parts: Option<Range<usize>>,
    range_count: usize,
    entries: Vec<Entry>,
    /// Invariant: `placed <= taken <= range_count`.
    taken: usize,
    placed: usize,
    /// A copy of the caller's mesh, with the placed ranges appended.
    mesh: MwMesh,
    history: IndexHistory,
    /// What the placed ranges add.
    added: Size,
    has_lines: bool,
    /// Set when the mesh has refused a range. The rest are then only counted.
    is_counting: bool,
    /// The earliest range that failed, which is where one thread would have stopped.
    failure: Option<(usize, Error)>,
    sleepers: usize,
}

// SAFETY: the mesh's pointers are followed only in `MeshTeam::share`, whose caller vouches for them.
unsafe impl Send for Ledger {}

impl MeshTeam {
    /// Builds ranges until none is left. Every thread passes the same mesh and an equal build, and the errors of its
    /// parts are kept for [`MeshTeam::finish`].
    ///
    /// # Safety
    /// As for [`Writer::new`]. Until `finish`, nothing else changes the mesh or touches its buffers.
    pub unsafe fn share(&self, pieces: &mut Pieces, mesh: &MwMesh, build: &mut dyn Divisible) -> Result {
        pieces.free.extend(pieces.waiting.drain(..).map(|(_, piece)| piece));
        let mut ledger = self.lock();
        ledger.join(mesh, build.parts(), build.range_count())?;
        let target = ledger.mesh;
        while ledger.failure.is_none() {
            if let Some((number, piece)) = pieces.waiting.pop_front_if(|(number, _)| *number < ledger.placed) {
                // 1. Copy a piece whose place is known.
                let parts = ledger.parts_of(number);
                let place = ledger.entries[number].place;
                let is_wanted = !ledger.is_counting;
                drop(ledger);
                if is_wanted {
                    // SAFETY: the caller vouches for the buffers, and the ledger gives out each place once.
                    unsafe { piece.copy_to(&target, place) };
                    build.moved(parts, place);
                }
                pieces.free.push(piece);
                ledger = self.lock();
            } else if ledger.taken < ledger.range_count && pieces.waiting.len() < MOST_AHEAD {
                // 2. Or build the next range.
                ledger = self.build_next(ledger, pieces, &target, build);
            } else if pieces.waiting.is_empty() {
                break;
            } else {
                // 3. Or wait for the range that holds these up.
                ledger.sleepers += 1;
                ledger = self.progress.wait(ledger).unwrap_or_else(PoisonError::into_inner);
                ledger.sleepers -= 1;
            }
        }
        Ok(())
    }

    /// Ends the build for every thread, after a failure that belongs to no range.
    pub fn abandon(&self, error: Error) {
        self.lock().fail(0, error);
        self.progress.notify_all();
    }

    /// Makes what the threads wrote part of the mesh, or refuses all of it, as [`Writer::finish`] does. A mesh with no
    /// buffers only gets its needed counts. The team is then ready for another build.
    ///
    /// # Safety
    /// As for [`Writer::new`].
    pub unsafe fn finish(&mut self, mesh: &mut MwMesh, has_buffers: bool) -> Result {
        let ledger = self.ledger.get_mut().unwrap_or_else(PoisonError::into_inner);
        let was_shared = ledger.parts.take().is_some();
        if let Some((_, error)) = ledger.failure.take() {
            // Some of the indices that the buffer held may have been overwritten.
            mesh.held_topology_key = 0;
            return Err(error);
        }
        ensure!(was_shared, InvalidArgument, "no thread has taken a share of the build");
        debug_assert_eq!(ledger.placed, ledger.range_count);
        if !has_buffers {
            return ledger.added.report(mesh);
        }
        if ledger.is_counting {
            // SAFETY: the caller's promise.
            let mut writer = unsafe { Writer::new(mesh) };
            count(&mut writer, ledger.added, ledger.has_lines);
            writer.finish()?;
            return Err(error!(InvalidArgument, "the mesh is not the one that the threads shared"));
        }
        *mesh = ledger.mesh;
        Size::default().report(mesh)
    }

    /// Builds one range while the ledger is unlocked, and places all that can then be placed.
    fn build_next<'a>(
        &'a self,
        mut ledger: MutexGuard<'a, Ledger>,
        pieces: &mut Pieces,
        target: &MwMesh,
        build: &mut dyn Divisible,
    ) -> MutexGuard<'a, Ledger> {
        let number = ledger.taken;
        ledger.taken += 1;
        let parts = ledger.parts_of(number);
        let expected = ledger.entries[number].size;
        let is_counting = ledger.is_counting;
        drop(ledger);

        let add = &mut |writer: &mut Writer| build.add_parts(parts.clone(), writer);
        let result = if is_counting {
            measure(add).map(|size| (size, Summary::default()))
        } else {
            let mut piece = pieces.free.pop().unwrap_or_default();
            let filled = piece.fill(target, expected, add);
            pieces.waiting.push_back((number, piece));
            filled.map(|built| summarize(&built))
        };

        let mut ledger = self.lock();
        if let Err(error) = result.and_then(|(size, summary)| ledger.record(number, size, summary)) {
            ledger.fail(number, error);
        }
        if ledger.sleepers > 0 {
            self.progress.notify_all();
        }
        ledger
    }

    /// A thread that panics abandons the build, so nothing reads what it left half changed.
    fn lock(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger {
    /// Starts the build, if this is the first thread to come.
    fn join(&mut self, mesh: &MwMesh, parts: Range<usize>, range_count: usize) -> Result {
        if let Some(known) = &self.parts {
            ensure!(*known == parts, InvalidArgument, "the threads of a team were given different shapes");
            return Ok(());
        }
        self.range_count = range_count.clamp(LEAST_RANGES, MOST_RANGES).min(parts.len());
        self.parts = Some(parts);
        self.entries.resize(self.range_count, Entry::default());
        self.entries.iter_mut().for_each(|entry| entry.built = None);
        self.taken = 0;
        self.placed = 0;
        self.mesh = *mesh;
        self.added = Size::default();
        self.has_lines = false;
        self.is_counting = mesh.vertex_capacity == 0;
        Ok(())
    }

    fn parts_of(&self, number: usize) -> Range<usize> {
        let parts = self.parts.clone().unwrap_or_default();
        let start =
            |number: usize| parts.start + (parts.len() as u64 * number as u64 / self.range_count as u64) as usize;
        start(number)..start(number + 1)
    }

    /// Takes note of a built range, and places those that no longer wait for any other.
    fn record(&mut self, number: usize, size: Size, summary: Summary) -> Result {
        self.entries[number] = Entry { size, built: Some(summary), place: MwRange::default() };
        while let Some(summary) = self.entries.get_mut(self.placed).and_then(|entry| entry.built.take()) {
            let size = self.entries[self.placed].size;
            self.added.add(1, size.vertices as usize, size.indices as usize);
            self.has_lines |= summary.is_lines;
            // This stops a build that has passed the limits from running on for nothing.
            self.added.report(&mut MwMesh::default())?;
            if !self.is_counting {
                match self.append(size, summary) {
                    Ok(place) => self.entries[self.placed].place = place,
                    Err(_) => self.is_counting = true,
                }
            }
            self.placed += 1;
        }
        Ok(())
    }

    /// Makes room for a range at the end of the mesh, with its bounds and its key.
    fn append(&mut self, size: Size, summary: Summary) -> Result<MwRange> {
        let mesh = &mut self.mesh;
        if size.vertices == 0 {
            // A writer would use up the held key.
            return Ok(MwRange {
                first_vertex: mesh.vertex_count,
                first_index: mesh.index_count,
                ..MwRange::default()
            });
        }
        // SAFETY: this writer stores nothing. Taking the ribbons' streams keeps it from zeroing them.
        let mut writer = unsafe { Writer::with_history(mesh, Some(&mut self.history)) };
        writer.ribbon_streams();
        let mark = writer.mark();
        count(&mut writer, Size { indices: 0, ..size }, summary.is_lines);
        writer.enclose(summary.bounds);
        let mut place = writer.since(mark);
        if summary.topology_key == 0 || writer.needs_indices(summary.topology_key, size.indices as usize) {
            count(&mut writer, Size { vertices: 0, ..size }, false);
            place = writer.since(mark);
        }
        writer.finish().map(|()| place)
    }

    fn fail(&mut self, number: usize, error: Error) {
        if self.failure.as_ref().is_none_or(|(earliest, _)| number < *earliest) {
            self.failure = Some((number, error));
        }
    }
}

/// A bound on a build's size, as a build of one part. It answers a mesh that only asks for sizes.
impl Divisible for Size {
    fn parts(&self) -> Range<usize> {
        0..1
    }

    fn range_count(&self) -> usize {
        1
    }

    fn add_parts(&mut self, _: Range<usize>, writer: &mut Writer) -> Result {
        self.report(&mut MwMesh::default())?;
        count(writer, *self, false);
        Ok(())
    }
}

/// Counts vertices and indices that something else stores.
fn count(writer: &mut Writer, size: Size, is_lines: bool) {
    let mark = writer.mark();
    writer.add_vertices(size.vertices as usize);
    writer.index_count = writer.index_count.saturating_add(size.indices as usize);
    if is_lines {
        writer.declare_lines(mark);
    }
}

fn measure(build: &mut dyn FnMut(&mut Writer) -> Result) -> Result<Size> {
    let mut nowhere = MwMesh::default();
    // SAFETY: the mesh has no buffers.
    let mut counter = unsafe { Writer::new(&mut nowhere) };
    build(&mut counter).map(|()| counter.size())
}

fn summarize(built: &MwMesh) -> (Size, Summary) {
    let size = Size { vertices: built.vertex_count.into(), indices: built.index_count.into() };
    let summary = Summary {
        bounds: [built.bounds_min, built.bounds_max],
        is_lines: built.topology == MwTopology::Lines,
        topology_key: built.topology_key,
    };
    (size, summary)
}
