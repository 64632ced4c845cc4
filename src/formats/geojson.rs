//! GeoJSON polygons. A position's first number becomes x, its second z, and any third its height.

use super::RegionSet;
use super::records::excerpt;
use crate::ensure;
use crate::error;
use crate::error::Result;
use crate::polygon::signed_area;
use glam::DVec2;
use safer_ffi::layout::derive_ReprC;
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// The radius of Web Mercator's sphere in metres, and the latitude at which its map is square.
const EARTH_RADIUS: f64 = 6_378_137.0;
const LAST_LATITUDE: f64 = 85.051_128_779_806_6;
/// The properties that may hold a name, best first, in any case.
const NAME_KEYS: [&str; 5] = ["name", "admin", "title", "label", "name_en"];

/// How GeoJSON positions become x and z.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MwProjection {
    /// As they are.
    #[default]
    None = 0,
    /// From degrees to Web Mercator metres. Latitudes are clamped to 85.05 degrees.
    WebMercator = 1,
}

/// How to read GeoJSON. All zeros are the defaults.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwMapOptions {
    /// The projected x and z to take from every point, so that several files line up.
    pub origin: [f64; 2],
    /// Non-zero uses `origin`. Otherwise the origin is the middle of the file's own bounds.
    pub has_origin: u32,
    /// The projection.
    pub projection: MwProjection,
}

/// Any GeoJSON object. Members come in any order, so those whose shape depends on the type are parsed later.
#[derive(Deserialize)]
struct Object<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    features: Option<Vec<Object<'a>>>,
    geometries: Option<Vec<Object<'a>>>,
    geometry: Option<Box<Object<'a>>>,
    coordinates: Option<&'a RawValue>,
    properties: Option<&'a RawValue>,
    id: Option<&'a RawValue>,
}

struct Position(DVec2, f64);

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_seq(Position(DVec2::ZERO, 0.0))
    }
}

impl<'de> Visitor<'de> for Position {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a position of two or more numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> std::result::Result<Self, A::Error> {
        let mut next = |at: usize| numbers.next_element()?.ok_or_else(|| A::Error::invalid_length(at, &self));
        let plan = DVec2::new(next(0)?, next(1)?);
        let height: Option<Option<f64>> = numbers.next_element()?;
        while height.is_some() && numbers.next_element::<IgnoredAny>()?.is_some() {}
        Ok(Self(plan, height.flatten().unwrap_or(0.0)))
    }
}

struct Reader<'a> {
    text: &'a str,
    projection: MwProjection,
    /// The rings of each region.
    regions: Vec<Vec<Vec<Position>>>,
    set: RegionSet,
}

pub fn read(text: &str, options: &MwMapOptions) -> Result<RegionSet> {
    let root: Object = serde_json::from_str(text).map_err(|cause| error!(InvalidFormat, "not GeoJSON: {cause}"))?;
    let mut reader = Reader { text, projection: options.projection, regions: Vec::new(), set: RegionSet::new() };
    reader.add_features(&root)?;
    let Reader { regions, mut set, .. } = reader;
    let positions = regions.iter().flatten().flatten();
    let bounds =
        positions.map(|position| [position.0; 2]).reduce(|[min, max], [point, _]| [min.min(point), max.max(point)]);
    let origin = if options.has_origin != 0 {
        options.origin.into()
    } else {
        bounds.map_or(DVec2::ZERO, |[min, max]| min / 2.0 + max / 2.0)
    };
    ensure!(origin.is_finite(), InvalidArgument, "the origin {origin} is not finite");
    set.origin = origin.into();
    for rings in regions {
        for ring in rings {
            set.points.extend(
                ring.iter().map(|Position(plan, height)| {
                    [plan.x - origin.x, *height, plan.y - origin.y].map(|part| part as f32)
                }),
            );
            set.end_ring()?;
        }
        set.end_region();
    }
    Ok(set)
}

impl Reader<'_> {
    fn add_features(&mut self, object: &Object) -> Result {
        if object.kind == "FeatureCollection" {
            let features = object
                .features
                .as_ref()
                .ok_or_else(|| error!(InvalidFormat, "a FeatureCollection has no \"features\""))?;
            return features.iter().enumerate().try_for_each(|(number, feature)| {
                self.add_features(feature).map_err(|error| error.within("feature", number))
            });
        }
        let mut rings = Vec::new();
        match if object.kind == "Feature" { object.geometry.as_deref() } else { Some(object) } {
            Some(geometry) => self.add_geometry(geometry, &mut rings)?,
            None => self.set.skipped += 1,
        }
        if !rings.is_empty() {
            let raw: BTreeMap<String, &RawValue> = object
                .properties
                .filter(|raw| raw.get().starts_with('{'))
                .map_or(Ok(BTreeMap::new()), |raw| self.parse(raw))?;
            let properties: Vec<_> = raw.into_iter().map(|(key, value)| (key, plain_text(value))).collect();
            let named = |name: &&str| {
                properties.iter().find(|(key, value)| key.eq_ignore_ascii_case(name) && !value.is_empty())
            };
            let name = NAME_KEYS.iter().find_map(named).map(|(_, name)| name.clone());
            self.set.names.push(name.or(object.id.map(plain_text)).unwrap_or_default());
            self.set.properties.push(properties);
            self.regions.push(rings);
        }
        Ok(())
    }

    fn add_geometry(&mut self, geometry: &Object, rings: &mut Vec<Vec<Position>>) -> Result {
        let coordinates =
            || geometry.coordinates.ok_or_else(|| error!(InvalidFormat, "a {} has no \"coordinates\"", geometry.kind));
        let polygons: Vec<Vec<Vec<Position>>> = match geometry.kind.as_str() {
            "Polygon" => vec![self.parse(coordinates()?)?],
            "MultiPolygon" => self.parse(coordinates()?)?,
            "GeometryCollection" => {
                return geometry.geometries.iter().flatten().try_for_each(|part| self.add_geometry(part, rings));
            }
            "Point" | "MultiPoint" | "LineString" | "MultiLineString" => Vec::new(),
            other => return Err(error!(InvalidFormat, "\"{}\" is not a type of GeoJSON geometry", excerpt(other))),
        };
        self.set.skipped += u32::from(polygons.iter().all(Vec::is_empty));
        for (number, mut ring) in polygons.into_iter().flat_map(|polygon| polygon.into_iter().enumerate()) {
            if self.projection == MwProjection::WebMercator {
                ring.iter_mut().try_for_each(|Position(plan, _)| web_mercator(*plan).map(|metres| *plan = metres))?;
            }
            // Files disagree on winding. Holes that wind against their outer ring suit both fill rules.
            let is_anticlockwise = signed_area(ring.iter().map(|position| position.0)) > 0.0;
            if is_anticlockwise == (number == 0) {
                ring.reverse();
            }
            rings.push(ring);
        }
        Ok(())
    }

    fn parse<'a, T: Deserialize<'a>>(&self, part: &'a RawValue) -> Result<T> {
        serde_json::from_str(part.get()).map_err(|cause| {
            let above = memchr::memchr_iter(
                b'\n',
                &self.text.as_bytes()[..part.get().as_ptr().addr() - self.text.as_ptr().addr()],
            )
            .count();
            let message = cause.to_string();
            error!(
                InvalidFormat,
                "line {}: {}",
                above + cause.line(),
                message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause)
            )
        })
    }
}

fn plain_text(value: &RawValue) -> String {
    serde_json::from_str::<Option<String>>(value.get())
        .map_or_else(|_| value.get().to_owned(), Option::unwrap_or_default)
}

fn web_mercator(degrees: DVec2) -> Result<DVec2> {
    ensure!(
        degrees.x.abs() <= 540.0 && degrees.y.abs() <= 90.001,
        InvalidFormat,
        "{degrees} is not a longitude and a latitude. If the file is projected already, read it with no projection"
    );
    let latitude = degrees.y.clamp(-LAST_LATITUDE, LAST_LATITUDE).to_radians();
    Ok(DVec2::new(degrees.x.to_radians(), libm::asinh(libm::tan(latitude))) * EARTH_RADIUS)
}
