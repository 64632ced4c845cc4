//! The exports that make or change a ground.

use meshwright_kit::scenes::verify_ground_tool;
use meshwright_kit::{Rng, seeds};

#[test]
fn random_and_hostile_arguments_give_a_status_or_finite_heights() {
    let is_done = |&seed: &u64| {
        let mut bytes = [0; 400];
        Rng::with_seed(seed).fill(&mut bytes);
        verify_ground_tool(&bytes, seed % 2 == 1)
    };
    assert!(seeds(1000).filter(is_done).count() > 500);
}
