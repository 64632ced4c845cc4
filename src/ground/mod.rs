//! Height fields, and laying shapes on them. Nothing here knows a mesh.
//!
//! ```
//! use glam::vec2;
//! use meshwright::ground::{Draper, Ground};
//!
//! // A ridge that runs along z, 3 high.
//! let heights = [0.0, 1.0, 0.0, 0.0, 1.0, 0.0];
//! let field = Ground::new(&heights, 3, [20.0, 3.0, 10.0]).checked()?;
//! assert_eq!(field.height(vec2(5.0, 5.0))?, 1.5);
//!
//! // A triangle that lies across it gains the points where it bends.
//! let mut draper = Draper::default();
//! draper.begin(&field, 0.0);
//! draper.drape(&field, &[vec2(5.0, 2.0), vec2(5.0, 8.0), vec2(15.0, 2.0)], &[[0, 1], [1, 2], [2, 0]])?;
//! assert_eq!(draper.patch.heights.iter().filter(|&&height| height == 3.0).count(), 2);
//! # Ok::<(), meshwright::error::Error>(())
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `grid` | the caller's description, and its checks |
//! | `field`, `slope` | the height and the slope at a point |
//! | `rounding` | quick rounding of grid coordinates |
//! | `leaves` | merges its cells where they are flat enough |
//! | `face` | a flat part of the ground |
//! | `cut`, `march` | cut a shape's edge where it passes from one face to the next |
//! | `trail`, `events` | record the cuts, and sort them for a scan |
//! | `patch`, `piece`, `chord` | the result, and the triangles of the part of a shape on one face |
//! | `drape` | lays a whole shape; read it first |
//! | `sheet` | lays triangles that carry attributes |
//! | `grade` | the heights of a road: smooth, and no steeper than a limit |
//! | `digest` | hashes parts of it, to tell what must be laid again |
//! | `swath` | keeps a copy of the ground along a path |
//! | `earthworks`, `crossings` | cut and fill a ground to some roads, which meet at one height |
//! | `node_map` | holds values for the nodes that they reach |
//! | `tilted` | samples a ground in a tilted space |
//! | `ridges` | raises samples clear of the ridges between them |
//! | `coarse` | measures how far a terrain strays at each level of detail |
//! | `mosaic` | makes one ground of tiles, and fills its gaps |

mod bed_stretch;
mod chord;
mod chord_pieces;
mod coarse;
mod crossings;
mod cut;
mod digest;
mod drape;
mod earthworks;
mod events;
mod face;
mod field;
mod fit;
mod grade;
mod grid;
mod leaves;
mod march;
mod mosaic;
mod node_map;
mod patch;
mod piece;
mod ridges;
mod rounding;
mod sheet;
mod slope;
mod swath;
mod tilted;
mod trail;

pub use coarse::{count_blocks, measure_levels};
pub use digest::Digest;
pub use drape::{Clearance, Draper};
pub use earthworks::{Earthworks, RoadSection};
pub use field::HeightField;
pub use fit::MwGroundFit;
pub use grade::{Grade, Grader};
pub use grid::{Ground, MwDiagonal};
pub use mosaic::{fill_gaps, paste};
pub use patch::Patch;
pub use ridges::clear_ridges;
pub use sheet::{Blend, Sheet};
pub use slope::normal_of;
pub use swath::Swath;
pub use tilted::resample;
