//! Small files that would take far more memory than the limits allow.

use crate::samples::{dbf, gzip, shp, zip};

const MEGABYTE: usize = 1 << 20;

/// A name, and how to make the file. The size is about the megabytes that the file unpacks to, or claims to.
pub type Bomb = (&'static str, fn(usize) -> Vec<u8>);

/// Each passes a limit at a size of 16 or more, though that many megabytes may be unpacked.
pub const WHEN_PARSED: [Bomb; 7] = [
    ("gzip of empty JSON objects", |size| repeated(br#"{"type":"FeatureCollection","features":["#, b"{},", size)),
    ("gzip of one-point lines", |size| {
        repeated(br#"{"type":"MultiLineString","coordinates":["#, b"[[0,0]],", 2 * size)
    }),
    ("gzip of empty XML elements", |size| repeated(b"<svg>", b"<a/>", size)),
    ("gzip of one row of text", |size| repeated(b"x,y,", b"0,", size)),
    ("gzip of empty shapes", |size| repeated(&shp(0, &[]), &[0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 0], size)),
    ("gzip of a style sheet", style_sheet),
    ("zip of a .dbf of one-byte cells", narrow_cells),
];

/// A gzip file of a start, and then megabytes of one unit. Its members repeat, which makes it quick to write.
pub fn repeated(start: &[u8], unit: &[u8], megabytes: usize) -> Vec<u8> {
    const MEMBERS_IN_MEGABYTE: usize = 16;
    let member = gzip(&unit.repeat(MEGABYTE / MEMBERS_IN_MEGABYTE / unit.len()));
    [gzip(start), member.repeat(megabytes * MEMBERS_IN_MEGABYTE)].concat()
}

/// Each selector of a rule gets its own copy of the declarations.
fn style_sheet(size: usize) -> Vec<u8> {
    let count = 256 * size;
    gzip(format!("<svg><style>{}a{{{}}}</style></svg>", "a,".repeat(count), "b:c;".repeat(count)).as_bytes())
}

fn narrow_cells(size: usize) -> Vec<u8> {
    let rows = size * MEGABYTE / 4;
    let mut table = dbf(&[]);
    table[4..8].copy_from_slice(&(rows as u32).to_le_bytes());
    // The width of a row, and of its one column.
    table[10] = 2;
    table[48] = 1;
    table.extend(b" a".repeat(rows));
    zip(&[("a.shp", &shp(0, &[])), ("a.dbf", &table)])
}

/// A zip whose one entry claims a size.
pub fn zip_that_claims(bytes: u32) -> Vec<u8> {
    let mut archive = zip(&[("a.csv", b"0 0 0")]);
    let directory = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[directory + 24..][..4].copy_from_slice(&bytes.to_le_bytes());
    archive
}

/// The header of a square PNG of 8 bytes a pixel, with no pixels after it.
pub fn png_that_claims(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[]).unwrap();
    bytes
}

/// A square PNG of one colour, at one bit a pixel.
pub fn blank_png(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&vec![0; (side.div_ceil(8) * side) as usize]).unwrap();
    bytes
}
