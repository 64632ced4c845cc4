//! A path that has been measured once, to find places on the surface that is drawn.

mod bend;
mod frame;
mod path;
mod spacing;

pub use bend::{Bend, SourceMesh};
pub use path::{MeasuredPath, MwPathHit, MwPathSample};
