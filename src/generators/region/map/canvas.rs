//! A map on a canvas: the order of a frame's layers, and amending the last frame in place.
//!
//! From the bottom, the layers are fills with their skirts, specks, bands, inset borders, lines, and the classes of
//! border. To amend a frame, regions are recoloured where they lie. A border that changes class, or a band that changes
//! shape, is made clear and drawn again at the end. So is every border that it would then cover.

use super::bands::{Insets, Recipe};
use super::detail::Detail;
use super::fading::{FadingBands, OwnerBands, Tiling};
use super::frame::{Frame, Workspace, add_band};
use super::painter::{ArcsByClass, Painter};
use super::parts::Parts;
use super::shown::{Shown, find_changes};
use super::view::{Class, MapView};
use crate::archive::Archived;
use crate::color::MwColor;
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
    /// The box round each arc of one owner's outline, grown by the reach of its band.
    band_boxes: Vec<Bounds>,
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
            band_boxes: Vec::new(),
            arcs: Default::default(),
        }
    }

    pub fn build(
        &mut self,
        topology: &Topology,
        owner_bands: &mut OwnerBands,
        scratch: &mut Scratch,
        view: &MapView,
        writer: &mut Writer,
    ) -> Result {
        let Self { parts, detail, insets, work, shown, regions, arcs, .. } = self;
        shown.begin(topology);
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
            owner_bands.follow(view.owners);
            let OwnerBands { bands, owned, .. } = owner_bands;
            for members in owned.chunk_by(|&a, &b| view.owners[a as usize] == view.owners[b as usize]) {
                let vertices = painter.try_draw(|frame| add_owner_band(frame, members, bands, scratch))?;
                *shown.band(view.owners[members[0] as usize]) = vertices;
            }
        }
        if view.has_insets() {
            for region in in_view() {
                painter.try_draw(|frame| add_inset(frame, region, insets, scratch))?;
            }
        }
        for (number, lines) in view.lines.iter().enumerate() {
            for line in lines.checked().map_err(|error| error.within("lines", number))? {
                painter.draw(|frame| frame.add_line(line, lines));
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
        let Self { parts, detail, work, shown, regions, owners, band_boxes, arcs, .. } = self;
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

        // 2. Borders whose class has changed.
        regions.clear();
        find_changes(&shown.owners, view.owners, regions);
        owners.clear();
        owners.extend(regions.iter().flat_map(|&region| [shown.owners[region as usize], view.owners[region as usize]]));
        find_changes(&shown.selected, view.selected, regions);
        let before = MapView { owners: &shown.owners, selected: &shown.selected, ..*view };
        arcs.iter_mut().for_each(Vec::clear);
        for directed in regions.iter().flat_map(|&region| topology.arcs_of(region as usize)) {
            let sides = topology.arcs.sides[directed.arc as usize];
            if view.class(sides) != before.class(sides) {
                list_arc(&painter.frame, directed.arc, arcs);
                if painter.frame.shares_junctions {
                    let touching = painter.frame.work.junctions.touching(directed.arc);
                    touching.for_each(|other| list_arc(&painter.frame, other, arcs));
                }
            }
        }

        // 3. Bands whose colours or shapes have changed. Recolouring needs an empty sheet, so it comes first.
        if view.map_style.band_width > 0.0 && (!owners.is_empty() || shown.owner_colors != view.owner_colors) {
            owners.sort_unstable();
            owners.dedup();
            owner_bands.follow(view.owners);
            let OwnerBands { bands, owned, .. } = owner_bands;
            let owner_of = |members: &[u32]| view.owners[members[0] as usize];
            let realms = || owned.chunk_by(|&a, &b| view.owners[a as usize] == view.owners[b as usize]);
            let is_reshaped = |members: &&[u32]| owners.binary_search(&owner_of(members)).is_ok();
            for members in realms().filter(|members| !is_reshaped(members)) {
                let owner = owner_of(members);
                let before = MapView { owner_colors: &shown.owner_colors, ..*view };
                if view.band_color(owner) != before.band_color(owner) {
                    add_owner_band(&mut painter.frame, members, bands, scratch)?;
                    painter.take_colors_for(shown.band(owner));
                }
            }
            for &owner in owners.iter() {
                painter.paint(&std::mem::take(shown.band(owner)), MwColor::default());
            }
            for members in realms().filter(is_reshaped) {
                let vertices = painter.try_draw(|frame| add_owner_band(frame, members, bands, scratch))?;
                *shown.band(owner_of(members)) = vertices;
                list_arcs_over_band(&painter.frame, members, band_boxes, arcs);
            }
            view.owner_colors.clone_into(&mut shown.owner_colors);
        }

        // 4. Those borders, and the ones that they would cover.
        list_higher_arcs(&painter.frame, arcs);
        for &arc in arcs.iter().flatten() {
            painter.paint(&shown.borders[arc as usize], MwColor::default());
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

/// Adds the band of the owner who has just these regions.
fn add_owner_band(frame: &mut Frame, members: &[u32], bands: &mut FadingBands, scratch: &mut Scratch) -> Result {
    let view = frame.view;
    if members.iter().any(|&region| frame.shows(frame.parts.region_bounds[region as usize], 0.0)) {
        let tiling = Tiling::new(frame.topology, view, frame.level.rank);
        let colors = tiling.shades(view, view.owners[members[0] as usize]);
        bands.for_each_tile(members, tiling, (frame.topology, &frame.level.arcs), view, scratch, &mut |band, _| {
            add_band(band, &colors, view, &mut frame.work.sheet);
            Ok(())
        })?;
    }
    Ok(())
}

fn add_inset(frame: &mut Frame, region: usize, insets: &mut Insets, scratch: &mut Scratch) -> Result {
    let style = &frame.view.style;
    let color = style.border_color.times(style.tint);
    let recipe = Recipe::inset(frame.view, frame.level.rank);
    let band = insets.get(region as u32, recipe, frame.topology, &frame.level.arcs, scratch);
    let band = band.map_err(|error| error.within("region", region))?;
    let levels = recipe.levels();
    let color_of = |level: usize| levels.get(level).map(|level| level.color(color, color.faded())).unwrap_or_default();
    let colors: [MwColor; 8] = std::array::from_fn(color_of);
    add_band(band, &colors, frame.view, &mut frame.work.sheet);
    Ok(())
}

#[inline]
fn list_arc(frame: &Frame, arc: u32, arcs: &mut ArcsByClass) {
    if let Some(class) = frame.view.class(frame.topology.arcs.sides[arc as usize]) {
        arcs[class as usize].push(arc);
    }
}

/// Lists the arcs whose lines may lie over the band of the owner who has just these regions.
fn list_arcs_over_band(frame: &Frame, members: &[u32], band_boxes: &mut Vec<Bounds>, arcs: &mut ArcsByClass) {
    let Frame { topology, parts, view, .. } = *frame;
    let owner = view.owners[members[0] as usize];
    let reach = Tiling::new(topology, view, frame.level.rank).reach() + frame.border_reach() / view.style.scale;
    let own_arcs = || members.iter().flat_map(|&region| topology.arcs_of(region as usize));
    let is_inner = |directed| topology.arcs.beyond(directed).is_some_and(|other| view.owners[other as usize] == owner);

    // The outline, and the lines that end on it from outside.
    band_boxes.clear();
    for directed in own_arcs().filter(|&&directed| !is_inner(directed)) {
        band_boxes.push(parts.arcs[directed.arc as usize].bounds.grown(reach));
        list_arc(frame, directed.arc, arcs);
        frame.work.junctions.touching(directed.arc).for_each(|other| list_arc(frame, other, arcs));
    }
    for directed in own_arcs().filter(|&&directed| !directed.is_reversed && is_inner(directed)) {
        let bounds = parts.arcs[directed.arc as usize].bounds;
        if band_boxes.iter().any(|band| band.meets(bounds)) {
            list_arc(frame, directed.arc, arcs);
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
