//! Narrows the legs of a hairpin or a reversal until they meet, so that no top is drawn twice.
//!
//! `folds` leaves each face sound, but legs that come back within a width of each other still overlap. A place that
//! both cover goes to the one whose path is nearer, so they meet on their medial axis and each keeps its centre line.
//!
//! ```text
//!     +----------------------+
//!     | --->--------------.  |
//!     +========seam=====* |  |
//!     | ---<--------------'  |
//!     +----------------------+
//! ```
//!
//! Only cross-sections are bent and added, so the surface stays one closed tube. The claims to a place are a strict
//! order, so whichever half has the best one keeps it, and no gap opens.
//!
//! | step | does |
//! |---|---|
//! | `bends` | finds how far from each tight corner the legs stay side by side |
//! | `list` | copies the cross-sections there, to edit them |
//! | `ends` | slants a spoke along each end of the path that lies on another leg |
//! | `rivals` | pairs the halves that may overlap |
//! | `seam` | traces the line at which each half stops |
//! | `cuts` | moves the edges to those lines |
//! | `lifts` | eases the edges back to their own heights |
//! | `beside` | crops a profile that lies wholly to one side |

mod bends;
mod beside;
mod claim;
mod cuts;
mod ends;
mod half;
mod lifts;
mod list;
mod rivals;
mod seam;

use super::corners::{Corners, LIFTED, TIGHT};
use super::pages::CrossSections;
use crate::extrude::profile::Profile;
use crate::extrude::spine::Spine;
use bends::Bends;
use cuts::Cutter;
pub use cuts::Trimming;
use lifts::{EASING_WIDTHS, Easer};
use list::List;
use rivals::Rivals;
use seam::SeamTracer;

/// The memory for removing overlaps.
#[derive(Default)]
pub struct OverlapTrimmer {
    bends: Bends,
    whole: List,
    rivals: Rivals,
    tracer: SeamTracer,
    cutter: Cutter,
    cut: List,
    easer: Easer,
    cropped: List,
    trimmed: CrossSections,
}

/// Whether a sweep has corners round which its top may overlap. Pipes only pass through each other.
fn may_overlap(corners: &Corners, profile: &Profile) -> bool {
    corners.any & TIGHT != 0 && !profile.is_pipe
}

impl OverlapTrimmer {
    /// Whether trimming takes a part of the texture away with each half, which otherwise would be squeezed.
    pub fn crops_texture(corners: &Corners, profile: &Profile) -> bool {
        may_overlap(corners, profile) && beside::side_of(profile).is_none()
    }

    /// The cross-sections, narrowed round each tight corner, with those that the seams need.
    pub fn trim<'a>(
        &'a mut self,
        sections: &'a mut CrossSections,
        spine: &Spine,
        corners: &Corners,
        profile: &Profile,
        trimming: Trimming,
    ) -> &'a mut CrossSections {
        if !may_overlap(corners, profile) {
            return sections;
        }
        let width = 2.0 * profile.half_span().x * spine.greatest_size;
        self.bends.find(spine, corners, width);
        let has_lifts = corners.any & LIFTED != 0;
        if self.bends.stretches.is_empty() && !has_lifts {
            return sections;
        }
        self.whole.read(sections, self.bends.surroundings(spine, corners, EASING_WIDTHS * width), spine.is_closed);
        if has_lifts {
            lifts::note_fans(&mut self.whole, spine, corners, profile);
        }
        let runs_on = !spine.is_closed && ends::are_crossed(&self.whole, &self.bends, profile);
        if !spine.is_closed && !runs_on && trimming == Trimming::Edges {
            ends::align(&mut self.whole, &self.bends, profile);
        }
        self.rivals.find(&self.whole, &self.bends, runs_on, profile);
        self.tracer.trace_all(&self.rivals);
        let side = beside::side_of(profile).filter(|_| trimming == Trimming::Edges);
        if self.tracer.seams.is_empty() && side.is_none() && !has_lifts {
            return sections;
        }

        self.cutter.cut(&self.whole, &self.tracer, profile, trimming, &mut self.cut);
        self.easer.ease(&mut self.cut, profile);
        let mut finished = &self.cut;
        if let Some(side) = side {
            beside::crop(&self.cut, side, profile, &mut self.cropped);
            finished = &self.cropped;
        }
        finished.write(sections, &mut self.trimmed);
        &mut self.trimmed
    }
}
