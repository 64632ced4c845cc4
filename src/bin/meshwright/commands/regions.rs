//! `meshwright regions`.

use crate::Result;
use crate::input::{File, MapFlags};
use crate::model::Model;
use crate::preview::View;
use crate::settings::Settings;
use clap::Args;
use meshwright::generators::region::{self, MwFillRule, MwRegionStyle, Regions};
use meshwright::mesh::OwnedMesh;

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
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub input: MapFlags,
}

pub fn build(file: &File, options: &RegionOptions) -> Result<Model> {
    let set = options.input.read(file)?;
    let fill_rule = if options.non_zero { MwFillRule::NonZero } else { MwFillRule::EvenOdd };
    let regions = Regions {
        points: &set.points,
        ring_offsets: &set.ring_offsets,
        region_offsets: &set.region_offsets,
        style: options.settings.apply(MwRegionStyle {
            border_width: options.border,
            height: options.height,
            fill_rule,
            ..MwRegionStyle::default()
        })?,
        ..Regions::default()
    };
    let scratch = &mut region::Scratch::default();
    let mesh =
        OwnedMesh::with_capacity(region::size(&regions)?, |writer| region::build(scratch, &regions, &mut [], writer))?;
    let model =
        Model::new(mesh, set.region_offsets.len() - 1, if options.height > 0.0 { View::Oblique } else { View::Top });
    Ok(Model { origin: set.placement.offset(), skipped: set.skipped, ..model })
}
