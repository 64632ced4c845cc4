//! Brings shapes from a file's coordinates into a scene's, in double precision until the origin is subtracted.

mod antimeridian;
pub mod field;
pub mod lines;
mod names;
pub mod origin;
pub mod placement;
mod projection;
pub mod regions;
pub mod sets;
