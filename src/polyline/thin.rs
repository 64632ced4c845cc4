//! Drops the detail of a 2D line that is too fine to see.

use super::pieces::{Piece, Pieces};
use super::simplify::Simplifier;
use crate::simd::*;
use glam::Vec2;

/// The most points that [`column_extremes`] keeps in one column.
pub const POINTS_PER_COLUMN: usize = 4;

/// Visits, in order, the first, lowest, highest and last point of each column of a graph.
///
/// This is M4 aggregation (Jugel and others, 2014). The line through these points spans the same heights in every
/// column as the whole line does, so no spike is lost. Columns start at multiples of their width, so the same points
/// are kept while a graph scrolls.
#[inline(always)]
pub fn column_extremes<S: Simd>(simd: S, points: &[Vec2], column_width: f64, mut keep: impl FnMut(usize)) {
    let mut start = 0;
    while let Some(first) = points.get(start) {
        let right_edge = ((f64::from(first.x) / column_width).floor() + 1.0) * column_width;
        let column = leading(&points[start..], |point| f64::from(point.x) < right_edge);
        if column.len() <= POINTS_PER_COLUMN {
            (start..start + column.len()).for_each(&mut keep);
        } else {
            let [lowest, highest] = lowest_and_highest(simd, column);
            keep(start);
            for at in [lowest.min(highest), lowest.max(highest)] {
                if at > 0 && at + 1 < column.len() {
                    keep(start + at);
                }
            }
            keep(start + column.len() - 1);
        }
        start += column.len();
    }
}

/// The points from the first on that pass a test, and at least one. An exponential search finds their end.
#[inline(always)]
fn leading(points: &[Vec2], passes: impl Fn(&Vec2) -> bool) -> &[Vec2] {
    let mut bound = 2;
    while points.get(bound).is_some_and(&passes) {
        bound *= 2;
    }
    let unsure = &points[bound / 2..bound.min(points.len())];
    &points[..bound / 2 + unsure.partition_point(passes)]
}

/// The places of the lowest point and the highest.
#[inline(always)]
fn lowest_and_highest<S: Simd>(simd: S, points: &[Vec2]) -> [usize; 2] {
    let points: &[[f32; 2]] = bytemuck::cast_slice(points);
    let mut bounds = BlockBounds::new(simd);
    for at in (0..points.len()).step_by(LANES) {
        bounds.add(VecNx8([Vec2x8::from_interleaved(simd, &padded(points, at)).0[1]]), LANES);
    }
    let mut places = [0; 2];
    for (place, [height, ..]) in places.iter_mut().zip(bounds.corners()) {
        for at in (0..points.len()).step_by(LANES) {
            let matches = Vec2x8::from_interleaved(simd, &padded(points, at)).0[1].simd_eq(height).to_bitmask();
            if matches != 0 {
                *place = at + matches.trailing_zeros() as usize;
                break;
            }
        }
    }
    places
}

/// The legs that are judged together to be crowded or not.
const BATCH: usize = 16;

/// Simplifies the stretches of a line where points crowd, and leaves the rest, where it would cost more than it saves.
#[derive(Default)]
pub struct Thinner {
    simplifier: Simplifier,
    stretch: Vec<[f32; 3]>,
}

impl Thinner {
    /// Whether [`Thinner::thin`] would find anything to simplify.
    pub fn finds_crowds(line: &Pieces, spacing: f32) -> bool {
        let points = line.points();
        (0..points.len()).step_by(BATCH).any(|at| is_crowded(points, at, spacing))
    }

    /// Copies a line. Where its points are closer than `spacing`, it keeps only those needed to stay within `tolerance`.
    pub fn thin(&mut self, line: &Pieces, spacing: f32, tolerance: f32, out: &mut Pieces) {
        out.clear();
        out.is_closed = line.is_closed;
        for Piece { points, sources, .. } in line.iter() {
            let mut start = 0;
            while start < points.len() {
                let mut end = start;
                while is_crowded(points, end, spacing) {
                    end += BATCH;
                }
                if end == start {
                    end = points.len().min(start + BATCH);
                    out.extend(points[start..end].iter().copied(), sources[start..end].iter().copied());
                } else {
                    self.stretch.clear();
                    self.stretch.extend(points[start..=end].iter().map(|point| [point.x, point.y, 0.0]));
                    // The stretch's last point is the first of what follows.
                    for &kept in self.simplifier.keep(&self.stretch, tolerance).iter().filter(|&&at| start + at < end) {
                        out.push(points[start + kept], sources[start + kept]);
                    }
                }
                start = end;
            }
            out.finish_piece();
        }
    }
}

/// Whether a whole batch of legs starts at a point, and each is shorter than `spacing`.
#[inline]
fn is_crowded(points: &[Vec2], start: usize, spacing: f32) -> bool {
    let is_short = |leg: &[Vec2]| leg[0].distance_squared(leg[1]) < spacing * spacing;
    points.get(start..=start + BATCH).is_some_and(|batch| batch.windows(2).all(is_short))
}
