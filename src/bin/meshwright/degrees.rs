//! A GPS track or a town in degrees, which a width that is meant as metres would bury.

use crate::Result;
use crate::args::has_extension;
use crate::model::Model;
use crate::preview::View;
use glam::{DVec2, DVec3, Vec3Swizzles};
use meshwright::formats::LineSet;
use std::path::Path;

const DEFAULT_WIDTH: f32 = 1.0;
const DEFAULT_HEIGHT: f32 = 2.0;
/// A place is this many times narrower than its distance from zero. A drawing in a unit square is not.
const NARROW: f64 = 4.0;
/// Lines wider than this share of their file merge into one blob.
const BLOB_SHARE: f32 = 0.25;
/// This share is a few pixels of a picture.
const SUITED_SHARE: f32 = 0.004;

/// Suits the default width to a place in degrees, and any default height with it. `output` is the file to be written.
pub fn suit_size(set: &LineSet, width: &mut f32, height: Option<&mut f32>, output: &Path) -> Result {
    let Some(across) = size_of_place(set) else { return Ok(()) };
    if *width > BLOB_SHARE * across {
        let hint = format!("the lines are {across} degrees across. Add --local for metres");
        if *width == DEFAULT_WIDTH {
            *width = SUITED_SHARE * across;
        } else if has_extension(output, "png") {
            return Err(format!("a width of {width} would fill the picture: {hint}").into());
        }
        eprintln!("note: the width is {width} degrees, and {hint}");
    }
    if let Some(height) = height.filter(|height| **height == DEFAULT_HEIGHT && **height > BLOB_SHARE * across) {
        *height *= *width;
    }
    Ok(())
}

/// Shows a place in degrees from above. Heights in metres would make a needle of it from the side.
pub fn suit_view(set: &LineSet, model: Model) -> Model {
    let is_needle = model.view == View::Oblique && size_of_place(set).is_some();
    if is_needle { Model { view: View::Top, ..model } } else { model }
}

/// The degrees across a track or a town, if that is what the lines are.
pub fn size_of_place(set: &LineSet) -> Option<f32> {
    if !set.placement.is_in_degrees() {
        return None;
    }
    let plan = set.points.iter().map(|&[x, _, z]| DVec2::new(x.into(), z.into())).filter(|point| point.is_finite());
    let (min, max) = plan.fold((DVec2::MAX, DVec2::MIN), |(min, max), point| (min.min(point), max.max(point)));
    let across = (max - min).max_element();
    let middle = (min + max) / 2.0 + DVec3::from(set.placement.offset()).xz();
    (across > 0.0 && NARROW * across < middle.abs().max_element()).then_some(across as f32)
}
