//! Outline and fill for shapes whose offset edges run into each other.
//!
//! Moving every cross-section of a clean ring by one offset gives a raw ring that may loop and cross. Its winding number is
//! the shape's, less one for each edge's rectangle and each join that covers the point, or more for an offset
//! outwards. So the part that winds positively is exactly the offset shape, and it changes smoothly with the input.
//! (Chen and McMains, "Polygon Offsetting by Computing Winding Numbers", 2005.)
//!
//! ```text
//!    the shape        the raw ring        its contour
//!   +--+    +--+      +-.      .-+       +-.      .-+
//!   |  '----'  |      |  '><><'  |       |  >    <  |     The neck is thinner than twice the offset,
//!   |  .----.  |      +-'      '-+       +-'      '-+     so it turns inside out and is dropped.
//!   +--+    +--+
//! ```
//!
//! A band is then what lies inside one level's contour and outside the next one's. Both are given to the
//! triangulator, the inner with a negative weight, so neighbouring bands share their edges exactly.

use super::contour::{Contour, add_ring, renumber};
use super::levels::OffsetLevels;
use super::margin::Margin;
use super::sections::{LineSection, LineSections};
use crate::error::Result;
use crate::polygon::area::signed_area;
use crate::polygon::triangulate::{Filler, Flipper, Goal, Rule};
use glam::{DVec2, Vec2};
use std::f64::consts::PI;

/// A vertex of a band or of the fill.
#[derive(Clone, Copy)]
pub struct BandVertex<T> {
    /// Where it is.
    pub point: Vec2,
    /// The level that it lies on.
    pub level: usize,
    /// What the caller attached to the cross-sections, interpolated.
    pub value: T,
}

/// The places in `OffsetBands::contours` of the two sides of the band being made.
const OUTER: usize = 0;
const INNER: usize = 1;

/// Bands and fill that cover each point once, and the memory for finding them.
pub struct OffsetBands<T> {
    /// The vertices of the bands, then those of the fill.
    pub vertices: Vec<BandVertex<T>>,
    /// The triangles of the bands, then those of the fill.
    pub triangles: Vec<[u32; 3]>,
    /// The edges of the outermost level, with the inside on their right.
    pub rim: Vec<[(Vec2, T); 2]>,
    /// Lines that no triangle of the fill may span.
    pub cuts: Vec<[(Vec2, T); 2]>,
    /// Whether many edges may lie within one offset of each other, as round the centre of a star.
    pub is_crowded: bool,
    margin: Margin<T>,
    sections: Vec<(LineSection, T)>,
    /// Where each ring's cross-sections end, and the offset past which nothing is left of it.
    ring_ends: Vec<(usize, f32)>,
    /// The edge at offset zero, where that has more detail than the rings.
    edge: Contour<T>,
    contours: [Contour<T>; 2],
    filler: Filler,
    flipper: Flipper,
    /// The value of each of the filler's points.
    values: Vec<T>,
    /// The level of each of the filler's points.
    levels: Vec<usize>,
    numbers: Vec<u32>,
}

impl<T> Default for OffsetBands<T> {
    fn default() -> Self {
        Self {
            vertices: Vec::new(),
            triangles: Vec::new(),
            rim: Vec::new(),
            cuts: Vec::new(),
            is_crowded: false,
            margin: Margin::default(),
            sections: Vec::new(),
            ring_ends: Vec::new(),
            edge: Contour::default(),
            contours: Default::default(),
            filler: Filler::default(),
            flipper: Flipper::default(),
            values: Vec::new(),
            levels: Vec::new(),
            numbers: Vec::new(),
        }
    }
}

impl<T: Copy> OffsetBands<T> {
    /// Forgets the rings and cuts.
    pub fn clear(&mut self) {
        self.sections.clear();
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
    pub fn add_ring(&mut self, sections: &LineSections, value: impl Fn(&LineSection) -> T) {
        let start = self.sections.len();
        // The last cross-section is a copy of the first.
        self.sections.extend(sections.iter().take(sections.count() - 1).map(|section| (section, value(&section))));
        let points = self.sections[start..].iter().map(|(section, _)| section.point.as_dvec2());
        self.ring_ends.push((self.sections.len(), vanishing_offset(points)));
    }

    /// Finds the bands between the levels, and the fill.
    pub fn resolve(&mut self, levels: &OffsetLevels, lerp: impl Fn(T, T, f32) -> T + Copy) -> Result {
        self.vertices.clear();
        self.triangles.clear();
        let innermost = levels.extremes()[1];

        // 1. The outermost contour is the rim.
        self.trace_contour(levels[0].offset, levels[0].offset == innermost, lerp)?;
        let Contour { vertices, edges } = &self.contours[INNER];
        self.rim.clear();
        self.rim.extend(edges.iter().map(|edge| edge.map(|point| vertices[point as usize])));

        // 2. Each band, whose outer contour is the inner one of the band before.
        for level in levels.bands() {
            self.contours.swap(OUTER, INNER);
            self.trace_contour(levels[level + 1].offset, levels[level + 1].offset == innermost, lerp)?;
            self.clear_filler();
            self.add_contour(OUTER, level, 1);
            self.add_contour(INNER, level + 1, -1);
            // A long triangle with every corner on one level would carry that level's colour across the band.
            let (outer, inner) = (levels[level], levels[level + 1]);
            let is_graded = outer.outline != inner.outline || outer.fill != inner.fill || levels.is_textured;
            self.fill(is_graded, lerp)?;
        }

        // 3. The fill is all that lies inside the last contour.
        self.clear_filler();
        self.add_contour(INNER, levels.len() - 1, 1);
        self.add_cuts();
        self.levels.resize(self.values.len(), levels.len() - 1);
        self.fill(false, lerp)
    }

    /// Sets the inner contour. The fill's has a vertex on each cut, which the band outside it must share.
    fn trace_contour(&mut self, offset: f32, is_cut: bool, lerp: impl Fn(T, T, f32) -> T + Copy) -> Result {
        if offset == 0.0 && (!is_cut || self.cuts.is_empty()) {
            self.copy_own_edge();
            return Ok(());
        }
        self.clear_filler();
        let mut start = 0;
        for &(end, vanishing_offset) in &self.ring_ends {
            // A ring that has shrunk to nothing would only add crossings.
            if offset / vanishing_offset < 1.0 {
                // A crowded ring stays where it is, and its margin is added or taken away.
                let ring = &self.sections[start..end];
                let uses_margin = self.is_crowded && offset != 0.0 && self.margin.saves_time(ring, offset);
                let moved = if uses_margin { 0.0 } else { offset };
                let corners = ring.iter().map(|&(section, value)| (section.at(moved), value));
                add_ring(corners, &mut self.filler, &mut self.values);
                if uses_margin {
                    let weight = if offset > 0.0 { -1 } else { 1 };
                    self.margin.find(ring, offset, lerp)?.add_to(&mut self.filler, &mut self.values, weight);
                }
            }
            start = end;
        }
        if is_cut {
            self.add_cuts();
        }
        self.filler.run(Rule::Positive, Goal::Boundary)?;
        self.filler.interpolate(&mut self.values, lerp);
        self.contours[INNER].read(&self.filler, &self.values, &mut self.numbers);
        Ok(())
    }

    /// Sets the inner contour to the shape's own edge, which is clean already.
    fn copy_own_edge(&mut self) {
        let Contour { vertices, edges } = &mut self.contours[INNER];
        vertices.clone_from(&self.edge.vertices);
        edges.clone_from(&self.edge.edges);
        if !edges.is_empty() {
            return;
        }
        let mut start = 0;
        for &(end, _) in &self.ring_ends {
            let first = vertices.len() as u32;
            // The cross-sections of a join all have one point.
            let corners = self.sections[start..end].chunk_by(|(a, _), (b, _)| a.point == b.point).map(|fan| fan[0]);
            vertices.extend(corners.map(|(section, value)| (section.point, value)));
            let last = vertices.len() as u32 - 1;
            edges.extend((first..last).map(|from| [from, from + 1]).chain([[last, first]]));
            start = end;
        }
    }

    fn clear_filler(&mut self) {
        self.filler.clear();
        self.values.clear();
        self.levels.clear();
    }

    fn add_contour(&mut self, contour: usize, level: usize, weight: i32) {
        self.contours[contour].add_to(&mut self.filler, &mut self.values, weight);
        self.levels.resize(self.values.len(), level);
    }

    fn add_cuts(&mut self) {
        for cut in &self.cuts {
            self.values.extend(cut.map(|(_, value)| value));
            let edge = cut.map(|(point, _)| self.filler.add_point(point));
            self.filler.add_edge(edge, 0);
        }
    }

    /// Appends the triangles of what the filler holds.
    fn fill(&mut self, is_graded: bool, lerp: impl Fn(T, T, f32) -> T) -> Result {
        debug_assert!(self.values.len() == self.filler.points.len() && self.levels.len() == self.values.len());
        self.filler.run(Rule::Positive, Goal::Triangles)?;
        if is_graded {
            self.flipper.relax(&self.filler.points, &mut self.filler.triangles);
        }
        self.filler.interpolate(&mut self.values, lerp);
        self.filler.interpolate(&mut self.levels, |level, _, _| level);
        let Self { filler, values, levels, vertices, numbers, triangles, .. } = self;
        renumber(&filler.triangles, filler.points.len(), numbers, triangles, |point| {
            vertices.push(BandVertex { point: filler.points[point], level: levels[point], value: values[point] });
            vertices.len() - 1
        });
        Ok(())
    }
}

/// An offset at which nothing can be left of a ring: the radius of a disc with its area, negative for a hole.
/// It is infinite if rounding may have turned the ring inside out.
fn vanishing_offset(points: impl Iterator<Item = DVec2> + Clone) -> f32 {
    let clockwise_area = -signed_area(points.clone());
    let first = points.clone().next().unwrap_or_default();
    let length: f64 = points.clone().zip(points.skip(1)).map(|(from, to)| (to - from).abs().element_sum()).sum();
    // Rounding may have moved each point by an epsilon of its magnitude, all along the ring.
    let area_error = length * (first.abs().max_element() + length) * f64::from(f32::EPSILON);
    if clockwise_area.abs() > area_error {
        (clockwise_area.abs() / PI).sqrt().copysign(clockwise_area) as f32
    } else {
        f32::INFINITY
    }
}
