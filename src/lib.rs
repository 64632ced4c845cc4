//! Meshwright turns points and values into meshes for Unity: radar charts, filled regions, profiles swept along
//! paths, and streamlines. It writes them into memory that the caller owns.
//!
//! The supported interface is the C ABI in [`ffi`]. The other modules are public for the command line, the tests and
//! the benchmarks.

pub mod color;
pub mod error;
pub mod extrude;
pub mod ffi;
pub mod formats;
pub mod generators;
pub mod input;
pub mod limits;
pub mod mesh;
pub mod polygon;
pub mod polyline;
pub mod simd;
pub mod tolerance;
