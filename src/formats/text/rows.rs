//! Walks the rows of a text, with a quick way through those that are nothing but short numbers.

use super::number;
use crate::error;
use crate::error::{Error, Result};
use crate::formats::progress::Progress;
use fast_float2::FastFloat;
use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// The most numbers in a row that is read the quick way.
pub const MOST_NUMBERS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Quick,
    /// Points are kept as doubles, and the file's decimal mark is known before any number is read.
    Careful,
}

#[derive(Clone, Copy)]
pub struct Rows<'a> {
    text: &'a str,
    at: usize,
    /// The number of the last row's line.
    pub line: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, line: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Now and then, says how much of the text has been read.
    #[inline(always)]
    pub fn report(&self, progress: Progress) -> Result {
        /// Reporting takes about as long as reading a row does.
        const ROWS_APART: usize = 1024;
        if self.line.is_multiple_of(ROWS_APART) { progress.report(self.at, self.text.len()) } else { Ok(()) }
    }

    /// An error about the last row.
    #[cold]
    pub fn fault(&self, message: std::fmt::Arguments) -> Error {
        error!(InvalidFormat, "line {}: {message}", self.line)
    }

    /// About how many rows are left, going by the next few. It errs high, since an array that has to grow is copied.
    pub fn estimate_left(&self) -> usize {
        /// No row of a point is shorter, in bytes.
        const SHORTEST_ROW: usize = 4;
        let rest = self.rest().as_bytes();
        let sample = &rest[..rest.len().min(4096)];
        let estimate = (rest.len() / sample.len().max(1) + 1) * memchr::memchr_iter(b'\n', sample).count();
        (estimate + estimate / 4).min(rest.len() / SHORTEST_ROW).min(crate::limits::MW_MAX_POINTS as usize)
    }

    /// Reads a short row of numbers with one separator between each, which is nearly every row, and returns how many
    /// there are. Any other row is left unread. Finding all the separators first lets the processor parse the fields
    /// side by side.
    #[inline(always)]
    pub fn plain_row<S: Simd>(&mut self, simd: S, separator: u8, numbers: &mut [f32; MOST_NUMBERS]) -> Option<usize> {
        // The parser looks a little past each field.
        let bytes: &[u8; 80] = self.text.as_bytes().get(self.at..)?.first_chunk()?;
        let block = u8x64::from_slice(simd, &bytes[..64]);
        let line_ends = (block.simd_eq(b'\n') | block.simd_eq(b'\r')).to_bitmask();
        let end = line_ends.trailing_zeros() as usize;
        let end_bit = line_ends & line_ends.wrapping_neg();
        // A bit for the end of each field.
        let mut field_ends = block.simd_eq(separator).to_bitmask() & end_bit.wrapping_sub(1) | end_bit;
        let mut count = 0;
        let mut start = 0;
        while start <= end {
            let field_end = field_ends.trailing_zeros() as usize;
            (field_end < 64).then_some(())?;
            *numbers.get_mut(count)? = number::parse(&bytes[start % 64..], field_end - start)?;
            count += 1;
            start = field_end + 1;
            field_ends &= field_ends - 1;
        }
        self.at += end + 1 + usize::from(bytes[end..end + 2] == *b"\r\n");
        self.line += 1;
        Some(count)
    }

    /// As `plain_row`, for a row of any length and numbers of either precision, one after another.
    pub fn long_row<T: FastFloat>(&mut self, separator: u8, numbers: &mut [T; MOST_NUMBERS]) -> Option<usize> {
        let mut rest = self.rest().as_bytes();
        let mut count = 0;
        loop {
            let (number, length) = fast_float2::parse_partial(rest).ok()?;
            *numbers.get_mut(count)? = number;
            count += 1;
            match &rest[length..] {
                [b'\r', b'\n', after @ ..] | [b'\n' | b'\r', after @ ..] => {
                    self.at = self.text.len() - after.len();
                    self.line += 1;
                    return Some(count);
                }
                [next, after @ ..] if *next == separator => rest = after,
                _ => return None,
            }
        }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = &'a str;

    /// The next row, without its line break.
    fn next(&mut self) -> Option<&'a str> {
        let rest = Some(self.rest()).filter(|rest| !rest.is_empty())?;
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line_break = if rest[end..].starts_with("\r\n") { 2 } else { 1 };
        self.at += rest.len().min(end + line_break);
        self.line += 1;
        Some(&rest[..end])
    }
}
