//! The `.shp` of an ESRI Shapefile, by its Technical Description of July 1998. The index, `.shx`, is not needed.

use super::dbase;
use crate::error::Result;
use crate::formats::decode::binary::ByteOrder::{Big, Little};
use crate::formats::progress::Progress;
use crate::formats::shapes::{Feature, Features, Label, Ring, Role, Space};
use crate::polygon::signed_area;
use crate::{ensure, error};
use glam::DVec3;

const HEADER: usize = 100;
const FILE_LENGTH: usize = 24;
/// A record starts with its number and its length.
const RECORD_HEADER: usize = 8;
/// In a record, these follow the shape's type and its box.
const PART_COUNT: usize = 36;
const POINT_COUNT: usize = 40;
const PART_STARTS: usize = 44;

/// Reads the shapes, with the properties in `dbf` unless that is empty.
pub fn read(shp: &[u8], dbf: &[u8], cpg: &[u8], progress: Progress) -> Result<Features> {
    ensure!(shp.len() >= HEADER, InvalidFormat, "byte {}: the .shp stops inside its header", shp.len());
    let length = words_at(shp, FILE_LENGTH);
    ensure!(length <= shp.len(), InvalidFormat, "byte {}: the .shp is cut short of its {length} bytes", shp.len());

    let mut map = Features { space: Space::Earth, ..Features::default() };
    let mut at = HEADER;
    while at < length {
        progress.report(at, length + dbf.len())?;
        let record = shp.get(at + RECORD_HEADER..).and_then(|rest| rest.get(..words_at(shp, at + 4)));
        let feature = record.and_then(read_shape);
        let (Some(record), Some(feature)) = (record, feature) else {
            let number = map.features.len();
            return Err(error!(InvalidFormat, "byte {at}: shape {number} is damaged, or is a 3D MultiPatch"));
        };
        map.features.push(feature);
        at += RECORD_HEADER + record.len();
    }

    if !dbf.is_empty() {
        let rows = dbase::read(dbf, cpg)?;
        let shapes = map.features.len();
        ensure!(rows.len() == shapes, InvalidFormat, "the .dbf has {} rows for the .shp's {shapes} shapes", rows.len());
        let join = |(feature, row): (Feature, Option<_>)| {
            row.map(|properties| Feature { label: Label { properties, ..Label::default() }, ..feature })
        };
        map.features = map.features.into_iter().zip(rows).filter_map(join).collect();
    }
    map.skipped =
        map.features.iter().filter(|feature| feature.rings.is_empty() && feature.lines.is_empty()).count() as u32;
    Ok(map)
}

/// The number of shapes, without reading them.
pub fn count_records(shp: &[u8]) -> usize {
    let mut count = 0;
    let mut at = HEADER;
    while at.saturating_add(RECORD_HEADER) <= shp.len() {
        at = (at + RECORD_HEADER).saturating_add(words_at(shp, at + 4));
        count += 1;
    }
    count
}

/// A length in bytes, which the format counts in words of 16 bits.
fn words_at(bytes: &[u8], at: usize) -> usize {
    (Big.i32(bytes, at) as u32 as usize).saturating_mul(2)
}

fn read_shape(record: &[u8]) -> Option<Feature> {
    let mut feature = Feature::default();
    // The units give the kind of shape. The tens are 1 where it has heights, and 2 where it has only measures.
    match Little.i32(record.get(..4)?, 0) {
        0 | 1 | 11 | 21 | 8 | 18 | 28 => {}
        kind @ (3 | 13 | 23) => feature.lines = read_parts(record, kind == 13)?,
        kind @ (5 | 15 | 25) => feature.rings = with_roles(read_parts(record, kind == 15)?),
        _ => return None,
    }
    Some(feature)
}

fn read_parts(record: &[u8], has_heights: bool) -> Option<Vec<Vec<DVec3>>> {
    let count_at = |at: usize| usize::try_from(Little.i32(record.get(at..at + 4)?, 0)).ok();
    let part_count = count_at(PART_COUNT)?;
    let point_count = count_at(POINT_COUNT)?;
    let rest = record[PART_STARTS..].get(part_count.checked_mul(4)?..)?;
    let (plan, rest) = rest.split_at_checked(point_count.checked_mul(16)?)?;
    // The heights follow their own least and greatest.
    let heights = if has_heights && point_count > 0 { rest.get(16..16 + 8 * point_count)? } else { &[] };
    let point = |at: usize| {
        let height = if has_heights { Little.f64(heights, 8 * at) } else { 0.0 };
        DVec3::new(Little.f64(plan, 16 * at), Little.f64(plan, 16 * at + 8), height)
    };

    let start_of = |part: usize| if part < part_count { count_at(PART_STARTS + 4 * part) } else { Some(point_count) };
    let mut parts = Vec::new();
    for part in 0..part_count {
        let start = start_of(part)?;
        let end = start_of(part + 1).filter(|end| (start..=point_count).contains(end))?;
        parts.extend((start < end).then(|| (start..end).map(point).collect()));
    }
    Some(parts)
}

/// Outer rings run clockwise. A writer that winds every ring the other way is told by its largest ring.
fn with_roles(rings: Vec<Vec<DVec3>>) -> Vec<Ring> {
    let areas: Vec<f64> = rings.iter().map(|ring| signed_area(ring.iter().map(|point| point.truncate()))).collect();
    let largest = areas.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
    let role = |area: f64| if area * largest < 0.0 { Role::Hole } else { Role::Outer };
    rings.into_iter().zip(areas).map(|(points, area)| Ring { points, role: role(area) }).collect()
}
