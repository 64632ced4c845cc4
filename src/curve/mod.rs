//! 3D polylines: cleaning, smoothing, simplifying, framing, and sweeping a profile along them.
//!
//! Points become a *spine* of legs with frames. Each corner of the spine becomes one or more *sections*: flat copies
//! of the profile, sheared to a mitre. Sections times profile points is a grid of quads. Corners that a mitre cannot
//! close get a *join* of their own.

mod corners;
mod faces;
mod grid;
mod join;
mod knots;
mod places;
mod profile;
mod sections;
mod simplify;
mod spine;
mod sweep;

pub use faces::MATERIALS;
pub use knots::{Knot, Knots};
pub use places::MwPathSample;
pub use profile::Profile;
pub use simplify::{Simplifier, nearest_on_segment};
pub use spine::{Attributes, MwFrameMode, Spine};
pub use sweep::{SweepStyle, Sweeper};
