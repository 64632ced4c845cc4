//! A *face* is a flat part of the ground: a flat leaf, or half of a creased one.

use super::leaves::{CREASED, Leaf};
use glam::{DVec2, IVec2};

/// A face, with its extent.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub leaf: Leaf,
    /// Whether it is the half of a creased leaf that lies below the diagonal, and so comes second along its row.
    pub is_lower: bool,
}

/// What tells a face from the others: its bottom row in the upper 32 bits, and its column in the lower. The column is
/// its place along the row: twice its leaf's first column, and one more for a lower half.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct FaceId(pub i64);

/// The shape of a face that is no larger than a cell.
#[derive(Clone, Copy, Default)]
pub enum Outline {
    UpperHalf,
    LowerHalf,
    Cell,
    /// It may be larger.
    #[default]
    Unknown,
}

/// A side of a face. The first four are in clockwise order.
#[derive(Clone, Copy, Default)]
pub enum Side {
    Left,
    Top,
    Right,
    Bottom,
    Diagonal,
    /// A place that may be anywhere on the face.
    #[default]
    Unknown,
}

/// A stretch of an edge that lies on one face, and starts where the one before it ends.
#[derive(Clone, Copy, Default)]
pub struct Stretch {
    pub end: DVec2,
    /// If it runs along a line between faces, this is the one on the shape's inside.
    pub face: FaceId,
}

impl Face {
    #[inline(always)]
    pub fn id(self) -> FaceId {
        FaceId::new(self.leaf.min.y, 2 * self.leaf.min.x + i32::from(self.is_lower))
    }

    /// The column of the next face along the row.
    #[inline(always)]
    pub fn column_after(self) -> i32 {
        if self.leaf.is_creased { self.id().column() + 1 } else { 2 * self.leaf.max.x }
    }
}

impl FaceId {
    #[inline(always)]
    pub const fn new(row: i32, column: i32) -> Self {
        Self((row as i64) << 32 | column as u32 as i64)
    }

    #[inline(always)]
    pub fn row(self) -> i32 {
        (self.0 >> 32) as i32
    }

    #[inline(always)]
    pub fn column(self) -> i32 {
        self.0 as i32
    }

    /// Its leaf's first cell.
    #[inline(always)]
    pub fn cell(self) -> IVec2 {
        IVec2::new(self.column() >> 1, self.row())
    }

    /// The face that holds this half of a cell within the ground, given the cell's level, and the face's outline.
    #[inline(always)]
    pub fn widened(self, level: u8) -> (Self, Outline) {
        /// For a creased cell and then each level, the bits that a face keeps.
        const KEPT: [i64; 8] = {
            let mut kept = [-1; 8];
            let mut level = 0;
            while level + 1 < kept.len() {
                kept[level + 1] = FaceId::new(-1 << level, -2 << level).0;
                level += 1;
            }
            kept
        };
        const OUTLINES: [[Outline; 2]; 8] = {
            let mut outlines = [[Outline::Unknown; 2]; 8];
            outlines[0] = [Outline::UpperHalf, Outline::LowerHalf];
            outlines[1] = [Outline::Cell; 2];
            outlines
        };
        let rank = usize::from(level.wrapping_sub(CREASED)) % KEPT.len();
        (Self(self.0 & KEPT[rank]), OUTLINES[rank][(self.0 & 1) as usize])
    }
}

/// How far a place lies above the diagonal of a leaf.
#[inline(always)]
pub fn above_diagonal(leaf: Leaf, place: DVec2) -> f64 {
    let local = place - leaf.min.as_dvec2();
    local.y - local.x
}
