//! Plumbing that several formats share. Nothing here knows a shape.

pub mod archive;
pub mod binary;
pub mod budget;
pub mod unicode;
pub mod xml;
