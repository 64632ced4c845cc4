use glam::{DVec2, Vec2};
use i_triangle::float::triangulatable::Triangulatable;
use meshwright::polygon::predicates::is_clockwise;
use meshwright::polygon::triangulate::{Filler, Goal, Rings, Rule};
use meshwright_kit::property::{self, for_all, one_of, sampler};
use meshwright_kit::{Rng, assert_near, check, corpus, shapes};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};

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
    // Turning the grid makes touches and overlaps miss by a rounding error.
    let angles = prop_oneof![Just(0.0), Just(1e-7), 0.0..1.0_f32];
    let rules = one_of([Rule::EvenOdd, Rule::NonZero, Rule::Positive]);
    let inputs = (property::grid_rings(), angles, one_of([0.0, -2.0, 1000.0]), rules, any::<bool>(), sampler());
    for_all(6000, inputs, |(mut rings, angle, shift, rule, wants_boundary, mut rng)| {
        rings.iter_mut().flatten().for_each(|point| *point = Vec2::from_angle(angle).rotate(*point + shift));
        let filler = fill(&rings, rule, if wants_boundary { Goal::Both } else { Goal::Triangles });
        if rings.iter().all(Vec::is_empty) {
            return;
        }
        assert_covers_once(&rings, rule, &filler, &mut rng, 40);
        let tolerance = if shift > 0.0 { 2e-2 } else { 1e-4 };
        if rule == Rule::NonZero {
            assert_near!(area(&filler), oracle_area(&rings), tolerance);
        }
        let (traced, mut chained) = (fill(&rings, rule, Goal::Boundary), Rings::default());
        chained.chain(&traced.points, &traced.boundary);
        let boundary: Vec<Vec<_>> =
            chained.iter().map(|ring| ring.iter().map(|&at| traced.points[at as usize]).collect()).collect();
        let enclosed: f64 = check::edges(&boundary).map(|(a, b)| b.perp_dot(a) / 2.0).sum();
        assert_near!(enclosed, area(&filler), tolerance);
    });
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
    let nudges = vec([0.0..1.0_f32, 0.0..1.0].prop_map(Vec2::from), 66);
    let (jitters, grids) = (one_of([0.0, 0.3, 2.0]), one_of([1.0, 4.0, 1e6]));
    let inputs = (property::star(4..=66, 10.0), nudges, jitters, grids, any::<bool>(), sampler());
    for_all(3000, inputs, |(star, nudges, jitter, grid, is_reversed, mut rng)| {
        let points = star.iter().zip(nudges).map(|(point, nudge)| ((point + nudge * jitter) * grid).round());
        let mut rings = [Vec::from_iter(points)];
        if is_reversed {
            rings[0].reverse();
        }
        let quick = fill(&rings, Rule::EvenOdd, Goal::Triangles);
        // A second ring rules out the short cuts.
        let swept = fill(&[rings[0].clone(), Vec::new()], Rule::EvenOdd, Goal::Triangles);
        assert_near!(area(&quick), area(&swept), 1e-9 * area(&swept), "in {rings:?}");
        assert_covers_once(&rings, Rule::EvenOdd, &quick, &mut rng, 5);
    });
}

#[test]
fn single_rings_on_a_grid_agree_with_the_sweep_under_every_rule() {
    let rules = one_of([Rule::EvenOdd, Rule::NonZero, Rule::Positive]);
    let inputs = (3..=12_usize, 3..=9_i32, one_of([0.0, 1e-7, 0.3]), rules, sampler());
    for_all(20_000, inputs, |(count, side, angle, rule, mut rng)| {
        let mut ring: Vec<_> =
            (0..count).map(|_| Vec2::new(rng.i32(0..side) as f32, rng.i32(0..side) as f32)).collect();
        // Turning back a few runs whose ends cross leaves a ring that is simple, or nearly so.
        for _ in 0..rng.usize(..30 * count) {
            let from = rng.usize(..count - 1);
            let to = rng.usize(from + 1..count);
            let [a, b, c, d] = [from, from + 1, to, (to + 1) % count].map(|at| ring[at]);
            if a.distance(c) + b.distance(d) < a.distance(b) + c.distance(d) {
                ring[from + 1..=to].reverse();
            }
        }
        ring.iter_mut().for_each(|point| *point = Vec2::from_angle(angle).rotate(*point));
        let mut quick = fill(&[ring.clone()], rule, Goal::Both);
        let mut swept = fill(&[ring.clone(), Vec::new()], rule, Goal::Both);
        assert_near!(area(&quick), area(&swept), 1e-9, "in {ring:?}");
        quick.boundary.sort_unstable();
        swept.boundary.sort_unstable();
        assert_eq!((quick.triangles.len(), quick.boundary), (swept.triangles.len(), swept.boundary), "in {ring:?}");
    });
}

#[test]
fn many_edges_through_one_point_terminate() {
    let centers = prop_oneof![1 => Just(Vec2::ZERO), 2 => property::point(2.0)];
    let inputs = (centers, one_of([3.0, 1e-3, 1e-6]), vec(0.0..1.0_f32, 3..40), sampler());
    for_all(200, inputs, |(center, spread, shares, mut rng)| {
        let spokes = shares.iter().map(|share| Vec2::from_angle(share * spread).perp());
        let rings = [spokes.flat_map(|spoke| [center + spoke, center - spoke]).collect()];
        assert_covers_once(&rings, Rule::EvenOdd, &fill(&rings, Rule::EvenOdd, Goal::Triangles), &mut rng, 50);
    });
}

#[test]
fn edges_that_an_inexact_predicate_would_cross_do_not() {
    let ring = [(9.450962, 8.049038), (9.059852, 7.371615), (8.546973, 6.483284), (7.950962, 5.450962), (5.0, 9.0)];
    let filler = fill(&[ring.map(Vec2::from).to_vec(), Vec::new()], Rule::EvenOdd, Goal::Both);
    assert_eq!((filler.crossings.len(), filler.triangles.len()), (0, 3));
}

#[test]
fn a_point_on_a_cut_takes_its_value_from_the_ring() {
    for end_y in [-10.0, 10.0] {
        let mut filler = Filler::default();
        filler.add_ring([[-4.0, -2.0], [-4.0, 2.0], [4.0, 2.0], [4.0, -2.0]].map(Vec2::from));
        let cut = [Vec2::ZERO, Vec2::new(1.0, end_y)].map(|end| filler.add_point(end));
        filler.add_edge(cut, 0);
        filler.run(Rule::Positive, Goal::Triangles).unwrap();
        let mut values = vec![1.0, 1.0, 1.0, 1.0, 9.0, 9.0];
        filler.interpolate(&mut values, |from, to, t| from + (to - from) * t);
        assert_eq!(values[6..], [1.0]);
    }
}

#[test]
fn parts_that_touch_at_a_point_keep_their_own_rings() {
    let petal = |axis: Vec2| vec![axis * 3.0 + axis.perp(), axis * 3.0 - axis.perp(), Vec2::ZERO];
    let filler = fill(&[Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(petal), Rule::EvenOdd, Goal::Boundary);
    let mut rings = Rings::default();
    rings.chain(&filler.points, &filler.boundary);
    assert_eq!(rings.iter().map(<[u32]>::len).collect::<Vec<_>>(), [3; 4]);
}
