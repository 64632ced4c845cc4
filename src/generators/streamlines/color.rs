//! The colour of each point of a line.

use super::lines::Lines;
use super::select::{Run, Showing};
use super::style::{MwColorMap, MwLineColoring};
use super::travel;
use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::simd::*;

/// Nine evenly spaced colours of viridis (Smith, van der Walt and Firing; CC0).
const VIRIDIS: [u32; 9] = [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725];
const DIVERGING: [u32; 5] = [0x2f4bb8, 0x86a9f0, 0xe2e2e2, 0xf0977a, 0xb31b2c];
/// Once round the hues.
const HUES: [u32; 7] = [0xff3030, 0xf0e030, 0x30e040, 0x30e0f0, 0x4058ff, 0xf040f0, 0xff3030];
/// The colour of a scalar that is not a number.
const UNKNOWN: MwColor = MwColor::hex(0x8080_80ff);
/// 2^32 over the golden ratio. Steps of it keep any few neighbours far apart in hue.
const GOLDEN_STEP: u32 = 0x9e37_79b9;

/// The colour map and the range that scalars are drawn with.
#[derive(Clone, Copy, Debug)]
pub struct ColorScale {
    /// The scalars at the first and the last colour. Both are 0 if they are fitted and no scalar is finite.
    pub range: [f32; 2],
    /// The colours in even steps, with the tint.
    pub colors: [MwColor; 256],
}

/// The scale that the lines have when they are coloured by scalar.
pub fn color_scale(lines: &Lines) -> Result<ColorScale> {
    let mut lines = *lines;
    lines.check_all_but_offsets()?;
    lines.style.coloring = MwLineColoring::Scalar;
    let mut painter = Painter::default();
    painter.prepare(&lines)?;
    Ok(ColorScale { range: painter.scalar_range, colors: std::array::from_fn(|step| painter.table.0[step]) })
}

/// The colour map, and the memory for one run's colours.
#[derive(Default)]
pub struct Painter {
    table: Table,
    scalar_range: [f32; 2],
    colors: Vec<MwColor>,
}

/// The 256 steps of the colour map, then the unknown colour.
struct Table([MwColor; 257]);

impl Default for Table {
    fn default() -> Self {
        Self([UNKNOWN; _])
    }
}

impl Painter {
    pub fn prepare(&mut self, lines: &Lines) -> Result {
        let style = &lines.style;
        let known: &[u32] = match (style.coloring, style.color_map) {
            (MwLineColoring::Scalar, MwColorMap::Viridis) => &VIRIDIS,
            (MwLineColoring::Scalar, MwColorMap::Diverging) => &DIVERGING,
            (MwLineColoring::Scalar, MwColorMap::Palette) => &[],
            (MwLineColoring::Line, _) => &HUES,
            (MwLineColoring::Hue, _) => &HUES[..6],
            _ => return Ok(()),
        };
        let stops = if known.is_empty() { lines.palette.len() } else { known.len() };
        ensure!(stops > 0, InvalidArgument, "the colour map is the palette, which is empty");
        let stop = |at: usize| known.get(at).map_or_else(|| lines.palette[at], |rgb| MwColor::hex(rgb << 8 | 0xff));
        let step = |step: u64| {
            // The place among the stops, in 255ths.
            let place = step * (stops as u64 - 1);
            let at = (place / 255) as usize;
            stop(at).lerp(stop((at + 1).min(stops - 1)), (place % 255) as f32 / 255.0)
        };
        for (entry, color) in self.table.0.iter_mut().zip((0..256).map(step).chain([UNKNOWN])) {
            *entry = color.times(style.tint);
        }
        self.scalar_range = style.scalar_range;
        if style.coloring == MwLineColoring::Scalar {
            ensure!(
                lines.scalars.len() == lines.points.len(),
                InvalidArgument,
                "colouring by scalar needs a scalar for each point"
            );
            if style.scalar_range[0] == style.scalar_range[1] {
                self.scalar_range = crate::dispatch!(simd => finite_range(simd, lines.scalars));
            }
        }
        Ok(())
    }

    /// The colour of each point of a run.
    pub fn paint<'a>(&'a mut self, lines: &Lines<'a>, run: &Run) -> &'a [MwColor] {
        let style = &lines.style;
        let span = lines.span(run.lines.clone());
        let count = span.len();
        let is_dimmed = run.showing == Showing::Dimmed;
        let is_as_given = style.coloring == MwLineColoring::Points && style.tint == MwColor::WHITE;
        if is_as_given && !is_dimmed && !lines.colors.is_empty() {
            return &lines.colors[span];
        }
        grow_column(&mut self.colors, count);
        let table = &self.table.0[..];
        let colors = &mut self.colors[..];
        crate::dispatch!(simd => match style.coloring {
            _ if is_dimmed => colors[..count].fill(style.dim_color.times(style.tint)),
            MwLineColoring::Points if lines.colors.is_empty() => colors[..count].fill(style.tint),
            MwLineColoring::Points => {
                colors[..count].copy_from_slice(&lines.colors[span]);
                tint(&mut colors[..count], style.tint);
            }
            MwLineColoring::Scalar => {
                let [least, greatest] = self.scalar_range;
                let scalars = &lines.scalars[span];
                let scale = if greatest == least { 0.0 } else { 1.0 / (greatest - least) };
                for at in (0..count).step_by(LANES) {
                    look_up(table, (f32x8::load_array(simd, padded(scalars, at)) - least) * scale, &mut colors[at..]);
                }
            }
            _ => {
                for number in run.lines.clone() {
                    let start = lines.offsets[number] as usize - span.start;
                    paint_line(simd, lines, number, table, &mut colors[start..]);
                }
            }
        });
        &self.colors[..count]
    }
}

/// Paints one line, in a colouring that depends on where lines start. It may overwrite a block of later colours.
#[inline(always)]
fn paint_line<S: Simd>(simd: S, lines: &Lines, number: usize, table: &[MwColor], colors: &mut [MwColor]) {
    let style = &lines.style;
    let span = lines.span(number..number + 1);
    let count = span.len();
    match style.coloring {
        MwLineColoring::Line if lines.palette.is_empty() => {
            let hue = (number as u32).wrapping_mul(GOLDEN_STEP) >> 24;
            colors[..count].fill(table[hue as usize]);
        }
        MwLineColoring::Line => colors[..count].fill(lines.palette[number % lines.palette.len()].times(style.tint)),
        MwLineColoring::Hue => {
            for at in (0..count).step_by(LANES) {
                let numbers = f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + at as f32;
                look_up(table, numbers / (count - 1) as f32, &mut colors[at..]);
            }
        }
        _ => {
            let is_z_up = style.coloring == MwLineColoring::DirectionZUp;
            by_direction(simd, &lines.points[span.start..], count, is_z_up, colors);
            tint(&mut colors[..count], style.tint);
        }
    }
}

#[inline(always)]
fn tint(colors: &mut [MwColor], tint: MwColor) {
    if tint != MwColor::WHITE {
        for color in colors {
            *color = color.times(tint);
        }
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: &[MwColor], fractions: f32x8<S>, colors: &mut [MwColor]) {
    let steps =
        fractions.is_nan().select(f32x8::splat(fractions.simd, 256.0), fractions.max(0.0).min(1.0) * 255.0 + 0.5);
    for (color, step) in colors.iter_mut().zip(steps.to_int::<fearless_simd::i32x8<S>>().to_array()) {
        *color = table[step as usize];
    }
}

#[inline(always)]
fn finite_range<S: Simd>(simd: S, scalars: &[f32]) -> [f32; 2] {
    let (mut min, mut max) = (f32x8::splat(simd, f32::MAX), f32x8::splat(simd, f32::MIN));
    for at in (0..scalars.len()).step_by(LANES) {
        let block = f32x8::load_array(simd, padded(scalars, at));
        (min, max) = (block.is_finite().select(block, min).min(min), block.is_finite().select(block, max).max(max));
    }
    let range = [min.reduce_min(), max.reduce_max()];
    if range[0] <= range[1] { range } else { [0.0; 2] }
}

/// Colours the first `count` points by their direction of travel, with x, y and z as red, green and blue.
#[inline(always)]
fn by_direction<S: Simd>(simd: S, points: &[[f32; 3]], count: usize, is_z_up: bool, colors: &mut [MwColor]) {
    let mut has_blanks = false;
    for at in (0..count).step_by(LANES) {
        let (VecNx8([x, y, z]), moves) = travel::directions(simd, points, count, at, 255.0);
        let mut bits = fearless_simd::i32x8::splat(simd, 0xff << 24);
        for (part, shift) in [(x, 0_u32), (y, if is_z_up { 16 } else { 8 }), (z, if is_z_up { 8 } else { 16 })] {
            bits |= (part.abs() + 0.5).to_int::<fearless_simd::i32x8<S>>() << shift;
        }
        colors[at..at + LANES].copy_from_slice(&bytemuck::cast::<_, [MwColor; LANES]>(bits.to_array()));
        has_blanks |= !moves.to_bitmask() & first_lanes(count - at) != 0;
    }
    // A repeated point has no direction of its own, and takes its neighbour's.
    if has_blanks {
        let colors = &mut colors[..count];
        let blank = MwColor::hex(0xff);
        let mut last = colors.iter().copied().find(|&color| color != blank).unwrap_or(UNKNOWN);
        for color in colors {
            last = if *color == blank { last } else { *color };
            *color = last;
        }
    }
}
