//! Traces with every option at random.

use meshwright_kit::scenes::verify_trace;
use meshwright_kit::{Rng, seeds};

#[test]
fn random_and_hostile_traces_give_a_status_or_finite_lines() {
    let has_lines = |&seed: &u64| {
        let mut bytes = [0; 1200];
        Rng::with_seed(seed).fill(&mut bytes);
        verify_trace(&bytes, seed % 2 == 1)
    };
    assert!(seeds(300).filter(has_lines).count() > 100);
}
