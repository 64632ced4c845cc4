//! Measures how far a terrain strays from its heights when it is drawn with fewer of them.
//!
//! ```text
//!     o.......o.......o      level 1 keeps every second height, level 2 every fourth
//!       \   /   \   /        here it stands above each height that it skips
//!         x       x
//! ```
//!
//! A renderer may split a coarse cell along either diagonal, so each figure takes the one that is worse for a shape
//! on the ground: the greater rise, and the lesser error, which lets the level be drawn sooner.

use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_GROUND_SIDE;

/// The cells along the side of a block, which is the area that one figure stands for.
const BLOCK: usize = 16;

/// The blocks along the side of a square of `side` by `side` heights. It is an error unless they are whole, and so are
/// the cells of the coarsest level.
pub fn count_blocks(side: usize, levels: usize) -> Result<usize> {
    let cells = side.saturating_sub(1);
    let is_whole = cells >= BLOCK && cells.is_multiple_of(BLOCK) && levels <= cells.trailing_zeros() as usize;
    ensure!(
        is_whole && side <= MW_MAX_GROUND_SIDE as usize,
        InvalidArgument,
        "{side} heights on a side are not whole blocks of 16 cells, and whole cells of level {levels}"
    );
    Ok(cells / BLOCK)
}

/// Calls `put` with each pair of figures and its number. Each block, row after row, has its lowest and highest height,
/// and then for each level from 1 its greatest rise above the heights and its greatest error either way.
pub fn measure_levels(heights: &[f32], side: usize, levels: usize, mut put: impl FnMut(usize, [f32; 2])) -> Result {
    let blocks = count_blocks(side, levels)?;
    for block in 0..blocks * blocks {
        let left = block % blocks * BLOCK;
        let near = block / blocks * BLOCK;
        let mut range = [f32::INFINITY, f32::NEG_INFINITY];
        for level in 0..=levels {
            let mut rise = 0.0_f32;
            let mut error = 0.0_f32;
            for row in near..=near + BLOCK {
                for column in left..=left + BLOCK {
                    let height = heights[row * side + column];
                    if level == 0 {
                        range = [range[0].min(height), range[1].max(height)];
                    } else {
                        let [rising, falling] = coarse_heights(heights, side, column, row, level);
                        rise = rise.max(rising.max(falling) - height);
                        error = error.max((rising - height).abs().min((falling - height).abs()));
                    }
                }
            }
            put(block * (levels + 1) + level, if level == 0 { range } else { [rise, error] });
        }
    }
    Ok(())
}

/// The height of a level's surface at a node, with each of the two diagonals.
fn coarse_heights(heights: &[f32], side: usize, column: usize, row: usize, level: usize) -> [f32; 2] {
    let step = 1 << level;
    // The last node of a row or a column belongs to the cell before it.
    let left = column.min(side - 2) >> level << level;
    let near = row.min(side - 2) >> level << level;
    let across = (column - left) as f32 / step as f32;
    let along = (row - near) as f32 / step as f32;

    let corner = |right: usize, far: usize| heights[(near + far * step) * side + left + right * step];
    let first = corner(0, 0);
    let plane = first + (corner(1, 0) - first) * across + (corner(0, 1) - first) * along;
    // How far the fourth corner is from the plane of the other three. The diagonals share it out differently.
    let twist = (corner(1, 1) - corner(0, 1)) - (corner(1, 0) - first);
    [plane + twist * across.min(along), plane + twist * (across + along - 1.0).max(0.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measure(side: usize, levels: usize, height: impl Fn(f32, f32) -> f32) -> Vec<[f32; 2]> {
        let heights: Vec<f32> = (0..side * side).map(|at| height((at % side) as f32, (at / side) as f32)).collect();
        let mut pairs = Vec::new();
        measure_levels(&heights, side, levels, |_, pair| pairs.push(pair)).unwrap();
        pairs
    }

    #[test]
    fn a_valley_is_bridged_and_a_ridge_is_only_cut() {
        // A chord of a parabola strays by the square of half its length.
        assert_eq!(measure(17, 2, |x, _| x * x), [[0.0, 256.0], [1.0, 1.0], [4.0, 4.0]]);
        assert_eq!(measure(17, 2, |_, z| -z * z), [[-256.0, 0.0], [0.0, 1.0], [0.0, 4.0]]);
    }

    #[test]
    fn the_worse_diagonal_counts() {
        // The rising diagonal runs along this valley, and the falling one bridges it.
        assert_eq!(measure(17, 1, |x, z| (x - z).abs())[1], [2.0, 0.0]);
    }

    #[test]
    fn a_cell_that_reaches_a_hill_rises_over_the_plain_beside_it() {
        let plain = &measure(33, 5, |x, _| (x - 16.0).max(0.0))[..6];
        assert_eq!(plain[..5], [[0.0; 2]; 5]);
        assert_eq!(plain[5], [8.0, 8.0]);
    }

    #[test]
    fn parts_of_blocks_or_cells_are_refused() {
        for (side, levels) in [(0, 0), (1, 0), (18, 0), (17, 5), (49, 5), (33, usize::MAX)] {
            assert!(count_blocks(side, levels).is_err());
        }
    }
}
