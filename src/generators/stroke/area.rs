//! The fill between a graph's line and a baseline.
//!
//! The line and the baseline make a ring. It winds clockwise round what lies above the baseline and anticlockwise round
//! what lies below, so each side is filled on its own, and no triangle spans the baseline, where the gradient turns.

use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::planar::stroke::Stroke;
use crate::extrude::planar::{FACING, Placement};
use crate::mesh::Writer;
use crate::polygon::Bounds;
use crate::polygon::arc::Arc;
use crate::polygon::envelope::{Envelopes, RoundPen};
use crate::polygon::offset::MwCap;
use crate::polygon::triangulate::{Filler, Goal, Rule};
use crate::polyline::{Pieces, crop, is_graph};
use crate::tolerance::LEAST_LENGTH;
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// The fill between a series and a baseline. With both colours transparent, as they are by default, there is none.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct MwAreaStyle {
    /// The colour at the edge of the rectangle that is furthest from the baseline.
    pub color: MwColor,
    /// The colour at the baseline.
    pub baseline_color: MwColor,
    /// The y of the baseline, as data. It is kept within the rectangle. Default 0.
    pub baseline: f32,
}

impl MwAreaStyle {
    pub(super) fn is_visible(&self) -> bool {
        self.color.a > 0 || self.baseline_color.a > 0
    }
}

/// Where and how to fill.
pub(super) struct Shading<'a> {
    pub style: &'a MwAreaStyle,
    /// The y of the baseline, placed.
    pub baseline: f32,
    pub rect: Bounds,
    /// Whether the line passes the top or the bottom of the rectangle, where the fill must stop.
    pub is_cut: bool,
    /// The line that will be drawn over the fill.
    pub stroke: &'a Stroke<'a>,
}

/// The memory for filling.
#[derive(Default)]
pub(super) struct Area {
    filler: Filler,
    envelopes: Envelopes,
    /// The edge of the fill on one side of the baseline.
    edge: Vec<Vec2>,
    /// The same before and after it is kept within the rectangle.
    uncut: Pieces,
    cut: Pieces,
}

impl Area {
    /// Fills under each piece of a line.
    pub fn draw(&mut self, line: &Pieces, shading: &Shading, writer: &mut Writer) -> Result {
        let stroke = shading.stroke;
        for points in line.iter().map(|piece| piece.points).filter(|points| points.len() > 1) {
            // The fill stops at the edge of a solid line: it would show through a translucent one, and under a noisy
            // one it would spend vertices where they are hidden.
            let is_solid = stroke.width > 0.0 && stroke.color.a > 0 && stroke.dashes.is_solid(0.0);
            let is_inset = is_solid && !line.is_closed && is_graph(points);
            let extent = Bounds::of(points.iter().copied());
            let reaches_above = extent.max.y > shading.baseline;
            let reaches_below = extent.min.y < shading.baseline;
            if is_inset {
                // Under an opaque line it also backs the soft edge.
                let tuck = if stroke.color.a == u8::MAX { stroke.feather / 2.0 } else { 0.0 };
                let radius = (stroke.width / 2.0 - tuck).max(stroke.width / 8.0);
                let arc = Arc::new(radius, stroke.tolerance());
                let tolerance = stroke.tolerance();
                let pen = RoundPen { outer_radius: radius, inner_radius: radius, arc, cap: MwCap::Round, tolerance };
                self.envelopes.trace_sides(points, &pen, [reaches_below, reaches_above]);
            }
            for (is_above, is_reached) in [(true, reaches_above), (false, reaches_below)] {
                if !is_reached {
                    continue;
                }
                self.edge.clear();
                if is_inset {
                    let envelope = if is_above { &self.envelopes.lower } else { &self.envelopes.upper };
                    keep_between(envelope.iter().map(|spoke| spoke.outer), extent, &mut self.edge);
                } else {
                    self.edge.extend(points);
                }
                if shading.is_cut {
                    self.cut_edge(shading.rect);
                }
                self.fill_side(is_above, shading, writer)?;
            }
        }
        Ok(())
    }

    /// Makes the edge follow the top and the bottom of a rectangle, wherever it would pass them.
    fn cut_edge(&mut self, rect: Bounds) {
        self.uncut.clear();
        self.edge.iter().for_each(|&point| self.uncut.push(point, 0.0));
        self.uncut.finish_piece();
        crop(&self.uncut, [rect.min.with_x(f32::NEG_INFINITY), rect.max.with_x(f32::INFINITY)], &mut self.cut);
        self.cut.points().clone_into(&mut self.edge);
    }

    /// Fills between the edge and the baseline, on one side of the baseline.
    fn fill_side(&mut self, is_above: bool, shading: &Shading, writer: &mut Writer) -> Result {
        let (Some(&start), Some(&end)) = (self.edge.first(), self.edge.last()) else { return Ok(()) };
        self.edge.extend([end, start].map(|corner| corner.with_y(shading.baseline)));
        if is_above != (start.x <= end.x) {
            self.edge.reverse();
        }
        self.filler.clear();
        self.filler.add_ring(self.edge.iter().copied());
        self.filler.run(Rule::Positive, Goal::Triangles)?;
        if self.filler.triangles.is_empty() {
            return Ok(());
        }

        let Shading { style, baseline, rect, .. } = *shading;
        let points = &self.filler.points;
        let first = writer.add_vertices(points.len());
        // The texture spans the rectangle.
        let uv_scale = 1.0 / rect.size().max(Vec2::splat(LEAST_LENGTH));
        Placement { origin: Vec2::ZERO, uv_origin: -rect.min * uv_scale, uv_scale }.put_points(
            writer,
            first,
            points.iter().copied(),
        );
        let reach = (rect.max.y - baseline).max(baseline - rect.min.y).max(LEAST_LENGTH);
        let color =
            |point: &Vec2| style.baseline_color.lerp(style.color, ((point.y - baseline).abs() / reach).min(1.0));
        writer.colors().put_all(first, points.iter().map(color));
        writer.face(first..first + points.len(), FACING.0, FACING.1);
        writer.add_indices(first, self.filler.triangles.as_flattened());
        Ok(())
    }
}

/// Copies the part of an envelope that lies within the x of its line, without the bulges of its caps.
fn keep_between(envelope: impl Iterator<Item = Vec2> + Clone, extent: Bounds, out: &mut Vec<Vec2>) {
    for (from, to) in envelope.clone().zip(envelope.skip(1)) {
        if to.x <= extent.min.x || from.x >= extent.max.x {
            continue;
        }
        let at = |x: f32| Vec2::new(x, from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x)));
        if out.is_empty() {
            out.push(if from.x < extent.min.x { at(extent.min.x) } else { from });
        }
        out.push(if to.x > extent.max.x { at(extent.max.x) } else { to });
    }
}
