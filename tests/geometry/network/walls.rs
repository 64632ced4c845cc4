use super::judge::{Rays, misplaced_area};
use super::{Built, Layout, for_seeds};
use crate::ground_paths::LIFT;
use fastrand::Rng;
use glam::{DVec3, Vec2, Vec3};
use meshwright::extrude::openings::{MwOpening, MwOpeningAnchor, MwOpeningRepeat, MwOpeningShape};
use meshwright::generators::network::{self, Network, NetworkPaths, Scratch};
use meshwright::ground::{Ground, MwGroundFit};
use meshwright::mesh::OwnedMesh;
use meshwright_kit::assert_near;
use meshwright_kit::check::{area, check, is_watertight, volume};
use meshwright_kit::ground;
use std::f64::consts::PI;

const WALL: [f32; 2] = [1.0, 3.0];

#[track_caller]
fn assert_sound(built: &Built) {
    assert!(is_watertight(&built.mesh), "the solid is open");
    assert_near!(misplaced_area(&built.mesh), 0.0, 1e-3);
}

/// Asserts a volume and a surface, however the layout is turned and wherever it is.
#[track_caller]
fn assert_solid(layout: Layout, expected_volume: f64, expected_area: f64) {
    for (radians, shift, tolerance) in [(0.0, 0.0, 1e-4), (0.7, 0.0, 1e-4), (4.0, 900.0, 2e-2)] {
        let built = layout.clone().moved(radians, Vec2::splat(shift)).build();
        check(&built.mesh);
        assert_sound(&built);
        assert_near!(volume(&built.mesh), expected_volume, tolerance);
        assert_near!(area(&built.mesh), expected_area, tolerance);
    }
}

fn tee(stem: [f32; 2]) -> Layout {
    Layout::walls().with(&[[0.0, 0.0], [10.0, 0.0]], WALL).with(&[[5.0, 6.0], [5.0, 0.0]], stem)
}

#[test]
fn a_wall_that_ends_on_another_holds_46_and_a_half() {
    assert_solid(tee(WALL), 46.5, 2.0 * 15.5 + 3.0 * 33.0);
}

#[test]
fn a_wall_that_stands_on_another_leaves_no_face_between_them() {
    let storey = |layout: Layout, y: f32, length: f32| layout.with_path(&[[0.0, y, 0.0], [length, y, 0.0]], WALL);
    let below = storey(Layout::walls(), 0.0, 10.0);
    assert_solid(storey(below.clone(), 3.0, 10.0), 60.0, 152.0);
    assert_solid(storey(below.clone(), 3.0, 4.0), 42.0, 116.0);
    assert_solid(storey(below, 3.1, 10.0), 60.0, 172.0);
}

#[test]
fn an_end_that_stops_short_or_overshoots_makes_the_same_solid() {
    for end in [0.7, 0.5, 0.2, -0.2] {
        let layout = Layout::walls().with(&[[0.0, 0.0], [10.0, 0.0]], WALL).with(&[[5.0, 6.0], [5.0, end]], WALL);
        assert_solid(layout, 46.5, 130.0);
    }
}

#[test]
fn a_lower_or_a_taller_stem_shows_its_own_faces() {
    assert_solid(tee([2.0, 1.0]), 30.0 + 11.0, 86.0 + 22.0 + 11.0);
    assert_solid(tee([2.0, 5.0]), 30.0 + 60.0 - 3.0, 86.0 + 104.0 - 17.0);
}

#[test]
fn two_walls_make_a_whole_corner() {
    let corner = |size| Layout::walls().with(&[[6.0, 0.0], [0.0, 0.0]], WALL).with(&[[0.0, 4.0], [0.0, 0.0]], size);
    assert_solid(corner(WALL), 30.0, 20.0 + 66.0);
    assert_solid(corner([2.0, 3.0]), 3.0 * 14.0, 28.0 + 3.0 * 23.0);
    // The taller wall has the corner.
    assert_solid(corner([1.0, 1.0]), 19.5 + 3.5, 58.0 + 14.0);
}

#[test]
fn walls_that_cross_at_any_angle_share_a_rhombus() {
    for degrees in [90.0_f64, 45.0, 10.0, 3.0] {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let end = [40.0 * cosine as f32, 40.0 * sine as f32];
        let built =
            Layout::walls().with(&[[-40.0, 0.0], [40.0, 0.0]], WALL).with(&[end.map(|x| -x), end], WALL).build();
        assert_sound(&built);
        assert_near!(volume(&built.mesh), 3.0 * (160.0 - 1.0 / sine), 1e-2);
    }
}

#[test]
fn many_walls_meet_at_one_point() {
    for count in [3, 5, 12, 40] {
        let spoke = |at: u32| (Vec2::from_angle(std::f32::consts::TAU * at as f32 / count as f32) * 20.0).to_array();
        let built = (0..count).fold(Layout::walls(), |layout, at| layout.with(&[[0.0; 2], spoke(at)], WALL)).build();
        assert_sound(&built);
        let lost = 0.25 / (PI / f64::from(count)).tan();
        assert_near!(volume(&built.mesh), 3.0 * f64::from(count) * (20.0 - lost), 1e-2);
    }
}

#[test]
fn walls_that_lie_on_or_beside_each_other_have_no_face_between() {
    let wall = Layout::walls().with(&[[0.0, 0.0], [10.0, 0.0]], WALL);
    assert_solid(wall.clone().with(&[[10.0, 0.0], [0.0, 0.0]], WALL), 30.0, 86.0);
    assert_solid(wall.clone().with(&[[4.0, 0.0], [14.0, 0.0]], WALL), 42.0, 28.0 + 90.0);
    assert_solid(wall.with(&[[0.0, 1.0], [10.0, 1.0]], WALL), 60.0, 40.0 + 72.0);
}

#[test]
fn a_wall_over_another_is_a_bridge_until_they_touch() {
    let crossing = |y: f32| {
        Layout::walls().with(&[[-5.0, 0.0], [5.0, 0.0]], WALL).with_path(&[[0.0, y, -5.0], [0.0, y, 5.0]], WALL)
    };
    assert_solid(crossing(4.0), 60.0, 172.0);
    assert_eq!(crossing(4.0).build().network.graph().nodes.len(), 4);
    assert_solid(crossing(2.0), 59.0, 172.0 - 6.0);
}

#[test]
fn two_storeys_end_on_one_tower() {
    let tower = Layout::walls().with(&[[-5.0, 0.0], [5.0, 0.0]], [1.0, 8.0]).with(&[[0.0, 5.0], [0.0, 0.0]], WALL);
    let storeys = tower.with_path(&[[0.0, 4.0, 5.0], [0.0, 4.0, 0.0]], WALL);
    assert_solid(storeys.clone(), 80.0 + 27.0, 196.0 + 2.0 * 36.0);
    // A door upstairs, right beside the tower, leaves the wall under it whole.
    let door = MwOpening { distance: 3.98, path: 2, ..MwOpening::default() };
    assert_solid(Layout { openings: vec![door], ..storeys }, 105.0, 268.0);
}

#[test]
fn the_texture_carries_on_round_every_upright_edge() {
    let room = [[0.0, 0.0], [12.3, 0.0], [12.3, 7.1], [0.0, 7.1], [0.0, 0.0]];
    let layout = Layout::walls().with(&room, WALL).with(&[[4.2, 0.0], [5.0, 7.1]], [0.6, 3.0]);
    let built = layout.with(&[[8.0, 7.1], [8.0, 4.4]], WALL).with(&[[12.3, 3.0], [30.0, 3.0]], WALL).build();
    let mesh = &built.mesh;
    let uprights = Vec::from_iter((0..mesh.positions.len()).filter(|&at| mesh.normals[at][1] == 0.0));
    for &a in &uprights {
        for &b in uprights.iter().filter(|&&b| mesh.positions[b] == mesh.positions[a]) {
            let jump = Vec2::from(mesh.uvs[a]) - Vec2::from(mesh.uvs[b]);
            assert!((jump - jump.round()).length() < 0.04, "the texture jumps by {jump} at {:?}", mesh.positions[a]);
        }
    }
}

#[test]
fn walls_of_one_height_meet_on_a_slope_with_no_step() {
    let layout = Layout::walls().with_path(&[[0.0, 0.0, 0.0], [10.0, 3.0, 0.0]], WALL);
    let built = layout.with_path(&[[5.0, 3.0, 6.0], [5.0, 1.5, 0.0]], WALL).build();
    assert_sound(&built);
    // Only the three dead ends look along a wall.
    assert_near!(area(&built.material(2)), 9.0, 1e-4);
    assert_near!(volume(&built.mesh), 46.5, 1e-2);
}

#[test]
fn openings_are_cut_right_through_a_junction_or_a_corner() {
    let door = MwOpening { distance: 2.0, ..MwOpening::default() };
    assert_solid(Layout { openings: vec![door], ..tee(WALL) }, 44.5, 130.0 - 4.0 + 4.0);
    let window = MwOpening { distance: 5.0, width: 3.0, bottom: 1.0, ..door };
    assert_solid(Layout { openings: vec![window], ..tee(WALL) }, 43.5, 130.0 - 5.0 + 6.0 + 2.0 + 1.0);
    let corner = Layout::walls().with(&[[0.0, 0.0], [5.0, 0.0], [5.0, 5.0]], WALL);
    assert_solid(Layout { openings: vec![window], ..corner }, 27.0, 86.0 - 6.0 + 8.0);

    let arch = MwOpening { shape: MwOpeningShape::Arch, width: 2.0, path: 1, ..door };
    let crenels = MwOpening {
        bottom: -0.5,
        top: 0.0,
        anchor: MwOpeningAnchor::Top,
        repeat: MwOpeningRepeat::Row,
        count: 4,
        ..door
    };
    let built = Layout { openings: vec![arch, crenels], ..tee(WALL) }.build();
    check(&built.mesh);
    assert_sound(&built);
    assert_near!(volume(&built.mesh), 46.5 - 2.0 - PI / 2.0 - 2.0, 0.03);
}

#[test]
fn seeded_walls_are_one_closed_solid_over_their_whole_footprint() {
    for_seeds(150, |rng| {
        let mut layout = Layout::walls().with_walks(rng, 16.0, &[WALL, WALL, [2.0, 3.0], [0.5, 1.0], [1.0, 5.0]]);
        layout.style.chunk_size = 7.0;
        let built = layout.build();
        check(&built.mesh);
        assert_sound(&built);
        let rays = Rays::new(&built.mesh);
        for _ in 0..100 {
            let Some((point, height)) = built.point_within(rng) else { continue };
            let hits = rays.hits(glam::dvec2(point.x.into(), point.z.into()));
            assert_eq!(hits.len(), 2, "{point} has {hits:?}");
            assert!(hits.iter().any(|hit| hit.0 >= f64::from(height) - 1e-4), "{point} has {hits:?}");
        }
    });
}

#[test]
fn seeded_walls_that_climb_and_have_openings_stay_closed() {
    for_seeds(100, |rng| {
        let mut layout = Layout::walls().with_walks(rng, 16.0, &[WALL, [2.0, 3.0], [0.5, 1.0]]);
        // Half of them lie on a hillside. The others have any heights, so that short legs are nearly vertical.
        let is_wild = rng.bool();
        for [x, y, z] in &mut layout.points {
            *y = if is_wild { rng.f32() * 3.0 } else { (*x / 4.0).sin() + (*z / 5.0).cos() };
        }
        let shape = MwOpeningShape::Arch;
        layout.openings =
            vec![MwOpening { distance: rng.f32() * 9.0, bottom: rng.f32() - 0.5, shape, ..MwOpening::default() }];
        let built = layout.build();
        check(&built.mesh);
        assert!(is_watertight(&built.mesh));
        assert!(is_wild || misplaced_area(&built.mesh) <= 2e-3 * area(&built.mesh));
    });
}

#[test]
fn a_door_stands_on_the_ground_under_a_stepped_or_graded_wall() {
    let slope = Ground::new(&[0.0, 20.0, 0.0, 20.0], 2, [100.0, 1.0, 100.0]);
    for fit in [MwGroundFit::Hug, MwGroundFit::Step, MwGroundFit::Road] {
        let mut layout = Layout::walls().with(&[[0.0, 50.0], [100.0, 50.0]], WALL);
        layout.style.ground_fit = fit;
        layout.openings.push(MwOpening { distance: 10.0, width: 1.0, bottom: 0.0, top: 2.0, ..MwOpening::default() });
        let built = layout.build_on(Some(slope));
        assert_sound(&built);
        let frame = built.network.opening_frames(0)[0];
        let door = Vec3::from(frame.position).as_dvec3();
        assert_near!(door.y, 0.2 * door.x + LIFT, 0.02, "{fit:?}");
        assert_near!(frame.height, 2.0, 1e-3, "{fit:?}");
        let rays = Rays::new(&built.mesh);
        let depths = [-0.05, 1.95, 2.05].map(|rise| rays.depth(door + DVec3::new(0.013, rise, 0.1)));
        assert_eq!(depths, [0, 0, 1], "{fit:?}");
    }
}

#[test]
fn on_a_ground_the_foot_is_buried_and_the_solid_is_closed() {
    let judge = |rng: &mut Rng| {
        let heights = ground::hills(rng, 33);
        let land = Ground { origin: [-40.0, 0.0, -40.0], ..Ground::new(&heights, 33, [100.0, 8.0, 100.0]) };
        let mut layout =
            tee(WALL).with(&[[-9.0, 9.0], [2.0, -9.0], [12.0, -3.0], [10.0, 0.0]], WALL).moved(rng.f32(), Vec2::ZERO);
        layout.style.ground_fit = [MwGroundFit::Hug, MwGroundFit::Step, MwGroundFit::Road][rng.usize(..3)];
        let built = layout.build_on(Some(land));
        check(&built.mesh);
        assert_sound(&built);
        let rays = Rays::new(&built.mesh);
        for _ in 0..100 {
            let Some((Vec3 { x, z, .. }, _)) = built.point_within(rng) else { continue };
            let [x, z] = [x, z].map(f64::from);
            assert_eq!(rays.depth(DVec3::new(x, ground::height(&land, glam::dvec2(x, z)), z)), 1);
        }
    };
    for_seeds(40, judge);
    // Here rounding leaves a hairline between the two halves of the straight wall, under the foot of the stem.
    judge(&mut Rng::with_seed(95));
}

#[test]
fn tops_that_cross_have_a_step_that_looks_each_way() {
    // Side by side, one wall rises as the other falls. A quarter of the plane between them shows on each side.
    let layout = Layout::walls().with(&[[0.0, 0.0], [10.0, 0.0]], WALL).with(&[[0.0, 1.0], [10.0, 1.0]], WALL);
    let mut crossed = Layout { sizes: vec![[1.0, 2.0], [1.0, 6.0], [1.0, 6.0], [1.0, 2.0]], ..layout };
    crossed.style.snap = 0.0;
    let built = crossed.build();
    check(&built.mesh);
    assert_sound(&built);
    assert_near!(volume(&built.mesh), 80.0, 1e-3);
    let tops = 2.0 * 116.0_f64.sqrt();
    assert_near!(area(&built.mesh), tops + 20.0 + 80.0 + 16.0 + 20.0, 1e-3);
}

#[test]
fn seeded_tangles_of_steep_walls_are_closed_and_face_outwards() {
    for_seeds(150, |rng| {
        let mut layout = Layout::walls();
        for _ in 0..3 {
            let points = [(); 4].map(|()| [(); 3].map(|()| rng.f32() * 4.0));
            layout = layout.with_path(&points, [0.1 + rng.f32() * 0.4, 0.5 + rng.f32() * 1.5]);
        }
        layout.openings = vec![MwOpening { distance: rng.f32() * 6.0, bottom: 0.3, ..MwOpening::default() }];
        let built = layout.build();
        check(&built.mesh);
        assert!(is_watertight(&built.mesh));
    });
}

#[test]
fn too_many_steps_are_refused_before_any_is_made() {
    let mut layout = Layout::walls().with(&[[0.0, 0.0], [1e6, 0.0]], WALL);
    layout.style.ground_fit = MwGroundFit::Step;
    let paths = NetworkPaths { ground: Some(Ground::new(&[0.0; 4], 2, [9.0; 3])), ..layout.paths() };
    let error = Network::default().set(&mut Scratch::default(), &paths).unwrap_err();
    assert!(error.to_string().contains("more than 65792 steps"), "{error}");
}

#[test]
fn too_many_openings_are_refused_before_any_is_cut() {
    let (shape, repeat) = (MwOpeningShape::Arch, MwOpeningRepeat::Fitted);
    let arcade = MwOpening { shape, repeat, spacing: 4.0, ..MwOpening::default() };
    let layout = Layout { openings: vec![arcade], ..Layout::walls().with(&[[0.0, 0.0], [2e5, 0.0]], WALL) };
    let error = Network::default().set(&mut Scratch::default(), &layout.paths()).unwrap_err();
    assert!(error.to_string().contains("more than 525312 corners"), "{error}");
}

#[test]
fn hundreds_of_walls_over_one_spot_are_refused() {
    let spoke = |at: u16| (Vec2::from_angle(f32::from(at) / 50.0) * 90.0).to_array();
    let layout = (0..300).fold(Layout::walls(), |layout, at| layout.with(&[[0.0; 2], spoke(at)], WALL));
    let scratch = &mut Scratch::default();
    let mut star = Network::default();
    star.set(scratch, &layout.paths()).unwrap();
    let built =
        OwnedMesh::build(|writer| network::build(scratch, &star, 0..star.chunks().len(), None, writer).map(drop));
    assert!(built.is_err_and(|error| error.to_string().contains("too many walls overlap")));
}
