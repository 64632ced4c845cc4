//! A shape that lies on the ground.

use super::field::HeightField;
use super::leaves::BLOCK;
use super::rounding::{floor_within, is_whole};
use crate::error::Result;
use crate::limits::MW_MAX_DRAPED_VERTICES;
use crate::simd::LANES;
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
    /// The shape's own points and its cuts, which are the first vertices, in grid space.
    pub(super) places: Vec<DVec2>,
    /// The cell of each point that is being measured, and how far across it the point is.
    located: Vec<(IVec2, Vec2)>,
    /// The vertex that each node of the latest rows may have, after a stamp. An entry counts only if its stamp is the
    /// node's row plus `first_stamp`, which rises past every row from one shape to the next.
    node_vertices: Vec<[u32; 2]>,
    first_stamp: u32,
    /// The greatest stamp that has been given out.
    last_stamp: u32,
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

    /// Leaves out the triangles that lie on the ground's holes.
    pub fn cut_holes(&mut self, field: &HeightField) {
        if field.has_holes() {
            let place = |vertex: u32| field.to_grid(self.points[vertex as usize]);
            self.triangles.retain(|&[a, b, c]| !field.is_hole_at((place(a) + place(b) + place(c)) / 3.0));
        }
    }

    /// Empties it.
    pub fn clear(&mut self) {
        self.points.clear();
        self.heights.clear();
        self.slopes.clear();
        self.triangles.clear();
        self.places.clear();
    }

    /// Adds a vertex within a face, after those that have places.
    pub(super) fn add(&mut self, field: &HeightField, point: Vec2) -> u32 {
        if !self.skips_slopes {
            self.slopes.push(field.slope(point));
        }
        self.push(point, field.height_at(field.to_grid(point)))
    }

    /// Adds a vertex that has no height or slope until `measure` is called.
    #[inline(always)]
    pub(super) fn add_unmeasured(&mut self, point: Vec2, place: DVec2) -> u32 {
        self.points.push(point);
        self.places.push(place);
        self.points.len() as u32 - 1
    }

    /// Gives each place that has no point the one in plan, and each point that has no height its height and slope.
    /// Those depend on the point alone, so every shape that has it agrees.
    #[inline(never)]
    pub(super) fn measure(&mut self, field: &HeightField) {
        let Self { points, places, heights, slopes, skips_slopes, located, .. } = self;
        let field = *field;
        let first = heights.len();
        crate::dispatch!(_simd => {
            // With no loads from the ground, these loops are vectorised.
            let known = points.len();
            points.resize(places.len(), Vec2::ZERO);
            for (point, &place) in points[known..].iter_mut().zip(&places[known..]) {
                *point = field.to_plan(place);
            }
            located.resize(located.len().max(points.len() - first), Default::default());
            for (located, &point) in located.iter_mut().zip(&points[first..]) {
                *located = field.locate(field.to_grid(point));
            }

            heights.resize(points.len(), 0.0);
            for (height, &(cell, across)) in heights[first..].iter_mut().zip(&*located) {
                *height = field.height_in(cell, across);
            }

            // A vertex at a node takes the very height that the node has. Few shapes have one.
            let is_node = |place: &DVec2| is_whole(place.x) & is_whole(place.y);
            if places[first..].iter().fold(false, |any, place| any | is_node(place)) {
                for (height, place) in heights[first..].iter_mut().zip(&places[first..]).filter(|(_, place)| is_node(place)) {
                    let node = [floor_within(place.x, 0, field.cells.x), floor_within(place.y, 0, field.cells.y)];
                    *height = field.scaled(field.raw(node.into()));
                }
            }
        });
        if !*skips_slopes {
            let located = located.iter().zip(&points[first..]);
            slopes.extend(located.map(|(&(cell, across), &point)| field.slope_in(cell, across, field.to_grid(point))));
        }
    }

    #[inline(always)]
    fn push(&mut self, point: Vec2, height: f32) -> u32 {
        let vertex = self.points.len() as u32;
        self.points.push(point);
        self.heights.push(height);
        vertex
    }

    /// Prepares for nodes whose columns are in a range, which are then asked for from the bottom row upwards.
    pub(super) fn expect_nodes(&mut self, field: &HeightField, first_column: i32, last_column: i32) {
        let stamps = field.cells.y as u32 + 1;
        if self.last_stamp.checked_add(stamps + 1).is_none() {
            self.node_vertices.clear();
            self.last_stamp = 0;
        }
        self.first_stamp = self.last_stamp + 1;
        self.last_stamp += stamps;
        self.first_column = first_column;
        self.columns = (last_column - first_column + 1) as usize;
        if self.node_vertices.len() < self.columns * REMEMBERED_ROWS {
            self.node_vertices.resize(self.columns * REMEMBERED_ROWS, [0; 2]);
        }
    }

    /// Where a node is remembered, and the stamp that an entry for it has.
    #[inline(always)]
    fn slot(&self, node: IVec2) -> (usize, u32) {
        let slot = node.y as usize % REMEMBERED_ROWS * self.columns + (node.x - self.first_column) as usize;
        (slot, self.first_stamp.wrapping_add(node.y as u32))
    }

    /// The vertex at a node, which is added if it is new.
    #[inline(always)]
    pub(super) fn node(&mut self, field: &HeightField, node: IVec2) -> u32 {
        let (slot, stamp) = self.slot(node);
        let [known_stamp, known] = self.node_vertices[slot];
        if known_stamp == stamp {
            return known;
        }
        if !self.skips_slopes {
            self.slopes.push(field.node_slope(node));
        }
        let vertex = self.push(field.to_plan(node.as_dvec2()), field.scaled(field.raw(node)));
        self.node_vertices[slot] = [stamp, vertex];
        vertex
    }

    /// Adds both triangles of some cells along a row.
    #[inline(always)]
    pub(super) fn add_cells(&mut self, field: &HeightField, first: IVec2, count: i32) {
        let mut left = [self.node(field, first), self.node(field, first + IVec2::Y)];
        let last = first + IVec2::X * count;
        let last_side = [self.node(field, last), self.node(field, last + IVec2::Y)];
        if count > 1 {
            // No other face has reached the nodes between these cells' tops, so they are new and are numbered in a row.
            let inner = count as usize - 1;
            let first_top = self.points.len() as u32;
            self.add_nodes(field, first + 1, inner);
            let (bottom_slot, bottom_stamp) = self.slot(first + IVec2::X);
            let (top_slot, top_stamp) = self.slot(first + 1);
            for step in 0..inner {
                let top = first_top + step as u32;
                self.node_vertices[top_slot + step] = [top_stamp, top];
                let [stamp, mut bottom] = self.node_vertices[bottom_slot + step];
                if stamp != bottom_stamp {
                    bottom = self.node(field, first + IVec2::X * (step as i32 + 1));
                }
                self.add_cell(left, [bottom, top]);
                left = [bottom, top];
            }
        }
        self.add_cell(left, last_side);
    }

    /// Adds vertices for some nodes along a row. They come in whole blocks, whose ends are then dropped.
    #[inline(always)]
    fn add_nodes(&mut self, field: &HeightField, first: IVec2, count: usize) {
        let end = self.points.len() + count;
        for start in (0..count).step_by(LANES) {
            let node = first + IVec2::X * start as i32;
            let mut points = [Vec2::ZERO; LANES];
            for (lane, point) in (0..).zip(&mut points) {
                *point = field.to_plan(node.as_dvec2() + DVec2::new(lane.into(), 0.0));
            }
            self.points.extend_from_slice(&points);
            self.heights.extend_from_slice(&field.raw_block(node).map(|raw| field.scaled(raw)));
            if !self.skips_slopes {
                self.slopes.extend_from_slice(&field.node_slopes(node));
            }
        }
        self.points.truncate(end);
        self.heights.truncate(end);
        self.slopes.truncate(end);
    }

    /// Each side is its bottom vertex and its top one.
    #[inline(always)]
    fn add_cell(&mut self, left: [u32; 2], right: [u32; 2]) {
        self.triangles.extend_from_slice(&[[left[0], left[1], right[1]], [left[0], right[1], right[0]]]);
    }

    #[inline(always)]
    pub(super) fn check_size(&self) -> Result {
        Self::check_count(self.points.len())
    }

    #[inline]
    pub(super) fn check_count(vertices: usize) -> Result {
        ensure!(
            vertices <= MW_MAX_DRAPED_VERTICES as usize,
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
