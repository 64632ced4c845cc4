//! A map that is held between frames, so that a frame costs what is seen and not what is loaded.
//!
//! | Found | What | Where |
//! |---|---|---|
//! | once | shared arcs and neighbours | [`crate::polygon::topology`] |
//! | once | the pieces that are culled and filled on their own | `parts` |
//! | when first asked | the area and the label of a region or an owner | `measures` |
//! | for each power of two of scale | the points that matter, and the fills that have been in view | `detail`, `fills` |
//! | for the present power of two of scale | the soft edge of a coast that has no line | `shore` |
//! | for each width | inset borders, and the tiles of owners' bands that have been in view | `bands`, `tiler`, `fading`, `owner_bands` |
//! | each frame | culling, clipping, colours and strokes | `frame` |
//! | for each change, in a scene | the pieces that it touches | `pieces`, `ribbons` |
//!
//! What is found once, and the fills at full detail, can be saved and loaded again: see [`MwMap::save`].
//!
//! ```
//! use meshwright::generators::region::map::{MapView, MwMap};
//! use meshwright::generators::region::{Regions, Scratch};
//! use meshwright::mesh::OwnedMesh;
//!
//! // A square, cut along its diagonal.
//! let points = [[0.0, 0.0], [30.0, 0.0], [30.0, 40.0], [0.0, 0.0], [30.0, 40.0], [0.0, 40.0]].map(|[x, z]| [x, 0.0, z]);
//! let mut map = MwMap::new(&Regions { points: &points, ring_offsets: &[0, 3, 6], ..Regions::default() }, 0.0)?;
//! assert_eq!(map.topology().neighbors(0)[0].length, 50.0);
//!
//! let mut view = MapView::default();
//! view.style.scale = 10.0;
//! view.map_style.window = [0.0, 0.0, 100.0, 100.0];
//! let mut scratch = Scratch::default();
//! let mesh = OwnedMesh::build(|writer| map.build(&mut scratch, &view, writer))?;
//! assert_eq!(mesh.header.bounds_max, [100.0, 100.0, 0.0]);
//! # Ok::<(), meshwright::error::Error>(())
//! ```

mod bands;
mod canvas;
mod detail;
mod fading;
mod fills;
mod frame;
mod held;
mod junctions;
mod layers;
mod line_regions;
mod measures;
mod overlay;
mod owner_bands;
mod owner_sizes;
mod painter;
mod parts;
mod patches;
mod pieces;
mod ribbons;
mod saved;
mod sheet;
mod shore;
mod shown;
mod strip;
mod style;
mod tiler;
mod tiling;
mod tips;
mod view;

pub use held::MwMap;
pub use pieces::{MwMapLayer, MwMapPiece};
pub use style::{MwBorderStyle, MwMapStyle};
pub use view::{MapLines, MapView};
