//! The area of a ring, by the shoelace formula.

use glam::DVec2;

/// The area inside a ring: positive if it runs anticlockwise, and negative if clockwise.
///
/// The ring is cut into a fan of triangles about its first point. Measuring from there, and not from the origin,
/// keeps the precision of a small ring that lies far away.
#[inline(always)]
pub fn signed_area(ring: impl IntoIterator<Item = DVec2>) -> f64 {
    let mut points = ring.into_iter();
    let Some(first) = points.next() else { return 0.0 };
    let mut previous = DVec2::ZERO;
    let mut twice_area = 0.0;
    for point in points {
        let spoke = point - first;
        twice_area += previous.perp_dot(spoke);
        previous = spoke;
    }
    twice_area / 2.0
}
