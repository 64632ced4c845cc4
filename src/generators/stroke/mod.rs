//! 2D lines of one width in the XY plane, and graphs made of them.
//!
//! A line covers each place once, even where a leg is shorter than the line is wide:
//!
//! ```
//! use meshwright::generators::stroke::{self, MwStrokeStyle, Scratch, Strokes};
//! use meshwright::mesh::OwnedMesh;
//!
//! let points = [[0.0, 0.0], [50.0, 0.0], [50.0, 4.0], [100.0, 4.0]];
//! let style = MwStrokeStyle { width: 10.0, ..MwStrokeStyle::default() };
//! let strokes = Strokes { points: &points, offsets: &[0, 4], colors: &[], style };
//! let mut scratch = Scratch::default();
//! let mesh = OwnedMesh::build(|writer| stroke::build(&mut scratch, &strokes, writer))?;
//!
//! let area = |corners: &[u32]| {
//!     let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[corners[corner] as usize]);
//!     ((b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1])) / 2.0
//! };
//! assert_eq!(mesh.indices.chunks(3).map(area).sum::<f32>(), 1040.0);
//! # Ok::<(), meshwright::error::Error>(())
//! ```

mod area;
mod axis;
pub mod graph;
mod lines;
mod scratch;
mod style;

pub use area::MwAreaStyle;
pub use axis::{MwAxisRange, MwGraphAxis, MwGraphScale};
pub use lines::{Strokes, build};
pub use scratch::Scratch;
pub use style::{MwArrows, MwStrokeStyle, MwStrokeUv};
