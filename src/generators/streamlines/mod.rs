//! Many polylines in one mesh, as hairlines, ribbons or tubes. A point that is not finite is a gap.
//!
//! ```
//! use meshwright::generators::streamlines::{self, Lines};
//! use meshwright::mesh::OwnedMesh;
//!
//! // A line of three points and one of two, as hairlines.
//! let points = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [2.0, 1.0, 0.0], [0.0, 5.0, 0.0], [2.0, 5.0, 0.0]];
//! let lines = Lines { points: &points, offsets: &[0, 3, 5], ..Lines::default() };
//!
//! let mut scratch = streamlines::Scratch::default();
//! let mesh = OwnedMesh::build(|writer| streamlines::build(&mut scratch, &lines, writer))?;
//! assert_eq!(mesh.indices, [0, 1, 1, 2, 3, 4]);
//!
//! let hit = streamlines::pick(&lines, [1.0, 5.0, -10.0], [0.0, 0.0, 1.0], 0.1)?;
//! assert_eq!((hit.line, hit.distance), (1, 10.0));
//! # Ok::<(), meshwright::error::Error>(())
//! ```

mod build;
mod color;
mod filter;
mod hairlines;
mod index;
mod lines;
mod measure;
mod pick;
mod select;
mod style;
mod travel;
mod wide;

pub use build::{Builder, Scratch, build, size};
pub use color::{ColorScale, color_scale};
pub use filter::{MwFilterRule, MwFilterVolume, MwLineFilter};
pub use index::MwLineIndex;
pub use lines::Lines;
pub use measure::{MwLineMeasures, measure};
pub use pick::{MwLineHit, pick};
pub use select::selected;
pub use style::{MwColorMap, MwLineColoring, MwLineShape, MwLineStyle, MwLineUvMode, MwUnselected};
