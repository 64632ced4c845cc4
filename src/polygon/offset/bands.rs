//! Outline and fill for shapes whose offset edges run into each other.
//!
//! Moving every rib of a clean ring by one offset gives a raw ring that may loop and cross. Its winding number is
//! the shape's, less one for each edge's rectangle and each join that covers the point, or more for an offset
//! outwards. So the part that winds positively is exactly the offset shape, and it changes smoothly with the input.

use super::{CrossSections, OffsetLevels};
use crate::error::Result;
use crate::polygon::triangulate::{Filler, Goal, Relaxer, Rule};
use glam::{DVec2, Vec2};
use std::f64::consts::PI;

/// A vertex of a band or of the fill.
#[derive(Clone, Copy)]
pub struct BandVertex<T> {
    /// Where it is.
    pub point: Vec2,
    /// The row that it lies on.
    pub level: usize,
    /// What the caller attached to the ribs, interpolated.
    pub value: T,
}

/// The edge of the shape at one offset.
struct Contour<T> {
    vertices: Vec<(Vec2, T)>,
    edges: Vec<[u32; 2]>,
}

impl<T> Contour<T> {
    fn new() -> Self {
        Self { vertices: Vec::new(), edges: Vec::new() }
    }
}

/// Bands and fill that cover each point once, and the memory for finding them.
pub struct OffsetBands<T> {
    /// The vertices of the bands, then those of the fill.
    pub vertices: Vec<BandVertex<T>>,
    /// The triangles of the bands, then those of the fill.
    pub triangles: Vec<[u32; 3]>,
    /// The edges of the outermost row, with the inside on their right.
    pub rim: Vec<[(Vec2, T); 2]>,
    /// Lines that no triangle of the fill may span.
    pub cuts: Vec<[(Vec2, T); 2]>,
    ribs: Vec<(super::CrossSection, T)>,
    /// Where each ring's ribs end, and the offset past which nothing is left of it.
    ring_ends: Vec<(usize, f32)>,
    /// The edge at offset zero, where that has more detail than the rings.
    edge: Contour<T>,
    contours: [Contour<T>; 2],
    filler: Filler,
    relaxer: Relaxer,
    values: Vec<T>,
    rows: Vec<usize>,
    numbers: Vec<u32>,
}

impl<T> Default for OffsetBands<T> {
    fn default() -> Self {
        Self {
            vertices: Vec::new(),
            triangles: Vec::new(),
            rim: Vec::new(),
            cuts: Vec::new(),
            ribs: Vec::new(),
            ring_ends: Vec::new(),
            edge: Contour::new(),
            contours: [Contour::new(), Contour::new()],
            filler: Filler::default(),
            relaxer: Relaxer::default(),
            values: Vec::new(),
            rows: Vec::new(),
            numbers: Vec::new(),
        }
    }
}

impl<T: Copy> OffsetBands<T> {
    /// Forgets the rings and cuts.
    pub fn clear(&mut self) {
        self.ribs.clear();
        self.ring_ends.clear();
        self.cuts.clear();
        self.set_edge(std::iter::empty(), &[]);
    }

    /// Gives the shape's own edge, for rings that only follow it closely.
    pub fn set_edge(&mut self, vertices: impl Iterator<Item = (Vec2, T)>, edges: &[[u32; 2]]) {
        self.edge.vertices.clear();
        self.edge.vertices.extend(vertices);
        edges.clone_into(&mut self.edge.edges);
    }

    /// Adds a ring with the inside on its right. Rings may touch, but not cross or overlap.
    pub fn add_ring(&mut self, ribs: &CrossSections, value: impl Fn(&super::CrossSection) -> T) {
        let start = self.ribs.len();
        self.ribs.extend(ribs.iter().take(ribs.count() - 1).map(|rib| (rib, value(&rib))));
        self.ring_ends.push((self.ribs.len(), last_offset(self.ribs[start..].iter().map(|(rib, _)| rib.point))));
    }

    /// Finds the bands between the rows, and the fill.
    pub fn resolve(&mut self, rows: &OffsetLevels, lerp: impl Fn(T, T, f32) -> T + Copy) -> Result {
        self.vertices.clear();
        self.triangles.clear();
        let innermost = rows.extremes()[1];
        self.trace(rows[0].offset, rows[0].offset == innermost, lerp)?;
        let Contour { vertices, edges } = &self.contours[1];
        self.rim.clear();
        self.rim.extend(edges.iter().map(|edge| edge.map(|point| vertices[point as usize])));
        for row in rows.bands() {
            self.contours.swap(0, 1);
            self.trace(rows[row + 1].offset, rows[row + 1].offset == innermost, lerp)?;
            self.begin();
            self.add_contour(0, row, 1);
            self.add_contour(1, row + 1, -1);
            // A long triangle with every corner on one row would carry that row's colour across the band.
            let (outer, inner) = (rows[row], rows[row + 1]);
            self.fill(outer.outline != inner.outline || outer.fill != inner.fill || rows.is_textured, lerp)?;
        }
        self.begin();
        self.add_contour(1, rows.len() - 1, 1);
        self.add_cuts();
        self.rows.resize(self.values.len(), rows.len() - 1);
        self.fill(false, lerp)
    }

    /// Sets the second contour. The fill's has a vertex on each cut, which the band outside it must share.
    fn trace(&mut self, offset: f32, is_cut: bool, lerp: impl Fn(T, T, f32) -> T) -> Result {
        if offset == 0.0 && (!is_cut || self.cuts.is_empty()) {
            self.copy_rings();
            return Ok(());
        }
        self.begin();
        let mut start = 0;
        for &(end, last_offset) in &self.ring_ends {
            // A ring that has shrunk to nothing would only add crossings.
            if offset / last_offset < 1.0 {
                self.filler.add_ring(self.ribs[start..end].iter().map(|(rib, _)| rib.at(offset)));
                self.values.extend(self.ribs[start..end].iter().map(|&(_, value)| value));
            }
            start = end;
        }
        if is_cut {
            self.add_cuts();
        }
        self.filler.run(Rule::Positive, Goal::Boundary)?;
        self.filler.interpolate(&mut self.values, lerp);
        let Self { contours: [_, contour], filler, values, numbers, .. } = self;
        contour.vertices.clear();
        contour.edges.clear();
        renumber(&filler.boundary, filler.points.len(), numbers, &mut contour.edges, |point| {
            contour.vertices.push((filler.points[point], values[point]));
            contour.vertices.len() - 1
        });
        Ok(())
    }

    /// Sets the second contour to the shape's own edge, which is clean already.
    fn copy_rings(&mut self) {
        let (Contour { vertices, edges }, mut start) = (&mut self.contours[1], 0);
        vertices.clone_from(&self.edge.vertices);
        edges.clone_from(&self.edge.edges);
        if !edges.is_empty() {
            return;
        }
        for &(end, _) in &self.ring_ends {
            let first = vertices.len() as u32;
            vertices.extend(
                self.ribs[start..end].chunk_by(|a, b| a.0.point == b.0.point).map(|ribs| (ribs[0].0.point, ribs[0].1)),
            );
            let last = vertices.len() as u32 - 1;
            edges.extend((first..last).map(|from| [from, from + 1]).chain([[last, first]]));
            start = end;
        }
    }

    fn begin(&mut self) {
        self.filler.clear();
        self.values.clear();
        self.rows.clear();
    }

    fn add_contour(&mut self, contour: usize, row: usize, weight: i32) {
        let (contour, first) = (&self.contours[contour], self.values.len() as u32);
        self.filler.points.extend(contour.vertices.iter().map(|&(point, _)| point));
        self.values.extend(contour.vertices.iter().map(|&(_, value)| value));
        self.rows.resize(self.values.len(), row);
        contour.edges.iter().for_each(|edge| self.filler.add_edge(edge.map(|point| first + point), weight));
    }

    fn add_cuts(&mut self) {
        for cut in &self.cuts {
            self.values.extend(cut.map(|(_, value)| value));
            let edge = cut.map(|(point, _)| self.filler.add_point(point));
            self.filler.add_edge(edge, 0);
        }
    }

    fn fill(&mut self, is_graded: bool, lerp: impl Fn(T, T, f32) -> T) -> Result {
        self.filler.run(Rule::Positive, Goal::Triangles)?;
        if is_graded {
            self.relaxer.relax(&self.filler.points, &mut self.filler.triangles);
        }
        self.filler.interpolate(&mut self.values, lerp);
        self.filler.interpolate(&mut self.rows, |row, _, _| row);
        let Self { filler, values, rows, vertices, numbers, triangles, .. } = self;
        renumber(&filler.triangles, filler.points.len(), numbers, triangles, |point| {
            vertices.push(BandVertex { point: filler.points[point], level: rows[point], value: values[point] });
            vertices.len() - 1
        });
        Ok(())
    }
}

/// The radius of a disc with a ring's area, which is negative for a hole. It is infinite if rounding may have turned
/// the ring inside out.
fn last_offset(mut points: impl Iterator<Item = Vec2>) -> f32 {
    let (first, mut before) = (points.next().unwrap_or_default().as_dvec2(), DVec2::ZERO);
    let (mut area, mut length) = (0.0, 0.0);
    for point in points.map(|point| point.as_dvec2() - first) {
        area += point.perp_dot(before) / 2.0;
        length += (point - before).abs().element_sum();
        before = point;
    }
    let doubt = length * (first.abs().max_element() + length) * f64::from(f32::EPSILON);
    if area.abs() > doubt { (area.abs() / PI).sqrt().copysign(area) as f32 } else { f32::INFINITY }
}

/// Appends primitives under new numbers, which `keep` gives to each point on its first use.
fn renumber<const N: usize>(
    primitives: &[[u32; N]],
    points: usize,
    numbers: &mut Vec<u32>,
    out: &mut Vec<[u32; N]>,
    mut keep: impl FnMut(usize) -> usize,
) {
    numbers.clear();
    numbers.resize(points, u32::MAX);
    for mut primitive in primitives.iter().copied() {
        for point in &mut primitive {
            let number = &mut numbers[*point as usize];
            if *number == u32::MAX {
                *number = keep(*point as usize) as u32;
            }
            *point = *number;
        }
        out.push(primitive);
    }
}
