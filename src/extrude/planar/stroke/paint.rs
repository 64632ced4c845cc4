//! Gives the vertices of a line their colours and UVs.

use super::pen::{Pen, Stroke};
use crate::color::MwColor;
use crate::extrude::planar::vertices::{FACING, PlaneWriter};
use crate::mesh::Writer;
use crate::polyline::texture_repeats;
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH;
use glam::Vec2;

/// A place on a line.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Place {
    /// The place among the points given, with a fraction between two.
    pub source: f32,
    /// The distance along the line.
    pub distance: f32,
    /// From 0 at the left edge to 1 at the right.
    pub across: f32,
}

impl Place {
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * t;
        Self {
            source: mix(self.source, other.source),
            distance: mix(self.distance, other.distance),
            across: mix(self.across, other.across),
        }
    }
}

/// A vertex of a [`Patch`].
#[derive(Clone, Copy)]
pub struct PatchVertex {
    pub point: Vec2,
    /// How much of a pixel there the line covers.
    pub cover: f32,
    pub place: Place,
}

/// Part of a line as loose triangles, where it is not a grid of quads.
#[derive(Default)]
pub struct Patch {
    pub vertices: Vec<PatchVertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Patch {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.triangles.clear();
    }

    /// Adds a vertex and returns its number.
    #[inline]
    pub fn add(&mut self, vertex: PatchVertex) -> u32 {
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }
}

/// A stroke's colours and texture, fitted to one line.
pub struct Paint<'a> {
    pub stroke: &'a Stroke<'a>,
    /// The colour of the solid part.
    pub color: MwColor,
    /// The change in u for one unit of distance.
    pub u_rate: f32,
}

impl<'a> Paint<'a> {
    pub fn new(stroke: &'a Stroke, pen: &Pen, length: f32, is_closed: bool) -> Self {
        let length = length.max(LEAST_LENGTH);
        let repeats = stroke.repeat.map_or(0.0, |repeat| texture_repeats(length, repeat, is_closed));
        let color = covering(stroke.color, pen.opacity);
        Self { stroke, color, u_rate: repeats / length * stroke.placement.uv_scale.x }
    }

    /// The colour of the solid part at a place among the points.
    #[inline]
    pub fn color_at(&self, source: f32) -> MwColor {
        let colors = self.stroke.point_colors;
        if colors.is_empty() {
            return self.color;
        }
        // The sources of a loop count on past its last point.
        let before = source as usize;
        let [from, to] = [before, before + 1].map(|point| colors[point % colors.len()]);
        self.color.times(from.lerp(to, source - before as f32))
    }

    /// The v of a place across the line.
    #[inline]
    pub fn v(&self, across: f32) -> f32 {
        (1.0 - across) * self.stroke.placement.uv_scale.y + self.stroke.placement.uv_origin.y
    }

    pub fn write_patch(&self, patch: &Patch, writer: &mut Writer) {
        if patch.triangles.is_empty() {
            return;
        }
        let placement = self.stroke.placement;
        let vertices = &patch.vertices;
        let first = writer.add_vertices(vertices.len());
        crate::dispatch!(simd => self.write_plain_vertices(simd, vertices, first, writer));
        if !self.stroke.point_colors.is_empty() {
            let colors = vertices.iter().map(|vertex| covering(self.color_at(vertex.place.source), vertex.cover));
            writer.colors().put_all(first, colors);
        }
        if self.stroke.repeat.is_some() {
            let uv = |place: Place| [place.distance * self.u_rate + placement.uv_origin.x, self.v(place.across)];
            writer.uvs().put_all(first, vertices.iter().map(|vertex| uv(vertex.place)));
        }
        writer.face(first..first + vertices.len(), FACING.0, FACING.1);
        writer.add_indices(first, patch.triangles.as_flattened());
    }

    /// Writes positions, planar UVs if the line has them, and the stroke's own colour.
    #[inline(always)]
    fn write_plain_vertices<S: Simd>(&self, simd: S, vertices: &[PatchVertex], first: usize, writer: &mut Writer) {
        let plane = PlaneWriter::new(writer, self.stroke.placement, self.stroke.repeat.is_none());
        let colors = writer.colors();
        let clear: u32 = bytemuck::cast(self.color.faded());
        let unit_alpha: u32 = bytemuck::cast(MwColor::hex(1));
        let mut bounds = BlockBounds::new(simd);
        for at in (0..vertices.len()).step_by(LANES) {
            let count = vertices.len() - at;
            let mut points = [[0.0; 2]; LANES];
            let mut covers = [0.0; LANES];
            for lane in 0..LANES {
                let vertex = &vertices[at + lane.min(count - 1)];
                points[lane] = vertex.point.into();
                covers[lane] = vertex.cover;
            }
            bounds.add(plane.put(first + at, Vec2x8::from_interleaved(simd, &points), count), LANES);
            let alphas: u32x8<S> = (f32x8::from_slice(simd, &covers) * f32::from(self.color.a) + 0.5).to_int();
            let block: [MwColor; LANES] = bytemuck::cast((alphas * unit_alpha + clear).to_array());
            colors.put_block(first + at, &block, count);
        }
        writer.enclose(bounds.corners());
    }
}

/// A colour that covers only a share of each pixel.
#[inline(always)]
pub fn covering(color: MwColor, cover: f32) -> MwColor {
    MwColor { a: (f32::from(color.a) * cover + 0.5) as u8, ..color }
}
