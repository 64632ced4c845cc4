//! Bends whose legs come back within a width of each other.

use super::*;
use meshwright::polyline::nearest_on_segment;

/// A road 6 wide and a wall as thick, upright and following.
fn styles() -> impl Iterator<Item = MwPathStyle> {
    let frames = [MwFrameMode::Upright, MwFrameMode::Follow];
    [ribbon(6.0), wall(6.0, 1.0)]
        .into_iter()
        .flat_map(move |style| frames.map(|frame_mode| MwPathStyle { frame_mode, ..style }))
}

/// Of some places within `reach` of the legs, the shares that have no top, and more than one.
fn bare_and_doubled(mesh: &OwnedMesh, points: &[[f32; 3]], reach: f64, rng: &mut Rng) -> [f64; 2] {
    const PLACES: usize = 150;
    // Sides and ends lean a little on a slope, and are no tops. The bank between two legs may be steep, and is one.
    let is_top = |[a, b, c]: &[DVec3; 3]| (*b - *a).cross(*c - *a).normalize_or_zero().y > 0.2;
    let tops: Vec<_> = triangles(mesh).filter(is_top).map(|corners| corners.map(|corner| corner.xz())).collect();
    let plan: Vec<_> = points.iter().map(|&point| Vec3::from(point).as_dvec3().xz()).collect();
    let mut shares = [0.0; 2];
    for _ in 0..PLACES {
        let leg = [0, plan.len() - 2, rng.usize(..plan.len() - 1)][rng.usize(..3)];
        let across = (plan[leg + 1] - plan[leg]).normalize().perp() * reach * (2.0 * rng.f64() - 1.0);
        let place = plan[leg].lerp(plan[leg + 1], 0.05 + 0.9 * rng.f64()) + across;
        let count = tops.iter().filter(|&&top| check::barycentric(top, place).is_some()).count();
        shares[0] += f64::from(count == 0) / PLACES as f64;
        shares[1] += f64::from(count > 1) / PLACES as f64;
    }
    shares
}

#[test]
fn a_narrow_u_turn_is_the_union_of_its_legs() {
    for (gap, back) in [(0.5, 20.0_f32), (2.0, 20.0), (2.0, 12.0), (4.0, 31.0), (5.9, 20.0)] {
        let points = [[0.0; 3], [0.0, 0.0, 20.0], [gap, 0.0, 20.0], [gap, 0.0, 20.0 - back]];
        let footprint = 6.0 * (3.0 + back.max(20.0)) + gap * (3.0 + back.min(20.0));
        for style in styles() {
            let mesh = sweep(&points, MwPathStyle { keep_jitter: 1, ..style });
            let top: f64 = triangles(&mesh).map(|[a, b, c]| (b - a).cross(c - a).y.max(0.0) / 2.0).sum();
            assert_near!(top, footprint, 0.02, "{gap} apart, {back} back: {style:?}");
            assert!(style.profile == MwProfile::Ribbon || is_watertight(&mesh));
        }
    }
}

#[test]
fn a_reversal_has_the_volume_of_one_leg() {
    for style in [wall(2.0, 1.0), following(2.0, 1.0)] {
        let style = MwPathStyle { join: MwJoin::Bevel, ..style };
        for (end, closed, length) in [(2.0, 0, 10.0), (0.0, 0, 10.0), (-5.0, 0, 15.0), (0.0, 1, 10.0)] {
            let mesh = sweep(&[[0.0; 3], [10.0, 0.0, 0.0], [end, 0.0, 0.0]], MwPathStyle { closed, ..style });
            assert_near!(volume(&mesh), 2.0 * length, 0.005, "back to {end}: {style:?}");
            assert!(is_watertight(&mesh));
        }
    }
}

#[test]
fn a_narrowed_lane_keeps_its_markings_in_place() {
    let mesh = sweep(&[[0.0; 3], [0.0, 0.0, 20.0], [2.0, 0.0, 20.0], [2.0, 0.0, 0.0]], ribbon(6.0));
    for x in [-2.0, 0.0, 0.5, 0.9] {
        assert_near!(surface_at(&mesh, x, 10.0).1.x, 3.0 + x, 1e-3);
    }
}

#[test]
fn the_legs_of_a_hairpin_on_a_slope_meet_without_a_step() {
    let mesh = sweep(&[[0.0; 3], [0.0, 0.3, 20.0], [3.0, 0.3, 20.0], [3.0, 0.6, 0.0]], ribbon(6.0));
    for z in [1.0, 8.0, 15.0] {
        assert_near!(surface_at(&mesh, 1.49, z).0, surface_at(&mesh, 1.51, z).0, 0.01);
        assert_near!(surface_at(&mesh, 0.0, z).0, 0.015 * z, 1e-3);
    }
}

#[test]
fn a_steep_hairpin_has_no_step_and_samples_lie_on_it() {
    // The first has a fan. The second has a seam, with 2.5 between the heights of its two ends.
    let diverging = [[-3.5, 0.0, 0.0], [0.0, 2.0, 20.0], [2.0, 2.1, 20.0], [5.5, 4.1, 0.0]];
    let parallel = [[-1.0, 0.0, 0.0], [-1.0, 1.2, 20.0], [3.0, 1.3, 20.0], [3.0, 2.5, 0.0]];
    for (points, style) in
        [&diverging, &parallel].into_iter().flat_map(|points| [(points, ribbon(6.0)), (points, wall(6.0, 1.0))])
    {
        let mesh = sweep(points, style);
        let path = measure(Paths { points, style, ..Paths::default() });
        for z in [1.0, 5.0, 10.0, 13.0, 16.0].into_iter().filter(|&z| points == &parallel || z > 9.0) {
            assert_near!(surface_at(&mesh, 0.995, z).0, surface_at(&mesh, 1.005, z).0, 0.03, "at {z}");
        }
        let lane = (10..170).map(|step| Vec3::from(path.sample(0.1 * step as f32, Vec2::X * 1.2).position).as_dvec3());
        let mut last: Option<f64> = None;
        for place in lane {
            let height = surface_at(&mesh, place.x, place.z).0;
            assert!(last.replace(height).is_none_or(|last| (height - last).abs() < 0.03), "a step at {place}");
            if style.profile == MwProfile::Ribbon && place.z < 15.0 {
                assert_near!(place.y, height, 0.05, "at {place}");
            }
        }
    }
}

#[test]
fn a_cambered_or_lopsided_road_has_one_top() {
    let point = |x: f32, y: f32| MwProfilePoint { position: [x, y], smooth: 1 };
    let camber = [point(-0.5, 0.0), point(-0.25, 0.08), point(0.0, 0.1), point(0.25, 0.08), point(0.5, 0.0)];
    let points = &[[0.0; 3], [0.0, 0.0, 20.0], [2.0, 0.0, 20.0], [2.0, 0.0, 0.0]];
    for style in styles().filter(|style| style.profile == MwProfile::Box) {
        for shift in [0.0, 2.0, 3.0] {
            let style = MwPathStyle {
                profile: MwProfile::Custom,
                closed_profile: 0,
                offset: [shift, 0.0],
                keep_jitter: 1,
                ..style
            };
            let mesh = build(Paths { points, profile: &camber, style, ..Paths::default() });
            for step in 0..200 {
                surface_at(&mesh, 0.1 + 0.2 * f64::from(step % 10), 0.5 + 0.9 * f64::from(step / 10));
            }
        }
    }
}

#[test]
fn an_inner_kerb_keeps_to_the_edge_of_its_road() {
    let mut failures = Vec::new();
    for seed in crate::seeds(80) {
        let rng = &mut Rng::with_seed(seed);
        let degrees = 150.0 + 30.0 * rng.f32();
        let radius = 0.5 + 2.4 * rng.f32();
        let gradient = [0.0, 0.03][rng.usize(..2)];
        let mut points = arc([2, 3, 16][rng.usize(..3)], radius, degrees, 3.0 * radius * gradient);
        let turn = Vec2::from_angle(degrees.to_radians()).perp();
        points.push((Vec3::from(points[points.len() - 1]) + Vec3::new(turn.x, gradient, turn.y) * 25.0).into());
        points.insert(0, [radius, -25.0 * gradient, -25.0]);
        let rolls = vec![[0.0, -8.0][rng.usize(..2)]; points.len()];
        let frame_mode = [MwFrameMode::Upright, MwFrameMode::Follow][rng.usize(..2)];
        let style =
            MwPathStyle { offset: [-3.15, 0.0], shared_width: 6.0, frame_mode, keep_jitter: 1, ..wall(0.3, 0.15) };
        let mesh = build(Paths { points: &points, rolls: &rolls, style, ..Paths::default() });
        assert!(is_watertight(&mesh), "with seed {seed}");
        let flat = |point: [f32; 3]| Vec3::from(point).with_y(0.0);
        let depth = |corners: [DVec3; 3]| {
            let middle = (corners.iter().sum::<DVec3>() / 3.0).as_vec3().with_y(0.0);
            let legs = points.windows(2).map(|leg| nearest_on_segment(flat(leg[0]), flat(leg[1]), middle));
            let nearest = legs.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle))).unwrap();
            // There is no road beyond its ends.
            let is_end = [points[0], points[points.len() - 1]].iter().any(|&end| flat(end).distance(nearest) < 1e-3);
            if is_end { f32::MAX } else { nearest.distance(middle) }
        };
        let least =
            triangles(&mesh).filter(|[a, b, c]| (b - a).cross(c - a).length() > 1e-4).map(depth).fold(9.0, f32::min);
        // The road's edge is at 3. On a bank, the end of a kerb may still reach up to its own width over that.
        if least < if rolls[0] == 0.0 { 2.85 } else { 2.7 } {
            failures.push(format!(
                "{seed}: {least} {frame_mode:?} {degrees} {radius} {} {gradient} {}",
                points.len(),
                rolls[0]
            ));
        }
    }
    assert!(failures.is_empty(), "the kerb comes this near to the path:\n{}", failures.join("\n"));
}

#[test]
fn a_tight_screw_keeps_every_turn() {
    let mesh = sweep(&arc(120, 2.0, 1080.0, 3.0), ribbon(6.0));
    assert_eq!(surfaces_at(&mesh, -3.0, 1.0).len(), 3);
}

#[test]
fn any_hairpin_has_one_top() {
    let mut failures = Vec::new();
    for seed in crate::seeds(160) {
        let rng = &mut Rng::with_seed(seed);
        let degrees = if rng.bool() { 180.0 } else { 150.0 + 32.0 * rng.f32() };
        let radius = 0.2 + 2.7 * rng.f32();
        let mut points = arc([1, 2, 3, 12][rng.usize(..4)] + 1, radius, degrees, 0.0);
        let turn = Vec2::from_angle(degrees.to_radians()).perp();
        let last = Vec3::from(points[points.len() - 1]);
        let climb = [0.0, 0.02][rng.usize(..2)];
        let lengths = [0; 2].map(|_| 6.0 + 20.0 * rng.f32());
        points.insert(0, [radius, -climb * lengths[0], -lengths[0]]);
        points.push((last + Vec3::new(turn.x, climb, turn.y) * lengths[1]).into());
        if seed % 2 == 1 {
            // Densely sampled legs, which end aslant on each other.
            let divided = |leg: &[[f32; 3]]| {
                let [from, to] = [leg[0], leg[1]].map(Vec3::from);
                let steps = (from.distance(to) / 0.7).ceil();
                (0..steps as u32).map(move |step| from.lerp(to, step as f32 / steps).to_array())
            };
            points = points.windows(2).flat_map(divided).chain([points[points.len() - 1]]).collect();
        }
        let rolls = vec![[0.0, 0.0, 6.0][seed as usize % 3]; points.len()];
        if rng.bool() {
            points.iter_mut().for_each(|point| point[0] = -point[0]);
        }
        let style = MwPathStyle {
            join: [MwJoin::Miter, MwJoin::Round][rng.usize(..2)],
            keep_jitter: 1,
            ..styles().nth(rng.usize(..4)).unwrap()
        };
        let mesh = build(Paths { points: &points, rolls: &rolls, style, ..Paths::default() });
        assert!(style.profile == MwProfile::Ribbon || is_watertight(&mesh), "with seed {seed}");
        let shares = bare_and_doubled(&mesh, &points, 2.7, rng);
        if shares != [0.0; 2] {
            failures.push(format!(
                "{seed}: {shares:.2?} {:?} {degrees} {radius} {} {climb}",
                style.frame_mode,
                points.len()
            ));
        }
    }
    assert!(failures.is_empty(), "bare and doubled shares:\n{}", failures.join("\n"));
}

#[test]
fn a_steep_loop_has_no_sliver_that_faces_away() {
    let points = [[0.0; 3], [2.0, 0.0, 0.0], [3.0, 3.0, 4.0], [3.0, 1.0, 3.011_764_8], [0.0; 3]];
    for closed in [0, 1] {
        let mesh = sweep(&points, MwPathStyle { caps: 0, smooth_angle: 0.0, closed, ..wall(0.25, 0.937_254_9) });
        assert!(volume(&mesh) > 0.0);
    }
}

#[test]
fn a_sawtooth_is_kept_on_request() {
    let points: Vec<_> = (0..21).map(|at| [0.1 * (at % 2) as f32, 0.0, 0.3 * at as f32]).collect();
    let length = |keep_jitter: u32| sample(&points, MwPathStyle { keep_jitter, ..wall(1.0, 1.0) }, 0.0).1;
    assert_near!(length(0), 6.0, 0.05);
    assert_near!(length(1), 20.0 * 0.1_f32.sqrt(), 1e-4);
}
