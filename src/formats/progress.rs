//! Tells another thread how far a read has got, and lets that cancel it.

use crate::ensure;
use crate::error::Result;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The progress of a read that is over.
pub const MW_PROGRESS_DONE: u32 = 10_000;

/// Where a step of a read reports to, and the step's share of the whole. By default nobody is watching.
#[derive(Clone, Copy, Default)]
pub struct Progress<'a> {
    watcher: Option<Watcher<'a>>,
    start: f32,
    length: f32,
}

#[derive(Clone, Copy)]
struct Watcher<'a> {
    done: &'a AtomicU32,
    is_cancelled: &'a AtomicU32,
}

impl<'a> Progress<'a> {
    /// Raises `done` towards [`MW_PROGRESS_DONE`], and stops the read soon after `is_cancelled` is no longer zero.
    pub fn new(done: &'a AtomicU32, is_cancelled: &'a AtomicU32) -> Self {
        Self { watcher: Some(Watcher { done, is_cancelled }), start: 0.0, length: MW_PROGRESS_DONE as f32 }
    }

    /// Two steps in a row, of which the first takes about a given share of the time.
    pub(super) fn split(self, share: f32) -> [Self; 2] {
        let first = Self { length: self.length * share, ..self };
        [first, Self { start: self.start + first.length, length: self.length - first.length, ..self }]
    }

    /// Says that some of the step's items are done. It fails if the read has been cancelled.
    #[inline]
    pub(super) fn report(self, done: usize, total: usize) -> Result {
        self.watcher
            .map_or(Ok(()), |watcher| watcher.tell(self.start + self.length * done as f32 / total.max(1) as f32))
    }

    /// Says that the whole step is done.
    pub(super) fn end(self) -> Result {
        self.report(1, 1)
    }
}

impl Watcher<'_> {
    #[inline(never)]
    fn tell(self, done: f32) -> Result {
        // Some text is read twice, and the progress then stands still.
        self.done.fetch_max((done + 0.5) as u32, Relaxed);
        ensure!(self.is_cancelled.load(Relaxed) == 0, Cancelled, "the read was cancelled");
        Ok(())
    }
}
