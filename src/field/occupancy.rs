//! The points of the lines that have been placed, in a uniform grid, to ask whether any is near a new point.

use super::spacing::Spacing;
use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_SEEDS;
use glam::{UVec3, Vec3};

/// Ends a cell's list.
const NONE: u32 = u32::MAX;

/// A point of a line.
#[derive(Clone, Copy)]
pub struct Mark {
    pub position: Vec3,
    /// The distance along its line from the seed, which is negative upstream.
    pub along: f32,
}

/// Each cell holds a linked list of marks, with the newest first.
#[derive(Default)]
pub struct Occupancy {
    min: Vec3,
    /// One over the size of a cell.
    scale: Vec3,
    spacing: Spacing,
    size: UVec3,
    newest: Vec<u32>,
    /// Each mark, and the next older one in its cell.
    marks: Vec<(Mark, u32)>,
}

impl Occupancy {
    /// Empties the grid, and lays it over a box.
    pub fn reset(&mut self, [min, max]: [Vec3; 2], spacing: Spacing) -> Result {
        let Spacing { distance, stretch } = spacing;
        let size = ((max - min) * stretch / distance).floor() + 1.0;
        ensure!(
            size.element_product() <= MW_MAX_SEEDS as f32,
            LimitExceeded,
            "a spacing of {distance} leaves room for more than the limit of {MW_MAX_SEEDS} seeds"
        );
        self.min = min;
        self.scale = stretch / distance;
        self.spacing = spacing;
        self.size = size.as_uvec3();
        self.newest.clear();
        self.newest.resize(self.size.element_product() as usize, NONE);
        self.marks.clear();
        Ok(())
    }

    /// The cells along each axis.
    pub fn size(&self) -> UVec3 {
        self.size
    }

    pub fn mark_count(&self) -> usize {
        self.marks.len()
    }

    pub fn position(&self, mark: usize) -> Vec3 {
        self.marks[mark].0.position
    }

    pub fn add(&mut self, mark: Mark) {
        let cell = self.number(self.cell(mark.position));
        let older = std::mem::replace(&mut self.newest[cell], self.marks.len() as u32);
        self.marks.push((mark, older));
    }

    /// Takes back the newest marks, leaving `count`.
    pub fn truncate(&mut self, count: usize) {
        while self.marks.len() > count
            && let Some((mark, older)) = self.marks.pop()
        {
            let cell = self.number(self.cell(mark.position));
            self.newest[cell] = older;
        }
    }

    /// Whether a mark that `counts`, given its number, is nearer to a point than a share of the spacing.
    pub fn is_near(&self, point: Vec3, share: f32, counts: impl Fn(usize, &Mark) -> bool) -> bool {
        let reach = share * self.spacing.distance;
        let stretch = self.spacing.stretch;
        let is_in_cell = |cell: UVec3| {
            let mut number = self.newest[self.number(cell)];
            while let Some((mark, older)) = self.marks.get(number as usize) {
                if ((mark.position - point) * stretch).length_squared() < reach * reach && counts(number as usize, mark)
                {
                    return true;
                }
                number = *older;
            }
            false
        };
        // Most points that are near a mark are near one in their own cell.
        let own = self.cell(point);
        if is_in_cell(own) {
            return true;
        }
        let first = self.cell(point - reach / stretch);
        let last = self.cell(point + reach / stretch);
        for z in first.z..last.z + 1 {
            for y in first.y..last.y + 1 {
                for x in first.x..last.x + 1 {
                    let cell = UVec3::new(x, y, z);
                    if cell != own && is_in_cell(cell) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn cell(&self, point: Vec3) -> UVec3 {
        ((point - self.min) * self.scale).as_uvec3().min(self.size - 1)
    }

    fn number(&self, cell: UVec3) -> usize {
        (cell.x + self.size.x * (cell.y + self.size.y * cell.z)) as usize
    }
}
