//! Doors, windows and battlements, cut out of a sweep.
//!
//! An opening is a shape in the wall's *elevation*: the wall unrolled and seen from its side. There x is the *run*,
//! which is the distance along the path in plan, and y is the height. The shape goes right through the wall, square to
//! it. A wall that follows its path has no plan, so its runs are distances, and its heights count from the path.
//!
//! The elevation is cut into *slabs*, by a vertical *station* wherever anything changes: the slab decomposition of
//! Dobkin and Lipton (1976). What is left of the wall in one slab is a few *bands*, each between two straight lines.
//!
//! ```text
//!     +----+----+--+--+----+---------+    +----+
//!     |    |    | .'. |    |         |    |    |
//!     |    |    +'   '+    |         +----+    |      | stations
//!     |    |    |     |    |         |    |    |
//!     +----+----+     +----+---------+----+----+
//! ```
//!
//! So nothing is intersected in space. A band is a slice of the profile, swept across its slab, and every face that
//! meets a station takes its corners from one ring of vertices there. That keeps the solid closed, however it rounds.
//!
//! | file | job |
//! |---|---|
//! | `opening` | what a caller asks for |
//! | `ruler` | runs and axes along cross-sections |
//! | `placement` | repeats, and where each copy lies in the elevation and in space |
//! | `outline` | the edges round the union of the copies |
//! | `slices` | the profile, arranged for slicing by height |
//! | `slabs` | the stations and the bands |
//! | `ring` | the vertices at one station |
//! | `skin` | writes vertices and triangles |
//! | `jambs`, `carver` | the faces across the wall, and those along it |
//! | `cutter` | runs these steps for a sweep |

mod carver;
mod cutter;
mod jambs;
mod opening;
mod outline;
mod placement;
mod ring;
mod ruler;
mod skin;
mod slabs;
mod slices;

pub use cutter::Cutter;
pub(super) use cutter::Wall;
pub use opening::{MW_EVERY_PATH, MwOpening, MwOpeningAnchor, MwOpeningRepeat, MwOpeningShape};
pub use placement::{MwOpeningFrame, PlainPoint};
