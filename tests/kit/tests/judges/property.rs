use meshwright_kit::property::{self, for_all, least_failure};
use std::cell::RefCell;

#[test]
fn a_failure_shrinks_to_the_least_input() {
    let few_points = |rings: Vec<Vec<_>>| assert!(rings.iter().all(|ring| ring.len() < 3), "too long");
    let (rings, reason) = least_failure(100, property::grid_rings(), few_points).unwrap();
    assert_eq!(rings, [[glam::Vec2::ZERO; 3]]);
    assert_eq!(reason, "too long");
}

#[test]
#[should_panic(expected = "the least input that fails: 500")]
fn a_failure_is_reported_with_its_input() {
    for_all(100, 0..1000, |number| assert!(number < 500));
}

#[test]
fn every_run_has_the_same_inputs() {
    let run = || {
        let walks = RefCell::new(Vec::new());
        for_all(5, property::walk(2..9, 1.0, 0.5), |walk| walks.borrow_mut().push(walk));
        walks.into_inner()
    };
    assert_eq!(run().len() as u32, 5 * property::effort());
    assert_eq!(run(), run());
}
