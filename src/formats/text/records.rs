//! Rows of bare numbers, past any titles and comments. Region text is such rows, and so is line text with no header.

use super::cells::{Cells, delimiter_of, is_padding, is_separator, starts_with_cell_error};
use super::rows::{MOST_NUMBERS, Pace, Rows};
use super::spelling::Spelling;
use crate::color::MwColor;
use crate::error;
use crate::error::{Error, Result};
use crate::formats::message::excerpt;
use crate::simd::Simd;
use glam::DVec3;

/// One row that matters.
#[derive(Clone, Copy)]
pub enum Record {
    /// This many numbers, in [`RecordReader::numbers`].
    Numbers(usize),
    /// Numbers, and then a colour such as `#FF8000`.
    Colored(usize, MwColor),
    /// A row that starts with `===`, or a blank one where those part lines.
    Divider,
}

pub struct RecordReader<'a> {
    pub rows: Rows<'a>,
    pub numbers: [f32; MOST_NUMBERS],
    /// The first three numbers as doubles, at a careful pace.
    pub doubles: DVec3,
    /// What parted the fields of the last row that was not plain.
    pub separator: u8,
    pub blank_rows_divide: bool,
    pub spelling: Spelling<'a>,
    pace: Pace,
    /// Whether a row has shown what parts the fields. The count that starts region text does not.
    has_separator: bool,
    has_data: bool,
    /// The first row that was taken for a title, with its line.
    title: Option<(usize, &'a str)>,
    cells: Option<Cells>,
}

impl<'a> RecordReader<'a> {
    pub fn new(text: &'a str, pace: Pace) -> Self {
        let rows = Rows::new(text);
        Self {
            rows,
            numbers: [0.0; _],
            doubles: DVec3::ZERO,
            separator: b' ',
            blank_rows_divide: false,
            spelling: Spelling::new(rows),
            pace,
            has_separator: false,
            has_data: false,
            title: None,
            cells: None,
        }
    }

    /// The next row, past blank ones, comments, and titles above the data.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S) -> Result<Option<Record>> {
        if self.pace == Pace::Quick
            && let Some(count) = self.rows.plain_row(simd, self.separator, &mut self.numbers)
        {
            self.has_data = true;
            return Ok(Some(Record::Numbers(count)));
        }
        self.any_row()
    }

    #[inline(never)]
    fn any_row(&mut self) -> Result<Option<Record>> {
        if let Some(count) = self.long_row() {
            return Ok(Some(Record::Numbers(count)));
        }
        while let Some(whole_row) = self.rows.next() {
            let (row, color) = content(whole_row);
            if row.starts_with("===") || (self.blank_rows_divide && whole_row.chars().all(is_separator)) {
                return Ok(Some(Record::Divider));
            }
            if row.is_empty() {
                continue;
            }
            if !self.has_data && is_title(row) {
                self.title.get_or_insert((self.rows.line, row));
                self.spelling = Spelling::new(self.rows);
                continue;
            }
            let count =
                self.read_fields(row).map_err(|error| blame_words(row, error).within("line", self.rows.line))?;
            self.has_data = true;
            return Ok(Some(color.map_or(Record::Numbers(count), |color| Record::Colored(count, color))));
        }
        match self.title {
            Some((line, title)) if !self.has_data => Err(error!(
                InvalidFormat,
                "line {line}: \"{}\" is not a row of numbers, and none follows",
                excerpt(title)
            )),
            _ => Ok(None),
        }
    }

    /// Reads the next row if it is plain but for its length, once the rows above have shown how the file is written.
    fn long_row(&mut self) -> Option<usize> {
        if !self.has_separator || self.spelling.has_decimal_commas() {
            return None;
        }
        if self.pace == Pace::Quick {
            return self.rows.long_row(self.separator, &mut self.numbers);
        }
        let mut doubles = [0.0; MOST_NUMBERS];
        let count = self.rows.long_row(self.separator, &mut doubles)?;
        self.numbers = doubles.map(|number| number as f32);
        self.doubles = DVec3::from_slice(&doubles);
        Some(count)
    }

    /// Reads a row's numbers, and returns how many there are.
    fn read_fields(&mut self, row: &str) -> Result<usize> {
        self.has_separator = self.has_separator || row.contains(is_separator);
        if row.contains('"') {
            return self.read_quoted_fields(row);
        }
        let found = [b';', b'\t', b' ', b','].into_iter().find(|byte| row.as_bytes().contains(byte));
        self.separator = found.unwrap_or(self.separator);
        let has_only_commas = !row.contains(|character| is_separator(character) && character != ',');
        let is_digit = |at: usize| row.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let mut count = 0;
        let mut start = 0;
        let mut needs_field = true;
        for (at, character) in row.char_indices().chain([(row.len(), ' ')]) {
            let is_in_number = is_digit(at.wrapping_sub(1)) && is_digit(at + character.len_utf8());
            let is_mark = (character == ',' && !has_only_commas) || (character == '\u{a0}' && self.separator != b' ');
            if !is_separator(character) || (is_mark && is_in_number) {
                continue;
            }
            if start < at {
                self.read_number(&row[start..at], count)?;
                count += 1;
                needs_field = false;
            }
            if !is_padding(character) && std::mem::replace(&mut needs_field, true) {
                return Err(error!(InvalidFormat, "field {} is empty", count + 1));
            }
            start = at + character.len_utf8();
        }
        Ok(count)
    }

    fn read_quoted_fields(&mut self, row: &str) -> Result<usize> {
        self.separator = delimiter_of(row);
        let kept = self.cells.take().filter(|cells| cells.delimiter == self.separator);
        let mut cells = kept.unwrap_or_else(|| Cells::new(self.separator));
        crate::ensure!(cells.split(row)?, InvalidFormat, "a quote is not closed");
        let count = match cells.len() {
            // A spreadsheet that took a whole row for one cell puts quotes round it.
            1 if !cells.get(0).contains('"') => self.read_fields(cells.get(0))?,
            count => {
                cells.iter().enumerate().try_for_each(|(column, cell)| self.read_number(cell, column))?;
                count
            }
        };
        self.cells = Some(cells);
        Ok(count)
    }

    fn read_number(&mut self, field: &str, column: usize) -> Result {
        crate::ensure!(!field.is_empty(), InvalidFormat, "field {} is empty", column + 1);
        if self.pace == Pace::Careful && self.has_separator {
            self.spelling.survey_now(self.separator);
        }
        let plain = self.spelling.respell(field, self.separator)?;
        let not_a_number = |_| error!(InvalidFormat, "\"{}\" is not a number", excerpt(field));
        self.numbers[column % MOST_NUMBERS] = fast_float2::parse(plain).map_err(not_a_number)?;
        if self.pace == Pace::Careful && column < 3 {
            self.doubles[column] = fast_float2::parse(plain).map_err(not_a_number)?;
        }
        Ok(())
    }
}

/// The spaces in a remark make the commas before it look like decimal marks, so the remark is the better cause to name.
fn blame_words(row: &str, error: Error) -> Error {
    match row.split(is_separator).find(|field| field.starts_with(char::is_alphabetic) && !is_number(field)) {
        Some(word) => {
            error!(InvalidFormat, "\"{}\" is not a number. Words need a header that names every column", excerpt(word))
        }
        None => error,
    }
}

/// A row without its comment, its padding and any brackets round the whole point. Also the colour that ends it.
pub fn content(row: &str) -> (&str, Option<MwColor>) {
    let comment_start = row.find('#').filter(|&at| !starts_with_cell_error(&row[at..]));
    let (row, comment) = row.split_at(comment_start.unwrap_or(row.len()));
    let color = comment.split(is_separator).next().and_then(|word| word.parse().ok());
    // The quote that opens a quoted colour goes with it.
    let row = row.strip_suffix('"').filter(|row| row.matches('"').count() % 2 == 0).unwrap_or(row);
    let row = row.trim_end_matches(|character| is_separator(character) && character != '"');
    let row = row.trim_start_matches(|character| is_padding(character) && character != '"');
    let inside = |[open, close]: [char; 2]| row.strip_prefix(open)?.strip_suffix(close);
    let row = [['(', ')'], ['[', ']']].into_iter().find_map(inside).map_or(row, str::trim);
    let unquoted = row.trim_start_matches('"');
    (
        if unquoted.starts_with("===") || row.chars().all(is_separator) {
            unquoted.trim_matches(is_separator)
        } else {
            row
        },
        color,
    )
}

pub fn is_number(field: &str) -> bool {
    fast_float2::parse::<f32, _>(field.trim_start_matches('\u{2212}')).is_ok()
}

/// Whether a row is words, as opposed to numbers with a slip or a remark in them.
pub fn is_title(row: &str) -> bool {
    let looks_numeric =
        |field: &&str| field.trim_start_matches(['-', '+', '.']).starts_with(|first: char| first.is_ascii_digit());
    let fields = || row.split(is_separator).filter(|field| !field.is_empty());
    let first = fields().next().unwrap_or("");
    let starts_with_word = first.chars().filter(|letter| letter.is_alphabetic()).count() > 3;
    let ends_in_numbers = fields().rev().take_while(|field| is_number(field)).count() >= 2;
    let is_mostly_words = 2 * fields().filter(looks_numeric).count() <= fields().count();
    let is_only_a_date = is_date(first) && !fields().any(is_number);
    !is_number(first) && !ends_in_numbers && (is_mostly_words || starts_with_word || is_only_a_date)
}

/// Whether a field is a date with a whole year, such as `2024-05-01` or `1.5.2024`.
fn is_date(field: &str) -> bool {
    let date = field.split('T').next().unwrap_or(field);
    ['-', '/', '.'].into_iter().any(|separator| {
        let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit()).then_some(part.len());
        let lengths: Option<Vec<usize>> = date.split(separator).map(digits).collect();
        matches!(lengths.as_deref(), Some([4, 1..=2, 1..=2] | [1..=2, 1..=2, 4]))
    })
}
