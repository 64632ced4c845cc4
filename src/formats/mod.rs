//! Files as bytes, to points, offsets and attributes, and back. The kind of a file is told by its contents.

mod binary;
mod geojson;
mod line_text;
mod number;
mod placement;
mod records;
mod region_text;
mod tck;
mod trk;
mod vtk;

pub use geojson::{MwMapOptions, MwProjection};
pub use placement::{MwAxes, MwLineOptions};
pub use region_text::write as write_region_text;

use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_POINTS;

/// Polylines, in the file's own coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineSet {
    /// The points of all the lines.
    pub points: Vec<[f32; 3]>,
    /// Where each line starts, and the last one ends.
    pub offsets: Vec<u32>,
    /// A colour for each point, or none.
    pub colors: Vec<MwColor>,
    /// Named channels with a value for each point.
    pub scalars: Vec<(String, Vec<f32>)>,
    /// Whether the format is right-handed with z up, as opposed to being in Unity's axes.
    pub is_z_up: bool,
}

/// Regions, each made of rings that do not repeat their first point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RegionSet {
    /// The points of all the rings: x, height and z, less `origin`.
    pub points: Vec<[f32; 3]>,
    /// The point at which each ring starts, and the last one ends.
    pub ring_offsets: Vec<u32>,
    /// The ring at which each region starts, and the last one ends.
    pub region_offsets: Vec<u32>,
    /// The name of each region, or none.
    pub names: Vec<String>,
    /// The properties of each region, or none. A value that is not a string is left as JSON.
    pub properties: Vec<Vec<(String, String)>>,
    /// The x and z that were taken from every point.
    pub origin: [f64; 2],
    /// The number of geometries that were not polygons.
    pub skipped: u32,
}

impl LineSet {
    fn new(is_z_up: bool) -> Self {
        Self { offsets: vec![0], is_z_up, ..Self::default() }
    }

    /// Ends the current line, unless it has no points.
    fn end_line(&mut self) -> Result {
        let end = checked_count(self.points.len())?;
        if self.offsets.last() != Some(&end) {
            self.offsets.push(end);
        }
        Ok(())
    }
}

impl RegionSet {
    fn new() -> Self {
        Self { ring_offsets: vec![0], region_offsets: vec![0], ..Self::default() }
    }

    fn end_ring(&mut self) -> Result {
        let start = self.ring_offsets.last().map_or(0, |&start| start as usize);
        if matches!(&self.points[start..], [first, .., last] if first == last) {
            self.points.pop();
        }
        self.ring_offsets.push(checked_count(self.points.len())?);
        Ok(())
    }

    fn end_region(&mut self) {
        self.region_offsets.push(self.ring_offsets.len() as u32 - 1);
    }
}

fn checked_count(count: usize) -> Result<u32> {
    ensure!(
        count <= MW_MAX_POINTS as usize,
        LimitExceeded,
        "the file holds more than {MW_MAX_POINTS} points or values"
    );
    Ok(count as u32)
}

/// Reads line text, MRtrix `.tck`, TrackVis `.trk` or legacy VTK polydata.
pub fn read_lines(bytes: &[u8]) -> Result<LineSet> {
    ensure!(!bytes.starts_with(&[0x1f, 0x8b]), InvalidFormat, "the file is compressed with gzip: unpack it first");
    if bytes.starts_with(b"mrtrix tracks") {
        tck::read(bytes)
    } else if bytes.starts_with(b"TRACK") && bytes.iter().take(trk::HEADER).any(|&byte| byte == 0) {
        trk::read(bytes)
    } else if bytes.starts_with(vtk::MAGIC) {
        vtk::read(bytes)
    } else {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        if text.trim_start().as_bytes().starts_with(vtk::MAGIC) {
            vtk::read(text.trim_start().as_bytes())
        } else {
            line_text::read(&text)
        }
    }
}

/// Reads region text or GeoJSON.
pub fn read_regions(bytes: &[u8], options: &MwMapOptions) -> Result<RegionSet> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.trim_start().starts_with('{') { geojson::read(&text, options) } else { region_text::read(&text) }
}
