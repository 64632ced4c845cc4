//! A shape that lies on the ground.

use super::field::{HeightField, floor_within, is_whole};
use super::leaves::BLOCK;
use crate::error::Result;
use crate::limits::MW_MAX_DRAPED_VERTICES;
use crate::{ensure, input};
use glam::{DVec2, IVec2, Vec2};

/// The rows of nodes that are remembered. No leaf spans as many.
const REMEMBERED_ROWS: usize = 2 * BLOCK as usize;

/// Triangles whose vertices all lie on the ground.
#[derive(Default)]
pub struct Patch {
    /// The x and z of each vertex.
    pub points: Vec<Vec2>,
    /// The ground's height at each.
    pub heights: Vec<f32>,
    /// The ground's slope at each, for shading. See [`super::normal_of`].
    pub slopes: Vec<Vec2>,
    /// Set it to leave `slopes` empty, which saves much of the work when nothing is shaded.
    pub skips_slopes: bool,
    /// Clockwise triangles.
    pub triangles: Vec<[u32; 3]>,
    /// Each vertex in grid space.
    pub(super) places: Vec<DVec2>,
    /// The vertex that each node of the latest rows may have. It is never cleared: an entry counts only if it names a
    /// vertex from `first_node` on that is at that node.
    node_vertices: Vec<u32>,
    first_node: u32,
    first_column: i32,
    columns: usize,
}

impl Patch {
    /// Adds the vertices and triangles of another.
    pub fn append(&mut self, other: &Self) {
        let first = self.points.len() as u32;
        self.points.extend_from_slice(&other.points);
        self.heights.extend_from_slice(&other.heights);
        self.slopes.extend_from_slice(&other.slopes);
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
    }

    /// Empties it.
    pub fn clear(&mut self) {
        self.points.clear();
        self.heights.clear();
        self.slopes.clear();
        self.triangles.clear();
        self.places.clear();
    }

    /// Adds a vertex. Its height depends on its point alone, so every shape that has the point agrees.
    #[inline(always)]
    pub(super) fn add(&mut self, field: &HeightField, point: Vec2, place: DVec2) -> u32 {
        let exact = field.to_grid(point);
        let height = if is_whole(place.x) & is_whole(place.y) {
            let node = IVec2::new(floor_within(place.x, 0, field.cells.x), floor_within(place.y, 0, field.cells.y));
            field.scaled(field.raw(node))
        } else {
            field.height_at(exact)
        };
        if !self.skips_slopes {
            self.slopes.push(field.slope_at(exact));
        }
        self.push(point, place, height)
    }

    #[inline(always)]
    fn push(&mut self, point: Vec2, place: DVec2, height: f32) -> u32 {
        self.points.push(point);
        self.places.push(place);
        self.heights.push(height);
        self.points.len() as u32 - 1
    }

    /// Prepares for nodes whose columns are in a range, which are then asked for from the bottom row upwards.
    pub(super) fn expect_nodes(&mut self, first_column: i32, last_column: i32) {
        self.first_node = self.points.len() as u32;
        self.first_column = first_column;
        self.columns = (last_column - first_column + 1) as usize;
        if self.node_vertices.len() < self.columns * REMEMBERED_ROWS {
            self.node_vertices.resize(self.columns * REMEMBERED_ROWS, 0);
        }
    }

    /// The vertex at a node, which is added if it is new.
    #[inline(always)]
    pub(super) fn node(&mut self, field: &HeightField, node: IVec2) -> u32 {
        let slot = node.y as usize % REMEMBERED_ROWS * self.columns + (node.x - self.first_column) as usize;
        let place = node.as_dvec2();
        let known = self.node_vertices[slot];
        if known >= self.first_node && self.places.get(known as usize) == Some(&place) {
            return known;
        }
        if !self.skips_slopes {
            self.slopes.push(field.node_slope(node));
        }
        let vertex = self.push(field.to_plan(place), place, field.scaled(field.raw(node)));
        self.node_vertices[slot] = vertex;
        vertex
    }

    /// Adds both triangles of some cells along a row.
    #[inline(always)]
    pub(super) fn add_cells(&mut self, field: &HeightField, first: IVec2, count: i32) {
        let mut left = [self.node(field, first), self.node(field, first + IVec2::Y)];
        for x in first.x + 1..=first.x + count {
            let right = [self.node(field, IVec2::new(x, first.y)), self.node(field, IVec2::new(x, first.y + 1))];
            self.triangles.extend([[left[0], left[1], right[1]], [left[0], right[1], right[0]]]);
            left = right;
        }
    }

    pub(super) fn check_size(&self) -> Result {
        ensure!(
            self.points.len() <= MW_MAX_DRAPED_VERTICES as usize,
            LimitExceeded,
            "on the ground it passes the limit of {MW_MAX_DRAPED_VERTICES} vertices: raise the ground tolerance"
        );
        Ok(())
    }

    /// Requires that every vertex has a usable height.
    pub(super) fn check_heights(&self, field: &HeightField) -> Result {
        // With no early exit this loop is vectorised.
        if self.heights.iter().fold(true, |all, &height| all & input::is_usable(height)) {
            return Ok(());
        }
        let vertex = self.heights.iter().position(|&height| !input::is_usable(height)).unwrap_or(0);
        Err(field.unusable_near(self.points[vertex]))
    }
}
