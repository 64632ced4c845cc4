//! Bytes to points, offsets and attributes, and back.
