//! GeoJSON (RFC 7946), and sequences of it: a text on each line, or each after a record separator (RFC 8142).

use super::json::{Document, Object};
use crate::error;
use crate::error::Result;
use crate::formats::progress::Progress;
use crate::formats::shapes::{Feature, Features, Space};
use serde_json::value::RawValue;

/// Reads the objects at the top of a file: one, or a sequence.
pub fn read<'a>(document: Document<'a>, objects: &[Object<'a>], progress: Progress) -> Result<Features> {
    let mut map = Features { space: Space::Earth, ..Features::default() };
    match objects {
        [object] => add_object(document, object, &mut map, progress)?,
        _ => add_each(document, objects, &mut map, progress)?,
    }
    Ok(map)
}

fn add_each<'a>(document: Document<'a>, objects: &[Object<'a>], map: &mut Features, progress: Progress) -> Result {
    for (number, object) in objects.iter().enumerate() {
        progress.report(number, objects.len())?;
        add_object(document, object, map, Progress::default()).map_err(|error| error.within("feature", number))?;
    }
    Ok(())
}

fn add_object<'a>(document: Document<'a>, object: &Object<'a>, map: &mut Features, progress: Progress) -> Result {
    let geometry = match object.kind.as_deref() {
        Some("FeatureCollection") => {
            let features = object.features.as_ref();
            let features = features.ok_or_else(|| error!(InvalidFormat, "a FeatureCollection has no \"features\""))?;
            return add_each(document, features, map, progress);
        }
        Some("Feature") => object.geometry.as_deref(),
        Some(_) => Some(object),
        None => return Err(error!(InvalidFormat, "an object has no \"type\", so it is not GeoJSON or TopoJSON")),
    };
    let mut feature = Feature { label: document.label(object)?, ..Feature::default() };
    map.skipped += match geometry {
        Some(geometry) => document.add_geometry(geometry, &mut feature, coordinates, &mut |lists| lists.positions())?,
        None => 1,
    };
    map.features.push(feature);
    Ok(())
}

fn coordinates<'a>(geometry: &Object<'a>) -> Result<Option<&'a RawValue>> {
    let kind = geometry.kind.as_deref().unwrap_or_default();
    geometry.coordinates.map(Some).ok_or_else(|| error!(InvalidFormat, "a {kind} has no \"coordinates\""))
}
