//! The formats of maps. Each gives features, which may have rings, lines or both.

pub mod geojson;
pub mod json;
pub mod topojson;
