//! A gentle mitred line against lyon, which writes only positions and indices.

use super::Case;
use crate::ours::{Indices, Ours};
use lyon_tessellation::geometry_builder::simple_builder;
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{StrokeOptions, StrokeTessellator, VertexBuffers};
use meshwright::ffi::MwStrokes;
use meshwright::generators::stroke::MwStrokeStyle;
use meshwright_kit::abi::channels::CANVAS;
use meshwright_kit::{Rng, shapes};

const POINTS: u32 = 10_000;

pub const CASES: &[Case] = &[("stroke", stroke)];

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

    let mut stroker = StrokeTessellator::new();
    let mut mesh = VertexBuffers::<Point, u16>::new();
    let mut lyon = || {
        for points in &lines {
            mesh.clear();
            let line = Polygon { points, closed: false };
            stroker.tessellate_polygon(line, &StrokeOptions::DEFAULT, &mut simple_builder(&mut mesh)).unwrap();
        }
    };
    Ours::new(&strokes, CANVAS, Indices::Written).race(case, lines.len(), &mut [("lyon", &mut lyon)]);
}
