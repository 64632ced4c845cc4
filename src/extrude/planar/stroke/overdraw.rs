//! Draws an opaque thicket a leg at a time, and lets the legs overlap.
//!
//! Noise that is not a graph turns back at most of its points, and each leg crosses dozens of others. Merging them
//! takes time for every crossing, which an opaque line would hide anyway. With round joins, a line is just its legs'
//! rectangles and a disc at each corner. So every other leg gets round caps, and those between get none:
//!
//! ```text
//!    ______ .______. ______ .______.
//!   |______(________)______(________)
//! ```

use super::pen::{Pen, Stroke};
use super::trace::Trace;
use crate::polygon::offset::{MwCap, MwJoin};
use crate::polyline::Pieces;

/// With fewer tight corners, merging takes under a millisecond or so, and gives fewer vertices.
const LEAST_TIGHT_CORNERS: usize = 512;

/// Whether a traced line is a thicket, and would look the same with its legs overlapping.
pub fn suits(line: &Pieces, trace: &Trace, stroke: &Stroke, pen: &Pen) -> bool {
    let tight_corners = trace.tight_corners.len();
    let is_thicket = tight_corners >= LEAST_TIGHT_CORNERS && 2 * tight_corners >= line.points().len();
    let is_round = pen.join == MwJoin::Round && pen.cap != MwCap::Square;
    is_thicket && is_round && !stroke.must_merge_crossings() && !stroke.varies_along()
}

/// A line's legs, as pieces that each have no corner.
#[derive(Default)]
pub struct LooseLegs {
    /// The legs to draw with butt caps.
    pub flat: Pieces,
    /// The legs to draw with round caps, and a lone point wherever a disc is still missing.
    pub round: Pieces,
}

impl LooseLegs {
    /// Takes a line apart. Its own ends stay flat unless the pen has round caps.
    pub fn split(&mut self, line: &Pieces, pen: &Pen) {
        self.flat.clear();
        self.round.clear();
        for piece in line.iter() {
            let last_point = piece.points.len() - 1;
            let mut add_disc = |at: usize| {
                self.round.push(piece.points[at], piece.sources[at]);
                self.round.finish_piece();
            };
            let leg_count = piece.legs(line.is_closed).count();
            if line.is_closed || (if last_point == 0 { pen.lone_cap } else { pen.cap }) == MwCap::Round {
                add_disc(0);
            }
            if !line.is_closed && pen.cap == MwCap::Round && last_point > 0 {
                add_disc(last_point);
            }
            // The last leg is flat whatever its turn, so it may follow another flat one.
            if leg_count > 0 && leg_count.is_multiple_of(2) {
                add_disc(leg_count - 1);
            }
            for (number, leg) in piece.legs(line.is_closed).enumerate() {
                let is_flat = number.is_multiple_of(2) || number + 1 == leg_count;
                let pieces = if is_flat { &mut self.flat } else { &mut self.round };
                pieces.extend(leg.points.into_iter(), leg.sources.into_iter());
                pieces.finish_piece();
            }
        }
    }
}
