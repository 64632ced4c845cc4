//! Vector fields on grids, and the streamlines through them.
//!
//! ```
//! use meshwright::field::{self, Field, MwLineEnd, MwSeeding, MwTraceStyle, Trace};
//!
//! // A vortex round the middle of a flat square.
//! let vectors = [[1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, -1.0, 0.0], [-1.0, 1.0, 0.0]];
//! let field = Field { vectors: &vectors, size: [2, 2, 1], origin: [-1.0, -1.0, 0.0], spacing: [2.0; 3], ..Field::default() };
//! let style = MwTraceStyle { seeding: MwSeeding::Points, ..MwTraceStyle::default() };
//!
//! let mut tracer = field::Tracer::default();
//! let lines = tracer.trace(&Trace { field, seeds: &[[0.5, 0.0, 0.0]], style, ..Trace::default() })?;
//! assert_eq!(lines.ends, [[MwLineEnd::Closed; 2]]);
//! # Ok::<(), meshwright::error::Error>(())
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `grid.rs`, `sample.rs` | a field, and its values between grid points |
//! | `survey.rs`, `percentiles.rs` | what a sample of it shows |
//! | `seeds.rs` | seeds in a shape |
//! | `integrate/` | Runge-Kutta steps, with many lines abreast |
//! | `spacing.rs`, `even.rs`, `occupancy.rs` | evenly spaced lines |
//! | `lines.rs`, `ranges.rs`, `tracer.rs` | the result, its colours' ranges, and the call that makes it |
//! | `team.rs` | the same call, shared among threads |

mod even;
mod grid;
mod integrate;
mod lines;
mod occupancy;
mod percentiles;
mod ranges;
mod sample;
mod seeds;
mod spacing;
mod style;
mod survey;
mod team;
mod tracer;

pub use grid::Field;
pub use lines::{MwLineEnd, TracedLines};
pub use seeds::MwSeedFrame;
pub use style::{MwSeeding, MwTraceDirection, MwTraceStyle};
pub use team::TraceTeam;
pub use tracer::{Trace, Tracer};
