//! What a caller can ask of the readers.

use crate::color::MwColor;
use crate::error::{Error, Result};
use crate::{ensure, error};
use safer_ffi::layout::derive_ReprC;
use std::str::FromStr;

/// A name, as UTF-8 that ends at the first zero byte. An empty name asks for the default.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwName {
    /// The name, padded with zeros.
    pub text: [u8; 128],
}

impl MwName {
    /// The name, unless it is empty.
    pub(super) fn get(&self) -> Result<Option<&str>> {
        let length = memchr::memchr(0, &self.text).unwrap_or(self.text.len());
        let name = str::from_utf8(&self.text[..length]);
        let name = name.map_err(|_| error!(InvalidArgument, "a name in the options is not UTF-8"))?;
        Ok((length > 0).then_some(name))
    }
}

impl Default for MwName {
    fn default() -> Self {
        Self { text: [0; _] }
    }
}

impl FromStr for MwName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut name = Self::default();
        let most = name.text.len();
        ensure!(text.len() <= most, InvalidArgument, "a name takes at most {most} bytes");
        name.text[..text.len()].copy_from_slice(text.as_bytes());
        Ok(name)
    }
}

/// How longitude and latitude become x and z.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MwProjection {
    /// As they are.
    #[default]
    None = 0,
    /// From degrees to Web Mercator metres. Latitudes are clamped to 85.05 degrees.
    WebMercator = 1,
    /// From degrees to true metres east and north of the origin, for towns. The origin's x and z are then a longitude
    /// and a latitude.
    LocalMeters = 2,
}

/// The axes that a file's points are in. Converting them keeps what they show from being mirrored.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MwAxes {
    /// Unity's own: no change.
    #[default]
    Unity = 0,
    /// Right-handed with z up for tracks and VTK, LPS where a VTK file says so, and Unity's for text.
    ByFormat = 1,
    /// Right-handed with z up, as RAS and maps are: y and z swap.
    RightHandedZUp = 2,
    /// Right-handed with y up, as glTF is: x is negated.
    RightHandedYUp = 3,
    /// Left, posterior and superior, as 3D Slicer saves: x and y are negated, and then y and z swap.
    Lps = 4,
    /// A page with y down, as SVG is: y is negated, and then y and z swap.
    YDown = 5,
}

/// How to read a map. All zeros are the defaults.
///
/// With neither `has_origin` nor `center`, the origin is zero, or a round number nearby where floats would be too
/// coarse. So files of one place line up.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwMapOptions {
    /// The projected x and z to take from every point.
    pub origin: [f64; 2],
    /// Non-zero uses `origin`.
    pub has_origin: u32,
    /// The projection.
    pub projection: MwProjection,
    /// Non-zero puts the origin in the middle of the file's own bounds, unless `has_origin` is set.
    pub center: u32,
    /// Non-zero takes the file's y to run down the page, as in maps that were projected for a screen.
    pub y_down: u32,
    /// The object of a TopoJSON file, or the layer of a zip. The default is the first.
    pub object: MwName,
    /// The property that holds each region's name. The default is the one that looks most like a name.
    pub name_property: MwName,
    /// The colour of a bitmap that is no region, such as the sea's.
    pub background: MwColor,
    /// Non-zero uses `background`.
    pub has_background: u32,
    /// Non-zero keeps the stairs of a bitmap's borders.
    pub keep_pixel_edges: u32,
    /// Non-zero makes regions of a bitmap's colours that look like anti-aliasing, which is otherwise an error.
    pub keep_stray_colors: u32,
}

/// How to read lines. The origin is chosen as for a map.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwLineOptions {
    /// The file's axes. The lines of a map always lie in x and z, and heed only whether y runs down.
    pub axes: MwAxes,
    /// Non-zero moves the middle of the bounds to the origin, unless `has_origin` is set.
    pub center: u32,
    /// Multiplies every point. Use 1 for none.
    pub scale: f32,
    /// The projection, for longitudes and latitudes.
    pub projection: MwProjection,
    /// What to take from every point, in Unity's axes, after projecting and before scaling.
    pub origin: [f64; 3],
    /// Non-zero uses `origin`.
    pub has_origin: u32,
    /// Non-zero makes a blank row of text end a line.
    pub blank_rows_part_lines: u32,
    /// Non-zero keeps a VTK file's channels in its own order, and takes no notice of `SPACE=LPS`.
    pub literal_vtk: u32,
    /// The column of a table whose values part the lines. The default is `line`, `track`, `path` or the like, and
    /// `-` means none.
    pub line_column: MwName,
    /// The object of a TopoJSON file or the layer of a zip, whose default is the first, or the vectors of a field.
    pub object: MwName,
    /// The property that holds each line's name. The default is the one that looks most like a name.
    pub name_property: MwName,
}

impl Default for MwLineOptions {
    fn default() -> Self {
        Self {
            axes: MwAxes::Unity,
            center: 0,
            scale: 1.0,
            projection: MwProjection::None,
            origin: [0.0; 3],
            has_origin: 0,
            blank_rows_part_lines: 0,
            literal_vtk: 0,
            line_column: MwName::default(),
            object: MwName::default(),
            name_property: MwName::default(),
        }
    }
}
