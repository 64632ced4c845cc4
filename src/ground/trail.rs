//! Records the stretches of a shape's edges: a place for each cut, and an event for each stretch.

use super::chord::ChordId;
use super::events::{Event, Events};
use super::face::Stretch;
use super::field::HeightField;
use super::leaves::line_above;
use crate::simd::grow_column;
use glam::DVec2;
use std::hint::select_unpredictable;

/// What the edges of one shape have left so far.
#[derive(Default)]
pub struct Trails {
    pub events: Events,
    /// It never shrinks, so that an entry can be written before it is known to be wanted.
    places: Vec<DVec2>,
    cut_count: usize,
    /// The vertex that the first cut will have.
    first_vertex: u32,
}

/// An edge, as it is walked from its lesser end.
#[derive(Clone, Copy)]
pub struct Edge {
    pub places: [DVec2; 2],
    pub vertices: [u32; 2],
    /// How near to a grid line a cut must be, to be put on it.
    pub snap: f64,
    /// If every cut is this many cells from the nodes, rounding cannot turn over a triangle of cuts and nodes.
    pub safe_clearance: f64,
    /// Whether the shape's edge runs the other way.
    pub is_reversed: bool,
}

/// The record of one edge. It counts for nothing unless it is kept.
pub struct Trail<'a> {
    places: &'a mut [DVec2],
    events: &'a mut [Event],
    count: usize,
    /// The vertices at the ends of the first stretch, if both were cuts, in the shape's order.
    first_ends: [u32; 2],
}

impl Trails {
    /// Forgets every edge. The cuts that follow are numbered from a vertex onwards.
    pub fn clear(&mut self, first_vertex: u32) {
        self.events.count = 0;
        self.cut_count = 0;
        self.first_vertex = first_vertex;
    }

    /// The place of each cut.
    pub fn cuts(&self) -> &[DVec2] {
        &self.places[..self.cut_count]
    }

    /// The vertex that the next cut will have.
    #[inline(always)]
    pub fn next_vertex(&self) -> u32 {
        self.first_vertex + self.cut_count as u32
    }

    /// Has `fill` add from one to `most` stretches of an edge, and keeps them if it returns true. Returns how many
    /// were kept.
    #[inline(always)]
    pub fn record(&mut self, edge: &Edge, most: usize, fill: impl FnOnce(&mut Trail) -> bool) -> Option<usize> {
        let first_cut = self.next_vertex();
        let back = u32::from(edge.is_reversed);
        let Events { list, count, .. } = &mut self.events;
        grow_column(&mut self.places, self.cut_count + most);
        grow_column(list, *count + most);
        let mut trail = Trail {
            places: &mut self.places[self.cut_count..][..most],
            events: &mut list[*count..][..most],
            count: 0,
            first_ends: [first_cut + back - 1, first_cut - back],
        };
        if !fill(&mut trail) {
            return None;
        }
        trail.events[0].ends[usize::from(edge.is_reversed)] = edge.vertices[0];
        trail.events[trail.count - 1].ends[usize::from(!edge.is_reversed)] = edge.vertices[1];
        *count += trail.count;
        self.cut_count += trail.count - 1;
        Some(trail.count)
    }

    /// Says that the last edge, which has `count` stretches, passes near a node.
    #[cold]
    pub fn mark_near_node(&mut self, count: usize) {
        let Events { list, count: end, .. } = &mut self.events;
        list[*end - count..*end].iter_mut().for_each(|event| event.is_clear = false);
    }

    /// Finds the winding of the last edge's stretches, of which there are `count`, where their chords do not tell it.
    ///
    /// A stretch changes the winding number just above each grid line that it leaves or crosses, rising, or reaches or
    /// crosses, falling. Each has its own sense: a cut that is put on a node can take a rising edge back down to a line.
    #[inline(never)]
    pub fn find_windings(&mut self, field: &HeightField, edge: &Edge, count: usize) {
        let Events { list, count: end, further, .. } = &mut self.events;
        let mut from_line = line_above(field, edge.places[0]);
        for (event, &place) in list[*end - count..*end].iter_mut().zip(&self.places[self.cut_count + 1 - count..]) {
            let to_line = line_above(field, place);
            let lines = from_line.min(to_line)..from_line.max(to_line);
            let winding = select_unpredictable((to_line > from_line) == edge.is_reversed, -1, 1);
            event.winding = winding * i8::from((lines.start == event.row) & !lines.is_empty());

            // The other rows of a tall leaf need only the change of winding number.
            for row in lines.start.max(event.row + 1)..lines.end {
                further.push(Event { row, column: event.column, winding, ends: [u32::MAX; 2], ..Event::default() });
            }
            from_line = to_line;
        }
    }
}

impl Trail<'_> {
    /// Adds a stretch. Unless it `is_whole`, it carries on, and the next call replaces it.
    #[inline(always)]
    pub fn add(&mut self, Stretch { end, face }: Stretch, chord: ChordId, is_whole: bool) {
        let ends = [self.first_ends[0] + self.count as u32, self.first_ends[1] + self.count as u32];
        self.places[self.count] = end;
        self.events[self.count] =
            Event { row: face.row(), column: face.column(), winding: chord.winding(), chord, ends, is_clear: true };
        self.count += usize::from(is_whole);
    }
}
