use super::judge::{Rays, crack_length};
use super::{Built, Layout, for_seeds};
use crate::ground_paths::{LIFT, ROUNDING, TOLERANCE};
use fastrand::Rng;
use glam::{DVec2, Vec2, Vec3Swizzles};
use meshwright::formats::{MwLineOptions, MwProjection, Source};
use meshwright::ground::{Ground, MwGroundFit};
use meshwright::mesh::OwnedMesh;
use meshwright_kit::assert_near;
use meshwright_kit::check::{area, check, check_in_plan, triangles};
use meshwright_kit::{corpus, ground};
use std::f64::consts::PI;

const ROAD: [f32; 2] = [6.0, 1.0];

fn crossroads() -> Layout {
    Layout::roads().with(&[[-50.0, 0.0], [50.0, 0.0]], ROAD).with(&[[0.0, -50.0], [0.0, 50.0]], ROAD)
}

/// The roads and their paving, without any skirts.
pub fn surface(built: &Built) -> OwnedMesh {
    OwnedMesh { indices: built.mesh.indices[..built.ranges[2].first_index as usize].to_vec(), ..built.mesh.clone() }
}

/// Asserts that the roads have no crack, step, gap or overlap.
#[track_caller]
pub fn assert_sound(built: &Built, samples: usize) {
    let mesh = surface(built);
    assert_near!(crack_length(&mesh), 0.0, 1e-2);
    let rays = Rays::new(&mesh);
    let rng = &mut Rng::with_seed(1);
    for _ in 0..samples {
        let Some((point, _)) = built.point_within(rng) else { continue };
        assert_eq!(rays.hits(point.xz().as_dvec2()).len(), 1, "at {point}");
    }
}

#[test]
fn a_crossroads_gains_four_kerbs_of_the_chosen_radius() {
    for radius in [0.0, 3.0, 10.0] {
        let mut layout = crossroads().moved(0.3, Vec2::ZERO);
        layout.style.kerb_radius = radius as f32;
        let built = layout.build();
        check(&built.mesh);
        assert_sound(&built, 200);
        // Each kerb is eight chords.
        let kerbs = 4.0 * radius * radius * (1.0 - 4.0 * (PI / 16.0).sin());
        assert_near!(area(&built.mesh), 1200.0 - 36.0 + kerbs, 1e-2);
        // The roads stop just short of the kerbs.
        assert_near!(area(&built.material(0)), 4.0 * 6.0 * (50.0 - 3.0 - radius - 0.3), 1e-2);
    }
}

#[test]
fn paving_has_planar_texture_coordinates() {
    let mut layout = crossroads();
    layout.style.paving_uv_size = 4.0;
    let paving = layout.build().material(1);
    assert!(!paving.indices.is_empty());
    for &at in &paving.indices {
        let [x, _, z] = paving.positions[at as usize];
        assert_eq!(paving.uvs[at as usize], [x / 4.0, z / 4.0]);
    }
}

#[test]
fn a_street_in_many_pieces_has_no_patch_and_no_break_in_its_texture() {
    let point = |at: u32| (Vec2::from_angle(at as f32 * std::f32::consts::TAU / 24.0) * 40.0).to_array();
    for pieces in [9, 24] {
        let piece = |at: u32| if at % 3 == 1 { [point(at + 1), point(at)] } else { [point(at), point(at + 1)] };
        let street = (0..pieces).fold(Layout::roads(), |layout, at| layout.with(&piece(at), ROAD));
        let built = street.build();
        assert_sound(&built, 200);
        assert_eq!(built.ranges[1].index_count, 0);
        assert_eq!(built.mesh.positions.len(), 2 * pieces as usize + 2);
    }
}

#[test]
fn a_road_with_headroom_is_a_bridge_and_a_lower_one_is_a_junction() {
    let over = |y: f32| {
        Layout::roads().with(&[[-50.0, 0.0], [50.0, 0.0]], ROAD).with_path(&[[0.0, y, -50.0], [0.0, y, 50.0]], ROAD)
    };
    let bridge = over(5.0).build();
    assert_eq!((bridge.ranges[1].index_count, bridge.network.graph().links.len()), (0, 2));
    assert_near!(area(&bridge.mesh), 1200.0, 1e-3);
    assert_sound(&over(0.8).build(), 200);
}

#[test]
fn untidy_junctions_merge_into_sound_patches() {
    let main = Layout::roads().with(&[[-200.0, 0.0], [200.0, 0.0]], ROAD);
    let fork = main.clone().with(&[[0.0, 0.0], [200.0, 10.0]], ROAD);
    let staggered = main.clone().with(&[[0.0, 0.0], [0.0, 50.0]], ROAD).with(&[[3.0, 0.0], [3.0, -50.0]], [4.0, 1.0]);
    let narrowing = main.with(&[[200.0, 0.0], [300.0, 0.0]], [3.0, 1.0]);
    let spot = |at: u32, radius: f32| (Vec2::from_angle(at as f32 * std::f32::consts::TAU / 20.0) * radius).to_array();
    let circle = (0..20).fold(Layout::roads(), |layout, at| layout.with(&[spot(at, 8.0), spot(at + 1, 8.0)], ROAD));
    let roundabout =
        [0, 4, 9, 15].into_iter().fold(circle, |layout, at| layout.with(&[spot(at, 8.0), spot(at, 60.0)], ROAD));
    for layout in [&fork, &staggered, &narrowing, &roundabout] {
        let built = layout.build();
        check(&built.mesh);
        assert_sound(&built, 500);
    }
    assert!(Rays::new(&roundabout.build().mesh).hits(DVec2::ZERO).is_empty(), "the island is paved");
}

#[test]
fn roads_in_one_plane_give_a_patch_in_that_plane() {
    // One road climbs, and the other is banked to match.
    let mut layout = crossroads();
    layout.points.iter_mut().for_each(|point| point[1] = 0.1 * point[0]);
    let roll = -0.1_f32.atan().to_degrees();
    layout.rolls = vec![0.0, 0.0, roll, roll];
    let built = layout.build();
    check(&built.mesh);
    assert_sound(&built, 200);
    built.mesh.positions.iter().for_each(|&[x, y, _]| assert_near!(y, 0.1 * f64::from(x), 1e-4));
}

#[test]
fn a_level_road_blends_into_a_steep_one() {
    let mut layout = crossroads();
    layout.points.iter_mut().for_each(|point| point[1] = 0.15 * point[0]);
    let built = layout.build();
    assert_sound(&built, 200);
    for [a, b, c] in triangles(&built.mesh) {
        let normal = (b - a).cross(c - a);
        assert!(normal.xz().length() < 0.3 * normal.y, "{a} {b} {c} is a step");
    }
}

#[test]
fn seeded_roads_cover_their_footprint_once() {
    for_seeds(150, |rng| {
        let mut layout = Layout::roads().with_walks(rng, 96.0, &[ROAD, ROAD, [12.0, 1.0], [3.0, 1.0]]);
        layout.style.chunk_size = 40.0;
        let climb = [0.0, 1.0][rng.usize(..2)];
        layout.points.iter_mut().for_each(|point| point[1] = climb * (point[0] / 20.0).sin() * 0.4);
        let built = layout.build();
        assert_sound(&built, 100);
        check_in_plan(built.mesh);
    });
}

#[test]
fn on_a_ground_roads_meet_with_no_step_and_stay_above_it() {
    for_seeds(24, |rng| {
        let heights = ground::hills(rng, 33);
        let land = Ground { origin: [-80.0, 0.0, -80.0], ..Ground::new(&heights, 33, [160.0, 12.0, 160.0]) };
        let mut layout =
            crossroads().with(&[[20.0, 0.0], [30.0, 30.0], [0.0, 40.0]], ROAD).moved(rng.f32(), Vec2::ZERO);
        let is_graded = rng.bool();
        layout.style.ground_fit = if is_graded { MwGroundFit::Road } else { MwGroundFit::Hug };
        layout.style.chunk_size = 30.0;
        let built = layout.build_on(Some(land));
        assert_sound(&built, 100);
        let [least, most] = ground::clearances(&surface(&built), &land);
        assert!(least >= LIFT - TOLERANCE - ROUNDING, "the least clearance is {least}");
        assert!(is_graded || most <= LIFT + TOLERANCE + ROUNDING, "the greatest clearance is {most}");
        assert_eq!(built.ranges[2].index_count > 0, is_graded);
        for leg in built.network.graph().stations.iter().flat_map(|link| link.windows(2)).filter(|_| is_graded) {
            assert!((leg[1].point.y - leg[0].point.y).abs() <= 0.1201 * leg[0].plan().distance(leg[1].plan()) + 1e-4);
        }
    });
}

#[test]
fn the_town_has_no_overlap_and_no_gap() {
    let Some(bytes) = corpus::read("maps/town_roads.geojson") else { return };
    let options = MwLineOptions { projection: MwProjection::LocalMeters, ..MwLineOptions::default() };
    let town = Source::of(&bytes).lines(&options).unwrap();
    for width in [4.0, 7.0, 14.0] {
        let sizes = vec![[width, 1.0]; town.points.len()];
        let built =
            Layout { points: town.points.clone(), offsets: town.offsets.clone(), sizes, ..Layout::roads() }.build();
        check(&built.mesh);
        assert_sound(&built, 5000);
    }
}
