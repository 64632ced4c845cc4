//! Seeded property tests that shrink a failure to a small input, and strategies for common inputs.

use crate::Rng;
use glam::{Vec2, Vec3};
use proptest::collection::{SizeRange, vec};
use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use std::f32::consts::TAU;
use std::fmt::Debug;

/// Shrinking gives up after this many tries, and reports the least input so far.
const MOST_SHRINKS: u32 = 4000;

/// What multiplies the cases of every random test: `MESHWRIGHT_EFFORT`, or 1.
pub fn effort() -> u32 {
    std::env::var("MESHWRIGHT_EFFORT").map_or(1, |effort| effort.parse().expect("MESHWRIGHT_EFFORT is a whole number"))
}

/// Runs a test, which fails by panicking, on the same `cases` inputs each time. Reports the least input that fails.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, inputs: S, test: impl Fn(S::Value)) {
    if let Some((input, reason)) = least_failure(cases, inputs, test) {
        panic!("{reason}\nthe least input that fails: {input:?}");
    }
}

/// The least input on which a test panics, and the panic's message.
pub fn least_failure<S: Strategy>(cases: u32, inputs: S, test: impl Fn(S::Value)) -> Option<(S::Value, String)> {
    let config = Config {
        cases: cases * effort(),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: MOST_SHRINKS,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        test(input);
        Ok(())
    });
    match outcome {
        Ok(()) => None,
        Err(TestError::Fail(reason, input)) => Some((input, reason.to_string())),
        Err(TestError::Abort(reason)) => panic!("the inputs cannot be made: {reason}"),
    }
}

/// One of some choices. It shrinks towards the first.
pub fn one_of<T: Clone + Debug + 'static, const N: usize>(choices: [T; N]) -> impl Strategy<Value = T> + Clone {
    proptest::sample::select(choices.to_vec())
}

/// A generator for the places at which a test samples its result. It stays the same while the input shrinks.
pub fn sampler() -> impl Strategy<Value = Rng> {
    any::<u64>().no_shrink().prop_map(Rng::with_seed)
}

/// A point with each coordinate within `reach` of zero.
pub fn point(reach: f32) -> impl Strategy<Value = Vec2> + Clone {
    [-reach..=reach, -reach..=reach].prop_map(Vec2::from)
}

/// A few rings on a small integer grid, where touching and crossing are common.
pub fn grid_rings() -> impl Strategy<Value = Vec<Vec<Vec2>>> {
    let rings = vec(vec([0..840_u32, 0..840], 0..14), 1..4);
    // Every side divides 840, so each place on the grid is as likely as another.
    (2..=8_u32, rings).prop_map(|(side, rings)| {
        let on_grid = |point: &[u32; 2]| Vec2::from(point.map(|coordinate| (coordinate * side / 840) as f32));
        rings.iter().map(|ring| ring.iter().map(on_grid).collect()).collect()
    })
}

/// A ring with a radius from 0.3 to 1 of the greatest at even angles.
pub fn star(points: impl Into<SizeRange>, radius: f32) -> impl Strategy<Value = Vec<Vec2>> {
    vec(0.3..=1.0_f32, points).prop_map(move |shares| {
        let direction = |at: usize| Vec2::from_angle(TAU * at as f32 / shares.len() as f32);
        shares.iter().enumerate().map(|(at, share)| direction(at) * radius * share).collect()
    })
}

/// A walk over XZ in steps of 1 to 2. Each walk has its own sharpest turn, of up to `turn` radians.
pub fn walk(points: impl Into<SizeRange>, turn: f32, climb: f32) -> impl Strategy<Value = Vec<Vec3>> {
    let steps = vec((-1.0..=1.0_f32, -1.0..=1.0_f32, 1.0..=2.0_f32), points);
    (0.0..TAU, 0.0..=1.0_f32, steps).prop_map(move |(mut heading, sharpness, steps)| {
        let mut at = Vec3::ZERO;
        let step = |(swerve, slope, length): (f32, f32, f32)| {
            heading += turn * sharpness * swerve;
            at += Vec3::new(heading.cos(), climb * slope, heading.sin()) * length;
            at
        };
        steps.into_iter().map(step).collect()
    })
}

/// The bytes that choose a scene. They shrink towards zeros, which choose the plainest options.
pub fn scene_bytes() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 400)
}
