//! Gives away the small gaps and overlaps that snapping leaves, mostly where three regions meet.
//!
//! ```text
//!      \  B  |              \  B  |
//!       c----b               c----b       The coasts round a gap form a loop. Its longest edge, from a to b, is
//!   A    \  /       =>   A    \           replaced in its region by the rest of the loop, so that every edge of
//!         a    C               a    C     the loop has a twin.
//! ```

use super::coasts::Coasts;
use super::numbering::Numbering;
use super::weld::VertexRings;
use crate::polygon::signed_area;
use crate::polygon::triangulate::Rings;
use glam::Vec2;

/// A vertex to put into an edge of one region.
pub struct Insertion {
    pub region: u32,
    pub edge: [u32; 2],
    pub vertex: u32,
}

/// What closes each loop of coasts that is no wider than `distance`, unless it is a whole ring, as an islet or a pond
/// is. The vertices for one edge are in order along it.
pub fn close_loops(welded: &VertexRings, coasts: &Coasts, positions: &[Vec2], distance: f32) -> Vec<Insertion> {
    // Backwards, the edges have the water on their right, so gaps that touch at a point keep loops of their own.
    let mut edges = Numbering::with_capacity(coasts.chains.items.len());
    let mut sources = Vec::new();
    for (chain, &source) in coasts.chains.iter().zip(&coasts.rings) {
        for edge in chain.windows(2) {
            if edges.number([edge[1], edge[0]]) as usize == sources.len() {
                sources.push(source as usize);
            }
        }
    }
    let mut loops = Rings::default();
    loops.chain(positions, edges.keys());

    let position = |vertex: u32| positions[vertex as usize].as_dvec2();
    let mut insertions = Vec::new();
    for ring in loops.iter() {
        let edge = |at: usize| [ring[at], ring[(at + 1) % ring.len()]];
        let length = |at: usize| position(edge(at)[0]).distance(position(edge(at)[1]));
        let source_of = |at: usize| edges.find(edge(at)).map(|number| sources[number as usize]);
        let Some(longest) = (0..ring.len()).max_by(|&a, &b| length(a).total_cmp(&length(b))) else { continue };
        // Where regions are repeated, a loop can fail to close.
        let is_closed = source_of(ring.len() - 1).is_some();
        let Some(source) = source_of(longest).filter(|_| is_closed) else { continue };
        let is_whole_ring =
            welded.rings[source].len() == ring.len() && (0..ring.len()).all(|at| source_of(at) == Some(source));

        // The area over the perimeter is half the width of a strip, and a quarter of that of a disc. A gap is between.
        let area = signed_area(ring.iter().copied().map(position)).abs();
        let is_narrow = 3.0 * area <= f64::from(distance) * (0..ring.len()).map(length).sum::<f64>();
        if is_narrow && !is_whole_ring {
            let region = welded.regions[source];
            let [to, from] = edge(longest);
            let rest = (2..ring.len()).map(|step| ring[(longest + step) % ring.len()]);
            insertions.extend(rest.map(|vertex| Insertion { region, edge: [from, to], vertex }));
        }
    }
    insertions
}
