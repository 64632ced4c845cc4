//! RecordReader of numbers, as people and spreadsheets save them. Both text formats are read through this.

use super::number;
use crate::ensure;
use crate::error;
use crate::error::{Error, Result};
use crate::formats::message::excerpt;
use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// The most fields that a row of either format has.
const MOST_FIELDS: usize = 8;

/// One row that matters.
pub enum Record<'a> {
    /// This many numbers, in [`RecordReader::numbers`].
    Numbers(usize),
    /// Numbers that only commas part, so that some of the commas might be decimal marks.
    Commas(usize, &'a str),
    /// A row that starts with `===`.
    Divider,
}

pub struct RecordReader<'a> {
    text: &'a str,
    at: usize,
    /// The number of the last row's line.
    pub line: usize,
    pub numbers: [f32; MOST_FIELDS],
    has_data: bool,
    /// What parted the fields of the last row that was not plain.
    separator: u8,
    /// The first row that was taken for a title.
    title: Option<(usize, &'a str)>,
    spelling: String,
}

/// Spaces, and what some programs wrap round a field.
fn is_padding(character: char) -> bool {
    matches!(character, ' ' | '\t' | '"' | '\u{a0}' | '\u{feff}' | '\u{1a}')
}

fn is_separator(character: char) -> bool {
    is_padding(character) || matches!(character, ',' | ';')
}

impl<'a> RecordReader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            line: 0,
            numbers: [0.0; _],
            has_data: false,
            separator: b' ',
            title: None,
            spelling: String::new(),
        }
    }

    /// An error about the last row.
    #[cold]
    pub fn fault(&self, message: std::fmt::Arguments) -> Error {
        error!(InvalidFormat, "line {}: {message}", self.line)
    }

    /// The next row, past blank ones, comments, and titles above the data.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S) -> Result<Option<Record<'a>>> {
        match self.plain_row(simd) {
            Some(row) => Ok(Some(row)),
            None => self.any_row(),
        }
    }

    /// Reads a short row of numbers with one kind of single separator, which is nearly every row. Finding all the
    /// separators first lets the processor parse the fields side by side.
    #[inline(always)]
    fn plain_row<S: Simd>(&mut self, simd: S) -> Option<Record<'a>> {
        let bytes: &[u8; 80] = self.text.as_bytes().get(self.at..)?.first_chunk()?;
        let block = u8x64::from_slice(simd, &bytes[..64]);
        let line_ends = (block.simd_eq(b'\n') | block.simd_eq(b'\r')).to_bitmask();
        let (end, last) = (line_ends.trailing_zeros() as usize, line_ends & line_ends.wrapping_neg());
        let mut ends = block.simd_eq(self.separator).to_bitmask() & last.wrapping_sub(1) | last;
        let (mut count, mut start) = (0, 0);
        while start <= end {
            let field_end = ends.trailing_zeros() as usize;
            (field_end < 64).then_some(())?;
            *self.numbers.get_mut(count)? = number::parse(&bytes[start % 64..], field_end - start)?;
            (count, start, ends) = (count + 1, field_end + 1, ends & (ends - 1));
        }
        let row = if self.separator == b',' && count > 1 {
            Record::Commas(count, &self.text[self.at..][..end])
        } else {
            Record::Numbers(count)
        };
        self.at += end + 1 + usize::from(bytes[end..end + 2] == *b"\r\n");
        (self.line, self.has_data) = (self.line + 1, true);
        Some(row)
    }

    #[inline(never)]
    fn any_row(&mut self) -> Result<Option<Record<'a>>> {
        while self.at < self.text.len() {
            let rest = &self.text[self.at..];
            let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            self.at += end + if rest[end..].starts_with("\r\n") { 2 } else { 1 };
            self.line += 1;
            let row = content(&rest[..end]);
            if row.starts_with("===") {
                return Ok(Some(Record::Divider));
            } else if !row.is_empty() {
                match self.fields(row) {
                    Err(_) if !self.has_data && is_title(row) => self.skip_title(row)?,
                    row => return row.map(Some).inspect(|_| self.has_data = true),
                }
            }
        }
        match self.title.filter(|_| !self.has_data) {
            Some((line, title)) => Err(error!(
                InvalidFormat,
                "line {line}: \"{}\" is not a row of numbers, and none follows",
                excerpt(title)
            )),
            None => Ok(None),
        }
    }

    fn skip_title(&mut self, row: &'a str) -> Result {
        self.title.get_or_insert((self.line, row));
        let names = || row.split(is_separator).filter(|name| !name.is_empty());
        let in_order = |order: [&str; 3], first: usize| {
            order.iter().zip(names().skip(first)).all(|(axis, name)| name.eq_ignore_ascii_case(axis))
        };
        let has = |axis: &str| names().any(|name| name.eq_ignore_ascii_case(axis));
        let names_columns =
            ["x", "y", "z"].into_iter().all(has) && names().count() <= MOST_FIELDS && !row.contains(':');
        let colors_follow = !has("r") || in_order(["r", "g", "b"], 3);
        ensure!(
            !names_columns || (in_order(["x", "y", "z"], 0) && colors_follow),
            InvalidFormat,
            "line {}: the columns are \"{}\", and must be x, y and z, then any r, g, b and a",
            self.line,
            excerpt(row)
        );
        Ok(())
    }

    fn fields(&mut self, row: &'a str) -> Result<Record<'a>> {
        self.separator =
            [b';', b'\t', b' ', b','].into_iter().find(|byte| row.as_bytes().contains(byte)).unwrap_or(self.separator);
        let has_only_commas = !row.contains(|character| is_separator(character) && character != ',');
        let is_digit = |at: usize| row.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let (mut count, mut start, mut needs_field) = (0, 0, true);
        for (at, character) in row.char_indices().chain([(row.len(), ' ')]) {
            let is_decimal_mark =
                character == ',' && !has_only_commas && is_digit(at.wrapping_sub(1)) && is_digit(at + 1);
            if !is_separator(character) || is_decimal_mark {
                continue;
            }
            if start < at {
                let value = self.parse(&row[start..at])?;
                self.numbers[count % MOST_FIELDS] = value;
                (count, needs_field) = (count + 1, false);
            }
            if !is_padding(character) && std::mem::replace(&mut needs_field, true) {
                return Err(self.fault(format_args!("field {} is empty", count + 1)));
            }
            start = at + character.len_utf8();
        }
        Ok(if has_only_commas && count > 1 { Record::Commas(count, row) } else { Record::Numbers(count) })
    }

    /// A number that may have a decimal comma or a typographic minus.
    pub fn parse(&mut self, field: &str) -> Result<f32> {
        self.spelling.clear();
        self.spelling.extend(field.chars().map(|character| match character {
            ',' => '.',
            '\u{2212}' => '-',
            other => other,
        }));
        fast_float2::parse(&self.spelling)
            .map_err(|_| self.fault(format_args!("\"{}\" is not a number", excerpt(field))))
    }
}

/// A row without its comment, its padding and any brackets round the whole point.
fn content(row: &str) -> &str {
    const CELL_ERRORS: [&str; 8] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NUM!", "#NAME?", "#NULL!", "#SPILL!"];
    let comment = row.find('#').filter(|&at| !CELL_ERRORS.iter().any(|error| row[at..].starts_with(error)));
    let row = row[..comment.unwrap_or(row.len())].trim_end_matches(is_separator).trim_start_matches(is_padding);
    let inside = |[open, close]: [char; 2]| row.strip_prefix(open)?.strip_suffix(close);
    [['(', ')'], ['[', ']']].into_iter().find_map(inside).map_or(row, |inner| inner.trim_matches(is_padding))
}

/// Whether a row is words, as opposed to numbers with a slip in them.
fn is_title(row: &str) -> bool {
    let looks_numeric =
        |field: &str| field.trim_start_matches(['-', '+', '.']).starts_with(|first: char| first.is_ascii_digit());
    let fields = || row.split(is_separator).filter(|field| !field.is_empty());
    let numeric = fields().filter(|field| looks_numeric(field)).count();
    let starts_with_word =
        fields().next().is_some_and(|first| first.chars().filter(|letter| letter.is_alphabetic()).count() > 3);
    let ends_in_numbers = fields().rev().take_while(|field| fast_float2::parse::<f32, _>(field).is_ok()).count() >= 2;
    !ends_in_numbers && (2 * numeric <= fields().count() || starts_with_word)
}
