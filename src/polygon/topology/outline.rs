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
    /// The arcs that are left, as a linked list for each vertex at which some start.
    links: Vec<Link>,
    /// One more than the first link from each vertex, or zero. Tracing takes every link, so it leaves only zeros.
    first_links: Vec<u32>,
}

struct Link {
    directed: DirectedArc,
    /// One more than the next link from the same vertex, or zero.
    next: u32,
}

impl Outline {
    /// Finds the outline of `members`. `is_member` must hold for those regions and no others.
    pub fn trace(&mut self, topology: &Topology, members: impl Iterator<Item = u32>, is_member: impl Fn(u32) -> bool) {
        let arcs = &topology.arcs;
        self.rings.clear();
        self.links.clear();
        if self.first_links.len() < topology.positions.len() {
            self.first_links = vec![0; topology.positions.len()];
        }
        for &directed in members.flat_map(|region| topology.arcs_of(region as usize)) {
            if !arcs.beyond(directed).is_some_and(&is_member) {
                let first = &mut self.first_links[arcs.ends(directed)[0] as usize];
                self.links.push(Link { directed, next: *first });
                *first = self.links.len() as u32;
            }
        }

        // As many arcs leave each vertex as reach it, so a walk can stop only where it began.
        for link in 0..self.links.len() {
            let start = arcs.ends(self.links[link].directed)[0];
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
        let first = &mut self.first_links[vertex as usize];
        let link = &self.links[first.checked_sub(1)? as usize];
        *first = link.next;
        Some(link.directed)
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
        // Each is an owner above a region, so that one comparison orders both.
        let key = |region: u32| u64::try_from(owner_of(region)).ok().map(|owner| owner << 32 | u64::from(region));
        let mut regions: Vec<u64> = (0..topology.region_count() as u32).filter_map(key).collect();
        regions.sort_unstable();

        let mut merged = Self { rings: Lists::default(), region_offsets: vec![0] };
        let mut outline = Outline::default();
        let mut rest = &regions[..];
        for owner in 0..owner_count as i32 {
            let (members, later) = rest.split_at(rest.partition_point(|&key| (key >> 32) as i32 == owner));
            outline.trace(topology, members.iter().map(|&key| key as u32), |region| owner_of(region) == owner);
            outline.add_points(topology, &mut merged.rings);
            merged.region_offsets.push(merged.rings.count() as u32);
            rest = later;
        }
        merged
    }
}
