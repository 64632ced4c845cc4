//! A place for a label: the pole of inaccessibility, which is the point inside that lies farthest from the edge.
//!
//! The method is polylabel (Agafonkin, 2016). Squares are split into four, the most promising first. No point of a
//! square can be clearer than its middle by more than half its diagonal, so most are soon ruled out.

use super::triangulate::Filler;
use super::{Bounds, signed_area};
use crate::polyline::nearest_on_segment;
use glam::{DVec2, Vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;

/// A square is ruled out unless it could beat the best clearance by this factor. The margin also keeps the label of a
/// long, even shape in its middle.
const WORTH_MOVING: f32 = 1.02;
/// The search ends after this many splits. Along a thin strip every square stays promising.
const MOST_SPLITS: usize = 256;

#[derive(Clone, Copy)]
struct Square {
    center: Vec2,
    half_side: f32,
}

/// The memory for the search.
#[derive(Default)]
pub struct LabelFinder {
    squares: Vec<Square>,
    /// The bits of the best clearance that each square could hold, which sort as positive floats do, and its number.
    queue: BinaryHeap<(u32, Reverse<usize>)>,
}

impl LabelFinder {
    /// The label point of a shape whose triangles and boundary have been found, or `None` if it has no area.
    pub fn find(&mut self, shape: &Filler) -> Option<Vec2> {
        let [centroid, surely_inside] = starting_points(shape)?;
        let mut best = surely_inside;
        let mut best_clearance = clearance(shape, best);
        let centroid_clearance = clearance(shape, centroid);
        if centroid_clearance * WORTH_MOVING >= best_clearance {
            best = centroid;
            best_clearance = centroid_clearance;
        }

        let bounds = Bounds::of(shape.boundary.iter().map(|edge| shape.points[edge[0] as usize]));
        self.squares.clear();
        self.squares.push(Square { center: bounds.center(), half_side: bounds.size().max_element() / 2.0 });
        self.queue.clear();
        self.queue.push((f32::INFINITY.to_bits(), Reverse(0)));
        for _ in 0..MOST_SPLITS {
            let Some((promise, Reverse(number))) = self.queue.pop() else { break };
            if f32::from_bits(promise) <= best_clearance * WORTH_MOVING {
                break;
            }
            let parent = self.squares[number];
            let half_side = parent.half_side / 2.0;
            for direction in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
                let center = parent.center + Vec2::from(direction) * half_side;
                let clearance = clearance(shape, center);
                if clearance > best_clearance * WORTH_MOVING {
                    best = center;
                    best_clearance = clearance;
                }
                let promise = clearance + half_side * SQRT_2;
                if promise > 0.0 {
                    self.queue.push((promise.to_bits(), Reverse(self.squares.len())));
                    self.squares.push(Square { center, half_side });
                }
            }
        }
        Some(best)
    }
}

/// The shape's centroid, which may lie outside it, and that of its largest triangle.
fn starting_points(shape: &Filler) -> Option<[Vec2; 2]> {
    let mut moment = DVec2::ZERO;
    let mut total_area = 0.0;
    let mut largest_area = 0.0;
    let mut largest_middle = None;
    for triangle in &shape.triangles {
        let corners = triangle.map(|corner| shape.points[corner as usize].as_dvec2());
        let area = -signed_area(corners);
        let middle = corners.iter().sum::<DVec2>() / 3.0;
        moment += middle * area;
        total_area += area;
        if area > largest_area {
            largest_area = area;
            largest_middle = Some(middle);
        }
    }
    largest_middle.map(|middle| [(moment / total_area).as_vec2(), middle.as_vec2()])
}

/// The distance from a point to the boundary, which is negative outside.
fn clearance(shape: &Filler, point: Vec2) -> f32 {
    let mut least_squared = f32::MAX;
    let mut is_inside = false;
    for edge in &shape.boundary {
        let [from, to] = edge.map(|end| shape.points[end as usize] - point);
        let nearest = nearest_on_segment(from.extend(0.0), to.extend(0.0), glam::Vec3::ZERO);
        least_squared = least_squared.min(nearest.length_squared());
        // Each edge that crosses the ray to the right of the point changes the side.
        is_inside ^= ((from.y > 0.0) != (to.y > 0.0)) & ((from.perp_dot(to) > 0.0) == (to.y > from.y));
    }
    if is_inside { least_squared.sqrt() } else { -least_squared.sqrt() }
}
