//! `meshwright radar`.

use crate::Result;
use crate::choices::{Join, choices};
use crate::model::Model;
use crate::preview::View;
use crate::settings::Settings;
use clap::Args;
use meshwright::color::MwColor;
use meshwright::generators::radar::{self, MwRadarGrid, MwRadarStyle, Radar};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::MwAlign;

#[derive(Args)]
pub struct RadarOptions {
    /// A value for each axis, as 1,0.5,0.8. NaN is a missing value
    #[arg(long, required = true, value_delimiter = ',', allow_hyphen_values = true, value_parser = |value: &str| value.trim().parse::<f32>())]
    pub values: Vec<f32>,
    /// The value at the centre
    #[arg(long, default_value_t = 0.0)]
    pub min: f32,
    /// The value at the rim
    #[arg(long, default_value_t = 1.0)]
    pub max: f32,
    /// The distance from the centre to the rim
    #[arg(long, default_value_t = 100.0)]
    pub radius: f32,
    /// Degrees clockwise from straight up to the first axis
    #[arg(long, default_value_t = 0.0)]
    pub start_angle: f32,
    /// The outline's width
    #[arg(long, default_value_t = 0.0)]
    pub outline: f32,
    /// Where the outline lies
    #[arg(long, value_enum, default_value_t = Align::Inside)]
    pub align: Align,
    /// The outline's corners
    #[arg(long, value_enum, default_value_t = Join::Miter)]
    pub join: Join,
    /// The width of the soft edges
    #[arg(long, default_value_t = 0.0)]
    pub feather: f32,
    /// The fill's colour
    #[arg(long, value_name = "RRGGBBAA")]
    pub fill_color: Option<MwColor>,
    /// The outline's colour
    #[arg(long, value_name = "RRGGBBAA")]
    pub outline_color: Option<MwColor>,
    /// The backplate
    #[arg(long, value_enum, default_value_t = Grid::None)]
    pub grid: Grid,
    /// The diameter of a dot on each value
    #[arg(long, default_value_t = 0.0)]
    pub markers: f32,
    #[command(flatten)]
    pub settings: Settings,
}

choices! {
    Align => MwAlign { Inside => Inside, Center => Center, Outside => Outside }
    Grid => MwRadarGrid { None => None, Polygon => Polygon, Circle => Circle }
}

pub fn build(options: &RadarOptions) -> Result<Model> {
    let defaults = MwRadarStyle::default();
    let style = MwRadarStyle {
        min_value: options.min,
        max_value: options.max,
        radius: options.radius,
        start_angle: options.start_angle,
        outline_width: options.outline,
        outline_align: options.align.into(),
        join: options.join.into(),
        feather: options.feather,
        fill_color: options.fill_color.unwrap_or(defaults.fill_color),
        outline_color: options.outline_color.unwrap_or(defaults.outline_color),
        grid: options.grid.into(),
        marker_size: options.markers,
        ..defaults
    };
    let style = options.settings.apply(style)?;
    let scratch = &mut radar::Scratch::default();
    let chart = Radar::new(&options.values, &style);
    Ok(Model::new(OwnedMesh::build(|writer| radar::build(scratch, &chart, writer))?, 1, View::Front))
}
