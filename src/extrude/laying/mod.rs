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
//! `dividing` places the stations, `survey` measures the ground between them, and `course` or `stairs` gives their bases.

mod course;
mod dividing;
mod stairs;
mod station;
mod survey;

pub use station::{Course, Laying, Station};

use super::spine::{Knot, MwFrameMode, Spine};
use crate::error::Result;
use crate::ground::{Draper, Grade, RoadSection};
use crate::polygon::Bounds;
use course::CourseFinder;
use glam::Vec3Swizzles;
use stairs::Stairs;

/// The stations of one line, and the memory for finding them.
#[derive(Default)]
pub struct Stations {
    /// The stations. A loop's last repeats its first.
    pub list: Vec<Station>,
    /// Lays the ground's rectangles. It must have begun on the same ground.
    pub draper: Draper,
    spare: Vec<Station>,
    course: CourseFinder,
    stairs: Stairs,
}

impl Stations {
    /// Lays a finished spine, whose own heights count for nothing. It must have some length in plan.
    pub fn lay(&mut self, spine: &Spine, laying: &Laying) -> Result {
        self.copy(spine);
        let Self { list, draper, spare, course, stairs } = self;
        let is_closed = spine.is_closed;
        dividing::measure_corners(list, is_closed, laying);
        std::mem::swap(list, spare);
        dividing::divide(spare, laying, draper, list)?;
        if let Some(span) = laying.foot_span {
            survey::survey(list, is_closed, &Laying { span, ..*laying }, draper, &mut course.heights)?;
        }
        if laying.footing.is_some() || matches!(laying.course, Course::Raised(_)) {
            survey::survey(list, is_closed, laying, draper, &mut course.heights)?;
        }
        match laying.course {
            Course::Hugging => {}
            Course::Stepped(length) => {
                std::mem::swap(list, spare);
                stairs.step(spare, length, is_closed, list)?;
            }
            Course::Raised(grade) | Course::Balanced(grade) => course.grade(list, laying, Grade { is_closed, ..grade }),
        }
        list.iter_mut().for_each(|station| station.knot.point.y += laying.clearance.lift);
        Ok(())
    }

    /// Makes the stations the spine's own points, at their own heights.
    pub fn copy(&mut self, spine: &Spine) {
        self.list.clear();
        let mut run = 0.0;
        for entry in spine.entries.clone() {
            let knot = spine.knot(entry);
            run += self.list.last().map_or(0.0, |last| last.point().distance(knot.point.xz()));
            let foot = knot.point.y;
            self.list.push(Station { knot, foot, run, mitre: 0.0, turn: 0.0, is_given: true, is_landing: false });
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
}
