//! The 2D shape that is swept. Seen from behind, x points right and y up, and the outside is left of each edge.

use super::faces::{SIDES, TOP};
use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_PROFILE_POINTS;
use crate::polygon::signed_area;
use crate::polygon::triangulate::{Filler, Goal, Rule};
use crate::polyline::remove_repeats;
use glam::Vec2;

/// One vertex of each section. A hard corner has two, and so has a closed profile's seam.
#[derive(Clone, Copy)]
pub(super) struct ProfileVertex {
    pub point: Vec2,
    /// The unit direction of the profile here.
    pub tangent: Vec2,
    /// The distance round the profile.
    pub around: f32,
    /// The material of the face between this rail and the next, if there is one.
    pub face: Option<usize>,
}

/// A profile, ready to sweep.
#[derive(Default)]
pub struct Profile {
    pub(super) rails: Vec<ProfileVertex>,
    /// The points and triangles of a cap. An open profile has no triangles.
    pub(super) cap: Filler,
    /// The same triangles, facing along the line.
    pub(super) end_cap: Vec<[u32; 3]>,
    /// The least and greatest coordinates.
    pub(super) extent: [Vec2; 2],
    /// Each point, and whether it is smooth.
    corners: Vec<(Vec2, bool)>,
}

impl Profile {
    /// A rectangle round `center`, whose top is a material of its own.
    pub fn set_box(&mut self, center: Vec2, size: Vec2) -> Result {
        let corners = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)]
            .map(|corner| (center + size * Vec2::from(corner), false));
        self.set(corners.into_iter(), true)?;
        self.rails
            .iter_mut()
            .filter(|rail| rail.tangent.x <= 0.0)
            .for_each(|rail| rail.face = rail.face.and(Some(SIDES)));
        Ok(())
    }

    /// A smooth circle, with its seam at the bottom.
    pub fn set_circle(&mut self, diameter: f32, sides: u32) -> Result {
        ensure!(sides >= 3, InvalidArgument, "a circle needs at least 3 sides, not {sides}");
        let corner = |side: u32| Vec2::from(libm::sincosf(std::f32::consts::TAU * side as f32 / sides as f32));
        self.set((0..sides).map(|side| (-corner(side) * diameter / 2.0, true)), true)
    }

    /// Any polyline, with whether each point is smooth. A closed one may wind either way.
    pub fn set(&mut self, points: impl ExactSizeIterator<Item = (Vec2, bool)>, is_closed: bool) -> Result {
        let (given, most) = (points.len(), MW_MAX_PROFILE_POINTS as usize);
        ensure!(given <= most, LimitExceeded, "{given} profile points pass the limit of {most}");
        let Self { rails, cap, end_cap, corners, extent } = self;
        rails.clear();
        corners.clear();
        corners.extend(points);
        remove_repeats(corners, is_closed, |corner| corner.0);
        let count = corners.len();
        cap.clear();
        cap.add_ring(corners.iter().filter(|_| is_closed).map(|corner| corner.0));
        cap.run(Rule::NonZero, Goal::Triangles)?;
        ensure!(cap.crossings.is_empty(), InvalidArgument, "the closed profile crosses itself");
        end_cap.clear();
        end_cap.extend(cap.triangles.iter().map(|&[a, b, c]| [a, c, b]));
        if count < 2 {
            return Ok(());
        }
        if is_closed && signed_area(corners.iter().map(|corner| corner.0.as_dvec2())) > 0.0 {
            corners[1..].reverse();
        }
        *extent = corners.iter().fold([corners[0].0; 2], |[min, max], corner| [min.min(corner.0), max.max(corner.0)]);
        let edge = |from: usize| corners[(from + 1) % count].0 - corners[from % count].0;
        let (edges, mut around) = (count - usize::from(!is_closed), 0.0);
        for at in 0..=edges {
            let (point, is_smooth) = corners[at % count];
            let (before, after) = (edge(at + count - 1).normalize_or_zero(), edge(at).normalize_or_zero());
            let has_both = is_closed || (at > 0 && at < edges);
            // Shading cannot bend round a fold.
            let smooth = (is_smooth && has_both && before.dot(after) > -0.9).then(|| (before + after).normalize());
            if at == edges || (at > 0 && smooth.is_none()) {
                rails.push(ProfileVertex { point, tangent: smooth.unwrap_or(before), around, face: None });
            }
            if at < edges {
                rails.push(ProfileVertex { point, tangent: smooth.unwrap_or(after), around, face: Some(TOP) });
                around += edge(at).length();
            }
        }
        Ok(())
    }

    /// The distance round the whole profile.
    pub fn perimeter(&self) -> f32 {
        self.rails.last().map_or(0.0, |rail| rail.around)
    }

    /// The number of each rail that starts a face, and the face's material.
    pub(super) fn faces(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rails.iter().enumerate().filter_map(|(number, rail)| Some((number, rail.face?)))
    }
}
