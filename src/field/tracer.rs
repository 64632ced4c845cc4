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
const BATCH: usize = 256;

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

impl Tracer {
    /// Traces a line from each seed. One that is outside the field, or in still or missing flow, gives an empty line.
    pub fn trace(&mut self, trace: &Trace) -> Result<&TracedLines> {
        trace.field.check()?;
        let mut style = trace.style.fitted_to(&trace.field)?;
        let (first, most) = trace.selection.unwrap_or((0, usize::MAX));
        let wanted = first..first.saturating_add(most);

        self.lines.clear();
        if style.seeding == MwSeeding::Even {
            let spacing = Spacing::fit(&trace.field, &mut style);
            self.placer.place(trace.field, style, spacing, wanted, &mut self.lines)?;
        } else {
            self.trace_seeds(trace, style, wanted)?;
        }
        Sampler::new(trace.field).sample_scalars(&self.lines.points, &mut self.lines.scalars);
        self.lines.speed_range = ranges::of_speeds(&self.lines.speeds);
        self.lines.time_range = ranges::of_times(&self.lines);
        Ok(&self.lines)
    }

    fn trace_seeds(&mut self, trace: &Trace, style: MwTraceStyle, wanted: Range<usize>) -> Result {
        let is_given = style.seeding == MwSeeding::Points;
        let count = if is_given { trace.seeds.len() } else { style.seed_count as usize };
        ensure!(count <= MW_MAX_SEEDS as usize, LimitExceeded, "{count} seeds pass the limit of {MW_MAX_SEEDS}");
        input::elements("seed", trace.seeds)?;
        let frame = trace.frame.unwrap_or_else(|| MwSeedFrame::filling(&trace.field));
        frame.check()?;

        let integrator = Integrator::new(trace.field, style);
        let seed = |number| if is_given { trace.seeds[number] } else { frame.seed(style.seeding, number, count) };
        let end = wanted.end.min(count);
        for first in (wanted.start..end).step_by(BATCH) {
            self.seeds.clear();
            self.seeds.extend((first..end.min(first + BATCH)).map(seed));
            integrator.run(&self.seeds, &mut self.starts, &mut self.batch, None);
            self.batch[..self.seeds.len()].iter().try_for_each(|halves| self.lines.push(halves))?;
        }
        Ok(())
    }
}
