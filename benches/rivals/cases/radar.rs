//! Radar charts against `llvm`, and against lyon, which writes only positions and indices.
#![allow(unsafe_code)]

use super::Case;
use crate::llvm::Tuned;
use crate::ours::{Indices, Ours};
use glam::Vec2;
use lyon_tessellation::geometry_builder::simple_builder;
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{FillOptions, FillTessellator, StrokeOptions, StrokeTessellator, VertexBuffers};
use meshwright::ffi::MwRadar;
use meshwright::generators::radar::MwRadarStyle;
use meshwright_kit::Rng;
use meshwright_kit::abi::channels::CANVAS;
use meshwright_kit::abi::{Copies, Shape};
use std::hint::black_box;

const AXES: usize = 6;
const BATCH: usize = 1000;
/// The different charts in a pass.
const CHARTS: usize = 4 * BATCH;

pub const CASES: &[Case] = &[("radar", single), ("radar-batch", batch), ("radar-degenerate", degenerate)];

/// The values of many charts, and their look.
struct Charts {
    values: Vec<[f32; AXES]>,
    style: MwRadarStyle,
}

fn single(case: &str) {
    let charts = Charts::plain();
    charts.race_llvm(case, &charts.describe(1), &[[0.0; 2]]);
}

fn batch(case: &str) {
    let charts = Charts::plain();
    let centers: Vec<_> = (0..BATCH).map(|at| [at % 32, at / 32].map(|cell| 200.0 * cell as f32)).collect();
    let calls: Vec<_> = charts.describe(BATCH).into_iter().map(|radar| Copies(radar, &centers)).collect();
    charts.race_llvm(case, &calls, &centers);
    charts.race_lyon(case, &calls, &centers);
}

fn degenerate(case: &str) {
    let charts = Charts::new(10.0, |rng| if rng.u8(..3) == 0 { 0.0 } else { rng.f32() });
    charts.race_lyon(case, &charts.describe(1), &[[0.0; 2]]);
}

impl Charts {
    /// Values from 0.3 to 1, with which the outline never runs into itself. The tuned peers handle no others.
    fn plain() -> Self {
        Self::new(4.0, |rng| 0.3 + 0.7 * rng.f32())
    }

    fn new(outline_width: f32, value: fn(&mut Rng) -> f32) -> Self {
        let rng = &mut Rng::with_seed(1);
        Self {
            values: (0..CHARTS).map(|_| std::array::from_fn(|_| value(rng))).collect(),
            style: MwRadarStyle { outline_width, ..MwRadarStyle::default() },
        }
    }

    /// The first chart of each call, with the values of the rest after its own.
    fn describe(&self, charts_in_a_call: usize) -> Vec<MwRadar> {
        let describe = |values: &[[f32; AXES]]| MwRadar {
            values: values.as_ptr().cast(),
            axis_count: AXES as u32,
            style: self.style,
            ..MwRadar::default()
        };
        self.values.chunks(charts_in_a_call).map(describe).collect()
    }

    fn race_llvm(&self, case: &str, calls: &[impl Shape], centers: &[[f32; 2]]) {
        let ours = Ours::new(calls, CANVAS, Indices::Kept);
        let pass = |tuned: &mut Tuned| {
            for values in self.values.chunks(centers.len()) {
                // SAFETY: there are values for each centre, and room for each chart's vertices.
                unsafe { tuned.radars(values.as_ptr().cast(), black_box(AXES), centers, &self.style) };
            }
        };
        let mut tuned = Tuned::new((3 * AXES + 1) * centers.len(), Indices::Kept);
        pass(&mut tuned);
        tuned.assert_matches(&ours.buffers);
        ours.race(case, calls.len(), &mut [("llvm", &mut || pass(&mut tuned))]);
    }

    fn race_lyon(&self, case: &str, calls: &[impl Shape], centers: &[[f32; 2]]) {
        let angle = |axis: usize| std::f32::consts::TAU * axis as f32 / AXES as f32;
        let spokes: [Vec2; AXES] = std::array::from_fn(|axis| Vec2::from(angle(axis).sin_cos()) * self.style.radius);
        let outline = StrokeOptions::DEFAULT.with_line_width(self.style.outline_width);
        let mut filler = FillTessellator::new();
        let mut stroker = StrokeTessellator::new();
        let mut mesh = VertexBuffers::<Point, u16>::new();
        let mut lyon = || {
            for call in self.values.chunks(centers.len()) {
                mesh.clear();
                for (values, &center) in call.iter().zip(centers) {
                    let corners: [Vec2; AXES] = std::array::from_fn(|axis| spokes[axis] * values[axis]);
                    let points = corners.map(|corner| point(center[0] + corner.x, center[1] + corner.y));
                    let polygon = Polygon { points: &points, closed: true };
                    let builder = &mut simple_builder(&mut mesh);
                    filler.tessellate_polygon(polygon.clone(), &FillOptions::DEFAULT, builder).unwrap();
                    stroker.tessellate_polygon(polygon, &outline, &mut simple_builder(&mut mesh)).unwrap();
                }
            }
        };
        Ours::new(calls, CANVAS, Indices::Written).race(case, calls.len(), &mut [("lyon", &mut lyon)]);
    }
}
