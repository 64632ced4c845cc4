//! Ranges for a colour map that tell most points of traced lines apart.
//!
//! Speeds soar near a source, and times where the flow is all but still, so their extremes would leave every other
//! point in one colour.

use super::lines::TracedLines;
use super::percentiles::Percentiles;

/// The points that are looked at. This many find the 99th percentile, and cost little beside the tracing of one line.
const SAMPLES: usize = 512;
/// The greatest speed is an outlier if it is this many times the 99th percentile.
const OUTLIER: f32 = 1.5;
/// Speeds that differ by less than this share differ only by rounding.
const ROUNDING: f32 = 1e-4;
/// A colour map is wasted if half of the points take this share of its colours.
const CROWDED: f32 = 0.15;
/// Most of a flow has one speed unless its upper quartile is this many times its lower.
const VARIED: f32 = 2.0;
/// Tukey's outer fences lie this many interquartile ranges beyond the quartiles.
const FENCE_REACH: f32 = 3.0;

/// From the least speed to the greatest, less the few that would leave the rest dark. A uniform flow's starts at zero.
pub fn of_speeds(speeds: &[f32]) -> [f32; 2] {
    if speeds.is_empty() {
        return [0.0; 2];
    }
    // Speeds are finite and not negative, so their bits sort as they do, and this loop is vectorised.
    let widen = |[least, greatest]: [u32; 2], speed: &f32| [least.min(speed.to_bits()), greatest.max(speed.to_bits())];
    let [least, greatest] = crate::dispatch!(_simd => speeds.iter().fold([u32::MAX, 0], widen)).map(f32::from_bits);
    let differs_from_least = |speed: f32| speed - least > ROUNDING * speed;
    if !differs_from_least(greatest) {
        return [0.0, greatest];
    }

    let mut percentiles = Percentiles::<SAMPLES>::of(speeds.len(), &|at| speeds[at]);
    let high = percentiles.at(99);
    let top = if greatest > OUTLIER * high && differs_from_least(high) { high } else { greatest };
    let is_crowded = percentiles.at(50) - least < CROWDED * (top - least);
    // Where most of the flow has one speed, as round a jet, the rest is what there is to see.
    let is_varied = percentiles.at(75) > VARIED * percentiles.at(25);
    [least, if is_crowded && is_varied { percentiles.at(90) } else { top }]
}

/// From the least time to the greatest, kept within Tukey's outer fences.
pub fn of_times(lines: &TracedLines) -> [f32; 2] {
    let times = &lines.times;
    if times.is_empty() {
        return [0.0; 2];
    }
    // Time only grows along a line, so its extremes are at the ends.
    let mut least = f32::MAX;
    let mut greatest = f32::MIN;
    for ends in lines.offsets.windows(2).filter(|ends| ends[1] > ends[0]) {
        least = least.min(times[ends[0] as usize]);
        greatest = greatest.max(times[ends[1] as usize - 1]);
    }
    let mut percentiles = Percentiles::<SAMPLES>::of(times.len(), &|at| times[at]);
    let lower = percentiles.at(25);
    let upper = percentiles.at(75);
    let reach = FENCE_REACH * (upper - lower);
    [least.max(lower - reach), greatest.min(upper + reach)]
}
