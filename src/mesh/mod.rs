//! The caller's buffers and the one writer that fills them. Nothing here knows a shape.

mod color;
mod error;
mod indices;
pub mod input;
mod layout;
pub mod limits;
mod owned;
pub mod simd;
mod stream;
mod writer;

pub use color::MwColor;
pub use error::{Error, MwStatus, Result};
pub use layout::{CheckedLayout, MwMesh, MwRange, MwStream, MwTopology};
pub use owned::OwnedMesh;
pub use stream::Stream;
pub use writer::{Size, Writer};
