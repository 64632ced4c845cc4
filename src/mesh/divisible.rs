//! What a generator offers so that threads can share its build.

use super::{MwRange, Writer};
use crate::error::Result;
use std::ops::Range;

/// A build whose parts give the same vertices and indices, in the same order, however they are grouped into calls.
pub trait Divisible {
    /// The numbers of the parts.
    fn parts(&self) -> Range<usize>;

    /// About how many ranges to cut them into.
    fn range_count(&self) -> usize;

    /// Appends some parts. It may be called again for the same ones.
    fn add_parts(&mut self, parts: Range<usize>, writer: &mut Writer) -> Result;

    /// Learns where parts that were added to an empty mesh have been moved to.
    fn moved(&mut self, _parts: Range<usize>, _place: MwRange) {}
}
