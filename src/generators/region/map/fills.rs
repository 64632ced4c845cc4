//! The fills of a map's parts, each triangulated when it first comes into view.

use super::patches::{Cutter, Patch, Patches};
use crate::archive::archived;
use crate::error::Result;
use crate::polygon::topology::{DirectedArc, Lists};
use crate::polygon::triangulate::{Filler, Goal, Rule};
use glam::Vec2;

/// In place of the patches of a part that has not been filled.
const UNFILLED: [u32; 2] = [u32::MAX; 2];

/// The edges of every part, in one level of detail.
#[derive(Clone, Copy)]
pub struct Edges<'a> {
    /// The ring numbers of each part.
    pub parts: &'a Lists<u32>,
    pub rings: &'a Lists<DirectedArc>,
    /// The vertices of each arc.
    pub arcs: &'a Lists<u32>,
    pub positions: &'a [Vec2],
    pub rule: Rule,
}

#[derive(Default)]
pub struct Fills {
    /// The start and the end of each part's patches, or `UNFILLED`.
    ranges: Vec<[u32; 2]>,
    patches: Patches,
}

archived!(Fills { ranges, patches });

/// The memory for triangulating a part.
#[derive(Default)]
pub struct Filling {
    filler: Filler,
    ring_points: Vec<Vec2>,
    cutter: Cutter,
}

impl Fills {
    /// Forgets every fill.
    pub fn reset(&mut self, part_count: usize) {
        self.ranges.clear();
        self.ranges.resize(part_count, UNFILLED);
        self.patches.clear();
    }

    /// The fill of a part. The edges must be the same at each call, until the next `reset`.
    #[inline]
    pub fn get<'a>(
        &'a mut self,
        part: usize,
        edges: Edges,
        filling: &mut Filling,
    ) -> Result<impl Iterator<Item = Patch<'a>> + use<'a>> {
        if self.ranges[part] == UNFILLED {
            self.triangulate(part, edges, filling)?;
        }
        let [start, end] = self.ranges[part];
        Ok(self.patches.get(start..end))
    }

    fn triangulate(&mut self, part: usize, edges: Edges, filling: &mut Filling) -> Result {
        let Filling { filler, ring_points, cutter } = filling;
        filler.clear();
        for &ring in &edges.parts[part] {
            ring_points.clear();
            for directed in &edges.rings[ring as usize] {
                directed
                    .extend(ring_points, &edges.arcs[directed.arc as usize], |vertex| edges.positions[vertex as usize]);
            }
            if ring_points.len() > 2 {
                filler.add_ring(ring_points.iter().copied());
            }
        }
        filler.run(edges.rule, Goal::Triangles)?;
        let numbers = self.patches.add(&filler.points, &filler.triangles, cutter);
        self.ranges[part] = [numbers.start, numbers.end];
        Ok(())
    }
}
