//! Turns each corner of a spine into sections.

use super::extrusion::Extrusion;
use super::join::Join;
use super::sections::Section;
use super::spine::vector;
use super::{Knot, MwFrameMode, Spine};
use crate::mesh::Writer;
use crate::simd::*;
use glam::Vec3;

/// Two directions are opposite when the square of their sum is below this.
pub const REVERSAL: f32 = 1e-6;
/// The most radians that one band of quads twists.
const TWIST_STEP: f32 = 0.2;
/// The most bands that one leg is divided into for its twist.
const MOST_TWIST_STEPS: f32 = 64.0;

/// A section before its size and roll are applied.
#[derive(Clone, Copy)]
pub struct Station {
    pub knot: Knot,
    pub axes: [Vec3; 2],
    pub distance: f32,
}

impl Station {
    /// The station moved along a leg, and turned square to it.
    #[inline(always)]
    fn squared(&self, spine: &Spine, leg: usize, along: f32) -> Self {
        let (forward, right) = (vector(&spine.forward, leg), vector(&spine.right, leg));
        let up = if spine.mode == MwFrameMode::Upright { Vec3::Y } else { forward.cross(right) };
        let knot = Knot { point: self.knot.point + forward * along, ..self.knot };
        Self { knot, axes: [right, up], distance: self.distance + along }
    }

    #[inline(always)]
    pub fn section(&self) -> Section {
        let (Knot { point, size, roll, color }, [mut x, mut y]) = (self.knot, self.axes);
        if roll != 0.0 {
            let (sine, cosine) = libm::sincosf(roll);
            (x, y) = (x * cosine - y * sine, y * cosine + x * sine);
        }
        Section { frame: [point, x * size.x, y * size.y], distance: self.distance, color }
    }
}

/// What the wide pass found out about one corner.
struct Corner {
    entry: usize,
    miter: [Vec3; 2],
    /// How far back along each leg the inner side of the mitre reaches, and how far either side does.
    retreats: [f32; 2],
    fits: bool,
    is_mitered: bool,
    is_smooth: bool,
    needs_landing: bool,
}

impl Extrusion<'_> {
    /// Adds the sections of every corner. Blocks of like corners go eight at a time.
    #[inline(always)]
    pub fn turn_corners<S: Simd>(&mut self, simd: S, writer: &mut Writer) {
        let (spine, [min, max]) = (self.spine, self.profile.extent);
        let (first, last) = (spine.entries.start, spine.entries.end - 1);
        let (center, half) = ((min + max) / 2.0, (max - min) / 2.0);
        let radius = self.profile.rails.iter().map(|rail| rail.point.length()).fold(0.0, f32::max);
        let mut entry = first;
        while entry <= last {
            // The two ends go alone.
            let count = if entry == first || entry == last { 1 } else { LANES.min(last - entry) };
            let (before, after) =
                (VecNx8::load(simd, &spine.forward, entry - 1), VecNx8::load(simd, &spine.forward, entry));
            let (points, VecNx8([widths, heights])) =
                (VecNx8::load(simd, &spine.points, entry), VecNx8::load(simd, &spine.sizes, entry));
            let right = VecNx8::load(simd, &spine.right, entry - 1);
            let up =
                if spine.mode == MwFrameMode::Upright { VecNx8::splat(simd, Vec3::Y) } else { before.cross(right) };
            let sum = (before + after).dot(before + after);
            let (cosine, scale) = (sum * 0.5 - 1.0, 2.0 / sum);
            // The mitre takes a point of the profile back along the leg by these for each unit of x and y.
            let (shear_x, shear_y) = (right.dot(after - before) * scale, up.dot(after - before) * scale);
            let miter = [right - before * shear_x, up - before * shear_y];
            let (x, y) = (shear_x * widths, shear_y * heights);
            let round = (shear_x * shear_x + shear_y * shear_y).sqrt() * widths.max(heights) * radius;
            let (middle, spread) = (x * center.x + y * center.y, x.abs() * half.x + y.abs() * half.y);
            let (inner, either) = if spine.has_roll {
                (round, round)
            } else {
                ((middle + spread).min(round).max(0.0), (middle.abs() + spread).min(round))
            };

            let (mut is_smooth, mut needs_landing) =
                (cosine.simd_ge(self.style.least_smooth_cosine), mask32x8::splat(simd, false));
            if spine.mode == MwFrameMode::Upright {
                let (from, to) = (
                    points - VecNx8::load(simd, &spine.points, entry - 1),
                    VecNx8::load(simd, &spine.points, entry + 1) - points,
                );
                if self.style.least_smooth_cosine <= 1.0 {
                    is_smooth &= from
                        .dot(to)
                        .simd_ge(from.dot(from).sqrt() * to.dot(to).sqrt() * self.style.least_smooth_cosine);
                }
                needs_landing = (from.0[1].abs() + to.0[1].abs()).simd_gt(0.0) & cosine.simd_lt(0.999_99) & !is_smooth;
            }
            let rooms = [load(simd, &spine.room, entry - 1), load(simd, &spine.room, entry)];
            let room = rooms[0].min(rooms[1]);
            if spine.has_taper || spine.has_roll {
                // A sudden change of size or roll is a crease, however straight the path is.
                for (room, other) in [(rooms[0], entry - 1), (rooms[1], entry + 1)] {
                    let growth = VecNx8::load(simd, &spine.sizes, other) - VecNx8([widths, heights]);
                    let twist =
                        (load(simd, &spine.rolls, other) - load(simd, &spine.rolls, entry)) * widths.max(heights);
                    is_smooth &= ((growth.dot(growth) + twist * twist).sqrt() * radius).simd_le(room);
                }
            }
            // The corner of one leg's rectangle must stay within the other leg, as the mitre must.
            // A twisting leg needs length to twist in, too.
            let needed =
                needs_landing.select(either, inner) * (cosine + 1.0).max(if spine.has_roll { 2.0 } else { 1.0 });
            let fits = (needed.simd_le(room) & sum.simd_gt(1e-3)) | (before - after).dot(before - after).simd_lt(1e-12);
            let is_mitered = cosine.simd_ge(self.style.join.least_plain_cosine()) & fits;

            let (lanes, smooth) = (first_lanes(count), is_smooth.to_bitmask());
            let is_plain = !(is_mitered & !needs_landing).to_bitmask() & lanes == 0 && !spine.has_roll;
            if is_plain && entry != first && entry != last && (smooth & lanes == 0 || !smooth & lanes == 0) {
                let (frame, colors) =
                    ([points, miter[0] * widths, miter[1] * heights], &spine.colors[entry..entry + count]);
                self.sections.push_block(frame, load(simd, &spine.distances, entry), colors, smooth & 1 == 0);
            } else {
                for lane in 0..count {
                    let corner = Corner {
                        entry: entry + lane,
                        miter: [miter[0].lane(lane).into(), miter[1].lane(lane).into()],
                        retreats: [inner[lane], either[lane]],
                        fits: fits.test(lane),
                        is_mitered: is_mitered.test(lane),
                        is_smooth: is_smooth.test(lane),
                        needs_landing: needs_landing.test(lane),
                    };
                    self.turn(&corner, writer);
                }
            }
            entry += count;
        }
    }

    #[inline(never)]
    fn turn(&mut self, corner: &Corner, writer: &mut Writer) {
        let (spine, entry) = (self.spine, corner.entry);
        let (is_first, is_last) = (entry == spine.entries.start, entry + 1 == spine.entries.end);
        let middle = Station { knot: spine.knot(entry), axes: corner.miter, distance: spine.distances[entry] };
        let retreat = if corner.fits { corner.retreats[usize::from(corner.needs_landing)] } else { 0.0 };
        let is_simple = corner.is_mitered && !corner.needs_landing;
        let leaving = if is_simple { middle } else { middle.squared(spine, entry, retreat) };
        if is_first {
            // A loop draws its first corner at its end.
            return self.start_leg(&leaving);
        }
        let arriving = if is_simple { middle } else { middle.squared(spine, entry - 1, -retreat) };
        self.end_leg(&arriving);
        if !corner.is_mitered {
            let join = Join {
                ends: [arriving.section(), leaving.section()],
                point: middle.knot.point,
                leg: entry - 1,
                fits: corner.fits,
            };
            self.add_join(&join, writer);
        } else if corner.needs_landing {
            self.start_leg(&arriving);
            self.end_leg(&middle);
            self.start_leg(&middle);
            self.end_leg(&leaving);
        }
        if is_last && spine.is_closed {
            let Section { distance, color, .. } = self.sections.get(0);
            self.sections.set(0, Section { distance, color, ..leaving.section() });
            self.sections.wraps = is_simple && corner.is_smooth;
        } else if !(is_last || (is_simple && corner.is_smooth)) {
            self.start_leg(&leaving);
        }
    }

    #[inline(always)]
    fn start_leg(&mut self, station: &Station) {
        self.sections.push(station.section(), false);
        if self.spine.has_roll {
            self.last = Some(*station);
        }
    }

    #[inline(always)]
    fn end_leg(&mut self, to: &Station) {
        if self.spine.has_roll {
            self.twist_to(*to);
        }
        self.sections.push(to.section(), true);
    }

    #[inline(never)]
    fn twist_to(&mut self, to: Station) {
        let Some(from) = self.last.replace(to) else { return };
        let steps = libm::ceilf((to.knot.roll - from.knot.roll).abs() / TWIST_STEP).min(MOST_TWIST_STEPS);
        for t in (1..steps as u32).map(|step| step as f32 / steps) {
            let axes = [from.axes[0].lerp(to.axes[0], t), from.axes[1].lerp(to.axes[1], t)];
            let distance = from.distance + (to.distance - from.distance) * t;
            self.sections.push(Station { knot: from.knot.lerp(to.knot, t), axes, distance }.section(), true);
        }
    }
}
