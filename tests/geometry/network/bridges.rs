//! Roads that pass over each other because of their layers.

use super::judge::{Rays, crack_length};
use super::{Built, Layout};
use crate::ground_paths::LIFT;
use glam::DVec2;
use meshwright::generators::network::MwNetworkPathOptions;
use meshwright::ground::{Ground, MwGroundFit};
use meshwright_kit::assert_near;
use meshwright_kit::check::{check, triangles};

pub const ROAD: [f32; 2] = [6.0, 1.0];

pub fn layer(layer: i32) -> MwNetworkPathOptions {
    MwNetworkPathOptions { layer, ..MwNetworkPathOptions::default() }
}

/// A road along x, and one along z in three pieces, whose middle one has a layer.
pub fn overpass(middle: i32) -> Layout {
    let layout = Layout::roads().with(&[[-90.0, 0.0], [90.0, 0.0]], ROAD).with(&[[0.0, -90.0], [0.0, -12.0]], ROAD);
    layout.with(&[[0.0, 12.0], [0.0, 90.0]], ROAD).with(&[[0.0, -12.0], [0.0, 12.0]], ROAD).having(layer(middle))
}

#[track_caller]
pub fn assert_heights(built: &Built, [x, z]: [f64; 2], expected: &[f64]) {
    let tops = Rays::new(&built.mesh).hits(DVec2::new(x, z)).into_iter().filter(|hit| hit.1 > 0);
    let mut heights = Vec::from_iter(tops.map(|hit| hit.0));
    heights.sort_by(f64::total_cmp);
    assert_eq!(heights.len(), expected.len(), "{heights:?}");
    heights.iter().zip(expected).for_each(|(&height, &expected)| assert_near!(height, expected, 0.05));
}

#[test]
fn a_bridge_is_raised_and_a_tunnel_sunk_with_ramps_on_their_approaches() {
    for sense in [1.0, -1.0] {
        let built = overpass(sense as i32).build();
        check(&built.mesh);
        assert_eq!((built.ranges[1].index_count, built.network.graph().links.len()), (0, 4));
        assert_near!(crack_length(&built.mesh), 0.0, 1e-3);
        assert_heights(&built, [1.0, 2.0], &[f64::min(5.0 * sense, 0.0), f64::max(5.0 * sense, 0.0)]);
        assert_heights(&built, [1.0, 26.0], &[(5.0 - 0.12 * 20.0) * sense]);
        assert_heights(&built, [1.0, -60.0], &[0.0]);
    }
    assert!(overpass(0).build().ranges[1].index_count > 0);
}

#[test]
fn three_layers_stack() {
    let built = overpass(1).with(&[[-150.0, -150.0], [150.0, 150.0]], ROAD).having(layer(2)).build();
    assert_heights(&built, [0.3, 0.1], &[0.0, 5.0, 10.0]);
}

#[test]
fn a_bridge_that_has_room_or_crosses_nothing_keeps_its_heights() {
    let high = Layout::roads()
        .with(&[[-50.0, 0.0], [50.0, 0.0]], ROAD)
        .with_path(&[[0.0, 3.0, -50.0], [0.0, 3.0, 50.0]], ROAD);
    assert_heights(&high.having(layer(1)).build(), [1.0, 2.0], &[0.0, 3.0]);
    let alone = Layout::roads().with(&[[-50.0, 0.0], [50.0, 0.0]], ROAD).having(layer(1));
    assert_heights(&alone.build(), [1.0, 2.0], &[0.0]);
}

#[test]
fn on_a_ground_a_bridge_stays_one_and_no_skirt_blocks_the_road_under_it() {
    let heights = [0.0, 1.0, 0.0, 1.0];
    let land = Ground { origin: [-100.0, 2.0, -100.0], ..Ground::new(&heights, 2, [200.0, 4.0, 200.0]) };
    for fit in [MwGroundFit::Hug, MwGroundFit::Road] {
        let mut layout = overpass(1);
        layout.style.ground_fit = fit;
        let built = layout.build_on(Some(land));
        check(&built.mesh);
        assert_heights(&built, [0.1, 0.2], &[4.0 + LIFT, 9.0 + LIFT]);
        assert_near!(built.network.graph().nodes[3].position[1], 9.0 + LIFT - 0.12 * 6.0, 0.05);
        for [a, b, c] in triangles(&built.material(2)) {
            let [min, max] = [a.min(b).min(c), a.max(b).max(c)];
            assert!(max.y < 6.0 || min.y > 8.0 || min.z > 3.0 || max.z < -3.0, "{a} {b} {c}");
        }
        let undersides = Rays::new(&built.mesh).hits(DVec2::new(0.1, 0.2)).into_iter().filter(|hit| hit.1 < 0);
        assert_eq!(undersides.count(), usize::from(fit == MwGroundFit::Road));
    }
}

#[test]
fn roads_can_meet_only_at_shared_points() {
    let mut layout = overpass(0).with(&[[70.0, -20.0], [70.0, 0.0], [70.0, 20.0]], ROAD);
    layout.style.bridges_crossings = 1;
    let built = layout.build();
    assert_heights(&built, [1.0, 2.0], &[0.0, 5.0]);
    assert_heights(&built, [71.0, 2.0], &[0.0]);
}

#[test]
fn a_ramp_does_not_lift_the_road_under_its_own_bridge() {
    // From the end of the deck, the way round to the road below is 6 + 8 + 12 + 8 long.
    let slip = [[0.0, 12.0], [8.0, 12.0], [8.0, 0.0]];
    let built = overpass(1).with(&slip, [2.0, 1.0]).build();
    assert_heights(&built, [-0.1, 0.1], &[0.0, 0.12 * 34.0]);
}

#[test]
fn a_bridge_clears_the_ramp_of_another() {
    let built = overpass(1).with(&[[-9.0, 36.0], [9.0, 36.0]], ROAD).having(layer(1)).build();
    let ramp = 5.0 - 0.12 * 30.0;
    assert_heights(&built, [0.1, 36.0], &[ramp, ramp + 5.0]);
}

#[test]
fn paving_at_the_foot_of_a_ramp_has_no_dip() {
    for z in [40.0, 44.0, 48.0, 52.0] {
        let built = overpass(1).with(&[[-40.0, z], [40.0, z]], ROAD).build();
        assert_near!(built.mesh.header.bounds_min[1], 0.0, 1e-5);
    }
}
