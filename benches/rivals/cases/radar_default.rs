//! Charts as the menu makes them, against lyon, which writes only positions and indices and has no soft edges.

use super::Case;
use crate::ours::{Indices, Ours};
use glam::Vec2;
use lyon_tessellation::geometry_builder::simple_builder;
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{FillOptions, FillTessellator, StrokeOptions, StrokeTessellator, VertexBuffers};
use meshwright::ffi::MwRadar;
use meshwright::generators::radar::{MwRadarGrid, MwRadarStyle};
use meshwright_kit::Rng;
use meshwright_kit::abi::channels::CANVAS;

const AXES: usize = 5;
const CHARTS: usize = 1000;

pub const CASES: &[Case] = &[("radar-default", animating), ("radar-spikes", spikes)];

/// The style of a new `RadarGraphic`.
fn default_style() -> MwRadarStyle {
    MwRadarStyle {
        least_radius: 0.05,
        outline_width: 2.0,
        feather: 1.0,
        missing_mark_size: 8.0,
        grid: MwRadarGrid::Polygon,
        ..MwRadarStyle::default()
    }
}

/// Each chart has a call and a mesh of its own, as a component has, and values from 0 to 1.
fn animating(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let values: Vec<f32> = (0..CHARTS * AXES).map(|_| rng.f32()).collect();
    race(case, &values, AXES, default_style());
}

/// One chart of many axes, every other one at zero, whose outline runs into itself all round the centre.
fn spikes(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let values: Vec<f32> = (0..2000).map(|axis| if axis % 2 == 0 { 0.0 } else { rng.f32() }).collect();
    race(case, &values, values.len(), MwRadarStyle { grid_rings: 0, ..default_style() });
}

fn race(case: &str, values: &[f32], axes: usize, style: MwRadarStyle) {
    let describe =
        |values: &[f32]| MwRadar { values: values.as_ptr(), axis_count: axes as u32, style, ..MwRadar::default() };
    let calls: Vec<_> = values.chunks(axes).map(describe).collect();
    let mut lyon = Lyon::new(axes, style);
    let mut pass = || values.chunks(axes).for_each(|values| lyon.chart(values));
    Ours::new(&calls, CANVAS, Indices::Written).race(case, calls.len(), &mut [("lyon", &mut pass)]);
}

struct Lyon {
    style: MwRadarStyle,
    tips: Vec<Vec2>,
    points: Vec<Point>,
    filler: FillTessellator,
    stroker: StrokeTessellator,
    mesh: VertexBuffers<Point, u16>,
}

impl Lyon {
    fn new(axes: usize, style: MwRadarStyle) -> Self {
        let angle = |axis: usize| std::f32::consts::TAU * axis as f32 / axes as f32;
        Self {
            style,
            tips: (0..axes).map(|axis| Vec2::from(angle(axis).sin_cos()) * style.radius).collect(),
            points: Vec::new(),
            filler: FillTessellator::new(),
            stroker: StrokeTessellator::new(),
            mesh: VertexBuffers::new(),
        }
    }

    /// The bands, rings, spokes, fill and outline.
    fn chart(&mut self, values: &[f32]) {
        let style = self.style;
        let rings = style.grid_rings as f32;
        let band_width = self.tips[0].midpoint(self.tips[1]).length() / rings;
        self.mesh.clear();
        for ring in 0..style.grid_rings {
            if ring == 0 {
                self.set_polygon(|_| 1.0 / rings);
                self.fill();
            } else {
                self.set_polygon(|_| (ring as f32 + 0.5) / rings);
                self.stroke(band_width, true);
            }
            self.set_polygon(|_| (ring + 1) as f32 / rings);
            self.stroke(style.grid_width, true);
        }
        for axis in 0..self.tips.len() {
            self.points.clear();
            self.points.extend([point(0.0, 0.0), point(self.tips[axis].x, self.tips[axis].y)]);
            self.stroke(style.spoke_width, false);
        }
        self.set_polygon(|axis| values[axis].max(style.least_radius));
        self.fill();
        self.stroke(style.outline_width, true);
    }

    fn set_polygon(&mut self, fraction: impl Fn(usize) -> f32) {
        self.points.clear();
        self.points.extend(self.tips.iter().enumerate().map(|(axis, tip)| point(tip.x, tip.y) * fraction(axis)));
    }

    fn fill(&mut self) {
        let polygon = Polygon { points: &self.points, closed: true };
        self.filler.tessellate_polygon(polygon, &FillOptions::DEFAULT, &mut simple_builder(&mut self.mesh)).unwrap();
    }

    fn stroke(&mut self, width: f32, closed: bool) {
        let polygon = Polygon { points: &self.points, closed };
        let options = StrokeOptions::DEFAULT.with_line_width(width);
        self.stroker.tessellate_polygon(polygon, &options, &mut simple_builder(&mut self.mesh)).unwrap();
    }
}
