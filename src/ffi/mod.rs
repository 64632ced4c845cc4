//! The C ABI. Each export checks its pointers, calls safe Rust and returns a status.
//!
//! # Safety
//! Every pointer is null or valid for what its documentation says, for the length of the call. Input does not overlap
//! output, and one thread uses a context at a time. Nothing else is assumed: alignment, enums and numbers are checked.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, reason = "everything here has the one contract above")]
#![allow(clippy::missing_safety_doc, reason = "everything here has the one contract above")]

mod check;
mod context;
mod earthworks;
mod field;
mod field_file;
mod file_view;
mod files;
mod generator;
mod graph;
mod ground;
mod map;
mod map_view;
mod measured_path;
mod network;
mod openings;
mod pages;
mod path;
mod radar;
mod region;
mod streamlines;
mod stroke;
mod team;

pub use context::*;
pub use earthworks::*;
pub use field::*;
pub use field_file::*;
pub use file_view::*;
pub use files::*;
pub use generator::mw_mesh_clear;
pub use graph::*;
pub use ground::*;
pub use map::*;
pub use map_view::*;
pub use measured_path::*;
pub use network::*;
pub use openings::*;
pub use pages::*;
pub use path::*;
pub use radar::*;
pub use region::*;
pub use streamlines::*;
pub use stroke::*;
pub use team::*;
