//! Filled map regions, with borders and slabs.
//!
//! [`build`] meshes each region on its own, in full detail. A [`map::MwMap`] holds regions by their shared arcs, and
//! draws views of them.
//!
//! ```
//! use meshwright::generators::region::{self, MwRegionStyle, Regions, Scratch};
//! use meshwright::mesh::OwnedMesh;
//!
//! let square = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 0.0, 4.0], [0.0, 0.0, 4.0]];
//! let style = MwRegionStyle { height: 2.0, ..MwRegionStyle::default() };
//! let regions = Regions { points: &square, ring_offsets: &[0, 4], style, ..Regions::default() };
//!
//! let mut scratch = Scratch::default();
//! let slab = OwnedMesh::build(|writer| region::build(&mut scratch, &regions, &mut [], writer))?;
//! assert_eq!(slab.indices.len(), 3 * 12);
//! assert_eq!(slab.header.bounds_max, [4.0, 2.0, 4.0]);
//! # Ok::<(), meshwright::error::Error>(())
//! ```

mod border;
mod build;
mod draped;
mod footprint;
mod index;
pub mod map;
mod measure;
mod palette;
mod prepared;
mod regions;
mod relief;
mod scratch;
mod shape;
mod style;
mod surface;

pub use build::{Builder, MwRegionRange, build, recolor, size};
pub use index::MwRegionIndex;
pub use measure::{MwRegionMeasure, measure};
pub use palette::palette;
pub use regions::Regions;
pub use scratch::Scratch;
pub use style::{MwFillRule, MwPlane, MwRegionStyle};
