//! Crops a profile that lies wholly to one side of its path, as a kerb does.
//!
//! Narrowing squeezes a half towards the path, which would take a kerb on to its road. So the kerb keeps its near edge
//! and loses its far one. Where the seam is nearer to the path than the kerb is, the kerb is not drawn.
//!
//! ```text
//!     far  ------------.                     The rings between two such stretches shrink to points, and no faces
//!     near --------------*  .   seam         join those, so a solid stays closed.
//!     path -------------------------`--
//! ```

use super::half::{Plan, Side, has_own_sides};
use super::list::{Entry, List};
use crate::extrude::profile::Profile;
use glam::{DVec3, Vec2, Vec3};
use std::iter::successors;

/// A half that keeps more than this part of its depth is whole, but for rounding.
const WHOLE_DEPTH: f32 = 0.999;
/// A bend is to one side if its hinge is within 45 degrees of level. This is that cosine.
const LEAST_SIDEWAYS: f32 = 0.707;

/// The side on which all of a profile lies, if it does not reach the path.
pub fn side_of(profile: &Profile) -> Option<Side> {
    let [min, max] = profile.extent();
    if min.x > 0.0 { Some(Side::Right) } else { (max.x < 0.0).then_some(Side::Left) }
}

/// How far the profile's edges are from the path at one cross-section.
#[derive(Clone, Copy)]
struct Depths {
    near: f32,
    far: f32,
    /// The part of each that narrowing has left.
    kept: f32,
}

impl Depths {
    fn of(entry: &Entry, side: Side, profile: &Profile, kept: f32) -> Self {
        let [min, max] = profile.extent();
        let along_top = entry.section.rolled(Vec2::X);
        let depths = [min, max, min.with_x(max.x), max.with_x(min.x)]
            .map(|corner| along_top.rotate(corner * entry.section.size).x * side.sign());
        Self { near: depths.into_iter().fold(f32::MAX, f32::min), far: depths.into_iter().fold(0.0, f32::max), kept }
    }

    /// The width that is left, which is negative where the profile is not drawn.
    fn room(self) -> f32 {
        self.kept * self.far - self.near
    }
}

/// Makes `out` the list with its narrowed cross-sections cropped.
pub fn crop(list: &List, side: Side, profile: &Profile, out: &mut List) {
    out.begin_copy(list);
    let entries = &list.entries;
    let depths_at = |at: usize| Depths::of(&entries[at], side, profile, kept_depth(list, at, side));
    // Where the path ends aslant, a stub would be left on the corner of the other leg.
    let stub = |end: usize, step: fn(&List, usize) -> Option<usize>| {
        let is_near =
            |&at: &usize| (entries[at].section.distance - entries[end].section.distance).abs() < depths_at(end).far;
        let mut near = successors(Some(end).filter(|_| !list.is_cyclic), |&at| step(list, at)).take_while(is_near);
        near.find(|&at| depths_at(at).room() < 0.0).unwrap_or(end)
    };
    let Some(last) = entries.len().checked_sub(1) else { return };
    let drawn = stub(0, List::after)..=stub(last, List::before);

    let mut previous: Option<Depths> = None;
    for (at, entry) in entries.iter().enumerate() {
        let depths = if drawn.contains(&at) { depths_at(at) } else { Depths { kept: 0.0, ..depths_at(at) } };
        let is_gone = depths.room() < 0.0;
        let mut cropped = if is_gone { vanished(entry, side, depths) } else { narrowed(entry, side, depths) };
        if let Some(before) = previous.filter(|_| list.faces_after(at - 1).is_some()) {
            let was_gone = before.room() < 0.0;
            if was_gone != is_gone {
                let [full, mut point] = last_rings([&entries[at - 1], entry], [before, depths], side, profile);
                point.section.link = f32::from(is_gone);
                out.entries.extend(if is_gone { [full, point] } else { [point, full] });
            }
            if is_gone {
                cropped.section.link = 0.0;
            }
        }
        out.entries.push(cropped);
        previous = Some(depths);
    }
}

/// Between an entry that is drawn and one that is not: the ring at which the profile ends, and the point that closes it.
fn last_rings(entries: [&Entry; 2], depths: [Depths; 2], side: Side, profile: &Profile) -> [Entry; 2] {
    let [first, second] = depths.map(Depths::room);
    // At a jump of the seam it ends at once, and otherwise where it has no room left.
    let (edge, depths) = if entries[0].section.origin == entries[1].section.origin {
        let drawn = usize::from(first < 0.0);
        (entries[0].towards(entries[1], drawn as f32), depths[drawn])
    } else {
        let edge = entries[0].towards(entries[1], first / (first - second));
        (edge, Depths::of(&edge, side, profile, 0.0))
    };
    [narrowed(&edge, side, depths), vanished(&edge, side, depths)]
}

/// How far a unit offset goes from the legs on either side of a cross-section, up to one.
fn kept_depth(list: &List, at: usize, side: Side) -> f32 {
    let section = &list.entries[at].section;
    let toward_side = section.hinge.x * side.sign();
    if section.pulls[usize::from(toward_side < 0.0)] == Vec3::ZERO || toward_side.abs() < LEAST_SIDEWAYS {
        return 1.0;
    }
    // Seams are found and lifted in the plan, from which a frame that follows may lean.
    let up = Plan::facing(section.up).to_space(DVec3::Z).as_vec3();
    let level = |vector: Vec3| vector.reject_from_normalized(up);
    let spoke = level(section.displacement(Vec2::X * side.sign()));
    let depth = |step: fn(&List, usize) -> Option<usize>| {
        let mut origins = successors(step(list, at), |&at| step(list, at)).map(|at| list.entries[at].section.origin);
        let neighbour = origins.find(|&origin| origin != section.origin).unwrap_or(section.origin);
        let leg = level(neighbour - section.origin).normalize_or_zero();
        spoke.distance(leg * spoke.dot(leg).max(0.0))
    };
    // A cross-section that leans, or has shrunk as a whole, has not been narrowed.
    let whole = level(section.right.normalize_or_zero()).length() * section.up.length().min(1.0);
    let kept = depth(List::before).min(depth(List::after)) / whole;
    if kept < WHOLE_DEPTH { kept } else { 1.0 }
}

/// The entry with its near edge back at its own depth, and its far edge where it is.
fn narrowed(entry: &Entry, side: Side, depths: Depths) -> Entry {
    let mut entry = *entry;
    if depths.kept < 1.0 && depths.near > 0.0 && has_own_sides(&entry.section) {
        let scale = if depths.room() > 0.0 { depths.room() / (depths.kept * (depths.far - depths.near)) } else { 0.0 };
        let spoke = entry.section.displacement(Vec2::X * side.sign());
        entry.section.origin += spoke * (depths.far * (1.0 - scale));
        entry.section.pulls[side as usize] -= spoke * (1.0 - scale);
    }
    entry
}

/// The entry shrunk to a point, at the foot of its far edge.
fn vanished(entry: &Entry, side: Side, depths: Depths) -> Entry {
    let mut entry = *entry;
    entry.section.origin += entry.section.displacement(Vec2::X * (side.sign() * depths.far));
    entry.section.right = Vec3::ZERO;
    entry.section.up = Vec3::ZERO;
    entry.section.pulls = [Vec3::ZERO; 2];
    entry
}
