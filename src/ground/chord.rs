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

use super::face::{Outline, Side};
use glam::IVec2;

const SIDES: usize = Side::Unknown as usize + 1;

/// The corners that a piece has, clockwise from the exit to the entry. Where those are on one side, it has them all.
#[derive(Clone, Copy)]
pub struct Chord {
    /// Each is an offset from the cell's least node. The last is repeated to fill the list.
    corners: [[u8; 2]; 4],
    /// How many there are, or zero if the stretch is not known to be a chord.
    pub count: u8,
    /// The winding number just after the rim's start, if the piece is all that the face has: 1 if it has that corner.
    pub winding: u8,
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
    pub fn chord(self) -> &'static Chord {
        &CHORDS.as_flattened().as_flattened()[usize::from(self.0)]
    }

    /// The numbers of the sides that it enters and leaves by.
    #[inline(always)]
    pub fn sides(self) -> [usize; 2] {
        [usize::from(self.0) / SIDES % SIDES, usize::from(self.0) % SIDES]
    }

    /// The chord on the same face that has the same entry, and leaves by some side.
    #[inline(always)]
    pub fn leaving_by(self, exit: usize) -> &'static Chord {
        &CHORDS.as_flattened()[usize::from(self.0) / SIDES][exit]
    }
}

impl Chord {
    const NONE: Self = Self { corners: [[0; 2]; 4], count: 0, winding: 0 };

    #[inline(always)]
    pub fn node(&self, cell: IVec2, corner: usize) -> IVec2 {
        cell + IVec2::new(self.corners[corner][0].into(), self.corners[corner][1].into())
    }
}
