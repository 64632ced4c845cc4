//! Lines as a canvas blends them, against the exact shape blended once.

use crate::stroke::draw;
use glam::{Vec2, Vec3Swizzles};
use meshwright::color::MwColor;
use meshwright::generators::stroke::{MwStrokeStyle, MwStrokeUv};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::{MwCap, MwJoin};
use meshwright_kit::check::{area, covering, distance};
use meshwright_kit::exact::{Pen, Shape};
use meshwright_kit::{Rng, picture, shapes};

const HALF: MwColor = MwColor::hex(0xffff_ff80);
/// Pixels for each unit.
const CANVAS_SCALES: [f32; 4] = [0.5, 1.0, 1.5, 3.0];

/// What a half transparent `LineGraphic` asks for.
fn on_canvas(width: f32, scale: f32) -> MwStrokeStyle {
    MwStrokeStyle {
        width,
        feather: 1.0 / scale,
        pixel_size: 1.0 / scale,
        color: HALF,
        join: MwJoin::Round,
        uv_mode: MwStrokeUv::Planar,
        ..MwStrokeStyle::default()
    }
}

fn noisy_graph(rng: &mut Rng, samples: usize, length: f32, noise: f32) -> Vec<Vec2> {
    let point = |at: usize| {
        let x = at as f32 / (samples - 1) as f32 * length;
        Vec2::new(x, 10.0 * (x * 0.07).sin() + noise * (rng.f32() - rng.f32()))
    };
    (0..samples).map(point).collect()
}

fn scribble(rng: &mut Rng, points: usize, turn: f32, step: f32) -> Vec<Vec2> {
    shapes::walk(rng, points, turn, 0.0).iter().map(|point| point.xz() * step).collect()
}

fn mesh_of(points: &[Vec2], style: MwStrokeStyle) -> OwnedMesh {
    draw(bytemuck::cast_slice(points), &[], style)
}

/// Asserts one even tone, and that the ink is where it belongs.
#[track_caller]
fn assert_true_to_shape(points: &[Vec2], style: MwStrokeStyle, scale: f32, most_misplaced: f64, case: &str) {
    let pen = Pen { width: style.width.into(), join: style.join, cap: style.cap, is_closed: style.closed != 0 };
    let [drawn, exact] = picture::draw_both(&mesh_of(points, style), &Shape::stroke(points, pen), HALF, scale.into());
    let difference = drawn.difference(&exact);
    let report = format!("{case} at scale {scale}: {difference:?}");
    assert!(drawn.most_opacity() < 0.503, "a pixel is blended twice in {report}");
    assert!(difference.off_edges.error < 0.05, "{report}");
    assert!(difference.misplaced_ink < most_misplaced, "{report}");
}

#[test]
fn a_noisy_graph_has_one_tone_at_any_density_and_scale() {
    for (samples, noise) in [(12, 30.0), (50, 30.0), (200, 30.0), (1250, 30.0), (1250, 1.0)] {
        let points = noisy_graph(&mut Rng::with_seed(samples as u64), samples, 100.0, noise);
        for scale in CANVAS_SCALES {
            assert_true_to_shape(&points, on_canvas(3.0, scale), scale, 0.08, &format!("{samples} samples {noise}"));
        }
    }
}

/// With four samples or more to a pixel, legs count as upright.
#[test]
fn a_graph_of_upright_legs_is_true_to_its_shape() {
    for (seed, width) in [(1, 1.5), (2, 4.0), (3, 12.0)] {
        let rng = &mut Rng::with_seed(seed);
        let mut points = noisy_graph(rng, 600, 60.0, 8.0);
        (0..6).for_each(|_| points[rng.usize(..600)].y += 60.0 * (rng.f32() - 0.5));
        if seed == 2 {
            // Samples may share an x.
            points.iter_mut().for_each(|point| point.x = (point.x * 5.0).round() / 5.0);
        }
        let style = MwStrokeStyle { cap: MwCap::Round, ..on_canvas(width, 1.0) };
        assert_true_to_shape(&points, style, 1.0, 0.08, &format!("upright legs {width} wide"));
        let mesh = mesh_of(&points, style);
        for _ in 0..500 {
            let point = points[rng.usize(..600)] + (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0) * width;
            assert!(covering(&mesh, point.as_dvec2()).len() <= 1, "{point} with seed {seed}");
        }
    }
}

#[test]
fn a_thin_graph_keeps_its_ink() {
    for samples in [25, 50, 400] {
        let points = noisy_graph(&mut Rng::with_seed(7), samples, 100.0, 30.0);
        assert_true_to_shape(&points, on_canvas(1.0, 1.0), 1.0, 0.2, &format!("{samples} thin samples"));
    }
}

#[test]
fn a_graph_with_gaps_has_one_tone() {
    let rng = &mut Rng::with_seed(3);
    let mut points = noisy_graph(rng, 200, 100.0, 20.0);
    (0..8).for_each(|_| points[rng.usize(..200)].y = f32::NAN);
    for scale in CANVAS_SCALES {
        assert_true_to_shape(
            &points,
            MwStrokeStyle { cap: MwCap::Round, ..on_canvas(3.0, scale) },
            scale,
            0.08,
            "gaps",
        );
    }
}

#[test]
fn a_scribble_has_one_tone_at_any_scale() {
    for (seed, (turn, step)) in [(0.6, 2.0), (1.5, 0.7), (3.0, 6.0)].into_iter().enumerate() {
        let points = scribble(&mut Rng::with_seed(seed as u64), 80, turn, step);
        for scale in CANVAS_SCALES {
            for (cap, closed) in [(MwCap::Round, 0), (MwCap::Butt, 1)] {
                let style = MwStrokeStyle { cap, closed, ..on_canvas(4.0, scale) };
                assert_true_to_shape(&points, style, scale, 0.08, &format!("scribble {seed} {closed}"));
            }
        }
    }
}

/// A pointer's trail, on whole pixels. It heads left, so it is no graph, and turns too little to cross itself.
fn trail(rng: &mut Rng, points: usize, step: f32) -> Vec<Vec2> {
    let mut place = Vec2::ZERO;
    let mut heading = 0.0_f32;
    let advance = |_| {
        heading = (heading + 0.8 * (rng.f32() - 0.5)).clamp(-1.0, 1.0);
        place -= Vec2::from_angle(heading) * step;
        place.round()
    };
    (0..points).map(advance).collect()
}

#[test]
fn a_trail_of_whole_pixels_is_true_to_its_shape() {
    for (seed, (width, step)) in [(2.0, 1.0), (4.0, 2.0), (4.0, 1.0), (12.0, 3.0), (24.0, 2.0)].into_iter().enumerate()
    {
        let points = trail(&mut Rng::with_seed(seed as u64), 60, step);
        for scale in [1.0, 3.0] {
            let style = MwStrokeStyle { cap: MwCap::Round, ..on_canvas(width, scale) };
            assert_true_to_shape(&points, style, scale, 0.08, &format!("a trail {width} wide"));
        }
    }
}

#[test]
fn an_opaque_trail_covers_what_is_near_it_once() {
    for seed in crate::seeds(100) {
        let rng = &mut Rng::with_seed(seed);
        let step = 1.0 + 3.0 * rng.f32();
        let points = trail(rng, 30, step);
        let width = 1.5 + 10.0 * rng.f32();
        let style = MwStrokeStyle { color: MwColor::WHITE, cap: MwCap::Round, ..on_canvas(width, 1.0) };
        let mesh = mesh_of(&points, style);
        let there_and_back = [points.iter().chain(points.iter().rev()).copied().collect()];
        for _ in 0..100 {
            let point = (points[rng.usize(..30)] + (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0) * width).as_dvec2();
            let depth = f64::from(width + 1.0) / 2.0 - distance(&there_and_back, point);
            let layers = covering(&mesh, point).len();
            // Thinning, arcs and trimming may each stray by a tenth of a pixel.
            assert!(layers == usize::from(depth > 0.0) || layers <= 1 && depth.abs() < 0.3, "{point} with seed {seed}");
        }
    }
}

#[test]
fn an_opaque_thicket_reaches_just_where_a_merged_one_does() {
    // With some seeds the last leg is so short that the join before it reaches past a butt end, by 0.3.
    let mut rng = Rng::with_seed(0);
    for (count, cap, closed) in
        [(700, MwCap::Butt, 0), (701, MwCap::Round, 0), (702, MwCap::Butt, 1), (703, MwCap::Butt, 1)]
    {
        // A graph on its side.
        let points: Vec<_> = noisy_graph(&mut rng, count, 1000.0, 12.0).into_iter().map(Vec2::perp).collect();
        let style = MwStrokeStyle { color: MwColor::WHITE, cap, closed, feather: 0.0, ..on_canvas(4.0, 1.0) };
        let loose = mesh_of(&points, style);
        let merged = mesh_of(&points, MwStrokeStyle { merge_crossings: 1, ..style });
        assert!(area(&loose) > 1.5 * area(&merged), "it is not drawn a leg at a time");
        let mut disagreements = 0;
        for &corner in points[..10].iter().chain(&points[count - 10..]) {
            for turn in 0..12 {
                let point = (corner + Vec2::from_angle(0.1 + turn as f32 / 2.0) * 1.7).as_dvec2();
                disagreements += usize::from(covering(&loose, point).is_empty() != covering(&merged, point).is_empty());
            }
        }
        assert_eq!(disagreements, 0, "with {count} points");
    }
}

/// With hard edges, no point may be covered twice, whatever the style.
#[test]
fn no_translucent_line_covers_a_point_twice() {
    for seed in crate::seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(2..40);
        let size = rng.f32();
        let mut points = if rng.bool() {
            scribble(rng, count, 3.2 * size, 3.0)
        } else {
            noisy_graph(rng, count, 60.0 * size + 1.0, 9.0)
        };
        if rng.bool() {
            points.iter_mut().for_each(|point| *point = point.round());
        }
        let width = 0.2 + 5.0 * rng.f32();
        let style = MwStrokeStyle {
            width,
            color: HALF,
            feather: if rng.bool() { 0.0 } else { rng.f32() },
            join: [MwJoin::Miter, MwJoin::Bevel, MwJoin::Round][rng.usize(..3)],
            cap: [MwCap::Butt, MwCap::Square, MwCap::Round][rng.usize(..3)],
            closed: u32::from(rng.u8(..4) == 0),
            dashes: if rng.u8(..4) == 0 { [4.0 * rng.f32(), 0.1 + 4.0 * rng.f32(), 0.0, 0.0] } else { [0.0; 4] },
            uv_mode: if rng.bool() { MwStrokeUv::Planar } else { MwStrokeUv::Strip },
            pixel_size: if seed % 2 == 0 { 0.0 } else { 0.5 },
            ..MwStrokeStyle::default()
        };
        let mesh = mesh_of(&points, style);
        for _ in 0..60 {
            let point = points[rng.usize(..count)] + (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0) * width;
            assert!(covering(&mesh, point.as_dvec2()).len() <= 1, "{point} with seed {seed}: {style:?}");
        }
    }
}

#[test]
fn an_opaque_line_does_not_overlap_at_a_tight_bend() {
    let bend = (0..=20).map(|at| Vec2::from_angle(at as f32 * std::f32::consts::PI / 20.0) * 2.0);
    let points: Vec<Vec2> = [Vec2::new(2.0, -30.0)].into_iter().chain(bend).chain([Vec2::new(-2.0, -30.0)]).collect();
    // Two legs side by side, 14 by 30, and half a disc of radius 7.
    let drawn = area(&mesh_of(&points, MwStrokeStyle { width: 10.0, ..MwStrokeStyle::default() }));
    meshwright_kit::assert_near!(drawn, 420.0 + 24.5 * std::f64::consts::PI, 0.5);
}

#[test]
fn mitres_do_not_overshoot_the_peaks_of_a_dense_graph() {
    let points = noisy_graph(&mut Rng::with_seed(1), 200, 400.0, 50.0);
    let highest = points.iter().map(|point| point.y).fold(f32::MIN, f32::max);
    for dashes in [[0.0; 4], [500.0, 1.0, 0.0, 0.0]] {
        let mesh = mesh_of(&points, MwStrokeStyle { width: 3.0, dashes, ..MwStrokeStyle::default() });
        meshwright_kit::assert_near!(f64::from(mesh.header.bounds_max[1] - highest), 1.5, 0.01);
    }
}

#[test]
fn a_step_chart_with_upright_legs_is_true_to_its_shape() {
    let rng = &mut Rng::with_seed(5);
    let heights: Vec<f32> = (0..40).map(|_| rng.u8(..5) as f32 * 9.0).collect();
    let points: Vec<Vec2> = (0..80_usize).map(|at| Vec2::new(at.div_ceil(2) as f32 * 2.5, heights[at / 2])).collect();
    assert_true_to_shape(&points, on_canvas(3.0, 2.0), 2.0, 0.08, "steps");
}

/// The boxes of slanted strands all meet, so comparing them pair by pair is given up.
#[test]
fn a_line_across_its_own_dense_hatching_covers_it_once() {
    let slanted = |along: f32, across: f32| Vec2::new(along - across, along + across);
    let strand = |row: u16| {
        let ends = if row.is_multiple_of(2) { [0.0, 8000.0] } else { [8000.0, 0.0] };
        ends.map(|along| slanted(along, 4.0 * f32::from(row)))
    };
    let mut points = Vec::from_iter((0..2000).flat_map(strand));
    points.extend([slanted(0.0, 8004.0), slanted(100.0, 8004.0), slanted(100.0, -10.0)]);
    let mesh = mesh_of(&points, MwStrokeStyle { width: 2.0, color: HALF, ..MwStrokeStyle::default() });
    for row in (0..8000_u16).step_by(404).map(f32::from) {
        let layers = |along: f32, across: f32| covering(&mesh, slanted(along, row + across).as_dvec2()).len();
        assert_eq!([layers(100.1, 0.2), layers(500.1, 0.2), layers(100.1, 2.0), layers(500.1, 2.0)], [1, 1, 1, 0]);
    }
}
