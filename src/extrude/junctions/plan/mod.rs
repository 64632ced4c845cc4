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

mod chains;
mod holes;
mod kerbs;
mod pads;
mod parts;
mod planner;
mod section;
mod strands;
mod texture;

pub use holes::Outlines;
pub use parts::{Plan, Span};
pub use planner::Planner;
pub use section::{Facing, LEFT, Leg, RIGHT, Section};
