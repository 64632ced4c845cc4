//! `meshwright lines`.

use crate::Result;
use crate::choices::choices;
use crate::model::Model;
use crate::preview::View;
use crate::settings::Settings;
use clap::Args;
use meshwright::formats::{self, MwAxes, MwLineOptions};
use meshwright::generators::streamlines::{self, Lines, MwLineColoring, MwLineShape, MwLineStyle};
use meshwright::mesh::OwnedMesh;

#[derive(Args)]
pub struct LineOptions {
    /// What each line becomes
    #[arg(long, value_enum, default_value_t = LineShape::Lines)]
    pub style: LineShape,
    /// The diameter of a tube
    #[arg(long, default_value_t = 1.0)]
    pub width: f32,
    /// Where colours come from [default: the file, or else direction]
    #[arg(long, value_enum)]
    pub color: Option<Coloring>,
    /// Drop points while the line stays within this distance
    #[arg(long, default_value_t = 0.0)]
    pub simplify: f32,
    /// Keep every n-th line
    #[arg(long, default_value_t = 1)]
    pub every: u32,
    /// Convert from right-handed axes with z up, such as RAS, so that the result is upright and not mirrored
    #[arg(long)]
    pub z_up: bool,
    #[command(flatten)]
    pub settings: Settings,
}

choices! {
    LineShape => MwLineShape { Lines => Hairlines, Tubes => Tubes }
    Coloring => MwLineColoring { File => Points, Line => Line, Direction => Direction, Scalar => Scalar, Hue => Hue }
}

pub fn build(bytes: &[u8], options: &LineOptions) -> Result<Model> {
    let mut set = formats::read_lines(bytes)?;
    set.place(&MwLineOptions {
        axes: if options.z_up { MwAxes::RightHandedZUp } else { MwAxes::Unity },
        center: 0,
        scale: 1.0,
    })?;
    let coloring = match options
        .color
        .map_or(if set.colors.is_empty() { MwLineColoring::Direction } else { MwLineColoring::Points }, Into::into)
    {
        MwLineColoring::Direction if options.z_up => MwLineColoring::DirectionZUp,
        other => other,
    };
    let lines = Lines {
        points: &set.points,
        offsets: &set.offsets,
        colors: &set.colors,
        scalars: set.scalars.first().map_or(&[], |(_, values)| values),
        style: options.settings.apply(MwLineStyle {
            shape: options.style.into(),
            width: options.width,
            coloring,
            simplify: options.simplify,
            every_nth: options.every,
            ..MwLineStyle::default()
        })?,
        ..Lines::default()
    };
    let scratch = &mut streamlines::Scratch::default();
    Ok(Model::new(
        OwnedMesh::build(|writer| streamlines::build(scratch, &lines, writer))?,
        set.offsets.len() - 1,
        View::Oblique,
    ))
}
