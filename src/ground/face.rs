//! A *face* is a flat part of the ground: a flat leaf, or half of a creased one.

use super::leaves::{CREASED, Leaf};
use glam::{DVec2, IVec2};
use std::hint::select_unpredictable;

/// A face, with its extent.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub leaf: Leaf,
    /// Whether it is the half of a creased leaf that lies below the diagonal, and so comes second along its row.
    pub is_lower: bool,
}

/// What tells a face from the others.
#[derive(Clone, Copy, Default)]
pub struct FaceId {
    /// Its bottom row.
    pub row: i32,
    /// Its place along the row: twice its leaf's first column, and one more for a lower half.
    pub column: i32,
    pub outline: Outline,
}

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
    /// The first line between rows that is not below its end.
    pub line: i32,
    /// The face on its left, and that on its right. They differ only if it runs along a line between faces.
    pub faces: [FaceId; 2],
    /// The side of the face that its end is on, clear of the corners.
    pub exit: Side,
}

impl Face {
    #[inline(always)]
    pub fn id(self) -> FaceId {
        FaceId {
            row: self.leaf.min.y,
            column: 2 * self.leaf.min.x + i32::from(self.is_lower),
            outline: Outline::Unknown,
        }
    }

    /// The column of the next face along the row.
    #[inline(always)]
    pub fn column_after(self) -> i32 {
        if self.leaf.is_creased { self.id().column + 1 } else { 2 * self.leaf.max.x }
    }
}

impl FaceId {
    /// The face that holds one half of a cell within the ground, given the cell's level.
    #[inline(always)]
    pub fn within(cell: IVec2, level: u8, is_lower: bool) -> Self {
        let is_creased = level == CREASED;
        let min = cell & (-1 << select_unpredictable(is_creased, 0, level));
        let half = select_unpredictable(is_lower, Outline::LowerHalf, Outline::UpperHalf);
        let whole = select_unpredictable(level == 0, Outline::Cell, Outline::Unknown);
        let outline = select_unpredictable(is_creased, half, whole);
        Self { row: min.y, column: 2 * min.x + i32::from(is_creased & is_lower), outline }
    }
}

impl Side {
    /// The same line, as a side of the face beyond it.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        [Self::Right, Self::Bottom, Self::Left, Self::Top, Self::Diagonal, Self::Unknown][self as usize]
    }
}

/// How far a place lies above the diagonal of a leaf.
#[inline(always)]
pub fn above_diagonal(leaf: Leaf, place: DVec2) -> f64 {
    let local = place - leaf.min.as_dvec2();
    local.y - local.x
}
