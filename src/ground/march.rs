//! The quick way to cut an edge, for one that lies within the ground and keeps clear of its nodes.
//!
//! It is the grid traversal of Amanatides and Woo ("A Fast Voxel Traversal Algorithm for Ray Tracing", 1987), with the
//! diagonals as a third family of lines. Each family is crossed at even steps, and the nearest crossing comes next.
//! Which that is cannot be predicted, so nothing here branches on it.
//!
//! ```text
//!   +-----+-----+
//!   |    /|   _d|--b       x: a line between columns
//!   |  _d-x--'/ |          d: a diagonal
//! a-x-'/  |  /  |
//!   +-----+-----+
//! ```

use super::face::{FaceId, Side, Stretch};
use super::field::{HeightField, floor_within, nearest_whole, on_fine_grid};
use super::leaves::Leaves;
use glam::{DVec2, IVec2};

/// A crossing must be this many cells from every node, whatever the snap, for the order of crossings to be sure.
const LEAST_MARGIN: f64 = 1e-6;

/// The crossings of an edge with the lines where one coordinate is whole.
struct Family {
    /// The last line that is not above the coordinate, and what a crossing adds to that.
    band: i32,
    sense: i32,
    /// The fraction of the edge at which the next crossing comes, and that between crossings.
    next: f64,
    spacing: f64,
    count: i32,
}

impl Family {
    /// There is none if either end is within a margin of a line.
    #[inline(always)]
    fn new(start: f64, end: f64, margin: f64) -> Option<Self> {
        let band = floor_within(start, i32::MIN, i32::MAX);
        let count = (floor_within(end, i32::MIN, i32::MAX) - band).abs();
        let is_rising = end > start;
        let spacing = 1.0 / (end - start).abs();
        let next = (f64::from(band + i32::from(is_rising)) - start).abs() * spacing;
        let is_clear = off_line(start).min(off_line(end)) > margin;
        is_clear.then_some(Self { band, sense: 2 * i32::from(is_rising) - 1, next, spacing, count })
    }

    /// Passes the next crossing if it comes at `t`, and returns 1 if it does.
    #[inline(always)]
    fn pass(&mut self, t: f64) -> i32 {
        let is_crossed = self.next == t;
        self.next += if is_crossed { self.spacing } else { 0.0 };
        self.band += self.sense * i32::from(is_crossed);
        i32::from(is_crossed)
    }
}

#[inline(always)]
fn off_line(coordinate: f64) -> f64 {
    (coordinate - nearest_whole(coordinate)).abs()
}

/// Writes the stretches of an edge whose x does not fall, and returns how many there are. It declines one that leaves
/// the ground, ends on a line, or passes within `snap` of a node.
#[inline(always)]
pub fn march(
    field: &HeightField,
    leaves: &mut Leaves,
    [start, end]: [DVec2; 2],
    snap: f64,
    stretches: &mut Vec<Stretch>,
) -> Option<usize> {
    if !(start.min(end).cmpgt(DVec2::ZERO) & start.max(end).cmplt(field.cells.as_dvec2())).all() {
        return None;
    }
    let margin = snap.max(LEAST_MARGIN);
    let mut columns = Family::new(start.x, end.x, margin)?;
    let mut rows = Family::new(start.y, end.y, margin)?;
    let mut diagonals = Family::new(start.y - start.x, end.y - end.x, margin)?;
    let crossings = (columns.count + rows.count + diagonals.count) as usize;
    if stretches.len() <= crossings {
        stretches.resize(crossings + 1, Stretch::default());
    }
    let stretches = &mut stretches[..=crossings];
    let exits = [Side::Right, if rows.sense > 0 { Side::Top } else { Side::Bottom }, Side::Diagonal];

    let travel = end - start;
    let mut face = face_in(field, leaves, [columns.band, rows.band, diagonals.band]);
    let mut count = 0;
    let mut is_sound = true;
    for _ in 0..crossings {
        let lesser = if columns.next < rows.next { columns.next } else { rows.next };
        let t = if diagonals.next < lesser { diagonals.next } else { lesser };
        columns.pass(t);
        let row_before = rows.band;
        let family = rows.pass(t) + 2 * diagonals.pass(t);
        let line = row_before.min(rows.band) + 1;

        // Rounding to the fine grid puts the place exactly on its line, but for one time in thousands.
        let place = start + travel * t;
        let place = DVec2::new(on_fine_grid(place.x), on_fine_grid(place.y));
        let [x, y] = [off_line(place.x), off_line(place.y)];
        is_sound &= (x * y * off_line(place.y - place.x) == 0.0) & (x + y > 2.0 * margin);

        // A crossing within a merged leaf is written, and then overwritten.
        stretches[count] = Stretch { end: place, line, faces: [face; 2], exit: exits[family.min(2) as usize] };
        let next_face = face_in(field, leaves, [columns.band, rows.band, diagonals.band]);
        count += usize::from((next_face.row != face.row) | (next_face.column != face.column));
        face = next_face;
    }
    stretches[count] = Stretch { end, line: rows.band + 1, faces: [face; 2], exit: Side::Unknown };
    is_sound.then_some(count + 1)
}

/// The face in one band of each family.
#[inline(always)]
fn face_in(field: &HeightField, leaves: &mut Leaves, [column, row, diagonal]: [i32; 3]) -> FaceId {
    // Only an edge that is about to be declined can stray from the ground.
    let cell = IVec2::new(column, row).clamp(IVec2::ZERO, field.cells - 1);
    FaceId::within(cell, leaves.level(field, cell), diagonal < row - column)
}
