//! Makes one ground out of several tiles, or out of samples with gaps.

use super::field::HeightField;
use super::grid::{Ground, check_counts};
use super::leaves::{cell_at, cell_before};
use crate::ensure;
use crate::error::Result;
use glam::{DVec2, IVec2};

/// A node this many cells beyond a tile's edge is on the edge, but for rounding.
const EDGE_MARGIN: f64 = 1.0 / 64.0;

/// The height of `tile` at each node of `whole` that it covers: the node's place in the array, and its new number.
/// `whole` has so many rows, and needs no heights.
pub fn paste(whole: &Ground, rows: usize, tile: &HeightField, mut put: impl FnMut(usize, f32)) -> Result {
    let whole = &whole.checked_with(rows)?;
    ensure!(whole.scale != 0.0, InvalidArgument, "the ground's size has no height, so it cannot take a tile");
    let size = tile.cells.as_dvec2();
    let corners = [DVec2::ZERO, size, size * DVec2::X, size * DVec2::Y].map(|place| whole.to_grid(tile.to_plan(place)));
    let least = corners.iter().fold(IVec2::MAX, |least, &corner| least.min(cell_at(whole, corner)));
    let greatest = corners.iter().fold(IVec2::MIN, |greatest, &corner| greatest.max(cell_before(whole, corner) + 1));
    for row in least.y.max(0)..=greatest.y.min(whole.cells.y) {
        for column in least.x.max(0)..=greatest.x.min(whole.cells.x) {
            let node = IVec2::new(column, row);
            let place = tile.to_grid(whole.to_plan(node.as_dvec2()));
            if place.cmpge(DVec2::splat(-EDGE_MARGIN)).all() && place.cmple(size + EDGE_MARGIN).all() {
                put(whole.index(node), whole.unscaled(tile.height_at(place)));
            }
        }
    }
    Ok(())
}

/// Replaces each NaN, in rows of `columns` heights. A gap within a row is bridged by a straight line, and one at the
/// end of a row takes the nearest height. Rows with no height at all are then filled from the others in the same way.
pub fn fill_gaps(heights: &mut [f32], columns: usize) -> Result {
    let rows = Ground::new(heights, columns, [1.0; 3]).count_rows()?;
    check_counts(columns, rows)?;
    let mut empty_rows = 0;
    for row in heights.chunks_exact_mut(columns) {
        empty_rows += usize::from(!bridge(row, 1));
    }
    ensure!(empty_rows < rows, InvalidArgument, "there is no ground anywhere near the shape");
    if empty_rows > 0 {
        for column in 0..columns {
            bridge(&mut heights[column..], columns);
        }
    }
    Ok(())
}

/// Fills the gaps among every `stride`th height. Returns whether there was any height to fill them from.
fn bridge(heights: &mut [f32], stride: usize) -> bool {
    let count = heights.len().div_ceil(stride);
    let mut known: Option<(usize, f32)> = None;
    for at in 0..count {
        let height = heights[at * stride];
        if height.is_nan() {
            continue;
        }
        let (first_gap, before) = known.map_or((0, height), |(last, before)| (last + 1, before));
        for gap in first_gap..at {
            let t = (gap + 1 - first_gap) as f32 / (at + 1 - first_gap) as f32;
            heights[gap * stride] = before + (height - before) * t;
        }
        known = Some((at, height));
    }
    let Some((last, height)) = known else { return false };
    (last + 1..count).for_each(|gap| heights[gap * stride] = height);
    true
}
