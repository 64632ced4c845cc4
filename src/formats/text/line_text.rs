//! Line text: a table with a header, or else `x y z` with any `r g b` or `r g b a`, and `===` between lines.

use super::colors::Colors;
use super::records::{Record, RecordReader};
use super::rows::{MOST_NUMBERS, Pace, Rows};
use super::{header, table};
use crate::error::{Error, Result};
use crate::formats::decode::budget::Budget;
use crate::formats::options::{MwLineOptions, MwProjection};
use crate::formats::place::origin::is_far;
use crate::formats::progress::Progress;
use crate::formats::shapes::{Points, Polylines, Space, end_line};
use crate::simd::Simd;

pub fn read(text: &str, options: &MwLineOptions, budget: &mut Budget, progress: Progress) -> Result<Polylines> {
    let header = header::find(text, options.line_column.get()?)?;
    let blank_rows_divide = options.blank_rows_part_lines != 0;
    let mut read_at = |pace: Pace| match &header {
        Some(header) => table::read(header, pace, blank_rows_divide, budget, progress),
        None => {
            let mut records = RecordReader::new(text, pace);
            records.blank_rows_divide = blank_rows_divide;
            let lines = crate::dispatch!(simd => read_records(simd, &mut records, pace, progress))?;
            Ok((lines, records.spelling.may_have_misread()))
        }
    };
    let is_on_earth = header.as_ref().is_some_and(|header| header.columns.space == Space::Earth);
    if !is_on_earth && options.projection == MwProjection::None && options.has_origin == 0 {
        let (lines, may_have_misread) = read_at(Pace::Quick)?;
        if !may_have_misread && !starts_far_out(&lines.points) {
            return Ok(lines);
        }
    }
    Ok(read_at(Pace::Careful)?.0)
}

fn starts_far_out(points: &Points) -> bool {
    let Points::Single(points) = points else { return false };
    points
        .iter()
        .find(|point| point.iter().all(|coordinate| coordinate.is_finite()))
        .is_some_and(|&point| is_far(point))
}

#[inline(always)]
fn read_records<S: Simd>(simd: S, records: &mut RecordReader, pace: Pace, progress: Progress) -> Result<Polylines> {
    let mut points = Vec::with_capacity(records.rows.estimate_left());
    let mut doubles = Vec::new();
    let mut offsets = vec![0];
    let mut colors = Colors::default();
    while let Some(record) = records.next(simd)? {
        records.rows.report(progress)?;
        let (Record::Numbers(count) | Record::Colored(count, _)) = record else {
            end_line(&mut offsets, points.len())?;
            continue;
        };
        let numbers = &records.numbers;
        points.push([numbers[0], numbers[1], numbers[2]]);
        if pace == Pace::Careful {
            doubles.push(records.doubles);
        }
        match (count, record) {
            (3, Record::Colored(_, color)) => colors.set(points.len() - 1, color),
            (3, _) => {}
            (6, _) => colors.set_channels(&points, &numbers[3..6], records.rows.line)?,
            (7, _) => colors.set_channels(&points, &numbers[3..7], records.rows.line)?,
            _ => return Err(wrong_count(records, count)),
        }
        if pace == Pace::Quick {
            records.rows = read_plain_rows(simd, records.rows, records.separator, &mut points, &mut colors, progress)?;
        }
    }
    end_line(&mut offsets, points.len())?;
    let colors = colors.finish(points.len())?;
    let points = if pace == Pace::Careful { Points::Double(doubles) } else { Points::Single(points) };
    Ok(Polylines { colors, ..Polylines::new(points, offsets, Space::Unknown) })
}

/// Reads the plain rows that come next, and returns those after them. Nearly all the time is spent here, so it keeps
/// its place and its numbers in locals.
#[inline(always)]
fn read_plain_rows<'a, S: Simd>(
    simd: S,
    mut rows: Rows<'a>,
    separator: u8,
    points: &mut Vec<[f32; 3]>,
    colors: &mut Colors,
    progress: Progress,
) -> Result<Rows<'a>> {
    let mut numbers = [0.0; MOST_NUMBERS];
    loop {
        let before = rows;
        let Some(count @ (3 | 6 | 7)) = rows.plain_row(simd, separator, &mut numbers) else { return Ok(before) };
        rows.report(progress)?;
        points.push([numbers[0], numbers[1], numbers[2]]);
        match count {
            6 => colors.set_channels(points, &[numbers[3], numbers[4], numbers[5]], rows.line)?,
            7 => colors.set_channels(points, &[numbers[3], numbers[4], numbers[5], numbers[6]], rows.line)?,
            _ => {}
        }
    }
}

#[cold]
fn wrong_count(records: &RecordReader, count: usize) -> Error {
    let has_commas = records.separator == b',' && count > 3;
    let hint = if has_commas { " Decimal commas need semicolons or spaces between fields." } else { "" };
    records.rows.fault(format_args!(
        "a point is x y z, then any r g b or r g b a, but here are {count} numbers.{hint} Other columns need a header \
         that names them all"
    ))
}
