//! The arcs that meet at each junction, and how their lines keep from covering each other there.

use super::view::{Class, MapView};
use crate::polygon::topology::{DirectedArc, Topology};
use crate::tolerance::LEAST_DIVISOR;
use glam::Vec2;

/// Where more arcs than this meet, the later ones are taken to meet none, since the work grows with their square.
const MOST_ARCS: u8 = 64;

/// A line that meets a higher one at a smaller angle than this sine stops short of it as if at that angle.
const LEAST_MEETING_SINE: f32 = 0.5;

/// What a line meets where it leaves a junction.
#[derive(Default)]
pub struct Meeting {
    /// How far short it must stop so as not to show through a higher line, in the units of the borders' widths.
    pub shortening: f32,
    /// The nearest lines that look like it, on its left and on its right. They are the same if there is only one.
    pub alike: Option<[Flank; 2]>,
}

#[derive(Clone, Copy)]
pub struct Flank {
    pub leaving: DirectedArc,
    /// How far along either line their facing edges cross, in half widths: the cotangent of half the angle between them.
    pub setback: f32,
}

/// A circular list, for each junction, of the arcs that leave it.
#[derive(Default)]
pub struct Junctions {
    /// For each arc, the next that leaves its first vertex, and the next that leaves its last.
    next: Vec<[DirectedArc; 2]>,
}

impl Junctions {
    /// Makes the lists, if this is the first time that they are wanted.
    pub fn find(&mut self, topology: &Topology) {
        let count = topology.arcs.sides.len() as u32;
        if self.next.len() == count as usize {
            return;
        }
        let both_ways = |arc: u32| [false, true].map(|is_reversed| DirectedArc { arc, is_reversed });
        self.next = (0..count).map(both_ways).collect();
        let mut first_leaving = vec![None; topology.positions.len()];
        let mut counts = vec![0; topology.positions.len()];
        for leaving in (0..count).flat_map(both_ways) {
            let vertex = topology.arcs.ends(leaving)[0] as usize;
            if counts[vertex] == MOST_ARCS {
                continue;
            }
            counts[vertex] += 1;
            let first = *first_leaving[vertex].get_or_insert(leaving);
            let second = self.after(first);
            self.next[leaving.arc as usize][usize::from(leaving.is_reversed)] = second;
            self.next[first.arc as usize][usize::from(first.is_reversed)] = leaving;
        }
    }

    /// The other arcs that leave the vertex which one leaves.
    #[inline]
    pub fn others(&self, leaving: DirectedArc) -> impl Iterator<Item = DirectedArc> {
        let round = std::iter::successors(Some(self.after(leaving)), |&other| Some(self.after(other)));
        round.take_while(move |&other| other != leaving)
    }

    /// What the line of one class meets as it leaves a junction. `heading` gives the unit direction in which a line
    /// leaves, or `None` for one that passes above or below.
    pub fn meeting(
        &self,
        topology: &Topology,
        view: &MapView,
        (leaving, class): (DirectedArc, Class),
        heading: impl Fn(DirectedArc) -> Option<Vec2>,
    ) -> Meeting {
        let look = view.border(class);
        let own = heading(leaving).unwrap_or_default();
        let mut meeting = Meeting::default();
        for other in self.others(leaving) {
            let Some(other_class) = view.class(topology.arcs.sides[other.arc as usize]) else { continue };
            let other_look = view.border(other_class);
            let is_seen_through = other_class > class && other_look.is_translucent();
            if other_look != look && !is_seen_through {
                continue;
            }
            let Some(theirs) = heading(other) else { continue };
            let sine = own.perp_dot(theirs);
            let cosine = own.dot(theirs);
            if other_look == look {
                // The nearest line on each side has the greatest setback there.
                let setback = sine / (1.0 - cosine).max(LEAST_DIVISOR);
                let flanks = [setback, -setback].map(|setback| Flank { leaving: other, setback });
                for (nearest, flank) in meeting.alike.get_or_insert(flanks).iter_mut().zip(flanks) {
                    if flank.setback > nearest.setback {
                        *nearest = flank;
                    }
                }
            } else {
                // A line that leads away is in the way only at the junction itself.
                let slant = if cosine > 0.0 { sine.abs().max(LEAST_MEETING_SINE) } else { 1.0 };
                meeting.shortening = meeting.shortening.max(other_look.width / 2.0 / slant);
            }
        }
        meeting
    }

    /// The arcs that meet either end of one.
    #[inline]
    pub fn touching(&self, arc: u32) -> impl Iterator<Item = u32> {
        let ends = [false, true].into_iter().map(move |is_reversed| DirectedArc { arc, is_reversed });
        ends.flat_map(|leaving| self.others(leaving)).map(|other| other.arc)
    }

    #[inline]
    fn after(&self, leaving: DirectedArc) -> DirectedArc {
        self.next[leaving.arc as usize][usize::from(leaving.is_reversed)]
    }
}
