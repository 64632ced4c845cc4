//! Merges the parts of a line that overlap.
//!
//! The raw outline of a stretch runs up its left side and back down its right. It may loop and cross, but it winds once
//! round each of its quads, so whatever it winds round at all is the union. A sweep line finds
//! that twice: at the inner radius, for the solid part, and at the outer. The soft edge lies between the two.

use super::arrow::Arrowhead;
use super::paint::{Patch, PatchVertex, Place};
use super::pen::Pen;
use super::tangles::Stretch;
use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_SHAPE_POINTS;
use crate::polygon::Bounds;
use crate::polygon::box_tree::BoxTree;
use crate::polygon::offset::LineSections;
use crate::polygon::triangulate::{Filler, Flipper, Goal, Rule};
use crate::polyline::nearest_on_segment;
use glam::Vec2;
use std::ops::Range;

/// No vertex or leg.
const NONE: u32 = u32::MAX;

/// Rings that may cross, with a vertex for each of their points.
#[derive(Default)]
struct RawOutline {
    filler: Filler,
    vertices: Vec<PatchVertex>,
}

impl RawOutline {
    fn clear(&mut self) {
        self.filler.clear();
        self.vertices.clear();
    }

    fn add_ring(&mut self, ring: impl Iterator<Item = PatchVertex>) {
        let start = self.vertices.len();
        self.vertices.extend(ring);
        self.filler.add_ring(self.vertices[start..].iter().map(|vertex| vertex.point));
    }

    /// Finds the goal for what the rings wind round, and adds a vertex for each crossing.
    fn resolve(&mut self, goal: Goal) -> Result {
        self.filler.run(Rule::Positive, goal)?;
        // A crossing's cover is that of the edge that it lies on, whose ends differ only where the line is cut.
        let mix = |a: PatchVertex, b: PatchVertex, t: f32| PatchVertex {
            cover: a.cover + (b.cover - a.cover) * t,
            place: a.place.lerp(b.place, t),
            ..a
        };
        self.filler.interpolate(&mut self.vertices, mix);
        self.vertices.iter_mut().zip(&self.filler.points).for_each(|(vertex, &point)| vertex.point = point);
        Ok(())
    }

    /// Adds the boundary that another outline has resolved. With a weight of -1 it is a hole.
    fn add_boundary(&mut self, other: &Self, weight: i32, numbers: &mut Vec<u32>) {
        numbers.clear();
        numbers.resize(other.vertices.len(), NONE);
        for edge in &other.filler.boundary {
            let edge = edge.map(|point| {
                let number = &mut numbers[point as usize];
                if *number == NONE {
                    self.vertices.push(other.vertices[point as usize]);
                    *number = self.filler.add_point(other.vertices[point as usize].point);
                }
                *number
            });
            self.filler.add_edge(edge, weight);
        }
    }
}

/// A straight part of the centre line, from which triangles take their places.
#[derive(Clone, Copy)]
struct Axis {
    points: [Vec2; 2],
    places: [Place; 2],
    /// The width of the line about it.
    width: f32,
}

impl Axis {
    fn distance_squared(&self, point: Vec2) -> f32 {
        let [from, to, point] = [self.points[0], self.points[1], point].map(|point| point.extend(0.0));
        nearest_on_segment(from, to, point).distance_squared(point)
    }

    /// The place of a point, as if the leg ran on for ever. Only its source stops at the ends.
    fn place(&self, point: Vec2) -> Place {
        let length = self.points[0].distance(self.points[1]);
        let direction = (self.points[1] - self.points[0]) / length;
        let offset = point - self.points[0];
        let fraction = offset.dot(direction) / length;
        Place {
            source: self.places[0].lerp(self.places[1], fraction.clamp(0.0, 1.0)).source,
            distance: self.places[0].distance + offset.dot(direction),
            across: (0.5 + offset.perp_dot(direction) / self.width).clamp(0.0, 1.0),
        }
    }
}

/// The shapes to merge, and the memory for merging them.
#[derive(Default)]
pub struct Union {
    inner: RawOutline,
    outer: RawOutline,
    /// The solid part or the soft edge, whichever is being triangulated.
    region: RawOutline,
    axes: Vec<Axis>,
    tree: BoxTree,
    flipper: Flipper,
    numbers: Vec<u32>,
    /// The axis by which each vertex of the region was last placed.
    owners: Vec<u32>,
}

impl Union {
    pub fn clear(&mut self) {
        self.inner.clear();
        self.outer.clear();
        self.axes.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.inner.vertices.is_empty()
    }

    /// Adds a shape by its clockwise outlines at the inner and the outer radius.
    pub fn add_outlines(
        &mut self,
        inner: impl Iterator<Item = (Vec2, Place)>,
        outer: impl Iterator<Item = (Vec2, Place)>,
    ) {
        self.inner.add_ring(inner.map(|(point, place)| PatchVertex { point, cover: 1.0, place }));
        self.outer.add_ring(outer.map(|(point, place)| PatchVertex { point, cover: 0.0, place }));
    }

    /// Adds a stretch. If `needs_places`, it keeps the centre line, from which vertices will take their places.
    pub fn add_stretch(&mut self, sections: &LineSections, stretch: &Stretch, pen: &Pen, needs_places: bool) -> Result {
        // Each section gives the outline two points.
        let section_count = self.inner.vertices.len() / 2 + stretch.sections.len();
        ensure!(
            section_count <= MW_MAX_SHAPE_POINTS as usize,
            LimitExceeded,
            "the parts of the line that overlap have more than {MW_MAX_SHAPE_POINTS} points, with their joins and caps"
        );
        let vertex = |section: usize, offset: f32, cover: f32| PatchVertex {
            point: sections.get(section).at(offset),
            cover,
            place: Place::default(),
        };
        let all = stretch.sections.clone();
        let solid = all.start + usize::from(stretch.fades[0])..all.end - usize::from(stretch.fades[1]);
        let left = solid.clone().map(|section| vertex(section, -pen.inner_radius, 1.0));
        self.inner.add_ring(left.chain(solid.rev().map(|section| vertex(section, pen.inner_radius, 1.0))));

        if pen.is_feathered() {
            // Where the stretch is cut from its neighbour, both outlines take the same points, so that the soft edge
            // ends there and does not wrap round.
            let cut = |section: usize, fades: bool, first_offset: f32| {
                [first_offset, -first_offset]
                    .into_iter()
                    .filter(move |_| !fades)
                    .map(move |offset| vertex(section, offset, 1.0))
            };
            let left = all.clone().map(|section| vertex(section, -pen.outer_radius, 0.0));
            let end = cut(all.end - 1, stretch.fades[1], -pen.inner_radius);
            let right = all.clone().rev().map(|section| vertex(section, pen.outer_radius, 0.0));
            self.outer.add_ring(left.chain(end).chain(right).chain(cut(all.start, stretch.fades[0], pen.inner_radius)));
        }
        if needs_places {
            self.add_axes(sections, all, pen);
        }
        Ok(())
    }

    /// Keeps the centre line of some sections.
    fn add_axes(&mut self, sections: &LineSections, all: Range<usize>, pen: &Pen) {
        for section in all.start..all.end - 1 {
            let ends = [sections.get(section), sections.get(section + 1)];
            let places = ends.map(|end| Place { source: end.source, distance: end.distance, across: 0.5 });
            self.add_axis(Axis { points: ends.map(|end| end.point), places, width: pen.width() });
        }
        // A dot or a lone join has no leg of its own.
        let first = sections.get(all.start);
        if all.clone().all(|section| sections.get(section).point == first.point) {
            let place = Place { source: first.source, distance: first.distance, across: 0.5 };
            let points = [first.point - Vec2::X * pen.outer_radius, first.point + Vec2::X * pen.outer_radius];
            self.add_axis(Axis { points, places: [place; 2], width: pen.width() });
        }
    }

    pub fn add_arrowhead(&mut self, head: &Arrowhead, pen: &Pen, line_length: f32) {
        let outline = |margin: f32| head.corners(margin).into_iter().map(|corner| (corner, Place::default()));
        self.add_outlines(outline(-pen.half_feather()), outline(pen.half_feather()));
        let neck = head.tip - head.direction * head.trim();
        let (points, distance) =
            if head.is_at_end { ([neck, head.tip], line_length - head.trim()) } else { ([head.tip, neck], 0.0) };
        self.add_axis(Axis {
            points,
            places: [Place { source: head.source, distance, across: 0.5 }; 2],
            width: head.size.y,
        });
    }

    fn add_axis(&mut self, axis: Axis) {
        if !crate::polyline::is_repeat(axis.points[0], axis.points[1]) {
            self.axes.push(axis);
        }
    }

    /// Replaces a patch with the triangles of the union. If `needs_places`, it finds each vertex's place on the line.
    pub fn fill(&mut self, pen: &Pen, needs_places: bool, patch: &mut Patch) -> Result {
        patch.clear();
        if !needs_places {
            self.axes.clear();
        }
        self.tree.build(self.axes.iter().map(|axis| Bounds::of(axis.points)));

        self.inner.resolve(Goal::Boundary)?;
        self.region.clear();
        self.region.add_boundary(&self.inner, 1, &mut self.numbers);
        self.fill_region(needs_places, patch)?;
        if pen.is_feathered() {
            self.outer.resolve(Goal::Boundary)?;
            // Of two points in one place, the sweep keeps the first, and that must be the opaque one.
            self.region.clear();
            self.region.add_boundary(&self.inner, -1, &mut self.numbers);
            self.region.add_boundary(&self.outer, 1, &mut self.numbers);
            let first = patch.triangles.len();
            self.fill_region(true, patch)?;
            fade_slits(patch, first, 2.0 * pen.half_feather());
        }
        Ok(())
    }

    /// Adds the region's triangles to a patch. Where values vary over them, they must join near points.
    fn fill_region(&mut self, is_graded: bool, patch: &mut Patch) -> Result {
        self.region.resolve(Goal::Triangles)?;
        let RawOutline { filler, vertices } = &mut self.region;
        if is_graded {
            self.flipper.relax(&filler.points, &mut filler.triangles);
        }
        for list in [&mut self.numbers, &mut self.owners] {
            list.clear();
            list.resize(vertices.len(), NONE);
        }
        for triangle in &filler.triangles {
            // A triangle takes its places from the one leg nearest to it, so two strands that cross do not smear.
            let owner = if self.axes.is_empty() {
                None
            } else {
                let center = triangle.iter().map(|&corner| filler.points[corner as usize]).sum::<Vec2>() / 3.0;
                self.tree.nearest(center, |axis| self.axes[axis].distance_squared(center))
            };
            let owner_number = owner.map_or(NONE, |axis| axis as u32);
            let mut corners = *triangle;
            for number in &mut corners {
                let corner = *number as usize;
                if self.numbers[corner] == NONE || self.owners[corner] != owner_number {
                    let vertex = vertices[corner];
                    let place = owner.map_or(vertex.place, |axis| self.axes[axis].place(vertex.point));
                    self.numbers[corner] = patch.add(PatchVertex { place, ..vertex });
                    self.owners[corner] = owner_number;
                }
                *number = self.numbers[corner];
            }
            patch.triangles.push(corners);
        }
        Ok(())
    }
}

/// Where two strands run less than a feather apart, their soft edges meet, and the triangles between them have only
/// opaque corners. Each gets corners of its own, as faint as leaves the right amount of ink in the slit.
fn fade_slits(patch: &mut Patch, first_triangle: usize, feather: f32) {
    for triangle in first_triangle..patch.triangles.len() {
        let numbers = patch.triangles[triangle];
        if numbers.iter().fold(false, |any, &corner| any | (patch.vertices[corner as usize].cover < 1.0)) {
            continue;
        }
        let vertex = |corner: usize| patch.vertices[numbers[corner] as usize];
        let corners = [vertex(0), vertex(1), vertex(2)];
        let [a, b, c] = [corners[0].point, corners[1].point, corners[2].point];
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        let slit = (b - a).perp_dot(c - a).abs() / longest;
        if slit > feather {
            patch.triangles[triangle] =
                corners.map(|corner| patch.add(PatchVertex { cover: feather / slit, ..corner }));
        }
    }
}
