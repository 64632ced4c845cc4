//! Divides what lies over a map's fills in a scene into pieces, so that a change rebuilds only those that it touches.
//!
//! Each piece is of one layer and one area, and has a key: a hash of all that it shows of the rings, the owners, the
//! selection and the slab heights. The caller keeps a mesh for each piece, and builds it again when its key changes.
//! Keys are found afresh from the view, so nothing can fall out of step, and they compare across edits of the rings.

use super::junctions::Junctions;
use super::owner_bands::OwnerBands;
use super::tiling::Tiling;
use super::view::{Class, MapView};
use crate::error::Result;
use crate::mesh::Writer;
use crate::polygon::Bounds;
use crate::polygon::topology::{Lists, Topology};
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;

/// A cell with no more points than this is not divided, since each piece costs a draw call.
const FEWEST_DIVIDED: usize = 4096;
/// Nor is one with no more than the map's points over this.
const MOST_FULL_CELLS: usize = 32;
/// Arcs that have one middle cannot be parted, however often their box is halved.
const MOST_HALVINGS: u32 = 32;

/// The layers over a map's fills in a scene, from the first drawn to the last.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MwMapLayer {
    /// All the others, in order. A small map is one such piece.
    Whole = 0,
    /// Owners' bands.
    Bands = 1,
    /// Rivers and roads.
    Lines = 2,
    /// Coasts, and borders within an owner.
    Borders = 3,
    /// Borders between owners.
    OwnerBorders = 4,
    /// The border round the selection.
    Selection = 5,
}

impl MwMapLayer {
    /// Whether each of its pieces holds the arcs of just one cell.
    pub(super) fn has_cells(self) -> bool {
        matches!(self, Self::Borders | Self::OwnerBorders)
    }

    pub(super) fn of(class: Class) -> Self {
        match class {
            Class::Region | Class::Coast => Self::Borders,
            Class::Owner => Self::OwnerBorders,
            Class::Selection => Self::Selection,
        }
    }
}

/// One mesh's worth of what lies over a map's fills in a scene.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MwMapPiece {
    /// It changes when the rings, the owners, their colours, the selection or the slab heights change this piece.
    /// The styles, the lines and the ground have no part in it.
    pub key: u64,
    /// The least x and z, then the greatest, of a box on the map that holds it.
    pub bounds: [f32; 4],
    /// Every piece of one layer is to be drawn before any of the next.
    pub layer: MwMapLayer,
    /// Its number among the pieces of its layer.
    pub cell: u32,
}

impl MwMapPiece {
    pub(super) const WHOLE: Self = Self::new(MwMapLayer::Whole, 0, Bounds::EVERYTHING);

    const fn new(layer: MwMapLayer, cell: u32, Bounds { min, max }: Bounds) -> Self {
        Self { key: 0, bounds: [min.x, min.y, max.x, max.y], layer, cell }
    }

    pub(super) fn area(&self) -> Bounds {
        Bounds { min: Vec2::from_slice(&self.bounds), max: Vec2::from_slice(&self.bounds[2..]) }
    }

    /// Whether it holds any of a layer.
    pub(super) fn shows(&self, layer: MwMapLayer) -> bool {
        self.layer == MwMapLayer::Whole || self.layer == layer
    }

    /// Takes in the key of one thing that it shows. A sum does not depend on how the arcs are numbered.
    fn add(&mut self, key: u64) {
        self.key = self.key.wrapping_add(key);
    }
}

#[derive(Default)]
pub struct Pieces {
    pub list: Vec<MwMapPiece>,
    /// The arcs of each cell, and the box round them.
    pub cells: Lists<u32>,
    cell_bounds: Vec<Bounds>,
    /// A hash of each arc's points, and one of those with its class and its heights.
    shapes: Vec<u64>,
    looks: Vec<u64>,
    /// For each region, a hash of its owner's band, or zero.
    bands: Vec<u64>,
}

impl Pieces {
    /// Lists a view's pieces, with no keys. The list does not depend on the owners, the selection or the heights.
    pub fn plan(&mut self, topology: &Topology, view: &MapView) {
        self.list.clear();
        let arc_points = topology.arcs.vertices.items.len();
        let line_points: usize = view.lines.iter().map(|lines| lines.points.len()).sum();
        if self.cells.count() == 0 {
            let arcs = (0..topology.arcs.sides.len() as u32).collect();
            self.divide(topology, arcs, topology.bounds, MOST_HALVINGS);
        }
        if arc_points + line_points <= FEWEST_DIVIDED {
            self.list.push(MwMapPiece::WHOLE);
            return;
        }
        if view.map_style.band_width > 0.0 && arc_points > 0 {
            let blocks = Tiling::new(topology, view, 0).blocks(topology.bounds);
            self.list.extend(blocks.zip(0..).map(|(area, cell)| MwMapPiece::new(MwMapLayer::Bands, cell, area)));
        }
        if line_points > 0 {
            self.list.push(MwMapPiece::new(MwMapLayer::Lines, 0, Bounds::EVERYTHING));
        }
        for layer in [MwMapLayer::Borders, MwMapLayer::OwnerBorders] {
            self.list.extend(self.cell_bounds.iter().zip(0..).map(|(&area, cell)| MwMapPiece::new(layer, cell, area)));
        }
        self.list.push(MwMapPiece::new(MwMapLayer::Selection, 0, Bounds::EVERYTHING));
    }

    /// Makes cells of some arcs, by halving the longer side of a box until few enough points are left (a k-d tree).
    fn divide(&mut self, topology: &Topology, arcs: Vec<u32>, area: Bounds, halvings_left: u32) {
        let vertices = &topology.arcs.vertices;
        let arc_bounds = topology.arc_bounds();
        let points: usize = arcs.iter().map(|&arc| vertices.range(arc as usize).len()).sum();
        let most_points = FEWEST_DIVIDED.max(vertices.items.len() / MOST_FULL_CELLS);
        if points > most_points && arcs.len() > 1 && halvings_left > 0 {
            let axis = area.size().max_position();
            let middle = area.center()[axis];
            let (low, high) = arcs.into_iter().partition(|&arc| arc_bounds[arc as usize].center()[axis] < middle);
            let [mut low_area, mut high_area] = [area; 2];
            low_area.max[axis] = middle;
            high_area.min[axis] = middle;
            self.divide(topology, low, low_area, halvings_left - 1);
            self.divide(topology, high, high_area, halvings_left - 1);
        } else if !arcs.is_empty() {
            self.cell_bounds.push(arcs.iter().map(|&arc| arc_bounds[arc as usize]).fold(Bounds::EMPTY, Bounds::union));
            self.cells.items.extend(arcs);
            self.cells.end_list();
        }
    }

    /// Gives each planned piece its key.
    pub fn find_keys(
        &mut self,
        topology: &Topology,
        junctions: &Junctions,
        owner_bands: &mut OwnerBands,
        view: &MapView,
    ) -> Result {
        if self.shapes.is_empty() {
            let point_key = |key: u64, &vertex: &u32| mix_floats(key, topology.point(vertex));
            self.shapes = topology.arcs.vertices.iter().map(|arc| arc.iter().fold(0, point_key)).collect();
        }
        if view.map_style.band_width > 0.0 {
            self.add_band_keys(topology, owner_bands, view)?;
        }
        let Self { list, cells, shapes, looks, .. } = self;
        if !view.lines.is_empty() {
            let slabs = crate::hash::floats(0, view.heights);
            list.iter_mut().filter(|piece| piece.shows(MwMapLayer::Lines)).for_each(|piece| piece.add(slabs));
        }
        looks.clear();
        for (&sides, &shape) in topology.arcs.sides.iter().zip(&*shapes) {
            let class = view.class(sides).map_or(0, |class| class as u64 + 1);
            looks.push(mix_floats(Writer::mix(shape, class), view.rises(sides)?));
        }
        for (arcs, cell) in cells.iter().zip(0..) {
            let mut keys = [0_u64; Class::ALL.len()];
            for &arc in arcs {
                let Some(class) = view.class(topology.arcs.sides[arc as usize]) else { continue };
                // The ends of a line depend on the others at its junctions.
                let others = junctions.touching(arc).fold(0_u64, |sum, other| sum.wrapping_add(looks[other as usize]));
                let look = Writer::mix(looks[arc as usize].rotate_left(32), others);
                keys[class as usize] = keys[class as usize].wrapping_add(look);
            }
            for (class, key) in Class::ALL.into_iter().zip(keys) {
                let holds = |piece: &&mut MwMapPiece| {
                    piece.shows(MwMapLayer::of(class)) && (piece.cell == cell || !piece.layer.has_cells())
                };
                list.iter_mut().filter(holds).for_each(|piece| piece.add(key));
            }
        }
        Ok(())
    }

    fn add_band_keys(&mut self, topology: &Topology, owner_bands: &mut OwnerBands, view: &MapView) -> Result {
        self.bands.clear();
        self.bands.resize(topology.region_count(), 0);
        let tiling = Tiling::new(topology, view, 0);
        owner_bands.follow(view.owners);
        for members in view.realms(&owner_bands.owned) {
            let owner = view.owners[members[0] as usize];
            let color = u32::from_le_bytes(view.band_color(owner).bytes());
            let band = Writer::mix(tiling.key(), u64::from(color) << 32 | owner as u64);
            let band = mix_floats(band, [view.lowest_slab(members)?]);
            members.iter().for_each(|&region| self.bands[region as usize] = band);
        }
        let count = self.list.iter().take_while(|piece| piece.shows(MwMapLayer::Bands)).count();
        for ((sides, &shape), bounds) in topology.arcs.sides.iter().zip(&self.shapes).zip(topology.arc_bounds()) {
            let right = self.bands[sides.right as usize];
            let left = sides.left.map_or(0, |left| self.bands[left as usize]);
            if right != left {
                let key = Writer::mix(Writer::mix(shape, right), left);
                let near = bounds.grown(tiling.reach());
                self.list[..count].iter_mut().filter(|piece| piece.area().meets(near)).for_each(|piece| piece.add(key));
            }
        }
        // A block that an edit has moved shows other tiles.
        self.list[..count].iter_mut().for_each(|piece| piece.key = mix_floats(piece.key, piece.bounds));
        Ok(())
    }
}

fn mix_floats<const N: usize>(key: u64, numbers: [f32; N]) -> u64 {
    numbers.into_iter().fold(key, |key, number| Writer::mix(key, number.to_bits().into()))
}
