//! Finds the leg of a line that is nearest to a point, in logarithmic time.
//!
//! A bounding volume hierarchy with eight children to a node, searched nearest child first. Legs that follow one
//! another lie together, so the tree needs no sorting: leaf `i` holds legs `8 i` to `8 i + 7`, and likewise upwards.

use crate::simd::*;
use crate::tolerance::LEAST_DIVISOR;
use glam::Vec3;

/// Enough levels for more legs than any limit allows.
const MOST_LEVELS: usize = 10;

/// Eight pairs of points, in columns: the ends of legs, or the least and greatest corners of boxes.
type Pairs = [[[f32; LANES]; 3]; 2];

/// The legs of one line, indexed.
#[derive(Clone, Default)]
pub struct LegTree {
    leaves: Vec<Pairs>,
    /// The boxes of the leaves, then the boxes of those, and so on to a level of one node.
    nodes: Vec<Pairs>,
    /// Where each level starts in `nodes`.
    levels: Vec<usize>,
    leg_count: usize,
}

/// The nearest place on a line.
#[derive(Clone, Copy, Debug)]
pub struct NearestLeg {
    /// The number of the leg.
    pub leg: usize,
    /// How far along the leg, from 0 to 1.
    pub fraction: f32,
}

impl LegTree {
    /// Indexes `count` legs, given the ends of each.
    pub fn set(&mut self, count: usize, ends: impl Fn(usize) -> [Vec3; 2]) {
        self.leg_count = count;
        self.leaves.clear();
        self.nodes.clear();
        self.levels.clear();
        // Spare lanes repeat the last leg, and lose every tie to it.
        self.leaves.extend((0..count).step_by(LANES).map(|first| pairs(|lane| ends((first + lane).min(count - 1)))));

        let mut children = self.leaves.len();
        while children > 0 {
            let below = self.levels.last().copied();
            self.levels.push(self.nodes.len());
            for first in (0..children).step_by(LANES) {
                let node = pairs(|lane| match below {
                    // No point is near a box that is turned inside out.
                    _ if first + lane >= children => [Vec3::INFINITY, Vec3::NEG_INFINITY],
                    Some(start) => node_bounds(&self.nodes[start + first + lane]),
                    None => leaf_bounds(&self.leaves[first + lane]),
                });
                self.nodes.push(node);
            }
            children = if children <= LANES { 0 } else { children.div_ceil(LANES) };
        }
    }

    /// The nearest place to a finite point, unless there are no legs.
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, simd: S, point: Vec3) -> Option<NearestLeg> {
        let top = self.levels.len().checked_sub(1)?;
        let point = Vec3x8::splat(simd, point);
        let far = f32x8::splat(simd, f32::INFINITY);
        let mut best = NearestLeg { leg: 0, fraction: 0.0 };
        let mut best_square = f32::INFINITY;

        // For the node that is open on each level: the squared distances to those children not yet searched.
        let mut unsearched = [far; MOST_LEVELS];
        let mut level = top;
        let mut node = 0;
        unsearched[top] = squares_to_boxes(&self.nodes[self.levels[top]], point);
        loop {
            let squares = unsearched[level];
            let least = squares.reduce_min();
            if least >= best_square {
                if level == top {
                    return Some(NearestLeg { leg: best.leg.min(self.leg_count - 1), ..best });
                }
                level += 1;
                node /= LANES;
                continue;
            }
            let lane = first_lane_with(squares, least);
            unsearched[level] = mask32x8::from_bitmask(simd, 1 << lane).select(far, squares);
            let child = node * LANES + lane;
            if level > 0 {
                level -= 1;
                node = child;
                unsearched[level] = squares_to_boxes(&self.nodes[self.levels[level] + node], point);
                continue;
            }
            let (squares, fractions) = squares_to_legs(&self.leaves[child], point);
            let least = squares.reduce_min();
            if least < best_square {
                let lane = first_lane_with(squares, least);
                best = NearestLeg { leg: child * LANES + lane, fraction: fractions[lane] };
                best_square = least;
            }
        }
    }
}

fn pairs(pair: impl Fn(usize) -> [Vec3; 2]) -> Pairs {
    let mut pairs = Pairs::default();
    for lane in 0..LANES {
        for (columns, point) in pairs.iter_mut().zip(pair(lane)) {
            columns.iter_mut().zip(point.to_array()).for_each(|(column, number)| column[lane] = number);
        }
    }
    pairs
}

#[inline(never)]
fn least(columns: &[[f32; LANES]; 3]) -> Vec3 {
    columns.map(|column| column.into_iter().fold(f32::INFINITY, |a, b| if b < a { b } else { a })).into()
}

#[inline(never)]
fn greatest(columns: &[[f32; LANES]; 3]) -> Vec3 {
    columns.map(|column| column.into_iter().fold(f32::NEG_INFINITY, |a, b| if b > a { b } else { a })).into()
}

fn leaf_bounds([from, to]: &Pairs) -> [Vec3; 2] {
    [least(from).min(least(to)), greatest(from).max(greatest(to))]
}

fn node_bounds([min, max]: &Pairs) -> [Vec3; 2] {
    [least(min), greatest(max)]
}

#[inline(always)]
fn vectors<S: Simd>(simd: S, [x, y, z]: &[[f32; LANES]; 3]) -> Vec3x8<S> {
    VecNx8([f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)])
}

#[inline(always)]
fn first_lane_with<S: Simd>(values: f32x8<S>, value: f32) -> usize {
    values.simd_eq(value).to_bitmask().trailing_zeros() as usize % LANES
}

#[inline(always)]
fn squares_to_boxes<S: Simd>([min, max]: &Pairs, point: Vec3x8<S>) -> f32x8<S> {
    let simd = point.0[0].simd;
    let gap = (vectors(simd, min) - point).max(point - vectors(simd, max)).max(VecNx8::splat(simd, Vec3::ZERO));
    gap.dot(gap)
}

/// The squared distances to eight legs, and how far along each its nearest point is.
#[inline(always)]
fn squares_to_legs<S: Simd>([from, to]: &Pairs, point: Vec3x8<S>) -> (f32x8<S>, f32x8<S>) {
    let simd = point.0[0].simd;
    let leg = vectors(simd, to) - vectors(simd, from);
    let to_point = point - vectors(simd, from);
    let fraction = (to_point.dot(leg) / leg.dot(leg).max(LEAST_DIVISOR)).max(0.0).min(1.0);
    let gap = to_point - leg * fraction;
    (gap.dot(gap), fraction)
}
