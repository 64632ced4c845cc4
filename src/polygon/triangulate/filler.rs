//! Collects rings and edges, and gives them to the quickest method that can fill them.

use super::sweep_line::SweepLine;
use super::task::{Crossing, Goal, Rule};
use super::{convex, simple_ring};
use crate::error::Result;
use crate::polygon::predicates::is_clockwise;
use glam::Vec2;

/// A coordinate that is less than this part of the greatest counts as zero. It is 4,096 times a double's precision,
/// and far below a float's.
const NEGLIGIBLE: f32 = 1.0 / (1_u64 << 40) as f32;

/// Points and edges to fill, the result, and the memory that the work needs.
///
/// ```
/// use glam::vec2;
/// use meshwright::polygon::triangulate::{Filler, Goal, Rule};
///
/// // A bow tie, whose edges cross in the middle.
/// let mut filler = Filler::default();
/// filler.add_ring([vec2(0.0, 0.0), vec2(0.0, 2.0), vec2(2.0, 0.0), vec2(2.0, 2.0)]);
/// filler.run(Rule::EvenOdd, Goal::Triangles)?;
/// assert_eq!(filler.triangles.len(), 2);
/// assert_eq!(filler.points[4], vec2(1.0, 1.0));
/// # Ok::<(), meshwright::error::Error>(())
/// ```
#[derive(Default)]
pub struct Filler {
    /// The points added, then one for each crossing. Of several points in one place, the results use the first.
    pub points: Vec<Vec2>,
    /// The origin of each point past those added.
    pub crossings: Vec<Crossing>,
    /// Clockwise triangles that cover the inside once.
    pub triangles: Vec<[u32; 3]>,
    /// Edges with the inside on their right and the outside on their left.
    pub boundary: Vec<[u32; 2]>,
    /// The start and end of each ring's points.
    rings: Vec<[u32; 2]>,
    /// Other edges, with their weights.
    edges: Vec<([u32; 2], i32)>,
    sweep: SweepLine,
}

impl Filler {
    /// Forgets all points and edges.
    #[inline]
    pub fn clear(&mut self) {
        self.points.clear();
        self.rings.clear();
        self.edges.clear();
        self.sweep.takes_lone_points = false;
    }

    /// Until the next `clear`, makes each point that has no edge a corner of the triangles, if it lies inside.
    pub fn use_inner_points(&mut self) {
        self.sweep.takes_lone_points = true;
    }

    /// Adds a point and returns its number.
    pub fn add_point(&mut self, point: Vec2) -> u32 {
        self.points.push(point);
        self.points.len() as u32 - 1
    }

    /// Adds points, and the edges that join them in a ring.
    #[inline]
    pub fn add_ring(&mut self, points: impl IntoIterator<Item = Vec2>) {
        let start = self.points.len();
        self.points.extend(points);
        self.join_in_ring(start);
    }

    /// Joins the points from `start` on in a ring. None of them may be in one yet.
    #[inline]
    pub fn join_in_ring(&mut self, start: usize) {
        self.rings.push([start as u32, self.points.len() as u32]);
    }

    /// Adds an edge. The winding number on its right is `weight` more than on its left, and the weights must balance
    /// at every point. An edge of weight zero only keeps triangles from spanning it.
    pub fn add_edge(&mut self, edge: [u32; 2], weight: i32) {
        self.edges.push((edge, weight));
    }

    /// Computes the goal. Call `clear` before adding more.
    pub fn run(&mut self, rule: Rule, goal: Goal) -> Result {
        self.crossings.clear();
        self.triangles.clear();
        self.boundary.clear();
        if self.points.is_empty() || self.fill_simple_ring(rule, goal) { Ok(()) } else { self.sweep(rule, goal) }
    }

    /// Tries the short cuts for a single ring, and returns whether one applied.
    #[inline(always)]
    fn fill_simple_ring(&mut self, rule: Rule, goal: Goal) -> bool {
        if self.rings != [[0, self.points.len() as u32]] || !self.edges.is_empty() {
            return false;
        }
        // Only an exact copy may be dropped: a point that is merely near the first still bounds some area.
        let is_closed = self.points[0].cmpeq(self.points[self.points.len() - 1]).all();
        let ring = &self.points[..self.points.len() - usize::from(is_closed)];
        // The positive rule is for raw offsets, which mostly cross, so only the test that fails soonest is worth trying.
        let triangles = &mut self.triangles;
        let sense =
            if rule == Rule::Positive { convex::fan(ring, triangles) } else { simple_ring::fill(ring, triangles) };
        let Some(is_clockwise) = sense else { return false };
        let is_outside = rule == Rule::Positive && !is_clockwise;
        if goal == Goal::Boundary || is_outside {
            self.triangles.clear();
        }
        if goal != Goal::Triangles && !is_outside {
            let count = ring.len() as u32;
            self.boundary.extend((0..count).map(|from| {
                let to = if from + 1 == count { 0 } else { from + 1 };
                if is_clockwise { [from, to] } else { [to, from] }
            }));
        }
        true
    }

    #[inline(never)]
    fn sweep(&mut self, rule: Rule, goal: Goal) -> Result {
        flush_negligible_coordinates(&mut self.points);
        // Lending the lists, and not copying from a second set, means that whichever method runs finds them grown.
        self.swap_results();
        self.sweep.load(&self.points, &self.rings, &self.edges);
        let outcome = self.sweep.run(rule, goal);
        self.swap_results();
        outcome?;
        self.add_crossing_points();
        Ok(())
    }

    fn swap_results(&mut self) {
        std::mem::swap(&mut self.triangles, &mut self.sweep.frontiers.triangles);
        std::mem::swap(&mut self.boundary, &mut self.sweep.boundary);
        std::mem::swap(&mut self.crossings, &mut self.sweep.arrangement.graph.crossings);
    }

    fn add_crossing_points(&mut self) {
        let arrangement = &self.sweep.arrangement;
        if arrangement.has_rounded {
            let new_vertices = &arrangement.graph.vertices[self.points.len()..];
            debug_assert_eq!(new_vertices.len(), self.crossings.len(), "each new point has its origin");
            self.points.extend(new_vertices.iter().map(|vertex| vertex.position.as_vec2()));
            // Rounding a crossing can flatten or flip a sliver that is thinner than a float can tell.
            let point = |corner: u32| self.points[corner as usize];
            self.triangles.retain(|&[a, b, c]| is_clockwise([point(a), point(b), point(c)]));
        }
    }

    /// Extends `values`, one for each added point, with one for each crossing.
    pub fn interpolate<T: Copy>(&self, values: &mut Vec<T>, lerp: impl Fn(T, T, f32) -> T) {
        for &Crossing { from, to, t } in &self.crossings {
            values.push(lerp(values[from as usize], values[to as usize], t));
        }
    }
}

/// Sets each negligible coordinate to zero, such as the 1e-16 that the sine of pi leaves.
///
/// Only beside an axis can edges of floats lie closer together than a double can tell. The sweep cannot place a crossing
/// among those, and would creep along them a rounding error at a time.
fn flush_negligible_coordinates(points: &mut [Vec2]) {
    // Without their signs, floats are in the order of their bits, and integers are compared several at a time.
    let size = |coordinate: &f32| coordinate.abs().to_bits().cast_signed();
    let greatest = bytemuck::cast_slice::<_, f32>(points).iter().map(size).fold(0, i32::max);
    let least = Vec2::splat(NEGLIGIBLE * f32::from_bits(greatest.cast_unsigned()));
    for point in points {
        *point = Vec2::select(point.abs().cmplt(least), Vec2::ZERO, *point);
    }
}
