//! Takes the stairs out of a border, and keeps the centre of every pixel on its own side.
//!
//! ```text
//!            ._____o_____          A border is a chain of straight runs. The line that a painter meant passes near
//!            o                     the middle (o) of each, so joining the middles removes the stairs. A corner that
//!   ____o____|                     is too large to be a stair is kept. Then the points are thinned.
//! ```
//!
//! Every leg passes between the two pixel centres of each crack that it replaces. A crack belongs to one border
//! only, so borders cannot cross, and no province can vanish.

use super::trace::Border;
use crate::polyline::Simplifier;
use glam::{DVec2, IVec2};

/// How far thinning may move a border, in pixels. The middles of a straight line's runs stray up to 0.25 either way.
const TOLERANCE: f32 = 0.4;
/// How close a leg may come to a pixel's centre, in pixels. It is many floats' steps in the widest image.
const CLEARANCE: f64 = 0.01;
/// A border of no more sides than one pixel has is left as it is.
const MOST_EXACT_SIDES: usize = 4;

/// Sides in a row with one heading.
#[derive(Clone, Copy)]
struct Run {
    step: IVec2,
    length: usize,
}

/// A point that the smooth border may pass through.
#[derive(Clone, Copy)]
struct Waypoint {
    point: DVec2,
    /// How far along the border it is, in halves of a side.
    half_sides: usize,
    /// Whether it is a corner that must stay.
    is_pinned: bool,
}

#[derive(Default)]
pub struct Smoother {
    keeps_stairs: bool,
    runs: Vec<Run>,
    /// The corner at which each side starts, and the last one ends.
    corners: Vec<IVec2>,
    waypoints: Vec<Waypoint>,
    points: Vec<[f32; 3]>,
    simplifier: Simplifier,
}

impl Smoother {
    pub fn new(keeps_stairs: bool) -> Self {
        Self { keeps_stairs, ..Self::default() }
    }

    /// The points of a border, from junction to junction. A loop's last point repeats its first.
    pub fn smooth(&mut self, border: &Border) -> Vec<DVec2> {
        self.find_waypoints(border);
        let Self { corners, waypoints, points, simplifier, .. } = self;
        let mut line = vec![waypoints[0].point];
        let mut start = 0;
        for end in (1..waypoints.len()).filter(|&at| waypoints[at].is_pinned) {
            let stretch = &waypoints[start..=end];
            points.clear();
            points.extend(stretch.iter().map(|waypoint| waypoint.point.extend(0.0).as_vec3().to_array()));
            for leg in simplifier.keep(points, TOLERANCE).windows(2) {
                add_leg(&stretch[leg[0]..=leg[1]], corners, &mut line);
            }
            start = end;
        }
        line
    }

    fn find_waypoints(&mut self, border: &Border) {
        let Self { keeps_stairs, runs, corners, waypoints, .. } = self;
        runs.clear();
        runs.extend(border.headings.chunk_by(|a, b| a == b).map(|run| Run { step: run[0].step(), length: run.len() }));
        corners.clear();
        corners.push(border.start);
        for heading in &border.headings {
            corners.push(corners[corners.len() - 1] + heading.step());
        }

        let is_exact = *keeps_stairs || border.headings.len() <= MOST_EXACT_SIDES;
        let count = runs.len() as isize;
        let run_at =
            |at: isize| (border.is_loop || (0..count).contains(&at)).then(|| runs[at.rem_euclid(count) as usize]);
        let mut side = 0;
        waypoints.clear();
        for (at, run) in (0..).zip(runs.iter()) {
            let corner = corners[side].as_dvec2();
            if is_exact || is_true_corner([at - 2, at - 1, at, at + 1].map(run_at)) {
                waypoints.push(Waypoint { point: corner, half_sides: 2 * side, is_pinned: true });
            }
            let middle = corner + run.step.as_dvec2() * (run.length as f64 / 2.0);
            waypoints.push(Waypoint { point: middle, half_sides: 2 * side + run.length, is_pinned: false });
            side += run.length;
        }
        let first = waypoints[0];
        waypoints.push(match border.is_loop {
            true => Waypoint { half_sides: first.half_sides + 2 * side, is_pinned: true, ..first },
            false => Waypoint { point: corners[side].as_dvec2(), half_sides: 2 * side, is_pinned: true },
        });
    }
}

/// Whether the corner between the middle two of four runs is a junction, or part of the shape. In a smooth line's
/// stairs, one of any two runs is a single side, and it never doubles back.
fn is_true_corner([earlier, before, after, later]: [Option<Run>; 4]) -> bool {
    let (Some(before), Some(after)) = (before, after) else { return true };
    let doubles_back =
        |run: Run, beyond: Option<Run>| run.length > 1 && beyond.is_some_and(|beyond| beyond.step == -run.step);
    (before.length > 1 && after.length > 1) || doubles_back(before, later) || doubles_back(after, earlier)
}

/// Adds a leg from the first waypoint to the last, or several where one would put a pixel on the wrong side.
fn add_leg(waypoints: &[Waypoint], corners: &[IVec2], line: &mut Vec<DVec2>) {
    let from = waypoints[0];
    let to = waypoints[waypoints.len() - 1];
    if waypoints.len() <= 2 || passes_every_crack(from, to, corners) {
        line.push(to.point);
    } else {
        let middle = waypoints.len() / 2;
        add_leg(&waypoints[..=middle], corners, line);
        add_leg(&waypoints[middle..], corners, line);
    }
}

fn passes_every_crack(from: Waypoint, to: Waypoint, corners: &[IVec2]) -> bool {
    let direction = (to.point - from.point).normalize_or_zero();
    (from.half_sides.div_ceil(2)..to.half_sides / 2).all(|side| {
        // A loop's last leg runs on past its start.
        let side = side % (corners.len() - 1);
        let step = (corners[side + 1] - corners[side]).as_dvec2();
        let middle = corners[side].as_dvec2() + step / 2.0;
        // The pixels' centres lie half a step to either side of the crack's middle.
        direction.perp_dot(middle - from.point).abs() + CLEARANCE <= direction.dot(step) / 2.0
    })
}
