//! What the last frame on a canvas showed, and where each thing is in its mesh.

use super::style::MwMapStyle;
use super::view::MapView;
use crate::color::MwColor;
use crate::generators::region::style::MwRegionStyle;
use crate::mesh::Writer;
use crate::polygon::Bounds;
use crate::polygon::topology::Topology;
use std::ops::Range;

/// A frame is drawn afresh once amendments have added this share to its vertices, and `SPARE_VERTICES` more.
const MOST_GROWTH: f64 = 0.25;
const SPARE_VERTICES: f64 = 1024.0;

/// One tile of an owner's band.
pub struct ShownTile {
    pub owner: i32,
    pub serial: u64,
    pub vertices: Range<u32>,
    /// Whether the amendment under way has yet to find that it is still wanted.
    pub is_in_doubt: bool,
}

/// A river or a road.
pub struct ShownLine {
    /// The box round what was drawn, in the mesh's units.
    pub bounds: Bounds,
    pub vertices: Range<u32>,
}

#[derive(Default)]
pub struct Shown {
    /// `None` unless the frame was written whole.
    styles: Option<(MwRegionStyle, MwMapStyle)>,
    pub colors: Vec<MwColor>,
    pub owners: Vec<i32>,
    pub owner_colors: Vec<MwColor>,
    pub selected: Vec<u8>,
    /// The vertices of each region's fill, skirts, specks and inset border, and of each arc's line.
    pub fills: Vec<Range<u32>>,
    pub skirts: Vec<Range<u32>>,
    pub specks: Vec<Range<u32>>,
    pub insets: Vec<Range<u32>>,
    pub borders: Vec<Range<u32>>,
    /// In order of their serial numbers.
    pub tiles: Vec<ShownTile>,
    pub lines: Vec<ShownLine>,
    /// The mesh's vertices when it was drawn afresh, and now.
    fresh_count: u64,
    vertex_count: u64,
}

impl Shown {
    /// Whether the last frame was begun and not written whole, as when its mesh had no room.
    pub fn was_refused(&self) -> bool {
        self.styles.is_none() && !self.fills.is_empty()
    }

    /// Forgets the last frame.
    pub fn begin(&mut self, topology: &Topology) {
        self.styles = None;
        let regions = topology.region_count();
        let arcs = topology.arcs.sides.len();
        for (ranges, count) in [
            (&mut self.fills, regions),
            (&mut self.skirts, regions),
            (&mut self.specks, regions),
            (&mut self.insets, regions),
            (&mut self.borders, arcs),
        ] {
            ranges.clear();
            ranges.resize(count, 0..0);
        }
        self.tiles.clear();
        self.lines.clear();
    }

    /// The place of a tile among those shown, or the place where it belongs.
    pub fn find_tile(&self, serial: u64) -> Result<usize, usize> {
        self.tiles.binary_search_by_key(&serial, |tile| tile.serial)
    }

    /// Records a frame that was drawn afresh.
    pub fn end_fresh(&mut self, view: &MapView, writer: &Writer) {
        self.fresh_count = writer.size().vertices;
        view.colors.clone_into(&mut self.colors);
        view.owners.clone_into(&mut self.owners);
        view.owner_colors.clone_into(&mut self.owner_colors);
        view.selected.clone_into(&mut self.selected);
        self.end(view, writer);
    }

    /// Bars amendments until the next `end`, since one that fails leaves the mesh half done.
    pub fn spoil(&mut self) {
        self.styles = None;
    }

    pub fn end(&mut self, view: &MapView, writer: &Writer) {
        self.vertex_count = writer.size().vertices;
        self.styles = writer.is_within_capacity().then_some((view.style, view.map_style));
    }

    /// Whether the mesh can be amended to show a view.
    pub fn can_become(&self, view: &MapView, topology: &Topology, writer: &Writer) -> bool {
        let has_color_for_each = self.colors.len() == topology.region_count() && view.colors.len() == self.colors.len();
        self.styles == Some((view.style, view.map_style))
            && self.vertex_count == writer.size().vertices
            && self.vertex_count as f64 <= self.fresh_count as f64 * (1.0 + MOST_GROWTH) + SPARE_VERTICES
            && (has_color_for_each || self.colors == view.colors)
            && self.owners.len() == view.owners.len()
            && self.selected.len() == view.selected.len()
    }
}

/// Appends the places at which two arrays differ. Comparing bytes a block at a time passes quickly over the rest.
pub fn find_changes<T: bytemuck::Pod + PartialEq>(before: &[T], after: &[T], places: &mut Vec<u32>) {
    const BLOCK: usize = 128;
    for (block, (before, after)) in before.chunks(BLOCK).zip(after.chunks(BLOCK)).enumerate() {
        if bytemuck::cast_slice::<T, u8>(before) != bytemuck::cast_slice::<T, u8>(after) {
            let changed = (0..before.len()).filter(|&at| before[at] != after[at]);
            places.extend(changed.map(|at| (block * BLOCK + at) as u32));
        }
    }
}
