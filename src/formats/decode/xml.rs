//! XML, through a library that recurses and expands entities, and so is first kept from going too far with either.

use super::unicode::{self, line_number};
use crate::error::{Error, Result};
use crate::limits::MW_MAX_XML_DEPTH;
use crate::{ensure, error};
use encoding_rs::{Encoding, UTF_8};
use memchr::memmem;
use roxmltree::{Document, Node, ParsingOptions};
use std::borrow::Cow;

/// Illustrator declares entities for its namespaces and styles. A longer one could multiply a file's size.
const LONGEST_ENTITY: usize = 256;

/// The text of a document, in the encoding that it declares.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let declared = || {
        let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
        let after_key = &declaration[memmem::find(declaration, b"encoding")?..];
        let label = after_key.split(|byte| b"\"'".contains(byte)).nth(1)?;
        // A declaration that could be read as bytes is not in UTF-16, whatever it says.
        Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
    };
    unicode::decode(bytes, declared().unwrap_or(UTF_8))
}

pub fn parse(text: &str) -> Result<Document<'_>> {
    let text = text.trim_start();
    check_limits(text.as_bytes())?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|cause| error!(InvalidFormat, "not XML: {cause}"))
}

/// An error that names an element's line.
#[cold]
pub fn fault(node: Node, message: std::fmt::Arguments) -> Error {
    let line = line_number(node.document().input_text().as_bytes(), node.range().start);
    error!(InvalidFormat, "line {line}: {message}")
}

/// The child elements with a name, in any namespace.
pub fn children<'a, 'input>(node: Node<'a, 'input>, name: &str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

fn check_limits(text: &[u8]) -> Result {
    // These are sought everywhere, so that none can hide from the walk below.
    for start in memmem::find_iter(text, b"<!ENTITY") {
        let declaration = &text[start + 1..];
        let declaration = &declaration[..tag_length(declaration)];
        let is_plain = declaration.len() <= LONGEST_ENTITY && memchr::memchr2(b'&', b'<', declaration).is_none();
        ensure!(is_plain, LimitExceeded, "an XML entity holds markup, or is longer than {LONGEST_ENTITY} bytes");
    }
    let mut depth = 0_u32;
    let mut rest = text;
    while let Some(start) = memchr::memchr(b'<', rest) {
        rest = &rest[start + 1..];
        let until = |end: &[u8]| memmem::find(rest, end).unwrap_or(rest.len());
        let length = match rest {
            [b'!', b'-', b'-', ..] => 3 + memmem::find(&rest[3..], b"-->").unwrap_or(rest.len() - 3),
            [b'!', b'[', ..] => until(b"]]>"),
            [b'?', ..] => until(b"?>"),
            [b'!', ..] => tag_length(rest),
            [b'/', ..] => {
                depth = depth.saturating_sub(1);
                0
            }
            _ => {
                let length = tag_length(rest);
                depth += u32::from(!rest[..length].ends_with(b"/"));
                ensure!(depth <= MW_MAX_XML_DEPTH, LimitExceeded, "the XML nests deeper than {MW_MAX_XML_DEPTH}");
                length
            }
        };
        rest = &rest[length..];
    }
    Ok(())
}

/// The bytes before a tag's `>`, or the `[` that opens a list of declarations. Neither counts inside quotes.
fn tag_length(tag: &[u8]) -> usize {
    let mut at = 0;
    while let Some(&byte) = tag.get(at).filter(|byte| !b">[".contains(byte)) {
        at += 1;
        if b"\"'".contains(&byte) {
            at += memchr::memchr(byte, &tag[at..]).map_or(tag.len() - at, |length| length + 1);
        }
    }
    at
}
