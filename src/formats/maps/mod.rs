//! The formats of maps. Each gives features, which may have rings, lines or both.

pub mod bitmap;
pub mod dbase;
pub mod geojson;
pub mod json;
pub mod shapefile;
pub mod svg;
pub mod topojson;
