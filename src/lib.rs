//! Meshwright turns points and values into meshes for Unity: radar charts, filled regions, profiles swept along
//! paths, and streamlines. It writes them into memory that the caller owns.
//!
//! The supported interface is the C ABI in [`ffi`]. The other modules are public for the command line, the tests and
//! the benchmarks.

pub mod curve;
pub mod ffi;
pub mod formats;
pub mod lines;
pub mod mesh;
pub mod path;
pub mod planar;
pub mod radar;
pub mod region;
pub mod stroke;
