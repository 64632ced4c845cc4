//! The fill between a graph's line and a baseline.
//!
//! The line and the baseline make a ring. It winds clockwise round what lies above the baseline and anticlockwise round
//! what lies below, so each side is filled on its own, and no triangle spans the baseline, where the gradient turns.

use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::planar::stroke::Stroke;
use crate::extrude::planar::{FACING, Placement, Scissors};
use crate::mesh::Writer;
use crate::polygon::Bounds;
use crate::polygon::arc::Arc;
use crate::polygon::envelope::{Envelopes, RoundPen};
use crate::polygon::offset::MwCap;
use crate::polygon::predicates::is_clockwise;
use crate::polygon::triangulate::{Filler, Goal, Rule};
use crate::polyline::{Pieces, crop, is_graph};
use crate::tolerance::LEAST_LENGTH;
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// How far beyond the line a soft edge starts, in feathers. It is the least that keeps the spokes of a corner apart.
const SOFT_CORE: f32 = 1.0 / 64.0;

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

impl Shading<'_> {
    fn color_at(&self, point: Vec2) -> MwColor {
        let Self { style, baseline, rect, .. } = *self;
        let reach = (rect.max.y - baseline).max(baseline - rect.min.y).max(LEAST_LENGTH);
        style.baseline_color.lerp(style.color, ((point.y - baseline).abs() / reach).min(1.0))
    }

    /// Appends triangles, with a texture that spans the rectangle.
    fn write(
        &self,
        vertices: impl ExactSizeIterator<Item = (Vec2, MwColor)> + Clone,
        triangles: &[[u32; 3]],
        writer: &mut Writer,
    ) {
        if triangles.is_empty() {
            return;
        }
        let count = vertices.len();
        let first = writer.add_vertices(count);
        let uv_scale = 1.0 / self.rect.size().max(Vec2::splat(LEAST_LENGTH));
        let placement = Placement { origin: Vec2::ZERO, uv_origin: -self.rect.min * uv_scale, uv_scale };
        placement.put_points(writer, first, vertices.clone().map(|(point, _)| point));
        writer.colors().put_all(first, vertices.map(|(_, color)| color));
        writer.face(first..first + count, FACING.0, FACING.1);
        writer.add_indices(first, triangles.as_flattened());
    }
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
    /// The triangles of the soft edge.
    rim: Vec<[u32; 3]>,
}

impl Area {
    /// Fills under each piece of a line.
    pub fn draw(&mut self, line: &Pieces, shading: &Shading, scissors: &mut Scissors, writer: &mut Writer) -> Result {
        let stroke = shading.stroke;
        for points in line.iter().map(|piece| piece.points).filter(|points| points.len() > 1) {
            // The fill stops at the edge of a solid line: it would show through a translucent one, and under a noisy
            // one it would spend vertices where they are hidden.
            let is_solid = stroke.width > 0.0 && stroke.color.a > 0 && stroke.dashes.is_solid(0.0);
            let has_envelopes = !line.is_closed && is_graph(points);
            let is_inset = is_solid && has_envelopes;
            // With no line to hide it, the edge needs a feather of its own.
            let is_soft = !is_solid && has_envelopes && stroke.feather > 0.0;
            let extent = Bounds::of(points.iter().copied());
            let reaches_above = extent.max.y > shading.baseline;
            let reaches_below = extent.min.y < shading.baseline;
            let pen = |inner_radius: f32, outer_radius: f32| {
                let tolerance = stroke.tolerance();
                RoundPen {
                    outer_radius,
                    inner_radius,
                    arc: Arc::new(outer_radius, tolerance),
                    cap: MwCap::Round,
                    tolerance,
                }
            };
            if is_inset {
                // Under an opaque line it also backs the soft edge.
                let tuck = if stroke.color.a == u8::MAX { stroke.feather / 2.0 } else { 0.0 };
                let radius = (stroke.width / 2.0 - tuck).max(stroke.width / 8.0);
                self.envelopes.trace_sides(points, &pen(radius, radius), [reaches_below, reaches_above]);
            } else if is_soft {
                let pen = pen(SOFT_CORE * stroke.feather, stroke.feather);
                self.envelopes.trace_sides(points, &pen, [reaches_above, reaches_below]);
            }
            for (is_above, is_reached) in [(true, reaches_above), (false, reaches_below)] {
                if !is_reached {
                    continue;
                }
                self.edge.clear();
                if is_inset {
                    let envelope = if is_above { &self.envelopes.lower } else { &self.envelopes.upper };
                    keep_between(envelope.iter().map(|spoke| spoke.outer), extent, &mut self.edge);
                } else if is_soft {
                    let envelope = if is_above { &self.envelopes.upper } else { &self.envelopes.lower };
                    keep_between(envelope.iter().map(|spoke| spoke.inner), extent, &mut self.edge);
                    self.feather_side(is_above, extent, shading, scissors, writer)?;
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
        let points = self.filler.points.iter().copied();
        shading.write(points.map(|point| (point, shading.color_at(point))), &self.filler.triangles, writer);
        Ok(())
    }

    /// Draws the soft edge of the fill on one side of the baseline, for a line that spans `extent`.
    fn feather_side(
        &mut self,
        is_above: bool,
        extent: Bounds,
        shading: &Shading,
        scissors: &mut Scissors,
        writer: &mut Writer,
    ) -> Result {
        let spokes = if is_above { &self.envelopes.upper } else { &self.envelopes.lower };
        // Each spoke has an inner vertex, then an outer one.
        let corner =
            |vertex: usize| if vertex.is_multiple_of(2) { spokes[vertex / 2].inner } else { spokes[vertex / 2].outer };
        self.rim.clear();
        for inner in (0..2 * spokes.len().saturating_sub(1)).step_by(2) {
            for [a, b, c] in [[inner + 1, inner + 3, inner], [inner + 3, inner + 2, inner]] {
                let triangle = if is_above { [a, b, c] } else { [a, c, b] };
                // Two spokes share an end at a notch, which leaves one triangle no area.
                if is_clockwise(triangle.map(corner)) {
                    self.rim.push(triangle.map(|vertex| vertex as u32));
                }
            }
        }
        let vertices = (0..2 * spokes.len()).map(|vertex| {
            let color = shading.color_at(spokes[vertex / 2].inner);
            (corner(vertex), if vertex.is_multiple_of(2) { color } else { color.faded() })
        });

        let limits = if shading.is_cut { shading.rect } else { extent.grown(2.0 * shading.stroke.feather) };
        let [bottom, top] = if is_above { [shading.baseline, limits.max.y] } else { [limits.min.y, shading.baseline] };
        let window = Bounds { min: extent.min.with_y(bottom), max: extent.max.with_y(top) };
        let mut draw = |writer: &mut Writer| {
            shading.write(vertices.clone(), &self.rim, writer);
            Ok(())
        };
        scissors.draw(window, &mut draw, writer)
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
