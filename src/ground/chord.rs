//! The commonest piece by far: what one straight stretch, a *chord*, cuts from a face no larger than a cell.
//!
//! As in marching squares (Lorensen and Cline, 1987), a table gives the corners of the piece from the two sides that
//! the chord joins.
//!
//! ```text
//!     +----------+
//!     |    __..->o exit
//!     o--''//////|          The piece is on the chord's right.
//!     +----------+
//!   second     first
//! ```

use super::face::{Outline, Side};
use super::field::HeightField;
use super::patch::Patch;
use glam::IVec2;

/// More than the error of a triangle's doubled area in single precision, which is below 1.8e-7 of its terms.
const SIDE_ERROR: f32 = 3e-7;
const SIDES: usize = Side::Unknown as usize + 1;

/// The corners that a piece has, clockwise from the exit to the entry.
#[derive(Clone, Copy)]
pub struct Chord {
    /// Each is an offset from the cell's least node. The last is repeated to fill the list.
    corners: [[u8; 2]; 3],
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
        let count = (entry + rim.len() - exit) % rim.len();
        let last = rim[(entry + rim.len() - 1) % rim.len()].1;
        let second = if count > 1 { rim[(exit + 1) % rim.len()].1 } else { last };
        chords[rim[entry].0 as usize][rim[exit].0 as usize] =
            Chord { corners: [rim[exit].1, second, last], count: count as u8, winding: (entry < exit) as u8 };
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

    /// Adds the piece of a chord that is alone on its face, and returns whether it could.
    #[inline(always)]
    pub fn add(
        self,
        field: &HeightField,
        cell: IVec2,
        [entry, exit]: [u32; 2],
        winding: i32,
        patch: &mut Patch,
    ) -> bool {
        let chord = &CHORDS.as_flattened().as_flattened()[usize::from(self.0)];
        if chord.count == 0 || winding != i32::from(chord.winding) {
            return false;
        }
        let node = |corner: usize| chord.node(cell, corner);
        let first = patch.node(field, node(0));
        let second = patch.node(field, node(1));

        // The piece is convex, but rounding its points can turn a sliver over. One corner or two is unpredictable, so
        // a second triangle is always written, and then perhaps dropped.
        let before = patch.triangles.len();
        let mut faces_up = is_surely_clockwise(patch, [entry, exit, first]);
        faces_up &= is_surely_clockwise(patch, [entry, first, second]) | (chord.count == 1);
        patch.triangles.extend([[entry, exit, first], [entry, first, second]]);
        if chord.count == 3 {
            let third = patch.node(field, node(2));
            faces_up &= is_surely_clockwise(patch, [entry, second, third]);
            patch.triangles.push([entry, second, third]);
        }
        patch.triangles.truncate(before + usize::from(chord.count) * usize::from(faces_up));
        faces_up
    }

    /// The same for a stretch that ends at a corner of the shape, and the `next`, which leaves the face from there.
    /// The face is convex, so the piece is a fan round that corner.
    #[inline(always)]
    pub fn add_bent(
        self,
        next: Self,
        field: &HeightField,
        cell: IVec2,
        [entry, hub, exit]: [u32; 3],
        winding: i32,
        patch: &mut Patch,
    ) -> bool {
        let [own, next] = [usize::from(self.0), usize::from(next.0)];
        let chord = &CHORDS.as_flattened()[own / SIDES][next % SIDES];
        let bends_inside = (own % SIDES == Side::Unknown as usize) & (next / SIDES % SIDES == Side::Unknown as usize);
        if !bends_inside || chord.count == 0 || winding != i32::from(chord.winding) {
            return false;
        }
        let before = patch.triangles.len();
        let mut faces_up = true;
        let mut previous = exit;
        for corner in 0..usize::from(chord.count) {
            let vertex = patch.node(field, chord.node(cell, corner));
            faces_up &= is_surely_clockwise(patch, [hub, previous, vertex]);
            patch.triangles.push([hub, previous, vertex]);
            previous = vertex;
        }
        faces_up &= is_surely_clockwise(patch, [hub, previous, entry]);
        patch.triangles.push([hub, previous, entry]);
        if !faces_up {
            patch.triangles.truncate(before);
        }
        faces_up
    }
}

impl Chord {
    const NONE: Self = Self { corners: [[0; 2]; 3], count: 0, winding: 0 };

    #[inline(always)]
    fn node(&self, cell: IVec2, corner: usize) -> IVec2 {
        cell + IVec2::new(self.corners[corner][0].into(), self.corners[corner][1].into())
    }
}

#[inline(always)]
fn is_surely_clockwise(patch: &Patch, [a, b, c]: [u32; 3]) -> bool {
    let first = patch.points[b as usize] - patch.points[a as usize];
    let second = patch.points[c as usize] - patch.points[a as usize];
    let left = first.x * second.y;
    let right = first.y * second.x;
    right - left > SIDE_ERROR * (left + right).abs() + f32::MIN_POSITIVE
}
