//! Keeps the work on a network in proportion to its size.

use crate::limits::MW_MAX_NETWORK_OVERLAPS;

/// A small network may overlap itself as much as one with this many more points.
const FREE_POINTS: u64 = 4096;
/// Testing so many pairs whose boxes meet costs as much as one pair that does overlap.
const TESTS_PER_OVERLAP: u64 = 64;

/// How many more pairs may be tested.
pub struct Budget(u64);

impl Budget {
    pub fn new(points: usize) -> Self {
        Self((points as u64 + FREE_POINTS) * u64::from(MW_MAX_NETWORK_OVERLAPS) * TESTS_PER_OVERLAP)
    }

    /// Pays for one test and the overlaps that it found. Returns whether anything is left.
    pub fn spend(&mut self, overlaps: usize) -> bool {
        self.0 = self.0.saturating_sub(1 + overlaps as u64 * TESTS_PER_OVERLAP);
        self.0 > 0
    }
}
