//! A series whose outline runs into itself.

use super::MwRadarUv;
use super::paint::Paint;
use crate::error::Result;
use crate::extrude::planar::FACING;
use crate::mesh::Writer;
use crate::polygon::offset::{BandVertex, CrossSections, OffsetBands, Turn};
use glam::Vec2;

/// Names the indices of triangles that share no vertices, for [`Writer::needs_indices`].
const UNSHARED_TRIANGLES: u64 = 1 << 61;

/// One edge of the series' polygon.
#[derive(Clone, Copy)]
struct Edge {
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
pub struct Layered {
    layers: OffsetBands<f32>,
    edges: Vec<Edge>,
}

impl Layered {
    #[inline(never)]
    pub fn draw(&mut self, paint: &Paint, ribs: &CrossSections, points: &[[f32; 2]], writer: &mut Writer) -> Result {
        let (style, axes, layers) = (&paint.plan.style, points.len() as f32, &mut self.layers);
        layers.clear();
        layers.add_ring(ribs, |rib| rib.source);
        if !paint.is_flat() || style.uv_mode == MwRadarUv::Frame {
            layers.cuts.extend(
                points
                    .iter()
                    .enumerate()
                    .map(|(axis, &point)| [Vec2::ZERO, point.into()].map(|end| (end, axis as f32))),
            );
        }
        // The way from the last axis to the first is forwards, too.
        layers.resolve(&paint.plan.rows, |from, to, t| {
            let step = to - from;
            let axis = from + t * if step.abs() > axes / 2.0 { step - axes.copysign(step) } else { step };
            if axis < 0.0 {
                axis + axes
            } else if axis > axes {
                axis - axes
            } else {
                axis
            }
        })?;
        if style.uv_mode != MwRadarUv::Planar {
            self.measure_edges(points);
            self.add_textured(paint, ribs.repeats_per_unit(style.strip_length, true), writer);
            return Ok(());
        }
        let first = writer.add_vertices(layers.vertices.len());
        (first..).zip(&layers.vertices).for_each(|(at, &vertex)| put(paint, writer, at, vertex, (vertex.value, 0.0)));
        writer.face(first..first + layers.vertices.len(), FACING.0, FACING.1);
        writer.add_keyed_indices(first, layers.triangles.as_flattened());
        Ok(())
    }

    fn measure_edges(&mut self, points: &[[f32; 2]]) {
        let leg = |from: usize| Vec2::from(points[(from + 1) % points.len()]) - Vec2::from(points[from % points.len()]);
        let mut distance = 0.0;
        self.edges.clear();
        for (from, &start) in points.iter().enumerate() {
            let turn =
                Turn { before: leg(from + points.len() - 1).normalize_or_zero(), after: leg(from).normalize_or_zero() };
            let (length, retreat) = (leg(from).length(), turn.miter().dot(turn.after));
            let retreat = if retreat.is_finite() { retreat.clamp(-4.0, 4.0) } else { 0.0 };
            self.edges.push(Edge { start: start.into(), direction: turn.after, length, distance, retreat });
            distance += length;
        }
    }

    /// A vertex where two edges' outlines meet has a place along each, so triangles share no vertices. Each takes its
    /// texture from the edge that it lies along.
    fn add_textured(&self, paint: &Paint, repeats_per_unit: f32, writer: &mut Writer) {
        let (layers, edges, rows) = (&self.layers, &self.edges, &paint.plan.rows);
        let count = 3 * layers.triangles.len();
        let first = writer.add_vertices(count);
        for (triangle, first) in layers.triangles.iter().zip((first..).step_by(3)) {
            let corners = triangle.map(|corner| layers.vertices[corner as usize]);
            let middle = corners.iter().map(|corner| corner.point).sum::<Vec2>() / 3.0;
            let gap = |&number: &usize| {
                let Edge { start, direction, length, .. } = edges[number];
                middle.distance_squared(start + direction * (middle - start).dot(direction).clamp(0.0, length))
            };
            let beside = corners
                .iter()
                .flat_map(|corner| [0, edges.len() - 1].map(|step| (corner.value as usize + step) % edges.len()));
            let number = beside.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
            let (edge, next) = (edges[number], edges[(number + 1) % edges.len()]);
            for (at, corner) in (first..).zip(corners) {
                // As on a roomy shape, the texture stretches between the two mitres.
                let offset = rows[corner.level].offset;
                let span = (edge.length - offset * (edge.retreat + next.retreat)).max(edge.length / 4.0).max(1e-12);
                let t = ((corner.point - edge.start).dot(edge.direction) - offset * edge.retreat) / span;
                let axis =
                    if corner.level + 1 == rows.len() { corner.value } else { number as f32 + t.clamp(0.0, 1.0) };
                put(
                    paint,
                    writer,
                    at,
                    corner,
                    (axis, (edge.distance + t.clamp(-1.0, 2.0) * edge.length) * repeats_per_unit),
                );
            }
        }
        writer.face(first..first + count, FACING.0, FACING.1);
        if writer.needs_indices(UNSHARED_TRIANGLES, count) {
            writer.repeat_indices([first], [1], count);
        }
    }
}

fn put(paint: &Paint, writer: &mut Writer, at: usize, vertex: BandVertex<f32>, (axis, repeats): (f32, f32)) {
    writer.put_position(at, (paint.placement.origin + vertex.point).extend(0.0));
    writer.colors().put(at, paint.color(vertex.point, vertex.level, vertex.value));
    writer.uvs().put(at, paint.uv(vertex.point, vertex.level, axis, repeats));
}
