//! The rows of a table whose header names its columns.

use super::angle;
use super::cells::{Cells, is_separator, starts_with_cell_error};
use super::colors::Colors;
use super::columns::Columns;
use super::header::Header;
use super::rows::{MOST_NUMBERS, Pace, Rows};
use super::spelling::Spelling;
use crate::color::MwColor;
use crate::compact_sort;
use crate::error::Result;
use crate::formats::decode::budget::Budget;
use crate::formats::message::excerpt;
use crate::formats::progress::Progress;
use crate::formats::shapes::{Label, Points, Polylines, checked_count, end_line, fill_missing_heights};
use crate::simd::Simd;
use crate::{ensure, error};
use glam::DVec3;
use std::collections::BTreeMap;

/// How programs write a value that is missing, besides leaving its cell empty.
const MISSING: [&str; 6] = ["na", "n/a", "null", "none", "-", "?"];
/// How spreadsheets label a row that sums up those above it.
const SUMMARIES: [&str; 7] = ["total", "totals", "grand total", "sum", "average", "mean", "summe"];
/// The most lines that one quoted cell may span. A quote that was never closed would otherwise take in the file.
const MOST_LINES_IN_ROW: usize = 64;
/// Whole numbers below this are exact as floats, so two that differ in the file differ when read the quick way.
const EXACT_KEYS: f32 = 16_777_216.0;

/// A column that may turn out to hold numbers.
struct Channel {
    column: usize,
    values: Vec<f32>,
    /// How many of its cells were words, and how many were those or missing.
    words: usize,
    gaps: usize,
}

struct Reader<'a> {
    header: &'a Header<'a>,
    columns: &'a Columns,
    rows: Rows<'a>,
    cells: Cells,
    spelling: Spelling<'a>,
    pace: Pace,
    is_in_degrees: bool,
    budget: &'a mut Budget,
    points: Vec<[f32; 3]>,
    doubles: Vec<DVec3>,
    colors: Colors,
    channels: Vec<Channel>,
    /// The label of each line, by the line's number.
    labels: Vec<Label>,
    /// The first point and the line of each run of rows that belong to one line.
    runs: Vec<(u32, usize)>,
    /// The line of each value of the line column, since the last divider.
    lines_by_key: BTreeMap<String, usize>,
    /// The last row's value of the line column, or `None` where the next row starts a run.
    key: Option<String>,
    key_as_number: f32,
}

/// The lines, and whether a number may have been misread for want of care.
pub fn read(
    header: &Header,
    pace: Pace,
    blank_rows_divide: bool,
    budget: &mut Budget,
    progress: Progress,
) -> Result<(Polylines, bool)> {
    let columns = &header.columns;
    let mut others: Vec<usize> = columns.others().filter(|&column| !columns.names[column].is_empty()).collect();
    compact_sort::by_key(&mut others, |&column| columns.is_auxiliary(column));
    let mut reader = Reader {
        header,
        columns,
        rows: header.data,
        cells: Cells::new(header.delimiter),
        spelling: Spelling::new(header.data),
        pace,
        is_in_degrees: columns.is_in_degrees(),
        budget,
        points: Vec::with_capacity(header.data.estimate_left()),
        doubles: Vec::new(),
        colors: Colors::default(),
        channels: others.into_iter().map(|column| Channel { column, values: Vec::new(), words: 0, gaps: 0 }).collect(),
        labels: Vec::new(),
        runs: Vec::new(),
        lines_by_key: BTreeMap::new(),
        key: None,
        key_as_number: f32::NAN,
    };
    if pace == Pace::Careful {
        reader.spelling.survey_now(header.delimiter);
    }
    crate::dispatch!(simd => reader.read_rows(simd, blank_rows_divide, progress))?;
    let may_have_misread = reader.spelling.may_have_misread();
    Ok((reader.finish()?, may_have_misread))
}

impl Reader<'_> {
    #[inline(always)]
    fn read_rows<S: Simd>(&mut self, simd: S, blank_rows_divide: bool, progress: Progress) -> Result {
        let may_be_plain = self.columns.color.is_none() && !self.spelling.has_decimal_commas();
        while (may_be_plain && self.plain_row(simd)?) || self.any_row(blank_rows_divide)? {
            self.rows.report(progress)?;
        }
        Ok(())
    }

    /// Adds the next row if it is all numbers, and carries on the last row's line.
    #[inline(always)]
    fn plain_row<S: Simd>(&mut self, simd: S) -> Result<bool> {
        let columns = self.columns;
        let mut rows = self.rows;
        let mut numbers = [0.0; MOST_NUMBERS];
        let delimiter = self.cells.delimiter;
        let mut count = if self.pace == Pace::Quick { rows.plain_row(simd, delimiter, &mut numbers) } else { None };
        let mut position = None;
        if count.is_none() {
            let mut doubles = [0.0; MOST_NUMBERS];
            count = rows.long_row(delimiter, &mut doubles);
            numbers = doubles.map(|number: f64| number as f32);
            let coordinate =
                |column: Option<usize>| column.and_then(|column| doubles.get(column)).copied().unwrap_or(0.0);
            position = (self.pace == Pace::Careful).then(|| DVec3::from(columns.position.map(coordinate)));
        }
        let is_whole_row = count == Some(columns.names.len());
        if !is_whole_row || self.key.is_none() || columns.line.is_some_and(|line| numbers[line] != self.key_as_number) {
            return Ok(false);
        }
        self.rows = rows;
        self.doubles.extend(position);
        let coordinate = |axis: usize| columns.position[axis].map_or(0.0, |column| numbers[column]);
        self.points.push([coordinate(0), coordinate(1), coordinate(2)]);
        if !columns.channels.is_empty() {
            let mut channels = [0.0; 4];
            channels.iter_mut().zip(&columns.channels).for_each(|(channel, &column)| *channel = numbers[column]);
            self.colors.set_channels(&self.points, &channels[..columns.channels.len()], rows.line)?;
        }
        for channel in &mut self.channels {
            channel.values.push(numbers[channel.column]);
        }
        Ok(true)
    }

    /// Reads the next row, whatever it is. Returns false at the end.
    #[inline(never)]
    fn any_row(&mut self, blank_rows_divide: bool) -> Result<bool> {
        let rest = self.rows.rest();
        let Some(row) = self.rows.next() else { return Ok(false) };
        let start = row.trim_start_matches(is_separator);
        // Files that were joined end to end repeat their header.
        let is_header = start.trim_start_matches(['#', ' ']) == self.header.text.trim_start_matches(is_separator);
        if is_header || start.starts_with("===") || (start.is_empty() && blank_rows_divide) {
            self.key = None;
            self.lines_by_key.clear();
            return Ok(true);
        }
        let may_start_with_hash = self.columns.color == Some(0) || starts_with_cell_error(start);
        if start.is_empty()
            || row.starts_with("# ")
            || (row.starts_with('#') && !may_start_with_hash && !self.is_full(row)?)
        {
            return Ok(true);
        }

        let line = self.rows.line;
        let mut is_whole = self.cells.split(row)?;
        while !is_whole {
            let goes_on = self.rows.line - line < MOST_LINES_IN_ROW && self.rows.next().is_some();
            ensure!(goes_on, InvalidFormat, "line {line}: a quote is not closed");
            is_whole = self.cells.split(rest[..rest.len() - self.rows.rest().len()].trim_end_matches(['\r', '\n']))?;
        }
        self.refuse_summary().map_err(|error| error.within("line", line))?;
        let channels = self.add_cells().map_err(|error| error.within("line", line))?;
        if !channels[0].is_nan() {
            self.colors.set_channels(&self.points, &channels[..self.columns.channels.len()], line)?;
        }
        Ok(true)
    }

    /// Fails if the cells are the last row, and its label says that it may be a total and no point.
    fn refuse_summary(&self) -> Result {
        let label = self.cells.get(0).trim_end_matches(':');
        let is_summary = SUMMARIES.iter().any(|word| label.eq_ignore_ascii_case(word))
            && self.key.as_deref() != Some(label)
            && self.rows.rest().chars().all(|character| is_separator(character) || character.is_whitespace());
        ensure!(
            !is_summary,
            InvalidFormat,
            "\"{label}\" could be a point, or sum up the rows above. Delete or rename it"
        );
        Ok(())
    }

    /// Whether a row that starts with `#` is data whose first cell is a label, such as `#12`, and no comment.
    fn is_full(&mut self, row: &str) -> Result<bool> {
        let starts_with_label = self.columns.others().next() == Some(0) || self.columns.line == Some(0);
        let labels_start_so = self.header.data.rest().starts_with('#');
        Ok(starts_with_label && labels_start_so && self.cells.split(row)? && self.cells.len() > 1)
    }

    /// Adds the point in the cells, and returns its colour's channels, which are NaN if it has none.
    fn add_cells(&mut self) -> Result<[f32; 4]> {
        let columns = self.columns;
        let [found, named] = [self.cells.len(), columns.names.len()];
        let hint =
            if self.cells.delimiter == b',' { ". Decimal commas need semicolons or tabs between fields" } else { "" };
        // With spaces between them, nothing shows which cell is the missing one.
        let is_short = found < named && self.cells.delimiter == b' ';
        ensure!(
            found <= named && !is_short,
            InvalidFormat,
            "here are {found} fields, and the header names {named}{hint}"
        );
        self.follow_line_column()?;

        let position = self.position()?;
        self.points.push(position.as_vec3().into());
        self.doubles.extend((self.pace == Pace::Careful).then_some(position));

        self.budget.spend::<f32>(named - found)?;
        for at in 0..self.channels.len() {
            let number = self.scalar(self.channels[at].column)?;
            let channel = &mut self.channels[at];
            channel.values.push(number.map_or(f32::NAN, |number| number as f32));
            channel.gaps += usize::from(number.is_none());
            channel.words += usize::from(number.is_none() && !is_missing(self.cells.get(channel.column)));
        }

        if let Some(cell) = columns.color.map(|column| self.cells.get(column)).filter(|cell| !is_missing(cell)) {
            self.colors.set(self.points.len() - 1, parse_color(cell)?);
        }
        let mut channels = [f32::NAN; 4];
        if !columns.channels.iter().all(|&column| is_missing(self.cells.get(column))) {
            for (channel, &column) in channels.iter_mut().zip(&columns.channels) {
                *channel = self.required_number(column)? as f32;
            }
        }
        Ok(channels)
    }

    /// The point in the cells. A receiver's log has rows with no height, and rows with no fix, which are gaps.
    fn position(&mut self) -> Result<DVec3> {
        let columns = self.columns.position;
        let is_absent = columns.map(|column| column.is_some_and(|column| is_missing(self.cells.get(column))));
        if self.is_in_degrees && is_absent[0] && is_absent[1] {
            return Ok(DVec3::NAN);
        }
        let mut position = DVec3::ZERO;
        for (axis, column) in columns.into_iter().enumerate() {
            let Some(column) = column else { continue };
            position[axis] = match self.required_number(column) {
                Err(_) if self.is_in_degrees && axis == 2 && is_absent[axis] => f64::NAN,
                Err(error) if self.is_in_degrees => angle::parse(self.cells.get(column), axis).ok_or(error)?,
                number => number?,
            };
        }
        Ok(position)
    }

    fn number(&mut self, column: usize) -> Result<Option<f64>> {
        Ok(fast_float2::parse(self.spelling.respell(self.cells.get(column), self.cells.delimiter)?).ok())
    }

    /// A number, or a percentage as the spreadsheet shows it: `5%` is 5.
    fn scalar(&mut self, column: usize) -> Result<Option<f64>> {
        let cell = self.cells.get(column);
        let number = cell.strip_suffix('%').map_or(cell, str::trim_end);
        Ok(fast_float2::parse(self.spelling.respell(number, self.cells.delimiter)?).ok())
    }

    fn required_number(&mut self, column: usize) -> Result<f64> {
        let number = self.number(column)?;
        number.ok_or_else(|| {
            let name = excerpt(&self.columns.names[column]);
            match self.cells.get(column) {
                "" => error!(InvalidFormat, "\"{name}\" is empty"),
                cell => error!(InvalidFormat, "\"{name}\" is \"{}\", which is not a number", excerpt(cell)),
            }
        })
    }

    /// Starts a run if this row belongs to another line than the last. An empty cell carries on, as merged cells do.
    fn follow_line_column(&mut self) -> Result {
        let key = self.columns.line.map_or("", |column| self.cells.get(column));
        if self.key.as_deref().is_some_and(|last| key.is_empty() || key == last) {
            return Ok(());
        }
        let next_line = self.labels.len();
        let line = *self.lines_by_key.entry(key.into()).or_insert(next_line);
        if line == next_line {
            let label = self.label(key)?;
            let texts =
                label.properties.iter().map(|(key, value)| size_of::<(String, String)>() + key.len() + value.len());
            self.budget.spend::<u8>(texts.sum())?;
            self.labels.push(label);
        }
        self.runs.push((checked_count(self.points.len())?, line));
        let exact = key.parse::<i32>().ok().map(|key| key as f32).filter(|key| key.abs() < EXACT_KEYS);
        self.key_as_number = exact.unwrap_or(f32::NAN);
        self.key = Some(key.into());
        Ok(())
    }

    /// A line goes by its value of the line column, and has the other cells of its first row as properties.
    fn label(&self, key: &str) -> Result<Label> {
        let mut properties = Vec::new();
        for channel in &self.channels {
            let cell = self.cells.get(channel.column);
            // A remark in another encoding is left out, and is no reason to refuse the points.
            if !cell.contains(char::REPLACEMENT_CHARACTER) {
                properties.push((self.columns.names[channel.column].clone(), cell.to_owned()));
            }
        }
        Ok(Label { name: require_utf8(key)?.into(), id: key.into(), properties })
    }

    fn finish(self) -> Result<Polylines> {
        let Self { header, columns, mut runs, .. } = self;
        let point_count = checked_count(self.points.len())?;
        if let Some(column) = columns.line.filter(|_| self.labels.len() == self.points.len() && point_count > 2) {
            return Err(error!(
                InvalidFormat,
                "line {}: \"{}\" differs in every row, so it could number the rows, or part them into lines of one point. \
                 Rename it, or set the line column to \"-\"",
                header.line,
                excerpt(&columns.names[column])
            ));
        }
        let points =
            if self.pace == Pace::Careful { Points::Double(self.doubles) } else { Points::Single(self.points) };
        let mut lines = Polylines::new(points, vec![0], columns.space);
        lines.colors = self.colors.finish(point_count as usize)?;
        for Channel { column, values, words, gaps } in self.channels {
            if values.len() - gaps >= words.max(1) {
                let name =
                    require_utf8(columns.channel_name(column)).map_err(|error| error.within("line", header.line))?;
                lines.scalars.push((name.into(), values));
            }
        }

        // The rows of several lines may take turns, as in a log of each frame. Each line's runs are brought together.
        runs.push((point_count, usize::MAX));
        let mut ranges: Vec<_> = runs.windows(2).map(|pair| (pair[0].1, pair[0].0..pair[1].0)).collect();
        compact_sort::by_key(&mut ranges, |&(line, _)| line);
        let mut order = Vec::with_capacity(point_count as usize);
        for (line, label) in ranges.chunk_by(|a, b| a.0 == b.0).zip(self.labels) {
            lines.labels.push((label, order.len() as u32));
            line.iter().for_each(|(_, range)| order.extend(range.clone()));
            end_line(&mut lines.offsets, order.len())?;
        }
        lines.gather(&order);
        if let (true, Points::Double(points)) = (self.is_in_degrees, &mut lines.points) {
            let scale = columns.elevation_scale();
            points.iter_mut().for_each(|point| point.z *= scale);
            for line in lines.offsets.windows(2) {
                fill_missing_heights(&mut points[line[0] as usize..line[1] as usize]);
            }
        }
        Ok(lines)
    }
}

fn is_missing(cell: &str) -> bool {
    cell.is_empty() || starts_with_cell_error(cell) || MISSING.iter().any(|missing| cell.eq_ignore_ascii_case(missing))
}

fn require_utf8(name: &str) -> Result<&str> {
    let is_utf8 = !name.contains(char::REPLACEMENT_CHARACTER);
    ensure!(
        is_utf8,
        InvalidFormat,
        "\"{}\" is not UTF-8. It may be Windows-1252 or GBK. Save it as UTF-8",
        excerpt(name)
    );
    Ok(name)
}

/// Hexadecimal with or without its `#`, or anything that CSS takes for a colour.
fn parse_color(cell: &str) -> Result<MwColor> {
    let from_css = |color: svgtypes::Color| MwColor { r: color.red, g: color.green, b: color.blue, a: color.alpha };
    let color = cell.parse().ok().or_else(|| cell.parse().ok().map(from_css));
    color.ok_or_else(|| error!(InvalidFormat, "\"{}\" is not a colour, such as #FF8000", excerpt(cell)))
}
