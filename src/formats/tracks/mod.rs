//! The formats of tracks, through a brain or over the ground.

pub mod tck;
pub mod trk;
