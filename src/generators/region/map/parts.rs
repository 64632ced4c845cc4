//! Divides regions into parts that are culled and filled on their own, so that a view of Alaska does not pay for Texas.

use crate::archive::{Element, archived};
use crate::polygon::Bounds;
use crate::polygon::topology::{Lists, Topology};

/// A region with more holes than this stays one part, since each of its outer rings would be tested against each hole.
const MOST_HOLES: usize = 64;

/// One outer ring with no hole, or all of a region's other rings.
pub struct Part {
    pub bounds: Bounds,
    pub area: f32,
    /// Whether it borders no region.
    pub is_island: bool,
}

impl Element for Part {
    type Bits = [u32; 6];

    fn to_bits(&self) -> [u32; 6] {
        let [left, bottom, right, top] = self.bounds.to_bits();
        [left, bottom, right, top, self.area.to_bits(), self.is_island.into()]
    }

    #[inline]
    fn from_bits([sides @ .., area, is_island]: [u32; 6]) -> Self {
        Self { bounds: Bounds::from_bits(sides), area: f32::from_bits(area), is_island: is_island != 0 }
    }
}

/// What a frame needs to know about an arc.
#[derive(Clone, Copy)]
pub struct ArcExtent {
    pub bounds: Bounds,
    /// The thickness of the thinner part beside it: twice the area over the perimeter, which is the width of a strip.
    pub thickness: f32,
    /// A part beside it. For a coast, there is only one.
    pub part: u32,
}

impl Element for ArcExtent {
    type Bits = [u32; 6];

    fn to_bits(&self) -> [u32; 6] {
        let [left, bottom, right, top] = self.bounds.to_bits();
        [left, bottom, right, top, self.thickness.to_bits(), self.part]
    }

    #[inline]
    fn from_bits([sides @ .., thickness, part]: [u32; 6]) -> Self {
        Self { bounds: Bounds::from_bits(sides), thickness: f32::from_bits(thickness), part }
    }
}

#[derive(Default)]
pub struct Parts {
    /// The parts of each region. A part's number is its place among the items.
    pub of_region: Lists<Part>,
    /// The ring numbers of each part.
    pub rings: Lists<u32>,
    pub region_bounds: Vec<Bounds>,
    pub arcs: Vec<ArcExtent>,
}

archived!(Parts { of_region, rings, region_bounds, arcs });

struct RingExtent {
    number: usize,
    bounds: Bounds,
    /// Negative for a hole.
    area: f64,
}

impl Parts {
    pub fn new(topology: &Topology) -> Self {
        let extent = |vertices: &[u32]| ArcExtent {
            bounds: Bounds::of(vertices.iter().map(|&vertex| topology.positions[vertex as usize])),
            thickness: f32::MAX,
            part: 0,
        };
        let mut parts = Self { arcs: topology.arcs.vertices.iter().map(extent).collect(), ..Self::default() };
        let mut rings = Vec::new();
        let mut holes = Vec::new();
        let mut buffer = Vec::new();
        for region in 0..topology.region_count() {
            rings.clear();
            rings.extend(topology.rings_of(region).map(|number| {
                let arcs = &topology.arcs.rings[number];
                let boxes = arcs.iter().map(|directed| parts.arcs[directed.arc as usize].bounds);
                let bounds = boxes.fold(Bounds::EMPTY, Bounds::union);
                RingExtent { number, bounds, area: topology.ring_area(arcs, &mut buffer) }
            }));
            holes.clear();
            holes.extend(rings.iter().filter(|ring| ring.area < 0.0).map(|ring| ring.bounds));

            let is_alone =
                |ring: &&RingExtent| holes.len() <= MOST_HOLES && !holes.iter().any(|&hole| ring.bounds.contains(hole));
            for ring in rings.iter().filter(is_alone) {
                parts.add(topology, std::iter::once(ring));
            }
            if !holes.is_empty() {
                parts.add(topology, rings.iter().filter(|ring| !is_alone(ring)));
            }
            parts.of_region.end_list();
            parts.region_bounds.push(rings.iter().fold(Bounds::EMPTY, |bounds, ring| bounds.union(ring.bounds)));
        }
        parts
    }

    fn add<'a>(&mut self, topology: &Topology, rings: impl Iterator<Item = &'a RingExtent> + Clone) {
        let arcs = rings.clone().flat_map(|ring| &topology.arcs.rings[ring.number]);
        let area = rings.clone().map(|ring| ring.area).sum::<f64>().max(0.0) as f32;
        let perimeter: f32 = arcs.clone().map(|directed| topology.arc_lengths()[directed.arc as usize]).sum();
        let thickness = 2.0 * area / perimeter.max(crate::tolerance::LEAST_LENGTH);
        let mut is_island = true;
        for &directed in arcs {
            let extent = &mut self.arcs[directed.arc as usize];
            extent.thickness = extent.thickness.min(thickness);
            extent.part = self.rings.count() as u32;
            is_island &= topology.arcs.beyond(directed).is_none();
        }
        let bounds = rings.clone().fold(Bounds::EMPTY, |bounds, ring| bounds.union(ring.bounds));
        self.of_region.items.push(Part { bounds, area, is_island });
        self.rings.items.extend(rings.map(|ring| ring.number as u32));
        self.rings.end_list();
    }
}
