//! Walls, roads and pipes: a profile swept along paths.
//!
//! ```
//! use meshwright::extrude::MeasuredPath;
//! use meshwright::generators::path::{self, MwPathStyle, MwProfile, Paths, Scratch};
//! use meshwright::mesh::OwnedMesh;
//!
//! // A road 6 wide that turns right.
//! let road = Paths {
//!     points: &[[0.0, 0.0, 0.0], [0.0, 0.0, 20.0], [20.0, 0.0, 20.0]],
//!     offsets: &[0, 3],
//!     style: MwPathStyle { profile: MwProfile::Ribbon, width: 6.0, ..MwPathStyle::default() },
//!     ..Paths::default()
//! };
//! let mut scratch = Scratch::default();
//! let mesh = OwnedMesh::build(|writer| path::build(&mut scratch, &road, &mut [], writer).map(drop))?;
//! assert_eq!(mesh.header.bounds_max, [20.0, 0.0, 23.0]);
//!
//! // Measure it once, then place a car in the right-hand lane.
//! let mut measured = MeasuredPath::default();
//! path::measure(&mut scratch, &road, 0, &mut measured)?;
//! assert_eq!(measured.length(), 40.0);
//! assert_eq!(measured.sample(0.0, [1.5, 0.0].into()).position, [1.5, 0.0, 0.0]);
//! # Ok::<(), meshwright::error::Error>(())
//! ```

mod building;
mod grading;
mod grounded;
mod measuring;
mod paths;
mod style;

pub use building::build;
pub use grading::{add_earthworks, grade};
pub use measuring::{measure, nearest, opening_frames, sample, sample_once, steer};
pub use paths::{Paths, Scratch};
pub use style::{MwGroundFit, MwPathStyle, MwProfile, MwProfilePoint};
