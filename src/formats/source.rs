//! Takes a file from its bytes to lines or regions: unpacks it, tells its format, reads it and places it.

use super::decode::budget::Budget;
use super::decode::unicode;
use super::identify::{Format, identify};
use super::maps::json::{Document, Object};
use super::maps::{geojson, topojson};
use super::message::{excerpt, listing};
use super::options::{MwLineOptions, MwMapOptions, MwName};
use super::place;
use super::place::sets::{LineSet, RegionSet, Summary};
use super::shapes::{Features, Polylines};
use super::text::{line_text, region_text};
use super::tracks::{tck, trk};
use super::vtk;
use crate::error;
use crate::error::Result;
use encoding_rs::UTF_8;

/// A file, with any of those that lie beside a Shapefile's `.shp`.
#[derive(Clone, Copy, Default)]
pub struct Source<'a> {
    /// The file itself.
    pub bytes: &'a [u8],
    /// The `.dbf`, which holds the properties, or nothing.
    pub dbf: &'a [u8],
    /// The `.cpg`, which names the encoding of the `.dbf`, or nothing.
    pub cpg: &'a [u8],
}

/// Reads the lines of a file in any format, with the default options.
pub fn read_lines(bytes: &[u8]) -> Result<LineSet> {
    Source::of(bytes).lines(&MwLineOptions::default())
}

/// Reads the regions of a file in any format.
pub fn read_regions(bytes: &[u8], options: &MwMapOptions) -> Result<RegionSet> {
    Source::of(bytes).regions(options)
}

impl<'a> Source<'a> {
    /// A file with none beside it.
    pub fn of(bytes: &'a [u8]) -> Self {
        Self { bytes, ..Self::default() }
    }

    /// The file's lines. A map may have none.
    pub fn lines(self, options: &MwLineOptions) -> Result<LineSet> {
        let (contents, summary) = Reader::read_all(self, Request::Lines(options))?;
        let set = match contents {
            Contents::Map(map) => place::lines::place_features(map, options)?,
            Contents::Lines(lines) => place::lines::place(lines, options)?,
            Contents::Regions(_) => LineSet { offsets: vec![0], ..LineSet::default() },
        };
        Ok(LineSet { summary, ..set })
    }

    /// The file's regions. A format of lines has none, and nor may a map.
    pub fn regions(self, options: &MwMapOptions) -> Result<RegionSet> {
        let (contents, summary) = Reader::read_all(self, Request::Regions(options))?;
        let set = match contents {
            Contents::Map(map) => place::regions::place(map, options)?,
            Contents::Lines(_) => RegionSet { skipped: summary.line_features, ..RegionSet::new() },
            Contents::Regions(set) => *set,
        };
        Ok(RegionSet { summary, ..set })
    }
}

/// What the caller wants. It decides how plain text is read.
#[derive(Clone, Copy)]
enum Request<'a> {
    Lines(&'a MwLineOptions),
    Regions(&'a MwMapOptions),
}

/// What a reader finds.
enum Contents {
    Map(Features),
    Lines(Polylines),
    /// Region text, which is in a scene's coordinates already.
    Regions(Box<RegionSet>),
}

struct Reader<'a> {
    request: Request<'a>,
    budget: Budget,
    summary: Summary,
}

impl<'a> Reader<'a> {
    fn read_all(source: Source, request: Request<'a>) -> Result<(Contents, Summary)> {
        let mut reader = Self { request, budget: Budget::for_file(source.bytes.len()), summary: Summary::default() };
        let (format, contents) = reader.read(source)?;
        let mut summary = Summary { format, ..reader.summary };
        match &contents {
            Contents::Map(map) => {
                for feature in &map.features {
                    summary.region_features += u32::from(!feature.rings.is_empty());
                    summary.line_features += u32::from(!feature.lines.is_empty());
                }
            }
            Contents::Lines(lines) => summary.line_features = lines.offsets.len() as u32 - 1,
            Contents::Regions(set) => summary.region_features = set.region_offsets.len() as u32 - 1,
        }
        Ok((contents, summary))
    }

    /// The name of a file's format, and its contents.
    fn read(&mut self, source: Source) -> Result<(&'static str, Contents)> {
        let bytes = source.bytes;
        Ok(match identify(bytes) {
            Format::Json => self.read_json(bytes)?,
            Format::Tck => ("MRtrix", Contents::Lines(tck::read(bytes)?)),
            Format::Trk => ("TrackVis", Contents::Lines(trk::read(bytes)?)),
            Format::LegacyVtk => ("VTK", Contents::Lines(vtk::read(bytes)?)),
            Format::Text => {
                // Titles and comments may be in any encoding, for nothing is kept of them.
                let text = UTF_8.decode(bytes).0;
                match self.request {
                    Request::Lines(_) => ("line text", Contents::Lines(line_text::read(&text)?)),
                    Request::Regions(_) => ("region text", Contents::Regions(region_text::read(&text)?.into())),
                }
            }
        })
    }

    fn read_json(&mut self, bytes: &[u8]) -> Result<(&'static str, Contents)> {
        let mut text = unicode::decode(bytes, UTF_8)?;
        if text.trim_start().starts_with(RECORD_SEPARATOR) {
            text = text.replace(RECORD_SEPARATOR, " ").into();
        }
        let document = Document(&text);
        let objects = document.objects()?;
        let topology = match &objects[..] {
            [object @ Object { kind: Some(kind), .. }] if kind == "Topology" => object,
            [_] => return Ok(("GeoJSON", Contents::Map(geojson::read(document, &objects)?))),
            _ => return Ok(("GeoJSON sequence", Contents::Map(geojson::read(document, &objects)?))),
        };
        let objects = topojson::objects(document, topology)?;
        let chosen = self.choose_object(objects.iter().map(|(name, _)| name.clone()).collect())?;
        Ok(("TopoJSON", Contents::Map(topojson::read(document, topology, objects[chosen].1, &mut self.budget)?)))
    }

    /// Notes the names of a file's objects, and returns the number of the one to read.
    fn choose_object(&mut self, names: Vec<String>) -> Result<usize> {
        let wanted: &MwName = match self.request {
            Request::Lines(options) => &options.object,
            Request::Regions(options) => &options.object,
        };
        let chosen = match wanted.get()? {
            None if names.is_empty() => return Err(error!(InvalidFormat, "the file has no objects")),
            None => 0,
            Some(wanted) => names.iter().position(|name| name == wanted).ok_or_else(|| {
                let names = listing(names.iter().map(String::as_str));
                error!(InvalidArgument, "the file has no object \"{}\". It has {names}", excerpt(wanted))
            })?,
        };
        self.summary.objects = names;
        Ok(chosen)
    }
}

/// What starts each text of a sequence, in RFC 8142.
const RECORD_SEPARATOR: char = '\u{1e}';
