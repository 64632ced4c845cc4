//! The surface of a region whose own points differ in height: Delaunay triangles, and the slopes for shading them.

use super::shape::Shape;
use crate::error::Result;
use crate::polygon::triangulate::{Filler, Flipper, Goal, HalfEdges, Rule};
use glam::{DVec3, Vec2};

/// A slope is held to this, so that its square fits in a float.
const STEEPEST: f64 = 1e9;

/// The memory that such regions reuse.
#[derive(Default)]
pub struct Relief {
    pub flipper: Flipper,
    /// The slope at each point, or none if the region is level.
    pub slopes: Vec<Vec2>,
    normals: Vec<DVec3>,
    /// The points of the rings that have only one, with their heights.
    inner_points: Vec<(Vec2, f32)>,
    half_edges: HalfEdges,
    filler: Filler,
}

/// Whether the heights differ.
#[inline]
pub fn is_uneven(heights: &[f32]) -> bool {
    // With no early exit this loop is vectorised.
    heights.first().is_some_and(|first| heights.iter().fold(false, |any, height| any | (height != first)))
}

impl Relief {
    /// Remembers a region's inner points, which a border's fill would otherwise lose.
    pub fn keep_inner_points(&mut self, points: impl Iterator<Item = (Vec2, f32)>) {
        self.inner_points.clear();
        self.inner_points.extend(points);
    }

    /// Triangulates the fill inside a border again, with the inner points. The fill has the shape's points from
    /// `first` on, and the inner points are added after them.
    pub fn refill(&mut self, shape: &mut Shape, first: u32, triangles: &mut Vec<[u32; 3]>) -> Result {
        let Self { flipper, inner_points, half_edges, filler, .. } = self;
        let points = &mut shape.filler.points;
        let start = first as usize;
        filler.clear();
        filler.use_inner_points();
        filler.points.extend_from_slice(&points[start..]);
        filler.points.extend(inner_points.iter().map(|&(point, _)| point));

        // The fill's triangles are moved to the end, and numbered as in the filler.
        let mut border_count = 0;
        for at in 0..triangles.len() {
            if triangles[at][0] < first {
                triangles.swap(border_count, at);
                border_count += 1;
            }
        }
        triangles[border_count..].as_flattened_mut().iter_mut().for_each(|corner| *corner -= first);
        half_edges.boundary(filler.points.len(), &triangles[border_count..]).for_each(|edge| filler.add_edge(edge, 1));
        filler.run(Rule::Positive, Goal::Triangles)?;
        flipper.make_delaunay(&filler.points, &mut filler.triangles);

        triangles.truncate(border_count);
        triangles.extend(filler.triangles.iter().map(|corners| corners.map(|corner| corner + first)));
        points.truncate(start);
        points.extend_from_slice(&filler.points);
        shape.heights.extend(inner_points.iter().map(|&(_, height)| height));
        for crossing in &filler.crossings {
            let [from, to] = [crossing.from, crossing.to].map(|point| shape.heights[start + point as usize]);
            shape.heights.push(super::shape::lerp(from, to, crossing.t));
        }
        Ok(())
    }

    /// Finds the slope at each point, from the normals of its triangles weighted by their areas.
    pub fn find_slopes(&mut self, points: &[Vec2], heights: &[f32], triangles: &[[u32; 3]]) {
        let position = |point: u32| {
            let Vec2 { x, y: z } = points[point as usize];
            DVec3::new(x.into(), heights[point as usize].into(), z.into())
        };
        self.normals.clear();
        self.normals.resize(points.len(), DVec3::ZERO);
        for corners in triangles {
            let [a, b, c] = corners.map(position);
            let normal = (b - a).cross(c - a);
            corners.iter().for_each(|&corner| self.normals[corner as usize] += normal);
        }
        let slope = |normal: &DVec3| {
            let rise = normal.y.max(normal.x.abs().max(normal.z.abs()) / STEEPEST).max(f64::MIN_POSITIVE);
            Vec2::new((-normal.x / rise) as f32, (-normal.z / rise) as f32)
        };
        self.slopes.clear();
        self.slopes.extend(self.normals.iter().map(slope));
    }
}
