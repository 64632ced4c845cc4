//! Lays the shapes of one junction over one another.
//!
//! Edges that should lie on each other are a rounding error apart, and an exact union would keep the hairline between
//! them. So the rings are snapped first, in the manner of snap rounding (Hobby, 1999): near points are welded, and an
//! edge that passes near a point is bent through it. The sweep line does the rest.
//!
//! Invariant: the corners of a mouth are *pinned*. One moves only onto another, as where one storey stands on another.

use crate::compact_sort::{Sorter, key_of};
use crate::error::Result;
use crate::extrude::junctions::plan::{LEFT, Leg, Part, RIGHT, Section};
use crate::extrude::junctions::tools::{NONE, PointIndex, refill};
use crate::polygon::Bounds;
use crate::polygon::predicates::side;
use crate::polygon::segment::nearest_fraction;
use crate::polygon::topology::Lists;
use crate::polygon::triangulate::{Filler, Goal, Rule};
use glam::{DVec2, Vec2};
use std::ops::Range;

/// Two runs of welding and splitting bend an edge by less than this many times the resolution.
const GREATEST_BEND: f64 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Part of a leg.
    Leg,
    /// A wedge, a taper or a kerb.
    Pad,
    /// A slice of an opening.
    Hole,
}

/// One shape of a junction.
#[derive(Clone, Copy)]
pub struct Piece {
    pub role: Role,
    /// The cross-sections that give it its levels.
    pub ends: [Section; 2],
    /// The numbers of the legs whose textures it carries on.
    pub legs: [u32; 2],
    /// Whether each end is a mouth.
    pub has_mouth: [bool; 2],
}

/// Where a stretch meets the junction.
#[derive(Clone, Copy)]
pub struct Mouth {
    pub section: Section,
    /// The piece that ends here.
    pub piece: u32,
    /// Which of its ends this is.
    pub end: usize,
}

/// The shapes of one junction, and the memory for snapping them.
#[derive(Default)]
pub struct Overlay {
    /// The legs of paths that run right through come first, then the other legs, then the pads.
    pub pieces: Vec<Piece>,
    pub mouths: Vec<Mouth>,
    /// The points of each piece's ring.
    pub rings: Lists<u32>,
    /// After `run`, the points and the results.
    pub filler: Filler,
    /// The distance within which points are welded.
    pub resolution: f32,
    points: Vec<Vec2>,
    /// The points that each piece was given, before any was added to its edges.
    given: Vec<Range<usize>>,
    /// For each point, twice the number of its mouth plus its side, or `NONE`.
    pins: Vec<u32>,
    /// The point that each is welded to.
    targets: Vec<u32>,
    spare_rings: Lists<u32>,
    /// The points on one edge, each with its fraction of the way.
    splits: Vec<(f32, u32)>,
    index: PointIndex,
    sorter: Sorter,
}

impl Piece {
    pub fn leg(&self) -> Leg<'_> {
        Leg { from: &self.ends[0], to: &self.ends[1] }
    }
}

impl Overlay {
    /// Takes the shapes of a junction.
    pub fn load(&mut self, part: &Part) {
        self.pieces.clear();
        self.mouths.clear();
        self.rings.clear();
        self.points.clear();
        self.given.clear();
        self.pins.clear();
        self.resolution = 0.0;
        let spans = part.spans;
        let path = |at: usize| spans.get(at).map(|span| part.leg(span.legs().start).from.path);
        for is_through in [true, false] {
            for (at, &span) in spans.iter().enumerate() {
                if is_through != (path(at) == path(at + 1) || path(at) == path(at.wrapping_sub(1))) {
                    continue;
                }
                let legs = span.legs();
                for number in legs.clone() {
                    let has_mouth =
                        [number == legs.start && span.has_mouth[0], number + 1 == legs.end && span.has_mouth[1]];
                    let piece =
                        Piece { role: Role::Leg, ends: part.ends(span, number), legs: [number as u32; 2], has_mouth };
                    self.resolution = self.resolution.max(part.leg(number).resolution());
                    self.add_piece(piece, &piece.leg().ring());
                    (0..2).filter(|&end| has_mouth[end]).for_each(|end| self.pin(end));
                }
            }
        }
        for (pad, ring) in part.pads() {
            let leg = part.leg(pad.legs[0] as usize);
            let mut piece =
                Piece { role: Role::Pad, ends: [*leg.from, *leg.to], legs: pad.legs, has_mouth: [false; 2] };
            if let Some(levels) = pad.hole {
                piece.role = Role::Hole;
                for (corner, (end, side)) in RING_CORNERS.into_iter().enumerate() {
                    piece.ends[end].rims[side].point = ring[corner];
                    piece.ends[end].rims[side].levels = levels[end];
                }
            }
            self.add_piece(piece, ring);
        }
    }

    fn add_piece(&mut self, piece: Piece, ring: &[Vec2]) {
        self.pieces.push(piece);
        self.given.push(self.points.len()..self.points.len() + ring.len());
        self.rings.items.extend((self.points.len() as u32..).take(ring.len()));
        self.rings.end_list();
        self.points.extend_from_slice(ring);
        self.pins.resize(self.points.len(), NONE);
    }

    /// Makes one end of the latest piece a mouth.
    fn pin(&mut self, end: usize) {
        let first = self.points.len() - RING_CORNERS.len();
        for (corner, (_, side)) in RING_CORNERS.into_iter().enumerate().filter(|(_, corner)| corner.0 == end) {
            self.pins[first + corner] = (2 * self.mouths.len() + side) as u32;
        }
        let piece = self.pieces.len() - 1;
        self.mouths.push(Mouth { section: self.pieces[piece].ends[end], piece: piece as u32, end });
    }

    /// The mouth of which a point is a corner, and on which side.
    pub fn pin_of(&self, point: u32) -> Option<(&Mouth, usize)> {
        let pin = *self.pins.get(point as usize)? as usize;
        Some((self.mouths.get(pin / 2)?, pin % 2))
    }

    /// The left and right corners at one end of a leg, where welding has put them.
    pub fn corners_of(&self, piece: u32, end: usize) -> [Vec2; 2] {
        let ring = &self.points[self.given[piece as usize].clone()];
        [ring[end], ring[RING_CORNERS.len() - 1 - end]]
    }

    /// Whether any of its roads may be below the ground.
    pub fn is_in_tunnel(&self) -> bool {
        self.pieces.iter().any(|piece| piece.ends[0].layer < 0)
    }

    pub fn is_mouth(&self, edge: [u32; 2]) -> bool {
        let [a, b] = edge.map(|point| self.pins.get(point as usize).copied().unwrap_or(NONE));
        a != NONE && a ^ 1 == b
    }

    /// Whether one of the filler's points, which a piece touches, is on the mouth at one end of it.
    pub fn is_on_mouth(&self, piece: u32, end: usize, number: u32) -> bool {
        let point = self.filler.points[number as usize];
        let [left, right] = self.corners_of(piece, end);
        let is_near = (right - left).perp_dot(point - left).abs() <= 2.0 * self.resolution * left.distance(right);
        let is_new_crossing = number as usize >= self.points.len();
        if !is_near || is_new_crossing || point == left || point == right {
            return is_near;
        }
        // A point of the piece's side can be as near to that line, so the ring decides.
        let [from, to] = if end == 0 { [right, left] } else { [left, right] };
        let ring = &self.rings[piece as usize];
        let twice_round = ring.iter().chain(ring).map(|&at| self.points[at as usize]);
        twice_round.skip_while(|&at| at != from).take_while(|&at| at != to).any(|at| at == point)
    }

    /// Snaps the rings, and has the filler unite them.
    pub fn run(&mut self, goal: Goal) -> Result {
        self.weld();
        self.split_edges();
        self.filler.clear();
        self.filler.points.extend_from_slice(&self.points);
        for (piece, ring) in self.pieces.iter().zip(self.rings.iter()) {
            for edge in edges_of(ring).filter(|edge| edge[0] != edge[1]) {
                self.filler.add_edge(edge, (piece.role != Role::Hole).into());
            }
        }
        self.filler.run(Rule::Positive, goal)
    }

    /// Makes the crossings of the last run points of the next, in which every ring then passes exactly through them.
    pub fn keep_crossings(&mut self) {
        self.points.extend_from_slice(&self.filler.points[self.points.len()..]);
        self.pins.resize(self.points.len(), NONE);
    }

    /// Whether a piece's ring winds round a point.
    pub fn covers(&self, piece: usize, point: DVec2) -> bool {
        // Crossings can give a ring hundreds of points, which matter only very near its edges.
        let given = &self.points[self.given[piece].clone()];
        let mut winding = 0;
        let mut from = given[given.len() - 1].as_dvec2();
        let bend = GREATEST_BEND * f64::from(self.resolution);
        for to in given.iter().map(|corner| corner.as_dvec2()) {
            let area = (to - from).perp_dot(point - from);
            if area * area < bend * bend * from.distance_squared(to) {
                let at = |number: u32| self.points[number as usize].as_dvec2();
                return edges_of(&self.rings[piece]).map(|[from, to]| turns(at(from), at(to), point)).sum::<i32>() > 0;
            }
            winding += turns(from, to, point);
            from = to;
        }
        winding > 0
    }

    pub fn bounds(&self, piece: usize) -> Bounds {
        Bounds::of(self.rings[piece].iter().map(|&point| self.points[point as usize]))
    }

    /// Moves each point to the first near one that has stayed where it is. Pinned points have the first turn.
    fn weld(&mut self) {
        let Self { points, pins, targets, index, resolution, .. } = self;
        index.build(points);
        refill(targets, points.iter().map(|_| NONE));
        for is_pinned in [true, false] {
            for (number, &point) in points.iter().enumerate() {
                if targets[number] == NONE && (pins[number] != NONE) == is_pinned {
                    index.within(Bounds { min: point, max: point }.grown(*resolution), number, |near| {
                        if targets[near] == NONE {
                            targets[near] = number as u32;
                        }
                    });
                }
            }
        }
        // The filler takes the first of several points in one place, so those that move are put exactly on their
        // targets, and share their pins.
        for number in 0..points.len() {
            points[number] = points[targets[number] as usize];
            pins[number] = pins[targets[number] as usize];
        }
    }

    fn split_edges(&mut self) {
        std::mem::swap(&mut self.rings, &mut self.spare_rings);
        self.rings.clear();
        for ring in 0..self.spare_rings.count() {
            let range = self.spare_rings.range(ring);
            for at in range.clone() {
                let next = if at + 1 == range.end { range.start } else { at + 1 };
                let edge = [at, next].map(|at| self.targets[self.spare_rings.items[at] as usize]);
                if edge[0] != edge[1] {
                    self.rings.items.push(edge[0]);
                    self.add_splits(edge);
                }
            }
            self.rings.end_list();
        }
    }

    /// Adds to the open ring the points that lie on an edge, in order.
    fn add_splits(&mut self, edge: [u32; 2]) {
        let Self { points, targets, splits, resolution, .. } = self;
        // Measuring from the same end, whichever way the edge runs, gives both of its rings the same points.
        let is_reversed = edge[0] > edge[1];
        let ends = [edge[0].min(edge[1]), edge[0].max(edge[1])].map(|end| points[end as usize]);
        let along = (ends[1] - ends[0]).as_dvec2();
        let greatest_area = f64::from(*resolution) * along.length();
        splits.clear();
        let leftmost = edge[usize::from(points[edge[1] as usize].x < points[edge[0] as usize].x)];
        self.index.within(Bounds::of(ends).grown(*resolution), leftmost as usize, |number| {
            let point = points[number];
            let is_other = targets[number] == number as u32 && !edge.contains(&(number as u32));
            if is_other && along.perp_dot(point.as_dvec2() - ends[0].as_dvec2()).abs() <= greatest_area {
                let t = nearest_fraction(ends, point);
                if t > 0.0 && t < 1.0 {
                    splits.push((t, number as u32));
                }
            }
        });
        if splits.len() > 1 {
            self.sorter.sort(splits, |&(t, number)| key_of(0, t) << 32 | u64::from(number));
        }
        if is_reversed {
            splits.reverse();
        }
        self.rings.items.extend(splits.iter().map(|&(_, number)| number));
    }
}

/// What an edge adds to the number of times that its ring winds clockwise round a point.
fn turns(from: DVec2, to: DVec2, point: DVec2) -> i32 {
    let rises = to.y > point.y;
    let crosses = (from.y > point.y) != rises && (side(from, to, point) > 0.0) == rises;
    i32::from(crosses) * if rises { -1 } else { 1 }
}

/// The end and the side of each corner of a leg's ring.
const RING_CORNERS: [(usize, usize); 4] = [(0, LEFT), (1, LEFT), (1, RIGHT), (0, RIGHT)];

pub fn edges_of(ring: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    ring.iter().zip(ring.iter().skip(1).chain(ring.first())).map(|(&from, &to)| [from, to])
}
