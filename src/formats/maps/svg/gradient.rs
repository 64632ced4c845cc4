//! A region has one colour, so a gradient counts as its average.

use crate::color::MwColor;
use glam::DVec4;

/// One `<stop>`.
pub struct Stop {
    /// From 0 to 1.
    pub offset: f64,
    pub color: MwColor,
}

/// The average from 0 to 1. The first and last colours reach to the ends, and an offset never falls (SVG 1.1, 13.2.4).
pub fn average(stops: &[Stop]) -> Option<MwColor> {
    let channels = |stop: &Stop| DVec4::from(stop.color.bytes().map(f64::from));
    let mut color = channels(stops.first()?);
    let mut offset = 0.0;
    let mut sum = DVec4::ZERO;
    for stop in stops {
        let next_offset = stop.offset.max(offset);
        sum += (color + channels(stop)) / 2.0 * (next_offset - offset);
        color = channels(stop);
        offset = next_offset;
    }
    sum += color * (1.0 - offset);
    let [r, g, b, a] = sum.round().to_array().map(|channel| channel as u8);
    Some(MwColor { r, g, b, a })
}
