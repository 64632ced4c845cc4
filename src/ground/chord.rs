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
use crate::polygon::predicates::estimate_side;
use glam::IVec2;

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
        Self((outline as u8 * SIDES as u8 + entry as u8) * SIDES as u8 + exit as u8)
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
        let node = |corner: usize| cell + IVec2::new(chord.corners[corner][0].into(), chord.corners[corner][1].into());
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
}

impl Chord {
    const NONE: Self = Self { corners: [[0; 2]; 3], count: 0, winding: 0 };
}

#[inline(always)]
fn is_surely_clockwise(patch: &Patch, [a, b, c]: [u32; 3]) -> bool {
    let point = |vertex: u32| patch.points[vertex as usize].as_dvec2();
    let (estimate, error_bound) = estimate_side(point(a), point(b), point(c));
    estimate < -error_bound
}
