//! The nodes where paths meet or end, and the links between them.
//!
//! | File | Job |
//! |---|---|
//! | `links` | the result |
//! | `contacts` | finds where two paths touch or cross |
//! | `builder` | gathers contacts into nodes, and cuts the paths there |
//! | `levels` | lays the links on a ground |
//! | `ramps` | raises bridges and sinks tunnels |
//! | `route` | the shortest way between two nodes |

mod builder;
mod contacts;
mod levels;
mod links;
mod ramps;
mod route;

pub use builder::GraphBuilder;
pub use levels::Leveller;
pub use links::{Graph, MwNetworkArm, MwNetworkLink, MwNetworkNode};
pub use ramps::Ramper;
pub use route::Router;
