//! Where each copy of an opening lies: in the elevation, for cutting, and in space, for placing a door.

use super::opening::{MwOpening, MwOpeningAnchor, MwOpeningRepeat, MwOpeningShape};
use super::ruler::{Ruler, WELD};
use crate::ensure;
use crate::error::Result;
use crate::extrude::measured::MeasuredPath;
use crate::extrude::sections::CrossSection;
use crate::extrude::style::HARD_TURN_COSINE;
use crate::extrude::style::LONGEST_MITRE;
use crate::limits::MW_MAX_OPENINGS;
use glam::{Vec2, Vec3, Vec3Swizzles};
use safer_ffi::layout::derive_ReprC;

/// Fitting may narrow the wall between two copies to this part of what was asked for.
const NARROWEST_PIER: f64 = 0.5;

/// Where a door goes in one copy of an opening. On a curve or a corner it stands straight, from jamb to jamb.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwOpeningFrame {
    /// The middle of the sill, halfway through the wall. With no sill, it is at the wall's foot.
    pub position: [f32; 3],
    /// The unit direction through the wall, towards the path's right.
    pub forward: [f32; 3],
    /// The unit direction upwards, square to `forward`.
    pub up: [f32; 3],
    /// The straight distance between the jambs.
    pub width: f32,
    /// From `position` to the opening's top, or to the wall's if that is lower.
    pub height: f32,
    /// The wall's thickness.
    pub depth: f32,
    /// The distance along the path to its middle.
    pub distance: f32,
    /// The number of its opening, among those given.
    pub opening: u32,
    /// Which copy of that it is, from 0.
    pub copy: u32,
}

/// One point of a *plain wall*: an upright box that stands on a polyline. It is a loop if its last point is its first.
#[derive(Clone, Copy)]
pub struct PlainPoint {
    /// The middle of the wall's foot.
    pub origin: Vec3,
    /// The distance along the path that it counts as. A loop starts from zero.
    pub distance: f32,
    /// The width and the height.
    pub size: Vec2,
    /// How far along the wall others reach that meet it here, or zero if none does.
    pub junction: f32,
}

/// The height of the ground at a point in plan, if a wall's foot runs above it there.
pub type Floor<'a> = &'a dyn Fn(Vec2) -> Option<f32>;

/// One copy of an opening, in the elevation.
#[derive(Clone, Copy)]
pub struct Hole {
    /// The run of its middle.
    pub middle: f64,
    pub width: f64,
    /// The heights of its bottom and its top.
    pub heights: [f64; 2],
    /// The height of the wall's foot at its middle, or of the ground if that is lower.
    pub foot: f64,
    /// Whether it is open below, and above, however the wall slopes.
    pub is_open: [bool; 2],
    pub shape: MwOpeningShape,
    /// The number of its opening, and which copy of that it is.
    pub opening: u32,
    pub copy: u32,
}

/// A place that fitted copies keep clear of: an end, a hard corner or a junction.
#[derive(Clone, Copy)]
struct Stop {
    run: f64,
    /// How far a corner's mitre, or a junction, reaches along each leg. A free end has none.
    mitre: Option<f64>,
}

/// The holes of one path.
#[derive(Default)]
pub struct Placement {
    pub holes: Vec<Hole>,
    /// The whole path, as it is measured.
    pub ruler: Ruler,
    /// The run of one lap, if the path is a loop.
    pub lap: Option<f64>,
    /// The profile's least and greatest coordinates.
    pub extent: [Vec2; 2],
    /// Empty until a fitted opening needs them.
    stops: Vec<Stop>,
    /// The `junction` of each point of a plain wall. A sweep has none.
    junctions: Vec<f32>,
}

impl Placement {
    /// Starts on a path. Returns whether it has a length, without which nothing may be added.
    pub fn begin(&mut self, path: &MeasuredPath) -> bool {
        self.extent = path.extent;
        self.ruler.is_upright = path.is_upright();
        self.ruler.sections.clear();
        self.ruler.sections.extend_from_slice(path.sections());
        self.junctions.clear();
        self.measure(path.is_closed())
    }

    /// The same, for a wall that is not swept.
    pub fn begin_plain(&mut self, wall: &[PlainPoint]) -> bool {
        let is_closed = wall.first().map(|first| first.origin) == wall.last().map(|last| last.origin);
        self.extent = [Vec2::new(-0.5, 0.0), Vec2::new(0.5, 1.0)];
        self.ruler.is_upright = true;
        let sections = &mut self.ruler.sections;
        sections.clear();
        self.junctions.clear();
        for &PlainPoint { origin, distance, size, junction } in wall {
            sections.push(CrossSection { origin, distance, size, up: Vec3::Y, ..CrossSection::default() });
            self.junctions.push(junction);
        }
        self.measure(is_closed)
    }

    fn measure(&mut self, is_closed: bool) -> bool {
        self.holes.clear();
        self.stops.clear();
        self.ruler.measure(0.0);
        let length = self.ruler.runs.last().copied().unwrap_or(0.0);
        self.lap = is_closed.then_some(length);
        length > 0.0
    }

    /// Adds the copies of an opening that has been checked.
    pub fn add(&mut self, opening: &MwOpening, number: u32, floor: Floor) -> Result {
        let first_hole = self.holes.len();
        if opening.repeat == MwOpeningRepeat::Fitted {
            self.add_fitted(opening, floor)?;
        } else {
            self.add_counted(opening, floor)?;
        }
        for (copy, hole) in (0..).zip(&mut self.holes[first_hole..]) {
            hole.opening = number;
            hole.copy = copy;
        }
        Ok(())
    }

    fn add_counted(&mut self, opening: &MwOpening, floor: Floor) -> Result {
        let length = self.ruler.sections[self.ruler.sections.len() - 1].distance;
        let distance = if self.lap.is_some() { opening.distance.rem_euclid(length) } else { opening.distance };
        let first = self.ruler.run_at(distance);
        if opening.repeat == MwOpeningRepeat::Once {
            return self.add_row(opening, floor, first, 0.0, 1.0);
        }
        let spacing = f64::from(opening.spacing);
        let room = match self.lap {
            // The last copy may touch the first, but overlaps it no more than it does its other neighbour.
            Some(lap) => lap - spacing.min(opening.width.into()) + spacing * f64::from(WELD),
            None => self.ruler.ends()[1] + f64::from(opening.width) / 2.0 - first,
        };
        self.add_row(opening, floor, first, spacing, libm::ceil(room / spacing).max(1.0).min(opening.count.into()))
    }

    /// Spreads copies over each stretch between two stops. They keep their width, and the *piers* between them give.
    fn add_fitted(&mut self, opening: &MwOpening, floor: Floor) -> Result {
        if self.stops.is_empty() {
            self.find_stops();
        }
        let spacing = f64::from(opening.spacing);
        let width = f64::from(opening.width);
        let pier = (spacing - width).max(0.0);
        let least_pitch = spacing - pier * (1.0 - NARROWEST_PIER);
        if let (Some(lap), true) = (self.lap, self.stops.is_empty()) {
            let count = libm::round(lap / spacing).min(libm::floor(lap / least_pitch));
            return self.add_row(opening, floor, lap / count / 2.0, lap / count, count);
        }
        // An end keeps a whole pier. A corner's is shared by its two legs, and covers at least the mitre.
        let margin = |stop: Stop| stop.mitre.map_or(pier, |mitre| mitre.max(pier / 2.0));
        for stretch in 1..self.stops.len() {
            let [from, to] = [self.stops[stretch - 1], self.stops[stretch]];
            let first = from.run + margin(from) + width / 2.0;
            let room = to.run - margin(to) - width / 2.0 - first;
            let gaps = libm::round(room / spacing).min(libm::floor(room / least_pitch));
            if gaps >= 1.0 {
                self.add_row(opening, floor, first, room / gaps, gaps + 1.0)?;
            } else if room >= -width * f64::from(WELD) {
                self.add_row(opening, floor, first + room / 2.0, 0.0, 1.0)?;
            }
        }
        Ok(())
    }

    /// Lists the stops in order. A loop's first comes again a lap later.
    fn find_stops(&mut self) {
        let Self { ruler, stops, junctions, .. } = self;
        let junction_at =
            |section: usize| junctions.get(section).filter(|&&reach| reach > 0.0).map(|&reach| f64::from(reach));
        let reach = self.extent[0].x.abs().max(self.extent[1].x.abs());
        let legs = (0..ruler.runs.len() - 1).filter(|&section| ruler.runs[section + 1] > ruler.runs[section]);
        let heading = |section: usize| ruler.travel(section).normalize_or_zero();
        let mut before = legs.clone().next_back().filter(|_| self.lap.is_some()).map(heading);
        for section in legs {
            let after = heading(section);
            let run = ruler.runs[section];
            let junction = junction_at(section);
            match before.replace(after) {
                None => stops.push(Stop { run, mitre: junction }),
                Some(before) if before.dot(after) <= HARD_TURN_COSINE.into() => {
                    let half_turn_tangent =
                        ((after - before).length() / (after + before).length()).min(LONGEST_MITRE.into());
                    let mitre = f64::from(reach * ruler.sections[section].size.x) * half_turn_tangent;
                    stops.push(Stop { run, mitre: Some(mitre.max(junction.unwrap_or(0.0))) });
                }
                Some(_) if junction.is_some() => stops.push(Stop { run, mitre: junction }),
                Some(_) => {}
            }
        }
        match (self.lap, stops.first()) {
            (None, _) => stops.push(Stop { run: ruler.ends()[1], mitre: junction_at(ruler.runs.len() - 1) }),
            (Some(lap), Some(&first)) => stops.push(Stop { run: first.run + lap, ..first }),
            (Some(_), None) => {}
        }
    }

    #[inline(never)]
    fn add_row(&mut self, opening: &MwOpening, floor: Floor, first: f64, pitch: f64, count: f64) -> Result {
        let total = self.holes.len() as f64 + count;
        ensure!(
            total <= MW_MAX_OPENINGS.into(),
            LimitExceeded,
            "its copies pass the limit of {MW_MAX_OPENINGS} for one path"
        );
        for copy in 0..count as u32 {
            let middle = self.wrapped(first + pitch * f64::from(copy));
            let [base, top] = self.wall_heights(middle);
            let section = self.ruler.section_at(middle);
            let across = (self.extent[0].x + self.extent[1].x) / 2.0 * section.size.x;
            let place = section.origin + self.ruler.axes(&section).right * across;
            let foot = floor(place.xz()).map_or(base, |ground| base.min(ground.into()));
            let zero = if opening.anchor == MwOpeningAnchor::Top { top } else { foot };
            let heights = [opening.bottom, opening.top].map(|height| zero + f64::from(height));
            let margin = (top - foot) * f64::from(WELD);
            let has_flat_sill = opening.shape != MwOpeningShape::Round;
            let has_flat_head = opening.shape == MwOpeningShape::Rectangle;
            self.holes.push(Hole {
                middle,
                width: opening.width.into(),
                heights,
                foot,
                is_open: [has_flat_sill && heights[0] <= foot + margin, has_flat_head && heights[1] >= top - margin],
                shape: opening.shape,
                opening: 0,
                copy: 0,
            });
        }
        Ok(())
    }

    fn wrapped(&self, run: f64) -> f64 {
        self.lap.map_or(run, |lap| run - lap * libm::floor(run / lap))
    }

    /// The heights of the wall's foot and its top at a run.
    fn wall_heights(&self, run: f64) -> [f64; 2] {
        let section = self.ruler.section_at(run);
        self.extent.map(|corner| f64::from(self.ruler.base(&section)) + f64::from(corner.y * section.size.y))
    }

    /// How far below the wall's foot the ground is at a hole.
    pub fn depth_of(&self, hole: &Hole) -> f64 {
        self.wall_heights(hole.middle)[0] - hole.foot
    }

    /// The run of a point of the path, which is at about the given distance.
    pub fn run_of(&self, point: Vec3, distance: f32) -> f64 {
        let section = self.ruler.find_distance(distance);
        let gap = point.as_dvec3() - self.ruler.sections[section].origin.as_dvec3();
        self.ruler.runs[section] + gap.dot(self.ruler.travel(section).normalize_or_zero())
    }

    /// Where a door goes in a hole.
    pub fn frame(&self, hole: &Hole) -> MwOpeningFrame {
        let ruler = &self.ruler;
        let section = ruler.section_at(hole.middle);
        let axes = ruler.axes(&section);
        let [min, max] = self.extent;
        let [_, top] = self.wall_heights(hole.middle);
        let [sill, head] = hole.heights.map(|height| height.max(hole.foot).min(top));

        let [start, end] = [-0.5, 0.5].map(|side| {
            let jamb = ruler.section_at(self.wrapped(hole.middle + side * hole.width));
            let axes = ruler.axes(&jamb);
            let across = (min.x + max.x) / 2.0 * jamb.size.x;
            let rise = (sill - f64::from(ruler.base(&jamb))) as f32;
            jamb.origin + axes.right * across + axes.up * rise
        });
        let through = axes.up.cross(end - start).normalize_or(axes.right);
        let up = (end - start).cross(through).normalize_or(axes.up);
        MwOpeningFrame {
            position: start.midpoint(end).into(),
            forward: through.into(),
            up: up.into(),
            width: start.distance(end),
            height: (head - sill) as f32,
            depth: (max.x - min.x) * section.size.x,
            distance: section.distance,
            opening: hole.opening,
            copy: hole.copy,
        }
    }
}
