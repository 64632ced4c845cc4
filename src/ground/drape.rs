//! Lays a shape on the ground, by cutting it along the lines where the ground bends.
//!
//! This is scanline filling, with the ground's faces for pixels:
//!
//! 1. Each edge of the shape is cut into stretches that lie on one face each.
//! 2. The stretches are sorted by row, and along each row.
//! 3. A scan of each row counts the winding number. A face with stretches on it gets the piece that they bound, and
//!    a face with none is filled whole if it is inside.
//!
//! Only the shape's boundary is cut, so its inside has just the ground's own nodes. The cost follows the faces that
//! the shape covers, whatever the size of the ground or of the box round the shape.

use super::chord_pieces::{add_chord, add_pair};
use super::cut::{End, cut};
use super::events::Event;
use super::face::{Face, Stretch, above_diagonal};
use super::field::HeightField;
use super::leaves::{BLOCK, Leaves, cell_at, cell_before};
use super::patch::Patch;
use super::piece::PieceFiller;
use super::rounding::is_whole;
use super::trail::Trails;
use crate::error::Result;
use glam::{DVec2, IVec2, Vec2};

const NONE: u32 = u32::MAX;

/// How far above the ground a shape is put, and how far it may stray from there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearance {
    /// What is added to the ground's height at each vertex.
    pub lift: f32,
    /// The greatest height error between the vertices.
    pub tolerance: f32,
}

impl Clearance {
    /// Half the lift is always spent on merging cells. A greater tolerance raises the shape by the excess, so that
    /// the other half stays clear.
    pub fn new(lift: f32, tolerance: f32) -> Self {
        let free = lift.max(0.0) / 2.0;
        Self { lift: lift + (tolerance - free).max(0.0), tolerance: tolerance.max(free) }
    }
}

/// Lays shapes on one ground, and keeps the memory for it.
#[derive(Default)]
pub struct Draper {
    /// The last shape that was laid.
    pub patch: Patch,
    /// Where the cuts of each of its edges start among the patch's vertices, and where those of the last end.
    /// An edge's cuts are in the same order whichever way it runs.
    pub(super) cut_starts: Vec<u32>,
    /// The vertex of each given point, or `NONE`.
    pub(super) point_vertices: Vec<u32>,
    ends: Vec<End>,
    leaves: Leaves,
    stretches: Vec<Stretch>,
    trails: Trails,
    face_stretches: Vec<[u32; 2]>,
    pieces: PieceFiller,
}

impl Draper {
    /// Starts on a ground. The calls that follow must pass the same one.
    pub fn begin(&mut self, field: &HeightField, tolerance: f32) {
        self.leaves.begin(field, tolerance);
        self.patch.skips_slopes = false;
    }

    /// Makes `patch` the shape that some edges bound. They must form closed rings, with the inside on their right.
    pub fn drape(&mut self, field: &HeightField, points: &[Vec2], edges: &[[u32; 2]]) -> Result {
        self.patch.clear();
        self.trails.events.further.clear();
        self.add_points(field, points, edges);
        self.leaves.warm_cache(field, &self.patch.places);
        let Self { patch, cut_starts, point_vertices, ends, leaves, stretches, trails, .. } = self;
        trails.clear(ends.len() as u32);
        cut_starts.clear();
        crate::dispatch!(_simd => {
            for &[from, to] in edges {
                cut_starts.push(trails.next_vertex());
                cut(field, leaves, ends, [point_vertices[from as usize], point_vertices[to as usize]], trails, stretches);
                Patch::check_count(trails.next_vertex() as usize)?;
            }
            Result::Ok(())
        })?;
        cut_starts.push(trails.next_vertex());
        patch.places.extend_from_slice(trails.cuts());
        patch.measure(field);
        if trails.events.count > 0 {
            crate::dispatch!(_simd => self.scan(field))?;
        }
        self.patch.check_heights(field)
    }

    /// Makes the patch's vertices those of one edge, from its start to its end. A shape with that edge has the same.
    pub fn drape_edge(&mut self, field: &HeightField, edge: [Vec2; 2]) -> Result {
        let ends = edge.map(|point| End::new(field, point));
        self.trails.events.further.clear();
        self.trails.clear(2);
        let is_reversed = cut(field, &mut self.leaves, &ends, [0, 1], &mut self.trails, &mut self.stretches);
        let cuts = self.trails.cuts();
        self.patch.clear();
        self.patch.add_unmeasured(ends[0].point, ends[0].place);
        for number in 0..cuts.len() {
            let place = cuts[if is_reversed { cuts.len() - 1 - number } else { number }];
            self.patch.add_unmeasured(field.to_plan(place), place);
        }
        self.patch.add_unmeasured(ends[1].point, ends[1].place);
        self.patch.measure(field);
        self.patch.check_heights(field)
    }

    /// Gives a vertex to each point that an edge uses.
    fn add_points(&mut self, field: &HeightField, points: &[Vec2], edges: &[[u32; 2]]) {
        self.point_vertices.clear();
        self.point_vertices.resize(points.len(), NONE);
        self.ends.clear();
        for &point in edges.as_flattened() {
            if self.point_vertices[point as usize] == NONE {
                let end = End::new(field, points[point as usize]);
                let vertex = self.patch.add_unmeasured(end.point, end.place);
                self.point_vertices[point as usize] = vertex;
                self.ends.push(end);
                if is_whole(end.place.x) || is_whole(end.place.y) || is_whole(end.place.y - end.place.x) {
                    self.add_touches(field, vertex, end.place);
                }
            }
        }
    }

    /// Tells every face round a vertex that lies on a line about it. One that the shape's edge only touches there would
    /// otherwise have a T-junction.
    #[cold]
    fn add_touches(&mut self, field: &HeightField, vertex: u32, place: DVec2) {
        let least = cell_before(field, place);
        let greatest = cell_at(field, place);
        for cell in (least.y..=greatest.y).flat_map(|y| (least.x..=greatest.x).map(move |x| IVec2::new(x, y))) {
            let leaf = self.leaves.at(field, cell);
            let [min, max] = leaf.corners(field);
            let is_on_side = place.cmpeq(min) | place.cmpeq(max);
            let above = above_diagonal(leaf, place);
            for is_lower in [false, true] {
                let is_on_rim = match leaf.is_creased {
                    true => above == 0.0 || (is_on_side.any() && is_lower == (above < 0.0)),
                    false => is_on_side.any() && !is_lower,
                };
                if is_on_rim && !is_on_side.all() {
                    let column = Face { leaf, is_lower }.id().column();
                    self.trails.events.further.push(Event {
                        row: leaf.min.y,
                        column,
                        ends: [vertex; 2],
                        ..Event::default()
                    });
                }
            }
        }
    }

    #[inline(always)]
    fn scan(&mut self, field: &HeightField) -> Result {
        let Self { patch, leaves, trails, face_stretches, pieces, .. } = self;
        let (events, [first_column, last_column]) = trails.events.sort();
        patch.expect_nodes(field, first_column >> 1, (last_column >> 1) + BLOCK);

        // The edges form closed rings, so the winding number is zero again at the end of each row.
        let mut winding = 0;
        let mut column = 0;
        for on_face in events.chunk_by(|a, b| (a.column == b.column) & (a.row == b.row)) {
            let event = &on_face[0];
            if (winding > 0) & (column < event.column) {
                add_span(field, leaves, pieces, event.row, column..event.column, patch);
                patch.check_size()?;
            }
            if on_face.len() == 1 && add_chord(field, event, winding, patch) {
                winding += i32::from(event.winding);
                column = event.column + event.chord.columns();
                continue;
            }
            if let [a, b] = on_face
                && add_pair(field, [a, b], winding, patch)
            {
                winding += i32::from(a.winding + b.winding);
                column = event.column + event.chord.columns();
                continue;
            }
            let face = Face { leaf: leaves.at(field, event.cell()), is_lower: event.column & 1 == 1 };
            if face.leaf.min.y == event.row {
                face_stretches.clear();
                face_stretches.extend(on_face.iter().map(|event| event.ends));
                pieces.add_part(field, leaves, face, winding, face_stretches, patch)?;
            }
            winding += on_face.iter().map(|event| i32::from(event.winding)).sum::<i32>();
            column = face.column_after();
        }
        debug_assert_eq!(winding, 0, "the edges form closed rings");
        patch.check_size()
    }
}

/// Adds the faces in some columns of a row, which lie wholly inside the shape. A tall leaf is added by its bottom row.
#[inline(always)]
fn add_span(
    field: &HeightField,
    leaves: &mut Leaves,
    pieces: &mut PieceFiller,
    row: i32,
    columns: std::ops::Range<i32>,
    patch: &mut Patch,
) {
    let mut column = columns.start;
    while column < columns.end {
        let cell = IVec2::new(column >> 1, row);
        let whole_cells = if column & 1 == 0 { (columns.end - column) / 2 } else { 0 };
        if whole_cells > 0 {
            let count = leaves.count_unmerged(field, cell, whole_cells as usize) as i32;
            if count > 0 {
                patch.add_cells(field, cell, count);
                column += 2 * count;
                continue;
            }
        }
        let face = Face { leaf: leaves.at(field, cell), is_lower: column & 1 == 1 };
        if face.leaf.min.y == row {
            pieces.add_whole(field, leaves, face, patch);
        }
        column = face.column_after();
    }
}
