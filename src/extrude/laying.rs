//! Gives a spine the heights of a ground: those of a track, a wall or a road.
//!
//! The line, seen from above, gets *stations*. Each has a *base*, where the path runs, and a *foot*, which is below the
//! ground right across the profile.
//!
//! ```text
//!        wall                     road
//!       +----+            ______base______
//!       |    |           |          _..-''|
//!     __|base|--''       |   _..-''       |
//!   ''  +foot+      _..-'+------foot------+
//! ```
//!
//! The ground between two stations is measured exactly, by draping the rectangle that the profile covers there.

use super::spine::{Knot, MwFrameMode, Spine};
use super::style::HARD_TURN_COSINE;
use crate::error::Result;
use crate::ground::{Clearance, Draper, Grade, Grader, HeightField, RoadSection};
use crate::input;
use crate::polygon::Bounds;
use glam::{Vec2, Vec3Swizzles};

/// A mitre reaches at most this many times as far along a leg as the profile reaches sideways.
const LONGEST_MITRE: f32 = 4.0;
/// No station comes nearer to a corner than this many times its mitre's reach, so the corner has room for a landing.
const CORNER_ROOM: f32 = 1.3;
/// A riser's run, as a part of a step's length. It cannot be zero, or its two ends would be one point.
const RISER_RUN: f32 = 1e-3;
/// A road gets no more stations than this between its own points. Longer stretches only stand it a little higher.
const MOST_GRADED: f32 = 65_536.0;
/// Two points are told apart if they differ by this part of their coordinates.
const RESOLUTION: f32 = 16.0 * f32::EPSILON;

/// How the base follows the ground.
#[derive(Clone, Copy)]
pub enum Course {
    /// Exactly, along the middle.
    Hugging,
    /// In level steps of about this length.
    Stepped(f32),
    /// Smoothly, and above the ground right across the profile.
    Raised(Grade),
    /// Smoothly, through cuttings and over banks.
    Balanced(Grade),
}

/// What a line is laid on, and how.
#[derive(Clone, Copy)]
pub struct Laying<'a> {
    /// The ground.
    pub field: HeightField<'a>,
    /// The lift, and the error that is allowed.
    pub clearance: Clearance,
    /// How the base follows it.
    pub course: Course,
    /// The least and greatest x of the profile.
    pub span: [f32; 2],
    /// How far the foot goes below the lowest ground, or none if the profile has no foot.
    pub footing: Option<f32>,
}

/// One point of a line on the ground.
#[derive(Clone, Copy)]
pub struct Station {
    /// Its y is the base.
    pub knot: Knot,
    /// The height of the foot.
    pub foot: f32,
    /// The distance from the start, in plan.
    run: f32,
    /// How far the mitre here reaches along each leg.
    mitre: f32,
    /// Whether it is a point of the line itself, which must stay.
    is_given: bool,
    /// Whether the stretch that leaves it is part of a hard corner.
    is_landing: bool,
}

/// The stations of one line, and the memory for finding them.
#[derive(Default)]
pub struct Stations {
    /// The stations. A loop's last repeats its first.
    pub list: Vec<Station>,
    /// Lays the ground's rectangles. It must have begun on the same ground.
    pub draper: Draper,
    spare: Vec<Station>,
    grader: Grader,
    /// For each station, the least base that clears the ground.
    heights: Vec<f32>,
    distances: Vec<f32>,
}

impl Station {
    fn point(&self) -> Vec2 {
        self.knot.point.xz()
    }

    fn towards(&self, other: &Self, t: f32) -> Self {
        Self {
            knot: self.knot.lerp(other.knot, t),
            foot: self.foot + (other.foot - self.foot) * t,
            run: self.run + (other.run - self.run) * t,
            mitre: 0.0,
            is_given: false,
            is_landing: false,
        }
    }

    fn at_height(mut self, height: f32) -> Self {
        self.knot.point.y = height;
        self
    }
}

impl Laying<'_> {
    /// The furthest that the profile reaches to either side, at a size of one.
    fn reach(&self) -> f32 {
        self.span[0].abs().max(self.span[1].abs())
    }
}

impl Stations {
    /// Lays a finished spine, whose own heights count for nothing. It must have some length in plan.
    pub fn lay(&mut self, spine: &Spine, laying: &Laying) -> Result {
        self.take_corners(spine, laying);
        self.divide(laying)?;
        if laying.footing.is_some() || matches!(laying.course, Course::Raised(_)) {
            self.survey(laying, spine.is_closed)?;
        }
        match laying.course {
            Course::Hugging => {}
            Course::Stepped(length) => self.step(length, spine.is_closed)?,
            Course::Raised(grade) | Course::Balanced(grade) => {
                self.grade(laying, Grade { is_closed: spine.is_closed, ..grade })
            }
        }
        self.list.iter_mut().for_each(|station| station.knot.point.y += laying.clearance.lift);
        Ok(())
    }

    /// Makes the stations the spine's own points, at their own heights.
    pub fn copy(&mut self, spine: &Spine) {
        self.list.clear();
        let mut run = 0.0;
        for entry in spine.entries.clone() {
            let knot = spine.knot(entry);
            run += self.list.last().map_or(0.0, |last| last.point().distance(knot.point.xz()));
            self.list.push(Station { knot, foot: knot.point.y, run, mitre: 0.0, is_given: true, is_landing: false });
        }
    }

    /// Makes the spine pass through the stations, each as `shape` has it. Returns whether that has any length.
    pub fn set_spine(&self, spine: &mut Spine, mode: MwFrameMode, shape: impl Fn(&Station) -> Knot) -> bool {
        spine.resize(self.list.len());
        for (entry, station) in spine.entries.clone().zip(&self.list) {
            spine.set_knot(entry, shape(station));
        }
        let has_length = spine.finish(spine.is_closed, mode);
        if has_length {
            spine.spread_twist();
        }
        has_length
    }

    /// Turns a distance along the base into the distance to the same place along the line that `shape` makes.
    pub fn convert_distance(&self, distance: f32, shape: impl Fn(&Station) -> Knot) -> f32 {
        let mut left = distance;
        let mut converted = 0.0;
        for pair in self.list.windows(2) {
            let length = pair[0].knot.point.distance(pair[1].knot.point);
            let shaped_length = shape(&pair[0]).point.distance(shape(&pair[1]).point);
            if left < length {
                return converted + shaped_length * left.max(0.0) / length;
            }
            left -= length;
            converted += shaped_length;
        }
        f32::MAX
    }

    /// The box round each stretch, out to `widths` times the profile's reach.
    pub fn boxes(&self, laying: &Laying, widths: f32) -> impl Iterator<Item = Bounds> {
        let reach = widths * laying.reach();
        self.list.windows(2).map(move |pair| {
            let size = pair[0].knot.size.x.max(pair[1].knot.size.x);
            Bounds::of([pair[0].point(), pair[1].point()]).grown(reach * size + pair[0].mitre.max(pair[1].mitre))
        })
    }

    /// The two ends of each stretch, as a road whose profile reaches so far to either side.
    pub fn road_legs(&self, reach: f32) -> impl Iterator<Item = [RoadSection; 2]> {
        let section = move |station: &Station| RoadSection {
            point: station.point(),
            height: station.knot.point.y,
            half_width: reach * station.knot.size.x,
        };
        self.list.windows(2).map(move |pair| [section(&pair[0]), section(&pair[1])])
    }

    fn take_corners(&mut self, spine: &Spine, laying: &Laying) {
        self.copy(spine);
        self.list.dedup_by_key(|station| station.point());
        let last = self.list.len() - 1;
        let has_sides = laying.footing.is_some() || !matches!(laying.course, Course::Hugging);
        for at in (0..=last).filter(|&at| has_sides && last > 0 && (spine.is_closed || (at > 0 && at < last))) {
            let point = self.list[at].point();
            let before = (point - self.list[if at == 0 { last - 1 } else { at - 1 }].point()).normalize_or_zero();
            let after = (self.list[if at == last { 1 } else { at + 1 }].point() - point).normalize_or_zero();
            let half_turn_tangent = ((after - before).length() / (after + before).length()).min(LONGEST_MITRE);
            let station = &mut self.list[at];
            station.mitre = laying.reach() * station.knot.size.x * half_turn_tangent;
            station.is_landing = before.dot(after) <= HARD_TURN_COSINE;
        }
    }

    /// Adds stations along each leg, and puts them all on the ground.
    fn divide(&mut self, laying: &Laying) -> Result {
        let Self { list, spare: corners, draper, .. } = self;
        let field = &laying.field;
        std::mem::swap(list, corners);
        list.clear();
        let spacing = ((laying.span[1] - laying.span[0]) / 2.0).max(field.cell_lengths()[0] / 4.0);
        let spacing = spacing.max(corners[corners.len() - 1].run / MOST_GRADED);
        for pair in corners.windows(2) {
            let [from, to] = [&pair[0], &pair[1]];
            let length = from.point().distance(to.point());
            let least_step = RESOLUTION * from.point().abs().max(to.point().abs()).max_element() / length;
            let room = [from, to].map(|corner| (CORNER_ROOM * corner.mitre / length).max(least_step));
            let has_room = room[0] + room[1] + least_step < 1.0;
            list.push(Station { is_landing: from.is_landing || (to.is_landing && !has_room), ..*from });
            if !has_room {
                continue;
            }

            // Each new station is at a fraction `t` of the leg.
            let mut last_t = room[0] - least_step;
            if from.is_landing {
                list.push(from.towards(to, room[0]));
                last_t = room[0];
            }
            let mut add = |t: f32| {
                if t >= last_t + least_step && t <= 1.0 - room[1] - least_step {
                    list.push(from.towards(to, t));
                    last_t = t;
                }
            };
            if let Course::Raised(_) | Course::Balanced(_) = laying.course {
                let count = libm::ceilf(length / spacing) as usize;
                (1..count).for_each(|step| add(step as f32 / count as f32));
            } else {
                draper.drape_edge(field, [from.point(), to.point()])?;
                draper.patch.points.iter().for_each(|point| add(point.distance(from.point()) / length));
            }
            if to.is_landing {
                list.push(Station { is_landing: true, ..from.towards(to, 1.0 - room[1]) });
            }
            input::shape_size(list.len())?;
        }
        list.extend(corners.last());
        for station in list {
            station.foot = field.height(station.point())?;
            station.knot.point.y = station.foot;
        }
        Ok(())
    }

    /// Finds the foot of each station, and the least base that clears the ground.
    fn survey(&mut self, laying: &Laying, is_closed: bool) -> Result {
        let Self { list, draper, heights, .. } = self;
        heights.clear();
        heights.extend(list.iter().map(|station| station.knot.point.y));
        let steepest = if let Course::Raised(grade) = laying.course { grade.gradient } else { f32::MAX };
        for at in 0..list.len() - 1 {
            let [from, to] = [list[at], list[at + 1]];
            let (forward, length) = (to.point() - from.point()).normalize_and_length();
            let size = from.knot.size.x.max(to.knot.size.x);
            let [left, right] = laying.span.map(|x| -forward.perp() * x * size);
            let start = from.point() - forward * from.mitre;
            let end = to.point() + forward * to.mitre;
            let rectangle = [start + left, end + left, end + right, start + right];
            draper.drape(&laying.field, &rectangle, &[[0, 1], [1, 2], [2, 3], [3, 0]])?;

            // The ground is measured from the chord, so that a steady slope asks for nothing. A landing is level.
            let slope =
                if from.is_landing || length == 0.0 { 0.0 } else { (to.knot.point.y - from.knot.point.y) / length };
            let chord = |run: f32| from.knot.point.y + slope * run;
            let ground = draper.patch.points.iter().zip(&draper.patch.heights);
            let gaps = ground.map(|(&point, height)| height - chord((point - from.point()).dot(forward)));
            let [lowest, highest] = gaps.fold([0.0_f32; 2], |[low, high], gap| [low.min(gap), high.max(gap)]);

            // A mitre moves each edge along the slope, and a bank lowers one edge and raises the other.
            let mitre = from.mitre.max(to.mitre);
            let bank = laying.reach() * size * libm::sinf(from.knot.roll).abs().max(libm::sinf(to.knot.roll).abs());
            let depth = slope.abs() * mitre + bank + laying.footing.unwrap_or(0.0) + laying.clearance.tolerance;
            for (station, run) in [(at, 0.0), (at + 1, length)] {
                list[station].foot = list[station].foot.min(chord(run) + lowest - depth);
                heights[station] =
                    heights[station].max(chord(run) + highest + slope.abs().min(steepest) * mitre + bank);
            }
        }
        if is_closed {
            let last = list.len() - 1;
            list[0].foot = list[0].foot.min(list[last].foot);
            list[last].foot = list[0].foot;
        }
        Ok(())
    }

    fn grade(&mut self, laying: &Laying, grade: Grade) {
        let Self { list, grader, heights, distances, .. } = self;
        // A landing counts as no distance, which keeps it level.
        distances.clear();
        distances.push(0.0);
        let mut distance = 0.0;
        for pair in list.windows(2) {
            distance += if pair[0].is_landing { 0.0 } else { pair[1].run - pair[0].run };
            distances.push(distance);
        }
        if let Course::Balanced(_) = laying.course {
            heights.clear();
            heights.extend(list.iter().map(|station| station.knot.point.y));
            grader.balance(grade, distances, heights);
        } else {
            grader.clear_ground(grade, distances, heights);
        }
        list.iter_mut().zip(&*heights).for_each(|(station, &height)| station.knot.point.y = height);
        self.thin(laying.clearance.tolerance, laying.footing.unwrap_or(f32::MAX));
    }

    /// Leaves out each added station whose base and foot are near enough to those of a straight stretch. This is the
    /// sleeve method: the slopes that pass near every skipped station form an interval, which only narrows.
    fn thin(&mut self, base_tolerance: f32, foot_tolerance: f32) {
        let tolerances = Vec2::new(base_tolerance, foot_tolerance);
        let heights = |station: &Station| Vec2::new(station.knot.point.y, station.foot);
        let mut kept = 0;
        let mut slopes = [Vec2::NEG_INFINITY, Vec2::INFINITY];
        for at in 1..self.list.len() {
            let (anchor, station) = (self.list[kept], self.list[at]);
            let rise = heights(&station) - heights(&anchor);
            let run = station.run - anchor.run;
            slopes = [slopes[0].max((rise - tolerances) / run), slopes[1].min((rise + tolerances) / run)];
            let can_skip = self.list.get(at + 1).filter(|_| !station.is_given && run > 0.0).is_some_and(|next| {
                let slope = (heights(next) - heights(&anchor)) / (next.run - anchor.run);
                slope.cmpge(slopes[0]).all() && slope.cmple(slopes[1]).all()
            });
            if !can_skip {
                kept += 1;
                self.list[kept] = station;
                slopes = [Vec2::NEG_INFINITY, Vec2::INFINITY];
            }
        }
        self.list.truncate(kept + 1);
    }

    /// Makes the base a stair of equal steps, each as high as the highest ground on it.
    fn step(&mut self, step_length: f32, is_closed: bool) -> Result {
        let Self { list, spare: hugging, heights: levels, distances: edges, .. } = self;
        std::mem::swap(list, hugging);
        let last = hugging[hugging.len() - 1];
        let extent = hugging.iter().fold(last.run, |most, station| most.max(station.point().abs().max_element()));
        let least_run = RESOLUTION * extent;
        let count = (libm::roundf(last.run / step_length.max(4.0 * least_run)) as usize).max(1);
        input::shape_size(count.saturating_mul(2).saturating_add(hugging.len()))?;
        let length = last.run / count as f32;
        let riser = (RISER_RUN * length).max(least_run);
        let at_run = |run: f32| {
            let leg = hugging[1..hugging.len() - 1].partition_point(|station| station.run <= run);
            let [from, to] = [&hugging[leg], &hugging[leg + 1]];
            from.towards(to, ((run - from.run) / (to.run - from.run)).min(1.0))
        };
        let within = |start: f32, end: f32| {
            let first = hugging.partition_point(|station| station.run <= start);
            &hugging[first..hugging.partition_point(|station| station.run < end).max(first)]
        };

        // A riser comes just before the edge of each step. One in a corner would be folded, so it moves past that.
        edges.clear();
        edges.push(0.0);
        let mut corners = hugging.iter().filter(|station| station.is_given).peekable();
        let room = |corner: &Station| CORNER_ROOM * corner.mitre + 3.0 * riser;
        for step in 1..count {
            let mut edge = step as f32 * length;
            while let Some(corner) = corners.next_if(|corner| corner.run - room(corner) < edge) {
                edge = edge.max(corner.run + room(corner));
            }
            if edge > edges[edges.len() - 1] + length / 4.0 && edge < last.run - length / 4.0 {
                edges.push(edge);
            }
        }
        edges.push(last.run);

        levels.clear();
        levels.extend(edges.windows(2).map(|ends| {
            let at_ends = at_run(ends[0]).knot.point.y.max(at_run(ends[1]).knot.point.y);
            within(ends[0], ends[1]).iter().fold(at_ends, |level, station| level.max(station.knot.point.y))
        }));
        let last_step = levels.len() - 1;
        if is_closed {
            // One step runs through the seam.
            levels[0] = levels[0].max(levels[last_step]);
            levels[last_step] = levels[0];
        }

        list.clear();
        list.push(hugging[0].at_height(levels[0]));
        for (step, &level) in levels.iter().enumerate() {
            let next_level = levels.get(step + 1).copied().unwrap_or(level);
            if next_level == level && step < last_step {
                continue;
            }
            let start = list[list.len() - 1].run;
            let end = edges[step + 1];
            list.extend(within(start + riser, end - 2.0 * riser).iter().map(|station| station.at_height(level)));
            if step < last_step {
                list.extend([at_run(end - riser).at_height(level), at_run(end).at_height(next_level)]);
            }
        }
        list.push(last.at_height(levels[last_step]));
        Ok(())
    }
}
