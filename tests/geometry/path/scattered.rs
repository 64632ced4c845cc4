//! Points that stray from the line that they stand for, and profiles that share one path.

use super::*;

fn scatter(rng: &mut Rng, point: [f32; 3], most: f32) -> [f32; 3] {
    let stray = Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
    (Vec3::from(point) + stray * Vec3::new(most, most / 4.0, most)).into()
}

#[test]
fn a_halt_scattered_over_a_quarter_of_the_width_leaves_a_straight_road() {
    for seed in crate::seeds(1000) {
        let rng = &mut Rng::with_seed(seed);
        let mut points = vec![[0.0; 3], [0.0, 0.0, 10.0]];
        points.extend((0..rng.usize(10..300)).map(|_| scatter(rng, [0.0, 0.0, 20.0], 0.75)));
        points.extend([[0.0, 0.0, 30.0], [0.0, 0.0, 40.0]]);
        let mesh = sweep(&points, MwPathStyle { smoothing: [0.0, 0.02][rng.usize(..2)], ..ribbon(6.0) });
        assert!(mesh.positions.iter().all(|position| position[0].abs() < 4.0), "with seed {seed}");
        assert_near!(area(&mesh), 240.0, 3.0, "with seed {seed}");
    }
}

#[test]
fn a_point_that_falls_behind_throws_no_mitre() {
    let midway = [[0.0; 3], [0.0, 0.0, 10.0], [0.3, 0.0, 9.5], [0.0, 0.0, 20.0]];
    let at_end = [[0.0; 3], [0.0, 0.0, 10.0], [0.0, 0.0, 20.5], [0.2, 0.0, 20.0]];
    for points in [midway, at_end] {
        assert_near!(area(&sweep(&points, ribbon(6.0))), 120.0, 0.5);
    }
}

#[test]
fn a_shaky_or_snapped_curve_has_even_edges_and_one_surface() {
    for seed in crate::seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let radius = 10.0 + 20.0 * rng.f32();
        let spoil = |point: [f32; 3]| match seed % 2 {
            0 => scatter(rng, point, 0.2),
            _ => point.map(|number| (number * 4.0).round() / 4.0),
        };
        let points: Vec<_> = arc(150, radius, 90.0, 0.0).into_iter().map(spoil).collect();
        let mesh = sweep(&points, ribbon(6.0));
        for position in &mesh.positions {
            assert!((Vec3::from(*position).xz().length() - radius).abs() < 3.4, "{position:?} with seed {seed}");
        }
        for _ in 0..60 {
            let place = DVec2::from_angle(0.2 + 1.15 * rng.f64()) * (f64::from(radius) + 5.2 * (rng.f64() - 0.5));
            assert_eq!(surfaces_at(&mesh, place.x, place.y).len(), 1, "at {place} with seed {seed}");
        }
    }
}

#[test]
fn a_buttress_stairs_and_a_thin_zigzag_are_not_scatter() {
    let buttress = [[0., 0.], [0., 5.], [0.4, 5.], [0.4, 7.], [0., 7.], [0., 12.]].map(|[x, z]| [x, 0.0, z]);
    let stairs: Vec<_> = (0..20).map(|at| [0.0, (at / 2) as f32 * 0.2, ((at + 1) / 2) as f32 * 0.3]).collect();
    let zigzag: Vec<_> = (0..20).map(|at| [(at % 2) as f32 * 0.4, 0.0, at as f32 * 0.4]).collect();
    for (points, style) in [
        (&buttress[..], wall(1.0, 2.0)),
        (&stairs, wall(3.0, 1.0)),
        (&stairs, following(3.0, 0.05)),
        (&zigzag, wall(0.1, 3.0)),
    ] {
        let length: f32 = points.windows(2).map(|leg| Vec3::from(leg[0]).distance(leg[1].into())).sum();
        assert_near!(sample(points, style, 0.0).1, length, 1e-4);
    }
}

#[test]
fn a_scattered_loop_stays_a_loop() {
    for radius in [0.1, 20.0] {
        let rng = &mut Rng::with_seed(1);
        let points: Vec<_> = arc(200, radius, 358.0, 0.0).into_iter().map(|point| scatter(rng, point, 0.2)).collect();
        let style = MwPathStyle { closed: 1, ..wall(6.0, 1.0) };
        let mesh = build(Paths { points: &points, style, ..Paths::default() });
        assert!(is_watertight(&mesh) && volume(&mesh) > 0.0);
        assert_near!(sample(&points, style, 0.0).1, radius * std::f32::consts::TAU, 1.0);
    }
}

#[test]
fn a_marking_that_shares_a_road_lies_on_it() {
    let rng = &mut Rng::with_seed(1);
    let shaky: Vec<_> = arc(150, 20.0, 90.0, 3.0).into_iter().map(|point| scatter(rng, point, 0.2)).collect();
    let landing = [[0.0; 3], [20.0, 4.0, 0.0], [20.0, 8.0, 20.0]];
    for points in [&landing[..], &shaky] {
        let road = measure(Paths { points, style: ribbon(6.0), ..Paths::default() });
        for lane in [-1.5, 0.0, 1.5, 3.15] {
            let marking = sweep(points, MwPathStyle { offset: [lane, 0.0], shared_width: 6.0, ..ribbon(0.3) });
            for step in 1..100 {
                let [x, y, z] = road.sample(road.length() * step as f32 / 100.0, Vec2::X * lane).position;
                assert_near!(surface_at(&marking, x.into(), z.into()).0, y, 0.02, "in lane {lane}");
            }
        }
    }
}
