//! `meshwright stroke`.

use crate::Result;
use crate::input::LineFlags;
use crate::model::Model;
use crate::preview::View;
use crate::settings::Settings;
use clap::Args;
use meshwright::formats::LineSet;
use meshwright::generators::stroke::{self, MwStrokeStyle, Scratch, Strokes};
use meshwright::mesh::OwnedMesh;

#[derive(Args)]
pub struct StrokeOptions {
    /// The full width
    #[arg(long, default_value_t = 1.0)]
    pub width: f32,
    /// The length of each dash, and of the space after it
    #[arg(long, value_name = "ON,OFF", value_parser = dash_lengths, allow_hyphen_values = true)]
    pub dash: Option<[f32; 2]>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub input: LineFlags,
}

fn dash_lengths(text: &str) -> std::result::Result<[f32; 2], &'static str> {
    let length = |text: &str| text.trim().parse().ok().filter(|length: &f32| length.is_finite() && *length >= 0.0);
    let lengths = text.split_once(',').and_then(|(on, off)| Some([length(on)?, length(off)?]));
    lengths.ok_or("it must be two lengths with a comma between them")
}

pub fn build(set: &LineSet, options: &StrokeOptions) -> Result<Model> {
    let [on, off] = options.dash.unwrap_or_default();
    // A baked line may be given any material, and its file says nothing of that, so its crossings are merged.
    let style = MwStrokeStyle {
        width: options.width,
        dashes: [on, off, 0.0, 0.0],
        merge_crossings: 1,
        ..MwStrokeStyle::default()
    };
    // The y of a map or a drawing is Unity's z, and so is that of any other file whose z is up.
    let up = if set.placement.was_z_up() { 2 } else { 1 };
    let points: Vec<[f32; 2]> = set.points.iter().map(|point| [point[0], point[up]]).collect();
    let strokes =
        Strokes { points: &points, offsets: &set.offsets, colors: &set.colors, style: options.settings.apply(style)? };
    let scratch = &mut Scratch::default();
    let mesh = OwnedMesh::build(|writer| stroke::build(scratch, &strokes, writer))?;
    let offset = set.placement.offset();
    Ok(Model { origin: [offset[0], offset[up], 0.0], ..Model::new(mesh, set.offsets.len() - 1, View::Front) })
}
