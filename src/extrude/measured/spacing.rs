//! Spaces things along a path so that they fit its ends and its hard corners.

use super::path::MeasuredPath;
use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_SHAPE_POINTS;

/// Things that are nearer than this part of their spacing, and than the profile's size, look doubled.
const LEAST_GAP: f32 = 0.2;

impl MeasuredPath {
    /// Cuts each stretch between hard corners into the equal intervals that are nearest to `spacing` long. Returns the
    /// distances at which each interval starts and ends, and how many there are.
    pub fn intervals(&self, spacing: f32) -> Result<(impl Iterator<Item = [f32; 2]> + Clone, usize)> {
        ensure!(spacing > 0.0, InvalidArgument, "the spacing is {spacing}, and must be above zero");
        let count_in = move |stretch: &[f32]| libm::roundf((stretch[1] - stretch[0]) / spacing).max(1.0);
        let total: f64 = self.corners.windows(2).map(|stretch| f64::from(count_in(stretch))).sum();
        let most = MW_MAX_SHAPE_POINTS;
        ensure!(
            total <= most.into(),
            LimitExceeded,
            "a spacing of {spacing} makes {total} pieces, past the limit of {most}"
        );

        let intervals = self.corners.windows(2).flat_map(move |stretch| {
            let count = count_in(stretch) as usize;
            let boundary = move |number: usize| match number == count {
                true => stretch[1],
                false => stretch[0] + (stretch[1] - stretch[0]) * (number as f32 / count as f32),
            };
            (0..count).map(move |number| [boundary(number), boundary(number + 1)])
        });
        Ok((intervals, total as usize))
    }

    /// The distances at which to place things about `spacing` apart, with one at each end and hard corner, and how
    /// many there are. A loop's end is its start, and is left out.
    pub fn spaced(&self, spacing: f32) -> Result<(impl Iterator<Item = f32>, usize)> {
        let (intervals, count) = self.intervals(spacing)?;
        let end = (count > 0 && !self.is_closed()).then_some(self.length());
        // Of corners that come close together, only the last gets anything.
        let least_gap = (LEAST_GAP * spacing).min(self.profile_size.max_element());
        let is_clear = move |&[start, end]: &[f32; 2]| start == 0.0 || end - start >= least_gap;
        let starts = intervals.filter(is_clear).map(|[start, _]| start);
        let count = starts.clone().count() + usize::from(end.is_some());
        Ok((starts.chain(end), count))
    }
}
