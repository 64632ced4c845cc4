//! MRtrix tracks: a text header, then triples. A NaN triple ends a line, and an infinite one the file.

use super::LineSet;
use super::binary::ByteOrder;
use super::records::excerpt;
use crate::ensure;
use crate::error;
use crate::error::Result;

pub fn read(bytes: &[u8]) -> Result<LineSet> {
    let end =
        memchr::memmem::find_iter(bytes, b"\nEND").find(|&at| bytes.get(at + 4).is_none_or(u8::is_ascii_whitespace));
    let end = end.ok_or_else(|| error!(InvalidFormat, "byte {}: the .tck header has no END", bytes.len()))?;
    let header = String::from_utf8_lossy(&bytes[..end]);
    let field = |key: &str| {
        let value = header
            .lines()
            .filter_map(|line| line.split_once(':'))
            .find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        value
            .map(|(_, value)| value.trim())
            .ok_or_else(|| error!(InvalidFormat, "byte {end}: the .tck header has no \"{key}\""))
    };
    let (file, datatype) = (field("file")?, field("datatype")?);
    let start = file
        .strip_prefix('.')
        .and_then(|offset| offset.trim().parse().ok())
        .filter(|start| (end + 4..=bytes.len()).contains(start));
    let start = start.ok_or_else(|| {
        error!(InvalidFormat, "\"file: {}\" is not a byte offset from {} to {}", excerpt(file), end + 4, bytes.len())
    })?;
    let doubles = |order: ByteOrder| {
        move |triple: &[u8; 24]| [0, 8, 16].map(|at| f64::from_le_bytes(order.bytes(triple, at)) as f32)
    };
    let (set, ended) = match datatype.to_ascii_lowercase().as_str() {
        "float32le" => read_triples(bytes, start, |triple: &[u8; 12]| ByteOrder::Little.point(triple)),
        "float32be" => read_triples(bytes, start, |triple: &[u8; 12]| ByteOrder::Big.point(triple)),
        "float64le" => read_triples(bytes, start, doubles(ByteOrder::Little)),
        "float64be" => read_triples(bytes, start, doubles(ByteOrder::Big)),
        _ => Err(error!(
            InvalidFormat,
            "the .tck datatype \"{}\" is not Float32 or Float64, LE or BE",
            excerpt(datatype)
        )),
    }?;
    // The header's count lags when MRtrix is interrupted, so only a shortfall is a fault.
    let count = field("count").ok().and_then(|count| count.parse().ok()).unwrap_or(0);
    ensure!(
        ended >= count,
        InvalidFormat,
        "byte {}: the .tck header counts {count} lines, but the file has {ended}",
        bytes.len()
    );
    Ok(set)
}

/// Returns the lines, and how many there were with the empty ones.
fn read_triples<const N: usize>(
    bytes: &[u8],
    start: usize,
    decode: impl Fn(&[u8; N]) -> [f32; 3],
) -> Result<(LineSet, usize)> {
    let (mut set, mut ended, mut rest) = (LineSet::new(true), 0, bytes[start..].as_chunks::<N>().0);
    set.points.reserve(super::checked_count(rest.len())? as usize);
    while let Some(length) = rest.iter().position(|triple| !decode(triple)[0].is_finite()) {
        set.points.extend(rest[..length].iter().map(&decode));
        set.end_line()?;
        if decode(&rest[length])[0].is_infinite() {
            return Ok((set, ended + usize::from(length > 0)));
        }
        (rest, ended) = (&rest[length + 1..], ended + 1);
    }
    Err(error!(InvalidFormat, "byte {}: the .tck file stops before its end mark, after {ended} lines", bytes.len()))
}
