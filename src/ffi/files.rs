//! Exports that read and write files as bytes.

use super::check;
use super::context::{MwContext, guard};
use crate::color::MwColor;
use crate::error::MwStatus;
use crate::formats::{self, LineSet, MwLineOptions, MwMapOptions, RegionSet};
use safer_ffi::layout::ReprC;
use std::ptr::null;

/// UTF-8 with no terminator.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwText {
    /// The first byte.
    pub bytes: *const u8,
    /// The number of bytes.
    pub length: u32,
}

/// The memory behind an `MwFile`.
#[derive(Default)]
pub struct MwFileMemory {
    lines: LineSet,
    regions: RegionSet,
    names: Vec<MwText>,
    properties: Vec<MwText>,
    property_offsets: Vec<u32>,
    scalars: Vec<*const f32>,
}

/// What a file holds. Its pointers are valid until `mw_file_free`.
#[repr(C)]
#[derive(Debug, Default)]
pub struct MwFile {
    /// What was taken from every point: x, y and z.
    pub origin: [f64; 3],
    /// x, y and z for each point.
    pub points: *const f32,
    /// The point at which each line or ring starts, and one more entry. Rings do not repeat their first point.
    pub offsets: *const u32,
    /// Regions only: the ring at which each starts, and one more entry.
    pub region_offsets: *const u32,
    /// Lines only: each point's colour, or null.
    pub colors: *const MwColor,
    /// Lines only: for each name, a value for each point.
    pub scalars: *const *const f32,
    /// The name of each region or channel of scalars.
    pub names: *const MwText,
    /// The regions' properties, as a key and then a value.
    pub properties: *const MwText,
    /// For each name of a region, the entry of `properties` at which its own start, and one more entry.
    pub property_offsets: *const u32,
    /// What `mw_file_free` frees.
    pub memory: *mut MwFileMemory,
    /// The number of points.
    pub point_count: u32,
    /// The number of lines or rings.
    pub line_count: u32,
    /// The number of regions.
    pub region_count: u32,
    /// The number of names. Region text has none.
    pub name_count: u32,
    /// The number of GeoJSON geometries that were not polygons.
    pub skipped_count: u32,
    /// Non-zero if the file's y and z were swapped.
    pub was_z_up: u32,
}

fn text(text: &str) -> MwText {
    MwText { bytes: text.as_ptr(), length: text.len() as u32 }
}

impl MwFileMemory {
    fn into_file(mut self, origin: [f64; 3]) -> MwFile {
        let (lines, regions) = (&self.lines, &self.regions);
        self.names = lines.scalars.iter().map(|(name, _)| name).chain(&regions.names).map(|name| text(name)).collect();
        self.scalars = lines.scalars.iter().map(|(_, values)| values.as_ptr()).collect();
        self.property_offsets.push(0);
        for properties in &regions.properties {
            self.properties.extend(properties.iter().flat_map(|(key, value)| [text(key), text(value)]));
            self.property_offsets.push(self.properties.len() as u32);
        }
        let is_lines = !lines.offsets.is_empty();
        let (points, offsets) =
            if is_lines { (&lines.points, &lines.offsets) } else { (&regions.points, &regions.ring_offsets) };
        MwFile {
            origin,
            points: points.as_ptr().cast(),
            offsets: offsets.as_ptr(),
            region_offsets: if is_lines { null() } else { regions.region_offsets.as_ptr() },
            colors: if lines.colors.is_empty() { null() } else { lines.colors.as_ptr() },
            scalars: self.scalars.as_ptr(),
            names: self.names.as_ptr(),
            properties: self.properties.as_ptr(),
            property_offsets: self.property_offsets.as_ptr(),
            point_count: points.len() as u32,
            line_count: offsets.len() as u32 - 1,
            region_count: regions.region_offsets.len().saturating_sub(1) as u32,
            name_count: self.names.len() as u32,
            skipped_count: regions.skipped,
            was_z_up: lines.is_z_up.into(),
            memory: Box::into_raw(Box::new(self)),
        }
    }
}

unsafe fn or_default<T: ReprC + Copy>(options: *const T, default: T) -> crate::error::Result<T> {
    if options.is_null() { Ok(default) } else { check::one("options", options).copied() }
}

/// Reads line text, `.tck`, `.trk` or legacy VTK polydata. With null options the points are the file's own.
/// After a failure `file` is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_file_read_lines(
    context: *mut MwContext,
    bytes: *const u8,
    length: usize,
    options: *const MwLineOptions,
    file: *mut MwFile,
) -> MwStatus {
    guard(context, |_| {
        check::put("file", file, MwFile::default())?;
        let options = or_default(options, MwLineOptions { axes: formats::MwAxes::Unity, center: 0, scale: 1.0 })?;
        let mut lines = formats::read_lines(check::slice("bytes", bytes, length)?)?;
        let origin = lines.place(&options)?.as_dvec3().into();
        check::put("file", file, MwFileMemory { lines, ..MwFileMemory::default() }.into_file(origin))
    })
}

/// Reads region text or GeoJSON. `options` may be null. After a failure `file` is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_file_read_regions(
    context: *mut MwContext,
    bytes: *const u8,
    length: usize,
    options: *const MwMapOptions,
    file: *mut MwFile,
) -> MwStatus {
    guard(context, |_| {
        check::put("file", file, MwFile::default())?;
        let regions = formats::read_regions(
            check::slice("bytes", bytes, length)?,
            &or_default(options, MwMapOptions::default())?,
        )?;
        let origin = [regions.origin[0], 0.0, regions.origin[1]];
        check::put("file", file, MwFileMemory { regions, ..MwFileMemory::default() }.into_file(origin))
    })
}

/// Frees what a file holds and sets it to all zeros, so that freeing it again is harmless. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_file_free(file: *mut MwFile) {
    if check::slice("file", file, 1).is_ok() && !(*file).memory.is_null() {
        drop(Box::from_raw(std::mem::take(&mut *file).memory));
    }
}

/// Writes rings as region text, one to a region. The text is valid until the context's next use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_region_text_write(
    context: *mut MwContext,
    points: *const f32,
    point_count: u32,
    ring_offsets: *const u32,
    ring_count: u32,
    region_text: *mut MwText,
) -> MwStatus {
    guard(context, |context| {
        let points = check::slice("points", points.cast(), point_count as usize)?;
        context.text = formats::write_region_text(points, check::offsets("ring_offsets", ring_offsets, ring_count)?)?;
        crate::ensure!(i32::try_from(context.text.len()).is_ok(), LimitExceeded, "the text would pass 2 GB");
        check::put("region_text", region_text, text(&context.text))
    })
}
