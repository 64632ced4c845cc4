//! The envelope of a graph so dense that its legs may be taken as upright.
//!
//! Each point is then a disc on a stem as wide as itself. Where one takes over from another has a closed form, so the
//! stack of [`super::skyline`] can hold whole discs, and only the arcs that show are ever cut into edges.
//!
//! ```text
//!            .-.
//!      .-.  |   |
//!     |   `*'   |.-.       each * is a notch, where the next disc takes over
//!  .-.*         *   |
//! ```

use super::extremes::{greater, lesser};
use super::pen::{RoundPen, Spoke, is_spare};
use crate::polygon::arc::Arc;
use glam::Vec2;

/// The most that a leg may advance in x, in tolerances, and count as upright. On a canvas it is a quarter of a pixel.
const UPRIGHT: f32 = 2.5;
/// The two spokes of a notch become one if their inner ends are within this share of the soft edge.
const SHALLOW: f32 = 0.75;
/// Spokes that are, on average, fewer than this many tolerances apart are worth thinning.
const CROWDED: f32 = 5.0;
/// How often the candidates are sifted before they go on the stack.
const SIFTINGS: usize = 2;

/// A disc that shows.
#[derive(Clone, Copy)]
struct Disc {
    center: Vec2,
    /// The notch at which it starts to show.
    start: Vec2,
    /// The number of its point.
    place: f32,
}

/// The memory for finding an envelope.
#[derive(Default)]
pub struct Discs {
    /// The centre and the place of each disc that may show.
    candidates: Vec<(Vec2, f32)>,
    stack: Vec<Disc>,
    /// The outer and the inner corners of the upper half of a disc at the origin, from left to right.
    corners: Vec<[Vec2; 2]>,
}

/// Whether every leg of a line is upright, and the line as a whole is wider than its pen.
pub fn suit(points: &[Vec2], pen: &RoundPen) -> bool {
    let longest = lesser(UPRIGHT * pen.tolerance, pen.outer_radius / 4.0);
    let span = points[points.len() - 1].x - points[0].x;
    let legs = points.iter().zip(&points[1..]);
    (2.0 * pen.outer_radius..=longest * points.len() as f32).contains(&span)
        && crate::dispatch!(_simd => legs.map(|(from, to)| u32::from(to.x - from.x > longest)).sum::<u32>() == 0)
}

impl Discs {
    /// Finds the upper envelope (`up` is 1) or the lower (-1) of the listed points, of which there is at least one.
    pub fn trace(&mut self, points: &[Vec2], listed: &[u32], up: f32, pen: &RoundPen, spokes: &mut Vec<Spoke>) {
        let mirror = Vec2::new(1.0, up);
        self.candidates.clear();
        self.candidates.extend(listed.iter().map(|&point| (points[point as usize] * mirror, point as f32)));
        for _ in 0..SIFTINGS {
            self.sift(pen.outer_radius);
        }
        self.stack.clear();
        for at in 0..self.candidates.len() {
            let (center, place) = self.candidates[at];
            self.offer(center, place, pen.outer_radius);
        }
        self.place_corners(pen);
        self.cut_spokes(pen, spokes);

        // Rounding must not let x fall.
        let mut least_x = f32::NEG_INFINITY;
        for spoke in spokes.iter_mut() {
            least_x = greater(spoke.inner.x, least_x);
            spoke.inner = Vec2::new(least_x, spoke.inner.y * up);
            spoke.outer.y *= up;
        }
        let span = points[points.len() - 1].x - points[0].x;
        if spokes.len() as f32 * CROWDED * pen.tolerance > span {
            drop_spare(spokes, pen.tolerance);
        }
    }

    /// Drops each candidate that its two neighbours bury. It takes no branch, which makes it cheaper than the stack.
    fn sift(&mut self, radius: f32) {
        let candidates = &mut self.candidates[..];
        let [(mut left, _), _, .., last] = *candidates else { return };
        let mut kept = 1;
        for at in 1..candidates.len() - 1 {
            let middle = candidates[at];
            let right = candidates[at + 1].0;
            // Between two discs, their union dips by no more than the square of the half span over the radius.
            let half_span = (right.x - left.x) / 2.0;
            let depth = lesser(left.y, right.y) - middle.0.y;
            let is_buried = lesser(depth, radius) * radius > half_span * half_span;
            candidates[kept] = middle;
            kept += usize::from(!is_buried);
            left = middle.0;
        }
        candidates[kept] = last;
        self.candidates.truncate(kept + 1);
    }

    /// Keeps a disc if it shows, and removes those that it hides.
    #[inline(always)]
    fn offer(&mut self, center: Vec2, place: f32, radius: f32) {
        // Of discs that share an x, only the highest shows.
        while let Some(top) = self.stack.last().filter(|top| top.center.x == center.x) {
            if top.center.y >= center.y {
                return;
            }
            self.stack.pop();
        }
        // A disc hides all of an earlier one if it covers the place where that one starts.
        while let Some(top) = self.stack.last() {
            let offset = top.start - center;
            let from_stem = offset.with_y(greater(offset.y, 0.0));
            if from_stem.length_squared() > radius * radius {
                let start = notch(top.center, center, radius);
                return self.stack.push(Disc { center, start, place });
            }
            self.stack.pop();
        }
        self.stack.push(Disc { center, start: center - Vec2::X * radius, place });
    }

    /// Corners lie as far outside the circle as the edges between them dip inside it, so an edge may be twice as deep
    /// as the tolerance. The two that top the stem stay on it.
    fn place_corners(&mut self, pen: &RoundPen) {
        let radius = pen.outer_radius.midpoint(pen.inner_radius);
        let arc = Arc::new(radius, 2.0 * pen.tolerance);
        let bulge = lesser(radius * arc.sagitta() / 2.0, pen.tolerance);
        self.corners.clear();
        arc.half_turn(|normal| {
            let bulge = if normal.y == 0.0 { 0.0 } else { bulge };
            self.corners.push([normal * (pen.outer_radius + bulge), normal * (pen.inner_radius + bulge)]);
        });
    }

    fn cut_spokes(&self, pen: &RoundPen, spokes: &mut Vec<Spoke>) {
        let RoundPen { outer_radius, inner_radius, .. } = *pen;
        let inner_share = inner_radius / outer_radius;
        let shallow = SHALLOW * (outer_radius - inner_radius);
        // Writing each spoke and counting only those wanted avoids branches that noise makes unpredictable.
        let mut count = 0;
        for (number, disc) in self.stack.iter().enumerate() {
            let room = count + self.corners.len() + 2;
            if spokes.len() < room {
                spokes.resize(room + room / 4, Spoke::default());
            }
            let spokes = &mut spokes[..];
            let Disc { center, start, place } = *disc;
            let end = self.stack.get(number + 1).map_or(center + Vec2::X * outer_radius, |next| next.start);
            // A spoke points at the centre, or from a stem at the axis under it.
            let spoke_from = |outer: Vec2| {
                let foot = center.with_y(lesser(center.y, outer.y));
                Spoke { outer, inner: outer + (foot - outer) * (1.0 - inner_share), place }
            };
            let first = spoke_from(start);
            spokes[count] = first;
            match count.checked_sub(1).map(|last| &mut spokes[last]) {
                Some(last) => {
                    let is_shallow = last.inner.distance_squared(first.inner) <= shallow * shallow;
                    last.inner += (first.inner - last.inner) * (f32::from(is_shallow) / 2.0);
                    count += usize::from(!is_shallow);
                }
                None => count += 1,
            }

            // A stem ends in the first or the last corner. Other corners that are all but on a notch are left out.
            let margin = |notch: Vec2| if notch.y < center.y { -pen.tolerance } else { pen.tolerance };
            let left = start.x - center.x + margin(start);
            let right = end.x - center.x - margin(end);
            for &[outer, inner] in &self.corners {
                spokes[count] = Spoke { outer: center + outer, inner: center + inner, place };
                count += usize::from((left < outer.x) & (outer.x < right));
            }
            spokes[count] = spoke_from(end);
            count += 1;
        }
        spokes.truncate(count);
    }
}

/// Thins the spokes of a nearly smooth line, which shows a sliver of almost every disc.
fn drop_spare(spokes: &mut Vec<Spoke>, tolerance: f32) {
    let mut kept = 0;
    for at in 0..spokes.len() {
        let spoke = spokes[at];
        if kept >= 2 && is_spare([spokes[kept - 2], spokes[kept - 1], spoke], tolerance) {
            kept -= 1;
        }
        spokes[kept] = spoke;
        kept += 1;
    }
    spokes.truncate(kept);
}

/// Where the outline of a disc and its stem rises over that of one to its left.
#[inline(always)]
fn notch(left: Vec2, right: Vec2, radius: f32) -> Vec2 {
    let along = right - left;
    // The circles meet on the bisector of their centres, unless the lower one meets the higher one's stem first.
    let past_stem = along.x - radius;
    let stem_height = greater(radius * radius - past_stem * past_stem, 0.0).sqrt();
    let stem_x = [left.x + radius, right.x - radius][usize::from(along.y > 0.0)];
    let on_stem = Vec2::new(stem_x, lesser(left.y, right.y) + stem_height);
    // The ratio overflows for a huge pen on points that all but coincide.
    let ratio = lesser(radius * radius / along.length_squared(), f32::MAX);
    let from_middle = greater(ratio - 0.25, 0.0).sqrt();
    let on_circles = left + along * 0.5 + along.perp() * from_middle;
    // Choosing by index takes no branch.
    [on_circles, on_stem][usize::from(along.y.abs() >= stem_height)]
}
