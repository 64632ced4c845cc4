//! Estimates the memory that reading a file will take, without reading it.
//!
//! Parsing multiplies a file's size: `{},` is three bytes of JSON, and hundreds as a feature. That is tolerable in a
//! file as large as it looks. After a thousandfold unpacking it is not, so what comes out of an archive is weighed
//! first. The sizes below are rounded up from those of the parsers' and readers' own types.

use super::identify::Format;
use super::maps::{dbase, shapefile};

const FEATURE: usize = 384;
/// A position, or the start of a ring or a line.
const LIST: usize = 48;
/// A key and its value.
const PROPERTY: usize = 96;
/// An element, a run of text or an attribute.
const XML_NODE: usize = 128;
/// The longest text that a reference to an entity may stand for.
const XML_ENTITY: usize = 256;
/// A point of text, as floats and as doubles.
const ROW: usize = 36;
/// What splitting a row into cells takes for each of its bytes.
const BYTE_OF_ROW: usize = 32;

/// The bytes that reading a file takes, with any `.dbf`. Formats that are arrays of numbers grow little, and count none.
pub fn estimate(format: Format, bytes: &[u8], dbf: &[u8]) -> usize {
    let count = |byte: u8| memchr::memchr_iter(byte, bytes).count();
    let counts_and_sizes: &[(usize, usize)] = match format {
        Format::Json => &[(count(b'{'), FEATURE), (count(b'['), LIST), (count(b':'), PROPERTY)],
        Format::Xml | Format::XmlVtk => &[(count(b'<') + count(b'='), XML_NODE), (count(b'&'), XML_ENTITY)],
        Format::Shapefile => &[(shapefile::count_records(bytes), FEATURE), (dbase::count_cells(dbf), PROPERTY)],
        Format::Text => &[(count(b'\n').max(count(b'\r')), ROW), (longest_row(bytes), BYTE_OF_ROW)],
        Format::Gzip | Format::Zip | Format::Png | Format::Tck | Format::Trk | Format::LegacyVtk => &[],
    };
    counts_and_sizes.iter().map(|&(count, size)| count.saturating_mul(size)).fold(0, usize::saturating_add)
}

fn longest_row(text: &[u8]) -> usize {
    let mut longest = 0;
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text).chain([text.len()]) {
        longest = longest.max(end - start);
        start = end;
    }
    longest
}
