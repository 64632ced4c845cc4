//! One half of a sweep's top between two cross-sections, and the parts of it that other halves cover.
//!
//! ```text
//!     tips[0] +-----------+ tips[1]
//!             |  |        |            each line from the path to the edge is a *spoke*
//!     feet[0] o--+--------o feet[1]    --> forward
//! ```

use crate::extrude::profile::Profile;
use crate::extrude::sections::CrossSection;
use crate::polygon::Bounds;
use glam::{DVec3, Vec2, Vec3Swizzles};

/// Edges meet to within this part of the width, or this part of their coordinates, which is a few roundings.
const TOLERANCE: f64 = 2e-5;
const ROUNDING: f64 = 5e-7;
/// Two halves are one surface only if their ups are within 45 degrees. This is its cosine.
const LEAST_UP_COSINE: f64 = 0.707;
/// A profile that is rolled by 60 degrees no longer has its top on top. This is its cosine.
const LEAST_ROLL_COSINE: f32 = 0.5;
/// A hinge with more height than this does not part the left half from the right.
const GREATEST_HINGE_HEIGHT: f32 = 1e-3;
/// Legs come back alongside each other from a turn of 135 degrees, and run the same way up to one of 25.
const OPPOSED_COSINE: f64 = -0.707;
pub const ALIGNED_COSINE: f64 = 0.9;
/// Tops that differ in height by more than these parts of the width pass over each other: the legs of a hairpin, legs
/// that cross, and those that run the same way, such as the turns of a screw.
const OPPOSED_HEADROOM: f64 = 1.0 / 2.0;
const CROSSING_HEADROOM: f64 = 1.0 / 8.0;
const ALIGNED_HEADROOM: f64 = 1.0 / 500.0;

/// A side of the path, numbered as a cross-section's pulls are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Right = 0,
    Left = 1,
}

/// Which of two halves keeps a place that both cover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// The one whose path is nearer.
    Nearer,
    /// Of two at one height, the one that comes first along the path, or last.
    Earlier,
    Later,
}

/// A line across the top, from the path to one edge.
#[derive(Clone, Copy)]
pub struct Spoke {
    pub foot: DVec3,
    pub tip: DVec3,
}

impl Spoke {
    /// One of a cross-section's two, unless it is rolled too far.
    pub fn of(section: &CrossSection, side: Side, profile: &Profile) -> Option<Self> {
        let corner = top_corner(section, side, profile);
        let along_top = section.rolled(Vec2::X);
        let is_on_its_side = if side == Side::Right { corner.x > 0.0 } else { corner.x < 0.0 };
        let place = |offset: Vec2| section.origin.as_dvec3() + section.displacement(offset).as_dvec3();
        (is_on_its_side && along_top.x > LEAST_ROLL_COSINE)
            .then(|| Self { foot: place(corner - along_top * (corner.x / along_top.x)), tip: place(corner) })
    }

    /// The point a fraction of the way out.
    pub fn at(self, fraction: f64) -> DVec3 {
        self.foot.lerp(self.tip, fraction)
    }
}

/// The offset of the top's edge on one side.
fn top_corner(section: &CrossSection, side: Side, profile: &Profile) -> Vec2 {
    let [min, max] = profile.extent();
    section.rolled(if side == Side::Right { max } else { max.with_x(min.x) } * section.size)
}

/// Whether each side of a cross-section can be moved without the other.
pub fn has_own_sides(section: &CrossSection) -> bool {
    section.hinge.y.abs() <= GREATEST_HINGE_HEIGHT
}

/// Bends a cross-section so that its spoke on one side ends at `tip`.
pub fn move_tip(section: &mut CrossSection, side: Side, profile: &Profile, tip: DVec3) {
    if let Some(spoke) = Spoke::of(section, side, profile) {
        let pull = (tip - spoke.tip).as_vec3() / top_corner(section, side, profile).x.abs();
        if pull.is_finite() {
            section.pulls[side as usize] += pull;
        }
    }
}

/// The top on one side of the path, from one cross-section to the next.
#[derive(Clone, Copy)]
pub struct Half {
    /// The number of the first cross-section.
    pub section: usize,
    pub side: Side,
    pub spokes: [Spoke; 2],
    /// Unit directions, square to each other.
    pub up: DVec3,
    pub forward: DVec3,
    outward: DVec3,
    /// How far the path goes along `forward`. A join has no length.
    pub length: f64,
    /// The whole profile's.
    pub width: f64,
    pub tolerance: f64,
    /// Whether it may be narrowed.
    pub can_yield: bool,
}

/// The part of a spoke that a rival takes.
#[derive(Clone, Copy)]
pub struct Cover {
    /// Fractions of the spoke.
    pub from: f64,
    pub to: f64,
    /// How far the rival is above the spoke at `from`.
    pub rise: f64,
}

impl Cover {
    /// Keeps the part where a linear function is not negative, given its values at the foot and the tip.
    fn keep(&mut self, at_foot: f64, at_tip: f64) {
        let root = at_foot / (at_foot - at_tip);
        match (at_foot >= 0.0, at_tip >= 0.0) {
            (true, true) => {}
            (true, false) => self.to = self.to.min(root),
            (false, true) => self.from = self.from.max(root),
            (false, false) => self.to = -1.0,
        }
    }
}

impl Half {
    /// The half between two cross-sections, unless it has no area from above.
    pub fn new(section: usize, [from, to]: [&CrossSection; 2], side: Side, profile: &Profile) -> Option<Self> {
        let spokes = [Spoke::of(from, side, profile)?, Spoke::of(to, side, profile)?];
        let travel = to.origin.as_dvec3() - from.origin.as_dvec3();
        let is_join = travel == DVec3::ZERO;
        let heading = if is_join { to.direction.as_dvec3() } else { travel };
        // An upright profile keeps its up on a slope. Any other is square to its leg, but for a mitre's slant.
        let up = match from.up == glam::Vec3::Y {
            true => DVec3::Y,
            false => from.up.as_dvec3().reject_from(heading).try_normalize()?,
        };
        let forward = heading.reject_from_normalized(up).try_normalize()?;
        let width = f64::from(profile.size().x * from.size.x.max(to.size.x));
        let magnitude = spokes[0].tip.abs().max(spokes[1].tip.abs()).max_element();
        let half = Self {
            section,
            side,
            spokes,
            up,
            forward,
            outward: if side == Side::Right { up.cross(forward) } else { forward.cross(up) },
            length: travel.dot(forward),
            width,
            tolerance: (width * TOLERANCE).max(magnitude * ROUNDING),
            can_yield: !is_join && has_own_sides(from) && has_own_sides(to),
        };
        half.triangles().next().map(|_| half)
    }

    /// The spoke a fraction of the way along.
    pub fn spoke(&self, along: f64) -> Spoke {
        let [from, to] = self.spokes;
        Spoke { foot: from.foot.lerp(to.foot, along), tip: from.tip.lerp(to.tip, along) }
    }

    pub fn corners(&self) -> [DVec3; 4] {
        [self.spokes[0].foot, self.spokes[1].foot, self.spokes[1].tip, self.spokes[0].tip]
    }

    /// A box in plan that meets that of every half which could overlap it.
    pub fn bounds(&self) -> Bounds {
        let lean = self.up.xz().length() * self.width * OPPOSED_HEADROOM;
        Bounds::of(self.corners().map(|corner| corner.xz().as_vec2())).grown(lean as f32)
    }

    /// Those of its two triangles that have an area, wound so that their normals point up.
    fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let [a, b, c, d] = self.corners();
        let both = if self.side == Side::Right { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] };
        both.into_iter().filter(|&[a, b, c]| (b - a).cross(c - a).dot(self.up) > self.tolerance * self.width)
    }

    /// For each edge of one of its triangles, a point on it and the unit direction inwards.
    fn walls(&self, [a, b, c]: [DVec3; 3]) -> [(DVec3, DVec3); 3] {
        [(a, b), (b, c), (c, a)].map(|(from, to)| (from, self.up.cross(to - from).normalize_or_zero()))
    }

    /// Whether two halves do more than touch, by the separating axis test, and are near enough in height.
    pub fn overlaps(&self, other: &Self) -> bool {
        let margin = 4.0 * self.tolerance.max(other.tolerance);
        let is_outside = |half: &Self, triangle: [DVec3; 3], points: [DVec3; 3]| {
            let is_beyond = |&(on, inward): &(DVec3, DVec3)| points.iter().all(|&at| (at - on).dot(inward) < margin);
            half.walls(triangle).iter().any(is_beyond)
        };
        let is_above = |low: &Self, high: &Self| {
            let heights = |half: &Self| half.corners().map(|corner| corner.dot(self.up)).into_iter();
            heights(high).fold(f64::MAX, f64::min) - heights(low).fold(f64::MIN, f64::max) > self.headroom(other)
        };
        self.up.dot(other.up) > LEAST_UP_COSINE
            && !is_above(self, other)
            && !is_above(other, self)
            && self.triangles().any(|own| {
                other.triangles().any(|theirs| !is_outside(self, own, theirs) && !is_outside(other, theirs, own))
            })
    }

    fn headroom(&self, other: &Self) -> f64 {
        let part = match self.forward.dot(other.forward) {
            ..OPPOSED_COSINE => OPPOSED_HEADROOM,
            ..ALIGNED_COSINE => CROSSING_HEADROOM,
            _ => ALIGNED_HEADROOM,
        };
        part * self.width.max(other.width)
    }

    /// How far a point is from the line of the path.
    fn depth(&self, point: DVec3) -> f64 {
        (point - self.spokes[0].foot).dot(self.outward)
    }

    /// Adds the parts of one of its spokes that a rival has the better claim to.
    pub fn add_covers(&self, spoke: Spoke, rival: &Self, claim: Claim, covers: &mut Vec<Cover>) {
        let headroom = match claim {
            Claim::Nearer => self.headroom(rival),
            Claim::Earlier if rival.can_yield && rival.section >= self.section => return,
            Claim::Later if rival.can_yield && rival.section <= self.section => return,
            Claim::Earlier | Claim::Later => ALIGNED_HEADROOM * self.width,
        };
        for triangle in rival.triangles() {
            let mut cover = Cover { from: 0.0, to: 1.0, rise: 0.0 };
            for (on, inward) in rival.walls(triangle) {
                let inside = |point: DVec3| (point - on).dot(inward) + self.tolerance / 2.0;
                cover.keep(inside(spoke.foot), inside(spoke.tip));
            }
            if claim == Claim::Nearer && rival.can_yield {
                // The margin settles a tie for neither, and leaves a hair of overlap where there could be a crack.
                let lead = |point: DVec3| self.depth(point) - rival.depth(point) - self.tolerance;
                cover.keep(lead(spoke.foot), lead(spoke.tip));
            }
            let [a, b, c] = triangle;
            let normal = (b - a).cross(c - a);
            let rise = |point: DVec3| (a - point).dot(normal) / normal.dot(rival.up);
            cover.keep(headroom - rise(spoke.foot), headroom - rise(spoke.tip));
            cover.keep(headroom + rise(spoke.foot), headroom + rise(spoke.tip));
            if cover.from < cover.to {
                covers.push(Cover { rise: rise(spoke.at(cover.from)), ..cover });
            }
        }
    }
}
