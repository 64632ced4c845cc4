//! The commonest piece by far: what one straight stretch, a *chord*, cuts from a face no larger than a cell.
//!
//! As in marching squares (Lorensen and Cline, 1987), a table gives the corners of the piece from the two sides that
//! the chord joins. The same table serves a face with two chords, or with one corner of the shape.
//!
//! ```text
//!     +----------+
//!     |    __..->o exit
//!     o--''//////|          The piece is on the chord's right.
//!     +----------+
//!   second     first
//! ```

use super::events::Event;
use super::face::{Outline, Side};
use super::field::HeightField;
use super::patch::Patch;
use crate::polygon::predicates::is_clockwise;
use glam::{IVec2, Vec2};
use std::hint::select_unpredictable;

/// More than the error of a triangle's doubled area in single precision, which is below 1.8e-7 of its terms.
const SIDE_ERROR: f32 = 3e-7;
const SIDES: usize = Side::Unknown as usize + 1;

/// The corners that a piece has, clockwise from the exit to the entry. Where those are on one side, it has them all.
#[derive(Clone, Copy)]
pub struct Chord {
    /// Each is an offset from the cell's least node. The last is repeated to fill the list.
    corners: [[u8; 2]; 4],
    /// How many there are, or zero if the stretch is not known to be a chord.
    count: u8,
    /// The winding number just after the rim's start, if the piece is all that the face has: 1 if it has that corner.
    winding: u8,
}

/// By outline, entry and exit.
static CHORDS: [[[Chord; SIDES]; SIDES]; 4] = {
    use Side::*;
    [
        chords_of(&[(Left, [0, 1]), (Top, [1, 1]), (Diagonal, [0, 0])]),
        chords_of(&[(Diagonal, [1, 1]), (Right, [1, 0]), (Bottom, [0, 0])]),
        chords_of(&[(Left, [0, 1]), (Top, [1, 1]), (Right, [1, 0]), (Bottom, [0, 0])]),
        chords_of(&[]),
    ]
};

/// `rim` has each side with the corner at its end, clockwise from the cell's least node.
const fn chords_of(rim: &[(Side, [u8; 2])]) -> [[Chord; SIDES]; SIDES] {
    let mut chords = [[Chord::NONE; SIDES]; SIDES];
    let mut pair = 0;
    while pair < rim.len() * rim.len() {
        let entry = pair / rim.len();
        let exit = pair % rim.len();
        let count = (entry + rim.len() - 1 - exit) % rim.len() + 1;
        let chord = &mut chords[rim[entry].0 as usize][rim[exit].0 as usize];
        chord.count = count as u8;
        chord.winding = (entry <= exit) as u8;
        let mut corner = 0;
        while corner < chord.corners.len() {
            let step = if corner < count { corner } else { count - 1 };
            chord.corners[corner] = rim[(exit + step) % rim.len()].1;
            corner += 1;
        }
        pair += 1;
    }
    chords
}

/// A chord's place in the table.
#[derive(Clone, Copy)]
pub struct ChordId(u8);

impl Default for ChordId {
    /// That of a stretch which is not known to be a chord.
    fn default() -> Self {
        Self::new(Outline::Unknown, Side::Unknown, Side::Unknown)
    }
}

impl ChordId {
    #[inline(always)]
    pub fn new(outline: Outline, entry: Side, exit: Side) -> Self {
        Self::of_outline(outline).with(Self::of_side(entry, true)).with(Self::of_side(exit, false))
    }

    /// The part of an id that its face's outline gives.
    #[inline(always)]
    pub fn of_outline(outline: Outline) -> Self {
        Self(outline as u8 * (SIDES * SIDES) as u8)
    }

    /// The part that its entry gives, or its exit.
    #[inline(always)]
    pub fn of_side(side: Side, is_entry: bool) -> Self {
        Self(side as u8 * (1 + (SIDES as u8 - 1) * u8::from(is_entry)))
    }

    /// Joins two different parts of an id.
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// What it adds to the winding number of the faces that follow, if its face is no larger than a cell.
    #[inline(always)]
    pub fn winding(self) -> i8 {
        /// It is 1 for a chord that enters by the bottom, and -1 for one that leaves by it.
        static WINDINGS: [i8; 256] = {
            let mut windings = [0; 256];
            let mut id = 0;
            while id < windings.len() {
                let bottom = Side::Bottom as usize;
                windings[id] = (id / SIDES % SIDES == bottom) as i8 - (id % SIDES == bottom) as i8;
                id += 1;
            }
            windings
        };
        WINDINGS[usize::from(self.0)]
    }

    /// The columns that its face takes up: two for a whole cell.
    #[inline(always)]
    pub fn columns(self) -> i32 {
        1 + i32::from(self.0 >= Self::new(Outline::Cell, Side::Left, Side::Left).0)
    }

    #[inline(always)]
    fn chord(self) -> &'static Chord {
        &CHORDS.as_flattened().as_flattened()[usize::from(self.0)]
    }

    /// The numbers of the sides that it enters and leaves by.
    #[inline(always)]
    fn sides(self) -> [usize; 2] {
        [usize::from(self.0) / SIDES % SIDES, usize::from(self.0) % SIDES]
    }

    /// The chord on the same face that has the same entry, and leaves by some side.
    #[inline(always)]
    fn leaving_by(self, exit: usize) -> &'static Chord {
        &CHORDS.as_flattened()[usize::from(self.0) / SIDES][exit]
    }
}

/// Adds the piece of a chord that is alone on its face, and returns whether it could.
#[inline(always)]
pub fn add_chord(field: &HeightField, event: &Event, winding: i32, patch: &mut Patch) -> bool {
    let chord = event.chord.chord();
    if chord.count == 0 || winding != i32::from(chord.winding) {
        return false;
    }
    if !event.is_clear {
        return add_checked_chord(field, event, patch);
    }

    // One corner or two is unpredictable, so a second triangle is always written, and then perhaps dropped.
    let [entry, exit] = event.ends;
    let first = patch.node(field, chord.node(event.cell(), 0));
    let second = patch.node(field, chord.node(event.cell(), 1));
    let before = patch.triangles.len();
    patch.triangles.extend_from_slice(&[[entry, exit, first], [entry, first, second]]);
    if chord.count == 3 {
        let third = patch.node(field, chord.node(event.cell(), 2));
        patch.triangles.push([entry, second, third]);
    }
    patch.triangles.truncate(before + usize::from(chord.count));
    debug_assert!(
        patch.triangles[before..].iter().all(|corners| is_clockwise(corners.map(|at| patch.points[at as usize]))),
        "a chord that is clear of the nodes faces up"
    );
    true
}

/// The piece is convex, but near a node, rounding its points can turn a sliver over.
#[inline(never)]
fn add_checked_chord(field: &HeightField, event: &Event, patch: &mut Patch) -> bool {
    let mut fan = Fan::new(event.ends, patch);
    fan.add_corners(field, event.cell(), event.chord.chord());
    fan.finish()
}

/// Adds the pieces of a face that has two stretches, and returns whether it could.
#[inline(always)]
pub fn add_pair(field: &HeightField, [a, b]: [&Event; 2], winding: i32, patch: &mut Patch) -> bool {
    let [before, after] = select_unpredictable(a.ends[1] == b.ends[0], [a, b], [b, a]);
    let [entry, first_inner] = before.chord.sides();
    let [second_inner, exit] = after.chord.sides();
    let is_inside = |side: usize| side == Side::Unknown as usize;
    if !(before.ends[1] == after.ends[0] && is_inside(first_inner) && is_inside(second_inner)) {
        return add_two_chords(field, [a, b], winding, patch);
    }

    // They meet at a corner of the shape. The face is convex, so the piece is a fan round that corner.
    let chord = before.chord.leaving_by(exit);
    let is_spike = entry == exit && winding == 0;
    if chord.count == 0 || !(is_spike || winding == i32::from(chord.winding)) {
        return false;
    }
    let mut fan = Fan::new(after.ends, patch);
    if !is_spike {
        fan.add_corners(field, a.cell(), chord);
    }
    fan.add(before.ends[0]);
    fan.finish()
}

/// Two chords either cut off a piece each, or have a strip between them, where the winding number is one less.
#[inline(never)]
fn add_two_chords(field: &HeightField, [a, b]: [&Event; 2], winding: i32, patch: &mut Patch) -> bool {
    let [first, second] = [a.chord.chord(), b.chord.chord()];
    if first.count == 0 || second.count == 0 {
        return false;
    }
    let winding_if_apart = i32::from(first.winding + second.winding);
    if winding == winding_if_apart {
        let [a_ends, b_ends] = [a.ends, b.ends].map(|ends| ends.map(|end| patch.points[end as usize]));
        let are_apart =
            is_clockwise([a_ends[1], a_ends[0], b_ends[1]]) && is_clockwise([b_ends[1], b_ends[0], a_ends[1]]);
        let before = patch.triangles.len();
        let faces_up = are_apart && add_checked_chord(field, a, patch) && add_checked_chord(field, b, patch);
        if !faces_up {
            patch.triangles.truncate(before);
        }
        return faces_up;
    }
    if winding != winding_if_apart - 1 {
        return false;
    }
    let mut fan = Fan::new(a.ends, patch);
    fan.add_rim(field, a, b);
    fan.add(b.ends[0]);
    fan.add(b.ends[1]);
    fan.add_rim(field, b, a);
    fan.finish()
}

impl Chord {
    const NONE: Self = Self { corners: [[0; 2]; 4], count: 0, winding: 0 };

    #[inline(always)]
    fn node(&self, cell: IVec2, corner: usize) -> IVec2 {
        cell + IVec2::new(self.corners[corner][0].into(), self.corners[corner][1].into())
    }
}

/// Triangles round one vertex, which are kept only if they all surely face up.
struct Fan<'a> {
    patch: &'a mut Patch,
    first_triangle: usize,
    hub: u32,
    hub_point: Vec2,
    /// The latest vertex on its rim, and the way there from the hub.
    last: u32,
    spoke: Vec2,
    faces_up: bool,
}

impl<'a> Fan<'a> {
    #[inline(always)]
    fn new([hub, last]: [u32; 2], patch: &'a mut Patch) -> Self {
        let hub_point = patch.points[hub as usize];
        let spoke = patch.points[last as usize] - hub_point;
        Self { first_triangle: patch.triangles.len(), patch, hub, hub_point, last, spoke, faces_up: true }
    }

    #[inline(always)]
    fn add(&mut self, vertex: u32) {
        let spoke = self.patch.points[vertex as usize] - self.hub_point;
        let left = self.spoke.x * spoke.y;
        let right = self.spoke.y * spoke.x;
        self.faces_up &= right - left > SIDE_ERROR * (left + right).abs() + f32::MIN_POSITIVE;
        self.patch.triangles.push([self.hub, self.last, vertex]);
        self.last = vertex;
        self.spoke = spoke;
    }

    #[inline(always)]
    fn add_corners(&mut self, field: &HeightField, cell: IVec2, chord: &Chord) {
        for corner in 0..usize::from(chord.count) {
            let vertex = self.patch.node(field, chord.node(cell, corner));
            self.add(vertex);
        }
    }

    /// Adds the corners between the exit of one chord and the entry of the next.
    #[inline(always)]
    fn add_rim(&mut self, field: &HeightField, last: &Event, next: &Event) {
        let [_, exit] = last.chord.sides();
        let [entry, _] = next.chord.sides();
        if exit != entry {
            self.add_corners(field, next.cell(), next.chord.leaving_by(exit));
        }
    }

    /// Returns whether it is kept.
    #[inline(always)]
    fn finish(self) -> bool {
        if !self.faces_up {
            self.patch.triangles.truncate(self.first_triangle);
        }
        self.faces_up
    }
}
