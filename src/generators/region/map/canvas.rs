//! A map on a canvas: the order of a frame's layers, and amending the last frame in place.
//!
//! From the bottom, the layers are fills with their skirts, specks, bands, inset borders, lines, and the classes of
//! border. To amend a frame, regions are recoloured where they lie. A border that changes class, or a tile of a band that
//! changes shape, is made clear and drawn again at the end. So is all that it would then cover, layer by layer.

use super::bands::Insets;
use super::detail::Detail;
use super::frame::{Frame, Workspace};
use super::layers::{Covered, add_inset, add_new_tiles, keep_old_tiles, uncover_insets, uncover_lines};
use super::owner_bands::OwnerBands;
use super::painter::{ArcsByClass, Painter};
use super::parts::Parts;
use super::shown::{Shown, ShownLine, find_changes};
use super::tiling::Tiling;
use super::view::{Class, MapView};
use crate::archive::Archived;
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::mesh::Writer;
use crate::polygon::Bounds;
use crate::polygon::topology::Topology;
use std::ops::Range;

pub struct Canvas {
    parts: Parts,
    detail: Detail,
    insets: Insets,
    work: Workspace,
    shown: Shown,
    /// The regions in view, or those that have changed.
    regions: Vec<u32>,
    /// The owners that have gained or lost a region.
    owners: Vec<i32>,
    covered: Covered,
    arcs: ArcsByClass,
}

impl Canvas {
    pub fn new(topology: &Topology) -> Self {
        Self::of(Parts::new(topology), Detail::new(topology))
    }

    /// Appends what does not depend on a view.
    pub fn save(&mut self, topology: &Topology, bytes: &mut Vec<u8>) -> Result {
        self.parts.put(bytes);
        self.detail.save(topology, &self.parts, bytes)
    }

    /// Removes what `save` appended from the front of some bytes.
    pub fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::of(Parts::take(bytes)?, Detail::load(bytes)?))
    }

    fn of(parts: Parts, detail: Detail) -> Self {
        Self {
            parts,
            detail,
            insets: Insets::default(),
            work: Workspace::default(),
            shown: Shown::default(),
            regions: Vec::new(),
            owners: Vec::new(),
            covered: Covered::default(),
            arcs: Default::default(),
        }
    }

    /// Whether the last frame showed any inset border that was found for another scale.
    pub fn has_old_insets(&self) -> bool {
        self.insets.has_stand_ins
    }

    pub fn build(
        &mut self,
        topology: &Topology,
        owner_bands: &mut OwnerBands,
        scratch: &mut Scratch,
        view: &MapView,
        writer: &mut Writer,
    ) -> Result {
        let Self { parts, detail, insets, work, shown, regions, covered, arcs, .. } = self;
        let is_retry = shown.was_refused();
        shown.begin(topology);
        covered.clear();
        work.owner_sizes.count(parts, view);
        let level = detail.level(topology, parts, view.map_style.pixel_size / view.style.scale);
        let frame = Frame::new(topology, parts, level, view, work);
        let mut painter = Painter::new(frame, writer);

        let margin = painter.margin();
        regions.clear();
        let shows = |region: &u32| painter.frame.shows(parts.region_bounds[*region as usize], margin);
        regions.extend((0..topology.region_count() as u32).filter(shows));
        let in_view = || regions.iter().map(|&region| region as usize);
        for region in in_view() {
            shown.fills[region] =
                painter.try_draw(|frame| frame.add_fill(region)).map_err(|error| error.within("region", region))?;
            shown.skirts[region] = painter.draw(|frame| frame.add_skirts(region));
        }
        for region in in_view() {
            shown.specks[region] = painter.draw(|frame| frame.add_specks(region));
        }
        if view.map_style.band_width > 0.0 {
            owner_bands.approach(
                Tiling::new(topology, view, painter.frame.level.rank),
                is_retry,
                topology,
                view,
                scratch,
            )?;
            let OwnerBands { bands, owned, .. } = owner_bands;
            for members in view.realms(owned) {
                add_new_tiles(&mut painter, members, bands, scratch, shown, covered)?;
            }
        } else {
            owner_bands.skip_frame();
        }
        insets.begin_frame(view, is_retry);
        if view.has_insets() {
            for region in in_view() {
                shown.insets[region] = painter.try_draw(|frame| add_inset(frame, region, insets, scratch))?;
            }
        }
        for (number, lines) in view.lines.iter().enumerate() {
            for line in lines.checked().map_err(|error| error.within("lines", number))? {
                let mut bounds = Bounds::EMPTY;
                let vertices = painter.draw(|frame| bounds = frame.add_line(line, lines));
                shown.lines.push(ShownLine { bounds, vertices });
            }
        }

        // Each arc is found once, through the region on its right.
        arcs.iter_mut().for_each(Vec::clear);
        for directed in in_view().flat_map(|region| topology.arcs_of(region)) {
            let arc = directed.arc as usize;
            if !directed.is_reversed
                && painter.frame.shows(parts.arcs[arc].bounds, margin)
                && let Some(class) = view.class(topology.arcs.sides[arc])
            {
                arcs[class as usize].push(directed.arc);
            }
        }
        painter.finish_with_borders(arcs, &mut shown.borders);
        shown.end_fresh(view, writer);
        writer.check_limits()
    }

    /// Brings the last frame up to date with new colours, owners and selection. The writer must be at that frame's
    /// end. Returns a range that holds every vertex that it recoloured, or `None`, having written nothing, if the frame
    /// must be drawn afresh.
    pub fn amend(
        &mut self,
        topology: &Topology,
        owner_bands: &mut OwnerBands,
        scratch: &mut Scratch,
        view: &MapView,
        writer: &mut Writer,
    ) -> Result<Option<Range<u32>>> {
        let Self { parts, detail, insets, work, shown, regions, owners, covered, arcs } = self;
        if !shown.can_become(view, topology, writer) {
            return Ok(None);
        }
        shown.spoil();
        work.junctions.find(topology);
        let level = detail.level(topology, parts, view.map_style.pixel_size / view.style.scale);
        let frame = Frame::new(topology, parts, level, view, work);
        let mut painter = Painter::new(frame, writer);

        // 1. Regions whose colours have changed.
        regions.clear();
        find_changes(&shown.colors, view.colors, regions);
        for region in regions.iter().map(|&region| region as usize) {
            shown.colors[region] = view.colors[region];
            painter.paint(&shown.fills[region], view.fill_color(region));
            painter.frame.add_skirts(region);
            painter.take_colors_for(&shown.skirts[region]);
            painter.frame.add_specks(region);
            painter.take_colors_for(&shown.specks[region]);
        }

        // 2. Borders whose class or strength has changed.
        regions.clear();
        find_changes(&shown.owners, view.owners, regions);
        owners.clear();
        owners.extend(regions.iter().flat_map(|&region| [shown.owners[region as usize], view.owners[region as usize]]));
        let sizes = &mut painter.frame.work.owner_sizes;
        sizes.changed.clear();
        for region in regions.iter().map(|&region| region as usize) {
            sizes.transfer(parts, region, shown.owners[region], view.owners[region]);
        }
        sizes.changed.sort_unstable();
        arcs.iter_mut().for_each(Vec::clear);
        list_borders_of_resized_owners(&painter.frame, arcs);
        find_changes(&shown.selected, view.selected, regions);
        let before = MapView { owners: &shown.owners, selected: &shown.selected, ..*view };
        for directed in regions.iter().flat_map(|&region| topology.arcs_of(region as usize)) {
            let sides = topology.arcs.sides[directed.arc as usize];
            // A border that stays between owners may now be between others, of other sizes.
            if view.class(sides) != before.class(sides) || painter.frame.has_other_strength(sides, &before) {
                list_arc(&painter.frame, directed.arc, arcs);
                if painter.frame.shares_junctions {
                    let touching = painter.frame.work.junctions.touching(directed.arc);
                    touching.for_each(|other| list_arc(&painter.frame, other, arcs));
                }
            }
        }

        // 3. Bands whose colours or shapes have changed. Recolouring needs an empty sheet, so it comes first.
        covered.clear();
        if view.map_style.band_width > 0.0 && (!owners.is_empty() || shown.owner_colors != view.owner_colors) {
            owners.sort_unstable();
            owner_bands.follow(view.owners);
            let OwnerBands { bands, owned, .. } = owner_bands;
            let is_reshaped = |owner: i32| owners.binary_search(&owner).is_ok();
            shown.tiles.iter_mut().for_each(|tile| tile.is_in_doubt = is_reshaped(tile.owner));
            for members in view.realms(owned) {
                let owner = view.owners[members[0] as usize];
                let before = MapView { owner_colors: &shown.owner_colors, ..*view };
                let is_recolored = view.band_color(owner) != before.band_color(owner);
                if is_recolored || is_reshaped(owner) {
                    keep_old_tiles(&mut painter, members, bands, scratch, shown, is_recolored)?;
                }
            }
            shown.tiles.extract_if(.., |tile| tile.is_in_doubt).for_each(|tile| painter.erase(&tile.vertices));
            for members in view.realms(owned).filter(|members| is_reshaped(view.owners[members[0] as usize])) {
                add_new_tiles(&mut painter, members, bands, scratch, shown, covered)?;
            }
            view.owner_colors.clone_into(&mut shown.owner_colors);
        }

        // 4. The inset borders, the lines and the borders that new tiles have covered.
        if !covered.is_empty() {
            uncover_insets(&mut painter, insets, scratch, shown, covered)?;
            uncover_lines(&mut painter, shown, covered)?;
            let reach = painter.frame.border_reach();
            for (extent, arc) in parts.arcs.iter().zip(0..) {
                if covered.meets(view.place(extent.bounds).grown(reach)) && !shown.borders[arc as usize].is_empty() {
                    list_arc(&painter.frame, arc, arcs);
                }
            }
        }

        // 5. All the listed borders, and the ones that they would cover.
        list_higher_arcs(&painter.frame, arcs);
        for &arc in arcs.iter().flatten() {
            painter.erase(&shown.borders[arc as usize]);
        }
        painter.finish_with_borders(arcs, &mut shown.borders);
        let recolored = painter.recolored;
        if !regions.is_empty() {
            shown.owners.copy_from_slice(view.owners);
            shown.selected.copy_from_slice(view.selected);
        }
        shown.end(view, writer);
        Ok(Some(recolored))
    }
}

#[inline]
fn list_arc(frame: &Frame, arc: u32, arcs: &mut ArcsByClass) {
    if let Some(class) = frame.view.class(frame.topology.arcs.sides[arc as usize]) {
        arcs[class as usize].push(arc);
    }
}

/// A small owner's border is stronger or fainter all round once it has gained or lost a region.
fn list_borders_of_resized_owners(frame: &Frame, arcs: &mut ArcsByClass) {
    let Frame { topology, view, .. } = *frame;
    let sizes = &frame.work.owner_sizes;
    if sizes.changed.is_empty() {
        return;
    }
    for region in (0..view.owners.len()).filter(|&region| sizes.changed.binary_search(&view.owners[region]).is_ok()) {
        for directed in topology.arcs_of(region) {
            if view.class(topology.arcs.sides[directed.arc as usize]) == Some(Class::Owner) {
                arcs[Class::Owner as usize].push(directed.arc);
            }
        }
    }
}

/// An arc that is drawn again would cover the ends of the higher ones that it meets, so those are drawn again too.
/// This leaves each list with no repeats.
fn list_higher_arcs(frame: &Frame, arcs: &mut ArcsByClass) {
    for class in Class::ALL {
        arcs[class as usize].sort_unstable();
        arcs[class as usize].dedup();
        for place in 0..arcs[class as usize].len() {
            for other in frame.work.junctions.touching(arcs[class as usize][place]) {
                if frame.view.class(frame.topology.arcs.sides[other as usize]) > Some(class) {
                    list_arc(frame, other, arcs);
                }
            }
        }
    }
}
