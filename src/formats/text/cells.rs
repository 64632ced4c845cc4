//! Splits a row into cells, with a CSV library's rules for quotes.

use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_COLUMNS;
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use std::ops::Range;

/// What a spreadsheet writes in a cell that it could not work out.
const CELL_ERRORS: [&str; 8] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NUM!", "#NAME?", "#NULL!", "#SPILL!"];

/// Spaces, and what some programs wrap round a field.
pub fn is_padding(character: char) -> bool {
    matches!(character, ' ' | '\t' | '"' | '\u{a0}' | '\u{feff}' | '\u{1a}')
}

/// What can stand between two numbers.
pub fn is_separator(character: char) -> bool {
    is_padding(character) || matches!(character, ',' | ';')
}

pub fn starts_with_cell_error(text: &str) -> bool {
    CELL_ERRORS.iter().any(|error| text.starts_with(error))
}

/// What parts a row's cells: the first of these that it has outside quotes, or else a space.
pub fn delimiter_of(row: &str) -> u8 {
    b"\t;,|".iter().copied().find(|&delimiter| has_delimiter(row, delimiter)).unwrap_or(b' ')
}

pub fn has_delimiter(row: &str, delimiter: u8) -> bool {
    row.trim().split('"').step_by(2).any(|unquoted| unquoted.as_bytes().contains(&delimiter))
}

/// The cells of the last row that was split.
pub struct Cells {
    pub delimiter: u8,
    reader: Box<Reader>,
    /// The cells' text, end to end and without its quotes.
    text: String,
    ends: Vec<usize>,
    ranges: Vec<Range<usize>>,
}

impl Cells {
    pub fn new(delimiter: u8) -> Self {
        let reader = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        Self { delimiter, reader, text: String::new(), ends: Vec::new(), ranges: Vec::new() }
    }

    /// Splits a row. Returns false if it ends inside quotes, as a cell with a line break in it does.
    pub fn split(&mut self, row: &str) -> Result<bool> {
        let spaced = (self.delimiter == b' ' && row.contains('\t')).then(|| row.replace('\t', " "));
        let row = spaced.as_deref().unwrap_or(row);
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        bytes.resize(row.len() + 1, 0);
        self.ends.resize(row.len() + 2, 0);
        self.reader.reset();
        let (_, _, length, count) = self.reader.read_record(row.as_bytes(), &mut bytes, &mut self.ends);
        let (result, _, _, last) = self.reader.read_record(b"\n", &mut bytes[length..], &mut self.ends[count..]);
        bytes.truncate(length);
        self.text = String::from_utf8(bytes).expect("only ASCII was taken out");

        self.ranges.clear();
        let mut start = 0;
        for &end in &self.ends[..count + last] {
            // Columns that are lined up have any number of spaces between them.
            if start < end || self.delimiter != b' ' {
                self.ranges.push(start..end);
            }
            start = end;
        }
        while self.ranges.last().is_some_and(|last| self.text[last.clone()].chars().all(is_padding)) {
            self.ranges.pop();
        }
        ensure!(self.len() <= MW_MAX_COLUMNS as usize, LimitExceeded, "a row has more than {MW_MAX_COLUMNS} columns");
        Ok(result == ReadRecordResult::Record || row.is_empty())
    }

    /// The number of cells, less any empty ones at the end.
    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    /// A cell without its padding. Those past the end are empty.
    pub fn get(&self, column: usize) -> &str {
        self.ranges.get(column).map_or("", |range| self.text[range.clone()].trim_matches(is_padding))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|column| self.get(column))
    }
}
