//! The layers between a canvas's fills and its borders: owners' bands, inset borders and lines.
//!
//! A mesh is drawn in order, and an amendment can only append. So a new tile of a band lies over the higher layers, and
//! what it covers of each is erased and appended in turn.

use super::bands::{Insets, Recipe};
use super::fading::FadingBands;
use super::frame::{Frame, add_band};
use super::painter::Painter;
use super::shown::{Shown, ShownLine, ShownTile};
use super::tiler::Tile;
use crate::color::MwColor;
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::polygon::Bounds;
use std::ops::Range;

/// More boxes than this are replaced by the one round them all, since every arc may be tested against each.
const MOST_COVERED_BOXES: usize = 64;

/// The boxes, in the mesh's units, round what an amendment has drawn over higher layers.
#[derive(Default)]
pub struct Covered {
    boxes: Vec<Bounds>,
    whole: Bounds,
}

impl Covered {
    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    pub fn clear(&mut self) {
        self.boxes.clear();
        self.whole = Bounds::EMPTY;
    }

    fn add(&mut self, bounds: Bounds) {
        self.whole = self.whole.union(bounds);
        if self.boxes.len() == MOST_COVERED_BOXES {
            self.boxes.clear();
            self.boxes.push(self.whole);
        } else {
            self.boxes.push(bounds);
        }
    }

    #[inline]
    pub fn meets(&self, bounds: Bounds) -> bool {
        self.whole.meets(bounds) && self.boxes.iter().any(|covered| covered.meets(bounds))
    }
}

/// Calls `visit` with each tile in view of the band of the owner who has just these regions, and with its shades.
fn for_each_tile(
    painter: &mut Painter,
    members: &[u32],
    bands: &mut FadingBands,
    scratch: &mut Scratch,
    visit: &mut dyn FnMut(&mut Painter, &Tile, &[MwColor]),
) -> Result {
    let Frame { topology, parts, view, .. } = painter.frame;
    if !members.iter().any(|&region| painter.frame.shows(parts.region_bounds[region as usize], 0.0)) {
        return Ok(());
    }
    let owner = view.owners[members[0] as usize];
    let shades = bands.tiling().shades(view, owner);
    let tiles = bands.tiles((owner, members), view.seen(), topology, scratch)?;
    tiles.for_each(|tile| visit(painter, tile, &shades));
    Ok(())
}

/// Draws those tiles of an owner's band that are not in the mesh.
pub fn add_new_tiles(
    painter: &mut Painter,
    members: &[u32],
    bands: &mut FadingBands,
    scratch: &mut Scratch,
    shown: &mut Shown,
    covered: &mut Covered,
) -> Result {
    let view = painter.frame.view;
    let owner = view.owners[members[0] as usize];
    for_each_tile(painter, members, bands, scratch, &mut |painter, tile, shades| {
        if let Err(place) = shown.find_tile(tile.serial) {
            let vertices = painter.draw(|frame| add_band(&tile.band, shades, view, &mut frame.work.sheet));
            shown.tiles.insert(place, ShownTile { owner, serial: tile.serial, vertices, is_in_doubt: false });
            covered.add(view.place(tile.band.bounds()));
        }
    })
}

/// Confirms those tiles of an owner's band that are in the mesh and still right, and recolours them if need be.
pub fn keep_old_tiles(
    painter: &mut Painter,
    members: &[u32],
    bands: &mut FadingBands,
    scratch: &mut Scratch,
    shown: &mut Shown,
    is_recolored: bool,
) -> Result {
    for_each_tile(painter, members, bands, scratch, &mut |painter, tile, shades| {
        let Ok(place) = shown.find_tile(tile.serial) else { return };
        shown.tiles[place].is_in_doubt = false;
        if is_recolored {
            add_band(&tile.band, shades, painter.frame.view, &mut painter.frame.work.sheet);
            painter.take_colors_for(&shown.tiles[place].vertices);
        }
    })
}

/// Draws again each inset border that has been covered. They are all of one colour, so their own order does not matter.
pub fn uncover_insets(
    painter: &mut Painter,
    insets: &mut Insets,
    scratch: &mut Scratch,
    shown: &mut Shown,
    covered: &mut Covered,
) -> Result {
    let Frame { parts, view, .. } = painter.frame;
    let margin = painter.margin();
    let mut redrawn = Bounds::EMPTY;
    for (region, vertices) in shown.insets.iter_mut().enumerate().filter(|(_, vertices)| !Range::is_empty(vertices)) {
        let bounds = view.place(parts.region_bounds[region]).grown(margin);
        if covered.meets(bounds) {
            painter.erase(vertices);
            *vertices = painter.try_draw(|frame| add_inset(frame, region, insets, scratch))?;
            redrawn = redrawn.union(bounds);
        }
    }
    covered.add(redrawn);
    Ok(())
}

/// Draws again each line that has been covered, by a lower layer or by an earlier line that is drawn again.
pub fn uncover_lines(painter: &mut Painter, shown: &mut Shown, covered: &mut Covered) -> Result {
    let mut shown_lines = shown.lines.iter_mut();
    for lines in painter.frame.view.lines {
        for (line, ShownLine { bounds, vertices }) in lines.checked()?.zip(&mut shown_lines) {
            if covered.meets(*bounds) {
                painter.erase(vertices);
                *vertices = painter.draw(|frame| covered.add(frame.add_line(line, lines)));
            }
        }
    }
    Ok(())
}

pub fn add_inset(frame: &mut Frame, region: usize, insets: &mut Insets, scratch: &mut Scratch) -> Result {
    let style = &frame.view.style;
    let color = style.border_color.times(style.tint);
    let recipe = Recipe::inset(frame.view, frame.level.rank);
    let found = insets.get(region as u32, recipe, frame.topology, &frame.level.arcs, scratch);
    let (band, made_by) = found.map_err(|error| error.within("region", region))?;
    let levels = made_by.levels();
    let color_of = |level: usize| levels.get(level).map(|level| level.color(color, color.faded())).unwrap_or_default();
    let colors: [MwColor; 8] = std::array::from_fn(color_of);
    add_band(band, &colors, frame.view, &mut frame.work.sheet);
    Ok(())
}
