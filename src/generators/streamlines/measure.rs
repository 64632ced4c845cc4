//! Estimates how large a set of lines is, and how wide they can be and still be told apart.

use super::lines::Lines;
use crate::error::Result;
use crate::input;
use glam::Vec3;
use safer_ffi::layout::derive_ReprC;

/// About this many lines are looked at, and this many points of each.
const SAMPLED_LINES: usize = 64;
const SAMPLED_POINTS: usize = 32;
/// The width is this share of the mean distance between neighbouring lines.
const WIDTH_OF_SPACING: f32 = 0.15;
/// Its least and greatest share of the diagonal. With all the lines on screen, they are about 1 and 10 pixels.
const THINNEST: f32 = 0.001;
const WIDEST: f32 = 0.01;

/// What a sample of some lines shows.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwLineMeasures {
    /// The size of their bounds.
    pub size: [f32; 3],
    /// A width for ribbons or tubes that leaves gaps between them. It is 0 if the lines have no size.
    pub suited_width: f32,
}

/// Measures all the lines, whichever are selected, so that filtering does not change their width.
pub fn measure(lines: &Lines) -> Result<MwLineMeasures> {
    lines.check()?;
    let count = lines.offsets.len().saturating_sub(1);
    let line_stride = count.div_ceil(SAMPLED_LINES).max(1);
    let mut min = Vec3::MAX;
    let mut max = Vec3::MIN;
    let mut length = 0.0;
    for points in (0..count).step_by(line_stride).map(|number| lines.line(number)) {
        let sampled = points.iter().step_by(points.len().div_ceil(SAMPLED_POINTS).max(1)).chain(points.last());
        let mut previous = None;
        for point in sampled.filter(|point| point.iter().copied().all(input::is_usable)).map(|&point| Vec3::from(point))
        {
            min = min.min(point);
            max = max.max(point);
            length += previous.replace(point).map_or(0.0, |previous| point.distance(previous)) * line_stride as f32;
        }
    }
    if length == 0.0 {
        return Ok(MwLineMeasures::default());
    }

    // Lines of a total length L that fill a volume V lie sqrt(V / L) apart. Those that fill an area A lie A / L apart.
    let size = max - min;
    let in_volume = (size.element_product() / length).sqrt();
    let in_area = (size.x * size.y).max(size.y * size.z).max(size.z * size.x) / length;
    let width = (WIDTH_OF_SPACING * in_volume.max(in_area)).clamp(THINNEST * size.length(), WIDEST * size.length());
    Ok(MwLineMeasures { size: size.into(), suited_width: width })
}
