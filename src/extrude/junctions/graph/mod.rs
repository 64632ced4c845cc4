//! The nodes where paths meet or end, and the links between them.
//!
//! | File | Job |
//! |---|---|
//! | `links` | the result |
//! | `contacts` | finds where two paths touch or cross |
//! | `builder` | gathers contacts into nodes, and cuts the paths there |
//! | `levels` | lays the links on a ground |
//! | `platforms` | brings graded roads to one height where they meet |
//! | `landings` | keeps graded roads level round hard corners |
//! | `overpass` | finds the part of a street that passes another |
//! | `spans` | carries bridges and tunnels straight across a ground |
//! | `forks` | finds where the two roads of a fork must have one height |
//! | `ramps` | raises bridges and sinks tunnels |
//! | `cuttings` | finds the land that is in a bridge's way |
//! | `route` | the shortest way between two nodes |

mod builder;
mod contacts;
mod cuttings;
mod forks;
mod landings;
mod levels;
mod links;
mod overpass;
mod platforms;
mod ramps;
mod route;
mod spans;

pub use builder::GraphBuilder;
pub use cuttings::visit_cuttings;
pub use levels::Leveller;
pub use links::{Graph, MwNetworkArm, MwNetworkLink, MwNetworkNode};
pub use platforms::platform_radius;
pub use ramps::Ramper;
pub use route::Router;
pub use spans::Spanner;
