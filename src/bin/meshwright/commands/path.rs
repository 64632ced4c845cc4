//! `meshwright path`.

use crate::Result;
use crate::channels::{Channels, WidthFlags};
use crate::choices::{Join, choices};
use crate::ground::{GroundFlags, HeightMap};
use crate::input::LineFlags;
use crate::model::Model;
use crate::opening;
use crate::settings::Settings;
use clap::Args;
use meshwright::extrude::MwFrameMode;
use meshwright::extrude::openings::MwOpening;
use meshwright::formats::LineSet;
use meshwright::generators::network::{
    self, MwNetworkKind, MwNetworkPathOptions, MwNetworkStyle, Network, NetworkPaths,
};
use meshwright::generators::path::{self, MwPathStyle, MwProfile, Paths};
use meshwright::ground::Ground;
use meshwright::limits::MW_MAX_NETWORK_LAYER;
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
    pub widths: WidthFlags,
    #[command(flatten)]
    pub joining: NetworkFlags,
    #[command(flatten)]
    pub ground: GroundFlags,
    #[command(flatten)]
    pub input: LineFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Joining the lines")]
pub struct NetworkFlags {
    /// Join the lines where they meet: boxes as one solid, and ribbons as roads with paved junctions
    #[arg(long, conflicts_with_all = ["follow"])]
    network: bool,
    /// Lines that come this near meet [default: a quarter of the width, up to 0.25]
    #[arg(long, requires = "network", value_name = "DISTANCE")]
    snap: Option<f32>,
    /// The radius of the kerb between two roads [default: half the width]
    #[arg(long, requires = "network", value_name = "RADIUS")]
    kerb_radius: Option<f32>,
    /// Roads meet only at shared points, as in OpenStreetMap. Where two only cross, the shorter is a bridge
    #[arg(long, requires = "network")]
    bridge_crossings: bool,
}

choices! {
    Profile => MwProfile { Box => Box, Ribbon => Ribbon, Circle => Circle }
}

pub fn build(set: &LineSet, options: &PathOptions) -> Result<Model> {
    let height_map = options.ground.read(&set.points)?;
    let ground = height_map.as_ref().map(HeightMap::ground);
    if options.joining.network {
        join(set, ground, options)
    } else {
        Ok(Model::of_lines(sweep(set, ground, options)?, set))
    }
}

fn join(set: &LineSet, ground: Option<Ground>, options: &PathOptions) -> Result<Model> {
    let kind = match options.profile {
        Profile::Box => MwNetworkKind::Walls,
        Profile::Ribbon => MwNetworkKind::Roads,
        Profile::Circle => return Err("a network is of boxes or of ribbons, and not of circles".into()),
    };
    let style = options.settings.apply(MwNetworkStyle {
        kind,
        width: options.width,
        height: options.height,
        snap: options.joining.snap.unwrap_or(MwNetworkStyle::default().snap.min(options.width / 4.0)),
        kerb_radius: options.joining.kerb_radius.unwrap_or(options.width / 2.0),
        bridges_crossings: options.joining.bridge_crossings.into(),
        smoothing: options.smooth,
        lift: options.ground.lift,
        ..MwNetworkStyle::default()
    })?;
    let channels = Channels::of(set, [style.width, style.height], &options.widths)?;
    let drop = if options.centered && kind == MwNetworkKind::Walls { style.height / 2.0 } else { 0.0 };
    let own = MwNetworkPathOptions { join: options.join.into(), offset: [0.0, -drop], ..Default::default() };
    let mut own_options = vec![own; set.offsets.len() - 1];
    for (properties, lines) in set.properties.iter().zip(set.feature_offsets.windows(2)) {
        own_options[lines[0] as usize..lines[1] as usize]
            .fill(MwNetworkPathOptions { layer: layer_of(properties), ..own });
    }
    let paths = NetworkPaths {
        options: &own_options,
        points: &set.points,
        offsets: &set.offsets,
        sizes: &channels.sizes,
        rolls: &channels.rolls,
        colors: &set.colors,
        loops: &vec![options.closed.into(); set.offsets.len() - 1],
        openings: &options.openings,
        ground,
        style,
        ..NetworkPaths::default()
    };
    let scratch = &mut network::Scratch::default();
    let mut joined = Network::default();
    joined.set(scratch, &paths)?;
    let chunks = 0..joined.chunks().len();
    let mut ranges = Default::default();
    let mesh = OwnedMesh::build(|writer| {
        network::build(scratch, &joined, chunks.clone(), ground, writer).map(|found| ranges = found)
    })?;
    let names = match style.kind {
        MwNetworkKind::Walls => ["tops", "sides", "ends"],
        MwNetworkKind::Roads => ["roads", "paving", "skirts"],
    };
    let materials = names.into_iter().zip(ranges).filter(|(_, range)| range.index_count > 0).collect();
    Ok(Model { materials, ..Model::of_lines(mesh, set) })
}

/// A feature's layer, by OpenStreetMap's tags. A bridge or a tunnel that names none is one above or below the ground.
fn layer_of(properties: &[(String, String)]) -> i32 {
    let value = |key: &str| properties.iter().find(|(found, _)| found == key).map(|(_, value)| value.as_str());
    let is = |key: &str| value(key).is_some_and(|value| !["", "no", "false", "F", "0"].contains(&value));
    let most = MW_MAX_NETWORK_LAYER as i32;
    let layer = value("layer").and_then(|layer| layer.parse::<f32>().ok()).map_or(0, |layer| layer as i32);
    if layer != 0 { layer.clamp(-most, most) } else { i32::from(is("bridge")) - i32::from(is("tunnel")) }
}

fn sweep(set: &LineSet, ground: Option<Ground>, options: &PathOptions) -> Result<OwnedMesh> {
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
    let scratch = &mut path::Scratch::default();
    let channels = Channels::of(set, [style.width, style.height], &options.widths)?;
    let paths = Paths {
        points: &set.points,
        offsets: &set.offsets,
        sizes: &channels.sizes,
        rolls: &channels.rolls,
        colors: &set.colors,
        openings: &options.openings,
        ground,
        style,
        ..Paths::default()
    };
    Ok(OwnedMesh::build(|writer| path::build(scratch, &paths, &mut [], writer).map(drop))?)
}
