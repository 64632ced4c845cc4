//! Takes each run of lines through colouring, gaps and simplifying to its shape.

use super::color::Painter;
use super::lines::{Lines, Piece};
use super::select::{self, Run, Selector};
use super::style::{MwLineShape, MwLineStyle, MwLineUvMode};
use super::{hairlines, wide};
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::Sweeper;
use crate::input;
use crate::mesh::{Divisible, Output, Size, Writer};
use crate::polyline::Simplifier;
use std::ops::Range;

/// About how many vertices a thread builds at a time. With their indices they stay in its cache until they are copied.
const RANGE_VERTICES: usize = 4096;

/// The memory that lines reuse.
#[derive(Default)]
pub struct Scratch {
    painter: Painter,
    shaper: Shaper,
}

/// The part of that which turns a coloured line into vertices.
#[derive(Default)]
struct Shaper {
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
    times: Vec<f32>,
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
    let numbers = lines.check()?;
    let selector = Selector::new(lines);
    for &showing in selector.layers() {
        selector.for_each_run(showing, numbers.clone(), |run| {
            size.add(run.lines.len(), vertices, 0);
            size.add(lines.span(run.lines.clone()).len() - run.lines.len(), vertices, indices);
            Ok(())
        })?;
    }
    Ok(Some(size))
}

/// Appends the lines.
pub fn build(scratch: &mut Scratch, lines: &Lines, writer: &mut Writer) -> Result {
    let mut builder = Builder::new(scratch, lines)?;
    builder.add_parts(builder.parts(), writer)
}

/// Lines that are ready to be built a range at a time. Each line is one part of each layer, whether or not it is drawn
/// in that layer.
pub struct Builder<'a> {
    scratch: &'a mut Scratch,
    lines: &'a Lines<'a>,
    selector: Selector<'a>,
    numbers: Range<usize>,
}

impl<'a> Builder<'a> {
    /// Does the work that all the ranges have in common.
    pub fn new(scratch: &'a mut Scratch, lines: &'a Lines<'a>) -> Result<Self> {
        let numbers = lines.check()?;
        scratch.painter.prepare(lines)?;
        if lines.style.shape == MwLineShape::Tubes {
            scratch.shaper.sweeper.profile.set_circle(lines.style.width, lines.style.sides)?;
        }
        Ok(Self { scratch, lines, selector: Selector::new(lines), numbers })
    }
}

impl Divisible for Builder<'_> {
    fn parts(&self) -> Range<usize> {
        0..self.selector.layers().len() * self.numbers.len()
    }

    fn range_count(&self) -> usize {
        let vertices_per_point = match self.lines.style.shape {
            MwLineShape::Hairlines => 1,
            MwLineShape::Ribbons | MwLineShape::PixelRibbons => 2,
            MwLineShape::Tubes => self.lines.style.sides as usize + 1,
        };
        let points = if self.numbers.is_empty() { 0 } else { self.lines.span(self.numbers.clone()).len() };
        points.saturating_mul(vertices_per_point * self.selector.layers().len()) / RANGE_VERTICES
    }

    fn add_parts(&mut self, parts: Range<usize>, writer: &mut Writer) -> Result {
        let Self { scratch: Scratch { painter, shaper }, lines, selector, numbers } = self;
        let shape = lines.style.shape;
        shaper.pieces.clear();
        shaper.sweeper.begin();
        let start = writer.mark();
        for (layer, &showing) in selector.layers().iter().enumerate() {
            let line_of = |part: usize| numbers.start + part.saturating_sub(layer * numbers.len()).min(numbers.len());
            selector.for_each_run(showing, line_of(parts.start)..line_of(parts.end), |run| {
                // A tube keeps the points at which its colour changes, and its size must not depend on the streams wanted.
                let needs_colors = writer.colors().is_wanted() || shape == MwLineShape::Tubes;
                let colors = if needs_colors { painter.paint(lines, &run) } else { &[] };
                shaper.add_run(lines, run, colors, writer)
            })?;
        }
        if shape != MwLineShape::Tubes {
            crate::dispatch!(_simd => add_indices(&shaper.pieces, shape == MwLineShape::Hairlines, writer));
        }
        if shape == MwLineShape::Hairlines {
            writer.declare_lines(start);
        }
        Ok(())
    }
}

impl Shaper {
    fn add_run(&mut self, lines: &Lines, run: Run, colors: &[MwColor], writer: &mut Writer) -> Result {
        let style = &lines.style;
        let is_hairline = style.shape == MwLineShape::Hairlines;
        let span = lines.span(run.lines.clone());
        let whole = Piece {
            points: &lines.points[span.clone()],
            colors,
            widths: if is_hairline { &[] } else { part(lines.point_widths, span.clone()) },
            times: if style.uv_mode == MwLineUvMode::Time { &lines.times[span.clone()] } else { &[] },
            line_width: 1.0,
        };

        // Most lines have no gap, which copying them finds out at no cost.
        let offsets = &lines.offsets[run.lines.start..=run.lines.end];
        if is_hairline
            && style.simplify == 0.0
            && hairlines::add(whole, offsets, style.lit != 0, &mut self.pieces, writer)
        {
            return Ok(());
        }
        for number in run.lines {
            let own = lines.span(number..number + 1);
            let line_width = lines.line_widths.get(number).copied().unwrap_or(1.0);
            let line = Piece { line_width, ..slice(whole, own.start - span.start..own.end - span.start) };
            self.add_line(line, style, writer).map_err(|error| error.within("line", number))?;
        }
        Ok(())
    }

    fn add_line(&mut self, line: Piece, style: &MwLineStyle, writer: &mut Writer) -> Result {
        for run in select::finite_runs(line.points)? {
            let mut piece = slice(line, run.clone());
            if let Some(at) = piece.times.iter().position(|&time| !input::is_usable(time)) {
                return Err(input::unusable(format_args!("the time of point {}", run.start + at), piece.times[at]));
            }
            if style.simplify > 0.0 {
                let keep = self.simplifier.keep(piece.points, style.simplify);
                piece = Piece {
                    points: gather(piece.points, keep, &mut self.kept.points),
                    colors: gather(piece.colors, keep, &mut self.kept.colors),
                    widths: gather(piece.widths, keep, &mut self.kept.widths),
                    times: gather(piece.times, keep, &mut self.kept.times),
                    ..piece
                };
            }
            if style.shape == MwLineShape::Hairlines {
                hairlines::add(piece, &[0, piece.points.len() as u32], style.lit != 0, &mut self.pieces, writer);
            } else {
                wide::add(piece, style, &mut self.sweeper, &mut self.pieces, writer)?;
            }
        }
        if style.shape == MwLineShape::Tubes {
            // A batch's caps follow all its sides, so a batch of several lines would depend on where ranges are cut.
            self.sweeper.finish(writer, Output::default());
        }
        writer.check_limits()
    }
}

/// Some entries of an optional array.
fn part<T>(optional: &[T], range: Range<usize>) -> &[T] {
    optional.get(range).unwrap_or(&[])
}

fn slice(piece: Piece<'_>, range: Range<usize>) -> Piece<'_> {
    Piece {
        points: &piece.points[range.clone()],
        colors: part(piece.colors, range.clone()),
        widths: part(piece.widths, range.clone()),
        times: part(piece.times, range),
        ..piece
    }
}

fn gather<'a, T: Copy>(from: &[T], keep: &[usize], into: &'a mut Vec<T>) -> &'a [T] {
    into.clear();
    into.extend(keep.iter().filter_map(|&at| from.get(at)));
    into
}

#[inline(always)]
fn add_indices(pieces: &[[usize; 2]], is_hairline: bool, writer: &mut Writer) {
    let mut key = u64::from(is_hairline);
    let mut segments = 0;
    for &[first, points] in pieces {
        key = Writer::mix(key, (first as u64) << 32 | points as u64);
        segments += points - 1;
    }
    if !writer.needs_indices(key, segments.saturating_mul(if is_hairline { 2 } else { 6 })) {
        return;
    }
    if is_hairline {
        writer.add_segments(pieces, segments);
    } else {
        for &[first, points] in pieces {
            writer.add_quads(first, first + points, 1, points - 1);
        }
    }
}
