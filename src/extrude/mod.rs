//! A profile swept along a line: smoothing, frames, joins and caps.
//!
//! Points become a *spine* of legs with frames. Each corner of the spine becomes one or more *sections*: flat copies
//! of the profile, sheared to a mitre. Sections times profile points is a grid of quads. Corners that a mitre cannot
//! close get a *join* of their own.

mod corners;
mod extrusion;
mod faces;
mod join;
mod knots;
mod places;
pub mod planar;
mod profile;
mod sections;
mod spine;
mod vertices;

pub use extrusion::{SweepStyle, Sweeper};
pub use faces::MATERIALS;
pub use knots::{Knot, Knots};
pub use places::MwPathSample;
pub use profile::Profile;
pub use spine::{Attributes, MwFrameMode, Spine};
