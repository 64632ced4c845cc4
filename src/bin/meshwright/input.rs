//! The one way that commands load a file: with the files beside it, in the axes of its format, and by shared flags.

use crate::Result;
use clap::Args;
use meshwright::color::MwColor;
use meshwright::formats::{LineSet, MwAxes, MwLineOptions, MwMapOptions, MwName, MwProjection, RegionSet, Source};
use std::path::Path;

/// A file's bytes, with those that lie beside a Shapefile.
pub struct File {
    bytes: Vec<u8>,
    dbf: Vec<u8>,
    cpg: Vec<u8>,
}

impl File {
    pub fn open(path: &Path) -> Result<Self> {
        let read =
            |path: &Path| std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()));
        let is_shapefile = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("shp"));
        let read_beside = |extensions: [&str; 2]| {
            let mut paths = extensions.iter().map(|extension| path.with_extension(extension));
            paths.find(|path| is_shapefile && path.exists()).map_or(Ok(Vec::new()), |path| read(&path))
        };
        Ok(Self { bytes: read(path)?, dbf: read_beside(["dbf", "DBF"])?, cpg: read_beside(["cpg", "CPG"])? })
    }

    pub fn source(&self) -> Source<'_> {
        Source { bytes: &self.bytes, dbf: &self.dbf, cpg: &self.cpg, ..Source::default() }
    }
}

/// The flags that maps and lines share.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Reading the file")]
pub struct SharedFlags {
    /// Project degrees to Web Mercator metres
    #[arg(long)]
    mercator: bool,
    /// Project degrees to true metres from a nearby origin, for a town
    #[arg(long, conflicts_with = "mercator")]
    local: bool,
    /// What to take from every point. With --local it is a longitude and a latitude
    #[arg(long, value_name = "X,Z", value_parser = origin, allow_hyphen_values = true)]
    origin: Option<[f64; 2]>,
    /// The file's y runs down the page
    #[arg(long)]
    y_down: bool,
    /// The object of a TopoJSON file, or the layer of a zip [default: the first]
    #[arg(long, value_name = "NAME")]
    object: Option<MwName>,
    /// The property that holds each feature's name
    #[arg(long, value_name = "PROPERTY")]
    name_property: Option<MwName>,
}

impl SharedFlags {
    fn projection(&self) -> MwProjection {
        match (self.mercator, self.local) {
            (true, _) => MwProjection::WebMercator,
            (_, true) => MwProjection::LocalMeters,
            _ => MwProjection::None,
        }
    }
}

fn origin(text: &str) -> std::result::Result<[f64; 2], &'static str> {
    let numbers = text.split_once(',').and_then(|(x, z)| Some([x.trim().parse().ok()?, z.trim().parse().ok()?]));
    numbers.ok_or("it must be two numbers, with a comma between them")
}

/// How to read regions.
#[derive(Args, Default)]
pub struct MapFlags {
    #[command(flatten)]
    pub shared: SharedFlags,
    /// The colour of a bitmap that is no region, such as the sea's
    #[arg(long, value_name = "RRGGBB")]
    background: Option<MwColor>,
    /// Keep the stairs of a bitmap's borders
    #[arg(long)]
    keep_pixel_edges: bool,
    /// Make regions of a bitmap's colours that look like anti-aliasing
    #[arg(long)]
    keep_stray_colors: bool,
}

impl MapFlags {
    pub fn options(&self) -> MwMapOptions {
        let shared = &self.shared;
        MwMapOptions {
            origin: shared.origin.unwrap_or_default(),
            has_origin: shared.origin.is_some().into(),
            projection: shared.projection(),
            y_down: shared.y_down.into(),
            object: shared.object.unwrap_or_default(),
            name_property: shared.name_property.unwrap_or_default(),
            background: self.background.unwrap_or_default(),
            has_background: self.background.is_some().into(),
            keep_pixel_edges: self.keep_pixel_edges.into(),
            keep_stray_colors: self.keep_stray_colors.into(),
            ..MwMapOptions::default()
        }
    }

    /// The regions of a file. One that has only lines is an error.
    pub fn read(&self, file: &File) -> Result<RegionSet> {
        let set = file.source().regions(&self.options())?;
        if set.summary.region_features == 0 && set.summary.line_features > 0 {
            return Err("the file has lines and no regions. Draw it with lines, path or stroke".into());
        }
        Ok(set)
    }
}

/// How to read lines.
#[derive(Args, Default)]
pub struct LineFlags {
    #[command(flatten)]
    pub shared: SharedFlags,
    #[command(flatten)]
    pub text: TextFlags,
}

/// How to read lines from text.
#[derive(Args, Clone, Default)]
pub struct TextFlags {
    /// The text is right-handed with z up. Other formats say so themselves
    #[arg(long, conflicts_with = "y_down")]
    z_up: bool,
    /// The column of a table whose values part the lines, or - for none [default: line, track or path]
    #[arg(long, value_name = "NAME")]
    line_column: Option<MwName>,
    /// A blank row ends a line
    #[arg(long)]
    blank_rows_part_lines: bool,
}

impl LineFlags {
    pub fn options(&self) -> MwLineOptions {
        let Self { shared, text } = self;
        let [x, z] = shared.origin.unwrap_or_default();
        MwLineOptions {
            axes: match (shared.y_down, text.z_up) {
                (true, _) => MwAxes::YDown,
                (_, true) => MwAxes::RightHandedZUp,
                _ => MwAxes::ByFormat,
            },
            projection: shared.projection(),
            origin: [x, 0.0, z],
            has_origin: shared.origin.is_some().into(),
            object: shared.object.unwrap_or_default(),
            name_property: shared.name_property.unwrap_or_default(),
            line_column: text.line_column.unwrap_or_default(),
            blank_rows_part_lines: text.blank_rows_part_lines.into(),
            ..MwLineOptions::default()
        }
    }

    /// The lines of a file, in Unity's axes. One that has only regions is an error.
    pub fn read(&self, file: &File) -> Result<LineSet> {
        let set = file.source().lines(&self.options())?;
        if set.summary.line_features == 0 && set.summary.region_features > 0 {
            return Err("the file has regions and no lines. Draw it with regions".into());
        }
        Ok(set)
    }
}
