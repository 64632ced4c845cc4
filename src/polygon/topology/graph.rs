//! The last step, and the result: who borders whom.

use super::arcs::{Arcs, DirectedArc};
use super::lists::Lists;
use super::slivers::sliver_borders;
use super::snap::snap;
use super::weld::{Sliver, Vertices, weld};
use crate::archive::archived;
use crate::compact_sort::Sorter;
use crate::error::Result;
use crate::polygon::triangulate::Rule;
use crate::polygon::{Bounds, RegionRings, signed_area};
use crate::polyline::{TOP_RANK, rank_points};
use crate::{ensure, input};
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use std::ops::Range;
use std::sync::OnceLock;

/// The least snapping distance, as a part of the greatest coordinate. A point that was meant to lie on a slanted edge
/// misses it by this much through rounding alone.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// A region that shares a border with another. Regions that touch only at points are not neighbours.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct MwNeighbor {
    /// Its number.
    pub region: u32,
    /// The length in plan of all the border that the two share.
    pub length: f32,
}

/// Regions as rings of shared arcs.
pub struct Topology {
    /// Where each vertex is in plan.
    pub positions: Vec<Vec2>,
    /// The height of each vertex: that of the first point given there.
    pub heights: Vec<f32>,
    /// The arcs and the rings.
    pub arcs: Arcs,
    /// The box round every point.
    pub bounds: Bounds,
    /// The ring at which each region starts, and the last one ends.
    first_rings: Vec<u32>,
    slivers: Vec<Sliver>,
    /// These are found when they are first wanted, since merging needs none of them.
    arc_lengths: OnceLock<Vec<f32>>,
    arc_bounds: OnceLock<Vec<Bounds>>,
    ranks: OnceLock<Vec<u8>>,
    neighbors: OnceLock<Lists<MwNeighbor>>,
}

archived!(Topology { positions, heights, arcs, first_rings, slivers, arc_lengths, arc_bounds, ranks, neighbors; plain bounds });

impl Topology {
    /// Finds the arcs that regions share. Edges that come within `snap_distance` of each other are made to meet.
    pub fn new(regions: RegionRings, rule: Rule, snap_distance: f32) -> Result<Self> {
        input::lengths(&[("snap", snap_distance)])?;
        let (Vertices { positions, heights }, mut welded, slivers) = weld(regions, rule)?;
        let bounds = Bounds::of_many(&positions);

        // A heap of overlapping regions has no gaps worth closing, and must still draw.
        let rounding = ROUNDING * bounds.min.abs().max(bounds.max.abs()).max_element();
        ensure!(
            snap(&mut welded, &positions, rounding, snap_distance).is_ok() || snap_distance == 0.0,
            LimitExceeded,
            "a snapping distance of {snap_distance} brings hundreds of regions together: use a smaller one"
        );
        let arcs = Arcs::cut(&welded, positions.len());

        let mut first_rings = vec![0; regions.count() + 1];
        for &region in &welded.regions {
            first_rings[region as usize + 1] += 1;
        }
        for region in 0..regions.count() {
            first_rings[region + 1] += first_rings[region];
        }
        Ok(Self {
            positions,
            heights,
            arcs,
            bounds,
            first_rings,
            slivers,
            arc_lengths: OnceLock::new(),
            arc_bounds: OnceLock::new(),
            ranks: OnceLock::new(),
            neighbors: OnceLock::new(),
        })
    }

    /// The box round each arc.
    #[inline]
    pub fn arc_bounds(&self) -> &[Bounds] {
        let bounds = |arc: &[u32]| Bounds::of(arc.iter().map(|&vertex| self.positions[vertex as usize]));
        self.arc_bounds.get_or_init(|| self.arcs.vertices.iter().map(bounds).collect())
    }

    /// How much each of the arcs' vertices matters to its arc's shape, as [`rank_points`] gives it.
    pub fn ranks(&self) -> &[u8] {
        self.ranks.get_or_init(|| {
            let arcs = &self.arcs.vertices;
            let mut ranks = vec![TOP_RANK; arcs.items.len()];
            let mut points = Vec::new();
            for arc in (0..arcs.count()).filter(|&arc| arcs[arc].len() > 2) {
                points.clear();
                points.extend(arcs[arc].iter().map(|&vertex| self.positions[vertex as usize]));
                rank_points(&points, &mut ranks[arcs.range(arc)]);
            }
            ranks
        })
    }

    /// The length of each arc in plan.
    #[inline]
    pub fn arc_lengths(&self) -> &[f32] {
        let edge_length = |edge: &[u32]| self.positions[edge[0] as usize].distance(self.positions[edge[1] as usize]);
        let arc_length = |arc: &[u32]| arc.windows(2).map(edge_length).sum();
        self.arc_lengths.get_or_init(|| self.arcs.vertices.iter().map(arc_length).collect())
    }

    /// The number of regions.
    pub fn region_count(&self) -> usize {
        self.first_rings.len() - 1
    }

    /// The numbers of a region's rings.
    #[inline]
    pub fn rings_of(&self, region: usize) -> Range<usize> {
        self.first_rings[region] as usize..self.first_rings[region + 1] as usize
    }

    /// The arcs of all a region's rings.
    #[inline]
    pub fn arcs_of(&self, region: usize) -> &[DirectedArc] {
        let rings = self.rings_of(region);
        let offsets = self.arcs.rings.offsets();
        &self.arcs.rings.items[offsets[rings.start] as usize..offsets[rings.end] as usize]
    }

    /// A region's neighbours, in rising order.
    pub fn neighbors(&self, region: usize) -> &[MwNeighbor] {
        &self.neighbors.get_or_init(|| self.find_neighbors())[region]
    }

    /// The length of a region's edge that has no region beyond it.
    pub fn coast_length(&self, region: usize) -> f32 {
        let coasts = self.arcs_of(region).iter().filter(|&&directed| self.arcs.beyond(directed).is_none());
        coasts.fold(0.0, |length, directed| length + self.arc_lengths()[directed.arc as usize])
    }

    /// The area inside a ring, which is negative for a hole. `buffer` is scratch memory.
    pub fn ring_area(&self, ring: &[DirectedArc], buffer: &mut Vec<Vec2>) -> f64 {
        buffer.clear();
        for directed in ring {
            let vertices = &self.arcs.vertices[directed.arc as usize];
            directed.extend(buffer, vertices, |vertex| self.positions[vertex as usize]);
        }
        -signed_area(buffer.iter().map(|point| point.as_dvec2()))
    }

    /// A region's area in plan.
    pub fn area(&self, region: usize) -> f64 {
        let buffer = &mut Vec::new();
        self.rings_of(region).fold(0.0, |area, ring| area + self.ring_area(&self.arcs.rings[ring], buffer))
    }

    /// A vertex as x, height and z.
    #[inline]
    pub fn point(&self, vertex: u32) -> [f32; 3] {
        let position = self.positions[vertex as usize];
        [position.x, self.heights[vertex as usize], position.y]
    }

    fn find_neighbors(&self) -> Lists<MwNeighbor> {
        let arc_lengths = self.arc_lengths();
        let mut beside_slivers = sliver_borders(&self.slivers, &self.arcs, self.positions.len()).into_iter().peekable();
        let mut lists = Lists::with_capacity(self.arcs.rings.items.len());
        let mut borders = Vec::new();
        let mut sorter = Sorter::default();
        for region in 0..self.region_count() {
            borders.clear();
            for &directed in self.arcs_of(region) {
                if let Some(other) = self.arcs.beyond(directed).filter(|&other| other as usize != region) {
                    borders.push(MwNeighbor { region: other, length: arc_lengths[directed.arc as usize] });
                }
            }
            while let Some(([_, other], edge)) = beside_slivers.next_if(|([of, _], _)| *of as usize == region) {
                let [from, to] = edge.map(|end| self.positions[end as usize]);
                borders.push(MwNeighbor { region: other, length: from.distance(to) });
            }
            sorter.sort(&mut borders, |border| border.region.into());
            lists.items.extend(borders.chunk_by(|a, b| a.region == b.region).map(|shared| MwNeighbor {
                region: shared[0].region,
                length: shared.iter().map(|border| border.length).sum(),
            }));
            lists.end_list();
        }
        lists
    }
}
