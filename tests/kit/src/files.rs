//! Reads any bytes as one format, and checks what comes of them.

use crate::check;
use meshwright::error::{Error, MwStatus, Result};
use meshwright::formats::{self, MwMapOptions, MwProjection};
use meshwright::generators::region::{self, Regions};
use meshwright::generators::streamlines::{self, Lines};
use meshwright::mesh::OwnedMesh;

/// Each format, and the bytes that make the readers take a file for it.
pub const FORMATS: [(&str, &[u8]); 17] = [
    ("line-text", b""),
    ("tck", b"mrtrix tracks\n"),
    ("trk", b"TRACK\0"),
    ("vtk", b"# vtk DataFile Version "),
    ("region-text", b""),
    ("geojson", b"{"),
    ("geojson-sequence", b"\x1e"),
    ("topojson", b"{\"type\":\"Topology\","),
    ("table", b"line,x,y,z,"),
    ("shapefile", b"\0\0\x27\x0a"),
    ("svg", b"<svg "),
    ("bitmap", b"\x89PNG"),
    ("gpx", b"<?xml version=\"1.0\" encoding=\"UTF-8\"?><gpx>"),
    ("vtp", b"<VTKFile "),
    ("trx", b"PK\x03\x04"),
    ("zip", b"PK\x03\x04"),
    ("gzip", b"\x1f\x8b"),
];

/// Asserts that the bytes are refused, or give a set that is consistent and makes a valid mesh.
pub fn verify(format: &str, bytes: &[u8]) {
    let start = FORMATS.iter().find(|(name, _)| *name == format).expect("a format").1;
    let bytes = [start, bytes.strip_prefix(start).unwrap_or(bytes)].concat();
    trace_any_field(&bytes);
    // The smooth normals of an uneven region can lean away from a cliff, so its winding is judged from above.
    build_regions(&bytes).map_or_else(assert_is_of_the_file, check::check_in_plan);
    if !matches!(format, "region-text" | "bitmap") {
        build_lines(&bytes).map_or_else(assert_is_of_the_file, |mesh| check::check(&mesh));
    }
}

/// A file is no invalid argument, unless its numbers are not finite or its polygons stand upright.
fn assert_is_of_the_file(error: Error) {
    let is_of_the_data = ["not a finite", "lie in X and Y"].iter().any(|cause| error.to_string().contains(cause));
    assert!(error.status() != MwStatus::InvalidArgument || is_of_the_data, "{error}");
}

/// A field that is read can be traced.
fn trace_any_field(bytes: &[u8]) {
    use meshwright::field::{MwSeeding, MwTraceStyle, Trace, Tracer};
    let Ok(Some(set)) = formats::Source::of(bytes).field(&Default::default()) else { return };
    let style = MwTraceStyle { seeding: MwSeeding::Box, seed_count: 9, max_steps: 50, ..MwTraceStyle::default() };
    let mut tracer = Tracer::default();
    let lines = tracer.trace(&Trace { field: set.field(), style, ..Trace::default() }).expect("a usable field");
    assert!(lines.points.as_flattened().iter().all(|coordinate| coordinate.is_finite()));
}

fn build_lines(bytes: &[u8]) -> Result<OwnedMesh> {
    let set = formats::read_lines(bytes)?;
    assert!(
        set.offsets.last() == Some(&(set.points.len() as u32))
            && set.scalars.iter().all(|(_, values)| values.len() == set.points.len())
    );
    let lines = Lines { points: &set.points, offsets: &set.offsets, colors: &set.colors, ..Lines::default() };
    OwnedMesh::build(|writer| streamlines::build(&mut streamlines::Scratch::default(), &lines, writer))
}

fn build_regions(bytes: &[u8]) -> Result<OwnedMesh> {
    let projection = if bytes.len().is_multiple_of(4) { MwProjection::WebMercator } else { MwProjection::None };
    let set = formats::read_regions(bytes, &MwMapOptions { projection, ..MwMapOptions::default() })?;
    let regions = Regions {
        points: &set.points,
        ring_offsets: &set.ring_offsets,
        region_offsets: &set.region_offsets,
        ..Regions::default()
    };
    OwnedMesh::build(|writer| region::build(&mut region::Scratch::default(), &regions, &mut [], writer))
}
