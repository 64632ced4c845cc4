//! A bounding volume hierarchy over the segments of lines, for picking.
//!
//! Each leaf is a short stretch of one line. The leaves are sorted along a Morton curve, and each level above bounds
//! eight neighbours of the level below. So the tree needs no pointers, and one SIMD test covers a node's children.
//!
//! Invariant: box `i` of a level encloses boxes `8 i` to `8 i + 7` of the level below, or leaf `i` at the lowest.

use super::lines::Lines;
use super::pick::{MwLineHit, Search};
use crate::ensure;
use crate::error::Result;
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH;
use glam::Vec3;

/// The most segments in a leaf.
const LEAF_SEGMENTS: usize = 4 * LANES;
/// The cells along each axis that leaves are sorted by.
const MORTON_CELLS: f32 = 1024.0;
/// Boxes grow by this share of the largest coordinate, which covers the rounding of both kinds of test.
const ROUNDING: f32 = 16.0 * f32::EPSILON;

/// A least and a greatest corner.
type Bounds = [Vec3; 2];
const NOTHING: Bounds = [Vec3::INFINITY, Vec3::NEG_INFINITY];

#[derive(Clone, Copy)]
struct Leaf {
    line: u32,
    first_segment: u32,
}

/// Eight boxes, by corner, axis and lane.
type Node = [[[f32; LANES]; 3]; 2];

/// An index of where lines are. It holds none of their points, and takes about one byte for each.
pub struct MwLineIndex {
    leaves: Vec<Leaf>,
    /// From the leaves' boxes up to the one node at the root.
    levels: Vec<Vec<Node>>,
    /// The largest magnitude of a coordinate.
    magnitude: f32,
    point_count: usize,
    offset_count: usize,
}

impl MwLineIndex {
    /// Indexes all the lines, whichever are selected.
    pub fn new(lines: &Lines) -> Result<Self> {
        lines.check()?;
        let mut leaves = Vec::new();
        let mut boxes = Vec::new();
        crate::dispatch!(simd => for line in 0..lines.offsets.len().saturating_sub(1) {
            let points = lines.line(line);
            for first in (0..points.len().saturating_sub(1)).step_by(LEAF_SEGMENTS) {
                let bounds = finite_bounds(simd, &points[first..points.len().min(first + LEAF_SEGMENTS + 1)]);
                if bounds != NOTHING {
                    leaves.push(Leaf { line: line as u32, first_segment: first as u32 });
                    boxes.push(bounds);
                }
            }
        });

        let whole = enclosing(&boxes);
        let mut order: Vec<u64> = (0..).zip(&boxes).map(|(leaf, &bounds)| morton(bounds, whole) << 32 | leaf).collect();
        order.sort_unstable();
        let leaves = order.iter().map(|&key| leaves[key as u32 as usize]).collect();
        boxes = order.iter().map(|&key| boxes[key as u32 as usize]).collect();

        let mut levels = Vec::new();
        while boxes.len() > 1 || (levels.is_empty() && !boxes.is_empty()) {
            levels.push(boxes.chunks(LANES).map(node).collect());
            boxes = boxes.chunks(LANES).map(enclosing).collect();
        }
        let magnitude = whole[0].abs().max(whole[1].abs()).max_element();
        Ok(Self { leaves, levels, magnitude, point_count: lines.points.len(), offset_count: lines.offsets.len() })
    }

    /// What [`pick`](super::pick()) gives. The points and the offsets must be those that the index was made from.
    pub fn pick(&self, lines: &Lines, origin: [f32; 3], direction: [f32; 3], radius: f32) -> Result<MwLineHit> {
        lines.check_all_but_offsets()?;
        ensure!(
            lines.points.len() == self.point_count && lines.offsets.len() == self.offset_count,
            InvalidArgument,
            "{OTHER_LINES}"
        );
        let mut search = Search::new(lines, origin, direction, radius)?;
        if let Some(root) = self.levels.len().checked_sub(1) {
            self.visit(root, 0, lines, &mut search)?;
        }
        Ok(search.finish())
    }

    /// Visits the children that the ray enters, nearest first, until the rest lie beyond a hit.
    fn visit(&self, level: usize, number: usize, lines: &Lines, search: &mut Search) -> Result {
        let margin = search.radius + ROUNDING * (self.magnitude + search.origin.abs().max_element() + search.radius);
        let entries = crate::dispatch!(simd => entry_distances(simd, &self.levels[level][number], search, margin));
        let children = if level == 0 { self.leaves.len() } else { self.levels[level - 1].len() };
        let mut lanes: [usize; LANES] = std::array::from_fn(|lane| lane);
        lanes.sort_unstable_by(|&a, &b| entries[a].total_cmp(&entries[b]));
        for lane in lanes {
            let child = number * LANES + lane;
            if entries[lane] == f32::INFINITY || entries[lane] > search.reach() || child >= children {
                continue;
            }
            match level.checked_sub(1) {
                Some(below) => self.visit(below, child, lines, search)?,
                None => test_leaf(self.leaves[child], lines, search)?,
            }
        }
        Ok(())
    }
}

const OTHER_LINES: &str = "the index was made from other lines";

fn test_leaf(leaf: Leaf, lines: &Lines, search: &mut Search) -> Result {
    let line = leaf.line as usize;
    let first = leaf.first_segment as usize;
    let span = lines.span(line..line + 1);
    ensure!(span.end <= lines.points.len() && first + 1 < span.len(), InvalidArgument, "{OTHER_LINES}");
    if lines.selection.is_none_or(|(start, most)| line >= start && line - start < most) {
        crate::dispatch!(simd => search.test(simd, line, first..(span.len() - 1).min(first + LEAF_SEGMENTS)));
    }
    Ok(())
}

/// How far along the ray it enters each box, grown by a margin, or infinity where it does not. This is the slab test.
#[inline(always)]
fn entry_distances<S: Simd>(simd: S, [min, max]: &Node, search: &Search, margin: f32) -> [f32; LANES] {
    let mut entry = f32x8::splat(simd, 0.0);
    let mut exit = f32x8::splat(simd, f32::INFINITY);
    for axis in 0..3 {
        // A ray along a slab must not give 0 times infinity.
        let direction = search.direction[axis];
        let scale = direction.abs().max(LEAST_LENGTH).copysign(direction).recip();
        let low = (f32x8::load_array(simd, min[axis]) - margin - search.origin[axis]) * scale;
        let high = (f32x8::load_array(simd, max[axis]) + margin - search.origin[axis]) * scale;
        entry = entry.max(low.min(high));
        exit = exit.min(low.max(high));
    }
    entry.simd_le(exit).select(entry, f32x8::splat(simd, f32::INFINITY)).to_array()
}

#[inline(always)]
fn finite_bounds<S: Simd>(simd: S, points: &[[f32; 3]]) -> Bounds {
    let mut min = Vec3x8::splat(simd, NOTHING[0]);
    let mut max = Vec3x8::splat(simd, NOTHING[1]);
    for at in (0..points.len()).step_by(LANES) {
        // The last block overlaps the one before, where there is one, and so needs no padding.
        let block = Vec3x8::from_interleaved(simd, &padded(points, at.min(points.len().saturating_sub(LANES))));
        let is_finite = block.dot(block).is_finite();
        min = min.min(block).or(is_finite, min);
        max = max.max(block).or(is_finite, max);
    }
    [
        Vec3::new(min.0[0].reduce_min(), min.0[1].reduce_min(), min.0[2].reduce_min()),
        Vec3::new(max.0[0].reduce_max(), max.0[1].reduce_max(), max.0[2].reduce_max()),
    ]
}

fn enclosing(boxes: &[Bounds]) -> Bounds {
    boxes.iter().fold(NOTHING, |[min, max], [low, high]| [min.min(*low), max.max(*high)])
}

/// Lanes past the last box repeat it.
fn node(boxes: &[Bounds]) -> Node {
    let boxes = padded(boxes, 0);
    [0, 1].map(|corner| [0, 1, 2].map(|axis| boxes.map(|bounds| bounds[corner][axis])))
}

/// The place of a box's middle along a Morton curve through the whole: its cell's x, y and z with their bits interleaved.
fn morton([min, max]: Bounds, whole: Bounds) -> u64 {
    let side = (whole[1] - whole[0]).max_element().max(LEAST_LENGTH);
    let cell = ((min.midpoint(max) - whole[0]) / side * (MORTON_CELLS - 1.0)).as_uvec3();
    let spread = |mut bits: u32| {
        for (shift, mask) in [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)] {
            bits = (bits | bits << shift) & mask;
        }
        u64::from(bits)
    };
    spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2
}
