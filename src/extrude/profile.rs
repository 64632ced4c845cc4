//! The 2D shape that is swept. Seen from behind, x points right and y up, and the outside is left of each edge.

use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_PROFILE_POINTS;
use crate::polygon::signed_area;
use crate::polygon::triangulate::{Filler, Goal, Rule};
use crate::polyline::remove_repeats;
use crate::simd::*;
use glam::Vec2;

/// The number of materials: a box's top or any other profile, a box's sides and bottom, and the caps.
pub const MATERIALS: usize = 3;
pub(super) const TOP: usize = 0;
pub(super) const SIDES: usize = 1;
pub(super) const CAPS: usize = 2;

/// Shading cannot bend round a corner of the profile whose cosine is below this.
const LEAST_SMOOTH_COSINE: f32 = -0.9;

/// How a texture lies on the face that an edge sweeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mapping {
    /// u runs round the profile and v along the line.
    Around,
    /// v runs up, and u runs back along the line, which is rightwards for someone who faces the left side.
    LeftSide,
    /// v runs up, and u along the line.
    RightSide,
}

/// One straight piece of a profile.
#[derive(Clone, Copy)]
pub(super) struct ProfileEdge {
    pub ends: [Vec2; 2],
    /// The unit direction for shading at each end. At a smooth corner it is shared with the neighbouring edge.
    pub tangents: [Vec2; 2],
    /// Whether the edge shares its first vertex with the edge before it.
    pub starts_smoothly: bool,
    pub material: usize,
    pub mapping: Mapping,
}

/// A profile, ready to sweep.
#[derive(Default)]
pub struct Profile {
    pub(super) edges: Vec<ProfileEdge>,
    /// The points and triangles of a cap. An open profile has no triangles.
    pub(super) cap: Filler,
    /// The least and greatest coordinates.
    pub(super) extent: [Vec2; 2],
    /// The greatest distance of a point from the path.
    pub(super) radius: f32,
    /// The most that one edge spans in x, and in y.
    pub(super) longest_edges: Vec2,
    /// The distance round the whole profile.
    pub(super) perimeter: f32,
    /// The cosine of the most that shading bends away from any edge.
    pub(super) shading_cosine: f32,
    /// Whether it is a circle that holds the path. A pipe has no top, and no left or right half.
    pub(super) is_pipe: bool,
    /// Each point, and whether it is smooth.
    points: Vec<(Vec2, bool)>,
}

impl Profile {
    /// A rectangle round `center`, whose top is a material of its own.
    pub fn set_box(&mut self, center: Vec2, size: Vec2, has_upright_sides: bool) -> Result {
        self.set_rectangle([[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]], center, size, has_upright_sides)
    }

    /// A rectangle that hangs from `top`. Its top is textured as a ribbon of the same width is.
    pub fn set_skirted(&mut self, top: Vec2, size: Vec2) -> Result {
        self.set_rectangle([[-0.5, 0.0], [0.5, 0.0], [0.5, -1.0], [-0.5, -1.0]], top, size, true)?;
        self.perimeter = size.x;
        Ok(())
    }

    fn set_rectangle(&mut self, corners: [[f32; 2]; 4], origin: Vec2, size: Vec2, has_upright_sides: bool) -> Result {
        self.set(corners.into_iter().map(|corner| (origin + size * Vec2::from(corner), false)), true)?;
        for edge in &mut self.edges {
            let direction = edge.tangents[0];
            if direction.x <= 0.0 {
                edge.material = SIDES;
            }
            if has_upright_sides && direction.y != 0.0 {
                edge.mapping = if direction.y > 0.0 { Mapping::LeftSide } else { Mapping::RightSide };
            }
        }
        Ok(())
    }

    /// A smooth circle round the path, with its seam at the bottom.
    pub fn set_circle(&mut self, diameter: f32, sides: u32) -> Result {
        self.set_circle_at(Vec2::ZERO, diameter, sides)
    }

    /// A smooth circle round `center`.
    pub fn set_circle_at(&mut self, center: Vec2, diameter: f32, sides: u32) -> Result {
        ensure!(sides >= 3, InvalidArgument, "a circle needs at least 3 sides, not {sides}");
        let spoke = |side: u32| Vec2::from(libm::sincosf(std::f32::consts::TAU * side as f32 / sides as f32));
        self.set((0..sides).map(|side| (center - spoke(side) * diameter / 2.0, true)), true)?;
        self.is_pipe = center.x.abs() <= diameter / 2.0;
        Ok(())
    }

    /// Any polyline, with whether each point is smooth. A closed one may wind either way.
    pub fn set(&mut self, points: impl ExactSizeIterator<Item = (Vec2, bool)>, is_closed: bool) -> Result {
        let given = points.len();
        let most = MW_MAX_PROFILE_POINTS as usize;
        ensure!(given <= most, LimitExceeded, "{given} profile points pass the limit of {most}");
        self.is_pipe = false;
        self.edges.clear();
        self.points.clear();
        self.points.extend(points);
        remove_repeats(&mut self.points, is_closed, |point| point.0);

        self.cap.clear();
        self.cap.add_ring(self.points.iter().filter(|_| is_closed).map(|point| point.0));
        self.cap.run(Rule::NonZero, Goal::Triangles)?;
        ensure!(self.cap.crossings.is_empty(), InvalidArgument, "the closed profile crosses itself");

        if self.points.len() >= 2 {
            if is_closed && signed_area(self.points.iter().map(|point| point.0.as_dvec2())) > 0.0 {
                self.points[1..].reverse();
            }
            self.find_edges(is_closed);
        }
        self.measure();
        Ok(())
    }

    fn find_edges(&mut self, is_closed: bool) {
        let points = &self.points;
        let count = points.len();
        let direction = |from: usize| (points[(from + 1) % count].0 - points[from % count].0).normalize_or_zero();
        let shared_tangent = |at: usize| {
            let before = direction(at + count - 1);
            let after = direction(at);
            let is_end = !is_closed && (at == 0 || at == count - 1);
            let is_smooth = points[at % count].1 && !is_end && before.dot(after) > LEAST_SMOOTH_COSINE;
            is_smooth.then(|| (before + after).normalize())
        };
        for at in 0..count - usize::from(!is_closed) {
            let shared = [shared_tangent(at), shared_tangent(at + 1)];
            self.edges.push(ProfileEdge {
                ends: [points[at].0, points[(at + 1) % count].0],
                tangents: shared.map(|tangent| tangent.unwrap_or(direction(at))),
                // A closed profile's seam has two vertices, for the two ends of u.
                starts_smoothly: at > 0 && shared[0].is_some(),
                material: TOP,
                mapping: Mapping::Around,
            });
        }
    }

    fn measure(&mut self) {
        let points = || self.points.iter().map(|point| point.0);
        self.extent = [points().reduce(Vec2::min), points().reduce(Vec2::max)].map(Option::unwrap_or_default);
        self.radius = points().map(Vec2::length).fold(0.0, f32::max);
        let spans = || self.edges.iter().map(|edge| edge.ends[1] - edge.ends[0]);
        self.longest_edges = spans().map(Vec2::abs).fold(Vec2::ZERO, Vec2::max);
        self.perimeter = spans().map(Vec2::length).sum();
        self.shading_cosine = self.least_shading_cosine();
    }

    /// Makes an open profile a function of x, by leaning its upright edges a little. Returns false, and changes nothing,
    /// if it overhangs or is higher than it is wide.
    pub fn lean_uprights(&mut self) -> bool {
        // The run of an upright edge, as a part of the width. It cannot be seen, and survives rounding on a large map.
        const LEAN: f32 = 2e-3;
        let size = self.size();
        if size.x <= size.y || !self.points.is_sorted_by_key(|point| point.0.x) {
            return false;
        }
        for at in 1..self.points.len() {
            let least = self.points[at - 1].0.x + LEAN * size.x;
            self.points[at].0.x = self.points[at].0.x.max(least);
        }
        self.edges.clear();
        self.find_edges(false);
        self.measure();
        true
    }

    /// The least and the greatest coordinates.
    pub fn extent(&self) -> [Vec2; 2] {
        self.extent
    }

    /// The width and the height.
    pub fn size(&self) -> Vec2 {
        self.extent[1] - self.extent[0]
    }

    /// The greatest distance of a point from the path.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// How far the profile goes from the path to either side, and up or down.
    pub(super) fn half_span(&self) -> Vec2 {
        self.extent[0].abs().max(self.extent[1].abs())
    }

    /// Whether shading bends along any edge.
    pub(super) fn is_rounded(&self) -> bool {
        self.edges.iter().any(|edge| edge.tangents[0] != edge.tangents[1])
    }

    fn least_shading_cosine(&self) -> f32 {
        let cosines = self.edges.iter().flat_map(|edge| {
            edge.tangents.map(|tangent| tangent.dot((edge.ends[1] - edge.ends[0]).normalize_or(tangent)))
        });
        cosines.fold(1.0, f32::min)
    }

    pub(super) fn has_upright_sides(&self) -> bool {
        self.edges.iter().any(|edge| edge.mapping != Mapping::Around)
    }

    /// The greatest product of `direction` with a point of the profile or the path: its support function. It is exact
    /// for a box, a ribbon or a circle, and otherwise errs high.
    pub(super) fn reach(&self, direction: Vec2) -> f32 {
        let of_box = (direction * self.extent[0]).max(direction * self.extent[1]).element_sum();
        of_box.min(direction.length() * self.radius).max(0.0)
    }

    /// [`Self::reach`] for eight directions.
    #[inline(always)]
    pub(super) fn reaches<S: Simd>(&self, directions: Vec2x8<S>) -> f32x8<S> {
        let VecNx8([x, y]) = directions;
        let [min, max] = self.extent;
        let of_box = (x * min.x).max(x * max.x) + (y * min.y).max(y * max.y);
        of_box.min(directions.dot(directions).sqrt() * self.radius).max(0.0)
    }
}
