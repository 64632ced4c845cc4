//! 2D polylines of a given width.
