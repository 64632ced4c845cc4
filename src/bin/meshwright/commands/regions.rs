//! `meshwright regions`.

use crate::Result;
use crate::ground::{GroundFlags, HeightMap};
use crate::input::{File, MapFlags};
use crate::model::Model;
use crate::preview::View;
use crate::settings::Settings;
use clap::Args;
use meshwright::formats::RegionSet;
use meshwright::generators::region::map::MwMap;
use meshwright::generators::region::{self, MwFillRule, MwRegionStyle, Regions};
use meshwright::mesh::OwnedMesh;
use std::collections::{BTreeSet, HashMap};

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
    /// Merge the regions that have the same value of a property
    #[arg(long, value_name = "PROPERTY")]
    pub group_by: Option<String>,
    /// Make edges that come within this distance of each other meet
    #[arg(long, default_value_t = 0.0, value_name = "DISTANCE")]
    pub snap: f32,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub ground: GroundFlags,
    #[command(flatten)]
    pub input: MapFlags,
}

pub fn build(file: &File, options: &RegionOptions) -> Result<Model> {
    let set = options.input.read(file)?;
    let height_map = options.ground.read(&set.points)?;
    let fill_rule = if options.non_zero { MwFillRule::NonZero } else { MwFillRule::EvenOdd };
    let mut regions = Regions {
        points: &set.points,
        ring_offsets: &set.ring_offsets,
        region_offsets: &set.region_offsets,
        ground: height_map.as_ref().map(HeightMap::ground),
        style: options.settings.apply(MwRegionStyle {
            border_width: options.border,
            height: options.height,
            lift: options.ground.lift,
            fill_rule,
            ..MwRegionStyle::default()
        })?,
        ..Regions::default()
    };

    let mut map = MwMap::new(&regions, options.snap)?;
    let region_count = map.topology().region_count();
    let owners = match &options.group_by {
        Some(key) => group(&set, region_count, key)?,
        None => (0..region_count as i32).collect(),
    };
    let count = owners.iter().max().map_or(0, |&last| last as usize + 1);
    let colors = map.owner_colors(&owners, count)?;
    regions.colors = if set.colors.is_empty() || options.group_by.is_some() { &colors } else { &set.colors };
    if options.group_by.is_some() || options.snap > 0.0 {
        let merged = map.merge(&owners, count)?;
        regions.points = &merged.rings.items;
        regions.ring_offsets = merged.rings.offsets();
        regions.region_offsets = &merged.region_offsets;
        regions.style.fill_rule = MwFillRule::NonZero;
    }

    let scratch = &mut region::Scratch::default();
    let mesh =
        OwnedMesh::with_capacity(region::size(&regions)?, |writer| region::build(scratch, &regions, &mut [], writer))?;
    let model =
        Model::new(mesh, count, if options.height > 0.0 || height_map.is_some() { View::Oblique } else { View::Top });
    Ok(Model { origin: set.placement.offset(), skipped: set.skipped, ..model })
}

/// Numbers the values of a property as they first appear. A region that lacks it is a group of its own.
fn group(set: &RegionSet, region_count: usize, key: &str) -> Result<Vec<i32>> {
    let value_of = |region: usize| set.property(region, key).filter(|&value| value != "null");
    if region_count > 0 && (0..region_count).all(|region| value_of(region).is_none()) {
        let keys: BTreeSet<_> = set.properties.iter().flatten().map(|(key, _)| key).collect();
        return Err(format!("--group-by: no region has the property \"{key}\". The file has {keys:?}").into());
    }
    let mut numbers = HashMap::new();
    let number_of = |region: usize| {
        let next = numbers.len() as i32;
        *numbers.entry(value_of(region).ok_or(region)).or_insert(next)
    };
    Ok((0..region_count).map(number_of).collect())
}
