//! Divides a network, seen from above, into stretches and junctions.
//!
//! | File | Job |
//! |---|---|
//! | `section` | a cross-section, and the leg between two |
//! | `strands` | runs of legs with plain mitres between them, and the hubs at which they end |
//! | `chains` | makes those from the links |
//! | `texture` | fits a wall's texture so that it carries on round each corner |
//! | `pads` | the further shapes of a junction, and the wedges that fill the outside of a hub |
//! | `kerbs` | the pads that round the corners between roads |
//! | `holes` | the pads that take openings out of walls |
//! | `parts` | the result |
//! | `planner` | finds all that overlaps, and gathers it into junctions; read it first |
//! | `reviser` | has only the links round an edit planned |
//! | `store` | keeps stretches and junctions from one plan to the next |

mod chains;
mod holes;
mod kerbs;
mod pads;
mod parts;
mod planner;
mod reviser;
mod section;
mod store;
mod strands;
mod texture;

pub use holes::OutlineCorner;
pub use parts::Plan;
pub use planner::Planner;
pub use reviser::Reviser;
pub use section::{Facing, LEFT, Leg, RIGHT, Section};
pub use store::{Part, PartStore};
