//! The edges under the sweep line, from bottom to top: the *status* of the sweep.
//!
//! They form a circular doubly linked list, so an edge's neighbours are found at once. A vertex that no edge leads to
//! must be searched for. For that some edges hold *bookmarks*, which are kept in a sorted list, much like the upper
//! level of a skip list:
//!
//! ```text
//! bookmarks   0 ---------------- 1 ---------------- 2         1. bisect these
//! edges    SENTINEL - e - e - e - e - e - e - e - e - e - e    2. walk up from the one found
//! ```
//!
//! A long walk leaves new bookmarks behind it. Invariant: a bookmark and its holder name each other.

use super::frontier::Frontier;
use super::graph::NONE;
use super::paged_list::PagedList;
use crate::polygon::predicates::side;
use glam::DVec2;
use std::ops::{Index, IndexMut};

/// The edge that stands below all the others, and above them.
pub const SENTINEL: u32 = 0;
/// The edges from one new bookmark to the next.
const SPACING: usize = 4;

/// An edge that the sweep line meets. Its *span* is the space between it and the next edge above.
#[derive(Clone, Copy, Default)]
pub struct ActiveEdge {
    pub start: DVec2,
    pub end: DVec2,
    pub start_vertex: u32,
    /// `NONE` for the sentinel and for an edge that has been removed.
    pub end_vertex: u32,
    /// The winding number above it, less that below.
    pub weight: i32,
    /// The winding number of the span above.
    pub winding: i32,
    /// The frontier of the span above, if that is inside.
    pub frontier: Frontier,
    pub below: u32,
    pub above: u32,
    bookmark: u32,
}

impl ActiveEdge {
    /// Positive for a point above the edge's line.
    #[inline(always)]
    pub fn side(&self, point: DVec2) -> f64 {
        side(self.start, self.end, point)
    }
}

#[derive(Default)]
pub struct ActiveEdges {
    edges: Vec<ActiveEdge>,
    free_edges: Vec<u32>,
    /// The edge that holds each bookmark.
    holders: Vec<u32>,
    free_bookmarks: Vec<u32>,
    /// The bookmarks from bottom to top. The sentinel holds the first.
    bookmarks: PagedList,
}

impl ActiveEdges {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.edges.push(ActiveEdge { end_vertex: NONE, ..ActiveEdge::default() });
        self.free_edges.clear();
        self.free_bookmarks.clear();
        self.holders.clear();
        self.holders.push(SENTINEL);
        self.bookmarks.clear();
    }

    /// The highest edge that passes strictly below a point.
    #[inline(always)]
    pub fn find_below(&mut self, point: DVec2) -> u32 {
        let (edges, holders) = (&self.edges[..], &self.holders[..]);
        let bookmark = self.bookmarks.last_where(
            #[inline(always)]
            move |bookmark| edges[holders[bookmark as usize] as usize].side(point) > 0.0,
        );
        let mut edge = holders[bookmark as usize];
        let mut steps = 0;
        loop {
            let next = self[edge].above;
            if next == SENTINEL || self[next].side(point) <= 0.0 {
                break;
            }
            edge = next;
            steps += 1;
        }
        if steps >= 2 * SPACING {
            self.add_bookmarks(bookmark, steps / SPACING - 1);
        }
        edge
    }

    /// Adds `count` evenly spaced bookmarks above one.
    #[inline(never)]
    fn add_bookmarks(&mut self, mut previous: u32, count: usize) {
        let mut edge = self.holders[previous as usize];
        for _ in 0..count {
            edge = (0..SPACING).fold(edge, |edge, _| self[edge].above);
            // Rounded crossings leave edges a little out of order, which could lead a walk past the next bookmark.
            if self[edge].bookmark != NONE {
                break;
            }
            let bookmark = self.free_bookmarks.pop().unwrap_or_else(|| {
                self.holders.push(edge);
                self.holders.len() as u32 - 1
            });
            self.give(bookmark, edge);
            self.bookmarks.insert_after(previous, bookmark);
            previous = bookmark;
        }
    }

    fn give(&mut self, bookmark: u32, edge: u32) {
        self.holders[bookmark as usize] = edge;
        self[edge].bookmark = bookmark;
    }

    /// Links a blank edge just above another.
    #[inline(always)]
    pub fn insert_above(&mut self, below: u32) -> u32 {
        let above = self[below].above;
        let edge = self.free_edges.pop().unwrap_or_else(|| {
            self.edges.push(ActiveEdge::default());
            self.edges.len() as u32 - 1
        });
        self[edge].below = below;
        self[edge].above = above;
        self[edge].bookmark = NONE;
        self[below].above = edge;
        self[above].below = edge;
        edge
    }

    /// Unlinks an edge.
    #[inline(always)]
    pub fn remove(&mut self, edge: u32) {
        let ActiveEdge { below, above, bookmark, .. } = self[edge];
        debug_assert!(edge != SENTINEL && self[below].above == edge && self[above].below == edge, "the edge is linked");
        debug_assert!(bookmark == NONE || self.holders[bookmark as usize] == edge);
        self[below].above = above;
        self[above].below = below;
        self[edge].end_vertex = NONE;
        self.free_edges.push(edge);
        if bookmark != NONE {
            self.hand_over(bookmark, below);
        }
    }

    /// Gives a bookmark to the edge below its holder, or retires it if that has one.
    #[inline(never)]
    fn hand_over(&mut self, bookmark: u32, heir: u32) {
        if self[heir].bookmark == NONE {
            self.give(bookmark, heir);
        } else {
            self.bookmarks.remove(bookmark);
            self.free_bookmarks.push(bookmark);
        }
    }
}

impl Index<u32> for ActiveEdges {
    type Output = ActiveEdge;

    #[inline(always)]
    fn index(&self, edge: u32) -> &ActiveEdge {
        &self.edges[edge as usize]
    }
}

impl IndexMut<u32> for ActiveEdges {
    #[inline(always)]
    fn index_mut(&mut self, edge: u32) -> &mut ActiveEdge {
        &mut self.edges[edge as usize]
    }
}
