//! Takes a file from its bytes to lines or regions: unpacks it, tells its format, reads it and places it.

use super::decode::archive::{Entry, Zip, gunzip};
use super::decode::budget::Budget;
use super::decode::{unicode, xml};
use super::identify::{self, Format, identify};
use super::image::{self, Image};
use super::maps::json::{Document, Object};
use super::maps::topojson::Topology;
use super::maps::{bitmap, geojson, shapefile, svg};
use super::message::{excerpt, listing};
use super::options::{MwLineOptions, MwMapOptions};
use super::place::field::FieldSet;
use super::place::sets::{LineSet, RegionSet, Summary};
use super::progress::Progress;
use super::shapes::{Feature, Features, Polylines};
use super::text::{line_text, region_text};
use super::tracks::{gpx, tck, trk, trx};
use super::{footprint, place, vtk};
use crate::color::MwColor;
use crate::error::Result;
use crate::{ensure, error};
use encoding_rs::UTF_8;

/// How many archives may lie one inside another.
const MOST_WRAPPINGS: u32 = 3;
/// The files of a zip that can be its layers, where it has no Shapefile. Text comes last, for it is often a licence.
const LAYER_EXTENSIONS: [&str; 21] = [
    "geojson", "geojsonl", "geojsons", "topojson", "gpx", "svg", "vtp", "vtu", "vtk", "tck", "trk", "trx", "gz", "zip",
    "regions", "lines", "csv", "tsv", "json", "png", "txt",
];
/// What starts each text of a GeoJSON sequence, in RFC 8142.
const RECORD_SEPARATOR: char = '\u{1e}';
/// Roughly the share of a file's time that reading takes, before placing.
const READING_SHARE: f32 = 0.75;
/// The same for unpacking or parsing a whole file, before its shapes are read.
const UNPACKING_SHARE: f32 = 0.3;

/// A file, with any of those that lie beside a Shapefile's `.shp`.
#[derive(Clone, Copy, Default)]
pub struct Source<'a> {
    /// The file itself.
    pub bytes: &'a [u8],
    /// The `.dbf`, which holds the properties, or nothing.
    pub dbf: &'a [u8],
    /// The `.cpg`, which names the encoding of the `.dbf`, or nothing.
    pub cpg: &'a [u8],
    /// Where to report how far the read has got.
    pub progress: Progress<'a>,
}

/// Reads the lines of a file in any format, with the default options.
pub fn read_lines(bytes: &[u8]) -> Result<LineSet> {
    Source::of(bytes).lines(&MwLineOptions::default())
}

/// Reads the regions of a file in any format.
pub fn read_regions(bytes: &[u8], options: &MwMapOptions) -> Result<RegionSet> {
    Source::of(bytes).regions(options)
}

/// Reads a province bitmap from its pixels, with the bottom row first as in a Unity texture.
pub fn read_bitmap(pixels: &[MwColor], width: u32, height: u32, options: &MwMapOptions) -> Result<RegionSet> {
    let count = image::check_size(width, height)?;
    ensure!(pixels.len() == count, InvalidArgument, "{} pixels are not {width} by {height}", pixels.len());
    let map = bitmap::read(pixels.chunks_exact(width.max(1) as usize).rev(), options, Progress::default())?;
    let summary =
        Summary { format: "province bitmap", region_features: map.features.len() as u32, ..Summary::default() };
    Ok(RegionSet { summary, ..place::regions::place(map, options, Progress::default())? })
}

impl<'a> Source<'a> {
    /// A file with none beside it.
    pub fn of(bytes: &'a [u8]) -> Self {
        Self { bytes, ..Self::default() }
    }

    /// The file's lines. A map may have none.
    pub fn lines(self, options: &MwLineOptions) -> Result<LineSet> {
        let [reading, placing] = self.progress.split(READING_SHARE);
        let (contents, summary) = Reader::read_all(Self { progress: reading, ..self }, Request::Lines(options))?;
        let set = match contents {
            Contents::Map(map) => place::lines::place_features(map, options)?,
            Contents::Lines(lines) => place::lines::place(lines, options)?,
            Contents::Regions(_) => LineSet { offsets: vec![0], ..LineSet::default() },
        };
        placing.end()?;
        Ok(LineSet { summary, ..set })
    }

    /// The file's regions. A format of lines has none, and nor may a map.
    pub fn regions(self, options: &MwMapOptions) -> Result<RegionSet> {
        let [reading, placing] = self.progress.split(READING_SHARE);
        let (contents, summary) = Reader::read_all(Self { progress: reading, ..self }, Request::Regions(options))?;
        let set = match contents {
            Contents::Map(map) => place::regions::place(map, options, placing)?,
            Contents::Lines(_) => RegionSet { skipped: summary.line_features, ..RegionSet::new() },
            Contents::Regions(set) => *set,
        };
        placing.end()?;
        Ok(RegionSet { summary, ..set })
    }

    /// The vector field of a VTK grid, which may be gzipped, or `None` for a file of another kind. The options'
    /// `object` names the array of vectors.
    pub fn field(self, options: &MwLineOptions) -> Result<Option<FieldSet>> {
        let budget = &mut Budget::for_file(self.bytes.len());
        let unpacked = (identify(self.bytes)? == Format::Gzip).then(|| gunzip(self.bytes, budget)).transpose()?;
        let bytes = unpacked.as_deref().unwrap_or(self.bytes);
        let (format, pieces) = match identify(bytes)? {
            Format::LegacyVtk => ("VTK", vec![vtk::legacy::read(bytes)?]),
            Format::XmlVtk => ("VTK XML", vtk::xml::read(bytes, budget)?),
            _ => return Ok(None),
        };
        let field = vtk::field::extract(pieces, options.object.get()?)?;
        field.map(|field| place::field::place(field, format, options)).transpose()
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

impl Contents {
    fn region_features(&self) -> u32 {
        match self {
            Self::Map(map) => count(map, |feature| !feature.rings.is_empty()),
            Self::Lines(_) => 0,
            Self::Regions(set) => set.region_offsets.len() as u32 - 1,
        }
    }

    fn line_features(&self) -> u32 {
        match self {
            Self::Map(map) => count(map, |feature| !feature.lines.is_empty()),
            Self::Lines(lines) => lines.offsets.len() as u32 - 1,
            Self::Regions(_) => 0,
        }
    }
}

fn count(map: &Features, is_counted: fn(&&Feature) -> bool) -> u32 {
    map.features.iter().filter(is_counted).count() as u32
}

/// The name of a format, and what a file of it holds.
type Found = (&'static str, Contents);

struct Reader<'a> {
    request: Request<'a>,
    budget: Budget,
    /// That of the steps which remain.
    progress: Progress<'a>,
    wrappings: u32,
    objects: Vec<String>,
}

impl<'a> Reader<'a> {
    fn read_all(source: Source<'a>, request: Request<'a>) -> Result<(Contents, Summary)> {
        let budget = Budget::for_file(source.bytes.len());
        let mut reader = Self { request, budget, progress: source.progress, wrappings: 0, objects: Vec::new() };
        let (format, contents) = reader.read(source)?;
        source.progress.end()?;
        let summary = Summary {
            format,
            objects: reader.objects,
            region_features: contents.region_features(),
            line_features: contents.line_features(),
        };
        Ok((contents, summary))
    }

    fn read(&mut self, source: Source) -> Result<Found> {
        let bytes = source.bytes;
        let is_literal = matches!(self.request, Request::Lines(options) if options.literal_vtk != 0);
        let budget = &mut self.budget;
        let format = identify(bytes)?;
        if self.wrappings > 0 {
            budget.require_for_parsing(footprint::estimate(format, bytes, source.dbf))?;
        }
        Ok(match format {
            Format::Gzip => {
                let bytes = gunzip(bytes, budget)?;
                self.read_wrapped(Source { bytes: &bytes, ..source })?
            }
            Format::Zip => self.read_zip(&Zip::open(bytes)?)?,
            Format::Json => self.read_json(bytes)?,
            Format::Xml => self.read_xml(bytes)?,
            Format::Png => ("province bitmap", self.read_png(bytes)?),
            Format::Shapefile => {
                ("Shapefile", Contents::Map(shapefile::read(bytes, source.dbf, source.cpg, self.progress)?))
            }
            Format::Tck => ("MRtrix", Contents::Lines(tck::read(bytes)?)),
            Format::Trk => ("TrackVis", Contents::Lines(trk::read(bytes)?)),
            Format::LegacyVtk => {
                ("VTK", Contents::Lines(vtk::lines::extract(vec![vtk::legacy::read(bytes)?], is_literal, budget)?))
            }
            Format::XmlVtk => {
                ("VTK XML", Contents::Lines(vtk::lines::extract(vtk::xml::read(bytes, budget)?, is_literal, budget)?))
            }
            Format::Text => {
                self.read_text(bytes).map_err(|error| identify::table_of_geometries(bytes).unwrap_or(error))?
            }
        })
    }

    /// Reads a file that came out of an archive.
    fn read_wrapped(&mut self, source: Source) -> Result<Found> {
        ensure!(self.wrappings < MOST_WRAPPINGS, LimitExceeded, "archives nest more than {MOST_WRAPPINGS} deep");
        self.end_unpacking()?;
        self.wrappings += 1;
        let found = self.read(source);
        self.wrappings -= 1;
        found
    }

    /// Reports that a step which could not report as it went is over.
    fn end_unpacking(&mut self) -> Result {
        let [unpacking, rest] = self.progress.split(UNPACKING_SHARE);
        self.progress = rest;
        unpacking.end()
    }

    fn read_text(&mut self, bytes: &[u8]) -> Result<Found> {
        // Titles and comments may be in any encoding, for nothing is kept of them. A table checks its own names.
        let text = UTF_8.decode(bytes).0;
        Ok(match self.request {
            Request::Lines(options) => {
                ("line text", Contents::Lines(line_text::read(&text, options, &mut self.budget, self.progress)?))
            }
            Request::Regions(options) => ("region text", Contents::Regions(region_text::read(&text, options)?.into())),
        })
    }

    fn read_png(&mut self, bytes: &[u8]) -> Result<Contents> {
        let Request::Regions(options) = self.request else {
            return Err(error!(InvalidFormat, "the file is a PNG, which is read as regions and has no lines"));
        };
        let image = Image::from_png(bytes)?;
        self.end_unpacking()?;
        Ok(Contents::Map(bitmap::read(image.color_rows(), options, self.progress)?))
    }

    fn read_xml(&mut self, bytes: &[u8]) -> Result<Found> {
        let text = xml::decode(bytes)?;
        let document = xml::parse(&text)?;
        self.end_unpacking()?;
        match document.root_element().tag_name().name() {
            "svg" => Ok(("SVG", Contents::Map(svg::read(&document, &mut self.budget)?))),
            "gpx" => Ok(("GPX", Contents::Lines(gpx::read(&document, &mut self.budget)?))),
            other => Err(identify::foreign_xml(other)),
        }
    }

    fn read_json(&mut self, bytes: &[u8]) -> Result<Found> {
        let mut text = unicode::decode(bytes, UTF_8)?;
        if text.trim_start().starts_with(RECORD_SEPARATOR) {
            text = text.replace(RECORD_SEPARATOR, " ").into();
        }
        let document = Document(&text);
        let objects = document.objects()?;
        self.end_unpacking()?;
        let topology = match &objects[..] {
            [root @ Object { kind: Some(kind), .. }] if kind == "Topology" => Topology::new(document, root)?,
            [Object { kind: None, .. }, ..] => return Err(identify::foreign("JSON with no \"type\", so not GeoJSON")),
            [_] => return Ok(("GeoJSON", Contents::Map(geojson::read(document, &objects, self.progress)?))),
            _ => return Ok(("GeoJSON sequence", Contents::Map(geojson::read(document, &objects, self.progress)?))),
        };
        let names = topology.objects.iter().map(|(name, _)| name.clone()).collect();
        self.read_object(names, |reader, object| {
            Ok(("TopoJSON", Contents::Map(topology.read(object, &mut reader.budget, reader.progress)?)))
        })
    }

    fn read_zip(&mut self, zip: &Zip) -> Result<Found> {
        if let Some(header) = trx::header(zip) {
            return Ok(("TRX", Contents::Lines(trx::read(zip, header, &mut self.budget)?)));
        }
        if let Some(error) = zip.entries.iter().find_map(|entry| identify::foreign_zip_entry(&entry.path)) {
            return Err(error);
        }
        let with_extension = |extension| zip.entries.iter().filter(|entry| entry.has_extension(extension)).collect();
        let kinds = std::iter::once("shp").chain(LAYER_EXTENSIONS);
        let Some(layers) = kinds.map(with_extension).find(|layers: &Vec<&Entry>| !layers.is_empty()) else {
            let paths = listing(zip.entries.iter().map(|entry| entry.path.as_str()));
            return Err(identify::foreign(&format!("a zip of {paths}")));
        };
        let read_layer = |reader: &mut Self, layer: usize| {
            let entry = layers[layer];
            let mut unpack =
                |entry: Option<&Entry>| entry.map_or(Ok(Vec::new()), |entry| zip.unpack(entry, &mut reader.budget));
            let beside = |extension: &str| zip.find(&format!("{}.{extension}", entry.stem()));
            let [bytes, dbf, cpg] = [unpack(Some(entry))?, unpack(beside("dbf"))?, unpack(beside("cpg"))?];
            reader.read_wrapped(Source { bytes: &bytes, dbf: &dbf, cpg: &cpg, ..Source::default() })
        };
        // With nothing to choose here, a named object is left for the file inside.
        if layers.len() == 1 && !layers[0].has_extension("shp") {
            return read_layer(self, 0);
        }
        let names = layers.iter().map(|entry| entry.stem().rsplit('/').next().unwrap_or("").to_owned()).collect();
        self.read_object(names, read_layer)
    }

    /// Reads the object that the caller named, or else the first that has the kind of shape that they want.
    fn read_object(&mut self, names: Vec<String>, read: impl Fn(&mut Self, usize) -> Result<Found>) -> Result<Found> {
        /// How many objects are tried, since trying one in a zip costs a pass over all its entries.
        const MOST_TRIED: usize = 256;
        let (wanted, features): (_, fn(&Contents) -> u32) = match self.request {
            Request::Lines(options) => (&options.object, Contents::line_features),
            Request::Regions(options) => (&options.object, Contents::region_features),
        };
        // The name applies to the outermost choice only.
        let wanted = wanted.get()?.filter(|_| self.objects.is_empty());
        let candidates: Vec<usize> =
            (0..names.len()).filter(|&at| wanted.is_none_or(|wanted| names[at] == wanted)).take(MOST_TRIED).collect();
        let Some((&first, others)) = candidates.split_first() else {
            let names = listing(names.iter().map(String::as_str));
            return Err(match wanted {
                Some(wanted) => {
                    error!(InvalidArgument, "the file has no object \"{}\". It has {names}", excerpt(wanted))
                }
                None => error!(InvalidFormat, "the file has no objects"),
            });
        };
        if self.objects.is_empty() {
            self.objects = names;
        }
        let found = read(self, first)?;
        for &other in others.iter().filter(|_| features(&found.1) == 0) {
            let other = read(self, other)?;
            if features(&other.1) > 0 {
                return Ok(other);
            }
        }
        Ok(found)
    }
}
