//! Rounds the corners between roads.
//!
//! A corner is wherever the edges of two roads cross in the open, whether or not their centre lines share a node. Its
//! kerb leaves each edge at the same distance from the corner, along the edge's own direction there. So between straight
//! edges it is an arc of a circle, which is written as a rational quadratic Bézier curve (Piegl and Tiller, 1997).
//!
//! ```text
//!   road |  |
//!      +-+  start
//!      |/|\
//!      |/|/'.
//!      |/o///'-.. end        o is the corner
//!      +//////////+------
//!        road
//! ```

use super::pads::{ARC_STEP, Pads};
use super::section::{LEFT, Leg, RIGHT};
use super::strands::Strands;
use crate::compact_sort::{Sorter, key_of};
use crate::extrude::junctions::rules::is_same_level;
use crate::polygon::segment::crossing;
use crate::polygon::{Bounds, BoxIndex};
use glam::Vec2;

/// A corner whose cosine is above this, which is 10 degrees, is left as it is.
const SLIGHT_COSINE: f32 = 0.985;
/// A kerb starts at most this many radii from its corner. At a fork of under 28 degrees it is then tighter.
const LONGEST_TANGENT: f32 = 4.0;
/// A kerb follows an edge until that has turned to this cosine, which is 30 degrees.
const FOLLOWED_COSINE: f32 = 0.866;
/// It follows at most this many legs.
const MOST_FOLLOWED: usize = 256;
/// A pad reaches this part of the half width into each road, so that it leaves no gap beside a curved edge.
const OVERLAP: f32 = 0.5;
/// Corners this many times the resolution apart are one corner, found twice.
const SAME_CORNER: f32 = 16.0;

/// An edge of a leg, which is travelled with the road on the left.
#[derive(Clone, Copy)]
struct Edge {
    leg: usize,
    side: usize,
}

/// Where the way along one edge turns right, on to another.
#[derive(Clone, Copy)]
struct Corner {
    point: Vec2,
    /// The edge that arrives, and the one that leaves.
    edges: [Edge; 2],
    /// How far from the corner the kerb would start if it had room, and how far it may.
    wanted: f32,
    tangent: f32,
}

/// The corners of a network, and the memory for rounding them.
#[derive(Default)]
pub struct Kerbs {
    corners: Vec<Corner>,
    /// Twice the number of each corner for the edge that arrives, and one more for the edge that leaves.
    order: Vec<u32>,
    sorter: Sorter,
}

impl Edge {
    /// Its ends, in the direction of travel.
    fn ends(self, strands: &Strands) -> [Vec2; 2] {
        let [from, to] = strands.leg(self.leg).edge(self.side);
        if self.side == RIGHT { [from, to] } else { [to, from] }
    }

    fn direction(self, strands: &Strands) -> Vec2 {
        let [from, to] = self.ends(strands);
        (to - from).normalize_or_zero()
    }

    /// The edge that follows, or the one before, round a hub too.
    fn step(self, strands: &Strands, is_onward: bool) -> Self {
        let strand = strands.owners[self.leg] as usize;
        let range = strands.sections.range(strand);
        let is_rising = (self.side == RIGHT) == is_onward;
        match is_rising {
            true if self.leg + 2 < range.end => Self { leg: self.leg + 1, ..self },
            false if self.leg > range.start => Self { leg: self.leg - 1, ..self },
            _ => {
                let arm = strands.arm(strands.neighbors[2 * strand + usize::from(is_rising)][usize::from(!is_onward)]);
                Self { leg: arm.leg, side: arm.sides[if is_onward { RIGHT } else { LEFT }] }
            }
        }
    }
}

/// Where a walk along edges ended.
struct Stop {
    point: Vec2,
    edge: Edge,
    length: f32,
}

fn walk(strands: &Strands, corner: &Corner, is_onward: bool, length: f32) -> Stop {
    let mut stop = Stop { point: corner.point, edge: corner.edges[usize::from(is_onward)], length: 0.0 };
    let first_direction = stop.edge.direction(strands);
    for _ in 0..MOST_FOLLOWED {
        let end = stop.edge.ends(strands)[usize::from(is_onward)];
        let run = stop.point.distance(end);
        if stop.length + run > length {
            return Stop { point: stop.point + (end - stop.point) * ((length - stop.length) / run), length, ..stop };
        }
        stop = Stop { point: end, length: stop.length + run, ..stop };
        let next = stop.edge.step(strands, is_onward);
        let start = next.ends(strands)[usize::from(!is_onward)];
        let [own, other] = [stop.edge, next].map(|edge| strands.leg(edge.leg).half_width());
        let is_unbroken = start.distance(end) <= OVERLAP * own && (own - other).abs() <= OVERLAP * OVERLAP * own;
        if !is_unbroken || next.direction(strands).dot(first_direction) < FOLLOWED_COSINE {
            break;
        }
        stop.edge = next;
    }
    stop
}

impl Kerbs {
    pub fn clear(&mut self) {
        self.corners.clear();
    }

    /// Notes the corners between two legs that overlap.
    pub fn find_corners(&mut self, strands: &Strands, legs: [usize; 2], radius: f32) {
        let resolution = strands.leg(legs[0]).resolution().max(strands.leg(legs[1]).resolution());
        for sides in [[LEFT, LEFT], [LEFT, RIGHT], [RIGHT, LEFT], [RIGHT, RIGHT]] {
            let [a, b] = [0, 1].map(|at| Edge { leg: legs[at], side: sides[at] });
            let [from, to] = a.ends(strands);
            let Some([t, _]) = crossing([from, to], b.ends(strands), -resolution) else { continue };
            let sine = a.direction(strands).perp_dot(b.direction(strands));
            let cosine = a.direction(strands).dot(b.direction(strands));
            if cosine < SLIGHT_COSINE && sine != 0.0 {
                let tangent = radius * ((1.0 - cosine) / sine.abs()).min(LONGEST_TANGENT);
                let edges = if sine < 0.0 { [a, b] } else { [b, a] };
                self.corners.push(Corner { point: from + (to - from) * t, edges, wanted: tangent, tangent });
            }
        }
    }

    /// Adds a pad for each corner that lies in the open. `index` holds the legs, whose texture coordinates are
    /// distances over `repeat_length`.
    pub fn add_pads(&mut self, strands: &Strands, index: &BoxIndex, repeat_length: f32, pads: &mut Pads) {
        self.corners.retain(|corner| !is_buried(strands, index, corner));
        let number = |edge: Edge| (2 * edge.leg + edge.side) as u64;
        self.sorter.sort(&mut self.corners, |corner| number(corner.edges[0]) << 32 | number(corner.edges[1]));
        self.share_edges(strands, repeat_length);
        for corner in &self.corners {
            add_kerb(strands, corner, pads);
        }
    }

    /// Where the kerbs of two corners on one edge would overlap, gives each half of the edge between them.
    fn share_edges(&mut self, strands: &Strands, repeat_length: f32) {
        let Self { corners, order, sorter } = self;
        // The side of a strand that an entry is on, and how far along it.
        let place = |corners: &[Corner], entry: u32| {
            let corner = &corners[entry as usize / 2];
            let Edge { leg, side } = corner.edges[entry as usize % 2];
            (2 * strands.owners[leg] + side as u32, strands.leg(leg).u_at(side, corner.point))
        };
        order.clear();
        order.extend(0..2 * corners.len() as u32);
        sorter.sort(order, |&entry| {
            let (side, along) = place(corners, entry);
            key_of(side, along)
        });
        for pair in order.windows(2).filter(|pair| pair[0] % 2 == 1 && pair[1] % 2 == 0) {
            let [first, second] = [pair[0] as usize / 2, pair[1] as usize / 2];
            let gap = corners[first].point.distance(corners[second].point);
            let is_apart = gap > SAME_CORNER * strands.leg(corners[first].edges[0].leg).resolution();
            let wanted = [corners[first].wanted, corners[second].wanted];
            let [from, to] = [place(corners, pair[0]), place(corners, pair[1])];
            if is_apart && from.0 == to.0 && (to.1 - from.1) * repeat_length < wanted[0] + wanted[1] {
                corners[first].tangent = corners[first].tangent.min((gap - wanted[1]).max(gap / 2.0));
                corners[second].tangent = corners[second].tangent.min((gap - wanted[0]).max(gap / 2.0));
            }
        }
    }
}

fn is_buried(strands: &Strands, index: &BoxIndex, corner: &Corner) -> bool {
    let point = corner.point;
    let own = strands.leg(corner.edges[0].leg);
    let holds = |leg: Leg| {
        // A corner on the square end of a leg is still buried, since the next leg carries on from there.
        let resolution = leg.resolution().max(own.resolution());
        let ring = leg.ring();
        (0..4).all(|at| {
            let edge = ring[(at + 1) % 4] - ring[at];
            let clearance = if at % 2 == 0 { 2.0 * resolution } else { -resolution };
            (point - ring[at]).perp_dot(edge) > clearance * edge.length()
        })
    };
    let mut is_buried = false;
    index.meeting(Bounds::of([point]), &mut |number| {
        let leg = strands.leg(number);
        is_buried = is_buried
            || (corner.edges.iter().all(|edge| edge.leg != number)
                && holds(leg)
                && is_same_level(leg.levels_at(point), own.levels_at(point)));
    });
    is_buried
}

fn add_kerb(strands: &Strands, corner: &Corner, pads: &mut Pads) {
    let both_ways = |length: f32| [false, true].map(|is_onward| walk(strands, corner, is_onward, length));
    let [mut start, mut end] = both_ways(corner.tangent);
    let tangent = start.length.min(end.length);
    if tangent < corner.tangent {
        [start, end] = both_ways(tangent);
    }
    if tangent <= SAME_CORNER * strands.leg(start.edge.leg).resolution() {
        return;
    }

    // The curve's control point is where the edges' directions at its two ends meet.
    let mut directions = [start.edge, end.edge].map(|edge| edge.direction(strands));
    let along = (end.point - start.point).perp_dot(directions[1]) / directions[0].perp_dot(directions[1]);
    let mut control = start.point + directions[0] * along;
    if !(control.is_finite() && control.distance(corner.point) < tangent / 2.0) {
        control = corner.point;
        directions = [control - start.point, end.point - control].map(Vec2::normalize_or_zero);
    }
    let turn = libm::atan2f(directions[1].perp_dot(directions[0]), directions[0].dot(directions[1]));
    if turn <= 0.0 {
        return;
    }
    let weight = libm::cosf(turn / 2.0);
    let steps = libm::ceilf(turn / ARC_STEP - ARC_STEP) as u32;
    let ring = &mut pads.rings.items;
    ring.push(start.point);
    for step in 1..steps {
        // This parameter divides a circle's arc evenly.
        let angle = turn * (step as f32 / steps as f32 - 0.5);
        let t = 0.5 + 0.5 * libm::tanf(angle / 2.0) / libm::tanf(turn / 4.0);
        let shares = [(1.0 - t) * (1.0 - t), 2.0 * weight * t * (1.0 - t), t * t];
        let offset = (start.point - control) * shares[0] + (end.point - control) * shares[2];
        ring.push(control + offset / (shares[0] + shares[1] + shares[2]));
    }

    let inward = |edge: Edge| edge.direction(strands).perp() * (OVERLAP * strands.leg(edge.leg).half_width());
    let [behind, ahead] = corner.edges.map(inward);
    ring.extend([end.point, end.point + inward(end.edge), corner.point + ahead]);
    ring.extend([corner.point + behind, start.point + inward(start.edge)]);
    pads.end_pad(corner.edges.map(|edge| edge.leg));
}
