//! The whole of one path as the network has it: snapped, on any ground, and with what is left undrawn put back.
//!
//! Openings are placed along a course, and followers move along it. Distances count from the path's own start, so they
//! stay put when that start is carried on or cut back, and when only part of the path is drawn.

use super::lines::{LineMaker, shift, station_along};
use super::style::MwNetworkStyle;
use crate::extrude::junctions::{Graph, MwNetworkArm, Station};
use crate::extrude::openings::PlainPoint;
use crate::hash;
use glam::{Vec2, Vec3};
use safer_ffi::layout::derive_ReprC;

/// Walls that part at less than this sine, which is 15 degrees, run along each other and make no junction.
const ALONGSIDE_SINE: f32 = 0.26;

/// One point of a path as a network draws it.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MwNetworkPoint {
    /// Where the path runs, before its offset.
    pub position: [f32; 3],
    /// What multiplies the style's width and height.
    pub size: [f32; 2],
    /// The degrees that it is banked, clockwise as seen from behind.
    pub roll: f32,
}

/// The course of one path.
#[derive(Default)]
pub struct Course {
    /// The middle of its profile.
    stations: Vec<Station>,
    /// How far along the path others reach that meet it at each station, or zero if none does.
    junctions: Vec<f32>,
    /// The distance in plan along the stations to where the first link starts.
    pub lead: f32,
    /// The distance in plan round a loop whose links run on through its seam.
    pub lap: Option<f32>,
    /// The stations without the path's offset, each with its distance.
    line: Vec<Station>,
}

fn run_of(stations: &[Station]) -> f32 {
    stations.windows(2).map(|leg| f64::from(leg[0].plan().distance(leg[1].plan()))).sum::<f64>() as f32
}

impl Course {
    /// Follows one path. Returns whether any of it is drawn.
    pub fn trace(&mut self, lines: &LineMaker, graph: &Graph, path: usize, style: &MwNetworkStyle) -> bool {
        self.stations.clear();
        self.junctions.clear();
        self.lead = 0.0;
        self.lap = None;
        graph.links_of(path).for_each(|link| self.add_link(graph, link));
        if self.stations.len() < 2 {
            return false;
        }
        let drawn = &lines.drawn.new[path];
        let heading = (drawn[1].plan() - drawn[0].plan()).normalize_or_zero();
        let moved = (self.stations[0].plan() - drawn[0].plan()).dot(heading);
        self.add_undrawn(drawn, &lines.wholes.new[path]);
        let is_loop = self.stations[0].point == self.stations[self.stations.len() - 1].point;

        self.line.clone_from(&self.stations);
        shift(&mut self.line, -Vec2::from(lines.options[path].offset), style);
        let mut distance = if is_loop || drawn[0].distance > 0.0 { 0.0 } else { moved };
        for at in 0..self.line.len() {
            distance += self.line[at.max(1) - 1].point.distance(self.line[at].point);
            self.line[at].distance = distance;
        }
        true
    }

    /// The points of the last trace, from a distance of zero onwards.
    pub fn points(&self, style: &MwNetworkStyle) -> impl Iterator<Item = MwNetworkPoint> {
        let [first, second] = [self.line[0], self.line[1]];
        let start = match first.distance {
            ..0.0 => station_along(&self.line, 0.0),
            _ => Station {
                point: first.point + (first.point - second.point).normalize_or_zero() * first.distance,
                ..first
            },
        };
        std::iter::once(start).chain(self.line.iter().copied().filter(|station| station.distance > 0.0)).map(
            |station| {
                let width = 2.0 * station.half_width * (1.0 + station.bank * station.bank).sqrt();
                MwNetworkPoint {
                    position: station.point.into(),
                    size: [width / style.width, if style.is_road() { 1.0 } else { station.height / style.height }],
                    roll: -libm::atanf(station.bank).to_degrees(),
                }
            },
        )
    }

    /// Makes `wall` the wall along the last trace.
    ///
    /// An offset makes each leg longer or shorter at a corner, but an opening stays square to its place on the path. So
    /// the outside of a corner counts as no distance, and the distance jumps at the inside of one.
    pub fn make_wall(&self, wall: &mut Vec<PlainPoint>) {
        wall.clear();
        let mut add = |station: Station, distance: f32, junction: f32| {
            let distance = wall.last().map_or(distance, |last| last.distance.max(distance));
            let size = Vec2::new(2.0 * station.half_width, station.height);
            wall.push(PlainPoint { origin: station.point, distance, size, junction });
        };
        for ((leg, line), junctions) in
            self.stations.windows(2).zip(self.line.windows(2)).zip(self.junctions.windows(2))
        {
            let (heading, length) = (leg[1].plan() - leg[0].plan()).normalize_and_length();
            let [start, end] =
                [0, 1].map(|end| if length > 0.0 { (leg[end].plan() - line[end].plan()).dot(heading) } else { 0.0 });
            let has_room = (end.max(0.0) - start.min(0.0)) < length;
            add(leg[0], line[0].distance + start.max(0.0), junctions[0]);
            if has_room && start < -leg[0].resolution() {
                add(leg[0].towards(&leg[1], -start / length), line[0].distance, 0.0);
            }
            if has_room && end > leg[1].resolution() {
                add(leg[0].towards(&leg[1], 1.0 - end / length), line[1].distance, 0.0);
            }
            add(leg[1], line[1].distance + end.min(0.0), junctions[1]);
        }
    }

    /// Folds the last trace into a hash.
    pub fn hash(&self) -> u64 {
        let hash = hash::floats(hash::floats(0, &self.junctions), &[self.lead, self.lap.unwrap_or(0.0)]);
        self.stations
            .iter()
            .zip(&self.line)
            .fold(hash, |hash, (station, own)| own.hash(own.distance, station.hash(0.0, hash)))
    }

    /// Appends a link's stations, with the junction at each of its ends.
    fn add_link(&mut self, graph: &Graph, link: usize) {
        let stations = &graph.stations[link];
        let is_joined = self.stations.last().is_some_and(|last| last.point == stations[0].point);
        let first = self.stations.len() - usize::from(is_joined);
        self.stations.extend_from_slice(&stations[usize::from(is_joined)..]);
        self.junctions.resize(self.stations.len(), 0.0);
        let ends = &graph.links[link];
        let forward = MwNetworkArm { link: link as u32, node: ends.to, is_reversed: 0 };
        let backward = MwNetworkArm { node: ends.from, is_reversed: 1, ..forward };
        let arriving = self.junctions[if is_joined { first } else { first.max(1) - 1 }];
        self.junctions[first] = junction_reach(graph, ends.from, forward).max(arriving);
        self.junctions[self.stations.len() - 1] = junction_reach(graph, ends.to, backward);
    }

    /// Puts back the stations before and after what is drawn, at the height of the end that they carry on from.
    fn add_undrawn(&mut self, drawn: &[Station], whole: &[Station]) {
        let Some(&Station { distance: length, .. }) = whole.last() else { return };
        let [start, end] = [drawn[0], drawn[drawn.len() - 1]];
        let rises =
            [self.stations[0].point.y - start.point.y, self.stations[self.stations.len() - 1].point.y - end.point.y];
        let between = |from: f32, to: f32, rise: f32| {
            let stations = whole.iter().filter(move |station| from < station.distance && station.distance < to);
            stations.map(move |station| Station { point: station.point + Vec3::Y * rise, ..*station })
        };
        let link_count = self.stations.len();
        let head_count = if end.distance > length {
            // The links run through the seam, so the gap closes the loop, which then starts at the seam again.
            let gap = |station: &Station| station.plan().distance(whole[0].plan());
            let seam = (0..link_count).min_by(|&a, &b| gap(&self.stations[a]).total_cmp(&gap(&self.stations[b])));
            self.stations.extend(between(end.distance - length, start.distance, rises[1]));
            self.stations.len() - seam.unwrap_or(0)
        } else {
            self.stations.extend(between(end.distance, f32::MAX, rises[1]));
            let count = self.stations.len();
            self.stations.extend(between(f32::MIN, start.distance, rises[0]));
            self.stations.len() - count
        };
        self.junctions.resize(self.stations.len(), 0.0);
        self.stations.rotate_right(head_count);
        self.junctions.rotate_right(head_count);
        if end.distance > length {
            self.stations.push(self.stations[0]);
            self.junctions.push(self.junctions[0]);
            self.lap = Some(run_of(&self.stations));
        } else if whole[0].point == whole[whole.len() - 1].point {
            let last = self.stations.len() - 1;
            self.stations[last].point = self.stations[0].point;
        }
        self.lead = run_of(&self.stations[..=head_count]);
    }
}

/// How far along one of a node's arms the others reach: to where the last of their faces crosses its own.
fn junction_reach(graph: &Graph, node: u32, arm: MwNetworkArm) -> f32 {
    let (heading, half_width) = graph.departure(arm);
    let mut reach = 0.0_f32;
    for &other in graph.arms_of(node) {
        let (other_heading, other_half_width) = graph.departure(other);
        let sine = heading.perp_dot(other_heading).abs();
        // A node with two arms of one path is only a bend.
        let is_bend = graph.arms_of(node).len() == 2
            && graph.links[other.link as usize].path == graph.links[arm.link as usize].path;
        if sine > ALONGSIDE_SINE && !is_bend {
            reach = reach.max((other_half_width + half_width * heading.dot(other_heading)) / sine);
        }
    }
    reach
}
