//! A region with a border or a feather.

use super::surface::Surface;
use super::{MwRegionStyle, lerp};
use crate::error::Result;
use crate::extrude::planar::Stroker;
use crate::mesh::Writer;
use crate::polygon::offset::{OffsetBands, OffsetLevels, Pen};
use crate::polygon::predicates::side;
use crate::polygon::triangulate::{Filler, Goal, Rings, Rule};
use glam::{I64Vec2, Vec2};
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, DefaultHasher};

/// Detail finer than the border's reach over this is left out of its offset edges. Each corner's join would cross
/// those of all the corners within reach, and a coastline can have thousands.
const FINEST: f32 = 16.0;
/// A region with fewer points than this keeps all its detail.
const FEWEST_THINNED: usize = 512;

/// The memory that borders reuse.
#[derive(Default)]
pub struct Border {
    rings: Rings,
    stroker: Stroker,
    layers: OffsetBands<f32>,
    numbers: Vec<u32>,
    /// The points and heights that thinning keeps, and the end of each ring.
    kept: Vec<(Vec2, f32)>,
    kept_ends: Vec<usize>,
    /// The cells of a fine grid that hold a speck: a ring far smaller than the spacing.
    specks: HashSet<I64Vec2, BuildHasherDefault<DefaultHasher>>,
}

impl Border {
    /// Adds the region whose boundary the filler has traced. Returns the number of vertices on each row of the top.
    pub fn draw(
        &mut self,
        filler: &mut Filler,
        heights: &mut Vec<f32>,
        style: &MwRegionStyle,
        rows: &OffsetLevels,
        surface: Surface,
        writer: &mut Writer,
    ) -> Result<[u32; 4]> {
        self.layers.clear();
        self.rings.chain(&filler.points, &filler.boundary);
        let [left, right] = rows.reach();
        // A feather stands for the region's own edge, which must not seem to move.
        let spacing = (left.max(right) / FINEST).min(if style.feather > 0.0 { style.feather / 4.0 } else { f32::MAX });
        if filler.boundary.len() >= FEWEST_THINNED {
            self.thin(filler, heights, spacing)?;
        }
        let Self { rings, stroker: Stroker { line, ribs }, layers, numbers, .. } = self;
        for ring in rings.iter() {
            if line.set(ring.iter().map(|&point| filler.points[point as usize]), true) {
                crate::dispatch!(simd => ribs.trace(simd, line, &Pen::closed(style.join, rows.reach(), false)));
                layers.add_ring(ribs, |rib| heights[ring[rib.source as usize % ring.len()] as usize]);
            }
        }
        layers.resolve(rows, lerp)?;

        // Grouping the vertices by row lets a region be recoloured from four counts.
        let mut row_counts = [0; 4];
        filler.points.clear();
        heights.clear();
        numbers.resize(layers.vertices.len(), 0);
        for (row, count) in row_counts.iter_mut().enumerate().take(rows.len()) {
            for (vertex, number) in layers.vertices.iter().zip(&mut *numbers).filter(|(vertex, _)| vertex.level == row)
            {
                (*number, *count) = (filler.add_point(vertex.point), *count + 1);
                heights.push(vertex.value);
            }
        }
        layers.triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner = numbers[*corner as usize]);
        surface.add_faces(&filler.points, heights, &mut layers.triangles, writer);
        surface.add_walls(layers.rim.iter().copied(), writer);
        Ok(row_counts)
    }

    /// Replaces the rings with ones whose points are `spacing` apart, if that halves them or leaves one out.
    fn thin(&mut self, filler: &mut Filler, heights: &mut Vec<f32>, spacing: f32) -> Result {
        let Self { rings, layers, kept, kept_ends, specks, .. } = self;
        let corner = |point: &u32| (filler.points[*point as usize], heights[*point as usize]);
        kept.clear();
        kept_ends.clear();
        specks.clear();
        for ring in rings.iter() {
            let (first, mut last) = (corner(&ring[0]).0, Vec2::INFINITY);
            let square = ring.iter().map(|point| corner(point).0.distance_squared(first)).fold(0.0, f32::max);
            // An islet keeps its shape, since a border outside it still shows.
            let (start, least) = (kept.len(), (spacing * spacing).min(square / (FINEST * FINEST)));
            for (point, height) in ring.iter().map(corner) {
                if point.distance_squared(last) >= least {
                    kept.push((point, height));
                    last = point;
                }
            }
            // So does a needle that thinning would flatten.
            if is_flat(&kept[start..]) {
                kept.truncate(start);
                kept.extend(ring.iter().map(corner));
            }
            // A knot of stray points makes thousands of specks, whose borders would all cross. One stands for its cell.
            let is_speck = 16.0 * square < spacing * spacing && !is_flat(&kept[start..]);
            if is_speck && !specks.insert((first * 2.0 / spacing).floor().as_i64vec2()) {
                kept.truncate(start);
            } else {
                kept_ends.push(kept.len());
            }
        }
        if 2 * kept.len() > filler.boundary.len() && kept_ends.len() == rings.iter().count() {
            return Ok(());
        }
        layers.set_edge(filler.points.iter().copied().zip(heights.iter().copied()), &filler.boundary);

        // Thinning can make the rings cross, so they are traced again. This rule keeps a spit or an inlet that has
        // turned inside out.
        filler.clear();
        heights.clear();
        heights.extend(kept.iter().map(|&(_, height)| height));
        for &end in &*kept_ends {
            filler.add_ring(kept[filler.points.len()..end].iter().map(|&(point, _)| point));
        }
        filler.run(Rule::EvenOdd, Goal::Boundary)?;
        filler.interpolate(heights, lerp);
        rings.chain(&filler.points, &filler.boundary);
        Ok(())
    }
}

fn is_flat(ring: &[(Vec2, f32)]) -> bool {
    ring.windows(3).all(|three| side(three[0].0.as_dvec2(), three[1].0.as_dvec2(), three[2].0.as_dvec2()) == 0.0)
}
