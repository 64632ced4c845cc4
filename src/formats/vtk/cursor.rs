//! The keyword lines and the arrays of a legacy VTK file.

use crate::error;
use crate::error::{Error, Result};
use crate::formats::decode::binary::ByteOrder;
use crate::formats::message::excerpt;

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
            error!(
                InvalidFormat,
                "line {}: {message}",
                1 + memchr::memchr_iter(b'\n', &self.bytes[..self.start]).count()
            )
        }
    }

    /// The rest of the line.
    pub fn line(&mut self) -> &'a [u8] {
        let rest = &self.bytes[self.at..];
        let end = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        self.at = self.bytes.len().min(self.at + end + if rest[end..].starts_with(b"\r\n") { 2 } else { 1 });
        rest[..end].trim_ascii()
    }

    /// The words of the next line that has any, past blocks of metadata.
    pub fn words(&mut self) -> Vec<&'a str> {
        loop {
            self.skip_space();
            let line = self.line();
            if !line.eq_ignore_ascii_case(b"METADATA") {
                return str::from_utf8(line).unwrap_or("(binary data)").split_ascii_whitespace().collect();
            }
            while !self.line().is_empty() {}
        }
    }

    /// Passes the next line if it starts with a keyword, and returns its second word.
    pub fn optional(&mut self, keyword: &str) -> Option<&'a str> {
        let rest = if self.is_binary { &self.bytes[self.at..] } else { self.bytes[self.at..].trim_ascii_start() };
        rest.get(..keyword.len()).filter(|word| word.eq_ignore_ascii_case(keyword.as_bytes()))?;
        self.words().get(1).copied()
    }

    /// The product of some counts.
    pub fn count(&self, words: &[&str]) -> Result<usize> {
        let product = words.iter().try_fold(1_usize, |product, word| product.checked_mul(word.parse().ok()?));
        product.ok_or_else(|| self.fault(format_args!("\"{}\" is not a usable count", excerpt(&words.join(" ")))))
    }

    /// An array of numbers. The count is held against the file's size before anything is allocated.
    #[inline(always)]
    pub fn array<T>(&mut self, count: usize, kind: &str, convert: impl Fn(f64) -> T) -> Result<Vec<T>> {
        let kind = kind.to_ascii_lowercase();
        let size = match kind.as_str() {
            "char" | "signed_char" | "unsigned_char" => 1,
            "short" | "unsigned_short" => 2,
            "int" | "unsigned_int" | "float" | "vtkidtype" | "vtktypeint32" | "vtktypeuint32" => 4,
            "long" | "unsigned_long" | "double" | "vtktypeint64" | "vtktypeuint64" => 8,
            _ => return Err(self.fault(format_args!("arrays of \"{}\" are not supported", excerpt(&kind)))),
        };
        let data =
            count.checked_mul(if self.is_binary { size } else { 1 }).and_then(|size| self.bytes[self.at..].get(..size));
        let data = data.ok_or_else(|| self.fault(format_args!("the file stops inside an array of {count} numbers")))?;
        if !self.is_binary {
            let mut numbers = Vec::with_capacity(count.min((self.bytes.len() - self.at) / 2 + 1));
            for _ in 0..count {
                numbers.push(convert(self.number()?));
            }
            return Ok(numbers);
        }
        self.at += data.len();
        macro_rules! decode {
            ($type:ty) => {
                data.chunks_exact(size_of::<$type>())
                    .map(|bytes| convert(<$type>::from_le_bytes(ByteOrder::Big.bytes(bytes, 0)) as f64))
                    .collect()
            };
        }
        Ok(match (kind.as_str(), size, kind.starts_with("unsigned") || kind.starts_with("vtktypeu")) {
            ("float", ..) => decode!(f32),
            ("double", ..) => decode!(f64),
            (_, 1, true) => decode!(u8),
            (_, 1, false) => decode!(i8),
            (_, 2, true) => decode!(u16),
            (_, 2, false) => decode!(i16),
            (_, 4, true) => decode!(u32),
            (_, 4, false) => decode!(i32),
            _ => decode!(i64),
        })
    }

    fn number(&mut self) -> Result<f64> {
        self.skip_space();
        let rest = &self.bytes[self.at..];
        let parsed = fast_float2::parse_partial(rest)
            .ok()
            .filter(|&(_, length)| rest.get(length).is_none_or(u8::is_ascii_whitespace));
        let (number, length) = parsed.ok_or_else(|| match rest.split(u8::is_ascii_whitespace).next() {
            Some([]) | None => self.fault(format_args!("the file stops inside an array")),
            Some(word) => self.fault(format_args!("\"{}\" is not a number", excerpt(&String::from_utf8_lossy(word)))),
        })?;
        self.at += length;
        Ok(number)
    }

    fn skip_space(&mut self) {
        self.at = self.bytes.len() - self.bytes[self.at..].trim_ascii_start().len();
        self.start = self.at;
    }
}
