//! A map on a canvas: the order of a frame's layers, and amending the last frame in place.
//!
//! From the bottom, the layers are fills, fringes, bands, inset borders, lines, and the classes of border. To amend a
//! frame, regions are recoloured where they lie. A border that changes class is made clear, and drawn again at the end.

use super::bands::{Bands, OwnerBands, Recipe, fading_color};
use super::detail::Detail;
use super::frame::{Frame, Workspace};
use super::parts::Parts;
use super::style::MwMapStyle;
use super::view::{Class, MapView};
use crate::archive::Archived;
use crate::color::MwColor;
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::generators::region::style::MwRegionStyle;
use crate::mesh::Writer;
use crate::polygon::offset::MITER_LIMIT;
use crate::polygon::topology::{DirectedArc, Topology};
use std::ops::Range;

/// A frame is drawn afresh once amendments have added this share to its vertices, and `SPARE_VERTICES` more.
const MOST_GROWTH: f64 = 0.25;
const SPARE_VERTICES: f64 = 1024.0;

/// What the last frame showed.
#[derive(Default)]
struct Shown {
    /// `None` unless the frame was written whole.
    styles: Option<(MwRegionStyle, MwMapStyle)>,
    colors: Vec<MwColor>,
    owners: Vec<i32>,
    owner_colors: Vec<MwColor>,
    selected: Vec<u8>,
    /// The vertices of each region's fill and fringe, and of each arc's line.
    fills: Vec<Range<u32>>,
    fringes: Vec<Range<u32>>,
    borders: Vec<Range<u32>>,
    /// The mesh's vertices when it was drawn afresh, and now.
    fresh_count: u64,
    vertex_count: u64,
}

pub struct Canvas {
    parts: Parts,
    detail: Detail,
    insets: Bands,
    work: Workspace,
    shown: Shown,
    /// The regions in view, or those that have changed.
    regions: Vec<u32>,
    /// The arcs to draw in each class.
    arcs: [Vec<u32>; 4],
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
            insets: Bands::default(),
            work: Workspace::default(),
            shown: Shown::default(),
            regions: Vec::new(),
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
        let Self { parts, detail, insets, work, shown, regions, arcs } = self;
        shown.begin(topology);
        let surface = view.surface(topology);
        let level = detail.level(topology, parts, view.map_style.pixel_size / view.style.scale);
        let frame = &mut Frame::new(topology, parts, level, view, work);
        // Runs one step of the frame, and returns the vertices that it added.
        let mut draw = |frame: &mut Frame, step: &mut dyn FnMut(&mut Frame) -> Result| -> Result<Range<u32>> {
            let start = frame.work.sheet.next_vertex(writer);
            step(frame)?;
            let end = frame.work.sheet.next_vertex(writer);
            frame.work.sheet.write_if_full(&surface, writer);
            Ok(start..end)
        };

        let inset_reach = if view.has_insets() { MITER_LIMIT * view.style.border_width } else { 0.0 };
        let margin = view.map_style.pixel_size + view.style.feather + inset_reach.max(frame.border_reach());
        regions.clear();
        regions.extend(
            (0..topology.region_count() as u32).filter(|&at| frame.shows(parts.region_bounds[at as usize], margin)),
        );
        let in_view = || regions.iter().map(|&region| region as usize);
        for region in in_view() {
            let fill = draw(frame, &mut |frame| frame.add_fill(region));
            shown.fills[region] = fill.map_err(|error| error.within("region", region))?;
        }
        for region in in_view() {
            shown.fringes[region] = draw(frame, &mut |frame| {
                frame.add_fringe(region);
                Ok(())
            })?;
        }
        if view.map_style.band_width > 0.0 {
            draw(frame, &mut |frame| add_owner_bands(frame, owner_bands, scratch))?;
        }
        if view.has_insets() {
            for region in in_view() {
                draw(frame, &mut |frame| add_inset(frame, region, insets, scratch))?;
            }
        }
        for (number, lines) in view.lines.iter().enumerate() {
            for line in lines.checked().map_err(|error| error.within("lines", number))? {
                draw(frame, &mut |frame| {
                    frame.add_line(line, lines);
                    Ok(())
                })?;
            }
        }

        // Each arc is found once, through the region on its right.
        arcs.iter_mut().for_each(Vec::clear);
        for directed in in_view().flat_map(|region| topology.arcs_of(region)) {
            let arc = directed.arc as usize;
            if !directed.is_reversed
                && frame.shows(parts.arcs[arc].bounds, margin)
                && let Some(class) = view.class(topology.arcs.sides[arc])
            {
                arcs[class as usize].push(directed.arc);
            }
        }
        shown.add_borders(frame, arcs, writer);
        shown.fresh_count = writer.size().vertices;
        shown.remember(view);
        shown.end(view, writer);
        writer.check_limits()
    }

    /// Brings the last frame up to date with new colours, owners and selection. The writer must be at that frame's
    /// end. Returns a range that holds every vertex that it recoloured, or `None`, having written nothing, if the frame
    /// must be drawn afresh.
    pub fn amend(&mut self, topology: &Topology, view: &MapView, writer: &mut Writer) -> Option<Range<u32>> {
        let Self { parts, detail, work, shown, regions, arcs, .. } = self;
        if !shown.can_become(view, topology, writer) {
            return None;
        }
        let level = detail.level(topology, parts, view.map_style.pixel_size / view.style.scale);
        let frame = &mut Frame::new(topology, parts, level, view, work);
        let colors = writer.colors();
        let mut recolored: Option<Range<u32>> = None;
        let mut paint = |range: &Range<u32>, color: MwColor| {
            if !range.is_empty() {
                let known = recolored.as_ref().unwrap_or(range);
                recolored = Some(known.start.min(range.start)..known.end.max(range.end));
            }
            colors.before(range.end as usize).fill(range.start as usize..range.end as usize, color);
        };

        regions.clear();
        find_changes(&shown.colors, view.colors, regions);
        for &region in regions.iter() {
            let region = region as usize;
            shown.colors[region] = view.colors[region];
            paint(&shown.fills[region], view.fill_color(region));
            let fringe = &shown.fringes[region];
            if !fringe.is_empty() {
                paint(fringe, MwColor::default());
                frame.add_fringe(region);
                debug_assert_eq!(frame.work.sheet.batch.colors.len(), fringe.len());
                colors.before(fringe.end as usize).put_slice(fringe.start as usize, &frame.work.sheet.batch.colors);
                frame.work.sheet.batch.clear();
            }
        }

        regions.clear();
        find_changes(&shown.owners, view.owners, regions);
        find_changes(&shown.selected, view.selected, regions);
        let before = MapView { owners: &shown.owners, selected: &shown.selected, ..*view };
        arcs.iter_mut().for_each(Vec::clear);
        for directed in regions.iter().flat_map(|&region| topology.arcs_of(region as usize)) {
            let sides = topology.arcs.sides[directed.arc as usize];
            if let Some(class) = view.class(sides).filter(|&class| Some(class) != before.class(sides)) {
                arcs[class as usize].push(directed.arc);
            }
        }
        add_higher_arcs(topology, view, arcs);
        for &arc in arcs.iter().flatten() {
            paint(&shown.borders[arc as usize], MwColor::default());
        }
        shown.add_borders(frame, arcs, writer);
        if !regions.is_empty() {
            shown.owners.copy_from_slice(view.owners);
            shown.selected.copy_from_slice(view.selected);
        }
        shown.end(view, writer);
        Some(recolored.unwrap_or_default())
    }
}

impl Shown {
    fn begin(&mut self, topology: &Topology) {
        self.styles = None;
        let regions = topology.region_count();
        let arcs = topology.arcs.sides.len();
        for (ranges, count) in [(&mut self.fills, regions), (&mut self.fringes, regions), (&mut self.borders, arcs)] {
            ranges.clear();
            ranges.resize(count, 0..0);
        }
    }

    /// Draws the last layers, and writes what is left on the sheet.
    fn add_borders(&mut self, frame: &mut Frame, arcs: &[Vec<u32>; 4], writer: &mut Writer) {
        let surface = frame.view.surface(frame.topology);
        for (class, arcs) in Class::ALL.into_iter().zip(arcs) {
            for &arc in arcs {
                let start = frame.work.sheet.next_vertex(writer);
                frame.add_border(arc as usize, class);
                self.borders[arc as usize] = start..frame.work.sheet.next_vertex(writer);
                frame.work.sheet.write_if_full(&surface, writer);
            }
        }
        frame.work.sheet.write(&surface, writer);
    }

    fn remember(&mut self, view: &MapView) {
        view.colors.clone_into(&mut self.colors);
        view.owners.clone_into(&mut self.owners);
        view.owner_colors.clone_into(&mut self.owner_colors);
        view.selected.clone_into(&mut self.selected);
    }

    fn end(&mut self, view: &MapView, writer: &Writer) {
        self.vertex_count = writer.size().vertices;
        self.styles = writer.is_within_capacity().then_some((view.style, view.map_style));
    }

    fn can_become(&self, view: &MapView, topology: &Topology, writer: &Writer) -> bool {
        let has_color_for_each = self.colors.len() == topology.region_count() && view.colors.len() == self.colors.len();
        // Bands lie under the borders, so a new one cannot be added at the end.
        let keeps_bands =
            view.map_style.band_width == 0.0 || (self.owners == view.owners && self.owner_colors == view.owner_colors);
        self.styles == Some((view.style, view.map_style))
            && self.vertex_count == writer.size().vertices
            && self.vertex_count as f64 <= self.fresh_count as f64 * (1.0 + MOST_GROWTH) + SPARE_VERTICES
            && (has_color_for_each || self.colors == view.colors)
            && self.owners.len() == view.owners.len()
            && self.selected.len() == view.selected.len()
            && keeps_bands
    }
}

fn add_owner_bands(frame: &mut Frame, owner_bands: &mut OwnerBands, scratch: &mut Scratch) -> Result {
    let view = frame.view;
    let recipe = Recipe::fading(view, frame.level.rank);
    owner_bands.follow(view.owners);
    let OwnerBands { bands, owned, .. } = owner_bands;
    for members in owned.chunk_by(|&a, &b| view.owners[a as usize] == view.owners[b as usize]) {
        if members.iter().any(|&region| frame.shows(frame.parts.region_bounds[region as usize], 0.0)) {
            let owner = view.owners[members[0] as usize];
            let band = bands.get(owner as u32, members, recipe, frame.topology, &frame.level.arcs, scratch);
            let band = band.map_err(|error| error.within("owner", owner as usize))?;
            frame.add_band(band, &recipe.levels(), |level| fading_color(view, owner, level));
        }
    }
    Ok(())
}

fn add_inset(frame: &mut Frame, region: usize, insets: &mut Bands, scratch: &mut Scratch) -> Result {
    let style = &frame.view.style;
    let color = style.border_color.times(style.tint);
    let recipe = Recipe::inset(frame.view, frame.level.rank);
    let band = insets.get(region as u32, &[region as u32], recipe, frame.topology, &frame.level.arcs, scratch);
    let band = band.map_err(|error| error.within("region", region))?;
    frame.add_band(band, &recipe.levels(), |level| level.color(color, color.faded()));
    Ok(())
}

/// Appends the places at which two arrays differ. Comparing bytes a block at a time passes quickly over the rest.
fn find_changes<T: bytemuck::Pod + PartialEq>(before: &[T], after: &[T], places: &mut Vec<u32>) {
    const BLOCK: usize = 128;
    for (block, (before, after)) in before.chunks(BLOCK).zip(after.chunks(BLOCK)).enumerate() {
        if bytemuck::cast_slice::<T, u8>(before) != bytemuck::cast_slice::<T, u8>(after) {
            let changed = (0..before.len()).filter(|&at| before[at] != after[at]);
            places.extend(changed.map(|at| (block * BLOCK + at) as u32));
        }
    }
}

/// An arc that is drawn again would cover the ends of the higher ones that it meets, so those are drawn again too.
fn add_higher_arcs(topology: &Topology, view: &MapView, arcs: &mut [Vec<u32>; 4]) {
    for class in Class::ALL {
        arcs[class as usize].sort_unstable();
        arcs[class as usize].dedup();
        for place in 0..arcs[class as usize].len() {
            let arc = arcs[class as usize][place];
            let ends = topology.arcs.ends(DirectedArc { arc, is_reversed: false });
            let sides = topology.arcs.sides[arc as usize];
            let regions = std::iter::once(sides.right).chain(sides.left);
            for &other in regions.flat_map(|region| topology.arcs_of(region as usize)) {
                if topology.arcs.ends(other).iter().any(|end| ends.contains(end))
                    && let Some(higher) = view.class(topology.arcs.sides[other.arc as usize])
                    && higher > class
                {
                    arcs[higher as usize].push(other.arc);
                }
            }
        }
    }
}
