//! Rules out the legs of a dense graph that lie too deep inside its band to reach an envelope.
//!
//! Take two points at most two radii apart in x. Their discs leave no gap between them, so they hide the disc of any
//! point between them that is at least one radius lower than both. To find such pairs quickly, the line is divided into
//! columns half a radius wide, and only the highest point of each is considered.
//!
//! ```text
//!   | L |   |   | R |      L and R span four columns,
//!   |   | p |   |   |      and bury p
//! ```

use super::extremes::{greater, lesser};
use crate::simd::*;
use glam::Vec2;

/// The columns in two radii.
const SPAN: usize = 4;
/// How far, in radii, the union of two discs within three columns can dip: 1 - sqrt(1 - 0.75²), rounded up.
const DIP_WITHIN_THREE: f32 = 0.34;
/// With fewer points than this to a column, too few are buried to repay the search.
const LEAST_DENSITY: f32 = 1.0;

/// The points between two values of x.
#[derive(Clone, Copy)]
struct Column {
    /// The number of the first point after them.
    end: usize,
    /// Their greatest y, and the greatest y of their mirror image.
    tops: [f32; 2],
}

/// A run of consecutive legs that the columns have left exposed.
#[derive(Clone, Copy)]
struct Peak {
    /// The place of its first leg in the list.
    start: usize,
    /// Its highest point.
    top: Vec2,
}

/// The columns of a line, or none if it is too sparse.
#[derive(Default)]
pub struct Columns {
    columns: Vec<Column>,
    peaks: Vec<Peak>,
    radius: f32,
}

impl Columns {
    /// Divides a line into columns.
    pub fn measure(&mut self, points: &[Vec2], radius: f32) {
        self.columns.clear();
        self.radius = radius;
        let left = f64::from(points[0].x);
        let width = f64::from(radius) * 2.0 / SPAN as f64;
        let count = (f64::from(points[points.len() - 1].x) - left) / width;
        if count as f32 * LEAST_DENSITY > points.len() as f32 {
            return;
        }
        let mut end = 0;
        while end < points.len() {
            let right = left + width * (self.columns.len() + 1) as f64;
            let mut tops = [f32::NEG_INFINITY; 2];
            while let Some(point) = points.get(end).filter(|point| f64::from(point.x) <= right) {
                tops = [greater(tops[0], point.y), greater(tops[1], -point.y)];
                end += 1;
            }
            self.columns.push(Column { end, tops });
        }
    }

    /// Lists, by their first points, the legs that may reach the upper envelope (`up` is 1) or the lower (-1).
    /// The first leg and the last are always among them.
    pub fn exposed_legs(&mut self, points: &[Vec2], up: f32, legs: &mut Vec<u32>) {
        legs.clear();
        let leg_count = points.len() - 1;
        if self.columns.is_empty() {
            return legs.extend(0..leg_count as u32);
        }
        let side = usize::from(up < 0.0);
        let mut start = 0;
        let mut cover = f32::NEG_INFINITY;
        for (number, column) in self.columns.iter().enumerate() {
            let next_cover = self.cover(number + 1, side);
            let Some(last) = column.end.checked_sub(1).filter(|&last| last >= start) else {
                cover = next_cover;
                continue;
            };
            let rises_over = |leg: usize, height: f32| greater(points[leg].y * up, points[leg + 1].y * up) > height;
            if column.tops[side] > cover {
                // Writing each leg and counting only the exposed ones avoids a branch that noise makes unpredictable.
                let mut count = legs.len();
                legs.resize(count + last - start, 0);
                for leg in start..last {
                    legs[count] = leg as u32;
                    count += usize::from(rises_over(leg, cover));
                }
                legs.truncate(count);
            }
            // The column's last leg leaves it, and is buried only if it ends buried in the very next column.
            if last < leg_count
                && (self.columns[number + 1].end == column.end || rises_over(last, cover.min(next_cover)))
            {
                legs.push(last as u32);
            }
            start = column.end;
            cover = next_cover;
        }
        self.drop_buried_peaks(points, up, legs);
        debug_assert!(leg_count == 0 || legs.first() == Some(&0) && legs.last() == Some(&(leg_count as u32 - 1)));
    }

    /// The numbers of the points that may reach an envelope of a line that has columns. `list` is their memory.
    pub fn exposed_points<'a>(&self, points: &[Vec2], up: f32, list: &'a mut Vec<u32>) -> &'a [u32] {
        debug_assert!(!self.columns.is_empty());
        grow_column(list, points.len());
        let count = crate::dispatch!(simd => self.list_exposed_points(simd, bytemuck::cast_slice(points), up, list));
        &list[..count]
    }

    #[inline(always)]
    fn list_exposed_points<S: Simd>(&self, simd: S, points: &[[f32; 2]], up: f32, list: &mut [u32]) -> usize {
        /// The points whose tests fit in one mask.
        const BATCH: usize = u64::BITS as usize;
        let side = usize::from(up < 0.0);
        let mut count = 0;
        let mut start = 0;
        for (number, column) in self.columns.iter().enumerate() {
            let cover = self.cover(number, side);
            while start < column.end {
                let end = column.end.min(start + BATCH);
                let mut exposed = 0;
                for at in (start..end).step_by(LANES) {
                    let heights = Vec2x8::from_interleaved(simd, &padded(points, at)).0[1] * up;
                    exposed |= (heights.simd_gt(cover).to_bitmask() & first_lanes(end - at)) << (at - start);
                }
                // Most columns expose two points or fewer. Always writing two avoids a branch that noise makes
                // unpredictable.
                loop {
                    for _ in 0..2 {
                        list[count] = start as u32 + exposed.trailing_zeros();
                        count += usize::from(exposed != 0);
                        exposed &= exposed.wrapping_sub(1);
                    }
                    if exposed == 0 {
                        break;
                    }
                }
                start = end;
            }
        }
        count
    }

    /// Applies the same test to each run of exposed legs and its two neighbours, with their exact distances.
    fn drop_buried_peaks(&mut self, points: &[Vec2], up: f32, legs: &mut Vec<u32>) {
        let radius = self.radius;
        let buries = |left: Vec2, middle: Vec2, right: Vec2| {
            // Halfway between two discs, their union is this much lower than the top of the lower one.
            let half_span = (right.x - left.x) / 2.0;
            let dip = radius - (radius * radius - half_span * half_span).sqrt();
            (half_span <= radius) & (middle.y + dip <= left.y) & (middle.y + dip <= right.y)
        };
        let mirrored = |point: u32| points[point as usize] * Vec2::new(1.0, up);
        self.peaks.clear();
        let mut kept = 0;
        let mut start = 0;
        while start < legs.len() {
            let mut end = start + 1;
            let mut top = mirrored(legs[start] + 1);
            while legs.get(end) == Some(&(legs[end - 1] + 1)) {
                let point = mirrored(legs[end] + 1);
                top = if point.y > top.y { point } else { top };
                end += 1;
            }
            let first = mirrored(legs[start]);
            top = if first.y > top.y { first } else { top };
            // The first run and the last may end in flat caps, so they bury nothing.
            while let [_, .., left, middle] = self.peaks[..]
                && end < legs.len()
                && buries(left.top, middle.top, top)
            {
                kept = middle.start;
                self.peaks.pop();
            }
            self.peaks.push(Peak { start: kept, top });
            for at in start..end {
                legs[kept] = legs[at];
                kept += 1;
            }
            start = end;
        }
        legs.truncate(kept);
    }

    /// The height at or below which a point of a column is buried.
    #[inline(always)]
    fn cover(&self, column: usize, side: usize) -> f32 {
        // A flat cap cuts the discs near an end, so they bury nothing.
        if column < SPAN || column + SPAN >= self.columns.len() {
            return f32::NEG_INFINITY;
        }
        let near = &self.columns[column - 2..=column + 2];
        let top = |at: usize| near[at].tops[side];
        let [far_left, left, right, far_right] = [top(0), top(1), top(3), top(4)];
        let within_four = greater(lesser(far_left, right), lesser(left, far_right)) - self.radius;
        greater(within_four, lesser(left, right) - DIP_WITHIN_THREE * self.radius)
    }
}
