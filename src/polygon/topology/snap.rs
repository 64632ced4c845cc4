//! Closes the gaps between regions that nearly meet, or meet in a T.
//!
//! ```text
//!   a +--------------+ b          a +------+-------+ b
//!    c +-----+-------+ d    =>      |      v       |       c joins a, d joins b, and v is put into the edge a-b
//!      |     v       |
//! ```
//!
//! Only coasts are looked at, since every other edge has found its neighbour. No vertex is made, and none is joined to
//! another of its own region's, except through a neighbour's.

use super::arcs::Arcs;
use super::lists::Lists;
use super::weld::VertexRings;
use crate::polygon::Bounds;
use glam::Vec2;

/// The edges of a coast that share one box in the search.
const RUN: usize = 16;
/// The search gives up when more pairs of boxes than this meet, for each box. Only a heap of regions on top of each
/// other, or a distance far larger than the regions, has so many, and the work would grow with their square.
const MOST_PAIRS_PER_RUN: usize = 256;

/// Too many coasts lie within the distance of each other.
pub struct TooCrowded;

struct Run<'a> {
    bounds: Bounds,
    vertices: &'a [u32],
    region: u32,
}

/// A vertex that lies near an edge of another region.
struct Contact {
    vertex: u32,
    edge: [u32; 2],
    /// The edge's region.
    region: u32,
    distance: f64,
    /// How far along the edge the vertex lies, from 0 to 1.
    fraction: f64,
}

/// The rings with their gaps closed, or `None` if they have none.
pub fn snap(
    welded: &VertexRings,
    arcs: &Arcs,
    positions: &[Vec2],
    distance: f32,
) -> Result<Option<VertexRings>, TooCrowded> {
    let mut contacts = find_contacts(arcs, positions, distance)?;
    if contacts.is_empty() {
        return Ok(None);
    }
    let targets = join_vertices(&contacts, positions, distance);
    let target = |vertex: u32| targets[vertex as usize];

    // A vertex goes into one edge of each region, the nearest, and into none if it has joined that region's vertex.
    let is_joined = |contact: &Contact| contact.edge.map(target).contains(&target(contact.vertex));
    let meeting = |contact: &Contact| (target(contact.vertex), contact.region);
    contacts.sort_by(|a, b| {
        meeting(a).cmp(&meeting(b)).then(is_joined(b).cmp(&is_joined(a))).then(a.distance.total_cmp(&b.distance))
    });
    contacts.dedup_by_key(|contact| meeting(contact));
    contacts.retain(|contact| !is_joined(contact) && contact.fraction > 0.0 && contact.fraction < 1.0);
    let place = |contact: &Contact| (contact.region, contact.edge);
    contacts.sort_by(|a, b| place(a).cmp(&place(b)).then(a.fraction.total_cmp(&b.fraction)));

    if contacts.is_empty() && targets.iter().zip(0..).all(|(&target, vertex)| target == vertex) {
        return Ok(None);
    }

    let rings = Lists::with_capacity(welded.rings.items.len() + contacts.len());
    let mut snapped = VertexRings { rings, regions: Vec::with_capacity(welded.regions.len()) };
    let mut later = &contacts[..];
    for (ring, &region) in welded.rings.iter().zip(&welded.regions) {
        later = &later[later.iter().take_while(|contact| contact.region < region).count()..];
        if later.first().is_none_or(|contact| contact.region != region) {
            snapped.rings.items.extend(ring.iter().copied().map(target));
            snapped.end_ring(region);
            continue;
        }
        let of_region = &later[..later.partition_point(|contact| contact.region == region)];
        let edges = ring.iter().zip(ring[1..].iter().chain(ring)).map(|(&from, &to)| [from, to]);
        let vertices = edges.flat_map(|edge| {
            let first = of_region.partition_point(|contact| contact.edge < edge);
            let inserted = of_region[first..].iter().take_while(move |contact| contact.edge == edge);
            std::iter::once(edge[0]).chain(inserted.map(|contact| contact.vertex))
        });
        snapped.rings.items.extend(vertices.map(target));
        snapped.end_ring(region);
    }
    Ok(Some(snapped))
}

/// Sweep and prune: with the boxes in order of their left sides, each meets only those that start before it ends.
fn find_contacts(arcs: &Arcs, positions: &[Vec2], distance: f32) -> Result<Vec<Contact>, TooCrowded> {
    let mut runs = Vec::new();
    for (coast, sides) in arcs.vertices.iter().zip(&arcs.sides).filter(|(_, sides)| sides.left.is_none()) {
        for first in (0..coast.len() - 1).step_by(RUN) {
            let vertices = &coast[first..coast.len().min(first + RUN + 1)];
            let bounds = Bounds::of(vertices.iter().map(|&vertex| positions[vertex as usize])).grown(distance);
            runs.push(Run { bounds, vertices, region: sides.right });
        }
    }
    runs.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));

    let mut contacts = Vec::new();
    let mut pairs_left = runs.len().saturating_mul(MOST_PAIRS_PER_RUN);
    for (at, run) in runs.iter().enumerate() {
        for other in runs[at + 1..].iter().take_while(|other| other.bounds.min.x <= run.bounds.max.x) {
            if other.region != run.region && other.bounds.meets(run.bounds) {
                pairs_left = pairs_left.checked_sub(1).ok_or(TooCrowded)?;
                add_contacts(run, other, positions, distance, &mut contacts);
                add_contacts(other, run, positions, distance, &mut contacts);
            }
        }
    }
    Ok(contacts)
}

/// Adds a contact for each vertex of `run` with the nearest edge of `other`, if that is near enough.
fn add_contacts(run: &Run, other: &Run, positions: &[Vec2], reach: f32, contacts: &mut Vec<Contact>) {
    for &vertex in run.vertices {
        let position = positions[vertex as usize];
        if !other.bounds.holds(position) || other.vertices.contains(&vertex) {
            continue;
        }
        let contact_with = |edge: &[u32]| {
            let from = positions[edge[0] as usize].as_dvec2();
            let along = positions[edge[1] as usize].as_dvec2() - from;
            let offset = position.as_dvec2() - from;
            let fraction = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            let distance = offset.distance(along * fraction);
            Contact { vertex, edge: [edge[0], edge[1]], region: other.region, distance, fraction }
        };
        let near = other.vertices.windows(2).map(contact_with).filter(|contact| contact.distance <= reach.into());
        contacts.extend(near.min_by(|a, b| a.distance.total_cmp(&b.distance)));
    }
}

/// The vertex to which each vertex moves. The nearest pairs join first, by union-find, and the earlier vertex stays.
fn join_vertices(contacts: &[Contact], positions: &[Vec2], reach: f32) -> Vec<u32> {
    let gap = |[a, b]: [u32; 2]| positions[a as usize].distance(positions[b as usize]);
    let pairs = contacts.iter().flat_map(|contact| contact.edge.map(|end| [contact.vertex, end]));
    let mut pairs: Vec<_> = pairs.filter(|&pair| gap(pair) <= reach).collect();
    pairs.sort_by(|&a, &b| gap(a).total_cmp(&gap(b)));

    let mut targets: Vec<u32> = (0..positions.len() as u32).collect();
    for pair in pairs {
        let roots = pair.map(|mut vertex| {
            while targets[vertex as usize] != vertex {
                vertex = targets[vertex as usize];
            }
            vertex
        });
        // Measuring between the roots keeps a chain of close vertices from collapsing into one.
        if gap(roots) <= reach {
            targets[roots[0].max(roots[1]) as usize] = roots[0].min(roots[1]);
        }
    }
    // A target comes before its vertex, so it has been resolved already.
    for vertex in 0..targets.len() {
        targets[vertex] = targets[targets[vertex] as usize];
    }
    targets
}
