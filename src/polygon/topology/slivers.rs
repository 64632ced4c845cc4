//! Rings that rounding has flattened to one edge.
//!
//! A file with coarse coordinates can leave a small town no area. It has nothing to draw, but it still borders the
//! regions on either side of that edge.

use super::arcs::Arcs;
use super::numbering::Numbering;
use super::weld::Sliver;
use crate::compact_sort;

/// Each pair of regions that a sliver makes neighbours, both ways round and in rising order, with the sliver's edge.
pub fn sliver_borders(slivers: &[Sliver], arcs: &Arcs, vertex_count: usize) -> Vec<([u32; 2], [u32; 2])> {
    let mut borders = Vec::new();
    if slivers.is_empty() {
        return borders;
    }
    let undirected = |a: u32, b: u32| [a.min(b), a.max(b)];
    let mut is_end = vec![false; vertex_count];
    let mut edges = Numbering::with_capacity(slivers.len());
    // Of several slivers on one edge, the first stands for all.
    let mut regions = Vec::new();
    for &Sliver { region, edge: [from, to] } in slivers {
        is_end[from as usize] = true;
        is_end[to as usize] = true;
        if edges.number(undirected(from, to)) as usize == regions.len() {
            regions.push(region);
        }
    }
    for (vertices, sides) in arcs.vertices.iter().zip(&arcs.sides) {
        for edge in vertices.windows(2).filter(|edge| is_end[edge[0] as usize]) {
            let edge = undirected(edge[0], edge[1]);
            let Some(region) = edges.find(edge).map(|number| regions[number as usize]) else { continue };
            for other in std::iter::once(sides.right).chain(sides.left).filter(|&other| other != region) {
                borders.extend([([region, other], edge), ([other, region], edge)]);
            }
        }
    }
    compact_sort::unstable_by(&mut borders, Ord::cmp);
    borders
}
