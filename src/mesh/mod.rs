//! The caller's buffers and the one writer that fills them. Nothing here knows a shape.
//!
//! A generator takes a [`Writer`] and, for each part of its shape:
//!
//! 1. claims vertices with [`Writer::add_vertices`];
//! 2. stores their attributes through each [`Stream`], and grows the bounds with [`Writer::enclose`];
//! 3. announces its indices with [`Writer::needs_indices`], and adds them if they are needed.
//!
//! It never checks a capacity. Stores past one are dropped, and [`Writer::finish`] then refuses the whole build.

mod divisible;
mod history;
mod indices;
pub mod ink;
mod layout;
mod output;
mod owned;
pub mod pages;
mod piece;
pub mod readback;
mod stream;
mod team;
mod writer;

pub use divisible::Divisible;
pub use history::IndexHistory;
pub use layout::{CheckedLayout, MwMesh, MwRange, MwStream, MwTopology};
pub use output::Output;
pub use owned::{MeshHeader, OwnedMesh};
pub use pages::MwPage;
pub use stream::{Block, Run, Stream};
pub use team::{MeshTeam, Pieces};
pub use writer::{Size, Writer};
