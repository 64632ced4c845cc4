//! Writes the cross-sections of each corner in turn.
//!
//! A smooth corner has one. A hard one has two in the same place, since its legs are shaded and textured apart. The
//! most that a corner can have is this, where `|` is a crease:
//!
//! ```text
//!     square ... landing | landing ... corner (join) | corner ... landing | landing ... square
//! ```

use super::corners::{
    BUTTED, CUSP, Corners, JOIN, LANDING, MENDED, NARROWED, SMOOTH, SQUARE_AFTER, SQUARE_BEFORE, SWIVEL,
    is_nearly_level,
};
use super::cross_section::{CrossSection, Detail, FIELDS, LEAST_TOP_COSINE, field};
use super::joins::Join;
use super::pages::CrossSections;
use crate::extrude::profile::Profile;
use crate::extrude::spine::{Spine, vector};
use crate::extrude::style::SweepStyle;
use crate::polygon::offset::MwJoin;
use crate::simd::*;
use glam::{Vec2, Vec3};

/// The flags of the corners that cannot go eight at a time.
const IRREGULAR: u32 = JOIN | LANDING | MENDED | SQUARE_BEFORE | SQUARE_AFTER | SWIVEL;
/// Hard corners are few if they are less than one in this many.
const FEW_HARD_CORNERS: usize = 4;
/// At a swivel the profile shrinks to this part of its size.
const PIVOT_SCALE: f32 = 1e-3;

/// Replaces `sections` with those of a spine. For a loop, returns the one that would start a second lap, which stands
/// exactly where the last one does.
pub fn lay_out(
    spine: &Spine,
    corners: &Corners,
    profile: &Profile,
    style: &SweepStyle,
    sections: &mut CrossSections,
) -> Option<CrossSection> {
    let is_varying = spine.has_roll || spine.has_taper;
    sections.clear(match corners.any & (JOIN | MENDED) {
        0 if is_varying => Detail::Varying,
        0 => Detail::Plain,
        _ => Detail::Bent,
    });
    let mut layout = Layout { spine, corners, profile, style, sections, is_varying };
    let first = spine.entries.start;
    let last = spine.last();

    // A loop draws its first corner at its end, so of that corner only the way out is kept here.
    let start = layout.arrive(first);
    layout.sections.clear(layout.sections.detail());
    layout.leave(first, &start, true);

    crate::dispatch!(simd => {
        let mut entry = first + 1;
        while entry < last {
            let flags = u32x8::from_slice(simd, &corners.flags[entry..entry + LANES]);
            let irregular = (flags & IRREGULAR).simd_ne(0).to_bitmask() | 1 << LANES;
            let count = (irregular.trailing_zeros() as usize).min(last - entry);
            if count == 0 {
                layout.add_corner(entry);
                entry += 1;
            } else {
                layout.add_mitres(simd, entry, count, (flags & SMOOTH).simd_ne(0));
                entry += count;
            }
        }
    });
    let seam = layout.arrive(last);
    spine.is_closed.then_some(seam)
}

struct Layout<'a> {
    spine: &'a Spine,
    corners: &'a Corners,
    profile: &'a Profile,
    style: &'a SweepStyle,
    sections: &'a mut CrossSections,
    /// Whether the spine rolls or tapers.
    is_varying: bool,
}

impl Layout<'_> {
    /// Adds up to eight plain mitres. Unless all are smooth, all get two cross-sections, which keeps the grid regular.
    /// Where hard corners are common, so do those: then the indices stay the same while the points move.
    #[inline(always)]
    fn add_mitres<S: Simd>(&mut self, simd: S, entry: usize, count: usize, is_smooth: mask32x8<S>) {
        let is_mostly_smooth = self.corners.hard_count * FEW_HARD_CORNERS < self.spine.entries.len();
        if is_mostly_smooth && !is_smooth.to_bitmask() & first_lanes(count) == 0 {
            self.add_mitre_block::<S, false>(simd, entry, count, is_smooth);
        } else {
            self.add_mitre_block::<S, true>(simd, entry, count, is_smooth);
        }
    }

    #[inline(always)]
    fn add_mitre_block<S: Simd, const IS_TWICE: bool>(
        &mut self,
        simd: S,
        entry: usize,
        count: usize,
        is_smooth: mask32x8<S>,
    ) {
        let spine = self.spine;
        let detail = self.sections.detail();
        let (page, at) = self.sections.end();
        macro_rules! put {
            ($name:ident, $arriving:expr, $leaving:expr) => {
                page.put(field!($name), at, $arriving, if IS_TWICE { Some($leaving) } else { None })
            };
            ($name:ident, $both:expr) => {{
                let both = $both;
                put!($name, both, both)
            }};
        }
        let forward = VecNx8::load(simd, &spine.forward, entry - 1);
        let right = VecNx8::load(simd, &spine.right, entry - 1);
        let VecNx8([shear_x, shear_y]) = VecNx8::load(simd, &self.corners.shears, entry);
        put!(origin, VecNx8::load(simd, &spine.points, entry));
        put!(right, right - forward * shear_x);
        put!(up, spine.ups(forward, right) - forward * shear_y);
        put!(distance, VecNx8([load(simd, &spine.distances, entry)]));
        put!(size, VecNx8::load(simd, &spine.sizes, entry));
        put!(link, VecNx8::splat(simd, [1.0]), VecNx8::splat(simd, [0.0]));

        let before = VecNx8::load(simd, &spine.directions, entry - 1);
        let after = VecNx8::load(simd, &spine.directions, entry);
        let mean = (before + after) * 0.5;
        put!(direction, mean.or(is_smooth, before), mean.or(is_smooth, after));

        if self.is_varying {
            let before = VecNx8::load(simd, &self.corners.rates, entry - 1);
            let after = VecNx8::load(simd, &self.corners.rates, entry);
            let mean = (before + after) * 0.5;
            put!(roll, VecNx8([load(simd, &spine.rolls, entry)]));
            // The rates of size follow that of roll.
            put!(roll_rate, mean.or(is_smooth, before), mean.or(is_smooth, after));
        }
        if detail == Detail::Bent {
            let first_unused = if self.is_varying { field!(hinge) } else { field!(roll) };
            page.columns[first_unused..FIELDS].iter_mut().for_each(|column| column[at..at + 2 * LANES].fill(0.0));
            page.columns[field!(hinge)][at..at + 2 * LANES].fill(1.0);
        }

        let colors = &spine.colors[entry..entry + LANES];
        if IS_TWICE {
            let pairs = page.colors[at..at + 2 * LANES].as_chunks_mut().0;
            pairs.iter_mut().zip(colors).for_each(|(pair, &color)| *pair = [color; 2]);
        } else {
            page.colors[at..at + LANES].copy_from_slice(colors);
        }
        self.sections.advance(if IS_TWICE { 2 * count } else { count });
    }

    #[inline(never)]
    fn add_corner(&mut self, entry: usize) {
        let leaving = self.arrive(entry);
        let is_shared = self.corners.flags[entry] & (SMOOTH | JOIN | LANDING) == SMOOTH;
        self.leave(entry, &leaving, !is_shared);
    }

    /// Adds a corner's cross-sections up to its crease. Returns the one that comes after that.
    #[inline(never)]
    fn arrive(&mut self, entry: usize) -> CrossSection {
        let spine = self.spine;
        let color = spine.colors[entry];
        let flags = self.corners.flags[entry];
        if flags & SQUARE_BEFORE != 0 && entry > spine.entries.start {
            self.add_square(entry, entry - 1);
        }

        let mut arriving = self.square(entry, entry - 1);
        let mut leaving = self.square(entry, entry);
        if flags & SWIVEL != 0 {
            return self.add_swivel([arriving, leaving], entry);
        }
        if flags & LANDING != 0 {
            let edge = self.landing_edge(entry, entry - 1);
            self.sections.push(&edge, color);
            self.sections.push(&self.levelled(&edge, entry - 1, 0.0), color);
            arriving = self.levelled(&arriving, entry - 1, 1.0);
            leaving = self.levelled(&leaving, entry, 1.0);
        } else if flags & (SMOOTH | JOIN) == SMOOTH {
            arriving.direction = arriving.direction.midpoint(leaving.direction);
            arriving.roll_rate = (arriving.roll_rate + leaving.roll_rate) * 0.5;
            arriving.size_rate = arriving.size_rate.midpoint(leaving.size_rate);
            leaving = arriving;
        }

        if flags & (MENDED | JOIN) == MENDED {
            // Shrinking slows each point's move outwards, and shading divides that by the shrunk size too.
            let scale = self.corners.spokes[entry].scale;
            for section in [&mut arriving, &mut leaving] {
                section.roll_rate *= scale * scale;
                section.size_rate *= scale * scale;
            }
        }
        let last = if flags & JOIN != 0 { self.add_join(entry, arriving) } else { self.add_mitre(entry, arriving) };
        CrossSection {
            direction: leaving.direction,
            roll_rate: leaving.roll_rate,
            size_rate: leaving.size_rate,
            link: 0.0,
            ..last
        }
    }

    /// Adds a corner's cross-sections from its crease on.
    #[inline(always)]
    fn leave(&mut self, entry: usize, leaving: &CrossSection, has_crease: bool) {
        let color = self.spine.colors[entry];
        if has_crease {
            self.sections.push(leaving, color);
        }
        if self.corners.is(entry, LANDING) {
            let edge = self.landing_edge(entry, entry);
            self.sections.push(&self.levelled(&edge, entry, 1.0), color);
            self.sections.push(&CrossSection { link: 0.0, ..edge }, color);
        } else if self.corners.is(entry, SQUARE_AFTER) {
            self.add_square(entry, entry);
        }
    }

    /// The cross-section at a corner that is square to one of its legs.
    #[inline(always)]
    fn square(&self, entry: usize, leg: usize) -> CrossSection {
        let knot = self.spine.knot(entry);
        let rates = if self.is_varying { vector(&self.corners.rates, leg) } else { Vec3::ZERO };
        CrossSection {
            origin: knot.point,
            right: vector(&self.spine.right, leg),
            up: self.spine.up(leg),
            direction: vector(&self.spine.directions, leg),
            distance: self.spine.distances[entry],
            link: 1.0,
            size: knot.size,
            roll: knot.roll,
            roll_rate: rates.x,
            size_rate: Vec2::new(rates.y, rates.z),
            hinge: Vec2::X,
            ..CrossSection::default()
        }
    }

    #[inline(always)]
    fn add_mitre(&mut self, entry: usize, mut section: CrossSection) -> CrossSection {
        let forward = vector(&self.spine.forward, entry - 1);
        let shear = self.corners.shear(entry);
        section.right -= forward * shear.x;
        section.up -= forward * shear.y;
        if self.corners.is(entry, MENDED) {
            let spokes = self.corners.spokes[entry];
            for (spoke, toward) in spokes.sides.into_iter().zip([spokes.hinge, -spokes.hinge]) {
                if let Some(spoke) = spoke {
                    section.pull(toward, self.banked(entry, toward, spoke));
                }
            }
            for vector in [&mut section.right, &mut section.up].into_iter().chain(&mut section.pulls) {
                *vector *= spokes.scale;
            }
        }
        self.sections.push(&section, self.spine.colors[entry]);
        section
    }

    #[inline(always)]
    fn add_join(&mut self, entry: usize, square: CrossSection) -> CrossSection {
        let spine = self.spine;
        let forward = vector(&spine.forward, entry - 1);
        let shear = self.corners.shear(entry);
        // A corner that was narrowed sideways turns in the plane of its hinge, so that it can be trimmed too.
        let is_narrowed = self.corners.flags[entry] & (MENDED | BUTTED) == MENDED;
        let is_level = is_narrowed && self.corners.spokes[entry].hinge.y == 0.0 && is_nearly_level(shear);
        let toward = if is_level { shear.with_y(0.0) } else { shear }.normalize_or(Vec2::X);
        let mut inner_spoke = spine.across(entry - 1, toward) - forward * shear.dot(toward);
        if self.corners.is(entry, MENDED) {
            let spokes = self.corners.spokes[entry];
            let mended = spokes.sides[usize::from(spokes.hinge.dot(toward) < 0.0)];
            inner_spoke = mended.map_or(inner_spoke, |spoke| self.banked(entry, toward, spoke));
        }
        let join = Join {
            square,
            color: spine.colors[entry],
            forward,
            toward,
            next_forward: vector(&spine.forward, entry),
            inner_spoke,
            outer_reach: self.profile.reach(spine.knot(entry).to_profile(-toward)),
        };
        let style = if self.corners.is(entry, CUSP) { MwJoin::Round } else { self.style.join };
        match self.corners.is(entry, BUTTED) {
            true => join.add_butted(style, self.sections),
            false => join.add(style, self.sections),
        }
    }

    /// A narrowed half keeps the slope of its bank. If its edge kept its height, it would make a peak or a pit.
    #[inline(never)]
    fn banked(&self, entry: usize, toward: Vec2, spoke: Vec3) -> Vec3 {
        let roll = self.spine.rolls[entry];
        if roll == 0.0 || !self.corners.is(entry, NARROWED) || self.profile.is_pipe || !is_nearly_level(toward) {
            return spoke;
        }
        let (sine, cosine) = libm::sincosf(roll);
        let lost = (1.0 - spoke.dot(self.spine.across(entry - 1, toward))).max(0.0);
        let rise = if cosine > LEAST_TOP_COSINE { lost * toward.x * sine / cosine } else { 0.0 };
        spoke + self.spine.up(entry - 1) * rise
    }

    /// Closes one leg with a flat end, and opens the next from the same point. Returns the cross-section after that.
    fn add_swivel(&mut self, [arriving, leaving]: [CrossSection; 2], entry: usize) -> CrossSection {
        let pivot = |section: CrossSection| CrossSection {
            right: section.right * PIVOT_SCALE,
            up: section.up * PIVOT_SCALE,
            ..section
        };
        for section in [arriving, pivot(arriving), pivot(leaving), leaving] {
            self.sections.push(&section, self.spine.colors[entry]);
        }
        CrossSection { link: 0.0, ..leaving }
    }

    /// The cross-section where a landing meets one of its legs, shaded as that leg.
    #[inline(never)]
    fn landing_edge(&self, entry: usize, leg: usize) -> CrossSection {
        let sense = if leg == entry { 1.0 } else { -1.0 };
        let along = sense * self.corners.extents[entry];
        let mut section = self.square(entry, leg);
        section.origin += vector(&self.spine.forward, leg) * along;
        // A kerb's landing ends a little way up its road's ramp.
        let on_ramp = self.corners.extents[entry] - self.corners.level_run(entry, self.style);
        if on_ramp > 0.0 {
            let level = self.corners.level_run(leg, self.style) + self.corners.level_run(leg + 1, self.style);
            let rise = self.spine.points[1][leg + 1] - self.spine.points[1][leg];
            section.origin.y += sense * rise * (on_ramp / (self.spine.runs[leg] - level)).clamp(0.0, 1.0);
        }
        section.distance += along;
        section
    }

    /// A cross-section shaded as part of a landing.
    #[inline(always)]
    fn levelled(&self, section: &CrossSection, leg: usize, link: f32) -> CrossSection {
        let direction = vector(&self.spine.forward, leg);
        CrossSection { direction, roll_rate: 0.0, size_rate: Vec2::ZERO, link, ..*section }
    }

    /// Adds a square cross-section on a leg, just clear of one of its corners, if the leg is long enough.
    fn add_square(&mut self, entry: usize, leg: usize) {
        let spine = self.spine;
        let other = if leg == entry { entry + 1 } else { leg };
        let clearance = |entry: usize| {
            self.corners.extents[entry] + (spine.knot(entry).size * self.profile.size()).max_element() / 2.0
        };
        let run = spine.runs[leg];
        if self.corners.is(entry, LANDING) || clearance(entry) + clearance(other) >= run {
            return;
        }
        // A landing at the other end leaves a shorter ramp to interpolate along.
        let is_to_landing = self.corners.is(other, LANDING);
        let far = if is_to_landing { self.landing_edge(other, leg) } else { self.square(other, leg) };
        let ramp = if is_to_landing { run - self.corners.extents[other] } else { run };
        let fraction = clearance(entry) / ramp;
        let section = self.square(entry, leg).lerp(&far, fraction);
        self.sections.push(&section, spine.colors[entry].lerp(spine.colors[other], fraction));
    }
}
