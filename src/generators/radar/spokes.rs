//! The spokes of a backplate, drawn so that they blend once where they meet each other and the rings.
//!
//! A spoke is a grid of rows and columns. Each row follows the rings, which bend on the spoke, so it lies at one depth
//! in any ring that it meets. There the spoke takes the opacity that, blended over the ring, gives that of their union.
//! Near the centre the rows are narrowed to the spoke's own sector.
//!
//! ```text
//!         | | |
//!       ..-'^'-..      a ring, in which the spoke is clear
//!       ..-'^'-..
//!         | | |
//!          \|/         the sector
//! ```

use super::prepared::PreparedStyle;
use crate::color::MwColor;
use crate::extrude::planar::{FACING, Placement};
use crate::mesh::Writer;
use glam::Vec2;

/// A spoke gives way to a ring alike for every alpha in a step of this size, so that a chart can be faded without a
/// build (`InkPalette` in C# has the same steps). That errs by about 0.01 in opacity.
const OPACITY_STEP: u8 = 32;

/// How much of a pixel a soft line covers, at each distance from its middle.
#[derive(Clone, Copy)]
struct Profile {
    /// Where the soft edge starts and ends.
    inner: f32,
    outer: f32,
    /// The cover in the middle. A line thinner than its feather is drawn wider and fainter.
    peak: f32,
}

impl Profile {
    fn new(width: f32, feather: f32) -> Self {
        let drawn = width.max(feather);
        Self { inner: (drawn - feather) / 2.0, outer: (drawn + feather) / 2.0, peak: width / drawn }
    }

    fn cover(self, distance: f32) -> f32 {
        if distance <= self.inner {
            return self.peak;
        }
        self.peak * ((self.outer - distance) / (self.outer - self.inner)).max(0.0)
    }
}

/// A cut across a spoke.
#[derive(Clone, Copy, PartialEq)]
struct Row {
    /// The distance of its middle from the chart's centre.
    radius: f32,
    /// The opacity of the spoke there, as a share of its colour's.
    strength: f32,
}

/// The memory for drawing spokes.
#[derive(Default)]
pub struct Spokes {
    rows: Vec<Row>,
    /// The signed distance of each column from the spoke's middle, from left to right.
    columns: Vec<f32>,
    /// The vertices of a spoke that points up, row after row.
    vertices: Vec<(Vec2, MwColor)>,
    indices: Vec<u32>,
}

impl Spokes {
    /// Draws every spoke, over rings that have been drawn.
    pub fn draw(&mut self, prepared: &PreparedStyle, placement: Placement, writer: &mut Writer) {
        if prepared.style.spoke_width == 0.0 || prepared.style.grid_color.a == 0 {
            return;
        }
        self.shape(prepared);
        for &direction in &prepared.directions {
            let first = writer.add_vertices(self.vertices.len());
            let points = self.vertices.iter().map(|(point, _)| direction * point.y - direction.perp() * point.x);
            placement.put_points(writer, first, points);
            writer.colors().put_all(first, self.vertices.iter().map(|&(_, color)| color));
            writer.face(first..first + self.vertices.len(), FACING.0, FACING.1);
            writer.add_keyed_indices(first, &self.indices);
        }
    }

    /// Makes the one spoke that all are copies of.
    fn shape(&mut self, prepared: &PreparedStyle) {
        let style = &prepared.style;
        let color = style.grid_color.times(style.tint);
        let spoke = Profile::new(style.spoke_width, style.feather);

        // 1. For each unit sideways a ring drops by `slope`. A row of radius r leaves the sector `spread * r` sideways.
        let half_sector = libm::tanf(std::f32::consts::PI / prepared.directions.len() as f32);
        let slope = libm::tanf(std::f32::consts::PI / prepared.grid_corners() as f32);
        let spread = half_sector / (1.0 + slope * half_sector);

        // 2. Lay the rows, with one wherever a column comes clear of the sector's side.
        self.lay_rows(prepared, color, slope);
        for radius in [spoke.inner / spread, spoke.outer / spread] {
            self.divide_at(radius);
        }
        self.columns.clear();
        self.columns.extend([-spoke.outer, -spoke.inner, 0.0, spoke.inner, spoke.outer]);
        self.columns.dedup();

        self.vertices.clear();
        for row in &self.rows {
            self.vertices.extend(self.columns.iter().map(|&column| {
                let distance = column.abs().min(spread * row.radius);
                let alpha = f32::from(color.a) * row.strength * spoke.cover(distance);
                let point = Vec2::new(distance.copysign(column), row.radius - slope * distance);
                (point, MwColor { a: (alpha + 0.5) as u8, ..color })
            }));
        }
        self.join_rows();
    }

    /// Lays the rows from the centre to the rim, with those at which the cover of a ring changes.
    fn lay_rows(&mut self, prepared: &PreparedStyle, color: MwColor, slope: f32) {
        let style = &prepared.style;
        let rows = &mut self.rows;
        rows.clear();
        rows.push(Row { radius: 0.0, strength: 1.0 });
        let has_rings = style.grid_rings > 0 && style.grid_width > 0.0;
        // An opaque spoke hides what it crosses.
        if !has_rings || (color.a == u8::MAX && style.spoke_width >= style.feather) {
            let fade = (style.feather / 2.0).min(style.radius / 2.0);
            rows.push(Row { radius: style.radius - fade, strength: 1.0 });
            rows.push(Row { radius: style.radius + fade, strength: 0.0 });
            return;
        }

        // Over a ring of opacity a c, a spoke of opacity a s (1 - c) / (1 - a c) gives a (c + s - c s), their union.
        let opacity = f32::from(color.a / OPACITY_STEP * OPACITY_STEP + OPACITY_STEP / 2) / 255.0;
        let strength = |cover: f32| if cover < 1.0 { (1.0 - cover) / (1.0 - opacity * cover) } else { 0.0 };
        let ring = Profile::new(style.grid_width, style.feather);
        // That is a curve, and a row in the middle of the soft edge follows it. A hairline has no flat tone against
        // which the difference would show, and is spared the vertices.
        let middle = if ring.inner > 0.0 && ring.outer > ring.inner {
            (ring.inner.midpoint(ring.outer), ring.peak / 2.0)
        } else {
            (ring.outer, 0.0)
        };
        let soft_edge = [(ring.outer, 0.0), middle, (ring.inner, ring.peak)];
        let stretch = (1.0 + slope * slope).sqrt();
        let step = style.radius / style.grid_rings as f32;
        for number in 1..=style.grid_rings {
            let is_rim = number == style.grid_rings;
            let entering = soft_edge.iter().map(|&(distance, cover)| (-distance, cover));
            let leaving = soft_edge.iter().rev().copied().filter(|_| !is_rim);
            for (distance, cover) in entering.chain(leaving) {
                // Rings that are wider than their spacing run together.
                let offset = (distance * stretch).clamp(-step / 2.0, step / 2.0);
                let radius = (step * number as f32 + offset).max(rows[rows.len() - 1].radius);
                rows.push(Row { radius, strength: strength(cover) });
            }
        }
        rows.dedup();
    }

    /// Adds a row between two others, if there are any on both sides of a radius.
    fn divide_at(&mut self, radius: f32) {
        let next = self.rows.partition_point(|row| row.radius < radius);
        if next > 0 && next < self.rows.len() {
            let [from, to] = [self.rows[next - 1], self.rows[next]];
            let share = (radius - from.radius) / (to.radius - from.radius);
            self.rows.insert(next, Row { radius, strength: from.strength + (to.strength - from.strength) * share });
        }
    }

    /// Lists the triangles between the rows, but for those that are clear or have no area.
    fn join_rows(&mut self) {
        /// A triangle whose corner's sine is less than this could be turned over by rounding.
        const LEAST_SINE: f32 = 1e-4;
        let width = self.columns.len();
        self.indices.clear();
        for (number, pair) in self.rows.windows(2).enumerate() {
            if pair[0].strength == 0.0 && pair[1].strength == 0.0 {
                continue;
            }
            for left in number * width..(number + 1) * width - 1 {
                for triangle in [[left, left + width, left + width + 1], [left, left + width + 1, left + 1]] {
                    let [a, b, c] = triangle.map(|at| self.vertices[at].0);
                    if (c - a).perp_dot(b - a) > LEAST_SINE * a.distance(b) * a.distance(c) {
                        self.indices.extend(triangle.map(|at| at as u32));
                    }
                }
            }
        }
    }
}
