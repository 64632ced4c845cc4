//! Cuts triangles and rings to a box, one side at a time (Sutherland and Hodgman, 1974).

use super::Bounds;
use glam::Vec2;

/// Each side can add one corner to a triangle. Rounding can bend a sliver, which a side then cuts twice.
const MOST_CORNERS: usize = 16;

/// A bit for each side of the box beyond which a point lies (Cohen and Sutherland's outcode).
#[inline]
pub fn outcode(point: Vec2, window: Bounds) -> u8 {
    (point.cmplt(window.min).bitmask() | point.cmpgt(window.max).bitmask() << 2) as u8
}

/// What is left of a triangle: a convex polygon, whose corners each carry a value.
pub struct Clipped<T> {
    corners: [(Vec2, T); MOST_CORNERS],
    count: usize,
}

impl<T: Copy> Clipped<T> {
    /// Cuts a triangle. `lerp` gives the value part of the way along an edge.
    pub fn new(triangle: [(Vec2, T); 3], window: Bounds, lerp: impl Fn(T, T, f32) -> T) -> Self {
        let mut polygon = Self { corners: [triangle[0]; MOST_CORNERS], count: 3 };
        polygon.corners[..3].copy_from_slice(&triangle);
        let crossed = triangle.iter().fold(0, |sides, corner| sides | outcode(corner.0, window));
        for side in (0..4).filter(|side| crossed >> side & 1 == 1) {
            let mut cut = Self { count: 0, ..polygon };
            cut_at_side(polygon.corners(), window, side, &lerp, |corner| cut.push(corner));
            polygon = cut;
        }
        polygon
    }

    /// The corners, in the triangle's own order. There are none if it lay outside.
    pub fn corners(&self) -> &[(Vec2, T)] {
        &self.corners[..self.count]
    }

    fn push(&mut self, corner: (Vec2, T)) {
        if let Some(place) = self.corners.get_mut(self.count) {
            *place = corner;
            self.count += 1;
        }
    }
}

/// Cuts rings of any shape. Where one leaves the box it runs along the sides, so its winding inside is unchanged.
#[derive(Default)]
pub struct RingClipper<T> {
    /// The ring to cut, and then what is left of it.
    pub ring: Vec<(Vec2, T)>,
    uncut: Vec<(Vec2, T)>,
}

impl<T: Copy> RingClipper<T> {
    /// Cuts the ring. `lerp` gives the value part of the way along an edge.
    pub fn cut(&mut self, window: Bounds, lerp: impl Fn(T, T, f32) -> T) {
        let Self { ring, uncut } = self;
        let crossed = ring.iter().fold(0, |sides, corner| sides | outcode(corner.0, window));
        for side in (0..4).filter(|side| crossed >> side & 1 == 1) {
            std::mem::swap(ring, uncut);
            ring.clear();
            cut_at_side(uncut, window, side, &lerp, |corner| ring.push(corner));
        }
    }
}

/// Gives `keep` the corners that are left of a ring once it is cut at one side, which is a bit of an outcode.
#[inline]
fn cut_at_side<T: Copy>(
    ring: &[(Vec2, T)],
    window: Bounds,
    side: usize,
    lerp: &impl Fn(T, T, f32) -> T,
    mut keep: impl FnMut((Vec2, T)),
) {
    let axis = side % 2;
    let limit = if side < 2 { window.min[axis] } else { window.max[axis] };
    let is_inside = |point: Vec2| outcode(point, window) >> side & 1 == 0;
    let Some(&(mut previous)) = ring.last() else { return };
    for &corner in ring {
        // Always going from the inner end makes the two triangles on an edge agree.
        match (is_inside(previous.0), is_inside(corner.0)) {
            (true, false) => keep(crossing(previous, corner, axis, limit, lerp)),
            (false, true) => keep(crossing(corner, previous, axis, limit, lerp)),
            _ => {}
        }
        if is_inside(corner.0) {
            keep(corner);
        }
        previous = corner;
    }
}

fn crossing<T>(
    inner: (Vec2, T),
    outer: (Vec2, T),
    axis: usize,
    limit: f32,
    lerp: impl Fn(T, T, f32) -> T,
) -> (Vec2, T) {
    // When zoomed far in, the ends can be millions of pixels away.
    let from = inner.0.as_dvec2();
    let edge = outer.0.as_dvec2() - from;
    let fraction = (f64::from(limit) - from[axis]) / edge[axis];
    let mut point = (from + edge * fraction).as_vec2();
    point[axis] = limit;
    (point, lerp(inner.1, outer.1, fraction as f32))
}
