//! The edges under the sweep line, from bottom to top.
//!
//! Links give an edge's neighbours at once. A list of short sorted blocks finds a place for a vertex that no edge
//! leads to, in logarithmic time.

use super::frontier::Frontier;
use super::graph::NONE;
use crate::planar::predicates::side;
use glam::DVec2;
use std::ops::{Index, IndexMut};

/// The edge that stands below all the others, and above them.
pub const RIM: u32 = 0;
const BLOCK: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub start: DVec2,
    pub end: DVec2,
    pub start_vertex: u32,
    pub end_vertex: u32,
    pub weight: i32,
    /// The winding number of the span above.
    pub winding: i32,
    /// The frontier of the span above, if that is inside.
    pub frontier: Frontier,
    pub below: u32,
    pub above: u32,
    block: u32,
}

impl Edge {
    /// Positive for a point above the edge's line.
    #[inline(always)]
    pub fn side(&self, point: DVec2) -> f64 {
        side(self.start, self.end, point)
    }
}

/// Twice the room that it uses, so that shifting the tail is a copy of fixed size.
#[derive(Clone, Copy)]
struct Block {
    edges: [u32; 2 * BLOCK + 1],
    len: usize,
}

impl Block {
    #[inline(always)]
    fn position(&self, edge: u32) -> usize {
        let matches = (0..BLOCK).fold(0_u32, |bits, at| bits | u32::from(self.edges[at] == edge) << at);
        matches.trailing_zeros() as usize % BLOCK
    }
}

#[derive(Default)]
pub struct Active {
    edges: Vec<Edge>,
    free_edges: Vec<u32>,
    blocks: Vec<Block>,
    free_blocks: Vec<u32>,
    block_order: Vec<u32>,
}

impl Active {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.edges.push(Edge { end_vertex: NONE, ..Edge::default() });
        self.free_edges.clear();
        self.blocks.resize(1, Block { edges: [RIM; _], len: 1 });
        self.blocks[0].len = 1;
        self.free_blocks.clear();
        self.block_order.clear();
        self.block_order.push(0);
    }

    /// The highest edge that passes strictly below a point.
    #[inline(always)]
    pub fn find_below(&self, point: DVec2) -> u32 {
        let is_below = |&edge: &u32| self[edge].side(point) > 0.0;
        let later = self.block_order[1..].partition_point(|&block| is_below(&self.blocks[block as usize].edges[0]));
        let block = &self.blocks[self.block_order[later] as usize];
        block.edges[block.edges[1..block.len].partition_point(is_below)]
    }

    /// Links a blank edge just above another.
    #[inline(always)]
    pub fn insert_above(&mut self, below: u32) -> u32 {
        if self.blocks[self[below].block as usize].len == BLOCK {
            self.halve(self[below].block);
        }
        let Edge { above, block, .. } = self[below];
        let edge = self.free_edges.pop().unwrap_or_else(|| {
            self.edges.push(Edge::default());
            self.edges.len() as u32 - 1
        });
        (self[edge].below, self[edge].above, self[edge].block) = (below, above, block);
        (self[below].above, self[above].below) = (edge, edge);
        let block = &mut self.blocks[block as usize];
        let at = block.position(below) + 1;
        block.edges.copy_within(at..at + BLOCK, at + 1);
        block.edges[at] = edge;
        block.len += 1;
        edge
    }

    #[inline(always)]
    pub fn remove(&mut self, edge: u32) {
        let Edge { below, above, block: number, .. } = self[edge];
        (self[below].above, self[above].below, self[edge].end_vertex) = (above, below, NONE);
        self.free_edges.push(edge);
        let block = &mut self.blocks[number as usize];
        let at = block.position(edge);
        block.edges.copy_within(at + 1..at + 1 + BLOCK, at);
        block.len -= 1;
        if block.len == 0 {
            self.block_order.remove(self.place_of(number));
            self.free_blocks.push(number);
        }
    }

    fn place_of(&self, block: u32) -> usize {
        const RUN: usize = 64;
        let run = self.block_order.chunks(RUN).position(|run| run.contains(&block)).unwrap_or(0) * RUN;
        run + self.block_order[run..].iter().position(|&other| other == block).unwrap_or(0)
    }

    #[inline(never)]
    fn halve(&mut self, lower: u32) {
        self.blocks[lower as usize].len = BLOCK / 2;
        let mut block = self.blocks[lower as usize];
        block.edges.copy_within(BLOCK / 2..BLOCK, 0);
        let upper = self.free_blocks.pop().unwrap_or_else(|| {
            self.blocks.push(block);
            self.blocks.len() as u32 - 1
        });
        self.blocks[upper as usize] = block;
        for &edge in &block.edges[..block.len] {
            self[edge].block = upper;
        }
        self.block_order.insert(self.place_of(lower) + 1, upper);
    }
}

impl Index<u32> for Active {
    type Output = Edge;

    #[inline(always)]
    fn index(&self, edge: u32) -> &Edge {
        &self.edges[edge as usize]
    }
}

impl IndexMut<u32> for Active {
    #[inline(always)]
    fn index_mut(&mut self, edge: u32) -> &mut Edge {
        &mut self.edges[edge as usize]
    }
}
