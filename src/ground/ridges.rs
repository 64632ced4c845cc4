//! Raises a grid of samples clear of the ridges that pass between them.
//!
//! ```text
//!            /\          the surface
//!          o/..\o        the samples, whose chord cuts through it
//!        /        \
//!     o/            \o
//! ```
//!
//! A ridge between two samples bends the line of samples down at both. If those bends, which are second differences,
//! are `a` and `b`, it stands `a b / (a + b)` above the chord. The top of a step or a kerb bends down too, but no more
//! than its foot bends up, so that is taken off and it stays level.
//!
//! Land that is as rough as the samples are close has ridges that no pair of bends shows. It is raised by its mean bend.

use super::grid::{Ground, check_counts};
use crate::error::Result;

/// The steps in columns and rows along the edges of a cell's triangles.
const EDGES: [[usize; 2]; 3] = [[1, 0], [0, 1], [1, 1]];
/// The samples that judge an edge: its two ends, and two more beyond each.
const SPAN: usize = 6;
/// Rough land is raised by this part of its mean bend.
const ROUGHNESS_SHARE: f32 = 0.4;
/// Two slopes are those of one plane if they differ by no more than this part of the mean bend.
const SAME_SLOPE: f32 = 0.002;

/// Calls `put` with each sample's place and its new height. `samples` is rows of `columns`, with NaN where there is no
/// surface. Those within three of the grid's edge or of a NaN may not be raised.
pub fn clear_ridges(samples: &[f32], columns: usize, mut put: impl FnMut(usize, f32)) -> Result {
    let rows = Ground::new(samples, columns, [1.0; 3]).count_rows()?;
    check_counts(columns, rows)?;
    for (at, &sample) in samples.iter().enumerate() {
        let column = at % columns;
        let row = at / columns;
        let mut rise = 0.0_f32;
        for [across, along] in EDGES {
            // The sample ends one edge, and starts the next.
            for before in [SPAN / 2, SPAN / 2 - 1] {
                let after = SPAN - 1 - before;
                let fits_across = column >= before * across && column + after * across < columns;
                let fits_along = row >= before * along && row + after * along < rows;
                if fits_across && fits_along {
                    let step = across + along * columns;
                    let first = at - before * step;
                    let line = std::array::from_fn(|number| samples[first + number * step]);
                    rise = rise.max(ridge_height(line)).max(roughness(line));
                }
            }
        }
        put(at, sample + rise);
    }
    Ok(())
}

/// How far the surface can stand above the chord between the middle two of some samples in a line.
fn ridge_height(line: [f32; SPAN]) -> f32 {
    let bend_down = |at: usize| (line[at] - line[at - 1]) - (line[at + 1] - line[at]);
    let near = bend_down(2) + bend_down(1).min(0.0);
    let far = bend_down(3) + bend_down(4).min(0.0);
    if near > 0.0 && far > 0.0 { near * far / (near + far) } else { 0.0 }
}

/// How far to raise some samples in a line, if they are of rough land. A floor with things on it is not, and has the same
/// slope in two places.
#[inline(never)]
fn roughness(line: [f32; SPAN]) -> f32 {
    let slopes: [f32; SPAN - 1] = std::array::from_fn(|at| line[at + 1] - line[at]);
    let mean_bend = slopes.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f32>() / (SPAN - 2) as f32;
    // A NaN differs from nothing, so land beside a gap is not raised.
    let differs = |at: usize| slopes[..at].iter().all(|other| (slopes[at] - other).abs() > SAME_SLOPE * mean_bend);
    if (1..slopes.len()).all(differs) { ROUGHNESS_SHARE * mean_bend } else { 0.0 }
}
