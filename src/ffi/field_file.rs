//! Exports that read a vector field from a file's bytes.

use super::check;
use super::context::{MwContext, guard};
use super::field::MwField;
use super::file_view::MwText;
use crate::error::MwStatus;
use crate::formats::{FieldSet, MwLineOptions, MwPlacement, Source};

/// The memory behind an `MwFieldFile`. Moving it moves none of the arrays that the file points to.
pub struct MwFieldMemory {
    _set: FieldSet,
    _names: Vec<MwText>,
}

/// A vector field that was read from a file. It is valid until `mw_field_file_free`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwFieldFile {
    /// How the file's positions became the field's. Its vectors were turned and scaled with them.
    pub placement: MwPlacement,
    /// The field, for `MwTrace`.
    pub field: MwField,
    /// The name of each channel of scalars.
    pub names: *const MwText,
    /// The library's own. It is null if there is no field.
    pub memory: *mut MwFieldMemory,
}

/// Reads the vector field of a VTK file, legacy or XML. The options' `object` names the array of vectors, and with
/// null options the field keeps the file's own axes. A file of lines or regions is no failure, and leaves `memory`
/// null, as a failure does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_file_read_field(
    context: *mut MwContext,
    bytes: *const u8,
    length: usize,
    options: *const MwLineOptions,
    file: *mut MwFieldFile,
) -> MwStatus {
    guard(context, |_| {
        check::put("file", file, MwFieldFile::default())?;
        let options = if options.is_null() { MwLineOptions::default() } else { *check::one("options", options)? };
        let Some(set) = Source::of(check::slice("bytes", bytes, length)?).field(&options)? else { return Ok(()) };
        let names: Vec<MwText> = set.scalar_names.iter().map(|name| MwText::of(name)).collect();
        let read = MwFieldFile {
            placement: set.placement,
            field: MwField::of(&set.field()),
            names: names.as_ptr(),
            memory: Box::into_raw(Box::new(MwFieldMemory { _set: set, _names: names })),
        };
        check::put("file", file, read)
    })
}

/// Frees what a field file holds and empties it, so that freeing it again is harmless. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_field_file_free(file: *mut MwFieldFile) {
    if check::slice("file", file, 1).is_ok() && !(*file).memory.is_null() {
        drop(Box::from_raw(file.replace(MwFieldFile::default()).memory));
    }
}
