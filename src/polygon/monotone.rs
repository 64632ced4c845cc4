//! Triangulates the band between two chains that both run from left to right.
//!
//! This is the stack algorithm for a monotone polygon (Garey, Johnson, Preparata and Tarjan, 1978). It visits the
//! vertices in order of x. The stack holds those that still lack a triangle to their right, and they always form a
//! reflex chain.

use glam::Vec2;

/// The memory for triangulating.
#[derive(Default)]
pub struct MonotoneFiller {
    stack: Vec<(u32, Vec2)>,
}

impl MonotoneFiller {
    /// Adds clockwise triangles. Each chain gives the number and position of its vertices, and x must never fall.
    /// Wherever the upper chain dips under the lower one, nothing is filled.
    #[inline]
    pub fn fill(
        &mut self,
        upper: impl Iterator<Item = (u32, Vec2)>,
        lower: impl Iterator<Item = (u32, Vec2)>,
        triangles: &mut Vec<[u32; 3]>,
    ) {
        let mut upper = upper.peekable();
        let mut lower = lower.peekable();
        let stack = &mut self.stack;
        stack.clear();
        let mut was_upper = false;
        loop {
            let lower_x = lower.peek().map_or(f32::INFINITY, |(_, point)| point.x);
            let on_upper = upper.next_if(|(_, point)| point.x <= lower_x);
            let is_upper = on_upper.is_some();
            let Some(vertex) = on_upper.or_else(|| lower.next()) else { return };

            // Adds the triangle between an edge of the stacked chain and the new vertex, if that lies inside the band.
            let mut clip = |left: (u32, Vec2), right: (u32, Vec2)| {
                let [a, b] = if was_upper { [left, right] } else { [right, left] };
                let is_clockwise = (b.1 - a.1).perp_dot(vertex.1 - a.1) < 0.0;
                if is_clockwise {
                    triangles.push([a.0, b.0, vertex.0]);
                }
                is_clockwise
            };
            if is_upper == was_upper {
                while let [.., left, right] = stack[..]
                    && clip(left, right)
                {
                    stack.pop();
                }
            } else if let Some(&top) = stack.last() {
                // A vertex of the other chain sees the whole stack.
                for edge in stack.windows(2) {
                    clip(edge[0], edge[1]);
                }
                stack.clear();
                stack.push(top);
            }
            stack.push(vertex);
            was_upper = is_upper;
        }
    }
}
