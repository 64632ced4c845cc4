//! Chooses the origin, which is taken from every point before it is rounded to a float.
//!
//! Files of one place must get the same origin, though each is read alone. So the origin is zero wherever floats can
//! hold the file. Otherwise it is the nearest corner of a coarse grid, which files of one town nearly always share.

use super::placement::{MwPlacement, to_unity, with_height};
use super::projection;
use crate::error::Result;
use crate::formats::options::{MwAxes, MwProjection};
use crate::formats::shapes::{Features, Space, can_be_degrees};
use glam::{DVec3, Vec3Swizzles};

/// The grid's cell, in degrees and in any other unit. On the earth, both keep points within 4 mm.
const DEGREE_CELL: f64 = 1.0;
const PLAIN_CELL: f64 = 100_000.0;
/// A file this many times narrower than its distance from zero would keep under 17 bits of its shape.
const NARROW: f64 = 128.0;
/// A file this many times narrower than its distance from zero is moved if its steps are fine, too.
const FAIRLY_NARROW: f64 = 16.0;
/// Steps are fine if they average under this many times a float's rounding, as the walls of a city do.
const FINE_STEP: f64 = 64.0;

/// What a caller asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Automatic,
    Middle,
    Given([f64; 3]),
}

impl Origin {
    pub fn from_options(origin: [f64; 3], has_origin: u32, center: u32) -> Self {
        if has_origin != 0 {
            Self::Given(origin)
        } else if center != 0 {
            Self::Middle
        } else {
            Self::Automatic
        }
    }
}

/// Whether a point is far enough out that a file round it could get an origin other than zero.
pub fn is_far(point: [f32; 3]) -> bool {
    point.iter().any(|&coordinate| f64::from(coordinate.abs()) > 0.4 * PLAIN_CELL)
}

/// The axes to convert from, given what the format says and what the caller asks for.
pub fn resolve_axes(space: Space, requested: MwAxes) -> MwAxes {
    match (space, requested) {
        (Space::PageDown, _) | (_, MwAxes::YDown) => MwAxes::YDown,
        (Space::Earth | Space::PageUp, _) | (Space::ZUp, MwAxes::ByFormat) => MwAxes::RightHandedZUp,
        (Space::Lps, MwAxes::ByFormat) => MwAxes::Lps,
        (Space::Unknown, MwAxes::ByFormat) => MwAxes::Unity,
        _ => requested,
    }
}

/// The bounds of a file's finite points in Unity's axes, and how far apart the points are.
pub struct Survey {
    axes: MwAxes,
    min: DVec3,
    max: DVec3,
    step_sum: f64,
    step_count: usize,
    /// The bounds of x taken modulo 360, which are the narrower for a town that spans the antimeridian.
    eastward: [f64; 2],
}

impl Survey {
    pub fn new(axes: MwAxes) -> Self {
        Self { axes, min: DVec3::MAX, max: DVec3::MIN, step_sum: 0.0, step_count: 0, eastward: [f64::MAX, f64::MIN] }
    }

    /// Adds a line or a ring.
    pub fn add(&mut self, positions: impl IntoIterator<Item = DVec3>) {
        let mut previous: Option<DVec3> = None;
        for position in positions.into_iter().filter(|position| position.is_finite()) {
            let point = to_unity(self.axes, position);
            self.min = self.min.min(point);
            self.max = self.max.max(point);
            let eastward = if point.x < 0.0 { point.x + 360.0 } else { point.x };
            self.eastward = [self.eastward[0].min(eastward), self.eastward[1].max(eastward)];
            if let Some(previous) = previous.replace(point) {
                self.step_sum += (point - previous).xz().abs().max_element();
                self.step_count += 1;
            }
        }
    }

    pub fn add_rings(&mut self, map: &Features) {
        let rings = map.features.iter().flat_map(|feature| &feature.rings);
        rings.for_each(|ring| self.add(ring.points.iter().copied()));
    }

    pub fn add_lines(&mut self, map: &Features) {
        let lines = map.features.iter().flat_map(|feature| &feature.lines);
        lines.for_each(|line| self.add(line.iter().copied()));
    }

    pub fn can_be_degrees(&self) -> bool {
        can_be_degrees(self.min.xz()) && can_be_degrees(self.max.xz())
    }

    /// The placement for the surveyed points, at a scale of one.
    pub fn placement(&self, origin: Origin, projection: MwProjection, space: Space) -> Result<MwPlacement> {
        let project = |point: DVec3| -> Result<DVec3> {
            let is_mercator = projection == MwProjection::WebMercator;
            Ok(if is_mercator { with_height(projection::to_web_mercator(point.xz())?, point.y) } else { point })
        };
        let is_local = projection == MwProjection::LocalMeters;
        let is_degrees = projection != MwProjection::None || (space == Space::Earth && self.can_be_degrees());
        let origin = match origin {
            Origin::Given(origin) => origin.into(),
            _ if self.min.x > self.max.x => DVec3::ZERO,
            Origin::Middle if is_local => self.middle_on_the_globe(),
            Origin::Middle => project(self.min)? / 2.0 + project(self.max)? / 2.0,
            Origin::Automatic if is_local => snap(self.middle_on_the_globe(), DEGREE_CELL).with_y(0.0),
            Origin::Automatic if !self.is_too_fine_for_floats(is_degrees) => DVec3::ZERO,
            Origin::Automatic if is_degrees => project(snap(self.middle(), DEGREE_CELL).with_y(0.0))?,
            Origin::Automatic => snap(self.middle(), PLAIN_CELL),
        };
        Ok(MwPlacement {
            origin: origin.into(),
            axes: self.axes,
            projection,
            is_geographic: is_degrees.into(),
            ..MwPlacement::default()
        })
    }

    fn middle(&self) -> DVec3 {
        self.min / 2.0 + self.max / 2.0
    }

    fn middle_on_the_globe(&self) -> DVec3 {
        let [west, east] = self.eastward;
        let spans_antimeridian = self.max.x - self.min.x > 180.0 && east - west < 180.0;
        if spans_antimeridian { self.middle().with_x((west + east) / 2.0) } else { self.middle() }
    }

    fn is_too_fine_for_floats(&self, is_degrees: bool) -> bool {
        // Heights in metres are no measure of a map in degrees.
        let counted = if is_degrees { DVec3::new(1.0, 0.0, 1.0) } else { DVec3::ONE };
        let reach = (self.min.abs().max(self.max.abs()) * counted).max_element();
        let size = ((self.max - self.min) * counted).max_element();
        let rounding = reach * f64::from(f32::EPSILON);
        let has_fine_steps = self.step_sum < FINE_STEP * rounding * self.step_count as f64;
        size * NARROW < reach || (size * FAIRLY_NARROW < reach && has_fine_steps)
    }
}

/// The nearest corner of a grid. Adding zero removes a negative zero.
fn snap(point: DVec3, cell: f64) -> DVec3 {
    (point / cell).round() * cell + 0.0
}
