//! The band that fades inwards from an owner's outline, found a square tile at a time.
//!
//! ```text
//!   . . . . . . . . .     A band depends only on the outline within its width. So the outline is cut to a box a
//!   .  +---------+  .     little larger than the tile, its band is found, and that is cut to the tile. The false
//!   .~~|~~.      |  .     band along the box's sides does not reach so far in.
//!   .//|///'~~~~~|~~.
//!   .//+---------+//.     A view then costs the tiles in it, and a conquest those in which the outline has changed.
//!   . . . . . . . . .
//! ```
//!
//! The band's outer edge is the outline as it is drawn. Its inner levels are offsets of a simpler outline, the guide,
//! because each corner's join crosses those of all the corners within reach.

use super::bands::Band;
use super::detail::keep_ranks;
use super::patches::Cutter;
use super::tiling::{DEEPEST_SHADE, GUIDE_TOLERANCE, Tiling};
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::generators::region::shape::lerp;
use crate::polygon::Bounds;
use crate::polygon::clip::{Clipped, RingClipper};
use crate::polygon::offset::{MwAlign, OffsetBands, OffsetLevels};
use crate::polygon::predicates::is_clockwise;
use crate::polygon::topology::{DirectedArc, Lists, Topology};
use crate::polygon::triangulate::{Goal, Rule};
use crate::polyline::rank_of;
use glam::{IVec2, Vec2};

type Rings = Lists<(Vec2, f32)>;

#[derive(Default)]
pub struct Tile {
    pub place: IVec2,
    /// Whether the outline has been looked at since it last changed.
    pub is_current: bool,
    /// What the band was found from.
    edge: Rings,
    guide: Rings,
    pub band: Band,
    /// No other band of this map has had the same number.
    pub serial: u64,
}

impl Tile {
    /// An empty tile in another place, with the memory of this one.
    pub fn moved_to(mut self, place: IVec2) -> Self {
        self.clear();
        Self { place, is_current: false, ..self }
    }

    /// The points of outline that its band was found from.
    pub fn cost(&self) -> usize {
        self.edge.items.len() + self.guide.items.len()
    }

    fn clear(&mut self) {
        self.edge.clear();
        self.guide.clear();
        self.band.clear();
    }
}

/// What the tiles of one tiling share, and the memory for finding one.
#[derive(Default)]
pub struct Tiler {
    pub tiling: Tiling,
    /// The number of bands that have been found.
    found_count: u64,
    /// The vertices that each arc keeps in the tiling's level of detail, unless that is all, and in a guide.
    edge_arcs: Lists<u32>,
    guide_arcs: Lists<u32>,
    clipper: RingClipper<f32>,
    edge: Rings,
    guide: Rings,
    points: Vec<Vec2>,
    /// The shade and the height of each of those points.
    values: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
    cutter: Cutter,
}

impl Tiler {
    pub fn follow(&mut self, topology: &Topology, tiling: Tiling) {
        if tiling.rank > 0 && tiling.rank != self.tiling.rank {
            keep_ranks(&topology.arcs.vertices, topology.ranks(), tiling.rank, &mut self.edge_arcs);
        }
        let tolerance = GUIDE_TOLERANCE * tiling.width;
        keep_ranks(
            &topology.arcs.vertices,
            topology.ranks(),
            rank_of(tolerance * tolerance).max(tiling.rank),
            &mut self.guide_arcs,
        );
        self.tiling = tiling;
    }

    /// Finds a tile's band again, if the outline near it has changed.
    pub fn update(
        &mut self,
        tile: &mut Tile,
        outline: &Lists<DirectedArc>,
        topology: &Topology,
        scratch: &mut Scratch,
    ) -> Result {
        let Self { tiling, found_count, edge_arcs, guide_arcs, clipper, edge, guide, .. } = self;
        let arcs = if tiling.rank > 0 { &*edge_arcs } else { &topology.arcs.vertices };
        let arc_bounds = topology.arc_bounds();
        let bounds = tiling.bounds(tile.place);
        let near = bounds.grown(tiling.reach());
        let is_near = |directed: &DirectedArc| arc_bounds[directed.arc as usize].meets(near);
        for (arcs, rings) in [(arcs, &mut *edge), (&*guide_arcs, &mut *guide)] {
            rings.clear();
            for ring in outline.iter() {
                // A ring whose box is clear of the tile's neither enters it nor winds round it.
                let boxes = ring.iter().map(|directed| arc_bounds[directed.arc as usize]);
                if !boxes.fold(Bounds::EMPTY, Bounds::union).meets(near) {
                    continue;
                }
                let corner = |vertex: u32| (topology.positions[vertex as usize], topology.heights[vertex as usize]);
                for &directed in ring {
                    if is_near(&directed) {
                        directed.extend(&mut clipper.ring, &arcs[directed.arc as usize], corner);
                    } else {
                        // The arc lies beyond one side, so its chord winds round the box just as it does.
                        clipper.ring.push(corner(topology.arcs.ends(directed)[0]));
                    }
                }
                clipper.cut(near, lerp);
                add_from_least_point(&mut clipper.ring, rings);
            }
        }
        let is_same = |a: &Rings, b: &Rings| a.items == b.items && a.offsets() == b.offsets();
        if is_same(edge, &tile.edge) && is_same(guide, &tile.guide) {
            return Ok(());
        }
        tile.clear();
        *found_count += 1;
        tile.serial = *found_count;

        let Scratch { shape, border, .. } = scratch;
        shape.clear();
        edge.iter().for_each(|ring| shape.add_ring(ring.iter().copied()));
        shape.resolve(Rule::NonZero, Goal::Boundary)?;
        if !shape.filler.boundary.is_empty() {
            let levels = OffsetLevels::new(MwAlign::Inside, tiling.width, 0.0, true);
            let found = border.resolve_with_guide(shape, guide, &levels)?;
            self.store(found, &levels, bounds, &mut tile.band);
        }
        std::mem::swap(&mut self.edge, &mut tile.edge);
        std::mem::swap(&mut self.guide, &mut tile.guide);
        Ok(())
    }

    /// Stores the part of a band that lies within a tile.
    fn store(&mut self, found: &OffsetBands<f32>, levels: &OffsetLevels, bounds: Bounds, band: &mut Band) {
        let Self { points, values, triangles, cutter, .. } = self;
        let shade = |level: usize| levels[level].across * DEEPEST_SHADE as f32;
        points.clear();
        points.extend(found.vertices.iter().map(|vertex| vertex.point));
        values.clear();
        values.extend(found.vertices.iter().map(|vertex| Vec2::new(shade(vertex.level), vertex.value)));
        triangles.clear();

        // What lies inside the band is left to the fill.
        let is_in_band = |corner: &u32| levels[found.vertices[*corner as usize].level].across < 1.0;
        for &triangle in found.triangles.iter().filter(|triangle| triangle.iter().any(is_in_band)) {
            let corners = triangle.map(|corner| (points[corner as usize], values[corner as usize]));
            if corners.iter().all(|&(point, _)| bounds.holds(point)) {
                triangles.push(triangle);
                continue;
            }
            let first = points.len() as u32;
            for &(point, value) in Clipped::new(corners, bounds, Vec2::lerp).corners() {
                points.push(point);
                values.push(value);
            }
            let fan = (first + 2..points.len() as u32).map(|last| [first, last - 1, last]);
            triangles.extend(fan.filter(|triangle| is_clockwise(triangle.map(|corner| points[corner as usize]))));
        }
        band.set(points, triangles, cutter, &|point| ((values[point].x + 0.5) as u8, values[point].y));
    }
}

/// Moves a ring into a list. It starts at its least point there, wherever the tracing of its outline began.
fn add_from_least_point(ring: &mut Vec<(Vec2, f32)>, rings: &mut Rings) {
    let order = |a: Vec2, b: Vec2| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    if let Some(least) = (0..ring.len()).min_by(|&a, &b| order(ring[a].0, ring[b].0)) {
        rings.items.extend_from_slice(&ring[least..]);
        rings.items.extend_from_slice(&ring[..least]);
        ring.clear();
        rings.end_list();
    }
}
