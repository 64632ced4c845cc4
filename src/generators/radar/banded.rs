//! A series whose outline runs into itself, drawn from exact offset bands.

use super::MwRadarUv;
use super::paint::Paint;
use crate::error::Result;
use crate::extrude::planar::FACING;
use crate::mesh::Writer;
use crate::polygon::offset::{BandVertex, LineSections, MITER_LIMIT, OffsetBands, Turn};
use crate::tolerance::LEAST_LENGTH;
use glam::Vec2;

/// Names the indices of triangles that share no vertices, for [`Writer::needs_indices`].
const UNSHARED_TRIANGLES: u64 = 1 << 61;

/// An edge's texture is squeezed into no less than this share of its length, however far its mitres close in.
const LEAST_SPAN: f32 = 0.25;

/// One edge of the series' polygon.
#[derive(Clone, Copy)]
struct SeriesEdge {
    start: Vec2,
    direction: Vec2,
    length: f32,
    /// The distance round the polygon to its start.
    distance: f32,
    /// How far along it the mitre at its start moves, for one unit of offset.
    retreat: f32,
}

/// The memory for such series. Each vertex carries its place among the axes.
#[derive(Default)]
pub struct BandedSeries {
    bands: OffsetBands<f32>,
    edges: Vec<SeriesEdge>,
}

impl BandedSeries {
    #[inline(never)]
    pub fn draw(&mut self, paint: &Paint, sections: &LineSections, points: &[[f32; 2]], writer: &mut Writer) -> Result {
        let style = &paint.prepared.style;
        let bands = &mut self.bands;
        bands.clear();
        bands.is_crowded = true;
        bands.add_ring(sections, |section| section.source);
        if !paint.is_flat() || style.uv_mode == MwRadarUv::Frame {
            // Colour or texture changes from axis to axis, so no triangle of the fill may span one.
            for (axis, &point) in points.iter().enumerate() {
                bands.cuts.push([Vec2::ZERO, point.into()].map(|end| (end, axis as f32)));
            }
        }
        bands.resolve(&paint.prepared.levels, |from, to, t| lerp_round(from, to, t, points.len() as f32))?;
        if style.uv_mode != MwRadarUv::Planar {
            self.measure_edges(points);
            self.add_textured(paint, sections.repeats_per_unit(style.strip_length), writer);
            return Ok(());
        }
        let first = writer.add_vertices(bands.vertices.len());
        for (at, &vertex) in (first..).zip(&bands.vertices) {
            put(paint, writer, at, vertex, vertex.value, 0.0);
        }
        writer.face(first..first + bands.vertices.len(), FACING.0, FACING.1);
        writer.add_keyed_indices(first, bands.triangles.as_flattened());
        Ok(())
    }

    fn measure_edges(&mut self, points: &[[f32; 2]]) {
        let leg = |from: usize| Vec2::from(points[(from + 1) % points.len()]) - Vec2::from(points[from % points.len()]);
        let mut distance = 0.0;
        self.edges.clear();
        for (from, &start) in points.iter().enumerate() {
            let turn =
                Turn { before: leg(from + points.len() - 1).normalize_or_zero(), after: leg(from).normalize_or_zero() };
            let length = leg(from).length();
            let retreat = turn.miter().dot(turn.after);
            let retreat = if retreat.is_finite() { retreat.clamp(-MITER_LIMIT, MITER_LIMIT) } else { 0.0 };
            self.edges.push(SeriesEdge { start: start.into(), direction: turn.after, length, distance, retreat });
            distance += length;
        }
    }

    /// A vertex where two edges' outlines meet has a place along each, so triangles share no vertices. Each takes its
    /// texture from the edge that it lies along.
    fn add_textured(&self, paint: &Paint, repeats_per_unit: f32, writer: &mut Writer) {
        let Self { bands, edges } = self;
        let levels = &paint.prepared.levels;
        let count = 3 * bands.triangles.len();
        let first = writer.add_vertices(count);
        for (triangle, first) in bands.triangles.iter().zip((first..).step_by(3)) {
            let corners = triangle.map(|corner| bands.vertices[corner as usize]);
            let middle = corners.iter().map(|corner| corner.point).sum::<Vec2>() / 3.0;
            let gap = |&number: &usize| {
                let SeriesEdge { start, direction, length, .. } = edges[number];
                middle.distance_squared(start + direction * (middle - start).dot(direction).clamp(0.0, length))
            };
            let beside = corners
                .iter()
                .flat_map(|corner| [0, edges.len() - 1].map(|step| (corner.value as usize + step) % edges.len()));
            let number = beside.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
            let (edge, next) = (edges[number], edges[(number + 1) % edges.len()]);
            for (at, corner) in (first..).zip(corners) {
                // As on a plain grid, the texture stretches between the two mitres.
                let offset = levels[corner.level].offset;
                let span = (edge.length - offset * (edge.retreat + next.retreat))
                    .max(edge.length * LEAST_SPAN)
                    .max(LEAST_LENGTH);
                let t = ((corner.point - edge.start).dot(edge.direction) - offset * edge.retreat) / span;
                let axis =
                    if corner.level + 1 == levels.len() { corner.value } else { number as f32 + t.clamp(0.0, 1.0) };
                // Round a join the strip runs on past the edge, by at most its own length.
                let distance = edge.distance + t.clamp(-1.0, 2.0) * edge.length;
                put(paint, writer, at, corner, axis, distance * repeats_per_unit);
            }
        }
        writer.face(first..first + count, FACING.0, FACING.1);
        if writer.needs_indices(UNSHARED_TRIANGLES, count) {
            writer.repeat_indices([first], [1], count);
        }
    }
}

/// Interpolates between two places among the axes the short way round, so the first axis follows the last.
fn lerp_round(from: f32, to: f32, t: f32, axes: f32) -> f32 {
    let difference = to - from;
    let step = if difference.abs() > axes / 2.0 { difference - axes.copysign(difference) } else { difference };
    let place = from + t * step;
    if place < 0.0 {
        place + axes
    } else if place > axes {
        place - axes
    } else {
        place
    }
}

fn put(paint: &Paint, writer: &mut Writer, at: usize, vertex: BandVertex<f32>, axis: f32, repeats: f32) {
    writer.put_position(at, (paint.placement.origin + vertex.point).extend(0.0));
    writer.colors().put(at, paint.color(vertex.point, vertex.level, vertex.value));
    writer.uvs().put(at, paint.uv(vertex.point, vertex.level, axis, repeats));
}

#[cfg(test)]
mod tests {
    #[test]
    fn interpolation_takes_the_short_way_round() {
        let places =
            [(7.0, 0.0), (0.0, 7.0), (7.5, 1.5), (2.0, 4.0)].map(|(from, to)| super::lerp_round(from, to, 0.5, 8.0));
        assert_eq!(places, [7.5, 7.5, 0.5, 3.0]);
    }
}
