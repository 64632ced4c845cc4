//! A stat screen: a radar chart of two characters, over a graph of damage.

use crate::model::Model;
use crate::preview::View;
use meshwright::color::MwColor;
use meshwright::error::Result;
use meshwright::generators::radar::{self, MwRadarGrid, MwRadarStyle, MwSeriesColors, Radar};
use meshwright::generators::stroke::graph::{Graph, MwGraphStyle, Series};
use meshwright::generators::stroke::{self, MwAreaStyle, MwAxisRange, MwGraphAxis, MwStrokeStyle};
use meshwright::mesh::{OwnedMesh, Writer};

pub fn model() -> Result<Model> {
    let mut mesh = OwnedMesh::build(draw_chart)?;
    mesh.append(draw_damage)?;
    Ok(Model::new(mesh, 3, View::Front))
}

fn draw_chart(writer: &mut Writer) -> Result {
    let style = MwRadarStyle {
        outline_width: 2.5,
        feather: 0.25,
        marker_size: 4.5,
        grid: MwRadarGrid::Polygon,
        grid_rings: 5,
        grid_width: 0.6,
        spoke_width: 0.6,
        ..MwRadarStyle::default()
    };
    let series_colors = &[0x3d9b_ff00, 0xff8f_4d00]
        .map(|rgb| MwSeriesColors { fill: MwColor::hex(rgb | 0x58), outline: MwColor::hex(rgb | 0xff) });
    let values = [0.95, 0.7, 0.85, 0.4, 0.55, 0.8, 0.62, 0.5, 0.92, 0.0, 0.75, 0.9, 0.3, 0.86];
    let chart = Radar { axes: 7, series_colors, ..Radar::new(&values, &style) };
    radar::build(&mut radar::Scratch::default(), &chart, writer)
}

fn draw_damage(writer: &mut Writer) -> Result {
    let damage = |blow: f32| 30.0 + 12.0 * (0.11 * blow).sin() + 7.0 * (0.9 * blow).sin() * (0.37 * blow).cos();
    let points: Vec<[f32; 2]> = (0..120).map(|blow| [blow as f32, damage(blow as f32)]).collect();
    let series = Series {
        points: &points,
        style: MwStrokeStyle { width: 1.0, color: MwColor::hex(0xff6e_5aff), ..MwStrokeStyle::default() },
        area: MwAreaStyle {
            color: MwColor::hex(0xff6e_5a90),
            baseline_color: MwColor::hex(0xff6e_5a00),
            baseline: 0.0,
        },
    };
    let style = MwGraphStyle {
        x: MwGraphAxis { range: MwAxisRange::Fit, ..MwGraphAxis::default() },
        y: MwGraphAxis { range: MwAxisRange::Fixed, min: 0.0, max: 60.0, grid_cells: 3 },
        grid_width: 0.6,
        ..MwGraphStyle::default()
    };
    let graph = Graph { series: [series].into_iter(), rect: [-100.0, -150.0, 100.0, -105.0], style };
    graph.build(&mut stroke::Scratch::default(), writer)
}
