//! Measures cross-sections as the elevation sees them.

use crate::extrude::sections::CrossSection;
use crate::extrude::surface::square_to;
use glam::{DVec3, Vec2, Vec3};

/// Heights and runs that differ by less than this part of the profile's height are the same. It is far above their
/// rounding, so openings that are meant to touch leave no film of wall between them, and too small to see.
pub const WELD: f32 = 1e-4;

/// A number, and the number of the thing that it is a key of.
pub type Keyed = (f64, u32);

/// Sorts by key. Every list here is sorted by this one function, since each kind of sort adds kilobytes of code.
#[inline(never)]
pub fn sort_keys(list: &mut [Keyed]) {
    list.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
}

/// The value a fraction `t` of the way to another.
pub fn lerp([from, to]: [f64; 2], t: f64) -> f64 {
    from + (to - from) * t
}

/// Three unit directions that are square to each other. They roll with the profile.
#[derive(Clone, Copy, Default)]
pub struct Axes {
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
}

/// The cross-sections of one path, each with its run.
#[derive(Default)]
pub struct Ruler {
    pub sections: Vec<CrossSection>,
    /// They never fall. Doubles keep a door's width exact at the far end of a long wall.
    pub runs: Vec<f64>,
    pub is_upright: bool,
}

impl Ruler {
    /// Measures `sections`, which the caller has filled, from a run of `start`.
    pub fn measure(&mut self, start: f64) {
        self.runs.clear();
        let mut run = start;
        for section in 0..self.sections.len() {
            if section > 0 {
                run += self.travel(section - 1).length();
            }
            self.runs.push(run);
        }
    }

    /// The runs of the first and the last cross-section.
    pub fn ends(&self) -> [f64; 2] {
        [self.runs[0], self.runs[self.runs.len() - 1]]
    }

    /// The part of a move that counts towards runs.
    pub fn flattened(&self, vector: DVec3) -> DVec3 {
        if self.is_upright { vector.with_y(0.0) } else { vector }
    }

    /// The flattened move from a cross-section to the next.
    pub fn travel(&self, section: usize) -> DVec3 {
        self.flattened(self.sections[section + 1].origin.as_dvec3() - self.sections[section].origin.as_dvec3())
    }

    /// The height of the path in the elevation.
    pub fn base(&self, section: &CrossSection) -> f32 {
        if self.is_upright { section.origin.y } else { 0.0 }
    }

    /// The cross-section that starts the stretch in which a distance lies, or the nearest stretch.
    pub fn find_distance(&self, distance: f32) -> usize {
        self.sections[1..self.sections.len() - 1].partition_point(|section| section.distance <= distance)
    }

    /// The run at a distance along the path. Past the ends, the two grow alike.
    pub fn run_at(&self, distance: f32) -> f64 {
        let section = self.find_distance(distance);
        let [from, to] = [section, section + 1].map(|section| f64::from(self.sections[section].distance));
        let within = f64::from(distance).max(from).min(to);
        let fraction = if to > from { (within - from) / (to - from) } else { 0.0 };
        lerp([self.runs[section], self.runs[section + 1]], fraction) + (f64::from(distance) - within)
    }

    /// The cross-section at a run, or at the nearer end.
    pub fn section_at(&self, run: f64) -> CrossSection {
        let section = self.runs[1..self.runs.len() - 1].partition_point(|&start| start <= run);
        let length = self.runs[section + 1] - self.runs[section];
        let fraction = if length > 0.0 { ((run - self.runs[section]) / length).clamp(0.0, 1.0) } else { 0.0 };
        self.sections[section].lerp(&self.sections[section + 1], fraction as f32)
    }

    /// The axes that a cross-section is shaded with.
    pub fn axes(&self, section: &CrossSection) -> Axes {
        let heading = if self.is_upright { section.direction.with_y(0.0) } else { section.direction };
        // A vertical step has no heading, but its profile still has a right.
        let forward = heading.try_normalize().unwrap_or_else(|| section.right.cross(section.up).normalize_or(Vec3::Z));
        // Where up lies almost along the heading, their product is only rounding, and square to neither.
        let right = square_to(forward, section.up.cross(forward));
        let rolled = section.rolled(Vec2::X);
        let right = right * rolled.x + forward.cross(right) * rolled.y;
        Axes { right, up: forward.cross(right), forward }
    }
}
