//! Many polylines in one mesh, as hairlines, ribbons or tubes. A point that is not finite is a gap.

mod color;
mod hairlines;
mod pick;
mod select;
mod style;
mod wide;

pub use pick::{MwLineHit, pick};
pub use style::{MwColorMap, MwLineColoring, MwLineFilter, MwLineShape, MwLineStyle};

use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::Sweeper;
use crate::input::{self, Parts};
use crate::mesh::{Output, Size, Writer};
use crate::polyline::Simplifier;
use color::Painter;
use std::ops::Range;

/// Lines to draw. Each optional array is empty, or has an entry for each point or line.
#[derive(Clone, Copy, Default)]
pub struct Lines<'a> {
    /// The points of all the lines.
    pub points: &'a [[f32; 3]],
    /// Where each line starts, and the last one ends.
    pub offsets: &'a [u32],
    /// Each point's colour.
    pub colors: &'a [MwColor],
    /// Each point's scalar.
    pub scalars: &'a [f32],
    /// What multiplies the width at each point.
    pub point_widths: &'a [f32],
    /// What multiplies the width of each line.
    pub line_widths: &'a [f32],
    /// Any number of colours, for lines or for a colour map.
    pub palette: &'a [MwColor],
    /// The first line to use, and the most.
    pub selection: Option<(usize, usize)>,
    /// The look.
    pub style: MwLineStyle,
}

/// The memory that lines reuse.
#[derive(Default)]
pub struct Scratch {
    painter: Painter,
    simplifier: Simplifier,
    sweeper: Sweeper,
    /// The first vertex and the number of points of each piece, whose indices are written last.
    pieces: Vec<[usize; 2]>,
    kept: (Vec<[f32; 3]>, Vec<MwColor>, Vec<f32>),
}

/// A part of a line with no gap.
#[derive(Clone, Copy)]
struct Piece<'a> {
    points: &'a [[f32; 3]],
    /// Empty if the mesh takes no colours.
    colors: &'a [MwColor],
    /// Empty, or a factor for each point.
    widths: &'a [f32],
    line_width: f32,
}

impl<'a> Lines<'a> {
    /// The number and the points of each line that the selection and the filters keep.
    fn each(&self) -> Result<impl Iterator<Item = (usize, Range<usize>)>> {
        self.style.check()?;
        let parts = Parts::new("offsets", self.offsets, self.points.len())?;
        input::optional("colors", self.colors, self.points.len())?;
        input::optional("scalars", self.scalars, self.points.len())?;
        input::optional("point_widths", self.point_widths, self.points.len())?;
        input::optional("line_widths", self.line_widths, parts.count())?;
        let (first, most) = self.selection.unwrap_or((0, parts.count()));
        let selected = (first..parts.count()).zip(parts.slice(first..parts.count()).iter()).take(most);
        Ok(selected.filter(|(number, range)| {
            range.len() > 1 && select::keeps(&self.style, *number, &self.points[range.clone()])
        }))
    }
}

/// An upper bound on what hairlines or ribbons add, or `None` for tubes, whose corners must be counted.
pub fn size(lines: &Lines) -> Result<Option<Size>> {
    let (vertices, indices) = match lines.style.shape {
        MwLineShape::Tubes => return Ok(None),
        _ if lines.style.simplify > 0.0 => return Ok(None),
        MwLineShape::Hairlines => (1, 2),
        MwLineShape::Ribbons | MwLineShape::PixelRibbons => (2, 6),
    };
    let mut size = Size::default();
    for (_, range) in lines.each()? {
        size.add(1, vertices, 0);
        size.add(range.len() - 1, vertices, indices);
    }
    Ok(Some(size))
}

/// Appends the lines.
pub fn build(scratch: &mut Scratch, lines: &Lines, writer: &mut Writer) -> Result {
    let (each, style) = (lines.each()?, &lines.style);
    scratch.painter.prepare(lines)?;
    scratch.pieces.clear();
    scratch.sweeper.begin();
    match style.shape {
        MwLineShape::Hairlines => writer.use_lines(),
        MwLineShape::Tubes => scratch.sweeper.profile.set_circle(style.width, style.sides)?,
        MwLineShape::Ribbons | MwLineShape::PixelRibbons => {}
    }
    for (number, range) in each {
        add_line(scratch, lines, number, range, writer).map_err(|error| error.within("line", number))?;
    }
    if style.shape == MwLineShape::Tubes {
        scratch.sweeper.finish(writer, Output::default());
    } else {
        crate::dispatch!(_simd => add_indices(&scratch.pieces, style.shape == MwLineShape::Hairlines, writer));
    }
    Ok(())
}

fn add_line(scratch: &mut Scratch, lines: &Lines, number: usize, range: Range<usize>, writer: &mut Writer) -> Result {
    let Scratch { painter, simplifier, sweeper, pieces, kept } = scratch;
    let (style, points) = (&lines.style, &lines.points[range.clone()]);
    let is_hairline = style.shape == MwLineShape::Hairlines;
    let colors = if writer.colors().is_wanted() { painter.paint(lines, number, range.clone()) } else { &[] };
    let widths = if is_hairline { &[] } else { lines.point_widths.get(range).unwrap_or(&[]) };
    let line = Piece { points, colors, widths, line_width: lines.line_widths.get(number).copied().unwrap_or(1.0) };
    // Most lines have no gap, which copying them finds out at no cost.
    if is_hairline && style.simplify == 0.0 && hairlines::add(line, pieces, writer) {
        return Ok(());
    }
    for run in select::finite_runs(points)? {
        let (colors, widths) = (colors.get(run.clone()).unwrap_or(&[]), widths.get(run.clone()).unwrap_or(&[]));
        let mut piece = Piece { points: &points[run], colors, widths, ..line };
        if style.simplify > 0.0 {
            let keep = simplifier.keep(piece.points, style.simplify);
            piece = Piece {
                points: gather(piece.points, keep, &mut kept.0),
                colors: gather(colors, keep, &mut kept.1),
                widths: gather(widths, keep, &mut kept.2),
                ..piece
            };
        }
        if is_hairline {
            hairlines::add(piece, pieces, writer);
        } else {
            wide::add(piece, style, sweeper, pieces, writer)?;
        }
    }
    writer.check_limits()
}

fn gather<'a, T: Copy>(from: &[T], keep: &[usize], into: &'a mut Vec<T>) -> &'a [T] {
    into.clear();
    into.extend(keep.iter().filter_map(|&at| from.get(at)));
    into
}

#[inline(always)]
fn add_indices(pieces: &[[usize; 2]], is_hairline: bool, writer: &mut Writer) {
    let key = pieces.as_flattened().iter().fold(u64::from(is_hairline), |key, &number| Writer::mix(key, number as u64));
    let segments: usize = pieces.iter().map(|[_, points]| points - 1).sum();
    if writer.needs_indices(key, segments.saturating_mul(if is_hairline { 2 } else { 6 })) {
        for &[first, points] in pieces {
            if is_hairline {
                writer.repeat_indices([first, first + 1], [1; 2], points - 1);
            } else {
                writer.add_quads(first, first + points, 1, points - 1);
            }
        }
    }
}
