//! The formats of tracks, through a brain or over the ground.

pub mod gpx;
pub mod tck;
pub mod trk;
pub mod trx;
