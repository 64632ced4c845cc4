//! What a VTK file holds, whichever way it was written.

use crate::ensure;
use crate::error::Result;
use crate::formats::arrays::Array;
use crate::formats::shapes::{Points, checked_count};
use glam::{DMat3, DVec3};

/// VTK's numbers for a cell that is one segment, and for a polyline.
const LINE_CELL_TYPES: [u32; 2] = [3, 4];

/// How a dataset's points are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Points, with lists of vertices, lines and faces.
    #[default]
    PolyData,
    /// Points, with one list of cells of any type.
    UnstructuredGrid,
    /// An even grid, given by its origin and spacing. Legacy files call it `STRUCTURED_POINTS`.
    ImageData,
    /// A grid given by its coordinates along each axis.
    RectilinearGrid,
    /// A grid given by all its points.
    StructuredGrid,
}

/// The shape of a grid. Its points run along x first, and along z last.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The first and last index along each axis.
    pub extent: [[i32; 2]; 3],
    /// Image data only: where index (0, 0, 0) is, which may be outside the extent.
    pub origin: DVec3,
    /// Image data only: the distance between points.
    pub spacing: DVec3,
    /// Image data only: its columns are the directions of the axes.
    pub direction: DMat3,
    /// A rectilinear grid only: the coordinates along each axis.
    pub coordinates: [Vec<f64>; 3],
}

impl Default for Grid {
    fn default() -> Self {
        let coordinates = Default::default();
        Self { extent: [[0, -1]; 3], origin: DVec3::ZERO, spacing: DVec3::ONE, direction: DMat3::IDENTITY, coordinates }
    }
}

/// Some of a dataset's cells.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// The entry of `connectivity` at which each cell starts, and the last one ends.
    pub offsets: Vec<u32>,
    /// The numbers of the cells' points.
    pub connectivity: Vec<u32>,
    /// Each cell's number among all the dataset's, which is its place in the cell data.
    pub numbers: Vec<u32>,
}

impl Cells {
    /// Checks the offsets, and numbers the cells from zero.
    pub(super) fn new(offsets: Vec<u32>, connectivity: Vec<u32>) -> Result<Self> {
        let size = checked_count(connectivity.len())?;
        let is_consistent = offsets.first() == Some(&0) && offsets.is_sorted() && offsets.last() == Some(&size);
        ensure!(is_consistent, InvalidFormat, "the cells' lengths do not agree with their {size} points");
        Ok(Self { numbers: (0..offsets.len() as u32 - 1).collect(), offsets, connectivity })
    }

    /// Numbers the cells as if others came before them.
    pub(super) fn after(mut self, others: usize) -> Self {
        self.numbers.iter_mut().for_each(|number| *number = number.saturating_add(others as u32));
        self
    }

    /// The lines among cells of the given types.
    pub(super) fn lines_among(&self, types: &[u32]) -> Result<Self> {
        let count = self.numbers.len();
        ensure!(types.len() == count, InvalidFormat, "there are {} types for {count} cells", types.len());
        let mut lines = Self { offsets: vec![0], ..Self::default() };
        for cell in (0..count).filter(|&cell| LINE_CELL_TYPES.contains(&types[cell])) {
            lines.connectivity.extend(&self.connectivity[self.offsets[cell] as usize..self.offsets[cell + 1] as usize]);
            lines.offsets.push(lines.connectivity.len() as u32);
            lines.numbers.push(self.numbers[cell]);
        }
        Ok(lines)
    }
}

/// A legacy file, or one piece of an XML file. The lengths of its arrays have not been checked against each other.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    /// How its points are laid out.
    pub kind: Kind,
    /// Whether the file says `SPACE=LPS`, as 3D Slicer's do.
    pub is_lps: bool,
    /// The points, where the kind lists them.
    pub points: Points,
    /// The grid, where the kind is one.
    pub grid: Grid,
    /// The cells that are lines.
    pub lines: Cells,
    /// The number of cells of every type that the file lists.
    pub cell_count: usize,
    /// The arrays of numbers with a tuple for each point.
    pub point_data: Vec<Array>,
    /// The arrays of numbers with a tuple for each cell.
    pub cell_data: Vec<Array>,
}
