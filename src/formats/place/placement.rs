//! Converts any position between a file's coordinates and local space.
//!
//! ```text
//! file --axes--> Unity's axes --projection--> --less origin--> --times scale--> local
//! ```

use super::projection::{self, TangentPlane};
use crate::error::Result;
use crate::formats::options::{MwAxes, MwProjection};
use crate::{ensure, input};
use glam::{DVec2, DVec3, Vec3Swizzles};
use safer_ffi::layout::derive_ReprC;

/// How a file's coordinates became local points: axes first, then the projection, the origin and the scale.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MwPlacement {
    /// What was taken from every point, in Unity's axes. In local metres, x and z are a longitude and a latitude.
    pub origin: [f64; 3],
    /// The file's axes. `ByFormat` counts as `Unity` here.
    pub axes: MwAxes,
    /// The projection.
    pub projection: MwProjection,
    /// What multiplied every point.
    pub scale: f64,
    /// Non-zero if the file's own x and y are a longitude and a latitude, as far as its format and its numbers show.
    pub is_geographic: u32,
    /// Non-zero turns heights from metres into degrees, so that a track keeps its shape over a map with no projection.
    /// Readers never set it.
    pub heights_in_degrees: u32,
}

impl Default for MwPlacement {
    fn default() -> Self {
        Self {
            origin: [0.0; 3],
            axes: MwAxes::Unity,
            projection: MwProjection::None,
            scale: 1.0,
            is_geographic: 0,
            heights_in_degrees: 0,
        }
    }
}

impl MwPlacement {
    /// Whether the file's y and z were swapped.
    pub fn was_z_up(&self) -> bool {
        matches!(self.axes, MwAxes::RightHandedZUp | MwAxes::Lps | MwAxes::YDown)
    }

    /// Whether the points are degrees across, and so in other units than their heights.
    pub fn is_in_degrees(&self) -> bool {
        self.is_geographic != 0 && self.projection == MwProjection::None
    }

    /// The translation that puts the points back where the file has them. Local metres have no such place, so there
    /// it is only the height.
    pub fn offset(&self) -> [f64; 3] {
        let is_local = self.projection == MwProjection::LocalMeters;
        let offset = if is_local { [0.0, self.origin[1], 0.0] } else { self.origin };
        offset.map(|part| part * self.scale)
    }

    /// Checks the placement, and prepares to convert positions with it.
    pub fn converter(&self) -> Result<Converter> {
        let origin = DVec3::from(self.origin);
        ensure!(origin.is_finite(), InvalidArgument, "the origin {origin} is not finite");
        input::numbers(&[("scale", self.scale as f32)])?;
        let projector = match self.projection {
            MwProjection::None => Projector::None,
            MwProjection::WebMercator => Projector::WebMercator,
            MwProjection::LocalMeters => Projector::Local(TangentPlane::at(origin.xz())?),
        };
        let height_scale = if self.heights_in_degrees != 0 { projection::DEGREES_PER_METRE } else { 1.0 };
        let scale = DVec3::new(1.0, height_scale, 1.0) * self.scale;
        Ok(Converter { origin, axes: self.axes, projector, scale })
    }
}

#[derive(Clone, Copy)]
enum Projector {
    None,
    WebMercator,
    Local(TangentPlane),
}

/// A placement that is ready for use.
#[derive(Clone, Copy)]
pub struct Converter {
    origin: DVec3,
    axes: MwAxes,
    projector: Projector,
    scale: DVec3,
}

impl Converter {
    /// The local point for a position as the file would write it.
    #[inline]
    pub fn to_local(&self, position: DVec3) -> Result<[f32; 3]> {
        let point = to_unity(self.axes, position);
        let plan = match &self.projector {
            Projector::None => point.xz() - self.origin.xz(),
            Projector::WebMercator => projection::to_web_mercator(point.xz())? - self.origin.xz(),
            Projector::Local(plane) => plane.project(point.xz())?,
        };
        Ok((with_height(plan, point.y - self.origin.y) * self.scale).as_vec3().into())
    }

    /// The position that the file would write for a local point.
    pub fn to_file(&self, point: [f32; 3]) -> DVec3 {
        let point = DVec3::from(point.map(f64::from)) / self.scale;
        let plan = match &self.projector {
            Projector::None => point.xz() + self.origin.xz(),
            Projector::WebMercator => projection::from_web_mercator(point.xz() + self.origin.xz()),
            Projector::Local(plane) => plane.unproject(point.xz()),
        };
        let DVec3 { x, y, z } = with_height(plan, point.y + self.origin.y);
        match self.axes {
            MwAxes::Unity | MwAxes::ByFormat => DVec3::new(x, y, z),
            MwAxes::RightHandedZUp => DVec3::new(x, z, y),
            MwAxes::RightHandedYUp => DVec3::new(-x, y, z),
            MwAxes::Lps => DVec3::new(-x, -z, y),
            MwAxes::YDown => DVec3::new(x, -z, y),
        }
    }
}

/// A position in Unity's axes. Subtracting from zero, unlike negating, makes no negative zero.
#[inline]
pub fn to_unity(axes: MwAxes, position: DVec3) -> DVec3 {
    let DVec3 { x, y, z } = position;
    match axes {
        MwAxes::Unity | MwAxes::ByFormat => position,
        MwAxes::RightHandedZUp => DVec3::new(x, z, y),
        MwAxes::RightHandedYUp => DVec3::new(0.0 - x, y, z),
        MwAxes::Lps => DVec3::new(0.0 - x, z, 0.0 - y),
        MwAxes::YDown => DVec3::new(x, z, 0.0 - y),
    }
}

#[inline]
pub fn with_height(plan: DVec2, height: f64) -> DVec3 {
    DVec3::new(plan.x, height, plan.y)
}
