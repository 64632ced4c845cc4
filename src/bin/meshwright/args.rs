//! The command line's arguments.

use crate::commands::info::InfoOptions;
use crate::commands::lines::LineOptions;
use crate::commands::path::PathOptions;
use crate::commands::radar::RadarOptions;
use crate::commands::regions::RegionOptions;
use crate::commands::stroke::StrokeOptions;
use clap::{Args, Parser, Subcommand};
use std::path::{Path, PathBuf};

/// Previews and bakes radar charts, regions, paths and streamlines.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write four samples, each as .png and .glb
    Demo {
        #[arg(value_name = "DIR", default_value = "demo")]
        folder: PathBuf,
    },
    /// Describe a file in JSON: its format and counts, and a map's regions with their neighbours
    Info {
        file: PathBuf,
        #[command(flatten)]
        options: InfoOptions,
    },
    /// Draw a radar chart
    #[command(allow_negative_numbers = true)]
    Radar {
        #[command(flatten)]
        options: RadarOptions,
        #[command(flatten)]
        output: Output,
    },
    /// Draw the x and y of each line of a file, with one width
    #[command(allow_negative_numbers = true)]
    Stroke {
        file: PathBuf,
        #[command(flatten)]
        options: StrokeOptions,
        #[command(flatten)]
        output: Output,
    },
    /// Fill the regions of a map
    #[command(allow_negative_numbers = true)]
    Regions {
        file: PathBuf,
        #[command(flatten)]
        options: RegionOptions,
        #[command(flatten)]
        output: Output,
    },
    /// Sweep a wall, road or pipe along each line of a file
    #[command(allow_negative_numbers = true)]
    Path {
        file: PathBuf,
        #[command(flatten)]
        options: PathOptions,
        #[command(flatten)]
        output: Output,
    },
    /// Draw the lines of a table, a map, tracks or VTK
    #[command(allow_negative_numbers = true)]
    Lines {
        file: PathBuf,
        #[command(flatten)]
        options: LineOptions,
        #[command(flatten)]
        output: Output,
    },
    /// Trace streamlines through the vector field of a VTK grid
    #[command(allow_negative_numbers = true)]
    Trace {
        field: PathBuf,
        #[command(flatten)]
        options: crate::commands::trace::TraceOptions,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Args)]
pub struct Output {
    /// The file to write: .glb or .png
    #[arg(short = 'o', long = "output", value_name = "OUT", value_parser = output_path)]
    pub path: PathBuf,
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn output_path(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| has_extension(path, "glb") || has_extension(path, "png"))
        .ok_or("it must end in .glb or .png")
}
