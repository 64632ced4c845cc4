//! Triangulates the *piece* of a shape that lies on one face.
//!
//! A piece is bounded by stretches of the shape's edge, and by parts of the face's rim. Going clockwise round the rim,
//! the winding number rises by one where the edge leaves the face, and falls by one where it enters.
//!
//! ```text
//!     +---------+
//!     |         |      The rim starts at the bottom left corner.
//!   0 |     ,-->o exit
//!     |  ,-'////| 1
//!     +-o-------+
//!     entry  1
//! ```
//!
//! Only whole numbers are carried from place to place, so rounding can misplace a sliver but never a face.

use super::face::{Face, above_diagonal};
use super::field::HeightField;
use super::leaves::Leaves;
use super::patch::Patch;
use crate::compact_sort;
use crate::error::Result;
use crate::polygon::predicates::is_clockwise;
use crate::polygon::triangulate::{Filler, Flipper, Goal, Rule};
use glam::{DVec2, IVec2};

/// A ring of more points than this is left to the triangulator.
const MOST_FANNED: usize = 12;
/// So is a face that the shape's edge crosses more often than this.
const MOST_PASSAGES: usize = 3;

/// A place on a face's rim, as a number that rises clockwise.
type RimPlace = u128;

/// A place from the number of its side, and a coordinate that rises clockwise along that side.
#[inline(always)]
fn on_side(side: u8, along: f64) -> RimPlace {
    // Adding zero turns -0 into 0. A negative float then has all its bits flipped, and any other only its sign.
    let bits = (along + 0.0).to_bits();
    u128::from(side) << 64 | u128::from(bits ^ ((bits as i64 >> 63) as u64 | 1 << 63))
}

/// Sorts places by how far they are clockwise from a start, which itself comes last.
#[inline(always)]
fn clockwise_from(start: RimPlace, place: RimPlace) -> u128 {
    place.wrapping_sub(start + 1)
}

/// The outline of a face.
#[derive(Clone, Copy)]
struct Rim {
    face: Face,
    min: DVec2,
    max: DVec2,
}

/// A place on the rim where something happens.
#[derive(Clone, Copy)]
struct Stop {
    at: RimPlace,
    /// What is added to the winding number here.
    change: i32,
    what: Landmark,
}

#[derive(Clone, Copy)]
enum Landmark {
    Vertex(u32),
    /// A node, which gets a vertex only if the piece reaches it.
    Node(IVec2),
}

impl Rim {
    /// Where a place is on the rim, if it is. The rim's start counts as its end.
    #[inline(always)]
    fn locate(&self, place: DVec2) -> Option<RimPlace> {
        let Face { leaf, is_lower } = self.face;
        let is_upper = leaf.is_creased && !is_lower;
        if place == self.min {
            Some(on_side(4, 0.0))
        } else if leaf.is_creased && above_diagonal(leaf, place) == 0.0 {
            // The diagonal is the first side of the lower half, and the last of the upper.
            Some(if is_lower { on_side(0, place.x) } else { on_side(3, -place.x) })
        } else if place.x == self.min.x && !is_lower {
            Some(on_side(0, place.y))
        } else if place.y == self.max.y && !is_lower {
            Some(on_side(1, place.x))
        } else if place.x == self.max.x && !is_upper {
            Some(on_side(2, -place.y))
        } else if place.y == self.min.y && !is_upper {
            Some(on_side(3, -place.x))
        } else {
            None
        }
    }

    /// The face's corners with their places, clockwise and ending at the start. Half a cell has only the first three.
    #[inline(always)]
    fn corners(&self) -> ([(RimPlace, IVec2); 4], usize) {
        let Face { leaf, is_lower } = self.face;
        let top_left = (on_side(0, self.max.y), IVec2::new(leaf.min.x, leaf.max.y));
        let bottom_right = (on_side(2, -self.min.y), IVec2::new(leaf.max.x, leaf.min.y));
        let start = (on_side(4, 0.0), leaf.min);
        if !leaf.is_creased {
            ([top_left, (on_side(1, self.max.x), leaf.max), bottom_right, start], 4)
        } else if is_lower {
            ([(on_side(0, self.max.x), leaf.max), bottom_right, start, start], 3)
        } else {
            ([top_left, (on_side(3, -self.max.x), leaf.max), start, start], 3)
        }
    }
}

/// The memory for triangulating pieces.
#[derive(Default)]
pub struct PieceFiller {
    /// The nodes on the sides of a leaf at which smaller leaves meet it, clockwise.
    hanging: Vec<IVec2>,
    stops: Vec<Stop>,
    /// The edges of a piece, each with its weight.
    edges: Vec<([u32; 2], i32)>,
    /// The patch's vertices that a piece uses.
    vertices: Vec<u32>,
    filler: Filler,
    flipper: Flipper,
}

impl PieceFiller {
    /// Adds a face that lies wholly inside the shape.
    #[inline(always)]
    pub fn add_whole(&mut self, field: &HeightField, leaves: &mut Leaves, face: Face, patch: &mut Patch) {
        let Face { leaf, is_lower } = face;
        if self.find_hanging(field, leaves, face) {
            return self.add_star(field, face, patch);
        }
        let start = patch.node(field, leaf.min);
        let opposite = patch.node(field, leaf.max);
        if !is_lower {
            let top_left = patch.node(field, IVec2::new(leaf.min.x, leaf.max.y));
            patch.triangles.push([start, top_left, opposite]);
        }
        if is_lower || !leaf.is_creased {
            let bottom_right = patch.node(field, IVec2::new(leaf.max.x, leaf.min.y));
            patch.triangles.push([start, opposite, bottom_right]);
        }
    }

    /// Fans a whole leaf from its middle, so that it meets its smaller neighbours with no T-junction.
    fn add_star(&mut self, field: &HeightField, face: Face, patch: &mut Patch) {
        let [min, max] = face.leaf.corners(field);
        self.list_nodes(&Rim { face, min, max });
        self.sort_stops();
        let middle = patch.add(field, field.to_plan((min + max) / 2.0));
        let mut previous = patch.node(field, face.leaf.min);
        for stop in &self.stops {
            let vertex = stop.what.vertex(field, patch);
            patch.triangles.push([middle, previous, vertex]);
            previous = vertex;
        }
    }

    /// Adds the piece that some stretches bound. `winding` is the winding number just after the rim's start.
    /// A stretch from a vertex to itself says that the shape's edge touches the rim there.
    #[inline(never)]
    pub fn add_part(
        &mut self,
        field: &HeightField,
        leaves: &mut Leaves,
        face: Face,
        winding: i32,
        stretches: &[[u32; 2]],
        patch: &mut Patch,
    ) -> Result {
        let [min, max] = face.leaf.corners(field);
        let rim = Rim { face, min, max };
        if !self.find_hanging(field, leaves, face) && add_simple_parts(field, &rim, winding, stretches, patch) {
            return Ok(());
        }
        self.list_edges(field, &rim, winding, stretches, patch);
        self.fill_edges(field, face, patch)
    }

    /// Lists the hanging nodes of a face, and returns whether it has any.
    #[inline(always)]
    fn find_hanging(&mut self, field: &HeightField, leaves: &mut Leaves, Face { leaf, .. }: Face) -> bool {
        self.hanging.clear();
        if leaf.max - leaf.min == IVec2::ONE {
            return false;
        }
        for (along, across) in [(0, 1), (1, 0)] {
            for (line, beyond) in [(leaf.min[across], leaf.min[across] - 1), (leaf.max[across], leaf.max[across])] {
                let mut node = leaf.min;
                while (0..=field.cells[across]).contains(&line) {
                    node[across] = beyond;
                    node[along] = leaves.at(field, node).max[along];
                    if node[along] >= leaf.max[along] {
                        break;
                    }
                    node[across] = line;
                    self.hanging.push(node);
                }
            }
        }
        !self.hanging.is_empty()
    }

    /// Makes the stops those of the face's corners and hanging nodes.
    fn list_nodes(&mut self, rim: &Rim) {
        let (corners, count) = rim.corners();
        let hanging = self.hanging.iter().filter_map(|&node| Some((rim.locate(node.as_dvec2())?, node)));
        let nodes = corners[..count].iter().copied().chain(hanging);
        self.stops.clear();
        self.stops.extend(nodes.map(|(at, node)| Stop { at, change: 0, what: Landmark::Node(node) }));
    }

    /// Of several stops in one place, a vertex of the shape comes first.
    fn sort_stops(&mut self) {
        let rank = |stop: &Stop| if let Landmark::Vertex(vertex) = stop.what { vertex } else { u32::MAX };
        self.stops.sort_unstable_by_key(|stop| (stop.at, rank(stop)));
    }

    /// Lists the stretches, and the parts of the rim that have a winding number.
    #[inline(never)]
    fn list_edges(&mut self, field: &HeightField, rim: &Rim, winding: i32, stretches: &[[u32; 2]], patch: &mut Patch) {
        self.list_nodes(rim);
        self.edges.clear();
        for &[from, to] in stretches {
            for (vertex, change) in [(from, -1), (to, 1)] {
                if let Some(at) = rim.locate(patch.places[vertex as usize]) {
                    self.stops.push(Stop { at, change, what: Landmark::Vertex(vertex) });
                }
            }
            if from != to {
                self.edges.push(([from, to], 1));
            }
        }
        self.sort_stops();

        let places = self.stops.chunk_by(|a, b| a.at == b.at);
        let Some(last) = places.clone().next_back() else { return };
        let mut previous = last[0].what;
        let mut winding = winding;
        for stops in places {
            if winding != 0 {
                self.edges.push(([previous.vertex(field, patch), stops[0].what.vertex(field, patch)], winding));
            }
            winding += stops.iter().map(|stop| stop.change).sum::<i32>();
            previous = stops[0].what;
        }
    }

    /// Triangulates the edges in plan, where the triangles must face up.
    #[inline(never)]
    fn fill_edges(&mut self, field: &HeightField, face: Face, patch: &mut Patch) -> Result {
        let Self { edges, vertices, filler, flipper, .. } = self;
        vertices.clear();
        vertices.extend(edges.iter().flat_map(|&(ends, _)| ends));
        vertices.dedup();
        // Points a rounding apart can share a place, where the edge between them has no stretch. They become one.
        // A node has no place, and is not used where the shape has a vertex.
        let place = |vertex: u32| match patch.places.get(vertex as usize) {
            Some(place) => u128::from((place.x + 0.0).to_bits()) << 64 | u128::from((place.y + 0.0).to_bits()),
            None => u128::MAX - u128::from(vertex),
        };
        compact_sort::unstable_by_key(vertices, |&vertex| (place(vertex), vertex));
        vertices.dedup_by_key(|vertex| place(*vertex));
        filler.clear();
        filler.points.extend(vertices.iter().map(|&vertex| patch.points[vertex as usize]));
        for &(ends, weight) in &*edges {
            filler.add_edge(
                ends.map(|end| vertices.partition_point(|&vertex| place(vertex) < place(end)) as u32),
                weight,
            );
        }
        filler.run(Rule::Positive, Goal::Triangles)?;
        if !face.leaf.is_creased {
            // The heights on a leaf are only nearly in one plane, so a sliver could stand on its edge.
            flipper.relax(&filler.points, &mut filler.triangles);
        }
        for &crossing in &filler.points[vertices.len()..] {
            vertices.push(patch.add(field, crossing));
        }
        patch.triangles.extend(filler.triangles.iter().map(|corners| corners.map(|corner| vertices[corner as usize])));
        Ok(())
    }
}

impl Landmark {
    #[inline(always)]
    fn vertex(self, field: &HeightField, patch: &mut Patch) -> u32 {
        match self {
            Self::Vertex(vertex) => vertex,
            Self::Node(node) => patch.node(field, node),
        }
    }
}

/// One crossing of a face by the shape's edge.
#[derive(Clone, Copy, Default)]
struct Passage {
    entry: RimPlace,
    exit: RimPlace,
    /// Where its vertices start and end, in a list of those of all the passages.
    start: usize,
    end: usize,
}

/// The short cut for a face that the shape's edge crosses a few times, leaving small rings. Returns whether it applied.
#[inline(never)]
fn add_simple_parts(field: &HeightField, rim: &Rim, winding: i32, stretches: &[[u32; 2]], patch: &mut Patch) -> bool {
    let (corners, corner_count) = rim.corners();
    let corners = &corners[..corner_count];

    // 1. Chain the stretches into passages, from each that enters.
    let locate = |vertex: u32| rim.locate(patch.places[vertex as usize]);
    let mut passages = [Passage::default(); MOST_PASSAGES];
    let mut passage_count = 0;
    let mut chains = [0; MOST_FANNED];
    let mut chained = 0;
    for first in stretches {
        let Some(entry) = locate(first[0]) else { continue };
        if passage_count == MOST_PASSAGES || stretches.len() + passage_count + 1 + corner_count > MOST_FANNED {
            return false;
        }
        let start = chained;
        chains[chained] = first[0];
        chained += 1;
        let mut last = first[1];
        let exit = loop {
            if chained > stretches.len() + passage_count {
                return false;
            }
            chains[chained] = last;
            chained += 1;
            if let Some(exit) = locate(last) {
                break exit;
            }
            let Some(next) = stretches.iter().find(|ends| ends[0] == last) else { return false };
            last = next[1];
        };
        passages[passage_count] = Passage { entry, exit, start, end: chained };
        passage_count += 1;
    }
    let passages = &passages[..passage_count];
    if passages.is_empty() || chained != stretches.len() + passage_count {
        return false;
    }

    // 2. Round the rim, entries and exits must be apart and take turns, so that the winding number is 0 or 1.
    let winding_after = |place: RimPlace| {
        let change = |passage: &Passage| i32::from(passage.exit <= place) - i32::from(passage.entry <= place);
        winding + passages.iter().map(change).sum::<i32>()
    };
    if passages.iter().any(|passage| winding_after(passage.exit) != 1 || winding_after(passage.entry) != 0) {
        return false;
    }

    // 3. Each ring follows a passage, then the rim to the next entry, and so on until it closes.
    let before = patch.triangles.len();
    let mut is_used = [false; MOST_PASSAGES];
    for first in 0..passage_count {
        let mut ring = [0; MOST_FANNED];
        let mut count = 0;
        let mut at = first;
        while !std::mem::replace(&mut is_used[at], true) {
            let Passage { exit, start, end, .. } = passages[at];
            for &vertex in &chains[start..end] {
                ring[count] = vertex;
                count += 1;
            }
            let from_exit = |place: RimPlace| clockwise_from(exit, place);
            for other in 0..passage_count {
                at = if from_exit(passages[other].entry) < from_exit(passages[at].entry) { other } else { at };
            }
            let passed = corners.iter().filter(|corner| corner.0 <= exit).count();
            for &(place, node) in corners[passed..].iter().chain(&corners[..passed]) {
                if from_exit(place) >= from_exit(passages[at].entry) || count == MOST_FANNED {
                    break;
                }
                ring[count] = patch.node(field, node);
                count += 1;
            }
        }
        if at != first || (count > 0 && !add_fan(&ring[..count], patch)) {
            patch.triangles.truncate(before);
            return false;
        }
    }
    true
}

/// Fans a ring from a point that sees all the rest, and returns whether there is one. It is most often the second.
#[inline(always)]
fn add_fan(ring: &[u32], patch: &mut Patch) -> bool {
    let count = ring.len();
    let before = patch.triangles.len();
    for hub in 1..=count {
        let around = |step: usize| ring[if hub + step < count { hub + step } else { hub + step - count }];
        for step in 1..count - 1 {
            let [a, b, c] = [around(0), around(step), around(step + 1)];
            if !is_clockwise([patch.points[a as usize], patch.points[b as usize], patch.points[c as usize]]) {
                break;
            }
            patch.triangles.push([a, b, c]);
        }
        if patch.triangles.len() + 2 == before + count {
            return true;
        }
        patch.triangles.truncate(before);
    }
    false
}
