//! One module for each kind of mesh. Each combines operations on shapes and writes the result. None uses another.

pub mod network;
pub mod path;
pub mod radar;
pub mod region;
pub mod streamlines;
pub mod stroke;
