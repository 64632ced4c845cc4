//! The part of one half that a rival takes: where the rival lies, is nearer to its own path, and is near in height.
//! Each of those is a half-plane, so the part is convex.

use super::half::{Half, Spoke};
use glam::{DVec2, DVec3};

/// A claim's bounds: the rival's four sides, the medial axis, and the headroom above and below.
const MOST_BOUNDS: usize = 7;
/// Each bound adds at most one corner to the half's four.
const MOST_CORNERS: usize = 4 + MOST_BOUNDS;
/// Halves that overlap by fewer tolerances than this only touch.
pub const LEAST_OVERLAP: f64 = 4.0;

/// A linear function over the plan. As a bound, it keeps the places where it is not negative.
#[derive(Clone, Copy, Default)]
pub struct Linear {
    gradient: DVec2,
    at_origin: f64,
}

impl Linear {
    fn through(point: DVec3, gradient: DVec2, value: f64) -> Self {
        Self { gradient, at_origin: value - gradient.dot(point.truncate()) }
    }

    pub fn at(self, point: DVec3) -> f64 {
        self.gradient.dot(point.truncate()) + self.at_origin
    }

    /// The point at which both are zero. It is not finite if they are parallel.
    pub fn crossing(self, other: Self) -> DVec2 {
        (self.gradient * other.at_origin - other.gradient * self.at_origin).perp()
            / -self.gradient.perp_dot(other.gradient)
    }

    /// This function less another, plus a constant.
    fn above(self, other: Self, constant: f64) -> Self {
        Self { gradient: self.gradient - other.gradient, at_origin: self.at_origin - other.at_origin + constant }
    }
}

/// What the claims of a half, and those against it, are made from.
#[derive(Clone, Copy)]
pub struct Outline {
    /// The distance inwards from each side, starting with the path's. A side of no length is no bound.
    sides: [Linear; 4],
    /// The distance from the line of the path.
    depth: Linear,
    /// The plane that the top is nearest to.
    height: Linear,
}

impl Outline {
    pub fn new(half: &Half) -> Self {
        let corners = half.corners;
        let sign = f64::from(half.side.sign());
        let side = |number: usize| {
            let span = (corners[(number + 1) % 4] - corners[number]).truncate();
            match span.length() {
                length if length > LEAST_OVERLAP * half.tolerance => {
                    Linear::through(corners[number], span.perp() * (sign / length), 0.0)
                }
                _ => Linear { gradient: DVec2::ZERO, at_origin: half.width },
            }
        };
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]);
        let middle = corners.iter().sum::<DVec3>() / 4.0;
        Self {
            sides: [side(0), side(1), side(2), side(3)],
            depth: Linear::through(corners[0], half.forward.perp() * sign, 0.0),
            height: Linear::through(middle, normal.truncate() * (-1.0 / normal.z), middle.z),
        }
    }

    /// Whether one of its sides has all of another half beyond it, as in the separating axis test.
    pub fn excludes(&self, other: &Half) -> bool {
        let margin = LEAST_OVERLAP * other.tolerance;
        self.sides.iter().any(|side| other.corners.iter().fold(true, |all, &corner| all & (side.at(corner) < margin)))
    }
}

/// One rival's part of a half.
#[derive(Clone, Copy)]
pub struct Claim {
    /// The rival's number among the halves.
    pub rival: usize,
    /// How far along the half it ends.
    pub end: f32,
    /// Those that cross the half.
    bounds: [Linear; MOST_BOUNDS],
    bound_count: usize,
    /// Whether the first of them is the rival's path.
    starts_with_path: bool,
}

/// The part of a spoke that a rival takes.
#[derive(Clone, Copy)]
pub struct Cover {
    /// Fractions of the spoke.
    pub from: f64,
    pub to: f64,
    /// The bound on which it starts, unless that is at the foot.
    pub edge: Option<Linear>,
    pub rival: usize,
}

impl Cover {
    /// The fraction at which its edge crosses a neighbouring spoke.
    pub fn start_on(&self, spoke: Spoke) -> f64 {
        match self.edge.map(|edge| [edge.at(spoke.foot), edge.at(spoke.tip)]) {
            Some([at_foot, at_tip]) if at_tip > at_foot => (at_foot / (at_foot - at_tip)).clamp(0.0, 1.0),
            _ => self.from,
        }
    }
}

impl Claim {
    /// What a rival takes of a half, if anything. `corner` is told how far along the half each of its corners is.
    pub fn new(
        halves: &[Half],
        outlines: &[Outline],
        own: usize,
        rival: usize,
        mut corner: impl FnMut(f32),
    ) -> Option<Self> {
        let half = &halves[own];
        let other = &halves[rival];
        let Outline { sides, depth, height } = &outlines[rival];
        let tolerance = half.tolerance.max(other.tolerance);
        let nearness = if other.can_yield {
            // One of the two wins ties. The other overlaps it by a hair, where rounding could leave a crack.
            let loses_ties = (half.is_lesser_side, half.entry) > (other.is_lesser_side, other.entry);
            outlines[own].depth.above(*depth, if loses_ties { tolerance } else { -3.0 * tolerance })
        } else {
            Linear::default()
        };
        let headroom = half.headroom(other);
        let overhead = height.above(outlines[own].height, headroom);
        let underfoot = outlines[own].height.above(*height, headroom);

        let mut claim = Self { rival, end: 0.0, bounds: Default::default(), bound_count: 0, starts_with_path: false };
        let mut polygon = Polygon::new(half.corners);
        for (number, bound) in
            [sides[0], nearness, sides[1], sides[2], sides[3], overhead, underfoot].into_iter().enumerate()
        {
            if polygon.clip(bound) {
                if polygon.count < 3 {
                    return None;
                }
                claim.starts_with_path |= number == 0;
                claim.bounds[claim.bound_count] = bound;
                claim.bound_count += 1;
            }
        }
        for point in &polygon.corners[..polygon.count] {
            let along = half.along_at(point.truncate()) as f32;
            // Unlike `clamp`, this takes NaN to the start. That is on the first spoke, or on every one.
            let along = if along > 0.0 { along.min(1.0) } else { 0.0 };
            claim.end = claim.end.max(along);
            corner(along);
        }
        Some(claim)
    }

    /// The part that it takes of one of the half's spokes.
    pub fn cover(&self, spoke: Spoke) -> Option<Cover> {
        let mut cover = Cover { from: 0.0, to: 1.0, edge: None, rival: self.rival };
        let mut ends_at_path = false;
        for (number, &bound) in self.bounds[..self.bound_count].iter().enumerate() {
            let at_foot = bound.at(spoke.foot);
            let at_tip = bound.at(spoke.tip);
            let root = at_foot / (at_foot - at_tip);
            match (at_foot >= 0.0, at_tip >= 0.0) {
                (true, false) if root < cover.to => {
                    cover.to = root;
                    ends_at_path = number == 0 && self.starts_with_path;
                }
                (false, true) if root > cover.from => {
                    cover.from = root;
                    cover.edge = Some(bound);
                }
                (false, false) => return None,
                _ => {}
            }
        }
        // All that lies beyond the rival's path is its other side's, whether or not the profile reaches there.
        (cover.from < cover.to).then_some(Cover { to: if ends_at_path { 1.0 } else { cover.to }, ..cover })
    }
}

/// A convex polygon in the plan.
struct Polygon {
    corners: [DVec3; MOST_CORNERS],
    count: usize,
}

impl Polygon {
    fn new(quad: [DVec3; 4]) -> Self {
        let mut corners = [DVec3::ZERO; MOST_CORNERS];
        corners[..4].copy_from_slice(&quad);
        Self { corners, count: 4 }
    }

    /// Keeps what is within a bound (Sutherland and Hodgman, 1974). Returns whether that changed it.
    fn clip(&mut self, bound: Linear) -> bool {
        if self.corners[..self.count].iter().all(|&corner| bound.at(corner) >= 0.0) {
            return false;
        }
        let corners = self.corners;
        let corners = &corners[..std::mem::take(&mut self.count)];
        let mut from = corners[corners.len() - 1];
        for &to in corners {
            let [at_from, at_to] = [bound.at(from), bound.at(to)];
            if (at_from >= 0.0) != (at_to >= 0.0) {
                self.push(from + (to - from) * (at_from / (at_from - at_to)));
            }
            if at_to >= 0.0 {
                self.push(to);
            }
            from = to;
        }
        true
    }

    /// A half that is not quite convex could gain more corners than there is room for.
    fn push(&mut self, corner: DVec3) {
        if self.count < MOST_CORNERS {
            self.corners[self.count] = corner;
            self.count += 1;
        }
    }
}
