//! One half of a sweep's top between two cross-sections, as it is seen from above.
//!
//! ```text
//!     tips[0] +-----------+ tips[1]
//!             |  |        |            each line from the path to the edge is a *spoke*
//!     feet[0] o--+--------o feet[1]    --> forward
//! ```

use crate::extrude::profile::Profile;
use crate::extrude::sections::cross_section::{CrossSection, LEAST_TOP_COSINE};
use crate::polygon::Bounds;
use glam::{DVec2, DVec3, Vec2, Vec3};

/// Edges meet to within this part of the width, or this part of their coordinates, which is a few roundings.
const TOLERANCE: f64 = 2e-5;
const ROUNDING: f64 = 5e-7;
/// A hinge with more height than this does not part the left half from the right.
const GREATEST_HINGE_HEIGHT: f32 = 1e-3;
/// Legs come back alongside each other from a turn of 135 degrees, and run the same way up to one of 25.
pub const OPPOSED_COSINE: f64 = -0.707;
pub const ALIGNED_COSINE: f64 = 0.9;
/// Tops that differ in height by more than these parts of the width pass over each other: the legs of a hairpin, legs
/// that cross, and those that run the same way, such as the turns of a screw.
pub const OPPOSED_HEADROOM: f64 = 1.0 / 2.0;
const CROSSING_HEADROOM: f64 = 1.0 / 8.0;
const ALIGNED_HEADROOM: f64 = 1.0 / 500.0;

/// A side of the path, numbered as a cross-section's pulls are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Right = 0,
    Left = 1,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    /// The sign of the offsets on it.
    pub fn sign(self) -> f32 {
        if self == Self::Right { 1.0 } else { -1.0 }
    }
}

/// A line across the top, from the path to one edge.
#[derive(Clone, Copy)]
pub struct Spoke {
    pub foot: DVec3,
    pub tip: DVec3,
}

impl Spoke {
    /// One of a cross-section's two, unless the profile is not on that side or is rolled too far.
    pub fn of(section: &CrossSection, side: Side, profile: &Profile) -> Option<Self> {
        let along_top = section.rolled(Vec2::X);
        let corner = top_corner(section, along_top, side, profile);
        let place = |offset: Vec2| section.origin.as_dvec3() + section.displacement(offset).as_dvec3();
        (corner.x * side.sign() > 0.0 && along_top.x > LEAST_TOP_COSINE)
            .then(|| Self { foot: place(corner - along_top * (corner.x / along_top.x)), tip: place(corner) })
    }

    /// The point a fraction of the way out.
    pub fn at(self, fraction: f64) -> DVec3 {
        self.foot + (self.tip - self.foot) * fraction
    }
}

/// The offset of the top's edge on one side, given that of the profile's x.
fn top_corner(section: &CrossSection, along_top: Vec2, side: Side, profile: &Profile) -> Vec2 {
    let [min, max] = profile.extent();
    along_top.rotate(if side == Side::Right { max } else { max.with_x(min.x) } * section.size)
}

/// Whether each side of a cross-section can be moved without the other.
pub fn has_own_sides(section: &CrossSection) -> bool {
    section.hinge.y.abs() <= GREATEST_HINGE_HEIGHT
}

/// Bends a cross-section so that the tip of its spoke on one side moves by `shift`.
pub fn shift_tip(section: &mut CrossSection, side: Side, profile: &Profile, shift: Vec3) {
    let pull = shift / top_corner(section, section.rolled(Vec2::X), side, profile).x.abs();
    if pull.is_finite() {
        section.pulls[side as usize] += pull;
    }
}

/// Bends a cross-section so that its spoke on one side ends at `tip`.
pub fn move_tip(section: &mut CrossSection, side: Side, profile: &Profile, tip: DVec3) {
    if let Some(spoke) = Spoke::of(section, side, profile) {
        shift_tip(section, side, profile, (tip - spoke.tip).as_vec3());
    }
}

/// The axis that a top is seen along: Y, unless the path has turned over. In a plan's coordinates, z is the height.
#[derive(Clone, Copy, PartialEq)]
pub enum Plan {
    X(f64),
    Y(f64),
    Z(f64),
}

impl Plan {
    /// The plan of a top with this up.
    pub fn facing(up: Vec3) -> Self {
        if up.y.abs() > LEAST_TOP_COSINE * up.length() {
            Self::Y(up.y.signum().into())
        } else if up.x.abs() > up.z.abs() {
            Self::X(up.x.signum().into())
        } else {
            Self::Z(up.z.signum().into())
        }
    }

    /// Turns a vector from space into the plan's coordinates.
    fn project(self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        match self {
            Self::X(sign) => DVec3::new(y, z * sign, x * sign),
            Self::Y(sign) => DVec3::new(z, x * sign, y * sign),
            Self::Z(sign) => DVec3::new(x, y * sign, z * sign),
        }
    }

    /// Turns it back.
    pub fn to_space(self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        match self {
            Self::X(sign) => DVec3::new(z * sign, x, y * sign),
            Self::Y(sign) => DVec3::new(y * sign, z * sign, x),
            Self::Z(sign) => DVec3::new(x, y * sign, z * sign),
        }
    }
}

/// The top on one side of the path, from one cross-section to the next, in the coordinates of its plan.
#[derive(Clone, Copy)]
pub struct Half {
    /// The place in the list of the first cross-section.
    pub entry: usize,
    pub side: Side,
    pub plan: Plan,
    /// The first foot, the second foot, the second tip and the first tip.
    pub corners: [DVec3; 4],
    /// The unit direction of travel.
    pub forward: DVec2,
    /// The whole profile's.
    pub width: f64,
    pub tolerance: f64,
    /// Whether it may be narrowed.
    pub can_yield: bool,
    /// Whether it loses a tie to a half on the other side, as at a reversal. The narrower side does.
    pub is_lesser_side: bool,
}

impl Half {
    /// The half between two cross-sections, unless it has no area from above.
    pub fn new(entry: usize, [from, to]: [&CrossSection; 2], side: Side, profile: &Profile) -> Option<Self> {
        let first = Spoke::of(from, side, profile)?;
        let second = Spoke::of(to, side, profile)?;
        let is_join = from.origin == to.origin;
        let heading = if is_join { to.direction } else { to.origin - from.origin };
        // An upright profile keeps its up on a slope. Any other is square to its leg, but for a mitre's slant.
        let plan = Plan::facing(if from.up == Vec3::Y { Vec3::Y } else { from.up.reject_from(heading) });
        let corners = [first.foot, second.foot, second.tip, first.tip].map(|corner| plan.project(corner));
        let width = f64::from(2.0 * profile.half_span().x * from.size.x.max(to.size.x));
        let tolerance = (width * TOLERANCE).max(first.tip.abs().max(second.tip.abs()).max_element() * ROUNDING);
        let double_area = (corners[2] - corners[0]).cross(corners[3] - corners[1]).z * f64::from(side.sign());
        let [min, max] = profile.extent();
        let half = Self {
            entry,
            side,
            plan,
            corners,
            forward: plan.project(heading.as_dvec3()).truncate().try_normalize()?,
            width,
            tolerance,
            can_yield: !is_join && has_own_sides(from) && has_own_sides(to),
            is_lesser_side: (side == Side::Right) == (max.x <= -min.x),
        };
        (double_area > tolerance * width).then_some(half)
    }

    /// The spoke a fraction of the way along.
    pub fn spoke(&self, along: f64) -> Spoke {
        let [first_foot, second_foot, second_tip, first_tip] = self.corners;
        Spoke {
            foot: first_foot + (second_foot - first_foot) * along,
            tip: first_tip + (second_tip - first_tip) * along,
        }
    }

    /// How far along the spoke is that passes through a point: an inverse bilinear interpolation. It is NaN at the
    /// centre of a fan, where every spoke does.
    pub fn along_at(&self, point: DVec2) -> f64 {
        let [first_foot, second_foot, second_tip, first_tip] = self.corners.map(DVec3::truncate);
        let travel = second_foot - first_foot;
        let spoke = first_tip - first_foot;
        let swing = second_tip - second_foot - spoke;
        let gap = point - first_foot;
        // How far the point is ahead of the spoke at u is a u² + b u + c, and the root at which that falls is wanted.
        let sign = -f64::from(self.side.sign());
        let a = -swing.perp_dot(travel) * sign;
        let b = (swing.perp_dot(gap) - spoke.perp_dot(travel)) * sign;
        let c = spoke.perp_dot(gap) * sign;
        let root = (b * b - 4.0 * a * c).max(0.0).sqrt();
        if b <= 0.0 { 2.0 * c / (root - b) } else { (-b - root) / (2.0 * a) }
    }

    /// The height of the top over a point that is on it, or just off it.
    pub fn height_at(&self, point: DVec2) -> f64 {
        // Unlike `clamp`, this takes NaN to zero.
        let within = |fraction: f64| if fraction > 0.0 { fraction.min(1.0) } else { 0.0 };
        let spoke = self.spoke(within(self.along_at(point)));
        let across = (spoke.tip - spoke.foot).truncate();
        spoke.at(within((point - spoke.foot.truncate()).dot(across) / across.length_squared())).z
    }

    /// The length of the path or the edge, whichever is longer.
    pub fn length(&self) -> f64 {
        let [first_foot, second_foot, second_tip, first_tip] = self.corners;
        first_foot.distance_squared(second_foot).max(first_tip.distance_squared(second_tip)).sqrt()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.corners.map(|corner| corner.truncate().as_vec2()))
    }

    /// The difference in height from which two halves pass over each other.
    pub fn headroom(&self, other: &Self) -> f64 {
        let part = match self.forward.dot(other.forward) {
            ..OPPOSED_COSINE => OPPOSED_HEADROOM,
            ..ALIGNED_COSINE => CROSSING_HEADROOM,
            _ => ALIGNED_HEADROOM,
        };
        part * self.width.max(other.width)
    }
}
