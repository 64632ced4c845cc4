//! The words and the arrays of a legacy VTK file. As in VTK's own reader, a line break counts only before binary data.

use crate::error;
use crate::error::{Error, Result};
use crate::formats::decode::binary::{ByteOrder, Element, NumberType};
use crate::formats::decode::unicode::line_number;
use crate::formats::message::excerpt;

/// How the values of an array are stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Numbers(NumberType),
    Bits,
    Strings,
    /// A type and a value on each line, even in a binary file.
    Variants,
}

pub struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
    /// Where the thing being read starts.
    start: usize,
    pub is_binary: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, start: 0, is_binary: false }
    }

    #[cold]
    pub fn fault(&self, message: std::fmt::Arguments) -> Error {
        if self.is_binary {
            error!(InvalidFormat, "byte {}: {message}", self.start)
        } else {
            error!(InvalidFormat, "line {}: {message}", line_number(self.bytes, self.start))
        }
    }

    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    /// The rest of the line.
    pub fn line(&mut self) -> &'a [u8] {
        let rest = self.rest();
        let end = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line_break = if rest[end..].starts_with(b"\r\n") { 2 } else { 1 };
        self.at += rest.len().min(end + line_break);
        rest[..end].trim_ascii()
    }

    fn skip_space(&mut self) {
        self.at = self.bytes.len() - self.rest().trim_ascii_start().len();
        self.start = self.at;
    }

    /// The next word, which is empty at the end of the file.
    pub fn word(&mut self) -> &'a [u8] {
        self.skip_space();
        let word = self.rest().split(u8::is_ascii_whitespace).next().unwrap_or_default();
        self.at += word.len();
        word
    }

    /// The next word in capitals.
    pub fn keyword(&mut self) -> String {
        String::from_utf8_lossy(self.word()).to_ascii_uppercase()
    }

    /// Passes the next word if it is a given one.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let next = self.rest().trim_ascii_start().get(..keyword.len());
        let is_next = next.is_some_and(|next| next.eq_ignore_ascii_case(keyword.as_bytes()));
        if is_next {
            self.word();
        }
        is_next
    }

    pub fn is_at_end_of_line(&self) -> bool {
        self.rest().iter().find(|byte| !b" \t".contains(byte)).is_none_or(|byte| b"\r\n".contains(byte))
    }

    /// A name, in which VTK writes any unusual byte as `%XX`.
    pub fn name(&mut self) -> Result<String> {
        let word = self.word();
        let name = percent_encoding::percent_decode(word).decode_utf8();
        let not_utf8 = |_| self.fault(format_args!("the name \"{}\" is not UTF-8", quoted(word)));
        Ok(name.map_err(not_utf8)?.into())
    }

    pub fn count(&mut self) -> Result<usize> {
        let word = self.word();
        let count = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
        count.ok_or_else(|| self.fault(format_args!("\"{}\" is not a usable count", quoted(word))))
    }

    /// A number in text.
    pub fn number(&mut self) -> Result<f64> {
        self.skip_space();
        let rest = self.rest();
        let is_whole_word = |&(_, length): &(f64, usize)| rest.get(length).is_none_or(u8::is_ascii_whitespace);
        let Some((number, length)) = fast_float2::parse_partial(rest).ok().filter(is_whole_word) else {
            return Err(match self.word() {
                [] => self.fault(format_args!("the file stops inside an array")),
                word => self.fault(format_args!("\"{}\" is not a number", quoted(word))),
            });
        };
        self.at += length;
        Ok(number)
    }

    /// The name of an array's type.
    pub fn storage(&mut self) -> Result<Storage> {
        let name = self.keyword();
        let number_type = match name.as_str() {
            "BIT" => return Ok(Storage::Bits),
            "STRING" | "UTF8_STRING" => return Ok(Storage::Strings),
            "VARIANT" => return Ok(Storage::Variants),
            "CHAR" | "SIGNED_CHAR" => Some(NumberType::I8),
            "UNSIGNED_CHAR" => Some(NumberType::U8),
            "SHORT" => Some(NumberType::I16),
            "UNSIGNED_SHORT" => Some(NumberType::U16),
            "INT" | "VTKIDTYPE" => Some(NumberType::I32),
            "UNSIGNED_INT" => Some(NumberType::U32),
            "LONG" => Some(NumberType::I64),
            "UNSIGNED_LONG" => Some(NumberType::U64),
            "FLOAT" => Some(NumberType::F32),
            "DOUBLE" => Some(NumberType::F64),
            other => other.strip_prefix("VTKTYPE").and_then(NumberType::named),
        };
        let unknown = || self.fault(format_args!("\"{}\" is not a type of array", excerpt(&name)));
        number_type.map(Storage::Numbers).ok_or_else(unknown)
    }

    /// An array, and any metadata after it. Strings are passed over, and give no values.
    pub fn array<T: Element>(&mut self, tuples: usize, components: usize, storage: Storage) -> Result<Vec<T>> {
        // The count is held against the file's size before anything is allocated.
        let count = tuples.saturating_mul(components);
        if count / 8 > self.rest().len() {
            return Err(self.fault(format_args!("the file stops inside an array of {count} values")));
        }
        let mut values = Vec::new();
        match storage {
            Storage::Strings | Storage::Variants => self.skip_strings(count, storage)?,
            _ if !self.is_binary => {
                values.reserve(count.min(self.rest().len() / 2 + 1));
                for _ in 0..count {
                    values.push(T::from_f64(self.number()?));
                }
            }
            Storage::Numbers(number_type) => {
                self.line();
                values = number_type.decode(self.take(count.saturating_mul(number_type.size()))?, ByteOrder::Big);
            }
            Storage::Bits => {
                self.line();
                let bytes = self.take(count.div_ceil(8))?;
                values.extend((0..count).map(|bit| T::from_f64((bytes[bit / 8] >> (7 - bit % 8) & 1).into())));
            }
        }
        self.skip_metadata(components);
        Ok(values)
    }

    fn take(&mut self, size: usize) -> Result<&'a [u8]> {
        let bytes =
            self.rest().get(..size).ok_or_else(|| self.fault(format_args!("the file stops inside an array")))?;
        self.at += size;
        Ok(bytes)
    }

    fn skip_strings(&mut self, count: usize, storage: Storage) -> Result {
        self.line();
        for _ in 0..count {
            if !self.is_binary || storage == Storage::Variants {
                self.line();
                continue;
            }
            // The top two bits of a string's length say whether it takes 8, 4, 2 or 1 bytes.
            let first = self.take(1)?[0];
            let others = self.take((8 >> (first >> 6)) - 1)?;
            let length = others.iter().fold(u64::from(first & 0x3f), |length, &byte| length << 8 | u64::from(byte));
            self.take(usize::try_from(length).unwrap_or(usize::MAX))?;
        }
        Ok(())
    }

    /// A blank line ends the metadata, except among the names of components, where it is a component with no name.
    fn skip_metadata(&mut self, components: usize) {
        if !self.accept("METADATA") {
            return;
        }
        self.line();
        while let line @ [_, ..] = self.line() {
            if line.eq_ignore_ascii_case(b"COMPONENT_NAMES") {
                for _ in 0..components.min(self.rest().len()) {
                    self.line();
                }
            }
        }
    }
}

fn quoted(word: &[u8]) -> String {
    excerpt(&String::from_utf8_lossy(word))
}
