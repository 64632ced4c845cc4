//! gzip and zip, unpacked within a budget.

use super::budget::Budget;
use crate::error::{Error, Result};
use crate::formats::message::excerpt;
use crate::{ensure, error};
use flate2::bufread::{DeflateDecoder, MultiGzDecoder};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive, ZipVerification};
use std::fmt::Display;
use std::io::Read;

fn broken(container: &str, cause: impl Display) -> Error {
    error!(InvalidFormat, "the {container} is damaged or cut short: {cause}")
}

pub fn gunzip(bytes: &[u8], budget: &mut Budget) -> Result<Vec<u8>> {
    // A file ends with its unpacked size, though that covers only its last member and may be false.
    let claimed = bytes.last_chunk().map_or(0, |&size| u32::from_le_bytes(size) as usize);
    let believed = if claimed <= budget.left() { claimed } else { 0 };
    let mut decoder = MultiGzDecoder::new(bytes);
    let mut unpacked = Vec::new();
    decoder.by_ref().take(believed as u64).read_to_end(&mut unpacked).map_err(|cause| broken("gzip file", cause))?;

    // Anything more is measured before it is kept, so that refusing it takes no memory.
    let mut rest = decoder.take((budget.left() - unpacked.len()) as u64 + 1);
    let more = std::io::copy(&mut rest, &mut std::io::sink()).map_err(|cause| broken("gzip file", cause))?;
    budget.spend::<u8>(unpacked.len() + more as usize)?;
    if more > 0 {
        unpacked.clear();
        MultiGzDecoder::new(bytes).read_to_end(&mut unpacked).map_err(|cause| broken("gzip file", cause))?;
    }
    Ok(unpacked)
}

pub struct Zip<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    /// The files, less those that an operating system adds.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub path: String,
    method: CompressionMethod,
    size: u64,
    is_encrypted: bool,
    place: ZipArchiveEntryWayfinder,
}

impl Entry {
    /// The path without its last extension.
    pub fn stem(&self) -> &str {
        self.path.rsplit_once('.').map_or(&self.path, |(stem, _)| stem)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.path.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
    }
}

impl<'a> Zip<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::from_slice(bytes).map_err(|cause| broken("zip", cause))?;
        let mut entries = Vec::new();
        let mut records = archive.entries();
        while let Some(record) = records.next_entry().map_err(|cause| broken("zip", cause))? {
            let path = String::from_utf8_lossy(record.file_path().as_ref()).replace('\\', "/");
            let is_hidden =
                path.starts_with("__MACOSX/") || path.rsplit('/').next().is_some_and(|name| name.starts_with('.'));
            if !record.is_dir() && !is_hidden {
                entries.push(Entry {
                    path,
                    method: record.compression_method(),
                    size: record.uncompressed_size_hint(),
                    is_encrypted: record.flags().is_encrypted(),
                    place: record.wayfinder(),
                });
            }
        }
        Ok(Self { archive, entries })
    }

    pub fn find(&self, path: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.path.eq_ignore_ascii_case(path))
    }

    pub fn unpack(&self, entry: &Entry, budget: &mut Budget) -> Result<Vec<u8>> {
        let path = excerpt(&entry.path);
        ensure!(!entry.is_encrypted, InvalidFormat, "\"{path}\" in the zip has a password. Unpack it first");
        budget.spend::<u8>(usize::try_from(entry.size).unwrap_or(usize::MAX))?;
        let stored = self.archive.get_entry(entry.place).map_err(|cause| broken("zip", cause))?;
        let contents: Box<dyn Read> = match entry.method {
            CompressionMethod::STORE => Box::new(stored.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored.data())),
            _ => return Err(error!(InvalidFormat, "\"{path}\" in the zip is not packed by Deflate. Unpack it first")),
        };
        // Reading one byte past the stated size shows a false one, and stops it early.
        let mut unpacked = Vec::new();
        contents.take(entry.size + 1).read_to_end(&mut unpacked).map_err(|cause| broken("zip", cause))?;
        ensure!(unpacked.len() as u64 == entry.size, InvalidFormat, "\"{path}\" is not the size that the zip states");
        let found = ZipVerification { crc: crc32fast::hash(&unpacked), uncompressed_size: entry.size };
        stored.claim_verifier().valid(found).map_err(|cause| broken("zip", cause))?;
        Ok(unpacked)
    }
}
