//! Shaping a ground to a town's roads. It has no rival, so the peer is a copy of the ground.
#![allow(unsafe_code)]

use super::Case;
use crate::race::{memcpy, race};
use meshwright::error::MwStatus;
use meshwright::ffi::{MwGround, MwRoadLeg, mw_ground_shape};
use meshwright::ground::Ground;
use meshwright_kit::abi::Context;
use meshwright_kit::network::town;
use meshwright_kit::{Rng, ground};

pub const CASES: &[Case] = &[("shape-town", shape_town)];

/// The cells on a side of the ground, each one unit across.
const CELLS: usize = 1024;
const SHOULDER: f32 = 8.0;

fn shape_town(case: &str) {
    let Some(land) = ground::jacksboro(CELLS + 1) else { return };
    let side = CELLS as f32;
    let ground = Ground::new(&land, CELLS + 1, [side, 100.0, side]);
    let field = ground.checked().unwrap();
    let on_land = |[x, _, z]: [f32; 3]| {
        let point = glam::vec2(x, z) + side / 2.0;
        [point.x, field.height(point).unwrap(), point.y]
    };
    let leg = |ends: &[[f32; 3]]| MwRoadLeg {
        start: on_land(ends[0]),
        end: on_land(ends[1]),
        half_widths: [3.0; 2],
        max_gradient: 0.12,
    };
    let (points, _) = town(&mut Rng::with_seed(1), 400, 60.0);
    let legs = Vec::from_iter(points.chunks(3).flat_map(|street| street.windows(2).map(leg)));

    let target = MwGround::from(ground);
    let mut context = Context::default();
    let mut shaped = land.clone();
    let mut ours = || {
        let count = legs.len() as u32;
        // SAFETY: every pointer is to a live array of the stated length.
        let status =
            unsafe { mw_ground_shape(&mut *context.0, &target, legs.as_ptr(), count, SHOULDER, shaped.as_mut_ptr()) };
        assert_eq!(status, MwStatus::Ok);
    };
    let bytes = size_of_val(&land[..]);
    race(case, 1, bytes, &mut ours, &mut [("memcpy", &mut memcpy(bytes, 1, 1))]);
}
