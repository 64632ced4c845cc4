//! From cross-sections to a mesh: a grid with a row of vertices for each vertex of the profile, and the caps.

mod caps;
mod faces;
mod facets;
mod placement;
mod rows;
mod vertices;

pub use caps::add_caps;
pub use faces::{Faces, quad};
pub use facets::{FacetFinder, Surface};
pub use rows::{DividedProfile, DividedProfiles};
pub use vertices::{Texturing, add_grid};
