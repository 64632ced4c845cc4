//! Outlines and feathers.
