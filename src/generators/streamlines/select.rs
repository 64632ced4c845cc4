//! Which lines, and which of their points, are drawn.

use super::{MwLineFilter, MwLineStyle};
use crate::error::Result;
use crate::input;
use crate::limits::MW_MAX_MAGNITUDE;
use crate::polyline::nearest_on_segment;
use glam::Vec3;
use std::ops::Range;

/// The segments of a line that have both ends.
fn segments(points: &[[f32; 3]]) -> impl Iterator<Item = (Vec3, Vec3)> {
    let all = points.windows(2).map(|pair| (Vec3::from(pair[0]), Vec3::from(pair[1])));
    all.filter(|(from, to)| (to - from).element_sum().is_finite())
}

/// Whether a line passes the style's filters.
pub fn keeps(style: &MwLineStyle, number: usize, points: &[[f32; 3]]) -> bool {
    let center = Vec3::from(style.filter_center);
    let half = Vec3::from(style.filter_size) / 2.0;
    let has_length =
        || (style.min_length..=style.max_length).contains(&segments(points).map(|(from, to)| from.distance(to)).sum());
    number.is_multiple_of(style.every_nth as usize)
        && ((style.min_length == 0.0 && style.max_length == MW_MAX_MAGNITUDE) || has_length())
        && match style.filter {
            MwLineFilter::None => true,
            MwLineFilter::Sphere => segments(points)
                .any(|(from, to)| nearest_on_segment(from, to, center).distance_squared(center) <= half.x * half.x),
            MwLineFilter::Box => segments(points).any(|(from, to)| meets_box(from - center, to - center, half)),
        }
}

/// Whether a segment meets a box round the origin, by the separating axis test. The axes to try are the box's own,
/// and their cross products with the segment.
fn meets_box(from: Vec3, to: Vec3, half: Vec3) -> bool {
    use glam::Vec3Swizzles;
    let middle = (from + to) / 2.0;
    let reach = (to - from) / 2.0;
    middle.abs().cmple(half + reach.abs()).all()
        && middle.cross(reach).abs().cmple(half.yzx() * reach.zxy().abs() + half.zxy() * reach.yzx().abs()).all()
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
