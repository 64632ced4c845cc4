//! Drops the points that a line can spare.

use glam::Vec3;

/// Lines are simplified in pieces of this many points, which bounds the method's quadratic worst case.
const PIECE: usize = 256;

/// The point of a segment that is nearest to `point`.
#[inline(always)]
pub fn nearest_on_segment(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let t = (point - from).dot(to - from) * (1.0 / (to - from).length_squared().max(1e-30));
    from + (to - from) * if t > 0.0 { t.min(1.0) } else { 0.0 }
}

/// The memory for simplifying.
#[derive(Default)]
pub struct Simplifier {
    kept: Vec<usize>,
    ends: Vec<usize>,
}

impl Simplifier {
    /// The points to keep so that none of the others is further than `tolerance` from the line (Douglas-Peucker).
    pub fn keep(&mut self, points: &[[f32; 3]], tolerance: f32) -> &[usize] {
        self.kept.clear();
        self.kept.push(0);
        let mut start = 0;
        while start + 1 < points.len() {
            let end = self.ends.last().copied().unwrap_or((start + PIECE).min(points.len() - 1));
            if self.ends.is_empty() {
                self.ends.push(end);
            }
            let (from, to) = (points[start].into(), points[end].into());
            let mut farthest = (tolerance * tolerance, start);
            for (at, &point) in (start + 1..end).zip(&points[start + 1..]) {
                let distance = nearest_on_segment(from, to, point.into()).distance_squared(point.into());
                farthest = if distance > farthest.0 { (distance, at) } else { farthest };
            }
            if farthest.1 > start {
                self.ends.push(farthest.1);
            } else {
                self.ends.pop();
                self.kept.push(end);
                start = end;
            }
        }
        &self.kept
    }
}
