//! Region text: a count, then that many rows of `x,y,z`, for each region.

use super::header;
use super::records::{Record, RecordReader, content};
use super::rows::{Pace, Rows};
use crate::error::Result;
use crate::formats::message::excerpt;
use crate::formats::options::{MwAxes, MwMapOptions, MwProjection};
use crate::formats::place::origin::{Origin, Survey, is_far};
use crate::formats::place::sets::RegionSet;
use crate::formats::shapes::Space;
use crate::input::{self, Parts};
use crate::simd::Simd;
use crate::{ensure, error};
use glam::DVec3;
use std::fmt::Write;

/// Region text is in a scene's coordinates, and is read as it stands, whatever the options. Only text that is far out,
/// with more digits than floats hold there, is given an origin.
pub fn read(text: &str, options: &MwMapOptions) -> Result<RegionSet> {
    ensure!(
        !matches!(header::find(text, None), Ok(Some(header)) if header.columns.position[0].is_some()),
        InvalidFormat,
        "the header's columns are not x, y and z. Region text is a count and then that many points, and a table is \
         read as lines"
    );
    let (mut set, _, may_have_misread) = read_at(text, Pace::Quick)?;
    let may_move =
        options.center == 0 && options.has_origin == 0 && set.points.first().is_some_and(|&point| is_far(point));
    if !may_have_misread && !may_move {
        return Ok(set);
    }
    let doubles;
    (set, doubles, _) = read_at(text, Pace::Careful)?;
    // A float's shortest spelling is what this library writes, and such text must read back as it was.
    let is_float = |number: f64| (number as f32).to_string().parse() == Ok(number);
    if may_move && !doubles.iter().all(|point| point.to_array().into_iter().all(is_float)) {
        let mut survey = Survey::new(MwAxes::Unity);
        survey.add(doubles.iter().copied());
        set.placement = survey.placement(Origin::Automatic, MwProjection::None, Space::Unknown)?;
        set.placement.origin[1] = 0.0;
        let converter = set.placement.converter()?;
        set.points = doubles.iter().map(|&position| converter.to_local(position)).collect::<Result<_>>()?;
    }
    Ok(set)
}

/// The regions, their points as doubles at a careful pace, and whether a number may have been misread for want of it.
fn read_at(text: &str, pace: Pace) -> Result<(RegionSet, Vec<DVec3>, bool)> {
    let mut records = RecordReader::new(text, pace);
    let mut set = RegionSet::new();
    let mut doubles = Vec::new();
    crate::dispatch!(simd => read_regions(simd, &mut records, &mut set, (pace == Pace::Careful).then_some(&mut doubles)))?;
    Ok((set, doubles, records.spelling.may_have_misread()))
}

#[inline(always)]
fn read_regions<S: Simd>(
    simd: S,
    records: &mut RecordReader,
    set: &mut RegionSet,
    mut doubles: Option<&mut Vec<DVec3>>,
) -> Result {
    while let Some(record) = records.next(simd)? {
        let line = records.rows.line;
        let count = records.numbers[0] as usize;
        match record {
            Record::Divider => continue,
            Record::Numbers(1) | Record::Colored(1, _) if count as f32 == records.numbers[0] => {}
            _ => {
                let message =
                    format_args!("a region must start with its number of points. Is the count above too small?");
                return Err(records.rows.fault(message));
            }
        }
        for found in 0..count {
            if !read_point(simd, records)? {
                return Err(error!(
                    InvalidFormat,
                    "line {line}: the count is {count}, but the region has {found} points"
                ));
            }
            set.points.push([records.numbers[0], records.numbers[1], records.numbers[2]]);
            if let Some(doubles) = &mut doubles {
                doubles.push(records.doubles);
            }
        }
        set.end_ring()?;
        set.end_region();
        if let Some(doubles) = &mut doubles {
            doubles.truncate(set.points.len());
        }
    }
    Ok(())
}

/// Reads the next row as a point, into the reader's numbers. Returns false if the region stops short.
#[inline(always)]
fn read_point<S: Simd>(simd: S, records: &mut RecordReader) -> Result<bool> {
    let rows_before = records.rows;
    match records.next(simd)? {
        Some(Record::Numbers(3) | Record::Colored(3, _)) => {}
        Some(Record::Numbers(4..=6)) if records.separator == b',' => {
            let row = rows_before.take(records.rows.line - rows_before.line).last().unwrap_or("");
            let point = with_decimal_commas(&records.rows, content(row).0)?;
            records.numbers[..3].copy_from_slice(&point.map(|coordinate| coordinate as f32));
            records.doubles = point.into();
        }
        None | Some(Record::Divider | Record::Numbers(1)) => return Ok(false),
        Some(Record::Numbers(count) | Record::Colored(count, _)) => {
            return Err(records.rows.fault(format_args!("a point is x, y and z, but here are {count} numbers")));
        }
    }
    let point = &records.numbers[..3];
    if !point.iter().all(|coordinate| coordinate.is_finite()) {
        return Err(records.rows.fault(format_args!("{point:?} is not a finite point")));
    }
    Ok(true)
}

/// MapSplit writes in the machine's culture, so commas can be both decimal marks and separators.
#[cold]
fn with_decimal_commas(rows: &Rows, row: &str) -> Result<[f64; 3]> {
    let fields: Vec<_> = row.split(',').collect();
    let is_whole = |field: &str| {
        let digits = field.trim_start_matches('-');
        !digits.contains('.') && (digits.len() == 1 || !digits.starts_with('0'))
    };
    let is_fraction = |field: &str| field.starts_with(|first: char| first.is_ascii_digit()) && !field.contains('.');
    let mut readings = Vec::new();
    // Each bit says whether one coordinate has a fraction.
    for fractions in (0..8_u8).filter(|bits| bits.count_ones() as usize + 3 == fields.len()) {
        let mut rest = &fields[..];
        let point = [0, 1, 2].map(|axis| {
            let parts = rest.split_off(..1 + usize::from(fractions >> axis & 1))?;
            (is_whole(parts[0]) && parts[1..].iter().all(|part| is_fraction(part)))
                .then(|| parts.join(".").replace('\u{2212}', "-").parse::<f64>().ok())?
        });
        if let [Some(x), Some(y), Some(z)] = point {
            readings.push([x, y, z]);
        }
    }
    match readings[..] {
        [point] => Ok(point),
        [] => Err(rows.fault(format_args!("a point is x, y and z, but here are {} numbers", fields.len()))),
        [first, second, ..] => Err(rows.fault(format_args!(
            "\"{}\" has a decimal comma between commas, so it could be {first:?} or {second:?}. Use decimal points, or semicolons between fields",
            excerpt(row)
        ))),
    }
}

/// Region text for rings, one to a region. Reading it gives back exactly the same numbers.
pub fn write(points: &[[f32; 3]], ring_offsets: &[u32]) -> Result<String> {
    let mut text = String::new();
    for (number, ring) in Parts::new("ring_offsets", ring_offsets, points.len())?.iter().enumerate() {
        let ring = &points[ring];
        input::elements("point", ring).map_err(|error| error.within("region", number))?;
        let _ = writeln!(text, "{}", ring.len() + ring.len().min(1));
        for [x, y, z] in ring.iter().chain(ring.first()) {
            let _ = writeln!(text, "{x},{y},{z}");
        }
    }
    Ok(text)
}
