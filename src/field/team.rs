//! One trace that the caller's threads share. Each takes the next range of seeds, and their lines are joined in order.

use super::lines::{self, TracedLines};
use super::tracer::{BATCH, Plan, Trace, Tracer};
use crate::ensure;
use crate::error::{Error, Result};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A range has at least this many seeds, since fewer would leave the integrator's lanes idle.
const LEAST_SEEDS: usize = 32;
/// Ranges are shorter than a batch where that gives this many, so that threads finish at about the same time.
const WANTED_RANGES: usize = 8;

/// What the threads of a trace have in common.
#[derive(Default)]
pub struct TraceTeam(Mutex<Ledger>);

#[derive(Default)]
struct Ledger {
    /// The numbers of the seeds, and the field's channels of scalars, once a thread has come.
    shape: Option<(Range<usize>, usize)>,
    /// The lines of each range. A thread takes one out while it traces.
    pieces: Vec<TracedLines>,
    taken: usize,
    point_count: usize,
    failure: Option<Error>,
}

impl TraceTeam {
    /// Traces ranges until none is left. Every thread passes an equal trace. After an error, abandon the trace.
    pub fn share(&self, tracer: &mut Tracer, trace: &Trace) -> Result {
        let plan = Plan::new(trace)?;
        let seeds = plan.seeds.clone();
        let length =
            if plan.is_divisible() { (seeds.len() / WANTED_RANGES).clamp(LEAST_SEEDS, BATCH) } else { usize::MAX };

        let mut ledger = self.lock();
        let shape = (seeds.clone(), trace.field.channel_count());
        let is_same = *ledger.shape.get_or_insert_with(|| shape.clone()) == shape;
        ensure!(is_same, InvalidArgument, "the threads of a team were given different traces");
        while ledger.failure.is_none() && ledger.taken < seeds.len().div_ceil(length) {
            let number = ledger.taken;
            ledger.taken += 1;
            if ledger.pieces.len() == number {
                ledger.pieces.push(TracedLines::default());
            }
            let mut piece = std::mem::take(&mut ledger.pieces[number]);
            drop(ledger);

            let first = seeds.start + number * length;
            tracer.trace_into(&plan, first..first.saturating_add(length).min(seeds.end), &mut piece)?;

            ledger = self.lock();
            ledger.point_count += piece.points.len();
            ledger.pieces[number] = piece;
            lines::check_point_count(ledger.point_count)?;
        }
        Ok(())
    }

    /// Ends the trace for every thread.
    pub fn abandon(&self, error: Error) {
        self.lock().failure.get_or_insert(error);
    }

    /// Joins the threads' lines in a tracer's memory. The team is then ready for another trace.
    pub fn finish<'a>(&mut self, tracer: &'a mut Tracer) -> Result<&'a TracedLines> {
        let ledger = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let range_count = std::mem::take(&mut ledger.taken);
        let shape = ledger.shape.take();
        ledger.point_count = 0;
        ledger.failure.take().map_or(Ok(()), Err)?;
        ensure!(shape.is_some(), InvalidArgument, "no thread has taken a share of the trace");
        Ok(tracer.join(&ledger.pieces[..range_count], shape.map_or(0, |(_, channel_count)| channel_count)))
    }

    /// A thread that panics abandons the trace, so nothing reads what it left half changed.
    fn lock(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
