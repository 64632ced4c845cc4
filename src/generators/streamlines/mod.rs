//! Many polylines in one mesh, as hairlines, ribbons or tubes. A point that is not finite is a gap.
//!
//! ```
//! use meshwright::generators::streamlines::{self, Lines};
//! use meshwright::mesh::OwnedMesh;
//!
//! // A line of three points and one of two, as hairlines.
//! let points = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [2.0, 1.0, 0.0], [0.0, 5.0, 0.0], [2.0, 5.0, 0.0]];
//! let lines = Lines { points: &points, offsets: &[0, 3, 5], ..Lines::default() };
//!
//! let mut scratch = streamlines::Scratch::default();
//! let mesh = OwnedMesh::build(|writer| streamlines::build(&mut scratch, &lines, writer))?;
//! assert_eq!(mesh.indices, [0, 1, 1, 2, 3, 4]);
//!
//! let hit = streamlines::pick(&lines, [1.0, 5.0, -10.0], [0.0, 0.0, 1.0], 0.1)?;
//! assert_eq!((hit.line, hit.distance), (1, 10.0));
//! # Ok::<(), meshwright::error::Error>(())
//! ```

mod color;
mod hairlines;
mod lines;
mod pick;
mod select;
mod style;
mod wide;

pub use lines::Lines;
pub use pick::{MwLineHit, pick};
pub use style::{MwColorMap, MwLineColoring, MwLineFilter, MwLineShape, MwLineStyle};

use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::Sweeper;
use crate::mesh::{Output, Size, Writer};
use crate::polyline::Simplifier;
use color::Painter;
use lines::Piece;
use std::ops::Range;

/// The memory that lines reuse.
#[derive(Default)]
pub struct Scratch {
    painter: Painter,
    simplifier: Simplifier,
    sweeper: Sweeper,
    /// The first vertex and the number of points of each piece, whose indices are written last.
    pieces: Vec<[usize; 2]>,
    kept: KeptPoints,
}

/// What is left of a piece after simplifying.
#[derive(Default)]
struct KeptPoints {
    points: Vec<[f32; 3]>,
    colors: Vec<MwColor>,
    widths: Vec<f32>,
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
    let each = lines.each()?;
    let style = &lines.style;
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
    let style = &lines.style;
    let points = &lines.points[range.clone()];
    let is_hairline = style.shape == MwLineShape::Hairlines;
    let colors = if writer.colors().is_wanted() { painter.paint(lines, number, range.clone()) } else { &[] };
    let widths = if is_hairline { &[] } else { lines.point_widths.get(range).unwrap_or(&[]) };
    let line = Piece { points, colors, widths, line_width: lines.line_widths.get(number).copied().unwrap_or(1.0) };
    // Most lines have no gap, which copying them finds out at no cost.
    if is_hairline && style.simplify == 0.0 && hairlines::add(line, pieces, writer) {
        return Ok(());
    }
    for run in select::finite_runs(points)? {
        let colors = colors.get(run.clone()).unwrap_or(&[]);
        let widths = widths.get(run.clone()).unwrap_or(&[]);
        let mut piece = Piece { points: &points[run], colors, widths, ..line };
        if style.simplify > 0.0 {
            let keep = simplifier.keep(piece.points, style.simplify);
            piece = Piece {
                points: gather(piece.points, keep, &mut kept.points),
                colors: gather(colors, keep, &mut kept.colors),
                widths: gather(widths, keep, &mut kept.widths),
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
