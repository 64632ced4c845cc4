//! Finds what each corner of a spine needs, eight corners at a time.
//!
//! A mitre cuts both legs by the plane that bisects them. A point of the profile meets that plane early on the inner
//! side and late on the outer. How early is its *retreat*: the product of its offset and the corner's *shear*.
//!
//! ```text
//!                 |   |
//!     inner ------+   |        shear = the unit offset towards the inner side, times tan(turn / 2)
//!                 : \ |
//!     outer ------:--\+        A leg *folds* if some point's retreats at its two ends add up to more than its run:
//!                 <--->        that point would travel backwards.
//! ```

use crate::extrude::profile::Profile;
use crate::extrude::spine::{MwFrameMode, REVERSAL, Spine, sines_and_cosines};
use crate::extrude::style::{HARD_TURN_COSINE, SquareSections, SweepStyle};
use crate::polygon::offset::MwJoin;
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH;
use glam::{Vec2, Vec3};

/// The legs share one cross-section, and are shaded as one.
pub const SMOOTH: u32 = 1;
/// The outer side is bevelled, round or cut off.
pub const JOIN: u32 = 2;
/// The corner is level.
pub const LANDING: u32 = 4;
/// The corner has an entry in [`Corners::spokes`].
pub const MENDED: u32 = 8;
/// The leg that leaves the corner folds.
pub const FOLDS: u32 = 16;
/// The leg that leaves the corner starts, or ends, with a square cross-section if it is long enough.
pub const SQUARE_AFTER: u32 = 32;
pub const SQUARE_BEFORE: u32 = 64;
/// The legs end square and overlap inside the solid, and a join closes the outer side.
pub const BUTTED: u32 = 128;
/// No fan fits, so the inner side stops short, and the legs may overlap further on.
pub const NARROWED: u32 = 256;
/// The frame turns here, within a shaft.
pub const SWIVEL: u32 = 512;
/// The corner is the point of a curve that turns back, and its join is round.
pub const CUSP: u32 = 1024;
/// The inner edge leaves its own height, to meet the rest of a fan.
pub const LIFTED: u32 = 2048;
/// The corner is in a fan.
pub const FANNED: u32 = 4096;
/// The corner is too tight for a mitre, and was mended in one of these ways. The top may overlap itself round it.
pub const TIGHT: u32 = NARROWED | BUTTED | FANNED;
/// The leg that leaves the corner has been made sound on its right, and on its left. In an S-bend it may need both.
pub const SOUND_SIDES: [u32; 2] = [8192, 16384];

/// The shear of a full reversal, which has no mitre. It is so great that the legs beside it fold.
pub const REVERSAL_SHEAR: f32 = 1e6;
/// The most of a leg's run that its two corners may take, if one is to be a landing. The rest has to do the climbing.
const MOST_LANDING: f32 = 0.8;
/// A retreat below this part of the profile's size is too small to see.
const LEAST_RETREAT: f32 = 1.0 / 500.0;
/// A change in the slope of the surface above this is a crease, where the size or the roll changes suddenly.
const CREASE_SLOPE: f32 = 0.6;
/// The greatest rate of roll or taper, so that no product overflows.
const GREATEST_RATE: f32 = 1e6;
/// A leg may fold by this part of its run, which is rounding.
pub const FOLD_MARGIN: f32 = 1e-5;
/// A turn counts as level if it goes up or down by at most this part of its shear to the side.
const MOST_LEVEL_PITCH: f32 = 0.1;

/// A corner with more shear than this, which turns by over 127 degrees, may be a cusp.
const CUSP_SHEAR: f32 = 2.0;

/// Whether a corner turns to one side, and hardly up or down.
pub fn is_nearly_level(shear: Vec2) -> bool {
    shear.y.abs() <= MOST_LEVEL_PITCH * shear.x.abs()
}

/// Where a corner's two halves go instead of its mitre.
#[derive(Clone, Copy)]
pub struct Spokes {
    /// The unit offset across the bend.
    pub hinge: Vec2,
    /// The move for a unit offset along `hinge`, and against it.
    pub sides: [Option<Vec3>; 2],
    /// Multiplies the whole cross-section.
    pub scale: f32,
    /// In a fan, how far the crossing moves along each leg for a unit more of width.
    pub fan_shear: f32,
}

impl Default for Spokes {
    fn default() -> Self {
        Self { hinge: Vec2::X, sides: [None; 2], scale: 1.0, fan_shear: 0.0 }
    }
}

/// What is known of each corner, by its entry in the spine.
#[derive(Default)]
pub struct Corners {
    /// The flags above.
    pub flags: Vec<u32>,
    /// The shear, in the frame of either leg.
    pub shears: [Vec<f32>; 2],
    /// The same in the profile's coordinates, after sizing and rolling.
    slants: [Vec<f32>; 2],
    /// How much of each leg the corner takes up: the greatest retreat or advance.
    pub extents: Vec<f32>,
    /// For the leg that leaves each corner, the rate of roll and the two rates of size. Only if the spine has any.
    pub rates: [Vec<f32>; 3],
    /// Valid where a corner is [`MENDED`].
    pub spokes: Vec<Spokes>,
    /// All the flags that any corner has.
    pub any: u32,
    /// The corners that are not [`SMOOTH`].
    pub hard_count: usize,
}

#[inline(always)]
fn flag<S: Simd>(simd: S, mask: mask32x8<S>, flag: u32) -> u32x8<S> {
    mask.select(u32x8::splat(simd, flag), u32x8::splat(simd, 0))
}

#[inline(always)]
fn has<S: Simd>(flags: u32x8<S>, flag: u32) -> mask32x8<S> {
    (flags & flag).simd_ne(0)
}

impl Corners {
    /// Finds every flag but [`MENDED`].
    pub fn find(&mut self, spine: &Spine, profile: &Profile, style: &SweepStyle) {
        let columns = self.shears.iter_mut().chain(&mut self.slants).chain(&mut self.rates).chain([&mut self.extents]);
        columns.for_each(|column| grow_column(column, spine.entries.end + 1));
        grow_column(&mut self.flags, spine.entries.end + 1);
        crate::dispatch!(simd => {
            if spine.has_roll || spine.has_taper {
                self.find_rates(simd, spine);
            }
            if self.find_turns(simd, spine, profile, style) && style.join == MwJoin::Miter {
                self.find_cusps(spine, profile, style);
            }
            self.fill_beyond_ends(spine);
            self.find_fits(simd, spine, profile, style);
        });
        if spine.shaft_height.is_some() {
            for entry in spine.entries.clone().filter(|&entry| spine.swivels_at(entry)) {
                self.flags[entry] = SWIVEL;
                self.any |= SWIVEL;
            }
        }
    }

    #[inline(always)]
    pub fn shear(&self, entry: usize) -> Vec2 {
        Vec2::new(self.shears[0][entry], self.shears[1][entry])
    }

    #[inline(always)]
    pub fn is(&self, entry: usize, flag: u32) -> bool {
        self.flags[entry] & flag != 0
    }

    #[inline(always)]
    fn find_rates<S: Simd>(&mut self, simd: S, spine: &Spine) {
        for leg in (spine.entries.start - 1..spine.entries.end).step_by(LANES) {
            let length = load(simd, &spine.distances, leg + 1) - load(simd, &spine.distances, leg);
            let inverse_length = 1.0 / length.max(LEAST_LENGTH);
            for (rates, values) in self.rates.iter_mut().zip([&spine.rolls, &spine.sizes[0], &spine.sizes[1]]) {
                let rate = (load(simd, values, leg + 1) - load(simd, values, leg)) * inverse_length;
                store(rate.max(-GREATEST_RATE).min(GREATEST_RATE), rates, leg);
            }
        }
        if !spine.is_closed {
            for rates in &mut self.rates {
                rates[spine.entries.start - 1] = rates[spine.entries.start];
                rates[spine.last()] = rates[spine.last() - 1];
            }
        }
    }

    /// Finds what depends on a corner alone. Returns whether any is sharp enough to be a cusp.
    #[inline(always)]
    fn find_turns<S: Simd>(&mut self, simd: S, spine: &Spine, profile: &Profile, style: &SweepStyle) -> bool {
        let mut sharp_corners = 0;
        for entry in spine.entries.clone().step_by(LANES) {
            let before = VecNx8::load(simd, &spine.forward, entry - 1);
            let after = VecNx8::load(simd, &spine.forward, entry);
            let right = VecNx8::load(simd, &spine.right, entry - 1);
            let sizes = VecNx8::load(simd, &spine.sizes, entry);

            // Half of this square is 1 + cosine, without the cancellation that a sharp turn would suffer.
            let square = (before + after).dot(before + after);
            let cosine = square * 0.5 - 1.0;
            let change = after - before;
            let shear = VecNx8([right.dot(change), spine.ups(before, right).dot(change)]) * (2.0 / square);
            let shear = shear.or(square.simd_gt(REVERSAL), VecNx8::splat(simd, [REVERSAL_SHEAR, 0.0]));
            sharp_corners |=
                shear.dot(shear).simd_gt(CUSP_SHEAR * CUSP_SHEAR).to_bitmask() & first_lanes(spine.entries.end - entry);
            let VecNx8([mut x, mut y]) = shear;
            if spine.has_roll {
                let (sine, cosine) = sines_and_cosines(load(simd, &spine.rolls, entry));
                (x, y) = (x * cosine - y * sine, x * sine + y * cosine);
            }
            let slant = VecNx8([x * sizes.0[0], y * sizes.0[1]]);
            shear.store(&mut self.shears, entry);
            slant.store(&mut self.slants, entry);
            let retreat = profile.reaches(slant);
            let mut extent = retreat.max(profile.reaches(slant * -1.0));

            let mut is_smooth = cosine.simd_ge(style.least_smooth_cosine);
            let mut is_landing = mask32x8::splat(simd, false);
            if spine.has_slope {
                let arriving = VecNx8::load(simd, &spine.directions, entry - 1);
                let leaving = VecNx8::load(simd, &spine.directions, entry);
                is_smooth &= arriving.dot(leaving).simd_ge(style.least_smooth_cosine);
                if style.has_landings {
                    is_landing =
                        cosine.simd_le(HARD_TURN_COSINE) & (arriving.0[1].abs() + leaving.0[1].abs()).simd_gt(0.0);
                    // A shaft has mitres at its ends.
                    is_landing &= (before.0[1].abs() + after.0[1].abs()).simd_eq(0.0);
                }
            }
            if style.shared_width > 0.0 {
                // A landing is as long as the other sweep's, unless this one's inner side needs more.
                extent = is_landing.select(retreat.max(slant.0[0].abs() * (style.shared_width / 2.0)), extent);
            }
            store(extent, &mut self.extents, entry);
            if spine.has_roll || spine.has_taper {
                let VecNx8([roll, width, height]) =
                    VecNx8::load(simd, &self.rates, entry) - VecNx8::load(simd, &self.rates, entry - 1);
                let span = profile.half_span();
                let swing = roll.abs() * sizes.0[0].max(sizes.0[1]) * profile.radius;
                is_smooth &= (swing + width.abs() * span.x + height.abs() * span.y).simd_le(CREASE_SLOPE);
            }
            let mut is_join = cosine.simd_lt(style.join.least_plain_cosine());
            if style.join != MwJoin::Round {
                // A bevel would only put creases into a curve.
                is_join &= !is_smooth;
            }
            let flags = flag(simd, is_smooth, SMOOTH) | flag(simd, is_join, JOIN) | flag(simd, is_landing, LANDING);
            flags.store_slice(&mut self.flags[entry..entry + LANES]);
        }
        sharp_corners != 0
    }

    /// A sharp corner with a leg shorter than the profile is wide is where a drawn line turns back. Nobody means a spike
    /// there, which would be longer than that leg.
    #[inline(never)]
    fn find_cusps(&mut self, spine: &Spine, profile: &Profile, style: &SweepStyle) {
        // A kerb or a marking turns as its road does.
        let width = if style.shared_width > 0.0 { style.shared_width } else { 2.0 * profile.half_span().x };
        for entry in spine.entries.clone() {
            let shorter_run = spine.runs[entry - 1].min(spine.runs[entry]);
            if shorter_run < width * spine.sizes[0][entry] && self.shear(entry).length() > CUSP_SHEAR {
                self.flags[entry] |= CUSP | JOIN;
            }
        }
    }

    /// Gives the first and the last corner a neighbour on their far sides.
    fn fill_beyond_ends(&mut self, spine: &Spine) {
        let first = spine.entries.start;
        let last = spine.last();
        self.extents[first - 1] = if spine.is_closed { self.extents[last - 1] } else { 0.0 };
        self.extents[last + 1] = if spine.is_closed { self.extents[first + 1] } else { 0.0 };
    }

    /// Finds what depends on a corner's neighbours too.
    #[inline(always)]
    fn find_fits<S: Simd>(&mut self, simd: S, spine: &Spine, profile: &Profile, style: &SweepStyle) {
        let mut any = u32x8::splat(simd, 0);
        self.hard_count = 0;
        for entry in spine.entries.clone().step_by(LANES) {
            let mut flags = u32x8::from_slice(simd, &self.flags[entry..entry + LANES]);
            let next_flags = u32x8::from_slice(simd, &self.flags[entry + 1..entry + 1 + LANES]);
            let extent = load(simd, &self.extents, entry);
            let run = load(simd, &spine.runs, entry);
            let taken = extent + load(simd, &self.extents, entry + 1);
            let run_before = load(simd, &spine.runs, entry - 1);
            let taken_before = extent + load(simd, &self.extents, entry - 1);

            let is_leg = mask32x8::from_bitmask(simd, first_lanes(spine.last() - entry));
            if (taken.simd_gt(run) & is_leg).any_true() {
                let slant = VecNx8::load(simd, &self.slants, entry);
                let next_slant = VecNx8::load(simd, &self.slants, entry + 1);
                // A mitre's outer side makes up for a retreat at the leg's other end, but a join's does not.
                let of_both = profile.reaches(slant + next_slant);
                let of_each = [profile.reaches(slant), profile.reaches(next_slant)];
                let retreat = match spine.mode {
                    // Corners that bend in different planes cannot count on each other's outer sides.
                    MwFrameMode::Follow => of_each[0] + of_each[1],
                    MwFrameMode::Upright if spine.shaft_height.is_some() => of_each[0] + of_each[1],
                    MwFrameMode::Upright => {
                        has(flags | next_flags, JOIN).select(of_both.max(of_each[0]).max(of_each[1]), of_both)
                    }
                };
                flags |= flag(simd, retreat.simd_gt(run * (1.0 + FOLD_MARGIN)) & is_leg, FOLDS);
            }

            let is_cramped = taken.simd_gt(run * MOST_LANDING) | taken_before.simd_gt(run_before * MOST_LANDING);
            flags &= !flag(simd, is_cramped, LANDING);

            if style.square_sections != SquareSections::Nowhere {
                let VecNx8([widths, heights]) = VecNx8::load(simd, &spine.sizes, entry);
                let size = (widths * profile.size().x).max(heights * profile.size().y);
                let mut wants_square = extent.simd_gt(size * LEAST_RETREAT);
                if style.square_sections == SquareSections::AtSmoothCorners {
                    wants_square &= has(flags, SMOOTH);
                    // A join's legs have vertices of their own, but on a slope its inner mitre still tilts them.
                    if !spine.has_slope {
                        wants_square &= !has(flags, JOIN);
                    }
                }
                flags |= flag(simd, wants_square & run.simd_gt(taken + size * 2.0), SQUARE_AFTER);
                flags |= flag(simd, wants_square & run_before.simd_gt(taken_before + size * 2.0), SQUARE_BEFORE);
            }
            flags.store_slice(&mut self.flags[entry..entry + LANES]);
            let is_corner = mask32x8::from_bitmask(simd, first_lanes(spine.entries.end - entry));
            self.hard_count += (is_corner & !has(flags, SMOOTH)).to_bitmask().count_ones() as usize;
            any |= is_corner.select(flags, u32x8::splat(simd, 0));
        }
        self.any = any.as_slice().iter().fold(0, |all, flags| all | flags);
    }

    /// How far the legs are level from a corner. A kerb's are as level as its road's, though its own landing is longer.
    pub fn level_run(&self, entry: usize, style: &SweepStyle) -> f32 {
        match self.is(entry, LANDING) {
            true if style.shared_width > 0.0 => self.slants[0][entry].abs() * (style.shared_width / 2.0),
            true => self.extents[entry],
            false => 0.0,
        }
    }

    /// Makes the legs beside each landing steeper, since they gain no height on it.
    pub fn steepen_ramps(&self, spine: &mut Spine, style: &SweepStyle) {
        if self.any & LANDING == 0 {
            return;
        }
        debug_assert_eq!(spine.mode, MwFrameMode::Upright);
        let legs = spine.entries.len() - 1;
        for leg in spine.entries.start..spine.last() {
            let level = self.level_run(leg, style) + self.level_run(leg + 1, style);
            if level > 0.0 {
                let run = spine.runs[leg] - level;
                spine.steepen(leg, run);
                if spine.is_closed && leg == 1 {
                    spine.steepen(leg + legs, run);
                }
                if spine.is_closed && leg == legs {
                    spine.steepen(0, run);
                }
            }
        }
    }

    /// Whether any cross-section is out of its plain place: in a mended corner or a swivel.
    pub fn is_mended(&self) -> bool {
        self.any & (MENDED | SWIVEL) != 0
    }

    /// Whether the two halves of a top go different ways out of one plane, so that it needs a vertex on the path.
    /// In a join, a rounded profile's own vertices serve.
    pub fn creases_top(&self, spine: &Spine, profile: &Profile) -> bool {
        let is_tilted = spine.has_roll || spine.has_slope || spine.mode == MwFrameMode::Follow;
        self.has_folds() || (self.any & JOIN != 0 && is_tilted && !profile.is_rounded())
    }

    /// Whether any leg folded.
    pub fn has_folds(&self) -> bool {
        self.any & FOLDS != 0
    }
}
