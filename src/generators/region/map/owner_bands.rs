//! Who owns what, and which of two sets of bands is on show.
//!
//! A zoom needs new bands about three times for each doubling of scale, and those of a detailed map take many frames'
//! worth of time. Given a budget, they are found a little in each frame, while the old ones stand in for them.

use super::fading::{FadingBands, Tiling};
use super::view::MapView;
use crate::compact_sort;
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::polygon::topology::Topology;

#[derive(Default)]
pub struct OwnerBands {
    /// The bands to draw.
    pub bands: FadingBands,
    /// The regions that have owners, in order of owner and then of number.
    pub owned: Vec<u32>,
    /// The bands that are being found, or those that were on show before.
    coming: FadingBands,
    /// The tiling that the last frame wanted.
    wanted: Tiling,
    owners: Vec<i32>,
}

impl OwnerBands {
    /// Sorts the regions again if any has changed hands, and forgets owners that have none left.
    pub fn follow(&mut self, owners: &[i32]) {
        if self.owners != owners {
            owners.clone_into(&mut self.owners);
            let owner_of = |region: &u32| owners[*region as usize];
            self.owned.clear();
            self.owned.extend((0..owners.len() as u32).filter(|region| owner_of(region) >= 0));
            compact_sort::unstable_by_key(&mut self.owned, |region| (owner_of(region), *region));
            for bands in [&mut self.bands, &mut self.coming] {
                bands.retain(|owner| self.owned.binary_search_by_key(&owner, owner_of).is_ok());
            }
        }
    }

    /// Works towards a tiling within the view's budget, and puts it on show once all of it in view is found. A
    /// retry does no such work, so that it needs just the room that the refused build asked for.
    pub fn approach(
        &mut self,
        wanted: Tiling,
        is_retry: bool,
        topology: &Topology,
        view: &MapView,
        scratch: &mut Scratch,
    ) -> Result {
        self.follow(view.owners);
        let is_gradual = std::mem::replace(&mut self.wanted, wanted).is_near(&wanted);
        let mut budget = if is_retry { 0 } else { view.map_style.band_budget as usize };
        if self.bands.tiling() != wanted && is_gradual && view.map_style.band_budget > 0 {
            self.bands.is_stand_in = true;
            self.coming.set_tiling(topology, wanted);
            for members in view.realms(&self.owned) {
                let realm = (view.owners[members[0] as usize], members);
                if !self.coming.find_tiles(realm, view.seen(), topology, scratch, &mut budget)? {
                    return Ok(());
                }
            }
            std::mem::swap(&mut self.bands, &mut self.coming);
        }
        self.bands.set_tiling(topology, wanted);
        Ok(())
    }

    /// Notes a frame with no bands, after which none stand in.
    pub fn skip_frame(&mut self) {
        self.wanted = Tiling::default();
        self.bands.is_stand_in = false;
    }
}
