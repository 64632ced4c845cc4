//! Exports that read and write files as bytes.

use super::check;
use super::context::{MwContext, guard};
use super::file_view::{MwFile, MwText};
use crate::color::MwColor;
use crate::error::{MwStatus, Result};
use crate::formats::{self, MwLineOptions, MwMapOptions, MwPlacement, Progress, Source};
use safer_ffi::layout::ReprC;
use std::sync::atomic::AtomicU32;

/// Lets another thread watch a read, and cancel it. Start from all zeros. Meanwhile, load and store each field atomically.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwProgress {
    /// The read raises it towards `MW_PROGRESS_DONE`.
    pub done: u32,
    /// Set it to make the read return `MW_STATUS_CANCELLED` when it next reports.
    pub is_cancelled: u32,
}

/// A file, with any of those that lie beside a Shapefile's `.shp`. A length of zero means that one is absent.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwSource {
    /// The file itself.
    pub bytes: *const u8,
    /// The number of its bytes.
    pub length: usize,
    /// The `.dbf`, which holds the properties.
    pub dbf: *const u8,
    /// The number of its bytes.
    pub dbf_length: usize,
    /// The `.cpg`, which names the encoding of the `.dbf`.
    pub cpg: *const u8,
    /// The number of its bytes.
    pub cpg_length: usize,
    /// Null, or where to report how far the read has got.
    pub progress: *mut MwProgress,
}

unsafe fn checked_source<'a>(source: *const MwSource) -> Result<Source<'a>> {
    let source = &check::slice("source", source, 1)?[0];
    Ok(Source {
        bytes: check::slice("bytes", source.bytes, source.length)?,
        dbf: check::slice("dbf", source.dbf, source.dbf_length)?,
        cpg: check::slice("cpg", source.cpg, source.cpg_length)?,
        progress: checked_progress(source.progress)?,
    })
}

/// Another thread may be writing to it, so no plain reference to it is made.
unsafe fn checked_progress<'a>(progress: *mut MwProgress) -> Result<Progress<'a>> {
    if check::optional_out("progress", progress, 1)?.is_empty() {
        return Ok(Progress::default());
    }
    let done = AtomicU32::from_ptr(&raw mut (*progress).done);
    Ok(Progress::new(done, AtomicU32::from_ptr(&raw mut (*progress).is_cancelled)))
}

unsafe fn or_default<T: ReprC + Copy + Default>(options: *const T) -> Result<T> {
    if options.is_null() { Ok(T::default()) } else { check::one("options", options).copied() }
}

/// Runs a reader, and leaves `file` all zeros if it fails.
unsafe fn read_into(context: *mut MwContext, file: *mut MwFile, read: impl FnOnce() -> Result<MwFile>) -> MwStatus {
    guard(context, |_| {
        check::put("file", file, MwFile::empty())?;
        check::put("file", file, read()?)
    })
}

/// Reads the lines of a file in any format, which is told by its contents. With null options the points keep the
/// file's own axes, though a map's lie in x and z. After a failure `file` is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_file_read_lines(
    context: *mut MwContext,
    bytes: *const u8,
    length: usize,
    options: *const MwLineOptions,
    file: *mut MwFile,
) -> MwStatus {
    mw_source_read_lines(context, &MwSource { bytes, length, ..MwSource::default() }, options, file)
}

/// Reads the regions of a file in any format, which is told by its contents. `options` may be null. After a failure
/// `file` is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_file_read_regions(
    context: *mut MwContext,
    bytes: *const u8,
    length: usize,
    options: *const MwMapOptions,
    file: *mut MwFile,
) -> MwStatus {
    mw_source_read_regions(context, &MwSource { bytes, length, ..MwSource::default() }, options, file)
}

/// As `mw_file_read_lines`, for a file that may have others beside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_source_read_lines(
    context: *mut MwContext,
    source: *const MwSource,
    options: *const MwLineOptions,
    file: *mut MwFile,
) -> MwStatus {
    read_into(context, file, || checked_source(source)?.lines(&or_default(options)?).map(MwFile::of_lines))
}

/// As `mw_file_read_regions`, for a file that may have others beside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_source_read_regions(
    context: *mut MwContext,
    source: *const MwSource,
    options: *const MwMapOptions,
    file: *mut MwFile,
) -> MwStatus {
    read_into(context, file, || checked_source(source)?.regions(&or_default(options)?).map(MwFile::of_regions))
}

/// Reads a province bitmap from `width` times `height` pixels, with the bottom row first. Each colour is a region.
/// `options` may be null. After a failure `file` is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_bitmap_read_regions(
    context: *mut MwContext,
    pixels: *const MwColor,
    width: u32,
    height: u32,
    options: *const MwMapOptions,
    file: *mut MwFile,
) -> MwStatus {
    read_into(context, file, || {
        let pixels = check::slice("pixels", pixels, formats::image::check_size(width, height)?)?;
        formats::read_bitmap(pixels, width, height, &or_default(options)?).map(MwFile::of_regions)
    })
}

/// Frees what a file holds and sets it to all zeros, so that freeing it again is harmless. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_file_free(file: *mut MwFile) {
    if check::slice("file", file, 1).is_ok() && !(*file).memory.is_null() {
        drop(Box::from_raw(file.replace(MwFile::empty()).memory));
    }
}

/// Converts positions, of three numbers each as the file would write them, to local x, y and z. For a map those are
/// the longitude or x, the latitude or y, and the height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_placement_to_local(
    context: *mut MwContext,
    placement: *const MwPlacement,
    positions: *const f64,
    count: u32,
    points: *mut f32,
) -> MwStatus {
    guard(context, |_| {
        let converter = check::one("placement", placement)?.converter()?;
        let positions = check::slice::<[f64; 3]>("positions", positions.cast(), count as usize)?;
        let mut points = check::out::<[f32; 3]>("points", points.cast(), count as usize)?;
        for (at, &position) in positions.iter().enumerate() {
            points.put(at, converter.to_local(position.into()).map_err(|error| error.within("position", at))?);
        }
        Ok(())
    })
}

/// The inverse of `mw_placement_to_local`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_placement_to_file(
    context: *mut MwContext,
    placement: *const MwPlacement,
    points: *const f32,
    count: u32,
    positions: *mut f64,
) -> MwStatus {
    guard(context, |_| {
        let converter = check::one("placement", placement)?.converter()?;
        let points = check::slice::<[f32; 3]>("points", points.cast(), count as usize)?;
        let mut positions = check::out::<[f64; 3]>("positions", positions.cast(), count as usize)?;
        for (at, &point) in points.iter().enumerate() {
            positions.put(at, converter.to_file(point).into());
        }
        Ok(())
    })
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
        check::put("region_text", region_text, MwText::of(&context.text))
    })
}
