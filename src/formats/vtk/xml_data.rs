//! The arrays of VTK's XML files: text, or binary that is inline or appended, raw or Base64, and plain or zlib.
//!
//! ```text
//! plain:       [bytes] DATA
//! compressed:  [blocks] [block's size] [last block's size, or 0] [packed size]... BLOCK...
//! ```

use crate::error::Result;
use crate::formats::decode::binary::{ByteOrder, Element, NumberType};
use crate::formats::decode::budget::Budget;
use crate::formats::decode::xml::{self, children};
use crate::formats::message::excerpt;
use crate::{ensure, error};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::ZlibDecoder;
use roxmltree::Node;
use std::borrow::Cow;
use std::io::Read;

/// Parts a file into well-formed XML and its appended data, which follows an underscore and may be any bytes.
pub fn split_appended(bytes: &[u8]) -> (Cow<'_, [u8]>, &[u8]) {
    let tag = memchr::memmem::find(bytes, b"<AppendedData");
    match tag.and_then(|tag| Some(tag + memchr::memchr(b'_', &bytes[tag..])?)) {
        Some(mark) => ([&bytes[..mark], b"</AppendedData></VTKFile>"].concat().into(), &bytes[mark + 1..]),
        None => (bytes.into(), &[]),
    }
}

pub struct Decoder<'a> {
    order: ByteOrder,
    /// The type of the sizes before an array.
    size_type: NumberType,
    is_compressed: bool,
    appended: &'a [u8],
    is_appended_raw: bool,
    budget: &'a mut Budget,
}

impl<'a> Decoder<'a> {
    pub fn new(root: Node, appended: &'a [u8], budget: &'a mut Budget) -> Result<Self> {
        let compressor = root.attribute("compressor").unwrap_or("");
        ensure!(
            matches!(compressor, "" | "vtkZLibDataCompressor"),
            InvalidFormat,
            "the file is packed by \"{}\". Save it with zlib, or with no compression",
            excerpt(compressor)
        );
        Ok(Self {
            order: if root.attribute("byte_order") == Some("BigEndian") { ByteOrder::Big } else { ByteOrder::Little },
            size_type: if root.attribute("header_type") == Some("UInt64") { NumberType::U64 } else { NumberType::U32 },
            is_compressed: !compressor.is_empty(),
            appended,
            is_appended_raw: children(root, "AppendedData").any(|data| data.attribute("encoding") == Some("raw")),
            budget,
        })
    }

    /// The values of a `<DataArray>`. Those of a string are its bytes.
    pub fn values<T: Element>(&mut self, array: Node) -> Result<Vec<T>> {
        self.decode(array).map_err(|error| {
            let name = excerpt(array.attribute("Name").unwrap_or(""));
            let described = xml::fault(array, format_args!("in the array \"{name}\", {error}"));
            crate::error::Error::new(error.status(), format_args!("{described}"))
        })
    }

    fn decode<T: Element>(&mut self, array: Node) -> Result<Vec<T>> {
        let type_name = array.attribute("type").unwrap_or("");
        let number_type = NumberType::named(if type_name == "String" { "UInt8" } else { type_name });
        let number_type = number_type.ok_or_else(|| error!(InvalidFormat, "\"{}\" is no type", excerpt(type_name)))?;
        let texts = array.children().filter(Node::is_text).filter_map(|text| text.text());
        let words = texts.flat_map(str::split_ascii_whitespace);
        let inline: String;
        let stream = match array.attribute("format") {
            Some("appended") => {
                let data = array.attribute("offset").and_then(|at| self.appended.get(at.trim().parse().ok()?..));
                Stream::new(data.ok_or_else(cut_short)?, !self.is_appended_raw)
            }
            Some("binary") => {
                inline = words.collect();
                Stream::new(inline.as_bytes(), true)
            }
            _ => {
                let not_a_number = |word| error!(InvalidFormat, "\"{}\" is not a number", excerpt(word));
                return words
                    .map(|word| fast_float2::parse(word).map(T::from_f64).map_err(|_| not_a_number(word)))
                    .collect();
            }
        };
        Ok(number_type.decode(&self.unpack(stream)?, self.order))
    }

    fn unpack<'s>(&mut self, mut stream: Stream<'s>) -> Result<Cow<'s, [u8]>> {
        if !self.is_compressed {
            let size = self.sizes(&mut stream, 1)?[0] as usize;
            // Any number of arrays may name the same appended bytes.
            return stream.take(size).and_then(|bytes| self.budget.spend::<u8>(size).map(|()| bytes));
        }
        let header = self.sizes(&mut stream, 3)?;
        let [blocks, block_size, last_size] = [0, 1, 2].map(|at| header[at] as usize);
        let packed_sizes = self.sizes(&mut stream, blocks)?;
        let size_of_block = |block: usize| if block + 1 == blocks && last_size > 0 { last_size } else { block_size };
        self.budget.spend::<u8>((0..blocks).map(size_of_block).fold(0, usize::saturating_add))?;
        let mut bytes = Vec::new();
        for (block, &packed_size) in packed_sizes.iter().enumerate() {
            self.budget.spend::<u8>(packed_size as usize)?;
            let packed = stream.take(packed_size as usize)?;
            let size = size_of_block(block);
            let unpacked = ZlibDecoder::new(&*packed).take(size as u64 + 1).read_to_end(&mut bytes);
            ensure!(unpacked.is_ok_and(|unpacked| unpacked == size), InvalidFormat, "block {block} is damaged");
        }
        Ok(bytes.into())
    }

    fn sizes(&self, stream: &mut Stream, count: usize) -> Result<Vec<u32>> {
        Ok(self.size_type.decode(&stream.take(count.saturating_mul(self.size_type.size()))?, self.order))
    }
}

fn cut_short() -> crate::error::Error {
    error!(InvalidFormat, "the data is damaged or cut short")
}

/// Bytes that may be in Base64. Writers differ in whether they pad the sizes and start afresh for the data, so only
/// as much is decoded as is asked for.
struct Stream<'a> {
    rest: &'a [u8],
    is_base64: bool,
    /// The bytes of the last group of four characters that were not asked for yet.
    spare: Vec<u8>,
}

impl<'a> Stream<'a> {
    fn new(bytes: &'a [u8], is_base64: bool) -> Self {
        Self { rest: bytes, is_base64, spare: Vec::new() }
    }

    fn take(&mut self, size: usize) -> Result<Cow<'a, [u8]>> {
        if !self.is_base64 {
            return self.rest.split_off(..size).map(Cow::from).ok_or_else(cut_short);
        }
        let mut bytes = std::mem::take(&mut self.spare);
        let characters = size.saturating_sub(bytes.len()).div_ceil(3).saturating_mul(4);
        let text = self.rest.split_off(..characters).ok_or_else(cut_short)?;
        if STANDARD.decode_vec(text, &mut bytes).is_err() || bytes.len() < size {
            return Err(cut_short());
        }
        self.spare = bytes.split_off(size);
        Ok(bytes.into())
    }
}
