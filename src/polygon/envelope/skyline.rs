//! The upper envelope of edges that arrive in the order of the line that they belong to.
//!
//! Once a later part of the line rises over an earlier part, it stays over it all the way to the right, because both
//! are drawn by one convex pen. So the envelope is a stack, as in the distance transform of Felzenszwalb and
//! Huttenlocher (2012): a new edge is either wholly hidden, or replaces everything from some x on.

use glam::DVec2;

/// A straight edge that runs from left to right.
#[derive(Clone, Copy)]
pub struct Edge {
    /// Its ends.
    pub outer: [DVec2; 2],
    /// The matching points at the other side of the soft edge.
    pub inner: [DVec2; 2],
    /// The matching places along the line.
    pub places: [f64; 2],
}

impl Edge {
    #[inline(always)]
    fn fraction_at(&self, x: f64) -> f64 {
        (x - self.outer[0].x) / (self.outer[1].x - self.outer[0].x)
    }

    #[inline(always)]
    fn height_at(&self, x: f64) -> f64 {
        self.outer[0].y + (self.outer[1].y - self.outer[0].y) * self.fraction_at(x)
    }

    /// Moves the left end (0) or the right end (1) along the edge.
    #[inline(always)]
    fn move_end(&mut self, end: usize, x: f64) {
        let fraction = self.fraction_at(x);
        self.outer[end] = DVec2::new(x, self.height_at(x));
        self.inner[end] = self.inner[0] + (self.inner[1] - self.inner[0]) * fraction;
        self.places[end] = self.places[0] + (self.places[1] - self.places[0]) * fraction;
    }
}

/// The highest of the edges so far, from left to right. Until the last has arrived there may be steps between them.
#[derive(Default)]
pub struct Skyline {
    edges: Vec<Edge>,
}

impl Skyline {
    pub fn clear(&mut self) {
        self.edges.clear();
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Keeps what shows of an edge. One that runs from right to left faces down, and never shows.
    #[inline(always)]
    pub fn offer(&mut self, edge: Edge) {
        let [from, to] = edge.outer;
        if from.x >= to.x {
            return;
        }
        if self.edges.last().is_none_or(|last| last.outer[1].x <= from.x) {
            return self.edges.push(edge);
        }
        let under_end = self.edges.iter().rposition(|other| other.outer[0].x < to.x);
        if let Some([left, right]) = under_end.map(|at| self.edges[at].outer)
            && right.x >= to.x
            && (right - left).perp_dot(to - left) <= 0.0
        {
            return;
        }
        self.edges.truncate(under_end.map_or(0, |at| at + 1));
        self.replace_end(edge);
    }

    /// Adds an edge whose right end shows, and removes what it hides.
    #[inline(always)]
    fn replace_end(&mut self, mut edge: Edge) {
        while let Some(top) = self.edges.last_mut() {
            // The range of x that both edges span.
            let left = if top.outer[0].x > edge.outer[0].x { top.outer[0].x } else { edge.outer[0].x };
            let right = if top.outer[1].x < edge.outer[1].x { top.outer[1].x } else { edge.outer[1].x };
            if right <= left {
                break;
            }
            let lead_at_left = edge.height_at(left) - top.height_at(left);
            let lead_at_right = edge.height_at(right) - top.height_at(right);
            let takes_over = if lead_at_right <= 0.0 {
                right
            } else if lead_at_left < 0.0 {
                left + (right - left) * (lead_at_left / (lead_at_left - lead_at_right))
            } else {
                left
            };
            if takes_over <= top.outer[0].x {
                self.edges.pop();
                continue;
            }
            if takes_over >= edge.outer[1].x {
                return;
            }
            top.move_end(1, takes_over);
            edge.move_end(0, takes_over);
            break;
        }
        self.edges.push(edge);
    }
}
