//! The tolerances that several modules share, each with its reason. One that belongs to a single algorithm is named
//! beside that algorithm.

/// The least length to divide by. Its reciprocal times any usable coordinate still fits in a float.
pub const LEAST_LENGTH: f32 = 1e-12;

/// Points whose squared distance is below this are one point: the direction between them would underflow.
pub const LEAST_LENGTH_SQUARED: f32 = 1e-24;

/// The least squared length to divide by. It is far enough above the denormal floats that its reciprocal is finite.
pub const LEAST_DIVISOR: f32 = 1e-30;
