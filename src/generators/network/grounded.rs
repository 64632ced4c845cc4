//! A network on a ground.
//!
//! | kind | hug | step | road |
//! |---|---|---|---|
//! | roads | tracks: planned level, then draped | the same | graded, with skirts |
//! | walls | their feet are buried | with stepped tops | with graded tops |

use super::style::MwNetworkStyle;
use crate::error::Result;
use crate::extrude::junctions::Footing;
use crate::extrude::{Course, Laying};
use crate::ground::{Clearance, Grade, Ground, MwGroundFit};
use crate::mesh::Writer;

/// A foot or a skirt goes below the lowest ground by this part of the wall's height or the road's width.
const FOOTING: f32 = 0.05;

impl MwNetworkStyle {
    /// Whether, on a ground, the roads are draped.
    pub(super) fn has_tracks(&self) -> bool {
        self.is_road() && self.ground_fit != MwGroundFit::Road
    }

    pub(super) fn laying<'a>(&self, ground: &Ground<'a>) -> Result<Laying<'a>> {
        let mut clearance = Clearance::new(self.lift, self.ground_tolerance);
        let course = match self.ground_fit {
            MwGroundFit::Road => {
                // Measuring the ground has half of the tolerance, and leaving out stations has the rest.
                clearance.tolerance /= 2.0;
                Course::Raised(Grade { gradient: self.max_gradient, easing: self.gradient_easing, is_closed: false })
            }
            MwGroundFit::Step if !self.is_road() => Course::Stepped(self.step_length),
            _ => Course::Hugging,
        };
        Ok(Laying {
            field: ground.checked()?,
            clearance,
            course,
            span: [-self.width / 2.0, self.width / 2.0],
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

/// Folds a ground's place and all of its heights into a hash.
pub fn hash_ground(ground: &Ground, hash: u64) -> u64 {
    let add = |hash: u64, value: &f32| Writer::mix(hash, value.to_bits().into());
    let place = ground.origin.iter().chain(&ground.size).chain(ground.axes.as_flattened());
    let hash = Writer::mix(place.fold(hash, add), (ground.columns as u64) << 1 | ground.diagonal as u64);
    let hash = ground
        .holes
        .iter()
        .fold(Writer::mix(hash, ground.row_padding as u64), |hash, &hole| Writer::mix(hash, hole.into()));
    // Four hashes side by side do not wait for each other's multiplications.
    let (blocks, rest) = ground.heights.as_chunks::<8>();
    let lanes = blocks.iter().fold([hash; 4], |lanes, block| {
        let words: [u64; 4] = bytemuck::cast(*block);
        [0, 1, 2, 3].map(|lane| Writer::mix(lanes[lane], words[lane]))
    });
    lanes.into_iter().fold(rest.iter().fold(hash, add), Writer::mix)
}
