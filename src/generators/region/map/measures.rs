//! The area and the label point of a region, or of several united. Each is found once and kept.
//!
//! The search for a label visits every edge hundreds of times. So a detailed outline is first simplified, to a tolerance
//! that is small beside the label's distance from the edge.

use crate::error::Result;
use crate::generators::region::measure::{MwRegionMeasure, measure};
use crate::generators::region::regions::Regions;
use crate::generators::region::scratch::Scratch;
use crate::generators::region::style::{MwFillRule, MwRegionStyle};
use crate::polygon::signed_area;
use crate::polygon::topology::{DirectedArc, Lists, Outline, Topology};
use crate::polygon::triangulate::{Goal, Rule};
use crate::polyline::{nearest_on_segment, rank_of};
use glam::{Vec2, Vec3};
use std::f32::consts::PI;

/// An outline with no more points than this keeps them all.
const MOST_POINTS_KEPT: usize = 256;
/// A label stands if it lies at least this many tolerances from the simplified edge.
const LEAST_CLEARANCE: f32 = 32.0;
/// The tolerances to try, as shares of the side of a square of the same area. The first suits a compact shape.
const TOLERANCES: [f32; 4] = [1.0 / 256.0, 1.0 / 1024.0, 1.0 / 4096.0, 1.0 / 16384.0];

#[derive(Default)]
pub struct Measures {
    of_regions: Vec<Option<MwRegionMeasure>>,
    /// No two of them share a region, which bounds their memory.
    of_unions: Vec<(Vec<u32>, MwRegionMeasure)>,
    outline: Outline,
    /// The area inside each ring of the outline, which is negative for a hole.
    ring_areas: Vec<f64>,
    /// The rings in which the label is sought.
    rings: Lists<[f32; 3]>,
    corners: Vec<Vec2>,
}

impl Measures {
    /// Measures the union of some regions, whose numbers rise, in the map's own units.
    pub fn get(&mut self, topology: &Topology, scratch: &mut Scratch, members: &[u32]) -> Result<MwRegionMeasure> {
        self.of_regions.resize(topology.region_count(), None);
        let known = match *members {
            [] => Some(MwRegionMeasure::default()),
            [region] => self.of_regions[region as usize],
            _ => self.of_unions.iter().find(|union| union.0 == members).map(|union| union.1),
        };
        if let Some(known) = known {
            return Ok(known);
        }
        let is_member = |region: u32| members.binary_search(&region).is_ok();
        self.outline.trace(topology, members.iter().copied(), is_member);
        let found = self.measure_outline(topology, scratch, members.len() > 1)?;
        if let [region] = *members {
            self.of_regions[region as usize] = Some(found);
        } else {
            self.of_unions.retain(|union| !union.0.iter().copied().any(is_member));
            self.of_unions.push((members.to_vec(), found));
        }
        Ok(found)
    }

    fn measure_outline(
        &mut self,
        topology: &Topology,
        scratch: &mut Scratch,
        may_overlap: bool,
    ) -> Result<MwRegionMeasure> {
        let edge_count = |directed: &DirectedArc| topology.arcs.vertices[directed.arc as usize].len() - 1;
        if self.outline.rings.items.iter().map(edge_count).sum::<usize>() > MOST_POINTS_KEPT {
            let area = self.find_areas(topology, scratch, may_overlap)?;
            for share in TOLERANCES {
                let tolerance = share * area.sqrt() as f32;
                self.simplify(topology, tolerance);
                let found = self.measure_rings(scratch)?;
                if found.area > 0.0 && self.distance_to_edge(found.label) >= LEAST_CLEARANCE * tolerance {
                    return Ok(MwRegionMeasure { area, ..found });
                }
            }
        }
        self.rings.clear();
        self.outline.add_points(topology, &mut self.rings);
        self.measure_rings(scratch)
    }

    /// Finds the area of each ring, and returns the area that they cover together.
    fn find_areas(&mut self, topology: &Topology, scratch: &mut Scratch, may_overlap: bool) -> Result<f64> {
        let filler = &mut scratch.shape.filler;
        filler.clear();
        self.ring_areas.clear();
        for ring in self.outline.rings.iter() {
            self.ring_areas.push(topology.ring_area(ring, &mut self.corners));
            if may_overlap {
                filler.add_ring(self.corners.iter().copied());
            }
        }
        if !may_overlap {
            return Ok(self.ring_areas.iter().sum::<f64>().max(0.0));
        }
        filler.run(Rule::NonZero, Goal::Triangles)?;
        let corners = |triangle: &[u32; 3]| triangle.map(|corner| filler.points[corner as usize].as_dvec2());
        // The triangles are clockwise, so their signed areas are negative.
        Ok(filler.triangles.iter().fold(0.0, |area, triangle| area - signed_area(corners(triangle))))
    }

    /// Sets the rings to the outline within a tolerance, without the islands that have no room for a label that stands.
    fn simplify(&mut self, topology: &Topology, tolerance: f32) {
        let Self { outline, ring_areas, rings, .. } = self;
        let least_area = f64::from(PI * (LEAST_CLEARANCE * tolerance).powi(2));
        rings.clear();
        for (ring, &area) in outline.rings.iter().zip(&*ring_areas) {
            if (0.0..least_area).contains(&area) {
                continue;
            }
            let start = rings.open_start();
            add_ring(topology, ring, rank_of(tolerance * tolerance), &mut rings.items);
            // The label must keep out of even the smallest hole.
            if rings.items.len() < start + 3 {
                rings.items.truncate(start);
                add_ring(topology, ring, 0, &mut rings.items);
            }
            rings.end_list();
        }
    }

    fn measure_rings(&self, scratch: &mut Scratch) -> Result<MwRegionMeasure> {
        let mut found = [MwRegionMeasure::default()];
        if self.rings.count() > 0 {
            let regions = Regions {
                points: &self.rings.items,
                ring_offsets: self.rings.offsets(),
                region_offsets: &[0, self.rings.count() as u32],
                style: MwRegionStyle { fill_rule: MwFillRule::NonZero, lift: 0.0, ..MwRegionStyle::default() },
                ..Regions::default()
            };
            measure(scratch, &regions, &mut found[..])?;
        }
        Ok(found[0])
    }

    fn distance_to_edge(&self, point: [f32; 3]) -> f32 {
        let in_plan = |corner: &[f32; 3]| (Vec3::from(*corner) - Vec3::from(point)).with_y(0.0);
        let mut least_squared = f32::MAX;
        for ring in self.rings.iter() {
            for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let nearest = nearest_on_segment(in_plan(from), in_plan(to), Vec3::ZERO);
                least_squared = least_squared.min(nearest.length_squared());
            }
        }
        least_squared.sqrt()
    }
}

/// Appends the points of a ring that have at least a given rank.
fn add_ring(topology: &Topology, ring: &[DirectedArc], least_rank: u8, points: &mut Vec<[f32; 3]>) {
    let arcs = &topology.arcs.vertices;
    for directed in ring {
        let arc = directed.arc as usize;
        let ranked = arcs[arc].iter().zip(&topology.ranks()[arcs.range(arc)]);
        let start = points.len();
        points.extend(ranked.filter(|&(_, &rank)| rank >= least_rank).map(|(&vertex, _)| topology.point(vertex)));
        if directed.is_reversed {
            points[start..].reverse();
        }
        // The next arc starts where this one ends.
        points.pop();
    }
}
