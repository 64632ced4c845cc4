//! The second step: closes the gaps between regions that nearly meet, or meet in a T.
//!
//! ```text
//!   a +--------------+ b          a +------+-------+ b
//!    c +-----+-------+ d    =>      |      v       |       c joins a, d joins b, and v is put into the edge a-b
//!      |     v       |
//! ```
//!
//! Only coasts are looked at, since every other edge has found its neighbour. No vertex is made.
//!
//! The narrowest gaps are closed first, in passes whose reach doubles. An edge that has met its neighbour is no longer
//! a coast, so a later pass cannot take it to a region that merely lies within reach. A generous distance therefore
//! gives what a tight one would. What is left after the last pass goes to `gaps`.

use super::coasts::Coasts;
use super::gaps::{Insertion, close_loops};
use super::weld::VertexRings;
use crate::compact_sort::{self, Sorter};
use crate::polygon::Bounds;
use glam::{DVec2, Vec2};

/// The reach of each pass, as a share of the distance.
const PASSES: [f32; 6] = [1.0 / 32.0, 1.0 / 16.0, 1.0 / 8.0, 1.0 / 4.0, 1.0 / 2.0, 1.0];
/// The most rounds of closing loops. Each takes one layer from a place that several regions overlap.
const MOST_LAYERS: usize = 3;
/// Two vertices that are closer than this share of the edges at them are one corner, even beyond a pass's reach.
/// Putting each into the other's edge would leave a tiny border between regions that meet only at that corner.
const SAME_CORNER: f32 = 1.0 / 3.0;
/// The two sides of a gap run opposite ways, to within the angle that has this cosine. Where a true coast passes from
/// one region to the next, they do not.
const FACING: f64 = 0.5;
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
    /// The shortest of that edge and those at the vertex.
    spacing: f32,
}

/// Closes the gaps up to `distance` wide, and those up to `rounding` whatever the distance.
pub fn snap(welded: &mut VertexRings, positions: &[Vec2], rounding: f32, distance: f32) -> Result<(), TooCrowded> {
    let passes = if distance > rounding { &PASSES[..] } else { &[1.0] };
    let mut coasts = None;
    for share in passes {
        let reach = (share * distance).max(rounding);
        let contacts = find_contacts(
            welded,
            coasts.get_or_insert_with(|| Coasts::find(welded, positions.len())),
            positions,
            reach,
        )?;
        if !contacts.is_empty() {
            let targets = join_vertices(&contacts, positions, reach, distance);
            let insertions = choose_insertions(contacts, &targets);
            if !targets.is_empty() || !insertions.is_empty() {
                *welded = rewrite(welded, insertions, &targets);
                coasts = None;
            }
        }
    }
    for _ in 0..if distance > rounding { MOST_LAYERS } else { 0 } {
        let coasts = coasts.take().unwrap_or_else(|| Coasts::find(welded, positions.len()));
        let insertions = close_loops(welded, &coasts, positions, distance);
        if insertions.is_empty() {
            break;
        }
        *welded = rewrite(welded, insertions, &[]);
    }
    Ok(())
}

/// The contacts that put a vertex into an edge, in order along each edge.
fn choose_insertions(mut contacts: Vec<Contact>, targets: &[u32]) -> Vec<Insertion> {
    let target = |vertex: u32| targets.get(vertex as usize).copied().unwrap_or(vertex);

    // A vertex goes into one edge of each region, the nearest, and into none if it has joined that region's vertex.
    let is_joined = |contact: &Contact| contact.edge.map(target).contains(&target(contact.vertex));
    let meeting = |contact: &Contact| (target(contact.vertex), contact.region);
    compact_sort::by(&mut contacts, |a, b| {
        meeting(a).cmp(&meeting(b)).then(is_joined(b).cmp(&is_joined(a))).then(a.distance.total_cmp(&b.distance))
    });
    contacts.dedup_by_key(|contact| meeting(contact));
    contacts.retain(|contact| !is_joined(contact) && contact.fraction > 0.0 && contact.fraction < 1.0);
    compact_sort::by(&mut contacts, |a, b| a.fraction.total_cmp(&b.fraction));
    contacts.iter().map(|&Contact { region, edge, vertex, .. }| Insertion { region, edge, vertex }).collect()
}

/// The rings with vertices put into their edges, and then each moved to its target, if there are any.
fn rewrite(welded: &VertexRings, mut insertions: Vec<Insertion>, targets: &[u32]) -> VertexRings {
    compact_sort::by_key(&mut insertions, |insertion| (insertion.region, insertion.edge));
    let mut snapped = VertexRings::with_capacity(welded.rings.items.len() + insertions.len(), welded.regions.len());
    let mut later = &insertions[..];
    let mut next_ring = 0;
    loop {
        // The rings up to the next that may change are copied as one.
        let rest = &welded.regions[next_ring..];
        let is_before = |&region: &u32| targets.is_empty() && later.first().is_none_or(|next| region < next.region);
        let number = next_ring + rest.partition_point(is_before);
        snapped.copy_rings(welded, next_ring..number);
        let Some(&region) = welded.regions.get(number) else { return snapped };
        next_ring = number + 1;

        let ring = &welded.rings[number];
        let (own, others) = later.split_at(later.partition_point(|insertion| insertion.region == region));
        let items = &mut snapped.rings.items;
        let start = items.len();
        for edge in ring.iter().zip(ring[1..].iter().chain(ring)).map(|(&from, &to)| [from, to]) {
            let inserted = &own[own.partition_point(|insertion| insertion.edge < edge)..];
            items.push(edge[0]);
            items.extend(inserted.iter().take_while(|next| next.edge == edge).map(|insertion| insertion.vertex));
        }
        if !targets.is_empty() {
            items[start..].iter_mut().for_each(|vertex| *vertex = targets[*vertex as usize]);
        }
        snapped.end_ring(region);
        if welded.regions.get(next_ring) != Some(&region) {
            later = others;
        }
    }
}

/// Sweep and prune: with the boxes in order of their left sides, each meets only those that start before it ends.
fn find_contacts(
    welded: &VertexRings,
    coasts: &Coasts,
    positions: &[Vec2],
    distance: f32,
) -> Result<Vec<Contact>, TooCrowded> {
    let mut runs = Vec::new();
    for (coast, &ring) in coasts.chains.iter().zip(&coasts.rings) {
        let region = welded.regions[ring as usize];
        for first in (0..coast.len() - 1).step_by(RUN) {
            let vertices = &coast[first..coast.len().min(first + RUN + 1)];
            let bounds = Bounds::of(vertices.iter().map(|&vertex| positions[vertex as usize])).grown(distance);
            runs.push(Run { bounds, vertices, region });
        }
    }
    Sorter::default().sort(&mut runs, |run| compact_sort::key_of(0, run.bounds.min.x));

    let mut contacts = Vec::new();
    let mut pairs_left = runs.len().saturating_mul(MOST_PAIRS_PER_RUN);
    for (at, run) in runs.iter().enumerate() {
        for other in runs[at + 1..].iter().take_while(|other| other.bounds.min.x <= run.bounds.max.x) {
            // Most are far above or below, and which of the two cannot be predicted.
            let is_level = other.bounds.min.y.max(run.bounds.min.y) <= other.bounds.max.y.min(run.bounds.max.y);
            if is_level && other.region != run.region {
                pairs_left = pairs_left.checked_sub(1).ok_or(TooCrowded)?;
                add_contacts(run, other, positions, distance, &mut contacts);
                add_contacts(other, run, positions, distance, &mut contacts);
            }
        }
    }
    Ok(contacts)
}

/// Adds a contact for each vertex of `run` with the nearest edge of `other` that faces it, if that is near enough.
fn add_contacts(run: &Run, other: &Run, positions: &[Vec2], reach: f32, contacts: &mut Vec<Contact>) {
    let vector = |edge: &[u32]| positions[edge[1] as usize].as_dvec2() - positions[edge[0] as usize].as_dvec2();
    for (at, &vertex) in run.vertices.iter().enumerate() {
        let position = positions[vertex as usize];
        if !other.bounds.holds(position) || other.vertices.contains(&vertex) {
            continue;
        }
        let contact_with = |edge: &[u32]| {
            let from = positions[edge[0] as usize].as_dvec2();
            let along = vector(edge);
            let offset = position.as_dvec2() - from;
            let fraction = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            let distance = offset.distance(along * fraction);
            Contact { vertex, edge: [edge[0], edge[1]], region: other.region, distance, fraction, spacing: f32::MAX }
        };
        let own_edges = run.vertices[at.saturating_sub(1)..run.vertices.len().min(at + 2)].windows(2).map(vector);
        let is_facing = |contact: &Contact| {
            let edge = vector(&contact.edge);
            own_edges.clone().any(|own| -own.dot(edge) > FACING * own.length() * edge.length())
        };
        let is_near =
            |edge: &&[u32]| Bounds::of(edge.iter().map(|&end| positions[end as usize])).grown(reach).holds(position);
        let near = other
            .vertices
            .windows(2)
            .filter(is_near)
            .map(contact_with)
            .filter(|contact| contact.distance <= reach.into());
        if let Some(nearest) = near.filter(is_facing).min_by(|a, b| a.distance.total_cmp(&b.distance)) {
            let spacing = own_edges.map(DVec2::length).fold(vector(&nearest.edge).length(), f64::min);
            contacts.push(Contact { spacing: spacing as f32, ..nearest });
        }
    }
}

/// The vertex to which each vertex moves, or nothing if none does. The nearest pairs join first, by union-find, and the earlier vertex stays.
fn join_vertices(contacts: &[Contact], positions: &[Vec2], reach: f32, distance: f32) -> Vec<u32> {
    let gap = |[a, b]: [u32; 2]| positions[a as usize].distance(positions[b as usize]);
    let pairs = contacts.iter().flat_map(|contact| {
        let widest = (SAME_CORNER * contact.spacing).min(distance).max(reach);
        contact.edge.map(|end| ([contact.vertex, end], widest))
    });
    let mut pairs: Vec<_> = pairs.filter(|&(pair, widest)| gap(pair) <= widest).collect();
    if pairs.is_empty() {
        return Vec::new();
    }
    compact_sort::by(&mut pairs, |a, b| gap(a.0).total_cmp(&gap(b.0)));

    let mut targets: Vec<u32> = (0..positions.len() as u32).collect();
    for &(pair, widest) in &pairs {
        let roots = pair.map(|mut vertex| {
            while targets[vertex as usize] != vertex {
                vertex = targets[vertex as usize];
            }
            vertex
        });
        // Measuring between the roots keeps a chain of close vertices from collapsing into one.
        if gap(roots) <= widest {
            targets[roots[0].max(roots[1]) as usize] = roots[0].min(roots[1]);
        }
    }
    // A target comes before its vertex, so it has been resolved already.
    for vertex in 0..targets.len() {
        targets[vertex] = targets[targets[vertex] as usize];
    }
    targets
}
