use glam::{DVec2, Vec2, Vec3Swizzles};
use meshwright::color::MwColor;
use meshwright::generators::stroke::{self, MwArrows, MwStrokeStyle, MwStrokeUv, Scratch, Strokes};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::Bounds;
use meshwright::polygon::offset::{MwCap, MwJoin};
use meshwright_kit::check::{self, area, covering, ink};
use meshwright_kit::{Rng, assert_near, shapes};
use std::f64::consts::PI;

const CORNER: [[f32; 2]; 3] = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]];

#[track_caller]
pub fn draw(points: &[[f32; 2]], colors: &[MwColor], style: MwStrokeStyle) -> OwnedMesh {
    let strokes = Strokes { points, offsets: &[0, points.len() as u32], colors, style };
    let mesh = OwnedMesh::build(|writer| stroke::build(&mut Scratch::default(), &strokes, writer)).unwrap();
    check::check(&mesh);
    mesh
}

fn refusal(points: &[[f32; 2]], colors: &[MwColor], style: MwStrokeStyle) -> String {
    let strokes = Strokes { points, offsets: &[0, points.len() as u32], colors, style };
    OwnedMesh::build(|writer| stroke::build(&mut Scratch::default(), &strokes, writer)).unwrap_err().to_string()
}

fn wide(width: f32) -> MwStrokeStyle {
    MwStrokeStyle { width, ..MwStrokeStyle::default() }
}

#[track_caller]
fn uv_at(mesh: &OwnedMesh, point: [f64; 2]) -> DVec2 {
    let corners = covering(mesh, point.into())[0];
    corners.iter().map(|&(vertex, weight)| Vec2::from(mesh.uvs[vertex]).as_dvec2() * weight).sum()
}

#[test]
fn joins_and_caps_have_their_areas() {
    // Arcs are parts of the 32-gon whose sides touch the circle.
    let circle = 32.0 * 5.625_f64.to_radians().tan();
    for (join, lost) in [(MwJoin::Miter, 0.0), (MwJoin::Bevel, 0.5), (MwJoin::Round, 1.0 - circle / 4.0)] {
        for (cap, gained) in [(MwCap::Butt, 0.0), (MwCap::Square, 4.0), (MwCap::Round, circle)] {
            let style = MwStrokeStyle { join, cap, ..MwStrokeStyle::default() };
            assert_near!(area(&draw(&CORNER, &[], style)), 40.0 - lost + gained, 1e-4);
            assert_near!(ink(&draw(&CORNER, &[], MwStrokeStyle { feather: 0.2, ..style })), 40.0 - lost + gained, 0.03);
        }
    }
}

#[test]
fn a_line_thinner_than_its_feather_is_fainter() {
    let mesh =
        draw(&[[0.0, 0.0], [100.0, 0.0]], &[], MwStrokeStyle { width: 0.25, feather: 1.0, ..MwStrokeStyle::default() });
    assert_near!(ink(&mesh), 25.0, 0.2);
}

#[test]
fn a_loop_has_equal_corners_and_a_closed_seam() {
    let square = [[0.0, 0.0], [0.0, 30.0], [30.0, 30.0], [30.0, 30.0], [30.0, 0.0], [0.0, 0.0]];
    let mesh = draw(&square, &[], MwStrokeStyle { width: 4.0, closed: 1, uv_length: 50.0, ..MwStrokeStyle::default() });
    assert_eq!(area(&mesh), 480.0);
    // 120 units take two repeats, so u is 2 / 120 of the distance on every leg, and the last leg ends at 2.
    for (point, distance) in [([1.1, 15.0], 15.0), ([15.0, 31.1], 45.0), ([4.0, -1.1], 116.0)] {
        assert_near!(uv_at(&mesh, point).x, distance / 60.0, 1e-5);
    }
}

#[test]
fn uvs_and_colours_follow_the_points() {
    let colors = [0xff00_00ff, 0x00ff_00ff, 0x0000_ffff].map(MwColor::hex);
    let mesh = draw(&CORNER, &colors, MwStrokeStyle { uv_mode: MwStrokeUv::Stretch, ..MwStrokeStyle::default() });
    for (corner, color) in [[0.0, 1.0], [9.0, 1.0], [9.0, 10.0]].into_iter().zip(colors) {
        assert_eq!(mesh.positions.iter().position(|point| point[..2] == corner).map(|at| mesh.colors[at]), Some(color));
    }
    assert_near!(uv_at(&mesh, [10.5, 5.0]).distance(DVec2::new(0.75, 0.25)), 0.0, 1e-6);
    let mesh =
        draw(&CORNER, &[], MwStrokeStyle { uv_mode: MwStrokeUv::Planar, uv_length: 2.0, ..MwStrokeStyle::default() });
    assert_eq!(mesh.uvs[1], [4.5, 0.5]);
}

#[test]
fn one_point_draws_nothing() {
    assert!(draw(&[[1.0, 1.0]; 3], &[], MwStrokeStyle::default()).positions.is_empty());
}

#[test]
fn a_short_leg_is_covered_once() {
    let step = [[0.0, 0.0], [50.0, 0.0], [50.0, 4.0], [100.0, 4.0]];
    assert_near!(area(&draw(&step, &[], wide(10.0))), 1040.0, 1e-3);
    assert_near!(ink(&draw(&step, &[], MwStrokeStyle { feather: 1.0, ..wide(10.0) })), 1040.0, 1.0);
}

#[test]
fn a_texture_runs_square_to_each_leg_with_every_join() {
    for join in [MwJoin::Miter, MwJoin::Bevel, MwJoin::Round] {
        // The second corner is tight, so its legs go through the union.
        for end in [20.0, 2.0] {
            let mesh = draw(&[[0.0, 0.0], [20.0, 0.0], [20.0, end]], &[], MwStrokeStyle { join, ..wide(6.0) });
            for y in [-2.9, -1.1, 0.3, 2.9] {
                assert_near!(uv_at(&mesh, [10.0, y]).distance(DVec2::new(10.0 / 64.0, 0.5 + y / 6.0)), 0.0, 1e-5);
            }
        }
    }
}

#[test]
fn strands_that_cross_keep_their_own_colours() {
    let points = [[0.0, 0.0], [100.0, 0.0], [50.0, 50.0], [50.0, -50.0]];
    let colors = [0xff00_0080, 0xff00_0080, 0x0000_ff80, 0x0000_ff80].map(MwColor::hex);
    let mesh = draw(&points, &colors, wide(4.0));
    for (point, color) in [([30.1, 0.3], colors[0]), ([70.1, 0.3], colors[0]), ([50.3, -20.1], colors[3])] {
        assert_eq!(covering(&mesh, point.into())[0].map(|(vertex, _)| mesh.colors[vertex]), [color; 3]);
    }
    assert_eq!(covering(&mesh, DVec2::new(50.3, 0.1)).len(), 1);
}

#[test]
fn an_opaque_line_merges_its_crossings_when_asked() {
    let points = [[0.0, 0.0], [100.0, 0.0], [50.0, 50.0], [50.0, -50.0]];
    let [plain, merged] =
        [0, 1].map(|merge_crossings| area(&draw(&points, &[], MwStrokeStyle { merge_crossings, ..wide(4.0) })));
    assert_near!(plain - merged, 16.0, 1e-2);
}

#[test]
fn nan_is_a_gap_and_infinity_an_error() {
    let mut points = [[0.0, 0.0], [10.0, 0.0], [20.0, f32::NAN], [30.0, 0.0], [40.0, 0.0]];
    assert_eq!(area(&draw(&points, &[], wide(2.0))), 40.0);
    points[2][1] = f32::INFINITY;
    assert_eq!(refusal(&points, &[], wide(2.0)), "line 0: point 2 holds inf, which is not a finite number");
}

#[test]
fn a_loop_with_a_gap_still_joins_its_ends() {
    let points = [[0.0, 0.0], [10.0, 0.0], [f32::NAN; 2], [10.0, 10.0], [0.0, 10.0]];
    assert_eq!(area(&draw(&points, &[MwColor::WHITE; 5], MwStrokeStyle { closed: 1, ..wide(2.0) })), 60.0);
}

#[test]
fn a_point_with_caps_is_a_dot() {
    assert_near!(area(&draw(&[[5.0, 5.0]; 2], &[], MwStrokeStyle { cap: MwCap::Round, ..wide(10.0) })), 78.54, 0.3);
    assert_eq!(area(&draw(&[[5.0, 5.0]; 2], &[], MwStrokeStyle { cap: MwCap::Square, ..wide(10.0) })), 100.0);
}

#[test]
fn short_slices_are_errors() {
    assert_eq!(refusal(&CORNER, &[MwColor::WHITE], wide(1.0)), "colors has 1 of 3 entries");
    let strokes = Strokes { points: &CORNER, offsets: &[0, 4], ..Strokes::default() };
    let error = OwnedMesh::build(|writer| stroke::build(&mut Scratch::default(), &strokes, writer)).unwrap_err();
    assert_eq!(error.to_string(), "offsets ends at 4, past the 3 elements given");
}

#[test]
fn dashes_follow_their_pattern_and_phase() {
    let line = [[0.0, 0.0], [40.0, 0.0], [100.0, 0.0]];
    for dash_phase in [0.0, 3.0, -44.0, 2007.0] {
        let mesh = draw(&line, &[], MwStrokeStyle { dashes: [8.0, 4.0, 2.0, 6.0], dash_phase, ..wide(2.0) });
        for x in (0..100).map(|x| f64::from(x) + 0.5) {
            let in_pattern = (x - f64::from(dash_phase)).rem_euclid(20.0);
            let is_drawn = in_pattern < 8.0 || (12.0..14.0).contains(&in_pattern);
            assert_eq!(covering(&mesh, DVec2::new(x, 0.123)).len(), usize::from(is_drawn), "{x} at {dash_phase}");
            if is_drawn {
                assert_near!(uv_at(&mesh, [x, 0.123]).x, x / 64.0, 1e-5);
            }
        }
    }
}

#[test]
fn dashes_of_no_length_are_dots() {
    let style = MwStrokeStyle { dashes: [0.0, 10.0, 0.0, 0.0], cap: MwCap::Round, ..wide(2.0) };
    assert_near!(area(&draw(&[[0.0, 0.0], [100.0, 0.0]], &[], style)), 11.0 * PI, 0.15);
}

#[test]
fn the_dashes_of_a_loop_close_at_any_phase() {
    let square = [[0.0, 0.0], [0.0, 30.0], [30.0, 30.0], [30.0, 0.0]];
    for phase in 0..14 {
        let style = MwStrokeStyle { closed: 1, dashes: [7.0, 7.0, 0.0, 0.0], dash_phase: phase as f32, ..wide(0.1) };
        assert_near!(area(&draw(&square, &[], style)), 6.0, 0.006);
    }
}

#[test]
fn countless_dashes_are_refused() {
    let style = MwStrokeStyle { dashes: [1.0, 1.0, 0.0, 0.0], ..wide(1.0) };
    assert!(refusal(&[[0.0, 0.0], [1e9, 0.0]], &[], style).contains("past the limit of 262144"));
}

#[test]
fn an_arrowhead_ends_on_the_point_and_merges_with_its_line() {
    for (arrows, heads) in [(MwArrows::End, 1.0), (MwArrows::Start, 1.0), (MwArrows::Both, 2.0)] {
        let style = MwStrokeStyle { arrows, ..wide(2.0) };
        let mesh = draw(&[[0.0, 0.0], [100.0, 0.0]], &[], style);
        // Each head is 8 by 7, and replaces 8 of the line.
        assert_near!(area(&mesh), 200.0 + heads * (28.0 - 16.0), 1e-3);
        assert_eq!((mesh.header.bounds_min, mesh.header.bounds_max), ([0.0, -3.5, 0.0], [100.0, 3.5, 0.0]));
        assert_eq!(covering(&mesh, DVec2::new(93.0, 2.5)).is_empty(), arrows == MwArrows::Start);
        let soft = draw(&[[0.0, 0.0], [100.0, 0.0]], &[], MwStrokeStyle { feather: 0.5, ..style });
        assert_near!(ink(&soft), area(&mesh), 0.6);
    }
}

#[test]
fn a_smooth_graph_passes_through_its_points_and_stays_between_them() {
    let points = [[0.0, 0.0], [10.0, 0.0], [12.0, 50.0], [40.0, 52.0], [50.0, 5.0], [90.0, 4.0]];
    let mesh = draw(&points, &[], MwStrokeStyle { smooth: 1, join: MwJoin::Round, cap: MwCap::Round, ..wide(0.2) });
    for point in points {
        assert!(!covering(&mesh, Vec2::from(point).as_dvec2() + 0.013).is_empty(), "{point:?}");
    }
    let boxes = || points.windows(2).map(|leg| Bounds::of([leg[0].into(), leg[1].into()]).grown(0.11));
    assert!(mesh.positions.iter().all(|&[x, y, _]| boxes().any(|bounds| bounds.holds(Vec2::new(x, y)))));
    // A quarter of the way down from the peak, the curve is still well above the straight leg.
    assert!(mesh.positions.iter().filter(|point| (42.0..42.5).contains(&point[0])).all(|point| point[1] > 44.0));
    assert!(mesh.positions.len() > 100);
}

#[test]
fn a_dense_curve_has_vertices_for_its_pixels() {
    let circle: Vec<_> =
        (0..100_000).map(|at| (DVec2::from_angle(f64::from(at) * PI / 5e4) * 100.0).as_vec2().to_array()).collect();
    let mesh = draw(&circle, &[], MwStrokeStyle { closed: 1, pixel_size: 1.0, ..wide(4.0) });
    assert!(mesh.positions.len() < 2 * 628, "{}", mesh.positions.len());
    assert_near!(area(&mesh), 800.0 * PI, 2.0);
}

#[test]
fn a_round_stroke_covers_what_lies_within_half_its_width() {
    for seed in crate::seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let (count, turn, width) = (rng.usize(2..20), rng.f32() * 3.2, 0.2 + 5.0 * rng.f32());
        let mut points: Vec<Vec2> = shapes::walk(rng, count, turn, 0.0).iter().map(|point| point.xz()).collect();
        if rng.bool() {
            points.iter_mut().for_each(|point| *point = point.round());
        }
        let style = MwStrokeStyle { width, join: MwJoin::Round, cap: MwCap::Round, ..MwStrokeStyle::default() };
        let mesh = draw(&points.iter().map(|point| point.to_array()).collect::<Vec<_>>(), &[], style);
        let there_and_back = [points.iter().chain(points.iter().rev()).copied().collect()];
        for _ in 0..if mesh.positions.is_empty() { 0 } else { 100 } {
            let point = points[rng.usize(..count)].as_dvec2()
                + DVec2::from_angle(rng.f64() * 7.0) * rng.f64() * f64::from(width);
            let depth = check::distance(&there_and_back, point) * 2.0 / f64::from(width);
            assert!(
                if covering(&mesh, point).is_empty() { depth > 0.99 } else { depth < 1.01 },
                "{point} with seed {seed}"
            );
        }
    }
}
