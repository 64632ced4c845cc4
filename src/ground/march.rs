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

use super::chord::ChordId;
use super::face::{FaceId, Outline, Side, Stretch};
use super::field::HeightField;
use super::leaves::{BLOCK, Leaves, level_in};
use super::rounding::{FINE, WHOLE, floor_within, nearest_whole, on_fine_grid};
use super::trail::{Edge, Trails};
use glam::DVec2;
use std::hint::select_unpredictable;

/// A crossing must be this many cells from every node, whatever the snap, for the order of crossings to be sure.
const LEAST_MARGIN: f64 = 1e-6;
/// With no more crossings than this, their errors stay below half a step of the fine grid.
const MOST_CROSSINGS: usize = 4096;
/// The time at which the edge's end is reached. Times are whole numbers, so choosing among them needs no branch.
const END: i64 = 1 << 60;
/// The lowest bits of a time say which family it is of.
const FAMILY_BITS: i64 = 3;
/// The bits of a face's id that say which block it is in.
const BLOCK_BITS: i64 = FaceId::new(-BLOCK, -2 * BLOCK).0;

/// The crossings of an edge with the lines where one coordinate is whole.
struct Family {
    /// The last line that is not above the coordinate at the start.
    band: i32,
    /// The time of the next crossing, and that between crossings.
    next: i64,
    spacing: i64,
    count: usize,
}

/// What a crossing of one family does.
#[derive(Clone, Copy)]
struct Crossing {
    /// What it adds to the id of a half of a cell.
    step: i64,
    /// What it gives to the chord that ends there, and to the one that starts there.
    ending: ChordId,
    starting: ChordId,
    /// Adding this and taking it away rounds y less x, which is whole on a diagonal.
    rounder: f64,
}

impl Family {
    #[inline(always)]
    fn new(number: i64, start: f64, end: f64) -> Self {
        let band = floor_within(start, i32::MIN, i32::MAX);
        let count = floor_within(end, i32::MIN, i32::MAX).abs_diff(band) as usize;
        let spacing = 1.0 / (end - start).abs();
        let next = (f64::from(band + i32::from(end > start)) - start).abs() * spacing;
        // Anything beyond the end will do for a crossing that never comes.
        let time = |fraction: f64| ((if fraction < 2.0 { fraction } else { 2.0 }) * END as f64) as i64 & !FAMILY_BITS;
        Self { band, next: time(next) | number, spacing: time(spacing), count }
    }

    /// Passes the next crossing if it comes at a time.
    #[inline(always)]
    fn pass(&mut self, time: i64) {
        self.next = select_unpredictable(self.next == time, time + self.spacing, self.next);
    }
}

/// How far a place is from the nearest line of any family.
#[inline(always)]
fn off_lines(place: DVec2) -> f64 {
    let off_line = |coordinate: f64| (coordinate - nearest_whole(coordinate)).abs();
    DVec2::new(DVec2::new(off_line(place.x), off_line(place.y)).min_element(), off_line(place.y - place.x))
        .min_element()
}

/// Records an edge, and returns whether it could. It declines one that leaves the ground, ends on a line, or passes
/// within about its snap of a node.
#[inline(always)]
pub fn march(field: &HeightField, leaves: &mut Leaves, edge: &Edge, trails: &mut Trails) -> bool {
    let [start, end] = edge.places;
    let margin = edge.snap.max(LEAST_MARGIN);
    let is_within = (start.min(end).cmpgt(DVec2::ZERO) & start.max(end).cmplt(field.cells.as_dvec2())).all();
    if !(is_within & (off_lines(start) > margin) & (off_lines(end) > margin)) {
        return false;
    }
    let mut columns = Family::new(0, start.x, end.x);
    let mut rows = Family::new(1, start.y, end.y);
    let mut diagonals = Family::new(2, start.y - start.x, end.y - end.x);
    let count = columns.count + rows.count + diagonals.count;
    if count > MOST_CROSSINGS {
        return false;
    }

    let travel = end - start;
    let is_rising = travel.y > 0.0;
    let crossing = |step: i64, [near, far]: [Side; 2], rounder: f64| Crossing {
        step,
        ending: ChordId::of_side(near, edge.is_reversed),
        starting: ChordId::of_side(far, !edge.is_reversed),
        rounder,
    };

    // Every line parts an upper half of a cell from a lower one, whose column is one more.
    let upwards = FaceId::new(1, 1).0;
    let row_sides = select_unpredictable(is_rising, [Side::Top, Side::Bottom], [Side::Bottom, Side::Top]);
    let diagonal = crossing(select_unpredictable(travel.y > travel.x, -1, 1), [Side::Diagonal; 2], WHOLE);
    let crossings = [
        crossing(1, [Side::Right, Side::Left], FINE),
        crossing(select_unpredictable(is_rising, upwards, -upwards), row_sides, FINE),
        diagonal,
        diagonal,
    ];
    let at_ends = crossing(0, [Side::Unknown; 2], FINE);
    let velocity = travel / END as f64;

    let mut meets_merged_leaf = false;
    // No crossing is nearer to a node than this.
    let mut clearance = 0.0;
    let kept = trails.record(
        edge,
        count + 1,
        #[inline(always)]
        |trail| {
            let is_lower = diagonals.band < rows.band - columns.band;
            let mut half = FaceId::new(rows.band, 2 * columns.band + i32::from(is_lower));
            let mut levels = leaves.block(field, half.cell());
            let (mut face, mut outline) = half.widened(level_in(levels, half.cell()));
            let mut started = at_ends.starting;
            let mut last_time = 0;
            let mut least_wait = END;
            for _ in 0..count {
                let time = columns.next.min(rows.next).min(diagonals.next);
                columns.pass(time);
                rows.pass(time);
                diagonals.pass(time);
                least_wait = least_wait.min(time - last_time);
                last_time = time;
                let Crossing { step, ending, starting, rounder } = crossings[(time & FAMILY_BITS) as usize];

                // Rounding puts the place exactly on its line.
                let place = start + velocity * time as f64;
                let x = on_fine_grid(place.x);
                let y = x + ((on_fine_grid(place.y) - x + rounder) - rounder);

                let next_half = FaceId(half.0 + step);
                if (next_half.0 ^ half.0) & BLOCK_BITS != 0 {
                    levels = leaves.block(field, next_half.cell());
                }
                let (next_face, next_outline) = next_half.widened(level_in(levels, next_half.cell()));
                let chord = ChordId::of_outline(outline).with(started).with(ending);
                trail.add(Stretch { end: DVec2::new(x, y), face }, chord, next_face != face);
                meets_merged_leaf |= matches!(outline, Outline::Unknown);
                started = select_unpredictable(next_face != face, starting, started);
                half = next_half;
                face = next_face;
                outline = next_outline;
            }
            trail.add(Stretch { end, face }, ChordId::of_outline(outline).with(started).with(at_ends.ending), true);
            meets_merged_leaf |= matches!(outline, Outline::Unknown);

            // Near a node, one crossing comes soon after another.
            let cells_travelled = travel.abs().max_element().max((travel.y - travel.x).abs());
            clearance = least_wait.min(END - last_time) as f64 * cells_travelled / (2 * END) as f64;
            clearance > margin
        },
    );
    let Some(count) = kept else { return false };
    if meets_merged_leaf {
        trails.find_windings(field, edge, count);
    }
    if clearance <= edge.safe_clearance {
        trails.mark_near_node(count);
    }
    true
}
