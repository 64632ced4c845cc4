//! The command line's arguments.

use clap::{Args, Parser, Subcommand, ValueEnum};
use meshwright::mesh::MwColor;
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
    /// Draw a radar chart
    #[command(allow_negative_numbers = true)]
    Radar {
        #[command(flatten)]
        options: RadarOptions,
        #[command(flatten)]
        output: Output,
    },
    /// Fill the regions of region text or GeoJSON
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
    /// Draw the lines of line text, .tck, .trk or legacy VTK
    #[command(allow_negative_numbers = true)]
    Lines {
        file: PathBuf,
        #[command(flatten)]
        options: LineOptions,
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

#[derive(Args)]
pub struct RadarOptions {
    /// A value for each axis, as 1,0.5,0.8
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
    #[arg(long, value_name = "RRGGBBAA", value_parser = color)]
    pub fill_color: Option<MwColor>,
    /// The outline's colour
    #[arg(long, value_name = "RRGGBBAA", value_parser = color)]
    pub outline_color: Option<MwColor>,
    /// The backplate
    #[arg(long, value_enum, default_value_t = Grid::None)]
    pub grid: Grid,
    /// The diameter of a dot on each value
    #[arg(long, default_value_t = 0.0)]
    pub markers: f32,
}

#[derive(Args, Default)]
pub struct RegionOptions {
    /// The width of each region's border
    #[arg(long, default_value_t = 0.0)]
    pub border: f32,
    /// Extrude each region into a slab
    #[arg(long, default_value_t = 0.0)]
    pub height: f32,
    /// Fill by the non-zero rule, not even-odd
    #[arg(long)]
    pub non_zero: bool,
    /// Project GeoJSON's degrees to Web Mercator metres
    #[arg(long)]
    pub mercator: bool,
}

#[derive(Args)]
pub struct PathOptions {
    /// The full width
    #[arg(long, default_value_t = 1.0)]
    pub width: f32,
    /// The height of a box
    #[arg(long, default_value_t = 2.0)]
    pub height: f32,
    /// Join each line's last point to its first
    #[arg(long)]
    pub closed: bool,
    /// The shape to sweep
    #[arg(long, value_enum, default_value_t = Profile::Box)]
    pub profile: Profile,
    /// The corners
    #[arg(long, value_enum, default_value_t = Join::Miter)]
    pub join: Join,
    /// Tilt with the path, not upright
    #[arg(long)]
    pub follow: bool,
    /// Centre a box on the path, not standing on it
    #[arg(long)]
    pub centered: bool,
    /// Curve through the points, to this tolerance
    #[arg(long, default_value_t = 0.0)]
    pub smooth: f32,
}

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
}

/// An option's words, and the library's value for each.
macro_rules! choices {
    ($($name:ident => $library:path { $($word:ident => $value:ident),* })*) => {$(
        #[derive(Clone, Copy, ValueEnum)]
        pub enum $name { $($word),* }

        impl From<$name> for $library {
            fn from(word: $name) -> Self {
                match word { $($name::$word => Self::$value),* }
            }
        }
    )*};
}

choices! {
    Align => meshwright::planar::outline::MwAlign { Inside => Inside, Center => Center, Outside => Outside }
    Join => meshwright::planar::outline::MwJoin { Miter => Miter, Bevel => Bevel, Round => Round }
    Grid => meshwright::radar::MwRadarGrid { None => None, Polygon => Polygon, Circle => Circle }
    Profile => meshwright::path::MwProfile { Box => Box, Ribbon => Ribbon, Circle => Circle }
    LineShape => meshwright::lines::MwLineShape { Lines => Hairlines, Tubes => Tubes }
    Coloring => meshwright::lines::MwLineColoring { File => Points, Line => Line, Direction => Direction, Scalar => Scalar, Hue => Hue }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn output_path(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| has_extension(path, "glb") || has_extension(path, "png"))
        .ok_or("it must end in .glb or .png")
}

fn color(text: &str) -> Result<MwColor, &'static str> {
    let digits = text.trim_start_matches('#');
    match (u32::from_str_radix(digits, 16), digits.len()) {
        (Ok(rgba), 8) => Ok(MwColor::hex(rgba)),
        (Ok(rgb), 6) => Ok(MwColor::hex(rgb << 8 | 0xff)),
        _ => Err("a colour is 8 hexadecimal digits, or 6 for an opaque one"),
    }
}
