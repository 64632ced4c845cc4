//! Levels of detail, one for each power of two of scale.
//!
//! Each arc is simplified on its own and keeps its ends, so the regions on its two sides still meet exactly. A level
//! is made when it is first wanted, and each of its fills when that first comes into view.

use super::fills::{Edges, Filling, Fills};
use super::parts::Parts;
use crate::archive::{Archived, archived, put_plain, take_plain};
use crate::error::Result;
use crate::polygon::Bounds;
use crate::polygon::topology::{Lists, Topology};
use crate::polygon::triangulate::Rule;
use crate::polyline::{TOP_RANK, rank_of};

/// The farthest, in pixels, that a drawn edge lies from the true one. A change of level moves nothing by more.
pub const TOLERANCE: f32 = 1.0 / 3.0;
/// A level that would keep more than this share of the points that bend an arc keeps them all. Otherwise the finest
/// levels would each store nearly the same fills.
const NEARLY_ALL: f64 = 0.8;
/// The edges that share one box, for culling a long arc.
const RUN: usize = 32;

/// The least rank of the finest level. Only points that lie exactly on their chord have less.
const FINEST: u8 = 1;

/// The map at one tolerance.
pub struct Level {
    /// The least rank that it keeps.
    pub rank: u8,
    /// The vertices that each arc keeps.
    pub arcs: Lists<u32>,
    /// The box round each `RUN` of the arcs' items and the item after them.
    runs: Vec<Bounds>,
    pub fills: Fills,
}

archived!(Level { arcs, runs, fills; plain rank });

pub struct Detail {
    /// For each rank, the least that its level keeps. Ranks that would keep the same points share a level.
    level_ranks: [u8; 256],
    levels: Vec<Level>,
}

impl Detail {
    pub fn new(topology: &Topology) -> Self {
        let ranks = topology.ranks();
        let mut counts = [0usize; 256];
        ranks.iter().for_each(|&rank| counts[usize::from(rank)] += 1);
        let bending: usize = counts[1..usize::from(TOP_RANK)].iter().sum();
        let mut level_ranks = [TOP_RANK; 256];
        let mut kept = 0;
        for rank in (1..usize::from(TOP_RANK)).rev() {
            kept += counts[rank];
            level_ranks[rank] = match counts[rank] {
                _ if kept as f64 >= NEARLY_ALL * bending as f64 => FINEST,
                0 => level_ranks[rank + 1],
                _ => rank as u8,
            };
        }
        level_ranks[0] = FINEST;
        Self { level_ranks, levels: Vec::new() }
    }

    /// The level for pixels of a given size on the map.
    pub fn level(&mut self, topology: &Topology, parts: &Parts, pixel: f32) -> &mut Level {
        let tolerance = TOLERANCE * pixel;
        // An odd rank is an even power of two, whose root is a power of two.
        let odd_rank = rank_of(tolerance * tolerance).saturating_sub(1) | 1;
        self.level_of_rank(topology, parts, self.level_ranks[usize::from(odd_rank)])
    }

    /// Appends the finest level, with every part filled. That level costs the most to make, and a map
    /// of small regions needs no other at the size of a screen.
    pub fn save(&mut self, topology: &Topology, parts: &Parts, bytes: &mut Vec<u8>) -> Result {
        put_plain(&self.level_ranks, bytes);
        let finest = self.level_of_rank(topology, parts, FINEST);
        let edges = true_edges(topology, parts, &finest.arcs);
        let filling = &mut Filling::default();
        for part in 0..parts.rings.count() {
            finest.fills.get(part, edges, filling).map(drop)?;
        }
        finest.put(bytes);
        Ok(())
    }

    /// Removes what `save` appended from the front of some bytes.
    pub fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self { level_ranks: take_plain(bytes)?, levels: vec![Level::take(bytes)?] })
    }

    fn level_of_rank(&mut self, topology: &Topology, parts: &Parts, rank: u8) -> &mut Level {
        let place = self.levels.iter().position(|level| level.rank == rank).unwrap_or_else(|| {
            self.levels.push(Level::new(topology, parts, topology.ranks(), rank));
            self.levels.len() - 1
        });
        &mut self.levels[place]
    }
}

impl Level {
    fn new(topology: &Topology, parts: &Parts, ranks: &[u8], least: u8) -> Self {
        let mut arcs = Lists::default();
        keep_ranks(&topology.arcs.vertices, ranks, least, &mut arcs);
        let run_bounds = |first: usize| {
            let vertices = &arcs.items[first..arcs.items.len().min(first + RUN + 1)];
            Bounds::of(vertices.iter().map(|&vertex| topology.positions[vertex as usize]))
        };
        let runs = (0..arcs.items.len()).step_by(RUN).map(run_bounds).collect();
        let mut fills = Fills::default();
        fills.reset(parts.rings.count());
        Self { rank: least, arcs, runs, fills }
    }

    /// Calls `draw` with each stretch of an arc whose runs pass `is_visible`.
    #[inline]
    pub fn visible_stretches(&self, arc: usize, is_visible: impl Fn(Bounds) -> bool, mut draw: impl FnMut(&[u32])) {
        let items = self.arcs.range(arc);
        let last = items.end - 1;
        let mut start = items.start;
        for run in items.start / RUN..last.div_ceil(RUN) {
            if !is_visible(self.runs[run]) {
                if start < run * RUN {
                    draw(&self.arcs.items[start..=run * RUN]);
                }
                start = (run + 1) * RUN;
            }
        }
        if start < last {
            draw(&self.arcs.items[start..=last]);
        }
    }
}

/// Sets `kept` to the vertices of each arc that have at least a given rank.
pub fn keep_ranks(all: &Lists<u32>, ranks: &[u8], least: u8, kept: &mut Lists<u32>) {
    kept.clear();
    kept.items.resize(ranks.iter().filter(|&&rank| rank >= least).count() + 1, 0);
    let mut count = 0;
    for (arc, vertices) in all.iter().enumerate() {
        // Each vertex is written, and kept only if it ranks high enough, since a branch here could not be predicted.
        for (&vertex, &rank) in vertices.iter().zip(&ranks[all.range(arc)]) {
            kept.items[count] = vertex;
            count += usize::from(rank >= least);
        }
        kept.end_list_at(count);
    }
    kept.items.truncate(count);
}

/// The edges that a level's own fills have, given its arcs.
#[inline]
pub fn true_edges<'a>(topology: &'a Topology, parts: &'a Parts, arcs: &'a Lists<u32>) -> Edges<'a> {
    // Simplifying can make an edge cross another. This rule fills both sides of the crossing, and leaves no gap.
    let rule = Rule::NonZero;
    Edges { parts: &parts.rings, rings: &topology.arcs.rings, arcs, positions: &topology.positions, rule }
}
