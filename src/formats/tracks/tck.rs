//! MRtrix tracks: a text header, then triples. A NaN triple ends a line, and an infinite one the file.

use crate::error;
use crate::error::Result;
use crate::formats::decode::binary::ByteOrder;
use crate::formats::message::excerpt;
use crate::formats::shapes::{Points, Polylines, Space, checked_count, end_line};

const HEADER_END: &[u8] = b"\nEND";

pub fn read(bytes: &[u8]) -> Result<Polylines> {
    let is_whole_word = |&at: &usize| bytes.get(at + HEADER_END.len()).is_none_or(u8::is_ascii_whitespace);
    let end = memchr::memmem::find_iter(bytes, HEADER_END).find(is_whole_word);
    let end = end.ok_or_else(|| error!(InvalidFormat, "byte {}: the .tck header has no END", bytes.len()))?;
    let header = String::from_utf8_lossy(&bytes[..end]);
    let field = |key: &str| {
        let mut fields = header.lines().filter_map(|line| line.split_once(':'));
        let value = fields.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim());
        value.ok_or_else(|| error!(InvalidFormat, "byte {end}: the .tck header has no \"{key}\""))
    };

    // The header's count is not read. It is wrong whenever MRtrix was interrupted, and MRtrix ignores it too.
    let file = field("file")?;
    let possible_starts = end + HEADER_END.len()..=bytes.len();
    let start = file.strip_prefix('.').and_then(|offset| offset.trim().parse().ok());
    let start = start.filter(|start| possible_starts.contains(start)).ok_or_else(|| {
        let (least, most) = possible_starts.into_inner();
        error!(InvalidFormat, "\"file: {}\" is not a byte offset from {least} to {most}", excerpt(file))
    })?;

    let doubles = |order: ByteOrder| move |triple: &[u8; 24]| [0, 8, 16].map(|at| order.f64(triple, at) as f32);
    let datatype = field("datatype")?;
    match datatype.to_ascii_lowercase().as_str() {
        "float32le" => read_triples(bytes, start, |triple: &[u8; 12]| ByteOrder::Little.point(triple)),
        "float32be" => read_triples(bytes, start, |triple: &[u8; 12]| ByteOrder::Big.point(triple)),
        "float64le" => read_triples(bytes, start, doubles(ByteOrder::Little)),
        "float64be" => read_triples(bytes, start, doubles(ByteOrder::Big)),
        _ => {
            let datatype = excerpt(datatype);
            Err(error!(InvalidFormat, "the .tck datatype \"{datatype}\" is not Float32 or Float64, LE or BE"))
        }
    }
}

fn read_triples<const N: usize>(
    bytes: &[u8],
    start: usize,
    decode: impl Fn(&[u8; N]) -> [f32; 3],
) -> Result<Polylines> {
    let (mut triples, part_of_a_triple) = bytes[start..].as_chunks::<N>();
    let mut points = Vec::with_capacity(checked_count(triples.len())? as usize);
    let mut offsets = vec![0];
    let mut has_end_mark = false;
    while !has_end_mark && let Some(length) = triples.iter().position(|triple| !decode(triple)[0].is_finite()) {
        points.extend(triples[..length].iter().map(&decode));
        end_line(&mut offsets, points.len())?;
        has_end_mark = decode(&triples[length])[0].is_infinite();
        triples = &triples[length + 1..];
    }
    let stops_inside_line = !triples.is_empty() || !part_of_a_triple.is_empty();
    if stops_inside_line && !has_end_mark {
        let line = offsets.len() - 1;
        return Err(error!(InvalidFormat, "byte {}: the .tck file stops inside line {line}", bytes.len()));
    }
    Ok(Polylines::new(Points::Single(points), offsets, Space::ZUp))
}
