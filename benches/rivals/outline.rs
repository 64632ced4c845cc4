//! Radar charts and 2D lines against lyon, which writes only positions and indices.

use crate::race::{is_wanted, ours, race};
use glam::Vec2;
use lyon_tessellation::geometry_builder::simple_builder;
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{FillOptions, FillTessellator, StrokeOptions, StrokeTessellator, VertexBuffers};
use meshwright::ffi::{MwRadar, MwStrokes};
use meshwright::generators::radar::MwRadarStyle;
use meshwright::generators::stroke::MwStrokeStyle;
use meshwright_kit::abi::Copies;
use meshwright_kit::abi::channels::CANVAS;
use meshwright_kit::{Rng, shapes};

const CHARTS: usize = 1000;

pub fn run() {
    radar("radar-batch", 4.0, CHARTS, |rng| 0.3 + 0.7 * rng.f32());
    radar("radar-degenerate", 10.0, 1, |rng| if rng.u8(..3) == 0 { 0.0 } else { rng.f32() });
    if is_wanted("stroke") {
        stroke();
    }
}

fn radar(case: &str, outline_width: f32, batch: usize, value: fn(&mut Rng) -> f32) {
    if !is_wanted(case) {
        return;
    }
    let rng = &mut Rng::with_seed(1);
    let values: Vec<[f32; 6]> = (0..4 * CHARTS).map(|_| std::array::from_fn(|_| value(rng))).collect();
    let style = MwRadarStyle { outline_width, ..MwRadarStyle::default() };
    let centers = vec![[0.0; 2]; batch];
    let chart =
        |values: &[[f32; 6]]| MwRadar { values: values.as_ptr().cast(), axis_count: 6, style, ..MwRadar::default() };
    let calls: Vec<_> = values.chunks(batch).map(|values| Copies(chart(values), &centers)).collect();
    let directions: [_; 6] =
        std::array::from_fn(|axis| Vec2::from_angle(axis as f32 * std::f32::consts::TAU / 6.0) * 100.0);
    let (mut filler, mut stroker, mut out) =
        (FillTessellator::new(), StrokeTessellator::new(), VertexBuffers::<Point, u16>::new());
    let mut lyon = || {
        for call in values.chunks(batch) {
            out.clear();
            for values in call {
                let points: [_; 6] = std::array::from_fn(|axis| {
                    point(directions[axis].y * values[axis], directions[axis].x * values[axis])
                });
                let polygon = Polygon { points: &points, closed: true };
                filler
                    .tessellate_polygon(polygon.clone(), &FillOptions::DEFAULT, &mut simple_builder(&mut out))
                    .unwrap();
                stroker
                    .tessellate_polygon(
                        polygon,
                        &StrokeOptions::DEFAULT.with_line_width(outline_width),
                        &mut simple_builder(&mut out),
                    )
                    .unwrap();
            }
        }
    };
    race(case, calls.len(), &mut ours(calls.chunks(1).collect(), CANVAS).0, &mut [("lyon", &mut lyon)]);
}

fn stroke() {
    let walk =
        |seed| shapes::walk(&mut Rng::with_seed(seed), 10_000, 0.9, 0.0).iter().map(|at| point(at.x, at.z)).collect();
    let (lines, offsets): (Vec<Vec<Point>>, _) = ((0..8).map(walk).collect(), [0, 10_000]);
    let style = MwStrokeStyle { width: 1.0, ..MwStrokeStyle::default() };
    let describe = |line: &Vec<Point>| MwStrokes {
        points: line.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        point_count: 10_000,
        line_count: 1,
        style,
        ..MwStrokes::default()
    };
    let strokes: Vec<_> = lines.iter().map(describe).collect();
    let (mut stroker, mut out) = (StrokeTessellator::new(), VertexBuffers::<Point, u16>::new());
    let mut lyon = || {
        for points in &lines {
            out.clear();
            stroker
                .tessellate_polygon(
                    Polygon { points, closed: false },
                    &StrokeOptions::DEFAULT,
                    &mut simple_builder(&mut out),
                )
                .unwrap();
        }
    };
    race("stroke", lines.len(), &mut ours(strokes.chunks(1).collect(), CANVAS).0, &mut [("lyon", &mut lyon)]);
}
