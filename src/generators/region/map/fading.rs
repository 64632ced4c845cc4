//! Keeps the tiles of each owner's band that have been in view, and knows which a conquest has put out of date.

use super::tiler::{Tile, Tiler};
use super::tiling::{Tiling, common_part};
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::polygon::Bounds;
use crate::polygon::topology::{DirectedArc, Lists, Outline, Topology};

/// One owner's outline, and the tiles of its band that have been in view.
#[derive(Default)]
struct Realm {
    owner: i32,
    members: Vec<u32>,
    outline: Lists<DirectedArc>,
    bounds: Bounds,
    /// In order of row and then of column.
    tiles: Vec<Tile>,
}

#[derive(Default)]
pub struct FadingBands {
    /// Whether they stand in for others that are being found, or are unfinished. Drawing them then adds no tiles.
    pub is_stand_in: bool,
    /// A box in which all the tiles have been found, or an empty one.
    pub found_in: Bounds,
    /// In order of owner.
    realms: Vec<Realm>,
    /// Tiles of an earlier tiling, whose memory can be used again.
    spare: Vec<Tile>,
    outline: Outline,
    tiler: Tiler,
}

impl FadingBands {
    /// The tiling of the tiles that it gives.
    pub fn tiling(&self) -> Tiling {
        self.tiler.tiling
    }

    pub fn set_tiling(&mut self, topology: &Topology, tiling: Tiling) {
        self.is_stand_in = false;
        if self.tiler.tiling != tiling {
            self.tiler.follow(topology, tiling);
            self.found_in = Bounds::EMPTY;
            self.realms.iter_mut().for_each(|realm| self.spare.append(&mut realm.tiles));
        }
    }

    /// Forgets all owners but some.
    pub fn retain(&mut self, is_kept: impl Fn(i32) -> bool) {
        self.realms.retain(|realm| is_kept(realm.owner));
    }

    /// The tiles within `area` that have any of the band of an owner, who has just `members`, which rise.
    pub fn tiles(
        &mut self,
        (owner, members): (i32, &[u32]),
        area: Bounds,
        topology: &Topology,
        scratch: &mut Scratch,
    ) -> Result<impl Iterator<Item = &Tile> + use<'_>> {
        let mut no_limit = usize::MAX;
        self.find_tiles((owner, members), area, topology, scratch, &mut no_limit)?;
        let realm = &self.realms[self.realms.partition_point(|realm| realm.owner < owner)];
        let is_wanted = self.tiling().tests(realm.bounds, area);
        Ok(realm.tiles.iter().filter(move |tile| is_wanted(tile.place) && !tile.band.shades.is_empty()))
    }

    /// Brings those tiles up to date, until `budget` points of outline are spent. Returns whether all of them are.
    pub fn find_tiles(
        &mut self,
        (owner, members): (i32, &[u32]),
        area: Bounds,
        topology: &Topology,
        scratch: &mut Scratch,
        budget: &mut usize,
    ) -> Result<bool> {
        let tiling = self.tiling();
        let Self { is_stand_in, realms, spare, outline, tiler, .. } = self;
        let number = realms.partition_point(|realm| realm.owner < owner);
        if realms.get(number).is_none_or(|realm| realm.owner != owner) {
            realms.insert(number, Realm { owner, ..Realm::default() });
        }
        let realm = &mut realms[number];
        realm.follow(members, topology, outline);
        let mut update = |tile: &mut Tile, budget: &mut usize| -> Result {
            let updated = tiler.update(tile, &realm.outline, topology, scratch);
            updated.map_err(|error| error.within("owner", owner as usize))?;
            tile.is_current = true;
            *budget = budget.saturating_sub(tile.cost());
            Ok(())
        };

        // 1. The tiles that a conquest may have changed.
        let is_wanted = tiling.tests(realm.bounds, area);
        for tile in realm.tiles.iter_mut().filter(|tile| !tile.is_current && is_wanted(tile.place)) {
            if *budget == 0 {
                return Ok(false);
            }
            update(tile, budget)?;
        }

        // 2. The tiles that have not been in view before.
        if *is_stand_in {
            return Ok(true);
        }
        for place in tiling.cover(common_part(realm.bounds, area)) {
            let found = realm.tiles.binary_search_by_key(&[place.y, place.x], |tile| [tile.place.y, tile.place.x]);
            let Err(number) = found else { continue };
            if *budget == 0 {
                return Ok(false);
            }
            realm.tiles.insert(number, spare.pop().unwrap_or_default().moved_to(place));
            update(&mut realm.tiles[number], budget)?;
        }
        Ok(true)
    }
}

impl Realm {
    /// Traces the outline again, if the owner has gained or lost a region.
    fn follow(&mut self, members: &[u32], topology: &Topology, outline: &mut Outline) {
        if self.members != members {
            members.clone_into(&mut self.members);
            outline.trace(topology, members.iter().copied(), |region| members.binary_search(&region).is_ok());
            std::mem::swap(&mut self.outline, &mut outline.rings);
            let boxes = self.outline.items.iter().map(|directed| topology.arc_bounds()[directed.arc as usize]);
            self.bounds = boxes.fold(Bounds::EMPTY, Bounds::union);
            self.tiles.iter_mut().for_each(|tile| tile.is_current = false);
        }
    }
}
