//! The envelope round a saved map, which tells whether it can still be used.
//!
//! ```text
//! | format | source | contents ... | checksum |      The source is a checksum of what the map was made from.
//! ```
//!
//! Saved work is only a cache. Bytes that are damaged, of another format or of other regions are passed over, and the
//! work is done again. The checksums are CRC-32, which finds accidents and not forgeries.

use crate::archive::{put_plain, take_plain};
use crate::error::Result;
use crate::generators::region::regions::Regions;

/// Raise this when any archived type changes, or what is put in one.
const FORMAT: u32 = 3;

/// A checksum of all that decides a map's topology.
pub fn source_of(regions: &Regions, snap: f32) -> u32 {
    let Regions { points, ring_offsets, region_offsets, style, .. } = regions;
    let settings = [points.len() as u32, ring_offsets.len() as u32, style.fill_rule as u32, snap.to_bits()];
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(bytemuck::cast_slice(&settings));
    hasher.update(bytemuck::cast_slice(points));
    hasher.update(bytemuck::cast_slice(ring_offsets));
    hasher.update(bytemuck::cast_slice(region_offsets));
    hasher.finalize()
}

/// Wraps what `put_contents` appends.
pub fn seal(source: u32, put_contents: impl FnOnce(&mut Vec<u8>) -> Result) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    put_plain(&[FORMAT, source], &mut bytes);
    put_contents(&mut bytes)?;
    put_plain(&crc32fast::hash(&bytes), &mut bytes);
    Ok(bytes)
}

/// The contents, if they are whole and of this source.
pub fn open(source: u32, bytes: &[u8]) -> Option<&[u8]> {
    let (sealed, checksum) = bytes.split_last_chunk()?;
    let mut contents = sealed;
    let is_current = take_plain::<[u32; 2]>(&mut contents)? == [FORMAT, source];
    (is_current && crc32fast::hash(sealed) == u32::from_le_bytes(*checksum)).then_some(contents)
}
