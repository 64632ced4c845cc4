//! Each generator against closed forms and seeded random input.

mod fill;
mod path;
mod radar;
mod stroke;

/// The number of random cases to try. `MESHWRIGHT_EFFORT` multiplies it for a longer search.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("MESHWRIGHT_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}
