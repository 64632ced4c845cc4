//! Region text: a count, then that many rows of `x,y,z`, for each region.

use super::records::{Record, RecordReader};
use crate::error;
use crate::error::Result;
use crate::formats::message::excerpt;
use crate::formats::place::sets::RegionSet;
use crate::input::{self, Parts};
use crate::simd::Simd;
use std::fmt::Write;

pub fn read(text: &str) -> Result<RegionSet> {
    crate::dispatch!(simd => read_with(simd, text))
}

#[inline(always)]
fn read_with<S: Simd>(simd: S, text: &str) -> Result<RegionSet> {
    let (mut rows, mut set) = (RecordReader::new(text), RegionSet::new());
    while let Some(row) = rows.next(simd)? {
        let (line, count) = (rows.line, rows.numbers[0] as usize);
        match row {
            Record::Divider => continue,
            Record::Numbers(1) if count as f32 == rows.numbers[0] => {}
            _ => {
                return Err(rows.fault(format_args!(
                    "a region must start with its number of points. Is the count above too small?"
                )));
            }
        }
        for found in 0..count {
            let point = match rows.next(simd)? {
                Some(Record::Numbers(3) | Record::Commas(3, _)) => [rows.numbers[0], rows.numbers[1], rows.numbers[2]],
                Some(Record::Commas(4..=6, row)) => with_decimal_commas(&mut rows, row)?,
                None | Some(Record::Divider | Record::Numbers(1)) => {
                    return Err(error!(
                        InvalidFormat,
                        "line {line}: the count is {count}, but the region has {found} points"
                    ));
                }
                Some(Record::Numbers(count) | Record::Commas(count, _)) => {
                    return Err(rows.fault(format_args!("a point is x, y and z, but here are {count} numbers")));
                }
            };
            if !point.iter().all(|coordinate| coordinate.is_finite()) {
                return Err(rows.fault(format_args!("{point:?} is not a finite point")));
            }
            set.points.push(point);
        }
        set.end_ring()?;
        set.end_region();
    }
    Ok(set)
}

/// MapSplit writes in the machine's culture, so commas can be both decimal marks and separators.
#[cold]
fn with_decimal_commas(rows: &mut RecordReader, row: &str) -> Result<[f32; 3]> {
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
                .then(|| rows.parse(&parts.join(".")).ok())?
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
