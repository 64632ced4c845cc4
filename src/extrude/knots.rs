//! Points with a size, a roll and a colour, and the smooth curve through them.

use crate::color::MwColor;
use crate::error;
use crate::error::Result;
use crate::input;
use crate::polyline::{is_repeat, nearest_on_segment, remove_repeats};
use glam::{Vec2, Vec3};

/// One span of the curve is halved at most this often.
const DEEPEST: u32 = 8;
/// A size is kept between these, so that a taper's tip still has normals and no product overflows.
const SIZES: [f32; 2] = [1e-4, 1e4];

/// One point of a line.
#[derive(Clone, Copy, Debug)]
pub struct Knot {
    /// Where it is.
    pub point: Vec3,
    /// Multiplies the profile's width and height.
    pub size: Vec2,
    /// Radians that the profile turns, clockwise as seen from behind.
    pub roll: f32,
    /// Its colour.
    pub color: MwColor,
}

impl Knot {
    /// Requires factors for the width or the height that are in range.
    pub fn check_sizes<const N: usize>(kind: &str, sizes: &[[f32; N]]) -> Result {
        let (flat, most) = (sizes.as_flattened(), SIZES[1]);
        match flat.iter().position(|factor| !(0.0..=most).contains(factor)) {
            Some(at) => {
                Err(error!(InvalidArgument, "{kind} {} holds {}, and must be from 0 to {most}", at / N, flat[at]))
            }
            None => Ok(()),
        }
    }

    /// The size for a factor.
    #[inline(always)]
    pub fn size(factor: f32) -> f32 {
        factor.clamp(SIZES[0], SIZES[1])
    }

    /// The knot a fraction `t` of the way to another.
    pub fn lerp(self, to: Self, t: f32) -> Self {
        Self {
            point: self.point + (to.point - self.point) * t,
            size: self.size.lerp(to.size, t),
            roll: self.roll + (to.roll - self.roll) * t,
            color: self.color.lerp(to.color, t),
        }
    }

    /// Whether two knots are too near for a direction between them.
    #[inline(always)]
    pub fn repeats(&self, point: Vec3) -> bool {
        is_repeat(self.point, point)
    }
}

/// The memory for smoothing.
#[derive(Default)]
pub struct Knots {
    given: Vec<Knot>,
    smooth: Vec<Knot>,
}

impl Knots {
    /// Samples the centripetal Catmull-Rom curve through the knots, straying from it by at most `tolerance`.
    pub fn smooth(&mut self, knots: impl Iterator<Item = Knot>, is_closed: bool, tolerance: f32) -> Result<&[Knot]> {
        let Self { given, smooth } = self;
        given.clear();
        given.extend(knots);
        remove_repeats(given, is_closed, |knot| knot.point);
        let count = given.len();
        if count < 3 {
            return Ok(given);
        }
        let velocity = |at: usize| {
            let [before, point, after] = [at + count - 1, at, at + 1].map(|at| given[at % count].point);
            let legs = match at {
                0 if !is_closed => [after - point; 2],
                _ if !is_closed && at == count - 1 => [point - before; 2],
                _ => [point - before, after - point],
            };
            let [first, second] = legs.map(|leg| leg.length().sqrt());
            (legs[0] * (second / first) + legs[1] * (first / second)) / (first + second)
        };
        smooth.clear();
        smooth.push(given[0]);
        let mut leaving = velocity(0);
        for at in 0..count - usize::from(!is_closed) {
            let (from, to, arriving) = (given[at], given[(at + 1) % count], velocity(at + 1));
            let third = from.point.distance(to.point).sqrt() / 3.0;
            flatten(from, [from.point + leaving * third, to.point - arriving * third], to, tolerance, DEEPEST, smooth);
            input::shape_size(smooth.len())?;
            leaving = arriving;
        }
        Ok(smooth)
    }
}

/// Appends the points of a cubic Bézier curve, but for the first.
fn flatten(from: Knot, [b, c]: [Vec3; 2], to: Knot, tolerance: f32, depth: u32, out: &mut Vec<Knot>) {
    let (a, d) = (from.point, to.point);
    // The curve strays from its chord by at most three quarters as much as its control points do.
    let strays = |control: Vec3| 0.75 * control.distance(nearest_on_segment(a, d, control)) > tolerance;
    if depth == 0 || !(strays(b) || strays(c)) {
        return out.push(to);
    }
    let (ab, bc, cd) = (a.midpoint(b), b.midpoint(c), c.midpoint(d));
    let (abc, bcd) = (ab.midpoint(bc), bc.midpoint(cd));
    let middle = Knot { point: abc.midpoint(bcd), ..from.lerp(to, 0.5) };
    flatten(from, [ab, abc], middle, tolerance, depth - 1, out);
    flatten(middle, [bcd, cd], to, tolerance, depth - 1, out);
}
