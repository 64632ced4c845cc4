//! The range of data along one side of a graph, and the round values at which its grid lines lie.

use crate::ensure;
use crate::error::Result;
use crate::input;
use crate::limits::MW_MAX_SERIES;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// Where the range of a graph's axis comes from.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwAxisRange {
    /// From `min` to `max`. Data beyond them is drawn outside the rectangle.
    Unclipped = 0,
    /// From `min` to `max`. Data beyond them is cut off.
    Fixed = 1,
    /// From the least value to the greatest.
    Fit = 2,
    /// As `Fit`, widened to round values, so that it seldom changes as data arrives.
    FitRounded = 3,
}

/// One axis of a graph.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MwGraphAxis {
    /// Default unclipped.
    pub range: MwAxisRange,
    /// The value at the left or the bottom, unless the range is fitted to some data. Default 0.
    pub min: f32,
    /// The value at the right or the top. It may be less than `min`. Default 1.
    pub max: f32,
    /// The most cells into which grid lines divide the range. They lie at multiples of 1, 2 or 5 times a power of ten.
    /// Default 0, which is no grid.
    pub grid_cells: u32,
}

impl Default for MwGraphAxis {
    fn default() -> Self {
        Self { range: MwAxisRange::Unclipped, min: 0.0, max: 1.0, grid_cells: 0 }
    }
}

/// What an axis came to, for its data.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MwGraphScale {
    /// The value at the left or the bottom.
    pub min: f32,
    /// The value at the right or the top.
    pub max: f32,
    /// Grid lines lie at the multiples of this. It is 0 if there is no grid.
    pub grid_step: f32,
}

/// The cells whose size a rounded range is a multiple of, if there is no grid.
const CELLS_WITHOUT_GRID: u32 = 5;
/// A value within this share of a cell from a grid line is on it. It absorbs the rounding of decimal steps.
const ON_LINE: f64 = 1e-4;

impl MwGraphAxis {
    pub(super) fn check(&self, name: &str) -> Result {
        input::elements(name, &[[self.min, self.max]])?;
        ensure!(
            self.is_fitted() || self.min != self.max,
            InvalidArgument,
            "{name} runs from {} to the same value",
            self.min
        );
        let cells = self.grid_cells;
        ensure!(
            cells <= MW_MAX_SERIES,
            LimitExceeded,
            "{name} has {cells} grid cells, past the limit of {MW_MAX_SERIES}"
        );
        Ok(())
    }

    pub(super) fn is_fitted(&self) -> bool {
        matches!(self.range, MwAxisRange::Fit | MwAxisRange::FitRounded)
    }

    /// The least and the greatest value of the samples that are shown.
    pub(super) fn shown(&self) -> [f32; 2] {
        let Self { range, min, max, .. } = *self;
        if range == MwAxisRange::Fixed { [min.min(max), min.max(max)] } else { [f32::NEG_INFINITY, f32::INFINITY] }
    }

    /// The scale for data from `least` to `greatest`. With no data, `least` is the greater.
    pub(super) fn scale(&self, least: f32, greatest: f32) -> MwGraphScale {
        let [mut min, mut max] =
            if self.is_fitted() && least <= greatest { [least, greatest] } else { [self.min, self.max] }.map(f64::from);
        if min == max {
            // Level data runs through the middle.
            let margin = if min == 0.0 { 1.0 } else { min.abs() / 2.0 };
            min -= margin;
            max += margin;
        }
        let cells = if self.grid_cells > 0 { self.grid_cells } else { CELLS_WITHOUT_GRID };
        let step = round_step((max - min).abs() / f64::from(cells));
        if self.range == MwAxisRange::FitRounded && min < max {
            min = (min / step + ON_LINE).floor() * step;
            max = (max / step - ON_LINE).ceil() * step;
        }
        MwGraphScale {
            min: min as f32,
            max: max as f32,
            grid_step: if self.grid_cells > 0 { step as f32 } else { 0.0 },
        }
    }
}

impl MwGraphScale {
    /// Where each grid line lies, from 0 at `min` to 1 at `max`.
    pub(super) fn grid_lines(self) -> impl Iterator<Item = f32> {
        let [min, max, step] = [self.min, self.max, self.grid_step].map(f64::from);
        let first = (min.min(max) / step - ON_LINE).ceil();
        let last = (min.max(max) / step + ON_LINE).floor();
        let count = if step > 0.0 { ((last - first + 1.0) as u32).min(2 * MW_MAX_SERIES) } else { 0 };
        (0..count).map(move |line| (((first + f64::from(line)) * step - min) / (max - min)).clamp(0.0, 1.0) as f32)
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`: Heckbert's nice numbers (1990).
fn round_step(least: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(least).floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    steps.into_iter().find(|&step| step >= least * (1.0 - ON_LINE)).unwrap_or(10.0 * power)
}
