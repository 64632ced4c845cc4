//! Unites regions by leaving out the arcs between them. No geometry is computed, so the result is exact.

use super::arcs::DirectedArc;
use super::graph::Topology;
use super::lists::Lists;

/// The rings round some regions, and the memory for finding them.
#[derive(Default)]
pub struct Outline {
    /// The rings, with the regions on their right. They overlap only where the regions do, so fill them by the
    /// non-zero rule.
    pub rings: Lists<DirectedArc>,
    /// The arcs that are left, in order of the vertex at which they start.
    unchained: Vec<Link>,
}

struct Link {
    start: u32,
    directed: DirectedArc,
    /// In the first link from a vertex: how many of the links from that vertex have been taken.
    taken: usize,
}

impl Outline {
    /// Finds the outline of `members`. `is_member` must hold for those regions and no others.
    pub fn trace(&mut self, topology: &Topology, members: impl Iterator<Item = u32>, is_member: impl Fn(u32) -> bool) {
        let arcs = &topology.arcs;
        self.rings.clear();
        self.unchained.clear();
        for &directed in members.flat_map(|region| topology.arcs_of(region as usize)) {
            if !arcs.beyond(directed).is_some_and(&is_member) {
                self.unchained.push(Link { start: arcs.ends(directed)[0], directed, taken: 0 });
            }
        }
        self.unchained.sort_unstable_by_key(|link| (link.start, link.directed.arc));

        // As many arcs leave each vertex as reach it, so a walk can stop only where it began.
        for link in 0..self.unchained.len() {
            let start = self.unchained[link].start;
            let mut vertex = start;
            while let Some(directed) = self.take_from(vertex) {
                self.rings.items.push(directed);
                vertex = arcs.ends(directed)[1];
                if vertex == start {
                    self.rings.end_list();
                    break;
                }
            }
            debug_assert_eq!(vertex, start);
        }
    }

    /// Appends each ring as points, with their heights.
    pub fn add_points(&self, topology: &Topology, rings: &mut Lists<[f32; 3]>) {
        for ring in self.rings.iter() {
            for directed in ring {
                let vertices = &topology.arcs.vertices[directed.arc as usize];
                directed.extend(&mut rings.items, vertices, |vertex| topology.point(vertex));
            }
            rings.end_list();
        }
    }

    fn take_from(&mut self, vertex: u32) -> Option<DirectedArc> {
        let first = self.unchained.partition_point(|link| link.start < vertex);
        let next = first + self.unchained.get(first)?.taken;
        let directed = self.unchained.get(next).filter(|link| link.start == vertex)?.directed;
        self.unchained[first].taken += 1;
        Some(directed)
    }
}

/// Regions as points, in the form that [`crate::polygon::RegionRings`] takes.
#[derive(Default)]
pub struct MergedRegions {
    /// The points of each ring.
    pub rings: Lists<[f32; 3]>,
    /// The ring at which each region starts, and the last one ends.
    pub region_offsets: Vec<u32>,
}

impl MergedRegions {
    /// One region for each owner below `owner_count`. `owners` has an entry for each region, negative for none.
    pub fn new(topology: &Topology, owners: &[i32], owner_count: usize) -> Self {
        let owner_of = |region: u32| owners.get(region as usize).copied().unwrap_or(-1);
        let mut regions: Vec<u32> = (0..topology.region_count() as u32).collect();
        regions.retain(|&region| owner_of(region) >= 0);
        regions.sort_by_key(|&region| owner_of(region));

        let mut merged = Self { rings: Lists::default(), region_offsets: vec![0] };
        let mut outline = Outline::default();
        let mut rest = &regions[..];
        for owner in 0..owner_count as i32 {
            let (members, later) = rest.split_at(rest.partition_point(|&region| owner_of(region) == owner));
            outline.trace(topology, members.iter().copied(), |region| owner_of(region) == owner);
            outline.add_points(topology, &mut merged.rings);
            merged.region_offsets.push(merged.rings.count() as u32);
            rest = later;
        }
        merged
    }
}
