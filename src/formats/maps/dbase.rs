//! The `.dbf` of a Shapefile: a dBASE III table, whose cells are text of fixed widths.

use crate::error::Result;
use crate::formats::decode::binary::ByteOrder::Little;
use crate::formats::message::excerpt;
use crate::{ensure, error};
use encoding_rs::{Encoding, UTF_8};

/// The size of the header's first part, and of each column's description after it.
const BLOCK: usize = 32;
const ROW_COUNT: usize = 4;
const HEADER_LENGTH: usize = 8;
const ROW_LENGTH: usize = 10;
const LANGUAGE_DRIVER: usize = 29;
const END_OF_COLUMNS: u8 = 0x0d;
const DELETED: u8 = b'*';

struct Column {
    name: String,
    kind: u8,
    width: usize,
}

/// The keys and values of a row, or `None` where it was deleted.
pub type Row = Option<Vec<(String, String)>>;

pub fn read(dbf: &[u8], cpg: &[u8]) -> Result<Vec<Row>> {
    let cut_short = || error!(InvalidFormat, "byte {}: the .dbf is damaged or cut short", dbf.len());
    let header = dbf.get(..BLOCK).ok_or_else(cut_short)?;
    let length_at = |at: usize| usize::from(Little.i16(header, at) as u16);
    let header_length = length_at(HEADER_LENGTH);
    let row_length = length_at(ROW_LENGTH);
    let encoding = encoding(cpg, header[LANGUAGE_DRIVER]);

    let descriptions = dbf.get(BLOCK..header_length).ok_or_else(cut_short)?.chunks_exact(BLOCK);
    let mut columns = Vec::new();
    for description in descriptions.take_while(|description| description[0] != END_OF_COLUMNS) {
        let name = decode(&description[..11], encoding)?;
        columns.push(Column { name, kind: description[11], width: description[16].into() });
    }
    // A row starts with the byte that marks it as deleted.
    let widths = columns.iter().map(|column| column.width);
    let fits = widths.clone().all(|width| width > 0) && widths.sum::<usize>() < row_length;
    ensure!(fits, InvalidFormat, "byte {ROW_LENGTH}: the .dbf's columns do not fit its rows");

    let size = (Little.i32(header, ROW_COUNT) as u32 as usize).checked_mul(row_length);
    let rows = size.and_then(|size| dbf[header_length..].get(..size)).ok_or_else(cut_short)?;
    let read_row = |(number, row): (usize, &[u8])| {
        let cells = (row[0] != DELETED).then(|| read_cells(&row[1..], &columns, encoding));
        cells.transpose().map_err(|error| error.within("feature", number))
    };
    rows.chunks_exact(row_length).enumerate().map(read_row).collect()
}

/// The number of cells, without reading them. A row with none counts as one.
pub fn count_cells(dbf: &[u8]) -> usize {
    let Some(header) = dbf.get(..BLOCK) else { return 0 };
    let columns = usize::from(Little.i16(header, HEADER_LENGTH) as u16).saturating_sub(BLOCK) / BLOCK;
    let rows = Little.i32(header, ROW_COUNT) as u32 as usize;
    // A cell has at least a byte, so a false count is left for the reader to name.
    rows.saturating_mul(columns.max(1)).min(dbf.len())
}

fn read_cells(mut row: &[u8], columns: &[Column], encoding: &'static Encoding) -> Result<Vec<(String, String)>> {
    let mut cells = Vec::with_capacity(columns.len());
    for column in columns {
        let (cell, rest) = row.split_at(column.width);
        row = rest;
        let value = match (column.kind, cell[0]) {
            (b'L', b'T' | b't' | b'Y' | b'y') => "true".into(),
            (b'L', b'F' | b'f' | b'N' | b'n') => "false".into(),
            (b'C' | b'D', _) => decode(cell, encoding)?,
            // Stars stand for a number that is missing.
            (b'N' | b'F', first) if first != b'*' => without_padding_zeros(decode(cell, encoding)?),
            _ => String::new(),
        };
        cells.push((column.name.clone(), value));
    }
    Ok(cells)
}

/// Turns `12.500000` into `12.5`, and `7.000` into `7`.
fn without_padding_zeros(mut number: String) -> String {
    if number.contains('.') && !number.contains(['e', 'E']) {
        number.truncate(number.trim_end_matches('0').trim_end_matches('.').len());
    }
    number
}

fn decode(cell: &[u8], encoding: &'static Encoding) -> Result<String> {
    let cell = cell[..memchr::memchr(0, cell).unwrap_or(cell.len())].trim_ascii();
    let (text, has_errors) = encoding.decode_without_bom_handling(cell);
    // A writer cuts long text at the column's width, even inside a character. A lone last byte is not that: it is
    // as likely a letter in another encoding.
    let kept = text.strip_suffix(char::REPLACEMENT_CHARACTER).unwrap_or(&text);
    let is_only_cut = !kept.is_ascii() && !kept.contains(char::REPLACEMENT_CHARACTER);
    ensure!(
        !has_errors || is_only_cut,
        InvalidFormat,
        "\"{}\" in the .dbf is not {}. Put a .cpg beside it that names its encoding, such as 1252",
        excerpt(&text),
        encoding.name()
    );
    Ok(kept.to_owned())
}

/// The encoding that the `.cpg` names, or else the header's language driver, or else UTF-8.
fn encoding(cpg: &[u8], language_driver: u8) -> &'static Encoding {
    let cpg = UTF_8.decode(cpg).0;
    let label = cpg.trim();
    // Such as "1252", "ANSI 1251" and "88591".
    let number = label.trim_start_matches(|character: char| !character.is_ascii_digit());
    let by_number = || match number.strip_prefix("8859") {
        Some(part) => Encoding::for_label(format!("iso-8859-{}", part.trim_start_matches(['-', '_'])).as_bytes()),
        None => codepage::to_encoding(number.parse().ok()?),
    };
    let by_driver = || {
        codepage::to_encoding(match language_driver {
            0x03 | 0x57..=0x59 => 1252,
            0x13 | 0x7b => 932,
            0x4d | 0x7a => 936,
            0x4e | 0x79 => 949,
            0x4f | 0x78 => 950,
            0x26 | 0x65 => 866,
            0x50 | 0x7c => 874,
            0xc8 => 1250,
            0xc9 => 1251,
            0xca => 1254,
            0xcb => 1253,
            0xcc => 1257,
            _ => return None,
        })
    };
    Encoding::for_label(label.as_bytes()).or_else(by_number).or_else(by_driver).unwrap_or(UTF_8)
}
