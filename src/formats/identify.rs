//! Tells a file's format from its first bytes, and names those that are not read.

use super::message::excerpt;
use crate::error;
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Gzip,
    Zip,
    Png,
    Shapefile,
    Tck,
    Trk,
    LegacyVtk,
    XmlVtk,
    /// Any other XML, which its root element names.
    Xml,
    Json,
    Text,
}

/// How much of a file is looked at.
const HEAD: usize = 4096;

const SIGNATURES: [(&[u8], Format); 6] = [
    (b"\x1f\x8b", Format::Gzip),
    (b"PK\x03\x04", Format::Zip),
    (b"PK\x05\x06", Format::Zip),
    (b"\x89PNG", Format::Png),
    (b"\0\0\x27\x0a", Format::Shapefile),
    (b"mrtrix tracks", Format::Tck),
];

/// How binary files start that people mistake for ones that are read.
const FOREIGN_BINARIES: &[(&[u8], &str)] = &[
    (b"\xd0\xcf\x11\xe0", "an Excel workbook (.xls). Save it as CSV"),
    (b"SQLite format 3", "a GeoPackage or another SQLite database. Export it as GeoJSON"),
    (b"fgb\x03", "FlatGeobuf. Export it as GeoJSON"),
    (b"PAR1", "Parquet. Export it as CSV or GeoJSON"),
    (b"\xff\xd8\xff", "a JPEG image, which blurs colours. Save the original as PNG"),
    (b"BM", "a BMP image. Save it as PNG"),
    (b"GIF8", "a GIF image. Save it as PNG"),
    (b"II*\0", "a TIFF image. Save it as PNG"),
    (b"MM\0*", "a TIFF image. Save it as PNG"),
    (b"8BPS", "a Photoshop image. Save it as PNG"),
    (b"glTF", "a glTF model"),
    (b"Kaydara FBX", "an FBX model"),
    (b"AC10", "an AutoCAD drawing (.dwg)"),
    (b"\x89HDF", "HDF5"),
    (b"\x93NUMPY", "a NumPy array. Save it as CSV"),
    (b"7z\xbc\xaf", "a 7-Zip archive. Unpack it first"),
    (b"Rar!", "a RAR archive. Unpack it first"),
    (b"BZh", "packed by bzip2. Unpack it first"),
    (b"\xfd7zXZ", "packed by xz. Unpack it first"),
    (b"\x28\xb5\x2f\xfd", "packed by Zstandard. Unpack it first"),
    (b"\x03", "the .dbf of a Shapefile, or another dBASE table. Open the .shp"),
];

/// The same for text, as its first words.
const FOREIGN_TEXTS: &[(&[&str], &str)] = &[
    (&["version", "https://git-lfs"], "a Git LFS pointer, in place of the file itself. Run git lfs pull"),
    (&["%PDF"], "a PDF document. Save it as SVG"),
    (&["ply", "format"], "a PLY model"),
    (&["0", "SECTION"], "a DXF drawing"),
    (&["POLYGON"], "well-known text (WKT). Export it as GeoJSON"),
    (&["MULTIPOLYGON"], "well-known text (WKT). Export it as GeoJSON"),
    (&["LINESTRING"], "well-known text (WKT). Export it as GeoJSON"),
    (&["MULTILINESTRING"], "well-known text (WKT). Export it as GeoJSON"),
    (&["GEOGCS["], "the .prj of a Shapefile. Open the .shp"),
    (&["PROJCS["], "the .prj of a Shapefile. Open the .shp"),
    (&["v", "", "", "", "v"], "a Wavefront OBJ model"),
];

pub fn identify(bytes: &[u8]) -> Result<Format> {
    let head = &bytes[..bytes.len().min(HEAD)];
    if let Some(&(_, format)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Ok(format);
    }
    let text = encoding_rs::UTF_8.decode(head).0;
    let text = text.trim_start();
    let is_binary = is_binary(text.as_bytes());
    let is_list_of_objects = text.strip_prefix('[').is_some_and(|list| list.trim_start().starts_with('{'));
    let is_markup = text.starts_with("<?") || text.starts_with("<!") || text.contains("</") || text.contains("/>");
    if text.starts_with("TRACK") && is_binary {
        Ok(Format::Trk)
    } else if text.starts_with("# vtk DataFile") {
        Ok(Format::LegacyVtk)
    } else if text.starts_with('<') && text.contains("<VTKFile") {
        Ok(Format::XmlVtk)
    } else if text.starts_with('<') && (is_markup || text.starts_with("<svg") || text.starts_with("<gpx")) {
        identify_markup(text)
    } else if text.starts_with(['{', '\u{1e}']) || is_list_of_objects {
        Ok(Format::Json)
    } else if is_binary {
        let known = FOREIGN_BINARIES.iter().find(|(signature, _)| head.starts_with(signature));
        Err(foreign(known.map_or("binary, in an unknown format, or UTF-16 with no byte-order mark", |known| known.1)))
    } else {
        foreign_text(text).map_or(Ok(Format::Text), |what| Err(foreign(what)))
    }
}

/// Whether decoded text has control characters at its start, as a binary header does, or many further on. A stray one
/// in a cell of a table does not count.
fn is_binary(text: &[u8]) -> bool {
    const START: usize = 32;
    let controls = |text: &[u8]| {
        text.iter().filter(|&&byte| byte < b' ' && !b"\t\n\r\x0b\x0c\x1a\x1b\x1e".contains(&byte)).count()
    };
    controls(&text[..text.len().min(START)]) >= 2 || controls(text) * 16 > text.len()
}

/// A failed download often leaves a web page, which is seldom well-formed XML.
fn identify_markup(text: &str) -> Result<Format> {
    let lowercase = text.to_ascii_lowercase();
    let is_web_page = lowercase.starts_with("<!doctype html") || lowercase.starts_with("<html");
    if is_web_page { Err(foreign("a web page (HTML)")) } else { Ok(Format::Xml) }
}

fn foreign_text(text: &str) -> Option<&'static str> {
    let rows = || text.lines().filter(|row| !row.starts_with(['#', 'o']) && !row.starts_with("mtllib"));
    let starts_with = |starts: &[&str]| {
        let mut words = rows().flat_map(str::split_whitespace);
        starts.iter().all(|start| words.next().is_some_and(|word| word.starts_with(start)))
    };
    // "POLYGON 1" is a title, and well-known text has a bracket.
    let first_row_has_bracket = rows().next().is_some_and(|row| row.contains('('));
    let matches =
        |&&(starts, what): &&(&[&str], &str)| starts_with(starts) && (first_row_has_bracket || !what.contains("WKT"));
    FOREIGN_TEXTS.iter().find(matches).map(|&(_, what)| what)
}

/// The error for a table that holds whole shapes in its cells, as a GIS writes one, if that is what the text is.
pub fn table_of_geometries(bytes: &[u8]) -> Option<Error> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]);
    let first_cells = head.lines().nth(1)?.replace(' ', "");
    let starts = ["LINESTRING(", "LINESTRINGZ(", "POLYGON(", "POLYGONZ("];
    let has_geometry = starts.iter().any(|start| first_cells.contains(start));
    has_geometry.then(|| foreign("a table of well-known text (WKT). Export it as GeoJSON"))
}

/// The error for XML whose root element is not one that is read.
pub fn foreign_xml(root: &str) -> Error {
    match root {
        "kml" => foreign("KML. Export it as GeoJSON"),
        "osm" => foreign("OpenStreetMap XML. Export it as GeoJSON"),
        "FeatureCollection" => foreign("GML. Export it as GeoJSON"),
        "TrainingCenterDatabase" => foreign("Garmin TCX. Export it as GPX"),
        "Workbook" => foreign("an Excel workbook in XML. Save it as CSV"),
        other => foreign(&format!("XML that starts with <{}>", excerpt(other))),
    }
}

/// What a zip is, if one of its paths shows that it is a document of another kind.
pub fn foreign_zip_entry(path: &str) -> Option<Error> {
    Some(foreign(match path {
        "xl/workbook.xml" | "xl/workbook.bin" => "an Excel workbook (.xlsx). Save it as CSV",
        "word/document.xml" => "a Word document (.docx)",
        "content.xml" => "an OpenDocument file, such as .ods. Save it as CSV",
        "doc.kml" => "KML in a zip (.kmz). Export it as GeoJSON",
        _ => return None,
    }))
}

/// Says what a file is, and what is read.
pub fn foreign(what: &str) -> Error {
    error!(
        InvalidFormat,
        "the file is {what}. Meshwright reads GeoJSON, TopoJSON, Shapefile, SVG, province bitmaps in PNG, region text, \
         CSV and line text, GPX, VTK, .vtp, .tck, .trk and .trx, plain or in gzip or zip"
    )
}
