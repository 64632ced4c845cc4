//! Thin lines, as strips of quads.
//!
//! ```text
//!   +-------+-------+   clear        Each point becomes a cross-section, with a vertex on each row. Borders are a few
//!   +=======+=======+   coloured     pixels wide and there are thousands of them, so unlike a `stroke` the strip is
//!   +-------+-------+   clear        not united with itself: where a line doubles back, it covers itself.
//! ```

use super::sheet::Triangles;
use crate::color::MwColor;
use crate::polygon::offset::OffsetLevels;
use crate::tolerance::LEAST_DIVISOR;
use glam::Vec2;

/// The longest mitre, in half widths. A sharper corner is bevelled.
const MITER_LIMIT: f32 = 2.0;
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

    /// The outer half of a soft edge, on the left. The inner half is the fill's own.
    pub fn skirt(feather: f32) -> Self {
        let mut profile = Self::default();
        if feather > 0.0 {
            profile.add_row(-feather / 2.0, 0.0);
            profile.add_row(0.0, 0.5);
        }
        profile
    }

    pub fn is_empty(&self) -> bool {
        self.count < 2
    }

    /// The farthest that a vertex can lie from its line.
    #[inline]
    pub fn reach(&self) -> f32 {
        -self.offsets[0] * MITER_LIMIT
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

#[derive(Clone, Copy)]
struct CrossSection {
    point: Vec2,
    /// The move for each unit of offset to the right.
    across: Vec2,
}

/// The memory for making strips.
#[derive(Default)]
pub struct Stripper {
    sections: Vec<CrossSection>,
}

impl Stripper {
    /// Adds a line through `count` points. One that ends where it starts is closed.
    #[inline]
    pub fn add(
        &mut self,
        count: usize,
        point: impl Fn(usize) -> Vec2,
        profile: &Profile,
        color: MwColor,
        triangles: &mut Triangles,
    ) {
        if count < 2 || profile.is_empty() {
            return;
        }
        self.trace(count, point, profile.cap);
        match profile.count {
            2 => self.add_rows::<2, 6>(profile, color, triangles),
            3 => self.add_rows::<3, 12>(profile, color, triangles),
            _ => self.add_rows::<4, 18>(profile, color, triangles),
        }
    }

    #[inline]
    fn trace(&mut self, count: usize, point: impl Fn(usize) -> Vec2, cap: f32) {
        let sections = &mut self.sections;
        sections.clear();
        let first = point(0);
        let mut corner = point(1);
        let mut before = right_of(first, corner);
        let is_closed = first == point(count - 1);
        if is_closed {
            let closing = right_of(point(count - 2), first);
            sections.push(CrossSection { point: first, across: miter(closing, before).unwrap_or(before) });
        } else {
            if cap > 0.0 {
                sections.push(CrossSection { point: first - before.perp() * cap, across: before / 2.0 });
            }
            sections.push(CrossSection { point: first, across: before });
        }
        let first_normal = before;

        let mut turn = |point: Vec2, before: Vec2, after: Vec2| match miter(before, after) {
            Some(across) => sections.push(CrossSection { point, across }),
            None => sections.extend([before, after].map(|across| CrossSection { point, across })),
        };
        for next in (2..count).map(point) {
            let after = right_of(corner, next);
            turn(corner, before, after);
            corner = next;
            before = after;
        }

        if is_closed {
            turn(corner, before, first_normal);
        } else {
            sections.push(CrossSection { point: corner, across: before });
            if cap > 0.0 {
                sections.push(CrossSection { point: corner + before.perp() * cap, across: before / 2.0 });
            }
        }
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
        triangles.points.extend(sections.flat_map(|at| offsets.map(|offset| at.point + at.across * offset)));
        triangles.indices.extend(legs.flat_map(|leg| quads.map(|corner| first + leg * rows + corner)));
    }
}

/// The unit normal on the right of an edge, or zero if the edge has no length.
#[inline]
fn right_of(from: Vec2, to: Vec2) -> Vec2 {
    let edge = to - from;
    -edge.perp() * (1.0 / edge.length_squared().max(LEAST_DIVISOR).sqrt())
}

/// The offset that lies one unit from both edges, given their normals, unless that passes the limit.
#[inline]
fn miter(before: Vec2, after: Vec2) -> Option<Vec2> {
    // The mitre's squared length is 2 over this.
    let one_plus_cosine = 1.0 + before.dot(after);
    (one_plus_cosine > 2.0 / (MITER_LIMIT * MITER_LIMIT)).then(|| (before + after) * (1.0 / one_plus_cosine))
}
