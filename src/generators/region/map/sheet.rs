//! Gathers the many small pieces of a frame, clips those that cross the window, and writes them in batches.

use crate::color::MwColor;
use crate::generators::region::surface::Surface;
use crate::mesh::Writer;
use crate::polygon::Bounds;
use crate::polygon::clip::{Clipped, outcode};
use crate::polygon::predicates::is_clockwise;
use glam::Vec2;
use std::ops::Range;

/// A batch of this many vertices, with its indices, is still in the processor's nearest cache when it is written.
const BATCH: usize = 768;
const ABSENT: u32 = u32::MAX;

/// Triangles in the mesh's units.
#[derive(Default)]
pub struct Triangles {
    pub points: Vec<Vec2>,
    pub colors: Vec<MwColor>,
    pub indices: Vec<u32>,
}

impl Triangles {
    pub fn clear(&mut self) {
        self.points.clear();
        self.colors.clear();
        self.indices.clear();
    }

    /// Turns to the front each triangle, among some indices, that has folded over.
    pub fn unfold(&mut self, indices: Range<usize>) {
        for triangle in self.indices[indices].as_chunks_mut::<3>().0 {
            let [a, b, c] = triangle.map(|corner| self.points[corner as usize]);
            let [first, second, third] = *triangle;
            let is_folded = (b - a).perp_dot(c - a) > 0.0;
            *triangle = std::hint::select_unpredictable(is_folded, [first, third, second], *triangle);
        }
    }

    fn add_vertex(&mut self, point: Vec2, color: MwColor) -> u32 {
        self.points.push(point);
        self.colors.push(color);
        self.points.len() as u32 - 1
    }
}

#[derive(Default)]
pub struct Sheet {
    /// What is waiting to be written.
    pub batch: Triangles,
    /// A piece that crosses the window, before it is clipped.
    whole: Triangles,
    outcodes: Vec<u8>,
    /// The number in the batch of each of that piece's vertices, or `ABSENT`.
    places: Vec<u32>,
}

impl Sheet {
    /// Adds the part inside `window` of what `add` appends, all of which must lie within `bounds`.
    #[inline(always)]
    pub fn add(&mut self, bounds: Bounds, window: Bounds, add: impl FnOnce(&mut Triangles)) {
        let is_inside = window.contains(bounds);
        if is_inside || window.meets(bounds) {
            add(if is_inside { &mut self.batch } else { &mut self.whole });
            if !is_inside {
                self.clip(window);
            }
        }
    }

    /// The number that the next vertex will have in the mesh.
    #[inline]
    pub fn next_vertex(&self, writer: &Writer) -> u32 {
        (writer.size().vertices as usize + self.batch.points.len()) as u32
    }

    #[inline]
    pub fn write_if_full(&mut self, surface: &Surface, writer: &mut Writer) {
        if self.batch.points.len() >= BATCH {
            self.write(surface, writer);
        }
    }

    pub fn write(&mut self, surface: &Surface, writer: &mut Writer) {
        let Triangles { points, colors, indices } = &self.batch;
        let first = writer.size().vertices as usize;
        surface.add_top(points, &[], indices.as_chunks().0, writer);
        writer.colors().put_slice(first, colors);
        self.batch.clear();
    }

    fn clip(&mut self, window: Bounds) {
        let Self { batch, whole, outcodes, places } = self;
        outcodes.clear();
        outcodes.extend(whole.points.iter().map(|&point| outcode(point, window)));
        places.clear();
        places.resize(whole.points.len(), ABSENT);
        for triangle in whole.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|corner| corner as usize);
            let [a, b, c] = corners.map(|corner| outcodes[corner]);
            if a | b | c == 0 {
                for corner in corners {
                    if places[corner] == ABSENT {
                        places[corner] = batch.add_vertex(whole.points[corner], whole.colors[corner]);
                    }
                    batch.indices.push(places[corner]);
                }
            } else if a & b & c == 0 {
                let triangle = corners.map(|corner| (whole.points[corner], whole.colors[corner]));
                add_fan(batch, Clipped::new(triangle, window, MwColor::lerp).corners(), window);
            }
        }
        whole.clear();
    }
}

/// Adds a convex polygon, without the slivers that rounding has turned over.
fn add_fan(batch: &mut Triangles, corners: &[(Vec2, MwColor)], window: Bounds) {
    let first = batch.points.len() as u32;
    let first_index = batch.indices.len();
    for &(point, color) in corners {
        batch.add_vertex(point.clamp(window.min, window.max), color);
    }
    for last in first + 2..batch.points.len() as u32 {
        let triangle = [first, last - 1, last];
        if is_clockwise(triangle.map(|corner| batch.points[corner as usize])) {
            batch.indices.extend(triangle);
        }
    }
    if batch.indices.len() == first_index {
        batch.points.truncate(first as usize);
        batch.colors.truncate(first as usize);
    }
}
