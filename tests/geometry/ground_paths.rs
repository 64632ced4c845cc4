//! Tracks, roads and walls on a ground.

use crate::seeds;
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use meshwright::extrude::MeasuredPath;
use meshwright::generators::path::{self, MwGroundFit, MwPathStyle, MwProfile, MwProfilePoint, Paths, Scratch};
use meshwright::ground::{Earthworks, Grade, Grader, Ground};
use meshwright::mesh::OwnedMesh;
use meshwright_kit::ground::{clearances, height, hills, plan_area, tops};
use meshwright_kit::surface::Surface;
use meshwright_kit::{Rng, check};

/// The default lift of a path or a network.
pub const LIFT: f64 = 0.06;
/// How far a surface may stray from that by default: half the lift, as "Lift and tolerance" in the manual has it.
pub const TOLERANCE: f64 = LIFT / 2.0;
/// What rounding to floats may add to a height, on a ground some hundreds across.
pub const ROUNDING: f64 = 1e-4;
/// Pairs of a lift and a ground tolerance: none, those of a map and of a path, and far coarser ones.
pub const CLEARANCES: [(f32, f32); 7] =
    [(0.0, 0.0), (0.02, 0.0), (0.06, 0.0), (0.2, 0.0), (0.06, 0.1), (0.06, 0.5), (1.0, 2.0)];

/// A line of hard and gentle corners across a ground 200 wide, which it runs off.
struct Trial {
    heights: Vec<f32>,
    points: Vec<[f32; 3]>,
    smoothing: f32,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let heights = hills(rng, 101);
        let points = (0..6).map(|at| [10.0 + 41.0 * at as f32, 9.0 * rng.f32(), 80.0 + 50.0 * rng.f32()]).collect();
        Self { heights, points, smoothing: if seed.is_multiple_of(2) { 0.0 } else { 0.02 } }
    }

    fn ground(&self) -> Ground<'_> {
        Ground::new(&self.heights, 101, [200.0, 30.0, 200.0])
    }

    fn paths(&self, style: MwPathStyle) -> Paths<'_> {
        let style = MwPathStyle { smoothing: self.smoothing, ..style };
        Paths { points: &self.points, offsets: &[0, 6], ground: Some(self.ground()), style, ..Paths::default() }
    }
}

fn build(paths: &Paths) -> OwnedMesh {
    let scratch = &mut Scratch::default();
    OwnedMesh::build(|writer| path::build(scratch, paths, &mut [], writer).map(drop)).unwrap()
}

fn measure(paths: &Paths) -> MeasuredPath {
    let mut measured = MeasuredPath::default();
    path::measure(&mut Scratch::default(), paths, 0, &mut measured).unwrap();
    measured
}

fn ribbon(ground_fit: MwGroundFit) -> MwPathStyle {
    MwPathStyle { profile: MwProfile::Ribbon, width: 6.0, uv_width: 0.0, ground_fit, ..MwPathStyle::default() }
}

/// The greatest height above the ground of any point of the underside.
fn highest_foot(mesh: &OwnedMesh, ground: &Ground) -> f64 {
    let indices = mesh.indices.chunks(3).flat_map(|corners| [corners[0], corners[2], corners[1]]).collect();
    clearances(&OwnedMesh { indices, ..mesh.clone() }, ground)[1]
}

/// Asserts that no triangle that faces up is steeper than a gradient, in any direction.
#[track_caller]
pub fn assert_no_steeper(mesh: &OwnedMesh, gradient: f64, case: &str) {
    for [a, b, c] in tops(mesh) {
        let normal = (b - a).cross(c - a);
        let slope = normal.xz().length() / normal.y;
        // Rounding a corner's height tilts a triangle the more, the narrower it is.
        let width = normal.y / a.distance(b).max(b.distance(c)).max(c.distance(a));
        assert!(slope <= gradient + ROUNDING / width, "{a} {b} {c} has a gradient of {slope} with {case}");
    }
}

/// The positions along the middle, a unit apart.
fn middle(measured: &MeasuredPath) -> Vec<Vec3> {
    (0..measured.length() as u32).map(|at| measured.sample(at as f32, Vec2::ZERO).position.into()).collect()
}

/// The rise for a unit of run, between points that are a unit apart along a path.
fn gradients(points: &[Vec3]) -> impl Iterator<Item = f32> {
    points.windows(2).map(|pair| (pair[1].y - pair[0].y).asin().tan())
}

#[test]
fn a_track_hugs_across_its_width_and_samples_lie_on_it() {
    for trial in seeds(6).map(Trial::new) {
        let paths = trial.paths(ribbon(MwGroundFit::Hug));
        let mesh = build(&paths);
        check::check(&mesh);
        let [least, greatest] = clearances(&mesh, &trial.ground());
        assert!(least > LIFT - TOLERANCE - ROUNDING && greatest < LIFT + TOLERANCE + ROUNDING, "{least} to {greatest}");

        let level: Vec<_> = trial.points.iter().map(|&[x, _, z]| [x, 0.0, z]).collect();
        let flat = build(&Paths { points: &level, ground: None, ..paths });
        assert!((plan_area(&mesh) / plan_area(&flat) - 1.0).abs() < 1e-3);
        assert!(mesh.uvs.iter().all(|uv| (-0.0001..=1.0001).contains(&uv[0])));

        let measured = measure(&paths);
        for distance in 0..measured.length() as u32 {
            let sample = measured.sample(distance as f32, Vec2::new(2.5, 1.0));
            let position = Vec3::from(sample.position).as_dvec3();
            assert!((position.y - height(&trial.ground(), position.xz()) - (1.0 + LIFT)).abs() < ROUNDING);
            assert!(Vec3::from(sample.up).dot(sample.forward.into()).abs() < 1e-4);
        }
    }
}

#[test]
fn a_road_is_level_across_gentle_along_and_skirted() {
    for trial in seeds(8).map(Trial::new) {
        let paths = trial.paths(ribbon(MwGroundFit::Road));
        let mesh = build(&paths);
        check::check(&mesh);
        assert!(check::is_watertight(&mesh));
        let least = clearances(&mesh, &trial.ground())[0];
        assert!((LIFT - TOLERANCE - ROUNDING..0.5).contains(&least), "{least}");
        assert!(highest_foot(&mesh, &trial.ground()) < 0.0);

        let measured = measure(&paths);
        let middle = middle(&measured);
        let steepest = gradients(&middle).map(f32::abs).fold(0.0, f32::max);
        assert!(steepest < 0.1205, "{steepest}");
        if trial.smoothing > 0.0 {
            let gradients = Vec::from_iter(gradients(&middle));
            let sharpest = gradients.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
            assert!(sharpest < 0.08, "{sharpest}");
        }
        let surface = Surface::of_mesh(&mesh);
        for distance in (0..measured.length() as u32).step_by(3) {
            let [left, right] = [-2.9, 2.9].map(|x| Vec3::from(measured.sample(distance as f32, Vec2::X * x).position));
            assert!(
                (left.y - right.y).abs() < 1e-3 && surface.distance(left.as_dvec3()) < 0.03,
                "{left} {right} {}",
                surface.distance(left.as_dvec3())
            );
        }
    }
}

#[test]
fn a_road_keeps_to_its_gradient_round_hard_corners_at_any_lift_or_tolerance() {
    let points = &[[20.0, 0.0, 30.0], [70.0, 0.0, 30.0], [70.0, 0.0, 90.0], [120.0, 0.0, 140.0], [180.0, 0.0, 140.0]];
    // On this slope the road climbs at its greatest gradient all the way, so it has none to spare.
    let slope = Ground::new(&[0.0, 1.0, 1.0, 2.0], 2, [200.0, 40.0, 200.0]);
    let trials = Vec::from_iter(seeds(4).map(Trial::new));
    for (number, ground) in trials.iter().map(Trial::ground).chain([slope]).enumerate() {
        for (lift, ground_tolerance) in CLEARANCES {
            let style = MwPathStyle { lift, ground_tolerance, ..ribbon(MwGroundFit::Road) };
            let mesh = build(&Paths { points, ground: Some(ground), style, ..Paths::default() });
            assert_no_steeper(&mesh, 0.12, &format!("ground {number}, lift {lift}, tolerance {ground_tolerance}"));
        }
    }
}

#[test]
fn a_road_is_eased_into_the_foot_of_its_steepest_climb() {
    let grade = Grade { gradient: 0.12, easing: 20.0, is_closed: false };
    let distances = Vec::from_iter((0..200_u8).map(f32::from));
    for gap in 20..80 {
        // Two peaks, with a valley between them.
        let mut heights = vec![0.0; distances.len()];
        heights[60] = 6.0;
        heights[60 + gap] = 5.0;
        Grader::default().clear_ground(grade, &distances, &mut heights);
        assert!(heights[60] >= 6.0 && heights[60 + gap] >= 5.0);

        // The greatest change is from the steepest fall to the steepest climb, and it is spread over the easing.
        let sharpest = heights.windows(3).map(|run| run[0] - 2.0 * run[1] + run[2]).fold(0.0, f32::max);
        assert!(sharpest < 2.0 * grade.gradient / grade.easing + 1e-5, "{sharpest} with the peaks {gap} apart");
    }
}

#[test]
fn a_wall_keeps_its_foot_buried_and_its_top_follows_or_steps() {
    // With the last seed, a low riser stands in a fan.
    for trial in seeds(6).chain([29]).map(Trial::new) {
        for (ground_fit, closed) in [(MwGroundFit::Hug, 0), (MwGroundFit::Step, 0), (MwGroundFit::Step, 1)] {
            let paths = trial.paths(MwPathStyle { ground_fit, closed, ..MwPathStyle::default() });
            let yard = [[30.0, 0.0, 40.0], [41.0, 0.0, 150.0], [160.0, 0.0, 133.0], [149.0, 0.0, 25.0]];
            let mut mesh = build(&if closed == 0 { paths } else { Paths { points: &yard, offsets: &[0, 4], ..paths } });
            check::check_values(&mesh);
            assert!(check::is_watertight(&mesh));
            // Rounding can turn over a sliver inside a corner.
            let has_area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).length() > 1e-3;
            let kept = mesh.indices.chunks(3).zip(check::triangles(&mesh)).filter(|&(_, corners)| has_area(corners));
            mesh.indices = kept.flat_map(|(corners, _)| corners).copied().collect();
            let foot = highest_foot(&mesh, &trial.ground());
            assert!(foot < 0.0, "{foot} for {ground_fit:?}");
            let [least, greatest] = clearances(&mesh, &trial.ground());
            assert!(least > 1.2, "{least} for {ground_fit:?}");
            if ground_fit == MwGroundFit::Hug {
                assert!(greatest < 2.8, "{greatest}");
            } else {
                let is_level = |[a, b, c]: &[DVec3; 3]| (a.y - b.y).abs().max((a.y - c.y).abs()) < 1e-4;
                let level: f64 = tops(&mesh).filter(is_level).map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
                assert!(level > 0.99 * plan_area(&mesh));
            }
        }
    }
}

#[test]
fn a_trimmed_path_ends_where_it_is_sampled() {
    let trial = Trial::new(0);
    for style in [ribbon(MwGroundFit::Hug), ribbon(MwGroundFit::Road), MwPathStyle::default()] {
        let paths = trial.paths(MwPathStyle { end: 25.0, width: 0.2, ..style });
        let end = measure(&paths).sample(25.0, Vec2::ZERO).position;
        assert!((build(&paths).header.bounds_max[0] - end[0]).abs() < 0.11);
    }
}

#[test]
fn paths_on_level_land_are_nearly_free() {
    let heights = vec![0.5; 257 * 257];
    let ground = Some(Ground::new(&heights, 257, [256.0, 10.0, 256.0]));
    for style in [ribbon(MwGroundFit::Hug), ribbon(MwGroundFit::Road), MwPathStyle::default()] {
        let points = &[[5.0, 0.0, 30.0], [250.0, 0.0, 40.0]];
        let mesh = build(&Paths { points, offsets: &[0, 2], ground, style, ..Paths::default() });
        assert!(mesh.positions.len() < 50, "{}", mesh.positions.len());
    }
}

#[test]
fn a_road_lies_on_the_ground_that_was_shaped_to_it() {
    for trial in seeds(8).map(Trial::new) {
        let paths = trial.paths(ribbon(MwGroundFit::Road));
        let paths = Paths { offsets: &[0, 5], ..paths };
        let shape = |ground: Ground| {
            let mut earthworks = Earthworks::new(ground.checked().unwrap(), 8.0).unwrap();
            let paths = Paths { ground: Some(ground), ..paths };
            path::add_earthworks(&mut Scratch::default(), &paths, &mut earthworks).unwrap();
            let mut heights = ground.heights.to_vec();
            earthworks.changes().unwrap().into_iter().for_each(|(at, height)| heights[at] = height);
            heights
        };
        let heights = shape(trial.ground());
        let shaped = Ground { heights: &heights, ..trial.ground() };

        let changes = || heights.iter().zip(&trial.heights).map(|(after, before)| 30.0 * (after - before));
        assert!(changes().any(|change| change > 0.5) && changes().any(|change| change < -0.5));
        assert!(changes().take(50 * 101 / 2).all(|change| change == 0.0));
        assert!(clearances(&build(&paths), &trial.ground())[1] > 2.0);
        let [least, greatest] = clearances(&build(&Paths { ground: Some(shaped), ..paths }), &shaped);
        // The ground's cells, 2 wide, cannot follow a bend in the bed, least of all at the end of a landing.
        let unevenness = if trial.smoothing > 0.0 { 0.05 } else { 0.17 };
        assert!(least > LIFT - TOLERANCE - ROUNDING, "{least}");
        assert!(greatest < LIFT + TOLERANCE + unevenness, "{greatest}");
        let moves = shape(shaped).into_iter().zip(&heights).map(|(again, once)| 30.0 * (again - once).abs());
        assert_eq!(moves.fold(0.0, f32::max), 0.0, "shaping again moves nothing");
    }
}

#[test]
fn a_kerb_keeps_to_the_height_of_its_graded_road() {
    for trial in seeds(4).map(Trial::new) {
        let road = measure(&trial.paths(ribbon(MwGroundFit::Road)));
        let kerb = trial.paths(MwPathStyle {
            profile: MwProfile::Box,
            width: 0.3,
            height: 0.15,
            offset: [3.15, 0.0],
            shared_width: 6.0,
            ..ribbon(MwGroundFit::Road)
        });
        let base = measure(&kerb);
        for (on_road, on_kerb) in middle(&road).into_iter().zip(middle(&base)) {
            // Each may stray from the course by the tolerance.
            let gap = f64::from(on_road.distance(on_kerb));
            assert!(gap < 2.0 * TOLERANCE, "the kerb is at {on_kerb}, and the road at {on_road}");
        }
        assert!(highest_foot(&build(&kerb), &trial.ground()) < 0.0);
    }
}

#[test]
fn a_default_track_clears_a_map_with_a_components_lift() {
    // A `RegionMesh` has a lift of 0.02, and strays from that by up to half.
    const TOP_OF_MAP: f64 = 0.03;
    for trial in seeds(4).map(Trial::new) {
        let style = MwPathStyle { profile: MwProfile::Ribbon, width: 6.0, ..MwPathStyle::default() };
        let [least, _] = clearances(&build(&trial.paths(style)), &trial.ground());
        assert!(least > TOP_OF_MAP, "{least}");
    }
}

#[test]
fn a_kerbed_profile_hugs_across_its_width() {
    let outline = [[-0.5, 0.0], [-0.5, 1.0], [-0.4, 1.0], [-0.4, 0.0], [0.5, 0.0]];
    let profile = outline.map(|position| MwProfilePoint { position, smooth: 0 });
    for trial in seeds(4).map(Trial::new) {
        let style =
            MwPathStyle { profile: MwProfile::Custom, closed_profile: 0, height: 0.2, ..ribbon(MwGroundFit::Hug) };
        let mesh = build(&Paths { profile: &profile, ..trial.paths(style) });
        check::check_values(&mesh);
        let [least, greatest] = clearances(&mesh, &trial.ground());
        assert!(least > LIFT - TOLERANCE - ROUNDING, "{least}");
        assert!((LIFT - ROUNDING..LIFT + TOLERANCE + ROUNDING).contains(&(greatest - 0.2)), "{greatest}");

        // The kerb's two faces are there, and are shaded as upright.
        let uprights = mesh.indices.chunks(3).zip(check::triangles(&mesh));
        let uprights = uprights.filter(|(corners, _)| mesh.normals[corners[0] as usize][1] < 0.1);
        let area: f64 = uprights.map(|(_, [a, b, c])| (b - a).cross(c - a).length() / 2.0).sum();
        let length = plan_area(&mesh) / 6.0;
        assert!((area / (2.0 * 0.2 * length) - 1.0).abs() < 0.05, "{area} along {length}");
    }
}

#[test]
fn a_kerb_beside_a_track_stands_on_the_ground_under_it() {
    // The land rises by a tenth along x, and is rolling along z.
    let heights = Vec::from_iter((0..101 * 101).map(|at| 0.1 * (at % 101) as f32 + ((at / 101) as f32 / 8.0).sin()));
    let ground = Ground::new(&heights, 101, [100.0, 1.0, 100.0]);
    let points = [[30.0, 0.0, 10.0], [50.0, 0.0, 40.0], [50.0, 0.0, 90.0]];
    for (right, smoothing) in [(3.15, 0.0), (-3.15, 0.02)] {
        let kerb = MwPathStyle { width: 0.3, height: 0.15, offset: [right, 0.0], ..MwPathStyle::default() };
        let style = MwPathStyle { shared_width: 6.0, smoothing, ..kerb };
        let mesh = build(&Paths { points: &points, ground: Some(ground), style, ..Paths::default() });
        let [least, greatest] = clearances(&mesh, &ground);
        assert!(least > 0.08 && greatest < 0.26, "{least} to {greatest}");
    }
}
