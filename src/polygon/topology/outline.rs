//! Unites regions by leaving out the arcs between them. No geometry is computed, so the result is exact.

use super::arcs::{DirectedArc, Sides};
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

#[derive(Clone, Copy)]
struct Link {
    directed: DirectedArc,
    ends: [u32; 2],
    /// One more than the next link from the same vertex, or zero.
    next: u32,
}

impl Outline {
    /// Finds the outline of `members`. `is_member` must hold for those regions and no others.
    pub fn trace(&mut self, topology: &Topology, members: impl Iterator<Item = u32>, is_member: impl Fn(u32) -> bool) {
        let arcs = members.flat_map(|region| topology.arcs_of(region as usize)).copied();
        self.chain(topology, arcs.filter(|&directed| !topology.arcs.beyond(directed).is_some_and(&is_member)));
    }

    /// Makes rings of all the arcs of an outline.
    fn chain(&mut self, topology: &Topology, outline: impl Iterator<Item = DirectedArc>) {
        self.rings.clear();
        self.links.clear();
        if self.first_links.len() < topology.positions.len() {
            self.first_links = vec![0; topology.positions.len()];
        }
        for directed in outline {
            let ends = topology.arcs.ends(directed);
            let first = &mut self.first_links[ends[0] as usize];
            self.links.push(Link { directed, ends, next: *first });
            *first = self.links.len() as u32;
        }

        // As many arcs leave each vertex as reach it, so a walk can stop only where it began.
        for link in 0..self.links.len() {
            let start = self.links[link].ends[0];
            let mut vertex = start;
            while let Some(Link { directed, ends, .. }) = self.take_from(vertex) {
                self.rings.items.push(directed);
                vertex = ends[1];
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

    fn take_from(&mut self, vertex: u32) -> Option<Link> {
        let first = &mut self.first_links[vertex as usize];
        let link = self.links[first.checked_sub(1)? as usize];
        *first = link.next;
        Some(link)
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
        let outlines = arcs_by_owner(topology, owners, owner_count);
        let mut merged = Self { rings: Lists::default(), region_offsets: vec![0] };
        let point_count =
            outlines.items.iter().map(|directed| topology.arcs.vertices.range(directed.arc as usize).len() - 1);
        merged.rings.items.reserve_exact(point_count.sum());
        let mut outline = Outline::default();
        for arcs in outlines.iter() {
            outline.chain(topology, arcs.iter().copied());
            outline.add_points(topology, &mut merged.rings);
            merged.region_offsets.push(merged.rings.count() as u32);
        }
        merged
    }
}

/// The arcs round each owner, with the owner on their right, by a counting sort.
fn arcs_by_owner(topology: &Topology, owners: &[i32], owner_count: usize) -> Lists<DirectedArc> {
    // What has no owner that counts goes to one more, whose list is dropped.
    let nobody = owner_count as u32;
    let owner_of = |region: Option<u32>| {
        let owner = owners.get(region.unwrap_or(u32::MAX) as usize);
        owner.map_or(nobody, |&owner| (owner as u32).min(nobody))
    };
    let owners_beside = |sides: &Sides| [owner_of(Some(sides.right)), owner_of(sides.left)];
    let mut frontiers = Vec::new();
    for (block, first) in topology.arcs.sides.chunks(u64::BITS as usize).zip((0..).step_by(u64::BITS as usize)) {
        // A bit for each arc between two owners. A branch for each could not be predicted.
        let mut rest: u64 =
            block.iter().rev().map(owners_beside).fold(0, |bits, [right, left]| bits << 1 | u64::from(right != left));
        while rest != 0 {
            let place = rest.trailing_zeros();
            let [right, left] = owners_beside(&block[place as usize]);
            frontiers.push([first + place, right, left]);
            rest &= rest - 1;
        }
    }
    let count = frontiers.len();

    let mut offsets = vec![0_u32; owner_count + 2];
    for &owner in frontiers.iter().flat_map(|frontier| &frontier[1..]) {
        offsets[owner as usize + 1] += 1;
    }
    for owner in 0..=owner_count {
        offsets[owner + 1] += offsets[owner];
    }
    let mut places = offsets.clone();
    let mut items = vec![DirectedArc { arc: 0, is_reversed: false }; 2 * count];
    for [arc, right, left] in frontiers {
        for (owner, is_reversed) in [(right, false), (left, true)] {
            items[places[owner as usize] as usize] = DirectedArc { arc, is_reversed };
            places[owner as usize] += 1;
        }
    }
    offsets.pop();
    items.truncate(offsets[owner_count] as usize);
    Lists::from_parts(items, offsets)
}
