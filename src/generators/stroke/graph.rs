//! Series of samples in a rectangle, with ranges, a grid and filled areas.
//!
//! Each function takes the series as an iterator, so that the C interface can pass its own without copying them.

use super::area::{MwAreaStyle, Shading};
use super::axis::{MwAxisRange, MwGraphAxis, MwGraphScale};
use super::scratch::Scratch;
use super::style::MwStrokeStyle;
use crate::color::MwColor;
use crate::compact_sort;
use crate::error::Result;
use crate::extrude::planar::stroke::{Stroke, View};
use crate::input;
use crate::mesh::Writer;
use crate::polygon::Bounds;
use crate::simd::*;
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// The axes and the grid of a graph.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MwGraphStyle {
    /// The horizontal axis.
    pub x: MwGraphAxis,
    /// The vertical axis.
    pub y: MwGraphAxis,
    /// Default 1.
    pub grid_width: f32,
    /// The width of the grid's soft edge. Default 0.
    pub grid_feather: f32,
    /// Default white, at 15 %.
    pub grid_color: MwColor,
}

impl Default for MwGraphStyle {
    fn default() -> Self {
        let axis = MwGraphAxis::default();
        Self { x: axis, y: axis, grid_width: 1.0, grid_feather: 0.0, grid_color: MwColor::hex(0xffff_ff26) }
    }
}

/// One line of a graph.
#[derive(Clone, Copy, Default)]
pub struct Series<'a> {
    /// The samples. One that holds NaN is a gap.
    pub points: &'a [[f32; 2]],
    /// The line, whose lengths are in the rectangle's units.
    pub style: MwStrokeStyle,
    /// The fill.
    pub area: MwAreaStyle,
}

/// A graph to draw or to query.
#[derive(Clone, Copy)]
pub struct Graph<I> {
    /// Each [`Series`], from the back to the front.
    pub series: I,
    /// The least x and y, then the greatest.
    pub rect: [f32; 4],
    /// The axes and the grid.
    pub style: MwGraphStyle,
}

/// A sample of a graph.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MwGraphHit {
    /// Its series, or -1 if the graph shows no sample.
    pub series: i32,
    /// Its number within the series.
    pub sample: u32,
    /// Where it is drawn.
    pub position: [f32; 2],
    /// How far that is from the point asked about.
    pub distance: f32,
}

impl<'a, I: Iterator<Item = Series<'a>> + Clone> Graph<I> {
    /// Appends the grid, then every area, then every line.
    pub fn build(&self, scratch: &mut Scratch, writer: &mut Writer) -> Result {
        let scales = self.scales()?;
        let view = self.view(scales);
        self.draw_grid(scratch, scales, writer)?;
        // A line is loaded for its area and again for itself, unless nothing was loaded in between.
        let mut loaded = None;
        for draws_areas in [true, false] {
            for (number, series) in self.series.clone().enumerate() {
                if !draws_areas || series.area.is_visible() {
                    let is_loaded = loaded.replace(number) == Some(number);
                    let drawn = self.draw_series(scratch, &series, &view, is_loaded, draws_areas, writer);
                    drawn.map_err(|error| error.within("series", number))?;
                }
            }
        }
        Ok(())
    }

    /// The ranges of x and of y, fitted to the data where the axes ask for that.
    pub fn scales(&self) -> Result<[MwGraphScale; 2]> {
        let MwGraphStyle { x, y, .. } = self.style;
        input::elements("rect", &[self.rect])?;
        x.check("the x axis")?;
        y.check("the y axis")?;
        let mut data = Bounds::EMPTY;
        if x.is_fitted() || y.is_fitted() {
            for (number, series) in self.series.clone().enumerate() {
                let own = crate::dispatch!(simd => extent(simd, series.points, self.style.x.shown()));
                if own.min.x > own.max.x {
                    continue;
                }
                let baseline = if series.area.is_visible() { series.area.baseline } else { own.min.y };
                let corners = [own.min, own.max, own.min.with_y(baseline)];
                if !corners.iter().all(|corner| input::is_usable(corner.x) && input::is_usable(corner.y)) {
                    return Err(unusable_in(&series).within("series", number));
                }
                data = data.union(Bounds::of(corners));
            }
        }
        Ok([x.scale(data.min.x, data.max.x), y.scale(data.min.y, data.max.y)])
    }

    /// The sample that is drawn nearest to a point. Of several as near, it is the one drawn last.
    pub fn nearest(&self, point: [f32; 2]) -> Result<MwGraphHit> {
        input::elements("the point", &[point])?;
        let view = self.view(self.scales()?);
        let [least_x, greatest_x] = self.style.x.shown();
        let [least_y, greatest_y] = self.style.y.shown();
        let mut hit = MwGraphHit { series: -1, ..MwGraphHit::default() };
        let mut least = f32::MAX;
        for (number, series) in self.series.clone().enumerate() {
            for (at, &sample) in series.points.iter().enumerate() {
                let position = view.place(sample.into());
                let distance_squared = position.distance_squared(point.into());
                // No comparison holds for a gap.
                if distance_squared <= least
                    && (least_x..=greatest_x).contains(&sample[0])
                    && (least_y..=greatest_y).contains(&sample[1])
                {
                    least = distance_squared;
                    hit = MwGraphHit {
                        series: number as i32,
                        sample: at as u32,
                        position: position.into(),
                        distance: least.sqrt(),
                    };
                }
            }
        }
        Ok(hit)
    }

    fn bounds(&self) -> Bounds {
        Bounds::of([Vec2::from_slice(&self.rect), Vec2::from_slice(&self.rect[2..])])
    }

    /// Whether lines stop at the top and the bottom. A fitted y can be passed by the leg that enters a fixed x.
    fn cuts_y(&self) -> bool {
        let MwGraphStyle { x, y, .. } = self.style;
        y.range == MwAxisRange::Fixed || x.range == MwAxisRange::Fixed && y.is_fitted()
    }

    fn view(&self, [x, y]: [MwGraphScale; 2]) -> View {
        let origin = Vec2::from_slice(&self.rect);
        let anchor = Vec2::new(x.min, y.min);
        let scale = (Vec2::from_slice(&self.rect[2..]) - origin) / (Vec2::new(x.max, y.max) - anchor);
        let mut window = Bounds::EVERYTHING;
        if self.style.x.range == MwAxisRange::Fixed {
            window.min.x = self.bounds().min.x;
            window.max.x = self.bounds().max.x;
        }
        View { anchor, scale, origin, window }
    }

    fn draw_grid(&self, scratch: &mut Scratch, [x, y]: [MwGraphScale; 2], writer: &mut Writer) -> Result {
        const GAP: [f32; 2] = [f32::NAN; 2];
        let MwGraphStyle { grid_width, grid_feather, grid_color, .. } = self.style;
        input::lengths(&[("grid_width", grid_width), ("grid_feather", grid_feather)])?;
        let [left, bottom, right, top] = self.rect;
        let verticals = x.grid_lines().map(|share| left + (right - left) * share);
        let levels = y.grid_lines().map(|share| bottom + (top - bottom) * share);
        let stroke = Stroke { feather: grid_feather, ..Stroke::plain(grid_width, grid_color) };
        // Lines run on by half their width, which completes the grid's corners.
        let half = grid_width.max(grid_feather) / 2.0;
        let Bounds { min, max } = self.bounds();

        scratch.grid.clear();
        scratch.grid.extend(levels.flat_map(|y| [[min.x - half, y], [max.x + half, y], GAP]));
        scratch.stroker.draw_apart(writer, &scratch.grid, &stroke)?;

        // Translucent verticals stop at each level line, so that the grid blends once where it crosses.
        scratch.grid_stops.clear();
        if stroke.must_merge_crossings() {
            scratch.grid_stops.extend(scratch.grid.iter().step_by(3).map(|&[_, y]| y));
            compact_sort::unstable_by(&mut scratch.grid_stops, f32::total_cmp);
        }
        scratch.grid_stops.push(max.y + 2.0 * half);
        scratch.grid.clear();
        for x in verticals {
            let mut from = min.y - half;
            for &stop in &scratch.grid_stops {
                if stop - half - from > half {
                    scratch.grid.extend([[x, from], [x, stop - half], GAP]);
                }
                from = stop + half;
            }
        }
        scratch.stroker.draw_apart(writer, &scratch.grid, &stroke)
    }

    /// Draws the area of a series, or its line.
    fn draw_series(
        &self,
        scratch: &mut Scratch,
        series: &Series,
        view: &View,
        is_loaded: bool,
        draws_area: bool,
        writer: &mut Writer,
    ) -> Result {
        let stroke = Stroke { marks_lone_points: true, ..series.style.to_stroke()? };
        let rect = self.bounds();
        if !is_loaded {
            // What lies far beyond the range is flattened out of sight, which keeps its numbers small.
            let mut view = *view;
            if self.cuts_y() {
                let hidden = rect.grown(rect.size().y + stroke.reach());
                view.window.min.y = hidden.min.y;
                view.window.max.y = hidden.max.y;
            }
            let is_closed = series.style.closed != 0;
            let may_reverse = !is_closed && stroke.is_reversible();
            let points = face_forwards(series.points, &mut view, may_reverse, &mut scratch.turned);
            scratch.stroker.line.load(points, is_closed, &view, &stroke)?;
        }
        let levels = Bounds { min: rect.min.with_x(f32::MIN), max: rect.max.with_x(f32::MAX) };
        let is_cut = self.cuts_y() && !scratch.stroker.line.lies_within(levels.grown(stroke.tolerance()));
        if draws_area {
            input::numbers(&[("baseline", series.area.baseline)])?;
            let baseline = view.place(Vec2::splat(series.area.baseline)).y.max(rect.min.y).min(rect.max.y);
            let shading = Shading { style: &series.area, baseline, rect, is_cut, stroke: &stroke };
            return scratch.area.draw(scratch.stroker.line.pieces(), &shading, &mut scratch.scissors, writer);
        }
        if !is_cut {
            return scratch.stroker.draw_loaded(writer, &stroke);
        }
        // The cut leaves room for a line that runs along the very edge of the range.
        let window = levels.grown((stroke.width.max(stroke.feather) + stroke.feather) / 2.0);
        scratch.scissors.draw(window, &mut |writer| scratch.stroker.draw_loaded(writer, &stroke), writer)
    }
}

/// The same picture from samples whose x rises to the right, if there are such, since only those are drawn as a graph.
fn face_forwards<'a>(
    samples: &'a [[f32; 2]],
    view: &mut View,
    may_reverse: bool,
    turned: &'a mut Vec<[f32; 2]>,
) -> &'a [[f32; 2]] {
    let is_axis_backwards = view.scale.x < 0.0;
    if !(is_axis_backwards || may_reverse && runs_backwards(samples)) {
        return samples;
    }
    turned.clear();
    turned.extend_from_slice(samples);
    if is_axis_backwards {
        // Negating x on both sides is exact. An unusable one is left as it is, for its error to quote.
        turned.iter_mut().filter(|[x, _]| input::is_usable(*x)).for_each(|[x, _]| *x = -*x);
        view.anchor.x = -view.anchor.x;
        view.scale.x = -view.scale.x;
    }
    // Newest-first data is a graph too, once it is turned round.
    if !is_axis_backwards || may_reverse && runs_backwards(turned) {
        turned.reverse();
    }
    turned
}

/// Whether x falls overall and never rises. An unusable sample rules that out, so that its error has the right number.
fn runs_backwards(points: &[[f32; 2]]) -> bool {
    let mut samples = points.iter().filter(|[x, y]| !x.is_nan() && !y.is_nan());
    let falls = samples.clone().next().zip(samples.clone().next_back()).is_some_and(|(first, last)| first[0] > last[0]);
    falls
        && samples.clone().is_sorted_by(|a, b| a[0] >= b[0])
        && samples.all(|&[x, y]| input::is_usable(x) && input::is_usable(y))
}

/// The box round the samples that are not gaps, and whose x lies in a range.
#[inline(always)]
fn extent<S: Simd>(simd: S, samples: &[[f32; 2]], [least_x, greatest_x]: [f32; 2]) -> Bounds {
    let mut min = Vec2x8::splat(simd, Vec2::INFINITY);
    let mut max = Vec2x8::splat(simd, Vec2::NEG_INFINITY);
    for at in (0..samples.len()).step_by(LANES) {
        let block = Vec2x8::from_interleaved(simd, &padded(samples, at));
        let [x, y] = block.0;
        let counts = x.simd_ge(least_x) & x.simd_le(greatest_x) & y.simd_ge(f32::NEG_INFINITY);
        min = min.min(block).or(counts, min);
        max = max.max(block).or(counts, max);
    }
    // Processors disagree on the least of 0 and -0, and adding zero makes both 0.
    let min = Vec2::new(min.0[0].reduce_min(), min.0[1].reduce_min()) + 0.0;
    Bounds { min, max: Vec2::new(max.0[0].reduce_max(), max.0[1].reduce_max()) + 0.0 }
}

/// The error for the first number of a series that is neither usable nor a gap.
#[cold]
fn unusable_in(series: &Series) -> crate::error::Error {
    let numbers = series.points.as_flattened();
    match numbers.iter().position(|&value| !value.is_nan() && !input::is_usable(value)) {
        Some(at) => input::unusable(format_args!("point {}", at / 2), numbers[at]),
        None => input::unusable(format_args!("baseline"), series.area.baseline),
    }
}
