//! What GeoJSON and TopoJSON share: objects, properties, and nested lists of numbers.

use crate::error;
use crate::error::{Error, Result};
use crate::formats::decode::unicode::line_number;
use crate::formats::message::excerpt;
use crate::formats::shapes::{Feature, Label, Ring, Role};
use glam::DVec3;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// Any object of either format. Members come in any order, so those whose shape depends on the type are parsed later.
#[derive(Deserialize)]
#[serde(expecting = "an object with a \"type\"")]
pub struct Object<'a> {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    #[serde(borrow)]
    pub features: Option<Vec<Object<'a>>>,
    pub geometries: Option<Vec<Object<'a>>>,
    pub geometry: Option<Box<Object<'a>>>,
    /// This is `None` only where the member is absent, and not where it is null.
    #[serde(default, deserialize_with = "present")]
    pub coordinates: Option<&'a RawValue>,
    properties: Option<&'a RawValue>,
    id: Option<&'a RawValue>,
    pub arcs: Option<&'a RawValue>,
    pub objects: Option<&'a RawValue>,
    pub transform: Option<&'a RawValue>,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

/// The members of an object, in the file's order.
pub struct Members<'a>(pub Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> std::result::Result<Self, A::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// The whole text of a file, which gives its parts their line numbers.
#[derive(Clone, Copy)]
pub struct Document<'a>(pub &'a str);

impl<'a> Document<'a> {
    /// The objects at the top: one, a sequence of them, or a list of them.
    pub fn objects(self) -> Result<Vec<Object<'a>>> {
        let objects = if self.0.trim_start().starts_with('[') {
            serde_json::from_str(self.0)
        } else {
            serde_json::Deserializer::from_str(self.0).into_iter().collect()
        };
        objects.map_err(|cause| error!(InvalidFormat, "not GeoJSON or TopoJSON: {cause}"))
    }

    /// The line on which a part of the text starts.
    fn line_of(self, part: &[u8]) -> usize {
        line_number(self.0.as_bytes(), part.as_ptr().addr() - self.0.as_ptr().addr())
    }

    pub fn parse<T: Deserialize<'a>>(self, part: &'a RawValue) -> Result<T> {
        serde_json::from_str(part.get()).map_err(|cause| {
            // The library counts lines from the start of the part.
            let line = self.line_of(part.get().as_bytes()) + cause.line().saturating_sub(1);
            let message = cause.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
            error!(InvalidFormat, "line {line}: {message}")
        })
    }

    pub fn lists(self, part: &'a RawValue) -> Lists<'a> {
        Lists { document: self, rest: part.get().as_bytes() }
    }

    pub fn label(self, object: &Object<'a>) -> Result<Label> {
        let mut label = Label { id: object.id.map(plain_text).unwrap_or_default(), ..Label::default() };
        if let Some(properties) = object.properties.filter(|raw| raw.get().starts_with('{')) {
            let Members(members) = self.parse(properties)?;
            label.properties = members.into_iter().map(|(key, value)| (key, plain_text(value))).collect();
        }
        Ok(label)
    }

    /// Adds a geometry's rings and lines to a feature, and returns how many of its parts gave neither.
    ///
    /// The formats nest their lists alike. They differ in the member that holds the lists, which `lists_of` finds,
    /// and in how one ring or line is written, which `read_path` knows.
    pub fn add_geometry(
        self,
        geometry: &Object<'a>,
        feature: &mut Feature,
        lists_of: fn(&Object<'a>) -> Result<Option<&'a RawValue>>,
        read_path: &mut impl FnMut(&mut Lists) -> Result<Vec<DVec3>>,
    ) -> Result<u32> {
        let kind = match geometry.kind.as_deref() {
            None if geometry.coordinates.is_some() => return Err(error!(InvalidFormat, "a geometry has no \"type\"")),
            None | Some("Point" | "MultiPoint") => return Ok(1),
            Some("GeometryCollection") => {
                let parts = geometry.geometries.as_deref().unwrap_or_default();
                let mut skipped = u32::from(parts.is_empty());
                for part in parts {
                    skipped += self.add_geometry(part, feature, lists_of, read_path)?;
                }
                return Ok(skipped);
            }
            Some(kind @ ("LineString" | "MultiLineString" | "Polygon" | "MultiPolygon")) => kind,
            Some(other) => return Err(error!(InvalidFormat, "\"{}\" is not a type of geometry", excerpt(other))),
        };
        let Some(lists) = lists_of(geometry)? else { return Ok(1) };
        let paths_before = feature.rings.len() + feature.lines.len();
        let mut add_part = |lists: &mut Lists| {
            if kind.ends_with("LineString") {
                feature.lines.extend(Some(read_path(lists)?).filter(|line| !line.is_empty()));
                return Ok(());
            }
            let mut role = Role::Outer;
            lists.each(|lists| {
                let ring = Ring { points: read_path(lists)?, role: std::mem::replace(&mut role, Role::Hole) };
                feature.rings.extend(Some(ring).filter(|ring| !ring.points.is_empty()));
                Ok(())
            })
        };
        let lists = &mut self.lists(lists);
        if kind.starts_with("Multi") { lists.each(add_part) } else { add_part(lists) }?;
        Ok((feature.rings.len() + feature.lines.len() == paths_before).into())
    }
}

/// A string's text, nothing for null, and JSON for anything else.
fn plain_text(value: &RawValue) -> String {
    match value.get() {
        "null" => String::new(),
        json if json.starts_with('"') => serde_json::from_str(json).unwrap_or_else(|_| json.to_owned()),
        json => json.to_owned(),
    }
}

/// Walks nested lists of numbers, which the library has found to be valid JSON. Nearly all of a map is such lists.
pub struct Lists<'a> {
    document: Document<'a>,
    rest: &'a [u8],
}

impl Lists<'_> {
    /// Calls `read` at each element of a list. Null counts as an empty list.
    #[inline]
    pub fn each(&mut self, mut read: impl FnMut(&mut Self) -> Result) -> Result {
        if !self.accept(b"[") {
            return if self.accept(b"null") { Ok(()) } else { Err(self.expected("a list")) };
        }
        while !self.accept(b"]") {
            read(self)?;
            self.accept(b",");
        }
        Ok(())
    }

    #[inline]
    pub fn number(&mut self) -> Result<f64> {
        self.rest = self.rest.trim_ascii_start();
        let parsed = fast_float2::parse_partial::<f64, _>(self.rest).ok().filter(|(number, _)| number.is_finite());
        let (number, length) = parsed.ok_or_else(|| self.expected("a finite number"))?;
        self.rest = &self.rest[length..];
        Ok(number)
    }

    /// Two numbers and any height. What follows those is a measure, which is skipped.
    #[inline]
    fn position(&mut self) -> Result<DVec3> {
        let start = self.rest;
        let mut position = DVec3::ZERO;
        let mut count = 0;
        self.each(|lists| {
            if count < 2 || (count == 2 && !lists.accept(b"null")) {
                position[count] = lists.number()?;
            } else if count > 2 {
                lists.skip_value()?;
            }
            count += 1;
            Ok(())
        })?;
        if count < 2 {
            self.rest = start;
            return Err(self.expected("a position of two or more numbers"));
        }
        Ok(position)
    }

    pub fn positions(&mut self) -> Result<Vec<DVec3>> {
        let mut positions = Vec::new();
        self.each(|lists| lists.position().map(|position| positions.push(position)))?;
        Ok(positions)
    }

    fn skip_value(&mut self) -> Result {
        let mut values = serde_json::Deserializer::from_slice(self.rest).into_iter::<serde::de::IgnoredAny>();
        values.next().and_then(|value| value.ok()).ok_or_else(|| self.expected("a value"))?;
        self.rest = &self.rest[values.byte_offset()..];
        Ok(())
    }

    /// Passes a token if it comes next.
    #[inline]
    fn accept<const N: usize>(&mut self, token: &[u8; N]) -> bool {
        self.rest = self.rest.trim_ascii_start();
        let after = self.rest.strip_prefix(token);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        let rest = self.rest.trim_ascii_start();
        let found = String::from_utf8_lossy(&rest[..rest.len().min(20)]);
        error!(InvalidFormat, "line {}: expected {what} at \"{}\"", self.document.line_of(rest), excerpt(&found))
    }
}
