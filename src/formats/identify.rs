//! Tells a file's format from its first bytes.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Tck,
    Trk,
    LegacyVtk,
    Text,
}

/// How much of a file is looked at.
const HEAD: usize = 4096;

pub fn identify(bytes: &[u8]) -> Format {
    let head = &bytes[..bytes.len().min(HEAD)];
    let text = encoding_rs::UTF_8.decode(head).0;
    let text = text.trim_start();
    if head.starts_with(b"mrtrix tracks") {
        Format::Tck
    } else if head.starts_with(b"TRACK") && head.contains(&0) {
        Format::Trk
    } else if text.starts_with("# vtk DataFile") {
        Format::LegacyVtk
    } else if text.starts_with(['{', '\u{1e}']) {
        Format::Json
    } else {
        Format::Text
    }
}
