//! Merges the cells of a ground where it is flat enough, into the *leaves* of a quadtree.
//!
//! A square is flat if its nodes all lie between two parallel planes that are the tolerance apart, vertically. Then
//! any triangle inside it whose corners are on the ground lies between them too. So a leaf can be triangulated in any
//! way, and its error is still within the tolerance. A single cell that is not flat keeps its two triangles.
//!
//! The ground is divided into blocks, each with a tree that is made when a shape first reaches it. The land beyond
//! each edge is one more row or column of cells, which are endless.

use super::field::HeightField;
use super::rounding::floor_within;
use crate::simd::*;
use glam::{DVec2, IVec2};

/// A block's side is two to this power of cells.
const TOP_LEVEL: u8 = 6;
/// The cells along a block's side, and so the most along a leaf's.
pub const BLOCK: i32 = 1 << TOP_LEVEL;
const SIDE: usize = BLOCK as usize;
/// The length of a row of a block's nodes, with room to load a whole vector at the last.
const ROW: usize = SIDE + LANES;
/// The level of a cell that is not flat. Any other level `n` is a leaf with a side of two to the `n`.
pub const CREASED: u8 = u8::MAX;
/// Heights this near to a plane, relative to their size, may be on it but for rounding.
const ROUNDING: f32 = 8.0 * f32::EPSILON;
/// A shape that spans fewer cells than this touches too little memory to be worth warming.
const LEAST_WARMED: i32 = 4;
const UNMADE: u32 = u32::MAX;

/// The cells from `min` up to `max`. Cell -1, and the one after the last, are the endless ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub min: IVec2,
    pub max: IVec2,
    /// Whether it is one cell that must be split along its diagonal.
    pub is_creased: bool,
}

impl Leaf {
    /// Its least and greatest corners in grid space.
    #[inline(always)]
    pub fn corners(self, field: &HeightField) -> [DVec2; 2] {
        [
            DVec2::select(self.min.cmplt(IVec2::ZERO), DVec2::NEG_INFINITY, self.min.as_dvec2()),
            DVec2::select(self.max.cmpgt(field.cells), DVec2::INFINITY, self.max.as_dvec2()),
        ]
    }
}

/// The cell that holds a place. One on a line counts as after it.
#[inline(always)]
pub fn cell_at(field: &HeightField, place: DVec2) -> IVec2 {
    IVec2::new(floor_within(place.x, -1, field.cells.x), floor_within(place.y, -1, field.cells.y))
}

/// The same, but a place on a line counts as before it.
#[inline(always)]
pub fn cell_before(field: &HeightField, place: DVec2) -> IVec2 {
    -1 - IVec2::new(floor_within(-place.x, -field.cells.x - 1, 0), floor_within(-place.y, -field.cells.y - 1, 0))
}

/// The first line between rows that is not below a place.
#[inline(always)]
pub fn line_above(field: &HeightField, place: DVec2) -> i32 {
    -floor_within(-place.y, -field.cells.y - 1, 0)
}

/// For each cell of a block, the level of its leaf.
type Levels = [[u8; SIDE]; SIDE];

/// The level of a cell within the ground, given those of its block.
#[inline(always)]
pub fn level_in(levels: &Levels, cell: IVec2) -> u8 {
    levels[cell.y as usize % SIDE][cell.x as usize % SIDE]
}

/// The trees of one ground at one tolerance.
#[derive(Default)]
pub struct Leaves {
    /// For each block, its place in `levels`, or `UNMADE`.
    directory: Vec<u32>,
    blocks_in_row: usize,
    levels: Vec<Levels>,
    /// The array's numbers for the block that is being made.
    nodes: Vec<[f32; ROW]>,
    /// In the array's numbers.
    tolerance: f32,
}

/// The block that holds a cell along one axis, and the cells at which that block starts and ends.
#[inline(always)]
fn block_span(cell: i32, cells: i32) -> (usize, i32, i32) {
    if (0..cells).contains(&cell) {
        let start = cell & -BLOCK;
        (2 + (cell >> TOP_LEVEL) as usize, start, cells.min(start + BLOCK))
    } else {
        (usize::from(cell >= 0), cell, cell + 1)
    }
}

impl Leaves {
    /// Forgets every tree.
    pub fn begin(&mut self, field: &HeightField, tolerance: f32) {
        let blocks = ((field.cells + BLOCK - 1) / BLOCK + 2).as_usizevec2();
        self.blocks_in_row = blocks.x;
        self.directory.clear();
        self.directory.resize(blocks.x * blocks.y, UNMADE);
        self.levels.clear();
        self.nodes.resize(SIDE + 1, [0.0; ROW]);
        self.tolerance = if field.scale == 0.0 { f32::MAX } else { tolerance / field.scale.abs() };
    }

    /// The leaf that holds a cell.
    #[inline(always)]
    pub fn at(&mut self, field: &HeightField, cell: IVec2) -> Leaf {
        let (column, left, right) = block_span(cell.x, field.cells.x);
        let (row, bottom, top) = block_span(cell.y, field.cells.y);
        let start = IVec2::new(left, bottom);
        let end = IVec2::new(right, top);
        let block = row * self.blocks_in_row + column;
        if self.directory[block] == UNMADE {
            self.directory[block] = self.make(field, start, end);
        }
        let local = cell - start;
        let level = self.levels[self.directory[block] as usize][local.y as usize % SIDE][local.x as usize % SIDE];
        let is_creased = level == CREASED;
        let side: i32 = if is_creased { 1 } else { 1 << level };
        let min = start + (local & -side);
        Leaf { min, max: end.min(min + side), is_creased }
    }

    /// How many cells, from one onwards, are each a leaf of their own. It counts only within one block of the ground.
    #[inline(always)]
    pub fn count_unmerged(&mut self, field: &HeightField, cell: IVec2, most: usize) -> usize {
        if cell.cmplt(IVec2::ZERO).any() || cell.cmpge(field.cells).any() {
            return 0;
        }
        let most = most.min((field.cells.x - cell.x) as usize);
        let levels = &self.block(field, cell)[cell.y as usize % SIDE][cell.x as usize % SIDE..];
        levels.iter().take(most).take_while(|&&level| matches!(level, 0 | CREASED)).count()
    }

    /// The levels in the block that holds a cell within the ground.
    #[inline(always)]
    pub fn block(&mut self, field: &HeightField, cell: IVec2) -> &Levels {
        let block = self.number_of_block(cell);
        if self.directory[block] == UNMADE {
            let start = cell & -BLOCK;
            self.directory[block] = self.make(field, start, field.cells.min(start + BLOCK));
        }
        &self.levels[self.directory[block] as usize]
    }

    /// Reads a little of each line of memory under a small shape. The processor then fetches those lines all together,
    /// where cutting and scanning would wait for each in turn.
    pub fn warm_cache(&self, field: &HeightField, places: &[DVec2]) {
        let corners = places.iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], &at| [min.min(at), max.max(at)]);
        let [first, last] = corners.map(|corner| field.locate(corner).0);
        if !(LEAST_WARMED..BLOCK).contains(&(last - first).max_element()) {
            return;
        }
        let mut seen = 0;
        for y in first.y..=last.y + 1 {
            for x in [first.x, (first.x + last.x) / 2, last.x + 1] {
                seen ^= field.raw(IVec2::new(x, y)).to_bits();
            }
            for x in [first.x, last.x] {
                let cell = IVec2::new(x, y.min(last.y));
                let levels = self.levels.get(self.directory[self.number_of_block(cell)] as usize);
                seen ^= levels.map_or(0, |levels| level_in(levels, cell).into());
            }
        }
        std::hint::black_box(seen);
    }

    /// The place in the directory for a cell within the ground.
    #[inline(always)]
    fn number_of_block(&self, cell: IVec2) -> usize {
        (2 + (cell.y >> TOP_LEVEL)) as usize * self.blocks_in_row + (2 + (cell.x >> TOP_LEVEL)) as usize
    }

    /// Makes the tree of one block, from the cells upwards, and returns its place.
    #[inline(never)]
    fn make(&mut self, field: &HeightField, start: IVec2, end: IVec2) -> u32 {
        let size = (end - start).as_usizevec2();
        let is_endless = start.cmplt(IVec2::ZERO) | end.cmpgt(field.cells);
        for (y, row) in (start.y..=end.y).zip(&mut self.nodes) {
            let node = IVec2::new(start.x, y).clamp(IVec2::ZERO, field.cells);
            if is_endless.x {
                row[..2].fill(field.raw(node));
            } else {
                field.copy_row(node, &mut row[..=size.x]);
            }
        }
        self.levels.push([[TOP_LEVEL; SIDE]; SIDE]);
        let place = self.levels.len() - 1;
        let levels = &mut self.levels[place];
        let block = Block { nodes: &self.nodes, size: size.into(), tolerance: self.tolerance };
        let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| [x, y]));
        let holes = cells.filter(|&[x, y]| field.is_hole(start + IVec2::new(x as i32, y as i32)));
        let has_holes = field.has_holes() && holes.clone().next().is_some();
        crate::dispatch!(simd => if has_holes || !block.is_flat(simd, 0, 0, SIDE) {
            // An endless cell slopes only one way, so it has no crease.
            block.mark_cells(levels, if is_endless.any() { 0 } else { CREASED });
            if has_holes {
                // A creased cell is never merged, so no triangle lies partly on a hole.
                holes.for_each(|[x, y]| levels[y][x] = CREASED);
            }
            for level in 1..TOP_LEVEL {
                if !block.merge(simd, levels, level) {
                    break;
                }
            }
        });
        place as u32
    }
}

/// The nodes of one block, which has `size` cells. The ground's edge may have cut it short.
struct Block<'a> {
    nodes: &'a [[f32; ROW]],
    size: [usize; 2],
    tolerance: f32,
}

impl Block<'_> {
    /// Gives each cell level 0 if it is flat, and otherwise the level `creased`.
    #[inline(always)]
    fn mark_cells(&self, levels: &mut Levels, creased: u8) {
        for (rows, levels) in self.nodes[..=self.size[1]].windows(2).zip(levels) {
            for (x, level) in levels.iter_mut().enumerate() {
                // The two diagonals pass over each other at half this distance.
                let twist = (rows[0][x] - rows[0][x + 1]) + (rows[1][x + 1] - rows[1][x]);
                let rounding = ROUNDING * (rows[0][x].abs() + rows[1][x + 1].abs());
                *level = if twist.abs() / 2.0 - rounding <= self.tolerance { 0 } else { creased };
            }
        }
    }

    /// Merges each four leaves of the level below that are flat together. Returns whether there were any.
    #[inline(always)]
    fn merge<S: Simd>(&self, simd: S, levels: &mut Levels, level: u8) -> bool {
        let side = 1 << level;
        let mut has_merged = false;
        for y in (0..self.size[1]).step_by(side) {
            for x in (0..self.size[0]).step_by(side) {
                let far_x = (x + side / 2).min(self.size[0] - 1);
                let far_y = (y + side / 2).min(self.size[1] - 1);
                let quarters = [levels[y][x], levels[y][far_x], levels[far_y][x], levels[far_y][far_x]];
                if quarters == [level - 1; 4] && self.is_flat(simd, x, y, side) {
                    levels[y..y + side].iter_mut().for_each(|row| row[x..x + side].fill(level));
                    has_merged = true;
                }
            }
        }
        has_merged
    }

    /// Tests a square against the plane that best fits its corners.
    #[inline(always)]
    fn is_flat<S: Simd>(&self, simd: S, x: usize, y: usize, side: usize) -> bool {
        let width = side.min(self.size[0] - x);
        let rows = &self.nodes[y..=self.size[1].min(y + side)];
        let depth = rows.len() - 1;
        let [a, b, c, d] = [rows[0][x], rows[0][x + width], rows[depth][x], rows[depth][x + width]];
        let along = ((b - a) + (d - c)) / (2 * width) as f32;
        let across = ((c - a) + (d - b)) / (2 * depth) as f32;
        let allowed = self.tolerance + ROUNDING * (a.abs() + b.abs() + c.abs() + d.abs()) / 2.0;

        let lanes = f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        let zero = f32x8::splat(simd, 0.0);
        let mut least = zero;
        let mut greatest = zero;
        // Processors disagree on the least of NaN and a number, but a sum keeps the NaN on all of them.
        let mut sum = zero;
        for at in (0..=width).step_by(LANES) {
            let columns = lanes + at as f32;
            let is_inside = columns.simd_le(f32x8::splat(simd, width as f32));
            let plane = columns * along + a;
            for (step, row) in rows.iter().enumerate() {
                let gap = is_inside.select(load(simd, row, x + at) - (plane + across * step as f32), zero);
                least = least.min(gap);
                greatest = greatest.max(gap);
                sum += gap;
            }
        }
        let least = <[f32; LANES]>::from(least).into_iter().fold(0.0, f32::min);
        let greatest = <[f32; LANES]>::from(greatest).into_iter().fold(0.0, f32::max);
        greatest - least <= allowed && <[f32; LANES]>::from(sum).into_iter().sum::<f32>().is_finite()
    }
}
