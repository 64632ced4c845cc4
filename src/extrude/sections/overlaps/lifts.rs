//! Eases an edge back to its own height beyond each end of a seam, where it would otherwise drop in a step.

use super::half::{OPPOSED_HEADROOM, Side, Spoke, has_own_sides, shift_tip};
use super::list::{Entry, List};
use crate::extrude::profile::Profile;
use glam::Vec3;

/// The gradient at which an edge goes back.
const EASING_GRADIENT: f32 = 1.0 / 8.0;
/// No lift is greater than the headroom, so each is gone within this many widths.
pub const EASING_WIDTHS: f32 = OPPOSED_HEADROOM as f32 / EASING_GRADIENT;
/// Stands for the distance to a seam where there is none.
const NO_SEAM: f32 = 1e18;

/// What is left at a cross-section of the lift of the last seam on the way there.
#[derive(Clone, Copy)]
struct Carried {
    lift: Vec3,
    /// How far back that seam is.
    distance: f32,
    origin: Vec3,
}

impl Carried {
    const NOTHING: Self = Self { lift: Vec3::ZERO, distance: NO_SEAM, origin: Vec3::ZERO };

    fn go_to(&mut self, entry: &Entry, side: Side, profile: &Profile) -> Self {
        let headroom = OPPOSED_HEADROOM as f32 * 2.0 * profile.half_span().x * entry.section.size.x;
        let origin = entry.section.origin;
        let step = origin.distance(self.origin);
        *self = match entry.lifts[side as usize] {
            Some(lift) => {
                Self { lift: lift.min(Vec3::splat(headroom)).max(Vec3::splat(-headroom)), distance: 0.0, origin }
            }
            None => {
                let height = self.lift.length();
                let left = height - step * EASING_GRADIENT;
                Self {
                    lift: if left > 0.0 { self.lift * (left / height) } else { Vec3::ZERO },
                    distance: self.distance + step,
                    origin,
                }
            }
        };
        *self
    }
}

/// The memory for easing.
#[derive(Default)]
pub struct Easer {
    from_before: Vec<Carried>,
}

impl Easer {
    pub fn ease(&mut self, list: &mut List, profile: &Profile) {
        for side in Side::BOTH {
            if list.entries.iter().any(|entry| entry.lifts[side as usize].is_some_and(|lift| lift != Vec3::ZERO)) {
                self.ease_side(list, side, profile);
            }
        }
    }

    fn ease_side(&mut self, list: &mut List, side: Side, profile: &Profile) {
        let mut forwards = Carried::NOTHING;
        let mut backwards = Carried::NOTHING;
        if list.is_cyclic {
            // A first lap finds what is carried through the loop's seam.
            list.entries.iter().for_each(|entry| _ = forwards.go_to(entry, side, profile));
            list.entries.iter().rev().for_each(|entry| _ = backwards.go_to(entry, side, profile));
        }
        self.from_before.clear();
        self.from_before.extend(list.entries.iter().map(|entry| forwards.go_to(entry, side, profile)));

        for at in (0..list.entries.len()).rev() {
            let before = self.from_before[at];
            let after = backwards.go_to(&list.entries[at], side, profile);
            // Between two seams the nearer counts for more, so that each is met exactly.
            let total = before.distance + after.distance;
            let lift = before.lift.lerp(after.lift, if total > 0.0 { before.distance / total } else { 0.5 });
            let Entry { section, lifts, .. } = &mut list.entries[at];
            if lifts[side as usize].is_none() && has_own_sides(section) && Spoke::of(section, side, profile).is_some() {
                shift_tip(section, side, profile, lift);
            }
        }
    }
}
