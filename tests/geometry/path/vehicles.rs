//! What travels along a path, and what stands beside it.

use super::*;

const SWITCHBACKS: [[f32; 3]; 5] =
    [[0.0; 3], [60.0, 5.0, 5.0], [0.0, 10.0, 20.0], [60.0, 15.0, 35.0], [70.0, 17.0, 70.0]];

#[test]
fn a_vehicle_keeps_its_speed_through_any_corner_in_any_lane() {
    for (degrees, right) in
        [45.0_f32, 90.0, 130.0, 162.0].into_iter().flat_map(|turn| [-1.5, 0.0, 1.5].map(|x| (turn, x)))
    {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let points = [[0.0, 0.0, -60.0], [0.0; 3], [60.0 * sine, 0.0, 60.0 * cosine]];
        let path = measure(Paths { points: &points, style: ribbon(6.0), ..Paths::default() });
        let offset = Vec2::X * right;
        let place = |distance: f32| Vec3::from(path::steer(&path, distance, offset).unwrap().position);
        for travel in [0.1_f32, -0.1] {
            let start = if travel > 0.0 { 0.0 } else { path.length() };
            let distances = std::iter::successors(Some(start), |&from| Some(path.advance(from, offset, travel)));
            let on_path = distances.take_while(|distance| (0.0..=path.length()).contains(distance));
            let places = Vec::from_iter(on_path.take(2000).map(place));
            assert!(places.len() < 2000, "it is stuck at {degrees} degrees, in the lane at {right}");
            for step in places.windows(2) {
                assert_near!(step[0].distance(step[1]), 0.1, 0.015, "at {degrees} degrees, in the lane at {right}");
            }
        }
    }
}

#[test]
fn a_kerb_stays_on_the_edge_of_its_road_between_landings() {
    let road = sweep(&SWITCHBACKS, ribbon(7.0));
    let path = measure(Paths { points: &SWITCHBACKS, style: ribbon(7.0), ..Paths::default() });
    for side in [-1.0, 1.0] {
        let kerb =
            sweep(&SWITCHBACKS, MwPathStyle { offset: [side * 3.65, 0.0], shared_width: 7.0, ..wall(0.3, 0.15) });
        for distance in [10.0, 25.0, 85.0, 92.0, 100.0, 150.0, 170.0] {
            let sample = path.sample(distance, Vec2::ZERO);
            let right = Vec3::Y.cross(sample.forward.into()).normalize() * side;
            let [on_road, on_kerb] = [3.4, 3.6].map(|across| (Vec3::from(sample.position) + right * across).as_dvec3());
            let kerb_top = surfaces_at(&kerb, on_kerb.x, on_kerb.z).iter().map(|hit| hit.0).fold(f64::MIN, f64::max);
            assert_near!(kerb_top - surface_at(&road, on_road.x, on_road.z).0, 0.15, 0.005, "at {distance}");
        }
    }
}

#[test]
fn posts_do_not_double_up_at_corners_that_are_close() {
    let points = [[0.0; 3], [0.0, 0.0, 20.0], [0.2, 0.0, 20.2], [20.2, 0.0, 20.2]];
    let path = measure(Paths { points: &points, style: wall(0.1, 1.0), ..Paths::default() });
    let (posts, count) = path.spaced(5.0).unwrap();
    let posts = Vec::from_iter(posts);
    assert_eq!((posts.len(), count), (9, 9));
    posts.windows(2).for_each(|pair| assert_near!(pair[1] - pair[0], 5.0, 0.3));
}

#[test]
fn a_road_loops_the_loop_and_comes_out_level() {
    for (drift, smoothing) in [0.0, 8.0, 20.0].into_iter().flat_map(|drift| [(drift, 0.0), (drift, 0.02)]) {
        let on_loop = (0..=12).map(|step| {
            let (sine, cosine) = (30.0 * step as f32).to_radians().sin_cos();
            [drift * step as f32 / 12.0, 10.0 - 10.0 * cosine, 10.0 * sine]
        });
        let approach = [[0.0, 0.0, -20.0], [0.0, 0.0, -10.0]];
        let points =
            Vec::from_iter(approach.into_iter().chain(on_loop).chain([[drift, 0.0, 10.0], [drift, 0.0, 20.0]]));
        let paths = Paths { points: &points, style: MwPathStyle { smoothing, ..ribbon(6.0) }, ..Paths::default() };
        let path = measure(paths);
        assert_near!(area(&build(paths)) / f64::from(path.length()), 6.0, 0.2, "with a drift of {drift}");
        let up_at = |share: f32| path.sample(share * path.length(), Vec2::ZERO).up[1];
        assert!(up_at(0.0) > 0.999 && up_at(0.5) < -0.95 && up_at(1.0) > 0.999, "with a drift of {drift}");
    }
}
