//! Distances along a line.

use crate::limits::MW_MAX_MAGNITUDE;

/// How many times a texture repeats along a line of `length`, when one repeat should be `repeat_length` long.
///
/// A `repeat_length` of zero stretches one repeat over the whole line. A loop takes the nearest whole number of
/// repeats, and at least one, so that its seam closes.
#[inline]
pub fn texture_repeats(length: f32, repeat_length: f32, is_closed: bool) -> f32 {
    let repeats = if repeat_length > 0.0 { (length / repeat_length).min(MW_MAX_MAGNITUDE) } else { 1.0 };
    if is_closed { libm::roundf(repeats).max(1.0) } else { repeats }
}
