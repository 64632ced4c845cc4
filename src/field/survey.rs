//! What a sample of a field's speeds says about how to show it.
//!
//! A scan of blood vessels, or a simulation of a pipe, is mostly background: noise, zeros or missing values. Evenly
//! spaced lines should pass it by and fill the rest. Slow flow is told from noise by whether neighbours agree.

use super::grid::Field;
use glam::Vec3;

/// The most values that are looked at.
const SAMPLES: usize = 1024;
/// A vector is slow below this share of the field's high speed.
const SLOW: f32 = 0.05;
/// Neighbours disagree if the cosine between them is less than this.
const AGREEING_COSINE: f32 = 0.5;
/// There is a background if this share of the field is slow, and this share of that disagrees with its neighbour.
const MOSTLY_SLOW: f32 = 0.6;
const OFTEN_DISAGREEING: f32 = 0.2;
/// The greatest speed is an outlier if it is this many times the high speed.
const OUTLIER: f32 = 1.5;

/// The part of a field that holds no flow.
pub struct Background {
    /// No vector of it is faster.
    pub speed: f32,
    /// The share of the field's points that are not in it.
    pub share_outside: f32,
}

/// The field's background, if that is most of it.
pub fn background(field: &Field) -> Option<Background> {
    let vector = |at: usize| {
        Some(Vec3::from(field.vectors[at])).filter(|vector| vector.length().is_finite()).unwrap_or_default()
    };
    let sampled = spread(field.vectors.len() - 1);
    let speed = SLOW * high_value(sampled.clone().map(|at| vector(at).length()));
    let slow = sampled.clone().filter(|&at| vector(at).length() <= speed);
    let disagrees =
        |&at: &usize| vector(at).normalize_or_zero().dot(vector(at + 1).normalize_or_zero()) < AGREEING_COSINE;

    let slow_count = slow.clone().count() as f32;
    let slow_share = slow_count / sampled.len() as f32;
    let is_background =
        slow_share > MOSTLY_SLOW && slow.filter(disagrees).count() as f32 > OFTEN_DISAGREEING * slow_count;
    is_background.then_some(Background { speed, share_outside: 1.0 - slow_share })
}

/// The speeds to spread a colour map over. One fast inlet would otherwise leave every other line in the first colour.
pub fn speed_range(speeds: &[f32]) -> [f32; 2] {
    if speeds.is_empty() {
        return [0.0; 2];
    }
    // Speeds are finite and not negative, so their bits sort as they do, and this loop is vectorised.
    let widen = |[least, greatest]: [u32; 2], speed: &f32| [least.min(speed.to_bits()), greatest.max(speed.to_bits())];
    let [least, greatest] = crate::dispatch!(_simd => speeds.iter().fold([u32::MAX, 0], widen)).map(f32::from_bits);
    let high = high_value(spread(speeds.len()).map(|at| speeds[at]));
    [least, if greatest > OUTLIER * high && high > least { high } else { greatest }]
}

/// Numbers below `count`, by steps of the golden ratio, which never fall into step with a grid's rows.
fn spread(count: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
    const GOLDEN_STEP: u32 = 0x9e37_79b9;
    (0..SAMPLES as u32).map(move |sample| ((u64::from(sample.wrapping_mul(GOLDEN_STEP)) * count as u64) >> 32) as usize)
}

/// The 99th percentile of a sample.
fn high_value(sample: impl Iterator<Item = f32>) -> f32 {
    let mut values = [0.0; SAMPLES];
    values.iter_mut().zip(sample).for_each(|(slot, value)| *slot = value);
    *values.select_nth_unstable_by(SAMPLES * 99 / 100, f32::total_cmp).1
}
