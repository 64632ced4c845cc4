//! Which lines, and which of their points, are drawn.

use super::filter::{self, MwFilterRule, MwFilterVolume, MwLineFilter};
use super::lines::Lines;
use super::style::MwUnselected;
use crate::error::Result;
use crate::input;
use crate::limits::MW_MAX_MAGNITUDE;
use crate::mesh::Output;
use glam::Vec3;
use std::ops::Range;

/// A run stops growing at this many points, so that it stays in the cache between passes over it.
const RUN_POINTS: usize = 2048;

/// How a line is drawn. Those that are more to the fore are less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Showing {
    Selected,
    Dimmed,
    Hidden,
}

/// Neighbouring lines that are drawn alike.
pub struct Run {
    pub lines: Range<usize>,
    pub showing: Showing,
}

/// Judges lines that have passed their check.
pub struct Selector<'a> {
    lines: &'a Lines<'a>,
    /// Whether no mask, filter or limit of length is in use.
    selects_all: bool,
}

impl<'a> Selector<'a> {
    pub fn new(lines: &'a Lines<'a>) -> Self {
        let has_volumes = lines.style.filter != MwLineFilter::None || !lines.filters.is_empty();
        Self { lines, selects_all: !has_volumes && lines.mask.is_empty() && !limits_length(lines) }
    }

    #[inline]
    pub fn showing(&self, number: usize) -> Showing {
        let style = &self.lines.style;
        let is_thinned = style.every_nth > 1 && !number.is_multiple_of(style.every_nth as usize);
        if is_thinned || self.lines.span(number..number + 1).len() < 2 {
            Showing::Hidden
        } else if self.selects_all || self.passes(number) {
            Showing::Selected
        } else if style.unselected == MwUnselected::Dimmed {
            Showing::Dimmed
        } else {
            Showing::Hidden
        }
    }

    /// The ways in which lines are drawn, in order. The dimmed ones come last, so that they blend over the selected
    /// ones, which their depth would otherwise hide.
    pub fn layers(&self) -> &'static [Showing] {
        let has_dimmed = !self.selects_all && self.lines.style.unselected == MwUnselected::Dimmed;
        if has_dimmed { &[Showing::Selected, Showing::Dimmed] } else { &[Showing::Selected] }
    }

    /// Visits the lines that are drawn in one way.
    pub fn for_each_run(
        &self,
        showing: Showing,
        numbers: Range<usize>,
        mut visit: impl FnMut(Run) -> Result,
    ) -> Result {
        let mut first = numbers.start;
        for number in numbers.clone() {
            let belongs = self.showing(number) == showing;
            let end = number + usize::from(belongs);
            if !belongs || end == numbers.end || self.lines.span(first..end).len() >= RUN_POINTS {
                if first < end {
                    visit(Run { lines: first..end, showing })?;
                }
                first = number + 1;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn passes(&self, number: usize) -> bool {
        let Lines { style, mask, filters, .. } = self.lines;
        let points = self.lines.line(number);
        let own = MwFilterVolume {
            shape: style.filter,
            rule: MwFilterRule::Include,
            center: style.filter_center,
            size: style.filter_size,
        };
        mask.get(number) != Some(&0)
            && filter::passes([own].into_iter().chain(filters.iter().copied()), points)
            && (!limits_length(self.lines) || (style.min_length..=style.max_length).contains(&length(points)))
    }
}

fn limits_length(lines: &Lines) -> bool {
    lines.style.min_length > 0.0 || lines.style.max_length < MW_MAX_MAGNITUDE
}

/// The length of a line, without its gaps.
pub fn length(points: &[[f32; 3]]) -> f32 {
    let legs = points.windows(2).map(|pair| Vec3::from(pair[0]).distance(pair[1].into()));
    legs.filter(|length| length.is_finite()).sum()
}

/// Lists the lines that pass the mask, the filters and the style, in rising order. Returns how many do, which may be
/// more than `numbers` holds.
pub fn selected<'a>(lines: &Lines, numbers: impl Into<Output<'a, u32>>) -> Result<usize> {
    let mut numbers = numbers.into();
    let selector = Selector::new(lines);
    let mut count = 0;
    for number in lines.check()?.filter(|&number| selector.showing(number) == Showing::Selected) {
        numbers.put(count, number as u32);
        count += 1;
    }
    Ok(count)
}

/// The runs of two or more finite points.
pub fn finite_runs(points: &[[f32; 3]]) -> Result<impl Iterator<Item = Range<usize>>> {
    let flat = points.as_flattened();
    let is_whole = flat.iter().fold(true, |all, &value| all & input::is_usable(value));
    if !is_whole && let Some(at) = flat.iter().position(|&value| value.is_finite() && !input::is_usable(value)) {
        return Err(input::unusable(format_args!("point {}", at / 3), flat[at]));
    }
    let mut start = 0;
    let runs = std::iter::from_fn(move || {
        let rest = points.get(start..)?;
        let gap = if is_whole { None } else { rest.iter().position(|&point| !Vec3::from(point).is_finite()) };
        let run = start..start + gap.unwrap_or(rest.len());
        start = run.end + 1;
        Some(run)
    });
    Ok(runs.filter(|run| run.len() > 1))
}
