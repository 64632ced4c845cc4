//! From cross-sections to a mesh: a grid with a row of vertices for each vertex of the profile, and the caps.

mod caps;
mod faces;
mod facets;
mod placement;
mod rows;
mod vertex;
mod vertices;

pub use caps::Capper;
pub use faces::{Faces, quad};
pub use facets::{FacetFinder, Surface};
pub use rows::{DividedProfile, DividedProfiles};
pub use vertex::{Vertex, add_facet, add_facet_of, add_vertex, clearly_faces, own_normal, square_to};
pub use vertices::{Texturing, add_grid};
