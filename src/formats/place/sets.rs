//! What reading gives a caller: lines or regions in Unity's axes, near the origin, ready for a generator.

use super::placement::MwPlacement;
use crate::color::MwColor;
use crate::error::Result;
use crate::formats::shapes::checked_count;

/// What a file holds besides the shapes that were asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// The name of the format, such as "GeoJSON".
    pub format: &'static str,
    /// The objects of a TopoJSON file, or the layers of a zip.
    pub objects: Vec<String>,
    /// The number of features that give regions.
    pub region_features: u32,
    /// The number of features that give lines.
    pub line_features: u32,
}

/// Polylines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineSet {
    /// The points of all the lines.
    pub points: Vec<[f32; 3]>,
    /// Where each line starts, and the last one ends.
    pub offsets: Vec<u32>,
    /// A colour for each point, or none.
    pub colors: Vec<MwColor>,
    /// Named channels with a value for each point. The first is the best to colour by.
    pub scalars: Vec<(String, Vec<f32>)>,
    /// The line at which each feature starts, and the last one ends. A format with no features has none.
    pub feature_offsets: Vec<u32>,
    /// The name of each feature.
    pub names: Vec<String>,
    /// The id of each feature.
    pub ids: Vec<String>,
    /// The properties of each feature. A value that is not a string is left as JSON.
    pub properties: Vec<Vec<(String, String)>>,
    /// How the file's coordinates became the points.
    pub placement: MwPlacement,
    /// What else the file holds.
    pub summary: Summary,
}

impl LineSet {
    /// The channel with a name, in any letter case, or an empty slice. A table's columns for a path are `width`,
    /// `height` and `roll`.
    pub fn channel(&self, name: &str) -> &[f32] {
        let channel = self.scalars.iter().find(|(found, _)| found.eq_ignore_ascii_case(name));
        channel.map_or(&[], |(_, values)| values)
    }
}

/// Regions, each made of rings that do not repeat their first point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RegionSet {
    /// The points of all the rings: x, height and z.
    pub points: Vec<[f32; 3]>,
    /// The point at which each ring starts, and the last one ends.
    pub ring_offsets: Vec<u32>,
    /// The ring at which each region starts, and the last one ends.
    pub region_offsets: Vec<u32>,
    /// The name of each region, or none.
    pub names: Vec<String>,
    /// The id of each region, or none.
    pub ids: Vec<String>,
    /// The properties of each region, or none. A value that is not a string is left as JSON.
    pub properties: Vec<Vec<(String, String)>>,
    /// The colour of each region, where the file gives colours.
    pub colors: Vec<MwColor>,
    /// How the file's coordinates became the points.
    pub placement: MwPlacement,
    /// The number of geometries that were not polygons, or were empty.
    pub skipped: u32,
    /// What else the file holds.
    pub summary: Summary,
}

impl RegionSet {
    /// A property of a region. The key `id` gives the feature's id where no property has that key.
    pub fn property(&self, region: usize, key: &str) -> Option<&str> {
        let property = self.properties.get(region)?.iter().find(|(found, _)| found == key);
        let id = self.ids.get(region).filter(|id| key == "id" && !id.is_empty());
        property.map(|(_, value)| value).or(id).map(String::as_str)
    }

    pub(crate) fn new() -> Self {
        Self { ring_offsets: vec![0], region_offsets: vec![0], ..Self::default() }
    }

    /// Makes a ring of the points added since the last one, less any repeat of its first point.
    pub(crate) fn end_ring(&mut self) -> Result {
        let start = self.ring_offsets.last().map_or(0, |&start| start as usize);
        if matches!(&self.points[start..], [first, .., last] if first == last) {
            self.points.pop();
        }
        self.ring_offsets.push(checked_count(self.points.len())?);
        Ok(())
    }

    /// Makes a region of the rings added since the last one.
    pub(crate) fn end_region(&mut self) {
        self.region_offsets.push(self.ring_offsets.len() as u32 - 1);
    }
}
