//! The faces of stretches and junctions.
//!
//! | File | Job |
//! |---|---|
//! | `faces` | vertices, and triangles by material |
//! | `strip` | a stretch |
//! | `overlay` | lays a junction's shapes over one another |
//! | `paving` | a junction of roads |
//! | `layers`, `solid` | a junction of walls: what is solid over each triangle, and the faces round that |
//! | `lines` | the tops and bottoms that meet one edge of that |
//! | `surfacer` | runs these, and meets the ground |

mod faces;
mod layers;
mod lines;
mod overlay;
mod paving;
mod solid;
mod strip;
mod surfacer;

pub use faces::Faces;
pub use surfacer::{Footing, Surfacer};
