//! The exact border of one shape: its edge is moved by each offset, and the bands between are filled.

use super::shape::{Shape, lerp};
use crate::error::Result;
use crate::polygon::offset::{LineSections, MwJoin, OffsetBands, OffsetLevels, Pen, Polyline};
use crate::polygon::predicates::side;
use crate::polygon::topology::Lists;
use crate::polygon::triangulate::{Goal, Rings, Rule};
use glam::{I64Vec2, Vec2};
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, DefaultHasher};

/// Detail finer than the border's reach over this is left out of its offset edges. Each corner's join would cross
/// those of all the corners within reach, and a coastline can have thousands.
const FINEST: f32 = 16.0;
/// A feather stands for the shape's own edge, which must not seem to move. It keeps detail down to its width over this.
const FINEST_IN_FEATHER: f32 = 4.0;
/// A shape with fewer points than this keeps all its detail.
const FEWEST_THINNED: usize = 512;
/// A ring is a speck if it reaches less far from its first point than the spacing over this.
const SPECK: f32 = 4.0;

/// The memory that borders reuse.
#[derive(Default)]
pub struct Border {
    rings: Rings,
    line: Polyline,
    sections: LineSections,
    bands: OffsetBands<f32>,
    /// The points and heights that thinning keeps.
    thinned: Lists<(Vec2, f32)>,
    /// The cells of a fine grid that hold a speck.
    speck_cells: HashSet<I64Vec2, BuildHasherDefault<DefaultHasher>>,
}

impl Border {
    /// The bands and the fill of a shape whose boundary has been traced. Each vertex carries its height.
    pub fn resolve(
        &mut self,
        shape: &mut Shape,
        levels: &OffsetLevels,
        join: MwJoin,
        feather: f32,
    ) -> Result<&mut OffsetBands<f32>> {
        self.bands.clear();
        self.rings.chain(&shape.filler.points, &shape.filler.boundary);
        if shape.filler.boundary.len() >= FEWEST_THINNED {
            let [left, right] = levels.reach();
            let spacing = left.max(right) / FINEST;
            self.thin(shape, if feather > 0.0 { spacing.min(feather / FINEST_IN_FEATHER) } else { spacing })?;
        }
        let Self { rings, line, sections, bands, .. } = self;
        let pen = Pen::closed(join, levels.reach(), false);
        for ring in rings.iter() {
            if line.set(ring.iter().map(|&point| shape.filler.points[point as usize])) {
                add_ring(line, &pen, sections, bands, &|at| shape.heights[ring[at % ring.len()] as usize]);
            }
        }
        bands.resolve(levels, lerp)?;
        Ok(bands)
    }

    /// The same for levels inside a shape, which are round offsets of simpler rings. Those may cross themselves.
    pub fn resolve_with_guide(
        &mut self,
        shape: &Shape,
        guide: &Lists<(Vec2, f32)>,
        levels: &OffsetLevels,
    ) -> Result<&OffsetBands<f32>> {
        let Self { line, sections, bands, .. } = self;
        bands.clear();
        bands.set_edge(shape.filler.points.iter().copied().zip(shape.heights.iter().copied()), &shape.filler.boundary);
        let pen = Pen::closed(MwJoin::Round, levels.reach(), false);
        for ring in guide.iter() {
            if line.set(ring.iter().map(|&(point, _)| point)) {
                add_ring(line, &pen, sections, bands, &|at| ring[at % ring.len()].1);
            }
        }
        bands.resolve(levels, lerp)?;
        Ok(bands)
    }

    /// Replaces the rings with ones whose points are `spacing` apart, if that halves them or leaves one out.
    fn thin(&mut self, shape: &mut Shape, spacing: f32) -> Result {
        let Self { rings, bands, thinned, speck_cells, .. } = self;
        thinned.clear();
        speck_cells.clear();
        for ring in rings.iter() {
            let corners = ring.iter().map(|&point| shape.corner(point));
            let first = shape.corner(ring[0]).0;
            let reach_squared = corners.clone().map(|(point, _)| point.distance_squared(first)).fold(0.0, f32::max);

            // An islet keeps its shape, since a border outside it still shows.
            let least_squared = (spacing * spacing).min(reach_squared / (FINEST * FINEST));
            let start = thinned.open_start();
            let kept = &mut thinned.items;
            let mut last = Vec2::INFINITY;
            for (point, height) in corners.clone() {
                if point.distance_squared(last) >= least_squared {
                    kept.push((point, height));
                    last = point;
                }
            }
            // So does a needle that thinning would flatten.
            if is_flat(&kept[start..]) {
                kept.truncate(start);
                kept.extend(corners);
            }
            // A knot of stray points makes thousands of specks, whose borders would all cross. One stands for its cell.
            let is_speck = SPECK * SPECK * reach_squared < spacing * spacing && !is_flat(&kept[start..]);
            if is_speck && !speck_cells.insert((first * 2.0 / spacing).floor().as_i64vec2()) {
                kept.truncate(start);
            } else {
                thinned.end_list();
            }
        }
        if 2 * thinned.items.len() > shape.filler.boundary.len() && thinned.count() == rings.iter().count() {
            return Ok(());
        }
        bands.set_edge(shape.filler.points.iter().copied().zip(shape.heights.iter().copied()), &shape.filler.boundary);

        // Thinning can make the rings cross, so they are traced again. This rule keeps a spit or an inlet that has
        // turned inside out.
        shape.clear();
        thinned.iter().for_each(|ring| shape.add_ring(ring.iter().copied()));
        shape.resolve(Rule::EvenOdd, Goal::Boundary)?;
        rings.chain(&shape.filler.points, &shape.filler.boundary);
        Ok(())
    }
}

/// Adds a closed line to the bands. `height` is given a point's place in it, which may be one past the last.
#[inline(never)]
fn add_ring(
    line: &Polyline,
    pen: &Pen,
    sections: &mut LineSections,
    bands: &mut OffsetBands<f32>,
    height: &dyn Fn(usize) -> f32,
) {
    crate::dispatch!(simd => sections.trace(simd, line, pen));
    bands.add_ring(sections, |section| height(section.source as usize));
}

fn is_flat(ring: &[(Vec2, f32)]) -> bool {
    ring.windows(3).all(|three| side(three[0].0.as_dvec2(), three[1].0.as_dvec2(), three[2].0.as_dvec2()) == 0.0)
}
