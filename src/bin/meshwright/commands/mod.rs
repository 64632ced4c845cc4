//! Each command's flags, and the model that it builds from them.

pub mod info;
pub mod lines;
pub mod path;
pub mod radar;
pub mod regions;
pub mod stroke;
pub mod trace;
