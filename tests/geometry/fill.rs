use glam::{DVec2, Vec2};
use i_triangle::float::triangulatable::Triangulatable;
use meshwright::polygon::predicates::is_clockwise;
use meshwright::polygon::triangulate::{Filler, Goal, Rings, Rule};
use meshwright_kit::{Rng, assert_near, check, corpus, shapes};

fn fill(rings: &[Vec<Vec2>], rule: Rule, goal: Goal) -> Filler {
    let mut filler = Filler::default();
    rings.iter().for_each(|ring| filler.add_ring(ring.iter().copied()));
    filler.run(rule, goal).unwrap();
    filler
}

fn triangles(filler: &Filler) -> impl Iterator<Item = [DVec2; 3]> {
    filler.triangles.iter().map(|corners| corners.map(|at| filler.points[at as usize].as_dvec2()))
}

fn area(filler: &Filler) -> f64 {
    assert!(triangles(filler).all(|corners| is_clockwise(corners.map(|corner| corner.as_vec2()))));
    triangles(filler).map(|[a, b, c]| (c - a).perp_dot(b - a) / 2.0).sum()
}

/// Samples the plane: a point inside is covered once, and a point outside never.
fn assert_covers_once(rings: &[Vec<Vec2>], rule: Rule, filler: &Filler, rng: &mut Rng, samples: usize) {
    let points = || rings.iter().flatten().map(|point| point.as_dvec2());
    let (min, max) = (points().fold(DVec2::MAX, DVec2::min), points().fold(DVec2::MIN, DVec2::max));
    for _ in 0..samples {
        let point = min + (max - min) * DVec2::new(rng.f64(), rng.f64());
        let winding = check::winding(rings, point);
        let is_inside = match rule {
            Rule::EvenOdd => winding % 2 != 0,
            Rule::NonZero => winding != 0,
            Rule::Positive => winding > 0,
        };
        let cover = triangles(filler).filter_map(|corners| check::barycentric(corners, point)).count();
        let is_on_an_edge = || check::distance(rings, point) < 1e-6 * min.abs().max(max.abs()).max_element();
        assert!(cover == usize::from(is_inside) || is_on_an_edge(), "{point} is covered {cover} times in {rings:?}");
    }
}

fn oracle_area(rings: &[Vec<Vec2>]) -> f64 {
    let shape: Vec<Vec<[f64; 2]>> =
        rings.iter().map(|ring| ring.iter().map(|point| point.as_dvec2().into()).collect()).collect();
    let mesh = shape.triangulate().to_triangulation::<u32>();
    let corners =
        mesh.indices.as_chunks().0.iter().map(|corners| corners.map(|at| DVec2::from(mesh.points[at as usize])));
    corners.map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum()
}

#[test]
fn every_fixture_has_its_area_and_no_overlap() {
    for (name, expected) in corpus::polygon_areas() {
        let rings = corpus::polygon(&name).unwrap();
        let filler = fill(&rings, Rule::EvenOdd, Goal::Triangles);
        assert_near!(area(&filler), expected, expected * 2e-6 + 1e-9, "in {name}");
        assert_covers_once(&rings, Rule::EvenOdd, &filler, &mut Rng::with_seed(1), 500);
    }
}

#[test]
fn rings_on_a_small_grid_are_covered_once_under_every_rule() {
    for seed in crate::seeds(6000) {
        let rng = &mut Rng::with_seed(seed);
        let mut rings = shapes::grid_rings(rng);
        // Turning the grid makes touches and overlaps miss by a rounding error.
        let turn = [Vec2::X, Vec2::from_angle(rng.f32()), Vec2::from_angle(1e-7)][rng.usize(..3)];
        let shift = [0.0, -2.0, 1000.0][rng.usize(..3)];
        rings.iter_mut().flatten().for_each(|point| *point = turn.rotate(*point + shift));
        let rule = [Rule::EvenOdd, Rule::NonZero, Rule::Positive][rng.usize(..3)];
        let filler = fill(&rings, rule, if rng.bool() { Goal::Both } else { Goal::Triangles });
        if rings.iter().all(Vec::is_empty) {
            continue;
        }
        assert_covers_once(&rings, rule, &filler, rng, 40);
        let tolerance = if shift > 0.0 { 2e-2 } else { 1e-4 };
        if rule == Rule::NonZero {
            assert_near!(area(&filler), oracle_area(&rings), tolerance, "with seed {seed}");
        }
        let (traced, mut chained) = (fill(&rings, rule, Goal::Boundary), Rings::default());
        chained.chain(&traced.points, &traced.boundary);
        let boundary: Vec<Vec<_>> =
            chained.iter().map(|ring| ring.iter().map(|&at| traced.points[at as usize]).collect()).collect();
        let enclosed: f64 = check::edges(&boundary).map(|(a, b)| b.perp_dot(a) / 2.0).sum();
        assert_near!(enclosed, area(&filler), tolerance, "with seed {seed}");
    }
}

#[test]
fn large_shapes_agree_with_the_oracle_and_gain_no_points() {
    let rng = &mut Rng::with_seed(2);
    for rings in [vec![shapes::coast(rng, 20_000)], shapes::holes(rng, 1000), vec![shapes::comb(rng, 2000)]] {
        let filler = fill(&rings, Rule::NonZero, Goal::Triangles);
        assert_near!(area(&filler) / oracle_area(&rings), 1.0, 1e-6);
        assert_eq!(filler.triangles.len(), filler.points.len() + 2 * rings.len() - 4);
        assert!(filler.crossings.is_empty());
    }
}

#[test]
fn small_rings_agree_with_the_sweep() {
    for seed in crate::seeds(3000) {
        let rng = &mut Rng::with_seed(seed);
        let (count, jitter, grid) =
            (rng.usize(4..=66), [0.0, 0.3, 2.0][rng.usize(..3)], [1.0, 4.0, 1e6][rng.usize(..3)]);
        let star = shapes::star(rng, count, 10.0);
        let mut rings = [Vec::from_iter(
            star.iter().map(|point| ((point + Vec2::new(rng.f32(), rng.f32()) * jitter) * grid).round()),
        )];
        if rng.bool() {
            rings[0].reverse();
        }
        let (quick, swept) = (fill(&rings, Rule::EvenOdd, Goal::Triangles), fill(&rings, Rule::EvenOdd, Goal::Both));
        assert_near!(area(&quick), area(&swept), 1e-9 * area(&swept), "with seed {seed}");
        assert_covers_once(&rings, Rule::EvenOdd, &quick, rng, 5);
    }
}

#[test]
fn many_edges_through_one_point_terminate() {
    for seed in crate::seeds(200) {
        let rng = &mut Rng::with_seed(seed);
        let (center, spread) =
            (Vec2::new(rng.f32(), rng.f32()) * rng.u8(..3) as f32, [3.0, 1e-3, 1e-6][rng.usize(..3)]);
        let spokes = (0..rng.usize(3..40)).map(|_| Vec2::from_angle(rng.f32() * spread).perp());
        let rings = [spokes.flat_map(|spoke| [center + spoke, center - spoke]).collect()];
        assert_covers_once(&rings, Rule::EvenOdd, &fill(&rings, Rule::EvenOdd, Goal::Triangles), rng, 50);
    }
}

#[test]
fn edges_that_an_inexact_predicate_would_cross_do_not() {
    let ring = [(9.450962, 8.049038), (9.059852, 7.371615), (8.546973, 6.483284), (7.950962, 5.450962), (5.0, 9.0)];
    let filler = fill(&[ring.map(Vec2::from).to_vec()], Rule::EvenOdd, Goal::Both);
    assert_eq!((filler.crossings.len(), filler.triangles.len()), (0, 3));
}
