//! A junction of roads: one patch that covers their union.
//!
//! Its outline is triangulated afresh, by Delaunay's rule. Each vertex takes a weighted mean of the heights that the
//! roads near it would have there. This is Shepard's method (1968), with weights that fade to nothing. A mouth's
//! grows without limit towards it, so the patch meets each road with that road's own height, slope and bank. Roads that
//! lie in one plane give a patch in that plane.

use super::faces::{Faces, PAVING, Vertex, raised};
use super::overlay::{Overlay, Piece, Role, edges_of};
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::junctions::plan::{LEFT, Leg, RIGHT};
use crate::extrude::junctions::rules::Rules;
use crate::polygon::segment::nearest_fraction;
use crate::polygon::triangulate::{Filler, Flipper, Goal, Rings, Rule};
use crate::polygon::{Bounds, BoxIndex, signed_area};
use glam::{Vec2, Vec3};

/// A road has a say out to this many half widths from its centre line, and as many kerb radii more.
const REACH: f32 = 2.0;
/// A hole is paved over if the circle that fits in it has a radius of less than about this part of a half width.
const SMALLEST_ISLAND: f32 = 0.05;
/// A mouth's weight is greatest at this part of the reach from it, which keeps it finite.
const NEAREST: f32 = 1e-4;

/// The memory for paving.
#[derive(Default)]
pub struct Paver {
    outline: Rings,
    filler: Filler,
    flipper: Flipper,
    /// The overlay's number for each point of the outline.
    sources: Vec<u32>,
    /// The legs, and after them the mouths.
    index: BoxIndex,
    near: Vec<usize>,
}

/// The surface at one point.
#[derive(Clone, Copy)]
struct Sample {
    height: f32,
    slope: Vec2,
    color: MwColor,
    span_shares: Vec3,
}

fn distance(segment: [Vec2; 2], point: Vec2) -> f32 {
    point.distance(segment[0].lerp(segment[1], nearest_fraction(segment, point)))
}

/// The surface of a leg at a fraction of its length, carried on as a plane to a point.
fn carried_on(leg: Leg, t: f32, point: Vec2) -> Sample {
    let section = leg.divide(t);
    let slope = section.slope(&section.facings[0], 0);
    let height = section.rims[LEFT].levels[0].midpoint(section.rims[RIGHT].levels[0]);
    Sample {
        height: height + slope.dot(point - section.center),
        slope,
        color: section.facings[0].color,
        span_shares: section.span_shares(),
    }
}

impl Paver {
    /// Adds the patch of an overlay that has been loaded. `floor` gives the least height at a point.
    pub fn pave(
        &mut self,
        overlay: &mut Overlay,
        rules: &Rules,
        floor: &dyn Fn(Vec2) -> Result<f32>,
        faces: &mut Faces,
    ) -> Result {
        overlay.run(Goal::Boundary)?;
        let first = faces.vertices.len() as u32;
        self.outline.chain(&overlay.filler.points, &overlay.filler.boundary);
        self.filler.clear();
        self.sources.clear();
        let has_bridge = overlay.pieces.iter().any(|piece| piece.ends[0].layer > 0);
        let is_in_tunnel = overlay.is_in_tunnel();
        for ring in self.outline.iter().filter(|ring| !is_pothole(overlay, ring)) {
            let start = first + self.sources.len() as u32;
            for (at, edge) in (0..).zip(edges_of(ring)) {
                if !overlay.is_mouth(edge) {
                    let [from, to] = edge.map(|point| overlay.filler.points[point as usize]);
                    let is_on_bridge = has_bridge && is_on_bridge(overlay, from.midpoint(to));
                    faces.edges.push(([start + at, start + (at + 1) % ring.len() as u32], is_on_bridge));
                }
            }
            self.sources.extend_from_slice(ring);
            self.filler.add_ring(ring.iter().map(|&point| overlay.filler.points[point as usize]));
        }
        self.filler.run(Rule::Positive, Goal::Triangles)?;
        self.flipper.relax(&self.filler.points, &mut self.filler.triangles);
        faces.triangles[PAVING]
            .extend(self.filler.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
        for corners in self.filler.triangles.iter().filter(|_| has_bridge) {
            if corners.iter().any(|&corner| is_on_bridge(overlay, self.filler.points[corner as usize])) {
                faces.decks.push(corners.map(|corner| first + corner));
            }
        }

        let uniform = uniform_sample(overlay);
        if uniform.is_none() {
            self.index_roads(overlay, rules);
        }
        for at in 0..self.filler.points.len() {
            let point = self.filler.points[at];
            let sample = match self.sources.get(at).and_then(|&source| overlay.pin_of(source)) {
                Some((mouth, side)) => {
                    let facing = &mouth.section.facings[mouth.end];
                    let slope = mouth.section.slope(facing, 0);
                    Sample {
                        height: mouth.section.rims[side].levels[0],
                        slope,
                        color: facing.color,
                        span_shares: mouth.section.span_shares(),
                    }
                }
                None => {
                    let sample = uniform.unwrap_or_else(|| self.blend(overlay, rules, point));
                    if is_in_tunnel { sample } else { Sample { height: sample.height.max(floor(point)?), ..sample } }
                }
            };
            faces.span_shares.push(sample.span_shares);
            let uv = point / rules.paving_uv_size;
            faces.add([Vertex::upward(raised(point, sample.height), sample.slope, Vec2::X, uv, sample.color)]);
        }
        Ok(())
    }

    /// Whether a vertex of the last patch, counted from its first, is a corner of a mouth.
    pub fn is_pinned(&self, overlay: &Overlay, vertex: usize) -> bool {
        self.sources.get(vertex).is_some_and(|&source| overlay.pin_of(source).is_some())
    }

    fn index_roads(&mut self, overlay: &Overlay, rules: &Rules) {
        let legs = overlay.pieces.iter().filter(|piece| piece.role == Role::Leg).map(|piece| piece.leg());
        let mouths = overlay.mouths.iter().map(|mouth| overlay.pieces[mouth.piece as usize].leg());
        let numbers = (0..).take(legs.clone().count()).chain(overlay.pieces.len() as u32..);
        self.index.build(numbers.zip(legs.chain(mouths).map(|leg| leg.bounds().grown(reach_of(leg, rules)))));
    }

    fn blend(&mut self, overlay: &Overlay, rules: &Rules, point: Vec2) -> Sample {
        self.near.clear();
        self.index.meeting(Bounds::of([point]), &mut |number| self.near.push(number));
        // A running mean, which keeps its precision far above zero.
        let nearest = self.near.iter().find(|&&number| number < overlay.pieces.len()).copied().unwrap_or(0);
        let leg = overlay.pieces[nearest].leg();
        let mut mean = carried_on(leg, leg.fraction(point), point);
        let mut total = 0.0;
        let mut lowest = f32::MAX;
        for &number in &self.near {
            let (sample, weight) = match number.checked_sub(overlay.pieces.len()) {
                None => {
                    let leg = overlay.pieces[number].leg();
                    let rims = leg.from.rims.iter().chain(&leg.to.rims);
                    lowest = rims.fold(lowest, |lowest, rim| lowest.min(rim.levels[0]));
                    let reach = reach_of(leg, rules);
                    let closeness = (1.0 - distance([leg.from.center, leg.to.center], point) / reach).max(0.0);
                    // A curve of many short legs has no more say than one long leg.
                    let share = (leg.from.run / reach).min(1.0);
                    (carried_on(leg, leg.fraction(point), point), closeness * closeness * share)
                }
                Some(mouth) => {
                    let mouth = &overlay.mouths[mouth];
                    let leg = overlay.pieces[mouth.piece as usize].leg();
                    let gap = distance(mouth.section.rims.map(|rim| rim.point), point) / reach_of(leg, rules);
                    let closeness = (1.0 - gap).max(0.0);
                    (carried_on(leg, mouth.end as f32, point), closeness * closeness / gap.max(NEAREST))
                }
            };
            if weight > 0.0 {
                total += weight;
                let share = weight / total;
                let surface = |sample: Sample| sample.slope.extend(sample.height);
                let Vec3 { x, y, z } = surface(mean) + (surface(sample) - surface(mean)) * share;
                mean = Sample {
                    height: z,
                    slope: Vec2::new(x, y),
                    color: mean.color.lerp(sample.color, share),
                    span_shares: mean.span_shares.lerp(sample.span_shares, share),
                };
            }
        }
        // A ramp's slope, carried on past its foot, would dig a dip in the level roads there.
        if lowest < f32::MAX {
            mean.height += (1.0 - mean.span_shares.x - mean.span_shares.y) * (lowest - mean.height).max(0.0);
        }
        mean
    }
}

/// Whether the leg that is nearest to a point is on a bridge.
#[inline(never)]
fn is_on_bridge(overlay: &Overlay, point: Vec2) -> bool {
    let gap = |piece: &Piece| distance([piece.ends[0].center, piece.ends[1].center], point);
    overlay.pieces.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).is_some_and(|piece| piece.ends[0].layer > 0)
}

/// Whether a ring of the outline is round a hole too small or too thin to be an island.
fn is_pothole(overlay: &Overlay, ring: &[u32]) -> bool {
    let point = |number: u32| overlay.filler.points[number as usize];
    let area = signed_area(ring.iter().map(|&number| point(number).as_dvec2())) as f32;
    let perimeter = || edges_of(ring).map(|[from, to]| point(from).distance(point(to))).sum::<f32>();
    let least_radius = SMALLEST_ISLAND * overlay.pieces[0].leg().half_width() + overlay.resolution;
    area >= 0.0 && 2.0 * area <= least_radius * perimeter()
}

fn reach_of(leg: Leg, rules: &Rules) -> f32 {
    REACH * (leg.half_width() + rules.kerb_radius)
}

/// The surface everywhere, if all the roads are level, at one height and of one colour.
fn uniform_sample(overlay: &Overlay) -> Option<Sample> {
    let first = overlay.pieces.first()?.leg();
    let sample = Sample {
        height: first.from.rims[LEFT].levels[0],
        slope: Vec2::ZERO,
        color: first.color(0.0),
        span_shares: Vec3::ZERO,
    };
    let is_same = |leg: Leg| {
        let colors = [leg.from.facings[1].color, leg.to.facings[0].color];
        leg.is_level() && leg.from.rims[LEFT].levels[0] == sample.height && colors == [sample.color; 2]
    };
    overlay.pieces.iter().all(|piece| piece.role != Role::Leg || is_same(piece.leg())).then_some(sample)
}
