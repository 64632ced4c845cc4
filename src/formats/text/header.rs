//! Finds the row that names a table's columns, among any titles, comments and units above the data.

use super::cells::{Cells, delimiter_of, has_delimiter, is_separator};
use super::columns::Columns;
use super::records::{content, is_number, is_title};
use super::rows::Rows;
use crate::error::Result;
use crate::formats::message::listing;
use crate::{ensure, error};

/// How many rows may come before the data of a table.
const MOST_TITLE_ROWS: usize = 256;
/// Words that show a row with spaces to be a sentence about x and y, and no header.
const SENTENCE_WORDS: [&str; 10] = ["and", "are", "as", "by", "for", "in", "is", "of", "the", "with"];

pub struct Header<'a> {
    pub columns: Columns,
    /// The header's own row, and its line.
    pub text: &'a str,
    pub line: usize,
    /// The rows from the first one of data.
    pub data: Rows<'a>,
    pub delimiter: u8,
}

/// A row above the data, which may be the header.
#[derive(Clone, Copy)]
struct Title<'a> {
    text: &'a str,
    is_comment: bool,
    /// The rows after it.
    below: Rows<'a>,
}

/// The header, unless the text has none or it only says what holds without one.
pub fn find<'a>(text: &'a str, line_column: Option<&str>) -> Result<Option<Header<'a>>> {
    let titles = titles(text);
    let mut found = None;
    // The last row that names a position is the header. Failing that, the last title may name the other columns.
    let by_position = titles.iter().rev().map(|&title| (title, true));
    for (title, needs_position) in by_position.chain(titles.last().map(|&title| (title, false))) {
        let header = read(title, needs_position, line_column);
        found = header.map_err(|error| error.within("line", title.below.line))?;
        if found.is_some() {
            break;
        }
    }
    let is_missing = found.is_none() && line_column.is_some_and(|name| name != "-");
    ensure!(!is_missing, InvalidArgument, "a column is to part the lines, but no header names the columns");
    // Bare numbers are never parted by bars.
    Ok(found.filter(|header| !header.columns.are_in_plain_order() || header.delimiter == b'|'))
}

fn titles(text: &str) -> Vec<Title<'_>> {
    let mut rows = Rows::new(text);
    let mut titles = Vec::new();
    while let Some(row) = rows.next().filter(|_| titles.len() < MOST_TITLE_ROWS) {
        let comment = row.trim_start().strip_prefix('#').map(str::trim_start);
        let text = comment.unwrap_or(row);
        if text.chars().all(is_separator) || text.starts_with("===") {
            continue;
        }
        if comment.is_none() && !is_title(content(row).0) {
            break;
        }
        titles.push(Title { text, is_comment: comment.is_some(), below: rows });
    }
    titles
}

fn read<'a>(title: Title<'a>, needs_position: bool, line_column: Option<&str>) -> Result<Option<Header<'a>>> {
    let mut cells = Cells::new(delimiter_of(title.text));
    let has_spaces = cells.delimiter == b' ';
    let is_whole_row = cells.split(title.text).unwrap_or(false);
    let text = title.text.trim();
    if let Some(inner) = text.strip_prefix(['(', '[']).and_then(|text| text.strip_suffix([')', ']'])) {
        return if inner.contains(['(', '[']) {
            Ok(None)
        } else {
            read(Title { text: inner, ..title }, needs_position, line_column)
        };
    }
    // With spaces between the names, a unit in brackets looks like one more.
    let names = cells.iter().filter(|name| !(has_spaces && name.starts_with(['(', '['])));
    let mut columns = Columns::new(names.map(str::to_owned).collect());
    let is_prose = |name: &String| name.ends_with(':') || (has_spaces && SENTENCE_WORDS.contains(&name.as_str()));
    if !is_whole_row
        || columns.names.iter().any(is_prose)
        || columns.names.iter().filter(|name| is_number(name)).count() > 1
    {
        return Ok(None);
    }
    let has_position = columns.find_position()?;
    if has_position != needs_position {
        return Ok(None);
    }

    let data = first_data_row(title.below, &columns, &mut cells);
    let first_row = data.clone().next().unwrap_or("");
    // The mark for seconds of arc is no quote.
    let is_parted_alike = has_delimiter(first_row, cells.delimiter)
        || (columns.is_in_degrees() && first_row.as_bytes().contains(&cells.delimiter));
    let delimiter = if is_parted_alike && !has_spaces { cells.delimiter } else { delimiter_of(first_row) };
    let mut first_cells = Cells::new(delimiter);
    first_cells.split(first_row)?;
    let fits_data = first_cells.len() == columns.names.len();
    // A comment or a row of words is a header only if it fits. So is one that does not name the position.
    let is_only_axes = columns.others().next().is_none();
    if !fits_data && (title.is_comment || !has_position || (has_spaces && !is_only_axes)) {
        return Ok(None);
    }
    columns.find_others(line_column)?;
    if !has_position && !place_by_order(&mut columns, has_spaces || title.is_comment)? {
        return Ok(None);
    }
    // A column of numbers that is called "color" is something to colour by.
    if let Some(cell) = columns.color.map(|column| first_cells.get(column)) {
        columns.color = columns.color.filter(|_| !is_number(cell) || cell.parse::<crate::color::MwColor>().is_ok());
    }
    Ok(Some(Header { columns, text: title.text, line: title.below.line, data, delimiter }))
}

/// Passes the rows under a header that have no number in them, such as its units. A position such as `12 m` is
/// data, so that it is read or refused, and never lost.
fn first_data_row<'a>(mut rows: Rows<'a>, columns: &Columns, cells: &mut Cells) -> Rows<'a> {
    let has_digit = |cell: &str| cell.contains(|character: char| character.is_ascii_digit());
    loop {
        let before = rows;
        let Some(row) = rows.next() else { return before };
        let has_number = row.split(|character| is_separator(character) || character == '|').any(is_number);
        let has_position = cells.split(row).is_ok()
            && columns.position.iter().flatten().filter(|&&column| has_digit(cells.get(column))).count() >= 2;
        if (has_number || has_position) && !row.trim_start().starts_with("# ") {
            return before;
        }
    }
}

/// Where no name gives the position, it is the two or three columns that nothing else claims. Returns false if the row
/// is better taken for a title over plain numbers.
fn place_by_order(columns: &mut Columns, may_be_prose: bool) -> Result<bool> {
    let count = columns.names.len();
    let free: Vec<usize> = columns.others().filter(|&column| !columns.is_auxiliary(column)).collect();
    let fits_plain_rules = matches!(count, 1 | 3 | 6 | 7);
    if fits_plain_rules && (may_be_prose || free.len() == count) {
        return Ok(false);
    }
    if !matches!(free.len(), 2 | 3) {
        let names = listing(columns.names.iter().map(String::as_str));
        return Err(error!(InvalidFormat, "none of the columns {names} is named as a position. Name them x, y and z"));
    }
    columns.position = [0, 1, 2].map(|axis| free.get(axis).copied());
    Ok(true)
}
