//! Paths as people draw them: banked, smooth, tight, jittery and textured.

use super::*;
use meshwright::extrude::MwBezierKnot;
use meshwright::generators::streamlines::{self, Lines, MwLineShape, MwLineStyle};

/// The road of the manual.
const ROAD: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [20.0, 2.0, 5.0], [25.0, 2.0, 30.0]];

fn smooth_road() -> MwPathStyle {
    MwPathStyle { smoothing: 0.02, ..ribbon(6.0) }
}

#[test]
fn a_bank_raises_no_hump() {
    let points = &[[0.0; 3], [0.0, 0.0, 30.0]];
    let mesh = build(Paths { points, rolls: &[0.0, 10.0], style: ribbon(8.0), ..Paths::default() });
    for z in (1..60).map(|step| f64::from(step) / 2.0) {
        assert_near!(surface_at(&mesh, 0.0, z).0, 0.0, 1e-5);
        assert_near!(surface_at(&mesh, 2.7, z).0, -2.7 * (z / 3.0).to_radians().tan(), 8.0 / 500.0);
    }
}

#[test]
fn a_twist_keeps_the_volume_either_way_round() {
    for (roll, height) in [(90.0, 0.2), (-90.0, 0.2), (90.0, 0.002)] {
        let style = following(4.0, height);
        let mesh = build(Paths { points: &STRAIGHT, rolls: &[0.0, roll], style, ..Paths::default() });
        assert_near!(volume(&mesh) / f64::from(40.0 * height), 1.0, 0.005);
        assert!(is_watertight(&mesh));
    }
}

#[test]
fn a_smooth_bend_is_one_unbroken_surface() {
    for roll in [-20.0, 0.0] {
        let points = &[[0.0; 3], [30.0, 0.0, 0.0], [30.0, 0.0, 30.0]];
        let paths = Paths { points, rolls: &[roll; 3], style: smooth_road(), ..Paths::default() };
        let (mesh, path) = (build(paths), measure(paths));
        for lane in [-2.5, 0.0, 2.5] {
            assert!(greatest_step(&mesh, &path, lane, 0.05) < 0.005, "in lane {lane} at a roll of {roll}");
        }
        for step in 1..200 {
            let [x, _, z] = path.sample(path.length() * step as f32 / 200.0, Vec2::ZERO).position;
            assert_near!(surface_at(&mesh, x.into(), z.into()).1.x, 3.0, 1e-3, "the centre marking is unbroken");
        }
    }
}

#[test]
fn the_manuals_road_has_no_step() {
    let paths = Paths { points: &ROAD, style: smooth_road(), ..Paths::default() };
    for lane in [-2.9, 0.0, 2.9] {
        assert!(greatest_step(&build(paths), &measure(paths), lane, 0.01) < 0.001, "in lane {lane}");
    }
}

#[test]
fn a_ramp_is_as_clean_whether_or_not_its_radius_exceeds_its_width() {
    let ramp = |radius: f32| sweep(&arc(32, radius, 270.0, 1.0), ribbon(6.0));
    assert_eq!(ramp(5.9).positions.len(), ramp(6.1).positions.len());
    for radius in [5.9, 2.9] {
        let points = arc(32, radius, 270.0, 1.0);
        let path = measure(Paths { points: &points, style: ribbon(6.0), ..Paths::default() });
        assert!(greatest_step(&ramp(radius), &path, 2.0, 0.02) < 0.001, "at a radius of {radius}");
    }
}

#[test]
fn a_spiral_ramp_has_no_level_part() {
    let mesh = sweep(&arc(64, 10.0, 360.0, 5.0), ribbon(6.0));
    assert!(triangles(&mesh).all(|[a, b, c]| (b - a).cross(c - a).normalize().y < 0.999));
}

#[test]
fn a_jittery_halt_throws_no_mitres() {
    for seed in crate::seeds(50) {
        let rng = &mut Rng::with_seed(seed);
        let mut scatter = || 0.04 * rng.f32() - 0.02;
        let mut points = vec![[0.0; 3], [0.0, 0.0, 10.0]];
        points.extend((0..30).map(|_| [scatter(), 0.0, 20.0 + scatter()]));
        points.extend([[0.0, 0.0, 30.0], [0.0, 0.0, 40.0]]);
        for style in [ribbon(6.0), smooth_road()] {
            let mesh = sweep(&points, style);
            assert!(mesh.positions.iter().all(|position| position[0].abs() < 3.05), "with seed {seed}");
            assert_near!(area(&mesh), 240.0, 0.5, "with seed {seed}");
        }
    }
}

#[test]
fn a_stray_last_point_changes_nothing_visible() {
    let mesh = sweep(&[[0.0; 3], [0.0, 0.0, 20.0], [0.001, 0.0, 20.0]], ribbon(6.0));
    assert_near!(area(&mesh), 120.0, 0.01);
    assert_near!(mesh.header.bounds_max[2], 20.0, 0.001);
}

#[test]
fn close_points_still_make_a_sudden_change_of_colour() {
    let points = &[[0.0; 3], [0.0, 0.0, 10.0], [0.001, 0.0, 10.0], [0.0, 0.0, 20.0]];
    let (red, blue) = (MwColor::hex(0xff00_00ff), MwColor::hex(0x0000_ffff));
    let mesh = build(Paths { points, colors: &[red, red, blue, blue], style: ribbon(6.0), ..Paths::default() });
    assert!(mesh.positions.iter().all(|position| position[0].abs() < 3.05));
    for (position, &color) in mesh.positions.iter().zip(&mesh.colors).filter(|(at, _)| (at[2] - 10.0).abs() > 0.2) {
        assert_eq!(color, if position[2] < 10.0 { red } else { blue });
    }
    assert!(mesh.colors.iter().all(|&color| color == red || color == blue));
}

#[test]
fn a_sample_lies_on_a_landing() {
    let points = &[[0.0; 3], [20.0, 4.0, 0.0], [20.0, 8.0, 20.0]];
    let paths = Paths { points, style: ribbon(6.0), ..Paths::default() };
    let (mesh, path) = (build(paths), measure(paths));
    for step in 1..100 {
        for lane in [-2.0, 0.0, 2.0] {
            let [x, y, z] = path.sample(path.length() * step as f32 / 100.0, Vec2::X * lane).position;
            assert_near!(surface_at(&mesh, x.into(), z.into()).0, y, 1e-4);
        }
    }
}

#[test]
fn a_cars_heading_turns_continuously() {
    let hard_corners = Paths { points: &SQUARE, style: MwPathStyle { closed: 1, ..ribbon(2.0) }, ..Paths::default() };
    let reversal =
        Paths { points: &[[0.0; 3], [9.0, 0.0, 0.0], [1.0, 0.0, 0.0]], style: ribbon(2.0), ..Paths::default() };
    let road = Paths { points: &ROAD, style: smooth_road(), ..Paths::default() };
    for (paths, most) in [(road, 0.1), (hard_corners, 0.3), (reversal, 1.2)] {
        let path = measure(paths);
        let forward = |step: i32| Vec3::from(path.sample(step as f32 * 0.005, Vec2::ZERO).forward);
        let jump = (-100..10_000).map(|step| forward(step).distance(forward(step + 1))).fold(0.0, f32::max);
        assert!(jump.to_degrees() < most, "a jump of {} degrees in 5 mm", jump.to_degrees());
    }
}

#[test]
fn a_texture_does_not_shear_at_a_mitre() {
    for (end, join) in
        [([20.0, 0.0, 20.0], MwJoin::Miter), ([8.0, 0.0, 40.0], MwJoin::Miter), ([20.0, 0.0, 20.0], MwJoin::Round)]
    {
        let mesh = sweep(&[[0.0; 3], [0.0, 0.0, 20.0], end], MwPathStyle { join, ..ribbon(6.0) });
        for x in [-2.9, 0.0, 2.9] {
            assert_near!(surface_at(&mesh, x, 10.0).1.y, 10.0, 1e-4);
        }
    }
}

#[test]
fn a_texture_does_not_shear_on_a_taper() {
    let style = MwPathStyle { uv_width: 0.0, ..ribbon(2.0) };
    let mesh = build(Paths { points: &STRAIGHT, sizes: &[[1.0, 1.0], [3.0, 1.0]], style, ..Paths::default() });
    for z in (1..20).map(|step| f64::from(step) / 2.0) {
        assert_near!(surface_at(&mesh, 0.0, z).1.x, 0.5, 1e-5);
        assert_near!(surface_at(&mesh, 0.6 * (1.0 + z / 5.0), z).1.x, 0.8, 0.006);
    }
}

#[test]
fn bricks_lie_flat_on_both_sides_of_a_wall_unless_turned() {
    let sides = |style: MwPathStyle| {
        let mesh = build(Paths { points: &STRAIGHT, sizes: &[[1.0, 1.0], [1.0, 2.0]], style, ..Paths::default() });
        let on_side = (0..mesh.positions.len()).filter(|&at| mesh.normals[at][0].abs() > 0.99);
        on_side.map(|at| (mesh.positions[at], mesh.uvs[at], mesh.tangents[at])).collect::<Vec<_>>()
    };
    let upright = sides(MwPathStyle::default());
    assert_eq!(upright.len(), 8);
    for ([x, y, z], uv, tangent) in upright {
        assert_eq!(uv, [if x > 0.0 { z } else { 1.0 - z }, y]);
        assert_near!(tangent[2], x.signum(), 1e-5);
    }
    for ([_, _, z], uv, _) in sides(MwPathStyle { turn_side_uvs: 1, ..MwPathStyle::default() }) {
        assert_near!(uv[1], z, 1e-5);
    }
}

#[test]
fn a_loop_that_rolls_right_round_does_not_unwind() {
    let mut points = arc(9, 10.0, 360.0, 0.0);
    points[8] = points[0];
    let rolls: Vec<_> = (0..9).map(|at| 45.0 * at as f32).collect();
    for count in [9, 8] {
        let style = MwPathStyle { closed: 1, ..MwPathStyle::default() };
        let paths = Paths { points: &points[..count], rolls: &rolls[..count], style, ..Paths::default() };
        let path = measure(paths);
        assert_near!(path.sample(path.length() * 15.0 / 16.0, Vec2::ZERO).up[1], 0.924, 1e-3);
        assert!(is_watertight(&build(paths)));
    }
}

#[test]
fn a_vertical_leg_has_its_volume_and_a_low_step_stays_a_step() {
    assert_near!(volume(&sweep(&[[0.0; 3], [0.0, 10.0, 0.0]], wall(2.0, 1.0))), 20.0, 1e-4);
    let step = sweep(&[[0.0; 3], [0.0, 0.0, 5.0], [0.0, 1.0, 5.0], [0.0, 1.0, 10.0]], wall(1.0, 2.0));
    assert_eq!([4.9, 5.1].map(|z| surface_at(&step, 0.0, z).0.round()), [2.0, 3.0]);

    // After a shaft, a leg that leaves another way is upright again.
    let points = [[0.0; 3], [0.0, 0.0, 5.0], [0.0, 10.0, 5.0], [5.0, 10.0, 5.0]];
    let style = MwPathStyle { centered: 1, ..wall(2.0, 1.0) };
    assert_near!(volume(&sweep(&points, style)), 40.0, 0.2);
    assert_near!(sample(&points, style, 19.0).0.up[1], 1.0, 1e-5);
}

#[test]
fn a_trim_wraps_round_a_loop() {
    for style in [wall(1.0, 2.0), following(1.0, 2.0)] {
        let mesh = sweep(&SQUARE, MwPathStyle { closed: 1, start: 17.0, end: 12.0, ..style });
        assert_near!(volume(&mesh), 70.0, 1e-3);
        assert_eq!([1.9, 2.1, 6.9, 7.1].map(|z| is_under(&mesh, DVec2::new(10.1, z))), [true, false, false, true]);
        assert!(is_watertight(&mesh));
    }
}

#[test]
fn a_spline_keeps_its_knots_banking() {
    let banked = Vec2::from_angle(30_f32.to_radians());
    let knots = &[
        MwBezierKnot { handle_in: [0.0; 3], handle_out: [0.0, 0.0, 11.0], up: [0.0, 1.0, 0.0] },
        MwBezierKnot { handle_in: [-11.0, 0.0, 0.0], handle_out: [0.0; 3], up: [0.0, banked.x, -banked.y] },
    ];
    for frame_mode in [MwFrameMode::Upright, MwFrameMode::Follow] {
        let style = MwPathStyle { frame_mode, ..ribbon(4.0) };
        let paths = Paths { points: &[[0.0; 3], [20.0, 0.0, 20.0]], knots, style, ..Paths::default() };
        let path = measure(paths);
        assert_near!(path.length(), 10.0 * std::f32::consts::PI, 0.05);
        assert!(Vec3::from(path.sample(99.0, Vec2::ZERO).up).distance(knots[1].up.into()) < 0.02);
        assert_near!(path.sample(path.length() / 2.0, Vec2::ZERO).up[1], 15_f32.to_radians().cos(), 0.002);
        assert_near!(build(paths).header.bounds_max[1], 1.0, 0.01);
    }
}

#[test]
fn wide_tubes_stay_near_the_size_of_thin_ones() {
    let Some(bytes) = meshwright_kit::corpus::read("lines/dipy_tracks300.trk") else { return };
    let set = meshwright::formats::read_lines(&bytes).unwrap();
    let vertices = |scale: f32, width: f32| {
        let points: Vec<_> = set.points.iter().map(|point| point.map(|number| number * scale)).collect();
        let style = MwLineStyle { shape: MwLineShape::Tubes, width, ..MwLineStyle::default() };
        let lines = Lines { points: &points, offsets: &set.offsets, style, ..Lines::default() };
        let scratch = &mut streamlines::Scratch::default();
        OwnedMesh::build(|writer| streamlines::build(scratch, &lines, writer)).unwrap().positions.len()
    };
    for scale in [0.001, 0.02, 0.2] {
        assert!(2 * vertices(scale, 1.0) <= 3 * vertices(1.0, 0.01), "at a scale of {scale}");
    }
}

#[test]
fn gentle_corners_are_shaded_smoothly_and_hard_ones_are_not() {
    let normals_at_corner = |degrees: f32| {
        let end = Vec2::from_angle(degrees.to_radians()) * 2.0;
        let mesh = sweep(&[[0.0, 0.0, -2.0], [0.0; 3], [end.y, 0.0, end.x]], MwPathStyle::default());
        let is_there = |&at: &usize| {
            mesh.positions[at][1] == 0.0 && mesh.positions[at][2].abs() < 0.5 && mesh.normals[at][0] > 0.5
        };
        (0..mesh.positions.len()).filter(is_there).count()
    };
    assert_eq!([29.0, 30.0].map(normals_at_corner), [1, 2]);
}

#[test]
fn a_handrail_keeps_to_the_edge_of_a_spiral_ramp() {
    let style = MwPathStyle { profile: MwProfile::Circle, offset: [3.0, 1.0], shared_width: 6.0, ..wall(0.1, 0.0) };
    for position in sweep(&arc(64, 10.0, 720.0, 20.0), style).positions {
        assert_near!(Vec3::from(position).xz().length(), 13.0, 0.08);
    }
}
