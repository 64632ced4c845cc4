//! The arcs that meet at each junction.

use crate::polygon::topology::{DirectedArc, Topology};

/// Where more arcs than this meet, the later ones are taken to meet none, since the work grows with their square.
const MOST_ARCS: u8 = 64;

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
