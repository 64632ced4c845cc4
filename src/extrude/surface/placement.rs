//! Eight cross-sections with their size and roll applied, ready to place and shade a vertex of the profile.

use crate::extrude::profile::Mapping;
use crate::extrude::sections::{CrossSection, Detail, Page, field};
use crate::extrude::spine::sines_and_cosines;
use crate::simd::*;
use glam::{Vec2, Vec3};

/// A face has no normal if the square of the sine between its two directions is below this: it would be rounding.
pub const LEAST_SINE_SQUARED: f32 = 1e-7;
/// Nor has one whose size squared is near the denormal floats.
const LEAST_SQUARE: f32 = 1e-35;
/// The steepest that a taper or a twist tilts a normal, as a tangent.
const GREATEST_LEAN: f32 = 100.0;

/// Where eight cross-sections put the profile's coordinates.
#[derive(Clone, Copy)]
pub struct Placement<S: Simd> {
    pub origin: Vec3x8<S>,
    /// The moves for one unit of the profile's x and y.
    pub axes: [Vec3x8<S>; 2],
    /// The hinge, in the profile's coordinates. Only for bent cross-sections.
    hinge: Vec2x8<S>,
}

impl<S: Simd> Placement<S> {
    #[inline(always)]
    pub fn new(simd: S, page: &Page, at: usize, detail: Detail) -> Self {
        let VecNx8([width, height]) = page.vectors(simd, field!(size), at);
        let mut right: Vec3x8<S> = page.vectors(simd, field!(right), at);
        let mut up: Vec3x8<S> = page.vectors(simd, field!(up), at);
        let mut hinge = VecNx8::splat(simd, Vec2::X);
        if detail == Detail::Bent {
            hinge = page.vectors(simd, field!(hinge), at);
        }
        if detail >= Detail::Varying {
            let (sine, cosine) = sines_and_cosines(page.numbers(simd, field!(roll), at));
            (right, up) = (right * cosine - up * sine, up * cosine + right * sine);
            let VecNx8([x, y]) = hinge;
            hinge = VecNx8([x * cosine - y * sine, y * cosine + x * sine]);
        }
        Self {
            origin: page.vectors(simd, field!(origin), at),
            axes: [right * width, up * height],
            hinge: VecNx8([hinge.0[0] * width, hinge.0[1] * height]),
        }
    }

    /// How far a point of the profile lies along the hinge.
    #[inline(always)]
    pub fn across_hinge(&self, point: Vec2) -> f32x8<S> {
        self.hinge.0[0] * point.x + self.hinge.0[1] * point.y
    }

    /// The moves from the path to a point of the profile.
    #[inline(always)]
    pub fn displacement(&self, point: Vec2, page: &Page, at: usize, detail: Detail) -> Vec3x8<S> {
        let straight = self.axes[0] * point.x + self.axes[1] * point.y;
        if detail != Detail::Bent {
            return straight;
        }
        let simd = self.hinge.0[0].simd;
        let across = self.across_hinge(point);
        let along_hinge: Vec3x8<S> = page.vectors(simd, field!(pulls), at);
        let against_hinge = page.vectors(simd, field!(pulls) + 3, at);
        straight + along_hinge.or(across.simd_ge(0.0), against_hinge) * across.abs()
    }
}

/// What the normals of eight cross-sections are made from.
#[derive(Clone, Copy)]
pub struct Shading<S: Simd> {
    /// The unit direction of travel.
    pub direction: Vec3x8<S>,
    /// The normals of edges along the profile's x and y, each as long as its edge is across the path.
    normals: [Vec3x8<S>; 2],
    /// A normal whose square is below this is only rounding.
    least_squares: Vec2x8<S>,
}

impl<S: Simd> Shading<S> {
    #[inline(always)]
    pub fn new(simd: S, page: &Page, at: usize, placement: &Placement<S>) -> Self {
        let direction: Vec3x8<S> = page.vectors(simd, field!(direction), at);
        let direction = direction * (1.0 / (direction.dot(direction) + LEAST_SQUARE).sqrt());
        let [x, y] = placement.axes;
        Self {
            direction,
            normals: [direction.cross(x), direction.cross(y)],
            least_squares: VecNx8([x.dot(x), y.dot(y)]) * LEAST_SINE_SQUARED,
        }
    }

    /// How the profile faces where it has some unit direction, before any lean.
    #[inline(always)]
    pub fn facing(&self, tangent: Vec2) -> Facing<S> {
        let simd = self.direction.0[0].simd;
        let product = self.normals[0] * tangent.x + self.normals[1] * tangent.y;
        let square = product.dot(product);
        let least = self.least_squares.0[0] * tangent.x.abs() + self.least_squares.0[1] * tangent.y.abs();
        let has_area = square.simd_gt(least + LEAST_SQUARE);
        let inverse_length = has_area.select(1.0 / square.sqrt(), f32x8::splat(simd, 0.0));
        Facing {
            normal: (product * inverse_length).or(has_area, VecNx8::splat(simd, Vec3::Y)),
            along: self.direction.or(has_area, VecNx8::splat(simd, Vec3::Z)),
            inverse_length,
        }
    }
}

/// The unit normals of the surface at eight cross-sections, and its unit directions along the line.
#[derive(Clone, Copy)]
pub struct Facing<S: Simd> {
    pub normal: Vec3x8<S>,
    along: Vec3x8<S>,
    /// One over the length that a unit of the profile's edge has across the path, or zero.
    inverse_length: f32x8<S>,
}

impl<S: Simd> Facing<S> {
    /// The unit directions in which u rises.
    #[inline(always)]
    pub fn tangent(&self, mapping: Mapping) -> Vec3x8<S> {
        match mapping {
            Mapping::Around => self.normal.cross(self.along),
            Mapping::LeftSide => self.along * -1.0,
            Mapping::RightSide => self.along,
        }
    }

    /// The surface leans by how fast a point moves outwards, as the profile grows and rolls. These are the leans for
    /// one unit of the point's x and y, where the profile has some unit direction.
    #[inline(always)]
    pub fn leans(&self, tangent: Vec2, page: &Page, at: usize) -> Vec2x8<S> {
        let simd = self.inverse_length.simd;
        let VecNx8([width, height]) = page.vectors(simd, field!(size), at);
        let VecNx8([roll_rate, width_rate, height_rate]) = page.vectors(simd, field!(roll_rate), at);
        let outward_x = height * -tangent.y * self.inverse_length;
        let outward_y = width * tangent.x * self.inverse_length;
        VecNx8([
            width_rate * outward_x - roll_rate * width * outward_y,
            height_rate * outward_y + roll_rate * height * outward_x,
        ])
    }

    /// The same surface at a point of the profile, given its `leans`.
    #[inline(always)]
    pub fn leaned(&self, VecNx8([for_x, for_y]): Vec2x8<S>, point: Vec2) -> Self {
        let lean = for_x * point.x + for_y * point.y;
        let lean = lean.abs().simd_lt(GREATEST_LEAN).select(lean, f32x8::splat(lean.simd, 0.0));
        let cosine = 1.0 / (lean * lean + 1.0).sqrt();
        Self {
            normal: (self.normal - self.along * lean) * cosine,
            along: (self.along + self.normal * lean) * cosine,
            ..*self
        }
    }
}
