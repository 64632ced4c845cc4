//! 2D lines against lyon, which writes only positions and indices.

use super::Case;
use crate::ours::{Indices, Ours};
use glam::Vec2;
use lyon_tessellation::geometry_builder::simple_builder;
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{LineJoin, StrokeOptions, StrokeTessellator, VertexBuffers};
use meshwright::color::MwColor;
use meshwright::ffi::{MwGraph, MwGraphSeries, MwStrokes};
use meshwright::generators::stroke::{MwStrokeStyle, MwStrokeUv};
use meshwright::polygon::offset::MwJoin;
use meshwright_kit::abi::channels::CANVAS;
use meshwright_kit::{Rng, shapes};
use std::f64::consts::TAU;

const POINTS: u32 = 10_000;

pub const CASES: &[Case] = &[
    ("stroke", stroke),
    ("stroke-default", stroke_default),
    ("graph", graph),
    ("graph-short", graph_short),
    ("stroke-trail", trail),
    ("stroke-scribble", scribble),
];

fn stroke(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let walk = |_| shapes::walk(rng, POINTS as usize, 0.9, 0.0).iter().map(|at| point(at.x, at.z)).collect();
    let lines: Vec<Vec<Point>> = (0..8).map(walk).collect();
    let offsets = [0, POINTS];
    let describe = |line: &Vec<Point>| MwStrokes {
        points: line.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        point_count: POINTS,
        line_count: 1,
        style: MwStrokeStyle { width: 1.0, ..MwStrokeStyle::default() },
        ..MwStrokes::default()
    };
    let strokes: Vec<_> = lines.iter().map(describe).collect();

    Ours::new(&strokes, CANVAS, Indices::Written).race(
        case,
        lines.len(),
        &mut [("lyon", &mut lyon(&lines, StrokeOptions::DEFAULT))],
    );
}

/// A wavering spiral that fills 1,000 by 1,000 pixels, with legs of about 3.
fn stroke_default(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let spiral = |_| {
        let turns = 18.0 + 4.0 * rng.f64();
        let waves = 300.0 + 100.0 * rng.f64();
        let place = |at: u32| {
            let share = f64::from(at + 100) / f64::from(POINTS + 100);
            let radius = 0.49 * share.sqrt() + 0.004 * (share * waves * TAU).sin();
            let (sine, cosine) = (share.sqrt() * turns * TAU).sin_cos();
            point((0.5 + radius * cosine) as f32, (0.5 + radius * sine) as f32)
        };
        (0..POINTS).map(place).collect()
    };
    race_graphic(case, &(0..8).map(spiral).collect::<Vec<_>>(), [1000.0; 2], u8::MAX);
}

/// Half transparent noise: 5,000 samples in 400 by 200 pixels.
fn graph(case: &str) {
    race_noise(case, 5000, 8);
}

/// The same with 200 samples, which are too few to hide each other.
fn graph_short(case: &str) {
    race_noise(case, 200, 64);
}

fn race_noise(case: &str, samples: u32, graphs: usize) {
    let rng = &mut Rng::with_seed(1);
    let noise = |_| {
        let wave = |at: u32| (f64::from(at) * 15.0 / f64::from(samples)).sin() as f32;
        let height = |at: u32, noise: f32| 0.5 + 0.2 * wave(at) + 0.5 * (noise - 0.5);
        (0..samples).map(|at| point(at as f32 / samples as f32, height(at, rng.f32()))).collect()
    };
    race_graphic(case, &(0..graphs).map(noise).collect::<Vec<_>>(), [400.0, 200.0], 128);
}

/// An opaque pointer trail: 1,000 points on whole pixels, about 2 apart.
fn trail(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let trail = |_| {
        let mut place = Vec2::splat(200.0);
        let mut heading = 0.0;
        let step = |_| {
            heading += 0.6 * (rng.f32() - 0.5);
            place += Vec2::from_angle(heading) * 2.0;
            point(place.x.round() / 400.0, place.y.round() / 400.0)
        };
        (0..1000).map(step).collect()
    };
    race_graphic(case, &(0..8).map(trail).collect::<Vec<_>>(), [400.0; 2], u8::MAX);
}

/// An opaque line of 300 jumps to random places.
fn scribble(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let jumps = |_| (0..300).map(|_| point(rng.f32(), rng.f32())).collect();
    race_graphic(case, &(0..32).map(jumps).collect::<Vec<_>>(), [400.0, 200.0], u8::MAX);
}

/// Races the call that a default `LineGraphic` makes. The peer gets the points already placed, and draws no feather.
fn race_graphic(case: &str, lines: &[Vec<Point>], [width, height]: [f32; 2], opacity: u8) {
    let style = MwStrokeStyle {
        width: 4.0,
        feather: 1.0,
        pixel_size: 1.0,
        join: MwJoin::Round,
        color: MwColor { a: opacity, ..MwColor::WHITE },
        uv_mode: MwStrokeUv::Planar,
        ..MwStrokeStyle::default()
    };
    let describe = |line: &Vec<Point>| MwGraphSeries {
        points: line.as_ptr().cast(),
        point_count: line.len() as u32,
        style,
        ..MwGraphSeries::default()
    };
    let series: Vec<_> = lines.iter().map(describe).collect();
    let graph = |series: &MwGraphSeries| MwGraph {
        series,
        series_count: 1,
        rect: [0.0, 0.0, width, height],
        ..MwGraph::default()
    };
    let graphs: Vec<_> = series.iter().map(graph).collect();

    let place = |line: &Vec<Point>| line.iter().map(|at| point(at.x * width, at.y * height)).collect();
    let placed: Vec<Vec<Point>> = lines.iter().map(place).collect();
    let options = StrokeOptions::DEFAULT.with_line_width(style.width).with_line_join(LineJoin::Round);
    Ours::new(&graphs, CANVAS, Indices::Written).race(case, lines.len(), &mut [("lyon", &mut lyon(&placed, options))]);
}

/// One pass of the peer over the lines.
fn lyon(lines: &[Vec<Point>], options: StrokeOptions) -> impl FnMut() {
    let mut stroker = StrokeTessellator::new();
    let mut mesh = VertexBuffers::<Point, u16>::new();
    move || {
        for points in lines {
            mesh.clear();
            let line = Polygon { points, closed: false };
            stroker.tessellate_polygon(line, &options, &mut simple_builder(&mut mesh)).unwrap();
        }
    }
}
