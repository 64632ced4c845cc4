//! Any number of lines with one look.

use super::scratch::Scratch;
use super::style::MwStrokeStyle;
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::planar::stroke::Stroke;
use crate::input::{self, Parts};
use crate::mesh::Writer;

/// Lines to draw.
#[derive(Clone, Copy, Default)]
pub struct Strokes<'a> {
    /// The points of all the lines. One that holds NaN is a gap.
    pub points: &'a [[f32; 2]],
    /// Where each line starts, and the last one ends.
    pub offsets: &'a [u32],
    /// A colour for each point, or none.
    pub colors: &'a [MwColor],
    /// The look.
    pub style: MwStrokeStyle,
}

/// Appends the lines.
pub fn build(scratch: &mut Scratch, strokes: &Strokes, writer: &mut Writer) -> Result {
    let stroke = strokes.style.to_stroke()?;
    input::optional("colors", strokes.colors, strokes.points.len())?;
    for (number, range) in Parts::new("offsets", strokes.offsets, strokes.points.len())?.iter().enumerate() {
        let stroke = Stroke { point_colors: strokes.colors.get(range.clone()).unwrap_or_default(), ..stroke };
        let drawn = scratch.stroker.draw(writer, &strokes.points[range], strokes.style.closed != 0, &stroke);
        drawn.map_err(|error| error.within("line", number))?;
        writer.check_limits()?;
    }
    Ok(())
}
