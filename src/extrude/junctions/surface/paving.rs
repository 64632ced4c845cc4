//! A junction of roads: one patch that covers their union.
//!
//! Its outline is triangulated afresh, by Delaunay's rule. Each vertex takes a weighted mean of the heights that the
//! roads near it would have there. This is Shepard's method (1968), with weights that fade to nothing. A mouth's
//! grows without limit towards it, so the patch meets each road with that road's own height, slope and bank. Roads that
//! lie in one plane give a patch in that plane.
//!
//! Graded roads meet on a level platform, and may leave it as steeply as is allowed. The mean carries each one's slope
//! on over the platform, and the hump that this makes is too steep. So their patch keeps to the roads' own heights, unless
//! that is steeper still, as it can be in a fork whose roads are not quite at one height.

use super::faces::{Faces, PAVING, Vertex, raised};
use super::overlay::{Overlay, Piece, Role, edges_of};
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::junctions::plan::{LEFT, Leg, RIGHT};
use crate::extrude::junctions::rules::{Rules, resolution};
use crate::polygon::segment::nearest_fraction;
use crate::polygon::triangulate::{Filler, Flipper, Goal, Rings, Rule};
use crate::polygon::{Bounds, BoxIndex, signed_area};
use glam::{Vec2, Vec3, Vec3Swizzles};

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
    /// The height that each vertex of a graded patch has if it keeps to the roads' own.
    own_heights: Vec<f32>,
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
    /// Adds the patch of an overlay that has been loaded.
    pub fn pave(&mut self, overlay: &mut Overlay, rules: &Rules, is_graded: bool, faces: &mut Faces) -> Result {
        overlay.run(Goal::Boundary)?;
        let first = faces.vertices.len() as u32;
        self.outline.chain(&overlay.filler.points, &overlay.filler.boundary);
        self.filler.clear();
        self.sources.clear();
        let has_bridge = overlay.pieces.iter().any(|piece| piece.ends[0].layer > 0);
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
                None => uniform.unwrap_or_else(|| self.blend(overlay, rules, point)),
            };
            faces.span_shares.push(sample.span_shares);
            let uv = point / rules.paving_uv_size;
            faces.add([Vertex::upward(raised(point, sample.height), sample.slope, Vec2::X, uv, sample.color)]);
        }
        if is_graded && uniform.is_none() {
            self.keep_to_roads(overlay, rules.ramp_gradient, &mut faces.vertices[first as usize..]);
        }
        Ok(())
    }

    /// Gives the vertices of a patch the roads' own heights, unless that makes it steeper than it is and than it may be.
    #[inline(never)]
    fn keep_to_roads(&mut self, overlay: &Overlay, gradient: f32, vertices: &mut [Vertex]) {
        self.own_heights.clear();
        for (at, &Vertex { position, .. }) in vertices.iter().enumerate() {
            let is_pinned = self.is_pinned(overlay, at);
            self.own_heights.push(if is_pinned { position.y } else { self.own_height(overlay, gradient, position) });
        }
        let mut steepest_mean = gradient;
        let mut steepest_own = gradient;
        for corners in &self.filler.triangles {
            let mean = corners.map(|corner| vertices[corner as usize].position);
            let own = [0, 1, 2].map(|at| mean[at].with_y(self.own_heights[corners[at] as usize]));
            steepest_mean = steepest_mean.max(steepness(mean, overlay.resolution));
            steepest_own = steepest_own.max(steepness(own, overlay.resolution));
        }
        if steepest_own <= steepest_mean {
            vertices.iter_mut().zip(&self.own_heights).for_each(|(vertex, &height)| vertex.position.y = height);
        }
    }

    /// The height for a vertex, which is at its mean, that is within a gradient of all the legs near it.
    ///
    /// Each leg allows a range of heights, which widens with the distance from it. The middle of what they all allow is
    /// the mean of McShane's and Whitney's Lipschitz extensions. On the edge of a road, that is the road's own height.
    fn own_height(&self, overlay: &Overlay, gradient: f32, position: Vec3) -> f32 {
        let point = position.xz();
        let mut least = f32::MIN;
        let mut most = f32::MAX;
        self.index.meeting(Bounds::of([point]), &mut |number| {
            let Some(leg) = overlay.pieces.get(number).map(Piece::leg) else { return };
            let ring = leg.ring();
            let gap = (0..4).map(|at| distance([ring[at], ring[(at + 1) % 4]], point)).fold(f32::MAX, f32::min);
            let [height, _] = leg.levels_at(point);
            least = least.max(height - gradient * gap);
            most = most.min(height + gradient * gap);
        });
        if least > most {
            // Roads overlap at different heights here, and allow none. The mean spreads the step between them.
            return position.y.max(most).min(least);
        }
        let has_legs = most < f32::MAX;
        if has_legs { least.midpoint(most) } else { position.y }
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

/// The gradient of a triangle, less what rounding may have added to it. That is much for a sliver.
#[inline(never)]
fn steepness([a, b, c]: [Vec3; 3], plan_resolution: f32) -> f32 {
    let normal = (b - a).cross(c - a);
    let perimeter = a.distance(b) + b.distance(c) + c.distance(a);
    let rounding = (plan_resolution + resolution(a.y.abs())) * perimeter;
    (normal.xz().length() - rounding) / normal.y.abs().max(f32::MIN_POSITIVE)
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
