//! Traces a field from its seeds.

use super::even::Placer;
use super::grid::Field;
use super::integrate::{Integrator, Start};
use super::lines::{Halves, TracedLines};
use super::ranges;
use super::sample::Sampler;
use super::seeds::MwSeedFrame;
use super::spacing::Spacing;
use super::style::{MwSeeding, MwTraceStyle};
use crate::error::Result;
use crate::limits::MW_MAX_SEEDS;
use crate::{ensure, input};
use std::ops::Range;

/// The seeds that are traced together. Lanes stand idle at the end of a batch, and a large one leaves the cache.
pub(super) const BATCH: usize = 256;

/// What to trace.
#[derive(Clone, Copy, Default)]
pub struct Trace<'a> {
    /// The field.
    pub field: Field<'a>,
    /// The seeds, for [`MwSeeding::Points`].
    pub seeds: &'a [[f32; 3]],
    /// Where a shape of seeds lies. With none it fills the field.
    pub frame: Option<MwSeedFrame>,
    /// The first seed to trace, and the most. However the seeds are split, their lines have the same bytes.
    ///
    /// Evenly spaced lines depend on those before them, so a selection of those takes as long as all up to its end.
    pub selection: Option<(usize, usize)>,
    /// The options.
    pub style: MwTraceStyle,
}

/// The memory that tracing reuses, and the latest lines.
#[derive(Default)]
pub struct Tracer {
    lines: TracedLines,
    placer: Placer,
    seeds: Vec<[f32; 3]>,
    starts: Vec<Start>,
    batch: Vec<Halves>,
}

/// A trace that has passed its checks, with its options suited to its field.
pub(super) struct Plan<'a> {
    trace: &'a Trace<'a>,
    style: MwTraceStyle,
    seeding: Seeding,
    /// The numbers of the seeds to trace.
    pub seeds: Range<usize>,
}

enum Seeding {
    Even(Spacing),
    Given,
    Shape(MwSeedFrame),
}

impl<'a> Plan<'a> {
    pub fn new(trace: &'a Trace<'a>) -> Result<Self> {
        trace.field.check()?;
        let mut style = trace.style.fitted_to(&trace.field)?;
        let (first, most) = trace.selection.unwrap_or((0, usize::MAX));
        let end = first.saturating_add(most);
        if style.seeding == MwSeeding::Even {
            let seeding = Seeding::Even(Spacing::fit(&trace.field, &mut style));
            return Ok(Self { trace, style, seeding, seeds: first..end });
        }

        let is_given = style.seeding == MwSeeding::Points;
        let count = if is_given { trace.seeds.len() } else { style.seed_count as usize };
        ensure!(count <= MW_MAX_SEEDS as usize, LimitExceeded, "{count} seeds pass the limit of {MW_MAX_SEEDS}");
        input::elements("seed", trace.seeds)?;
        let frame = trace.frame.unwrap_or_else(|| MwSeedFrame::filling(&trace.field));
        frame.check()?;
        let seeding = if is_given { Seeding::Given } else { Seeding::Shape(frame) };
        Ok(Self { trace, style, seeding, seeds: first..end.min(count) })
    }

    /// Whether a range of the seeds costs only its share of the time.
    pub fn is_divisible(&self) -> bool {
        !matches!(self.seeding, Seeding::Even(_))
    }

    fn seed(&self, number: usize) -> [f32; 3] {
        match &self.seeding {
            Seeding::Shape(frame) => frame.seed(self.style.seeding, number, self.style.seed_count as usize),
            _ => self.trace.seeds[number],
        }
    }
}

impl Tracer {
    /// Traces a line from each seed. One that is outside the field, or in still or missing flow, gives an empty line.
    pub fn trace(&mut self, trace: &Trace) -> Result<&TracedLines> {
        let plan = Plan::new(trace)?;
        let mut lines = std::mem::take(&mut self.lines);
        let result = self.trace_into(&plan, plan.seeds.clone(), &mut lines);
        self.lines = lines;
        result.map(|()| self.with_ranges())
    }

    /// Replaces `lines` with those of some of a plan's seeds, all but their colours' ranges.
    pub(super) fn trace_into(&mut self, plan: &Plan, seeds: Range<usize>, lines: &mut TracedLines) -> Result {
        let field = plan.trace.field;
        lines.clear();
        if let Seeding::Even(spacing) = plan.seeding {
            self.placer.place(field, plan.style, spacing, seeds, lines)?;
        } else {
            let integrator = Integrator::new(field, plan.style);
            for first in seeds.clone().step_by(BATCH) {
                self.seeds.clear();
                self.seeds.extend((first..seeds.end.min(first + BATCH)).map(|number| plan.seed(number)));
                integrator.run(&self.seeds, &mut self.starts, &mut self.batch, None);
                self.batch[..self.seeds.len()].iter().try_for_each(|halves| lines.push(halves))?;
            }
        }
        Sampler::new(field).sample_scalars(&lines.points, &mut lines.scalars);
        Ok(())
    }

    /// Takes the lines of consecutive ranges of seeds as its latest.
    pub(super) fn join(&mut self, pieces: &[TracedLines], channel_count: usize) -> &TracedLines {
        self.lines.join(pieces, channel_count);
        self.with_ranges()
    }

    fn with_ranges(&mut self) -> &TracedLines {
        self.lines.speed_range = ranges::of_speeds(&self.lines.speeds);
        self.lines.time_range = ranges::of_times(&self.lines);
        &self.lines
    }
}
