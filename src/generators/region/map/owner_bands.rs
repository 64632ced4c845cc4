//! Who owns what, and which set of bands is on show.
//!
//! A zoom needs new bands about three times for each doubling of scale, and those of a detailed map take many frames'
//! worth of time. Given a budget, they are found a little in each frame, while old ones stand in for them.
//! Sets from the way in are kept, since only they cover the land that comes into view on the way out. Where nothing
//! can stand in, as in a map's first frame, each tile is shown as soon as it is found.

use super::bands::MOST_HASTE;
use super::fading::FadingBands;
use super::tiling::{Tiling, common_part};
use super::view::MapView;
use crate::compact_sort;
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::polygon::Bounds;
use crate::polygon::topology::Topology;
use glam::Vec2;

/// The sets besides the one on show. Each stands in over a fourfold zoom, so together they span a thousandfold one.
const KEPT_SETS: usize = 5;
/// Bands whose width changes by more than this factor from one frame to the next are not being zoomed, but replaced.
const WIDEST_STEP: f32 = 4.0;
/// A set that has become this many times too narrow is given up, since its tiles in view grow with the square of that.
const FINEST_COMING: f32 = 2.0;

#[derive(Default)]
pub struct OwnerBands {
    /// The bands to draw.
    pub bands: FadingBands,
    /// The regions that have owners, in order of owner and then of number.
    pub owned: Vec<u32>,
    /// Sets that were on show before, and the one that is being found.
    kept: [FadingBands; KEPT_SETS],
    /// The number of that one.
    coming: Option<usize>,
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
            for bands in self.kept.iter_mut().chain([&mut self.bands]) {
                bands.retain(|owner| self.owned.binary_search_by_key(&owner, owner_of).is_ok());
            }
        }
    }

    /// Works towards a tiling within the view's budget, and puts the best set that it has on show. A retry does no
    /// such work, so that it needs just the room that the refused build asked for.
    pub fn approach(
        &mut self,
        wanted: Tiling,
        is_retry: bool,
        topology: &Topology,
        view: &MapView,
        scratch: &mut Scratch,
    ) -> Result {
        self.follow(view.owners);
        let is_gradual = std::mem::replace(&mut self.wanted, wanted).misfit(&wanted) <= WIDEST_STEP;
        if is_gradual && view.map_style.band_budget > 0 && self.bands.tiling() != wanted {
            if !is_retry {
                self.show_best_kept(common_part(view.seen(), topology.bounds));
                self.find_more(topology, view, scratch)?;
            }
            if self.bands.tiling() != wanted {
                self.bands.is_stand_in = true;
                return Ok(());
            }
        }
        self.coming = None;
        let is_begun = self.bands.tiling() == wanted;
        if is_begun && is_retry && view.map_style.band_budget > 0 {
            return Ok(());
        }
        // A map of ordinary detail is whole at once. One that is not costs the frames that follow less.
        let mut budget = match view.map_style.band_budget as usize {
            0 => usize::MAX,
            budget if is_begun && self.bands.is_stand_in => budget,
            budget => budget.saturating_mul(MOST_HASTE),
        };
        self.bands.set_tiling(topology, wanted);
        let is_whole = find_all(&mut self.bands, &self.owned, topology, view, scratch, &mut budget)?;
        self.bands.is_stand_in = !is_whole;
        Ok(())
    }

    /// Shows the set that looks most like the wanted one, over most of the view.
    fn show_best_kept(&mut self, seen: Bounds) {
        let wanted = self.wanted;
        let merit = |bands: &FadingBands| {
            let covered = common_part(bands.found_in, seen).size().max(Vec2::ZERO);
            covered.element_product() * bands.tiling().likeness(&wanted)
        };
        // One of the wanted tiling is finished first, as the coming set.
        for kept in self.kept.iter_mut().filter(|kept| kept.tiling() != wanted) {
            if merit(kept) > merit(&self.bands) {
                std::mem::swap(&mut self.bands, kept);
            }
        }
    }

    /// Spends a frame's budget on the coming set, and shows that once all of it in view is found.
    fn find_more(&mut self, topology: &Topology, view: &MapView, scratch: &mut Scratch) -> Result {
        let misfit = self.bands.tiling().misfit(&self.wanted);
        let (number, tiling) = self.choose_coming(misfit);
        self.coming = Some(number);
        let coming = &mut self.kept[number];
        coming.set_tiling(topology, tiling);

        // The farther behind the bands on show have fallen, the more haste.
        let mut budget = (view.map_style.band_budget as f32 * misfit.min(MOST_HASTE as f32)) as usize;
        if find_all(coming, &self.owned, topology, view, scratch, &mut budget)? {
            std::mem::swap(&mut self.bands, coming);
            self.coming = None;
        }
        Ok(())
    }

    /// The number of the kept set to work on, and its tiling. `shown_misfit` is that of the bands on show.
    fn choose_coming(&self, shown_misfit: f32) -> (usize, Tiling) {
        if let Some(number) = self.kept.iter().position(|kept| kept.tiling() == self.wanted) {
            return (number, self.wanted);
        }
        let Some(number) = self.coming else { return (self.least_useful(), self.wanted) };

        // A set that was begun again at each step of a zoom would never be finished.
        let begun = self.kept[number].tiling();
        let is_better = begun.misfit(&self.wanted) < shown_misfit;
        let is_too_fine = begun.width * FINEST_COMING < self.wanted.width;
        (number, if is_better && !is_too_fine { begun } else { self.wanted })
    }

    /// The number of a kept set that is unfinished, or else of the one that a wider set could best stand in for.
    fn least_useful(&self) -> usize {
        let worth = |number: usize| {
            let kept = &self.kept[number];
            if kept.found_in == Bounds::EMPTY {
                return 0.0;
            }
            let others = self.kept.iter().chain([&self.bands]).filter(|&other| !std::ptr::eq(other, kept));
            let wider = others.map(FadingBands::tiling).filter(|other| other.width >= kept.tiling().width);
            wider.map(|other| other.misfit(&kept.tiling())).fold(f32::INFINITY, f32::min)
        };
        (0..KEPT_SETS).min_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(0)
    }

    /// Notes a frame with no bands, after which none stand in.
    pub fn skip_frame(&mut self) {
        self.wanted = Tiling::default();
        self.coming = None;
        self.bands.is_stand_in = false;
    }
}

/// Finds every owner's tiles in view, until `budget` is spent. Returns whether all are found.
fn find_all(
    bands: &mut FadingBands,
    owned: &[u32],
    topology: &Topology,
    view: &MapView,
    scratch: &mut Scratch,
    budget: &mut usize,
) -> Result<bool> {
    for members in view.realms(owned) {
        let realm = (view.owners[members[0] as usize], members);
        if !bands.find_tiles(realm, view.seen(), topology, scratch, budget)? {
            return Ok(false);
        }
    }
    bands.found_in = bands.tiling().round_out(common_part(view.seen(), topology.bounds));
    Ok(true)
}
