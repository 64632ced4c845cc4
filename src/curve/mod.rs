//! 3D polylines: cleaning, measuring, smoothing, framing and sweeping.
