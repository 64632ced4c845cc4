//! Rounds grid coordinates by adding a large number and taking it away, which any processor does quickly.

/// Adding this and taking it away rounds a grid coordinate to a whole number.
pub(super) const WHOLE: f64 = (3_u64 << 51) as f64;
/// The same for a multiple of 2^-30. It is beyond every node.
pub(super) const FINE: f64 = (3_u64 << 21) as f64;

/// The nearest whole number. `round` and `floor` may be calls, and a cast must saturate.
#[inline(always)]
pub(super) fn nearest_whole(value: f64) -> f64 {
    (value + WHOLE) - WHOLE
}

/// The nearest multiple of 2^-30, which can be added to the number of any cell exactly.
#[inline(always)]
pub(super) fn on_fine_grid(value: f64) -> f64 {
    (value + FINE) - FINE
}

/// Whether a coordinate is that of a grid line.
#[inline(always)]
pub(super) fn is_whole(coordinate: f64) -> bool {
    nearest_whole(coordinate) == coordinate
}

/// The greatest whole number that is not above `value`, which is first held to `least..=most`. NaN gives `least`.
#[inline(always)]
pub(super) fn floor_within(value: f64, least: i32, most: i32) -> i32 {
    let held = if value > least.into() { value } else { least.into() };
    let held = if held < most.into() { held } else { most.into() };
    // The low bits of this sum are the nearest whole number.
    (held + WHOLE).to_bits() as i32 - i32::from(nearest_whole(held) > held)
}
