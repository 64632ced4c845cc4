//! The caller's buffers and the one writer that fills them. Nothing here knows a shape.

mod indices;
mod layout;
mod owned;
mod stream;
mod writer;

pub use layout::{CheckedLayout, MwMesh, MwRange, MwStream, MwTopology};
pub use owned::OwnedMesh;
pub use stream::Stream;
pub use writer::{Size, Writer};
