//! Filled map regions.
