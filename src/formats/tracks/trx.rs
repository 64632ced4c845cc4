//! TRX tractograms: a zip of little-endian arrays, each named `NAME[.COMPONENTS].TYPE`. Points are RAS millimetres.

use crate::error::Result;
use crate::formats::arrays::{Array, for_each_point};
use crate::formats::decode::archive::{Entry, Zip};
use crate::formats::decode::binary::{ByteOrder, Element, NumberType};
use crate::formats::decode::budget::Budget;
use crate::formats::message::excerpt;
use crate::formats::shapes::{Points, Polylines, Space, checked_count};
use crate::{ensure, error};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
struct Header {
    nb_vertices: u32,
    nb_streamlines: u32,
}

/// The header of a zip that is a TRX file.
pub fn header<'a>(zip: &'a Zip) -> Option<&'a Entry> {
    let has_positions = zip.entries.iter().any(|entry| entry.path.starts_with("positions."));
    zip.find("header.json").filter(|_| has_positions || zip.entries.len() == 1)
}

pub fn read(zip: &Zip, header: &Entry, budget: &mut Budget) -> Result<Polylines> {
    let header: Header = serde_json::from_slice(&zip.unpack(header, budget)?)
        .map_err(|cause| error!(InvalidFormat, "the .trx header is unusable: {cause}"))?;
    let point_count = checked_count(header.nb_vertices as usize)?;
    let line_count = checked_count(header.nb_streamlines as usize)? as usize;
    let named = |start: &'static str| zip.entries.iter().filter(move |entry| entry.path.starts_with(start));

    let positions: Vec<f32> = named("positions.").next().map_or(Ok(Vec::new()), |entry| numbers(zip, entry, budget))?;
    let mut offsets: Vec<u32> = named("offsets.").next().map_or(Ok(Vec::new()), |entry| numbers(zip, entry, budget))?;
    // Early writers left out the end of the last line.
    if offsets.len() == line_count {
        offsets.push(point_count);
    }
    ensure!(
        positions.len() == 3 * point_count as usize
            && offsets.len() == line_count + 1
            && offsets.is_sorted()
            && [offsets[0], offsets[line_count]] == [0, point_count],
        InvalidFormat,
        "the .trx arrays do not agree with its header's {point_count} points and {line_count} lines"
    );

    let mut lines = Polylines::new(Points::from_singles(positions), offsets, Space::ZUp);
    for entry in named("dpv/").filter(|entry| number_type(entry).is_some()) {
        let each_point: Vec<u32> = (0..point_count).collect();
        array(zip, entry, budget)?.attach(&mut lines, &each_point, each_point.len(), budget)?;
    }
    for entry in named("dps/").filter(|entry| number_type(entry).is_some()) {
        let each_line = for_each_point(&lines.offsets, 0..);
        array(zip, entry, budget)?.attach(&mut lines, &each_line, line_count, budget)?;
    }
    lines.offsets.dedup();
    Ok(lines)
}

fn number_type(entry: &Entry) -> Option<NumberType> {
    match entry.path.rsplit('.').next()? {
        "bit" | "bool" => Some(NumberType::U8),
        name => NumberType::named(name),
    }
}

fn numbers<T: Element>(zip: &Zip, entry: &Entry, budget: &mut Budget) -> Result<Vec<T>> {
    let unknown = || error!(InvalidFormat, "\"{}\" does not end in a type of number", excerpt(&entry.path));
    Ok(number_type(entry).ok_or_else(unknown)?.decode(&zip.unpack(entry, budget)?, ByteOrder::Little))
}

fn array(zip: &Zip, entry: &Entry, budget: &mut Budget) -> Result<Array> {
    let stem = entry.stem().rsplit('/').next().unwrap_or("");
    let with_components = stem.rsplit_once('.').and_then(|(name, components)| Some((name, components.parse().ok()?)));
    let (name, components) = with_components.unwrap_or((stem, 1));
    let array = Array { name: name.into(), components, values: numbers(zip, entry, budget)?, ..Array::default() };
    Ok(array.with_bytes_as_colors(number_type(entry) == Some(NumberType::U8)))
}
