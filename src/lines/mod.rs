//! Streamlines.
