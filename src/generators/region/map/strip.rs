//! Thin lines, as strips of quads.
//!
//! ```text
//!   +-------+-------+   clear        Each point becomes a cross-section, with a vertex on each row. Borders are a few
//!   +=======+=======+   coloured     pixels wide and there are thousands of them, so unlike a `stroke` the strip is
//!   +-------+-------+   clear        not united with itself: where a line doubles back, it covers itself.
//! ```
//!
//! Strips that meet at a junction can share it out, each ending on the bisectors between itself and its neighbours:
//!
//! ```text
//!   -------------+-------------
//!     one        o      another      Nothing is covered twice, so a translucent line is no darker there.
//!   -----------+' '+-----------
//!              |   |
//! ```

use super::junctions::Flank;
use super::sheet::Triangles;
use crate::color::MwColor;
use crate::polygon::offset::OffsetLevels;
use crate::tolerance::LEAST_DIVISOR;
use glam::Vec2;

/// The longest mitre, in half widths. A sharper corner is bevelled.
const MITER_LIMIT: f32 = 2.0;
/// A mitre's squared length is 2 over one plus the cosine of the turn. This is that divisor at the limit.
pub const LEAST_MITER_DIVISOR: f32 = 2.0 / (MITER_LIMIT * MITER_LIMIT);
/// How far a mitre at the limit reaches past its point along a leg, in half widths: the root of three.
const LONGEST_OVERHANG: f32 = 1.732;
/// A corner whose divisor is below this has turned right back, and rounding decides where its mitre lies.
const LEAST_INNER_DIVISOR: f32 = 1e-3;
/// A line that leads away from another, or meets it at a smaller angle than this sine, is taken to meet it at that angle.
const LEAST_MEETING_SINE: f32 = 1e-3;
/// An end whose sides pass its middle by fewer half widths than this, together, is cut straight.
const LEAST_FORK: f32 = 0.05;
/// A line wider than this many pixels gets caps, or a notch would show where two arcs meet at an angle.
const WIDEST_UNCAPPED: f32 = 1.5;
/// A cap is half of a regular hexagon: it reaches this many half widths ahead, and is half as wide there.
const CAP_LENGTH: f32 = 0.866;

/// The rows of a strip, from left to right.
#[derive(Clone, Copy, Default)]
pub struct Profile {
    offsets: [f32; 4],
    /// How much of a pixel the line covers at each row.
    coverage: [f32; 4],
    count: usize,
    /// How far a cap reaches, or zero.
    cap: f32,
}

impl Profile {
    /// A centred line. One with no width has no rows.
    pub fn line(width: f32, feather: f32, pixel: f32) -> Self {
        let mut profile = Self::default();
        if width > 0.0 {
            for level in OffsetLevels::stroke(width, feather).iter() {
                profile.add_row(level.offset, level.outline);
            }
        }
        if width > WIDEST_UNCAPPED * pixel {
            profile.cap = CAP_LENGTH * width / 2.0;
        }
        profile
    }

    pub fn is_empty(&self) -> bool {
        self.count < 2
    }

    /// The farthest that a vertex can lie from its line.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.half_width() * MITER_LIMIT
    }

    /// The distance from the line to its outermost row.
    #[inline]
    fn half_width(&self) -> f32 {
        -self.offsets[0]
    }

    fn add_row(&mut self, offset: f32, coverage: f32) {
        let is_repeat = self.count > 0 && self.offsets[self.count - 1] == offset;
        if !is_repeat {
            self.offsets[self.count] = offset;
            self.coverage[self.count] = coverage;
            self.count += 1;
        }
    }
}

/// How a strip ends. Left and right are as seen from the end, looking along the line.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// Square, with the profile's cap.
    Free,
    /// Its middle stops a distance short of the point, and its left and right sides each stop so many half widths short
    /// of that. A negative setback passes it.
    Cut { distance: f32, setbacks: [f32; 2] },
}

impl End {
    /// The end of a line that stops at the edge of the two lines that flank it.
    pub fn against([left, right]: [Flank; 2], their_width: f32, own_width: f32) -> Self {
        // Round the outside of their corner it is enough to be clear of either. This is the sine of the sum of the angles.
        let is_outside = left.sine * right.cosine + left.cosine * right.sine < 0.0;
        let clear_distance = |rightwards: f32| {
            let [of_left, of_right] = [(left, rightwards), (right, -rightwards)]
                .map(|(flank, away)| (their_width / 2.0 - away * flank.cosine) / flank.sine.max(LEAST_MEETING_SINE));
            let distance = if is_outside { of_left.min(of_right) } else { of_left.max(of_right) };
            distance.clamp(0.0, MITER_LIMIT * (their_width + own_width) / 2.0)
        };
        let distance = clear_distance(0.0);
        let half_width = (own_width / 2.0).max(LEAST_DIVISOR);
        let setbacks = [-half_width, half_width].map(|side| (clear_distance(side) - distance) / half_width);
        Self::Cut { distance, setbacks }
    }
}

#[derive(Clone, Copy)]
struct LineSection {
    point: Vec2,
    /// The move for each unit of offset to the right, for the rows on the left and for those on the right.
    across: [Vec2; 2],
}

impl LineSection {
    #[inline]
    fn straight(point: Vec2, across: Vec2) -> Self {
        Self { point, across: [across; 2] }
    }

    /// Whether an edge of the strip may run backwards on its way to the next cross-section, as it does inside a bend
    /// whose legs are shorter than the line is wide.
    #[inline]
    fn may_cross(&self, next: &Self, half_width: f32) -> bool {
        let leg = next.point - self.point;
        let lost_on_left = leg.dot(next.across[0] - self.across[0]);
        let lost_on_right = leg.dot(self.across[1] - next.across[1]);
        lost_on_left.max(lost_on_right) * half_width >= leg.length_squared()
    }

    /// The same vertices, for a line that runs the other way.
    #[inline]
    fn reversed(self) -> Self {
        Self { point: self.point, across: [-self.across[1], -self.across[0]] }
    }
}

/// The memory for making strips.
#[derive(Default)]
pub struct Stripper {
    sections: Vec<LineSection>,
}

impl Stripper {
    /// Adds a line through `count` points. One that ends where it starts is closed.
    #[inline]
    pub fn add(
        &mut self,
        count: usize,
        point: impl Fn(usize) -> Vec2,
        ends: [End; 2],
        profile: &Profile,
        color: MwColor,
        triangles: &mut Triangles,
    ) {
        if count < 2 || profile.is_empty() {
            return;
        }
        self.trace(count, point, ends, profile);
        match profile.count {
            2 => self.add_rows::<2, 6>(profile, color, triangles),
            3 => self.add_rows::<3, 12>(profile, color, triangles),
            _ => self.add_rows::<4, 18>(profile, color, triangles),
        }
    }

    #[inline]
    fn trace(&mut self, count: usize, point: impl Fn(usize) -> Vec2, ends: [End; 2], profile: &Profile) {
        self.sections.clear();
        let first = point(0);
        let second = point(1);
        let first_normal = right_of(first, second);
        let is_closed = first == point(count - 1);
        if is_closed {
            // Only the last cross-section of the closing corner starts the strip. It is whole at the other end.
            let last = point(count - 2);
            self.turn([last, first, second], [right_of(last, first), first_normal], profile);
            self.sections.drain(..self.sections.len() - 1);
        } else {
            self.add_end([first, second], first_normal, ends[0], profile);
        }

        let mut previous = first;
        let mut corner = second;
        let mut before = first_normal;
        for next in (2..count).map(point) {
            let after = right_of(corner, next);
            self.turn([previous, corner, next], [before, after], profile);
            previous = corner;
            corner = next;
            before = after;
        }

        if is_closed {
            self.turn([previous, corner, second], [before, first_normal], profile);
        } else {
            let start = self.sections.len();
            self.add_end([corner, previous], -before, ends[1], profile);
            self.sections[start..].reverse();
            self.sections[start..].iter_mut().for_each(|section| *section = section.reversed());
        }
    }

    /// Adds the cross-sections that start a strip along a leg, from its very tip to where it has its full width.
    #[inline(always)]
    fn add_end(&mut self, leg: [Vec2; 2], normal: Vec2, end: End, profile: &Profile) {
        if let End::Cut { distance, setbacks } = end {
            return self.add_cut(leg, normal, distance, setbacks, profile);
        }
        if profile.cap > 0.0 {
            self.sections.push(LineSection::straight(leg[0] - normal.perp() * profile.cap, normal / 2.0));
        }
        self.sections.push(LineSection::straight(leg[0], normal));
    }

    #[inline(never)]
    fn add_cut(
        &mut self,
        [point, next]: [Vec2; 2],
        normal: Vec2,
        distance: f32,
        setbacks: [f32; 2],
        profile: &Profile,
    ) {
        let ahead = normal.perp();
        // The other half of the leg belongs to the next corner.
        let room = point.distance(next) / 2.0;
        let distance = distance.min(room);
        let point = point + ahead * distance;
        let most = (room - distance) / profile.half_width().max(LEAST_DIVISOR);
        let mut setbacks = setbacks.map(|setback| setback.min(most).max(-LONGEST_OVERHANG));
        let across = |side: usize, setback: f32| normal + ahead * [-setback, setback][side];

        // A profile with no row along its middle can bend there only through cross-sections that shrink to it.
        if profile.count.is_multiple_of(2) {
            let middle = LineSection::straight(point, Vec2::ZERO);
            let is_forked = setbacks[0] + setbacks[1] < -LEAST_FORK;
            for (side, setback) in setbacks.iter_mut().enumerate().filter(|(_, setback)| is_forked && **setback < 0.0) {
                let mut prong = [middle; 3];
                prong[0].across[side] = across(side, std::mem::take(setback));
                prong[1].across[side] = normal;
                self.sections.extend(prong);
            }
            if setbacks[0] + setbacks[1] > 0.0 {
                self.sections.push(middle);
            }
        }
        self.sections.push(LineSection { point, across: [across(0, setbacks[0]), across(1, setbacks[1])] });
    }

    /// Adds the corner at the middle one of three points, given the normals of its two legs.
    #[inline(always)]
    fn turn(&mut self, points: [Vec2; 3], [before, after]: [Vec2; 2], profile: &Profile) {
        let divisor = 1.0 + before.dot(after);
        if divisor > LEAST_MITER_DIVISOR {
            self.sections.push(LineSection::straight(points[1], (before + after) * (1.0 / divisor)));
        } else {
            self.bevel(points, [before, after], profile);
        }
    }

    /// Cuts off the outside of a sharp corner. The inside keeps its mitre if the legs have room, and then does not overlap.
    fn bevel(&mut self, [previous, point, next]: [Vec2; 3], [before, after]: [Vec2; 2], profile: &Profile) {
        let mut sections = [before, after].map(|normal| LineSection::straight(point, normal));
        let divisor = 1.0 + before.dot(after);
        let sine = before.perp_dot(after);
        let room = point.distance(previous).min(point.distance(next)) / 2.0;
        // The mitre lies the tangent of half the turn along each leg, which is the sine over the divisor.
        if divisor > LEAST_INNER_DIVISOR && sine.abs() * profile.half_width() < room * divisor {
            let inside = usize::from(sine < 0.0);
            sections.iter_mut().for_each(|section| section.across[inside] = (before + after) / divisor);
        }
        self.sections.extend(sections);
    }

    /// `INDICES` is the number between two cross-sections: six for each gap between rows.
    #[inline]
    fn add_rows<const ROWS: usize, const INDICES: usize>(
        &self,
        profile: &Profile,
        color: MwColor,
        triangles: &mut Triangles,
    ) {
        let offsets: [f32; ROWS] = std::array::from_fn(|row| profile.offsets[row]);
        let colors: [MwColor; ROWS] =
            std::array::from_fn(|row| MwColor { a: (f32::from(color.a) * profile.coverage[row] + 0.5) as u8, ..color });
        let rows = ROWS as u32;
        let quads: [u32; INDICES] =
            std::array::from_fn(|at| (at / 6) as u32 + [0, rows, rows + 1, 0, rows + 1, 1][at % 6]);

        let first = triangles.points.len() as u32;
        let sections = self.sections.iter();
        let legs = 0..sections.len() as u32 - 1;
        triangles.colors.extend(sections.clone().flat_map(|_| colors));
        let vertex = |at: &LineSection, row: usize| at.point + at.across[2 * row / ROWS] * offsets[row];
        triangles.points.extend(sections.flat_map(|at| std::array::from_fn::<_, ROWS, _>(|row| vertex(at, row))));
        let start = triangles.indices.len();
        triangles.indices.extend(legs.flat_map(|leg| quads.map(|corner| first + leg * rows + corner)));
        for (leg, ends) in self.sections.windows(2).enumerate() {
            if ends[0].may_cross(&ends[1], profile.half_width()) {
                triangles.unfold(start + leg * INDICES..start + (leg + 1) * INDICES);
            }
        }
    }
}

/// The unit normal on the right of an edge, or zero if the edge has no length.
#[inline]
pub fn right_of(from: Vec2, to: Vec2) -> Vec2 {
    let edge = to - from;
    -edge.perp() * (1.0 / edge.length_squared().max(LEAST_DIVISOR).sqrt())
}
