//! Files as bytes, to lines and regions that are ready for a generator.
//!
//! ```
//! use meshwright::formats::{MwMapOptions, read_regions};
//!
//! let text = r#"{"type": "Feature", "properties": {"name": "Wedge"},
//!                "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [0, 2], [4, 0], [0, 0]]]}}"#;
//! let map = read_regions(text.as_bytes(), &MwMapOptions::default())?;
//! assert_eq!(map.names, ["Wedge"]);
//! assert_eq!(map.points, [[0.0, 0.0, 0.0], [0.0, 0.0, 2.0], [4.0, 0.0, 0.0]]);
//! # Ok::<(), meshwright::error::Error>(())
//! ```
//!
//! A file passes through four steps, which `source.rs` runs in order:
//!
//! | Step | Where | Gives |
//! |---|---|---|
//! | Unpack | `decode/`, `image.rs`, `footprint.rs` | plain bytes, text, XML or pixels, within a budget of memory |
//! | Tell the format | `identify.rs` | a format, from the contents alone |
//! | Read | `maps/`, `text/`, `tracks/`, `vtk/` | the types of `shapes.rs`, in the file's own coordinates |
//! | Place | `place/` | a [`LineSet`] or a [`RegionSet`], in Unity's axes and near the origin |

mod arrays;
mod decode;
mod footprint;
mod identify;
pub mod image;
mod maps;
mod message;
mod options;
mod place;
mod progress;
mod shapes;
mod source;
mod text;
mod tracks;
pub mod vtk;

pub use options::{MwAxes, MwLineOptions, MwMapOptions, MwName, MwProjection};
pub use place::field::FieldSet;
pub use place::placement::{Converter, MwPlacement};
pub use place::sets::{LineSet, RegionSet, Summary};
pub use progress::{MW_PROGRESS_DONE, Progress};
pub use source::{Source, read_bitmap, read_lines, read_regions};
pub use text::region_text::write as write_region_text;
