//! `meshwright info`.

use crate::Result;
use crate::input::{File, LineFlags, MapFlags, TextFlags};
use clap::Args;
use meshwright::formats::{LineSet, RegionSet};
use meshwright::polygon::RegionRings;
use meshwright::polygon::topology::Topology;
use meshwright::polygon::triangulate::Rule;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Args)]
pub struct InfoOptions {
    /// Neighbours whose borders are within this distance count as meeting
    #[arg(long, default_value_t = 0.0)]
    snap: f32,
    #[command(flatten)]
    map: MapFlags,
    #[command(flatten)]
    text: TextFlags,
}

#[derive(Default, Serialize)]
struct Description<'a> {
    format: &'a str,
    objects: &'a [String],
    origin: [f64; 3],
    points: usize,
    lines: usize,
    rings: usize,
    /// The geometries that are points, or empty.
    skipped: u32,
    scalars: Vec<&'a str>,
    properties: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<Region<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<FieldDescription<'a>>,
}

#[derive(Serialize)]
struct FieldDescription<'a> {
    vectors: &'a str,
    size: [usize; 3],
    bounds: [[f32; 3]; 2],
}

#[derive(Serialize)]
struct Region<'a> {
    name: &'a str,
    id: &'a str,
    area: f64,
    neighbours: Vec<u32>,
}

/// A line of JSON.
pub fn describe(file: &File, options: &InfoOptions) -> Result<String> {
    let (map, lines) = match read(file, options) {
        Ok(shapes) => shapes,
        Err(error) => return describe_field(file).unwrap_or(Err(error)),
    };
    let mut description = Description::default();
    if let Some(lines) = &lines {
        description.format = lines.summary.format;
        description.objects = &lines.summary.objects;
        description.origin = lines.placement.origin;
        description.points = lines.points.len();
        description.lines = lines.offsets.len() - 1;
        description.scalars.extend(lines.scalars.iter().map(|(name, _)| name.as_str()));
        description.properties.extend(keys(&lines.properties));
    }
    if let Some(map) = &map {
        description.format = map.summary.format;
        description.objects = &map.summary.objects;
        description.origin = map.placement.origin;
        description.points += map.points.len();
        description.rings = map.ring_offsets.len() - 1;
        description.skipped = map.skipped.saturating_sub(map.summary.line_features);
        description.properties.extend(keys(&map.properties));
        description.regions = Some(regions(map, options.snap)?);
    }
    Ok(serde_json::to_string(&description)?)
}

/// `None` unless the file holds a vector field. Its size is in the file's own axes.
fn describe_field(file: &File) -> Option<Result<String>> {
    let set = file.source().field(&Default::default()).ok()??;
    let field = set.field();
    let description = Description {
        format: set.format,
        origin: set.placement.origin,
        points: field.vectors.len(),
        scalars: set.scalar_names.iter().map(String::as_str).collect(),
        field: Some(FieldDescription { vectors: &set.name, size: field.size, bounds: field.bounds().map(Into::into) }),
        ..Description::default()
    };
    Some(serde_json::to_string(&description).map_err(Into::into))
}

/// The file's regions, its lines or both.
fn read(file: &File, options: &InfoOptions) -> Result<(Option<RegionSet>, Option<LineSet>)> {
    let line_flags = LineFlags { shared: options.map.shared.clone(), text: options.text.clone() };
    let read_lines = || file.source().lines(&line_flags.options());
    match file.source().regions(&options.map.options()) {
        Ok(map) if map.summary.line_features == 0 => Ok((Some(map), None)),
        Ok(map) => Ok(((map.summary.region_features > 0).then_some(map), Some(read_lines()?))),
        // Plain text does not say which it is.
        Err(as_map) => match read_lines() {
            Ok(lines) if lines.summary.region_features == 0 => Ok((None, Some(lines))),
            Err(as_lines) if as_lines.to_string() != as_map.to_string() => {
                Err(format!("read as lines, {as_lines}; read as regions, {as_map}").into())
            }
            _ => Err(as_map.into()),
        },
    }
}

fn keys(properties: &[Vec<(String, String)>]) -> impl Iterator<Item = &str> {
    properties.iter().flatten().map(|(key, _)| key.as_str())
}

fn regions(map: &RegionSet, snap: f32) -> Result<Vec<Region<'_>>> {
    let rings = RegionRings::new(&map.points, &map.ring_offsets, &map.region_offsets)?;
    let topology = Topology::new(rings, Rule::EvenOdd, snap)?;
    let region = |number: usize| Region {
        name: map.names.get(number).map_or("", String::as_str),
        id: map.ids.get(number).map_or("", String::as_str),
        area: topology.area(number),
        neighbours: topology.neighbors(number).iter().map(|neighbor| neighbor.region).collect(),
    };
    Ok((0..topology.region_count()).map(region).collect())
}
