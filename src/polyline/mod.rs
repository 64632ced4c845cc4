//! Operations on polylines, in 2D and 3D. Nothing here knows a mesh.

mod clean;
mod clock;
mod crop;
mod dash;
mod leg_tree;
mod measure;
mod monotone_spline;
mod nearest;
mod pieces;
mod rank;
mod simplify;
mod thickets;
mod thin;

pub use clean::{Point, is_repeat, len_without_closing_points, remove_repeats};
pub use clock::Clock;
pub use crop::crop;
pub use dash::{Dashes, dash};
pub use leg_tree::{LegTree, NearestLeg};
pub use measure::texture_repeats;
pub use monotone_spline::smooth_monotone;
pub use nearest::nearest_on_segment;
pub use pieces::{Leg, Piece, Pieces, is_graph};
pub use rank::{TOP_RANK, rank_of, rank_points};
pub use simplify::Simplifier;
pub use thickets::Thickets;
pub use thin::{POINTS_PER_COLUMN, Thinner, column_extremes};
