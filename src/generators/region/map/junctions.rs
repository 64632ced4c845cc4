//! The arcs that meet at each junction, and how their lines keep from covering each other there.
//!
//! The highest look that two or more lines have passes through a junction, and those lines share it out. Any other line
//! stops at their edge, if one would show through the other.

use super::view::{Class, MapView};
use crate::polygon::topology::{DirectedArc, Topology};
use crate::tolerance::LEAST_DIVISOR;
use glam::Vec2;

/// Where more arcs than this meet, the later ones are taken to meet none, since the work grows with their square.
const MOST_ARCS: u8 = 64;

/// What a line meets where it leaves a junction. The flanks are the nearest such lines on its left and on its right.
#[derive(Clone, Copy)]
pub enum Meeting {
    Nothing,
    /// Lines with which it shares the junction. The flanks are the same if there is only one.
    Joins([Flank; 2]),
    /// Lines of some width that pass through, and at whose edge it must stop.
    Abuts {
        flanks: [Flank; 2],
        width: f32,
    },
}

/// Another line at a junction, and the angle through which a line would turn towards that side to lie along it.
#[derive(Clone, Copy)]
pub struct Flank {
    pub leaving: DirectedArc,
    pub sine: f32,
    pub cosine: f32,
    /// How far along either line their facing edges cross, in half widths: the cotangent of half the angle.
    pub setback: f32,
}

/// Keeps the nearer line on each side, which has the greater setback.
fn keep_nearest(nearest: &mut Option<[Flank; 2]>, flanks: [Flank; 2]) {
    for (nearest, flank) in nearest.get_or_insert(flanks).iter_mut().zip(flanks) {
        if flank.setback > nearest.setback {
            *nearest = flank;
        }
    }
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
        // 1. The lines of each class.
        let looks = Class::ALL.map(|class| view.border(class));
        let own = heading(leaving).unwrap_or_default();
        let mut counts = [0; Class::ALL.len()];
        let mut nearest = [None; Class::ALL.len()];
        counts[class as usize] = 1;
        for other in self.others(leaving) {
            let Some(other_class) = view.class(topology.arcs.sides[other.arc as usize]) else { continue };
            let Some(theirs) = heading(other).filter(|_| looks[other_class as usize].width > 0.0) else { continue };
            let sine = own.perp_dot(theirs);
            let cosine = own.dot(theirs);
            let setback = sine / (1.0 - cosine).max(LEAST_DIVISOR);
            let left = Flank { leaving: other, sine, cosine, setback };
            keep_nearest(&mut nearest[other_class as usize], [left, Flank { sine: -sine, setback: -setback, ..left }]);
            counts[other_class as usize] += 1;
        }

        // 2. The class that passes through. If no two lines look alike, they all share the junction.
        let alike = |class: usize| (0..looks.len()).filter(move |&other| looks[other] == looks[class]);
        let passes = |&class: &usize| counts[class] > 0 && alike(class).map(|other| counts[other]).sum::<u32>() > 1;
        let flanks_among = |classes: &mut dyn Iterator<Item = usize>| {
            let mut among = None;
            classes.filter_map(|class| nearest[class]).for_each(|flanks| keep_nearest(&mut among, flanks));
            among
        };
        let class = class as usize;
        let Some(through) = (0..looks.len()).rfind(passes) else {
            return flanks_among(&mut (0..looks.len())).map_or(Meeting::Nothing, Meeting::Joins);
        };
        if looks[through] != looks[class]
            && looks[through.max(class)].is_translucent()
            && let Some(flanks) = flanks_among(&mut alike(through))
        {
            return Meeting::Abuts { flanks, width: looks[through].width };
        }
        flanks_among(&mut alike(class)).map_or(Meeting::Nothing, Meeting::Joins)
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
