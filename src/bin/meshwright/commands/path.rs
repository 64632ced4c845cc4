//! `meshwright path`.

use crate::Result;
use crate::choices::{Join, choices};
use crate::ground::{GroundFlags, HeightMap};
use crate::input::{File, LineFlags};
use crate::model::Model;
use crate::opening;
use crate::preview::View;
use crate::settings::Settings;
use clap::Args;
use meshwright::extrude::MwFrameMode;
use meshwright::extrude::openings::MwOpening;
use meshwright::generators::path::{self, MwPathStyle, MwProfile, Paths};
use meshwright::mesh::OwnedMesh;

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
    /// A hole in each line's wall: the distance to its middle, its width, and the heights of its bottom and top. Any
    /// other field may follow, as in 5,2,0,3,shape=arch or 0,1,-0.5,0,anchor=top,repeat=fitted
    #[arg(long = "opening", value_name = "AT,WIDTH,BOTTOM,TOP", value_parser = opening::parse, allow_hyphen_values = true)]
    pub openings: Vec<MwOpening>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub ground: GroundFlags,
    #[command(flatten)]
    pub input: LineFlags,
}

choices! {
    Profile => MwProfile { Box => Box, Ribbon => Ribbon, Circle => Circle }
}

pub fn build(file: &File, options: &PathOptions) -> Result<Model> {
    let set = options.input.read(file)?;
    let style = MwPathStyle {
        width: options.width,
        height: options.height,
        closed: options.closed.into(),
        profile: options.profile.into(),
        join: options.join.into(),
        frame_mode: if options.follow { MwFrameMode::Follow } else { MwFrameMode::Upright },
        centered: options.centered.into(),
        smoothing: options.smooth,
        lift: options.ground.lift,
        ..MwPathStyle::default()
    };
    let style = options.settings.apply(style)?;
    let height_map = options.ground.read()?;
    let ground = height_map.as_ref().map(HeightMap::ground);
    let scratch = &mut path::Scratch::default();
    // A file's own widths and heights replace the style's, but for those that are missing.
    let factor = |channel: &[f32], at: usize, whole: f32| {
        channel.get(at).map(|size| size / whole).filter(|factor| factor.is_finite()).unwrap_or(1.0)
    };
    let widths = set.channel("width");
    let heights = set.channel("height");
    let size = |at: usize| [factor(widths, at, style.width), factor(heights, at, style.height)];
    let sizes: Vec<_> = (0..widths.len().max(heights.len())).map(size).collect();
    let rolls: Vec<_> = set.channel("roll").iter().map(|&roll| if roll.is_nan() { 0.0 } else { roll }).collect();
    let paths = Paths {
        points: &set.points,
        offsets: &set.offsets,
        sizes: &sizes,
        rolls: &rolls,
        colors: &set.colors,
        openings: &options.openings,
        ground,
        style,
        ..Paths::default()
    };
    let mesh = OwnedMesh::build(|writer| path::build(scratch, &paths, &mut [], writer).map(drop))?;
    Ok(Model { origin: set.placement.offset(), ..Model::new(mesh, set.offsets.len() - 1, View::Oblique) })
}
