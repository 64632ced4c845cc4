//! VTK's files, legacy and XML. Both readers give [`Dataset`]s of any kind, from which `lines.rs` takes lines
//! and `field.rs` a vector field.

mod cursor;
mod dataset;
pub(super) mod field;
pub(super) mod legacy;
pub(super) mod lines;
pub(super) mod xml;
mod xml_data;

pub use super::arrays::{Array, Purpose};
pub use super::shapes::Points;
pub use dataset::{Cells, Dataset, Grid, Kind};
