//! What the tests, fuzzers and benchmarks share.

pub mod abi;
pub mod bombs;
pub mod check;
pub mod corpus;
pub mod exact;
pub mod files;
pub mod ground;
pub mod map;
pub mod network;
pub mod picture;
pub mod property;
pub mod samples;
pub mod scenes;
pub mod shapes;
pub mod surface;
pub mod sweep;
pub mod team;

pub use fastrand::Rng;

/// The seeds of a random test. `MESHWRIGHT_EFFORT` multiplies their number, for a longer search.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * u64::from(property::effort())
}

/// Asserts that a number is within a tolerance of another.
#[macro_export]
macro_rules! assert_near {
    ($actual:expr, $expected:expr, $tolerance:expr $(, $($context:tt)+)?) => {{
        let (actual, expected) = ($actual as f64, $expected as f64);
        assert!((actual - expected).abs() <= $tolerance as f64, "{actual} is not {expected} {}", String::new() $(+ &format!($($context)+))?);
    }};
}
