//! Draws a 2D line of one width so that it covers each pixel once.
//!
//! A line is the union of its legs, joins and caps. It reaches the mesh in these steps:
//!
//! 1. [`CenterLine`] splits the points at gaps, drops detail too fine to see, smooths, and cuts dashes.
//! 2. `trace` lays cross-sections along it, and notes each *tight* corner: one whose legs are too short for its mitre.
//!    `trim` resolves the slight ones where they stand.
//! 3. `tangles` finds the stretches of sections that overlap others.
//! 4. `strip` writes every other stretch as a grid of quads. For most lines that is all of them.
//! 5. `union` merges the tangles with a sweep line.
//!
//! A noisy graph is one long tangle, with crossings by the hundred thousand. `band` draws it from its envelopes
//! instead of steps 3 to 5. Other noise, if it is opaque, goes to `overdraw`.

mod arrow;
mod band;
mod center_line;
mod overdraw;
mod paint;
mod pen;
mod strip;
mod tangles;
mod trace;
mod trim;
mod union;

pub use arrow::Arrows;
pub use center_line::{CenterLine, View};
pub use pen::Stroke;

use crate::error::Result;
use crate::mesh::Writer;
use crate::polygon::offset::{MwCap, MwJoin};
use crate::polyline::{Pieces, is_graph};
use arrow::Arrowhead;
use band::Bands;
use center_line::Cut;
use glam::Vec2;
use overdraw::LooseLegs;
use paint::{Paint, Patch};
use pen::Pen;
use tangles::{Stretch, Tangles};
use trace::Trace;
use trim::Trimmer;
use union::Union;

/// A graph of fewer points is a shape, however narrow it is, and keeps its joins.
const LEAST_DENSE_POINTS: usize = 16;

/// The memory for drawing lines.
#[derive(Default)]
pub struct Stroker {
    /// The line that [`Stroker::draw_loaded`] draws.
    pub line: CenterLine,
    trace: Trace,
    trimmer: Trimmer,
    tangles: Tangles,
    union: Union,
    bands: Bands,
    legs: LooseLegs,
    patch: Patch,
}

impl Stroker {
    /// Draws a line. A point that holds NaN is a gap, and the pieces between gaps are merged as one line is.
    pub fn draw(&mut self, writer: &mut Writer, points: &[[f32; 2]], is_closed: bool, stroke: &Stroke) -> Result {
        self.line.load(points, is_closed, &View::PLAIN, stroke)?;
        self.draw_loaded(writer, stroke)
    }

    /// Draws straight pieces, parted by gaps, that the caller has kept from crossing.
    pub fn draw_apart(&mut self, writer: &mut Writer, points: &[[f32; 2]], stroke: &Stroke) -> Result {
        if stroke.width == 0.0 {
            return Ok(());
        }
        self.line.load(points, false, &View::PLAIN, stroke)?;
        let pen = Pen::new(stroke);
        self.trace.trace(self.line.pieces(), &pen, false);
        let paint = Paint::new(stroke, &pen, self.trace.length, false);
        self.write_unmerged(writer, &paint, &pen);
        Ok(())
    }

    /// Draws the line that has been loaded.
    pub fn draw_loaded(&mut self, writer: &mut Writer, stroke: &Stroke) -> Result {
        self.line.uncut();
        if stroke.width == 0.0 || self.line.pieces().count() == 0 {
            return Ok(());
        }
        let mut pen = Pen::new(stroke);
        let kind = Kind::of(self.line.pieces(), stroke.width);
        if kind == Kind::DenseGraph {
            // Its peaks are so sharp that mitres would stand well above the data.
            pen.join = MwJoin::Round;
        }
        let heads = stroke.arrows.heads(self.line.pieces(), stroke.width);
        let trim = heads.map(|head| head.map_or(0.0, |head| head.trim()));
        let cut = self.line.cut(stroke, trim, kind == Kind::DenseGraph)?;
        let line = self.line.pieces();

        // A band has no corners in its texture or its colours, which shows unless the points are dense.
        let suits_band = match kind {
            Kind::DenseGraph => true,
            Kind::Graph => pen.join == MwJoin::Round && !stroke.varies_along(),
            Kind::Other => false,
        };
        if !self.trace.trace(line, &pen, suits_band && cut != Cut::Pieces) {
            return self.draw_bands(writer, stroke, &pen, heads, kind);
        }
        // Trimming may stray by the tolerance, and skews a texture.
        let suits_trim = pen.join == MwJoin::Round && stroke.pixel_size > 0.0 && !pen.is_textured && !line.is_closed;
        if suits_trim && !self.trace.tight_corners.is_empty() {
            self.trimmer.trim(&mut self.trace, &pen);
        }
        let paint = Paint::new(stroke, &pen, self.trace.length, line.is_closed);
        if overdraw::suits(line, &self.trace, stroke, &pen) {
            return self.draw_legs(writer, &paint, &pen, heads);
        }
        self.draw_sections(writer, &paint, &pen, heads)
    }

    fn draw_bands(
        &mut self,
        writer: &mut Writer,
        stroke: &Stroke,
        pen: &Pen,
        heads: [Option<Arrowhead>; 2],
        kind: Kind,
    ) -> Result {
        let line = self.line.pieces();
        let length = self.bands.outline(line, pen, stroke.varies_along());
        let paint = Paint::new(stroke, pen, length, false);
        // Merging a head takes a sweep of the whole band. On opaque noise it may as well lie on top.
        let hides_overlaps = kind == Kind::DenseGraph && !stroke.must_merge_crossings() && !stroke.varies_along();
        let merges_heads = heads.iter().any(Option::is_some) && !hides_overlaps;
        self.union.clear();
        if merges_heads || stroke.must_merge_crossings() && self.bands.may_touch() {
            self.bands.add_to(&mut self.union);
        } else {
            self.bands.fill(pen, &mut self.patch);
            paint.write_patch(&self.patch, writer);
        }
        heads.iter().flatten().for_each(|head| self.union.add_arrowhead(head, pen, length));
        self.write_union(writer, &paint, pen)
    }

    fn draw_legs(&mut self, writer: &mut Writer, paint: &Paint, pen: &Pen, heads: [Option<Arrowhead>; 2]) -> Result {
        let length = self.trace.length;
        self.legs.split(self.line.pieces(), pen);
        for cap in [MwCap::Butt, MwCap::Round] {
            let capped = Pen { cap, lone_cap: cap, ..*pen };
            let legs = if cap == MwCap::Butt { &self.legs.flat } else { &self.legs.round };
            self.trace.trace(legs, &capped, false);
            self.write_unmerged(writer, paint, &capped);
        }
        self.union.clear();
        heads.iter().flatten().for_each(|head| self.union.add_arrowhead(head, pen, length));
        self.write_union(writer, paint, pen)
    }

    /// Writes all that has been traced as strips.
    fn write_unmerged(&mut self, writer: &mut Writer, paint: &Paint, pen: &Pen) {
        self.tangles.find(&self.trace, pen, false, std::iter::empty());
        for stretch in &self.tangles.stretches {
            strip::write(&self.trace.sections, stretch, pen, paint, writer);
        }
    }

    fn draw_sections(
        &mut self,
        writer: &mut Writer,
        paint: &Paint,
        pen: &Pen,
        heads: [Option<Arrowhead>; 2],
    ) -> Result {
        let heads = heads.into_iter().flatten();
        let is_global = paint.stroke.must_merge_crossings() || heads.clone().next().is_some();
        self.tangles.find(&self.trace, pen, is_global, heads.clone().map(|head| head.corners(pen.half_feather())));

        // Tangles that were found only by their own corners have nothing to do with each other.
        let merges_all = is_global || self.line.pieces().is_closed;
        self.union.clear();
        for at in 0..self.tangles.stretches.len() {
            let stretch: &Stretch = &self.tangles.stretches[at];
            if !stretch.is_tangled {
                strip::write(&self.trace.sections, stretch, pen, paint, writer);
                continue;
            }
            self.union.add_stretch(&self.trace.sections, stretch, pen, paint.stroke.varies_along())?;
            if !merges_all {
                self.write_union(writer, paint, pen)?;
            }
        }
        heads.for_each(|head| self.union.add_arrowhead(&head, pen, self.trace.length));
        self.write_union(writer, paint, pen)
    }

    /// Writes what has been added to the union, and empties it.
    fn write_union(&mut self, writer: &mut Writer, paint: &Paint, pen: &Pen) -> Result {
        if !self.union.is_empty() {
            self.union.fill(pen, paint.stroke.varies_along(), &mut self.patch)?;
            paint.write_patch(&self.patch, writer);
            self.union.clear();
        }
        Ok(())
    }
}

/// What a line's points look like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A graph whose points are, on average, closer in x than the line is wide.
    DenseGraph,
    /// An open line whose x never falls.
    Graph,
    Other,
}

impl Kind {
    fn of(line: &Pieces, width: f32) -> Self {
        let points: &[Vec2] = line.points();
        if line.is_closed || !is_graph(points) {
            return Self::Other;
        }
        let span: f32 = line.iter().map(|piece| piece.points[piece.points.len() - 1].x - piece.points[0].x).sum();
        let is_dense = points.len() >= LEAST_DENSE_POINTS && span < width * (points.len() - line.count()) as f32;
        if is_dense { Self::DenseGraph } else { Self::Graph }
    }
}
