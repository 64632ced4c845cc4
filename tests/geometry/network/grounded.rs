//! Bridges, tunnels and forks on a ground, and the beds that a network cuts in it.

use super::bridges::{ROAD, assert_heights, layer, overpass};
use super::judge::{Rays, crack_length};
use super::roads::{assert_sound, surface};
use super::{Built, Layout, for_seeds};
use crate::ground_paths::{CLEARANCES, LIFT, ROUNDING, assert_no_steeper};
use fastrand::Rng;
use glam::{DVec2, Vec2};
use meshwright::formats::{MwLineOptions, MwProjection, Source};
use meshwright::ground::{Earthworks, Ground, MwGroundFit};
use meshwright_kit::check::{check_in_plan, triangles};
use meshwright_kit::{assert_near, corpus, ground};

const FITS: [MwGroundFit; 2] = [MwGroundFit::Hug, MwGroundFit::Road];

/// A square of land round the origin.
struct Land {
    heights: Vec<f32>,
    side: f32,
}

impl Land {
    /// It is 256 across, with cells of 1.
    fn new(height: impl Fn(Vec2) -> f32) -> Self {
        let node = |at: u32| Vec2::new((at % 257) as f32, (at / 257) as f32) - 128.0;
        Self { heights: (0..257 * 257).map(|at| height(node(at))).collect(), side: 256.0 }
    }

    /// A slope of 0.05 along z at a height of 300, with a rough valley or hill that crosses it askew.
    fn with_feature(height: f32) -> Self {
        Self::new(|at| {
            let share = (1.0 - (at.y + 0.3 * at.x).abs() / 20.0).max(0.0);
            300.0 + 0.05 * at.y + share * (height + at.x.sin())
        })
    }

    fn ground(&self) -> Ground<'_> {
        let origin = [-self.side / 2.0, 0.0, -self.side / 2.0];
        Ground { origin, ..Ground::new(&self.heights, self.heights.len().isqrt(), [self.side, 1.0, self.side]) }
    }

    fn height(&self, x: f64, z: f64) -> f64 {
        ground::height(&self.ground(), DVec2::new(x, z))
    }

    /// Shapes it until that changes nothing, and builds the network on the result.
    fn shape(&mut self, layout: &Layout) -> Built {
        for _ in 0..16 {
            let built = layout.build_on(Some(self.ground()));
            let mut earthworks = Earthworks::new(self.ground().checked().unwrap(), 6.0).unwrap();
            let graded = built.network.grade(Some(self.ground()), &mut |leg, gradient| {
                earthworks.gradient = gradient;
                earthworks.add_leg(leg).unwrap();
            });
            graded.unwrap();
            let changes = Vec::from_iter(
                earthworks.changes().unwrap().into_iter().filter(|&(at, height)| height != self.heights[at]),
            );
            if changes.is_empty() {
                return built;
            }
            changes.into_iter().for_each(|(at, height)| self.heights[at] = height);
        }
        panic!("the land never settles");
    }

    /// The most that a link on the ground stands above it, and the least clearance of any road.
    fn clearances(&self, built: &Built) -> [f64; 2] {
        let stations = built.network.graph().stations.items.iter().filter(|station| station.layer == 0);
        let gaps = stations.map(|at| f64::from(at.point.y) - self.height(at.point.x.into(), at.point.z.into()));
        [ground::clearances(&surface(built), &self.ground())[0], gaps.fold(0.0, f64::max)]
    }
}

fn fitted(mut layout: Layout, fit: MwGroundFit) -> Layout {
    layout.style.ground_fit = fit;
    layout
}

/// A road along z, whose middle is three pieces with a layer. One of those runs backwards.
fn crossing(middle: i32) -> Layout {
    let ends = Layout::roads().with(&[[0.0, -90.0], [0.0, -30.0]], ROAD).with(&[[0.0, 30.0], [0.0, 90.0]], ROAD);
    let pieces = [[-30.0, -9.0], [4.0, -9.0], [4.0, 30.0]];
    pieces.into_iter().fold(ends, |layout, piece| layout.with(&piece.map(|z| [0.0, z]), ROAD).having(layer(middle)))
}

#[test]
fn a_bridge_spans_a_valley_and_a_tunnel_goes_through_a_hill() {
    for (fit, sense) in FITS.into_iter().flat_map(|fit| [(fit, 1), (fit, -1)]) {
        let land = Land::with_feature(-15.0 * sense as f32);
        let built = fitted(crossing(sense), fit).build_on(Some(land.ground()));
        check_in_plan(surface(&built));
        assert_sound(&built, 100);
        for step in -8..=8 {
            let z = 9.9 * f64::from(step) / 2.0;
            [-2.9, 0.1, 2.9].into_iter().for_each(|x| assert_heights(&built, [x, z], &[300.0 + 0.05 * z + LIFT]));
        }
        for station in &built.network.graph().stations.items {
            assert_near!(station.point.y, 300.0 + 0.05 * f64::from(station.point.z) + LIFT, 0.05);
        }
        for &vertex in &surface(&built).indices {
            assert_near!(built.mesh.normals[vertex as usize][2], -0.05, 0.03);
        }
    }
}

#[test]
fn a_bridge_that_forks_stays_aloft_and_one_over_a_hill_stays_above_it() {
    for fit in FITS {
        let land = Land::with_feature(-15.0);
        let fork = crossing(1).with(&[[0.0, 4.0], [30.0, 30.0]], ROAD).having(layer(1));
        let built = fitted(fork, fit).build_on(Some(land.ground()));
        assert_sound(&built, 100);
        for &vertex in &surface(&built).indices {
            let [_, y, z] = built.mesh.positions[vertex as usize];
            // The fork is at a mean of its three abutments, which is 0.35 above the plane through them.
            assert_near!(y, 300.0 + 0.05 * f64::from(z) + LIFT, 0.48);
        }
        let hill = Land::with_feature(3.0);
        assert!(hill.clearances(&fitted(crossing(1), fit).build_on(Some(hill.ground())))[0] >= 0.0);
    }
}

#[test]
fn a_road_in_the_valley_needs_no_hump_in_the_bridge() {
    for fit in FITS {
        let land = Land::new(|at| if at.y.abs() < 15.0 { 0.0 } else { 12.0 });
        let layout = crossing(1).with(&[[-50.0, 0.0], [50.0, 0.0]], ROAD);
        assert_heights(&fitted(layout, fit).build_on(Some(land.ground())), [1.0, 1.0], &[LIFT, 12.0 + LIFT]);
    }
}

#[test]
fn the_roads_of_a_shallow_fork_on_a_hillside_share_one_surface() {
    let mut land = Land::new(|at| 0.3 * at.y);
    let fork = Layout::roads().with(&[[-120.0, 0.0], [120.0, 0.0]], ROAD).with(&[[-100.0, 0.0], [120.0, 20.0]], ROAD);
    let layout = fitted(fork, MwGroundFit::Road);
    for built in [layout.build_on(Some(land.ground())), land.shape(&layout)] {
        assert_sound(&built, 100);
        for [a, b, c] in triangles(&built.material(1)) {
            assert!((b - a).cross(c - a).normalize().y > 0.99, "{a} {b} {c} is a step");
        }
    }
}

#[test]
fn carriageways_of_unequal_length_settle_on_a_steep_hill() {
    let mut land = Land::new(|at| 0.2 * at.x);
    let straight = Layout::roads().with(&[[-124.0, 0.0], [124.0, 0.0]], ROAD);
    // It leaves and joins at 39 degrees, which makes it 5.6 longer.
    let beside = [[-110.0, 0.0], [-100.0, 8.0], [100.0, 8.0], [110.0, 0.0]];
    land.shape(&fitted(straight.with(&beside, ROAD), MwGroundFit::Road));
    // The roads still climb at nearly their greatest gradient, and cut about as deep as they fill.
    for z in [0.0, 8.0] {
        assert_near!(land.height(60.0, z) - land.height(-60.0, z), 0.12 * 120.0, 0.5);
        assert_near!(land.height(0.0, z), 0.0, 1.0);
    }
}

#[test]
fn shaping_banks_up_ramps_and_cuts_down_to_tunnels() {
    for (fit, middle) in FITS.into_iter().flat_map(|fit| [(fit, 1), (fit, 0), (fit, -1)]) {
        let mut layout = fitted(overpass(middle), fit);
        layout.style.bridges_crossings = 1;
        let sense = if middle < 0 { -1.0 } else { 1.0 };
        let mut land = Land::new(|_| 20.0);
        let built = land.shape(&layout);
        assert_near!(land.height(0.0, 0.0), 20.0, 1e-3);
        assert_near!(land.height(0.0, 26.0), 20.0 + sense * (5.0 - 0.12 * 20.0), 0.05);
        assert_heights(&built, [1.0, 26.0], &[land.height(0.0, 26.0) + LIFT]);
        let deck: f64 = 20.0 + 5.0 * sense;
        assert_heights(&built, [1.0, 2.0], &[deck.min(20.0) + LIFT, deck.max(20.0) + LIFT]);
        assert!(land.clearances(&built)[1] < 0.15);
    }
}

#[test]
fn shaping_leaves_a_valley_under_a_bridge_and_a_hill_over_a_tunnel() {
    for sense in [1, -1] {
        let mut land = Land::with_feature(-15.0 * sense as f32);
        let before = [-10.0, 0.0, 10.0].map(|z| land.height(0.0, z));
        land.shape(&fitted(crossing(sense), MwGroundFit::Road));
        assert_eq!([-10.0, 0.0, 10.0].map(|z| land.height(0.0, z)), before);
    }
    let mut hill = Land::with_feature(3.0);
    let built = hill.shape(&fitted(crossing(1), MwGroundFit::Road));
    assert_near!(Rays::new(&surface(&built)).hits(DVec2::new(0.1, 0.1))[0].0, 300.0, 0.15);
}

#[test]
fn close_junctions_on_a_shaped_hillside_lie_on_their_beds() {
    for gap in [4.0, 12.0, 20.0, 30.0] {
        let mut land = Land::new(|at| 0.15 * at.x + 0.2 * at.y);
        let main = Layout::roads().with(&[[-60.0, 0.0], [80.0, 0.0]], ROAD);
        let streets = main.with(&[[0.0, 0.0], [0.0, 50.0]], ROAD).with(&[[gap, 0.0], [gap, -50.0]], ROAD);
        let built = land.shape(&fitted(streets, MwGroundFit::Road));
        let [least, most] = ground::clearances(&surface(&built), &land.ground());
        assert!(least >= 0.0 && most < 0.2, "the clearance is {least} to {most} with a gap of {gap}");
    }
}

#[test]
fn the_town_lies_on_the_terrain_before_and_after_that_is_shaped() {
    let (Some(bytes), Some(heights)) = (corpus::read("maps/town_roads.geojson"), ground::jacksboro(601)) else {
        return;
    };
    let origin = [26.95, 0.0, 60.53];
    let options = MwLineOptions { projection: MwProjection::LocalMeters, origin, has_origin: 1, ..Default::default() };
    let town = Source::of(&bytes).lines(&options).unwrap();
    let sizes = vec![[7.0, 1.0]; town.points.len()];
    let mut layout = Layout { points: town.points.clone(), offsets: town.offsets.clone(), sizes, ..Layout::roads() };
    layout.style.bridges_crossings = 1;
    let mut land = Land { heights: heights.iter().map(|height| 40.0 * height).collect(), side: 2400.0 };
    let check = |built: &Built, land: &Land| {
        assert_near!(crack_length(&surface(built)), 0.0, 1e-2);
        let [least, most] = land.clearances(built);
        assert!(least > -0.03, "the ground is {least} through a road");
        most
    };
    for fit in FITS {
        layout.style.ground_fit = fit;
        check(&layout.build_on(Some(land.ground())), &land);
    }
    let built = land.shape(&layout);
    let most = check(&built, &land);
    assert!(most < 1.0, "a road is {most} above its bed");
}

#[test]
fn a_road_that_climbs_to_a_junction_is_level_round_its_corner() {
    let land = Land::new(|at| 0.15 * at.x);
    let bend = Layout::roads().with(&[[-20.0, -54.0], [-20.0, 0.0], [30.0, 0.0]], ROAD);
    assert_graded(bend.with(&[[30.0, -34.0], [30.0, 36.0]], ROAD), land.ground());
}

#[test]
fn a_junction_at_the_foot_of_a_steep_hill_is_level() {
    // To clear the hill, the road along x has to start climbing before it reaches the junction.
    let land = Land::new(|at| (0.5 * (at.x - 20.0)).clamp(0.0, 8.0));
    let main = Layout::roads().with(&[[-60.0, 0.0], [60.0, 0.0]], ROAD);
    assert_graded(main.with(&[[0.0, 0.0], [0.0, 50.0]], ROAD), land.ground());
}

#[test]
fn seeded_square_junctions_on_hills_keep_to_the_gradient() {
    for_seeds(24, |rng| {
        let heights = ground::hills(rng, 65);
        let land = hilly(&heights, rng);
        let gap = 10.0 + 30.0 * rng.f32();
        let streets = Layout::roads()
            .with(&[[-40.0, -50.0], [-40.0, 0.0], [70.0, 0.0]], ROAD)
            .with(&[[0.0, -50.0], [0.0, 50.0]], ROAD)
            .with(&[[gap, 0.0], [gap, 50.0]], ROAD);
        assert_graded(streets.moved(6.0 * rng.f32(), Vec2::ZERO), land);
    });
}

#[test]
fn seeded_slanting_junctions_on_hills_keep_to_the_gradient() {
    for_seeds(24, |rng| {
        let heights = ground::hills(rng, 65);
        let land = hilly(&heights, rng);
        // Any sharper would be a fork, which is not level to the end of its kerb.
        let end = Vec2::from_angle((46.0 + 44.0 * rng.f32()).to_radians()) * 75.0;
        let main = Layout::roads().with(&[[-70.0, 0.0], [75.0, 0.0]], ROAD);
        assert_graded(main.with(&[[0.0, 0.0], end.into()], ROAD).moved(6.0 * rng.f32(), Vec2::ZERO), land);
    });
}

/// A ground 160 across, of 65 by 65 heights that are scaled by 2 to 30.
fn hilly<'a>(heights: &'a [f32], rng: &mut Rng) -> Ground<'a> {
    Ground { origin: [-80.0, 0.0, -80.0], ..Ground::new(heights, 65, [160.0, 2.0 + 28.0 * rng.f32(), 160.0]) }
}

/// Asserts that graded roads keep to the default gradient and stay half the lift clear of the ground, whatever the lift
/// and the tolerance.
fn assert_graded(layout: Layout, land: Ground) {
    let mut layout = fitted(layout, MwGroundFit::Road);
    for (lift, tolerance) in CLEARANCES {
        layout.style.lift = lift;
        layout.style.ground_tolerance = tolerance;
        let roads = surface(&layout.build_on(Some(land)));
        let case = format!("lift {lift}, tolerance {tolerance}");
        assert_no_steeper(&roads, 0.12, &case);
        let [least, _] = ground::clearances(&roads, &land);
        assert!(least >= f64::from(lift) / 2.0 - ROUNDING, "the clearance is {least} with {case}");
    }
}
