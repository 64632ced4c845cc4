//! Bytes as text, for the formats whose names must not be lost.

use crate::error;
use crate::error::Result;
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;

/// Text in the encoding that its byte-order mark gives, or else in `encoding`. Bytes that do not fit are an error.
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>> {
    let (text, encoding, has_errors) = encoding.decode(bytes);
    if !has_errors {
        return Ok(text);
    }
    let fault = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    let likely_cause = if encoding == UTF_8 { ". It may be Windows-1252 or GBK" } else { "" };
    Err(error!(
        InvalidFormat,
        "line {}: the file is not {}{likely_cause}. Save it as UTF-8",
        line_number(text.as_bytes(), fault),
        encoding.name()
    ))
}

/// The line that holds a byte, counted from 1.
pub fn line_number(text: &[u8], at: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text[..at]).count()
}
