//! A value for each of some nodes of a ground. They are kept in square tiles, so the memory follows the nodes that have one.

use glam::IVec2;

/// The nodes on a side of a tile.
const SIDE: i32 = 16;
const TILE_NODES: usize = (SIDE * SIDE) as usize;

/// A sparse grid with two levels: a table of tiles, and the tiles that are in use.
pub struct NodeMap<T> {
    /// The tiles in a row of the table.
    columns: usize,
    /// One more than each tile's number among those in use, or zero.
    table: Vec<u32>,
    /// The first node of each tile in use.
    corners: Vec<IVec2>,
    /// The rows of each of those in turn.
    values: Vec<Option<T>>,
}

impl<T: Copy> NodeMap<T> {
    /// No values, for the nodes from zero to `last`.
    pub fn new(last: IVec2) -> Self {
        let [columns, rows] = (last / SIDE + 1).as_usizevec2().to_array();
        Self { columns, table: vec![0; columns * rows], corners: Vec::new(), values: Vec::new() }
    }

    /// A node's value, if it has one.
    #[inline]
    pub fn get(&self, node: IVec2) -> Option<&T> {
        let (tile, within) = self.locate(node);
        let number = self.table[tile].checked_sub(1)? as usize;
        self.values[number * TILE_NODES + within].as_ref()
    }

    /// The place for a node's value.
    #[inline]
    pub fn entry(&mut self, node: IVec2) -> &mut Option<T> {
        let (tile, within) = self.locate(node);
        if self.table[tile] == 0 {
            self.corners.push(node / SIDE * SIDE);
            self.values.resize(self.corners.len() * TILE_NODES, None);
            self.table[tile] = self.corners.len() as u32;
        }
        let number = self.table[tile] as usize - 1;
        &mut self.values[number * TILE_NODES + within]
    }

    /// Visits each node that has a value.
    pub fn for_each(&self, mut visit: impl FnMut(IVec2, &T)) {
        for (&corner, tile) in self.corners.iter().zip(self.values.chunks(TILE_NODES)) {
            for (within, value) in (0..).zip(tile) {
                if let Some(value) = value {
                    visit(corner + IVec2::new(within % SIDE, within / SIDE), value);
                }
            }
        }
    }

    /// The place of a node's tile in the table, and the node's own place in the tile.
    #[inline]
    fn locate(&self, node: IVec2) -> (usize, usize) {
        let side = SIDE as usize;
        let [column, row] = node.as_usizevec2().to_array();
        (row / side * self.columns + column / side, row % side * side + column % side)
    }
}
