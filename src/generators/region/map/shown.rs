//! What the last frame on a canvas showed, and where each thing is in its mesh.

use super::style::MwMapStyle;
use super::view::MapView;
use crate::color::MwColor;
use crate::generators::region::style::MwRegionStyle;
use crate::mesh::Writer;
use crate::polygon::topology::Topology;
use std::ops::Range;

/// A frame is drawn afresh once amendments have added this share to its vertices, and `SPARE_VERTICES` more.
const MOST_GROWTH: f64 = 0.25;
const SPARE_VERTICES: f64 = 1024.0;

#[derive(Default)]
pub struct Shown {
    /// `None` unless the frame was written whole.
    styles: Option<(MwRegionStyle, MwMapStyle)>,
    pub colors: Vec<MwColor>,
    pub owners: Vec<i32>,
    pub owner_colors: Vec<MwColor>,
    pub selected: Vec<u8>,
    /// The vertices of each region's fill, skirts and specks, and of each arc's line.
    pub fills: Vec<Range<u32>>,
    pub skirts: Vec<Range<u32>>,
    pub specks: Vec<Range<u32>>,
    pub borders: Vec<Range<u32>>,
    /// Each owner, in order, with the vertices of its band.
    bands: Vec<(i32, Range<u32>)>,
    /// The mesh's vertices when it was drawn afresh, and now.
    fresh_count: u64,
    vertex_count: u64,
}

impl Shown {
    /// Forgets the last frame.
    pub fn begin(&mut self, topology: &Topology) {
        self.styles = None;
        let regions = topology.region_count();
        let arcs = topology.arcs.sides.len();
        for (ranges, count) in [
            (&mut self.fills, regions),
            (&mut self.skirts, regions),
            (&mut self.specks, regions),
            (&mut self.borders, arcs),
        ] {
            ranges.clear();
            ranges.resize(count, 0..0);
        }
        self.bands.clear();
    }

    /// The vertices of an owner's band, which are none until they are set.
    pub fn band(&mut self, owner: i32) -> &mut Range<u32> {
        let place = self.bands.partition_point(|band| band.0 < owner);
        if self.bands.get(place).is_none_or(|band| band.0 != owner) {
            self.bands.insert(place, (owner, 0..0));
        }
        &mut self.bands[place].1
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
        // A new band would cover lines and inset borders, which cannot be drawn again a piece at a time.
        let would_bury = view.map_style.band_width > 0.0
            && (view.has_insets() || !view.lines.is_empty())
            && self.owners != view.owners;
        self.styles == Some((view.style, view.map_style))
            && self.vertex_count == writer.size().vertices
            && self.vertex_count as f64 <= self.fresh_count as f64 * (1.0 + MOST_GROWTH) + SPARE_VERTICES
            && (has_color_for_each || self.colors == view.colors)
            && self.owners.len() == view.owners.len()
            && self.selected.len() == view.selected.len()
            && !would_bury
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
