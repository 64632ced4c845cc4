//! Walls and roads that meet.
//!
//! Seen from above, a network is *stretches*, which overlap nothing, and *junctions*, which hold all that overlaps.
//! The two meet at *mouths*: cross-sections whose corners are the same floats on both sides.
//!
//! ```text
//!              |  stretch  |
//!              +-- mouth --+
//!   ---------+-'           '-+---------
//!    stretch |   junction    | stretch
//!   ---------+---------------+---------
//! ```
//!
//! Each folder uses only those above it in this list:
//!
//! | step | makes | from |
//! |---|---|---|
//! | `tools` | disjoint sets, a search for boxes, and a comparison of lists | |
//! | `graph` | *nodes*, and the *links* between them | the paths' centre lines |
//! | `plan` | the stretches and junctions | the links and their widths |
//! | `surface` | the faces of one stretch or junction | its own part of the plan alone |
//!
//! After an edit, each costly step does only what the edit can have changed, and gives what it would give afresh.

mod graph;
mod plan;
mod rules;
mod station;
mod surface;
mod tools;

pub use graph::{
    Graph, GraphBuilder, Leveller, MwNetworkArm, MwNetworkLink, MwNetworkNode, Ramper, Router, Spanner,
    platform_radius, visit_cuttings,
};
pub use plan::{OutlineCorner, PartStore, Plan, Planner, Reviser};
pub use rules::{Rules, resolution};
pub use station::Station;
pub use surface::{Faces, Footing, Surfacer};
pub use tools::{Matcher, Results};
