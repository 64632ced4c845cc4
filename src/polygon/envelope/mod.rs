//! The outline of a wide line whose x never falls, found without looking for crossings.
//!
//! Each vertical meets such a line in one interval, so the line is the band between an upper and a lower envelope.
//!
//! ```text
//!      .-.     .-.
//!     / ^ \ _ / ^ \        the upper envelope
//!    / / \ ' ' / \ \
//!   / /   \ ^ /   \ \      the line
//!  '-/ .-. v v .-. \-'
//!         `---'            the lower envelope
//! ```
//!
//! Every leg and every round corner offers edges to the envelope, which [`skyline`] keeps or drops. In dense data most
//! legs lie deep inside the band, and [`buried`] rules those out beforehand. The lower envelope is the upper one of the
//! line's mirror image. Where the points are closer still, [`discs`] finds the envelopes without the legs.

mod buried;
mod discs;
mod extremes;
mod pen;
mod skyline;

pub use pen::{RoundPen, Spoke};

use super::offset::MwCap;
use buried::Columns;
use discs::Discs;
use glam::{DVec2, Vec2};
use pen::is_spare;
use skyline::{Edge, Skyline};
use std::ops::Range;

/// How far x drifts over the whole line, as a share of the radius. The drift makes x rise strictly, so that no edge is
/// vertical, and it is far too small to see.
const DRIFT: f64 = 1e-3;
/// Places closer than this share of the radius are one place.
const WELD: f64 = 1e-2;

/// Both envelopes of a line, and the memory for finding them.
#[derive(Default)]
pub struct Envelopes {
    /// The upper envelope, from left to right.
    pub upper: Vec<Spoke>,
    /// The lower envelope, from left to right.
    pub lower: Vec<Spoke>,
    columns: Columns,
    /// The legs, or the points, that are not buried.
    exposed: Vec<u32>,
    discs: Discs,
    skyline: Skyline,
}

impl Envelopes {
    /// Finds the envelopes of at least one point. No point may repeat the one before it, and x must never fall.
    pub fn trace(&mut self, points: &[Vec2], pen: &RoundPen) {
        self.trace_sides(points, pen, [true; 2]);
    }

    /// The same for the upper envelope if the first flag is set, and for the lower if the second is.
    pub fn trace_sides(&mut self, points: &[Vec2], pen: &RoundPen, [wants_upper, wants_lower]: [bool; 2]) {
        debug_assert!(points.is_sorted_by(|a, b| a.x <= b.x));
        self.columns.measure(points, pen.outer_radius);
        let is_upright = discs::suit(points, pen);
        for (up, spokes, is_wanted) in [(1.0, &mut self.upper, wants_upper), (-1.0, &mut self.lower, wants_lower)] {
            if !is_wanted {
                spokes.clear();
            } else if is_upright {
                let exposed = self.columns.exposed_points(points, up, &mut self.exposed);
                self.discs.trace(points, exposed, up, pen, spokes);
            } else {
                let drift = DRIFT * f64::from(pen.outer_radius) / points.len() as f64;
                let side = Side { points, up, drift, pen };
                self.columns.exposed_legs(points, up, &mut self.exposed);
                self.skyline.clear();
                side.offer_edges(&self.exposed, &mut self.skyline);
                side.join_edges(self.skyline.edges(), spokes);
            }
        }
    }
}

/// The line, mirrored if need be so that the envelope wanted is the upper one.
struct Side<'a> {
    points: &'a [Vec2],
    /// -1 if mirrored, and otherwise 1.
    up: f32,
    /// What each point adds to the x of all that follow.
    drift: f64,
    pen: &'a RoundPen,
}

/// One end of an edge.
#[derive(Clone, Copy)]
struct Corner {
    outer: DVec2,
    inner: DVec2,
    place: f64,
}

impl Corner {
    fn edge_to(self, to: Self) -> Edge {
        Edge { outer: [self.outer, to.outer], inner: [self.inner, to.inner], places: [self.place, to.place] }
    }
}

impl Side<'_> {
    /// A point, measured from the x of the first.
    #[inline]
    fn point(&self, at: usize) -> DVec2 {
        let x = f64::from(self.points[at].x) - f64::from(self.points[0].x) + self.drift * at as f64;
        DVec2::new(x, f64::from(self.points[at].y * self.up))
    }

    /// The upward normal of the leg that starts at a point.
    #[inline]
    fn normal(&self, leg: usize) -> Vec2 {
        let along = self.points[leg + 1] - self.points[leg];
        Vec2::new(-along.y * self.up, along.x).normalize()
    }

    /// Where a move of one radius from a point leads.
    #[inline]
    fn corner(&self, at: usize, spoke: Vec2) -> Corner {
        let point = self.point(at);
        let outer = point + (spoke * self.pen.outer_radius).as_dvec2();
        Corner { outer, inner: point + (spoke * self.pen.inner_radius).as_dvec2(), place: at as f64 }
    }

    /// Offers the edges of the caps, of the given legs, and of the peaks between two of those.
    fn offer_edges(&self, legs: &[u32], skyline: &mut Skyline) {
        let last = self.points.len() - 1;
        if last == 0 {
            self.offer_arc(None, 0, [Vec2::NEG_X, Vec2::X], skyline);
            return;
        }
        // The start of the edge that is still open, and the normal of its leg.
        let mut normal = self.normal(0);
        let mut start = match self.flat_cap(0) {
            Some([far, near]) => {
                skyline.offer(far.edge_to(near));
                near
            }
            None => self.offer_arc(None, 0, [Vec2::NEG_X, normal], skyline),
        };
        for pair in legs.windows(2) {
            let end = pair[0] as usize + 1;
            let next_leg = pair[1] as usize;
            let next_normal = self.normal(next_leg);
            let turns_down = next_normal.x >= normal.x;
            if next_leg == end && turns_down {
                start = self.offer_arc(Some(start), end, [normal, next_normal], skyline);
            } else {
                skyline.offer(start.edge_to(self.corner(end, normal)));
                start = self.corner(next_leg, next_normal);
            }
            normal = next_normal;
        }
        match self.flat_cap(last) {
            Some([far, near]) => {
                skyline.offer(start.edge_to(near));
                skyline.offer(near.edge_to(far));
            }
            None => drop(self.offer_arc(Some(start), last, [normal, Vec2::X], skyline)),
        }
    }

    /// Offers the edge from `start` to an arc round a point, then the arc's own edges. Returns the arc's last corner.
    #[inline(always)]
    fn offer_arc(
        &self,
        mut start: Option<Corner>,
        at: usize,
        [first, last]: [Vec2; 2],
        skyline: &mut Skyline,
    ) -> Corner {
        self.pen.arc.corners(
            first,
            last,
            -1.0,
            #[inline(always)]
            |spoke| {
                let corner = self.corner(at, spoke);
                if let Some(start) = start.replace(corner) {
                    skyline.offer(start.edge_to(corner));
                }
            },
        );
        start.expect("an arc has a corner")
    }

    /// The corners of a flat cap at the first or the last point: the one under the line, then the one over it.
    fn flat_cap(&self, end: usize) -> Option<[Corner; 2]> {
        let RoundPen { outer_radius, inner_radius, cap, .. } = *self.pen;
        let leg = end.saturating_sub(1);
        let normal = self.normal(leg);
        let outward = if end == 0 { normal.perp() } else { -normal.perp() };
        let length = self.points[leg].distance(self.points[leg + 1]);
        let [inner_overhang, outer_overhang] = cap.overhangs(inner_radius, outer_radius, length)?;

        // The cap must hold the outermost x of the band, or verticals beyond it would meet the band twice.
        let cap_reach = outward.x.abs() * outer_overhang + outer_radius * normal.x.abs();
        for step in 1..self.points.len() - 1 {
            let at = if end == 0 { step } else { end - step };
            let depth = (self.points[at].x - self.points[end].x).abs();
            if depth + cap_reach >= outer_radius {
                break;
            }
            let further_leg = if end == 0 { at } else { at - 1 };
            if depth + cap_reach < outer_radius * (self.normal(further_leg).x.abs() - WELD as f32) {
                return None;
            }
        }
        Some([-normal, normal].map(|spoke| {
            let corner = self.corner(end, spoke);
            let outer = corner.outer + (outward * outer_overhang).as_dvec2();
            Corner { outer, inner: corner.inner + (outward * inner_overhang).as_dvec2(), ..corner }
        }))
    }

    /// Turns the envelope's edges into spokes, in the caller's coordinates.
    fn join_edges(&self, edges: &[Edge], spokes: &mut Vec<Spoke>) {
        spokes.clear();
        let origin = f64::from(self.points[0].x);
        let restore = |point: DVec2| Vec2::new((point.x + origin) as f32, point.y as f32 * self.up);
        let mut least_x = f64::NEG_INFINITY;
        let mut push = |outer: DVec2, inner: DVec2, place: f64| {
            least_x = if inner.x > least_x { inner.x } else { least_x };
            let inner = restore(DVec2::new(least_x, inner.y));
            let spoke = Spoke { outer: restore(outer), inner, place: place as f32 };
            match &mut spokes[..] {
                [.., before, last] if is_spare([*before, *last, spoke], self.pen.tolerance) => *last = spoke,
                _ => spokes.push(spoke),
            }
        };
        let (Some(first), Some(last)) = (edges.first(), edges.last()) else { return };
        let weld = WELD * f64::from(self.pen.outer_radius);
        let is_welded = |a: DVec2, b: DVec2| a.distance_squared(b) <= weld * weld;
        push(first.outer[0], first.inner[0], first.places[0]);
        for (left, right) in edges.iter().zip(&edges[1..]) {
            if !is_welded(left.outer[1], right.outer[0]) {
                push(left.outer[1], left.inner[1], left.places[1]);
                push(right.outer[0], right.inner[0], right.places[0]);
            } else if is_welded(left.inner[1], right.inner[0]) {
                push(left.outer[1], left.inner[1], left.places[1]);
            } else {
                let [left_inner, right_inner] = self.inner_notch(left, right);
                push(left.outer[1], left_inner, left.places[1]);
                if right_inner != left_inner {
                    push(left.outer[1], right_inner, right.places[0]);
                }
            }
        }
        push(last.outer[1], last.inner[1], last.places[1]);
    }

    /// Where the inner sides of two edges end, when the outer sides meet in a notch.
    ///
    /// ```text
    ///   \  \     /  /
    ///    \  \   /  /      The inner sides run on from a and b towards their meeting.
    ///     a  \ /  b       The true edges, between inner and outer, meet halfway there,
    ///      .  V  .        so in a deep notch that is where the line becomes solid.
    ///       .   .
    /// ```
    fn inner_notch(&self, left: &Edge, right: &Edge) -> [DVec2; 2] {
        let [a, b] = [left.inner[1], right.inner[0]];
        let left_onward = left.outer[1] - left.outer[0];
        let right_onward = right.outer[0] - right.outer[1];
        let meeting = a + left_onward * ((b - a).perp_dot(right_onward) / left_onward.perp_dot(right_onward));
        if !(a.x..=b.x).contains(&meeting.x) {
            return [a, b];
        }
        let is_shallow = a.distance_squared(meeting) <= a.distance_squared(b);
        let ends = if is_shallow { [meeting; 2] } else { [a, b].map(|foot| foot.midpoint(meeting)) };
        if is_shallow && 2.0 * self.pen.inner_radius >= self.pen.outer_radius {
            // The meeting is less than a radius deep, so it is above every point.
            return ends;
        }
        let floor = self.floor(left.places[1].ceil() as usize..right.places[0] as usize + 1, meeting.x);
        if ends[0].y.min(ends[1].y) >= floor {
            ends
        } else if a.y.min(b.y) > floor {
            [a, b].map(|foot| foot.lerp(meeting, ((foot.y - floor) / (foot.y - meeting.y)).min(0.5)))
        } else {
            [a, b]
        }
    }

    /// How high the solid part of the line is known to reach at `x`, from the points that a notch hides. A soft edge
    /// that went deeper would leave a faint slit in the line, or even cross the lower envelope.
    fn floor(&self, hidden: Range<usize>, x: f64) -> f64 {
        let radius = self.pen.inner_radius;
        let x = (x + f64::from(self.points[0].x)) as f32;
        let mut floor = f32::NEG_INFINITY;
        for point in self.points.get(hidden).unwrap_or_default() {
            let y = point.y * self.up;
            if y + radius > floor {
                floor = floor.max(y + (radius * radius - (point.x - x) * (point.x - x)).max(0.0).sqrt());
            }
        }
        f64::from(floor)
    }
}

impl MwCap {
    /// How far past the end of a line the soft edge of a flat cap starts and ends. A round cap has no answer.
    pub fn overhangs(self, inner_radius: f32, outer_radius: f32, leg_length: f32) -> Option<[f32; 2]> {
        let half_feather = (outer_radius - inner_radius) / 2.0;
        match self {
            // The soft edge may take a quarter of the leg, which leaves room for whatever is at its other end.
            Self::Butt => Some([-half_feather.min(leg_length / 4.0), half_feather]),
            Self::Square => Some([inner_radius, outer_radius]),
            Self::Round => None,
        }
    }
}
