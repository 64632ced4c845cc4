//! The edges under the sweep line, from bottom to top.
//!
//! Links give an edge's neighbours at once. To place a vertex that no edge leads to, some edges hold *posts*: a binary
//! search finds the last post below the vertex, and a walk does the rest. A long walk leaves new posts behind it.

use super::frontier::Frontier;
use super::graph::NONE;
use crate::polygon::predicates::side;
use glam::DVec2;
use std::ops::{Index, IndexMut};

/// The edge that stands below all the others, and above them.
pub const RIM: u32 = 0;
/// The fewest edges from one new post to the next.
const LEAST_SPACING: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct ActiveEdge {
    pub start: DVec2,
    pub end: DVec2,
    pub start_vertex: u32,
    pub end_vertex: u32,
    pub weight: i32,
    /// The winding number of the span above.
    pub winding: i32,
    /// The frontier of the span above, if that is inside.
    pub frontier: Frontier,
    pub below: u32,
    pub above: u32,
    post: u32,
}

impl ActiveEdge {
    /// Positive for a point above the edge's line.
    #[inline(always)]
    pub fn side(&self, point: DVec2) -> f64 {
        side(self.start, self.end, point)
    }
}

#[derive(Default)]
pub struct Active {
    edges: Vec<ActiveEdge>,
    free_edges: Vec<u32>,
    /// The edge that holds each post.
    holders: Vec<u32>,
    free_posts: Vec<u32>,
    /// The posts from bottom to top. The rim holds the first.
    posts: Vec<u32>,
}

impl Active {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.edges.push(ActiveEdge { end_vertex: NONE, ..ActiveEdge::default() });
        self.free_edges.clear();
        self.free_posts.clear();
        for list in [&mut self.holders, &mut self.posts] {
            list.clear();
            list.push(0);
        }
    }

    /// The highest edge that passes strictly below a point.
    #[inline(always)]
    pub fn find_below(&mut self, point: DVec2) -> u32 {
        let holder = |post: u32| self.holders[post as usize];
        let place = self.posts[1..].partition_point(|&post| self[holder(post)].side(point) > 0.0);
        let (mut edge, mut steps) = (holder(self.posts[place]), 0);
        loop {
            let next = self[edge].above;
            if next == RIM || self[next].side(point) <= 0.0 {
                break;
            }
            (edge, steps) = (next, steps + 1);
        }
        // Adding a post moves those after it, so the more there are, the further apart they stand.
        let spacing = LEAST_SPACING + self.posts.len() / 1024;
        if steps >= 2 * spacing {
            self.add_posts(place, steps / spacing - 1, spacing);
        }
        edge
    }

    #[inline(never)]
    fn add_posts(&mut self, after: usize, count: usize, spacing: usize) {
        let (mut edge, old_count) = (self.holders[self.posts[after] as usize], self.posts.len());
        for _ in 0..count {
            edge = (0..spacing).fold(edge, |edge, _| self[edge].above);
            // Rounded crossings leave edges a little out of order, which could lead a walk past the next post.
            if self[edge].post != NONE {
                break;
            }
            let post = self.free_posts.pop().unwrap_or_else(|| {
                self.holders.push(edge);
                self.holders.len() as u32 - 1
            });
            (self.holders[post as usize], self[edge].post) = (edge, post);
            self.posts.push(post);
        }
        let added = self.posts.len() - old_count;
        self.posts[after + 1..].rotate_right(added);
    }

    /// Links a blank edge just above another.
    #[inline(always)]
    pub fn insert_above(&mut self, below: u32) -> u32 {
        let above = self[below].above;
        let edge = self.free_edges.pop().unwrap_or_else(|| {
            self.edges.push(ActiveEdge::default());
            self.edges.len() as u32 - 1
        });
        (self[edge].below, self[edge].above, self[edge].post) = (below, above, NONE);
        (self[below].above, self[above].below) = (edge, edge);
        edge
    }

    #[inline(always)]
    pub fn remove(&mut self, edge: u32) {
        let ActiveEdge { below, above, post, .. } = self[edge];
        (self[below].above, self[above].below, self[edge].end_vertex) = (above, below, NONE);
        self.free_edges.push(edge);
        if post != NONE {
            self.hand_over(post, below);
        }
    }

    /// Gives a post to the edge below its holder, or retires it if that has one.
    #[inline(never)]
    fn hand_over(&mut self, post: u32, heir: u32) {
        const RUN: usize = 64;
        if self[heir].post == NONE {
            (self.holders[post as usize], self[heir].post) = (heir, post);
            return;
        }
        let run = self.posts.chunks(RUN).position(|run| run.contains(&post)).unwrap_or(0) * RUN;
        self.posts.remove(run + self.posts[run..].iter().position(|&other| other == post).unwrap_or(0));
        self.free_posts.push(post);
    }
}

impl Index<u32> for Active {
    type Output = ActiveEdge;

    #[inline(always)]
    fn index(&self, edge: u32) -> &ActiveEdge {
        &self.edges[edge as usize]
    }
}

impl IndexMut<u32> for Active {
    #[inline(always)]
    fn index_mut(&mut self, edge: u32) -> &mut ActiveEdge {
        &mut self.edges[edge as usize]
    }
}
