//! `meshwright trace`.

use super::lines::{Coloring, LineShape};
use crate::Result;
use crate::choices::choices;
use crate::input::File;
use crate::model::Model;
use crate::preview::View;
use crate::settings::Settings;
use clap::Args;
use meshwright::field::{MwSeeding, MwTraceDirection, MwTraceStyle, Trace, TracedLines, Tracer};
use meshwright::formats::{FieldSet, MwAxes, MwLineOptions, MwName};
use meshwright::generators::streamlines::{self, Lines, MwLineColoring, MwLineStyle};
use meshwright::mesh::OwnedMesh;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct TraceOptions {
    /// Start a line at each point of this file, in the field file's own axes [default: evenly spaced lines]
    #[arg(long, value_name = "FILE")]
    seeds: Option<PathBuf>,
    /// The length of each step [default: steps adapt, up to about a cell]
    #[arg(long, value_name = "H", value_parser = above_zero)]
    step: Option<f32>,
    /// How far a line runs from its seed, each way [default: three times the field's diagonal]
    #[arg(long, value_name = "L", value_parser = above_zero)]
    length: Option<f32>,
    /// Which way to go from each seed
    #[arg(long, value_enum, default_value_t = Direction::Both)]
    direction: Direction,
    /// The distance between evenly spaced lines [default: suited to the field]
    #[arg(long, conflicts_with = "seeds", value_parser = above_zero)]
    spacing: Option<f32>,
    /// The array of vectors to follow [default: the velocity]
    #[arg(long, value_name = "NAME")]
    vectors: Option<MwName>,
    /// What each line becomes
    #[arg(long, value_enum, default_value_t = LineShape::Lines)]
    style: LineShape,
    /// The diameter of a tube [default: suited to the lines]
    #[arg(long)]
    width: Option<f32>,
    /// Where colours come from
    #[arg(long, value_enum, default_value_t = Coloring::Scalar)]
    color: Coloring,
    /// Colour by speed, time or one of the field's scalars, which `info` lists
    #[arg(long, value_name = "NAME", default_value = "speed")]
    scalar: String,
    #[command(flatten)]
    settings: Settings,
}

choices! {
    Direction => MwTraceDirection { Forward => Forward, Backward => Backward, Both => Both }
}

/// Both styles, so that `--set` reaches the fields of either.
#[derive(Serialize, Deserialize)]
struct Styles {
    #[serde(flatten)]
    trace: MwTraceStyle,
    #[serde(flatten)]
    look: MwLineStyle,
}

fn above_zero(text: &str) -> std::result::Result<f32, &'static str> {
    text.parse().ok().filter(|&number: &f32| number > 0.0).ok_or("it must be a number above zero")
}

pub fn build(file: &File, options: &TraceOptions) -> Result<Model> {
    let object = options.vectors.unwrap_or_default();
    let reading = MwLineOptions { axes: MwAxes::ByFormat, object, ..MwLineOptions::default() };
    let set =
        file.source().field(&reading)?.ok_or("the file has no vector field. Fields are read from VTK and .vti")?;
    let seeds = options.seeds.as_deref().map(|path| read_seeds(path, &set)).transpose()?.unwrap_or_default();
    let styles = options.settings.apply(styles(&set, options))?;

    let mut tracer = Tracer::default();
    let traced = tracer.trace(&Trace { field: set.field(), seeds: &seeds, style: styles.trace, ..Trace::default() })?;
    let count = traced.offsets.windows(2).filter(|ends| ends[1] > ends[0] + 1).count();
    if count == 0 {
        let [min, max] = set.field().bounds().map(|corner| corner.to_array());
        let converter = set.placement.converter()?;
        let [from, to] = [min, max].map(|corner| converter.to_file(corner).as_vec3());
        return Err(format!("no seed is in moving flow. The field runs from {from} to {to}").into());
    }

    let (scalars, fitted_range) = channel(traced, &set, &options.scalar)?;
    let mut lines = Lines {
        points: &traced.points,
        offsets: &traced.offsets,
        scalars,
        times: &traced.times,
        style: styles.look,
        ..Lines::default()
    };
    if lines.style.scalar_range == [0.0; 2] {
        lines.style.scalar_range = fitted_range;
    }
    if options.width.is_none() && lines.style.width == 0.0 {
        lines.style.width = streamlines::measure(&lines)?.suited_width;
    }
    let scratch = &mut streamlines::Scratch::default();
    let mesh = OwnedMesh::build(|writer| streamlines::build(scratch, &lines, writer))?;
    let view = if set.field().size[1] == 1 { View::Top } else { View::Oblique };
    Ok(Model { origin: set.placement.offset(), ..Model::new(mesh, count, view) })
}

fn styles(set: &FieldSet, options: &TraceOptions) -> Styles {
    let usual = MwTraceStyle::default();
    let trace = MwTraceStyle {
        seeding: if options.seeds.is_some() { MwSeeding::Points } else { MwSeeding::Even },
        spacing: options.spacing.unwrap_or(usual.spacing),
        direction: options.direction.into(),
        step: options.step.unwrap_or(usual.step),
        tolerance: if options.step.is_some() { 0.0 } else { usual.tolerance },
        length: options.length.unwrap_or(usual.length),
        max_steps: if options.step.is_some() { meshwright::limits::MW_MAX_TRACE_STEPS } else { usual.max_steps },
        ..usual
    };
    let coloring = match options.color.into() {
        MwLineColoring::Direction if set.placement.was_z_up() => MwLineColoring::DirectionZUp,
        coloring => coloring,
    };
    let width = options.width.unwrap_or(0.0);
    Styles { trace, look: MwLineStyle { shape: options.style.into(), width, coloring, ..MwLineStyle::default() } }
}

/// Every point of a file, placed as the field was.
fn read_seeds(path: &Path, set: &FieldSet) -> Result<Vec<[f32; 3]>> {
    let placement = set.placement;
    let options =
        MwLineOptions { axes: placement.axes, origin: placement.origin, has_origin: 1, ..MwLineOptions::default() };
    let lines = File::open(path)?.source().lines(&options).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(lines.points)
}

/// A channel's values, and the range to colour them over. One of the field's own wins over the tracer's of that name,
/// and has a range of zeros, which fits the colours to its extremes.
fn channel<'a>(traced: &'a TracedLines, set: &FieldSet, name: &str) -> Result<(&'a [f32], [f32; 2])> {
    let own = traced.scalars.chunks_exact(traced.points.len()).map(|values| (values, [0.0; 2]));
    let mut channels = own.chain([(&traced.speeds[..], traced.speed_range), (&traced.times[..], traced.time_range)]);
    let names: Vec<&str> = set.scalar_names.iter().map(String::as_str).chain(["speed", "time"]).collect();
    let found = names.iter().position(|known| known.eq_ignore_ascii_case(name)).and_then(|at| channels.nth(at));
    Ok(found.ok_or(format!("there is no channel {name:?}. The channels are {names:?}"))?)
}
