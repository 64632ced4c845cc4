//! A network on a ground.
//!
//! | kind | hug | step | road |
//! |---|---|---|---|
//! | roads | tracks: planned level, then draped | the same | graded, with skirts |
//! | walls | their feet are buried | with stepped tops | with graded tops |

use super::style::MwNetworkStyle;
use crate::error::Result;
use crate::extrude::junctions::{Footing, PartStore};
use crate::extrude::{Course, Laying};
use crate::ground::{Clearance, Digest, Grade, Ground, HeightField, MwGroundFit};

/// A foot or a skirt goes below the lowest ground by this part of the wall's height or the road's width.
const FOOTING: f32 = 0.05;
/// A mitre, a taper or a kerb reaches at most this many half widths or radii from the centre line.
const PAD_REACH: f32 = 4.0;

impl MwNetworkStyle {
    /// Whether, on a ground, the roads are draped.
    pub(super) fn has_tracks(&self) -> bool {
        self.is_road() && self.ground_fit != MwGroundFit::Road
    }

    pub(super) fn grade(&self) -> Grade {
        Grade { gradient: self.max_gradient, easing: self.gradient_easing, is_closed: false }
    }

    pub(super) fn laying<'a>(&self, ground: &Ground<'a>) -> Result<Laying<'a>> {
        let mut clearance = Clearance::new(self.lift, self.ground_tolerance);
        let course = match self.ground_fit {
            MwGroundFit::Road => {
                // Measuring the ground has half of the tolerance, and leaving out stations has the rest.
                clearance.tolerance /= 2.0;
                Course::Raised(self.grade())
            }
            MwGroundFit::Step if !self.is_road() => Course::Stepped(self.step_length),
            _ => Course::Hugging,
        };
        Ok(Laying {
            field: ground.checked()?,
            clearance,
            course,
            span: [-self.width / 2.0, self.width / 2.0],
            foot_span: None,
            footing: (!self.is_road()).then_some(FOOTING * self.height),
        })
    }

    /// How roads meet a ground. Walls have all that they need of it in their plan.
    pub(super) fn footing<'a>(&self, ground: &Ground<'a>) -> Result<Option<Footing<'a>>> {
        let Laying { field, clearance, .. } = self.laying(ground)?;
        let skirt_depth = (!self.has_tracks()).then_some(FOOTING * self.width);
        Ok(self.is_road().then_some(Footing { field, clearance, skirt_depth }))
    }
}

/// Folds the ground under some roads into a hash.
pub fn hash_ground(parts: &PartStore, kerb_radius: f32, field: &HeightField, digest: &mut Digest, hash: u64) -> u64 {
    parts.parts().fold(hash, |hash, part| {
        let kerb = if part.is_junction { kerb_radius } else { 0.0 };
        part.legs().fold(hash, |hash, leg| {
            digest.add(field, [leg.from.center, leg.to.center], PAD_REACH * (leg.half_width() + kerb), hash)
        })
    })
}
