//! Operations on polylines, in 2D and 3D. Nothing here knows a mesh.

mod clean;
mod measure;
mod nearest;
mod rank;
mod simplify;

pub use clean::{Point, is_repeat, len_without_closing_points, remove_repeats};
pub use measure::texture_repeats;
pub use nearest::nearest_on_segment;
pub use rank::{TOP_RANK, rank_of, rank_points};
pub use simplify::Simplifier;
