//! Keeps a search for overlapping pairs in proportion to the size of its input.
//!
//! Shapes that all lie over one spot have as many pairs as the square of their number. Such input is nearly always a
//! mistake in units, so it is refused once its budget is spent.

use crate::limits::{FREE_BED_PAIRS, FREE_NETWORK_POINTS, MAX_BED_PAIRS, MW_MAX_NETWORK_OVERLAPS};

/// Testing so many pairs whose boxes meet costs as much as one pair that does overlap.
const TESTS_PER_OVERLAP: u64 = 64;

/// How many more pairs may be tested.
pub struct PairBudget(u64);

impl PairBudget {
    /// The budget for the legs of a network.
    pub fn for_network(points: usize) -> Self {
        Self((points as u64 + FREE_NETWORK_POINTS) * u64::from(MW_MAX_NETWORK_OVERLAPS) * TESTS_PER_OVERLAP)
    }

    /// The budget for the stations of roads that shape a ground together.
    pub fn for_beds(stations: usize) -> Self {
        Self(stations as u64 * MAX_BED_PAIRS + FREE_BED_PAIRS)
    }

    /// Pays for one test and the overlaps that it found. Returns whether anything is left.
    pub fn spend(&mut self, overlaps: usize) -> bool {
        self.0 = self.0.saturating_sub(1 + overlaps as u64 * TESTS_PER_OVERLAP);
        self.0 > 0
    }
}
