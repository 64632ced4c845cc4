//! Averages scattered points, such as those of a shaky hand, a grid or a GPS, into the line that they stand for.
//!
//! Simplifying would keep the very points that stray furthest. Here each short leg that zigzags is collapsed instead,
//! shortest first, and the points that have come together are replaced by their mean. It stops as soon as no leg
//! zigzags, so slight scatter loses little detail, and no leg of half the profile's width is ever collapsed.
//!
//! ```text
//!     --+\  /\/+\   +--          --+-----+------+--
//!         \/     \/
//! ```

use glam::Vec3;

/// Points are scattered if this many legs zigzag. Fewer are a jog or a buttress, which somebody meant.
const LEAST_ZIGZAGS: usize = 4;
/// Legs below this part of the width collapse in the first round. It doubles in each round, up to `LONGEST`.
const FIRST_LIMIT: f32 = 1.0 / 32.0;
const LONGEST: f32 = 1.0 / 2.0;
/// The same for a leg with a turn at only one end, which a clean curve has too.
const LONGEST_AT_END: f32 = 1.0 / 4.0;
/// A leg below this part of the width collapses whichever way it turns.
const TINY: f32 = 1.0 / 50.0;
/// A round can halve the points, so this many are ample. The bound keeps the worst case linear.
const MOST_ROUNDS: usize = 32;
/// A zigzag counts if its lesser turn swings the profile's edge by more than this part of the leg.
const LEAST_SWING: f32 = 0.1;
/// The change in a unit direction at turns of 60 and 120 degrees.
const SHARP_TURN: f32 = 1.0;
pub const BACKWARD_TURN: f32 = 1.732;
/// A sharp corner stands alone if the next one turns by less than this part as much.
const LONE_CORNER: f32 = 0.25;
/// The line must then lead away from it, which so many points show. The bound keeps the worst case linear.
const MOST_LOOKED_AT: usize = 64;
/// A leg whose run is less than this part of its length is a step, and stays.
const STEP: f32 = 0.02;
/// A corner that turns by fewer radians than this is straight.
const STRAIGHT: f32 = 0.004;
/// The corners of a triangle, with the first repeated.
const LEAST_IN_LOOP: usize = 4;

/// What makes a zigzag matter.
#[derive(Clone, Copy)]
pub struct Breadth {
    /// The size of the profile that a turn swings.
    pub width: f32,
    /// Whether only turns to the left and right count, as for a road, which may well go up stairs.
    pub is_level: bool,
}

/// Consecutive points that have come together.
#[derive(Clone, Copy)]
pub struct Cluster {
    /// Their mean, or the end of the line if that is among them.
    pub point: Vec3,
    /// The numbers of the first and the last of them.
    first: usize,
    last: usize,
    /// How many are in the mean.
    count: usize,
    is_end: bool,
}

impl Cluster {
    /// The number of the point that stands for them all.
    pub fn delegate(&self) -> usize {
        match self.is_end {
            true if self.first == 0 => 0,
            true => self.last,
            false => self.first.midpoint(self.last),
        }
    }

    fn merged(self, next: Self) -> Self {
        let count = self.count + next.count;
        let point = match (self.is_end, next.is_end) {
            (true, _) => self.point,
            (_, true) => next.point,
            _ => self.point + (next.point - self.point) * (next.count as f32 / count as f32),
        };
        Self { point, first: self.first, last: next.last, count, is_end: self.is_end || next.is_end }
    }
}

/// How a leg lies between its neighbours.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// It is long, or part of a clean curve.
    Sound,
    /// It is tiny, curls tightly or swings an end. That is a fault only among scattered points.
    Doubtful,
    /// Its corners turn opposite ways.
    Zigzag,
    /// It goes back on the way that the line came.
    Backtrack,
}

/// The memory for averaging.
#[derive(Default)]
pub struct Averager {
    clusters: Vec<Cluster>,
}

impl Averager {
    /// The line that some points stand for, with the same ends, or nothing if they are not scattered.
    pub fn average(&mut self, points: &[[f32; 3]], breadth: Breadth) -> Option<&[Cluster]> {
        let last = points.len() - 1;
        let alone = |(first, &point): (usize, &[f32; 3])| Cluster {
            point: point.into(),
            first,
            last: first,
            count: 1,
            is_end: first == 0 || first == last,
        };
        self.clusters.clear();
        self.clusters.extend(points.iter().enumerate().map(alone));
        self.drop_straight_corners();
        if !self.is_scattered(breadth) {
            return None;
        }
        let least = if points[0] == points[last] { LEAST_IN_LOOP } else { 2 };
        let mut limit = FIRST_LIMIT;
        for _ in 0..MOST_ROUNDS {
            let has_collapsed = self.collapse(breadth, limit, least);
            self.drop_straight_corners();
            if limit == LONGEST && !has_collapsed {
                break;
            }
            limit = (limit * 2.0).min(LONGEST);
        }
        Some(&self.clusters)
    }

    /// On a grid many points lie in line, and they would part the two turns of a zigzag.
    fn drop_straight_corners(&mut self) {
        let mut kept = 1;
        for next in 1..self.clusters.len() {
            let cluster = self.clusters[next];
            let arriving = cluster.point - self.clusters[kept - 1].point;
            let is_straight = self.clusters.get(next + 1).is_some_and(|after| {
                let leaving = after.point - cluster.point;
                arriving.cross(leaving).length() < STRAIGHT * arriving.dot(leaving)
            });
            if !is_straight {
                self.clusters[kept] = cluster;
                kept += 1;
            }
        }
        self.clusters.truncate(kept);
    }

    fn is_scattered(&self, breadth: Breadth) -> bool {
        let mut zigzags = 0;
        (0..self.clusters.len() - 1).any(|leg| {
            let shape = self.shape(leg.checked_sub(1), leg, breadth, LONGEST);
            zigzags += usize::from(shape == Shape::Zigzag);
            shape == Shape::Backtrack || zigzags == LEAST_ZIGZAGS
        })
    }

    /// Collapses faulty legs, but no two in a row, and leaves at least `least` clusters. Returns whether there was one.
    fn collapse(&mut self, breadth: Breadth, limit: f32, least: usize) -> bool {
        let count = self.clusters.len();
        let mut kept: usize = 0;
        let mut next = 0;
        while next < count {
            let mut cluster = self.clusters[next];
            let has_spare = next + 1 < count && kept + (count - next) > least;
            if has_spare && self.shape(kept.checked_sub(1), next, breadth, limit) != Shape::Sound {
                next += 1;
                cluster = cluster.merged(self.clusters[next]);
            }
            self.clusters[kept] = cluster;
            kept += 1;
            next += 1;
        }
        self.clusters.truncate(kept);
        kept < count
    }

    /// The shape of the leg that leaves one cluster, after the cluster `before`. `limit` is a part of the width.
    fn shape(&self, before: Option<usize>, leg: usize, breadth: Breadth, limit: f32) -> Shape {
        let from = self.clusters[leg].point;
        let to = self.clusters[leg + 1].point;
        let length = from.distance(to) / breadth.width;
        if length >= limit {
            return Shape::Sound;
        }
        let otherwise = if length < TINY { Shape::Doubtful } else { Shape::Sound };
        let Some(forward) = breadth.heading(to - from) else { return otherwise };
        let arriving = before.and_then(|before| breadth.heading(from - self.clusters[before].point));
        let leaving = self.clusters.get(leg + 2).and_then(|after| breadth.heading(after.point - to));
        let swings = |turn: f32| turn / 2.0 > LEAST_SWING * length;
        match (arriving, leaving) {
            (Some(arriving), Some(leaving)) => {
                let turns = [forward - arriving, leaving - forward];
                let lesser = turns[0].length().min(turns[1].length());
                let greater = turns[0].length().max(turns[1].length());
                let leads_away = || match turns[0].length() < turns[1].length() {
                    true => {
                        let earlier = self.clusters[..=before.unwrap_or(0)].iter().rev();
                        breadth.is_left_behind(to, &mut std::iter::once(&self.clusters[leg]).chain(earlier))
                    }
                    false => breadth.is_left_behind(from, &mut self.clusters[leg + 1..].iter()),
                };
                if lesser > SHARP_TURN && greater > BACKWARD_TURN {
                    Shape::Backtrack
                } else if greater > SHARP_TURN && lesser < LONE_CORNER * greater && leads_away() {
                    // The line runs up to a corner of its own. Averaging would wear that away.
                    otherwise
                } else if turns[0].dot(turns[1]) < 0.0 && swings(lesser) {
                    Shape::Zigzag
                } else if lesser + greater > BACKWARD_TURN {
                    Shape::Doubtful
                } else {
                    otherwise
                }
            }
            (Some(other), None) | (None, Some(other)) if length < LONGEST_AT_END => match forward.distance(other) {
                turn if turn > BACKWARD_TURN => Shape::Backtrack,
                turn if swings(turn) => Shape::Doubtful,
                _ => otherwise,
            },
            _ => otherwise,
        }
    }
}

impl Breadth {
    /// Whether the line through some clusters leads away from a corner with no sharp turn, until they end or one is a
    /// width away.
    fn is_left_behind(self, corner: Vec3, clusters: &mut dyn Iterator<Item = &Cluster>) -> bool {
        let mut reached = corner;
        for cluster in clusters.take(MOST_LOOKED_AT) {
            let [outwards, step] = [reached - corner, cluster.point - reached].map(|leg| self.heading(leg));
            if outwards.zip(step).is_some_and(|(outwards, step)| outwards.distance(step) > SHARP_TURN) {
                return false;
            }
            reached = cluster.point;
            if reached.distance(corner) >= self.width {
                break;
            }
        }
        true
    }

    /// The unit direction of a leg, unless it is a step.
    fn heading(self, leg: Vec3) -> Option<Vec3> {
        let forward = if self.is_level { leg.with_y(0.0) } else { leg };
        forward.try_normalize().filter(|_| forward.length_squared() > STEP * STEP * leg.length_squared())
    }
}
