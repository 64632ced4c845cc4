//! The ideal surface of a sweep: the profile moved along the curve, with size and roll interpolated.
//!
//! It shares no code with the generators. It has no caps. At a hard corner the profile turns on the spot, as in a round
//! join, and on the inside of a tight bend it passes through itself.

use crate::surface::Surface;
use glam::{DQuat, DVec2, DVec3, Vec3};
use std::f64::consts::TAU;

/// The most that the profile turns between two rows at a hard corner, in radians.
const CORNER_STEP: f64 = TAU / 180.0;

/// A profile and the path that it follows. Size and roll change evenly with the curve's parameter.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// Seen from behind, x points right and y up. A closed profile repeats its first point.
    pub profile: Vec<DVec2>,
    /// The points of the path. No two in a row are the same.
    pub points: Vec<DVec3>,
    /// What multiplies the profile at each point, or nothing.
    pub sizes: Vec<DVec2>,
    /// The degrees that the profile turns at each point, clockwise as seen from behind, or nothing.
    pub rolls: Vec<f64>,
    /// Whether the path is the centripetal Catmull-Rom curve through the points, and not straight legs.
    pub is_smooth: bool,
    /// Whether the profile stays vertical. If not, it is square to the path and twists as little as it can.
    pub is_upright: bool,
    /// Whether the last point joins the first.
    pub is_closed: bool,
    /// The rows of the surface for each leg. Its own error falls with the square of this.
    pub steps_along: u32,
    /// The parts into which each edge of the profile is cut.
    pub steps_across: u32,
}

/// One place on the path.
#[derive(Clone, Copy)]
struct Station {
    position: DVec3,
    /// The unit direction that the profile is square to.
    forward: DVec3,
    size: DVec2,
    roll: f64,
}

/// A flat strip.
pub fn ribbon(width: f64) -> Vec<DVec2> {
    vec![DVec2::new(-width / 2.0, 0.0), DVec2::new(width / 2.0, 0.0)]
}

/// A rectangle that stands on the path.
pub fn wall(width: f64, height: f64) -> Vec<DVec2> {
    let corners = [[-0.5, 0.0], [-0.5, 1.0], [0.5, 1.0], [0.5, 0.0], [-0.5, 0.0]];
    corners.map(|corner| DVec2::from(corner) * DVec2::new(width, height)).to_vec()
}

/// A regular polygon round the path, with a corner at the bottom.
pub fn circle(diameter: f64, sides: u32) -> Vec<DVec2> {
    let corner = |side: u32| DVec2::from_angle(-TAU * f64::from(side) / f64::from(sides)).rotate(DVec2::NEG_Y);
    (0..=sides).map(|side| corner(side) * diameter / 2.0).collect()
}

impl Sweep {
    /// An upright, open sweep along straight legs.
    pub fn new(profile: Vec<DVec2>, points: &[[f32; 3]]) -> Self {
        Self {
            profile,
            points: points.iter().map(|&point| Vec3::from(point).as_dvec3()).collect(),
            sizes: Vec::new(),
            rolls: Vec::new(),
            is_smooth: false,
            is_upright: true,
            is_closed: false,
            steps_along: 128,
            steps_across: 8,
        }
    }

    /// The surface, to measure a mesh against.
    pub fn surface(&self) -> Surface {
        let mut outline = vec![self.profile[0]];
        for edge in self.profile.windows(2) {
            outline.extend(fractions(self.steps_across).skip(1).map(|t| edge[0].lerp(edge[1], t)));
        }
        let stations = self.stations();
        let row = |(station, right): (&Station, DVec3)| {
            let up = station.forward.cross(right);
            let place = |point: &DVec2| {
                let rolled = DVec2::from_angle(-station.roll.to_radians()).rotate(point * station.size);
                station.position + right * rolled.x + up * rolled.y
            };
            outline.iter().map(place).collect()
        };
        let rows: Vec<Vec<DVec3>> = stations.iter().zip(self.rights(&stations)).map(row).collect();
        Surface::of_rows(&rows)
    }

    fn stations(&self) -> Vec<Station> {
        let legs = self.points.len() - usize::from(!self.is_closed);
        let mut stations = Vec::new();
        for leg in 0..legs {
            stations.extend(fractions(self.steps_along).map(|t| self.station(leg, t)));
            if leg + 1 < legs || self.is_closed {
                let arriving = self.station(leg, 1.0);
                let leaving = self.station((leg + 1) % legs, 0.0);
                let (axis, angle) = DQuat::from_rotation_arc(arriving.forward, leaving.forward).to_axis_angle();
                let turned = |t: f64| DQuat::from_axis_angle(axis, angle * t) * arriving.forward;
                let steps = (angle / CORNER_STEP).ceil() as u32;
                stations.extend(fractions(steps).skip(1).map(|t| Station { forward: turned(t), ..arriving }));
            }
        }
        stations
    }

    /// The place a fraction `t` of the way along a leg.
    fn station(&self, leg: usize, t: f64) -> Station {
        /// The step in `t` over which the direction is measured.
        const NUDGE: f64 = 1e-5;
        let mut forward = self.position(leg, t + NUDGE) - self.position(leg, t - NUDGE);
        if self.is_upright {
            forward.y = 0.0;
        }
        let next = (leg + 1) % self.points.len();
        Station {
            position: self.position(leg, t),
            forward: forward.try_normalize().expect("an upright path has no heading where it is vertical"),
            size: self.sizes.get(leg).map_or(DVec2::ONE, |size| size.lerp(self.sizes[next], t)),
            roll: self.rolls.get(leg).map_or(0.0, |roll| roll + (self.rolls[next] - roll) * t),
        }
    }

    /// Evaluates the curve by Barry and Goldman's pyramid of linear interpolations.
    fn position(&self, leg: usize, t: f64) -> DVec3 {
        let count = self.points.len();
        let [mut before, from, to, mut after] = [count - 1, 0, 1, 2].map(|step| self.points[(leg + step) % count]);
        if !self.is_smooth {
            return from.lerp(to, t);
        }
        // An open path carries straight on past its ends.
        if !self.is_closed && leg == 0 {
            before = 2.0 * from - to;
        }
        if !self.is_closed && leg + 2 == count {
            after = 2.0 * to - from;
        }
        let span = from.distance(to).sqrt();
        let knots = [-before.distance(from).sqrt(), 0.0, span, span + to.distance(after).sqrt()];
        let mix = |a: DVec3, b: DVec3, first: usize, last: usize| {
            a.lerp(b, (t * span - knots[first]) / (knots[last] - knots[first]))
        };
        let lines = [mix(before, from, 0, 1), mix(from, to, 1, 2), mix(to, after, 2, 3)];
        mix(mix(lines[0], lines[1], 0, 2), mix(lines[1], lines[2], 1, 3), 1, 2)
    }

    /// The direction of the profile's x at each station, by parallel transport from a level start.
    fn rights(&self, stations: &[Station]) -> Vec<DVec3> {
        let level = |station: &Station| DVec3::Y.cross(station.forward).normalize_or(DVec3::X);
        if self.is_upright {
            return stations.iter().map(level).collect();
        }
        let mut rights = vec![level(&stations[0])];
        let mut distances = vec![0.0];
        for (at, pair) in stations.windows(2).enumerate() {
            rights.push(DQuat::from_rotation_arc(pair[0].forward, pair[1].forward) * rights[at]);
            distances.push(distances[at] + pair[0].position.distance(pair[1].position));
        }
        if self.is_closed {
            // A loop comes back twisted, and the twist is undone evenly along it.
            let last = stations.len() - 1;
            let twist = rights[last].cross(rights[0]).dot(stations[0].forward).atan2(rights[last].dot(rights[0]));
            for (at, right) in rights.iter_mut().enumerate() {
                *right = DQuat::from_axis_angle(stations[at].forward, twist * distances[at] / distances[last]) * *right;
            }
        }
        rights
    }
}

/// From 0 to 1 in even steps, with both ends.
fn fractions(steps: u32) -> impl Iterator<Item = f64> {
    (0..=steps).map(move |step| f64::from(step) / f64::from(steps))
}
