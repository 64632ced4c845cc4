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

use super::cut::{End, Face, Stretch, above_diagonal, cut, is_whole};
use super::field::{HeightField, floor_within};
use super::leaves::{BLOCK, Leaves, cell_at, cell_before};
use super::patch::Patch;
use super::piece::PieceFiller;
use crate::error::Result;
use glam::{DVec2, IVec2, Vec2};

const NONE: u32 = u32::MAX;
/// The most events in a row that are sorted by insertion.
const MOST_INSERTED: usize = 48;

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

/// Something that the scan of a row meets.
#[derive(Clone, Copy, Default)]
struct Event {
    row: i32,
    /// The face's place along the row: twice its leaf's first column, and one more for a lower half.
    column: i32,
    /// What it adds to the winding number of the faces that follow.
    winding: i32,
    /// A stretch on the face. It is `NONE` in all but the bottom row of a tall leaf.
    ends: [u32; 2],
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
    events: Vec<Event>,
    sorted: Vec<Event>,
    /// Where each row's events end in `sorted`.
    row_ends: Vec<u32>,
    face_stretches: Vec<[u32; 2]>,
    pieces: PieceFiller,
}

fn column_of(face: Face) -> i32 {
    2 * face.leaf.min.x + i32::from(face.is_lower)
}

/// The column of the next face along the row.
fn column_after(face: Face) -> i32 {
    if face.leaf.is_creased { column_of(face) + 1 } else { 2 * face.leaf.max.x }
}

/// Sorts a row's events by column. Most rows have a few, in runs, which suits an insertion sort.
#[inline(always)]
fn sort_row(events: &mut [Event]) {
    if events.len() > MOST_INSERTED {
        return events.sort_unstable_by_key(|event| (event.column, event.ends));
    }
    for unsorted in 1..events.len() {
        let event = events[unsorted];
        let mut at = unsorted;
        while at > 0 && events[at - 1].column > event.column {
            events[at] = events[at - 1];
            at -= 1;
        }
        events[at] = event;
    }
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
        self.events.clear();
        self.add_points(field, points, edges);
        self.cut_starts.clear();
        for &edge in edges {
            self.cut_starts.push(self.patch.points.len() as u32);
            self.add_edge(field, edge);
            self.patch.check_size()?;
        }
        self.cut_starts.push(self.patch.points.len() as u32);
        if !self.events.is_empty() {
            self.scan(field)?;
        }
        self.patch.check_heights(field)
    }

    /// Makes the patch's vertices those of one edge, from its start to its end. A shape with that edge has the same.
    pub fn drape_edge(&mut self, field: &HeightField, edge: [Vec2; 2]) -> Result {
        let ends = edge.map(|point| End::new(field, point));
        let is_reversed = cut(field, &mut self.leaves, [&ends[0], &ends[1]], &mut self.stretches);
        self.stretches.pop();
        if is_reversed {
            self.stretches.reverse();
        }
        self.patch.clear();
        self.patch.add(field, ends[0].point, ends[0].place);
        for stretch in &self.stretches {
            self.patch.add(field, field.to_plan(stretch.end), stretch.end);
        }
        self.patch.add(field, ends[1].point, ends[1].place);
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
                let vertex = self.patch.add(field, end.point, end.place);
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
                    let column = column_of(Face { leaf, is_lower });
                    self.events.push(Event { row: leaf.min.y, column, winding: 0, ends: [vertex; 2] });
                }
            }
        }
    }

    #[inline(always)]
    fn add_edge(&mut self, field: &HeightField, edge: [u32; 2]) {
        let Self { patch, leaves, stretches, events, ends, point_vertices, .. } = self;
        let vertices = [point_vertices[edge[0] as usize], point_vertices[edge[1] as usize]];
        let is_reversed = cut(field, leaves, [&ends[vertices[0] as usize], &ends[vertices[1] as usize]], stretches);
        let sense = if is_reversed { -1 } else { 1 };
        // The first grid line that is not below a place.
        let line_above = |place: DVec2| -floor_within(-place.y, -field.cells.y - 1, 0);
        let mut from = vertices[usize::from(is_reversed)];
        let mut from_line = line_above(patch.places[from as usize]);
        for (number, stretch) in stretches.iter().enumerate() {
            let to = match number + 1 == stretches.len() {
                true => vertices[usize::from(!is_reversed)],
                false => patch.add(field, field.to_plan(stretch.end), stretch.end),
            };
            let to_line = line_above(stretch.end);

            // A stretch belongs to the face on the shape's inside. It changes the winding number just above each grid
            // line that it leaves or crosses, rising, or reaches or crosses, falling.
            let face = stretch.faces[usize::from(!is_reversed)];
            let row = face.leaf.min.y;
            let column = column_of(face);
            let lines = from_line.min(to_line)..from_line.max(to_line);
            let winding = sense * (to_line - from_line).signum();
            let ends = if is_reversed { [to, from] } else { [from, to] };
            events.push(Event { row, column, winding: if lines.contains(&row) { winding } else { 0 }, ends });
            for row in lines.start.max(row + 1)..lines.end {
                events.push(Event { row, column, winding, ends: [NONE; 2] });
            }
            from = to;
            from_line = to_line;
        }
    }

    /// Sorts the events by row, with a counting sort, and returns the first row.
    fn sort_rows(&mut self) -> i32 {
        let mut least = IVec2::MAX;
        let mut greatest = IVec2::MIN;
        for event in &self.events {
            least = least.min(IVec2::new(event.column, event.row));
            greatest = greatest.max(IVec2::new(event.column, event.row));
        }
        self.patch.expect_nodes(least.x >> 1, (greatest.x >> 1) + BLOCK);

        self.row_ends.clear();
        self.row_ends.resize((greatest.y - least.y + 1) as usize, 0);
        for event in &self.events {
            self.row_ends[(event.row - least.y) as usize] += 1;
        }
        let mut start = 0;
        for count in &mut self.row_ends {
            start += std::mem::replace(count, start);
        }
        self.sorted.resize(self.events.len(), Event::default());
        for &event in &self.events {
            let end = &mut self.row_ends[(event.row - least.y) as usize];
            self.sorted[*end as usize] = event;
            *end += 1;
        }
        least.y
    }

    fn scan(&mut self, field: &HeightField) -> Result {
        let first_row = self.sort_rows();
        let Self { patch, leaves, sorted, row_ends, face_stretches, pieces, .. } = self;
        let mut start = 0;
        for (row, &end) in (first_row..).zip(&*row_ends) {
            let events = &mut sorted[start..end as usize];
            start = end as usize;
            sort_row(events);
            let face_at = |leaves: &mut Leaves, column: i32| {
                let leaf = leaves.at(field, IVec2::new(column >> 1, row));
                Face { leaf, is_lower: column & 1 == 1 }
            };

            let mut winding = 0;
            let mut column = 0;
            for on_face in events.chunk_by(|a, b| a.column == b.column) {
                // A tall leaf is added by its bottom row.
                while winding > 0 && column < on_face[0].column {
                    let face = face_at(leaves, column);
                    if face.leaf.min.y == row {
                        pieces.add_whole(field, leaves, face, patch);
                    }
                    column = column_after(face);
                }
                let face = face_at(leaves, on_face[0].column);
                if face.leaf.min.y == row {
                    face_stretches.clear();
                    face_stretches.extend(on_face.iter().map(|event| event.ends));
                    pieces.add_part(field, leaves, face, winding, face_stretches, patch)?;
                }
                winding += on_face.iter().map(|event| event.winding).sum::<i32>();
                column = column_after(face);
            }
            debug_assert_eq!(winding, 0, "the edges form closed rings");
            patch.check_size()?;
        }
        Ok(())
    }
}
