//! The caller's streams and the one writer.
