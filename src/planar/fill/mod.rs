//! Triangulation of rings.
