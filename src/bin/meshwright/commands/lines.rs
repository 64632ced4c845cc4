//! `meshwright lines`.

use crate::Result;
use crate::choices::choices;
use crate::degrees::size_of_place;
use crate::input::LineFlags;
use crate::model::Model;
use crate::settings::Settings;
use clap::Args;
use meshwright::formats::LineSet;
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
    /// Colour by this channel of scalars, which `info` lists
    #[arg(long, value_name = "NAME")]
    pub scalar: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub input: LineFlags,
}

choices! {
    LineShape => MwLineShape { Lines => Hairlines, Tubes => Tubes }
    Coloring => MwLineColoring { File => Points, Line => Line, Direction => Direction, Scalar => Scalar, Hue => Hue }
}

pub fn build(set: &LineSet, options: &LineOptions) -> Result<Model> {
    let style = MwLineStyle {
        shape: options.style.into(),
        width: options.width,
        coloring: coloring(set, options),
        simplify: options.simplify,
        every_nth: options.every,
        ..MwLineStyle::default()
    };
    let lines = Lines {
        points: &set.points,
        offsets: &set.offsets,
        colors: &set.colors,
        scalars: scalars(set, options)?,
        style: options.settings.apply(style)?,
        ..Lines::default()
    };
    let scratch = &mut streamlines::Scratch::default();
    let mesh = OwnedMesh::build(|writer| streamlines::build(scratch, &lines, writer))?;
    Ok(Model::of_lines(mesh, set))
}

fn coloring(set: &LineSet, options: &LineOptions) -> MwLineColoring {
    let coloring = match options.color {
        Some(coloring) => coloring.into(),
        None if options.scalar.is_some() => MwLineColoring::Scalar,
        // With degrees across and metres up, every direction is up.
        None if set.colors.is_empty() && size_of_place(set).is_some() => MwLineColoring::Line,
        None if set.colors.is_empty() => MwLineColoring::Direction,
        None => MwLineColoring::Points,
    };
    let by_files_axes = coloring == MwLineColoring::Direction && set.placement.was_z_up();
    if by_files_axes { MwLineColoring::DirectionZUp } else { coloring }
}

/// The channel that was named, or else the first.
fn scalars<'a>(set: &'a LineSet, options: &LineOptions) -> Result<&'a [f32]> {
    let Some(name) = &options.scalar else { return Ok(set.scalars.first().map_or(&[], |(_, values)| values)) };
    let values = set.channel(name);
    if values.is_empty() {
        let names: Vec<&String> = set.scalars.iter().map(|(name, _)| name).collect();
        return Err(format!("there is no channel {name:?}. The channels are {names:?}").into());
    }
    Ok(values)
}
