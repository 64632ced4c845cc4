//! Where the path ends aslant on another leg, gives that leg a spoke along the end.
//!
//! Square spokes would pass through a corner of the end and out again, and so could not be cut there. The leg's
//! spokes fan round the point where its edge crosses the end, until one lies along it.
//!
//! ```text
//!     edge  -------X------------
//!                 /|\ <- the end
//!     path  -----o-o-o----------
//! ```
//!
//! Where both ends lie on each other and cross, the inner corner of each would stick out beyond the other. Both legs
//! then claim as if they ran on, so the seam goes right to the ends.

use super::bends::Bends;
use super::half::{ALIGNED_COSINE, OPPOSED_HEADROOM, Plan, Side, Spoke, has_own_sides, move_tip};
use super::list::List;
use crate::extrude::profile::Profile;
use crate::extrude::sections::CrossSection;
use glam::DVec3;

/// An end that slants by less than this part of its width is square.
const LEAST_SLANT: f64 = 1e-4;

/// One end of the path, and the way from it along the list.
struct End {
    is_last: bool,
    /// The two ends of its top, and the place between them that is on the path.
    left: DVec3,
    foot: DVec3,
    right: DVec3,
    /// The unit direction out of the path.
    outward: DVec3,
}

/// Whether one tight bend holds both ends of an open path, and they cross as seen from above.
pub fn are_crossed(list: &List, bends: &Bends, profile: &Profile) -> bool {
    let (Some(first), Some(last)) = (list.entries.first(), list.entries.last()) else { return false };
    let has_both = |stretch: &[f32; 2]| stretch[0] <= first.section.distance && last.section.distance <= stretch[1];
    let (Some(start), Some(end)) = (End::new(&first.section, false, profile), End::new(&last.section, true, profile))
    else {
        return false;
    };
    let straddles = |end: &End, other: &End| other.beyond(end.left) * other.beyond(end.right) < 0.0;
    // Legs that part may only reach each other's ends with their inner corners, and then no spoke can lie along either.
    let are_abreast = start.beyond(end.foot) < 0.0 && end.beyond(start.foot) < 0.0;
    bends.stretches.iter().any(has_both)
        && start.outward.dot(end.outward) > 0.0
        && (are_abreast || (straddles(&start, &end) && straddles(&end, &start)))
}

/// Aligns a spoke with each end of an open path that is in a tight bend.
pub fn align(list: &mut List, bends: &Bends, profile: &Profile) {
    for is_last in [false, true] {
        let Some(at) = list.entries.len().checked_sub(1).map(|last| if is_last { last } else { 0 }) else { return };
        let section = list.entries[at].section;
        let has_end = |stretch: &&[f32; 2]| (stretch[0]..=stretch[1]).contains(&section.distance);
        let Some(&stretch) = bends.stretches.iter().find(has_end) else { continue };
        let Some(end) = End::new(&section, is_last, profile) else { continue };

        let mut near = at;
        while let Some(far) = end.next(list, near)
            && (stretch[0]..=stretch[1]).contains(&list.entries[near].section.distance)
        {
            let is_opposed = list.entries[far].section.direction.dot(section.direction) < 0.0;
            let crossing = |side: Side| Some((side, end.crossing(list, [near, far], side, profile)?));
            if is_opposed && let Some((side, point)) = Side::BOTH.into_iter().find_map(crossing) {
                end.fan(list, [near, far], side, point, profile);
                break;
            }
            near = far;
        }
    }
}

impl End {
    /// The end at a cross-section, unless that has no top.
    fn new(section: &CrossSection, is_last: bool, profile: &Profile) -> Option<Self> {
        let [right, left] = Side::BOTH.map(|side| Spoke::of(section, side, profile));
        let foot = right.or(left)?.foot;
        let [right, left] = [right, left].map(|spoke| spoke.map_or(foot, |spoke| spoke.tip));
        // The other leg may be higher or lower, so the end is taken as it is seen in plan.
        let forward = (right - left).cross(Plan::facing(section.up).to_space(DVec3::Z)).normalize_or_zero();
        Some(Self { is_last, left, foot, right, outward: if is_last { forward } else { -forward } })
    }

    /// The next entry on the way from this end.
    fn next(&self, list: &List, at: usize) -> Option<usize> {
        if self.is_last { list.before(at) } else { list.after(at) }
    }

    /// How far a point is beyond it.
    fn beyond(&self, point: DVec3) -> f64 {
        (point - self.left).dot(self.outward)
    }

    /// Where the edge between two entries leaves the path by this end, if the spoke there starts short of it.
    fn crossing(&self, list: &List, entries: [usize; 2], side: Side, profile: &Profile) -> Option<DVec3> {
        let sections = entries.map(|at| &list.entries[at].section);
        let near = Spoke::of(sections[0], side, profile)?;
        let far = Spoke::of(sections[1], side, profile)?;
        let along = self.beyond(near.tip) / (self.beyond(near.tip) - self.beyond(far.tip));
        let point = near.tip.lerp(far.tip, along);
        let across = self.right - self.left;
        let width = across.length();
        let fraction = (point - self.left).dot(across) / (width * width);
        let is_on_end = (0.0..=1.0).contains(&along)
            && (0.0..=1.0).contains(&fraction)
            && point.distance(self.left + across * fraction) <= OPPOSED_HEADROOM * width;
        let is_slanted = self.beyond(near.foot.lerp(far.foot, along)) < -LEAST_SLANT * width;
        (is_on_end && is_slanted && self.beyond(far.tip) > 0.0 && sections.into_iter().all(has_own_sides))
            .then_some(point)
    }

    /// Aims at a point the spokes from `far` on that start short of this end, and adds one that lies along it.
    fn fan(&self, list: &mut List, [mut near, mut far]: [usize; 2], side: Side, point: DVec3, profile: &Profile) {
        let heading = list.entries[far].section.direction;
        let foot = |list: &List, at: usize| {
            Spoke::of(&list.entries[at].section, side, profile).map_or(0.0, |spoke| self.beyond(spoke.foot))
        };
        // The fan stops early at the other end of the path, or at a corner.
        while foot(list, far) < 0.0
            && let Some(next) = self.next(list, far)
            && f64::from(list.entries[next].section.direction.dot(heading)) > ALIGNED_COSINE
            && has_own_sides(&list.entries[next].section)
        {
            move_tip(&mut list.entries[far].section, side, profile, point);
            near = far;
            far = next;
        }
        let [at_near, at_far] = [near, far].map(|at| foot(list, at));
        let along = if at_far > 0.0 && at_near < 0.0 { (at_near / (at_near - at_far)) as f32 } else { 1.0 };
        let later = near.max(far);
        let mut entry = list.entries[near].towards(&list.entries[far], along);
        entry.number = list.entries[later - 1].number;
        move_tip(&mut entry.section, side, profile, point);
        list.entries[later].section.link = 1.0;
        list.entries.insert(later, entry);
    }
}
