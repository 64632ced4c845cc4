//! Turns the points that a user gives into the line that is drawn.

use super::pen::Stroke;
use crate::error::Result;
use crate::input;
use crate::polygon::Bounds;
use crate::polyline::{self, Dashes, POINTS_PER_COLUMN, Pieces, Thickets, Thinner, column_extremes, is_graph};
use crate::simd::*;
use glam::Vec2;

/// The width, in pixels, of the columns in which a graph keeps only its extremes.
const COLUMN_WIDTH: f32 = 0.25;

/// How points are placed: `origin + (point - anchor) * scale`, and then cropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The point that goes to `origin`. It is subtracted first, which keeps the precision of data far from zero.
    pub anchor: Vec2,
    /// The length of one unit of x and of y.
    pub scale: Vec2,
    /// Where `anchor` goes.
    pub origin: Vec2,
    /// The rectangle of [`polyline::crop`], after placing.
    pub window: Bounds,
}

impl View {
    /// Leaves points where they are.
    pub const PLAIN: Self =
        Self { anchor: Vec2::ZERO, scale: Vec2::ONE, origin: Vec2::ZERO, window: Bounds::EVERYTHING };

    /// Where a point goes, before cropping.
    #[inline(always)]
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.origin + (point - self.anchor) * self.scale
    }
}

/// What cutting did to a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    Nothing,
    /// It left long stretches of a dense graph whole.
    AroundNoise,
    Pieces,
}

/// A line ready to draw, and the memory for preparing it.
#[derive(Default)]
pub struct CenterLine {
    pieces: Pieces,
    /// What each step writes, before the two change places.
    spare: Pieces,
    thinner: Thinner,
    thickets: Thickets,
    /// Whether `pieces` are the dashes of the loaded line, which is then in `spare`.
    is_cut: bool,
}

impl CenterLine {
    /// The line as it stands.
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    /// Checks and places points, splits them at gaps, and thins, smooths and crops them.
    pub fn load(&mut self, points: &[[f32; 2]], is_closed: bool, view: &View, stroke: &Stroke) -> Result {
        input::shape_size(points.len())?;
        self.is_cut = false;
        // Thinning would lose colours along with points.
        let pixel = if stroke.point_colors.is_empty() { stroke.pixel_size } else { 0.0 };
        let has_bridges = crate::dispatch!(simd => self.read(simd, points, is_closed, view, pixel))?;
        if *view != View::PLAIN {
            crate::dispatch!(_simd => input::elements("the position of point", bytemuck::cast_slice::<_, [f32; 2]>(self.pieces.points())))?;
        }
        if has_bridges {
            self.thin_columns(pixel);
        }
        if stroke.is_smooth {
            polyline::smooth_monotone(&self.pieces, stroke.tolerance(), &mut self.spare)?;
            self.take_spare();
        }
        if view.window != Bounds::EVERYTHING && !self.lies_within(view.window) {
            polyline::crop(&self.pieces, [view.window.min, view.window.max], &mut self.spare);
            self.take_spare();
        }
        if pixel > 0.0 && Thinner::finds_crowds(&self.pieces, pixel) {
            self.thinner.thin(&self.pieces, pixel, stroke.tolerance(), &mut self.spare);
            self.take_spare();
        }
        Ok(())
    }

    /// Cuts the dashes, and trims a length from each end.
    pub(super) fn cut(&mut self, stroke: &Stroke, trim: [f32; 2], is_dense_graph: bool) -> Result<Cut> {
        let is_solid = stroke.dashes.is_solid(stroke.tolerance());
        if is_solid && trim == [0.0; 2] {
            return Ok(Cut::Nothing);
        }
        let may_simplify = is_dense_graph && stroke.pixel_size > 0.0;
        let keeps_noise = if may_simplify && !is_solid {
            self.thickets.dash(&self.pieces, stroke.dashes, stroke.width.max(stroke.feather), trim, &mut self.spare)?
        } else {
            polyline::dash(&self.pieces, if is_solid { Dashes::SOLID } else { stroke.dashes }, trim, &mut self.spare)?;
            may_simplify
        };
        self.take_spare();
        self.is_cut = true;
        Ok(if keeps_noise { Cut::AroundNoise } else { Cut::Pieces })
    }

    /// Undoes any cut, so that the line is as it was loaded.
    pub(super) fn uncut(&mut self) {
        if std::mem::take(&mut self.is_cut) {
            self.take_spare();
        }
    }

    fn take_spare(&mut self) {
        std::mem::swap(&mut self.pieces, &mut self.spare);
    }

    /// Whether every point is in a box.
    pub fn lies_within(&self, window: Bounds) -> bool {
        crate::dispatch!(_simd => self.pieces.points().iter().fold(true, |all, &point| all & window.holds(point)))
    }

    /// Reads each run of points between gaps. Returns whether it bridged any gap.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, given: &[[f32; 2]], is_closed: bool, view: &View, pixel: f32) -> Result<bool> {
        let points: &[Vec2] = bytemuck::cast_slice(given);
        let mut reader = Reader { out: &mut self.pieces, view, pixel, has_bridges: false };
        reader.out.clear();
        let first_gap = next_gap(given, 0)?;
        reader.out.is_closed = is_closed && first_gap == points.len();

        // On a loop with gaps, the run before the first gap is the end of the run after the last.
        if !is_closed {
            reader.read_run(simd, &points[..first_gap], 0);
        }
        let mut gap = first_gap;
        while gap < points.len() {
            let start = gap + 1;
            gap = next_gap(given, start)?;
            if start < gap || is_closed {
                reader.meet_gap(points.get(start).filter(|_| !is_closed));
                reader.read_run(simd, &points[start..gap], start);
            }
        }
        if is_closed {
            reader.copy(&points[..first_gap], if reader.out.is_closed { 0 } else { points.len() });
        }
        reader.out.finish_piece();
        Ok(reader.has_bridges)
    }

    /// Thins a graph again, now that runs too short to thin have been joined.
    fn thin_columns(&mut self, pixel: f32) {
        self.spare.clear();
        for piece in self.pieces.iter() {
            let mut keep = |at: usize| self.spare.push(piece.points[at], piece.sources[at]);
            if is_graph(piece.points) {
                crate::dispatch!(simd => column_extremes(simd, piece.points, f64::from(COLUMN_WIDTH * pixel), &mut keep));
            } else {
                (0..piece.points.len()).for_each(keep);
            }
            self.spare.finish_piece();
        }
        self.take_spare();
    }
}

/// The first point from `start` on that holds NaN, or else the number of points. Any other unusable point is an error.
#[inline(always)]
fn next_gap(points: &[[f32; 2]], start: usize) -> Result<usize> {
    /// The points that are checked at once, by a loop that is vectorised.
    const BATCH: usize = 64;
    let are_usable = |batch: &[f32]| batch.iter().fold(true, |all, &value| all & input::is_usable(value));
    let batches = points[start..].as_chunks::<BATCH>().0.iter();
    let skipped = BATCH * batches.take_while(|batch| are_usable(batch.as_flattened())).count();
    for (at, point) in points.iter().enumerate().skip(start + skipped) {
        if point.iter().any(|value| value.is_nan()) {
            return Ok(at);
        }
        if let Some(&value) = point.iter().find(|&&value| !input::is_usable(value)) {
            return Err(input::unusable(format_args!("point {at}"), value));
        }
    }
    Ok(points.len())
}

struct Reader<'a> {
    out: &'a mut Pieces,
    view: &'a View,
    pixel: f32,
    has_bridges: bool,
}

impl Reader<'_> {
    /// Adds a run of usable points, the first of which has the number `first`.
    #[inline(always)]
    fn read_run<S: Simd>(&mut self, simd: S, run: &[Vec2], first: usize) {
        let view = self.view;
        if self.pixel == 0.0 || view.scale.x == 0.0 || run.len() <= POINTS_PER_COLUMN || !is_graph(run) {
            return self.copy(run, first);
        }
        // Of what lies outside the window, two points at each side still shape the curve that enters it.
        let sides =
            [view.window.min.x, view.window.max.x].map(|side| view.anchor.x + (side - view.origin.x) / view.scale.x);
        let start = run.partition_point(|point| point.x < sides[0].min(sides[1])).saturating_sub(2);
        let end = run.len().min(run.partition_point(|point| point.x <= sides[0].max(sides[1])) + 2);
        let visible = &run[start..end];

        let column_width = f64::from(COLUMN_WIDTH * self.pixel) / f64::from(view.scale.x.abs());
        let columns = f64::from(visible[visible.len() - 1].x - visible[0].x) / column_width;
        if visible.len() as f64 <= columns * POINTS_PER_COLUMN as f64 {
            return self.copy(visible, first + start);
        }
        column_extremes(simd, visible, column_width, |at| {
            self.out.push(view.place(visible[at]), (first + start + at) as f32)
        });
    }

    #[inline(always)]
    fn copy(&mut self, run: &[Vec2], first: usize) {
        let view = *self.view;
        let sources = (first as i32..(first + run.len()) as i32).map(|source| source as f32);
        self.out.extend(run.iter().map(|&point| view.place(point)), sources);
    }

    /// Finishes the piece before a gap, unless the gap is too narrow to see and gaps have come less than a pixel
    /// apart. A graph with thousands of dropouts would otherwise have thousands of pieces.
    fn meet_gap(&mut self, next: Option<&Vec2>) {
        let piece = self.out.unfinished();
        let is_bridged = match (piece.first(), piece.last(), next) {
            (Some(first), Some(last), Some(&next)) => {
                let gap = self.view.place(next).x - last.x;
                let is_short = self.has_bridges || (0.0..self.pixel).contains(&(last.x - first.x));
                is_short && gap > 0.0 && gap < COLUMN_WIDTH * self.pixel
            }
            _ => false,
        };
        self.has_bridges |= is_bridged;
        if !is_bridged {
            self.out.finish_piece();
        }
    }
}
