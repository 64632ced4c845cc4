//! Map projections. A position in degrees is its longitude and then its latitude.

use crate::ensure;
use crate::error::Result;
use crate::formats::shapes::can_be_degrees;
use glam::{DVec2, DVec3};

/// The semi-major axis of WGS 84 in metres, which is also the radius of Web Mercator's sphere.
const EARTH_RADIUS: f64 = 6_378_137.0;
/// Along the equator.
pub const DEGREES_PER_METRE: f64 = (1.0 / EARTH_RADIUS).to_degrees();
const FLATTENING: f64 = 1.0 / 298.257_223_563;
const ECCENTRICITY_SQUARED: f64 = FLATTENING * (2.0 - FLATTENING);
/// The latitude at which Web Mercator's map is square.
const LAST_LATITUDE: f64 = 85.051_128_779_806_6;
/// The cosine of the widest angle between the verticals at a point and at a tangent plane's origin. At 25 degrees,
/// or 2,800 km, lengths are already a tenth too short.
const LEAST_VERTICAL_COSINE: f64 = 0.9;

fn require_degrees(position: DVec2) -> Result {
    ensure!(
        can_be_degrees(position) || position.is_nan(),
        InvalidFormat,
        "{position} is not a longitude and a latitude. If the file is projected already, read it with no projection"
    );
    Ok(())
}

/// Web Mercator metres (EPSG:3857).
pub fn to_web_mercator(degrees: DVec2) -> Result<DVec2> {
    require_degrees(degrees)?;
    let latitude = degrees.y.clamp(-LAST_LATITUDE, LAST_LATITUDE).to_radians();
    Ok(DVec2::new(degrees.x.to_radians(), libm::asinh(libm::tan(latitude))) * EARTH_RADIUS)
}

pub fn from_web_mercator(metres: DVec2) -> DVec2 {
    let radians = metres / EARTH_RADIUS;
    DVec2::new(radians.x.to_degrees(), libm::atan(libm::sinh(radians.y)).to_degrees())
}

/// The plane that touches the WGS 84 ellipsoid at an origin. Dropping points square on to it is the ellipsoidal
/// orthographic projection. Lengths are true to a ten-thousandth within 90 km of the origin.
#[derive(Clone, Copy)]
pub struct TangentPlane {
    /// These four are in earth-centred coordinates.
    origin: DVec3,
    east: DVec3,
    north: DVec3,
    up: DVec3,
}

impl TangentPlane {
    pub fn at(degrees: DVec2) -> Result<Self> {
        require_degrees(degrees)?;
        let up = vertical(degrees);
        let (sine, cosine) = libm::sincos(degrees.x.to_radians());
        let east = DVec3::new(-sine, cosine, 0.0);
        Ok(Self { origin: surface_point(up), east, north: up.cross(east), up })
    }

    /// Metres east and north of the origin.
    pub fn project(&self, degrees: DVec2) -> Result<DVec2> {
        require_degrees(degrees)?;
        let up = vertical(degrees);
        ensure!(
            up.dot(self.up) >= LEAST_VERTICAL_COSINE || degrees.is_nan(),
            InvalidFormat,
            "{degrees} is more than 2,800 km from the origin, which is too far for local metres. Use Web Mercator"
        );
        let offset = surface_point(up) - self.origin;
        Ok(DVec2::new(offset.dot(self.east), offset.dot(self.north)))
    }

    /// The inverse of `project`. It is NaN beyond the earth's rim.
    pub fn unproject(&self, metres: DVec2) -> DVec2 {
        // Stretching the polar axis makes the ellipsoid a sphere. A ray straight down from the plane meets it.
        let to_sphere = DVec3::new(1.0, 1.0, 1.0 / (1.0 - FLATTENING)) / EARTH_RADIUS;
        let start = (self.origin + self.east * metres.x + self.north * metres.y) * to_sphere;
        let down = -(self.up * to_sphere).normalize();
        let to_nearest = -start.dot(down);
        let half_chord = (to_nearest * to_nearest - start.length_squared() + 1.0).sqrt();
        let normal = (start + down * (to_nearest - half_chord)) * to_sphere;
        let longitude = libm::atan2(normal.y, normal.x);
        let latitude = libm::atan2(normal.z, normal.truncate().length());
        DVec2::new(longitude.to_degrees(), latitude.to_degrees())
    }
}

/// The ellipsoid's unit normal at a position.
fn vertical(degrees: DVec2) -> DVec3 {
    let (longitude_sine, longitude_cosine) = libm::sincos(degrees.x.to_radians());
    let (latitude_sine, latitude_cosine) = libm::sincos(degrees.y.to_radians());
    DVec3::new(latitude_cosine * longitude_cosine, latitude_cosine * longitude_sine, latitude_sine)
}

/// The point of the ellipsoid that has a given unit normal.
fn surface_point(normal: DVec3) -> DVec3 {
    let prime_vertical_radius = EARTH_RADIUS / (1.0 - ECCENTRICITY_SQUARED * normal.z * normal.z).sqrt();
    normal * DVec3::new(1.0, 1.0, 1.0 - ECCENTRICITY_SQUARED) * prime_vertical_radius
}
