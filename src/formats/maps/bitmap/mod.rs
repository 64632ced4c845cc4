//! Province bitmaps: each colour is a region. A unit is a pixel, and the lower left corner is at zero.
//!
//! 1. `grid.rs` numbers the colours, and `strays.rs` looks for those that anti-aliasing left.
//! 2. `trace.rs` follows each border once, from junction to junction, and chains the borders into rings.
//! 3. `smooth.rs` takes the stairs out of each border. Both neighbours use its points, so they cannot part.

mod grid;
mod smooth;
mod strays;
mod trace;

use crate::color::MwColor;
use crate::error::Result;
use crate::formats::options::MwMapOptions;
use crate::formats::progress::Progress;
use crate::formats::shapes::{Feature, Features, Label, Ring, Role, Space};
use glam::DVec2;
use grid::Grid;

/// Reads rows of pixels, from the top down. All must be of one length.
pub fn read(
    rows: impl ExactSizeIterator<Item: AsRef<[MwColor]>>,
    options: &MwMapOptions,
    progress: Progress,
) -> Result<Features> {
    /// Numbering the pixels, tracing the borders, smoothing them, and joining them into rings.
    const STEPS: usize = 4;
    let grid = Grid::new(rows)?;
    if options.keep_stray_colors == 0 {
        strays::check(&grid)?;
    }
    progress.report(1, STEPS)?;
    let borders = trace::borders(&grid);
    progress.report(2, STEPS)?;
    let mut smoother = smooth::Smoother::new(options.keep_pixel_edges != 0);
    let lines: Vec<Vec<DVec2>> = borders.iter().map(|border| smoother.smooth(border)).collect();
    progress.report(3, STEPS)?;

    let mut features: Vec<Feature> = grid.provinces.iter().map(|province| feature(province.color)).collect();
    let to_page = |point: &DVec2| point.with_y(f64::from(grid.height) - point.y).extend(0.0);
    trace::for_each_ring(&borders, |province, ring| {
        let mut points = Vec::new();
        for step in ring {
            // Each border starts where the one before it ends.
            let line = lines[step.border].iter();
            if step.is_backwards {
                points.extend(line.rev().skip(1).map(to_page));
            } else {
                points.extend(line.skip(1).map(to_page));
            }
        }
        features[province as usize].rings.push(Ring { points, role: Role::EvenOdd });
    });
    if options.has_background != 0 {
        features.retain(|feature| feature.color != Some(grid::canonical(options.background)));
    }
    Ok(Features { features, space: Space::PageUp, skipped: 0 })
}

fn feature(color: MwColor) -> Feature {
    Feature { label: Label { id: grid::name(color), ..Label::default() }, color: Some(color), ..Feature::default() }
}
